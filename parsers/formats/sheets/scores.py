"""Final scores from typed numbers. Their sum tells the unit, and catches a slip of the pen."""

from collections.abc import Sequence
from decimal import Decimal

from parsers.errors import ReadError
from parsers.formats.sheets.cells import DECIMAL_MARKS, number
from parsers.model.events import Points
from parsers.model.rules import HongKongRules, RiichiRules, Rules
from parsers.model.rules.riichi import STICK

Reading = tuple[Decimal, ...]

UNITS = (1, 100, 1000)
_MOST_STICKS_LOST = 8


def readings(typed: Sequence[str]) -> list[Reading]:
    """The numbers with a decimal point, and with a decimal comma, as far as either makes sense."""
    found = [
        tuple(value for cell in typed if (value := number(cell, mark)) is not None)
        for mark in DECIMAL_MARKS
    ]
    if not (whole := [reading for reading in found if len(reading) == len(typed)]):
        raise ReadError("the scores mix decimal points and decimal commas")
    return list(dict.fromkeys(whole))


def final_scores(typed: Sequence[str], rules: Rules, uma_included: bool | None) -> Points | None:
    """None where the numbers are results."""
    options = readings(typed)
    if isinstance(rules, HongKongRules):
        return _hong_kong(options, rules)
    fitting = [scores for scores in _in_points(options) if _adds_up(scores, rules)]
    if fitting and not (uma_included and any(sum(reading) == 0 for reading in options)):
        return fitting[0]
    if balanced := [reading for reading in options if sum(reading) == 0]:
        return _from_net(balanced[-1], rules, uma_included)
    raise _wrong_sum(options, rules, UNITS)


def _in_points(options: list[Reading]) -> list[Points]:
    scaled = ([value * unit for value in reading] for unit in UNITS for reading in options)
    return [tuple(map(int, values)) for values in scaled if all(v == int(v) for v in values)]


def _adds_up(scores: Points, rules: RiichiRules) -> bool:
    sticks, odd = divmod(rules.start_points * rules.seats - sum(scores), STICK)
    return not odd and 0 <= sticks <= (_MOST_STICKS_LOST if rules.leftover_sticks == "lost" else 0)


def _hong_kong(options: list[Reading], rules: HongKongRules) -> Points:
    """Either each player's net points, or what they hold at the end."""
    start = rules.start_points
    fitting = {
        tuple(int(value) + (0 if sum(reading) else start) for value in reading)
        for reading in options
        if sum(reading) in (0, start * rules.seats) and all(v == int(v) for v in reading)
    }
    if len(fitting) > 1:
        raise ReadError("the scores could be thousands or decimals. Write them with digits only")
    if not fitting and any(sum(reading) == 0 for reading in options):
        raise ReadError("Hong Kong scores should be whole points")
    if not fitting:
        raise _wrong_sum(options, rules, (1,))
    return fitting.pop()


def _from_net(net: Reading, rules: RiichiRules, uma_included: bool | None) -> Points | None:
    if uma_included is None:
        raise ReadError(
            "the scores add up to 0, so they are gains and losses, which may or may not "
            "include uma. Give --uma-included or --no-uma-included, or for Hong Kong "
            "points --rules"
        )
    return None if uma_included else tuple(round(v) + rules.start_points for v in _points(net))


def stated_results(typed: Sequence[str]) -> tuple[float, ...]:
    net = [reading for reading in readings(typed) if sum(reading) == 0][-1]
    return tuple(float(value / 1000) for value in _points(net))


def _points(net: Reading) -> list[Decimal]:
    return [value * (1000 if max(map(abs, net)) < 500 else 1) for value in net]


def _wrong_sum(options: list[Reading], rules: Rules, units: Sequence[int]) -> ReadError:
    due = rules.start_points * rules.seats
    sums = [float(sum(reading)) for reading in options]
    total = min((each * unit for each in sums for unit in units), key=lambda t: abs(t - due))
    nearest_zero = min(sums, key=abs)
    if abs(total) < due / 2 and any(value < 0 for value in options[0]):
        return ReadError(f"the gains and losses add up to {nearest_zero:+,.10g}, not 0")
    hint = ". Is a fourth score missing?" if rules.seats == 3 else ""
    if total > 0 and total % (rules.seats * 5000) == 0:
        hint = f"{hint or '.'} If yours start with other points, give rules with those start_points"
    return ReadError(
        f"the scores add up to {total:,.10g}, but {rules.seats} players who start with "
        f"{rules.start_points:,} ({rules.preset} rules) have {due:,}{hint}"
    )
