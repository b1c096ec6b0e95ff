"""The sample score sheets, and ways to save and read a sheet."""

import io

import openpyxl

import parsers
from analyzer.files.checking import replay_source
from parsers.options import ReadOptions
from parsers.sources import Source
from tests.conftest import ROOT

SHEETS = ROOT / "tests" / "fixtures" / "sheets"
TOTALS = ("totals-column-per-member", "totals-row-per-game", "totals-row-per-player")
EVERY_SHEET = (*TOTALS, "hands-riichi", "hands-hong-kong")
GAME_HEADER = "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4\n"
HAND_HEADER = "Date,Game,East,South,West,North,Outcome,Winner,Discarder,Han,Fu,Riichi,Tenpai\n"


def sample(name):
    return (SHEETS / f"{name}.csv").read_text("utf-8")


def hands(*rows, header=HAND_HEADER):
    """One game of Aiko, Ben, Chen and Dara. Each row starts at its outcome."""
    return header + "".join(f"2026-09-24,1,Aiko,Ben,Chen,Dara,{row}\n" for row in rows)


def workbook(**pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in pages.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(data, rules=None, **options):
    """The sheet's refereed games, and its faults as text."""
    chosen = ReadOptions(rules=rules and parsers.load_rules(rules), **options)
    results = replay_source(Source("", data.encode() if isinstance(data, str) else data), chosen)
    faults = [result for result in results if isinstance(result, parsers.ReadError)]
    return [result for result in results if result not in faults], list(map(str, faults))


def scores(data, rules=None, **options):
    """Each game's day and final scores by name, from a sheet without faults."""
    games, faults = read(data, rules, **options)
    assert faults == []
    assert all(game.valid and game.finished for game in games)
    return [
        (
            str(game.record.date)[:10],
            dict(zip(game.record.players, game.standing.scores, strict=True)),
        )
        for game in games
    ]
