from collections import Counter
from functools import cache
from math import comb

import pytest

from analyzer.hands.shapes import count_kinds, waits
from analyzer.hands.winning import Circumstance
from analyzer.review.outlook import outlook
from analyzer.seat import view_of
from parsers import PaifuError
from parsers.model.tiles import KIND, NAMES, RED_FIVES
from tests.analyzer.riichi.hands import PINFU
from tests.analyzer.typed import passes, play, rules_with


def by_tile(replay):
    last = len(replay.record.hands[0].events) - 1
    return {NAMES[prospect.tile]: prospect for prospect in outlook(replay, 0, last)}


def late(hand, turns, rules="tenhou", draw="1z"):
    """The seat whose turn it is after so many unseen ones holds the hand, and is to discard."""
    spare = iter(["2z", "3z", "4z", "5z"] * 4 + ["9m"] * 4 + ["1s"] * 4)
    moves = "".join(
        f"{turn % 4} pass {next(spare) if turn % 4 == 0 else '?'}," for turn in range(4 * turns)
    )
    return play({0: hand}, f"{moves} 0 pass {draw}", rules=rules)


def test_a_ready_hand_has_the_closed_form():
    prospect = by_tile(play({0: PINFU}, "0 pass 1z"))["1z"]
    chance = 1 - comb(121 - 8, 17) / comb(121, 17)
    assert (prospect.shanten, prospect.draws) == (0, 17)
    assert prospect.chance == pytest.approx(chance)
    # Riichi, tsumo, pinfu and all simples for the dealer: 2,600 all.
    assert prospect.points == pytest.approx(chance * 7800)


def test_an_unseen_red_five_is_worth_more():
    prospect = by_tile(play({0: "234m567m345s88s46p"}, "0 pass 1z"))["1z"]
    assert prospect.points / prospect.chance == pytest.approx((3 * 6000 + 11_700) / 4)


def brute_force(replay, held, draws, measure):
    """Every order of draws, tile by tile. Any tile may be kept until the hand can win."""
    table = replay.tables(0)[-2]
    view = view_of(replay.family, table, 0)
    pool = Counter(dict(enumerate(view.unseen)))
    for red in set(RED_FIVES) & set(replay.family.tiles):
        pool[red], pool[KIND[red]] = 1, pool[KIND[red]] - 1

    @cache
    def wins(hand):
        kinds = waits(count_kinds(hand), view.family.shapes)
        closed = Circumstance.RIICHI  # which Hong Kong rules ignore
        paid = {t: view.worth(hand, t, True, closed).points for t in pool if KIND[t] in kinds}
        return {tile: measure(points) for tile, points in paid.items() if points}

    @cache
    def ready_hands(hand, tile):
        tiles = sorted((*hand, tile))
        return {h for cut in range(14) if wins(h := (*tiles[:cut], *tiles[cut + 1 :]))}

    @cache
    def value(hand, gone):
        if len(gone) == draws:
            return 0
        left, total = pool - Counter(gone), 0
        for tile, copies in left.items():
            after = tuple(sorted((*gone, tile)))
            if tile in wins(hand):
                total += copies * wins(hand)[tile]
            elif len(after) < draws:
                hands = [hand] if wins(hand) else ready_hands(hand, tile) or [hand]
                total += copies * max(value(option, after) for option in hands)
        return total / left.total()

    return value(held, ())


@pytest.mark.parametrize(
    ("hand", "rules", "turns"),
    [
        ("234m567m88s34s46p7z", "tenhou", 14),
        ("2244m6688p3357s7z", "tenhou", 14),
        ("123456p88p66z77z8s", "hkos", 16),
        ("234567m222p3459s", "hkos", 16),
    ],
    ids=["red fives", "seven pairs", "hong kong", "below the minimum"],
)
def test_one_away_equals_a_brute_force(hand, rules, turns):
    replay = late(hand, turns, rules)
    prospect = by_tile(replay)["1z"]
    held = tuple(sorted(replay.tables(0)[-1].players[0].tiles))
    assert prospect.draws == 3
    assert prospect.chance > 0
    assert prospect.chance == pytest.approx(brute_force(replay, held, 3, bool))
    assert prospect.points == pytest.approx(brute_force(replay, held, 3, float))


def test_only_legal_discards_near_tenpai_are_listed():
    assert not by_tile(play({0: "147m258p369s1234z"}, "0 pass 5z"))
    assert not by_tile(play({}, "0 pass 5z"))
    in_riichi = play({0: PINFU}, f"0 draw 1z, 0 riichi 1z, {passes(1, 3)} 0 pass 2z")
    assert list(by_tile(in_riichi)) == ["2z"]


def test_no_riichi_is_counted_where_it_cannot_be_declared():
    poor = play({0: PINFU}, "0 pass 1z", scores=(900, 33_100, 33_000, 33_000))
    early = play({0: PINFU}, "0 pass 1z", rules=rules_with(riichi_min_tiles=70))
    for prospect in (by_tile(poor)["1z"], by_tile(early)["1z"]):
        assert prospect.points == pytest.approx(prospect.chance * 3900)


def test_other_hands_make_no_difference():
    seen = play({0: PINFU, 1: "3333666p19m1234z"}, "0 pass 1z")
    assert by_tile(seen) == by_tile(play({0: PINFU}, "0 pass 1z"))


@pytest.mark.parametrize(("hand", "event"), [(1, 2), (-1, 2), (0, 1), (0, 99)])
def test_a_place_that_is_no_discard_is_refused(hand, event):
    with pytest.raises(PaifuError, match="hand"):
        outlook(play({0: PINFU}, "0 pass 1z"), hand, event)
