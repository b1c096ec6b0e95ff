"""Why a win is worth what it is: its sets, the tiles of each pattern, and the sums."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.hands.winning import Item, Value, WinningHand
from analyzer.learn.meanings import MEANINGS
from parsers.model.events import MeldKind
from parsers.model.tiles import (
    DRAGONS,
    FLOWERS,
    GREEN,
    KIND,
    RED,
    RED_FIVES,
    WHITE,
    WINDS,
    Kind,
    Tiles,
    sort_tiles,
)

# fmt: off
_OF_THE_WHOLE = {
    "pinfu", "tanyao", "chiitoitsu", "chanta", "junchan", "honroutou", "honitsu", "chinitsu",
    "tsuuiisou", "ryuuiisou", "chinroutou", "chuuren", "chuuren_nine_sided", "kokushi",
    "kokushi_thirteen_sided", "thirteen_orphans", "nine_gates", "all_terminals", "all_honours",
    "jade_dragon", "ruby_dragon", "pearl_dragon", "full_flush", "half_flush", "seven_pairs",
    "mixed_terminals",
}
# fmt: on


class Made(NamedTuple):
    """One line of a hand's value. `tiles` is empty where the way of winning makes it."""

    item: Item
    meaning: str
    tiles: list[Tiles]


class Lesson(NamedTuple):
    sets: list[Tiles]  # the concealed ones; the last ends with the winning tile
    melds: list[Tiles]
    patterns: list[Made]
    steps: list[str]  # from han and fu, or fan, to the payments


def lesson_of(family: Family, hand: WinningHand, value: Value, honba: int = 0) -> Lesson:
    sets = laid_in(family.scorer.sets(hand, value), hand.concealed, hand.tile)
    melds = [sort_tiles(meld.tiles) for meld in hand.melds]
    found = _tiles_of_patterns(family, hand, sets, melds)
    seen, patterns = Counter[str](), []
    for item in value.patterns:
        tiles = [*sets, *melds] if item.id in _OF_THE_WHOLE else found.get(item.id, [])
        if [other.id for other in value.patterns].count(item.id) > 1:  # a line for each set
            tiles, seen[item.id] = tiles[seen[item.id] :][:1], seen[item.id] + 1
        patterns.append(Made(item, MEANINGS.get(item.id, ""), tiles))
    steps = [*family.scorer.steps(hand, value, honba)] if family.may_win(value, honba) else []
    return Lesson(sets, melds, patterns, steps)


def laid_in(groups: Sequence[tuple[Kind, ...]], concealed: Tiles, last: int) -> list[Tiles]:
    """The real tiles in groups of kinds, of which the last takes the `last` tile at its end."""
    if not groups:
        return []
    left = list(sort_tiles(concealed))

    def taken(kinds: Iterable[Kind]) -> Tiles:
        return tuple(left.pop([KIND[tile] for tile in left].index(kind)) for kind in kinds)

    waiting = list(groups[-1])
    waiting.remove(KIND[last])
    return [*map(taken, groups[:-1]), (*taken(waiting), last)]


def _tiles_of_patterns(
    family: Family, hand: WinningHand, sets: list[Tiles], melds: list[Tiles]
) -> dict[str, list[Tiles]]:
    groups = [sort_tiles(group) for group in (*sets, *melds)]
    runs = [group for group in groups if KIND[group[0]] != KIND[group[-1]]]
    alike = [group for group in groups if group not in runs]
    pungs, firsts = [group for group in alike if len(group) > 2], [KIND[run[0]] for run in runs]
    unclaimed = [
        *(sets if hand.self_drawn else sets[:-1]),
        *(meld.tiles for meld in hand.melds if meld.kind is MeldKind.CONCEALED_KONG),
    ]

    def of(kinds: Iterable[Kind], among: list[Tiles] = pungs) -> list[Tiles]:
        wanted = set(kinds)
        return [group for group in among if KIND[group[0]] in wanted]

    def one_each(among: list[Tiles], choices: Iterable[range]) -> list[Tiles]:
        found = ([of([kind], among)[:1] for kind in kinds] for kinds in choices)
        return next(([each[0] for each in three] for three in found if all(three)), [])

    def held(kinds: Iterable[Kind]) -> list[Tiles]:
        tiles = (*hand.held, *hand.bonus)
        return [sort_tiles(tile for kind in kinds for tile in tiles if KIND[tile] == kind)]

    across = [range(number, 27, 9) for number in range(9)]
    twins = [
        run for first in {*firsts} for run in of([first], runs)[: firsts.count(first) // 2 * 2]
    ]
    series = [FLOWERS[:4], FLOWERS[4:]]
    named: dict[tuple[str, ...], list[Tiles]] = {
        ("seat_wind",): of([WINDS[hand.seat_wind]]),
        ("round_wind",): of([WINDS[hand.round_wind % 4]]),
        ("white_dragon",): of([WHITE]),
        ("green_dragon",): of([GREEN]),
        ("red_dragon",): of([RED]),
        ("dragon_pung", "daisangen", "big_dragons"): of(DRAGONS),
        ("shousangen", "small_dragons"): of(DRAGONS, alike),
        ("shousuushii", "small_winds", "daisuushii", "big_winds"): of(WINDS, alike),
        ("toitoi", "all_pungs", "suuankou", "suuankou_tanki", "four_concealed_pungs"): pungs,
        ("sanankou",): [group for group in map(sort_tiles, unclaimed) if group in pungs],
        ("sankantsu", "suukantsu", "four_kongs"): [group for group in pungs if len(group) == 4],
        ("all_chows",): runs,
        ("iipeikou", "ryanpeikou"): sorted(twins, key=lambda run: KIND[run[0]]),
        ("ittsu",): one_each(runs, (range(suit, suit + 9, 3) for suit in (0, 9, 18))),
        ("sanshoku_doujun",): one_each(runs, across),
        ("sanshoku_doukou",): one_each(pungs, across),
        ("dora",): held(family.dora(hand.indicators)),
        ("ura_dora",): held(family.dora(hand.ura)),
        ("red_five",): [tuple(tile for tile in hand.held if tile in RED_FIVES)],
        ("nukidora", "eight_flowers", "seven_flowers"): [hand.bonus],
        ("flower_set",): [tuple(each) for each in series if {*each} <= {*hand.bonus}],
        ("seat_flower",): [(tile,) for tile in FLOWERS[hand.seat_wind :: 4] if tile in hand.bonus],
    }
    return {pattern: tiles for ids, tiles in named.items() for pattern in ids}
