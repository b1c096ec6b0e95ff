"""Who pays what: wins, liability, honba and sticks, noten payments, nagashi mangan and chombo."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.engine.results import WinResult, add
from analyzer.engine.state import Player
from analyzer.engine.table import Table
from analyzer.hands.winning import Item, Value
from analyzer.riichi.scoring.limits import MANGAN_UNIT, YAKUMAN_UNIT
from parsers.model.events import Points
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.rules import RiichiRules
from parsers.model.tiles import DRAGONS, WINDS


class Liability(NamedTuple):
    seat: int
    unit: int  # the part of the hand's basic points that it answers for


def _round_up(points: int) -> int:
    return -(-points // 100) * 100


def _ron_points(unit: int, dealer: bool) -> int:
    return _round_up(unit * (6 if dealer else 4))


def _tsumo_share(rules: RiichiRules, unit: int, winner_deals: bool, payer_deals: bool) -> int:
    share = _round_up(unit * (2 if winner_deals or payer_deals else 1))
    if rules.seats == 3 and not rules.tsumo_loss:
        share += _round_up(_round_up(unit * (2 if winner_deals else 1)) // 2)
    return share


@lru_cache(maxsize=1024)
def hand_points(rules: RiichiRules, unit: int, dealer: bool, self_drawn: bool) -> int:
    """What a hand brings in, without honba and sticks."""
    if not self_drawn:
        return _ron_points(unit, dealer)
    return sum(_tsumo_share(rules, unit, dealer, payer == 0) for payer in range(rules.seats - 1))


@lru_cache(maxsize=4096)
def win_payment(
    rules: RiichiRules,
    unit: int,
    winner: int,
    source: int,
    dealer: int,
    honba: int = 0,
    liability: Liability | None = None,
) -> Points:
    """Each seat's change for one win, without sticks. `source` is the winner for a tsumo."""
    owed = [0] * rules.seats
    others = [seat for seat in range(rules.seats) if seat != winner]
    deals = winner == dealer
    honba_payers = others if source == winner else [source] * len(others)
    if liability:
        unit -= liability.unit
        fed = _ron_points(liability.unit, deals)
        for payer in (liability.seat, liability.seat if source == winner else source):
            owed[payer] += fed // 2
        if source == winner or rules.liability_honba == "liable":
            honba_payers = [liability.seat] * len(others)
    if source == winner:
        for payer in others:
            owed[payer] += _tsumo_share(rules, unit, deals, payer == dealer)
    else:
        owed[source] += _ron_points(unit, deals)
    for payer in honba_payers:
        owed[payer] += honba * rules.honba_points
    return tuple(sum(owed) if seat == winner else -points for seat, points in enumerate(owed))


def pay_wins(rules: RiichiRules, table: Table, wins: Sequence[WinResult]) -> tuple[WinResult, ...]:
    start = table.start
    nearest = wins[0]
    if len(wins) > 1:
        nearest = min(wins, key=lambda win: table.distance(win.source, win.seat))
    keeping = []
    if rules.winners_keep_own_sticks:
        keeping = [win.seat for win in wins if win.seat in table.riichi_paid]
    paid = []
    for win in wins:
        if win.value is None or not win.value.legal:
            paid.append(win)
            continue
        unit = win.value.unit
        if table.event >= 0:
            liability = _liability(rules, table.players[win.seat], win.value)
        elif win.liable is None:
            liability = None
        elif not (liability := _stated_liability(rules, win.liable, win.value)):
            paid.append(win)
            continue
        honba = start.honba if win is nearest or rules.honba_to == "every" else 0
        sticks = (win.seat in keeping) + (table.sticks - len(keeping) if win is nearest else 0)
        deltas = list(
            win_payment(rules, unit, win.seat, win.source, start.dealer, honba, liability)
        )
        deltas[win.seat] += rules.stick * sticks
        points = hand_points(rules, unit, win.seat == start.dealer, win.self_drawn)
        liable = liability.seat if liability else None
        paid.append(replace(win, points=points, deltas=tuple(deltas), liable=liable))
    return tuple(paid)


def _liability(rules: RiichiRules, winner: Player, value: Value) -> Liability | None:
    """Whoever fed the last set of such a yakuman, the others being declared, answers for it."""
    for item in value.patterns if value.yakuman else ():
        if item.id not in rules.liability:
            continue
        if item.id == "suukantsu":
            last = winner.last_kong if winner.last_kong and winner.last_kong.added is None else None
        else:
            kinds = DRAGONS if item.id == "daisangen" else WINDS
            melds = [meld for meld in winner.melds if meld.tiles[0] in kinds]
            last = melds[-1] if len(melds) == len(kinds) else None
        if last and last.source is not None:
            return liability_for(rules, value, item, last.source)
    return None


def _stated_liability(rules: RiichiRules, seat: int, value: Value) -> Liability | None:
    """Without the play. None if the record does not tell how much of the hand the seat fed."""
    if fed := next((item for item in value.patterns if item.id in rules.liability), None):
        return liability_for(rules, value, fed, seat)
    if needs_its_patterns(rules, value.han):
        return None
    whole = rules.liability_covers == "hand"
    return Liability(seat, value.unit if whole else min(value.unit, YAKUMAN_UNIT))


def needs_its_patterns(rules: RiichiRules, han: int) -> bool:
    """Whether the yakuman that was fed could be a single or a double one."""
    splits = rules.liability_covers != "hand" and rules.yakuman_add_up
    return splits and rules.double_yakuman and han >= 2 * YAKUMAN_HAN


def liability_for(rules: RiichiRules, value: Value, yakuman: Item, seat: int) -> Liability:
    """What the seat that fed this yakuman answers for."""
    part = min(value.unit, YAKUMAN_UNIT * max(1, yakuman.amount // YAKUMAN_HAN))
    return Liability(seat, value.unit if rules.liability_covers == "hand" else part)


def noten_payment(rules: RiichiRules, ready: Collection[int]) -> Points:
    if len(ready) in (0, rules.seats):
        return (0,) * rules.seats
    gain, loss = rules.noten_total // len(ready), rules.noten_total // (rules.seats - len(ready))
    if rules.noten_each:
        loss = rules.noten_each[len(ready) - 1]
        gain = loss * (rules.seats - len(ready)) // len(ready)
    return tuple(gain if seat in ready else -loss for seat in range(rules.seats))


def nagashi_payment(rules: RiichiRules, seats: Collection[int], dealer: int) -> Points:
    return add(*(win_payment(rules, MANGAN_UNIT, seat, seat, dealer) for seat in seats))


def reverse_mangan(rules: RiichiRules, offender: int, dealer: int) -> Points:
    return tuple(-points for points in win_payment(rules, MANGAN_UNIT, offender, offender, dealer))
