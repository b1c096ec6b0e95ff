"""From an address to the page. Only the section in view is made, once for each state of a club."""

from collections.abc import Callable
from itertools import count

import streamlit as st

from analyzer.club.charts import CONFIG
from analyzer.club.data import ClubData, remembered
from analyzer.club.hints import hint
from analyzer.club.kinds import GameKind
from analyzer.club.pages.address import OWN_PAGE, Address
from analyzer.club.pages.behind import list_behind
from analyzer.club.pages.blocks import Block, Plot, Selection, asset, html, with_minimum
from analyzer.club.pages.scope import own_games
from analyzer.club.pages.sections import banner, sections
from analyzer.club.store import Club
from dashboards.components import frame
from dashboards.components.web.assets import mountable
from dashboards.server import session, warming
from dashboards.server.navigation import page
from dashboards.views.figures.controls import choose_player, go, show_controls
from dashboards.views.figures.owner import owner
from parsers import PaifuError
from parsers.messages import english, joined, language, msg, numeral, tr
from parsers.model.spelling import quote

_MOST_KEPT, _MOST_OFFERED = 40, 60


def show_page(path: str) -> None:
    st.html(f"<style>{asset('pieces.css')}{asset('page.css', __package__)}</style>")
    with st.container(key="column"):
        mountable("frame/figures.js")(key="figures_script")
        club = session.club()
        frame.tell_of_held_games()
        warming.wait()
        at = Address.read(path, st.query_params.to_dict(), demo=session.in_demo())
        # Reviews arrive every few seconds after an import, and only two sections show them.
        view = at.view or ("leaks" if path == OWN_PAGE else None)
        whole = club.data(new_reviews=view in ("leaks", "mistakes") and not at.hands)
        if not whole.kinds:
            _welcome(path)
            return
        at = _known(at, whole)
        if path == OWN_PAGE and at.name is None:
            at = at.but(name=owner(whole))
        if path != "club" and at.name is None:
            _directory(at, whole)
            return
        selection = selection_of(whole, at.closed())
        top, tabs, *blocks = contents(selection)
        st.html(top)
        show_controls(selection, whole)
        _draw([tabs, *blocks])
        if at.hands:
            _open_list(selection._replace(at=at.but(kind=selection.at.kind)))


def prepare(club: Club) -> None:
    """Make what the Club page opens with, and load the hands that its other sections need."""
    whole = club.data()
    contents(selection_of(whole, Address("club")))
    whole.load("hands")


def _open_list(selection: Selection) -> None:
    @st.dialog(
        tr("Behind the figure"), width="medium", on_dismiss=lambda: go(selection.at.closed())
    )
    def listed() -> None:
        _draw(_kept(selection, lambda: [list_behind(selection)]))

    listed()


def _known(at: Address, whole: ClubData) -> Address:
    """An old link may name a player or a season that is no more. The page says so, and goes on."""
    if at.name:
        try:
            at = at.but(name=whole.members.get(at.name) or whole.member(at.name))
        except PaifuError:
            missing = msg("In this club there is no player called {name}.", name=quote(at.name))
            st.warning(session.literal(str(joined([missing, hint(at.name or "", whole.members)]))))
            at = at.but(name=None)
    if at.season and at.season not in [season.name for season in whole.seasons]:
        gone = tr("There is no season called “{name}”, so all are shown.", name=at.season)
        st.warning(session.literal(gone))
        at = at.but(season=None)
    return at


def selection_of(whole: ClubData, at: Address) -> Selection:
    """Unless the address names a kind of game, it is one that was played in that period."""
    kind = at.kind
    if kind is None:
        period = whole.select(None, at.season, at.start, at.end)
        played = set(own_games(period, at.name)["kind"].unique())
        kind = next((kind for kind in GameKind if kind in played), whole.usual_kind)
    if kind is not whole.usual_kind:  # so that links from here keep to it
        at = at.but(kind=kind)
    data = whole.select(kind, at.season, at.start, at.end)
    return Selection(with_minimum(data, at.minimum), at)


@remembered
def _made(_data: ClubData) -> dict[tuple[Address, str], list[Block]]:
    """A change to the club gives new data, and what was made from the old goes with it."""
    return {}


def _kept(selection: Selection, make: Callable[[], list[Block]]) -> list[Block]:
    made, key = _made(selection.data), (selection.at, language())
    if (blocks := made.get(key)) is None:
        if len(made) >= _MOST_KEPT:
            made.clear()
        blocks = made[key] = make()
    return blocks


def contents(selection: Selection) -> list[Block]:
    """The banner, the tabs and then the section."""
    return _kept(selection, lambda: _contents(selection))


def _contents(selection: Selection) -> list[Block]:
    at, offered, top = selection.at, sections(selection), banner(selection)
    view = at.view if at.view and at.view in offered else next(iter(offered))
    tabs = [
        (title, at.filters(at.path, name=at.name, view=key).link, key == view)
        for key, (title, _) in offered.items()
    ]
    if own_games(selection.data, selection.player).empty:
        everything = (tr("Clear the filters"), Address(at.path, at.demo, at.name, at.view).link)
        why = tr(
            "None of this kind were played in this period. One without a date is in no period."
        )
        return [top, html("tabs", tabs), html("notice", tr("No games to show"), why, everything)]
    return [top, html("tabs", tabs), *offered[view][1](selection)]


def _draw(blocks: list[Block]) -> None:
    numbers = count()
    for block in blocks:
        if isinstance(block, str):
            st.html(block)
            continue
        for column, chart in zip(st.columns(len(block)), block, strict=True):
            with column, st.container(key=f"plot_{next(numbers)}", gap=None, height="stretch"):
                _draw_plot(chart)


def _draw_plot(chart: Plot) -> None:
    st.html(chart.heading)
    if chart.figure:
        st.plotly_chart(
            chart.figure, theme=None, config=CONFIG, key=english(chart.title), alt=str(chart.title)
        )


def _directory(at: Address, whole: ClubData) -> None:
    if at.path == OWN_PAGE:
        about = tr("No one name is in all the games. Choose yours, and this browser remembers it.")
        st.html(html("banner", tr("My games"), ("", about), []))
        choose_player(at, whole)
        return
    about = tr("Choose one to see their results, style and mistakes.")
    st.html(html("banner", tr("Players"), ("", about), []))
    choose_player(at, whole)
    games = whole.seats["player"].value_counts()
    chips = [
        (name, at.player(name), numeral(games[name])) for name in whole.players[:_MOST_OFFERED]
    ]
    title = tr("The most active") if len(chips) < len(games) else tr("Members")
    st.html(html("chips", title, tr("With the number of their games."), chips))


def _welcome(path: str) -> None:
    if path == OWN_PAGE:
        title = tr("See what keeps costing you")
        text = tr(
            "Add the logs of your own games. Paifu finds your name, and shows your biggest leaks "
            "and your luck. The demo club shows this for simulated players."
        )
    else:
        title = tr("Your standings start with one game")
        text = tr(
            "Add game logs or a score sheet, or keep the score at the table. Standings, ratings, "
            "each player's style and their mistakes then appear here. The demo club shows a "
            "simulated season."
        )
    st.html(html("welcome", title, text))
    with st.container(horizontal=True, horizontal_alignment="center"):
        if st.button(tr("Add games"), type="primary", icon=":material/upload:"):
            st.switch_page(page("games"))
        if st.button(tr("Record a game"), icon=":material/edit_note:"):
            st.switch_page(page("record"))
        if st.button(tr("Open the demo club"), icon=":material/groups:"):
            frame.open_demo()
