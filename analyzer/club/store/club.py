"""One club, and the way to each part of it."""

import os
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.club.store import erasing
from analyzer.club.store.adding import Added, Adding
from analyzer.club.store.aliases import People
from analyzer.club.store.database import Database, but_for_reviews
from analyzer.club.store.derived import Derived, derive_again
from analyzer.club.store.drafts import Drafts, Rewrite, rewrite_draft
from analyzer.club.store.events import ClubEvent, Events
from analyzer.club.store.first_release import Watch, carry_over
from analyzer.club.store.games import Games
from analyzer.club.store.history import History, follow
from analyzer.club.store.known_sheets import KnownSheets
from analyzer.club.store.members import Members
from analyzer.club.store.originals import AT_THE_TABLE
from analyzer.club.store.penalties import Penalties
from analyzer.club.store.reviews import Reviews
from analyzer.club.store.seasons import Seasons
from analyzer.club.store.settings import Settings
from analyzer.club.store.uploads import prepare
from analyzer.replaying import replay
from parsers.model.record import Record
from parsers.reading import read_bytes
from parsers.sources import PathName, Source
from parsers.writing import dumps

if TYPE_CHECKING:
    from analyzer.club.data import ClubData
    from analyzer.club.frames import GrowingFrames


def default_path() -> Path:
    """The file that PAIFU_CLUB names, or else the one in the user's data folder."""
    from platformdirs import user_data_path

    chosen = os.environ.get("PAIFU_CLUB")
    return Path(chosen) if chosen else user_data_path("paifu", appauthor=False) / "club.sqlite"


class Club:
    """It holds nothing open, so it needs no closing, and threads may share it.

    With `read_only`, every change raises a `ClubError`. With `create`, a missing file is started.
    `watch` sees the games go by while a file from an older Paifu is brought up to date.
    """

    def __init__(
        self,
        path: PathName | None = None,
        *,
        read_only: bool = False,
        create: bool = False,
        watch: Watch = iter,
    ) -> None:
        self.path = default_path() if path is None else Path(path)
        self.database = Database(
            self.path,
            read_only=read_only,
            create=create,
            carry_over=partial(carry_over, watch=watch),
        )
        self.history = History(self.database)
        self.games = Games(self.database)
        self.members = Members(self.database)
        self.seasons = Seasons(self.database)
        self.events = Events(self.database)
        self.penalties = Penalties(self.database)
        self.settings = Settings(self.database)
        self.sheets = KnownSheets(self.database)
        self.drafts = Drafts(self.database)
        self.reviews = Reviews(self.database, self.games)
        self._loaded: tuple[int, ClubData] | None = None
        self._of_event: tuple[int, ClubEvent, ClubData] | None = None

    @property
    def writable(self) -> bool:
        return self.database.writable

    @property
    def revision(self) -> int:
        """Another number after every change but a draft's, whichever program made it."""
        return self.database.revision()

    def data(self, *, new_reviews: bool = True) -> "ClubData":
        """The league's games that count, with aliases and corrections applied.

        It is loaded again only when the club has changed. Reviews arrive every few seconds after
        an import: without `new_reviews`, they do not count as a change.
        """
        from analyzer.club.store.loading import load

        loaded, revision = self._loaded, self.revision
        if loaded and not new_reviews and but_for_reviews(loaded[0]) == but_for_reviews(revision):
            return loaded[1]
        if loaded is None or loaded[0] != revision:
            remade = self._refresh()
            revision = self.revision
            data = load(self.database, remade, self._frames)
            loaded = self._loaded = (revision, replace(data, stored_review=self.reviews.stored))
        return loaded[1]

    @cached_property
    def _frames(self) -> "GrowingFrames":
        from analyzer.club.frames import GrowingFrames

        return GrowingFrames()

    def event_data(self, event: ClubEvent) -> "ClubData":
        from analyzer.club.frames import GrowingFrames
        from analyzer.club.store.loading import load

        kept, revision = self._of_event, self.revision
        if not (kept and kept[:2] == (revision, event)):
            data = load(self.database, self._refresh(), GrowingFrames(), event)
            kept = self._of_event = (
                revision,
                event,
                replace(data, stored_review=self.reviews.stored),
            )
        return kept[2]

    def _refresh(self) -> dict[int, Derived]:
        """Make stale games again: in the file, or else only for now."""
        if not self.games.stale():
            return {}
        self.catch_up()
        stale = set(self.games.stale())
        counted = [game for game in self.games.ids() if game in stale]
        # Leaving out a game that is damaged would falsify the standings, so that raises.
        return {old.game: derive_again(old) for old in self.games.originals(counted)}

    def catch_up(self) -> None:
        """Referee the games again that another version of Paifu stored, if the file allows."""
        if self.writable and (stale := self.games.stale()):
            # In one process: a dashboard calls this from a thread, where forking is unsafe.
            for _ in self.games.rebuild(stale, jobs=1):
                pass

    def add_record(
        self, record: Record, *, draft: str | None = None, receipt: Rewrite | None = None
    ) -> Added:
        """Add a game recorded at the table. Its draft gives way to the receipt in the same step."""
        source = Source(record.source or AT_THE_TABLE, dumps(record))
        (stored,) = read_bytes(source.data, source.name)  # what cannot be read back is refused now
        upload = prepare(source, [replay(stored)], whole=True, chosen=False)
        self.catch_up()
        with self.database.writing() as db:
            if draft:
                rewrite_draft(db, draft, receipt)
            added = Adding().add(db, upload, People(db))[0]
            follow(db, [])  # at an event's table, it takes the event's day and title
            return added

    def erase_game(self, game: int) -> None:
        erasing.erase_game(self.database, game)

    def erase_name(self, name: str) -> str:
        """Returns the name that stands in for it."""
        return erasing.erase_name(self.database, name)
