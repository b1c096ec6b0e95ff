"""Mounts the score pad in a Streamlit page."""

from collections.abc import Callable

import streamlit as st
from msgspec import to_builtins

from dashboards.components.tiles import tile_css
from dashboards.components.web import Json
from dashboards.components.web.assets import mountable, styles
from dashboards.components.web.relay import show_relay

# The pad works on while the server is busy or away, and says so itself: it should not fade, nor
# have Streamlit's own signs flash above it.
_FRAME = """<style>
.st-key-pad { opacity: 1 !important; }
[data-testid="stStatusWidget"] { display: none; }
</style>"""


def show_pad(data: Json, answer: Callable[[Json], Json], folder: str = "scorepad") -> None:
    """Another `folder` brings its own script, and adds to the pad's style sheets."""
    st.html(_FRAME)
    worded = to_builtins(data, enc_hook=str)
    css = tile_css() + styles(*dict.fromkeys(("scorepad/css", f"{folder}/css")))
    mountable(f"{folder}/js/main.js", html='<div class="pad"></div>', css=css)(
        key="pad", data=worded
    )
    show_relay("pad_relay", answer)
