"""Write down: a game entered move by move. The browser keeps it until it is saved."""

from functools import partial

from analyzer.club.importing import import_sources
from analyzer.club.pages.links import Moment
from analyzer.recording.choices import rule_sets
from dashboards.components.learn.writing import answer
from dashboards.components.scorepad.component import show_pad
from dashboards.components.scorepad.menus import keyboard, rule_menu
from dashboards.components.web import Json
from dashboards.server import games, session
from parsers import ReadError
from parsers.messages import joined, msg
from parsers.options import AS_WRITTEN
from parsers.sources import Source


def show() -> None:
    sets = rule_sets(session.club().settings.rules)
    data = {
        "page": "write",
        "kinds": rule_menu(sets, session.club()),
        "tiles": {key: [*keyboard(one.rules)["supply"]] for key, one in sets.items()},
        "may_keep": session.can_write(),
    }
    show_pad(data, partial(answer, sets, _save), "learn")


def _save(source: Source, keep: bool) -> Json:
    if keep and session.can_write():
        (outcome,) = import_sources(session.club(), [source], jobs=1)
        if outcome.game is None:
            return {"told": outcome.error or outcome.remark}
        told = "" if outcome.status == "held" else msg("It is in the club.")
        return {"told": joined((told, outcome.remark)), "link": session.moment(outcome.game).link}
    (game,) = games.look_at([source], AS_WRITTEN, visitor=session.is_visitor())
    if isinstance(game, ReadError):
        return {"told": game.message}
    return {"told": "", "link": Moment(game[0]).link}
