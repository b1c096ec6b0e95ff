"""The club's games: listing, opening, correcting, removing and making them again."""

import datetime
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from analyzer.club.kinds import game_kind
from analyzer.club.store.aliases import People
from analyzer.club.store.corrections import check_scores, typed_rules, under
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.decisions import Answer, Correct, Remove, Rescore
from analyzer.club.store.derived import (
    ROWS_VERSION,
    Derived,
    Facts,
    derive_again,
    load_facts,
    save_derived,
)
from analyzer.club.store.entries import in_force
from analyzer.club.store.events import events, follow_names
from analyzer.club.store.history import decide, undo
from analyzer.club.store.listing import Game, listed_game
from analyzer.club.store.originals import (
    Original,
    edition_of,
    is_current,
    load_copies,
    load_original,
)
from analyzer.club.store.states import State, Verdict, overlaps_of, twice_seated, update_states
from analyzer.club.store.typed import plausible_day, typed_text
from analyzer.club.store.uploads import file_of
from analyzer.engine.replay import Replay
from analyzer.workers import in_batches, map_in_order
from parsers.house_rules import RuleChoice
from parsers.messages import joined, listed, msg, msg_n
from parsers.sources import Source

_FETCHED_AT_ONCE = 50

Kept = Literal["both", "this", "other"]


class Rescored(NamedTuple):
    games: int
    with_own_rules: list[int]  # these stay under the rules that a correction gave them

    @property
    def message(self) -> str:
        own = listed(map(str, self.with_own_rules))
        left = (
            msg("Left under their own corrected rules: game {own}.", own=own)
            if self.with_own_rules
            else ""
        )
        return joined(
            (msg_n("Scored {n:,} game again.", "Scored {n:,} games again.", self.games), left)
        )


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, *states: State) -> int:
        """Of the games that count, unless other states are named."""
        with self._database.reading() as db:
            return int(db.execute(f"SELECT count(*) FROM games WHERE {_in(states)}").fetchone()[0])

    def find(self, *states: State) -> list[Game]:
        """The newest first."""
        with self._database.reading() as db:
            query = f"SELECT id FROM games WHERE {_in(states)} ORDER BY date DESC, id DESC"
            return [listed_game(db, game) for (game,) in db.execute(query).fetchall()]

    def ids(self, *states: State) -> list[int]:
        """In the order of import."""
        with self._database.reading() as db:
            query = f"SELECT id FROM games WHERE {_in(states)} ORDER BY id"
            return [game for (game,) in db.execute(query)]

    def latest_kinds(self, most: int) -> list[str]:
        """Of so many of the games that count, in the order of import."""
        with self._database.reading() as db:
            query = f"SELECT kind FROM games WHERE {_in(())} ORDER BY id DESC LIMIT ?"
            return [kind for (kind,) in db.execute(query, (most,))][::-1]

    def get(self, game: int) -> Game:
        with self._database.reading() as db:
            edition_of(db, game)
            return listed_game(db, game)

    def from_source(self, source: str) -> Game | None:
        """The game that the score pad saved under this name, in whatever state it is."""
        with self._database.reading() as db:
            query = "SELECT game FROM copies WHERE file = ? AND source = ?"
            row = db.execute(query, (file_of(source), source)).fetchone()
            return listed_game(db, row[0]) if row else None

    def overruling(self, source: str) -> str:
        """Why it would change nothing if the score pad saved this game again, or else ""."""
        if (game := self.from_source(source)) is None:
            return ""
        with self._database.reading() as db:
            facts, copies = load_facts(db, game.id), load_copies(db, game.id, documents=False)
            corrections = [each for _, each in in_force(db, Correct, game=game.id)]
        told = zip(copies, facts.of_copies, strict=True)
        own = max(identity.level for copy, identity in told if copy.origin.source == source)
        if game.state == "double" or facts.recorded.level > own:
            return msg(
                "another record of this game counts in its place. The organiser can correct that "
                "one under Admin, Games"
            )
        if any(each.scores or any(each.players or ()) for each in corrections):
            return msg(
                "the organiser has corrected this game under Admin, Games. It is changed there, "
                "or here once that correction is undone"
            )
        return ""

    def replay(self, game: int) -> Replay:
        """The game as corrected, with the names that its record gives."""
        with self._database.reading() as db:
            original = load_original(db, game)
        return original.replay()

    def upload(self, game: int) -> Source:
        """The file that the game came from, byte for byte. It is empty after an erasure."""
        with self._database.reading() as db:
            origin = load_original(db, game).copies[load_facts(db, game).leader].origin
            (data,) = db.execute(
                "SELECT data FROM uploads WHERE id = ?", (origin.upload,)
            ).fetchone()
            return Source(origin.source, data and zlib.decompress(data))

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
        with self._database.writing() as db:
            for game in games:
                edition_of(db, game)
                if not any(in_force(db, Remove, game=game)):
                    # With the copies that it was found to stand for, or they would count.
                    links = overlaps_of(db, game).items()
                    copies = [a for (a, b), how in links if b == game and how is Verdict.FOUND]
                    counts = listed_game(db, game).counts
                    decide(db, Remove(), [game, *(copies if counts else ())])

    def restore(self, *games: int) -> None:
        with self._database.writing() as db:
            for game in games:
                edition_of(db, game)
                undo(db, (entry for entry, _ in in_force(db, Remove, game=game)))

    def answer(self, game: int, kept: Kept) -> int:
        """Say whether a held game is the one that it is like. Returns that one."""
        with self._database.writing() as db:
            edition_of(db, game)
            if (other := listed_game(db, game).like) is None:
                raise ClubError(msg("game {game} is not held against another game", game=game))
            decide(
                db, Answer(same=kept != "both"), (other, game) if kept == "this" else (game, other)
            )
        return other

    def lost_to(self, old: int, new: int) -> list[str]:
        """What only the old game has, and so goes if the new one counts in its place."""
        hands, other_hands = (self.replay(game).hands for game in (old, new))
        names, others = (self.get(game).players for game in (old, new))
        fouls, other_fouls = (
            [seat for hand in each if hand.outcome for seat in hand.outcome.offenders]
            for each in (hands, other_hands)
        )
        fewer, fined = len(hands) - len(other_hands), {others[seat] for seat in other_fouls}
        return [
            *([msg_n("{n:,} hand", "{n:,} hands", fewer)] if fewer > 0 else []),
            *(
                msg("the penalty of {name}", name=name)
                for name in dict.fromkeys(names[seat] for seat in fouls)
                if name not in fined
            ),
            *(
                msg("the seat of {name}", name=name)
                for name in names
                if name and name not in others
            ),
        ]

    def correct(
        self,
        game: int,
        *,
        date: datetime.datetime | None = None,
        players: Sequence[str] | None = None,
        scores: Sequence[int] | None = None,
        rules: RuleChoice | None = None,
        reason: str | None = None,
    ) -> None:
        """`players` and `scores` have an entry for each seat. An empty reason clears the last."""
        with self._database.writing() as db:
            original, facts = load_original(db, game), load_facts(db, game)
            seats = facts.recorded.seats
            for what, given in ((msg("names"), players), (msg("scores"), scores)):
                if given is not None and len(given) != len(seats):
                    raise ClubError(
                        msg(
                            "game {game} needs {count} {what}, not {other_count}",
                            game=game,
                            count=len(seats),
                            what=what,
                            other_count=len(given),
                        )
                    )
            if date:
                plausible_day(date)
            if rules:
                under(rules, original.replay().record)  # refuses rules that do not fit
            decision = Correct(
                seats,
                date=date,
                players=None if players is None else _new_names(db, players, facts),
                rules=typed_rules(rules) if rules else None,
                reason=reason and (typed_text(reason, msg("the reason")) if reason.strip() else ""),
            )
            if scores is not None:
                so_far = replace(original, corrections=(*original.corrections, decision)).replay()
                check_scores(so_far, tuple(scores))
                decision = replace(decision, scores=tuple(scores), start=so_far.rules.start_points)
            if decision.players:
                names = zip(decision.players, facts.shown.players, strict=True)
                after = [new or old for new, old in names]
                for event in (event for event in events(db) if game in event.games):
                    follow_names(db, event, {game}, facts.shown.players, after)
            decide(db, decision, [game])

    def undo_correction(self, game: int) -> None:
        """All of the game's corrections. A rescore is none."""
        with self._database.writing() as db:
            edition_of(db, game)
            undo(db, (entry for entry, _ in in_force(db, Correct, game=game)))

    def rescore_sheets(self, rules: RuleChoice) -> Rescored:
        """Put every game with no log and no event under these rules, if they are its family's."""
        chosen = rules.rules
        kinds = (chosen.family, game_kind(chosen.for_three() or chosen))
        query = "SELECT id FROM games WHERE depth != 'moves' AND kind IN (?, ?)"
        with self._database.writing() as db:
            own_rules = {game for event in events(db) for game in event.games}
            if games := [game for (game,) in db.execute(query, kinds) if game not in own_rules]:
                decide(db, Rescore(typed_rules(rules)), games)
            scored = [each for game in games if (each := listed_game(db, game)).counts]
        own = [game.id for game in scored if game.correction and game.correction.rules]
        return Rescored(len(scored) - len(own), own)

    def stale(self) -> list[int]:
        """The games whose rows another version of Paifu made."""
        with self._database.reading() as db:
            rows = db.execute("SELECT id FROM games WHERE version != ?", (ROWS_VERSION,))
            return [game for (game,) in rows]

    def rebuild(self, games: Iterable[int], jobs: int | None = None) -> Iterator[int | ClubError]:
        """Make these games again from their records, yielding each once it is stored.

        A game that is damaged comes as an error, and stays as it was.
        """
        self._database.check_writable()
        for batch in in_batches(map_in_order(_derived_or_error, self.originals(games), jobs)):
            with self._database.writing() as db:
                for original, derived in batch:
                    if isinstance(derived, Derived) and is_current(db, original):
                        save_derived(db, original.game, derived)
                linked = db.execute("SELECT DISTINCT other FROM overlaps").fetchall()
                done = {original.game for original, _ in batch}
                update_states(db, [game for (game,) in linked if game in done], People(db))
            yield from (old.game if isinstance(new, Derived) else new for old, new in batch)


def _in(states: Sequence[State]) -> str:
    return f"state IN ({', '.join(f'{state:d}' for state in states or [State.COUNTED])})"


def _derived_or_error(original: Original) -> tuple[Original, Derived | ClubError]:
    try:
        return original, derive_again(original)
    except ClubError as error:
        return original, error


def _new_names(db: Connection, players: Sequence[str], facts: Facts) -> tuple[str | None, ...]:
    """None for each seat that stays, so that undoing an earlier correction still shows."""
    before = facts.shown.players
    names = tuple(name if name in before else typed_text(name, msg("a name")) for name in players)
    after = replace(facts, corrected=replace(facts.shown, players=names))
    if twice := twice_seated(after, People(db)):
        if len(set(twice)) == 1:
            raise ClubError(msg("{twice} cannot be in one game twice", twice=twice[0]))
        raise ClubError(
            msg("{twice} are one member, who cannot be in one game twice", twice=listed(twice))
        )
    return tuple(None if new == old else new for new, old in zip(names, before, strict=True))
