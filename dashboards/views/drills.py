"""Drills: a player's own mistakes again, and endless practice. Progress stays in the browser."""

from functools import partial

from analyzer import Replay
from analyzer.club.statistics.leaks import played_by
from analyzer.learn.drills import LEVELS, drills_for
from analyzer.learn.glossary import glossary
from analyzer.learn.mistakes import costliest
from analyzer.recording.choices import rule_sets
from analyzer.replaying import family_for
from dashboards.components.learn.drills import Games, Place, answer
from dashboards.components.scorepad.component import show_pad
from dashboards.components.scorepad.menus import rule_menu
from dashboards.server import games, session
from dashboards.views.figures.owner import owner, players_with_logs


def show() -> None:
    club = session.club()
    sets, whole = rule_sets(club.settings.rules), club.data()
    data = {
        "page": "drills",
        "club": session.club_mark(),
        "kinds": rule_menu(sets, club),
        "drills": {
            key: [(kind, each.title) for kind, each in drills_for(family_for(one.rules)).items()]
            for key, one in sets.items()
        },
        "levels": LEVELS,
        "players": players_with_logs(whole),
        "player": owner(whole),
        "glossary": glossary(),
    }
    own = Games(_mistakes, _replay, lambda *place: session.moment(*place).link)
    show_pad(data, partial(answer, sets, own), "learn")


def _mistakes(player: str) -> list[Place]:
    data = session.club().data(new_reviews=True)
    return costliest((each.game, note) for each in played_by(data, player) for note in each.notes)


def _replay(game: int) -> Replay | None:
    return games.find_replay(session.moment(game).game, visitor=session.is_visitor())
