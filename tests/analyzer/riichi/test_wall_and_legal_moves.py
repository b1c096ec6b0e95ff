import random

import pytest

import analyzer
from analyzer.engine.wall import Wall
from analyzer.riichi.family import tile_set
from parsers import preset
from parsers.formats.paifu.moves import format_move
from parsers.model.events import ConcealedKong, Deal, Discard, Draw, Indicator, NoWin, Win
from parsers.model.record import Hand
from parsers.model.tiles import parse_tiles
from tests.analyzer.riichi.hands import KOKUSHI, NO_YAKU, PINFU
from tests.analyzer.typed import found, passes, play, typed_record


@pytest.mark.parametrize(
    ("dice", "first"),
    [((2, 3), 10), ((1, 1), 106), ((3, 4), 82), ((6, 6), 58), (None, 0)],
)
def test_where_the_dice_break_the_wall(dice, first):
    # A 5 is the dealer's own side; a 2 is South's, the last in the order of drawing.
    assert Wall(tuple(range(136)), dice, 4).draw() == first


def test_replacements_come_from_the_far_end_top_tile_first():
    wall = Wall(tuple(range(136)), (2, 3), 4)
    assert [wall.replacement() for _ in range(3)] == [8, 9, 6]


def walled_game(**wrong):
    """East is dealt three 1m and draws the fourth. `wrong` replaces parts of the record."""
    tiles = [tile for tile in tile_set(preset("tenhou")) if tile]
    random.Random(1).shuffle(tiles)
    wall = (0, 0, 0, *tiles[:49], 0, *tiles[49:])
    hands = tuple(
        (*(wall[16 * turn + 4 * seat + i] for turn in range(3) for i in range(4)), wall[48 + seat])
        for seat in range(4)
    )
    parts = {"hands": hands, "indicator": wall[-6], "kan_indicator": wall[-8]}
    parts |= {"replacement": wall[-2], "draw": wall[53], "dice": (2, 3)}
    parts |= {key: value(wall, hands) for key, value in wrong.items()}
    events = (
        *(Deal(parts["hands"], parts["indicator"]), Draw(0, 0), ConcealedKong(0, (0,) * 4)),
        *(Indicator(parts["kan_indicator"]), Draw(0, parts["replacement"])),
        *(Discard(0, parts["replacement"]), Draw(1, parts["draw"])),
    )
    hand = Hand(events=events, dice=parts["dice"], wall=wall[-10:] + wall[:-10])
    return analyzer.replay(typed_record(hand))


@pytest.mark.parametrize(
    ("wrong", "findings"),
    [
        ({}, []),
        ({"replacement": lambda wall, _: wall[53]}, [("wrong-draw", 0)]),
        ({"draw": lambda wall, _: wall[54]}, [("wrong-draw", 1)]),
        ({"indicator": lambda wall, _: wall[-5]}, [("wrong-dora", None)]),
        ({"kan_indicator": lambda wall, _: wall[-4]}, [("wrong-dora", None)]),
        ({"hands": lambda _, h: (h[0], h[2], h[1], h[3])}, [("wrong-draw", 1)]),
        ({"dice": lambda *_: (2, 7)}, [("wrong-draw", None)]),
    ],
)
def test_draws_are_held_to_the_wall(wrong, findings):
    assert found(walled_game(**wrong)) == findings


def choices(hands, moves, seat):
    game = play(hands, moves)
    legal = game.legal_moves(0, -1, seat)
    return {type(m).__name__ if isinstance(m, Win | NoWin) else format_move(m) for m in legal}


def test_claims_on_a_discard():
    assert choices({1: PINFU}, "0 pass 3p", 1) == {"Win", "1 chow 3p 45p from 0"}
    assert choices({2: PINFU}, "0 pass 3p", 2) == {"Win"}
    assert choices({1: NO_YAKU}, "0 pass 1z, 1 pass 1z, 2 pass 5p", 1) == set()
    assert choices({2: "055m123456789p1z"}, "0 pass 5m", 2) == {
        "2 pung 5m 05m from 0",
        "2 pung 5m 55m from 0",
        "2 kong 5m 055m from 0",
    }


def test_moves_on_ones_own_turn():
    moves = choices({0: PINFU}, "0 draw 1z", 0)
    assert {move for move in moves if "riichi" in move} == {"0 riichi 1z drawn"}
    assert len(moves) == 14
    assert "NoWin" in choices({0: KOKUSHI}, "0 draw 5m", 0)


def test_riichi_and_swap_calls_narrow_the_discards():
    riichi = "0 draw 1z, 0 riichi 1z," + passes(1, 3)
    assert choices({0: PINFU}, riichi + "0 draw 3p", 0) == {"Win", "0 discard 3p drawn"}
    after_chii = choices({1: PINFU}, "0 pass 2m, 1 chii 2m 34m", 1)
    assert {"1 discard 2m held", "1 discard 5m held"}.isdisjoint(after_chii)
    assert "1 discard 6m held" in after_chii


def test_snapshots_do_not_change():
    tables = play({0: PINFU}, "0 draw 1z, 0 discard 2m, 1 chii 2m 34m").tables(0)
    assert tables[0].players[0].tiles == list(parse_tiles(PINFU))
    assert [len(table.players[0].tiles) for table in tables] == [13, 14, 13, 13]
    assert [table.players[0].river[0].taken_by for table in tables[2:]] == [None, 1]


def test_a_call_must_leave_a_tile_to_discard():
    pons = "".join(f"0 pass {n}z, 1 pon {n}z, 1 discard {n}p," + passes(2, 2) for n in (1, 2, 3))
    assert choices({1: "112233z123p3456m"}, pons + "0 pass 3m", 1) == {"Win"}
    assert choices({1: "112233z123p3458m"}, pons + "0 pass 3m", 1) == {"1 chow 3m 45m from 0"}
