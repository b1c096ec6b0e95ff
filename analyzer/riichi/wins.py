"""Whether a riichi win stands, and what it is worth."""

from analyzer.engine.checks import copy_faults
from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.furiten import explain
from analyzer.engine.prose import say
from analyzer.engine.results import WinResult
from analyzer.engine.state import DISCARDED, REPLACING, Act
from analyzer.engine.table import Table
from analyzer.engine.wins import (
    WinningTiles,
    can_be_scored,
    hand_at_table,
    incomplete_hand,
    winning_tiles,
)
from analyzer.hands.shapes import count_kinds, waits
from analyzer.hands.winning import Circumstance, Value, WinningHand
from analyzer.riichi import indicators
from analyzer.riichi.claimed import claimed_value
from analyzer.riichi.moves import may_rob_concealed_kan
from analyzer.riichi.scoring import score
from parsers.messages import msg
from parsers.model.events import Win
from parsers.model.patterns import LOCAL_YAKU
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HIDDEN, KIND


def circumstances(table: Table, seat: int, self_drawn: bool) -> frozenset[Circumstance]:
    """What a win by this seat would have going for it now."""
    player = table.players[seat]
    found = set()
    if player.riichi:
        found.add(Circumstance.DOUBLE_RIICHI if player.double_riichi else Circumstance.RIICHI)
        if (table.interrupted or 0) < player.riichi.event == player.river[-1].event:
            found.add(Circumstance.IPPATSU)
    if table.phase is REPLACING:
        if table.declared[-1] is not Act.BONUS:
            found.add(Circumstance.ROBBING_KONG)
    elif self_drawn and table.declared:
        found.add(Circumstance.KONG_REPLACEMENT)
    elif table.tiles_left == 0:
        found.add(Circumstance.LAST_TILE)
    if table.is_first_turn(seat):
        if self_drawn:
            dealer = seat == table.start.dealer
            found.add(Circumstance.HEAVENLY if dealer else Circumstance.EARTHLY)
        elif table.phase is DISCARDED:
            found.add(Circumstance.RENHOU)
    return frozenset(found)


def winning_hand(table: Table, win: Win, tiles: WinningTiles) -> WinningHand:
    ura = (win.ura or ()) if table.players[win.seat].riichi else ()
    found = circumstances(table, win.seat, win.source == win.seat)
    return hand_at_table(table, win, tiles, found, table.indicators, ura)


def judge_win(
    family: Family, rules: RiichiRules, table: Table, win: Win, event: int
) -> tuple[WinResult, list[Fault]]:
    seat = win.seat
    tiles = winning_tiles(family, table, win)
    if tiles is None:
        value, faults = claimed_value(rules, table, win)
        return WinResult(
            event=event, seat=seat, source=win.source, value=value, liable=win.liable
        ), faults
    hand = winning_hand(table, win, tiles)
    value = score(hand, rules) if can_be_scored(table, seat, tiles) else None
    if value and LOCAL_YAKU in dict(win.patterns or ()):
        value = claimed_value(rules, table, win)[0] or value
    if value is None:
        faults = [incomplete_hand(family, table, seat, tiles)]
    else:
        faults = _false_win_faults(family, rules, table, seat, hand, value)
    faults = faults or indicators.win_faults(rules, table, win)
    if hand.ura and not faults:
        faults = copy_faults(family, table, None, hand.ura)
    lacks_ura = table.players[seat].riichi is not None and not hand.ura and rules.ura_dora != "none"
    hidden = lacks_ura or HIDDEN in hand.indicators or HIDDEN in hand.ura
    exact = not hidden or bool(value and value.yakuman)
    result = WinResult(
        event=event, seat=seat, source=win.source, hand=hand, value=value, exact=exact
    )
    return result, faults


def _false_win_faults(
    family: Family, rules: RiichiRules, table: Table, seat: int, hand: WinningHand, value: Value
) -> list[Fault]:
    problems = []

    def won() -> str:
        return msg("{name} won on {tile}", name=table.name(seat), tile=say(hand.tile))

    if not hand.self_drawn:
        offer = table.offer
        counts = count_kinds(hand.concealed)
        if state := next(iter(family.furiten(table, seat, waits(counts)).values()), None):
            why = explain(table, seat, state, KIND[hand.tile])
            problems.append(
                (Code.FURITEN_RON, msg("{won} while furiten: {why}.", won=won(), why=why))
            )
        counts[KIND[hand.tile]] += 1
        if offer and offer.act is Act.CONCEALED_KONG and not may_rob_concealed_kan(rules, counts):
            message = msg("{won} from a concealed kan, which it may not rob.", won=won())
            problems.append((Code.ILLEGAL_CALL, message))
    if not value.legal:
        message = msg("{won} with a complete hand but no yaku; dora alone do not count.", won=won())
        problems.append((Code.NO_YAKU, message))
    elif not family.may_win(value, table.start.honba):
        message = msg(
            "{won} with {han} han of yaku, but the rules ask for {least} here.",
            won=won(),
            han=family.toward_minimum(value),
            least=rules.least_han(table.start.honba),
        )
        problems.append((Code.BELOW_MINIMUM, message))
    return [Fault(code, seat, message, Foul.FALSE_WIN) for code, message in problems]
