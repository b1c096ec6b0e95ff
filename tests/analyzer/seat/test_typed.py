"""A view of a hand that no game holds."""

import pytest

import parsers
from analyzer.engine.furiten import FuritenKind
from analyzer.engine.state import Position
from analyzer.replaying import family_for
from analyzer.seat import view_of
from analyzer.seat.typed import OnShow, typed_view
from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import format_tiles, parse_tile, parse_tiles
from tests.analyzer.typed import play

READY = "234m567m345s88s34p"


def typed(tiles, shown=None, rules="tenhou", **more):
    return typed_view(family_for(parsers.preset(rules)), parse_tiles(tiles), shown or {}, **more)


def river(tiles, **more):
    return OnShow(parse_tiles(tiles), **more)


def test_thirteen_tiles_have_a_distance_and_waits():
    view = typed("23567m2456p3488s")
    assert view.distance.shanten == 1
    assert format_tiles(view.distance.needs) == "14m25s"
    assert (view.legal, view.ready().waits) == ((), ())
    waits = typed(READY, seat=1, indicators=parse_tiles("2p")).ready().waits
    assert [(wait.unseen, wait.han, wait.ron) for wait in waits] == [(3, 3, 3900), (4, 3, 3900)]


def test_it_is_the_view_of_the_same_moment_in_a_game():
    moves = "0 pass 9m, 1 pass 2p, 2 draw ?, 2 riichi 1s, 3 pass 7z, 0 pass 6z, 1 pass 1z"
    game = play({1: READY}, moves, indicator="2m")
    played = view_of(game.family, game.tables(0)[-2], 1)
    shown = {0: river("9m6z"), 1: river("2p"), 2: river("1s", riichi=0), 3: river("7z")}
    view = typed(READY + "1z", shown, seat=1, indicators=parse_tiles("2m"))
    for name in ("unseen", "legal", "riichi_tiles", "dora", "discarded", "draws_left", "distance"):
        assert getattr(view, name) == getattr(played, name), name
    assert (view.table.scores, view.table.tiles_left) == (
        played.table.scores,
        played.table.tiles_left,
    )
    assert view.passed(2) == played.passed(2) != 0
    ready, due = (one.ready(parse_tile("1z")) for one in (view, played))
    assert ready.waits == due.waits
    assert {state.kind for state in ready.furiten.values()} == {FuritenKind.OWN_DISCARD}


def test_only_a_player_in_riichi_is_taken_to_have_let_tiles_go_by():
    assert not typed(READY, {2: river("19m2p")}).ready().furiten
    assert typed(READY, {0: river("1z", riichi=0), 2: river("19m2p")}).ready().furiten


def test_melds_flowers_and_the_position_count():
    dragons = Meld(MeldKind.PUNG, parse_tiles("777z"))
    shown = {1: OnShow(melds=(dragons,), bonus=parse_tiles("2f"))}
    view = typed("123456m99p23s", shown, "hkos", seat=1)
    assert {(wait.han, wait.ron is None, wait.tsumo is None) for wait in view.ready().waits} == {
        (2, True, False)
    }
    poor = Position(1, 3, 0, 0, (900, 33_100, 33_000, 33_000))
    view = typed(READY + "1z", start=poor)
    assert (view.riichi_tiles, view.hands_to_come) == ((), 0)


@pytest.mark.parametrize(
    ("tiles", "shown", "rules", "cause"),
    [
        ("123m", {}, "tenhou", "13 or 14 tiles"),
        (READY, {1: river("888s")}, "tenhou", "more of 8s"),
        (READY, {}, "tenhou-sanma", "more of 2m"),
        (READY, {3: river("1z")}, "tenhou-sanma", "3 players"),
    ],
)
def test_what_cannot_lie_on_a_table_is_refused(tiles, shown, rules, cause):
    with pytest.raises(parsers.PaifuError, match=cause):
        typed(tiles, shown, rules)
