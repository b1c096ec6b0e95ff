"""One club, and the way to each part of it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.club.store.adding import Added, add, prepare
from analyzer.club.store.database import Database, same_but_for_reviews
from analyzer.club.store.drafts import Drafts, Rewrite, rewrite_draft
from analyzer.club.store.games import Games
from analyzer.club.store.members import Members
from analyzer.club.store.originals import Derived, derive_again
from analyzer.club.store.penalties import Penalties
from analyzer.club.store.reviews import Reviews
from analyzer.club.store.seasons import Seasons
from analyzer.club.store.settings import Settings
from analyzer.replaying import replay
from parsers.errors import WriteError
from parsers.files import replacing
from parsers.model.record import Record
from parsers.reading import read_bytes
from parsers.sources import PathName, Source
from parsers.writing import dumps

if TYPE_CHECKING:
    from analyzer.club.data import ClubData


def default_path() -> Path:
    """The file that PAIFU_CLUB names, or else the one in the user's data folder."""
    from platformdirs import user_data_path

    chosen = os.environ.get("PAIFU_CLUB")
    return Path(chosen) if chosen else user_data_path("paifu", appauthor=False) / "club.sqlite"


class Club:
    """It holds nothing open, so it needs no closing, and threads may share it.

    With `read_only`, every change raises a `ClubError`. With `create`, a missing file is started.
    """

    def __init__(
        self, path: PathName | None = None, *, read_only: bool = False, create: bool = False
    ) -> None:
        self.path = default_path() if path is None else Path(path)
        self.database = Database(self.path, read_only=read_only, create=create)
        self.games = Games(self.database)
        self.members = Members(self.database)
        self.seasons = Seasons(self.database)
        self.penalties = Penalties(self.database)
        self.settings = Settings(self.database)
        self.drafts = Drafts(self.database)
        self.reviews = Reviews(self.database, self.games)
        self._loaded: tuple[int, ClubData] | None = None

    @property
    def writable(self) -> bool:
        return self.database.writable

    @property
    def revision(self) -> int:
        """Another number after every change but a draft's, whichever program made it."""
        return self.database.revision()

    def data(self, *, new_reviews: bool = True) -> "ClubData":
        """The games that count, with aliases and corrections applied. Narrow it with `select`.

        It is loaded again only when the club has changed. Reviews arrive every few seconds after
        an import: without `new_reviews`, they do not count as a change.
        """
        from analyzer.club.store.loading import load

        loaded, revision = self._loaded, self.revision
        if loaded and not new_reviews and same_but_for_reviews(loaded[0], revision):
            return loaded[1]
        if loaded is None or loaded[0] != revision:
            remade = self._refresh()
            revision = self.revision
            loaded = self._loaded = (revision, load(self.database, remade))
        return loaded[1]

    def _refresh(self) -> dict[int, Derived]:
        """Make stale games again: in the file, or else only for now."""
        if not (stale := self.games.stale()):
            return {}
        removed = {game.id for game in self.games.find(removed=True)}
        counted = [game for game in stale if game not in removed]
        if self.writable:
            # In one process: a dashboard calls this from a thread, where forking is unsafe.
            for _ in self.games.rebuild(counted, jobs=1):
                pass
            counted = [game for game in self.games.stale() if game not in removed]
        # Leaving out a game that can no longer be read would falsify the standings, so it raises.
        return {old.game: derive_again(old) for old in self.games.originals(counted)}

    def add_record(
        self, record: Record, *, draft: str | None = None, receipt: Rewrite | None = None
    ) -> Added:
        """Add a game recorded at the table. Its draft gives way to the receipt in the same step."""
        source = Source(record.source or "recorded at the table", dumps(record))
        (stored,) = read_bytes(source.data, source.name)  # what cannot be read back is refused now
        upload = prepare(source, [replay(stored)], as_written=True)
        with self.database.writing() as db:
            if draft:
                rewrite_draft(db, draft, receipt)
            return add(db, upload)[0]

    def backup(self, target: PathName) -> None:
        """Copy the club as it is at one moment, even while it is being written to."""
        if Path(target).exists() and Path(target).samefile(self.path):
            raise WriteError(f"{target}: is the club itself. Give the backup another name")
        if Path(f"{target}-wal").exists():
            raise WriteError(f"{target}: is a club that is in use. Give the backup another name")
        with replacing(target) as draft:
            self.database.copy_to(draft)
