"""The ways in which bots play. Weights are in hundredths of one step towards ready."""

from typing import NamedTuple

from parsers.errors import PaifuError
from parsers.messages import msg
from parsers.model.spelling import match, quote, suggest

NEVER = 99


class Style(NamedTuple):
    greed: int  # for each han or fan
    closed_bonus: int  # for a concealed hand, where the rules reward one
    open_bonus: int = 0  # for a hand that could still win after a call
    call_margin: int = 25  # how much a call must gain
    folds_from: int = 2  # gives up against a threat at this shanten or more
    fears_melds: int = NEVER  # so many open sets are a threat, like a riichi
    quiet_from: int = 6  # does without riichi if every wait is worth so many han
    careful: bool = True  # minds danger, furiten, dead waits, and whether the hand may win at all
    wastes: int = 0  # percent of discards that are picked at random from its better ones
    overlooks: int = 0  # percent of wins and of chances to riichi


STYLES = {
    "fast": Style(greed=6, closed_bonus=0, open_bonus=45, call_margin=0),
    "closed": Style(greed=18, closed_bonus=105),
    "cautious": Style(greed=10, closed_bonus=45, folds_from=1, fears_melds=3, quiet_from=3),
    "beginner": Style(
        greed=4,
        closed_bonus=30,
        folds_from=NEVER,
        quiet_from=NEVER,
        careful=False,
        wastes=18,
        overlooks=12,
    ),
}


def style_name(name: str) -> str:
    found = match(name, STYLES)
    if found is None:
        raise PaifuError(
            msg(
                "there is no bot called {name}. {hint}",
                name=quote(name),
                hint=suggest(name, STYLES),
            )
        )
    return found
