"""Club: the standings."""

import streamlit as st

from analyzer.club.reports import tables
from analyzer.club.reports.scope import KIND_NAMES
from dashboards import session


def show() -> None:
    data = session.club().data()
    with st.container(key="column"):
        st.title(session.literal(data.name or "Club"), anchor=False)
        if not data.kinds:
            st.info("This club has no games yet.")
        for kind in data.kinds:
            st.subheader(KIND_NAMES[kind], anchor=False)
            rows = tables.standings(data.select(kind)).rows(100)
            st.dataframe([{c.column.heading: c.text for c in row} for row in rows])
