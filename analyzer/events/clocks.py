"""A round's clock, and whether the standings are shown. Both outlast a restart of the server."""

import time
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from analyzer.club.store import Club
from analyzer.club.store.decisions import SetRound
from analyzer.club.store.settings import save_setting, setting
from parsers.messages import msg

LAST_HANDS = {
    0: msg("When time is up, finish the hand in play."),
    1: msg("When time is up, finish the hand in play, and play one more."),
}


class Clock(Struct, frozen=True):
    """In seconds. While it runs, `since` is the Unix time at which it was last started."""

    used: float = 0
    since: float | None = None
    extra: dict[str, float] = {}  # by a table's draft

    @property
    def has_started(self) -> bool:
        return bool(self.used or self.since)

    def left(self, minutes: int, draft: str = "") -> float:
        running = time.time() - self.since if self.since else 0
        return max(0, 60 * minutes + self.extra.get(draft, 0) - self.used - running)

    def started(self) -> "Clock":
        return replace(self, since=self.since or time.time())

    def paused(self) -> "Clock":
        return (
            replace(self, used=self.used + time.time() - self.since, since=None)
            if self.since
            else self
        )

    def extended(self, draft: str, minutes: int) -> "Clock":
        return replace(self, extra=self.extra | {draft: self.extra.get(draft, 0) + 60 * minutes})


def _name(played: SetRound) -> str:
    """A round that is seated afresh has a new clock."""
    return f"clock-{played.tables[0].draft}"


def clock_of(club: Club, played: SetRound) -> Clock:
    with club.database.reading() as db:
        return setting(db, _name(played), Clock) or Clock()


def change_clock(club: Club, played: SetRound, change: Callable[[Clock], Clock]) -> None:
    with club.database.writing(revise=False) as db:
        save_setting(db, _name(played), change(setting(db, _name(played), Clock) or Clock()))


def is_hidden(club: Club, event: str) -> bool:
    with club.database.reading() as db:
        return bool(setting(db, f"hidden-{event}"))


def hide(club: Club, event: str, hidden: bool) -> None:
    with club.database.writing(revise=False) as db:
        save_setting(db, f"hidden-{event}", hidden or None)
