"""A whole game between bots."""

from collections.abc import Callable, Sequence

from analyzer.engine.game import GameReferee
from analyzer.engine.state import Position
from analyzer.replaying import completed, family_for
from analyzer.simulate.bot import Bot
from analyzer.simulate.hand import play_hand
from analyzer.simulate.randomness import Randomness
from analyzer.simulate.styles import STYLES, Style, style_name
from parsers.errors import PaifuError
from parsers.house_rules import RuleChoice, load_rules
from parsers.messages import msg
from parsers.model.record import Hand, Record
from parsers.model.rules import Rules

# House rules can make a game that never ends: a minimum nobody reaches, and a dealer who stays.
MOST_HANDS = 200


def simulate_game(
    rules: Rules | RuleChoice | str,
    seed: int | str,
    styles: Sequence[str] | None = None,
    players: Sequence[str] | None = None,
) -> Record:
    """Play one game. The same arguments always give the same record.

    `rules` may be a preset's name or the path of a TOML file. `styles` and `players` go by seat;
    left out, each seat has another style and is named after it.
    """
    if isinstance(rules, str):
        rules = load_rules(rules)
    if isinstance(rules, RuleChoice):
        rules = rules.rules
    return play_game(rules, seed, *seating(rules.seats, styles, players))


def play_game(
    rules: Rules,
    seed: int | str,
    styles: tuple[str, ...],
    players: tuple[str, ...],
    rewrite: Callable[[Position, Hand], Hand] | None = None,
    make_bot: Callable[[Style, Randomness], Bot] = Bot,
) -> Record:
    """`rewrite` may change each hand before it is settled: bots never foul by themselves."""
    family = family_for(rules)
    referee = GameReferee(family)
    hands: list[Hand] = []
    while not referee.over and len(hands) < MOST_HANDS:
        number = len(hands)
        bots = [
            make_bot(STYLES[style], Randomness(seed, number, "seat", seat))
            for seat, style in enumerate(styles)
        ]
        hand = play_hand(family, referee.position, bots, Randomness(seed, number, "wall"))
        hands.append(rewrite(referee.position, hand) if rewrite else hand)
        referee.add(hands[-1])
    record = Record(
        rules=rules,
        players=players,
        hands=tuple(hands),
        title=msg("Simulated game, seed {seed}", seed=seed),
        simulated=True,
    )
    return completed(referee.finish(record))


def seating(
    seats: int, styles: Sequence[str] | None, players: Sequence[str] | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Each seat's style and name. One style alone stands for every seat."""
    chosen = [style_name(name) for name in styles] if styles else [*STYLES][:seats]
    if len(chosen) == 1:
        chosen *= seats
    if len(chosen) != seats:
        raise PaifuError(
            msg(
                "these rules are for {seats} players, but {count} bots are given",
                seats=seats,
                count=len(chosen),
            )
        )
    if players is None:
        players = [_bot_name(chosen, seat) for seat in range(seats)]
    if len(set(players)) != len(players) or len(players) != seats or not all(players):
        raise PaifuError(
            msg("these rules are for {seats} players, so give {seats} different names", seats=seats)
        )
    return tuple(chosen), tuple(players)


def _bot_name(styles: list[str], seat: int) -> str:
    style = styles[seat]
    name = f"{style.capitalize()} bot"  # English: a player's name
    return name if styles.count(style) == 1 else f"{name} {styles[: seat + 1].count(style)}"
