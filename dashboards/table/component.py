"""Mounts the board in a Streamlit page."""

import re
from functools import cache
from importlib.resources import files

import streamlit as st
from streamlit.components.v2 import component

from analyzer import Replay
from dashboards.links import Moment
from dashboards.table.data import reviewed_game
from dashboards.table.requests import answer
from dashboards.tiles import tile_css

_FOLDER = files("dashboards.table")
_IMPORTS_AND_EXPORTS = re.compile(r"^import [^;]*;\n|^export (?!default)", re.MULTILINE)


def show_board(replay: Replay, moment: Moment) -> None:
    with st.spinner("Reviewing the game…"):
        game = reviewed_game(replay)
    board = component("paifu_board", html=_read("board.html"), css=_styles(), js=_script())
    board(key="board", data={"game": game, "start": moment._asdict()})
    _courier(replay)


@st.fragment
def _courier(replay: Replay) -> None:
    """Carries requests and answers apart from the board, so that the game is not sent again."""
    request = st.session_state.get("courier", {}).get("request")
    reply = (
        answer(replay, request) | {"id": request.get("id")} if isinstance(request, dict) else None
    )
    courier = component("paifu_courier", js=_read("courier.js"))
    courier(key="courier", data=reply, on_request_change=lambda: None)


@cache
def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _joined(folder: str) -> str:
    names = sorted(file.name for file in (_FOLDER / folder).iterdir())
    return "\n".join(_read(f"{folder}/{name}") for name in names if name.endswith(f".{folder}"))


@cache
def _styles() -> str:
    return f"{tile_css()}\n{_joined('css')}"


@cache
def _script() -> str:
    """A component takes one module, so ours are joined: no two may use the same top-level name."""
    return _IMPORTS_AND_EXPORTS.sub("", _joined("js"))
