"""A club in one SQLite file. `Club` is the way in."""

from analyzer.club.store.club import Club, default_path
from analyzer.club.store.database import ClubError

__all__ = ["Club", "ClubError", "default_path"]
