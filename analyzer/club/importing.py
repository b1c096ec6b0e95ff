"""Importing files: refereed on all cores, and written in short transactions."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from analyzer.checking import lost, replay_source, unexpected
from analyzer.club.export_files import is_manifest, is_table
from analyzer.club.manifest import apply_manifest, read_manifest
from analyzer.club.store import Club
from analyzer.club.store.adding import Change, Upload, add, known_game, prepare
from analyzer.club.store.corrections import with_uma
from analyzer.club.store.database import Connection
from analyzer.club.store.games import listed_game
from analyzer.engine.findings import Finding
from analyzer.engine.replay import Replay
from analyzer.engine.words import counted
from analyzer.replaying import replay
from analyzer.workers import Workers, in_batches, map_in_order
from parsers.errors import PaifuError, ReadError
from parsers.model.record import ASSUMED
from parsers.model.rules.house import RuleChoice
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sources import Source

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
    scores: tuple[int | None, ...] = ()  # these two by seat, as the club has them
    results: tuple[float | None, ...] = ()


class _Read(NamedTuple):
    """A file's outcomes so far. Those that say "added" are the upload's games, in order."""

    outcomes: list[Outcome]
    upload: Upload | None = None


def import_sources(
    club: Club,
    found: Iterable[Source | ReadError],
    options: ReadOptions = AS_WRITTEN,
    jobs: Workers = None,
) -> Iterator[Outcome]:
    """Add the games that `parsers.sources.find` or `unpack` gives. Each is stored when yielded."""
    club.database.check_writable()
    options = replace(options, usual_rules=club.settings.rules)
    manifests: list[Source] = []
    work = _sifted(club, found, manifests, skip_known=options.rules is None)
    read_file = partial(_read, options=options)
    for batch in in_batches(map_in_order(read_file, work, jobs, lost(read_file))):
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
        if is_table(source):
            yield Outcome(source.name if isinstance(source, Source) else source.source, "skipped")
        elif isinstance(source, ReadError):
            yield _unreadable(source)
        elif is_manifest(source.data):
            manifests.append(source)
        else:
            yield (skip_known and _known(club, source)) or source


def _known(club: Club, source: Source) -> Outcome | None:
    with club.database.reading() as db:
        game = known_game(db, source)
        return None if game is None else _stored(db, source.name, game, Change.DUPLICATE)


def _stored(db: Connection, source: str, game: int, change: Change) -> Outcome:
    listed = listed_game(db, game)
    return Outcome(
        source,
        change,
        game,
        players=listed.players,
        rules=listed.rules,
        depth=listed.depth,
        finished=listed.finished,
        scores=listed.scores,
        results=listed.results,
    )


def _read(source: Source | ReadError | Outcome, options: ReadOptions) -> _Read:
    if isinstance(source, Outcome):
        return _Read([source])
    if isinstance(source, ReadError):
        return _Read([_unreadable(source)])
    try:
        results = [_ranked(game, options.rules) for game in replay_source(source, options)]
        games = [game for game in results if isinstance(game, Replay)]
        alone = len(results) == len(games) == 1 and not games[0].record.rows
        upload = prepare(source, games, as_written=alone and options.rules is None)
    except Exception as error:
        return _Read([_unreadable(unexpected(error, source.name))])
    return _Read([_outcome(game) for game in results], upload)


def _ranked(game: Replay | ReadError, chosen: RuleChoice | None) -> Replay | ReadError:
    if isinstance(game, Replay) and chosen and "uma" in game.record.unstated:
        return replay(with_uma(game.record, chosen))
    return game


def _outcome(game: Replay | ReadError) -> Outcome:
    if isinstance(game, ReadError):
        return _unreadable(game)
    return Outcome(
        game.record.source,
        Change.ADDED,
        players=game.record.players,
        rules_assumed=ASSUMED in game.record.unstated,
        findings=game.findings,
    )


def _unreadable(error: ReadError) -> Outcome:
    return Outcome(error.source, "unreadable", error=str(error))


def _store(db: Connection, read: _Read) -> Iterator[Outcome]:
    added = iter(add(db, read.upload) if read.upload else ())
    for outcome in read.outcomes:
        if outcome.status is Change.ADDED:
            yield replace(
                _stored(db, outcome.source, *next(added)),
                players=outcome.players,
                rules_assumed=outcome.rules_assumed,
                findings=outcome.findings,
            )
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
