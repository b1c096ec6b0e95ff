"""A known season in random layouts reads as that season, or raises a question."""

import random
from collections import Counter

import pytest

import analyzer
from parsers import load_rules
from parsers.formats.sheets.reader import read_sheet
from parsers.options import ReadOptions
from tests.parsers.seasons import Scribe, season

pytestmark = pytest.mark.slow


def outcome(seed):
    """The reader may give "read" or "asked". Anything else is wrong."""
    rng = random.Random(seed)
    scribe = Scribe(rng)
    games = season(rng, scribe.hong_kong)
    # Gains add up under any rules, so those have to come from the club.
    rules = "hkos" if scribe.hong_kong else "ema" if scribe.shape == "gains" else None
    options = ReadOptions(usual_rules=(load_rules(rules),) if rules else ())
    reading = read_sheet(scribe.write(games), options=options)
    due = Counter(
        figures(game.day, game.players, game.gains, game.results if scribe.with_results else None)
        for game in games
    )
    found = Counter()
    for record in reading.games:
        standing = analyzer.replay(record).standing
        gains = [score - record.rules.start_points for score in standing.scores or ()]
        results = standing.results if scribe.with_results else None
        found[figures(record.date and record.date.date(), record.players, gains, results)] += 1
    if found - due:
        return "another season"
    if any(not question.assumed for question in reading.questions):
        return "asked"
    return "bad rows" if reading.problems else "read" if found == due else "games lost"


def figures(day, players, gains, results):
    return day, *sorted(zip(players, gains, results or gains, strict=False))


def test_a_season_in_any_layout_is_that_season_or_a_question():
    outcomes = {seed: outcome(seed) for seed in range(200)}
    assert {seed: how for seed, how in outcomes.items() if how not in ("read", "asked")} == {}
    assert Counter(outcomes.values())["read"] >= 0.9 * len(outcomes)
