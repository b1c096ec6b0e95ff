"""The games that count nowhere until the organiser has looked at them."""

from functools import partial

import streamlit as st

from analyzer.club.store import Club
from analyzer.club.store.listing import Game
from analyzer.club.store.states import WAITING
from analyzer.engine.prose import counted
from dashboards.components import lists
from dashboards.components.lists import entries
from dashboards.server import session
from dashboards.views.admin_sections.correcting import correct
from dashboards.views.admin_sections.parts import card, fresh, once

_MOST_SHOWN = 5


def show(club: Club) -> None:
    held = club.games.ids(*WAITING)
    for game in map(club.games.get, held[:_MOST_SHOWN]):
        if game.like:
            _doubt(club, game, club.games.get(game.like))
        else:
            _clash(club, game)
    if len(held) > _MOST_SHOWN:
        st.caption(f"After these, {counted(len(held) - _MOST_SHOWN, 'more game')} will be shown.")


def _doubt(club: Club, game: Game, other: Game) -> None:
    with card("One game, or two?", "The new one is in no figure until you say."):
        pair = [entries.of_game(other, "Old"), entries.of_game(game, "New")]
        lists.show_games(pair, key=f"held_{game.id}")
        answer = partial(club.games.answer, game.id)
        with st.container(horizontal=True):
            if st.button("Two games: count both", fresh(f"both_{game.id}")):
                once(partial(answer, "both"), "Both games count.")
            if st.button("One game: use the new", fresh(f"this_{game.id}")):
                once(partial(answer, "this"), f"Game {game.id} counts in place of {other.id}.")
            if st.button("One game: keep the old", fresh(f"other_{game.id}")):
                once(partial(answer, "other"), f"Game {other.id} counts, once.")


def _clash(club: Club, game: Game) -> None:
    about = (
        f"{game.why_not} If they are two people, split them under Members. "
        "If a name is wrong, correct it here. Until then the game is in no figure."
    )
    with card("One member in two seats", session.literal(about)):
        lists.show_games([entries.of_game(game)], key=f"held_{game.id}")
        with session.errors_shown():
            correct(club, game)
        if st.button("Remove this game", fresh(f"remove_{game.id}"), icon=":material/delete:"):
            once(partial(club.games.remove, game.id), f"Game {game.id} is removed.")
