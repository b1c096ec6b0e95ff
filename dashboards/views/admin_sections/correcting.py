"""The form that corrects a game."""

import datetime
from functools import partial

import streamlit as st

from analyzer.club.store import Club, ClubError
from analyzer.club.store.listing import Game
from dashboards.views.admin_sections.parts import ask_for_day, day_from, fresh, once
from parsers.messages import day, msg, tr


def when(game: Game) -> str:
    return tr("{day}, game {id}", day=day(game.date) if game.date else tr("No date"), id=game.id)


def correct(club: Club, game: Game) -> None:
    # The record's own names: a member's name in their place would outlast a split.
    recorded = club.games.replay(game.id).record.players
    old_reason = game.correction.reason if game.correction else ""
    with st.form(fresh(f"correct_{game.id}"), border=False):
        with st.container(horizontal=True):
            typed = ask_for_day(tr("Day"), game.date and game.date.date())
            time = st.time_input(tr("Time"), game.date, step=60)
        names, scores = [], []
        for seat, column in enumerate(st.columns(len(recorded))):
            names.append(column.text_input(tr("Player {seat}", seat=seat + 1), recorded[seat]))
            scores.append(
                column.number_input(
                    tr("Final score {seat}", seat=seat + 1), value=game.scores[seat], step=1
                )
            )
        reason = st.text_input(tr("Reason"), old_reason)
        if not st.form_submit_button(tr("Save the correction"), type="primary"):
            return
    played = day_from(typed)
    if game.date and not played:
        raise ClubError(msg("give the day of the game"))
    date = datetime.datetime.combine(played, time or datetime.time()) if played else None
    new_date = date if date != (game.date and game.date.replace(second=0, microsecond=0)) else None
    new_names = names if tuple(names) != recorded else None
    new_scores = _whole(scores) if tuple(scores) != game.scores else None
    new_reason = reason if reason != old_reason else None
    if not (new_date or new_names or new_scores) and new_reason is None:
        raise ClubError(msg("nothing was changed"))
    change = partial(club.games.correct, game.id, date=new_date, players=new_names)
    once(
        partial(change, scores=new_scores, reason=new_reason),
        tr("Game {id} is corrected.", id=game.id),
    )


def _whole(scores: list[int | None]) -> list[int]:
    if None in scores:
        raise ClubError(msg("give every player's final score, without uma"))
    return [score for score in scores if score is not None]
