"""The two clubs that a server has: the user's own, and the simulated one in the cache folder."""

import datetime
import threading
import zlib
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from analyzer.club.importing import import_sources
from analyzer.club.store import Club, ClubError, default_path
from dashboards.server import settings
from parsers.files import replacing
from parsers.messages import msg
from parsers.sources import unpack
from sample_logs import SEASON

_DEMO_NAME = msg("Simulated demo club")
_DEMO_SEASONS = (
    (msg("Winter 2025"), datetime.date(2025, 1, 1), datetime.date(2025, 3, 31)),
    (msg("Spring and summer 2025"), datetime.date(2025, 4, 1), datetime.date(2025, 7, 31)),
)

# A `Club` holds no connection, so threads share one, and with it the tables that it has loaded.
_opened: dict[tuple[Path, bool], Club] = {}
_opening = threading.Lock()
_building = threading.Lock()


def own(*, read_only: bool) -> Club:
    """The club that the dashboard was started with. A missing one is started empty."""
    return _open(own_path(), read_only)


def own_path() -> Path:
    given = settings.current().club
    return (Path(given) if given else default_path()).expanduser()


def demo() -> Club:
    """It cannot be changed, so links into it hold, and nobody's real games end up in a cache."""
    path = demo_path()
    with _building:
        if not path.exists():
            _build_demo(path)
        try:
            club = _open(path, read_only=True)
            club.games.get(1)
        except ClubError:  # damaged, or left by another Paifu; nothing in it is the user's
            _build_demo(path)
            club = _open(path, read_only=True)
    return club


def demo_path() -> Path:
    return user_cache_path("paifu", appauthor=False) / f"demo-{_season_mark()}.sqlite"


@cache
def _season_mark() -> str:
    return f"{zlib.crc32(SEASON.read_bytes()):08x}"


def _open(path: Path, read_only: bool) -> Club:
    with _opening:
        if (path, read_only) not in _opened or not path.exists():
            # Only this one may start the file, or bring it up to date.
            _opened[path, False] = Club(path, create=True)
            _opened[path, True] = Club(path, read_only=True)
        return _opened[path, read_only]


def _build_demo(path: Path) -> None:
    with replacing(path) as draft:
        club = Club(draft, create=True)
        for _ in import_sources(club, unpack(SEASON.read_bytes(), SEASON.file), jobs=1):
            pass
        club.settings.set_name(_DEMO_NAME)
        for season in _DEMO_SEASONS:
            club.seasons.set(*season)
        for leftover in ("-wal", "-shm"):
            Path(f"{path}{leftover}").unlink(missing_ok=True)
