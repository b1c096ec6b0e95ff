"""Mounts the score pad in a Streamlit page."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import streamlit as st
from streamlit.components.v2 import component

from dashboards.scorepad.words import Json
from dashboards.tiles import tile_css

_DASHBOARDS = files("dashboards")
_BORROWED = {
    "table/js/dom.js": "el, svg",
    "table/js/format.js": "counted, number, ordinal, signed, trend",
    "table/js/tiles.js": "tile, tileName",
}
_IMPORTS_AND_EXPORTS = re.compile(r"^import [^;]*;\n|^export (?!default)", re.MULTILINE)
# The courier draws nothing, and should leave no gap. The pad works on while the server is busy or
# away, and says so itself: it should not fade, nor have Streamlit's own signs flash above it.
_FRAME = """<style>
:has(> div > .st-key-pad_courier) { position: absolute; }
.st-key-pad { opacity: 1 !important; }
[data-testid="stStatusWidget"] { display: none; }
</style>"""


def show_pad(data: Json, answer: Callable[[Json], Json]) -> None:
    st.html(_FRAME)
    pad = component("paifu_pad", html='<div class="pad"></div>', css=_styles(), js=_script())
    pad(key="pad", data=data)
    _courier(answer)


@st.fragment
def _courier(answer: Callable[[Json], Json]) -> None:
    """Carries requests and answers apart from the pad, so that nothing else runs again."""
    request = st.session_state.get("pad_courier", {}).get("request")
    reply = answer(request) | {"id": request.get("id")} if isinstance(request, dict) else None
    courier = component("paifu_pad_courier", js=_read("table/courier.js"))
    courier(key="pad_courier", data=reply, on_request_change=lambda: None)


@cache
def _read(name: str) -> str:
    return (_DASHBOARDS / name).read_text(encoding="utf-8")


def _own(kind: str) -> list[str]:
    names = (file.name for file in (_DASHBOARDS / "scorepad" / kind).iterdir())
    return sorted(f"scorepad/{kind}/{name}" for name in names if name.endswith(f".{kind}"))


@cache
def _styles() -> str:
    return "\n".join([tile_css(), *map(_read, _own("css"))])


@cache
def _script() -> str:
    """A component takes one module, so ours are joined: no two may use the same top-level name."""
    # The replay table's modules get a scope each, so that their other names stay their own.
    borrowed = (
        f"const {{ {names} }} = (() => {{\n{_read(module)}\nreturn {{ {names} }};\n}})();"
        for module, names in _BORROWED.items()
    )
    return _IMPORTS_AND_EXPORTS.sub("", "\n".join([*borrowed, *map(_read, _own("js"))]))
