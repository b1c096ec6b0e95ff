"""Games still being recorded at a table. They count nowhere, so they leave the revision alone."""

import datetime
from typing import Any

from msgspec import Struct, json

from analyzer.club.store.database import Database


class Draft(Struct, frozen=True):
    id: str
    saved: datetime.datetime
    data: Any


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, draft: str, data: object) -> None:
        """`data` is whatever JSON can hold."""
        values = (draft, datetime.datetime.now().isoformat(), json.encode(data))
        with self._database.writing(revise=False) as db:
            db.execute("REPLACE INTO drafts VALUES (?, ?, ?)", values)

    def load(self, draft: str) -> Any:
        """The data that was saved, or None."""
        with self._database.reading() as db:
            row = db.execute("SELECT data FROM drafts WHERE id = ?", (draft,)).fetchone()
            return json.decode(row[0]) if row else None

    def all(self) -> list[Draft]:
        """The last saved first."""
        with self._database.reading() as db:
            return [
                Draft(draft, datetime.datetime.fromisoformat(saved), json.decode(data))
                for draft, saved, data in db.execute("SELECT * FROM drafts ORDER BY saved DESC")
            ]

    def delete(self, draft: str) -> None:
        with self._database.writing(revise=False) as db:
            db.execute("DELETE FROM drafts WHERE id = ?", (draft,))
