"""The games that count nowhere until the organiser has looked at them."""

from functools import partial

import streamlit as st

from analyzer.club.store import Club
from analyzer.club.store.listing import Game
from analyzer.club.store.states import WAITING
from dashboards.components import lists
from dashboards.components.lists import entries
from dashboards.server import session
from dashboards.views.admin_sections.correcting import correct
from dashboards.views.admin_sections.parts import card, fresh, once
from parsers.messages import listed, tr, tr_n

_MOST_SHOWN = 5


def show(club: Club) -> None:
    held = club.games.ids(*WAITING)
    for game in map(club.games.get, held[:_MOST_SHOWN]):
        if game.like:
            _doubt(club, game, club.games.get(game.like))
        else:
            _clash(club, game)
    if len(held) > _MOST_SHOWN:
        st.caption(
            tr_n(
                "After these, {n:,} more game will be shown.",
                "After these, {n:,} more games will be shown.",
                len(held) - _MOST_SHOWN,
            )
        )


def _doubt(club: Club, game: Game, other: Game) -> None:
    with card(tr("One game, or two?"), tr("The new one is in no figure until you say.")):
        pair = [entries.of_game(other, tr("Old")), entries.of_game(game, tr("New"))]
        lists.show_games(pair, key=f"held_{game.id}")
        if lost := club.games.lost_to(other.id, game.id):
            warning = tr("Using the new one loses {lost}.", lost=listed(lost))
            st.warning(session.literal(warning))
        answer = partial(club.games.answer, game.id)
        with st.container(horizontal=True):
            if st.button(tr("Two games: count both"), fresh(f"both_{game.id}")):
                once(partial(answer, "both"), tr("Both games count."))
            if st.button(tr("One game: use the new"), fresh(f"this_{game.id}")):
                once(
                    partial(answer, "this"),
                    tr("Game {id} counts in place of {other_id}.", id=game.id, other_id=other.id),
                )
            if st.button(tr("One game: keep the old"), fresh(f"other_{game.id}")):
                once(partial(answer, "other"), tr("Game {id} counts, once.", id=other.id))


def _clash(club: Club, game: Game) -> None:
    about = tr(
        "{why_not} If they are two people, split them under Members. If a name is wrong, "
        "correct it here. Until then the game is in no figure.",
        why_not=game.why_not,
    )
    with card(tr("One member in two seats"), session.literal(about)):
        lists.show_games([entries.of_game(game)], key=f"held_{game.id}")
        with session.errors_shown():
            correct(club, game)
        if st.button(tr("Remove this game"), fresh(f"remove_{game.id}"), icon=":material/delete:"):
            once(partial(club.games.remove, game.id), tr("Game {id} is removed.", id=game.id))
