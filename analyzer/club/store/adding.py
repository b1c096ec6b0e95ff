"""Writing a file's games into the club. One import is one entry of the history."""

import secrets
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import astuple

from analyzer.club.store.aliases import People
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import EraseGame, Import
from analyzer.club.store.derived import load_facts, remake, save_derived
from analyzer.club.store.entries import in_force, new_entry, save_entry
from analyzer.club.store.erasing import bars
from analyzer.club.store.identity import Identity
from analyzer.club.store.likeness import is_same
from analyzer.club.store.matching import Match, Matcher, Stored
from analyzer.club.store.originals import ORIGIN_COLUMNS, Origin, fuller_date, fuller_names
from analyzer.club.store.states import (
    WAITING,
    State,
    Verdict,
    find_doubles,
    link,
    overlaps_of,
    update_states,
)
from analyzer.club.store.uploads import Candidate, Upload, digest_of, file_of
from parsers.sources import Source


class Change(StrEnum):
    ADDED = "added"
    UPDATED = "updated"  # the club had the game, and this copy mends it or tells more
    DUPLICATE = "duplicate"
    HELD = "held"  # it is in the club, and counts once the organiser has looked at it
    REMOVED = "removed"  # the club had the game, and the organiser took it out
    ERASED = "erased"
    MISSING = "missing"  # the club has it from this sheet, which no longer does


class Added(NamedTuple):
    game: int | None
    change: Change


class Adding:
    """One import, which may take many transactions."""

    def __init__(self) -> None:
        self._entry = new_entry(Import())
        self.uid = self._entry.uid
        self.exported: dict[str, int | None] = {}  # the game for each key; None if it is erased
        self._from_export: set[int] = set()

    def entry(self, db: Connection) -> int:
        """It is written with the first change, so an import that brings nothing leaves no trace."""
        row = db.execute("SELECT id FROM history WHERE uid = ?", (self.uid,)).fetchone()
        return int(row[0]) if row else save_entry(db, self._entry)

    def add(self, db: Connection, upload: Upload, people: People) -> list[Added]:
        """What became of each of the upload's games, and then the games that it has lost."""
        exported = any(game.key for game in upload.games)
        matcher = Matcher(db, upload, people, self._from_export if exported else set())
        matches = matcher.match(upload.games)
        missing = matcher.missing() if upload.whole and not exported else []
        added = _File(self, db, upload, people, matcher).add(matches)
        for game, (number, _) in zip(upload.games, added, strict=True):
            if game.key:
                self.exported[game.key] = number
                self._from_export.update([number] if number else [])
        return added + [Added(game, Change.MISSING) for game in missing]


class _File:
    def __init__(
        self, run: Adding, db: Connection, upload: Upload, people: People, matcher: Matcher
    ) -> None:
        self._run, self._db, self._upload, self._people = run, db, upload, people
        self._known_upload, self._sheet = matcher.known_upload, min(matcher.sheets, default=None)
        self._kept = matcher.known_upload
        self._erased = [erasure for _, erasure in in_force(db, EraseGame)]
        self._changed: set[int] = set()
        self._has_company = self._has_erased = False

    def add(self, matches: list[Match]) -> list[Added]:
        self._has_company = sum(match.stored is not None for match in matches) > 1
        added = [self._add(*pair) for pair in zip(self._upload.games, matches, strict=True)]
        if self._has_erased:
            self._db.execute("UPDATE uploads SET data = x'' WHERE id = ?", (self._kept,))
        self._part({number for number, _ in added if number})
        updated = [number for number, change in added if number and change is Change.UPDATED]
        self._changed |= find_doubles(self._db, updated, self._people)
        update_states(self._db, self._changed, self._people)
        return [as_it_stands(self._db, each) for each in added]

    def _add(self, game: Candidate, match: Match) -> Added:
        if match.stored:
            added = Added(match.stored.id, self._update(game, match.stored, match.mended))
        elif erasure := next(
            (each for each in self._erased if bars(each, game.key, game.identity)), None
        ):
            self._erased.remove(erasure)  # it answers for one row, like any game
            self._has_erased = True
            return Added(None, Change.ERASED)
        else:
            added = Added(self._insert(game), Change.ADDED)
        number = added.game or 0
        if match.doubt and not match.stored:
            link(self._db, number, match.doubt, Verdict.DOUBT, None)
        if match.former:
            added = Added(added.game, Change.UPDATED)
        parts = match.parts if added.change is not Change.DUPLICATE else []
        for part in filter(None, [*parts, match.former]):
            if overlaps_of(self._db, part).get((part, number)) is not Verdict.SAME:
                link(self._db, part, number, Verdict.SAME, self._run.entry(self._db))
                self._changed.add(part)
        return added

    def _insert(self, game: Candidate) -> int:
        used = self._db.execute("SELECT 1 FROM games WHERE key = ?", (game.key,)).fetchone()
        inserted = self._db.execute(
            "INSERT INTO games (key, version, title, kind, rules, depth, finished, findings) "
            "VALUES (?, '', '', '', '', '', 0, 0)",
            (game.key if game.key and not used else f"paifu-{secrets.token_hex(8)}",),
        )
        number = inserted.lastrowid or 0
        save_derived(self._db, number, game.derived)
        self._keep(number, game, Change.ADDED, leads=True)
        return number

    def _update(self, game: Candidate, stored: Stored, mended: bool) -> Change:
        new, old = game.identity, stored.facts.recorded
        if stored.state is State.WITHDRAWN:
            # An export has it only because it was made before the import was undone.
            if game.key and all(origin.upload != self._known_upload for origin in stored.origins):
                return Change.REMOVED
            leads, change = True, Change.ADDED
        else:
            saved_again = self._upload.at_the_table and self._upload.name == stored.leader.source
            leads = new.level > old.level or (
                (new.level == old.level or saved_again) and self._replaces(game, stored, mended)
            )
            lends = fuller_date(old.date, new.date) != old.date or (
                new.is_log and old.is_log and fuller_names(old.players, new.players) != old.players
            )
            change = Change.UPDATED if leads or (lends and not game.key) else Change.DUPLICATE
        if change is not Change.DUPLICATE or self._is_new_witness(game, stored, mended):
            self._keep(stored.id, game, change, leads=leads)
            remake(self._db, stored.id)
            if change is Change.DUPLICATE and load_facts(self._db, stored.id).recorded != old:
                return Change.UPDATED  # a row has mended the date that it lends to its log
        return change

    def _is_new_witness(self, game: Candidate, stored: Stored, mended: bool) -> bool:
        """A log's row on a sheet is kept, so that the game stays if the log's import is undone."""
        if self._upload.at_the_table:
            return all(origin.source != self._upload.name for origin in stored.origins)
        told = zip(stored.copies, stored.facts.of_copies, strict=True)
        new = game.identity
        alike = [each for copy, each in told if copy.in_force and each.depth is new.depth]
        lends_another_date = alike and not new.is_log and alike[-1].day != new.day
        return mended or (not game.key and bool(lends_another_date or not alike))

    def _replaces(self, game: Candidate, stored: Stored, mended: bool) -> bool:
        """Whether it takes the place of a copy that is just as deep."""
        new, facts, leader = game.identity, stored.facts, stored.leader
        old, upload = facts.of_copies[facts.leader], self._upload
        if game.key:
            return new.is_log and new.extent > old.extent
        new_rules = upload.chosen and new.rules != facts.recorded.rules
        if new.is_log:
            return self._log_replaces(new, stored, mended, new_rules)
        if upload.at_the_table or leader.at_the_table:
            return upload.at_the_table and new != old
        if mended or new_rules:
            return True
        if self._is_earlier_version(stored):
            return False
        if not is_same(new, old, self._people.person):
            # The sheet may have been mended just as the organiser corrected the game.
            return not is_same(new, facts.shown, self._people.person)
        stated_rules = facts.recorded.assumed and not new.assumed
        own_rules = not (game.place or leader.chosen) and new.rules != old.rules
        return stated_rules or own_rules or self._says_otherwise(new, old, leader)

    def _log_replaces(self, new: Identity, stored: Stored, mended: bool, new_rules: bool) -> bool:
        old, leader = stored.facts.of_copies[stored.facts.leader], stored.leader
        if mended or new.extent > old.extent:
            return True
        if new.extent < old.extent or (self._is_earlier_version(stored) and not new_rules):
            return False
        sounder = (new.findings, new.unstated) < (old.findings, old.unstated)
        retold = fuller_names(new.players, old.players), new.date or old.date
        renamed = self._is_namesake(leader) and retold != (old.players, old.date)
        return new_rules or renamed or (sounder and not leader.chosen)

    def _says_otherwise(self, new: Identity, old: Identity, leader: Origin) -> bool:
        """Of two records with the same people and scores."""
        ours, theirs = ([*map(self._people.member, each.players)] for each in (new, old))
        if new.detail != old.detail:
            return True
        if not (self._has_company or self._is_namesake(leader)):
            return False
        if new.results_stated != old.results_stated and self._is_namesake(leader):
            return True
        tied = len(set(new.nets)) < len(new.nets)  # then the order can decide a place
        return ours != theirs if tied else sorted(ours) != sorted(theirs)

    def _is_namesake(self, origin: Origin) -> bool:
        return bool(origin.file) and origin.file == self._upload.file

    def _is_earlier_version(self, stored: Stored) -> bool:
        """An old copy of the sheet, kept under another name, does not take a mend back."""
        if self._known_upload is None or self._is_namesake(stored.leader):
            return False
        query = "SELECT min(c.id) FROM copies c JOIN in_force f ON f.id = entry WHERE upload = ?"
        (first,) = self._db.execute(query, (self._known_upload,)).fetchone()
        later = first is not None and first < stored.copies[stored.facts.leader].id
        return later and stored.leader.upload != self._known_upload

    def _keep(self, number: int, game: Candidate, change: Change, *, leads: bool) -> None:
        db, upload = self._db, self._upload
        if self._kept is None:
            values = (upload.digest, upload.name, upload.data)
            self._kept = db.execute("INSERT INTO uploads VALUES (NULL, ?, ?, ?)", values).lastrowid
        assert self._kept is not None
        is_sheet = not (game.identity.is_log or upload.at_the_table)
        origin = Origin(
            entry=self._run.entry(db),
            upload=self._kept,
            source=upload.name,
            file=upload.file,
            sheet=(self._sheet or self._kept) if is_sheet else None,
            place=game.place,
            alone=upload.whole
            and len(upload.games) == 1
            and not (game.place or game.key or upload.chosen),
            chosen=upload.chosen,
            leads=leads,
        )
        save_copy(db, number, origin, change, game.document)
        self._changed.add(number)

    def _part(self, games: set[int]) -> None:
        """Games that one file has side by side are two, whatever was thought before."""
        for game in games if len(games) > 1 else ():
            for (one, other), verdict in overlaps_of(self._db, game, answered=False).items():
                if one == game and other in games and verdict is not Verdict.APART:
                    link(self._db, one, other, Verdict.APART, self._run.entry(self._db))
                    self._changed.add(game)


def as_it_stands(db: Connection, added: Added) -> Added:
    row = db.execute("SELECT state FROM games WHERE id = ?", (added.game,)).fetchone()
    if row and row[0] in WAITING:
        return Added(added.game, Change.HELD)
    if row and row[0] in (State.REMOVED, State.DOUBLE):
        return Added(added.game, Change.REMOVED if row[0] == State.REMOVED else Change.DUPLICATE)
    return added


def save_copy(db: Connection, game: int, origin: Origin, change: Change, document: bytes) -> None:
    values = (game, *astuple(origin), change.value, document)
    db.execute(
        f"INSERT INTO copies (game, {ORIGIN_COLUMNS}, change, document) "
        f"VALUES ({', '.join('?' * len(values))})",
        values,
    )


def known_game(db: Connection, source: Source) -> int | None:
    """The sound game that is exactly this file, so that importing it again costs nothing."""
    row = db.execute(
        "SELECT game FROM uploads u JOIN copies c ON upload = u.id JOIN games g ON g.id = game "
        "WHERE digest = ? AND alone AND file = ? AND NOT findings AND NOT state "
        "AND NOT EXISTS (SELECT 1 FROM copies WHERE game = g.id AND id != c.id)",
        (digest_of(source), file_of(source.name)),  # another name can give another date
    ).fetchone()
    return int(row[0]) if row else None
