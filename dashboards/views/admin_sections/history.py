"""Every import and decision, and undoing any one of them."""

import math
from functools import partial

import streamlit as st

from analyzer.club.store import Club
from analyzer.club.store.history_lines import Line
from dashboards.views.admin_sections.correcting import when
from dashboards.views.admin_sections.parts import card, line, once
from parsers.messages import day, tr

_PAGE = 20


def show(club: Club) -> None:
    count = club.history.count()
    about = tr(
        "The latest first. Undoing one leaves all the others in force, and can be taken back."
    )
    with card(
        tr("History"), about if count else tr("Imports and your decisions will be listed here.")
    ):
        rows = st.container()
        page = st.pagination(math.ceil(count / _PAGE), key="history_page") if count > _PAGE else 1
        with rows:
            for entry in club.history.lines(limit=_PAGE, offset=(page - 1) * _PAGE):
                with st.container(key=f"{'undone' if entry.undone else 'entry'}_{entry.id}"):
                    _entry(club, entry)


def _entry(club: Club, entry: Line) -> None:
    remarks = [f"{day(entry.date)}, {entry.date:%H:%M}", *([tr("undone")] * entry.undone)]
    if len(entry.games) == 1 and entry.kind != "penalty":
        game = club.games.get(entry.games[0])
        remarks.append(f"{when(game)}: {', '.join(game.players)}")
    action = tr("Redo") if entry.undone else tr("Undo")
    offered = None if club.history.is_fixed(entry.id) else action
    if line(
        entry.text, " · ".join(remarks), offered, f"{'redo' if entry.undone else 'undo'}_{entry.id}"
    ):
        if entry.undone:
            once(partial(club.history.redo, entry.id), tr("Redone: {text}", text=entry.text))
        else:
            once(partial(club.history.undo, entry.id), tr("Undone: {text}", text=entry.text))
