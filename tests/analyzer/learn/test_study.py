"""An unfinished hand, through `paifu score` and from a moment of a game."""

from urllib.parse import parse_qsl

import pytest
from msgspec.structs import replace

import analyzer
from analyzer.learn.study import study
from analyzer.learn.typed import query_of, typed_from, typed_in
from analyzer.review.walking import HandPlay
from parsers import PaifuError
from tests.cli.run import paifu
from tests.simulated import simulated

ONE_AWAY = "23567m2456p34889s"


def studied(*arguments):
    run = paifu("score", *arguments, "--json")
    assert run.status == 0, run.err
    return run.lines[0]


def test_fourteen_tiles_get_every_discard_and_what_was_assumed():
    found = studied(ONE_AWAY)
    assert (found["shanten"], len(found["options"])) == (1, 13)
    best = {o["tile"]: o["accepted"] for o in found["options"][:2]}
    assert best == {tile: {"1m": 4, "4m": 4, "2s": 4, "5s": 4} for tile in ("9s", "2p")}
    assert {"it is turn 6", "no tile is dora"} <= set(found["assumed"])
    assert "it is turn 6" not in studied(ONE_AWAY, "--turn", 9)["assumed"]


def test_each_wait_has_the_sets_that_explain_it():
    found = studied("3334m456p789s", "--meld", "pung:555z")
    assert (found["shanten"], found["furiten"]) == (0, False)
    last_sets = {wait["tile"]: wait["sets"][-1] for wait in found["waits"]}
    assert last_sets == {"2m": "342m", "4m": "44m", "5m": "345m"}


def test_furiten_is_explained_and_takes_the_ron_from_every_wait():
    found = studied("23m456p789s11122z", "--river", "9p4m")
    assert found["furiten"]
    assert "4m is among your own discards" in found["advice"][0]
    assert [(w["tile"], w["unseen"], w["ron"]) for w in found["waits"]] == [
        ("1m", 4, None),
        ("4m", 3, None),
    ]


def test_a_weak_hand_folds_against_a_riichi_and_a_strong_one_pushes():
    table = "--opponent", "E:19m5z9s2p7z8p3mr", "--turn", 9
    weak = studied("23m45678p1358s24z6s", *table, "--dora", "6z")
    safe = next(o for o in weak["options"] if o["tile"] == "8p")
    assert (safe["danger"][0], safe["danger_reasons"][0]) == (0, "genbutsu")
    assert weak["options"][0]["danger"][0] < 0.02
    other = "--opponent", "E:19m5z9s2p7z1p4zr"
    strong = studied("340m406p78p34588s6m", *other, "--turn", 9, "--dora", "7s")
    assert (strong["options"][0]["shanten"], strong["options"][0]["riichi"]) == (0, True)
    assert strong["options"][0]["danger"][0] > 0.03
    assert any(sentence.startswith("Push against East's riichi") for sentence in strong["advice"])


def test_hong_kong_distance_is_to_the_minimum():
    hand = "123456888p33z45s", "--flower", "1f"
    assert studied(*hand, "--rules", "nine-dragons")["shanten"] == 0
    bound = studied(*hand, "--rules", "hkos")
    assert bound["shanten"] == 2
    assert "below the minimum" in bound["advice"][0]


def test_a_complete_hand_is_below_ready():
    assert studied("234567m123p34555s")["shanten"] == -1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["123m"], "13 or 14 tiles"),
        ([ONE_AWAY, "--river", "888s"], "more of 8s"),
        ([ONE_AWAY, "--opponent", "19m"], "WIND:TILES"),
        ([ONE_AWAY, "--opponent", "S:19m"], "each opponent once"),
        ([ONE_AWAY, "--opponent", "E:r19m"], "must follow its tile"),
        ([ONE_AWAY, "--opponent", "E:1mr", "--rules", "hkos"], "no riichi"),
        ([ONE_AWAY, "--scores", "1,2"], "4 scores"),
        ([ONE_AWAY, "--turn", "0"], "from 1 to 30"),
        ([ONE_AWAY, "--ura", "1m"], "needs --win"),
        ([ONE_AWAY, "--rules", "tenhou-sanma"], "more of 2m"),
        (["23567m2456p3488s1f"], "is a flower"),
    ],
)
def test_a_position_that_cannot_be_names_the_cause(arguments, cause):
    run = paifu("score", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    "query", [{"turn": "x"}, {"scores": "1,,a"}, {"order": "X"}, {"seat": "Q"}]
)
def test_a_damaged_link_is_an_error_with_a_message(query):
    with pytest.raises(PaifuError):
        typed_in({"hand": ONE_AWAY} | query)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma", "hkos"])
def test_a_moment_of_a_game_keeps_its_counts_and_its_safe_tiles_through_a_link(preset):
    game = analyzer.replay(simulated(preset))
    decisions = {(d.hand, d.event): d for d in analyzer.review_game(game).decisions}
    turns = [turn for hand in range(4) for turn in HandPlay(game, hand).turns if turn.call is None]

    def figures(option):
        reasons = [
            why for why in option.danger_reasons if why in ("genbutsu", "passed after the riichi")
        ]
        return option.shanten, option.accepted, reasons

    for turn in turns[::3]:
        typed = typed_from(turn.view)
        linked = typed_in(dict(parse_qsl(query_of(typed, preset))))
        assert replace(linked, shown=linked.shown[: game.rules.seats]) == typed
        found, reviewed = study(linked, game.family), decisions[turn.view.hand, turn.event]
        assert {o.tile: figures(o) for o, _ in found.options} == {
            o.tile: figures(o) for o in reviewed.options
        }
