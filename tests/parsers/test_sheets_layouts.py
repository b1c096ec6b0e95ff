"""Sheets as clubs keep them: the layout is found, or asked about, and what they state is kept."""

import datetime
import io
import tracemalloc

import msgspec
import openpyxl
import pytest

import parsers
from parsers.formats.sheets.answers import typed_answer
from parsers.formats.sheets.reader import read_sheet
from parsers.formats.sheets.telling import notes
from parsers.house_rules import sheet_under
from parsers.options import ReadOptions
from parsers.sheet_layout import Layout, Role, Shape, Topic
from tests.parsers.sheets import GAME_HEADER, SHEETS, hands, read, sample, scores, workbook

FIRST = {"Aiko": 42100, "Ben": 31000, "Chen": 28900, "Dara": 18000}
SECOND = {"Ben": 22000, "Emi": 39000, "Aiko": 37000, "Chen": 22000}
SEASON = [("2026-09-03", FIRST), ("2026-09-17", SECOND)]
MEMBERS = "Date,Aiko,Ben,Chen,Dara\n"
RON = "ron,Ben,Chen,3,30,,"


def told(*answers):
    return Layout().answered(*map(typed_answer, answers))


def reading(data, *answers, **options):
    return read_sheet(data, options=ReadOptions(layout=told(*answers), **options))


def results(data, rules=None, *answers, **options):
    games, faults = read(data, rules, layout=told(*answers), **options)
    assert faults == [] and all(game.valid for game in games)
    for game in games:  # the club keeps only this
        (again,) = parsers.read_bytes(parsers.dumps(game.record))
        assert again == msgspec.structs.replace(game.record, rows=(), tab="", notes=())
    return [dict(zip(g.record.players, g.standing.results, strict=True)) for g in games]


def each_player(titles, *cells):
    rows = (
        f"2026-09-03,{name},{score},{cell}"
        for (name, score), cell in zip(FIRST.items(), cells, strict=True)
    )
    return "\n".join([f"Date,Player,Score,{titles}", *rows])


LAYOUTS = {
    "a form": """Timestamp,Who sat East?,East's final score,Who sat South?,South's final score,Who sat West?,West's final score,Who sat North?,North's final score,Anything else?
9/3/2026 20:14:02,Aiko,42100,Ben,31000,Chen,28900,Dara,18000,
9/17/2026 22:01:40,Ben,22000,Emi,39000,Aiko,37000,Chen,22000,great game""",  # noqa: E501
    "by place": """Date,Winner,Pts,2nd,Pts,3rd,Pts,Last,Pts
3 Sep 2026,Aiko,42100,Ben,31000,Chen,28900,Dara,18000
17 Sep 2026,Emi,39000,Aiko,37000,Ben,22000,Chen,22000""",
    "a header of two rows, and the year above": """League 2026
,East,,South,,West,,North,
Date,Name,Score,Name,Score,Name,Score,Name,Score
3 Sep,Aiko,42100,Ben,31000,Chen,28900,Dara,18000
17 Sep,Ben,22000,Emi,39000,Aiko,37000,Chen,22000""",
    "a block an evening": """Thursday 3 September 2026
Game,Aiko,Ben,Chen,Dara
1,42100,31000,28900,18000
Total,42100,31000,28900,18000

Club night 17 September 2026
Game,Ben,Emi,Fay,Aiko,Chen
1,22000,39000,,37000,22000""",
    "names over scores": """Date,East,South,West,North
2026-09-03,Aiko,Ben,Chen,Dara
,42100,31000,28900,18000
2026-09-17,Ben,Emi,Aiko,Chen
,22000,39000,37000,22000""",
    "games across": """Nom;03/09/2026;17/09/2026;Total
Aiko;42,1;37;79,1
Ben;31;22;53
Chen;28,9;22;50,9
Dara;18;;18
Emi;;39;39""",
    "an unknown language": """Data;Giocatore 1;Giocatore 2;Giocatore 3;Giocatore 4;Punti 1;Punti 2;Punti 3;Punti 4
03/09/2026;Aiko;Ben;Chen;Dara;42.100;31.000;28.900;18.000
17/09/2026;Ben;Emi;Aiko;Chen;22.000;39.000;37.000;22.000""",  # noqa: E501
    "standings above and beside": """Rank,Player,Points,Games
1,Aiko,9.1,2
2,Ben,24,2
3,Chen,11.9,2
4,Dara,-45,1

Date,Aiko,Ben,Chen,Dara,Emi,Winner,Top score,,Player,Total
2026-09-03,42100,31000,28900,18000,,Aiko,42100,,Aiko,9.1
2026-09-10,Holiday
2026-09-17,37000,22000,22000,,39000,Emi,39000,,Ben,24
,,,,,,,,,Chen,11.9""",
    "year, month and day": """Year,Month,Day,Aiko,Ben,Chen,Dara,Emi
2026,9,3,42100,31000,28900,18000,
,,17,37000,22000,22000,,39000""",
    "a row of units, and days as numbers": """When?,Aiko,Ben,Chen,Dara,Emi
,-,-,-,-,-
46268,42100,31000,28900,18000,
46282,37000,22000,22000,,39000""",
    "a pad of gains in thousands": """Date,Hand,Aiko,Ben,Chen,Dara,Emi,Riichi bank
2026-09-03,E1,12,,,-12,,
,E2,-1,,,,,1
,E3,1.1,1,-1.1,,,-1
2026-09-17,E1,,-8,,,8,
,E2,7,,-8,,1,""",
    "a pad of scores in hundreds": """3 Sep 2026
Round,Aiko,Ben,Chen,Dara
Start,300,300,300,300
East 1,420,,,180
East 2,421,310,289,180
17 Sep 2026
Round,Ben,Emi,Aiko,Chen
East 1,220,380,300,300
East 2,220,390,370,220""",
    "a tab an evening": workbook(
        **{
            "Members": [["Name", "Joined"], *([n, datetime.date(2020, 1, 1)] for n in FIRST)],
            "2026-09-03": [["Player", "Score"], *map(list, FIRST.items())],
            "17 Sep 2026": [["Player", "Score"], *map(list, SECOND.items())],
            "Standings": [["Player", "Points"], *zip(FIRST, (33, 12, -12, -33), strict=True)],
        }
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_season_in_many_layouts(layout):
    assert scores(LAYOUTS[layout], "ema") == SEASON


@pytest.mark.parametrize("file", sorted((SHEETS / "libreoffice").iterdir()), ids=lambda f: f.name)
def test_saved_by_libreoffice_in_french_and_japanese(file):
    assert scores(file.read_bytes()) == scores(sample("totals-row-per-game"))
    hidden = scores(file.read_bytes(), layout=told("tab Brouillon=read"))
    assert len(hidden) == (3 if file.suffix == ".csv" else 4)


# What a sheet states

EMA = [27.1, 6, -6.1, -27]


@pytest.mark.parametrize(
    ("titles", "cells", "due"),
    [
        ("Uma", (30, 10, -10, -30), [42.1, 11, -11.1, -42]),
        ("Anything", (42.1, 11, -11.1, -42), [42.1, 11, -11.1, -42]),
        ("Total", (72100, 41000, 18900, -12000), [42.1, 11, -11.1, -42]),
        ("Result", (12.1, 1, -1.1, -12), [12.1, 1, -1.1, -12]),
        ("Net", (12100, 1000, -1100, -12000), EMA),
        ("Chips", (3, -1, 0, -2), EMA),
        ("Penalty", ("", "", 20, ""), [27.1, 6, -26.1, -27]),
        ("Chombo", ("", "", -20000, ""), [27.1, 6, -26.1, -27]),
        ("Penalty,Total", (",27.1", ",6", "-20,-26.1", ",-27"), [27.1, 6, -26.1, -27]),
        ("Penalty,Result", (",27.1", ",6", "-20,-6.1", ",-27"), [27.1, 6, -26.1, -27]),
    ],
)
def test_figures_beside_the_scores(titles, cells, due):
    assert results(each_player(titles, *cells), "ema") == [dict(zip(FIRST, due, strict=True))]


def test_stated_results_stand_under_other_rules():
    (game,), _ = read(each_player("Result", 42.1, 11, -11.1, -42))
    again = sheet_under(game.record, parsers.preset("tenhou"))
    assert (again.stated_results, again.final_scores[0]) == ((42.1, 11, -11.1, -42), 37100)


def test_a_leftover_stick_goes_where_the_rules_say():
    sheet = MEMBERS.replace("\n", ",Sticks\n") + "2026-09-03,41100,31000,28900,18000,1"
    assert [results(sheet, rules)[0]["Aiko"] for rules in ("ema", "wrc")] == [27.1, 26.1]
    assert "stick" in read(sheet.replace(",Sticks", "").removesuffix(",1"), "ema")[1][0]


def test_plus_and_minus_columns():
    sheet = "回,田中,,佐藤,,鈴木,,高橋,\n,+,-,+,-,+,-,+,-\n1,52,,8,,,21,,39\n合計,52,,8,,,21,,39"
    assert results(sheet, uma_included=True) == [{"田中": 52, "佐藤": 8, "鈴木": -21, "高橋": -39}]


def test_hong_kong_stakes_in_quarters_and_currency():
    sheet = MEMBERS + "2026-01-10,HK$12½,-$4.25,(6.50),-1.75"
    assert results(sheet, "hkos") == [{"Aiko": 12.5, "Ben": -4.25, "Chen": -6.5, "Dara": -1.75}]


def test_a_hong_kong_pad_of_running_gains():
    sheet = "鋪,A,B,C,D\n1,32,-16,-8,-8\n2,0,-48,88,-40\n3,-16,16,72,-72\n4,48,0,40,-88"
    assert results(sheet, "hkos") == [{"A": 48, "B": 0, "C": 40, "D": -88}]
    assert "riichi or Hong Kong" in read(sheet)[1][0]


def test_a_drawn_hand_does_not_make_gains_into_running_scores():
    sheet = "Hand,A,B,C,D\n1,0,16,0,-16\n2,0,0,0,0\n3,48,-16,-16,-16"
    assert results(sheet, "hkos") == [{"A": 48, "B": 0, "C": -16, "D": -32}]


def test_running_gains_of_which_one_player_leads_are_not_summed():
    sheet = "Hand,A,B,C,D\n1,-16,-8,32,-8\n2,-48,120,0,-72\n3,-112,248,-32,-104\n4,-120,240,0,-120"
    assert results(sheet, "hkos") == [{"A": -120, "B": 240, "C": 0, "D": -120}]


def test_a_player_who_never_pays_or_wins_keeps_their_seat():
    rows = "".join(f"{hand},0,3900,-3900,0\n" for hand in range(1, 5)) + "5,0,0,-1000,1000"
    assert list(scores("Hand,A,B,C,D\n" + rows)[0][1]) == list("ABCD")


def test_games_of_one_session_are_not_taken_for_its_hands():
    rows = ("30100,31000,28900,30000", "42100,27000,26900,24000", "39000,26000,35000,20000")
    games, (fault,) = read("Session,A,B,C,D\n" + "".join(f"1,{row}\n" for row in rows))
    assert not games and "a game, or a hand" in fault


def test_games_that_differ_little_are_no_pad():
    rows = (f"2026-09-03,{42100 + 100 * n},31000,28900,{18000 - 100 * n}\n" for n in range(12))
    assert len(scores(MEMBERS + "".join(rows))) == 12


def test_members_may_go_by_their_numbers():
    sheet = GAME_HEADER + "2026-09-03,1001,42100,1002,31000,007,28900,Dara,18000"
    sheet += "\n2026-09-10,Ben,42100,1002,31000,Chen,28900,Dara,18000"
    assert list(scores(sheet)[0][1]) == ["1001", "1002", "007", "Dara"]
    assert "007" in scores(hands(RON, RON).replace("Chen", "007"))[0][1]


def test_hong_kong_hands_need_no_seats():
    sheet = "Date,Winner,Loser,Faan\n2026-01-10,A,B,3\n2026-01-10,C,self-draw,4\n2026-01-10,D,A,5"
    seated = "Date,East,South,West,North,Winner,Loser,Faan\n" + "".join(
        f"2026-01-10,A,B,C,D,{hand}\n" for hand in ("A,B,3", "C,,4", "D,A,5")
    )
    assert results(sheet) == results(seated)


def test_the_discarder_is_known_by_its_cells_and_no_other_name_is_passed_over():
    sheet = hands(RON, "tsumo,Dara,,5,,,")
    assert scores(sheet.replace("Discarder", "Victim")) == scores(sheet)
    declared = hands("ron,Ben,Chen,3,30,Aiko,", RON)
    assert "'Stick'" in read(declared.replace("Riichi", "Stick"))[1][0]


# Questions

WEEKS = "".join(f"2026-09-{day:02},42100,31000,28900,18000\n" for day in (3, 10, 17, 24))
RUNNING = "2026-09-03,30,34,26,30\n,29,33,25,33\n,37,31,21,31\n,37,23,29,31"
NETS = [["Date", *FIRST], ["2026-01-10", 64, -40, -8, -16], ["2026-01-17", -10, 30, -25, 5]]


@pytest.mark.parametrize(
    ("data", "named", "answer", "before", "after"),
    [
        (each_player("Adj", -10, "", "", ""), "'Adj'", "column Adj=penalty", 0, 1),
        (
            each_player("Team bonus", "", 20, "", ""),
            "'Team bonus'",
            "column Team bonus=bonus",
            0,
            1,
        ),
        (MEMBERS + "2026-10-01,24,-72,-32,80\n,24,-72,-32,80", "total", "row 3=skip", 1, 1),
        (
            "In,On," + MEMBERS[5:] + "2026-10-14,2026-09-30,30,31,29,30",
            "'On'",
            "column On=date",
            0,
            1,
        ),
        (MEMBERS + RUNNING, "game, or a hand", "shape=running", 0, 1),
        (each_player("Chombo", 1, "", "", ""), "'Chombo'", "column Chombo=ignore", 0, 1),
        (each_player("Rank", 2, 1, 3, 4), "'Rank'", "column Rank=seat", 0, 1),
        (MEMBERS + WEEKS.replace("2026-09-17", "2025-09-17"), "far from", "row 4=keep", 3, 4),
        (MEMBERS + WEEKS.replace("2026-09-24", "2126-09-24"), "future", "row 5=skip", 3, 3),
        (MEMBERS + WEEKS.strip() + ",cancelled", "'cancelled'", "row 5=skip", 3, 3),
        (MEMBERS + "3 Sep,42100,31000,28900,18000", "no year", "year=2026", 0, 1),
        (MEMBERS + "24.09.25,42100,31000,28900,18000", "'24.09.25'", "dates=year-first", 0, 1),
        (
            GAME_HEADER.replace("Score", "Result") + "2026-09-03,A,271,B,60,C,-61,D,-270",
            "hundreds",
            "unit=100",
            0,
            1,
        ),
        (hands(RON, RON) + "2026-09-24,2,E,F,G,H,ron,E,F,1,30,,", "one hand", "row 4=keep", 1, 2),
        (GAME_HEADER + "2026-09-03,A & B,30,C,30,D,31,E,29", "'A & B'", "name A & B=NoName", 0, 1),
        (
            workbook(Games=NETS, Chart=[*NETS[:2], ["2026-01-17", 54, -10, -33, -11]]),
            "Chart",
            "tab Chart=skip",
            2,
            2,
        ),
        (
            workbook(Games=NETS, Odd=[[n, "x", 3, 1] for n in (*FIRST, *FIRST, *FIRST)]),
            "Odd",
            "tab Odd=skip",
            2,
            2,
        ),
    ],
)
def test_a_doubt_holds_its_games_back_until_it_is_answered(data, named, answer, before, after):
    rules = "hkos" if isinstance(data, bytes) or named == "total" else None
    games, (fault,) = read(data, rules)
    assert len(games) == before and named in fault
    assert answer.partition("=")[0].removeprefix("column ") in fault
    games, faults = read(data, rules, layout=told(answer))
    assert (len(games), faults) == (after, [])


def test_a_question_is_data():
    (question,) = reading(MEMBERS + "03/09/2026,42100,31000,28900,18000").questions
    assert (question.topic, question.choices) == (Topic.DATES, ("day-first", "month-first"))
    assert "--" not in question.text
    layout = Layout().answered(question.answer("month-first"))
    assert (
        scores(MEMBERS + "03/09/2026,42100,31000,28900,18000", layout=layout)[0][0] == "2026-03-09"
    )


def test_two_spellings_are_one_person_and_named_unless_told_apart():
    sheet = (SHEETS / "cases" / "accents.csv").read_bytes()
    assert [game.players[1] for game in reading(sheet).games] == ["Benoît", "Benoît"]
    assert ["'Benoit' and 'Benoît'" in note for note in notes(reading(sheet))] == [True]
    apart = reading(sheet, "name Benoit=Benoit")
    assert [game.players[1] for game in apart.games] == ["Benoît", "Benoit"] and not apart.questions


def test_a_confirmed_layout_reads_next_weeks_copy():
    def tab(*days):
        rows = (
            f"{day},{name},{score},{-10 * (name == 'Ben')}"
            for day in days
            for name, score in FIRST.items()
        )
        return [row.split(",") for row in ("Date,Player,Score,Adj", *rows)]

    days = ["03/09/2026", "04/09/2026", "05/09/2025", "06/09/2026"]
    first = reading(workbook(Sep=tab(*days)), "column Adj=bonus", "row Sep 10=keep", day_first=True)
    assert len(first.games) == 4 and not first.questions
    stored = msgspec.json.decode(msgspec.json.encode(first.layout), type=Layout)
    assert stored == first.layout and stored.tables[0].shape is Shape.GAMES
    later = workbook(Sep=tab("02/09/2026", *days), Oct=tab("01/10/2026"))
    assert stored.suits(reading(later).layout)
    assert not stored.suits(reading(sample("totals-row-per-game")).layout)
    again = read_sheet(later, options=ReadOptions(layout=stored))
    assert len(again.games) == 6 and not again.questions and not again.problems
    assert {game.deductions for game in again.games} == {(0, 10000, 0, 0)}


def test_a_confirmed_layout_takes_in_a_new_member():
    first = reading(MEMBERS + "2026-09-03,27.1,6,-6.1,-27", uma_included=True)
    later = "Date,Emi,Aiko,Ben,Chen,Dara\n2026-09-03,,27.1,6,-6.1,-27\n2026-09-10,18,,18,-18,-18"
    again = read_sheet(later, options=ReadOptions(layout=first.layout))
    assert [game.players[0] for game in again.games] == ["Aiko", "Emi"] and not again.questions
    assert {column.role for column in again.layout.tables[0].columns} == {Role.DATE, Role.SCORE}


# Tabs, and what is passed over


def test_totals_beside_hands_are_checked_against_them():
    rows = [row.split(",") for row in hands(RON, RON).splitlines()]
    for ben, findings in ((39700, 0), (38700, 1)):
        totals = [["Date", *FIRST], ["2026-09-24", 30000, ben, 60000 - ben, 30000]]
        (game,), faults = read(workbook(Totals=totals, Hands=rows))
        assert (len(game.hands), len(game.findings), faults) == (2, findings, [])


def test_what_is_passed_over_is_told_once_for_the_file():
    rows = [
        ["Date", *FIRST, "Venue"],
        *([day, *FIRST.values(), "Library"] for day in ("2026-09-02", "2026-09-03")),
        ["Kept by Dara"],
    ]
    games, _ = read(
        workbook(
            May=rows, June=[rows[0], ["2026-09-10", *FIRST.values(), "Café"]], Rules=[["Be kind"]]
        )
    )
    assert [game.record.notes for game in games] == [
        (
            "These columns were passed over: 'Venue'.",
            "These tabs were passed over: 'Rules'.",
            "No game was found in sheet May, row 4.",
        ),
        (),
        (),
    ]


def test_many_rows_with_one_cause_make_one_message():
    rows = "".join(f"2026-09-{day:02},{42000 + day},31000,28900,18000\n" for day in range(1, 21))
    _, (fault,) = read(MEMBERS + rows)
    assert fault.startswith("row 2: the scores add up to") and fault.endswith("rows 3-21")


def test_a_formula_without_a_value_is_named_as_that():
    rows = [["Date", *FIRST], ["2026-09-03", 42100, 31000, 28900, "=120000-B2-C2-D2"]]
    assert "row 2: the score is a formula with no saved value" in read(workbook(S=rows))[1][0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("絵美,22000", "絵" * 1001 + ",22000", "longer than 1,000 characters"),
        ("38000,絵美,22000", "900038000,絵美,-899978000", "past the limit of 100,000,000"),
    ],
)
def test_a_limit_is_named_with_its_row(old, new, cause):
    games, (fault,) = read(sample("totals-row-per-game").replace(old, new))
    assert len(games) == 2 and fault.startswith("row 3: ") and cause in fault


def peak_bytes(data):
    read(sample("totals-row-per-game"))
    tracemalloc.start()
    try:
        read(data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_memory_goes_with_the_filled_cells():
    ragged = "Date,Game,Player,Score" + "," * 6000 + "\n" + ",,A,1\n" * 2000
    assert peak_bytes(ragged) < 8 * 2**20
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ALL20000"] = "Date", "x"
    book.save(file := io.BytesIO())
    assert peak_bytes(file.getvalue()) < 8 * 2**20
