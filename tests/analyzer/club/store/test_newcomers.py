"""Names that look alike never become two members in silence."""

import pytest

import parsers
from analyzer.club.importing import import_sources
from analyzer.club.store import ClubError
from parsers.formats.sheets.answers import typed_answer
from parsers.model.names import likeness
from parsers.options import ReadOptions
from parsers.sheet_layout import Layout
from parsers.sources import Source
from tests.analyzer.club.store.clubs import last_entry, log, sheet
from tests.cli.run import paifu
from tests.parsers.sheets import GAME_HEADER


def row(day, *names):
    scores = (40000 + 100 * day, 31000, 29000 - 100 * day, 20000)
    return f"2026-03-{day:02}," + ",".join(f"{n},{s}" for n, s in zip(names, scores, strict=True))


def named(club, *files, answers=()):
    """The pairs that an import names, each with what it assumed."""
    sources = [Source(f"{abs(hash(data))}.txt", data.encode()) for data in files]
    options = ReadOptions(layout=Layout().answered(*map(typed_answer, answers)))
    outcomes = import_sources(club, sources, options, 1)
    return {one.subject: one.assumed for outcome in outcomes for one in outcome.lookalikes}


def members(club):
    return {member.name: member.aliases for member in club.members.all() if len(member.name) > 1}


@pytest.fixture
def club(club):
    sheet(club, row(1, "Aiko", "Benoît", "C", "D"))
    return club


LATER = GAME_HEADER + row(8, "AIKO", "Benoit", "C", "D")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Benoît", "BENOIT.", True),
        ("Jo-Ann", "jo ann*", True),
        ("山田 花", "山田花", True),
        ("Ａｉｋｏ", "aiko", True),
        ("Ann A", "Anna", False),
        ("かとう", "がとう", False),
        ("-", "*", False),
    ],
)
def test_what_looks_alike(one, other, alike):
    assert (likeness(one) == likeness(other)) is alike


def test_a_sheets_other_spelling_is_merged_named_and_can_be_undone(club):
    assert named(club, LATER) == {"AIKO": "Aiko", "Benoit": "Benoît"}
    assert members(club) == {"Aiko": ("AIKO",), "Benoît": ("Benoit",)}
    assert named(club, LATER + "\n" + row(9, "AIKO", "Benoit", "D", "C")) == {}
    club.history.undo(next(e.id for e in club.history.lines() if "AIKO" in e.text))
    assert named(club, LATER) == {} and "AIKO" in members(club)


@pytest.mark.parametrize("asked_first", [False, True])
def test_another_person_is_not_asked_about_again(club, asked_first):
    if asked_first:
        named(club, LATER)
    assert "AIKO" not in named(club, LATER, answers=["name AIKO=AIKO"])
    assert named(club, GAME_HEADER + row(9, "Aiko", "X", "Y", "Z"), LATER) == {}
    assert members(club) == {"Aiko": (), "AIKO": (), "Benoît": ("Benoit",)}
    assert named(club, GAME_HEADER + row(10, "aiko", "X", "Y", "Z")) == {"aiko": "aiko"}


@pytest.mark.parametrize(
    ("member", "typed", "asked"),
    [
        ("Greg Hall", "Greg Hal", True),
        ("Jon Smith", "Jon Smyth", True),
        ("Margaret", "Margraet", True),
        ("Aiko S", "Aiko T", False),
        ("Player 11", "Player 12", False),
        ("Anna", "Anne", False),
    ],
)
def test_a_name_one_letter_from_a_members_is_named_and_stays_apart(club, member, typed, asked):
    named(club, GAME_HEADER + row(8, member, *"XYZ"))
    later = GAME_HEADER + row(9, typed, *"UVW")
    assert named(club, later) == ({typed: typed} if asked else {})
    assert {member, typed} <= members(club).keys()
    named(club, later, answers=[f"name {typed}={member}"])
    games = {each.name: each.games for each in club.members.all()}
    assert (games[member], games.get(typed)) == (2, None)


def test_two_files_of_one_import_are_compared(club):
    files = (GAME_HEADER + row(day, name, *"XYZ") for day, name in ((8, "Zoë"), (9, "Zoe")))
    assert named(club, *files) == {"Zoe": "Zoë"}


def test_two_who_met_are_two(club):
    assert named(club, GAME_HEADER + row(8, "Aiko", "AIKO", "C", "D")) == {}
    assert {"Aiko", "AIKO"} <= members(club).keys()


def test_online_names_are_named_and_stay_apart(club):
    line = "L1000 | 20:10 | 四般南喰赤－ | BENOIT(+51.2) X(+7.8) Y(-21.0) Z(-38.0)"
    game = parsers.dumps(log(players=("aiko", "X", "Y", "Z"))).decode()
    assert named(club, line, game) == {"BENOIT": "BENOIT", "aiko": "aiko"}
    assert not any(members(club).values())


def test_a_mended_spelling_replaces_the_old_one(club):
    assert sheet(club, row(1, "Aiko", "Benoit", "C", "D")) == ["updated"]
    assert members(club) == {"Aiko": (), "Benoit": ()}
    assert club.history.lines()[0].id == last_entry(club) == 2


def test_a_game_from_elsewhere_in_another_spelling_counts_once(club):
    named(club, GAME_HEADER + row(1, "Aiko", "Benoit", "C", "D"))
    assert club.games.count() == 1 and len(members(club)) == 2


def test_a_spelling_that_came_only_with_a_duplicate_is_still_new(club):
    files = (GAME_HEADER + row(day, "AIKO", "Benoît", "C", "D") for day in (1, 8))
    assert named(club, *files) == {"AIKO": "Aiko"}


def test_a_member_is_not_renamed_to_look_like_another(club):
    with pytest.raises(ClubError, match="already"):
        club.members.rename("C", "benoit")


def test_the_command_names_the_pair(club, tmp_path):
    (tmp_path / "later.csv").write_text(LATER, "utf-8")
    run = paifu("import", tmp_path / "later.csv", "--club", club.path)
    assert "'AIKO' and 'Aiko' look alike" in run.out and "paifu club split" in run.out
