"""The pages, by their addresses, and the ways from one to another."""

from collections.abc import Callable
from typing import Literal, NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from analyzer.club.pages.links import Moment
from parsers.messages import msg

# A page's address is also the name of its module in `views`.
PAGES = {
    "games": (msg("Games"), ":material/list:"),
    "replay": (msg("Replay"), ":material/play_circle:"),
    "me": (msg("My games"), ":material/insights:"),
    "drills": (msg("Drills"), ":material/school:"),
    "calculator": (msg("Calculator"), ":material/calculate:"),
    "write": (msg("Write down"), ":material/stylus_note:"),
    "club": (msg("Standings"), ":material/leaderboard:"),
    "player": (msg("Player"), ":material/person:"),
    "events": (msg("Events"), ":material/emoji_events:"),
    "wall": (msg("Wall display"), ":material/tv:"),
    "table": (msg("Record"), ":material/edit_note:"),
    "record": (msg("Record"), ":material/edit_note:"),
    "admin": (msg("Admin"), ":material/settings:"),
}
_BY_LINK_ONLY = ("wall", "table")
MENUS = {
    "": ("games", "replay", *_BY_LINK_ONLY),
    msg("Learn"): ("me", "drills", "calculator", "write"),
    msg("Club"): ("club", "player", "events", "record", "admin"),
}


def page(name: str, show: Callable[[], None] = lambda: None) -> StreamlitPage:
    """Streamlit knows a page by its address, so a link to it needs no `show`."""
    title, icon = PAGES[name]
    shown: Literal["hidden", "visible"] = "hidden" if name in _BY_LINK_ONLY else "visible"
    return st.Page(show, title=str(title), icon=icon, url_path=name, visibility=shown)


def open_replay(moment: Moment) -> NoReturn:
    st.switch_page(page("replay"), query_params=moment.query)
