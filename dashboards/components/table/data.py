"""A whole game, as the board takes it."""

import hashlib
import pickle
import threading
import zlib
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from cachetools import LRUCache, cached
from msgspec import json

from analyzer import Replay, Review, review_game
from analyzer.club.store.originals import source_name
from analyzer.engine.state import HAND_SIZE
from analyzer.review.names import say_reason
from analyzer.review.reporting import LESSONS_SHOWN
from analyzer.review.walking import Watcher
from dashboards.components.table import advice
from dashboards.components.table.frames import Frames
from dashboards.components.table.outcomes import outcome_of
from dashboards.components.web import Json
from dashboards.components.web.text import all_plain
from parsers.formats.registry import WRITERS
from parsers.limits import MEGABYTE
from parsers.messages import day, language, msg
from parsers.model.rules.presets import SANMA_SUFFIX, TITLES
from parsers.model.tiles import WIND_NAMES

Turn = Callable[[], AbstractContextManager[object]]
"""Slow work is done inside one. It may wait, or refuse with a `PaifuError`."""

Reviewer = Callable[[Replay, Watcher], Review]
"""Makes a review, or finds the one that a club keeps."""

_one_at_a_time = threading.Lock()  # threads would be no faster, and their memory would add up


def reviewed_game(
    replay: Replay, turn: Turn = nullcontext, reviewer: Reviewer = review_game
) -> Json:
    game: Json = json.decode(zlib.decompress(_packed_review(replay, turn, reviewer)))
    return game


@cached(
    LRUCache(16 * MEGABYTE, len),
    key=lambda replay, *_: (hashlib.sha256(pickle.dumps(replay)).digest(), language()),
    condition=threading.Condition(),
)
def _packed_review(replay: Replay, turn: Turn, reviewer: Reviewer) -> bytes:
    with turn(), _one_at_a_time:
        game = game_data(replay, reviewer)
        game |= {
            key: all_plain(game[key])
            for key in ("title", "players", "reviewer", "unchecked", "notes")
        }
        return zlib.compress(json.encode(game, enc_hook=str), 1)


def game_data(replay: Replay, reviewer: Reviewer = review_game) -> Json:
    """The frames are drawn as the review walks through each hand."""
    frames = [Frames(replay, hand) for hand in range(len(replay.hands))]
    review = reviewer(replay, lambda hand, event, table: frames[hand].add(event, table))
    for hand, drawn in enumerate(frames):
        if not drawn.frames:  # the review was kept, so it walked through nothing
            deque(replay.walk(hand, drawn.add), maxlen=0)
    record, standing = replay.record, replay.standing
    decisions = advice.Decisions(review)
    return {
        "title": record.title or source_name(record.source) or msg("Game"),
        "about": _about(replay),
        "players": record.players,
        "reviewer": record.reviewer,
        "riichi": replay.rules.has_riichi,
        "usualWin": review.usual_win,
        "lessonsShown": LESSONS_SHOWN,
        "words": {key: replay.family.terms.labels[key] for key in ("ron", "tsumo", "ready")},
        "away": [replay.family.terms.away(tiles) for tiles in range(HAND_SIZE + 1)],
        "hands": [
            _hand(replay, number)
            | {
                "frames": frames[number].frames or [{}],
                "rivers": frames[number].rivers,
                "decisions": decisions.by_hand.get(number, {}),
                "calls": advice.calls(review, number),
                "opinions": advice.opinions(record.hands[number]),
            }
            | advice.odds(replay, review, number)
            for number in range(len(replay.hands))
        ],
        "standing": standing
        and {"scores": standing.scores, "places": standing.places, "results": standing.results},
        "finished": replay.finished,
        "unchecked": replay.unchecked,
        "notes": advice.notes(replay, review),
        "summaries": [advice.summary(seat) for seat in review.seats],
        "reasons": list(map(say_reason, decisions.reasons)),
        "formats": [
            (name, to.label, to.use, to.lossless)
            for name, to in WRITERS.items()
            if replay.rules.seats in to.seats
        ],
    }


def _about(replay: Replay) -> list[str]:
    record, rules = replay.record, replay.rules
    facts = [
        TITLES.get(rules.preset.removesuffix(SANMA_SUFFIX), rules.preset),
        msg("three players") if rules.seats == 3 else "",
        day(record.date) if record.date else "",
        msg("simulated") if record.simulated else "",
        "" if replay.finished else msg("unfinished"),
    ]
    return [fact for fact in facts if fact]


def _hand(replay: Replay, number: int) -> Json:
    start, recorded = replay.hands[number].start, replay.record.hands[number]
    return {
        "label": start.label,
        "round": WIND_NAMES[start.wind % 4],
        "honba": start.honba,
        "sticks": start.sticks,
        "scores": start.scores,
        "dealer": start.dealer,
        "winds": [start.name(seat) for seat in range(len(start.scores))],
        "dice": recorded.dice or (),
        "moves": recorded.has_moves,
        "outcome": outcome_of(replay, number),
    }
