"""Filling a club, and reading all of it back."""

import pandas as pd
from msgspec.structs import astuple, replace

import parsers
from analyzer.club.importing import import_sources
from parsers.model.record import Record
from parsers.options import ReadOptions
from parsers.sources import Source
from tests.simulated import simulated


def log(preset="tenhou", seed=1, **changes):
    return replace(simulated(preset, seed), **changes)


def put(club, *files, rules=None):
    """Import records, texts or bytes, and return the status of each game."""

    def data(file):
        if isinstance(file, Record):
            return parsers.dumps(file)
        return file.encode() if isinstance(file, str) else file

    sources = [Source(f"file {number}", data(file)) for number, file in enumerate(files)]
    options = ReadOptions(rules=rules and parsers.load_rules(rules))
    return [outcome.status for outcome in import_sources(club, sources, options, jobs=1)]


def results(club):
    return club.data().seats.groupby("player")["result"].sum().round(1).to_dict()


def assert_same_club(one, other):
    """All but the games' numbers and the names of their files."""
    for name in ("games", "seats", "hands", "patterns", "penalties"):
        ours, theirs = (
            getattr(club.data(), name).drop(columns="game", errors="ignore")
            for club in (one, other)
        )
        pd.testing.assert_frame_equal(ours.reset_index(drop=True), theirs.reset_index(drop=True))
    assert _decisions(one) == _decisions(other)


def _decisions(club):
    games = [*club.games.find(), *club.games.find(removed=True)]
    return (
        [astuple(replace(game, id=0, source="")) for game in games],
        (club.members.all(), club.seasons.all(), club.penalties.all()),
        (club.settings.name, club.settings.min_games, club.settings.rules),
    )
