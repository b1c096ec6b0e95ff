"""Wins explained, hands that cannot win, and the glossary."""

from collections import Counter

import pytest

import analyzer
from analyzer.calculator import calculate
from analyzer.hong_kong.patterns import NAMES as FAN_NAMES
from analyzer.learn.glossary import glossary
from analyzer.learn.meanings import MEANINGS
from analyzer.learn.teaching import lesson_of
from analyzer.replaying import family_for
from parsers import preset
from parsers.model.patterns import RIICHI_PATTERNS
from parsers.model.tiles import format_tiles
from tests.simulated import EVERY_PRESET, simulated


def taught(tiles, win, rules="tenhou", **more):
    scored = calculate(tiles, win, rules=preset(rules), **more)
    return lesson_of(family_for(scored.rules), scored.hand, scored.value, scored.honba)


def written(groups):
    return " ".join(map(format_tiles, groups))


@pytest.mark.parametrize(
    ("tiles", "win", "more", "pattern", "made_by"),
    [
        ("123m123p1278999s", "3s", {}, "sanshoku_doujun", "123m 123p 123s"),
        ("12345678m234p99s", "9m", {}, "ittsu", "123m 456m 789m"),
        ("223344m567p2399s", "1s", {}, "iipeikou", "234m 234m"),
        ("111m333p555s77s99s", "7s", {}, "sanankou", "111m 333p 555s"),
        ("555z666z77z23m456p", "1m", {}, "shousangen", "555z 666z 77z"),
        ("222z23m406p78999s", "1m", {}, "seat_wind", "222z"),
        ("222z23m406p78999s", "1m", {"dora": "4p8s"}, "dora", "0p999s"),
        ("222z23m406p78999s", "1m", {}, "red_five", "0p"),
        ("23m456p789s99s555z", "1m", {"rules": "hkos", "flowers": "126f"}, "seat_flower", "2f"),
    ],
)
def test_the_tiles_that_make_a_pattern(tiles, win, more, pattern, made_by):
    made = next(m for m in taught(tiles, win, **more).patterns if m.item.id == pattern)
    assert written(made.tiles) == made_by


def test_the_sets_are_those_that_were_scored():
    assert written(taught("111222333m99p78s", "9s").sets) == "123m 123m 123m 99p 789s"
    assert written(taught("111222333m99p77s", "7s").sets) == "111m 222m 333m 99p 777s"
    # The 3s could also close 12s, which would be no pinfu.
    assert written(taught("234m567p99p12345s", "3s").sets).endswith("123s 453s")
    assert written(taught("1133m5577p99s112z", "2z").sets).endswith("11z 22z")


def test_the_steps_lead_to_the_payment():
    steps = taught("23567m123p34555s", "4m", flags=["riichi"], self_drawn=True, honba=2).steps
    assert [text.rpartition(": ")[2] for text in map(str, steps)] == [
        "640 basic points.",
        "1,300 and 700.",
        "With 2 honba, the winner gets 600 more.",
    ]
    assert "That counts as mangan" in taught("222z23m406p78999s", "1m", dora="3p1m").steps[0]


@pytest.mark.parametrize("rules", EVERY_PRESET)
def test_every_win_is_laid_out_whole_and_its_last_step_names_its_points(rules):
    game = analyzer.replay(simulated(rules))
    wins = [win for hand in game.hands for win in hand.wins if win.hand]
    assert wins
    for win in wins:
        found = lesson_of(game.family, win.hand, win.value)
        assert Counter(sum([*found.sets, *found.melds], ())) == Counter(win.hand.held)
        assert found.sets[-1][-1] == win.hand.tile
        assert all(made.meaning for made in found.patterns)
        if not (win.self_drawn and game.rules.has_riichi):
            assert f"{win.points:,}" in found.steps[-1]


@pytest.mark.parametrize(
    ("tiles", "win", "more", "remedy"),
    [
        ("23m111456p78999s", "1m", {}, "after riichi or by drawing the tile yourself"),
        ("23m456p67888s", "1m", {"melds": ["pung:222p"]}, "It would win on 4m."),
        ("23m456p78999s", "1m", {"melds": ["pung:111p"]}, "An open hand needs a yaku of its own"),
        (
            "23m456p78999s",
            "1m",
            {"melds": ["pung:111p"], "rules": preset("hkos")},
            "It lacks 2 fan",
        ),
    ],
)
def test_a_hand_that_cannot_win_says_what_would_let_it(tiles, win, more, remedy):
    scored = calculate(tiles, win, **more)
    assert not scored.legal
    assert remedy in " ".join(scored.remarks)


def test_a_ron_in_furiten_is_refused_and_a_tsumo_is_not():
    hand = {"tiles": "23567m123p34555s", "win": "4m", "river": "9p1m"}
    assert "you discarded 1m" in calculate(**hand).refusal
    assert calculate(**hand, self_drawn=True).legal


def test_every_pattern_has_a_meaning_and_every_word_one_entry():
    assert set(MEANINGS) == {*RIICHI_PATTERNS, *FAN_NAMES}
    forms = Counter(form for term in glossary() for form in term.forms)
    assert max(forms.values()) == 1
    assert {"furiten", "tenpai", "suji", "half flush", "deal-in"} <= set(forms)
    titles = {term.title for term in glossary()}
    assert {"Chii", "Chow", "Pung", "Kong", "Self-drawn", "Dealer", "1m 2p 3s 4z"} <= titles
