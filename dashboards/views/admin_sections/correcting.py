"""The form that corrects a game."""

import datetime
from functools import partial

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.listing import Game
from dashboards.components.lists.entries import day_of
from dashboards.views.admin_sections.parts import ask_for_day, day_from, fresh, once


def when(game: Game) -> str:
    return f"{day_of(game.date) if game.date else 'No date'}, game {game.id}"


def correct(club: Club, game: Game) -> None:
    # The record's own names: a member's name in their place would outlast a split.
    recorded = club.games.replay(game.id).record.players
    old_reason = game.correction.reason if game.correction else ""
    with st.form(fresh(f"correct_{game.id}"), border=False):
        with st.container(horizontal=True):
            typed = ask_for_day("Day", game.date and game.date.date())
            time = st.time_input("Time", game.date, step=60)
        names, scores = [], []
        for seat, column in enumerate(st.columns(len(recorded))):
            names.append(column.text_input(f"Player {seat + 1}", recorded[seat]))
            scores.append(
                column.number_input(f"Final score {seat + 1}", value=game.scores[seat], step=1)
            )
        reason = st.text_input("Reason", old_reason)
        if not st.form_submit_button("Save the correction", type="primary"):
            return
    day = day_from(typed)
    if game.date and not day:
        raise ClubError("give the day of the game")
    date = datetime.datetime.combine(day, time or datetime.time()) if day else None
    new_date = date if date != (game.date and game.date.replace(second=0, microsecond=0)) else None
    new_names = names if tuple(names) != recorded else None
    new_scores = _whole(scores) if tuple(scores) != game.scores else None
    new_reason = reason if reason != old_reason else None
    if not (new_date or new_names or new_scores) and new_reason is None:
        raise ClubError("nothing was changed")
    change = partial(club.games.correct, game.id, date=new_date, players=new_names)
    once(partial(change, scores=new_scores, reason=new_reason), f"Game {game.id} is corrected.")


def _whole(scores: list[int | None]) -> list[int]:
    if None in scores:
        raise ClubError("give every player's final score, without uma")
    return [score for score in scores if score is not None]
