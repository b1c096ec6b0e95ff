"""Clubs keep rows and reviews under stated versions, so what a version gives must never change.

When one of these fails, raise the version and put the new digest under it.
"""

import hashlib

from msgspec import json

import analyzer
import parsers
from analyzer.club.store.derived import ROWS_VERSION, Facts, derive
from analyzer.club.store.identity import identify
from analyzer.review.reviewing import REVIEW_VERSION
from tests.conftest import ROOT

GAMES = ROOT / "tests" / "fixtures" / "known-games.zip"
ROWS = {"3": "9b4627b64672d250"}
REVIEWS = {"6": "f392f6b0b91d3973"}


def digest(value):
    return hashlib.sha256(json.encode(value)).hexdigest()[:16]


def known_games():
    return [analyzer.replay(record) for record in parsers.read_all(GAMES)]


def test_the_rows_and_marks_of_this_version():
    derived = [derive(game, Facts(identify(game))) for game in known_games()]
    made = [(each.packed, each.facts, sorted(each.facts.recorded.marks())) for each in derived]
    assert digest(made) == ROWS[ROWS_VERSION]


def test_the_reviews_of_this_version():
    """Without the figures, whose last digits differ from one processor to the next."""
    games = (game for game in known_games() if "mistakes" in game.record.source)
    made = [
        (
            [(note.hand, note.event, note.seat, note.code, note.grade) for note in review.notes],
            _shape(
                json.decode(
                    json.encode(
                        (review.notes[0], review.decisions[0], review.seats), enc_hook=lambda _: {}
                    )
                )
            ),
        )
        for review in map(analyzer.review_game, games)
    ]
    assert len(made) == 2 and digest(made) == REVIEWS[REVIEW_VERSION]


def _shape(value):
    if isinstance(value, dict):
        return {key: _shape(item) for key, item in value.items()}
    return [_shape(item) for item in value[:3]] if isinstance(value, list) else type(value).__name__
