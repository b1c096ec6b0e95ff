"""Tenpai that was given up just before an exhaustive draw."""

from collections.abc import Iterator

from analyzer.engine.prose import say
from analyzer.engine.results import Outcome
from analyzer.engine.table import Table
from analyzer.review.facts.phrases import say_threat
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.turns import Turn
from analyzer.review.walking import SeatPlay
from parsers.messages import msg, msg_n
from parsers.model.events import Discard, DrawReason, NoWin
from parsers.model.tiles import Tile

_LAST_ROUNDS = 2  # the go-rounds before the wall runs out in which tenpai is there to be had


def missed_tenpai_notes(play: SeatPlay) -> Iterator[Note]:
    """At the last of the closing turns at which the seat could have been tenpai."""
    outcome = play.outcome
    if outcome is None or outcome.reason is not DrawReason.EXHAUSTIVE:
        return
    if outcome.ready is None or play.seat in outcome.ready:
        return
    for turn in reversed(play.turns):
        view = turn.view
        if view.own.dead or not view.has_extra_tile or turn.discard.tile not in view.own.tiles:
            return
        if (
            _keeps_tenpai(turn, turn.discard.tile)
            if turn.waits
            else view.draws_left >= _LAST_ROUNDS
        ):
            return
        if tiles := [cut.tile for cut in turn.choices if _keeps_tenpai(turn, cut.tile)]:
            yield _note(play, outcome.ready, turn, tiles)
            return


def _drawn(turn: Turn, table: Table, ready: tuple[int, ...]) -> Outcome:
    """What the referee makes of a draw at which these seats say that they are tenpai."""
    return turn.view.family.judge_no_win(table, NoWin(DrawReason.EXHAUSTIVE, ready=ready))[0]


def _keeps_tenpai(turn: Turn, tile: Tile) -> bool:
    seat = turn.view.seat
    return seat in (_drawn(turn, turn.view.table.after(Discard(seat, tile)), (seat,)).ready or ())


def _note(play: SeatPlay, ready: tuple[int, ...], turn: Turn, tiles: list[Tile]) -> Note:
    seat, sheet = play.seat, turn.view.family.new_table(turn.view.start)
    tile = min(tiles, key=lambda tile: (turn.threat_from(tile) is not None, _exposure(turn, tile)))
    could, did = (_drawn(turn, sheet, seats).deltas or () for seats in ((*ready, seat), ready))
    cost = could[seat] - did[seat]
    paid = msg_n(
        "Being noten at the draw cost you {n:,} point.",
        "Being noten at the draw cost you {n:,} points.",
        cost,
    )
    if seat == turn.view.start.dealer:
        paid = msg_n(
            "Being noten at the draw cost you {n:,} point and the deal.",
            "Being noten at the draw cost you {n:,} points and the deal.",
            cost,
        )
    grade, reason = _judge(play, turn, tile)
    return play.note(
        NoteCode.MISSED_TENPAI,
        turn.event,
        grade,
        msg(
            "Cutting {tile} instead of {other_tile} would have left you tenpai.",
            tile=say(tile),
            other_tile=say(turn.discard.tile),
        ),
        paid,
        reason,
        weight=0.3,
        better=None if grade is Grade.INFO else tile,
    )


def _exposure(turn: Turn, tile: Tile) -> int:
    """How many opponents have not shown the tile to be safe."""
    return sum(not turn.view.is_safe(seat, tile) for seat in turn.view.opponents)


def _judge(play: SeatPlay, turn: Turn, tile: Tile) -> tuple[Grade, str]:
    standing = play.replay.standing
    last = standing is not None and play.hand == len(play.replay.hands) - 1
    if standing and last and standing.places[play.seat] == 1:
        return Grade.INFO, msg(
            "You finished first all the same, so there was no need to take a risk."
        )
    exposure, played = _exposure(turn, tile), _exposure(turn, turn.discard.tile)
    if not exposure:
        return Grade.MISTAKE, msg("The {tile} was safe against everyone.", tile=say(tile))
    threat = turn.threat_from(tile)
    if threat is not None:
        against = say_threat(turn.view.table, threat)
        return Grade.INFO, msg(
            "The {tile} was not safe against {against}, so folding is fair.",
            tile=say(tile),
            against=against,
        )
    calm = msg("No riichi or open hand threatened the {tile}", tile=say(tile))
    if played < turn.view.table.seats - 1:
        return Grade.INACCURACY, msg("{calm}, so it was worth the small risk.", calm=calm)
    return Grade.MISTAKE, msg("{calm}, and your tile was not known to be safe either.", calm=calm)
