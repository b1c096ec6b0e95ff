"""What the Drills page asks of the server, and a puzzle as it is drawn."""

import time
from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from analyzer import Replay
from analyzer.engine.family import Family
from analyzer.hands.winning import WinningHand
from analyzer.learn.drills import LEVELS, drill
from analyzer.learn.mistakes import puzzle_at
from analyzer.learn.puzzle import Memory, Puzzle, after_answer
from analyzer.learn.study import left_by
from analyzer.recording.choices import RuleSet
from analyzer.recording.edits import Id
from analyzer.replaying import family_for
from dashboards.components.learn.spots import spot
from dashboards.components.scorepad.positions import cut, split
from dashboards.components.scorepad.requests import answered
from dashboards.components.table.melds import laid_out
from dashboards.components.web import Json
from dashboards.components.web.lessons import lesson
from parsers.messages import joined, lowered, msg
from parsers.model.tiles import NAMES, WIND_NAMES, format_tiles

Number = Annotated[int, Meta(ge=0, le=10**8)]
Place = tuple[Number, Number, Number, Annotated[int, Meta(ge=0, le=3)]]
"""A game of the club, and the hand, event and seat."""


class Games(NamedTuple):
    """The club, as far as the page may see it."""

    mistakes: Callable[[str], list[Place]]  # a player's, the costliest first
    replay: Callable[[int], Replay | None]
    link: Callable[[int, int, int, int], str]


class Generated(Struct):
    rules: str
    kind: str
    level: Annotated[int, Meta(ge=1, le=LEVELS)]
    seed: Id


class Request(Struct):
    player: str | None = None
    drill: Generated | None = None
    mistake: Place | None = None
    memory: Memory | None = None


def answer(sets: dict[str, RuleSet], games: Games, request: Json) -> Json:
    return answered(request, Request, lambda asked: _answer(sets, games, asked))


def _answer(sets: dict[str, RuleSet], games: Games, asked: Request) -> Json:
    if wanted := asked.drill:
        if wanted.rules not in sets:
            return {"error": msg("Those rules are no longer on offer. Reload the page.")}
        family = family_for(sets[wanted.rules].rules)
        return {"puzzle": shown(drill(family, wanted.kind, wanted.level, wanted.seed), family)}
    if asked.mistake:
        game, hand, event, seat = asked.mistake
        if not (replay := games.replay(game)) or not (
            puzzle := puzzle_at(replay, hand, event, seat)
        ):
            return {"gone": True}
        step = puzzle.view.table.event if puzzle.view else event
        after = [after_answer(asked.memory, right, int(time.time())) for right in (False, True)]
        link = games.link(game, hand, step, seat)
        return {"puzzle": shown(puzzle, replay.family) | {"after": after, "link": link}}
    return {"mistakes": games.mistakes(asked.player) if asked.player else []}


def shown(puzzle: Puzzle, family: Family) -> Json:
    found: Json = {
        "question": puzzle.question,
        "how": puzzle.how,
        "answers": [(each.key, each.label, format_tiles(each.tiles)) for each in puzzle.answers],
        "right": puzzle.right,
        "why": puzzle.why,
        "why_not": {each.key: each.why for each in puzzle.answers if each.key not in puzzle.right},
    }
    if (hand := puzzle.won) and (value := family.score(hand)):
        return found | {"won": _won(hand, family), "lesson": lesson(family, hand, value)}
    view = puzzle.view
    assert view  # every other puzzle has one
    return found | {
        "spot": spot(view.table, range(view.table.seats) if puzzle.whole_table else [view.seat]),
        "seat": view.seat,
        "waits": [split(view, each) | {"about": ""} for each in puzzle.splits],
        "cuts": [cut(view, option, left_by(view, option)) for option in puzzle.options],
    }


def _won(hand: WinningHand, family: Family) -> Json:
    labels = family.terms.labels
    winds = {"seat": WIND_NAMES[hand.seat_wind], "wind": WIND_NAMES[hand.round_wind]}
    how = [labels["self_drawn" if hand.self_drawn else "discard"]]
    how += [lowered(labels[flag]) for flag in sorted(hand.circumstances)]

    return {
        "about": joined((msg("{seat} in the {wind} round", **winds), *how), " · "),
        "hand": format_tiles(hand.concealed),
        "tile": NAMES[hand.tile],
        "melds": [laid_out(meld, 0, family.first_position()) for meld in hand.melds],
        "beside": [
            (label, format_tiles(tiles))
            for label, tiles in (
                (msg("Dora indicators"), hand.indicators),
                (msg("Ura"), hand.ura),
                (labels["bonus"], hand.bonus),
            )
            if tiles
        ],
    }
