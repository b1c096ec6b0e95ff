"""Charts, the page and the workbook."""

import datetime
import html
import io
import json
from itertools import pairwise

import lxml.html
import openpyxl
import pytest

from analyzer.club import charts, statistics
from analyzer.club.pages import club_sections
from analyzer.club.reports import html_report, write_report, xlsx_report
from analyzer.club.rows import GameKind
from analyzer.files.outputs import Output
from parsers.errors import PaifuError
from tests.analyzer.club.figures.clubs import AWKWARD, awkward, club, season, sheet, totals, win

pytestmark = pytest.mark.slow

THIN = {
    "empty": lambda: club(),
    "final scores": lambda: club(totals(42, 31, 28, 19)),
    "unfinished": lambda: club(sheet(win(0, 1), finished=False)),
    "nameless": lambda: club(totals(42, 31, 28, 19, players=["NoName"] * 4)),
    "unknown uma": lambda: club(sheet(win(0, 1), unstated=("uma",))),
}


def every_chart(data, player):
    players = statistics.leaders(data, 10)
    for draw in (charts.race, charts.ratings, charts.places, charts.head_to_head):
        yield draw(data, players)
    yield charts.ratings(data, players[:1], "skill")
    yield charts.win_against_deal_in(data, players)
    yield charts.compare(data, "win_rate", players)
    for draw in (charts.patterns, charts.mistakes, charts.mistake_trend, charts.activity):
        yield draw(data, player)
    yield charts.breakdown(data, "deal_in_turn", player)
    yield charts.trend(data, ["average_win"], player)


def page(data, player=None):
    return lxml.html.fromstring(html_report(data, player))


def texts(root, path):
    return [element.text_content().strip() for element in root.xpath(path)]


def book(data, player=None):
    return openpyxl.load_workbook(io.BytesIO(xlsx_report(data, player)))


@pytest.mark.parametrize("kind", GameKind)
def test_every_chart_has_something_to_show_for_logs(kind):
    assert all(figure.data for figure in every_chart(season().select(kind), None))


@pytest.mark.parametrize("name", THIN)
def test_thin_records_still_give_charts_and_reports(name):
    data = THIN[name]()
    player = next(iter(data.players), None)
    assert all(figure.data or figure.layout.annotations for figure in every_chart(data, player))
    for subject in {None, player}:
        words = " ".join(page(data, subject).xpath("//main//text()[not(parent::script)]")).split()
        assert not {"nan", "None", "<NA>", "NaT", "nan%"} & set(words)
        assert "About" in book(data, subject).sheetnames


def test_charts_show_the_figures():
    data = season().select("riichi")
    table, players = statistics.standings(data), statistics.leaders(data, 5)
    ends = {line.name: line.y[-1] for line in charts.race(data, players).data}
    assert ends == pytest.approx(table["result"].head(5).to_dict())
    dots = charts.win_against_deal_in(data, players).data[0]
    assert list(dots.x) == table["deal_in_rate"].head(5).tolist()
    assert [key for (key,) in dots.customdata] == players
    assert sum(charts.breakdown(data, "deal_in_state").data[0].x) == pytest.approx(1)


def test_names_of_lines_that_end_together_do_not_overlap():
    figure = charts.race(club(totals(30, 30, 30, 30)), ["Aiko", "Ben", "Chen", "Dara"])
    low, high = figure.layout.yaxis.range
    heights = sorted(label.y for label in figure.layout.annotations)
    pixels = [(height - low) / (high - low) * figure.layout.height for height in heights]
    assert all(b - a > 14 for a, b in pairwise(pixels))


@pytest.mark.parametrize("dated", [True, False])
def test_a_line_starts_at_its_players_first_game(dated):
    days = [f"2025-0{month}-01" if dated else None for month in range(1, 7)]
    tables = ["ABCD"] * 4 + ["EBCD"] * 2
    data = club(
        *(totals(42, 31, 28, 19, players=p, day=d) for p, d in zip(tables, days, strict=True))
    )
    for draw in (charts.ratings, charts.race):
        early, late = draw(data, ["A", "E"]).data
        assert (early.x[0], late.x[0]) == (("2025-01-01", "2025-05-01") if dated else (1, 5))
    assert list(late.y) == [27, 54]


def test_characters_that_reverse_a_line_are_spelt_out():
    names = ("A\u202eb", "C\u2067d", "שרה", "👩\u200d🎤")
    data = club(*[totals(42, 31, 28, 19, players=names)] * 3, name="Club\u202e")
    shown = {"A\\u202eb", "C\\u2067d", *names[2:]}
    cells = {cell for sheet in book(data) for row in sheet.values for cell in row}
    drawn = [figure.to_dict() for figure in every_chart(data, None)]
    for trace in (trace for figure in drawn for trace in figure["data"]):
        trace.pop("customdata", None)  # for links
    for text in (
        html_report(data).decode().partition("<script>")[0],
        html_report(data, names[0]).decode().partition("<script>")[0],
        json.dumps([list(map(str, cells)), drawn], ensure_ascii=False, default=str),
    ):
        assert not {"\u202e", "\u2067"} & set(text)
    assert shown <= cells
    assert shown <= set(texts(page(data), "//td"))


def test_the_workbook_loses_no_member_and_no_row(monkeypatch):
    monkeypatch.setattr("analyzer.club.reports.workbook._MOST_ROWS", 200)
    tables = ([f"P{game}-{seat}" for seat in range(4)] for game in range(20))
    workbook = book(club(*(totals(42, 31, 28, 19, players=players) for players in tables)))
    assert [workbook[name].max_row - 1 for name in ("Head to head", "Head to head 2")] == [200, 40]


def test_names_are_literal_in_charts():
    figure = charts.places(awkward(), ["<b>%{y}&amp;", "007"])
    assert [html.unescape(text) for text in figure.layout.yaxis.ticktext] == ["<b>%{y}&amp;", "007"]
    assert not {"<", "%"} & set(figure.layout.yaxis.ticktext[0])


def test_the_page_has_a_section_for_each_kind_and_needs_nothing_else():
    root = page(season())
    assert texts(root, "//h2") == ["Riichi", "Three-player riichi", "Hong Kong"]
    table = statistics.standings(season().select("riichi"))
    standings = "//*[@id='riichi']//*[@aria-label='Standings']"
    assert texts(root, f"{standings}//td[contains(@class, 'c-player')]") == list(table.index)
    assert all(link.startswith(("#", "data:")) for link in root.xpath("//@href | //@src"))
    assert len(html_report(season())) < 600_000
    assert "Simulated games: 42" in root.text_content()


def test_final_scores_alone_give_no_hand_figures():
    headings = texts(page(club(totals(42, 31, 28, 19))), "//h3")
    assert "Standings" in headings
    assert not {"Attack and defence", "Deal-ins", "Wins", "Mistakes"} & set(headings)


def test_the_report_has_the_pages_sections_and_all_members_of_any_real_club():
    tables = ([f"P{game}-{seat}" for seat in range(4)] for game in range(51))
    games = [totals(42, 31, 28, 19, players=players) for players in tables]
    rows = "//*[@aria-label='Standings']//tbody/tr"
    assert [len(page(club(*some)).xpath(rows)) for some in (games[:50], games)] == [200, 30]
    titles = [title for title, _ in club_sections.SECTIONS.values()]
    assert texts(page(season().select("riichi")), "//*[@class='kind']/h3") == titles


def test_an_empty_club_says_so():
    assert texts(page(club()), "//h2") == ["No games to report on"]


@pytest.mark.parametrize("player", [None, AWKWARD[1]])
def test_names_are_text_in_the_page(player):
    root = page(awkward(), player)
    assert texts(root, "//h1") == [player or "</title><img src=x>"]
    assert set(AWKWARD[:5]) <= set(texts(root, "//td | //h1"))
    assert not root.xpath("//img")
    assert len(root.xpath("//script[not(@type)]")) == 1


def test_the_workbook_keeps_text_as_text_and_numbers_as_numbers():
    workbook, table = book(awkward()), statistics.standings(awkward())
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row]
    assert not any(cell.data_type == "f" for cell in cells)
    headings, *rows = workbook["Standings"].values
    rows = {row[1]: dict(zip(headings, row, strict=True)) for row in rows}
    assert set(rows) == set(AWKWARD)
    assert {name: row["Total"] for name, row in rows.items()} == table["total"].to_dict()
    day = datetime.datetime(2025, 1, 9)
    assert list(workbook["Penalties"].values)[1] == (day, "007", -5, "=HYPERLINK(1)\\x07")


def test_the_workbook_has_every_kind_and_leaves_the_unrecorded_empty():
    workbook = book(club(totals(42, 31, 28, 19), sheet(win(0, 1, han=3, fu=None), rules="hkos")))
    assert {"Riichi standings", "Hong Kong standings"} <= set(workbook.sheetnames)
    assert max(map(len, workbook.sheetnames)) <= 31  # Excel's limit
    assert {row[0]: row[1] for row in workbook["Riichi figures"].values}["Win rate"] is None


def test_a_failed_report_leaves_the_old_file(tmp_path):
    target = tmp_path / "report.HTML"
    write_report(club(), Output(target))
    before = target.read_bytes()
    with pytest.raises(PaifuError, match="no player called 'Nobody'"):
        write_report(awkward(), Output(target, force=True), "Nobody")
    with pytest.raises(PaifuError, match=r"\.html or \.xlsx"):
        write_report(club(), Output(tmp_path / "report.pdf"))
    assert ([*tmp_path.iterdir()], target.read_bytes()) == ([target], before)
