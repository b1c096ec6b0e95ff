"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from parsers.errors import WriteError
from parsers.messages import msg


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Put `data` at `path`, making its folder if need be. On failure the old file is untouched."""
    with reported(path):
        given = Path(path)
        if given.is_char_device() or given.is_fifo():  # /dev/stdout cannot be replaced
            given.write_bytes(data)
        else:
            with replacing(path) as draft:
                draft.write_bytes(data)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A new file to write, which takes the place of `path` if all goes well."""
    with reported(path):
        target = Path(os.path.realpath(path))  # a link keeps pointing at the file
        if target.exists() and not (target.is_file() or target.is_dir()):
            raise OSError(msg("it is not an ordinary file"))
        if target.is_file() and not target.stat().st_mode & 0o222:
            raise OSError(msg("it is read-only"))
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.parent / f".paifu-{os.urandom(6).hex()}.tmp"
        try:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def reported(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn a failure of the system into a message that names `path`."""
    try:
        yield
    except OSError as error:
        in_use = isinstance(error, PermissionError) and os.name == "nt"
        cause = msg(
            "{path}: cannot be written: {strerror}", path=path, strerror=error.strerror or error
        )
        if in_use:
            cause = msg("{cause}. Close it in any program that has it open", cause=cause)
        raise WriteError(cause) from error
