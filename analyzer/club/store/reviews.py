"""Review notes, filled in after an import and kept until the model or the game changes."""

import zlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec import json
from msgspec.structs import replace

from analyzer.club.store.database import ClubError, Database, revise_reviews
from analyzer.club.store.games import Games
from analyzer.club.store.originals import Original, is_current
from analyzer.club.store.packing import Packed, pack
from analyzer.review.reviewing import review_version
from analyzer.workers import Workers, in_batches, map_in_order

if TYPE_CHECKING:
    from analyzer.review.results import Review


class _Reviewed(NamedTuple):
    original: Original
    notes: Packed
    data: bytes


class Reviews:
    """A stored review has its notes and summaries. Its decisions are a hundred times as large."""

    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games

    def pending(self) -> list[int]:
        """The logs that have no review by today's model, the newest first."""
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT id FROM games LEFT JOIN packed_notes ON game = id WHERE depth = 'moves' "
                "AND NOT state AND model IS NOT ? ORDER BY date DESC, id DESC",
                (review_version(),),
            )
            return [game for (game,) in rows]

    def fill(self, games: Iterable[int], jobs: Workers = None) -> Iterator[int | ClubError]:
        """Review these games, yielding each once it is stored. Stopping loses nothing.

        A game that cannot be reviewed comes as an error, and stays pending.
        """
        self._database.check_writable()
        for batch in in_batches(map_in_order(_review, self._games.originals(games), jobs)):
            self._store([done for done in batch if isinstance(done, _Reviewed)])
            yield from (d.original.game if isinstance(d, _Reviewed) else d for d in batch)

    def stored(self, game: int) -> "Review | None":
        from analyzer.review.results import Review

        with self._database.reading() as db:
            row = db.execute(
                "SELECT r.data FROM reviews r JOIN packed_notes USING (game) "
                "WHERE game = ? AND model = ?",
                (game, review_version()),
            ).fetchone()
            found = json.decode(zlib.decompress(row[0]), type=Review) if row else None
        return found and replace(found, players=self._games.get(game).players)

    def in_full(self, game: int) -> "Review":
        """One game's review with its decisions, made now. The notes are kept if they are new."""
        from analyzer.review.reviewing import review

        original = next(self._games.originals([game]), None)
        if original is None:
            raise ClubError(f"there is no game {game}")
        replay = original.replay()
        found = review(replay)
        has_moves = any(hand.has_moves for hand in replay.record.hands)
        if has_moves and self._database.writable and self.stored(game) is None:
            self._store([_packed(original, found)])
        return found

    def _store(self, batch: list[_Reviewed]) -> None:
        with self._database.writing(revise=False) as db:
            for original, notes, data in batch:
                if is_current(db, original):
                    values = (original.game, review_version(), *notes)
                    db.execute("REPLACE INTO packed_notes VALUES (?, ?, ?, ?)", values)
                    db.execute("REPLACE INTO reviews VALUES (?, ?)", (original.game, data))
                    revise_reviews(db)


def _review(original: Original) -> _Reviewed | ClubError:
    from analyzer.review.reviewing import review

    try:
        return _packed(original, review(original.replay()))
    except Exception as error:  # one strange game must not cost the club all later reviews
        return ClubError(f"game {original.game} could not be reviewed ({error!r:.100})")


def _packed(original: Original, review: "Review") -> _Reviewed:
    notes = [(note.hand, note.event, note.seat, note.code, note.grade) for note in review.notes]
    return _Reviewed(
        original, pack(notes), zlib.compress(json.encode(replace(review, decisions=())))
    )
