"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from pathlib import Path

from parsers.errors import WriteError


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Put `data` at `path`, making its folder if need be. On failure the old file is untouched."""
    try:
        given = Path(path)
        if given.is_char_device() or given.is_fifo():  # /dev/stdout cannot be replaced
            given.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(given)), data)  # a link keeps pointing at the file
    except OSError as error:
        raise WriteError(f"{path}: cannot be written: {error.strerror or error}") from error


def _replace(target: Path, data: bytes) -> None:
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.parent / f".paifu-{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
