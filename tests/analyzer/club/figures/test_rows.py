"""What each hand counts as."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

import analyzer
from analyzer.club.rows import game_rows
from parsers.model.events import DrawReason, NoWin, Penalty, PenaltyKind
from parsers.model.record import Hand
from tests.analyzer.club.figures.clubs import season_replays, sheet, totals, win
from tests.analyzer.riichi.hands import (
    NOTEN,
    OTHER_PINFU,
    PINFU,
    THIRD_PINFU,
    exhaustive,
    riichi_win,
)
from tests.analyzer.typed import play, typed_hand, typed_record

TANKI = "111m999m111s999s5z"


def hands(replay):
    return game_rows(replay).hands


def test_a_riichi_tile_into_two_winners_is_one_deal_in_and_one_riichi():
    game = play(
        {0: TANKI, 1: PINFU, 2: OTHER_PINFU}, "0 draw 3p, 0 riichi 3p, 2 ron, 1 ron", honba=1
    )
    assert game.valid
    loser, near, far, other = hands(game)
    assert (loser.ending, loser.cost, loser.net) == ("deal-in", 4300, -4300)  # no stick was paid
    assert (loser.riichi, loser.state, loser.shanten, loser.turn) == (True, "riichi", 0, 1)
    assert (loser.tile_class, loser.suji, loser.winner_state) == ("3-7", "no-suji", "closed")
    assert (loser.event, far.event, near.event) == (2, 3, 4)
    assert [(row.value, row.income, row.dama) for row in (near, far)] == [
        (2000, 2300, True),
        (2000, 2000, True),
    ]
    assert other.ending == "bystander"
    assert [(seat.wins, seat.deal_ins, seat.wins_of) for seat in game_rows(game).seats] == [
        (0, 1, 1),
        (1, 0, 1),
        (1, 0, 1),
        (0, 0, 1),
    ]


def test_starting_shanten_is_the_same_for_the_dealer():
    game = play({0: PINFU, 1: PINFU, 2: NOTEN}, "0 draw 3p, 0 tsumo")
    assert [row.start_shanten for row in hands(game)] == [0, 0, 6, None]


def test_paying_for_a_self_draw_is_no_deal_in():
    rows = hands(sheet(win(1, 1, han=5)))
    assert [row.ending for row in rows] == ["paid-tsumo", "tsumo", "paid-tsumo", "paid-tsumo"]
    assert not any(row.dealt_in for row in rows)
    assert [row.dealer_hit for row in rows] == [True, None, False, False]


def test_a_liable_seat_does_not_deal_in():
    rows = hands(sheet(win(1, 2, han=13, liable=3), rules="tenhou"))
    assert [(row.ending, row.cost) for row in rows[2:]] == [("deal-in", 16_000), ("liable", None)]


def test_first_and_chasing_riichi_with_their_waits():
    moves = "0 draw 1z, 0 riichi 1z, 1 pass 3p, 2 pass 2z, 3 pass 2z, 0 pass 2z, "
    moves += "1 draw 3z, 1 riichi 3z, 2 pass 5z"
    game = play({0: TANKI, 1: PINFU}, moves, riichi_win(0, 2, ura="2z"))
    first, second, loser, _ = hands(game)

    def riichi(row):
        return row.first_riichi, row.chased, row.riichi_turn, row.riichi_event

    assert (riichi(first), riichi(second)) == ((True, True, 1, 2), (False, False, 2, 12))
    assert (first.multi_sided, first.good_shape, first.furiten_riichi) == (False, False, False)
    assert (second.multi_sided, second.good_shape, second.furiten_riichi) == (True, True, True)
    assert (first.ippatsu, first.ura, first.turn) == (False, False, 3)
    assert first.income == first.value + 1000  # the other player's stick, and not its own
    assert (loser.shanten, loser.tile_class, loser.winner_state) == (None, "honour", "riichi")


def test_a_wait_with_five_tiles_unseen_is_no_good_shape():
    def good_shape(indicator):
        moves = "0 pass 3p, 1 pass 3p, 2 draw 1z, 2 riichi 1z, 3 pass 6p"
        hand = typed_hand({2: PINFU}, moves, riichi_win(2, 3), indicator=indicator)
        return hands(analyzer.replay(typed_record(hand)))[2].good_shape

    assert (good_shape("9s"), good_shape("6p")) == (True, False)


def test_a_concealed_kan_is_no_call_and_a_robbed_kan_is_a_deal_in():
    moves = "0 draw 1m, 0 concealed_kong 1111m, indicator 2z, 0 pass 3p, 1 pung 3p 33p, "
    moves += "1 discard 1z, 2 pass 1z, 3 pass 1z, 0 pass 1z, 1 draw 3p, 1 added_kong 3p, 2 ron"
    game = play({0: TANKI, 1: "33p147m258s12345z", 2: PINFU}, moves)
    closed, robbed, *_ = hands(game)
    assert (closed.called, closed.state) == (False, "closed")
    assert (robbed.called, robbed.call_event, robbed.dealt_in, robbed.event) == (True, 6, True, 15)


@pytest.mark.parametrize(
    ("earlier", "suji"), [("1z", "no-suji"), ("1p", "half-suji"), ("1s", "no-suji")]
)
def test_suji_is_against_the_winners_river(earlier, suji):
    game = play({1: "234m567m345s88s35p"}, f"0 pass 7p, 1 pass {earlier}, 2 pass 4p, 1 ron")
    assert hands(game)[2].suji == suji


def test_only_an_exhaustive_draw_is_a_draw():
    nagashi = NoWin(DrawReason.NAGASHI_MANGAN, seats=(1,), ready=(0,))
    game = sheet(exhaustive(0), NoWin(DrawReason.NINE_TERMINALS), nagashi, rules="tenhou")
    assert [(row.ending, row.drawn, row.won, row.tenpai) for row in hands(game)[1::4]] == [
        ("draw", True, False, False),
        ("abort", False, False, None),
        ("nagashi", False, False, None),
    ]


def test_a_triple_ron_is_no_deal_in():
    abort = NoWin(DrawReason.TRIPLE_RON, seats=(1, 2, 3))
    game = play({1: PINFU, 2: OTHER_PINFU, 3: THIRD_PINFU}, "0 pass 3p", abort)
    assert {row.ending for row in hands(game)} == {"abort"}


def test_a_chombo_and_an_unfinished_hand_are_no_hands():
    rows = game_rows(sheet(Penalty(2, PenaltyKind.CHOMBO), win(0, 1)))
    assert (rows.game.hands, [row.hand for row in rows.hands]) == (1, [1] * 4)
    assert [seat.chombos for seat in rows.seats] == [0, 0, 1, 0]
    assert hands(play({0: PINFU}, "0 pass 1z")) == []


def test_a_sheet_knows_riichi_only_where_it_lists_it():
    listed, unlisted = hands(sheet(Hand(events=(win(0, 1),), riichi=(0,)), win(0, 1)))[::4]
    assert (listed.riichi, listed.called, listed.dama, listed.turn) == (True, None, None, None)
    assert unlisted.riichi is None


@pytest.mark.parametrize(
    ("players", "anonymous"),
    [
        (("NoName", "Ben", "Chen", "Dara"), [True, False, False, False]),
        (("Ben", "Ben", "Chen", ""), [True, True, False, True]),
    ],
)
def test_seats_without_a_name_of_their_own(players, anonymous):
    rows = game_rows(totals(30, 30, 30, 30, players=players))
    assert [seat.anonymous for seat in rows.seats] == anonymous


def test_hands_add_up_to_the_final_score():
    leftover = sheet(win(1, 0), Hand(events=(exhaustive(2),), riichi=(2,)))
    assert leftover.standing.scores == (28_000, 30_000, 33_000, 29_000)
    for replay in (leftover, *season_replays()):
        for seat in game_rows(replay).seats:
            assert replay.rules.start_points + seat.net == seat.score


def test_dealt_flowers_do_not_hide_the_starting_shanten():
    games = [replay for replay in season_replays() if game_rows(replay).game.kind == "hong-kong"]
    rows = [row for replay in games for row in hands(replay)]
    assert rows
    assert all(row.start_shanten is not None and row.riichi is None for row in rows)


def test_a_log_with_impossible_tiles_still_gives_rows():
    game = play({0: "11111m23456p789s", 1: PINFU}, "0 draw 1z, 0 riichi 3p, 1 ron")
    assert not game.valid
    assert [(row.dealt_in, row.start_shanten) for row in hands(game)[:1]] == [(True, None)]


def test_the_public_hand_table():
    first = season_replays()[0]
    renamed = analyzer.replay(replace(first.record, players=("A", "NoName", "C", "D"), date=None))
    table = analyzer.hand_table(iter([first, renamed]))
    assert list(table.columns[:6]) == ["game", "date", "kind", "player", "hand", "seat"]
    assert table["game"].tolist() == sorted([0, 1] * 4 * len(first.hands))
    assert table["player"].isna().sum() == len(first.hands)
    assert table["won"].sum() == 2 * sum(len(hand.wins) for hand in first.hands)
    assert analyzer.hand_table([]).empty


def test_rows_and_start_up_need_no_pandas():
    code = "import sys, analyzer.cli.app, analyzer.club.rows; "
    code += "assert not {'pandas', 'numpy', 'plotly'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
