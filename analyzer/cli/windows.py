"""What Windows leaves to a command, where other systems' shells and terminals see to it."""

import errno
import glob
import sys
from pathlib import Path

from parsers.sources import is_litter

ON_WINDOWS = sys.platform == "win32"


def with_wildcards_expanded(paths: list[str] | None) -> list[str]:
    """Only for paths. Click would do it to every argument, a member's name or a reason too."""
    if not (ON_WINDOWS and paths):
        return paths or []
    return [found for path in paths for found in _matches(path) or [path]]


def _matches(path: str) -> list[str]:
    # As in cmd.exe, only * and ? are wild. No file's name can hold them, but it can hold brackets.
    if "*" not in path and "?" not in path:
        return []
    found = glob.glob(path.replace("[", "[[]"))  # noqa: PTH207 (pathlib would respell the names)
    return sorted(name for name in found if not is_litter(Path(name).name))


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    if ON_WINDOWS and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def allow_colours() -> None:
    """Until it is asked to obey them, the console of cmd.exe prints the codes."""
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
