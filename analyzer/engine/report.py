"""Collects what the referee has to say about one hand."""

from analyzer.engine.cascade import Cascade
from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Finding, Foul, PenalisedFoul
from analyzer.engine.results import Outcome
from analyzer.engine.state import Position
from parsers.messages import joined, msg
from parsers.model.events import DrawReason, Penalty, PenaltyKind
from parsers.model.record import Hand

_IN_THE_HAND = (Foul.NOTEN_RIICHI, Foul.KAN_AFTER_RIICHI)
_HANDS_SHOWN = (DrawReason.EXHAUSTIVE, DrawReason.NAGASHI_MANGAN, DrawReason.FOUR_RIICHI)


class HandReport:
    def __init__(self, family: Family, number: int, start: Position, is_last: bool = False) -> None:
        self.is_last = is_last
        self.family = family
        self.number = number
        self.start = start
        self.cascade = Cascade()
        self.penalties: list[PenalisedFoul] = []
        self.unchecked: list[str] = []
        self._faults: list[tuple[int, Fault]] = []

    def add(self, event: int, faults: list[Fault]) -> None:
        if faults:
            self._faults += [(event, fault) for fault in self.cascade.sift(faults)]

    def add_regardless(self, event: int, fault: Fault) -> None:
        """For a fault that no earlier one can explain."""
        self._faults.append((event, fault))

    def add_contradiction(self, hand: Hand) -> None:
        """Any foul leaves a log at odds with itself, so that is news only where there is none."""
        if (found := hand.contradiction) and not self._faults:
            event = max(0, min(found.event, len(hand.events) - 1))
            self.add_regardless(event, Fault(Code(found.code), found.seat, found.message))

    def not_checked(self, what: str) -> None:
        self.unchecked.append(
            msg(
                "{label} (hand {number}): {what}",
                label=self.start.label,
                number=self.number,
                what=what,
            )
        )

    def has_foul(self, seat: int) -> bool:
        return any(fault.seat == seat and fault.foul for _, fault in self._faults)

    def penalise(self, event: int, penalty: Penalty, cancelled: bool = False) -> None:
        """Move the fouls that this penalty answers out of the findings."""
        seat, kind = penalty.seat, penalty.kind
        answered = [
            (at, fault)
            for at, fault in self._faults
            if at <= event
            and fault.seat == seat
            and fault.foul
            and kind in self.family.penalties_for(fault.foul)
        ]
        self._faults = [entry for entry in self._faults if entry not in answered]
        if not self._faults:
            # The table dealt with the foul, so what follows can be held to the rules again.
            self.cascade.trust_outcome()
        if answered:
            message = joined(fault.message for _, fault in answered)
        elif penalty.reason:
            message = msg(
                "{name} was penalised: {reason}.", name=self.start.name(seat), reason=penalty.reason
            )
        else:
            message = msg("{name} was penalised.", name=self.start.name(seat))
        code = answered[0][1].code if answered else None
        deltas, deduction = None, 0
        if cancelled:
            message = joined((message, msg("A good win at the same moment cancels the penalty.")))
        else:
            message = joined(
                (message, msg("The penalty is {describe}.", describe=self._describe(kind, seat)))
            )
            if kind is PenaltyKind.CHOMBO:
                _, deltas, deduction = self.family.chombo(self.start, seat)
        self.penalties.append(
            PenalisedFoul(kind, code, self.number, event, seat, message, deltas, deduction)
        )

    def waive_unseen_fouls(self, outcome: Outcome) -> None:
        """Some fouls cost nothing unless the offender wins or the hands are shown at a draw."""
        if not self._faults or outcome.offenders or outcome.reason in _HANDS_SHOWN:
            return
        winners = [win.seat for win in outcome.wins]
        self._faults = [
            (at, fault._replace(foul=None))
            if fault.foul in _IN_THE_HAND and fault.seat not in winners
            else (at, fault)
            for at, fault in self._faults
        ]

    def findings(self) -> list[Finding]:
        if not self._faults:
            return []
        if self.cascade.explains(Code.WRONG_VALUE):
            self.not_checked(
                msg("after the foul, the recorded value and payment were not compared.")
            )
        return [
            Finding(fault.code, self.number, event, fault.seat, fault.message, self._due(fault))
            for event, fault in self._faults
        ]

    def _due(self, fault: Fault) -> str | None:
        kinds = self.family.penalties_for(fault.foul) if fault.foul else ()
        return self._describe(kinds[0], fault.seat) if kinds and fault.seat is not None else None

    def _describe(self, kind: PenaltyKind, seat: int) -> str:
        if kind is PenaltyKind.DEAD_HAND:
            return msg("a dead hand")
        return self.family.chombo(self.start, seat).description
