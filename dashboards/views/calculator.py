"""Calculator: tap a hand's tiles and see what it is worth. It changes nothing, so it is for all."""

from functools import partial

from analyzer.recording.choices import rule_sets
from dashboards.components.scorepad.component import show_pad
from dashboards.components.scorepad.menus import keyboard, rule_menu
from dashboards.components.scorepad.requests import about_tiles
from dashboards.server import session


def show() -> None:
    sets = rule_sets(session.club().settings.rules)
    data = {
        "page": "calculator",
        "kinds": rule_menu(sets),
        "keyboards": {key: keyboard(one.rules) for key, one in sets.items()},
    }
    show_pad(data, partial(about_tiles, sets))
