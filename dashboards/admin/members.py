"""Members, and the other names that they play under."""

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.members import Member
from analyzer.engine.words import counted, listed
from dashboards.admin.parts import card, done, fresh


def show(club: Club) -> None:
    members = club.members.all()
    if not members:
        st.info("There are no members yet. Whoever is named in a game becomes one.")
        return
    left, right = st.columns(2)
    with left:
        with card("Merge or rename", "One person's games then count together, under one name."):
            _merge(club, [member.name for member in members])
        if any(member.aliases for member in members):
            with card("Split", "The name becomes a member of its own again, with its games."):
                _split(club, members)
    with right, card(counted(len(members), "member")):
        table = {
            "Member": [member.name for member in members],
            "Also plays as": [", ".join(member.aliases) for member in members],
            "Games": [member.games for member in members],
        }
        st.dataframe(table, hide_index=True)


def _merge(club: Club, names: list[str]) -> None:
    with st.form(fresh("merge"), border=False):
        same = st.multiselect("Names of one person", names, placeholder="Choose names")
        name = st.text_input("Name to show", placeholder="The first of them")
        if st.form_submit_button("Merge", type="primary"):
            if len({*same, name.strip()} - {""}) < 2 or not same:
                raise ClubError("choose two names or more, or one name and a new one to show")
            member = club.members.merge(name.strip() or same[0], same)
            done(f"{member} has the games of {listed(same)}.")


def _split(club: Club, members: list[Member]) -> None:
    owners = {alias: member.name for member in members for alias in member.aliases}
    alias = st.selectbox(
        "Name to split off",
        owners,
        index=None,
        format_func=lambda alias: f"{alias} (now {owners[alias]})",
        placeholder="Choose a name",
        key=fresh("split"),
    )
    if st.button("Split", disabled=alias is None) and alias is not None:
        done(f"{alias} is apart from {club.members.split(alias)} again.")
