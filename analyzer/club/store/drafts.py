"""Games being recorded at a table. They count nowhere, so they leave the revision alone.

One that has ended stays as a receipt, for phones that still have something to say about it.
"""

import datetime
from typing import Any, NamedTuple

from msgspec import Struct, json

from analyzer.club.store.database import ClubError, Connection, Database
from parsers.messages import msg

_ENDED = "~"  # before a receipt's id. It sorts last, so listing the others reads no receipt.


class Draft(Struct, frozen=True):
    id: str
    saved: datetime.datetime
    data: Any


class Rewrite(NamedTuple):
    data: object
    was: object  # what `load` gave: another program may have the same club open
    ended: bool


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, draft: str, data: object) -> None:
        """`data` is whatever JSON can hold."""
        self.rewrite(draft, Rewrite(data, self.load(draft), ended=False))

    def rewrite(self, draft: str, new: Rewrite | None) -> None:
        with self._database.writing(revise=False) as db:
            rewrite_draft(db, draft, new)

    def load(self, draft: str) -> Any:
        """The data of the draft or its receipt, or None."""
        with self._database.reading() as db:
            return _load(db, draft)

    def all(self) -> list[Draft]:
        """Those that have not ended, the last saved first."""
        with self._database.reading() as db:
            rows = db.execute("SELECT * FROM drafts WHERE id < ? ORDER BY saved DESC", (_ENDED,))
            return [
                Draft(draft, datetime.datetime.fromisoformat(saved), json.decode(data))
                for draft, saved, data in rows
            ]

    def delete(self, draft: str) -> None:
        """The draft or its receipt, for good."""
        self.rewrite(draft, None)


def rewrite_draft(db: Connection, draft: str, new: Rewrite | None) -> None:
    if new and new.was != _load(db, draft):
        raise ClubError(msg("Another program has just changed this game. Paifu will try again."))
    db.execute("DELETE FROM drafts WHERE id IN (?, ?)", (draft, _ENDED + draft))
    if new:
        key, now = _ENDED + draft if new.ended else draft, datetime.datetime.now().isoformat()
        db.execute("INSERT INTO drafts VALUES (?, ?, ?)", (key, now, json.encode(new.data)))


def _load(db: Connection, draft: str) -> Any:
    query = "SELECT data FROM drafts WHERE id IN (?, ?)"
    row = db.execute(query, (draft, _ENDED + draft)).fetchone()
    return json.decode(row[0]) if row else None
