"""Edited logs: no changed figure passes, and a log that is merely partial is not blamed."""

import re

import pytest

import analyzer
import parsers
from tests.parsers.foreign import logs
from tests.parsers.foreign import test_majsoul as majsoul
from tests.parsers.foreign import test_mjai as mjai
from tests.parsers.foreign.logs import read_one
from tests.parsers.foreign.test_mjai import message
from tests.parsers.test_tenhou_xml import TEXT, read

STEP_TWO = '<REACH who="1" ten="250,240,250,250" step="2"/>'


def found(record):
    return [(str(one.code), one.hand, one.seat) for one in analyzer.replay(record).findings]


@pytest.mark.parametrize(
    ("old", "new", "code", "seat"),
    [
        ('ba="0,2"', 'ba="1,2"', "wrong-progression", None),
        ('ba="0,2"', 'ba="0,1"', "wrong-progression", None),
        ('ten="40,2600,0"', 'ten="40,2600,1"', "wrong-value", 1),
        (STEP_TWO, "", "wrong-payment", 1),
        (STEP_TWO, STEP_TWO * 2, "wrong-payment", 1),
        (STEP_TWO, STEP_TWO.replace("240", "250"), "wrong-payment", 1),
    ],
)
def test_a_repeated_figure_in_xml_is_checked_and_survives_conversion(old, new, code, seat):
    record = read(TEXT.replace(old, new, 1))
    assert found(record) == [(code, 0, seat)]
    assert found(read(parsers.dumps(record, "paifu"))) == [(code, 0, seat)]


def test_a_foul_explains_the_figures_that_no_longer_fit():
    text = TEXT.replace('ten="40,2600,0"', 'ten="40,8000,1"', 1).replace('ba="0,2"', 'ba="0,0"', 1)
    assert found(read(text)) == [("wrong-value", 0, 1)]


def opening(moves):
    """A first hand in which East holds the ids 0 to 12, and the others thirteen each from 40."""
    starts = (0, 40, 60, 80)
    dealt = " ".join(
        f'hai{seat}="{",".join(map(str, range(start, start + 13)))}"'
        for seat, start in enumerate(starts)
    )
    head = TEXT[: TEXT.index("<INIT")]
    return read(f'{head}<INIT seed="0,0,0,1,1,135" ten="250,250,250,250" oya="0" {dealt}/>{moves}')


@pytest.mark.parametrize(
    ("moves", "faults"),
    [
        ("<T120/><D120/><U121/><E121/>", []),
        ("<T120/><D120/><U120/><E120/>", [("too-many-copies", 3, 1)]),
        ("<T135/><D135/>", [("too-many-copies", 1, 0)]),
        ("<T120/><D121/>", [("tile-not-held", 2, 0)]),
    ],
)
def test_each_tile_id_is_one_tile(moves, faults):
    findings = analyzer.replay(opening(moves)).findings
    assert [(one.code, one.event, one.seat) for one in findings] == faults


def test_a_riichi_struck_from_a_drawn_hand_is_one_finding():
    accepted = [message("reach_accepted", actor=0)]
    stream = [
        mjai.deal([mjai.DEALT[0], *[mjai.UNSEEN] * 3]),
        *mjai.turn(0, "E"),
        *accepted,
        *(one for seat in (1, 2, 3) for one in mjai.turn(seat, "E")),
        message("ryukyoku", deltas=[0] * 4, scores=[24000, 25000, 25000, 25000]),
        mjai.deal(honba=1, kyotaku=1, scores=[24000, 25000, 25000, 25000]),
    ]
    assert found(read_one(*stream)) == [("wrong-payment", 0, 0)]


@pytest.mark.parametrize(
    ("accepted", "valid"),
    [
        ([{"deltas": [-1000, 0, 0, 0], "scores": [24000, 25000, 25000, 25000]}], True),
        ([{"deltas": [-2000, 0, 0, 0]}], False),
        ([{"scores": [25000] * 4}], False),
        ([], False),
    ],
)
def test_the_stick_in_mjai(accepted, valid):
    stream = mjai.riichi_ron()
    stream[5:6] = [message("reach_accepted", actor=0, **fields) for fields in accepted]
    assert found(read_one(*stream)) == ([] if valid else [("wrong-payment", 0, 0)])


def test_a_hand_whose_number_is_not_its_dealers():
    assert found(read_one(mjai.deal(kyoku=2))) == [("wrong-progression", 0, None)]


def without_start_scores(stream):
    return [
        {key: value for key, value in one.items() if key != "scores"} if "tehais" in one else one
        for one in stream
    ]


def test_the_scores_of_a_game_joined_late_are_worked_back_past_a_stick():
    stream = mjai.riichi_ron(deltas=[12900, -11900, 0, 0], scores=[41900, 8100, 25000, 25000])
    stream[1] = mjai.deal(honba=1)
    game = analyzer.replay(read_one(*without_start_scores(stream)))
    assert game.valid
    assert game.hands[0].start.scores == (30000, 20000, 25000, 25000)


@pytest.mark.parametrize("carried", [(36600, 13400), (36700, 13300)])
def test_without_start_scores_either_sum_may_follow_a_wrong_payment(carried):
    first = mjai.riichi_ron(11700, scores=[36700, 13300, 25000, 25000])
    after = [carried[0] + 11900, carried[1] - 11900, 25000, 25000]
    second = mjai.riichi_ron(11900, scores=after)[1:]
    second[0] = mjai.deal(honba=1)
    assert found(read_one(*without_start_scores(first + second))) == [("wrong-payment", 0, 0)]


def test_naming_the_rules_ends_the_guessing():
    tenhou = parsers.load_rules("tenhou")
    rounded_up = read_one(*mjai.riichi_ron(12000))
    wins = [message("hora", actor=seat, target=0) for seat in (1, 2, 3)]
    three_paid = read_one(mjai.deal(mjai.THREE_WAITING), *mjai.turn(0, "7s"), *wins)
    assert found(rounded_up) == found(three_paid) == []
    assert found(tenhou.apply(rounded_up)) == [("wrong-payment", 0, 0)]
    assert found(tenhou.apply(three_paid)) == [("claim-priority", 0, 3)]


def seen_by_east(hand, **result):
    """A hand that runs out, in which only East's tiles are known."""
    spare = iter(re.findall("..", "5m5m5m5m6m6m6m6m7m7m7m8m8m8m8m2p2p2p"))
    turns = (mjai.turn(n % 4, "?" if n % 4 else next(spare)) for n in range(70))
    moves = [one for turn in turns for one in turn]
    return read_one(mjai.deal([hand, *[mjai.UNSEEN] * 3]), *moves, message("ryukyoku", **result))


@pytest.mark.parametrize(("hand", "ready"), [(mjai.DEALT[0], (0, 1, 2, 3)), (mjai.DEALT[1], ())])
def test_one_known_hand_tells_what_an_unpaid_draw_means(hand, ready):
    game = analyzer.replay(seen_by_east(hand, deltas=[0] * 4))
    assert game.valid
    assert (game.hands[0].deltas, game.hands[0].outcome.ready) == ((0, 0, 0, 0), ready)


def test_a_tenpai_list_counts_without_a_reason_beside_it():
    assert found(seen_by_east(mjai.DEALT[0], tenpais=[False] * 4)) == [("wrong-tenpai", 0, 0)]


def test_a_red_five_first_seen_in_the_winning_hand_counts():
    shown = ["5pr" if tile == "5p" else tile for tile in mjai.DEALT[0]]
    stream = mjai.riichi_ron(12000, hora_tehais=shown, fan=5)
    stream[1] = mjai.deal([mjai.UNSEEN, mjai.DEALT[1], mjai.UNSEEN, mjai.UNSEEN])
    assert found(read_one(*stream)) == []


def test_mahjong_souls_running_scores():
    def hand(score=24000, old=24000):
        records = majsoul.riichi_ron()
        records[2]["data"]["liqi"] = {"score": score, "liqibang": 1}
        records[4]["data"] |= {
            "old_scores": [old, 25000, 25000, 25000],
            "scores": [36600, 13400, 25000, 25000],
        }
        return found(read_one(majsoul.game(*records)))

    assert hand() == []
    assert hand(score=25000) == hand(old=25000) == [("wrong-payment", 0, 0)]


def test_hands_cut_from_the_end_leave_a_game_unfinished_whatever_its_header_says():
    later = [41200, 12300, 30500, 16000]
    players = [{"seat": seat, "part_point_1": score} for seat, score in enumerate(later)]
    sc = [figure for score in later for figure in (score, 0)]
    for document in (
        majsoul.game(*majsoul.riichi_ron(), result={"players": players}),
        logs.log(logs.riichi_ron(), logs.nine_terminals(), sc=sc),
    ):
        game = analyzer.replay(read_one(document))
        assert (game.valid, game.finished, game.standing) == (True, False, None)


def test_a_game_that_is_totted_up_too_early_is_found():
    sc = [36600, 46.6, 13400, -36.6, 25000, 5, 25000, -15]
    record = read_one(logs.log(logs.riichi_ron(), logs.nine_terminals(), sc=sc))
    assert found(record) == [("wrong-progression", 1, None)]


@pytest.mark.parametrize("item", [5, 6, 8])
def test_lists_that_fit_no_play_cost_only_their_hand(item):
    damaged = logs.riichi_ron()
    damaged[item] = []
    record = read_one(logs.log(damaged, logs.nine_terminals()))
    assert found(record) == [("out-of-turn", 0, None)]
    assert [hand.deltas for hand in analyzer.replay(record).hands] == [None, (0, 0, 0, 0)]
    with pytest.raises(parsers.PaifuError, match="hand 1 cannot be followed"):
        parsers.dumps(record, "mjai")


def test_a_hand_may_break_off_at_a_foul_but_not_without_one():
    def stream(tile):
        discard = message("dahai", actor=0, pai=tile)
        return read_one(mjai.deal(), message("tsumo", actor=0, pai="C"), discard, mjai.deal())

    assert found(stream("F")) == [("tile-not-held", 0, 0)]
    assert found(stream("C")) == [("wrong-progression", 1, None)]


def test_a_call_by_the_wrong_seat_is_one_finding():
    call = message("pon", actor=2, target=0, pai="C", consumed=["C", "C"])
    record = read_one(mjai.deal(), *mjai.turn(0, "C"), call, message("dahai", actor=1, pai="E"))
    assert found(record) == [("tile-not-held", 0, 2)]


def test_a_misnamed_dealer_in_mahjong_soul_is_one_finding():
    second = majsoul.deal()
    second["data"] |= {"ju": 1, "ben": 1, "scores": [36600, 13400, 25000, 25000]}
    record = read_one(majsoul.game(*majsoul.riichi_ron(), second))
    assert found(record) == [("wrong-progression", 1, None)]
