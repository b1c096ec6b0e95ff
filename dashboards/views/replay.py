"""Replay: one game on the table, with its review beside it."""

import streamlit as st

from dashboards import games
from dashboards.links import Moment


def show() -> None:
    moment = Moment.from_query(st.query_params.to_dict())
    replay = games.find_replay(moment.game)
    st.text(", ".join(replay.record.players) if replay else "This game is not open.")
