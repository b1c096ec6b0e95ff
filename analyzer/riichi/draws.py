"""Hands that nobody wins: the exhaustive draw, nagashi mangan and the abortive draws."""

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault
from analyzer.engine.legal import legal_win
from analyzer.engine.results import Outcome
from analyzer.engine.state import DISCARDED, HOLDING
from analyzer.engine.table import Table
from analyzer.hands.sets import KONGS
from analyzer.hands.shapes import count_kinds
from analyzer.riichi.indicators import missing_faults
from analyzer.riichi.moves import MAX_KANS
from analyzer.riichi.payments import nagashi_payment, noten_payment
from analyzer.riichi.tenpai import is_tenpai
from parsers.messages import listed, msg, msg_n
from parsers.model.events import DrawReason, NoWin
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HIDDEN, KIND, KINDS, ORPHANS, WINDS

EXHAUSTIVE_DRAWS = (DrawReason.EXHAUSTIVE, DrawReason.NAGASHI_MANGAN)
_NAMES = {
    DrawReason.EXHAUSTIVE: msg("an exhaustive draw"),
    DrawReason.NAGASHI_MANGAN: msg("nagashi mangan"),
    DrawReason.ABORTED: msg("an abortive draw"),
    DrawReason.NINE_TERMINALS: msg("an abortive draw for nine terminals"),
    DrawReason.FOUR_WINDS: msg("an abortive draw for four winds"),
    DrawReason.FOUR_RIICHI: msg("an abortive draw for four riichi"),
    DrawReason.FOUR_KANS: msg("an abortive draw for four kans"),
    DrawReason.TRIPLE_RON: msg("an abortive draw for triple ron"),
}
_CAUSES = {
    DrawReason.FOUR_WINDS: msg("it is not so that all four players opened with the same wind"),
    DrawReason.FOUR_RIICHI: msg("it is not so that all four players were in riichi"),
    DrawReason.FOUR_KANS: msg("it is not so that four kans had been made by more than one player"),
}


def forced_abort(rules: RiichiRules, table: Table) -> DrawReason | None:
    """The abortive draw that ends the hand unless the discard on offer is won on."""
    players = table.players
    if table.phase is not DISCARDED:
        return None
    if rules.four_winds and len(table.offers) == 4 == table.seats and table.interrupted is None:
        tiles = {offer.tile for offer in table.offers}
        if len(tiles) == 1 and tiles.pop() in WINDS:
            return DrawReason.FOUR_WINDS
    if rules.four_riichi and table.riichi_pending and sum(bool(p.riichi) for p in players) == 4:
        return DrawReason.FOUR_RIICHI
    if rules.four_kans and table.kongs == MAX_KANS:
        makers = sum(any(meld.kind in KONGS for meld in player.melds) for player in players)
        return DrawReason.FOUR_KANS if makers > 1 else None
    return None


def missed_abort_faults(rules: RiichiRules, table: Table) -> list[Fault]:
    if (reason := forced_abort(rules, table)) is None:
        return []
    message = msg("Play went on, but the hand had ended in {draw}.", draw=_NAMES[reason])
    return [Fault(Code.ILLEGAL_DRAW, None, message)]


def judge_no_win(
    family: Family, rules: RiichiRules, table: Table, no_win: NoWin
) -> tuple[Outcome, list[Fault]]:
    on_sheet = table.event < 0
    reason = no_win.reason or DrawReason.EXHAUSTIVE
    if no_win.reason in (None, DrawReason.ABORTED) and not on_sheet:
        reason = _reason_shown(family, rules, table, no_win)
    seat = table.turn if reason is DrawReason.NINE_TERMINALS and not on_sheet else None
    why = _not_allowed(rules, reason)
    if not why and not on_sheet:
        why = _no_cause(family, rules, table, reason)
    name = _NAMES[reason]
    faults = (
        [
            Fault(
                Code.ILLEGAL_DRAW,
                seat,
                msg("The hand ends in {name}, but {why}.", name=name, why=why),
            )
        ]
        if why
        else []
    )
    if reason in EXHAUSTIVE_DRAWS:
        outcome, tenpai_faults = _exhaustive(rules, table, no_win)
        return outcome, faults or tenpai_faults or (
            [] if on_sheet else missing_faults(rules, table)
        )
    seats = no_win.seats or (() if seat is None else (seat,))
    return Outcome(reason=reason, seats=seats, deltas=(0,) * table.seats), faults


def _reason_shown(family: Family, rules: RiichiRules, table: Table, no_win: NoWin) -> DrawReason:
    if table.phase is HOLDING and table.is_first_turn(table.turn):
        return DrawReason.NINE_TERMINALS
    forced = forced_abort(rules, table)
    if table.offer and not _not_allowed(rules, DrawReason.TRIPLE_RON):
        others = [seat for seat in range(table.seats) if seat != table.turn]
        # Where the record hides the hands, three claims are what is left when nothing else fits.
        hidden = not all(table.players[seat].counts() for seat in others)
        early = no_win.reason is DrawReason.ABORTED or table.tiles_left > 0
        all_win = all(legal_win(family, table, seat) for seat in others)
        if (all_win and not any(no_win.deltas or ())) or (hidden and early and not forced):
            return DrawReason.TRIPLE_RON
    return forced or DrawReason.EXHAUSTIVE


def _not_allowed(rules: RiichiRules, reason: DrawReason) -> str:
    aborts = {
        DrawReason.NINE_TERMINALS: rules.nine_terminals,
        DrawReason.FOUR_WINDS: rules.four_winds,
        DrawReason.FOUR_RIICHI: rules.four_riichi,
        DrawReason.FOUR_KANS: rules.four_kans,
        DrawReason.TRIPLE_RON: rules.multiple_ron == "double" and rules.seats == 4,
    }
    allowed = aborts | {
        DrawReason.ABORTED: any(aborts.values()),
        DrawReason.NAGASHI_MANGAN: rules.nagashi_mangan,
    }
    return "" if allowed.get(reason, True) else msg("these rules have no such draw")


def _no_cause(family: Family, rules: RiichiRules, table: Table, reason: DrawReason) -> str:
    if reason is DrawReason.NINE_TERMINALS:
        tiles = table.players[table.turn].tiles
        kinds = len(set(tiles) & set(ORPHANS))
        if table.phase is not HOLDING or not table.is_first_turn(table.turn):
            return msg("that can only be declared on a first draw, before any call")
        enough = kinds + tiles.count(HIDDEN) >= 9
        return (
            ""
            if enough
            else msg(
                "{name} held only {kinds} different terminals and honours",
                name=table.name(table.turn),
                kinds=kinds,
            )
        )
    if reason is DrawReason.TRIPLE_RON:
        if table.offer is None:
            return msg("no tile was on offer")
        unable = [
            table.name(seat)
            for seat, player in enumerate(table.players)
            if seat != table.turn and player.counts() and not legal_win(family, table, seat)
        ]
        return (
            msg("{unable} could not have won on that tile", unable=listed(unable)) if unable else ""
        )
    if reason in _CAUSES:
        return "" if forced_abort(rules, table) is reason else _CAUSES[reason]
    if table.tiles_left > 0:
        return msg_n(
            "the wall had {n:,} tile left to draw",
            "the wall had {n:,} tiles left to draw",
            table.tiles_left,
        )
    if table.phase is not DISCARDED:
        return msg("{name} had still to discard", name=table.name(table.turn))
    if reason is DrawReason.NAGASHI_MANGAN and not _nagashi_seats(rules, table):
        return msg("nobody had discarded only terminals and honours with none of them called")
    return ""


def _nagashi_seats(rules: RiichiRules, table: Table) -> tuple[int, ...]:
    return tuple(
        seat
        for seat, player in enumerate(table.players)
        if rules.nagashi_mangan
        and player.river
        and not player.dead
        and all(offer.tile in ORPHANS and offer.taken_by is None for offer in player.river)
    )


def _exhaustive(rules: RiichiRules, table: Table, no_win: NoWin) -> tuple[Outcome, list[Fault]]:
    if table.event >= 0:
        nagashi = _nagashi_seats(rules, table)
    else:
        nagashi = no_win.seats or () if no_win.reason is DrawReason.NAGASHI_MANGAN else ()
    declared = no_win.ready
    paid = _paid_as_tenpai(rules, table, no_win) if declared is None and not nagashi else None
    states, faults = [], []
    for seat in range(table.seats):
        said = None if declared is None and paid is None else seat in (declared or paid or ())
        ready, problem = _tenpai_at_draw(rules, table, seat, no_win, said)
        states.append(ready)
        if problem and declared is not None:
            faults.append(Fault(Code.WRONG_TENPAI, seat, problem))
    known = (
        tuple(seat for seat, ready in enumerate(states) if ready) if None not in states else None
    )
    if nagashi:
        deltas = nagashi_payment(rules, nagashi, table.start.dealer)
        return Outcome(
            reason=DrawReason.NAGASHI_MANGAN, ready=known, seats=nagashi, deltas=deltas
        ), faults
    payment = None if known is None else noten_payment(rules, known)
    return Outcome(reason=DrawReason.EXHAUSTIVE, ready=known, deltas=payment), faults


def _paid_as_tenpai(rules: RiichiRules, table: Table, no_win: NoWin) -> tuple[int, ...] | None:
    """Who was tenpai by the payment. No payment means all or none, which one known hand settles."""
    if no_win.deltas is None:
        return None
    if any(no_win.deltas):
        return tuple(seat for seat, points in enumerate(no_win.deltas) if points > 0)
    seats = range(table.seats)
    known = {_tenpai_at_draw(rules, table, seat, no_win, None)[0] for seat in seats} - {None}
    if not known or table.event < 0:
        return None
    return () if False in known else tuple(seats)


def _tenpai_at_draw(
    rules: RiichiRules, table: Table, seat: int, no_win: NoWin, said: bool | None
) -> tuple[bool | None, str]:
    """Whether the seat counts as tenpai, and what is wrong with what the record `said` of it."""
    player = table.players[seat]
    in_riichi = player.riichi is not None or seat in table.riichi_paid
    counts = player.counts()
    shown = no_win.shown[seat] if no_win.shown else None
    if counts is None and shown and table.event >= 0 and all(KIND[tile] < KINDS for tile in shown):
        counts = count_kinds(shown)
    name = table.name(seat)
    if player.dead:
        return False, msg(
            "{name} is counted as tenpai, but a dead hand never is.", name=name
        ) if said else ""
    if counts is not None:
        ready = is_tenpai(rules, counts, player.melds)
    elif in_riichi:
        ready = True
    else:
        # On a score sheet, a draw that names nobody as tenpai has nobody tenpai.
        return bool(said) if table.event < 0 else said, ""
    if said is None or said == ready:
        return ready, ""
    if said:
        return False, msg("{name} is counted as tenpai, but was not.", name=name)
    if rules.may_hide_tenpai and not in_riichi:
        return False, ""
    return True, (
        msg("{name} is counted as noten, but was in riichi.", name=name)
        if in_riichi
        else msg("{name} is counted as noten, but was tenpai.", name=name)
    )
