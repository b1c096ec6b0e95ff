"""Penalties given outside a game, and cancelling them."""

import datetime
from functools import partial

import streamlit as st

from analyzer.club.kinds import KIND_LABELS, GameKind
from analyzer.club.store import Club, ClubError
from analyzer.club.store.penalties import Penalty
from dashboards.components.choices import worded
from dashboards.views.admin_sections.parts import (
    ask_for_day,
    ask_for_member,
    card,
    day_from,
    fresh,
    line,
    once,
)
from parsers.messages import day, msg, tr


def show(club: Club) -> None:
    left, right = st.columns(2)
    about = tr("It comes off the member's total: in thousands for riichi, so 20 is 20,000.")
    with left, card(tr("Give a penalty"), about):
        _give(club)
    given = club.penalties.all()
    about = tr("A cancelled one stays on the list.") if given else tr("There are none.")
    with right, card(tr("Penalties"), about):
        for penalty in reversed(given):
            action = None if penalty.cancelled else tr("Cancel")
            if line(_title(penalty), _remark(penalty), action, key=f"cancel_{penalty.id}"):
                cancel = partial(club.penalties.cancel, penalty.id)
                once(cancel, tr("Cancelled the penalty of {player}.", player=penalty.player))


def _give(club: Club) -> None:
    with st.form(fresh("penalty"), border=False):
        names = [member.name for member in club.members.all()]
        left, right = st.columns(2)
        with left:
            player = ask_for_member(tr("Member"), names)
        points = right.number_input(
            tr("Points to take off"), 0.0, value=None, step=1.0, format="%g"
        )
        reason = st.text_input(tr("Reason"), placeholder=tr("Late for the final"))
        left, right = st.columns(2)
        with left:
            typed = ask_for_day(tr("Day"), datetime.date.today())
        kind = right.selectbox(
            tr("Standings"),
            KIND_LABELS,
            None,
            worded(KIND_LABELS),
            placeholder=tr("The most played"),
        )
        if st.form_submit_button(tr("Give the penalty"), type="primary"):
            date = day_from(typed)
            if player is None or points is None or date is None or not reason.strip():
                raise ClubError(msg("a penalty needs a member, its points, a reason and a day"))
            give = partial(club.penalties.add, player, points, reason, date=date, kind=kind)
            once(
                give, tr("Took {points:g} off the total of {player}.", points=points, player=player)
            )


def _title(penalty: Penalty) -> str:
    title = f"{penalty.player}: \N{MINUS SIGN}{penalty.points:,g}"
    return tr("{title} (cancelled)", title=title) if penalty.cancelled else title


def _remark(penalty: Penalty) -> str:
    return f"{penalty.reason} · {day(penalty.date)} · {KIND_LABELS[GameKind(penalty.kind)]}"
