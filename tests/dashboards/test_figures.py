"""The Club and Player pages, read as the HTML and the charts that they send."""

import datetime
import json
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from lxml import html

from analyzer.club import statistics
from analyzer.club.importing import import_sources
from analyzer.club.kinds import GameKind
from analyzer.club.pages import cards, club_sections, grids, player_sections
from analyzer.club.pages.address import Address
from analyzer.club.pages.behind import list_behind, listing
from analyzer.club.pages.blocks import Selection
from analyzer.club.pages.links import Moment
from analyzer.club.pages.moments import worst_mistakes
from analyzer.club.store import Club
from analyzer.review.results import NoteCode
from dashboards.server import warming
from dashboards.views.figures import page
from parsers.sources import find
from tests.analyzer.club.figures import clubs
from tests.conftest import ROOT
from tests.dashboards.shell import SHEET, labelled, opened, plain, sound, start

pytestmark = pytest.mark.slow

LOGS = ("riichi.json", "mistakes.json", "three-player.json", "mistakes-hong-kong.json")
ODD = ("<img src=//a.invalid/y>", "![x](http://a.invalid/x)", "a&of=b:c #1", "007")


def add_logs(club, *names):
    list(import_sources(club, find([ROOT / "sample_logs" / name for name in names]), jobs=1))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("figures") / "club.sqlite", create=True)
    add_logs(club, *LOGS)
    list(club.reviews.fill(club.reviews.pending(), jobs=1))
    return club


def selection(club, path="club", **given):
    return page.selection_of(club.data(), Address(path, **given))


def parsed(blocks):
    return html.fromstring(f"<div>{''.join(b for b in blocks if isinstance(b, str))}</div>")


def shown(app):
    return parsed(element.proto.body for element in app.get("html"))


def texts(tree, look):
    return [" ".join(each.text_content().split()) for each in tree.find_class(look)]


def query_of(link):
    return dict(parse_qsl(urlsplit(link).query))


def test_an_address_survives_its_link():
    day = datetime.date(2026, 9, 30)
    at = Address("player", True, ODD[2], "wins", GameKind.SANMA, "A & B", day, day, 0, page=2)
    assert Address.read("player", query_of(at.link), demo=True) == at
    assert Address("club").link == "/club"


def test_damaged_parts_of_an_address_are_left_out():
    query = {"kind": "go", "from": "2026-02-30", "min": "-1", "page": "9" * 5000, "view": "wins"}
    assert Address.read("club", query) == Address("club", view="wins")


@pytest.mark.parametrize("kind", GameKind)
def test_every_section_is_made_and_its_lists_open(club, kind):
    player, topics = club.data().select(kind).players[0], {}
    for path, name, sections in (
        ("club", None, club_sections),
        ("player", player, player_sections),
    ):
        for view in sections.SECTIONS:
            tree = parsed(page.contents(selection(club, path, name=name, kind=kind, view=view)))
            (tab,) = tree.xpath("//nav[@class='pf-tabs']/a[@aria-current]/@href")
            assert query_of(tab)["view"] == view
            assert not {"nan", "None", "<NA>"} & set(tree.text_content().split())
            for link in tree.xpath("//a[contains(@href, 'hands=')]/@href"):
                at = Address.read(path, query_of(link))
                topics[path, at.hands.partition(":")[0]] = at
    assert {topic for _, topic in topics} >= {"figure", "games", "against", "award", "pattern"}
    for at in topics.values():
        assert "pf-behind" in list_behind(page.selection_of(club.data(), at))


def test_a_deal_in_rate_lists_its_hands_at_the_tile_that_dealt_in(club):
    data = club.data().select("riichi")
    player = statistics.standings(data)["deal_ins"].idxmax()
    tree = parsed([list_behind(selection(club, hands="figure:deal_in_rate", of=player))])
    own = data.hands[(data.hands["player"] == player) & data.hands["dealt_in"]]
    expected = {
        Moment(f"club-{row.game}", row.hand, row.event, row.seat).link for row in own.itertuples()
    }
    assert expected
    assert set(tree.xpath("//a[@class='pf-line']/@href")) == expected
    assert all("Dealt in" in line for line in texts(tree, "pf-line"))


def test_lists_are_as_long_as_the_counts_that_lead_to_them(club):
    data = club.data().select("riichi")
    pairs = statistics.head_to_head(data, data.players)
    assert pairs["won_from"].sum() > 0
    for pair in pairs.itertuples():
        assert len(listing(data, f"won-from:{pair.opponent}", pair.player).rows) == pair.won_from
    for name, row in statistics.standings(data).iterrows():
        assert len(listing(data, "games:1", name).rows) == row["place_1"]
    awards = {award.title: award for award in statistics.awards(data)}
    for title, award in awards.items():
        assert set(listing(data, f"award:{title}", None).rows["player"]) == set(award.players)
    dealer = awards["Dealer's pride"]
    assert len(listing(data, "award:Dealer's pride", dealer.players[0]).rows) == int(dealer.value)


def test_every_bar_of_a_chart_leads_to_its_hands(club):
    at = selection(club, view="deal-ins")
    plots = [plot for block in page.contents(at) if not isinstance(block, str) for plot in block]
    total = statistics.figure_table(at.data)["count"]["deal_in_rate"]
    assert len(plots) == 6
    for plot in plots:
        ((_, prefix),) = plot.figure.layout.meta["parameters"]
        bars = plot.figure.data[0].customdata
        assert sum(len(listing(at.data, prefix + key, None).rows) for (key,) in bars) == total


@pytest.mark.parametrize("subject", ["", "x", "figure:x", "part:x:y", "games:9", "against:A"])
def test_an_unknown_list_is_said_to_be_none(club, subject):
    assert "no such list" in list_behind(selection(club, hands=subject))


def test_the_worst_mistake_may_be_in_the_oldest_of_many_games():
    games = [clubs.sheet(clubs.win(0, 1))] * 150
    notes = dict.fromkeys(range(150), ((0, 0, 0, "missed-win", "blunder"),))

    def stored(game):
        place = {"hand": 0, "event": 0, "seat": 0, "code": NoteCode.MISSED_WIN}
        note = SimpleNamespace(**place, weight=1 / (game + 1), message=f"Game {game}")
        return SimpleNamespace(notes=[note])

    data = replace(clubs.club(*games, notes=notes), stored_review=stored)
    at = Address("player", name="Aiko")
    worst = worst_mistakes(Selection(data, at), 2)
    assert [line.detail for line in worst] == ["Game 0", "Game 1"]


def test_the_worst_mistakes_are_the_reviews_own_gravest_first(club):
    data = club.data().select("riichi")
    player = statistics.mistakes_by_player(data)["count"].idxmax()
    notes = [
        note
        for seat in data.seats[data.seats["player"] == player].itertuples()
        for note in club.reviews.stored(seat.game).notes
        if note.seat == seat.seat and note.grade != "info"
    ]
    worst = worst_mistakes(selection(club, "player", name=player), 3)
    weights = {note.message: note.importance for note in notes}
    assert len(notes) > 1
    assert [weights[line.detail] for line in worst] == sorted(
        (note.importance for note in notes), reverse=True
    )[:3]


def test_an_empty_club_offers_three_ways_to_start(monkeypatch, tmp_path):
    start(monkeypatch, tmp_path, sheet="")
    for name in ("club", "player"):
        labels = [button.label for button in opened(name).button]
        assert labels == ["Add games", "Record a game", "Open the demo club"]


def test_final_scores_alone_show_no_rate_as_zero(monkeypatch, tmp_path):
    start(monkeypatch, tmp_path)
    for view in ("play", "wins", "deal-ins", "riichi", "mistakes"):
        tree = shown(opened("club", view=view))
        assert "not recorded" in texts(tree, "pf-notice")[0]
        assert not tree.find_class("pf-figures")
    listed = shown(opened("player", name="Dara", hands="figure:win_rate"))
    assert "Win rate: not recorded" in texts(listed, "pf-behind")[0]


def test_filters_follow_the_address_and_change_it(monkeypatch, tmp_path):
    club = start(monkeypatch, tmp_path)
    club.seasons.set("Autumn", datetime.date(2026, 10, 1), None)
    app = opened("club", min="2")
    assert texts(shown(app), "c-rank")[1:] == ["1", "2", "–", "–", "–", "–"]
    sound(labelled(app.selectbox, "Season").set_value("Autumn").run())
    assert dict(app.query_params).keys() == {"min", "season"}
    assert sorted(texts(shown(app), "c-player")[1:]) == ["Chen", "Dara", "aiko99", "絵美"]
    assert "No games to show" in texts(shown(opened("club", to="2020-01-01")), "pf-notice")[0]


def test_a_table_is_sorted_and_paged_with_the_unranked_last(monkeypatch, tmp_path):
    start(monkeypatch, tmp_path)
    monkeypatch.setattr(grids, "ROWS", 4)

    def names(**query):
        return texts(shown(opened("club", **query)), "c-player")[1:]

    assert names(sort="player") == ["Aiko", "aiko99", "Benoît", "Chen"]
    assert names(sort="player", page="99") == ["Dara", "絵美"]
    assert names(sort="-result", min="2")[:2] == ["Chen", "Dara"]


def test_old_links_find_a_merged_member_and_name_what_is_gone(monkeypatch, tmp_path):
    club = start(monkeypatch, tmp_path)
    assert shown(opened("player", name="aiko99")).findtext(".//h1/bdi") == "aiko99"
    club.members.merge("Aiko", ["aiko99"])
    assert shown(opened("player", name="aiko99")).findtext(".//h1/bdi") == "Aiko"
    app = opened("player", name="Daria", season="Gone")
    warnings = [plain(warning.value) for warning in app.warning]
    assert "Did you mean Dara?" in warnings[0]
    assert "no season called “Gone”" in warnings[1]
    assert "Dara 2" in texts(shown(app), "pf-chips")[0]


def test_a_newcomers_periods_suit_their_own_time_in_an_old_club(monkeypatch, tmp_path):
    rows = [f"2026-11-0{day},Aiko,30000,New,40000,Chen,30000,Dara,20000" for day in (1, 2, 3)]
    sheet = SHEET.replace("2026-", "2010-") + "\n".join(rows)
    data = start(monkeypatch, tmp_path, sheet=sheet).data()
    assert statistics.activity(data, "New")["games"].tolist() == [1, 1, 1]
    assert statistics.activity(data)["games"].tolist() == [2, 3]


def test_odd_names_stay_text_and_their_links_hold(monkeypatch, tmp_path):
    row = ",".join(f"{name},30000" for name in ODD)
    start(monkeypatch, tmp_path, sheet=f"{SHEET.splitlines()[0]}\n2026-09-03,{row}\n")
    app = opened("club")
    tree = shown(app)
    assert not tree.xpath("//img")
    links = tree.xpath("//td[contains(@class, 'c-player')]/a")
    assert {a.text: query_of(a.get("href"))["name"] for a in links} == dict(
        zip(ODD, ODD, strict=True)
    )
    for chart in app.get("plotly_chart"):
        assert "<img" not in json.dumps(json.loads(chart.proto.spec)["layout"])


def test_a_section_is_made_once_and_new_reviews_renew_only_mistakes(monkeypatch, tmp_path):
    club = start(monkeypatch, tmp_path, sheet="")
    add_logs(club, "mistakes.json")
    made = []
    real = cards.club_banner
    monkeypatch.setattr(cards, "club_banner", lambda at: made.append(at) or real(at))
    assert "0 of 1 log reviewed" in shown(opened("club", view="mistakes")).text_content()
    opened("club")
    list(club.reviews.fill(club.reviews.pending(), jobs=1))
    opened("club")
    assert len(made) == 2
    assert "From the review of 1 game" in shown(opened("club", view="mistakes")).text_content()
    club.settings.set_name("Nine Gates")
    assert shown(opened("club")).findtext(".//h1/bdi") == "Nine Gates"


def test_warming_leaves_the_first_visit_nothing_to_make(monkeypatch, tmp_path):
    start(monkeypatch, tmp_path)
    monkeypatch.setattr(warming, "FEW_GAMES", 0)
    warming.start(page.prepare)
    warming.wait()
    monkeypatch.delattr(cards, "club_banner")
    assert texts(shown(opened("club")), "c-player")[1] == "Aiko"
