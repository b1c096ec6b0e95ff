"""Penalties given outside a game, and cancelling them."""

import datetime
from functools import partial

import streamlit as st

from analyzer.club.kinds import GameKind
from analyzer.club.search import KINDS
from analyzer.club.store import Club, ClubError
from analyzer.club.store.penalties import Penalty
from dashboards.components.lists.entries import day_of
from dashboards.views.admin_sections.parts import (
    ask_for_day,
    ask_for_member,
    card,
    day_from,
    fresh,
    line,
    once,
)


def show(club: Club) -> None:
    left, right = st.columns(2)
    about = "It comes off the member's total: in thousands for riichi, so 20 is 20,000."
    with left, card("Give a penalty", about):
        _give(club)
    given = club.penalties.all()
    about = "A cancelled one stays on the list." if given else "There are none."
    with right, card("Penalties", about):
        for penalty in reversed(given):
            action = None if penalty.cancelled else "Cancel"
            if line(_title(penalty), _remark(penalty), action, key=f"cancel_{penalty.id}"):
                cancel = partial(club.penalties.cancel, penalty.id)
                once(cancel, f"Cancelled the penalty of {penalty.player}.")


def _give(club: Club) -> None:
    with st.form(fresh("penalty"), border=False):
        names = [member.name for member in club.members.all()]
        left, right = st.columns(2)
        with left:
            player = ask_for_member("Member", names)
        points = right.number_input("Points to take off", 0.0, value=None, step=1.0, format="%g")
        reason = st.text_input("Reason", placeholder="Late for the final")
        left, right = st.columns(2)
        with left:
            typed = ask_for_day("Day", datetime.date.today())
        kind = right.selectbox(
            "Standings", KINDS, None, KINDS.__getitem__, placeholder="The most played"
        )
        if st.form_submit_button("Give the penalty", type="primary"):
            day = day_from(typed)
            if player is None or points is None or day is None or not reason.strip():
                raise ClubError("a penalty needs a member, its points, a reason and a day")
            give = partial(club.penalties.add, player, points, reason, date=day, kind=kind)
            once(give, f"Took {points:g} off the total of {player}.")


def _title(penalty: Penalty) -> str:
    cancelled = " (cancelled)" if penalty.cancelled else ""
    return f"{penalty.player}: \N{MINUS SIGN}{penalty.points:,g}{cancelled}"


def _remark(penalty: Penalty) -> str:
    return f"{penalty.reason} · {day_of(penalty.date)} · {KINDS[GameKind(penalty.kind)]}"
