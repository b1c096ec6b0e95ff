"""A seat's view, held to the referee, who sees the whole table."""

import random
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

import analyzer
from analyzer.engine.findings import Code
from analyzer.engine.furiten import FuritenKind
from analyzer.engine.legal import legal_moves
from analyzer.engine.state import DISCARDED, OVER
from analyzer.engine.wins import judge_win
from analyzer.hands.winning import Circumstance
from analyzer.seat import view_of
from analyzer.simulate import simulate_game
from parsers.model.events import Discard, Draw, Win
from parsers.model.rules import Length
from parsers.model.tiles import HIDDEN, KIND, KINDS, NAMES, parse_tile
from tests.analyzer.review.reviewed import review_of
from tests.analyzer.typed import play, rules_with

RULES = {
    "a call ends furiten": rules_with("tenhou"),
    "only a draw does": rules_with("tenhou", call_ends_furiten=False),
    "three players": rules_with("tenhou-sanma", call_ends_furiten=False),
    "a passed win blocks": rules_with("hkma", minimum_fan=0),
    "nothing blocks": rules_with("hkma", minimum_fan=0, passed_win_blocks=False),
}
every_switch = pytest.mark.parametrize("name", RULES)
NO_LUCK = {Circumstance.RIICHI, Circumstance.DOUBLE_RIICHI}


@cache
def moments(name):
    """The family, and each table of a game between beginners, who walk into furiten."""
    rules = replace(RULES[name], length=Length.EAST)
    game = analyzer.replay(simulate_game(rules, 4, ["beginner"]))
    tables = [table for hand in range(len(game.hands)) for table in game.tables(hand)]
    return game.family, [table for table in tables if table.phase is not OVER]


def claim(family, table, seat, tile):
    """What the referee says if an opponent now throws this tile, and the seat claims it."""
    source, table = (seat + 1) % table.seats, table.copy()
    table.apply(Draw(source, tile))
    table.apply(Discard(source, tile))
    result, faults = judge_win(family, table, Win(seat, source, tile), table.event + 1)
    return family.pay_wins(table, [result])[0], {fault.code for fault in faults if fault.foul}


@every_switch
def test_waits_furiten_and_points_are_the_referees(name):
    family, tables = moments(name)
    met = Counter()
    for table in tables:
        view = view_of(family, table, table.turn)
        for tile in view.legal:
            after, ready = table.copy(), view.ready(tile)
            after.apply(Discard(view.seat, tile))
            for kind in range(KINDS) if ready.waits else ():
                win, fouls = claim(family, after, view.seat, kind)
                wait = next((wait for wait in ready.waits if wait.tile == kind), None)
                if wait is None:
                    assert Code.INCOMPLETE_HAND in fouls or view.counts[kind] == 4
                    continue
                assert (kind in ready.furiten) == (Code.FURITEN_RON in fouls)
                met[kind in ready.furiten] += 1
                if win.hand.circumstances <= NO_LUCK and table.indicators == view.table.indicators:
                    assert wait.ron == win.points
    assert met[False] >= 30
    assert met[True] or not family.rules.has_furiten


@every_switch
def test_the_moves_are_the_referees(name):
    family, tables = moments(name)
    for table in tables:
        # Before that, the referee knows of flowers that others have still to show.
        for seat in range(table.seats) if any(player.river for player in table.players) else ():
            view, moves = view_of(family, table, seat), legal_moves(family, table, seat)
            assert view.moves == moves
            thrown = [move for move in moves if isinstance(move, Discard)]
            assert view.legal == tuple(move.tile for move in thrown if not move.riichi)
            assert view.riichi_tiles == tuple(move.tile for move in thrown if move.riichi)


@every_switch
def test_the_unseen_tiles_are_those_of_the_wall_and_the_other_hands(name):
    family, tables = moments(name)
    for table in tables[::3]:
        view = view_of(family, table, 0)
        hidden = Counter(KIND[tile] for player in table.players[1:] for tile in player.tiles)
        hidden.update(KIND[tile] for tile in table.indicators[len(view.table.indicators) :])
        assert list(view.unseen) == [table.stock[kind] + hidden[kind] for kind in range(KINDS)]


@every_switch
def test_nothing_that_the_seat_cannot_see_is_in_it(name):
    family, tables = moments(name)
    chance = random.Random(1)
    for table in tables[::3]:
        other = table.copy()
        for player in other.players[1:]:
            player.tiles = chance.choices(family.tiles, k=len(player.tiles))
            player.doubtful = True
        if table.turn and table.drawn is not None:
            other.drawn = chance.choice(family.tiles)
        other.stock, other.faulted = [], 3
        other.resume = table.resume and (*table.resume[:2], chance.choice(family.tiles))
        view = view_of(family, table, 0)
        assert vars(view.table) == vars(view_of(family, other, 0).table)
        assert {tile for player in view.players[1:] for tile in player.tiles} == {HIDDEN}


def test_a_view_stays_as_it_is_while_play_goes_on():
    family, tables = moments("a call ends furiten")
    table = next(table for table in tables if table.phase is DISCARDED).copy()
    view = view_of(family, table, 1)
    before = vars(view.table.copy())
    table.apply(Draw(1, 0))
    assert view.after(Draw(1, 0)).has_extra_tile
    assert vars(view.table) == before


# West waits on 3s and 6s, lets the 3s go, and calls 8p. Without a 5s it waits on both again.
CALL = "0 pass 9m, 1 pass 9m, 2 pass 1z, 3 pass 2z, 0 pass 3s, 1 pass 8p, 2 pung 8p 88p"


@pytest.mark.parametrize("ends", [True, False])
def test_a_call_ends_furiten_in_the_review_when_it_does_for_the_referee(ends):
    hands, rules = (
        {2: "777z234m88p45s555s", 3: "147m147p1369s123z"},
        rules_with(call_ends_furiten=ends),
    )
    moves = CALL, "2 discard 5s", "3 draw 9m"
    assert play(hands, *moves, "3 discard 6s", Win(2, 3), rules=rules).valid == ends

    review = review_of(hands, *moves, "3 discard 6s, 0 pass 1m, 1 pass 1m, 2 pass 1m", rules=rules)
    caller, thrower = review.decisions[-5:-3]
    assert caller.chosen.furiten != ends
    passed = next(option for option in thrower.options if NAMES[option.tile] == "3s")
    assert (passed.danger[2] == 0) != ends
    missed = next(note for note in review.notes if note.code == "missed-win")
    assert missed.until == (caller if ends else review.decisions[-1]).event


def test_a_passed_win_bars_only_its_own_tile_and_outlasts_a_call():
    game = play({2: "777z234m88p45s555s"}, CALL, rules=RULES["a passed win blocks"])
    view = view_of(game.family, game.tables(0)[-1], 2)
    ready = view.ready(parse_tile("5s"))
    assert [NAMES[wait.tile] for wait in ready.claimable] == ["4s", "6s"]
    assert ready.furiten[parse_tile("3s")].kind is FuritenKind.PASSED_WIN
    assert claim(game.family, view.after(Discard(2, parse_tile("5s"))).table, 2, parse_tile("3s"))[
        1
    ]


def test_a_riichi_on_the_first_discard_is_valued_as_a_double_one():
    hand, east = {0: "234m567m345s88s46p"}, parse_tile("1z")
    game = play(
        hand,
        "0 draw 1z, 0 riichi 1z, 1 pass 9m, 2 pass 9m, 3 pass 9m, 0 pass 9m, 1 pass 5p",
        Win(0, 1, ura=(east,)),
    )
    (wait,) = view_of(game.family, game.tables(0)[1], 0).ready(east).waits
    assert wait.riichi_ron == game.hands[0].wins[0].points
