"""A game's figures in points. Their sum tells the unit, and catches a slip of the pen."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from parsers.errors import ReadError
from parsers.formats.sheets.endings import Ending
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.sheet import Sheet
from parsers.formats.sheets.sums import (
    UNITS,
    Figures,
    are_gains,
    gains_of,
    in_points,
    says_sticks,
    sticks_short,
    total_of,
)
from parsers.messages import STOP, joined, msg
from parsers.model.rules import RiichiRules, Rules
from parsers.model.rules.riichi import STICK
from parsers.sheet_layout import Role, Shape, Topic

_ROUNDING = 2000  # by which results that were each rounded may be out


class Points(NamedTuple):
    scores: Figures | None
    results: Figures | None  # as stated, with the deductions taken off
    deductions: Figures
    sticks: int = 0  # left on the table

    @property
    def earned(self) -> Figures:
        """What the places go by."""
        pairs = zip(self.results or (), self.deductions, strict=False)
        return self.scores or tuple(result + off for result, off in pairs)


def net_points(sheet: Sheet, end: Ending, rules: Rules) -> Points:
    """From each player's net points, or what they hold at the end."""
    values, deductions = end.figures[sheet.main], _deductions(end, riichi=False)
    if end.reads_two_ways:
        raise ReadError(
            msg("the scores could be thousands or decimals. Write them with digits only")
        )
    if sum(values) not in (0, rules.start_points * rules.seats):
        raise _wrong_sum(sheet, end, rules, (1,))
    net = gains_of(values)
    results = end.figures.get(Role.RESULT) if sheet.main is not Role.RESULT else None
    if results or any(value % 1 for value in (*net, *deductions)):
        return Points(None, _less(results or net, deductions), deductions)
    return Points(tuple(value + rules.start_points for value in net), None, deductions)


def riichi_points(sheet: Sheet, end: Ending, rules: RiichiRules) -> Points:
    values, deductions = end.figures[sheet.main], _deductions(end, riichi=True)
    start, due = rules.start_points, rules.start_points * rules.seats
    unit = next((u for u in UNITS if _sticks(sheet, end, rules, values, due, u) is not None), None)
    if unit:
        gains = tuple(value * unit - start for value in values)
        are_results = sheet.main is Role.RESULT  # the uma was added to the scores
    else:
        if not any(_cancel_out(sheet, end, rules, values, deductions, u) for u in UNITS):
            raise _wrong_sum(sheet, end, rules, UNITS)
        are_results = _include_uma(sheet, end)
        gains = in_points(values, _unit(sheet, end, sheet.main))
    if are_results and _cancel_out(sheet, end, rules, gains, deductions, 1):
        return Points(None, _less(gains, deductions), deductions)
    sticks = _sticks(sheet, end, rules, gains, 0, 1)
    if sticks is None or any(gain % 1 for gain in gains):
        raise _wrong_sum(sheet, end, rules, UNITS)
    results = _results_beside(sheet, end, gains, deductions)
    scores = tuple(start + gain for gain in gains)
    return Points(scores, results and _less(results, deductions), deductions, sticks)


def _sticks(
    sheet: Sheet, end: Ending, rules: RiichiRules, values: Figures, due: int, unit: int
) -> int | None:
    """The sticks left on the table, if the sheet or the rules account for what is missing."""
    sticks = sticks_short(values, due, unit)
    if not sticks or rules.leftover_sticks == "lost":
        return sticks
    if end.sticks is None:  # a pad shows them being put down
        return None if sheet.table.shape is Shape.GAMES else sticks
    return sticks if says_sticks(end.sticks, sticks) else None


def _cancel_out(
    sheet: Sheet, end: Ending, rules: RiichiRules, values: Figures, deductions: Figures, unit: int
) -> bool:
    """Whether they add up to 0, but for sticks, penalties, or the thirds of a shared uma."""
    total = total_of(values) * unit
    in_thirds = len(set(values)) < len(values) - 1 and abs(total) <= 100
    accounted = _sticks(sheet, end, rules, values, 0, unit) is not None
    return accounted or in_thirds or total == -sum(deductions)


def _include_uma(sheet: Sheet, end: Ending) -> bool:
    """Of figures that add up to 0."""
    if sheet.main is Role.RESULT:
        return sheet.account.answer(Topic.FIGURES) != "gains"
    told = (sheet.has(role) for role in (Role.CHANGE, Role.RESULT, Role.UMA))
    if sheet.table.shape is not Shape.GAMES or any(told):
        return False
    text = msg(
        "the scores add up to 0, so they are gains and losses, which may or may not include uma"
    )
    choices = ("results", "gains", "hong-kong")[: 2 if sheet.account.options.rules else 3]
    question = Question(Topic.FIGURES, "", text, choices, sheet.place(end.lines[:1]))
    return sheet.account.insist(question) == "results"


def _unit(sheet: Sheet, end: Ending, role: Role) -> int:
    if unit := sheet.unit(role):
        return unit
    text = msg("the gains and losses could be in hundreds or in thousands of points")
    question = Question(Topic.UNIT, "", text, ("100", "1000"), sheet.place(end.lines[:1]))
    return int(sheet.account.insist(question))


def _results_beside(sheet: Sheet, end: Ending, gains: Figures, fines: Figures) -> Figures | None:
    if Role.RESULT not in end.figures:
        if Role.UMA not in end.figures:
            return None
        uma = in_points(end.figures[Role.UMA], _unit(sheet, end, Role.UMA))
        return gains_of(tuple(gain + prize for gain, prize in zip(gains, uma, strict=True)))
    values, scores = end.figures[Role.RESULT], end.figures[sheet.main]
    for unit in UNITS if not are_gains(scores) else ():
        if (sum(scores) - sum(values)) * unit in (0, sum(fines)):  # scores with the uma added
            start = scores[0] * unit - gains[0]
            if start in sheet.account.starts or (len(values) == 3 and start >= 25_000):
                return tuple(value * unit - start for value in values)
    results = in_points(values, _unit(sheet, end, Role.RESULT))
    least = sum(gains) - sum(fines) - _ROUNDING
    if not least <= sum(results) <= _ROUNDING and sheet.results_balance:
        sheet.doubt(
            end.lines[0],
            msg("the results add up to {total:+g}, not 0", total=float(sum(results) / 1000)),
        )
    return results


def _deductions(end: Ending, riichi: bool) -> Figures:
    """A penalty may be written with its minus or without, and under riichi rules in any unit."""

    def points(value: Decimal) -> Decimal:
        unit = 1 if abs(value) >= STICK or not riichi else 100 if abs(value) >= 100 else 1000
        return value * unit

    nothing = (Decimal(0),) * len(end.players)
    fines, bonuses = (end.figures.get(role, nothing) for role in (Role.PENALTY, Role.BONUS))
    sign = 1 if min(fines) >= 0 else -1
    return tuple(sign * points(f) - points(b) for f, b in zip(fines, bonuses, strict=True))


def _less(results: Figures, deductions: Figures) -> Figures:
    """Results that still add up to 0 have not had the penalties taken off."""
    if abs(total_of((*results, *deductions))) < abs(total_of(results)):
        return results
    return tuple(result - off for result, off in zip(results, deductions, strict=True))


def _wrong_sum(sheet: Sheet, end: Ending, rules: Rules, units: Sequence[int]) -> ReadError:
    sheet.check_width(end.lines)
    values, due = end.figures[sheet.main], rules.start_points * rules.seats
    if are_gains(values):
        return ReadError(
            msg("the gains and losses add up to {total:+,.10g}, not 0", total=float(sum(values)))
        )
    total = min((total_of(values) * unit for unit in units), key=lambda one: abs(one - due))
    sentences = [
        msg(
            "the scores add up to {total:,.10g}, but {seats} players who start with "
            "{start_points:,} ({preset} rules) have {due:,}",
            total=float(total),
            seats=rules.seats,
            start_points=rules.start_points,
            preset=rules.preset,
            due=due,
        )
    ]
    if rules.has_riichi and sticks_short([total], due, 1) in (1, 2, 3):
        sentences.append(
            msg(
                "If a riichi stick was left on the table, add it to the winner's score, or count "
                "it in a column titled Sticks"
            )
        )
    elif rules.seats == 3:
        sentences.append(msg("Is a fourth score missing?"))
    elif total > 0 and total % (rules.seats * 1000) == 0:
        sentences.append(
            msg("If yours start with other points, give rules with those start_points")
        )
    return ReadError(joined(sentences, STOP))
