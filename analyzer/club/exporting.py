"""A whole club as open files: its games as JSON, its tables as CSV and Parquet."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from pyarrow import parquet

from analyzer.club.arrow import arrow_table, with_plain_text
from analyzer.club.export_files import GAME_FILE, TABLE_KEY, is_manifest
from analyzer.club.frames import frame, with_members
from analyzer.club.manifest import FILE_NAME, read_manifest, write_manifest
from analyzer.club.store import Club, ClubError
from analyzer.club.store.aliases import aliases
from analyzer.club.store.loading import dated, pieces
from analyzer.club.store.originals import Original
from analyzer.club.store.states import State
from analyzer.workers import map_in_order
from parsers.errors import ReadError, WriteError
from parsers.files import reported
from parsers.messages import msg
from parsers.model.spelling import narrow
from parsers.sources import PathName, Source, is_litter
from parsers.writing import dumps

FOLDERS = {
    State.COUNTED: "games",
    State.REMOVED: "removed",
    **dict.fromkeys((State.HELD, State.CLASH, State.DOUBLE), "held"),
}
_PARTS = ("games", "removed", "held", "tables")
_DRAFT = "._paifu-"  # as importers skip it, should a killed export leave it behind
UNFINISHED = "unfinished-export-run-it-again"
"""This file is in the folder while its parts are exchanged, which no system does in one step."""
_GAME_TABLES = ("games", "seats", "hands", "patterns", "notes")
_GAMES_AT_ONCE = 1000
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]|\s*(true|false|vrai|faux|wahr|falsch|#\S+)\s*$")
# What may stand beside digits in a number, a date or a time: 1e5, May 5, 7pm, R8.9.3, 3月4日.
_IN_NUMBERS = re.compile(
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|(?<=[\d.])[et](?=[\d+-])|[ap]m?\s*$"
    r"|^[rhs](?=\d+[./])|[年月日時分秒円元]"
)


def export(
    club: Club, folder: PathName, jobs: int | None = None, *, force: bool = False
) -> Iterator[int]:
    """Write the folder, yielding each game as it goes. It appears whole or not at all.

    An earlier export of the club is replaced. No file that an export does not write is touched.
    """
    target = Path(os.path.realpath(folder))
    with reported(folder):
        _check_free(club, target, folder, force or (target / UNFINISHED).exists())
        target.mkdir(parents=True, exist_ok=True)
        draft = target / f"{_DRAFT}{os.urandom(6).hex()}"
        try:
            _drop_drafts(target)
            draft.mkdir()
            # A copy holds one moment, whoever writes meanwhile. It has the password's hash, so
            # it is kept out of the folder.
            with TemporaryDirectory(prefix="paifu-") as scratch:
                snapshot = Path(scratch, "club.sqlite")
                club.database.copy_to(snapshot)
                yield from _write(Club(snapshot), draft, jobs)
            _move_in(draft, target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _check_free(club: Club, target: Path, given: PathName, force: bool) -> None:
    """Even with `force`, only what an export wrote is replaced."""
    manifest = target / FILE_NAME
    is_export = manifest.is_file() and is_manifest(manifest.read_bytes())
    for part in (target / name for name in (FILE_NAME, *_PARTS)):
        files = part.iterdir() if part.is_dir() else ()
        foreign = next((file for file in files if not _is_ours(file)), None)
        if foreign or (part.exists() and not is_export and not (force and part.is_dir())):
            raise WriteError(
                msg(
                    "{given}: already holds {relative_to}, which is not from an export. Choose "
                    "another folder",
                    given=given,
                    relative_to=(foreign or part).relative_to(target),
                )
            )
    if is_export and not force and not _is_untouched(club, target):
        raise WriteError(
            msg(
                "{given}: holds an export of another club, or one that was changed or is by an "
                "older Paifu. Choose another folder, or give --force to replace it",
                given=given,
            )
        )


def _is_untouched(club: Club, folder: Path) -> bool:
    with suppress(ReadError):
        manifest = read_manifest(Source("", (folder / FILE_NAME).read_bytes()))
        return manifest.id == club.settings.id and manifest.checksum == _checksum(folder)
    return False


def _checksum(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in (file for part in _PARTS for file in sorted((folder / part).glob("*"))):
        digest.update(b"" if is_litter(file.name) else file.read_bytes())
    return digest.hexdigest()[:16]


def _is_ours(file: Path) -> bool:
    if file.parent.name == "tables":
        known = file.stem in (*_GAME_TABLES, "members", "seasons", "penalties")
        return (known and file.suffix in (".csv", ".parquet")) or is_litter(file.name)
    return bool(GAME_FILE.fullmatch(file.name)) or is_litter(file.name)


def _drop_drafts(target: Path) -> None:
    """Each is renamed first, so that an export which still writes to it fails and moves nothing."""
    for left in list(target.glob(f"{_DRAFT}*/")):
        with suppress(OSError):
            shutil.rmtree(left.rename(f"{left}-dropped"))


def _move_in(draft: Path, target: Path) -> None:
    """If one step fails, as on Windows while Excel has a table open, all are taken back."""
    names = (*_PARTS, FILE_NAME)
    moves = [(target / name, draft / f"old-{name}") for name in names if (target / name).exists()]
    moves += [(new, target / new.name) for new in sorted(draft.iterdir(), key=Path.is_file)]
    mark = target / UNFINISHED
    with ExitStack() as back:
        if not mark.exists():
            mark.touch()
            back.callback(mark.unlink)
        for source, place in moves:
            source.rename(place)
            back.callback(place.rename, source)
        back.pop_all()
    mark.unlink()


def _write(club: Club, folder: Path, jobs: int | None) -> Iterator[int]:
    for result in club.games.rebuild(club.games.stale(), jobs):
        if isinstance(result, ClubError):
            raise result
    games = club.games.ids(*FOLDERS)
    for name in ("games", "tables"):
        (folder / name).mkdir()
    with club.database.reading() as db:
        rows = db.execute("SELECT id, key, state FROM games WHERE state != ?", (State.WITHDRAWN,))
        paths = {game: f"{FOLDERS[state]}/{game:07}-{key}.json" for game, key, state in rows}
    for game, data in map_in_order(_as_json, club.games.originals(games), jobs):
        (folder / paths[game]).parent.mkdir(exist_ok=True)
        (folder / paths[game]).write_bytes(data)
        yield game
    for table in _GAME_TABLES:
        _write_table(folder / "tables" / table, _game_table(club, table, games))
    for table, whole in _club_tables(club).items():
        _write_table(folder / "tables" / table, [whole])
    with club.database.reading() as db:
        (folder / FILE_NAME).write_bytes(write_manifest(db, _checksum(folder)))


def _as_json(original: Original) -> tuple[int, bytes]:
    return original.game, dumps(original.confirmed())


def _game_table(club: Club, table: str, games: list[int]) -> Iterator[pd.DataFrame]:
    for start in range(0, len(games) or 1, _GAMES_AT_ONCE):
        some = games[start : start + _GAMES_AT_ONCE] or [0]
        with club.database.reading() as db:
            rows = frame(table, pieces(db, table, some[0], some[-1]))
            seats = with_members(
                frame("seats", pieces(db, "seats", some[0], some[-1])), aliases(db)
            )
            seats["player"] = seats["player"].mask(seats["anonymous"], None)
            if table == "games":
                reviewed = [game for game, _, _ in pieces(db, "notes", some[0], some[-1])]
                rows = dated(db, rows).assign(reviewed=rows["game"].isin(reviewed))
            else:
                rows = seats[["game", "seat", "player"]].merge(rows, "right", ["game", "seat"])
        yield rows.rename(columns={"game": TABLE_KEY})


def _club_tables(club: Club) -> dict[str, pd.DataFrame]:
    members = [(m.name, " | ".join(m.aliases), m.games) for m in club.members.all()]
    seasons = [(season.name, season.start, season.end) for season in club.seasons.all()]
    penalties = [
        (p.player, p.points, p.reason, p.date, p.kind.value, p.cancelled)
        for p in club.penalties.all()
    ]
    day = "datetime64[us]"
    return {
        "members": _numbered(members, player=object, aliases=object, games=int),
        "seasons": _numbered(seasons, name=object, start=day, end=day),
        "penalties": _numbered(
            penalties,
            player=object,
            points=float,
            reason=object,
            date=day,
            kind=object,
            cancelled=bool,
        ),
    }


def _numbered(rows: Iterable[tuple[object, ...]], **types: type | str) -> pd.DataFrame:
    table = pd.DataFrame(list(rows), columns=list(types), dtype=object).astype(types)
    table.insert(0, TABLE_KEY, range(1, len(table) + 1))
    return table


def _guards(column: "pd.Series[str]") -> dict[str, str]:
    return {text: guarded(text) for text in column.dropna().unique()}


def guarded(text: str) -> str:
    return f"'{text}" if _is_misread(text) else text


def _is_misread(text: str) -> bool:
    """Whether a spreadsheet would take it for anything but text."""
    plain = narrow(text).lower()
    rest = _IN_NUMBERS.sub("", plain)
    is_number = any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
    return is_number or bool(_FORMULA.match(plain))


def _write_table(stem: Path, parts: Iterable[pd.DataFrame]) -> None:
    with ExitStack() as stack:
        text = stack.enter_context(
            stem.with_suffix(".csv").open("w", encoding="utf-8-sig", newline="")
        )
        writer = None
        for part in parts:
            plain, table = with_plain_text(part), arrow_table(part)
            words = [str(name) for name, kind in plain.dtypes.items() if kind == "string"]
            safe = {name: plain[name].map(_guards(plain[name])) for name in words}
            plain.assign(**safe).to_csv(
                text, header=writer is None, index=False, lineterminator="\r\n"
            )
            if writer is None:
                file = stack.enter_context(stem.with_suffix(".parquet").open("wb"))
                writer = stack.enter_context(parquet.ParquetWriter(file, table.schema))
            writer.write_table(table)
