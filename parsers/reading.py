"""From a file's bytes to its games: unpack, decode, detect, parse and validate."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice

from parsers.archives.containers import GZIP_MARK, WORKBOOK_MARKS, gunzip
from parsers.detection import read_text, read_workbook
from parsers.errors import ReadError, RulesError
from parsers.messages import msg
from parsers.model.record import Record
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sources import PathName, Source, find, unpack
from parsers.text import decode, without_surrogates
from parsers.validation import validated

_PACKED = {b"7z\xbc\xaf": "7z", b"Rar!": "RAR", b"\x28\xb5\x2f\xfd": "Zstandard"}  # English: names
_NOT_LOGS = {
    **{
        start: msg(
            "is a {kind} archive, which Paifu cannot open. Unpack it first, or use zip or tar",
            kind=kind,
        )
        for start, kind in _PACKED.items()
    },
    b"SQLi": msg("is a database, not a game log. A club file is given with --club"),
    b"{\\rt": msg("is rich text. Save it again as plain text"),
    b"%PDF": msg("is a PDF, not a game log"),
}


def read(path: PathName) -> Record:
    """The one game in a file. The format is told from the content."""
    games = list(islice(read_all(path), 2))
    for game in games:
        if isinstance(game, ReadError):
            raise game
    if len(games) > 1:
        raise ReadError(msg("holds more than one game, where one is needed"), source=str(path))
    assert isinstance(games[0], Record)
    return games[0]


def read_bytes(data: bytes | str, name: str = "") -> list[Record]:
    """Every game in an upload or in pasted text. The first fault is raised."""
    if isinstance(data, str):
        data = without_surrogates(data).encode()
    records = []
    for game in read_found(unpack(data, name)):
        if isinstance(game, ReadError):
            raise game
        records.append(game)
    return records


def read_all(paths: PathName | Iterable[PathName]) -> Iterator[Record | ReadError]:
    """Every game under the paths, one at a time. What cannot be read comes as a `ReadError`."""
    return read_found(find(paths))


def read_found(found: Iterable[Source | ReadError]) -> Iterator[Record | ReadError]:
    for source in found:
        yield from [source] if isinstance(source, ReadError) else read_source(source)


def read_source(source: Source, options: ReadOptions = AS_WRITTEN) -> list[Record | ReadError]:
    """The games in one file, or why there are none. The list is never empty."""
    try:
        return parse_source(source, options)
    except Exception as error:
        # A reader has missed a check. That must not cost the user the rest of a batch.
        cause = msg(
            "is damaged in a way that Paifu did not expect ({error:.100})", error=repr(error)
        )
        return [ReadError(cause, source=source.name)]


def parse_source(source: Source, options: ReadOptions = AS_WRITTEN) -> list[Record | ReadError]:
    """`read_source` without its safety net, so that tests see what a reader lets through."""
    name, data = source
    try:
        if data.startswith(GZIP_MARK):
            data = gunzip(data)
        if cause := _NOT_LOGS.get(data[:4]):
            raise ReadError(cause)
        if data.startswith(WORKBOOK_MARKS):
            games = read_workbook(data, name, options)
        else:
            games = read_text(decode(data), name, options) or [ReadError(msg("holds no game"))]
    except ReadError as error:
        games = [error]
    return [_finish(game, name, options) for game in games]


def _finish(game: Record | ReadError, name: str, options: ReadOptions) -> Record | ReadError:
    if isinstance(game, Record):
        try:
            record = validated(game, name)
            # A score sheet was read under the chosen rules from the start.
            return options.rules.apply(record) if options.rules and not record.rows else record
        except ReadError as error:
            game = error
        except RulesError as error:
            game = ReadError(error.message)
    fault = copy(game)  # it may carry a question
    fault.cause, fault.place = map(without_surrogates, (game.cause, game.place))
    fault.source = name
    return fault
