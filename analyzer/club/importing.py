"""Importing files: refereed on all cores, and written in short transactions."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from analyzer.checking import replay_source
from analyzer.club.manifest import apply_manifest, is_manifest, read_manifest
from analyzer.club.store import Club
from analyzer.club.store.adding import Change, Upload, add, known_game, prepare
from analyzer.club.store.database import Connection
from analyzer.club.store.games import listed_game
from analyzer.engine.findings import Finding
from analyzer.engine.replay import Replay
from analyzer.engine.words import counted
from analyzer.workers import in_batches, map_in_order
from parsers.containers import TOO_LARGE
from parsers.errors import PaifuError, ReadError
from parsers.formats.sheets.sheet import ASSUMED
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sources import Source

# How an export's tables begin. They repeat what its games hold, and are no score sheets.
TABLE_KEY = "paifu_id"
_TABLE_PATH = re.compile(r"(^|[/\\])tables[/\\](games|seats|hands|patterns|notes)\.(csv|parquet)$")

Status: TypeAlias = Change | Literal["unreadable", "skipped", "settings"]


class Outcome(Struct, frozen=True):
    """What became of one game, bad row or file. One line of `paifu import --json`."""

    source: str
    status: Status
    game: int | None = None
    error: str | None = None
    players: tuple[str, ...] = ()
    rules: str | None = None  # that the game has in the club
    rules_assumed: bool = False
    depth: str | None = None
    finished: bool | None = None
    findings: tuple[Finding, ...] = ()


class _Read(NamedTuple):
    """A file's outcomes so far. Those that say "added" are the upload's games, in order."""

    outcomes: list[Outcome]
    upload: Upload | None = None


def import_sources(
    club: Club,
    found: Iterable[Source | ReadError],
    options: ReadOptions = AS_WRITTEN,
    jobs: int | None = None,
) -> Iterator[Outcome]:
    """Add the games that `parsers.sources.find` or `unpack` gives. Each is stored when yielded."""
    club.database.check_writable()
    options = replace(options, usual_rules=club.settings.rules)
    manifests: list[Source] = []
    work = _sifted(club, found, manifests, skip_known=options.rules is None)
    for batch in in_batches(map_in_order(partial(_read, options=options), work, jobs)):
        with club.database.writing() as db:
            outcomes = [outcome for read in batch for outcome in _store(db, read)]
        yield from outcomes
    # Corrections need their games, wherever in an archive those come.
    yield from (_restore(club, source) for source in manifests)


def _sifted(
    club: Club, found: Iterable[Source | ReadError], manifests: list[Source], skip_known: bool
) -> Iterator[Source | Outcome]:
    """The files that need refereeing, and the outcomes of those that do not."""
    skip_known = skip_known and club.games.count() > 0
    for source in found:
        if isinstance(source, ReadError):
            # A large club's tables are past the limit for one file, and then only the path tells.
            is_table = source.cause == TOO_LARGE and _TABLE_PATH.search(source.source)
            yield Outcome(source.source, "skipped") if is_table else _unreadable(source)
        elif is_manifest(source.data):
            manifests.append(source)
        elif _is_exported_table(source):
            yield Outcome(source.name, "skipped")
        else:
            yield (skip_known and _known(club, source)) or source


def _is_exported_table(source: Source) -> bool:
    key = TABLE_KEY.encode()
    if source.data.startswith(b"PAR1"):
        return key in source.data
    return source.data[:20].lstrip(BOM_UTF8 + b'"').startswith(key)


def _known(club: Club, source: Source) -> Outcome | None:
    with club.database.reading() as db:
        game = known_game(db, source)
        if game is None:
            return None
        listed = listed_game(db, game)
    return Outcome(
        source.name,
        Change.DUPLICATE,
        game,
        players=listed.players,
        rules=listed.rules,
        depth=listed.depth,
        finished=listed.finished,
    )


def _read(source: Source | Outcome, options: ReadOptions) -> _Read:
    if isinstance(source, Outcome):
        return _Read([source])
    try:
        results = replay_source(source, options)
        games = [game for game in results if isinstance(game, Replay)]
        alone = len(results) == len(games) == 1 and not games[0].record.rows
        upload = prepare(source, games, as_written=alone and options.rules is None)
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
        # One strange game must not cost the user the rest of an archive.
        cause = f"holds something that Paifu did not expect ({error!r:.100})"
        return _Read([_unreadable(ReadError(cause, source=source.name))])
    return _Read([_outcome(game) for game in results], upload)


def _outcome(game: Replay | ReadError) -> Outcome:
    if isinstance(game, ReadError):
        return _unreadable(game)
    return Outcome(
        game.record.source,
        Change.ADDED,
        players=game.record.players,
        rules=game.rules.preset,
        rules_assumed=ASSUMED in game.record.unstated,
        depth=game.record.depth,
        finished=game.finished,
        findings=game.findings,
    )


def _unreadable(error: ReadError) -> Outcome:
    return Outcome(error.source, "unreadable", error=str(error))


def _store(db: Connection, read: _Read) -> Iterator[Outcome]:
    added = iter(add(db, read.upload) if read.upload else ())
    for outcome in read.outcomes:
        if outcome.status is Change.ADDED:
            game, change = next(added)
            (rules,) = db.execute("SELECT rules FROM games WHERE id = ?", (game,)).fetchone()
            yield replace(outcome, game=game, status=change, rules=rules)
        else:
            yield outcome


def _restore(club: Club, source: Source) -> Outcome:
    try:
        missing = apply_manifest(club, read_manifest(source))
    except PaifuError as error:
        return _unreadable(_in_file(error, source))
    if missing:
        cause = f"corrects {counted(len(missing), 'game')} that the club does not have"
        return _unreadable(ReadError(cause, source=source.name))
    return Outcome(source.name, "settings")


def _in_file(error: PaifuError, source: Source) -> ReadError:
    if isinstance(error, ReadError):
        return ReadError(error.cause, error.place, source.name)
    return ReadError(str(error), source=source.name)
