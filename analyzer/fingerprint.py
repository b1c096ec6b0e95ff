"""A mark of the code that computed something, so that stored results are redone when it changes."""

import zlib
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent
_KINDS = {".py", ".npz", ".bin"}


@cache
def fingerprint(*folders: str) -> str:
    """A checksum of the source and data in these folders, the same on any system."""
    mark = 0
    for folder in folders:
        for path in sorted((_ROOT / folder).rglob("*"), key=Path.as_posix):
            if path.suffix in _KINDS:
                mark = zlib.crc32(path.read_bytes().replace(b"\r\n", b"\n"), mark)
    return f"{mark:08x}"
