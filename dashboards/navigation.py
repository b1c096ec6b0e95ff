"""The pages, by their addresses, and the ways from one to another."""

from importlib import import_module
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from dashboards.figures import warming
from dashboards.links import Moment

# A page's address is also the name of its module in `views`.
PAGES = {
    "games": ("Games", ":material/list:"),
    "replay": ("Replay", ":material/play_circle:"),
    "club": ("Club", ":material/leaderboard:"),
    "player": ("Player", ":material/person:"),
    "record": ("Record", ":material/edit_note:"),
    "calculator": ("Calculator", ":material/calculate:"),
    "admin": ("Admin", ":material/settings:"),
}


def page(name: str) -> StreamlitPage:
    title, icon = PAGES[name]

    def show() -> None:
        import_module(f"dashboards.views.{name}").show()
        warming.start()

    return st.Page(show, title=title, icon=icon, url_path=name)


def open_replay(moment: Moment) -> NoReturn:
    st.switch_page(page("replay"), query_params=moment.query)
