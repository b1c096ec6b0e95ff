"""Choosing rules on a page: a preset, or a file of house rules."""

from typing import Any

import streamlit as st

from dashboards.components.choices import lasting, worded
from dashboards.server import session
from parsers.errors import ReadError, RulesError
from parsers.house_rules import RuleChoice, choose_rules, rules_from_toml
from parsers.messages import joined, msg, tr, tr_n
from parsers.model.rules.presets import TITLES
from parsers.text import decode

_HOUSE = "house"
_NAMES = {**TITLES, _HOUSE: msg("House rules, from a TOML file…")}


def ask_for_rules(label: str, *, unset: str, key: str, lasts: bool = False) -> RuleChoice | None:
    """None while nothing is chosen. House rules that are missing or wrong raise."""
    named: dict[str, Any] = lasting(key, (None, *_NAMES)) if lasts else {"key": key}
    name: str | None = st.selectbox(
        label, _NAMES, index=None, format_func=worded(_NAMES), placeholder=unset, **named
    )
    if name != _HOUSE:
        return None if name is None else choose_rules({"preset": name})
    kept = f"{key}_kept"  # an uploader is empty again once it has been out of view
    if file := st.file_uploader(tr("House rules"), max_upload_size=1, key=f"{key}_file"):
        st.session_state.pop(kept, None)
        choice = _read(file.name, file.getvalue())
        st.session_state[kept] = (file.name, choice)
        return choice
    if not lasts or kept not in st.session_state:
        raise NoRulesYetError
    earlier: tuple[str, RuleChoice] = st.session_state[kept]
    st.caption(
        tr(
            "Until another is given, the rules are those of {earlier}.",
            earlier=session.literal(earlier[0]),
        )
    )
    return earlier[1]


def _read(name: str, data: bytes) -> RuleChoice:
    try:
        return rules_from_toml(decode(data), name)
    except ReadError as error:
        raise RulesError(joined((name, error.message), ": ")) from None


class NoRulesYetError(Exception):
    """House rules are chosen, and their file is still to come."""


def described(choice: RuleChoice) -> str:
    title = TITLES.get(choice.preset, choice.preset)
    if not choice.changes:
        return title
    return tr_n(
        "{title}, with {n:,} house setting",
        "{title}, with {n:,} house settings",
        len(choice.changes),
        title=title,
    )
