"""Calculator: score a hand, or study an unfinished one. It changes nothing, so it is for all."""

from functools import partial

import streamlit as st

from analyzer.club.pages.links import Moment
from analyzer.learn.typed import seen, typed_from, typed_in
from analyzer.recording.choices import RuleSet, nearest_set, rule_sets
from analyzer.replaying import family_for
from analyzer.seat import view_of
from dashboards.components.scorepad.component import show_pad
from dashboards.components.scorepad.menus import keyboard, rule_menu
from dashboards.components.scorepad.positions import placed_from
from dashboards.components.scorepad.requests import about_tiles
from dashboards.components.web import Json
from dashboards.server import games, session
from parsers import PaifuError
from parsers.messages import msg
from parsers.model.spelling import quote


def show() -> None:
    sets, start = rule_sets(session.club().settings.rules), None
    with st.container(), session.errors_shown():
        start = _linked(st.query_params.to_dict(), sets)
    data = {
        "page": "calculator",
        "kinds": rule_menu(sets, session.club()),
        "keyboards": {key: keyboard(one.rules) for key, one in sets.items()},
        "start": start,
    }
    show_pad(data, partial(about_tiles, sets))


def _linked(query: dict[str, str], sets: dict[str, RuleSet]) -> Json | None:
    if "game" in query:
        return _of_a_game(Moment.from_query(query), sets)
    if "hand" not in query:
        return None
    if (rules := query.get("rules", "tenhou")) not in sets:
        raise PaifuError(
            msg("the link's rules, {rules}, are not on offer here", rules=quote(rules))
        )
    typed = typed_in(query)
    seen(typed, family_for(sets[rules].rules))
    return placed_from(typed, rules, query)


def _of_a_game(moment: Moment, sets: dict[str, RuleSet]) -> Json:
    replay, hand = games.find_replay(moment.game, visitor=session.is_visitor()), moment.hand or 0
    tables = replay.tables(hand) if replay and hand < len(replay.hands) else []
    if not replay or not tables or (seat := moment.seat or 0) >= replay.rules.seats:
        raise PaifuError(msg("the link leads to no moment of a game that is open here"))
    view = view_of(replay.family, tables[min(moment.step or 0, len(tables) - 1)], seat)
    if view.counts is None:
        raise PaifuError(msg("that player's tiles are not known at this moment"))
    return placed_from(typed_from(view), nearest_set(replay.rules, sets), {})
