"""Importing files: refereed on all cores, and written in short transactions."""

import dataclasses
import datetime
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from analyzer.club.export_files import GAME_FILE, is_manifest, is_table
from analyzer.club.manifest import read_manifest
from analyzer.club.store import Club
from analyzer.club.store.adding import Adding, Change, as_it_stands, known_game
from analyzer.club.store.aliases import People
from analyzer.club.store.corrections import typed_rules, with_uma
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import EraseName
from analyzer.club.store.erasing import Renaming, erased_names, stand_ins, without_erased
from analyzer.club.store.first_release import exported_key
from analyzer.club.store.known_sheets import known_sheets, remember
from analyzer.club.store.listing import listed_game
from analyzer.club.store.newcomers import Newcomers
from analyzer.club.store.uploads import Upload, prepare
from analyzer.club.taking_over import take_over
from analyzer.engine.findings import Finding
from analyzer.engine.replay import Replay
from analyzer.files.checking import lost, refereed, unexpected
from analyzer.replaying import replay
from analyzer.workers import Workers, in_batches, map_in_order
from parsers.errors import PaifuError, ReadError
from parsers.formats.sheets.questions import Question, question_in
from parsers.limits import MAX_TEXT
from parsers.messages import cause_of, joined, msg, msg_n
from parsers.model.record import ASSUMED
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.reading import read_source
from parsers.sheet_layout import KnownSheet, Layout
from parsers.sources import Source, file_name

if TYPE_CHECKING:
    from parsers.formats.sheets.reader import Reading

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
    like: int | None = None  # the game that a held one may be
    remark: str = ""  # why it does not count, or does not count as the file has it
    notes: tuple[str, ...] = ()  # with a file's first game: what of it was passed over
    question: Question | None = None  # what `error` asks, as data
    lookalikes: tuple[Question, ...] = ()  # with a file's first game: new names like others


class SheetRead(NamedTuple):
    """A score sheet, and what became of it."""

    source: Source
    reading: "Reading"
    outcomes: list[Outcome]


class Sheets(NamedTuple):
    """What a caller wants of the score sheets among the files."""

    answers: Mapping[Source, Layout] = {}  # for one file, in place of those in the options
    confirmed: bool = False  # remember them, even if nothing was answered
    set_aside: bool = False  # only show them to `watch`
    watch: Callable[[SheetRead], None] = lambda _: None


class _Read(NamedTuple):
    """A file's outcomes so far. Those that say "added" are the upload's games, in order."""

    outcomes: list[Outcome]
    upload: Upload | None = None
    sheet: SheetRead | None = None


def import_sources(
    club: Club,
    found: Iterable[Source | ReadError],
    options: ReadOptions = AS_WRITTEN,
    jobs: Workers = None,
    sheets: Sheets | None = None,
) -> Iterator[Outcome]:
    """Add the games that `parsers.sources.find` or `unpack` gives. Each is stored when yielded."""
    club.database.check_writable()
    club.catch_up()
    sheets = sheets or Sheets()
    options = replace(options, usual_rules=club.settings.rules, names_as_typed=True)
    with club.database.reading() as db:
        read_file = partial(
            _read,
            options=replace(options, known_sheets=tuple(known_sheets(db))),
            answers=sheets.answers,
            set_aside=sheets.set_aside,
            erasures=erased_names(db),
        )
        run = _Run(Newcomers(db), options, sheets)
    manifests = list[Source]()
    work = _sifted(club, found, manifests, skip_known=not (options.rules or options.uma_from))
    for batch in in_batches(map_in_order(read_file, work, jobs, lost(read_file))):
        with club.database.writing() as db:
            outcomes = list(run.store(db, batch))
        yield from outcomes
    # Decisions need their games, wherever in an archive those come.
    yield from (_take_over(club, source, run.adding) for source in manifests)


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


def _stored(db: Connection, source: str, game: int | None, change: Change) -> Outcome:
    if game is None:
        return Outcome(source, change, remark=msg("It was erased for good."))
    listed = listed_game(db, game)
    stands = listed.correction and change is Change.UPDATED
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
        like=listed.like,
        remark=listed.why_not
        or (msg("The organiser's correction of it still stands.") if stands else ""),
    )


def _read(
    source: Source | ReadError | Outcome,
    options: ReadOptions,
    answers: Mapping[Source, Layout],
    set_aside: bool,
    erasures: list[EraseName],
) -> _Read:
    if isinstance(source, Outcome):
        return _Read([source])
    if isinstance(source, ReadError):
        return _Read([_unreadable(source)])
    readings: list[Reading] = []
    layout = answers.get(source, options.layout) if answers else options.layout
    records = read_source(source, replace(options, layout=layout, on_sheet=readings.append))
    sheet = next((SheetRead(source, r, []) for r in readings if answers or r.is_a_table), None)
    if sheet and set_aside:
        return _Read([], sheet=sheet)
    try:
        played = [*map(refereed, records)]
        results = [ranked(game, options) for game in played]
        chosen = options.rules is not None or any(map(operator.is_not, played, results))
        games = [game for game in results if isinstance(game, Replay)]
        key = _key(source, games)
        if erased := stand_ins(erasures, {name for game in games for name in game.record.players}):
            renaming = Renaming(erased)
            results = [_renamed(game, renaming) for game in results]
            games = [game for game in results if isinstance(game, Replay)]
        upload = prepare(source, games, key=key, whole=len(games) == len(results), chosen=chosen)
        if erased:
            upload = replace(upload, name=renaming.text(upload.name), data=b"")
    except Exception as error:
        return _Read([_unreadable(unexpected(error, source.name))])
    return _Read([_outcome(game) for game in results], upload, sheet)


def _key(source: Source, games: list[Replay]) -> str:
    """The key of a game that comes from an export."""
    named = GAME_FILE.fullmatch(file_name(source.name))
    if not (named and len(games) == 1 and b'"paifu"' in source.data[:64]):
        return ""
    return named["key"] or exported_key(games[0])


def _renamed(game: Replay | ReadError, renaming: Renaming) -> Replay | ReadError:
    if isinstance(game, ReadError):
        return game
    return dataclasses.replace(game, record=renaming.record(game.record))


def ranked(game: Replay | ReadError, options: ReadOptions) -> Replay | ReadError:
    if isinstance(game, ReadError) or "uma" not in game.record.unstated:
        return game
    chosen = options.rules or (None if game.record.final_results else options.uma_from)
    return replay(with_uma(game.record, chosen)) if chosen else game


def _outcome(game: Replay | ReadError) -> Outcome:
    if isinstance(game, ReadError):
        return _unreadable(game)
    return Outcome(
        game.record.source,
        Change.ADDED,
        players=game.record.players,
        rules_assumed=ASSUMED in game.record.unstated,
        findings=game.findings,
        notes=game.record.notes,
    )


def _unreadable(error: ReadError) -> Outcome:
    return Outcome(error.source, "unreadable", error=error.message, question=question_in(error))


class _Run:
    """The writing half of an import."""

    def __init__(self, newcomers: Newcomers, options: ReadOptions, sheets: Sheets) -> None:
        self.adding = Adding()
        self._newcomers, self._options, self._sheets = newcomers, options, sheets

    def store(self, db: Connection, batch: list[_Read]) -> Iterator[Outcome]:
        people = People(db)
        for read in batch:
            outcomes = read.outcomes
            if read.upload and read.upload.games:
                outcomes = self._add(db, read, read.upload, people)
            if read.sheet:
                self._sheets.watch(read.sheet._replace(outcomes=outcomes))
                people = People(db)  # it may have merged names
            yield from outcomes

    def _add(self, db: Connection, read: _Read, upload: Upload, people: People) -> list[Outcome]:
        added = self.adding.add(db, upload, people)
        lookalikes = self._settle_names(db, read, upload)
        if read.sheet:
            added = [as_it_stands(db, each) for each in added]
            self._remember(db, read.sheet, upload)
        outcomes, stored = [], iter(added)
        for outcome in read.outcomes:
            if outcome.status is not Change.ADDED:
                outcomes.append(outcome)
                continue
            told = replace(
                _stored(db, outcome.source, *next(stored)),
                players=outcome.players,
                rules_assumed=outcome.rules_assumed,
                findings=outcome.findings,
                notes=outcome.notes,
                lookalikes=lookalikes,
            )
            outcomes.append(told)
            lookalikes = ()
        return outcomes + [_stored(db, read.outcomes[0].source, *missing) for missing in stored]

    def _settle_names(self, db: Connection, read: _Read, upload: Upload) -> tuple[Question, ...]:
        if upload.games[0].key:  # an export brings its own merges
            return ()
        tables = [game.identity.players for game in upload.games]
        reading = read.sheet and read.sheet.reading
        answers = reading.options.layout.answers if reading else ()
        online = reading.online if reading else True
        return tuple(self._newcomers.settle(db, tables, answers, online=online))

    def _remember(self, db: Connection, sheet: SheetRead, upload: Upload) -> None:
        reading, given = sheet.reading, self._options
        earlier, rules = reading.recalled.sheet, reading.options.rules
        is_told = given.day_first is not None or given.uma_included is not None
        is_told = bool(is_told or given.rules or given.layout.answers or self._sheets.confirmed)
        if not (is_told or earlier or reading.layout.answers):
            return
        known = KnownSheet(
            file=file_name(upload.name)[:MAX_TEXT],
            day=datetime.date.today(),
            marks=reading.marks,
            layout=reading.layout,
            rules=typed_rules(rules) if rules else None,
            entry=self.adding.uid,
        )
        known = without_erased(db, known)
        if earlier and (known.layout.answers, known.rules) == (
            earlier.layout.answers,
            earlier.rules,
        ):
            known = replace(known, day=earlier.day, entry=earlier.entry)
        remember(db, known, earlier)


def _take_over(club: Club, source: Source, adding: Adding) -> Outcome:
    try:
        manifest = read_manifest(source)
        with club.database.writing() as db:
            missing, taken, overruled = take_over(db, manifest, adding)
    except PaifuError as error:
        return _unreadable(_in_file(error, source))
    if missing:
        cause = msg_n(
            "corrects {n:,} game that the club does not have",
            "corrects {n:,} games that the club does not have",
            missing,
        )
        return _unreadable(ReadError(cause, source=source.name))
    remark = msg("Decisions taken over from the export: {taken:,}.", taken=taken)
    if overruled:
        remark = joined(
            (
                remark,
                msg(
                    "Left out, because the club's own choices stand: {overruled:,}.",
                    overruled=overruled,
                ),
            )
        )
    return Outcome(source.name, "settings", remark=remark)


def _in_file(error: PaifuError, source: Source) -> ReadError:
    if isinstance(error, ReadError):
        return ReadError(error.cause, error.place, source.name)
    return ReadError(cause_of(error), source=source.name)
