"""Replay: one game on the table, with its review beside it."""

from contextlib import nullcontext, suppress
from functools import partial

import streamlit as st

from analyzer import Replay
from analyzer.club.pages.links import Moment, club_game
from dashboards.components.table.component import show_board
from dashboards.components.table.data import Turn, reviewed_game
from dashboards.components.table.requests import answer
from dashboards.components.web import Json
from dashboards.components.web.relay import show_relay
from dashboards.server import games, session, upkeep, visitors
from dashboards.server.long_games import excerpt
from dashboards.server.navigation import page
from parsers import PaifuError
from parsers.links import seat_in
from parsers.messages import msg, tr
from sample_logs import FIRST

_NOT_OPEN = msg(
    "This game is not open here. If it came from a file, open that file again, and the link "
    "will work."
)


def show() -> None:
    moment = Moment.from_query(st.query_params.to_dict())
    if not moment.game:
        moment = Moment(st.session_state.get("last_game") or next(iter(games.samples()), ""))
    if (replay := _find(moment.game)) is None:
        st.info(_NOT_OPEN)
        st.page_link(page("games"), label=tr("Choose a game"))
        return
    st.session_state["last_game"] = moment.game
    if moment.seat is None:
        moment = moment._replace(seat=_own_seat(replay, moment.game))
    show_board(replay, moment, _turn(moment.game), partial(games.review_of, moment.game))
    show_relay("relay", partial(_answer, moment.game))
    with suppress(PaifuError):  # the samples play without a club
        upkeep.keep_up(session.club())


def rehearse() -> None:
    """The first review loads the models and their tables. Let it be one that nobody waits for."""
    reviewed_game(excerpt(games.sample_replay(FIRST), range(1)))


def _own_seat(replay: Replay, key: str) -> int | None:
    """The one that a report reviewed or a link was copied from, or else that of "my games"."""
    record = replay.record
    reviewed = (opinion.seat for hand in record.hands for opinion in hand.opinions)
    if (seat := next(reviewed, seat_in(record.source))) in range(record.rules.seats):
        return seat
    kept = club_game(key)
    if not kept or kept.demo != session.in_demo() or session.club().games.count() < 2:
        return None
    from dashboards.views.figures.owner import owner  # it brings pandas

    me, players = owner(session.club().data()), session.club().games.get(kept.id).players
    return players.index(me) if me and me in players else None


def _find(key: str) -> Replay | None:
    return games.find_replay(key, visitor=session.is_visitor())


def _turn(key: str) -> Turn:
    rationed = session.is_visitor() and games.is_only_looked_at(key)
    return visitors.ration.turn if rationed else nullcontext


def _answer(key: str, request: Json) -> Json:
    """The game is found again, so that no session holds one, or keeps one that was removed."""
    try:
        with _turn(key)():
            replay = _find(key)
            return answer(replay, request) if replay else {"error": _NOT_OPEN}
    except PaifuError as error:
        return {"error": session.for_this_reader(error)}
