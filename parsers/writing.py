"""Writing a game in any format that can hold it."""

import os
from importlib import import_module

from parsers.errors import WriteError
from parsers.files import write_atomically
from parsers.formats.registry import WRITERS
from parsers.messages import msg
from parsers.model.record import Record
from parsers.model.spelling import match, quote, suggest


def dumps(record: Record, to: str = "paifu") -> bytes:
    """The game as a UTF-8 file in a format that `paifu convert --to` takes."""
    name = match(to, WRITERS)
    if name is None:
        raise WriteError(
            msg("there is no format called {to}. {hint}", to=quote(to), hint=suggest(to, WRITERS))
        )
    data: bytes = getattr(import_module(WRITERS[name].module), WRITERS[name].function)(record)
    return data


def write(record: Record, path: str | os.PathLike[str], to: str = "paifu") -> None:
    """Save the game. If that fails, a file already at `path` is left as it was."""
    write_atomically(path, dumps(record, to))
