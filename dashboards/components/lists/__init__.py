"""Lists of games, and of what became of files. The browser draws them from plain text."""

from collections.abc import Sequence

import msgspec
import streamlit as st

from analyzer.club.pages.links import Moment
from dashboards.components.lists.entries import Entry
from dashboards.components.web.assets import mountable, styles
from dashboards.components.web.text import all_plain
from dashboards.server.intake import Line
from dashboards.server.navigation import open_replay, page


def show_games(entries: Sequence[Entry], *, key: str, editable: bool = False) -> None:
    """A click opens a game's replay. With `editable`, a pencil leads to its corrections."""
    _show(
        key,
        {
            "games": msgspec.to_builtins([entry.shown() for entry in entries], enc_hook=str),
            "editable": editable,
        },
    )


def show_outcomes(lines: Sequence[Line], *, key: str) -> None:
    _show(key, {"outcomes": msgspec.to_builtins(lines, enc_hook=str)})


def _show(key: str, data: dict[str, object]) -> None:
    mount = mountable("lists/list.js", css=styles("lists"))
    clicked = mount(key=key, data=all_plain(data), on_go_change=lambda: None).get("go")
    match clicked:
        case {"page": "replay", "game": str(game)}:
            open_replay(Moment(game))
        case {"page": "admin", "game": str(game)}:
            st.switch_page(page("admin"), query_params={"game": game})
