"""Review notes, filled in after an import and kept until the model or the game changes."""

import zlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec import json
from msgspec.structs import replace

from analyzer.club.rows.packing import Packed, pack
from analyzer.club.store.database import ClubError, Database, revise_reviews
from analyzer.club.store.games import Games
from analyzer.club.store.originals import Original, is_current
from analyzer.engine.replay import Replay
from analyzer.review.reviewing import REVIEW_VERSION, Follower
from analyzer.workers import Workers, in_batches, map_in_order
from parsers.messages import from_kept, msg, to_keep
from parsers.model.record import Depth

if TYPE_CHECKING:
    from analyzer.review.results import Review

_KEPT_WHOLE = 50  # the games last reviewed or opened, at about 0.3 MB each


class _Reviewed(NamedTuple):
    original: Original
    notes: Packed
    data: bytes
    whole: bytes | None


class Reviews:
    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games

    def pending(self) -> list[int]:
        """The logs that have no review by today's model, the newest first."""
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT id FROM games LEFT JOIN packed_notes ON game = id WHERE depth = 'moves' "
                "AND NOT state AND model IS NOT ? ORDER BY date DESC, id DESC",
                (REVIEW_VERSION,),
            )
            return [game for (game,) in rows]

    def fill(self, games: Iterable[int], jobs: Workers = None) -> Iterator[int | ClubError]:
        """Review these games, yielding each once it is stored. Stopping loses nothing.

        A game that cannot be reviewed comes as an error, and stays pending.
        """
        self._database.check_writable()
        for batch in in_batches(
            map_in_order(_review, enumerate(self._games.originals(games)), jobs)
        ):
            self._store([done for done in batch if isinstance(done, _Reviewed)])
            yield from (d.original.game if isinstance(d, _Reviewed) else d for d in batch)

    def stored(self, game: int) -> "Review | None":
        """Without its decisions."""
        found = self._load("reviews", game)
        return found and replace(found, players=self._games.get(game).players)

    def in_full(
        self, game: int, replay: Replay | None = None, follow: Follower | None = None
    ) -> "Review":
        """With its decisions. If they are not kept, it is made now, from `replay` if given.

        Only then is `follow` shown its first hands.
        """
        from analyzer.review.reviewing import review

        if found := self._load("whole_reviews", game):
            return found
        original = next(self._games.originals([game]), None)
        if original is None:
            raise ClubError(msg("there is no game {game}", game=game))
        replay = replay or original.replay()
        found = review(replay, follow)
        if replay.record.depth is Depth.MOVES and self._database.writable:
            self._store([_packed(original, found, whole=True)])
        return found

    def _load(self, table: str, game: int) -> "Review | None":
        from analyzer.review.results import Review

        with self._database.reading() as db:
            query = f"SELECT r.data FROM {table} r JOIN packed_notes USING (game) "
            row = db.execute(
                f"{query} WHERE game = ? AND model = ?", (game, REVIEW_VERSION)
            ).fetchone()
            return (
                json.decode(zlib.decompress(row[0]), type=Review, dec_hook=from_kept)
                if row
                else None
            )

    def _store(self, batch: list[_Reviewed]) -> None:
        with self._database.writing(revise=False) as db:
            for original, notes, data, whole in batch:
                if is_current(db, original):
                    game = original.game
                    values = (game, REVIEW_VERSION, *notes)
                    db.execute("REPLACE INTO packed_notes VALUES (?, ?, ?, ?)", values)
                    db.execute("REPLACE INTO reviews VALUES (?, ?)", (game, data))
                    if whole:
                        db.execute("REPLACE INTO whole_reviews VALUES (NULL, ?, ?)", (game, whole))
                    revise_reviews(db)
            latest = "SELECT id FROM whole_reviews ORDER BY id DESC LIMIT ?"
            db.execute(f"DELETE FROM whole_reviews WHERE id NOT IN ({latest})", (_KEPT_WHOLE,))


def _review(numbered: tuple[int, Original]) -> _Reviewed | ClubError:
    from analyzer.review.reviewing import review

    number, original = numbered
    try:
        return _packed(original, review(original.replay()), whole=number < _KEPT_WHOLE)
    except Exception as error:  # one strange game must not cost the club all later reviews
        return ClubError(
            msg(
                "game {game} could not be reviewed ({error:.100})",
                game=original.game,
                error=repr(error),
            )
        )


def _packed(original: Original, review: "Review", *, whole: bool) -> _Reviewed:
    notes = [(note.hand, note.event, note.seat, note.code, note.grade) for note in review.notes]
    brief = zlib.compress(json.encode(replace(review, decisions=()), enc_hook=to_keep))
    return _Reviewed(
        original,
        pack(notes),
        brief,
        zlib.compress(json.encode(review, enc_hook=to_keep), 1) if whole else None,
    )
