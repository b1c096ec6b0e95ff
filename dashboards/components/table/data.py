"""A game and its review, as the board takes them."""

import hashlib
import pickle
import threading
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from cachetools import LRUCache, cached
from msgspec import json

from analyzer import Replay, Review, review_game
from analyzer.club.store.originals import source_name
from analyzer.engine.state import HAND_SIZE
from analyzer.review.names import say_reason
from analyzer.review.reporting import LESSONS_SHOWN
from analyzer.review.reviewing import Follower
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

Reviewer = Callable[[Replay, Follower], Review]
"""Makes a review, or finds the one that a club keeps."""

_USERS_TEXT = ("title", "players", "reviewer", "unchecked", "notes")
_NO_ADVICE: Json = {"decisions": {}, "calls": [], "odds": None, "needs": []}
_one_at_a_time = threading.Lock()  # threads would be no faster, and their memory would add up


def send_game(replay: Replay, send: Callable[[Json], None], turn: Turn, reviewer: Reviewer) -> None:
    """The game without a review, and then the review in instalments, each as soon as it is made."""
    sent = 0

    def unpack(packed: bytes) -> None:
        nonlocal sent
        sent += 1
        send(json.decode(zlib.decompress(packed)))

    kept = _packed_game(replay, unpack, turn, reviewer)
    for packed in kept[sent:]:
        unpack(packed)


def reviewed_game(replay: Replay) -> Json:
    """All in one piece."""
    pieces: list[Json] = []
    send_game(replay, pieces.append, nullcontext, lambda replay, _: review_game(replay))
    game, *instalments = pieces
    advised = (hand for instalment in instalments for hand in instalment["hands"])
    hands = [hand | advice for hand, advice in zip(game["hands"], advised, strict=True)]
    return game | instalments[-1] | {"hands": hands}


@cached(
    LRUCache(16 * MEGABYTE, lambda pieces: sum(map(len, pieces))),
    key=lambda replay, *_: (hashlib.sha256(pickle.dumps(replay)).digest(), language()),
    condition=threading.Condition(),
)
def _packed_game(
    replay: Replay, send: Callable[[bytes], None], turn: Turn, reviewer: Reviewer
) -> list[bytes]:
    pieces: list[bytes] = []
    done = 0

    def add(piece: Json) -> None:
        piece |= {key: all_plain(piece[key]) for key in _USERS_TEXT if key in piece}
        pieces.append(zlib.compress(json.encode(piece, enc_hook=str), 1))
        send(pieces[-1])

    def follow(review: Review, hands: int) -> None:
        nonlocal done
        add(_instalment(replay, review, range(done, hands)))
        done = hands

    with turn(), _one_at_a_time:
        add(_unreviewed(replay))
        follow(reviewer(replay, follow), len(replay.hands))
    return pieces


def _unreviewed(replay: Replay) -> Json:
    record, standing = replay.record, replay.standing
    nothing = Review(players=record.players, notes=(), decisions=(), seats=())
    return _instalment(replay, nothing, range(0)) | {
        "title": record.title or source_name(record.source) or msg("Game"),
        "about": _about(replay),
        "players": record.players,
        "reviewer": record.reviewer,
        "riichi": replay.rules.has_riichi,
        "usualWin": replay.family.usual_win,
        "lessonsShown": LESSONS_SHOWN,
        "words": {key: replay.family.terms.labels[key] for key in ("ron", "tsumo", "ready")},
        "away": [replay.family.terms.away(tiles) for tiles in range(HAND_SIZE + 1)],
        "hands": [_hand(replay, number) | _NO_ADVICE for number in range(len(replay.hands))],
        "standing": standing
        and {"scores": standing.scores, "places": standing.places, "results": standing.results},
        "finished": replay.finished,
        "unchecked": replay.unchecked,
        "formats": [
            (name, to.label, to.use, to.lossless)
            for name, to in WRITERS.items()
            if replay.rules.seats in to.seats
        ],
    }


def _instalment(replay: Replay, review: Review, hands: range) -> Json:
    """The advice for these hands, and all the notes so far, which are ranked among each other."""
    decisions = advice.Decisions(review, hands)
    return {
        "reviewed": hands.stop,
        "hands": [
            {"decisions": decisions.by_hand.get(number, {}), "calls": advice.calls(review, number)}
            | advice.odds(replay, review, number)
            for number in hands
        ],
        "notes": advice.notes(replay, review),
        "summaries": [advice.summary(seat) for seat in review.seats],
        "reasons": list(map(say_reason, decisions.reasons)),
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
    drawn = Frames(replay, number)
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
        "frames": drawn.frames or [{}],
        "rivers": drawn.rivers,
        "opinions": advice.opinions(recorded),
    }
