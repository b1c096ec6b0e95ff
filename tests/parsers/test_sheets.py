"""Sheets of final scores, and the ways in which any sheet gets saved."""

import contextlib
import csv
import datetime
import io
import random
import re
from collections import Counter

import openpyxl
import pytest

from parsers import load_rules
from parsers.formats.sheets.templates import TEMPLATES, template
from parsers.reading import parse_source
from parsers.sources import Source
from tests.conftest import ROOT
from tests.parsers.damage import damaged_bytes
from tests.parsers.sheets import EVERY_SHEET, GAME_HEADER, TOTALS, read, sample, scores, workbook

pytestmark = pytest.mark.slow

FIRST = {"A": 42100, "B": 31000, "C": 28900, "D": 18000}


def one_game(*typed, date="2026-09-03"):
    cells = [date, *(cell for pair in zip("ABCD", typed, strict=False) for cell in pair)]
    return GAME_HEADER.replace(",", ";") + ";".join(map(str, cells)) + "\n"


def typed_cells(text):
    def typed(cell):
        with contextlib.suppress(ValueError):
            return datetime.date.fromisoformat(cell) if "-" in cell[1:] else int(cell)
        return cell or None

    return [[typed(cell) for cell in row] for row in csv.reader(io.StringIO(text))]


@pytest.mark.parametrize("name", TOTALS)
@pytest.mark.parametrize("rules", ["ema", None])
def test_each_layout_gives_the_same_results(name, rules):
    games, faults = read(sample(name), rules)
    totals = Counter()
    for game in games:
        totals.update(dict(zip(game.record.players, game.standing.results, strict=True)))
    due = {"Aiko": 5.1, "Benoît": 24.0, "Chen": -35.4, "Dara": 13.3, "絵美": -7.0}
    assert not faults and dict(totals) == pytest.approx(due)
    assert any("ema rules were assumed" in note for note in games[0].unchecked) == (rules is None)


def upper_header(text):
    return re.sub(
        r"Date|Game|Player|Score|East|Outcome|Winner|Han|Fan", lambda m: m[0].upper(), text
    )


SAVED = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "title and gaps": lambda text: "Autumn league, 2026\n\n" + text.replace("\n", "\n,,,\n"),
    "margin": lambda text: re.sub(r"(?m)^(?=.)", ",", text),
    "padded": lambda text: text.replace(",", " , "),
    "quoted": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "header case": upper_header,
    "header again": lambda text: text + text.partition("\n")[0],
    "footer": lambda text: text + "Total,1,2,3\nKept by Dara\n",
    "dotted dates": lambda text: re.sub(r"2026-(\d\d)-(\d\d)", r"\2.\1.2026", text),
    "Japanese dates": lambda text: re.sub(r"2026-(\d\d)-(\d\d)", r"2026年\1月\2日", text),
    "decomposed": lambda text: text.replace("î", "i\u0302"),
    "xlsx": lambda text: workbook(Notes=[["Bring tea"]], Scores=[["League"], *typed_cells(text)]),
}


@pytest.mark.parametrize("name", EVERY_SHEET)
@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(name, way):
    assert scores(SAVED[way](sample(name))) == scores(sample(name))


@pytest.mark.parametrize(
    "typed",
    [
        ("42.1", "31", "28.9", "18"),
        ("42,1", "31,0", "28,9", "18"),
        ("421", "310", "289", "180"),
        ("42,100", "31,000", "28,900", "18,000"),
        ("42.100", "31.000", "28.900", "18.000"),
        ("42 100", "31\u202f000", "28'900", "+18000.00"),
        ("４２１００", "31k", "28900点", "1.8E+4"),
    ],
)
def test_the_sum_tells_how_numbers_are_meant(typed):
    assert scores(one_game(*typed)) == [("2026-09-03", FIRST)]


@pytest.mark.parametrize("loss", ["-2300", "−2,300", "(2300)", "▲2300", "2300-"])
def test_negative_scores(loss):
    assert scores(one_game(55300, loss, 36000, 31000))[0][1]["B"] == -2300


def test_scores_that_add_up_to_zero_need_telling():
    net, results = one_game(12.1, 1, -1.1, -12), one_game(27.1, 6, -6.1, -27)
    assert "--uma-included" in read(net, "ema")[1][0]
    assert scores(net, "ema", uma_included=False)[0][1] == FIRST
    assert scores(results, "ema", uma_included=True)[0][1] == FIRST
    assert scores(results.replace("Score", "Result"), "ema")[0][1] == FIRST
    (game,), _ = read(one_game(2, 1, -1, -2), "ema", uma_included=True)
    assert (game.standing.scores, game.standing.results) == (None, (2, 1, -1, -2))


def test_results_with_oka_and_with_a_shared_place():
    with_oka = scores(one_game(50, 10, -20, -40), "tenhou", uma_included=True)
    assert list(with_oka[0][1].values()) == [40000, 30000, 20000, 10000]
    shared = scores(one_game(18, 18, -18, -18), "ema", uma_included=True)
    assert list(shared[0][1].values()) == [38000, 38000, 22000, 22000]


@pytest.mark.parametrize(
    ("typed", "rules", "seats"),
    [
        ((40000, 30000, 20000, 10000), "tenhou", 4),
        ((50000, 35000, 20000), "tenhou", 3),
        ((2024, 1928, 1968, 2080), "hkos", 4),
    ],
)
def test_without_rules_the_sum_picks_them(typed, rules, seats):
    (game,), _ = read(one_game(*typed))
    assert (game.rules.preset, game.rules.seats, game.valid) == (rules, seats, True)


def test_whole_gains_and_losses_could_be_of_either_family():
    sheet = one_game(24, -72, -32, 80)
    assert "for Hong Kong points --rules" in read(sheet)[1][0]
    assert read(sheet, "hkos")[0][0].standing.results == (24, -72, -32, 80)


def test_of_a_clubs_two_rule_sets_the_one_that_adds_up_is_taken():
    usual = (load_rules("hkma"), load_rules("wrc"))
    for typed, rules in (((24, -72, -32, 80), "hkma"), (FIRST.values(), "wrc")):
        for order in (usual, usual[::-1]):
            assert read(one_game(*typed), usual_rules=order)[0][0].rules.preset == rules


def test_sticks_may_be_missing_only_where_the_rules_lose_them():
    assert scores(one_game(41100, 31000, 28900, 18000), "wrc")
    assert "add up to 119,000" in read(one_game(41100, 31000, 28900, 18000), "ema")[1][0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("絵美,22000", "絵美,23000", "add up to 121,000, but 4 players who start with 30,000"),
        ("絵美,22000", "絵美,", "'絵美' has no score"),
        ("絵美,22000", ",22000", "has no player"),
        ("絵美,22000", "Aiko,22000", "'Aiko' is in the game twice"),
        ("絵美,22000", "絵美,#REF!", "'#REF!' is not a number"),
        ("絵美,22000", "絵美,22,000", "more cells than the header"),
        ("絵美,22000", '"絵美,22000', "has no score"),
        ("2026-09-03,Aiko,22", "2026-09-31,Aiko,22", "is not a date"),
    ],
)
def test_a_bad_row_is_named_and_costs_only_itself(old, new, cause):
    games, (fault,) = read("League\n\n" + sample("totals-row-per-game").replace(old, new), "ema")
    assert len(games) == 2
    assert fault.startswith("row 5: ") and cause in fault


def test_a_bad_row_of_a_workbook_names_its_worksheet():
    good = typed_cells(sample("totals-row-per-game"))
    games, (fault,) = read(workbook(May=good, June=[good[0], [*good[1][:-1], 1]]), "ema")
    assert len(games) == 3 and fault.startswith("sheet June, row 2: ")
    assert (games[1].record.tab, games[1].record.rows) == ("May", (3,))


def test_a_date_that_reads_two_ways_is_settled_by_the_others_or_by_an_option():
    sheet = one_game(*FIRST.values(), date="03/09/2026")
    assert "--day-first or --month-first" in read(sheet)[1][0]
    assert scores(sheet, day_first=True)[0][0] == "2026-09-03"
    assert scores(sheet, day_first=False)[0][0] == "2026-03-09"
    for other, day in (("17/09/2026", "2026-09-03"), ("09/17/2026", "2026-03-09")):
        assert scores(sheet + one_game(*FIRST.values(), date=other))[0][0] == day
    assert scores(one_game(*FIRST.values(), date=46268))[0][0] == "2026-09-03"


def test_an_empty_date_is_the_one_above():
    sheet = "Date,A,B,C,D\n2026-09-03\n,30,30,30,30\n2026-09-10,30,30,30,30\n,30,30,30,30\n"
    assert [day for day, _ in scores(sheet)] == ["2026-09-03", "2026-09-10", "2026-09-10"]


@pytest.mark.parametrize(
    "header",
    [
        "Date,East,Score,South,Score,West,Score,North,Score",
        "Date,East,East score,South,South score,West,West score,North,North score",
        "date,p1,p1_points,p2,p2_points,p3,p3_points,p4,p4_points",
        "Date,Name,Points,Name,Points,Name,Points,Name,Points",
        "Date,1st,Score 1 (k),2nd,Score 2 (k),3rd,Score 3 (k),4th,Score 4 (k)",
    ],
)
def test_other_titles(header):
    assert scores(f"{header}\n2026-09-03,A,42100,B,31000,C,28900,D,18000\n")[0][1] == FIRST


def test_seats_without_names_are_not_taken_for_members():
    (fault,) = read("Date,East,South,West,North\n2026-09-03,42100,31000,28900,18000\n")[1]
    assert "header of a score sheet" in fault


def test_a_sheet_with_a_row_per_player_may_be_sorted_or_unnumbered():
    header, *rows = sample("totals-row-per-player").splitlines()
    due = scores(sample("totals-row-per-player"))
    by_player = "\n".join([header, *sorted(rows, key=lambda row: row.split(",")[2])])
    assert scores(by_player) == due
    assert scores(re.sub(r"(?m)^([^,]*),[^,]*", r"\1", "\n".join([header, *rows]))) == due


def test_a_seat_column_decides_a_tie():
    rows = ("B,S,30000", "A,E,30000", "C,W,20000", "D,N,20000")
    (game,), _ = read("Game,Player,Seat,Score\n" + "".join(f"1,{r}\n" for r in rows), "tenhou")
    assert (game.record.players, game.standing.places) == (tuple("ABCD"), (1, 2, 3, 4))


def test_names_stay_text():
    names = ("007", "=1+1", "O'Brien", "<script>")
    assert tuple(scores(f"Date,{','.join(names)}\n2026-09-03,30,30,30,30")[0][1]) == names
    guarded = "Date,'007,'=1+1,O'Brien,<script>\n2026-09-03,30,30,30,30"
    assert tuple(scores(guarded)[0][1]) == names
    book = openpyxl.load_workbook(io.BytesIO(workbook(S=[["Game", 7, *"BCD"], [1, *[30] * 4]])))
    book.active["B1"].number_format = "000"
    book.save(file := io.BytesIO())
    assert "007" in scores(file.getvalue())[0][1]


def test_a_name_in_another_case_is_one_person_unless_both_share_a_table():
    sheet = sample("totals-row-per-game")
    assert scores(sheet.replace("Aiko", "AIKO", 1)) == scores(sheet)
    assert {"Aiko", "AIKO"} <= scores(sheet.replace("Dara", "AIKO"))[0][1].keys()


@pytest.mark.parametrize("kind", TEMPLATES)
@pytest.mark.parametrize("as_workbook", [False, True])
def test_a_blank_template_is_a_score_sheet(kind, as_workbook):
    assert read(template(kind, workbook=as_workbook))[1] == ["is a score sheet with no games in it"]


def test_damaged_sheets_give_games_or_messages():
    rng = random.Random(1)
    odd = ("", "-", "0", "1e99", "9" * 50, '"', "Aiko", "NaN", "chombo", "٣", "²", "Date", "+")
    for _ in range(600):
        cells = re.split(r"([,\n])", sample(rng.choice(EVERY_SHEET)))
        for _ in range(rng.randint(1, 4)):
            cells[rng.randrange(len(cells))] = rng.choice((*odd, *cells))
        games, faults = read("".join(cells))
        assert (games or faults) and not any("did not expect" in fault for fault in faults)
    book = workbook(Scores=typed_cells(sample("hands-riichi")))
    for _ in range(40):
        assert parse_source(Source("", damaged_bytes(book, rng)))


def test_the_manuals_sheets_are_valid():
    manual = (ROOT / "docs" / "reference" / "sheets.md").read_text("utf-8")
    games = [scores(sheet) for sheet in re.findall(r"(?s)```csv\n(.*?)```", manual)]
    assert len(games) == 6 and games[0] == games[1] == games[2] == games[3]


ROW = "2026-09-03,Aiko,42100,Ben,31000,Chen,28900,Dara,18000\n"
GAME = ("2026-09-03", {"Aiko": 42100, "Ben": 31000, "Chen": 28900, "Dara": 18000})


@pytest.mark.parametrize("separator", ";|\t,")
def test_a_row_pasted_into_one_cell_is_a_game_and_no_remark(separator):
    pasted, remark = ROW.strip().replace(",", separator), "Thanks to Aiko, Ben, Chen, and Dara"
    assert scores(f'{GAME_HEADER}{ROW}"{pasted}"\n"{remark}"\n') == [GAME, GAME]
    assert scores(workbook(one=[GAME_HEADER.strip().split(","), [pasted], [remark]])) == [GAME]


@pytest.mark.parametrize("names", ["P1,P2,P3,P4,P5", "Player A,Player B,Player C,Player D,Emi"])
def test_members_may_have_names_that_look_like_seats(names):
    ((_, found),) = scores(f"Date,{names}\n2026-09-03,42100,31000,28900,18000,\n")
    assert list(found) == names.split(",")[:4]


def test_a_zero_means_absent_only_beside_four_other_scores():
    rows = ["42100,31000,28900,18000,0", "60000,30000,30000,,0", "60000,30000,30000,0,0"]
    games, faults = read("Date,A,B,C,D,E\n" + "".join(f"2026-09-03,{row}\n" for row in rows))
    assert ["".join(game.record.players) for game in games] == ["ABCD", "ABCE"]
    assert faults == ["row 4: a game has three or four players, but this one has 5"]


def test_a_fifth_player_is_never_dropped():
    header = GAME_HEADER.strip() + ",Player 5,Score 5\n"
    games, faults = read(header + ROW.strip() + ",Emi,30000\n" + ROW.replace(",Dara", ",,,Emi"))
    assert [game.record.players[3] for game in games] == ["Emi"]
    assert faults == ["row 2: a game has three or four players, but this one has 5"]


def test_without_a_game_column_the_sums_part_the_tables_around_a_mistake():
    four, three = ["A,42000", "B,31000", "C,18000", "D,9000"], ["E,50000", "F,35000", "G,20000"]
    rows = [*three, *four, *three, *four[:3], *four, *three]
    games, faults = read("Date,Player,Score\n" + "".join(f"2026-09-03,{row}\n" for row in rows))
    assert [len(game.record.players) for game in games] == [3, 4, 3, 4, 3]
    assert [fault[:10] for fault in faults] == ["rows 12-14"]


def test_a_fault_names_the_very_rows_of_a_sheet_sorted_by_player():
    typed = {"A": 42100, "B": 31000, "C": 28900, "D": 18000}
    rows = "".join(f"2026-09-03,{game},{a},{b}\n" for a, b in typed.items() for game in (1, 2))
    rows = rows.replace("1,B,31000", "1,B,3l000").replace("2,C,28900", "2,C,28000")
    _, faults = read("Date,Game,Player,Score\n" + rows, "ema")
    assert [fault.partition(":")[0] for fault in faults] == ["row 4", "rows 3, 5, 7, 9"]


@pytest.mark.parametrize("year", ["0226", "3026"])
def test_a_slip_in_the_year_is_a_bad_row(year):
    games, faults = read(GAME_HEADER + ROW + ROW.replace("2026", year))
    assert (len(games), faults) == (1, [f"row 3: the year of '{year}-09-03' must be a slip"])


def test_a_row_typed_twice_counts_and_is_named():
    row = "2026-09-03,Aiko,42100,Ben,31000,Chen,28900,Dara,18000\n"
    games, _ = read(GAME_HEADER + row + row.replace("-03", "-10") + row)
    (note,) = games[0].record.notes
    assert len(games) == 3 and "counts too: row 4." in note
