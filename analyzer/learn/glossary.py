"""The one glossary: the words of the game, and the names of its patterns."""

from typing import NamedTuple

from analyzer.hong_kong.patterns import NAMES as FAN_NAMES
from analyzer.learn.meanings import MEANINGS
from parsers.messages import msg
from parsers.model.patterns import RIICHI_PATTERNS

_CHOW = msg("Claiming the discard of the player on your left, to make a run.")
_PUNG = msg("Three alike, or claiming anybody's discard to make them.")
_KONG = msg("Four alike, declared as one set. It earns a replacement tile.")
_SELF_DRAWN = msg("A win on a tile that you drew. Everybody pays.")

# Each key lists the forms of one term, with commas between them. The first is its title.
_TERMS = {
    "1m 2p 3s 4z": msg(
        "A tile's number and suit: m is characters, p dots, s bamboo. 1z to 7z are East, South, "
        "West, North, white, green and red. 0 is a red five."
    ),
    # The bare word would be explained in "set aside" and "rule set".
    msg("Set (of tiles)"): msg(
        "A run of three in one suit, or three or four alike. Four sets and a pair make a hand."
    ),
    msg("Closed hand"): msg("A hand that has claimed no discard for a set."),
    msg("Dealer"): msg("The player who sits East, and begins the hand."),
    msg("Tenpai"): msg("Ready: one more tile completes the hand."),
    msg("Noten"): msg("Not ready. When the wall runs out, such hands pay those that are."),
    msg("Shanten"): msg("How many tiles a hand is from ready. At 0 it is ready."),
    msg("Useful tiles, useful tile, acceptance"): msg(
        "The unseen tiles that would bring a hand a step nearer to a win."
    ),
    msg("Waits"): msg("The tiles that would complete a ready hand."),
    msg("Furiten"): msg(
        "You may not win on a discard, because you discarded one of your waits or let one go by. "
        "You may still draw it."
    ),
    msg("Riichi"): msg(
        "Declaring a closed hand ready, for a stake of 1,000 points. It is a yaku, and the hand "
        "may no longer change."
    ),
    msg("Yaku"): msg("A pattern that scores. A riichi hand needs at least one to win."),
    msg("Yakuman"): msg("The largest hand: 32,000 points, or 48,000 for the dealer."),
    msg("Han"): msg("The measure of yaku and dora. Each one doubles a hand, up to mangan."),
    msg("Fu"): msg(
        "Small points for sets, the wait and the way of winning. They matter below 5 han."
    ),
    msg("Fan"): msg("The measure of a Hong Kong hand. Most tables ask for a minimum."),
    msg("Mangan"): msg("The first limit: 8,000 points, or 12,000 for the dealer."),
    msg("Haneman"): msg("6 or 7 han: 12,000 points, or 18,000 for the dealer."),
    msg("Baiman"): msg("8 to 10 han: 16,000 points, or 24,000 for the dealer."),
    msg("Sanbaiman"): msg("11 or 12 han: 24,000 points, or 36,000 for the dealer."),
    msg("Nagashi mangan"): msg(
        "A mangan for discarding only 1s, 9s, winds and dragons until the wall runs out, none of "
        "them called."
    ),
    msg("Ura dora, ura"): MEANINGS["ura_dora"],
    msg("Dora"): MEANINGS["dora"],
    msg("Indicator, indicators"): msg(
        "A tile that lies face up in the wall. The next one is dora."
    ),
    msg("Ron"): msg("A win on another player's discard."),
    msg("Tsumo"): _SELF_DRAWN,
    msg("Self-drawn, self-draw"): _SELF_DRAWN,
    msg("Deal-in, deal-ins, deal in, deals in, dealt in"): msg(
        "Discarding the tile on which another player wins."
    ),
    msg("Chii"): _CHOW,
    msg("Chow"): _CHOW,
    msg("Pon"): _PUNG,
    msg("Pung, pungs"): _PUNG,
    msg("Kan, kans"): _KONG,
    msg("Kong, kongs"): _KONG,
    msg("Kita"): msg("With three players, a North set aside for a bonus and a replacement tile."),
    msg("Meld, melds"): msg("A set that has been declared, and lies on the table."),
    msg("Honour, honours"): msg("A wind or a dragon."),
    msg("Terminal, terminals"): msg("A 1 or a 9."),
    msg("River"): msg("A player's discards, in order."),
    msg("Honba"): msg("A counter for each repeat or drawn hand. Each adds to the next win."),
    msg("Fold, folds, folding"): msg("Giving up your own hand, to discard only safe tiles."),
    msg("Push, pushing"): msg("Going on with your hand, though another player may be ready."),
    msg("Genbutsu"): msg("A tile that a player has discarded, and so cannot claim for a win."),
    msg("Suji"): msg(
        "Three away from a tile that a player has discarded. A two-sided wait on it would be "
        "furiten, so it is safer."
    ),
    msg("Kabe"): msg("You see all four of a tile, so nobody has a run that needs it."),
    msg("One-chance"): msg("You see three of a tile, so a run that needs it is unlikely."),
    msg("Chombo"): msg("The penalty for a foul that ends the hand, such as a false win."),
    msg("Liable, liability"): msg(
        "Paying for everyone, for having fed a hand that was plain to see."
    ),
    msg("Uma"): msg("Points that pass from the lower places to the higher at the end of a game."),
    msg("Oka"): msg("A bonus for first place, paid out of everybody's starting points."),
    msg("Hanchan"): msg("A game of two rounds, East and South."),
    msg("Houou"): msg("Tenhou's room for its strongest players."),
}
# These are also the names of tiles or of circumstances, and would be explained in the wrong place.
_NOT_TERMS = {"white_dragon", "green_dragon", "red_dragon", "red_five", "last_tile"}


class Term(NamedTuple):
    title: str
    forms: list[str]  # in lower case
    meaning: str


def glossary() -> list[Term]:
    """In the reader's language, by title."""
    patterns = {
        name: MEANINGS[pattern]
        for pattern, name in (*RIICHI_PATTERNS.items(), *FAN_NAMES.items())
        if pattern not in _NOT_TERMS
    }
    found, known = [], set[str]()
    for words, meaning in (*_TERMS.items(), *patterns.items()):
        forms = (
            [form.strip() for form in str(words).split(",")] if words in _TERMS else [str(words)]
        )
        if forms[0].lower() not in known:
            found.append(Term(forms[0], [form.lower() for form in forms], str(meaning)))
            known.update(found[-1].forms)
    return sorted(found, key=lambda term: term.forms[0])
