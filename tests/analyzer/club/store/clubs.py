"""Filling a club, and reading all of it back."""

import pandas as pd
from msgspec.structs import astuple, replace

import parsers
from analyzer.club.exporting import export
from analyzer.club.importing import import_sources
from analyzer.club.store.states import WAITING, State
from parsers.model.record import Record
from parsers.options import ReadOptions
from parsers.sources import Source, find
from tests.parsers.sheets import GAME_HEADER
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
    """All but the games' numbers."""
    for name in ("games", "seats", "hands", "patterns", "penalties"):
        ours, theirs = (
            getattr(club.data(), name).drop(columns="game", errors="ignore")
            for club in (one, other)
        )
        pd.testing.assert_frame_equal(ours.reset_index(drop=True), theirs.reset_index(drop=True))
    assert _decisions(one) == _decisions(other)


def _decisions(club):
    games = [*club.games.find(), *club.games.find(State.REMOVED, *WAITING)]
    return (
        [astuple(replace(game, id=0, like=None)) for game in games],
        (club.members.all(), club.seasons.all(), club.penalties.all()),
        (club.settings.name, club.settings.min_games, club.settings.rules),
    )


def sheet(club, *rows, name="league.csv", header=GAME_HEADER, rules=None, **options):
    """Import rows of final scores as a named file, and return the status of each."""
    data = (header + "".join(f"{row}\n" for row in rows)).encode()
    chosen = ReadOptions(rules=rules and parsers.load_rules(rules), **options)
    return [outcome.status for outcome in import_sources(club, [Source(name, data)], chosen, 1)]


def scores(club):
    """Of each game that counts, in the order of import."""
    games = sorted(club.games.find(), key=lambda game: game.id)
    return [dict(zip(game.players, game.scores, strict=True)) for game in games]


def last_entry(club):
    return club.history.lines(limit=1)[0].id


def exported(club, folder):
    list(export(club, folder, jobs=1))
    return folder


def imported(club, path, **options):
    return list(import_sources(club, find(path), ReadOptions(**options), jobs=1))
