"""From the stored rows to the DataFrames that statistics take."""

import sqlite3
from dataclasses import replace

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.frames import GrowingFrames, Piece, penalty_frame, with_dates, with_members
from analyzer.club.store.aliases import aliases
from analyzer.club.store.database import Connection, Database
from analyzer.club.store.decisions import Role
from analyzer.club.store.derived import ROWS_VERSION, Derived
from analyzer.club.store.events import ClubEvent, events
from analyzer.club.store.penalties import penalties
from analyzer.club.store.seasons import seasons
from analyzer.club.store.settings import setting
from analyzer.review.reviewing import REVIEW_VERSION

_LAST = 2**62  # beyond any game's number


def load(
    database: Database,
    remade: dict[int, Derived],
    frames: GrowingFrames,
    event: ClubEvent | None = None,
) -> ClubData:
    """The league, or one event. `remade` stands in for stale games of a read-only club."""
    with database.reading() as db:
        held = [event] if event else events(db)
    apart = {game for each in held if not each.about.league for game in each.games}
    own = set(event.games) if event else None
    span = (min(own, default=0), max(own, default=0)) if own is not None else (0, _LAST)

    def table(db: Connection, name: str, marks: np.ndarray) -> pd.DataFrame:
        def pieces_from(first: int) -> list[Piece]:
            fresh = [(g, *new.packed[name]) for g, new in remade.items() if name in new.packed]
            found = (*pieces(db, name, max(first, span[0]), span[1]), *fresh)
            return [p for p in found if (p[0] not in apart if own is None else p[0] in own)]

        try:
            # Stale games come out of order, and a review leaves its game's mark as it was.
            return frames.frame(
                name, marks[:0] if remade or name == "notes" else marks, pieces_from
            )
        except ValueError as error:  # the rows do not parse
            raise sqlite3.DatabaseError(name) from error

    def later(name: str) -> pd.DataFrame:
        with database.reading() as db:
            if name != "reviewed":
                return table(db, name, _marks(db, span, apart))
            query = "SELECT game FROM packed_notes WHERE model = ?"
            return pd.DataFrame(db.execute(query, (REVIEW_VERSION,)), columns=["game"], dtype=int)

    with database.reading() as db:
        members, marks = aliases(db), _marks(db, span, apart)
        games = dated(db, table(db, "games", marks))
        seats = with_members(table(db, "seats", marks), members)
        unranked = (Role.SUBSTITUTE,) if event else (Role.SUBSTITUTE, Role.GUEST)
        for each in held:
            if (event or each.about.league) and (names := each.names(*unranked)):
                theirs = seats["player"].isin([members.get(name, name) for name in names])
                seats["anonymous"] = seats["anonymous"] | (theirs & seats["game"].isin(each.games))
        if event:
            about, kind = event.about, event.kind
            given: list[tuple[str, float, str, object, str]] = [
                (p.player, -p.points, p.reason, about.date, kind.value)
                for p in event.penalties.values()
            ]
            data = ClubData.of(games, seats, later, penalties=penalty_frame(given), name=about.name)
            return replace(data, is_event=True).select(kind)
        standing = (p for p in penalties(db) if not p.cancelled)
        return ClubData.of(
            games,
            seats,
            later,
            penalties=penalty_frame(
                [(p.player, -p.points, p.reason, p.date, p.kind.value) for p in standing]
            ),
            name=setting(db, "name") or "",
            seasons=seasons(db),
            min_games=setting(db, "min_games") or 0,
        )


def _marks(db: Connection, span: tuple[int, int], apart: set[int]) -> np.ndarray:
    """For `GrowingFrames`. The key tells a game from one of another club restored here."""
    games = db.execute(
        "SELECT id, edition, key FROM games WHERE id BETWEEN ? AND ? AND NOT state AND version = ? "
        "ORDER BY id",
        (*span, ROWS_VERSION),
    )
    marks = (part for game in games if game[0] not in apart for part in (game[0], hash(game)))
    return np.fromiter(marks, np.int64).reshape(-1, 2)


def pieces(db: Connection, table: str, first: int = 0, last: int = _LAST) -> list[Piece]:
    """The current rows of the games that count, with ids from `first` to `last`."""
    model = [REVIEW_VERSION] if table == "notes" else []
    return db.execute(
        f"SELECT game, count, data FROM packed_{table} JOIN games ON id = game "
        f"WHERE game BETWEEN ? AND ? AND NOT state AND version = ? "
        f"{'AND model = ?' * len(model)} ORDER BY game",
        (first, last, ROWS_VERSION, *model),
    ).fetchall()


def dated(db: Connection, games: pd.DataFrame) -> pd.DataFrame:
    span = (int(games["game"].min()), int(games["game"].max())) if len(games) else (0, 0)
    query = "SELECT id, date, title FROM games WHERE id BETWEEN ? AND ?"
    return with_dates(games, db.execute(query, span).fetchall())
