"""An event's name, day, rules and clock, and the games from elsewhere that belong to it."""

import datetime
import secrets
from functools import partial

import streamlit as st
from msgspec.structs import replace

from analyzer.club.kinds import KIND_LABELS, game_kind
from analyzer.club.store import Club, ClubError
from analyzer.club.store.decisions import PutInEvent, SetEvent
from analyzer.club.store.events import ClubEvent
from analyzer.events.clocks import LAST_HANDS
from analyzer.recording.choices import lengths, rule_sets
from dashboards.components.choices import worded
from dashboards.components.scorepad.labels import LENGTHS
from dashboards.server import session
from dashboards.server.navigation import page
from dashboards.views.admin_sections.parts import ask_for_day, card, day_from, fresh, once
from parsers.messages import day, msg, tr
from parsers.model.rules.settings import plain_settings
from parsers.text import plain

_MOST_OFFERED = 300  # the latest games


def show_new(club: Club) -> None:
    sets = rule_sets(club.settings.rules)
    usual = club.data(new_reviews=False).usual_kind
    left, right = st.columns(2)
    key = left.selectbox(
        tr("Rules"),
        sets,
        [game_kind(each.rules) for each in sets.values()].index(usual),
        format_func=lambda key: f"{KIND_LABELS[game_kind(sets[key].rules)]}: {sets[key].title}",
    )
    rules = sets[key].rules
    offered = lengths(rules)
    length = right.selectbox(tr("Length"), offered, offered.index(rules.length), worded(LENGTHS))
    # The same id for both clicks of a double click.
    event = st.session_state.setdefault("new_event", secrets.token_hex(6))
    blank = SetEvent(
        event, "", datetime.date.today(), plain_settings(replace(rules, length=length))
    )
    with session.errors_shown():
        if about := _asked(blank, tr("Create the event")):
            club.events.decide(about)
            del st.session_state["new_event"]
            st.switch_page(page("events"), query_params={"event": event})


def _asked(old: SetEvent, action: str) -> SetEvent | None:
    with st.form(fresh("event"), border=False):
        left, right = st.columns(2)
        name = left.text_input(tr("Name"), old.name, placeholder=tr("Spring cup"))
        with right:
            typed = ask_for_day(tr("Day"), old.date)
        left, right = st.columns(2)
        minutes = left.number_input(tr("Minutes a round; 0 for no clock"), 0, 600, old.minutes, 5)
        last = right.selectbox(tr("The last hand"), LAST_HANDS, old.last_hands, worded(LAST_HANDS))
        league = st.checkbox(tr("Its games count for the league"), old.league)
        if not st.form_submit_button(action, type="primary"):
            return None
    date = day_from(typed) or old.date
    return replace(old, name=name, date=date, minutes=minutes, last_hands=last, league=league)


def show(club: Club, event: ClubEvent) -> None:
    with card(tr("Settings"), str(event.rules.summary())):
        if about := _asked(event.about, tr("Save")):
            once(partial(club.events.decide, about), tr("Saved."))
    with card(tr("Games"), tr("Games that are in the club already can be put into this event.")):
        _games(club, event)
    if not (event.games or event.rounds) and st.button(tr("Delete the event")):
        club.events.decide(replace(event.about, deleted=True))
        st.switch_page(page("events"))


def _games(club: Club, event: ClubEvent) -> None:
    latest = map(
        club.games.get, dict.fromkeys([*event.games, *club.games.ids()[::-1][:_MOST_OFFERED]])
    )
    games = {game.id: game for game in latest if game.kind == event.kind and game.counts}

    def title(number: int) -> str:
        game = games[number]
        return plain(
            f"{number} · {day(game.date) if game.date else '–'} · {', '.join(game.players)}"
        )

    own = [number for number in event.games if number in games]
    with st.form(fresh("event_games"), border=False):
        chosen = st.multiselect(tr("Its games"), games, own, title, placeholder=tr("Choose games"))
        if st.form_submit_button(tr("Save the games")):
            if set(chosen) == set(own):
                raise ClubError(msg("nothing was changed"))
            once(partial(_put, club, event, chosen, own), tr("Saved."))


def _put(club: Club, event: ClubEvent, chosen: list[int], own: list[int]) -> None:
    for key, games in ((event.id, set(chosen) - set(own)), ("", set(own) - set(chosen))):
        if games:
            club.events.decide(PutInEvent(key), sorted(games))
