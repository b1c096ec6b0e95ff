"""What the end of a hand meant for each seat. A score sheet tells this much."""

from analyzer.club.rows.play import add_play
from analyzer.club.rows.tables import HandRow
from analyzer.engine.replay import Replay
from analyzer.engine.results import Outcome, WinResult
from parsers.model.events import DrawReason

_DRAWS = {DrawReason.EXHAUSTIVE: "draw", DrawReason.NAGASHI_MANGAN: "nagashi"}


def hand_rows(replay: Replay, number: int) -> list[HandRow]:
    """One row a seat; none for a chombo or a hand that the record leaves unfinished."""
    result, recorded = replay.hands[number], replay.record.hands[number]
    outcome, start = result.outcome, result.start
    if outcome is None or outcome.offenders:
        return []
    rows = []
    for seat in range(replay.rules.seats):
        ending = _ending(outcome, seat)
        row = HandRow(
            hand=number,
            seat=seat,
            event=len(recorded.events) - 1,
            label=start.label,
            honba=start.honba,
            dealer=seat == start.dealer and "seats" not in replay.record.unstated,
            ending=ending,
            won=ending in ("tsumo", "ron"),
            dealt_in=ending == "deal-in",
            paid_tsumo=any(win.self_drawn and win.seat != seat for win in outcome.wins),
            drawn=ending == "draw",
            net=result.deltas[seat] if result.deltas else None,
        )
        if row.drawn and outcome.ready is not None:
            row.tenpai = seat in outcome.ready
        if replay.rules.has_riichi and recorded.riichi is not None:
            row.riichi = seat in recorded.riichi
            row.state = "riichi" if row.riichi else "no-riichi"
        rows.append(row)
    if recorded.has_moves:
        add_play(replay, number, rows)
    for win in outcome.wins:
        _add_win(rows[win.seat], win)
    for row in rows:
        if row.dealt_in:
            _add_deal_in(row, outcome, rows)
        elif (
            row.paid_tsumo and replay.rules.dealer_pays_double and (value := outcome.wins[0].value)
        ):
            row.dealer_hit = row.dealer and bool(value.limit)
        if row.net is not None:
            row.traded = row.income if row.won else -(row.cost or 0)
    return rows


def _ending(outcome: Outcome, seat: int) -> str:
    wins = outcome.wins
    if not wins:
        return _DRAWS.get(outcome.reason or DrawReason.EXHAUSTIVE, "abort")
    for win in wins:
        if win.seat == seat:
            return "tsumo" if win.self_drawn else "ron"
    if any(win.source == seat for win in wins):
        return "deal-in"
    if any(win.liable == seat for win in wins):
        return "liable"
    return "paid-tsumo" if wins[0].self_drawn else "bystander"


def _add_win(row: HandRow, win: WinResult) -> None:
    row.event, row.self_drawn, row.source = win.event, win.self_drawn, win.source
    row.value, row.income = win.points, row.net  # in the net change, one's own stick cancels out
    value = win.value
    row.itemised = bool(value and (value.patterns or win.hand))
    if value is None:
        return
    row.han, row.fu, row.limit_name = value.han, value.fu, value.limit or None
    if row.riichi and row.itemised:
        patterns = {item.id for item in value.patterns if item.amount}
        row.ippatsu = "ippatsu" in patterns
        row.ura = "ura_dora" in patterns if win.exact else None


def _add_deal_in(row: HandRow, outcome: Outcome, rows: list[HandRow]) -> None:
    """Two winners on one tile are one deal-in: it costs both payments, and names the nearer."""
    wins = [win for win in outcome.wins if win.source == row.seat]
    payments = [win.deltas[row.seat] for win in wins if win.deltas is not None]
    row.cost = -sum(payments) if len(payments) == len(wins) else None
    nearest = min(wins, key=lambda win: (win.seat - row.seat) % len(rows))
    row.winner_state = rows[nearest.seat].state
