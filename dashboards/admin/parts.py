"""What the sections of the Admin page are made of."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dashboards import frame, session

_FIRST_DAY, _LAST_DAY = datetime.date(1900, 1, 1), datetime.date(2199, 12, 31)


@contextmanager
def card(title: str, about: str = "") -> Iterator[None]:
    """A refusal is shown in the card, and the rest of the page goes on."""
    with st.container(border=True):
        st.subheader(title, anchor=False)
        if about:
            st.caption(about)
        with session.errors_shown():
            yield


def fresh(name: str) -> str:
    """A key for inputs that start afresh after a change, and keep their text after a refusal."""
    return f"{name}_{st.session_state.get('changes', 0)}"


def done(news: str) -> None:
    st.session_state["changes"] = st.session_state.get("changes", 0) + 1
    frame.announce(news)
    st.rerun()


def ask_for_day(label: str, day: datetime.date | None = None) -> datetime.date | None:
    """A mistyped year is what there is to correct, so the range always holds the day given."""
    first, last = min(day or _FIRST_DAY, _FIRST_DAY), max(day or _LAST_DAY, _LAST_DAY)
    return st.date_input(label, day, first, last, format="YYYY-MM-DD")


def line(title: str, remark: str, action: str | None, key: str) -> bool:
    """One item of a list, in users' own words. True when its button is pressed."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            st.text(title)
            st.caption(session.literal(remark))
        return action is not None and st.button(action, key=key)
