"""The script that Streamlit runs: the frame around every page."""

from pathlib import Path

import streamlit as st

from dashboards import session
from dashboards.navigation import PAGES, page
from dashboards.views import start

LOGO = str(Path(__file__).with_name("logo.svg"))
# Streamlit's own margins are made for reading; a mahjong table needs the room.
FRAME = """<style>
[data-testid="stMainBlockContainer"] {
  padding: 4.2rem clamp(0.5rem, 2vw, 2rem) 0.6rem;
  max-width: 1700px;
}
</style>"""

st.set_page_config(page_title="Paifu", page_icon=LOGO, layout="wide")
st.logo(LOGO, size="large")
st.html(FRAME)
front = st.Page(start.show, title="Paifu", default=True, visibility="hidden")
chosen = st.navigation([front, *map(page, PAGES)], position="top")
session.follow_address()
with session.errors_shown():
    chosen.run()
