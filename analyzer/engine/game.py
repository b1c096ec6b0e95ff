"""Follows a game, hand by hand, to its final standing."""

from collections.abc import Sequence

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Finding, PenalisedFoul
from analyzer.engine.progression import Expected, start_faults, start_of
from analyzer.engine.prose import by_seat
from analyzer.engine.referee import referee_hand
from analyzer.engine.replay import Replay
from analyzer.engine.report import HandReport
from analyzer.engine.results import HandResult, Standing, add, subtract
from analyzer.engine.state import Position
from parsers.messages import msg
from parsers.model.events import Deal, DrawReason, Points, Win
from parsers.model.record import ASSUMED, ROOM, Depth, Hand, Record
from parsers.model.rules import Length
from parsers.model.tiles import HIDDEN

_UNSTATED = {
    "uma": msg("The file does not give the uma, so the final results were not worked out."),
    "start_points": msg("The file does not give the starting points; the first hand's were taken."),
    "seats": msg("The file does not give the seats, so it is not known who dealt."),
    "length": msg("The file does not say when the game ends, so that was not checked."),
}
_RESULTS_KEPT = msg("The file does not give the uma, so its final results were taken as they are.")
_NO_TILES = {
    Depth.HANDS: msg(
        "No tiles are recorded, so the play and the value of each hand were not checked."
    ),
    Depth.TOTALS: msg("Only the final scores are recorded, so no hand was checked."),
}
_RESULT_TOLERANCE = 0.051  # results are written to one decimal


class GameReferee:
    """Give it the hands in order with `add`; `position` and `over` say what comes next."""

    def __init__(self, family: Family, unstated: tuple[str, ...] = ()) -> None:
        self.family = family
        self.unstated = unstated
        self.hands: list[HandResult] = []
        self.findings: list[Finding] = []
        self.penalties: list[PenalisedFoul] = []
        self.unchecked: list[str] = []
        # The engine's own expectation first. Others follow from the record's payment, if that
        # was wrong: it has had its finding, and either may be carried on.
        first = family.first_position()
        self._expected = [Expected(first, sure_of_scores="start_points" not in unstated)]
        self._ran_over = False

    @property
    def position(self) -> Position:
        return self._expected[-1].position

    @property
    def over(self) -> bool:
        return self._expected[-1].over

    def add(self, hand: Hand, is_last: bool = False) -> HandResult:
        expected = self._expecting(hand)
        start = start_of(hand, expected.position)
        report = HandReport(self.family, len(self.hands), start, is_last)
        if not self.hands and (start.deal_number or start.honba):
            self.unchecked.append(
                msg("The record starts in the middle of a game, at {label}.", label=start.label)
            )
        else:
            report.add(0, start_faults(start, expected))
            self._check_goes_on(report, expected)
        result, recorded_scores = referee_hand(report, hand)
        report.add_contradiction(hand)
        self._expected = self._after(report, result, recorded_scores)
        if ROOM in self.unstated and recorded_scores and recorded_scores != result.scores:
            result = _as_paid(result, hand, recorded_scores, self.family.rules.stick)
        self.hands.append(result)
        self.findings += report.findings()
        self.penalties += report.penalties
        self.unchecked += report.unchecked
        return result

    def _expecting(self, hand: Hand) -> Expected:
        if len(self._expected) == 1:
            return self._expected[0]
        if hand.scores is None:
            # Only the scores after this hand can tell which sum was carried on.
            return min(reversed(self._expected), key=lambda option: self._misfits(hand, option))
        fitting = [option for option in self._expected if option.position.scores == hand.scores]
        exact = (option for option in fitting if option.position.sticks == hand.sticks)
        return next(exact, (fitting or self._expected)[-1])

    def _misfits(self, hand: Hand, option: Expected) -> int:
        trial = HandReport(self.family, len(self.hands), start_of(hand, option.position))
        referee_hand(trial, hand)
        return len(trial.findings())

    def _check_goes_on(self, report: HandReport, expected: Expected) -> None:
        if self.hands and self.hands[-1].outcome is None:
            if self.findings and self.findings[-1].hand == report.number - 1:
                return  # it broke off at a foul
            message = msg(
                "A new hand is dealt, but {label} before it has no result.",
                label=self.hands[-1].label,
            )
        elif expected.over and self._sure_of_end(expected) and not self._ran_over:
            self._ran_over = True
            message = msg(
                "The game was over after {label}, but another hand is dealt.",
                label=self.hands[-1].label,
            )
        else:
            return
        if not report.cascade.explains(Code.WRONG_PROGRESSION):
            report.add_regardless(0, Fault(Code.WRONG_PROGRESSION, None, message))

    def _sure_of_end(self, expected: Expected) -> bool:
        return expected.sure_of_deal and expected.sure_of_scores and "length" not in self.unstated

    def _after(
        self, report: HandReport, result: HandResult, recorded_scores: Points | None
    ) -> list[Expected]:
        outcome, start = result.outcome, result.start
        if outcome is None:
            return [Expected(start, False, False, False)]
        trusted = not report.cascade.explains(Code.WRONG_PROGRESSION)
        was_stopped = report.is_last and report.unchecked and outcome.reason is DrawReason.ABORTED
        who_is_ready_unknown = (
            outcome.reason is DrawReason.EXHAUSTIVE and outcome.deltas is None
        ) or (outcome.reason is DrawReason.NAGASHI_MANGAN and outcome.ready is None)
        sticks = start.sticks + len(result.riichi_paid)
        endings = [(result.scores or start.scores, sticks)]
        if recorded_scores and recorded_scores != endings[0][0]:
            # What the record's scores lack may be a stick that it has on the table.
            more, rest = divmod(
                sum(endings[0][0]) - sum(recorded_scores), self.family.rules.stick or 1
            )
            if more and not rest and sticks + more >= 0:
                endings.append((recorded_scores, sticks + more))
            endings.append((recorded_scores, sticks))
        sure_of_scores = trusted and result.scores is not None
        sure_of_deal = trusted and not (who_is_ready_unknown or was_stopped)
        expected = []
        for scores, sticks in endings:
            position, over = self.family.after_hand(start, outcome, scores, sticks)
            expected.append(Expected(position, over, sure_of_scores, sure_of_deal))
        return expected

    def finish(self, record: Record) -> Replay:
        """Close the game, all of whose hands have been added."""
        ended = bool(self.hands) and self.hands[-1].outcome is not None
        if not self.hands:
            finished = bool(record.final_scores or record.final_results)
        elif record.finished is None:
            finished = ended and (self.over or self._stops_at(record))
        else:
            finished = record.finished and ended
        standing = self._standing(record) if finished else None
        if not finished:
            self.unchecked.append(msg("The record stops before the end of the game."))
        return Replay(
            record=record,
            family=self.family,
            hands=tuple(self.hands),
            findings=tuple(self.findings),
            penalties=tuple(self.penalties),
            unchecked=(*_not_recorded(record), *self.unchecked),
            standing=standing,
            finished=finished,
            next_position=self.position if (ended or not self.hands) and not self.over else None,
        )

    def _stops_at(self, record: Record) -> bool:
        """Whether final scores end the game here. In a cut-off log they belong to a later hand."""
        if record.final_scores is None:
            return False
        if not record.hands[-1].has_moves or self.family.rules.length is Length.TIMED:
            return True
        nothing = (0,) * self.family.rules.seats
        return any(
            self.family.standing(option.position, nothing).has_scores(record.final_scores)
            for option in self._expected
        )

    def _standing(self, record: Record) -> Standing | None:
        family = self.family
        deductions = deductions_of(self.penalties, record, family.rules.seats)
        stated = record.stated_results
        if stated and not (self.hands or record.final_scores):
            standing = family.standing_of_results(stated, deductions, record.places)
            # Scores worked back by an uma that was only assumed would be a guess.
            guessed = family.rules.has_uma and {ASSUMED, "uma"} & {*self.unstated}
            return replace(standing, scores=None) if guessed else standing
        if not self.hands and record.final_scores:
            scores, sticks = record.final_scores, record.leftover_sticks
            self._expected = [Expected(replace(self.position, scores=scores, sticks=sticks), True)]
            if sticks:  # they go where the rules say, so the scores will not be the record's
                record = replace(record, final_scores=None)
            if "start_points" not in self.unstated and not family.scores_add_up(
                (*scores, family.rules.stick * sticks)
            ):
                total, due = (
                    sum(scores) + family.rules.stick * sticks,
                    sum(family.first_position().scores),
                )
                self._find(
                    record,
                    Code.WRONG_RESULT,
                    msg("The scores add up to {total:,}, not {due:,}.", total=total, due=due),
                )
        elif self.hands[-1].scores is None:
            return None
        ends = (option.position for option in self._expected)
        standings = [family.standing(end, deductions, record.places) for end in ends]
        if stated or "uma" in self.unstated:
            kept = stated or record.final_results
            standings = [replace(standing, results=kept) for standing in standings]
        fitting = [s.has_scores(record.final_scores) for s in standings]
        choice = fitting.index(True) if any(fitting) else 0
        self._check_end(record, self._expected[choice], standings[choice])
        if ROOM not in self.unstated:
            return standings[0]
        end = self.position
        if record.final_scores and not fitting[-1]:
            end = replace(end, scores=record.final_scores, sticks=0)
        standing = family.standing(end, deductions, record.places)
        worked_out = None if "uma" in self.unstated else standing.results
        return replace(standing, results=record.final_results or worked_out)

    def _check_end(self, record: Record, expected: Expected, standing: Standing) -> None:
        timed = self.family.rules.length is Length.TIMED
        if not (expected.over or timed or self._ran_over) and self._sure_of_end(expected):
            message = msg(
                "The game ends here, but another hand was due: {label}.",
                label=expected.position.label,
            )
            self._find(record, Code.WRONG_PROGRESSION, message)
        elif not (expected.sure_of_scores and expected.sure_of_deal):
            self.unchecked.append(msg("The final standing was not compared with the record's."))
        elif record.final_scores and not standing.has_scores(record.final_scores):
            claimed, due = by_seat(record.final_scores), by_seat(standing.scores or ())
            self._find(
                record,
                Code.WRONG_RESULT,
                msg("The final scores are {claimed} instead of {due}.", claimed=claimed, due=due),
            )
        elif record.final_results and standing.results:
            pairs = zip(record.final_results, standing.results, strict=True)
            scores = zip(record.final_scores or (), standing.scores or (), strict=False)
            odd = max((abs(theirs - ours) for theirs, ours in scores), default=0)  # of a stick
            leeway = _RESULT_TOLERANCE + odd / 1000
            if any(abs(theirs - ours) > leeway for theirs, ours in pairs):
                claimed, due = by_seat(record.final_results, "+"), by_seat(standing.results, "+")
                self._find(
                    record,
                    Code.WRONG_RESULT,
                    msg("The results are {claimed} instead of {due}.", claimed=claimed, due=due),
                )

    def _find(self, record: Record, code: Code, message: str) -> None:
        """A finding about the whole game stands at its last event."""
        hand = len(record.hands) - 1 if record.hands else None
        event = len(record.hands[-1].events) - 1 if record.hands else None
        self.findings.append(Finding(code, hand, event, None, message))


def deductions_of(penalties: Sequence[PenalisedFoul], record: Record, seats: int) -> Points:
    """What comes off each seat's result: for fouls in the play, and as the record states."""
    fouls = tuple(sum(p.deduction for p in penalties if p.seat == seat) for seat in range(seats))
    return add(fouls, record.deductions) if record.deductions else fouls


def referee_game(family: Family, record: Record) -> Replay:
    referee = GameReferee(family, record.unstated)
    for number, hand in enumerate(record.hands, 1):
        referee.add(hand, number == len(record.hands))
    return referee.finish(record)


def _as_paid(result: HandResult, hand: Hand, scores: Points, stick: int) -> HandResult:
    """The hand with the server's payment in place of ours."""
    assert result.outcome
    deltas = subtract(scores, result.start.scores)
    paid = tuple(net + stick * (seat in result.riichi_paid) for seat, net in enumerate(deltas))
    wins = []
    for win in result.wins:
        claim = hand.events[win.event]
        assert isinstance(claim, Win)
        own = claim.deltas if result.wins[1:] else paid
        wins.append(replace(win, points=claim.points or win.points, deltas=own or win.deltas))
    outcome = replace(result.outcome, wins=tuple(wins), deltas=paid)
    return replace(result, outcome=outcome, deltas=deltas, scores=scores)


def _not_recorded(record: Record) -> list[str]:
    about = _UNSTATED | ({"uma": _RESULTS_KEPT} if record.final_results else {})
    notes = [*record.remarks, *(about[key] for key in record.unstated if key in about)]
    if record.depth in _NO_TILES and (record.hands or record.final_scores):
        notes.append(_NO_TILES[record.depth])
    elif not record.hands and record.final_results:
        notes.append(msg("Only the results are recorded, and they were taken as they are."))
    elif not all(hand.has_moves for hand in record.hands):
        notes.append(
            msg("Some hands are recorded without their tiles, so their play was not checked.")
        )
    if record.results_stand:
        notes.append(msg("The results were taken as they are stated, not worked out by the rules."))
    deals = [event for hand in record.hands for event in hand.events[:1] if isinstance(event, Deal)]
    hidden = {seat for deal in deals for seat, tiles in enumerate(deal.hands) if HIDDEN in tiles}
    return notes + [
        msg(
            "The tiles of seat {seat} are hidden, so its hand was checked only as far as they "
            "were shown.",
            seat=seat,
        )
        for seat in sorted(hidden)
    ]
