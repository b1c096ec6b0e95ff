"""The club's name, its minimum of games, and its rules."""

from contextlib import suppress
from functools import partial

import streamlit as st

from analyzer.club.store import Club
from dashboards.components.rule_choice import NoRulesYetError, ask_for_rules, described
from dashboards.views.admin_sections.parts import card, fresh, line, once
from parsers.formats.sheets.telling import remembered
from parsers.house_rules import RuleChoice, to_toml
from parsers.languages import languages, own_name
from parsers.messages import day, joined, tr


def show(club: Club) -> None:
    left, right = st.columns(2)
    with left, card(tr("Name and ranking")), st.form(fresh("general"), border=False):
        name = st.text_input(
            tr("The club's name"), club.settings.name, placeholder=tr("Heads its reports")
        )
        least = st.number_input(tr("Games needed to be ranked"), 0, value=club.settings.min_games)
        spoken = st.selectbox(
            tr("The language of its reports and website"),
            languages(),
            languages().index(own) if (own := club.settings.language) else None,
            own_name,
            placeholder=tr("The reader's"),
        )
        if st.form_submit_button(tr("Save"), type="primary"):
            once(partial(_save, club, name, least, spoken), tr("Saved."))
    about = tr(
        "For score sheets and games recorded at the table; a log brings its own. A club can "
        "have one set for riichi and one for Hong Kong."
    )
    with right, card(tr("Rules"), about), suppress(NoRulesYetError):
        _rules(club)
    if known := club.sheets.all():
        about = tr("Later copies go straight in. Forget one to be asked afresh; its games stay.")
        with left, card(tr("Remembered score sheets"), about):
            for number, sheet in reversed(list(enumerate(known))):
                remark = str(
                    joined([tr("Confirmed on {day}.", day=day(sheet.day)), *remembered(sheet)])
                )
                if line(sheet.file, remark, tr("Forget"), key=f"forget_{number}"):
                    once(
                        partial(club.sheets.forget, sheet),
                        tr("{file} is forgotten.", file=sheet.file),
                    )


def _save(club: Club, name: str, least: int, spoken: str | None) -> None:
    with club.database.together():
        club.settings.set_language(spoken)
        club.settings.set_min_games(least)
        club.settings.set_name(name)


def _rules(club: Club) -> None:
    for choice in club.settings.rules:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f":material/check: **{described(choice)}**", width="stretch")
            _as_file(choice, "TOML", key=f"rules_in_use_{choice.preset}")
    chosen = ask_for_rules(tr("Change to"), unset=tr("Choose rules"), key=fresh("club_rules"))
    if chosen is None:
        return
    rescore = st.checkbox(tr("Also score the sheets already in the club under these rules"))
    with st.container(horizontal=True):
        use = st.button(tr("Use these rules"), key=fresh("use"), type="primary")
        _as_file(chosen, tr("TOML, to edit as house rules"), key="rules_chosen")
    if use:
        once(partial(_use, club, chosen, rescore))


def _use(club: Club, rules: RuleChoice, rescore: bool) -> str:
    with club.database.together():
        again = club.games.rescore_sheets(rules).message if rescore else ""
        club.settings.set_rules(rules)
    return tr("The rules are set. {again}", again=again)


def _as_file(choice: RuleChoice, label: str, key: str) -> None:
    st.download_button(
        label,
        to_toml(choice.rules),
        "house-rules.toml",
        key=key,
        icon=":material/download:",
        on_click="ignore",
    )
