"""What happens at real tables, tapped on the pad's own script."""

import json
from pathlib import Path

import pytest

from analyzer.recording.changes import load_sheet, saved_game
from analyzer.recording.choices import rule_sets
from dashboards.components.scorepad.menus import keyboard
from tests.dashboards.pad.room import LOBBY, RECORD

pytestmark = pytest.mark.slow

EARLIER = Path(__file__).parents[2] / "fixtures/version-1/pad.json"
BO, CY, DI = ("Bo", "Ann", "4 fan"), ("Cy", "Ann", "3 fan"), ("Di", "Cy", "5 fan")
SAVED = "Saved to the club"


def wins(tab):
    """Each hand's winner and fan, as the club has them."""
    sheet = load_sheet(tab.room.club, tab.game)
    return [(sheet.players[e.wins[0].seat], e.wins[0].han) for e in sheet.hands.values()]


def results(tab):
    return saved_game(tab.room.club, tab.game).results


@pytest.fixture
def phones(room):
    """Two phones with one game open, after its first hand."""
    first = room.start("A").enter(*BO).sync()
    return first, room.open("B", first.address)


def test_a_hand_that_the_save_overtook_stays_in_view_and_gets_in(room, phones):
    a, b = phones
    b.enter(*CY).save()
    assert SAVED in a.save().sync().text
    for _ in range(2):
        assert SAVED not in b.sync().text
        assert "On this phone Cy won from Ann · 3 fan" in b.text
        b.reload()
    assert results(a) == (-32, 64, -16, -16)
    assert SAVED in b.sync().tap("Reopen the game and put it in").sync().text
    assert [game.results for game in room.club.games.find()] == [(-48, 56, 16, -24)]
    assert room.unsent("B") == []


def test_a_hand_for_a_discarded_game_brings_the_game_back(phones):
    a, b = phones
    b.enter(*CY)
    assert "Record a game" in a.tap("Discard", "Discard the game").sync().text
    b.sync().tap("Bring the game back and put it in").sync()
    assert wins(b) == [("Bo", 4), ("Cy", 3)]


def test_a_game_that_the_club_has_lost_goes_back_in_from_the_phone(room):
    tab = room.start("A", "hkma").enter(*BO).sync().enter(*CY)
    rules = load_sheet(room.club, tab.game).rules
    room.club.drafts.delete(tab.game)
    assert "This phone still has its 2 hands" in tab.sync().text
    assert "East 3" in tab.tap("Put the game back").sync().text
    assert (wins(tab), load_sheet(room.club, tab.game).rules) == ([("Bo", 4), ("Cy", 3)], rules)


def test_the_phone_follows_a_restored_backup(room, phones):
    a, _ = phones
    earlier = room.club.drafts.load(a.game)
    a.enter(*CY).sync()
    room.club.drafts.save(a.game, earlier)
    assert len(a.sync().rows) == 1


def test_a_hand_does_not_replace_final_scores_unseen(room):
    a = room.start("A", by="Final scores only")
    b = room.open("B", a.address).enter(*BO).save()
    for name, score in {"Ann": "100", "Bo": "-100", "Cy": "0", "Di": "0"}.items():
        a.type(f"Score of {name}", score)
    a.save().sync()
    b.sync().tap("Reopen the game and put it in").sync().tap("Back to the game")
    assert "saved with final scores only" in b.text
    assert results(a) == (100, -100, 0, 0)


def test_a_game_is_not_saved_or_discarded_over_a_hand_that_the_phone_has_not_seen(room, phones):
    a, b = phones
    for hand, taps in (
        (CY, ("End now", "Save to the club")),
        (DI, ("Discard", "Discard the game")),
    ):
        b.enter(*hand).sync()
        assert "has changed since you last saw it" in a.tap(*taps).sync().text
        a.tap("Back to the game")
    assert (len(wins(a)), load_sheet(room.club, a.game).ended) == (3, None)


def test_a_second_tab_keeps_the_first_tabs_unsent_hand(room, phones):
    first, _ = phones
    second = room.open("A", first.address)
    first.enter(*CY)
    second.tap("Di", within="Who won?")  # before it has heard of the other's hand
    second.tap("Two hands: this phone's came later").enter(*DI)
    assert wins(room.open("A", first.address)) == [("Bo", 4), ("Cy", 3), ("Di", 5)]


def test_unsent_hands_go_without_their_game_being_opened(room, phones):
    a, b = phones
    a.enter(*CY)
    room.open("A")
    assert wins(b) == [("Bo", 4), ("Cy", 3)]


def test_a_hand_that_is_held_up_is_pointed_out_from_another_game(room, phones):
    a, b = phones
    b.enter(*CY)
    a.save().sync()
    assert "not all sent yet" in room.open("B").text
    assert "Cy won from Ann" in room.start("B").tap("Open that game").text


def test_a_browser_without_storage_keeps_its_hands_while_the_page_is_open(room):
    tab = room.start("A", full=True).enter(*BO)
    address = tab.address
    assert "only while this page stays open" in tab.happen("wait").happen("wait").text
    tab.tap("All games").sync()
    assert wins(room.open("B", address)) == [("Bo", 4)]


def test_a_hand_that_two_phones_fill_in_is_paid_once(phones):
    a, b = phones
    b.fill(*CY)
    a.enter(*CY).sync()
    assert not b.sync().find("Confirm hand")
    b.tap("One hand: count it once").sync()
    assert wins(a) == [("Bo", 4), ("Cy", 3)]


def test_a_hand_just_like_the_other_phones_last_is_asked_about(phones):
    a, b = phones
    assert "just like this one" in b.fill(*BO).text
    b.tap("Two hands: this phone's came later", "Confirm hand").sync().enter(*BO).sync()
    assert wins(a) == [("Bo", 4)] * 3


@pytest.mark.parametrize("confirmed", [True, False])
@pytest.mark.parametrize(
    ("answer", "then"),
    [
        ("One hand: keep the game's", [("Cy", 3)]),
        ("One hand: use this phone's", [("Di", 5)]),
        ("Two hands: this phone's came first", [("Di", 5), ("Cy", 3)]),
        ("Two hands: this phone's came later", [("Cy", 3), ("Di", 5)]),
    ],
)
def test_the_table_says_what_two_entries_for_one_place_are(phones, confirmed, answer, then):
    a, b = phones
    b.fill(*DI).tap(*["Confirm hand"] * confirmed)
    a.enter(*CY).sync()
    b.sync().tap(answer)
    b.tap(*filter(b.can, ["Confirm hand", "Save the correction"])).sync()
    assert wins(a) == [("Bo", 4), *then]


def test_deleting_a_second_entry_of_a_hand_leaves_the_first(phones):
    a, b = phones
    b.enter(*CY).tap("Undo last hand", "Leave it out")
    a.enter(*CY).sync()
    b.sync().tap("One hand: count it once").sync()
    assert wins(a) == [("Bo", 4), ("Cy", 3)]


def test_a_late_hand_goes_to_the_end_in_one_tap(phones):
    a, b = phones
    b.enter(*DI)
    a.enter(*CY).enter(*BO).sync()
    b.sync().tap("This phone's is the latest of all").sync()
    assert [name for name, _ in wins(a)] == ["Bo", "Cy", "Bo", "Di"]


def test_an_earlier_hand_can_be_corrected_to_let_a_refused_one_in(room):
    a = room.start("A", "tenhou").enter("Bo", "Ann", "5 han").sync()
    a.enter("Bo", "Ann", "Yakuman").enter("Cy", "Di", "5 han").sync()
    assert "The game is over before this hand" in a.text
    a.press(a.rows[1]).tap("5 han", "Save the correction").sync()
    a.tap("Send it again").sync()
    assert wins(a) == [("Bo", 5), ("Bo", 5), ("Cy", 5)]


@pytest.mark.parametrize("typed", ["-2500", "−2,500", "－２５００", "▲2500", "2500-", " - 2 500"])
def test_a_typed_minus_counts(room, typed):
    tab = room.start("A", "tenhou", by="Final scores only")
    for name, score in {"Ann": "60000", "Bo": typed, "Cy": "20.000", "Di": "+22500"}.items():
        tab.type(f"Score of {name}", score)
    assert tab.find("Minus: Bo").on
    tab.save().sync()
    assert saved_game(room.club, tab.game).scores == (60000, -2500, 20000, 22500)


@pytest.mark.parametrize("typed", ["30.0", "3e2", "1-2", "123456789", "30k"])
def test_a_score_that_is_not_whole_points_is_not_guessed_at(room, typed):
    tab = room.start("A", "tenhou", by="Final scores only")
    for name, score in {"Ann": typed, "Bo": "-100", "Cy": "-100", "Di": "-100"}.items():
        tab.type(f"Score of {name}", score)
    assert "in whole points" in tab.sync().text
    assert not tab.can("Save to the club")


def test_a_game_that_is_over_is_not_called_saved_until_it_counts(room):
    tab = room.start("A", "tenhou").enter("Bo", "Ann", "Yakuman").sync()
    assert tab.text.startswith("Game over Not counted yet")
    assert "Saved" not in tab.text + tab.save().text
    assert (SAVED in tab.sync().text, room.club.games.count()) == (True, 1)


@pytest.mark.parametrize("then", ["Confirm hand", "Leave it out"])
def test_undo_keeps_the_riichi_of_the_hand_in_play(room, then):
    tab = room.start("A", "tenhou").tap("Riichi: Bo").enter("Bo", "Ann", "5 han").sync()
    tab.tap("Riichi: Di", "Undo last hand").sync().reload().sync()
    assert [c.label for c in tab.controls if c.kind == "stick" and c.on] == ["Riichi: Bo"]
    tab.tap(then).sync().enter("Cy", "Di", "5 han").sync()
    riichi = [entry.riichi for entry in load_sheet(room.club, tab.game).hands.values()]
    assert riichi == [(1,)] * (then == "Confirm hand") + [(3,)]


def test_a_forgotten_hand_is_inserted_and_another_deleted(phones):
    a, b = phones
    a.enter(*CY).sync()
    b.sync().enter("Ann", "Bo", "6 fan")
    a.press(a.rows[1]).tap("Insert a hand before it").fill(*DI).tap("Insert the hand").sync()
    assert wins(a) == [("Bo", 4), ("Di", 5), ("Cy", 3)]
    a.press(a.rows[0]).tap("Delete it", "Delete the hand").sync()
    assert wins(b.sync()) == [("Di", 5), ("Cy", 3), ("Ann", 6)]


def test_hands_follow_a_player_whose_name_and_seat_are_mended(room):
    a = room.start("A", "tenhou").enter("Bo", "Cy", "5 han").sync()
    b = room.open("B", a.address).tap("Riichi: Bo").enter("Ann", "Di", "5 han")
    a.tap("Names and seats").type("South", "Bob").tap("Move up: Bob", "Save the change").sync()
    b.sync().save().sync()
    game = saved_game(room.club, a.game)
    # Bob dealt first, so he collects as the dealer, and Ann wins with a honba and his stick.
    assert game.players == ("Bob", "Ann", "Cy", "Di")
    assert game.scores == (36000, 34300, 13000, 16700)


def test_the_hand_to_confirm_shows_its_flowers(room):
    tab = room.start("A").fill("Bo", "Self-drawn", "Tap the tiles").tap("flower 2", "season 3")
    tab.tap(*(f"{n}p" for n in "12345678911122"), within="Tiles").sync().tap("Use this hand")
    assert tab.find("Change the tiles").tiles[-2:] == ["2f", "7f"]


def test_clear_clears_the_calculators_honba(room):
    keyboards = {key: keyboard(one.rules) for key, one in rule_sets(()).items()}
    data = RECORD | {"page": "calculator", "keyboards": keyboards}
    tab = room.open("A", data=data).tap("Riichi", within="Game").tap("Honba: one more")
    assert tab.can("Honba: one fewer")
    assert not tab.tap("Clear").can("Honba: one fewer")


@pytest.fixture
def earlier(room):
    """Version 0.1.0 with a hand made but not confirmed, two more, an undo and a correction."""
    kept = json.loads(EARLIER.read_text(encoding="utf-8"))
    room.club.drafts.save(kept["game"], kept["draft"])
    room.store("A", {key: json.dumps(value) for key, value in kept["storage"].items()})
    return kept["game"]


def test_what_the_first_release_stored_opens_whole(room, earlier):
    tab = room.open("A", f"{LOBBY}?draft={earlier}")
    assert wins(tab) == [("Bo", 8), ("Cy", 3), ("Di", 5)]
    tab.reload().sync().tap("Confirm hand").sync()
    assert wins(tab)[3:] == [("Ann", 7)]


def test_its_hand_that_another_phone_overtook_is_asked_about(room, earlier):
    ((key, kept),) = json.loads(EARLIER.read_text(encoding="utf-8"))["storage"].items()
    kept |= {"unsent": kept["unsent"][1:2], "game": kept["game"] | {"revision": 3}}
    room.store("A", {key: json.dumps(kept)})
    assert "One hand, or two?" in room.open("A", f"{LOBBY}?draft={earlier}").text


def test_its_changes_outlast_a_game_that_it_discarded(room, earlier):
    room.club.drafts.delete(earlier)
    tab = room.open("A", f"{LOBBY}?draft={earlier}").tap("Put the game back").sync()
    assert wins(tab) == [("Bo", 8), ("Cy", 3), ("Di", 5)]
