"""The table of every riichi discard."""

from collections import Counter

import pytest

import analyzer
from analyzer.engine.legal import legal_moves
from analyzer.hands.shanten import discard_table
from parsers.model.events import Discard
from parsers.model.tiles import KIND, NAMES, parse_tile
from tests.analyzer.review.reviewed import last_options, review_of, reviewed
from tests.analyzer.typed import passes, play, rules_with

PRESETS = ("tenhou", "ema", "tenhou-sanma")
READY = "234m567m234p55s67s"


def discards_of(game):
    for hand in range(len(game.hands)):
        for event, table in game.walk(hand):
            if isinstance(event, Discard):
                yield hand, event, table


@pytest.mark.parametrize("preset", PRESETS)
def test_every_discard_has_its_legal_options_best_first(preset):
    game, review = reviewed(preset)
    for (hand, event, table), decision in zip(discards_of(game), review.decisions, strict=True):
        place = hand, table.event + 1, event.seat, event.tile
        assert place == (decision.hand, decision.event, decision.seat, decision.played)
        moves = legal_moves(game.family, table, event.seat)
        legal = {move.tile for move in moves if isinstance(move, Discard)}
        assert sorted(option.tile for option in decision.options) == sorted(legal)
        assert decision.forced == (len(legal) == 1)
        shares = [option.preference for option in decision.options]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) == pytest.approx(1, abs=1e-9)
        assert decision.options[0].good or decision.options[0] is decision.chosen
        could_declare = any(
            isinstance(move, Discard) and move.riichi and move.tile == event.tile for move in moves
        )
        assert (decision.riichi_preference is not None) == could_declare


@pytest.mark.parametrize("preset", PRESETS)
def test_acceptance_counts_the_copies_that_the_player_cannot_see(preset):
    game, review = reviewed(preset)
    for (_, event, table), decision in zip(discards_of(game), review.decisions, strict=True):
        if table.declared:
            continue  # the indicator of an open kan has a test of its own
        # Counted the other way round: what is still in the wall, and in the other hands.
        others = (p for seat, p in enumerate(table.players) if seat != event.seat)
        held = Counter(KIND[tile] for player in others for tile in player.tiles)
        exact = {row.kind: row for row in discard_table(table.players[event.seat].counts())}
        for option in decision.options:
            row = exact[KIND[option.tile]]
            copies = [(kind, table.stock[kind] + held[kind]) for kind in row.accepted]
            assert option.shanten == row.shanten
            assert [(a.tile, a.unseen) for a in option.accepted] == copies
            assert option.acceptance == sum(unseen for _, unseen in copies)


def test_waits_have_their_values_with_and_without_riichi():
    option = last_options({0: READY}, passes(0, 4, tile="7z"), "0 pass 1z", indicator="1z")["1z"]
    values = [(NAMES[w.tile], w.unseen, w.han, w.ron, w.tsumo, w.riichi_ron) for w in option.waits]
    assert values == [("5s", 2, 2, 2900, 3900, 5800), ("8s", 4, 2, 2900, 3900, 5800)]
    assert not option.furiten


def test_a_wait_without_a_yaku_has_no_ron_value():
    (wait,) = last_options(
        {0: "123m567m234p55s79s"}, passes(0, 4, tile="7z"), "0 pass 1z", indicator="1z"
    )["1z"].waits
    assert (wait.ron, wait.tsumo, wait.riichi_ron) == (None, 1500, 2000)


def test_an_option_that_waits_on_its_own_tile_is_furiten():
    assert last_options({0: READY}, "0 pass 8s")["8s"].furiten


def test_a_swap_call_is_an_option_only_where_the_rules_allow_it():
    moves = "0 pass 1m, 1 chow 1m 23m, 1 discard 9p"
    hands = {1: "1234m2479p1357s1z"}
    assert not {"1m", "4m"} & set(last_options(hands, moves))
    assert {"1m", "4m"} <= set(last_options(hands, moves, rules=rules_with(swap_calls=True)))


def test_a_discard_in_riichi_is_forced():
    review = review_of({0: READY}, "0 draw 1z, 0 riichi 1z", passes(1, 3, tile="2z"), "0 pass 9p")
    first, *_, last = review.decisions
    assert (first.riichi, first.forced) == (True, False)
    assert last.forced
    assert [(option.tile, option.preference) for option in last.options] == [(parse_tile("9p"), 1)]


def test_a_hidden_hand_has_decisions_without_options_and_no_accuracy():
    review = review_of({0: READY}, "0 pass 1z, 1 draw ?, 1 discard 3z")
    assert [bool(decision.options) for decision in review.decisions] == [True, False]
    assert [seat.accuracy is None for seat in review.seats] == [False, True, True, True]


def test_a_hand_in_doubt_after_a_foul_has_no_options():
    game = play({0: READY}, "0 draw 1z, 0 discard 9m", passes(1, 3, tile="2z"), "0 pass 3z")
    decisions = analyzer.review_game(game).decisions
    assert len(decisions) == 5
    assert decisions[0].chosen is None
    assert decisions[-1].options == ()


def test_calls_made_and_let_go_are_listed_with_a_preference():
    hands = {2: "77z2345m4567p788s"}
    (made,) = review_of(hands, "0 pass 7z, 2 pung 7z 77z, 2 discard 2m").calls
    (let_go,) = review_of(hands, "0 pass 7z, 1 draw ?").calls
    assert (made.seat, made.event, made.called) == (2, 3, True)
    assert (let_go.seat, let_go.event, let_go.called) == (2, 2, False)
    assert made.preference == let_go.preference
    (slow,) = review_of({2: "77z2345m4567p113z"}, "0 pass 2z, 1 pass 2m, 2 draw ?").calls
    assert made.preference > 0.2 > slow.preference
