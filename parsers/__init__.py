"""Bytes to records and back. Knows no rules of play.

The names in `__all__` are the public interface; everything else is internal.
"""

from parsers.errors import PaifuError, ReadError
from parsers.house_rules import load_rules
from parsers.model.record import Record
from parsers.model.rules.presets import preset
from parsers.model.tiles import format_tiles
from parsers.reading import read, read_all, read_bytes
from parsers.writing import dumps, write

__all__ = [
    "PaifuError",
    "ReadError",
    "Record",
    "dumps",
    "format_tiles",
    "load_rules",
    "preset",
    "read",
    "read_all",
    "read_bytes",
    "write",
]
