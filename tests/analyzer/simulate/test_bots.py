import pytest
from msgspec.structs import replace

import parsers
from analyzer import replay
from analyzer.hands.shapes import ALL_SHAPES, count_kinds
from analyzer.replaying import family_for
from analyzer.seat.typed import OnShow, typed_view
from analyzer.simulate import game as games
from analyzer.simulate import simulate_game
from analyzer.simulate.bot import Bot
from analyzer.simulate.plans import PLANS, distance
from analyzer.simulate.randomness import Randomness
from analyzer.simulate.rewards import rewards_for
from analyzer.simulate.styles import STYLES
from parsers.model.events import Call, Discard, MeldKind, Win
from parsers.model.rules import Length
from parsers.model.tiles import EAST, GREEN, NAMES, RED, SOUTH, WHITE, parse_tile, parse_tiles
from tests.analyzer.simulate.test_properties import game_of
from tests.simulated import HONG_KONG, RIICHI

pytestmark = pytest.mark.slow

_, SIMPLES, PUNGS, CHARACTERS, *_ = PLANS


def choice(style, tiles, moves=None, preset="tenhou", discarded="", threat=None, seed=0):
    """What South does with these tiles. `threat` is the river of a player in riichi."""
    family, held = family_for(parsers.preset(preset)), parse_tiles(tiles)
    shown = {1: OnShow(parse_tiles(discarded))}
    if threat:
        shown[0] = OnShow(parse_tiles(threat), riichi=len(parse_tiles(threat)) - 1)
    view = typed_view(family, held, shown, seat=1, tiles_left=50)
    moves = moves or [Discard(1, tile) for tile in sorted(set(held))]
    return Bot(STYLES[style], Randomness(seed)).choose(view, moves)


def discard(*arguments, **keywords):
    return NAMES[choice(*arguments, **keywords).tile]


def test_the_fast_bot_calls_what_the_closed_one_lets_pass():
    chow = Call(1, MeldKind.CHOW, parse_tile("4s"), parse_tiles("35s"), 0)
    assert choice("fast", "234m67m468p22p35s8s", [chow]) == chow
    assert choice("closed", "234m67m468p22p35s8s", [chow]) is None


def test_no_call_that_leaves_a_hand_without_a_yaku():
    chow = Call(1, MeldKind.CHOW, parse_tile("2s"), parse_tiles("13s"), 0)
    assert choice("fast", "123m78m789p99s13s4z", [chow]) is None


def test_the_cautious_bot_folds_with_genbutsu_and_then_suji():
    one_away = "234m67m456p22p35s8s9m"
    assert discard("cautious", one_away, threat="5p") == "5p"
    assert discard("cautious", one_away, threat="19p7p") == "4p"
    assert discard("fast", one_away, threat="5p") in ("8s", "9m")


def test_only_the_beginner_walks_into_furiten():
    tiles = "123m456m789p11s457s"  # 3s or 6s without the 7s; only 6s without the 4s
    assert discard("fast", tiles) == "7s"
    assert discard("fast", tiles, discarded="3s") == "4s"
    assert discard("beginner", tiles, discarded="3s") == "7s"


def test_only_the_beginner_overlooks_wins():
    def taken(style):
        tiles = "123m456m789p11s45s"
        return sum(bool(choice(style, tiles, [Win(1, 0)], seed=seed)) for seed in range(100))

    assert taken("cautious") == 100
    assert 70 < taken("beginner") < 100


def test_a_minimum_steers_towards_a_flush():
    tiles = "1235689m234p1567z"
    assert discard("fast", tiles, preset="nine-dragons").endswith("z")
    assert discard("fast", tiles, preset="hkos").endswith("p")


@pytest.mark.parametrize(
    ("plan", "tiles", "steps", "accepted"),
    [
        (CHARACTERS, "123456m789p1122z", 3, None),
        (CHARACTERS, "12345678m11122z", 0, "369m"),
        (SIMPLES, "234567m23p55s678s", 0, "4p"),
        (PUNGS, "111m2244p666s777z", 0, "24p"),
        (PUNGS, "111m224p6699s123z", 3, "2p69s4p123z"),
    ],
)
def test_distance_to_a_plan(plan, tiles, steps, accepted):
    counts = count_kinds(parse_tiles(tiles))
    found = distance(plan, counts, 4, [4 - count for count in counts], ALL_SHAPES)
    assert found[0] == steps
    assert accepted is None or sorted(found[1]) == sorted(parse_tiles(accepted))


def test_what_hands_are_worth_comes_from_the_rules():
    tenhou = rewards_for(family_for(parsers.preset("tenhou")), 1, 0, ())
    assert tenhou.pungs == dict.fromkeys((EAST, SOUTH, WHITE, GREEN, RED), 1)
    assert (tenhou.needed, tenhou.closed, [*tenhou.plans.values()]) == (1, 1, [0, 1, 2, 2, 2, 2])
    no_tanyao = replace(parsers.preset("tenhou"), open_tanyao=False)
    assert rewards_for(family_for(no_tanyao), 1, 0, ()).plans[SIMPLES] == 0
    for seat in range(4):
        hkos = rewards_for(family_for(parsers.preset("hkos")), seat, 3, ())
        assert (hkos.needed, hkos.closed, [*hkos.plans.values()]) == (2, 0, [0, 0, 3, 3, 3, 3])
    assert rewards_for(family_for(parsers.preset("hkos")), 0, 0, parse_tiles("2f")).needed == 3


@pytest.mark.parametrize("presets", [RIICHI, *((name,) for name in HONG_KONG)])
def test_most_hands_end_in_a_win(presets):
    hands = [hand for preset in presets for hand in game_of(preset).hands]
    assert sum(isinstance(hand.events[-1], Win) for hand in hands) > 0.6 * len(hands)


def test_a_game_that_cannot_end_is_stopped_and_marked_unfinished(monkeypatch):
    monkeypatch.setattr(games, "MOST_HANDS", 3)
    record = simulate_game(replace(parsers.preset("hkos"), minimum_fan=20, limit=20), 1)
    assert (len(record.hands), record.finished, record.final_scores) == (3, False, None)
    assert replay(record).valid


def test_bots_are_named_after_their_style():
    rules = replace(parsers.preset("tenhou"), length=Length.ONE_HAND)
    record = simulate_game(rules, 1, styles=["Fast", "closed", "fast", "beginner"])
    assert record.players == ("Fast bot 1", "Closed bot", "Fast bot 2", "Beginner bot")
