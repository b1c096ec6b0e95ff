"""Members, and the other names that they play under."""

from functools import partial

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.members import Member
from dashboards.components.web.text import all_plain
from dashboards.server import session
from dashboards.views.admin_sections.parts import ask_for_member, card, fresh, once
from parsers.messages import listed, msg, tr, tr_n
from parsers.text import plain

_MOST_HINTS = 10


def show(club: Club) -> None:
    members = club.members.all()
    if not members:
        st.info(tr("There are no members yet. Whoever is named in a game becomes one."))
        return
    left, right = st.columns(2)
    names = [member.name for member in members]
    with left:
        with card(tr("Merge"), tr("For one person who has played under several names.")):
            _merge(club, names)
            for alike in club.members.lookalikes()[:_MOST_HINTS]:
                st.caption(session.literal(tr("These look alike: {alike}.", alike=listed(alike))))
        with card(
            tr("Rename"), tr("The old name is remembered, so files that still use it are no harm.")
        ):
            _rename(club, names)
        if any(member.aliases for member in members):
            with card(
                tr("Split"), tr("The name becomes a member of its own again, with its games.")
            ):
                _split(club, members)
    with right, card(tr_n("{n:,} member", "{n:,} members", len(members))):
        table = {
            tr("Member"): [member.name for member in members],
            tr("Also plays as"): [", ".join(member.aliases) for member in members],
            tr("Games"): [member.games for member in members],
        }
        st.dataframe(all_plain(table), hide_index=True)
    about = tr(
        "For a member who asks for it. Their games stay, under a name such as Former member "
        "7F3A, so that nobody's figures change. Earlier backups, exports and reports keep the "
        "name."
    )
    with right, card(tr("Erase a name"), about):
        _erase(club, names)


def _merge(club: Club, names: list[str]) -> None:
    with st.form(fresh("merge"), border=False):
        same = st.multiselect(
            tr("Names of one person"),
            names,
            format_func=plain,
            placeholder=tr("The name to show first"),
        )
        if st.form_submit_button(tr("Merge"), type="primary"):
            if len(same) < 2:
                raise ClubError(msg("choose two names or more"))
            merge = partial(club.members.merge, same[0], same[1:])
            once(
                merge,
                tr("{same} has the games of {other_same}.", same=same[0], other_same=listed(same)),
            )


def _rename(club: Club, names: list[str]) -> None:
    with st.form(fresh("rename"), border=False):
        left, right = st.columns(2)
        with left:
            old = ask_for_member(tr("Member"), names)
        new = right.text_input(tr("New name"))
        if st.form_submit_button(tr("Rename")):
            if old is None or not new.strip():
                raise ClubError(msg("choose a member, and type the new name"))
            once(
                partial(club.members.rename, old, new), tr("{old} is now {new}.", old=old, new=new)
            )


def _erase(club: Club, names: list[str]) -> None:
    with st.form(fresh("erase_name"), border=False):
        name = ask_for_member(tr("Name to erase"), names)
        sure = st.checkbox(tr("I know that this cannot be undone"))
        if st.form_submit_button(tr("Erase the name for good"), icon=":material/delete_forever:"):
            if name is None or not sure:
                raise ClubError(msg("choose a member, and tick the box"))
            once(
                lambda: tr(
                    "The name is erased. The member is now {erase_name}.",
                    erase_name=club.erase_name(name),
                )
            )


def _split(club: Club, members: list[Member]) -> None:
    owners = {alias: member.name for member in members for alias in member.aliases}
    alias = st.selectbox(
        tr("Name to split off"),
        owners,
        index=None,
        format_func=lambda alias: plain(
            tr("{alias} (now {owners})", alias=alias, owners=owners[alias])
        ),
        placeholder=tr("Choose a name"),
        key=fresh("split"),
    )
    if st.button(tr("Split"), disabled=alias is None) and alias is not None:
        once(
            partial(club.members.split, alias),
            tr("{alias} is apart from {owners} again.", alias=alias, owners=owners[alias]),
        )
