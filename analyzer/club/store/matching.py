"""Which of the club's games, if any, each game of a file is.

Two games of one file are two games, so each stored game answers for one of them at most. A stored
game that the file no longer has, though it came from there, may be one of its rows before mending.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from analyzer.club.store.aliases import People
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import STAND_IN
from analyzer.club.store.derived import Facts, load_facts
from analyzer.club.store.events import games_of_other_tables
from analyzer.club.store.identity import Identity
from analyzer.club.store.likeness import (
    Kinship,
    Likeness,
    echoes,
    is_part,
    is_same,
    likeness,
    signatures,
)
from analyzer.club.store.originals import Copy, Origin, load_copies
from analyzer.club.store.states import State
from analyzer.club.store.uploads import Candidate, Upload

_MOST_TRIED = 50  # of the games with one mark, which common scores or missing dates make many


class Stored(NamedTuple):
    id: int
    state: State
    facts: Facts
    copies: tuple[Copy, ...]  # without their documents

    @property
    def origins(self) -> list[Origin]:
        return [copy.origin for copy in self.copies]

    @property
    def sheets(self) -> set[int]:
        return {origin.sheet for origin in self.origins if origin.sheet}

    @property
    def leader(self) -> Origin:
        return self.copies[self.facts.leader].origin

    @property
    def current(self) -> list[Identity]:
        """Without the copies that a later one has replaced."""
        told = zip(self.copies, self.facts.of_copies, strict=True)
        last = {identity.depth: identity for copy, identity in told if copy.in_force}
        last[self.facts.recorded.depth] = self.facts.recorded
        return [*last.values(), self.facts.shown]


def _comparable(new: Identity, olds: Sequence[Identity]) -> Sequence[Identity]:
    """A log is compared with a log if there is one, since another game can have its scores."""
    return [old for old in olds if old.is_log and new.is_log] or olds


def _is_same_but_erased(new: Identity, stored: Stored) -> bool:
    """An export may have been made after a name was erased that this club still has."""
    has_stand_in = any(name.startswith(STAND_IN) for name in new.players)
    return has_stand_in and not new.own_marks().isdisjoint(stored.facts.recorded.own_marks())


@dataclass
class Match:
    stored: Stored | None = None
    mended: bool = False
    doubt: int | None = None  # the game that it may be
    former: int | None = None  # the game that its row was before it was mended
    parts: list[int] = field(default_factory=list)  # games that turn out to be pieces of it


class Matcher:
    """For one file, before any of its games is written."""

    def __init__(self, db: Connection, upload: Upload, people: People, taken: set[int]) -> None:
        self._db, self._upload, self._people = db, upload, people
        self._taken, self._claimed = taken, set[int]()
        # Two tables of events never play the same game, however alike their results are.
        self._claimed |= games_of_other_tables(db, upload.name) if upload.at_the_table else set()
        self._stored: dict[int, Stored] = {}
        self._by_signature: dict[Hashable, dict[int, None]] = defaultdict(dict)
        self._marks_seen: set[int] = set()
        row = db.execute("SELECT id FROM uploads WHERE digest = ?", (upload.digest,)).fetchone()
        self.known_upload: int | None = row and row[0]
        self.sheets: set[int] = set()  # that the file has games of
        self._whole: set[int] = set()  # and most of the games
        self._suspects: set[int] = set()
        self._by_place: dict[str, list[Stored]] = defaultdict(list)
        self._by_first_hand: dict[Hashable, list[Stored]] = defaultdict(list)

    def match(self, games: Sequence[Candidate]) -> list[Match]:
        matches = [self._same(game) for game in games]
        self.sheets.update(*(match.stored.sheets for match in matches if match.stored))
        query = "SELECT DISTINCT sheet FROM copies WHERE upload = ? AND sheet IS NOT NULL"
        self.sheets.update(*self._db.execute(query, (self.known_upload,)))
        lost = self._index_relatives()
        pairs = list(zip(games, matches, strict=True))
        self._find_alike([(game, match) for game, match in pairs if not match.stored])
        for game, match in pairs:
            if not match.stored or match.stored.facts.recorded.hands != game.identity.hands:
                match.parts += self._parts(game.identity)
        if any(stored.id not in self._claimed for stored in lost):
            self._find_mended_into_others(pairs, lost)
        return matches

    def missing(self) -> list[int]:
        """The counted games that a running sheet has lost. One split by month has lost none."""
        days = [day for game in self._upload.games if (day := game.identity.day)]
        first, last = min(days, default=None), max(days, default=None)

        def is_missing(stored: Stored) -> bool:
            day = stored.facts.recorded.day
            within = bool(day and first and last and first <= day <= last)
            belongs = within or stored.leader.file == self._upload.file
            return stored.state is State.COUNTED and stored.leader.sheet in self._whole and belongs

        lost = self._free(self._games_of(self._whole))
        return [s.id for s in lost if is_missing(s)] if len(lost) < len(self._claimed) else []

    def _same(self, game: Candidate) -> Match:
        new = game.identity
        if own := self._own_game(game):
            if not game.key or self._is_same(new, own) or _is_same_but_erased(new, own):
                return Match(self._claim(own), mended=not game.key)
            twin = self._best(game, self._equals(new))
            return Match(twin and self._claim(twin), doubt=own.id)
        equals = self._equals(new)
        if new.is_log:
            return self._same_log(game, equals)
        best = self._best(game, equals)
        return Match(best and self._claim(best))

    def _own_game(self, game: Candidate) -> Stored | None:
        """An export names each game by its key, and the score pad by its source."""
        row = None
        if game.key:
            row = self._db.execute("SELECT id FROM games WHERE key = ?", (game.key,)).fetchone()
        elif self._upload.at_the_table and self._upload.file:
            query = "SELECT game FROM copies WHERE file = ?"
            row = self._db.execute(query, (self._upload.file,)).fetchone()
        return self._load(row[0]) if row else None

    def _equals(self, new: Identity) -> list[Stored]:
        # All of a day's games with these scores are tried, since missing one would double it.
        for game in self._marked(new.own_marks() - self._marks_seen, most=-1):
            self._load(game)
        self._marks_seen |= new.own_marks()
        keys = signatures(new, self._people.person)
        tried = [game for key in keys for game in islice(self._by_signature[key], _MOST_TRIED)]
        found = [stored for stored in self._free(tried) if self._is_same(new, stored)]
        if found and not new.is_log:
            return found
        others = self._marked(new.own_marks() | new.score_marks())
        return [stored for stored in self._free([*tried, *others]) if self._is_same(new, stored)]

    def _is_same(self, new: Identity, stored: Stored) -> bool:
        olds = _comparable(new, stored.facts.all)
        return any(is_same(new, old, self._people.person) for old in olds)

    def _best(self, game: Candidate, equals: Iterable[Stored]) -> Stored | None:
        new = game.identity

        def fit(stored: Stored) -> tuple[object, ...]:
            return (
                stored.state is not State.WITHDRAWN,
                any(is_same(new, old, self._people.person) for old in stored.current),
                stored.facts.recorded.time == new.time,
                stored.state is not State.REMOVED,  # of a row typed twice, and then only once
                any(origin.place == game.place for origin in stored.origins),
                any(origin.file == self._upload.file for origin in stored.origins),
                -stored.id,
            )

        return max(equals, key=fit, default=None)

    def _same_log(self, game: Candidate, equals: list[Stored]) -> Match:
        """A whole log may join several excerpts, and the row that none of them could find."""
        new = game.identity
        logs = [stored for stored in equals if stored.facts.recorded.is_log]
        row = self._best(game, (stored for stored in equals if not stored.facts.recorded.is_log))
        if fuller := [stored for stored in logs if stored.facts.recorded.extent >= new.extent]:
            best = max(fuller, key=lambda s: (s.facts.recorded.extent, -s.state, -s.id))
            return Match(self._claim(best))
        has_row = any(stored.facts.recorded.figures for stored in logs)
        pieces = [
            self._claim(stored) for stored in (*logs, *([row] if row and not has_row else []))
        ]
        # Removing a fragment does not bar the whole game.
        hosts = [s for s in pieces if s.state is not State.REMOVED or s.facts.recorded.figures]
        host = min(hosts, key=lambda stored: stored.state is not State.REMOVED, default=None)
        return Match(host, parts=[stored.id for stored in pieces if stored is not host])

    def _index_relatives(self) -> list[Stored]:
        """Returns the games of the file's earlier versions that it does not have as they were."""
        for sheet in self.sheets:
            games = self._games_of({sheet})
            if 2 * len(self._claimed.intersection(games)) >= len(games):
                self._whole.add(sheet)
        query = "SELECT sheet FROM copies WHERE file = ? AND file != '' ORDER BY id DESC LIMIT 1"
        namesake = {sheet for (sheet,) in self._db.execute(query, (self._upload.file,)) if sheet}
        is_sheet = not all(game.identity.is_log or game.key for game in self._upload.games)
        lost = self._free(self._games_of(self.sheets | namesake)) if is_sheet else []
        for stored in lost:
            for place in {origin.place for origin in stored.origins} - {""}:
                self._by_place[place].append(stored)
            if hands := stored.facts.recorded.hands:
                self._by_first_hand[hands[0]].append(stored)
        return lost

    def _find_alike(self, rest: list[tuple[Candidate, Match]]) -> None:
        near = [(game, match, self._near(game)) for game, match in rest if match.doubt is None]
        self._weigh_echoes((game, stored) for game, _, some in near for stored in some)
        pairs = []
        for number, (game, _, some) in enumerate(near):
            for stored in some:
                kinship = self._kinship(game, stored)
                if alike := self._likeness(game, stored, kinship):
                    absent = stored.state in (State.WITHDRAWN, State.REMOVED)
                    pairs.append((-alike, -kinship, absent, number, stored.id))
        for rank, _, _, number, game_id in sorted(pairs):
            match = near[number][1]
            if match.stored or match.doubt or game_id in self._claimed:
                continue
            if -rank == Likeness.MENDED:
                match.stored, match.mended = self._claim(self._load(game_id)), True
                self.sheets |= match.stored.sheets
            else:
                match.doubt = game_id

    def _weigh_echoes(self, pairs: Iterable[tuple[Candidate, Stored]]) -> None:
        """A sheet in which every name or date has changed is known by its figures."""
        seen: dict[int, set[object]] = defaultdict(set)
        for game, stored in pairs:
            new, sheet = game.identity, stored.leader.sheet
            if sheet and new.is_rare and echoes(new, stored.facts.recorded, self._people.person):
                self._suspects.add(sheet)
                if self._kinship(game, stored) >= Kinship.RELATED:
                    seen[sheet].add(frozenset(new.nets or new.results))
        self._whole |= {sheet for sheet, figures in seen.items() if len(figures) > 1}

    def _find_mended_into_others(
        self, pairs: list[tuple[Candidate, Match]], lost: list[Stored]
    ) -> None:
        """A row may be mended so that it equals a game from elsewhere. Its own then has to go."""
        by_mark: dict[int, list[Stored]] = defaultdict(list)
        for stored in lost:
            for mark in stored.facts.recorded.marks() if stored.id not in self._claimed else ():
                by_mark[mark].append(stored)
        for game, match in pairs:
            if not match.stored or match.mended:
                continue
            found = (s.id for mark in game.identity.marks() for s in by_mark[mark][:_MOST_TRIED])
            for stored in self._free(sorted(found)):
                is_mend = (
                    self._likeness(game, stored, self._kinship(game, stored)) is Likeness.MENDED
                )
                if is_mend and stored.sheets.isdisjoint(match.stored.sheets):
                    match.former = self._claim(stored).id
                    break

    def _near(self, game: Candidate) -> list[Stored]:
        new, names_of = game.identity, self._people.names_of
        marks = new.own_marks() | new.score_marks() | new.seat_marks(names_of, of_logs=False)
        if not new.is_log:
            marks |= new.seat_marks(names_of, of_logs=True)
        relatives = [
            *self._by_place[game.place],
            *self._by_first_hand[new.hands[:1] and new.hands[0]],
        ]
        return self._free([*self._marked(marks), *(s.id for s in relatives[:_MOST_TRIED])])

    def _kinship(self, game: Candidate, stored: Stored) -> Kinship:
        def of(origin: Origin) -> Kinship:
            in_place = bool(origin.place) and origin.place == game.place
            if in_place and origin.upload == self.known_upload:
                return Kinship.SAME_BYTES
            if origin.sheet in self._whole:
                return Kinship.SAME_ROW if in_place else Kinship.SAME_SHEET
            if origin.sheet in self.sheets or (origin.file and origin.file == self._upload.file):
                return Kinship.RELATED
            return Kinship.SUSPECT if origin.sheet in self._suspects else Kinship.STRANGER

        return Kinship.STRANGER if game.key else max(map(of, stored.origins))

    def _likeness(self, game: Candidate, stored: Stored, kinship: Kinship) -> Likeness:
        new, person = game.identity, self._people.person
        alike = max(likeness(new, old, person, kinship) for old in _comparable(new, stored.current))
        # What the score pad confirmed is not for a file to mend, nor the other way round.
        foreign = game.key or self._upload.at_the_table or stored.leader.at_the_table
        return min(alike, Likeness.DOUBT) if foreign else alike

    def _parts(self, whole: Identity) -> Iterator[int]:
        """Rows that a slip had made a game of their own."""
        for hand in dict.fromkeys(whole.hands):
            for stored in self._by_first_hand.get(hand, ())[:_MOST_TRIED]:
                part = stored.facts.recorded
                related = stored.leader.sheet in self.sheets or part.day == whole.day
                is_free = stored.id not in self._claimed
                if is_free and related and is_part(part, whole, self._people.person):
                    yield self._claim(stored).id

    def _marked(self, marks: Iterable[int], most: int = _MOST_TRIED) -> Iterator[int]:
        query = "SELECT game FROM marks WHERE mark = ? ORDER BY game DESC LIMIT ?"
        rows = (row for mark in marks for row in self._db.execute(query, (mark, most)))
        return iter(sorted({game for (game,) in rows}))

    def _games_of(self, sheets: set[int]) -> list[int]:
        query = "SELECT game FROM copies WHERE sheet = ?"
        return sorted({game for sheet in sheets for (game,) in self._db.execute(query, (sheet,))})

    def _free(self, games: Iterable[int]) -> list[Stored]:
        free = (g for g in dict.fromkeys(games) if g not in self._claimed and g not in self._taken)
        return [self._load(game) for game in free]

    def _load(self, game: int) -> Stored:
        if game not in self._stored:
            (state,) = self._db.execute("SELECT state FROM games WHERE id = ?", (game,)).fetchone()
            copies = load_copies(self._db, game, documents=False)
            stored = Stored(game, State(state), load_facts(self._db, game), copies)
            self._stored[game] = stored
            for key in self._signatures(stored) if game not in self._taken else ():
                self._by_signature[key][game] = None
        return self._stored[game]

    def _claim(self, stored: Stored) -> Stored:
        self._claimed.add(stored.id)
        for key in self._signatures(stored):
            self._by_signature[key].pop(stored.id, None)
        return stored

    def _signatures(self, stored: Stored) -> Iterator[Hashable]:
        return (key for each in stored.facts.all for key in signatures(each, self._people.person))
