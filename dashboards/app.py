"""The script that Streamlit runs: the frame, and in it the page that the address names."""

from pathlib import Path

import streamlit as st

from dashboards import frame, session
from dashboards.navigation import PAGES, page
from dashboards.views import start

LOGO = str(Path(__file__).with_name("logo.svg"))

st.set_page_config(page_title="Paifu", page_icon=LOGO, layout="wide")
st.logo(LOGO, size="large")
front = st.Page(start.show, title="Paifu", default=True, visibility="hidden")
chosen = st.navigation([front, *map(page, PAGES)], position="top")
session.follow_address()
with session.errors_shown():
    frame.show(chosen.url_path)
    chosen.run()
