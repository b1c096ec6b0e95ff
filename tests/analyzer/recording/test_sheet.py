import random

import pytest

import analyzer
import parsers
from analyzer.recording import choices
from analyzer.recording.entries import Entry, EntryError, Winner
from analyzer.recording.sheet import finish, play
from analyzer.replaying import family_for
from parsers.model.events import DrawReason
from parsers.model.record import Depth
from parsers.model.rules import Length
from tests.analyzer.recording.tables import sheet, tiles, win

DOUBLE_RON = Entry("win", riichi=(3,), source=0, wins=(Winner(3, 1, 30), Winner(1, 2, 30)))
NAGASHI = Entry("draw", reason=DrawReason.NAGASHI_MANGAN, seats=(1,))
TWO_YAKUMAN = tiles("11122z", "pung:555z", "pung:666z", "pung:777z")
FLUSH = tiles("123456789p11z", "pung:777z", flowers="2f")


@pytest.mark.parametrize(
    ("rules", "entry", "changes", "then"),
    [
        ("tenhou", win(1, 2, 3, 30, riichi=(1, 3)), (0, 4900, -3900, -1000), ("East 2", 0, 0)),
        ("tenhou", win(0, 0, 5), (12000, -4000, -4000, -4000), ("East 1", 1, 0)),
        ("tenhou", win(1, 1, 13, liable=2), (0, 32000, -32000, 0), None),
        ("tenhou", win(1, 1, 26, liable=2), (0, 64000, -64000, 0), None),
        ("wrc", win(1, 3, 26, liable=2), (0, 64000, -16000, -48000), ("East 2", 0, 0)),
        ("mahjong-soul", win(1, 3, tiles=TWO_YAKUMAN, liable=2), (0, 64000, -16000, -48000), None),
        ("tenhou", win(1, 3, 26), (0, 64000, 0, -64000), None),
        ("tenhou", DOUBLE_RON, (-3000, 3000, 0, 0), ("East 2", 0, 0)),
        ("tenhou", Entry("draw", riichi=(1,)), (-1000, 2000, -1000, -1000), ("East 2", 1, 1)),
        ("tenhou", Entry("draw", ready=(0, 2)), (1500, -1500, 1500, -1500), ("East 1", 1, 0)),
        ("tenhou", Entry("draw", reason=DrawReason.FOUR_RIICHI), (-1000,) * 4, ("East 1", 1, 4)),
        ("tenhou", NAGASHI, (-4000, 8000, -2000, -2000), ("East 2", 1, 0)),
        (
            "tenhou",
            Entry("penalty", seats=(1,), riichi=(2,)),
            (4000, -8000, 2000, 2000),
            ("East 1", 0, 0),
        ),
        ("tenhou-sanma", win(1, 1, 5), (-4000, 6000, -2000), ("East 2", 0, 0)),
        ("hkos", win(1, 0, 4), (-32, 64, -16, -16), ("East 2", 0, 0)),
        ("hkos", win(0, 0, 3, liable=2), (48, 0, -48, 0), ("East 1", 0, 0)),
        ("hkos", Entry("draw"), (0, 0, 0, 0), ("East 1", 0, 0)),
        ("hkos", Entry("penalty", seats=(3,)), (128, 128, 128, -384), ("East 1", 0, 0)),
        ("hkma", Entry("penalty", seats=(3,), fine=50), (50, 50, 50, -150), ("East 2", 0, 0)),
        ("hkma", win(1, 2, 3), (0, 32, -32, 0), ("East 2", 0, 0)),
        ("hkma", win(1, 2, 3, robbed=True), (0, 48, -48, 0), ("East 2", 0, 0)),
        ("hkos", win(1, 1, tiles=FLUSH), (-32, 96, -32, -32), ("East 2", 0, 0)),
    ],
)
def test_one_hand_moves_scores_and_deal(rules, entry, changes, then):
    game = play(sheet(rules, entry))
    assert tuple(score - game.rules.start_points for score in game.hands[0].scores) == changes
    following = game.next_position
    assert (following and (following.label, following.honba, following.sticks)) == then


@pytest.mark.parametrize(
    ("rules", "entry", "why"),
    [
        ("tenhou", win(1, 2, 2, 20), "has that value"),
        ("tenhou", win(1, 1, 2, 25), "has that value"),
        ("tenhou", win(1, 2, 3), "has that value"),
        ("tenhou", win(1, 2, 5, liable=3), "nobody is liable"),
        ("mahjong-soul", win(1, 2, 26, liable=3), "enter the tiles"),
        ("tenhou", win(1, 2, 13, liable=1), "winner cannot be"),
        ("tenhou", win(1, 2, tiles=tiles("123m789p11456s", "chow:789m")), "no yaku"),
        ("tenhou", win(1, 2, tiles=tiles("123m")), "short of tiles"),
        ("tenhou", Entry("win"), "needs its winner"),
        ("tenhou", Entry("draw", reason=DrawReason.NAGASHI_MANGAN), "who has nagashi"),
        ("tenhou", Entry("penalty"), "who is penalised"),
        ("tenhou-sanma", win(3, 0, 5), "only 3 seats"),
        ("wrc", DOUBLE_RON, "2 players cannot win"),
        ("wrc", NAGASHI, "no such draw"),
        ("hkos", win(1, 2, 2), "has that value"),
        ("hkos", win(1, 2, tiles=tiles("123m456789p12311s", flowers="1f")), "below the minimum"),
        ("hkma", Entry("penalty", seats=(1,)), "name no fine"),
    ],
)
def test_what_cannot_be_is_refused(rules, entry, why):
    with pytest.raises(EntryError, match=why):
        play(sheet(rules, entry))


def test_riichi_needs_a_stick_where_the_rules_say_so():
    with pytest.raises(EntryError, match="South has too few points"):
        play(sheet("tenhou", Entry("draw", riichi=(1,)), start_points=900))
    assert play(sheet("ema", Entry("draw", riichi=(1,)), start_points=900)).valid


def test_tiles_are_scored_with_the_winds_and_riichi_of_the_moment():
    hand = tiles("23567m111z34555s4m", dora="1m")
    game = finish(sheet("tenhou", win(1, 0, 1, 30), win(1, 3, tiles=hand, riichi=(1,))))
    stored = parsers.read_bytes(parsers.dumps(game.record), "game.json")[0]
    claimed = stored.hands[1].events[0]
    assert dict(claimed.patterns) == {"riichi": 1, "seat_wind": 1, "round_wind": 1, "dora": 1}
    assert (claimed.points, len(claimed.concealed)) == (12000, 13)
    assert stored.depth is Depth.HANDS


def test_double_riichi_puts_down_a_stick():
    hand = tiles("23567m123p34555s4m", flags=("double_riichi",))
    assert play(sheet("tenhou", win(1, 2, tiles=hand))).record.hands[0].riichi == (1,)


def test_a_correction_that_would_undo_a_later_hand_names_it():
    played = sheet("tenhou", win(1, 2, 1, 30), win(1, 2, 1, 30))
    with pytest.raises(EntryError, match="hand 2 would not stand: the game is over"):
        play(played.with_hand("hand0", win(1, 2, 13)), changed="hand0")


def test_a_game_ended_early_is_saved_as_timed():
    game = finish(sheet("ema", Entry("draw", riichi=(2,)), Entry("penalty", seats=(0,))))
    assert game.rules.length is Length.TIMED
    assert game.standing.scores == (29000, 29000, 33000, 29000)
    assert game.standing.results == (-26, -6, 18, -6)


def test_final_scores_may_be_totals_or_gains():
    totals = finish(sheet("hkos"), (2100, 1950, 1800, 2150))
    assert totals.standing == finish(sheet("hkos"), (100, -50, -200, 150)).standing
    assert (totals.record.depth, totals.standing.places) == (Depth.TOTALS, (2, 3, 4, 1))


@pytest.mark.parametrize(
    ("entries", "scores", "why"),
    [
        ((), None, "no hand to save"),
        ((), (30000, 30000, 30000, 9000), "add up to 99,000, not 100,000"),
        ((), (321, 279, 250, 150), "in full"),
        ((), (50000, 50000), "4 scores"),
        ((Entry("draw"),), (25000,) * 4, "has hands"),
    ],
)
def test_an_end_that_cannot_be_is_refused(entries, scores, why):
    with pytest.raises(EntryError, match=why):
        finish(sheet("tenhou", *entries), scores)


@pytest.mark.parametrize("key", choices.rule_sets(()))
def test_whatever_is_on_offer_makes_a_game_that_reads_back_valid(key):
    chance, played = random.Random(key), sheet(key)
    rules = played.rules
    for number in range(25):
        seat, source = chance.randrange(rules.seats), chance.randrange(rules.seats)
        size = chance.choice(
            [s for s in family_for(rules).scorer.sizes(seat == source) if s.han < 7]
        )
        reason = chance.choice(choices.draw_reasons(rules))
        entries = [
            win(seat, source, *size),
            Entry("draw", reason=reason, ready=(source,), seats=(seat,)),
            Entry("penalty", seats=(seat,), fine=10),
        ]
        entry = chance.choices(entries, (6, 2, 1))[0]
        if getattr(rules, "riichi_needs_points", False) and reason is DrawReason.FOUR_RIICHI:
            entry = entries[0]
        played = played.with_hand(str(number), entry)
        if play(played).next_position is None:
            break
    game = finish(played)
    again = analyzer.replay(parsers.read_bytes(parsers.dumps(game.record), "game.json")[0])
    assert again.valid
    assert again.standing == game.standing is not None
