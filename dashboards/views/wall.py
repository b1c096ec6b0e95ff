"""The wall display of an event: the seating, and then the clock and the standings."""

import streamlit as st

from dashboards.components.events import show_style, wall_html
from dashboards.server import session


def show() -> None:
    show_style()
    _wall(st.query_params.get("event", ""))


@st.fragment(run_every=1)
def _wall(key: str) -> None:
    with session.errors_shown():
        st.html(wall_html(session.club(), session.club().events.get(key)))
