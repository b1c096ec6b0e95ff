"""What the sections of the Admin page are made of."""

import datetime
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st

from dashboards.components import frame
from dashboards.server import session
from parsers.dates import parse_date
from parsers.messages import tr
from parsers.text import plain

_drawn = threading.local()  # each run of the page has a thread


@dataclass
class _Changes:
    """Streamlit can stop a run at any use of its session state, but not at a use of this."""

    count: int = 0
    news: str = ""
    lock: threading.Lock = field(default_factory=threading.Lock)


def begin() -> None:
    _drawn.changes = st.session_state.setdefault("changes", _Changes())
    _drawn.count = _drawn.changes.count


def fresh(name: str) -> str:
    """A key for inputs that start afresh after a change, and keep their text after a refusal."""
    return f"{name}_{_drawn.count}"


def once(change: Callable[[], object], news: str = "") -> None:
    """Make the change, unless the first click of a double click has, and tell of it.

    Without `news`, the change returns it.
    """
    changes: _Changes = _drawn.changes
    with changes.lock:
        if changes.count == _drawn.count:
            returned = change()
            changes.news, changes.count = news or str(returned), changes.count + 1
    frame.announce(changes.news)
    st.rerun()


@contextmanager
def card(title: str, about: str = "") -> Iterator[None]:
    """A refusal is shown in the card, and the rest of the page goes on."""
    with st.container(border=True):
        st.subheader(title, anchor=False)
        if about:
            st.caption(about)
        with session.errors_shown():
            yield


def ask_for_day(label: str, day: datetime.date | None = None) -> str:
    """As text, since Streamlit's date field goes back in silence on a year such as 26."""
    return st.text_input(
        label, day.isoformat() if day else "", placeholder=tr("Such as 7 Jan 2026")
    )


def ask_for_member(label: str, names: list[str]) -> str | None:
    return st.selectbox(label, names, None, plain, placeholder=tr("Choose a member"))


def day_from(text: str) -> datetime.date | None:
    return parse_date(text).date() if text.strip() else None


def line(title: str, remark: str, action: str | None, key: str) -> bool:
    """One item of a list, in users' own words. True when its button is pressed."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            st.text(plain(title))
            st.caption(session.literal(remark))
        return action is not None and st.button(action, key=fresh(key))
