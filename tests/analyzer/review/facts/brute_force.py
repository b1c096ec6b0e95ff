"""Furiten and passed wins in a Tenhou game, found with the `mahjong` package alone.

It reads the record's events and shares nothing else with the code under test.
"""

from mahjong.agari import Agari
from mahjong.constants import EAST
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld

REDS = {42: 4, 43: 13, 44: 22}


def plain(tile):
    return REDS.get(tile, tile)


class Seat:
    def __init__(self, tiles):
        self.counts = [0] * 34
        for tile in tiles:
            self.counts[plain(tile)] += 1
        self.melds, self.river = [], []
        self.riichi = self.own_furiten = False
        self.passed = None

    def completed_by(self, kind):
        counts = self.counts[:]
        counts[kind] += 1
        return counts[kind] <= 4 and Agari().is_agari(counts)

    def cause(self):
        return next((event for event, kind in self.river if self.completed_by(kind)), None)

    def has_yaku(self, kind, winds, **flags):
        copies = [iter(range(4 * each, 4 * each + 4)) for each in range(34)]
        melds = [
            Meld(name, [next(copies[each]) for each in kinds], opened)
            for name, kinds, opened in self.melds
        ]
        held = [next(copies[each]) for each in range(34) for _ in range(self.counts[each])]
        last = next(copies[kind])
        tiles = [*held, last, *(tile for meld in melds for tile in meld.tiles)]
        config = HandConfig(
            is_riichi=self.riichi,
            player_wind=EAST + winds[0],
            round_wind=EAST + winds[1],
            options=OptionalRules(has_open_tanyao=winds[2]),
            **flags,
        )
        return HandCalculator().estimate_hand_value(tiles, last, melds, config=config).error is None


def expected(record):
    """Each note's code, hand, event, seat and cause."""
    return {
        (code, number, *rest)
        for number, hand in enumerate(record.hands)
        for code, *rest in _hand(hand, record.rules)
    }


def _hand(hand, rules):
    seats = [Seat(tiles) for tiles in hand.events[0].hands]
    winners = {event.seat for event in hand.events if type(event).__name__ == "Win"}
    triple_ron = getattr(hand.events[-1], "reason", None) == "triple-ron"
    moves = [
        (number, type(event).__name__, event)
        for number, event in enumerate(hand.events)
        if type(event).__name__ not in ("Deal", "Indicator", "Win", "NoWin")
    ]
    left, replacing = 70 if len(seats) == 4 else 55, False

    def winds(seat):
        return (seat - hand.dealer) % len(seats), hand.wind % 4, rules.open_tanyao

    for number, name, event in moves:
        me, last = seats[event.seat], number == moves[-1][0]
        kind = plain(event.tiles[0] if name == "ConcealedKong" else event.tile)
        if name == "Draw":
            left -= 1
            flags = {"is_rinshan": replacing, "is_haitei": not left and not replacing}
            taken = last and event.seat in winners
            if (
                not taken
                and me.completed_by(kind)
                and me.has_yaku(kind, winds(event.seat), is_tsumo=True, **flags)
            ):
                yield "missed-win", number, event.seat, number
        replacing = _move(me, name, event, kind)
        if name == "Discard":
            yield from _discard(me, event, number, kind)
        for seat, other in enumerate(seats if name in ("Discard", "AddedKong", "Bonus") else ()):
            if other is me or not other.completed_by(kind):
                continue
            flags = {"is_chankan": name == "AddedKong", "is_houtei": not left}
            cause = other.cause() or other.passed
            if other.has_yaku(kind, winds(seat), **flags):
                if cause:
                    yield "win-blocked-by-furiten", number, seat, cause
                elif not (last and (seat in winners or triple_ron)):
                    yield "missed-win", number, seat, number
            other.passed = other.passed or number


def _discard(me, event, number, kind):
    me.river.append((number, kind))
    if not me.riichi:
        me.passed = None
    cause = me.cause()
    if cause and event.riichi:
        yield "furiten-riichi", number, event.seat, cause
    elif cause and not me.own_furiten:
        yield "furiten-tenpai", number, event.seat, cause
    me.own_furiten = cause is not None
    me.riichi |= event.riichi


def _move(me, name, event, kind):
    """Change the hand, and say whether a replacement tile is due."""
    if name == "Draw":
        me.counts[kind] += 1
    elif name == "Call":
        own = [plain(tile) for tile in event.own]
        for each in own:
            me.counts[each] -= 1
        meld = Meld.KAN if len(own) == 3 else Meld.PON if own[0] == kind else Meld.CHI
        me.melds.append((meld, sorted([*own, kind]), True))
        return len(own) == 3
    elif name == "ConcealedKong":
        me.counts[kind] -= 4
        me.melds.append((Meld.KAN, [kind] * 4, False))
    else:
        me.counts[kind] -= 1
    if name == "AddedKong":
        me.melds[me.melds.index((Meld.PON, [kind] * 3, True))] = Meld.KAN, [kind] * 4, True
    return name not in ("Draw", "Discard")
