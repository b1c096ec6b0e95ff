"""From han and fu to basic points, and the limits that cap them."""

from functools import lru_cache

from analyzer.hands.winning import Value
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.rules import RiichiRules

MANGAN_UNIT = 2000
YAKUMAN_UNIT = 8000
_KIRIAGE = 1920  # 4 han 30 fu, and 3 han 60 fu
_LIMITS = ((11, "sanbaiman", 6000), (8, "baiman", 4000), (6, "haneman", 3000), (5, "mangan", 2000))


@lru_cache(maxsize=1024)
def value_of(han: int, fu: int, rules: RiichiRules, yakuman: int = 0) -> Value:
    """What so many han and fu, or so many yakuman, are worth. No han at all is no legal win."""
    if yakuman:
        if not rules.yakuman_add_up:
            yakuman = min(yakuman, 2 if rules.double_yakuman else 1)
        han = YAKUMAN_HAN * yakuman
        return Value(han=han, fu=fu, unit=YAKUMAN_UNIT * yakuman, yakuman=yakuman, limit="yakuman")
    if han <= 0:
        return Value(han=0, fu=fu, unit=0, legal=False)
    limit, unit = _basic_points(han, fu, rules)
    return Value(han=han, fu=fu, unit=unit, limit=limit)


def _basic_points(han: int, fu: int, rules: RiichiRules) -> tuple[str, int]:
    if han >= YAKUMAN_HAN and rules.counted_yakuman:
        return "yakuman", YAKUMAN_UNIT
    for least, limit, unit in _LIMITS:
        if han >= least:
            return limit, unit
    unit = fu << (han + 2)
    return (
        ("mangan", MANGAN_UNIT)
        if unit >= (_KIRIAGE if rules.kiriage else MANGAN_UNIT)
        else ("", unit)
    )
