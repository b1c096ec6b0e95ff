"""A score sheet waits on the Games page until its reading is confirmed."""

import json
import re

import pytest

import parsers
from dashboards.components.preview import wording
from dashboards.components.preview.wording import ROLE_GROUPS
from parsers.formats.sheets.spellings import same_people
from parsers.sheet_layout import TOLD_ROLES, Answer, Topic
from tests.analyzer.club.store.clubs import log
from tests.dashboards.shell import SHEET, labelled, opened, plain, press, sound, start
from tests.dashboards.test_games import HEADER, samples, take
from tests.parsers.sheets import SHEETS

pytestmark = pytest.mark.slow

NETS = "Date,Aiko,Benoît,Chen,Dara\n2026-03-07,52,8,-22,-38\n"
MORE = "2026-03-21,-16,-52,6,62\n"


@pytest.fixture
def club(monkeypatch, tmp_path):
    monkeypatch.setattr("streamlit.switch_page", lambda *_, **__: None)
    return start(monkeypatch, tmp_path)


def dropped(club, **files):
    """The Games page, once these files have been given."""
    page = opened("games")
    texts = {f"{name}.csv": d.encode() if isinstance(d, str) else d for name, d in files.items()}
    page.session_state["intake"], page.session_state["batch"] = take(club, texts), 1
    return sound(page.run())


def said(page):
    texts = [each.value for each in (*page.markdown, *page.caption, *page.warning, *page.error)]
    pieces = (each.proto.body for each in page.get("html") if 'class="pv ' in each.proto.body)
    texts += [re.sub("<[^>]*>", " ", piece) for piece in pieces]
    return " ".join(plain(" ".join(texts)).split())


def choose(page, question, value):
    (pills,) = (each for each in page.get("button_group") if question in plain(each.label))
    return sound(pills.set_value(value).run())


def add(page, label):
    press(page, label).session_state["intake"].wait(None)
    return sound(page.run())


def test_every_role_has_a_name_on_the_page():
    assert sorted(role for group in ROLE_GROUPS.values() for role in group) == sorted(TOLD_ROLES)


def test_logs_go_in_and_the_sheet_waits_until_it_is_cancelled(club):
    page = dropped(club, log=samples("chombo.json")["chombo.json"], nets=NETS)
    assert club.games.count() == 3 and "The other files have been read. Added: 1" in said(page)
    assert labelled(page.button, "Add").disabled
    assert press(page, "Cancel").title[0].value == "Games" and club.games.count() == 3


def test_an_answer_shows_its_standings_and_the_next_copy_goes_straight_in(club):
    page = choose(dropped(club, nets=NETS), "add up to 0", "gains")
    assert "Aiko 82,000 +67.0" in said(page)
    page = choose(page, "add up to 0", "results")
    assert "1 Aiko 2 +79.1" in said(page) and club.games.count() == 2
    add(page, "Add 1 game")
    later = take(club, {"nets (2).csv": (NETS + MORE).encode()})
    assert later.preview is None and later.summary() == "Added: 1 · Already there: 1"
    assert take(club, {"nets.csv": (NETS + MORE).replace("Chen", "CHEN").encode()}).preview


def test_a_forgotten_sheet_is_asked_about_again(club):
    add(choose(dropped(club, nets=NETS), "add up to 0", "results"), "Add 1 game")
    press(opened("admin"), "Forget")
    assert take(club, {"nets.csv": NETS.encode()}).preview


def test_what_becomes_of_each_game_is_shown(club):
    first, second = SHEET.splitlines()[1:]
    mended = second.replace("55300,Chen,-2300", "54300,Chen,-1300")
    rows = [
        first,
        mended,
        "2026-10-20,Aiko,1,B,2,C,3,D,4",
        first.replace("09-03,Aiko", "10-21,Zoë"),
    ]
    text = said(dropped(club, sheet="\n".join([HEADER, *rows, "Kept by Dara"])))
    for part in (
        "Rows to mend: 1 Updated: 1 New: 1 Already there: 1 New members: 1",
        "The club has this, on 17 Oct 2026: Dara 55,300",
        "Row 4: the scores add up to",
        "New members: Zoë",
        "No game was found in row 6",
        "The uma is +15 / +5 / -5 / -15",
    ):
        assert part in text.replace("**", "")


def test_names_are_merged_or_kept_apart_as_chosen(club):
    page = dropped(club, new=f"{HEADER}\n2026-11-01,AIKO,42200,Benoit,31000,Chen,28800,Dara,18000")
    add(choose(page, "“AIKO” the same person as “Aiko”", "AIKO"), "Add 1 game")
    aliases = {member.name: member.aliases for member in club.members.all()}
    assert (aliases["AIKO"], aliases["Benoît"]) == ((), ("Benoit",))
    assert club.history.lines()[0].text == "Counted Benoit as Benoît"


def test_a_log_with_a_name_like_a_members_says_so(club):
    intake = take(club, {"a.json": parsers.dumps(log(players=("aiko", *"XYZ")))})
    assert intake.summary() == "Names alike: 1 · Added: 1"


def test_an_answer_stands_for_files_with_one_header_until_they_get_their_own(club):
    files = {"a.csv": NETS, "b.csv": NETS.splitlines()[0] + "\n" + MORE}
    preview = take(club, {name: text.encode() for name, text in files.items()}).preview
    first, second = preview.trial().sheets
    preview.answer(first, Answer(Topic.FIGURES, "", "results"))
    assert [outcome.rules for outcome in preview.trial().outcomes] == ["ema", "ema"]
    preview.answer(second, Answer(Topic.FIGURES, "", "hong-kong"))
    assert [outcome.rules for outcome in preview.trial().outcomes] == ["ema", "hkos"]


def test_the_preview_follows_the_club(club):
    preview = take(club, {"again.csv": SHEET.encode()}).preview
    assert preview.trial() is preview.trial()
    club.history.undo(1)
    assert [outcome.status for outcome in preview.trial().outcomes] == ["added", "added"]


def test_a_table_that_is_no_sheet_yet_shows_its_columns(club):
    page = dropped(club, odd="Foo,Bar,Baz\nx,1,2\ny,3,4\n")
    (sheet,) = (json.loads(each.proto.json) for each in page.get("bidi_component"))
    assert [column["role"] for column in sheet["columns"]] == ["ignore"] * 3
    assert "No games were found yet" in said(page)


def test_no_case_gets_advice_for_the_command_line(club):
    files = sorted(file for file in (SHEETS / "cases").iterdir() if file.suffix != ".jsonl")
    page = dropped(club, **{file.stem: file.read_bytes() for file in files})
    for number in range(len(files)):
        text = said(sound(labelled(page.selectbox, "Sheet").set_value(number).run()))
        assert "--" not in text and "paifu " not in text


@pytest.mark.parametrize("member", ["GREG HAL", "Greg Hall"])
def test_a_name_like_a_members_is_asked_about_as_one_person_or_two(member):
    asked = []
    same_people([["Greg Hal"]], {member: member}, asked.append, online=False)
    (question,) = asked
    choices = [wording.choice(question, value) for value in question.choices]
    assert choices == [f"The same person: {member}", "Another person"]
