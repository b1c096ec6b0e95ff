"""Whether a Hong Kong win stands, and what it is worth."""

from collections.abc import Collection

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.furiten import Furiten, FuritenKind
from analyzer.engine.prose import say
from analyzer.engine.results import WinResult
from analyzer.engine.state import DISCARD, HOLDING, REPLACING, Act, Offer
from analyzer.engine.table import Table
from analyzer.engine.wins import (
    WinningTiles,
    can_be_scored,
    hand_at_table,
    incomplete_hand,
    winning_tiles,
)
from analyzer.hands.shapes import count_kinds, is_thirteen_orphans
from analyzer.hands.winning import Circumstance, Value, WinningHand
from analyzer.hong_kong.claimed import below_minimum, judge_claim
from analyzer.hong_kong.flowers import just_shown
from analyzer.hong_kong.scoring import best, flower_win, score
from parsers.messages import msg
from parsers.model.events import Win
from parsers.model.rules import HongKongRules
from parsers.model.tiles import KIND, Kind


def circumstances(table: Table, self_drawn: bool) -> frozenset[Circumstance]:
    """What a win would have going for it now."""
    if table.phase is REPLACING:
        return frozenset({Circumstance.ROBBING_KONG})
    found = set()
    if self_drawn and table.declared:
        kongs = [act is not Act.BONUS for act in table.declared[-2:]]
        found.add(Circumstance.KONG_REPLACEMENT if kongs[-1] else Circumstance.FLOWER_REPLACEMENT)
        if kongs == [True, True]:
            found.add(Circumstance.DOUBLE_KONG)
    if table.tiles_left == 0:
        found.add(Circumstance.LAST_TILE)
    discards = sum(len(player.river) for player in table.players)
    if not table.kongs and discards == (0 if self_drawn else 1):
        found.add(Circumstance.HEAVENLY if self_drawn else Circumstance.EARTHLY)
    return frozenset(found)


def winning_hand(table: Table, win: Win, tiles: WinningTiles) -> WinningHand:
    return hand_at_table(table, win, tiles, circumstances(table, win.source == win.seat))


def value_of_flowers(rules: HongKongRules, table: Table, seat: int) -> Value | None:
    """The flower win that the seat may declare at this moment."""
    if just_shown(table, seat) is None:
        return None
    return flower_win(table.players[seat].bonus, rules)


def judge_win(
    family: Family, rules: HongKongRules, table: Table, win: Win, event: int
) -> tuple[WinResult, list[Fault]]:
    seat = win.seat
    result = WinResult(event=event, seat=seat, source=win.source)
    tiles = winning_tiles(family, table, win)
    hand = tiles and winning_hand(table, win, tiles)
    value = score(hand, rules) if hand and tiles and can_be_scored(table, seat, tiles) else None

    if win.source == seat and (flowers := value_of_flowers(rules, table, seat)):
        on_turn = table.phase is HOLDING and table.turn == seat
        if not on_turn or best([flowers, value]) is flowers:
            held = WinningTiles(tuple(table.players[seat].tiles), table.offers[-1].tile)
            hand = replace(winning_hand(table, win, held), circumstances=frozenset())
            return replace(result, hand=hand, value=flowers), []
    if tiles is None or hand is None:
        return judge_claim(rules, table, win, replace(result, liable=win.liable))
    result = replace(result, hand=hand, value=value)
    if value is None:
        return result, [incomplete_hand(family, table, seat, tiles)]
    return result, _false_win_faults(rules, table, seat, hand, value)


def _false_win_faults(
    rules: HongKongRules, table: Table, seat: int, hand: WinningHand, value: Value
) -> list[Fault]:
    faults = []
    won = msg("{name} won on {tile}", name=table.name(seat), tile=say(hand.tile))
    offer = None if hand.self_drawn else table.offer
    if offer and offer.act is Act.CONCEALED_KONG:
        orphans = is_thirteen_orphans(count_kinds((*hand.concealed, hand.tile)))
        if not (rules.orphans_rob_concealed_kong and orphans):
            message = msg("{won} from a concealed kong, which nobody may rob.", won=won)
            if rules.orphans_rob_concealed_kong:
                message = msg(
                    "{won} from a concealed kong, which only thirteen orphans may rob.", won=won
                )
            faults.append(Fault(Code.ILLEGAL_CALL, seat, message, Foul.FALSE_WIN))
    if offer and (passed := _passed_win(rules, table, seat, hand)):
        message = msg(
            "{won} after passing up a win on the same tile from {name}. That bars the tile "
            "until its own next draw.",
            won=won,
            name=table.name(passed.seat),
        )
        faults.append(Fault(Code.FURITEN_RON, seat, message, Foul.FALSE_WIN))
    if not value.legal:
        faults.append(below_minimum(rules, seat, won, value))
    return faults


def passed_wins(
    rules: HongKongRules, table: Table, seat: int, waits: Collection[Kind]
) -> dict[Kind, Furiten]:
    held, claim = tuple(table.players[seat].tiles), Win(seat, (seat + 1) % table.seats)
    hands = (hand_at_table(table, claim, WinningTiles(held, kind), frozenset()) for kind in waits)
    passed = filter(None, (_passed_win(rules, table, seat, hand) for hand in hands))
    return {KIND[offer.tile]: Furiten(FuritenKind.PASSED_WIN, offer) for offer in passed}


def _passed_win(rules: HongKongRules, table: Table, seat: int, hand: WinningHand) -> Offer | None:
    """An earlier chance, since the seat's last draw, of a legal win on the same tile.

    The seat may have claimed sets in between, so its hand is wound back offer by offer.
    """
    tiles, melds = list(hand.concealed), list(hand.melds)
    since = table.offers[table.players[seat].offers_at_draw :] if rules.passed_win_blocks else []
    for offer in reversed(since):
        if offer.seat == seat:
            tiles.append(offer.tile)
        if offer.seat == seat or offer is table.offer:
            continue
        if offer.taken_by == seat and melds:
            tiles += melds.pop().tiles[:-1]
        if KIND[offer.tile] == KIND[hand.tile] and offer.act in (DISCARD, Act.ADDED_KONG):
            robbing = frozenset(() if offer.act is DISCARD else {Circumstance.ROBBING_KONG})
            then = replace(hand, concealed=tuple(tiles), melds=tuple(melds), circumstances=robbing)
            if (value := score(then, rules)) and value.legal:
                return offer
    return None
