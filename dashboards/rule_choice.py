"""Choosing rules on a page: a preset, or a file of house rules."""

import streamlit as st

from analyzer.engine.words import counted
from parsers.errors import ReadError, RulesError
from parsers.model.rules.house import RuleChoice, choose_rules, rules_from_toml
from parsers.model.rules.presets import TITLES
from parsers.text import decode

_HOUSE = "house"
_NAMES = {**TITLES, _HOUSE: "House rules, from a TOML file…"}


def ask_for_rules(label: str, *, unset: str, key: str) -> RuleChoice | None:
    """None while nothing is chosen. House rules that are missing or wrong raise."""
    name = st.selectbox(
        label, _NAMES, index=None, format_func=_NAMES.__getitem__, placeholder=unset, key=key
    )
    if name != _HOUSE:
        return None if name is None else choose_rules({"preset": name})
    file = st.file_uploader("House rules", max_upload_size=1, key=f"{key}_file")
    if file is None:
        raise NoRulesYetError
    try:
        return rules_from_toml(decode(file.getvalue()), file.name)
    except ReadError as error:
        raise RulesError(f"{file.name}: {error}") from None


class NoRulesYetError(Exception):
    """House rules are chosen, and their file is still to come."""


def described(choice: RuleChoice) -> str:
    title = TITLES.get(choice.preset, choice.preset)
    changes = counted(len(choice.changes), "house setting")
    return f"{title}, with {changes}" if choice.changes else title
