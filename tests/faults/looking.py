"""What a user has after a kill, in a form that can be compared. What is damaged fails."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from pyarrow import parquet

from analyzer.club.store import Club
from parsers.sources import is_litter

# Times, chance, and which of the imports brought a game: one that is run again is a second.
_PASSING_COLUMNS = {"uid", "made", "changed", "saved", "entry", "brought_by", "key"}
_ROWS = {
    "history": "SELECT kind, decision, undone FROM history WHERE kind != 'import' ORDER BY id",
    "settings": "SELECT * FROM settings WHERE name NOT IN ('revision', 'id', 'backup of')",
    "sqlite_sequence": "SELECT seq FROM sqlite_sequence WHERE name = 'games'",
}
_TIME_OR_IMPORT = re.compile(rb'T\d\d:\d\d:\d\d|"entry":"\w+"')
_DATED = re.compile(r"\d{4}-\d\d-\d\d-\d{6}(-\d+)?")


def tables_of(path):
    """Every row of an SQLite file that passes its own checks."""
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: rows for (name,) in names if (rows := _rows(db, name))}


def _rows(db, table):
    found = db.execute(_ROWS.get(table, f"SELECT * FROM {table}"))
    kept = [n for n, (name, *_) in enumerate(found.description) if name not in _PASSING_COLUMNS]
    rows = [[row[n] for n in kept] for row in found]
    if table in ("drafts", "settings"):
        return sorted(_TIME_OR_IMPORT.sub(b"", repr(row).encode()) for row in rows)
    return rows


def club_in(path):
    """Paifu is the first to open it, as it is after a real crash. None is as good as empty."""
    if not Path(path).exists():
        return {}
    Club(path).games.find()
    return tables_of(path)


def contents(path):
    """Of a file, or of each file in a folder. A zip's are its members, without their times."""
    path = Path(path)
    if path.is_dir():
        return {name: contents(path / name) for name in _shown(path)}
    if not path.exists():
        return {}
    if path.suffix not in (".zip", ".xlsx"):
        return {"": path.read_bytes()}
    with ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist() if "docProps" not in name}


def parts_in(folder):
    """The tables that the journal lists. Whoever ignores it finds all of each game, too."""
    folder = Path(folder)
    tables = {file: parquet.read_table(file).to_pydict() for file in folder.glob("*/part-*")}
    for file in folder.glob("games/part-*"):
        assert set(tables[folder / "seats" / file.name]["game"]) == set(tables[file]["game"])
    journal = folder / "_journal.json"
    listed = len(json.loads(journal.read_bytes())["parts"]) if journal.exists() else 0
    return {str(file): repr(rows) for file, rows in tables.items() if int(file.stem[5:]) < listed}


def files_in(folder):
    """The names that a person sees and an import reads, without the dates in them."""
    return {_DATED.sub("DATE", name) for name in _shown(folder)}


def litter_in(folder):
    return {file for file in folder.rglob("*") if is_litter(file.name)}


def _shown(folder):
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return [str(file) for file in files if not any(map(is_litter, file.parts))]
