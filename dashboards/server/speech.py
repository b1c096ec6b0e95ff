"""Each visitor's language: their choice, or else their browser's."""

import threading

import streamlit as st
from cachetools import LRUCache
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dashboards.server import session
from parsers import languages, messages

COOKIE = "language"

# By session, since fragments and callbacks run without the page's script.
_spoken: LRUCache[str, str] = LRUCache(100_000)
_lock = threading.Lock()


def follow_the_visitor() -> None:
    accepted = st.context.headers.get("Accept-Language", "").split(",")
    tags = (session.cookie(COOKIE), st.context.locale, *accepted)
    if run := get_script_run_ctx():
        with _lock:
            _spoken[run.session_id] = languages.nearest(filter(None, tags)) or messages.ENGLISH
    messages.ask_for_language(_of_this_run)


def _of_this_run() -> str | None:
    if (run := get_script_run_ctx(suppress_warning=True)) is None:
        return None
    with _lock:
        return _spoken.get(run.session_id)
