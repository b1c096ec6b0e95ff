"""The script that Streamlit runs: the frame, and in it the page that the address names."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import streamlit as st

from dashboards.components import frame
from dashboards.server import session, speech, warming
from dashboards.server.navigation import MENUS, page
from dashboards.views import start

LOGO = str(Path(__file__).with_name("logo.svg"))


def shown(name: str) -> Callable[[], None]:
    """A page's module is loaded when it is first asked for."""

    def show() -> None:
        import_module(f"dashboards.views.{name}").show()
        if name == "games":
            warming.once(import_module("dashboards.views.replay").rehearse)
        warming.start(lambda club: import_module("dashboards.views.figures.page").prepare(club))

    return show


st.set_page_config(page_title="Paifu", page_icon=LOGO, layout="wide")  # English: our name
speech.follow_the_visitor()
st.logo(LOGO, size="large")
front = st.Page(start.show, title="Paifu", default=True, visibility="hidden")  # English: our name
menus = {str(title): [page(name, shown(name)) for name in names] for title, names in MENUS.items()}
chosen = st.navigation(menus | {"": [front, *menus[""]]}, position="top")
session.follow_address()
with session.errors_shown():
    frame.show(chosen.url_path)
    chosen.run()
