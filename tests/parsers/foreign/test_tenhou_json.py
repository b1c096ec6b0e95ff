import datetime
import random

import pytest

import analyzer
import parsers
from parsers.errors import ReadError
from parsers.formats.tenhou.json_turns import Turn, moves_in_order
from parsers.model.events import AddedKong, Call, Discard, Draw, DrawReason, MeldKind
from parsers.model.rules import Length
from parsers.model.tiles import parse_tile
from tests.parsers.foreign.logs import (
    NAMES,
    READY,
    SCRAPS,
    codes,
    hand,
    log,
    nine_terminals,
    read,
    read_one,
    riichi_ron,
    sanma_ron,
    three_kans,
)

LETTERS = {
    "Draw": "t",
    "Discard": "d",
    "Call": "C",
    "AddedKong": "K",
    "ConcealedKong": "A",
    "Bonus": "N",
    "Indicator": "*",
    "Win": "W",
}


def shape(record):
    return "".join(LETTERS[type(event).__name__] for event in record.hands[0].events[1:])


def with_turns(*turns, **more):
    """A hand whose order of turns is all that matters."""
    return hand([(READY, takes, gives) for takes, gives in turns], **more)


def test_a_win_is_read_with_all_its_claims():
    record = read_one(log(riichi_ron()))
    *_, declared, _, _, win = record.hands[0].events
    assert record.players == tuple(NAMES)
    assert declared == Discard(0, parse_tile("7z"), drawn=True, riichi=True)
    assert (win.seat, win.source, win.tile) == (0, 1, parse_tile("4s"))
    assert (win.han, win.fu, win.points, win.deltas) == (4, 30, 11600, (12600, -11600, 0, 0))
    assert win.patterns == (("double_riichi", 2), ("ippatsu", 1), ("pinfu", 1))
    assert codes(record) == []


def test_a_pon_takes_the_second_of_two_equal_discards():
    # East passes West's first 1m. South's pon of North's 3z then skips East's turn.
    record = read_one(
        log(
            with_turns(
                ([47, "11p1111"], [60, 12]),
                ([46, "43p4343"], [60, 13]),
                ([11, 11], [60, 60]),
                ([43], [60]),
            )
        )
    )
    events = record.hands[0].events
    assert [event.seat for event in events[1::2]] == [0, 1, 2, 3, 1, 2, 0]
    assert events[-2] == Call(0, MeldKind.PUNG, 0, (0, 0), source=2)
    assert record.remarks == ()


def test_a_chi_waits_for_the_discard_that_a_pon_did_not_take():
    record = read_one(
        log(
            with_turns(
                ([13, 13], [60, 60]),
                (["c131112"], [41]),
                (["13p1313"], [42]),
                ([43], [60]),
            )
        )
    )
    assert [event.seat for event in record.hands[0].events[1::2]] == [0, 2, 3, 0, 1]


@pytest.mark.parametrize("seats", [3, 4])
def test_any_order_of_turns_is_rebuilt_even_when_every_tile_is_the_same(seats):
    chance = random.Random(seats)
    for _ in range(500):
        take, moves, turns = Draw(1, 0), [], [[] for _ in range(seats)]
        for _ in range(chance.randint(1, 80)):
            seat = take.seat
            give = AddedKong(seat, 0) if chance.random() < 0.1 else Discard(seat, 0)
            turns[seat].append(Turn(take, give))
            moves += [take, give]
            if isinstance(give, AddedKong):
                take = Draw(seat, 0)
            elif chance.random() < 0.4:
                take = Call((seat + chance.randrange(1, seats)) % seats, MeldKind.PUNG, 0, (), seat)
            else:
                take = Draw((seat + 1) % seats, 0)
        assert moves_in_order(turns, dealer=1) == moves


def test_lists_that_fit_no_order_name_the_hand():
    damaged = with_turns(([47], [60]), ([], []), ([11], [60]), ([], []))
    first, second = read_one(log(riichi_ron(), damaged)).hands
    assert first.contradiction is None
    assert "no order of turns (they have 1, 0, 1, 0" in second.contradiction.message


def test_a_call_on_a_tile_that_was_not_discarded_is_a_finding():
    seats = [
        (READY, [47], [60]),
        (SCRAPS[0], ["c121114"], [41]),
        *((t, [], []) for t in SCRAPS[1:]),
    ]
    assert "illegal-call" in codes(read_one(log(hand(seats))))


def test_a_hand_of_endless_turns_is_refused():
    with pytest.raises(ReadError, match="turns, which is the limit"):
        read(log(with_turns(*[([11] * 300, [60] * 300)] * 4)))


@pytest.mark.parametrize(
    ("item", "caller", "source"),
    [("p252525", 1, 0), ("25p2525", 2, 0), ("2525p25", 3, 0), ("252525m25", 3, 0)],
)
def test_the_letter_gives_the_source(item, caller, source):
    turns = [([25], [60]), ([], []), ([], []), ([], [])]
    turns[caller] = ([item], [])
    assert read_one(log(with_turns(*turns))).hands[0].events[-1].source == source


def test_sources_count_round_four_seats_with_three_players():
    record = read_one(log(with_turns(([25], [60]), ([], []), (["25p2525"], [41]))))
    assert record.hands[0].events[-2].source == 0


def test_three_kans_in_one_turn_give_three_indicators_once_each():
    record = read_one(log(three_kans()))
    assert shape(record).endswith("tKtA**tKt*d")
    assert codes(record) == []


@pytest.mark.parametrize(
    ("takes", "gives", "dora", "expected"),
    [
        (["m25252525", 11], [0, 60], 2, "Ct*d"),
        (["m25252525", 11], [0], 1, "Ct"),
        (["m25252525", 11], [], 1, "Ct"),
        (["m25252525", 11, 12], [0, "k11111111", 60], 3, "CtK*t*d"),
        (["m25252525", 11], [0, "k11111111"], 1, "CtK"),
        (["m25252525", 44, 12], [0, "f44", 60], 2, "CtN*td"),
        ([11, 12], ["111111a11"], 2, "tA*t"),
        ([11], ["111111a11"], 1, "tA"),
        ([11], [60], 2, "td*"),
    ],
)
def test_where_indicators_are_put(takes, gives, dora, expected):
    turns = ([25], [60]), (takes, gives), ([], []), ([], [])
    assert shape(read_one(log(with_turns(*turns, dora=[45] * dora)))) == "td" + expected


def test_an_indicator_before_the_discard_shows_an_unknown_room_turns_them_at_once():
    early = with_turns(([25], [60]), (["m25252525", 11], []), ([], []), ([], []), dora=[45, 46])
    record = read_one(log(early, rule={"disp": "Spring cup"}))
    assert shape(record) == "tdC*t"
    assert {rules.open_kan_dora for rules in (record.rules, *record.other_rules)} == {"at-once"}
    assert shape(read_one(log(early))) == "tdCt*"


def test_red_codes_are_plain_fives_in_a_game_without_reds():
    entry = with_turns(([52], [60]), ([], []), ([], []), ([], []))
    for rule, tile in (
        ({"disp": "般南喰", "aka": 0}, "5p"),
        ({"disp": "般南喰赤", "aka": 1}, "0p"),
    ):
        assert read_one(log(entry, rule=rule)).hands[0].events[1].tile == parse_tile(tile)


def test_three_players_score_two_norths_and_a_honba():
    record = read_one(log(sanma_ron(), rule={"disp": "三鳳南喰赤", "aka": 1}))
    assert record.players == tuple(NAMES[:3])
    assert record.hands[0].scores == (35000,) * 3
    win = record.hands[0].events[-1]
    assert (win.han, win.points, win.deltas) == (3, 5200, (0, 6400, -5400))
    assert codes(record) == []


@pytest.mark.parametrize(
    ("value", "seats", "claims"),
    [
        ("30符2飜500-1000点", 4, (30, 2, 2000)),
        ("30符2飜500-1000点", 3, (30, 2, 1500)),
        ("30符2飜1000点∀", 4, (30, 2, 3000)),
        ("満貫4000点∀", 3, (None, None, 8000)),
        ("Mangan 8000点", 4, (None, None, 8000)),
        ("40Fu2Han2600Points", 4, (40, 2, 2600)),
        ("50符2飜Yakuman 64000点", 4, (None, None, 64000)),
        ("a fine hand", 4, (None, None, None)),
    ],
)
def test_value_text(value, seats, claims):
    turns = [([11], []), ([], []), ([], []), ([], [])][:seats]
    record = read_one(log(with_turns(*turns, result=["和了", [0] * 4, [0, 0, 0, value]])))
    win = record.hands[0].events[-1]
    assert (win.fu, win.han, win.points) == claims


@pytest.mark.parametrize(
    "yaku",
    [
        ("Double Riichi(2飜)", "Ippatsu(1飜)", "Pinfu(1飜)", "Ura Dora(0飜)"),
        ("ダブル立直(2飜)", "一発（１飜）", "平和(1飜)"),
    ],
)
def test_mahjong_soul_yaku_names(yaku):
    record = read_one(log(riichi_ron(yaku=yaku), rule={"disp": "Jade Room South", "aka": 1}))
    assert record.rules == parsers.preset("mahjong-soul")
    assert len(record.hands[0].events[-1].patterns) == 3
    assert codes(record) == []


def test_an_unknown_yaku_is_unchecked_but_the_payment_is_not():
    record = read_one(log(riichi_ron(yaku=["燕返し(4飜)"], paid=9000)))
    assert "燕返し" in record.remarks[0]
    assert codes(record) == ["wrong-payment"]


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("四開槓", DrawReason.FOUR_KANS),
        ("Three Ron Abortion", DrawReason.TRIPLE_RON),
        ("Kyuushu Kyuuhai", DrawReason.NINE_TERMINALS),
        ("全員聴牌", DrawReason.EXHAUSTIVE),
    ],
)
def test_words_for_draws(word, reason):
    entry = nine_terminals()
    entry[-1] = [word]
    draw = read_one(log(entry)).hands[0].events[-1]
    assert (draw.reason, draw.deltas) == (reason, (0, 0, 0, 0))


def test_one_hand_a_line_is_one_game_until_another_starts():
    first, second = log(riichi_ron()), log(nine_terminals())
    games = read(first, second, first, second, first)
    assert [len(game.hands) for game in games] == [2, 2, 1]
    assert codes(games[0]) == []


def test_hands_picked_from_a_game_are_not_blamed_for_the_gap():
    games = read(log(riichi_ron()), log(nine_terminals((4, 0, 0))))
    assert [codes(game) for game in games] == [[], []]


def test_a_forgotten_honba_between_two_lines_is_found():
    assert codes(read_one(log(riichi_ron()), log(nine_terminals((0, 0, 0))))) == [
        "wrong-progression"
    ]


def test_a_hand_cut_out_with_its_games_final_scores_is_unfinished():
    record = read_one(log(riichi_ron(), sc=[1000, -49, 50000, 60, 25000, 5, 24000, -16]))
    assert record.final_scores is None
    assert codes(record) == []


def test_the_log_id_gives_the_room_and_the_era():
    record = read_one(log(riichi_ron(), ref="2019050417gm-0005-0000-4f2a8622"))
    assert record.date == datetime.datetime(2019, 5, 4, 17)
    assert (record.rules.length, record.rules.open_tanyao) == (Length.EAST, False)
    assert record.rules.round_scores


def test_a_custom_lobby_lists_its_rules():
    rule = ["201904010000", "202501010000", "0009", "0", "0", "0", "0"]
    header = {"csrule": ["00000002", "00000000", "", "", "25000", "30000", "30000"]}
    record = read_one(log(riichi_ron("満貫12000点", 12000), rule=rule, **header))
    assert record.rules.kiriage
    assert codes(record) == []


def test_a_lobbys_setting_beyond_all_use_is_damage():
    rule = ["201904010000", "202501010000", "0009", "0", "0", "0", "0"]
    with pytest.raises(ReadError, match="csrule"):
        read_one(log(riichi_ron(), rule=rule, csrule=["0", "0", "", "", "25000", "2026030120"]))


@pytest.mark.parametrize("label", ["友人戦南喰赤", "大会戦南喰赤", "Spring cup"])
def test_a_private_room_may_round_up_and_only_a_server_may_overpay(label):
    rule = {"disp": label, "aka": 1}
    assert codes(read_one(log(riichi_ron("満貫12000点", 12000), rule=rule))) == []
    overpaid = codes(read_one(log(riichi_ron(paid=13000), rule=rule)))
    assert ("wrong-payment" in overpaid) == (label == "Spring cup")


@pytest.mark.parametrize("label", ["鳳南喰赤", "玉の間南喰赤"])
def test_a_ranked_room_does_not_round_up(label):
    record = read_one(log(riichi_ron("満貫12000点", 12000), rule={"disp": label, "aka": 1}))
    assert "wrong-value" in codes(record)


def test_a_contest_gives_its_start_points_and_uma_away():
    entry = riichi_ron()
    entry[1] = [30000] * 4
    standings = [41600, 41.6, 18400, -41.6, 30000, 10, 30000, -10]
    record = read_one(log(entry, rule={"disp": "大会戦南喰赤", "aka": 1}, sc=standings))
    assert (record.rules.start_points, record.rules.uma) == (30000, (30, 10, -10, -30))
    replay = analyzer.replay(record)
    assert not replay.findings
    assert replay.standing.results == pytest.approx(standings[1::2])
    assert any("uma" in note for note in replay.unchecked)


def test_mahjong_souls_dealer_has_no_first_draw():
    header = {"ref": "241231-3f6f5904-aae2-4bf4", "title": ["玉の間", "2025/1/1 0:05:32"]}
    record = read_one(log(riichi_ron(), rule={"disp": "玉の間南喰赤", "aka": 1}, **header))
    assert [e.drawn for e in record.hands[0].events if isinstance(e, Discard)] == [None, True]
    assert (record.title, record.date) == ("玉の間", datetime.datetime(2025, 1, 1, 0, 5, 32))


def test_a_win_that_is_given_points_but_has_no_yaku():
    entry = sanma_ron()
    entry[9][2] = 60
    assert codes(read_one(log(entry))) == ["no-yaku"]


def test_a_foul_is_a_finding_not_a_refusal():
    seats = [(READY, [47], [46]), *((tiles, [], []) for tiles in SCRAPS)]
    assert codes(read_one(log(hand(seats)))) == ["tile-not-held"]


@pytest.mark.parametrize(
    ("index", "value", "message"),
    [
        (0, [0, 0], "round, honba, sticks"),
        (1, [25000, 25000], "each of 4 players"),
        (2, [], "no dora indicator"),
        (4, [10] * 13, "seat 0: 10 is not a tile"),
        (5, ["x11"], "seat 0: 'x11' is not a draw"),
        (16, ["勝ち"], "'勝ち' is not a result"),
        (16, ["和了", [0, 0, 0, 0]], "details of each"),
        (16, ["和了", [0, 0, 0, 0], [4, 0, 0]], "winner"),
    ],
)
def test_damage_is_named(index, value, message):
    entry = riichi_ron()
    entry[index] = value
    with pytest.raises(ReadError, match=f"game.json: hand 1.*{message}"):
        read(log(entry))
