"""The catalogues, and the commands, reports and blank sheets in each language."""

import csv
import io
import re
from contextlib import nullcontext
from functools import cache, partial

import pytest
from babel.messages import Catalog
from rich.cells import cell_len

import parsers
from analyzer.club.store import Club
from dashboards.components.table import data
from dashboards.server import games
from parsers.formats.sheets.templates import OUTCOMES, template
from parsers.languages import languages, nearest
from parsers.messages import msg, numeral, speaking, tr
from tests import catalogues, marking
from tests.cli.run import paifu
from tests.conftest import ROOT

SAMPLES = ROOT / "sample_logs"
OTHERS = languages()[1:]
source = cache(marking.extracted)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "ja", "zh-Hant"])
def test_a_catalogue_is_whole_and_fresh(language):
    assert [*catalogues.faults(catalogues.loaded(language), source())] == []


def test_what_is_wrong_with_a_catalogue_is_found():
    due, known = Catalog("en"), Catalog("fr")
    for text in ("Absent", "Empty", "{n:,} won", "{name} lost", "Fine"):
        due.add(text)
    pairs = {
        "Empty": "",
        "{n:,} won": "{n} gagne",
        "{name} lost": "perdu",
        "Fine": "Bien",
        "Old": "x",
    }
    for pair in pairs.items():
        known.add(*pair)
    kinds = sorted(fault.partition(":")[0] for fault in catalogues.faults(known, due))
    assert kinds == ["missing"] * 2 + ["other placeholders"] * 2 + ["stale"]


def test_the_nearest_language():
    tags = (["de", "fr-CA;q=0.8"], ["ja_JP.UTF-8"], ["zh-HK"], ["en-US", "fr"], ["C"])
    assert [*map(nearest, tags)] == ["fr", "ja", "zh-Hant", "en", None]


def test_numbers_have_the_readers_signs():
    kept = numeral(12345.5, "+,.1f"), msg("{low} to {high}", low=1.5, high="3,000")
    with speaking("fr"):
        assert [str(kept[0]), str(numeral(0.25, ".0%"))] == ["+12\u202f345,5", "25\xa0%"]
        assert "1,5" in str(kept[1]) and "3,000" in str(kept[1])
    assert kept[0] == "+12,345.5"


def test_the_option_comes_before_the_variable_and_that_before_the_system(monkeypatch):
    def said(*more):
        return paifu("check", SAMPLES / "furiten-ron.xml", *more).out

    told = {language: said("--lang", language) for language in languages()}
    assert len({*told.values()}) == len(told)
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert said() == told["ja"]
    monkeypatch.setenv("PAIFU_LANG", "fr")
    assert (said(), said("--lang=zh-Hant")) == (told["fr"], told["zh-Hant"])
    assert "Referee games" not in paifu("--help").out
    assert paifu("rules", "--lang", "xx").status == paifu("rules", "--lang").status == 2


@pytest.mark.parametrize("language", OTHERS)
def test_no_json_changes(language):
    for command in (("check", "--json"), ("review", "--json"), ("convert",)):
        run = (command[0], SAMPLES / "furiten-ron.json", *command[1:])
        assert paifu(*run, "--lang", language).out == paifu(*run).out != ""


@pytest.mark.parametrize("language", OTHERS)
def test_a_filled_blank_sheet_gives_the_same_games(language):
    def read_in(spoken):
        with speaking(spoken):
            ron, tsumo, draw, _ = str(OUTCOMES["riichi"]).split(",")
            discard, drawn, *_ = str(OUTCOMES["hong-kong"]).split(",")
            start = "2026-03-01,1,Aiko,Ben,Chen,Dara"
            rows = {
                "totals": ["2026-03-01,Aiko,42000,Ben,30000,Chen,18000,Dara,10000"],
                "riichi": [
                    f"{start},{rest}"
                    for rest in (
                        f"{ron},Ben,Chen,3,30,Ben,,",
                        f"{tsumo},Dara,,2,30,,,",
                        f"{draw},,,,,,Aiko,",
                    )
                ],
                "hong-kong": [
                    f"{start},{rest}" for rest in (f"{discard},Ben,Chen,4,,", f"{drawn},Dara,,3,,")
                ],
            }
            sheets = [template(kind) + "\n".join(lines).encode() for kind, lines in rows.items()]
            blank = template("riichi", workbook=True)
        with pytest.raises(parsers.ReadError, match="a score sheet with no games"):
            parsers.read_bytes(blank)
        titles = next(csv.reader(io.StringIO(sheets[1].decode("utf-8-sig"))))
        return titles, [parsers.read_bytes(sheet) for sheet in sheets]

    (titles, read), (english, due) = read_in(language), read_in("en")
    assert read == due and titles != english


def test_a_report_takes_the_clubs_language_unless_told_and_no_review_is_lost(tmp_path):
    club = ("--club", tmp_path / "club")
    paifu("import", SAMPLES / "mistakes.json", *club, "-j1", "--lang", "fr")
    paifu("club", "review", *club, "-j1", "--lang", "fr")
    paifu("club", "settings", *club, "--language", "ja")
    for language, told in (("ja", ()), ("zh-Hant", ("--lang", "zh-Hant"))):
        paifu("report", *club, "-o", tmp_path / "report.html", *told)
        with speaking(language):
            page = (tmp_path / "report.html").read_text("utf-8")
            assert f'lang="{language}"' in page and tr("Made with Paifu") in page
            assert Club(club[1]).reviews.pending() == []


def test_a_terminal_table_lines_up_in_wide_characters(tmp_path):
    club = ("--club", tmp_path / "club")
    paifu("import", SAMPLES / "club-season.zip", *club, "-j1")
    table = paifu("stats", *club, "--lang", "ja").out.split("\n\n")[1].splitlines()
    assert len(table) > 4 and not table[0].isascii() and len({*map(cell_len, table)}) == 1


def test_a_replay_in_another_language_is_not_reviewed_again(monkeypatch):
    key, sample = next(iter(games.samples().items()))
    game, reviewer = games.sample_replay(sample), partial(games.review_of, key)
    english, french = [], []
    monkeypatch.setattr(data, "_packed_game", data._packed_game.__wrapped__)
    data.send_game(game, english.append, nullcontext, reviewer)
    monkeypatch.setattr(games, "review_game", None)
    with speaking("fr"):
        data.send_game(game, french.append, nullcontext, reviewer)
    assert len(french[-1]["notes"]) == len(english[-1]["notes"]) > 0
    assert french[-1]["notes"][0]["message"] != english[-1]["notes"][0]["message"]


@pytest.mark.parametrize(
    "command",
    [
        ("check", SAMPLES / "furiten-ron.json"),
        ("check", SAMPLES / "chombo.json"),
        ("review", SAMPLES / "mistakes.json", "--decisions"),
        ("score", "23567m2456p34889s"),
        ("seating", "--players", 9, "--rounds", 2),
    ],
    ids=lambda command: " ".join(str(word).rpartition("/")[2] for word in command),
)
def test_a_command_prints_no_english(command):
    said = paifu(*command, "--lang", "ja").out.replace(str(command[1]), "")
    names = "Beginner|Cautious|Closed|Fast|bot|tenhou|ema|furiten-ron"
    assert said and re.findall("[A-Za-z]{3,}", re.sub(names, "", said)) == []
