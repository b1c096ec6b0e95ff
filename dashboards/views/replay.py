"""Replay: one game on the table, with its review beside it."""

import streamlit as st

from dashboards import games
from dashboards.links import Moment
from dashboards.navigation import page
from dashboards.table.component import show_board


def show() -> None:
    moment = Moment.from_query(st.query_params.to_dict())
    if not moment.game:
        moment = Moment(st.session_state.get("last_game") or next(iter(games.samples()), ""))
    replay = games.find_replay(moment.game)
    if replay is None:
        st.info(
            "This game is not open here. If it came from a file, open that file again, "
            "and the link will work."
        )
        st.page_link(page("games"), label="Choose a game")
        return
    st.session_state["last_game"] = moment.game
    show_board(replay, moment)
