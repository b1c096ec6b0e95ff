import pytest

import analyzer
from parsers.errors import ReadError
from parsers.model.events import Bonus, Discard, DrawReason
from parsers.model.rules import Length
from parsers.model.tiles import HIDDEN, NORTH, parse_tile
from tests.parsers.foreign.logs import NAMES, codes, read, read_one

DEALT = [
    ["1m", "2m", "3m", "4p", "5p", "6p", "9p", "9p", "2s", "3s", "7s", "8s", "9s"],
    ["1m", "4m", "7m", "1p", "4p", "7p", "1s", "5s", "8s", "E", "S", "W", "N"],
    ["2m", "5m", "8m", "2p", "5p", "8p", "2s", "6s", "9s", "E", "S", "W", "N"],
    ["3m", "6m", "9m", "3p", "6p", "9p", "3s", "6s", "7s", "E", "S", "W", "N"],
]
UNSEEN = ["?"] * 13


def message(kind, **fields):
    return {"type": kind, **fields}


def turn(seat, tile, riichi=False):
    return [
        message("tsumo", actor=seat, pai=tile),
        *[message("reach", actor=seat)] * riichi,
        message("dahai", actor=seat, pai=tile, tsumogiri=True),
    ]


def deal(tehais=DEALT, **fields):
    start = {"bakaze": "E", "kyoku": 1, "honba": 0, "kyotaku": 0, "oya": 0, "dora_marker": "P"}
    return message("start_kyoku", tehais=tehais, **(start | {"scores": [25000] * 4} | fields))


def riichi_ron(paid=11600, **details):
    """As Mortal writes it."""
    return [
        message("start_game", names=NAMES),
        deal(),
        *turn(0, "C", riichi=True),
        message("reach_accepted", actor=0),
        *turn(1, "4s"),
        message("hora", actor=0, target=1, deltas=[paid + 1000, -paid, 0, 0], ura_markers=["P"])
        | details,
        message("end_kyoku"),
    ]


def test_mortals_dialect():
    record = read_one(*riichi_ron())
    assert record.players == tuple(NAMES)
    assert record.hands[0].events[2] == Discard(0, parse_tile("7z"), drawn=True, riichi=True)
    assert record.hands[0].events[-1].han is None
    assert codes(record) == []


def test_the_original_dialect_has_no_scores_with_the_deal():
    stream = riichi_ron(
        pai="4s",
        hora_tehais=DEALT[0],
        yakus=[["double_reach", 2], ["ippatsu", 1], ["pinfu", 1], ["uradora", 0]],
        fu=30,
        fan=4,
        hora_points=11600,
        scores=[41600, 18400, 30000, 30000],
    )
    del stream[1]["scores"]
    stream[5] |= {"deltas": [-1000, 0, 0, 0], "scores": [29000, 30000, 30000, 30000]}
    record = read_one(*stream)
    assert record.rules.start_points == 30000
    assert record.hands[0].events[-1].patterns == (
        ("double_riichi", 2),
        ("ippatsu", 1),
        ("pinfu", 1),
    )
    assert codes(record) == []


def test_the_oldest_files_give_only_the_dealer():
    stream = riichi_ron()
    stream[1] = message("start_kyoku", oya=0, dora_marker="P", tehais=DEALT)
    assert codes(read_one(*stream[1:])) == []


def test_other_spellings():
    stream = riichi_ron()
    stream[1]["kyoutaku"] = stream[1].pop("kyotaku") + 1
    stream[-2] = message(
        "hora", actor=0, target=1, delta=[1, 2, 3, 4], han=4, fu=22, uradora_marker=["P"]
    )
    (hand,) = read_one(message("hello"), *stream, message("none")).hands
    win = hand.events[-1]
    assert (hand.sticks, win.deltas, win.han, win.fu) == (1, (1, 2, 3, 4), 4, 30)
    assert win.ura == (parse_tile("5z"),)


def test_a_yakuman_of_a_hundred_han_claims_no_count():
    stream = riichi_ron(yakus=[["daisangen", 100]], fan=100, fu=0)
    win = read_one(*stream).hands[0].events[-1]
    assert (win.patterns, win.han, win.fu) == ((("daisangen", None),), None, None)


def test_rounding_up_is_allowed_but_a_wrong_payment_is_found():
    assert codes(read_one(*riichi_ron(12000))) == []
    assert codes(read_one(*riichi_ron(11700))) == ["wrong-payment"]


def test_one_players_view_is_unchecked_not_invalid():
    stream = riichi_ron()
    stream[1]["tehais"] = [UNSEEN, DEALT[1], UNSEEN, UNSEEN]
    stream[2]["pai"] = "?"
    record = read_one(*stream)
    assert record.hands[0].events[1].tile == HIDDEN
    replay = analyzer.replay(record)
    assert not replay.findings
    assert len(replay.unchecked) > len(analyzer.replay(read_one(*riichi_ron())).unchecked)


def test_a_foul_in_the_one_visible_hand_is_found():
    stream = [deal([DEALT[0], UNSEEN, UNSEEN, UNSEEN]), *turn(0, "C")]
    stream[-1] |= {"pai": "F", "tsumogiri": False}
    assert codes(read_one(*stream)) == ["tile-not-held"]


@pytest.mark.parametrize("dealer", [0, 1])
def test_after_a_nagashi_mangan_a_hidden_dealer_may_stay_or_pass(dealer):
    orphans = [tile for tile in ("1m", "9m", "1p", "9p", "1s") for _ in range(4)]
    simples = [f"{number}{suit}" for number in "234678" for suit in "mps" for _ in range(4)]
    stream = [deal([UNSEEN] * 4)]
    for number in range(70):
        stream += turn(number % 4, (orphans if number % 4 == 1 else simples).pop())
    stream.append(message("ryukyoku", deltas=[-4000, 8000, -2000, -2000]))
    scores = [21000, 33000, 23000, 23000]
    stream.append(deal([UNSEEN] * 4, oya=dealer, kyoku=dealer + 1, honba=1, scores=scores))
    assert codes(read_one(*stream)) == []


THREE_WAITING = [
    ["1m", "4m", "7m", "1p", "4p", "7p", "1s", "5s", "8s", "E", "S", "W", "N"],
    ["2m", "3m", "4m", "2p", "3p", "4p", "6p", "7p", "8p", "2s", "2s", "5s", "6s"],
    ["2m", "3m", "4m", "2p", "3p", "4p", "6p", "7p", "8p", "3s", "3s", "5s", "6s"],
    ["2m", "3m", "4m", "2p", "3p", "4p", "6p", "7p", "8p", "8m", "8m", "5s", "6s"],
]


def test_a_triple_ron_is_paid_or_aborts_as_the_log_shows():
    start = [deal(THREE_WAITING), *turn(0, "7s")]
    wins = [message("hora", actor=seat, target=0) for seat in (1, 2, 3)]
    assert codes(read_one(*start, *wins)) == []
    assert codes(read_one(*start, message("ryukyoku", deltas=[0] * 4))) == []
    named = read_one(*start, message("ryukyoku", reason="sanchaho"))
    assert named.hands[0].events[-1].reason is DrawReason.TRIPLE_RON
    assert codes(named) == []


def test_a_draw_without_a_cause_is_found():
    stream = [deal(), *turn(0, "C"), message("ryukyoku", deltas=[3000, -1000, -1000, -1000])]
    assert codes(read_one(*stream)) == ["illegal-draw"]


SANMA = ["1m", "9m", "1p", "4p", "7p", "1s", "5s", "8s", "E", "S", "W", "P", "N"]


@pytest.mark.parametrize(
    ("fourth_hand", "fourth_score", "call"),
    [([], [], "nukidora"), ([UNSEEN], [0], "kita"), ([[]], [0], "nukidora")],
)
def test_three_players_seen_from_seat_one(fourth_hand, fourth_score, call):
    record = read_one(
        message("start_game", id=1, names=[*NAMES[:3], ""]),
        deal([UNSEEN, SANMA, UNSEEN, *fourth_hand], scores=[35000] * 3 + fourth_score),
        message("tsumo", actor=0, pai="?"),
        message("dahai", actor=0, pai="C"),
        message("tsumo", actor=1, pai="F"),
        message(call, actor=1),
    )
    assert (record.rules.seats, record.players) == (3, tuple(NAMES[:3]))
    assert record.hands[0].scores == (35000,) * 3
    assert record.hands[0].events[-1] == Bonus(1, NORTH)
    assert codes(record) == []


def test_a_fourth_player_on_no_points_is_still_a_player():
    record = read_one(deal(scores=[50000, 25000, 25000, 0], kyoku=2, oya=1))
    assert record.rules.seats == 4


def test_the_header_can_state_length_and_red_fives():
    stream = [message("start_game", kyoku_first=4, aka_flag=False), deal(), *turn(0, "5mr")]
    record = read_one(*stream)
    assert (record.rules.length, record.rules.red_fives) == (Length.EAST, (0, 0, 0))
    assert record.hands[0].events[1].tile == parse_tile("5m")
    assert read_one(*stream[1:]).rules.red_fives == (1, 1, 1)


def test_several_games_in_one_stream():
    game = [*riichi_ron(), message("end_game")]
    assert [record.finished for record in read(*game, *game, *riichi_ron())] == [True, True, None]


def test_a_server_error_is_passed_on():
    record = read_one(deal(), message("error", message="player 1 timed out"))
    assert "player 1 timed out" in record.remarks[0]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (message("hua", actor=0), "'hua' is not a message of riichi"),
        (message("tsumo", actor=0, pai="0m"), "'0m' is not an mjai tile"),
        (message("tsumo", actor=4, pai="1m"), "actor"),
        (message("tsumo", actor=0), "missing required field `pai`"),
        (message("ryukyoku", deltas=[0]), "each of 4 players"),
        (7, "must be an object"),
    ],
)
def test_damage_is_named(bad, cause):
    with pytest.raises(ReadError, match=f"message 2: .*{cause}"):
        read(deal(), bad)


def test_moves_need_a_deal():
    with pytest.raises(ReadError, match='no "start_kyoku" before it'):
        read(message("start_game"), *turn(0, "1m"))
    with pytest.raises(ReadError, match="has no hand"):
        read(message("start_game"), message("end_game"))
