"""A win explained, as `lesson.js` takes it."""

from collections.abc import Iterable

from analyzer.engine.family import Family
from analyzer.engine.prose import honours_named, say_size, say_yakuman
from analyzer.hands.winning import Item, Value, WinningHand
from analyzer.learn.teaching import Lesson, Made, lesson_of
from dashboards.components.web import Json
from parsers.messages import msg
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.tiles import Tiles, format_tiles


def lesson(family: Family, hand: WinningHand | None, value: Value, honba: int = 0) -> Json:
    """Without the hand, only what the record claims can be listed."""

    def amount(item: Item) -> str:
        times = item.amount // YAKUMAN_HAN
        return say_yakuman(times) if value.yakuman else say_size(item.amount, None, family.terms)

    claimed = Lesson([], [], [Made(item, "", []) for item in value.patterns], [])
    found = lesson_of(family, hand, value, honba) if hand else claimed
    fu = value.fu_items if value.legal and not value.yakuman else ()
    return {
        "sets": written(found.sets),
        "melds": written(found.melds),
        "patterns": [
            (m.item.name, amount(m.item), m.meaning, written(m.tiles)) for m in found.patterns
        ],
        "fu": [(honours_named(item.name), msg("{amount} fu", amount=item.amount)) for item in fu],
        "steps": found.steps,
    }


def written(groups: Iterable[Tiles]) -> list[str]:
    return [*map(format_tiles, groups)]
