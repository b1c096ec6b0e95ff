"""Carries a component's requests to Python and the answers back."""

from collections.abc import Callable

import streamlit as st
from msgspec import to_builtins
from streamlit.components.v2 import component

from dashboards.components.web import Json
from dashboards.components.web.assets import asset


def show_relay(key: str, answer: Callable[[Json], Json]) -> None:
    # It draws nothing, and should leave no gap.
    st.html(f"<style>:has(> div > .st-key-{key}) {{ position: absolute; }}</style>")
    _carry(key, answer)


@st.fragment
def _carry(key: str, answer: Callable[[Json], Json]) -> None:
    """A fragment of its own, so that the page does not run again and its data is not sent again."""
    request = st.session_state.get(key, {}).get("request")
    reply = (
        to_builtins(answer(request), enc_hook=str) | {"id": request.get("id")}
        if isinstance(request, dict)
        else None
    )
    relay = component("paifu_relay", js=asset("web/relay.js"))
    relay(key=key, data=reply, on_request_change=lambda: None)
