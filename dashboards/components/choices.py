"""Controls that keep their value. Streamlit forgets it when one is not drawn, and at a reload."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st

from dashboards.server import session
from parsers.messages import english

T = TypeVar("T")
A_YEAR = 365 * 24 * 60 * 60


def lasting(key: str, values: Iterable[object], seconds: int | None = None) -> dict[str, Any]:
    """A widget's arguments. It starts with the first of `values`.

    A cookie keeps the choice for `seconds`, or else until the browser is closed.
    """
    by_name = {_name(value): value for value in values}
    chosen: dict[str, object] = st.session_state.setdefault("chosen", {})
    first = next(iter(by_name.values()))
    st.session_state[key] = chosen.setdefault(key, by_name.get(session.cookie(key) or "", first))

    def changed() -> None:
        chosen[key] = st.session_state[key]
        session.set_cookie(key, _name(chosen[key]), seconds)

    return {"key": key, "on_change": changed}


def _name(value: object) -> str:
    """The same in every language."""
    return (english(value) if isinstance(value, str) else str(value)).replace(" ", "_")


def worded(names: Mapping[T, str]) -> Callable[[T], str]:
    """A widget's `format_func`. Given a message, Streamlit would show its English."""
    return lambda choice: str(names[choice])
