"""The wall display of an event: the seating, and then the clock and the standings."""

import streamlit as st

from dashboards.components.events import show_style, wall_html
from dashboards.server import session
from dashboards.server.navigation import page
from parsers.messages import tr


def show() -> None:
    show_style()
    latest = (event.id for event in session.club().events.all())
    if key := st.query_params.get("event") or next(latest, None):
        _wall(key)
    else:
        st.page_link(page("events"), label=tr("All events"))


@st.fragment(run_every=1)
def _wall(key: str) -> None:
    with session.errors_shown():
        st.html(wall_html(session.club(), session.club().events.get(key)))
