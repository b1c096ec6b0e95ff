"""Mounts the board in a Streamlit page."""

import streamlit as st

from analyzer import Replay
from analyzer.club.pages.links import Moment
from dashboards.components.table.data import Turn, reviewed_game
from dashboards.components.tiles import tile_css
from dashboards.components.web.assets import asset, mountable, styles
from dashboards.server.long_games import excerpt, parts_of


def show_board(replay: Replay, moment: Moment, turn: Turn) -> None:
    parts = parts_of(replay.record)
    part = next((part for part in parts if (moment.hand or 0) in part), parts[-1])
    if len(parts) > 1:
        _choose_part(parts, part, moment)
    with st.spinner("Reviewing the game…"):
        game = reviewed_game(excerpt(replay, part), turn) | {"firstHand": part.start}
    start = moment._replace(hand=moment.hand and moment.hand - part.start)
    board = mountable(
        "table/js/main.js", html=asset("table/board.html"), css=tile_css() + styles("table/css")
    )
    board(key="board", data={"game": game, "start": start._asdict()})


def _choose_part(parts: list[range], shown: range, moment: Moment) -> None:
    def chosen() -> None:
        st.query_params.from_dict(Moment(moment.game, st.session_state["part"].start).query)

    st.session_state["part"] = shown
    st.selectbox(
        "This game is so long that it is shown, and reviewed, a part at a time",
        parts,
        format_func=lambda part: f"Hands {part.start + 1} to {part.stop}",
        key="part",
        on_change=chosen,
        width=480,
    )
