"""The club's games: listing, opening, correcting, removing and making them again."""

import datetime
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct, json
from msgspec.structs import replace

from analyzer.club.store.corrections import Correction, check_scores, typed_rules
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.originals import (
    Derived,
    Original,
    derive_again,
    derived_version,
    forget_review,
    is_current,
    load_original,
    save_derived,
)
from analyzer.club.store.words import typed_text
from analyzer.engine.replay import Replay
from analyzer.workers import in_batches, map_in_order
from parsers.model.rules import RiichiRules
from parsers.model.rules.house import RuleChoice
from parsers.sources import Source

_FETCHED_AT_ONCE = 50
_SEARCH = """(instr(fold(title), :text) OR instr(g.date, :text) OR instr(fold(source), :text)
    OR EXISTS (SELECT 1 FROM seats s LEFT JOIN aliases a USING (name) WHERE s.game = g.id
        AND (instr(fold(name), :text) OR instr(fold(member), :text))))"""


class Game(Struct, frozen=True):
    """A line of the list of games. `players` are members' names; the rest is as corrected."""

    id: int
    date: datetime.datetime | None
    title: str
    kind: str
    rules: str
    depth: str
    finished: bool
    findings: int
    removed: bool
    source: str
    correction: Correction | None
    players: tuple[str, ...]
    scores: tuple[int | None, ...]
    places: tuple[int | None, ...]
    results: tuple[float | None, ...]


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, *, removed: bool = False) -> int:
        with self._database.reading() as db:
            return int(
                db.execute("SELECT count(*) FROM games WHERE removed = ?", (removed,)).fetchone()[0]
            )

    def find(
        self,
        text: str = "",
        *,
        removed: bool = False,
        with_findings: bool = False,
        limit: int = -1,
        offset: int = 0,
    ) -> list[Game]:
        """The newest first. `text` is looked for in names, titles, dates and file names."""
        tests = ["removed = :removed", *(["findings"] * with_findings), *([_SEARCH] * bool(text))]
        with self._database.reading() as db:
            db.create_function("fold", 1, lambda value: value and value.casefold())
            rows = db.execute(
                "SELECT id FROM games g JOIN originals o ON o.game = id "
                f"WHERE {' AND '.join(tests)} "
                "ORDER BY g.date DESC, id DESC LIMIT :limit OFFSET :offset",
                {"removed": removed, "text": text.casefold(), "limit": limit, "offset": offset},
            )
            return [listed_game(db, game) for (game,) in rows.fetchall()]

    def get(self, game: int) -> Game:
        with self._database.reading() as db:
            return listed_game(db, load_original(db, game).game)

    def replay(self, game: int) -> Replay:
        """The game as corrected, with the names that its record gives."""
        with self._database.reading() as db:
            original = load_original(db, game)
        return original.replay()

    def upload(self, game: int) -> Source:
        """The file that the game came from, byte for byte."""
        with self._database.reading() as db:
            name = load_original(db, game).source
            query = "SELECT data FROM uploads JOIN originals ON id = upload WHERE game = ?"
            return Source(name, zlib.decompress(db.execute(query, (game,)).fetchone()[0]))

    def originals(self, games: Iterable[int]) -> Iterator[Original]:
        """In flat memory, and without holding the file open between games."""
        rest = iter(games)
        while some := list(islice(rest, _FETCHED_AT_ONCE)):
            with self._database.reading() as db:
                query = f"SELECT id FROM games WHERE id IN ({', '.join('?' * len(some))})"
                present = {game for (game,) in db.execute(query, some)}
                fetched = [load_original(db, game) for game in some if game in present]
            yield from fetched

    def remove(self, *games: int) -> None:
        """Take games out of every figure. `restore` brings them back."""
        self._set_removed(games, True)

    def restore(self, *games: int) -> None:
        self._set_removed(games, False)

    def _set_removed(self, games: Iterable[int], removed: bool) -> None:
        with self._database.writing() as db:
            for game in games:
                load_original(db, game)
                db.execute("UPDATE games SET removed = ? WHERE id = ?", (removed, game))

    def correct(
        self,
        game: int,
        *,
        date: datetime.datetime | None = None,
        players: Sequence[str] | None = None,
        scores: Sequence[int] | None = None,
        rules: RuleChoice | None = None,
        reason: str = "",
    ) -> None:
        """Add to the game's correction. `players` and `scores` have an entry for each seat."""
        with self._database.writing() as db:
            original = load_original(db, game)
            old = original.correction or Correction()
            new = Correction(
                date=date or old.date,
                players=old.players if players is None else _names(players, original),
                scores=old.scores if scores is None else tuple(scores),
                rules=typed_rules(rules) if rules else old.rules,
                reason=typed_text(reason, "the reason") if reason.strip() else old.reason,
            )
            seats = len(original.players)
            for what, given in (("names", new.players), ("scores", new.scores)):
                if given is not None and len(given) != seats:
                    raise ClubError(f"game {game} needs {seats} {what}, not {len(given)}")
            if scores is not None:
                check_scores(replace(original, correction=new).replay(), tuple(scores))
            set_correction(db, original, new)

    def undo_correction(self, game: int) -> None:
        with self._database.writing() as db:
            set_correction(db, load_original(db, game), None)

    def rescore_sheets(self, rules: RuleChoice) -> int:
        """Put every game without a log under these rules, if they are its family's."""
        riichi = isinstance(rules.rules, RiichiRules)
        query = "SELECT id FROM games WHERE depth != 'moves' AND (kind != 'hong-kong') = ?"
        with self._database.writing() as db:
            games = db.execute(query, (riichi,)).fetchall()
            for (game,) in games:
                original = load_original(db, game)
                correction = replace(original.correction or Correction(), rules=typed_rules(rules))
                set_correction(db, original, correction)
        return len(games)

    def stale(self) -> list[int]:
        """The games whose rows another version of Paifu made."""
        with self._database.reading() as db:
            rows = db.execute("SELECT id FROM games WHERE version != ?", (derived_version(),))
            return [game for (game,) in rows]

    def ids(self) -> list[int]:
        """Every game, the removed ones too, in the order of import."""
        with self._database.reading() as db:
            return [game for (game,) in db.execute("SELECT id FROM games ORDER BY id")]

    def rebuild(self, games: Iterable[int], jobs: int | None = None) -> Iterator[int | ClubError]:
        """Make these games again from their originals, yielding each once it is stored.

        A game that can no longer be read comes as an error, and stays as it was.
        """
        self._database.check_writable()
        for batch in in_batches(map_in_order(_derived_or_error, self.originals(games), jobs)):
            with self._database.writing() as db:
                for original, derived in batch:
                    if isinstance(derived, Derived) and is_current(db, original):
                        save_derived(db, original.game, derived)
                        forget_review(db, original.game)
            yield from (old.game if isinstance(new, Derived) else new for old, new in batch)


def _derived_or_error(original: Original) -> tuple[Original, Derived | ClubError]:
    try:
        return original, derive_again(original)
    except ClubError as error:
        return original, error


def set_correction(db: Connection, original: Original, correction: Correction | None) -> None:
    derived = derive_again(replace(original, correction=correction))
    db.execute(
        "UPDATE originals SET correction = ? WHERE game = ?",
        (correction and json.encode(correction), original.game),
    )
    save_derived(db, original.game, derived)
    if (correction or Correction()).rules != (original.correction or Correction()).rules:
        forget_review(db, original.game)


def _names(players: Sequence[str], original: Original) -> tuple[str, ...]:
    names = tuple(
        name if name in original.players else typed_text(name, "a name") for name in players
    )
    for name in names:
        if names.count(name) > max(1, original.players.count(name)):
            raise ClubError(f"{name} cannot be in one game twice")
    return names


def listed_game(db: Connection, game: int) -> Game:
    date, title, kind, rules, depth, finished, findings, removed, source, correction = db.execute(
        "SELECT g.date, title, kind, rules, depth, finished, findings, removed, source, correction "
        "FROM games g JOIN originals ON game = id WHERE id = ?",
        (game,),
    ).fetchone()
    seats = db.execute(
        "SELECT iif(anonymous, name, coalesce(member, name)), score, place, result "
        "FROM seats LEFT JOIN aliases USING (name) WHERE game = ? ORDER BY seat",
        (game,),
    )
    players, scores, places, results = zip(*seats, strict=True)
    return Game(
        id=game,
        date=date and datetime.datetime.fromisoformat(date),
        title=title,
        kind=kind,
        rules=rules,
        depth=depth,
        finished=bool(finished),
        findings=findings,
        removed=bool(removed),
        source=source,
        correction=correction and json.decode(correction, type=Correction),
        players=players,
        scores=scores,
        places=places,
        results=results,
    )
