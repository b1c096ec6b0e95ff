from parsers.model.events import NoWin
from parsers.model.tiles import parse_tile
from tests.analyzer.review.facts.notes import brief, notes
from tests.analyzer.riichi.hands import NO_YAKU, PINFU, exhaustive, wall_out
from tests.analyzer.typed import passes, rules_with

CHII = "0 pass 2s, 1 chow 2s 34s,"
THREE_GONE = "0 pass 1z, 1 pass 4p, 2 pass 4p, 3 pass 4p,"


def test_an_open_tenpai_without_a_yaku_is_noted_once():
    moves = f"{CHII} 1 discard 1z, {passes(2, 3)} 1 pass 2z"
    (note,) = notes({1: "123m678p3488s45p1z"}, moves)
    assert (note.code, note.event, note.cause) == ("no-yaku-tenpai", 4, 3)
    assert note.grade == "inaccuracy"
    assert not notes({1: "234m678p3488s45p1z"}, moves)


def test_the_discard_that_keeps_a_yaku_is_named():
    (note,) = notes({1: "1234m678p3488s45p"}, f"{CHII} 1 discard 4m")
    assert (note.grade, note.better) == ("mistake", parse_tile("1m"))


def test_a_closed_hand_without_a_yaku_is_information_and_riichi_mends_it():
    assert brief(notes({0: NO_YAKU}, "0 pass 1z")) == [("no-yaku-tenpai", 2, "info")]
    assert not notes({0: NO_YAKU}, "0 draw 1z, 0 riichi 1z")


def test_one_han_is_below_the_minimum_where_honba_ask_for_two():
    rules, hands = rules_with(two_han_from_honba=5), {1: "234m678p3488s45p1z"}
    (note,) = notes(hands, f"{CHII} 1 discard 1z", rules=rules, honba=5)
    assert note.code == "below-minimum-tenpai"
    assert not notes(hands, f"{CHII} 1 discard 1z", rules=rules, honba=4)


def test_a_hong_kong_hand_below_the_minimum():
    (note,) = notes({0: PINFU}, "0 pass 1z", rules="hkos")
    assert (note.code, note.grade) == ("below-minimum-tenpai", "info")
    assert "has 2 fan and the minimum is 3: only a self-draw wins" in note.message
    (note,) = notes({0: "222m567m345s88s45p"}, "0 pass 1z", rules="hkos")
    assert "even a self-draw falls short" in note.message
    assert not notes({0: PINFU}, "0 pass 1z", rules="nine-dragons")
    assert not notes({0: "123456789p1122z"}, "0 pass 1m", rules="hkos")


def test_a_dead_wait_counts_the_indicator_and_names_a_live_one():
    hands, moves = {0: "234m567m345s88s3p2z"}, f"{THREE_GONE} 0 draw 5p, 0 discard 2z"
    assert brief(notes(hands, moves, indicator="4p")) == [("dead-wait", 10, "info")]
    assert not notes(hands, moves)
    moves = f"{THREE_GONE} 0 draw 3p, 0 riichi 7p"
    (note,) = notes({0: "234m567m345s88s57p"}, moves, indicator="4p")
    assert (note.code, note.grade, note.better) == ("dead-wait", "blunder", parse_tile("3p"))


def test_tiles_in_other_hands_do_not_make_a_wait_dead():
    assert not notes({0: "234m567m345s88s35p", 1: "4444p19m19s12346z"}, "0 pass 1z")


def ending(last_turn, *result):
    """South is tenpai until its last turn, which is the last of the hand."""
    hands, moves = wall_out(1, "234m567m345s88s45p", discards="5555666677z7777p1111s")
    return hands, moves.removesuffix("1 pass 1s,") + last_turn, *result


def test_tenpai_thrown_away_before_the_draw():
    (note,) = notes(*ending("1 draw 1s, 1 discard 4p", exhaustive()))
    assert (note.code, note.event, note.better) == ("missed-tenpai", 140, parse_tile("1s"))
    assert "cost you 3,000 points" in note.message
    assert note.grade == "mistake"


def test_tenpai_that_was_kept_or_never_reached_the_draw():
    assert not notes(*ending("1 pass 1s", exhaustive(1)))
    assert not notes(*ending("1 draw 1s, 1 discard 4p"))
    hands, moves = wall_out(1, "147m258p369s1234z")
    assert not notes(hands, moves, NoWin(ready=()))


def test_folding_before_the_draw_is_information():
    hands, moves, result = ending("1 draw 9m, 1 discard 4p", exhaustive(0))
    moves = moves.replace("0 pass ?", "0 draw 4p, 0 riichi 4p", 1)
    (note,) = notes(hands, moves, result)
    assert (note.code, note.grade) == ("missed-tenpai", "info")
    assert "East's riichi" in note.message
