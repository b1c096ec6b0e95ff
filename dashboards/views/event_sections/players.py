"""Who takes part in an event, and who of them is here."""

from functools import partial

import pandas as pd
import streamlit as st
from msgspec.structs import asdict, replace

from analyzer.club.store import Club, ClubError
from analyzer.club.store.decisions import Entrant, Role
from analyzer.club.store.events import ClubEvent
from analyzer.events.seating import MOST_PLAYERS
from dashboards.components.choices import worded
from dashboards.server.session import literal
from dashboards.views.admin_sections.parts import card, fresh, once
from parsers.messages import msg, tr, tr_n
from parsers.text import plain

_ROLES = {Role.MEMBER: msg("Member"), Role.GUEST: msg("Guest"), Role.SUBSTITUTE: msg("Substitute")}
_LONGEST_CODE = 20


def show(club: Club, event: ClubEvent) -> None:
    entrants = event.about.entrants
    if entrants:
        here = sum(entrant.present for entrant in entrants)
        about = tr("Untick whoever has left or is late. It holds from the next seating.")
        with card(tr_n("{n:,} player is here", "{n:,} players are here", here), about):
            _presence(club, event)
    about = tr("A guest is ranked in the event but not in the league, and a substitute in neither.")
    with card(tr("Add players"), about):
        _add(club, event)
    if entrants:
        with st.expander(tr("Names, roles, EMA numbers and countries")):
            _details(club, event)


def _save(club: Club, event: ClubEvent, entrants: list[Entrant]) -> None:
    if len(entrants) > MOST_PLAYERS:
        raise ClubError(msg("an event has at most {most} players", most=MOST_PLAYERS))
    once(partial(club.events.decide, replace(event.about, entrants=tuple(entrants))), tr("Saved."))


def _presence(club: Club, event: ClubEvent) -> None:
    with st.form(fresh("presence"), border=False):
        with st.container(horizontal=True):
            ticked = [
                st.checkbox(
                    literal(each.name)
                    + ("" if each.role is Role.MEMBER else f" ({_ROLES[each.role]})"),
                    each.present,
                    key=fresh(f"here_{at}"),
                    width=190,
                )
                for at, each in enumerate(event.about.entrants)
            ]
        if st.form_submit_button(tr("Save who is here")):
            pairs = zip(event.about.entrants, ticked, strict=True)
            _save(club, event, [replace(each, present=here) for each, here in pairs])


def _add(club: Club, event: ClubEvent) -> None:
    entered = event.names(*Role)
    members = [member.name for member in club.members.all() if member.name not in entered]
    with st.form(fresh("entrants"), border=False):
        chosen = (
            st.multiselect(tr("Members"), members, None, plain, placeholder=tr("Choose members"))
            if members
            else []
        )
        typed = st.text_area(tr("Other names, one to a line"))
        role = st.radio(tr("They play as"), _ROLES, format_func=worded(_ROLES), horizontal=True)
        if st.form_submit_button(tr("Add them"), type="primary"):
            names = [*chosen, *filter(str.strip, typed.splitlines())]
            _save(club, event, [*event.about.entrants, *(Entrant(name, role) for name in names)])


def _details(club: Club, event: ClubEvent) -> None:
    roles = {str(name): role for role, name in _ROLES.items()}
    rows = [asdict(each) | {"role": str(_ROLES[each.role])} for each in event.about.entrants]
    columns = {
        "name": st.column_config.TextColumn(tr("Name"), required=True),
        "role": st.column_config.SelectboxColumn(tr("Role"), options=list(roles), required=True),
        "present": None,
        "ema": st.column_config.TextColumn(tr("EMA number"), max_chars=_LONGEST_CODE),
        "country": st.column_config.TextColumn(tr("Country, such as FRA"), max_chars=3),
    }
    with st.form(fresh("details"), border=False):
        edited = st.data_editor(
            pd.DataFrame(rows), column_config=columns, hide_index=True, num_rows="delete"
        )
        if st.form_submit_button(tr("Save the list")):
            kept = {
                event.about.entrants[at].name: Entrant(n, roles[r], bool(p), e.strip(), c.strip())
                for at, n, r, p, e, c in edited.fillna("").itertuples(name=None)
            }
            once(partial(club.events.set_list, event.id, kept), tr("Saved."))
