"""Mounts the board in a Streamlit page."""

from functools import partial

import streamlit as st
from streamlit.components.v2 import component

from analyzer import Replay
from dashboards.links import Moment
from dashboards.table.data import reviewed_game
from dashboards.table.requests import answer
from dashboards.web.assets import asset, script, styles
from dashboards.web.courier import show_courier


def show_board(replay: Replay, moment: Moment) -> None:
    with st.spinner("Reviewing the game…"):
        game = reviewed_game(replay)
    board = component(
        "paifu_board",
        html=asset("table/board.html"),
        css=styles("table/css"),
        js=script("table/js/main.js"),
    )
    board(key="board", data={"game": game, "start": moment._asdict()})
    show_courier("courier", partial(answer, replay))
