"""A whole club as open files: its games as JSON, its tables as CSV and Parquet."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from msgspec.structs import replace
from pyarrow import parquet

from analyzer.club.arrow import arrow_table, with_plain_text
from analyzer.club.export_files import TABLE_KEY, is_manifest
from analyzer.club.manifest import FILE_NAME, write_manifest
from analyzer.club.store import Club, ClubError
from analyzer.club.store.loading import pieces, unpack, with_dates, with_members
from analyzer.club.store.members import aliases
from analyzer.club.store.originals import Original
from analyzer.workers import map_in_order
from parsers.errors import WriteError
from parsers.sources import PathName
from parsers.unpacking import is_litter
from parsers.writing import dumps

_PARTS = (FILE_NAME, "games", "removed", "tables")
_GAME_TABLES = ("games", "seats", "hands", "patterns", "notes")
_GAMES_AT_ONCE = 1000
_FORMULA = r"^(?=\s*[=+\-@]|[\t\r]|0\d+$)"  # digits too, or a spreadsheet would turn 007 into 7


def export(club: Club, folder: PathName, jobs: int | None = None) -> Iterator[int]:
    """Write the folder, yielding each game as it goes. It appears whole or not at all.

    An earlier export there is replaced. No file that an export does not write is touched.
    """
    target = Path(os.path.realpath(folder))
    try:
        _check_free(target, folder)
        target.mkdir(parents=True, exist_ok=True)
        # Named as importers skip it, should a killed export leave it behind.
        draft = target / f"._paifu-{os.urandom(6).hex()}"
        try:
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
    except OSError as error:
        raise WriteError(f"{folder}: cannot be written: {error.strerror or error}") from error


def _check_free(target: Path, given: PathName) -> None:
    manifest = target / FILE_NAME
    ours = manifest.is_file() and is_manifest(manifest.read_bytes())
    for part in (target / name for name in _PARTS):
        files = part.iterdir() if ours and part.is_dir() else ()
        foreign = next((file for file in files if not _is_ours(file)), None)
        if foreign or (part.exists() and not ours):
            raise WriteError(
                f"{given}: already holds {(foreign or part).relative_to(target)}, which is not "
                "from an export. Choose another folder"
            )


def _is_ours(file: Path) -> bool:
    if file.parent.name == "tables":
        known = file.stem in (*_GAME_TABLES, "members", "seasons", "penalties")
        return (known and file.suffix in (".csv", ".parquet")) or is_litter(file.name)
    return (file.stem.isdigit() and file.suffix == ".json") or is_litter(file.name)


def _move_in(draft: Path, target: Path) -> None:
    for name in _PARTS:
        if name != FILE_NAME and (target / name).exists():
            (target / name).rename(draft / f"old-{name}")
        if (draft / name).exists():
            (draft / name).replace(target / name)


def _write(club: Club, folder: Path, jobs: int | None) -> Iterator[int]:
    for result in club.games.rebuild(club.games.stale(), jobs):
        if isinstance(result, ClubError):
            raise result
    games, removed = club.games.ids(), {game.id for game in club.games.find(removed=True)}
    for name in ("games", "tables", *(["removed"] if removed else [])):
        (folder / name).mkdir()
    for game, data in map_in_order(_as_json, club.games.originals(games), jobs):
        (folder / ("removed" if game in removed else "games") / f"{game:07}.json").write_bytes(data)
        yield game
    with club.database.reading() as db:
        (folder / FILE_NAME).write_bytes(write_manifest(db))
    for table in _GAME_TABLES:
        _write_table(folder / "tables" / table, _game_table(club, table, games))
    for table, rows in _club_tables(club).items():
        _write_table(folder / "tables" / table, [rows])


def _as_json(original: Original) -> tuple[int, bytes]:
    record, identity = original.record(), original.identity
    return original.game, dumps(
        replace(record, game_id=identity.key) if identity.twin > 1 else record
    )


def _game_table(club: Club, table: str, games: list[int]) -> Iterator[pd.DataFrame]:
    for start in range(0, len(games) or 1, _GAMES_AT_ONCE):
        some = games[start : start + _GAMES_AT_ONCE] or [0]
        with club.database.reading() as db:
            rows = unpack(table, pieces(db, table, some[0], some[-1]))
            seats = with_members(
                unpack("seats", pieces(db, "seats", some[0], some[-1])), aliases(db)
            )
            seats["player"] = seats["player"].mask(seats["anonymous"], None)
            if table == "games":
                reviewed = [game for game, _, _ in pieces(db, "notes", some[0], some[-1])]
                rows = with_dates(db, rows).assign(reviewed=rows["game"].isin(reviewed))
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


def _write_table(stem: Path, parts: Iterable[pd.DataFrame]) -> None:
    with ExitStack() as stack:
        text = stack.enter_context(
            stem.with_suffix(".csv").open("w", encoding="utf-8-sig", newline="")
        )
        writer = None
        for part in parts:
            plain, table = with_plain_text(part), arrow_table(part)
            words = [str(name) for name, kind in plain.dtypes.items() if kind == "string"]
            safe = {
                name: plain[name].astype(object).str.replace(_FORMULA, "'", regex=True)
                for name in words
            }
            plain.assign(**safe).to_csv(
                text, header=writer is None, index=False, lineterminator="\r\n"
            )
            if writer is None:
                file = stack.enter_context(stem.with_suffix(".parquet").open("wb"))
                writer = stack.enter_context(parquet.ParquetWriter(file, table.schema))
            writer.write_table(table)
