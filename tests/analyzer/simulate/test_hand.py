import pytest

import parsers
from analyzer.simulate.randomness import Randomness
from parsers.model.events import Call, DrawReason, Indicator, LostClaim, MeldKind, Win
from tests.analyzer.simulate.walls import BadlyShuffled, Stacked, one_hand

# East can only want to be rid of the red dragon, and the others wait on it with a yaku.
EAST_READY = "123m456m789m23p11s"
THREE_WAIT = (EAST_READY, "555z234p678p234s7z", "666z345p789p345s7z", "111z234m567s789s7z")


def ending(game, count):
    assert game.findings == ()
    return game.record.hands[0].events[-count:]


def test_three_claims_abort_the_hand_on_tenhou():
    game = one_hand(parsers.preset("tenhou"), Stacked(THREE_WAIT, "7z"))
    (end,) = ending(game, 1)
    assert (end.reason, end.seats) == (DrawReason.TRIPLE_RON, (1, 2, 3))


def test_three_claims_all_win_where_the_rules_allow():
    game = one_hand(parsers.preset("mahjong-soul"), Stacked(THREE_WAIT, "7z"))
    assert [(type(win), win.seat) for win in ending(game, 3)] == [(Win, 1), (Win, 2), (Win, 3)]


@pytest.mark.parametrize("preset", ["wrc", "nine-dragons"])
def test_with_one_winner_the_other_claims_are_recorded_as_lost(preset):
    *lost, win = ending(one_hand(parsers.preset(preset), Stacked(THREE_WAIT, "7z")), 3)
    assert (lost, win.seat) == ([LostClaim(2), LostClaim(3)], 1)


def test_a_pung_beats_a_chow():
    hands = (EAST_READY, "78s555z234p147m24z", "99s666z345p258m13z", "369m169p247s1234z")
    game = one_hand(parsers.preset("nine-dragons"), Stacked(hands, "9s"))
    lost, call = game.record.hands[0].events[3:5]
    assert game.findings == ()
    assert lost == LostClaim(1, MeldKind.CHOW)
    assert (type(call), call.seat, call.kind) == (Call, 2, MeldKind.PUNG)


def test_seven_flowers_win_out_of_turn():
    hands = (EAST_READY, "147m147p158s1234z", "258m258p1234567f", "369m369p367s1234z")
    game = one_hand(parsers.preset("hkma"), Stacked(hands, "7z", "555666z9s"))
    assert game.findings == ()
    (win,) = game.hands[0].wins
    assert (win.seat, [item.id for item in win.value.patterns]) == (2, ["seven_flowers"])


def test_nine_terminals_are_declared():
    hands = ("19m19p19s1234z258m", *THREE_WAIT[1:])
    (end,) = ending(one_hand(parsers.preset("tenhou"), Stacked(hands, "3m")), 1)
    assert (end.reason, end.seats) == (DrawReason.NINE_TERMINALS, (0,))


def test_four_winds_end_the_hand():
    hands = (
        "123m456m78m23p11s4z",
        "555z234p67p23s88s4z",
        "666z345p78p34s99s4z",
        "111z234m56s78p22m4z",
    )
    (end,) = ending(one_hand(parsers.preset("tenhou"), Stacked(hands, "9m8p9p7s"), "closed"), 1)
    assert end.reason is DrawReason.FOUR_WINDS


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma", "wrc", "hkma"])
def test_badly_shuffled_walls_are_played_by_the_rules(preset):
    rules = parsers.preset(preset)
    games = [one_hand(rules, BadlyShuffled(preset, seed)) for seed in range(15)]
    assert [game.findings for game in games] == [()] * len(games)
    tables = [game.tables(0)[-1] for game in games]
    assert sum(table.kongs for table in tables) >= 3
    turned = any(isinstance(e, Indicator) for game in games for e in game.record.hands[0].events)
    assert turned == (preset != "hkma")


def test_every_order_of_a_shuffle_is_about_as_likely():
    chance = Randomness("fair")
    orders = [tuple(chance.shuffled("abc")) for _ in range(6000)]
    assert len(set(orders)) == 6
    assert all(900 < orders.count(order) < 1100 for order in set(orders))
