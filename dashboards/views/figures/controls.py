"""The row of filters and downloads. A filter shows what the address says, and changes only that."""

import datetime
import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from analyzer.club.data import ClubData
from analyzer.club.kinds import KIND_NAMES
from analyzer.club.pages.address import OWN_PAGE, Address
from analyzer.club.pages.blocks import Selection, with_minimum
from analyzer.club.reports import html_report, xlsx_report
from dashboards.server import session
from dashboards.server.navigation import page
from dashboards.views.admin_sections import copies
from dashboards.views.figures.owner import choose_owner
from parsers.messages import language, msg_in, speaking, tr
from parsers.text import plain

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FIRST_DAY, _LAST_DAY = datetime.date.min, datetime.date.max


def go(to: Address) -> None:
    st.query_params.from_dict(to.query)


def _bound(at: Address, field: str, value: object, **also: object) -> dict[str, Any]:
    """A widget's arguments, for it to show this value and to put a new one in the address."""
    key = f"{at.path}_{field}"
    st.session_state[key] = value

    def changed() -> None:
        go(at.but(page=None, **{field: st.session_state[key]}, **also))

    return {"key": key, "on_change": changed}


def show_controls(selection: Selection, whole: ClubData) -> None:
    data, at = selection.data, selection.at
    with st.container(horizontal=True, key="controls", gap="small", vertical_alignment="center"):
        if len(kinds := list(dict.fromkeys([*whole.kinds, data.kind]))) > 1:
            st.selectbox(
                tr("Kind of game"),
                kinds,
                format_func=lambda kind: str(KIND_NAMES[kind]),
                label_visibility="collapsed",
                filter_mode=None,
                **_bound(at, "kind", data.kind),
            )
        if whole.seasons:
            st.selectbox(
                tr("Season"),
                [season.name for season in whole.seasons],
                index=None,
                format_func=plain,
                placeholder=tr("Every season"),
                label_visibility="collapsed",
                **_bound(at, "season", at.season, start=None, end=None),
            )
        _more_filters(at, whole)
        choose_player(at, whole)
        if len(data.games) and (selection.player is None or selection.player in data.players):
            with st.popover(tr("Download"), icon=":material/download:", key="downloads"):
                _downloads(selection, whole)


def _more_filters(at: Address, whole: ClubData) -> None:
    used = sum(value is not None for value in (at.start, at.end, at.minimum))
    label = tr("Filters ({count})", count=used) if used else tr("Filters")
    with st.popover(label, icon=":material/tune:", key="more_filters"):
        for label, field, value in (
            (str(msg_in("a day", "From")), "start", at.start),
            (tr("Up to"), "end", at.end),
        ):
            st.date_input(
                label, None, _FIRST_DAY, _LAST_DAY, format="YYYY-MM-DD", **_bound(at, field, value)
            )
        st.number_input(
            tr("Games needed for a rank"),
            min_value=0,
            value=None,
            placeholder=tr("The club's rule: {games}", games=max(whole.min_games, 1)),
            **_bound(at, "minimum", at.minimum),
        )
        cleared = at.but(start=None, end=None, minimum=None, page=None)
        st.button(tr("Clear"), on_click=go, args=(cleared,), disabled=not used)


def choose_player(at: Address, whole: ClubData) -> None:
    key = f"{at.path}_player"
    chosen = st.session_state.get(key) if st.session_state.pop("player_chosen", False) else None
    if chosen:
        # The other player may not have played this kind of game, but the section stays.
        path = OWN_PAGE if at.path == OWN_PAGE else "player"
        to = at.filters(path, name=chosen, view=at.view if at.name else None)
        if path == OWN_PAGE:
            choose_owner(chosen)
        st.switch_page(page(path), query_params=to.query)
    st.session_state[key] = None
    st.selectbox(
        tr("Player"),
        whole.players,
        index=None,
        format_func=plain,
        placeholder=_who(at),
        label_visibility="collapsed",
        key=key,
        on_change=lambda: st.session_state.update(player_chosen=True),
    )


def _who(at: Address) -> str:
    if at.path != OWN_PAGE:
        return tr("Find a player")
    return tr("Not you?") if at.name else tr("Choose your name")


@st.fragment
def _downloads(selection: Selection, whole: ClubData) -> None:
    """Nothing is made until its button is pressed."""
    at, player = selection.at, selection.player
    if player:
        st.caption(tr("A report on this player, with the filters in force."))
    else:
        st.caption(tr("A report on the club, with the filters in force."))
    every_kind = len(whole.kinds) > 1 and st.checkbox(tr("Include every kind of game"))

    club = session.club()
    spoken = club.settings.language or language()

    def maker(report: Callable[[ClubData, str | None], bytes]) -> Callable[[], bytes]:
        def make() -> bytes:
            kind = None if every_kind else selection.data.kind
            data = club.data().select(kind, at.season, at.start, at.end)
            with speaking(spoken):  # Streamlit calls this on another thread
                return report(with_minimum(data, at.minimum), player)

        return make

    words = " ".join(filter(None, ("paifu", player or whole.name, at.season, "report")))
    stem = re.sub(r"\W+", "-", words)[:100]
    for label, report, suffix, mime, icon in (
        (tr("Report to read or print (HTML)"), html_report, "html", "text/html", "article"),
        (tr("Report as a workbook (xlsx)"), xlsx_report, "xlsx", _XLSX, "table"),
    ):
        st.download_button(
            label,
            maker(report),
            f"{stem}.{suffix}",
            mime,
            on_click="ignore",
            icon=f":material/{icon}:",
            width="stretch",
        )
    may_export = player is None and session.is_organiser()
    if may_export and st.button(
        tr("Export the club…"), icon=":material/folder_zip:", width="stretch"
    ):
        st.dialog(tr("Export the whole club"), width="medium")(_export)()


def _export() -> None:
    with session.errors_shown():
        if session.is_organiser():  # asked again, since a dialog outlasts a signing out
            copies.show(session.club())
