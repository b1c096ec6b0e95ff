"""Made-up games that strain the table. The crowded ones break rules, to be as full as can be."""

from msgspec.structs import replace

import parsers
from parsers.model.events import Bonus, Call, Deal, Discard, Draw, MeldKind, NoWin, Win
from parsers.model.record import Hand, Record
from parsers.model.tiles import FLOWERS, HIDDEN, NORTH, sort_tiles
from tests.conftest import ROOT

LONG_NAMES = (
    "Wolfeschlegelsteinhausenbergerdorff the Third",
    "九蓮宝燈を夢見る東京都の雀士たち",
    "陳大文 Chan Tai Man",
    "مُحَمَّد بن عبد الله",
)


def sample(name):
    return parsers.read(ROOT / "sample_logs" / name)


def crowded(preset, discards=24):
    """Every seat has four open kongs, a long river, and eight flowers or Norths."""
    rules = parsers.preset(preset)
    seats = range(rules.seats)
    bonus = FLOWERS if preset == "nine-dragons" else [NORTH] * 8 if rules.seats == 3 else ()
    kongs = [range(9 + 4 * seat, 13 + 4 * seat) for seat in seats]
    hands = tuple((*(kind for kind in kinds for _ in range(3)), 33) for kinds in kongs)
    events = [Deal(hands, None if preset == "nine-dragons" else 0)]
    for seat in seats:
        for tile in bonus:
            events += [Draw(seat, tile), Bonus(seat, tile)]
        for offset, kind in enumerate(kongs[seat]):
            source = (seat + 1 + offset % (rules.seats - 1)) % rules.seats
            events += [Draw(source, kind), Discard(source, kind)]
            events.append(Call(seat, MeldKind.KONG, kind, (kind,) * 3))
    for turn in range(discards - 4):
        for seat in seats:
            tile = (turn * 7 + seat) % 33
            events += [Draw(seat, tile), Discard(seat, tile, turn % 3 == 0, riichi=turn == 15)]
    events += [Draw(0, 33), Win(0, 0)]
    hand = Hand(events=tuple(events), honba=12, sticks=11, dice=(6, 4, 1)[: 2 + (len(bonus) > 0)])
    return Record(rules=rules, players=LONG_NAMES[: rules.seats], hands=(hand,))


def seen_by(record, viewer):
    """The game as one player's own log has it."""

    def hide(event):
        if isinstance(event, Deal):
            hands = [h if n == viewer else (HIDDEN,) * 13 for n, h in enumerate(event.hands)]
            return replace(event, hands=tuple(map(sort_tiles, hands)))
        return (
            Draw(event.seat, HIDDEN) if isinstance(event, Draw) and event.seat != viewer else event
        )

    hands = (
        replace(hand, events=tuple(map(hide, hand.events)), wall=None) for hand in record.hands
    )
    return replace(record, hands=tuple(hands))


def score_sheet(record):
    """Only each hand's outcome, from a game that states its han."""

    def outcome_only(hand):
        ending = tuple(event for event in hand.events if isinstance(event, Win | NoWin))
        paid = tuple(event.seat for event in hand.events if getattr(event, "riichi", False))
        return replace(hand, events=ending, riichi=paid, wall=None)

    hands = map(outcome_only, record.hands)
    return replace(record, hands=tuple(hands))


def cut_off(record, events=30):
    last = replace(record.hands[1], events=record.hands[1].events[:events])
    unknown = dict.fromkeys(("finished", "final_scores", "final_results"))
    return replace(record, hands=(record.hands[0], last), **unknown)
