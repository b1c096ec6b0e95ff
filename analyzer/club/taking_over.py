"""An export's decisions, taken into a club that has been given its games.

The club takes only those that it has never seen, and its own choices stand.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.club.export_files import GAME_FILE
from analyzer.club.manifest import SETTINGS, FirstManifest, Manifest
from analyzer.club.store import first_release
from analyzer.club.store.adding import Adding
from analyzer.club.store.aliases import People
from analyzer.club.store.database import ClubError, Connection
from analyzer.club.store.decisions import (
    Answer,
    Correct,
    EraseGame,
    EraseName,
    Import,
    Merge,
    Penalise,
    PenaliseInEvent,
    PutInEvent,
    Remove,
    Rescore,
    SetEvent,
    SetRound,
    SetSeason,
    Split,
)
from analyzer.club.store.derived import load_facts
from analyzer.club.store.entries import Entry, entries, is_in_force
from analyzer.club.store.erasing import Renaming, erased_names, names_in, stand_ins, without_erased
from analyzer.club.store.events import checked_event
from analyzer.club.store.history import enter, follow
from analyzer.club.store.known_sheets import save_sheets
from analyzer.club.store.originals import load_copies
from analyzer.club.store.penalties import anchored, checked_penalty
from analyzer.club.store.seasons import checked_season
from analyzer.club.store.settings import save_setting, setting
from analyzer.club.store.states import Verdict, link, overlaps_of, update_states
from analyzer.club.store.typed import typed_text
from analyzer.club.store.uploads import file_of
from parsers.formats.sheets.answers import checked_answer
from parsers.house_rules import choose_rules
from parsers.messages import msg
from parsers.sheet_layout import KnownSheet
from parsers.sources import file_name

_UNKNOWN_SOURCE = msg("From an export")


class Taken(NamedTuple):
    missing: int  # games that it corrects and that the club does not have
    decisions: int
    overruled: int  # decisions that were left out because the club has made its own


class _Games:
    """The club's number for each key of the export."""

    def __init__(self, db: Connection, adding: Adding) -> None:
        self._db, self._known = db, adding.exported
        self.missing: set[str] = set()

    def get(self, key: str, *, needed: bool = False) -> int | None:
        if key in self._known:
            return self._known[key]
        row = self._db.execute("SELECT id FROM games WHERE key = ?", (key,)).fetchone()
        if needed and not row:
            self.missing.add(key)
        return int(row[0]) if row else None


def take_over(db: Connection, manifest: Manifest, adding: Adding) -> Taken:
    for typed in manifest.rules or ():
        choose_rules(typed)
    for name in SETTINGS:
        if setting(db, name) is None:
            save_setting(db, name, getattr(manifest, name))
    games = _Games(db, adding)
    if isinstance(manifest, FirstManifest):
        theirs = _of_first_release(db, manifest, adding, games)
    else:
        _take_origins(db, manifest, adding, games)
        theirs = list(_entries(manifest, games))
    taken = _take_entries(db, theirs, adding, is_own=manifest.id == setting(db, "id"))
    if manifest.sheets and setting(db, "sheets") is None:
        save_sheets(db, [_checked_sheet(db, sheet, adding) for sheet in manifest.sheets])
    return Taken(len(games.missing), *taken)


def _checked_sheet(db: Connection, sheet: KnownSheet, adding: Adding) -> KnownSheet:
    if sheet.rules:
        choose_rules(sheet.rules)
    answers = tuple(map(checked_answer, sheet.layout.answers))
    layout = replace(sheet.layout, answers=answers)
    return without_erased(db, replace(sheet, layout=layout, entry=adding.uid))


def _entries(manifest: Manifest, games: _Games) -> Iterator[Entry]:
    for each in manifest.history:
        needed = isinstance(each.decision, Correct) and not each.undone
        found = tuple(filter(None, (games.get(key, needed=needed) for key in each.games)))
        some_will_do = isinstance(each.decision, Penalise) or (
            isinstance(each.decision, Rescore | PutInEvent) and found
        )
        if some_will_do or len(set(found)) == len(each.games):
            yield Entry(
                uid=each.uid,
                made=each.made,
                decision=each.decision,
                games=tuple(dict.fromkeys(found)),
                undone=each.undone,
                changed=each.changed,
            )


def _take_origins(db: Connection, manifest: Manifest, adding: Adding, games: _Games) -> None:
    sheets: dict[int, int] = {}
    brought = set()
    for key, exported in manifest.games.items():
        game = games.get(key)
        for copy in load_copies(db, game, documents=False) if game else ():
            sheet = None
            if exported.sheet and copy.origin.sheet:
                sheet = sheets.setdefault(exported.sheet, copy.origin.sheet)
            if game and GAME_FILE.fullmatch(file_name(copy.origin.source)):
                _set_origin(db, game, copy.id, exported.source, sheet, exported.place)
                brought.add(game)
    for one, other, verdict in manifest.overlaps:
        game, rival = games.get(one), games.get(other)
        if not (game and rival and game != rival and brought & {game, rival}):
            continue
        if overlaps_of(db, game).get((game, rival)) is not verdict:
            link(db, game, rival, verdict, None if verdict is Verdict.DOUBT else adding.entry(db))
            update_states(db, [game], People(db))


def _set_origin(
    db: Connection, game: int, copy: int, source: str, sheet: int | None, place: str
) -> None:
    db.execute(
        "UPDATE games SET source = ? "
        "WHERE id = ? AND source = (SELECT source FROM copies WHERE id = ?)",
        (source, game, copy),
    )
    db.execute(
        "UPDATE copies SET (source, file, sheet, place) = (?, ?, ?, ?) WHERE id = ?",
        (source, file_of(source), sheet, place, copy),
    )


def _of_first_release(
    db: Connection, manifest: FirstManifest, adding: Adding, games: _Games
) -> list[Entry]:
    """It does not say when anything was decided, so it has no say on games that the club had."""
    brought = set()
    for game in filter(None, adding.exported.values()):
        first = load_copies(db, game, documents=False)[0]
        source = first.origin.source
        if source == _UNKNOWN_SOURCE or GAME_FILE.fullmatch(file_name(source)):
            _set_origin(db, game, first.id, _UNKNOWN_SOURCE, first.origin.sheet, "")
            brought.add(game)
    corrected = ((games.get(key, needed=True), each) for key, each in manifest.corrections.items())
    corrections = {game: each for game, each in corrected if game and game in brought}
    if adding.exported and not brought:
        return []
    removed = [game for game in map(games.get, manifest.removed) if game and game in brought]
    return [
        *first_release.entries_about_games(db, corrections, removed, manifest.rules or []),
        *first_release.other_entries(manifest.aliases, manifest.seasons, manifest.penalties),
    ]


def _take_entries(
    db: Connection, theirs: list[Entry], adding: Adding, *, is_own: bool
) -> tuple[int, int]:
    ours = {entry.uid: entry for entry in entries(db)}
    shared = {entry.uid for entry in theirs}
    only_ours = (entry for entry in ours.values() if entry.uid not in shared)
    decided = Counter(subject for entry in only_ours for subject in _subjects(entry))
    erasures, changed, overruled = erased_names(db), [], 0
    for entry in theirs:
        if known := ours.get(entry.uid):
            changed += _updated(db, known, entry, adding, is_own=is_own)
            continue
        renaming = Renaming(stand_ins(erasures, names_in(entry.decision)))
        entry = _checked(db, replace(entry, decision=renaming.decision(entry.decision)))
        if _is_still_here(db, entry):
            overruled += 1
        elif clashing := [subject for subject in _subjects(entry) if decided[subject] > 0]:
            # Two equal penalties are two, so each of ours answers for one.
            decided.subtract(clashing if isinstance(entry.decision, Penalise) else ())
            overruled += 1
        else:
            enter(db, replace(entry, brought_by=adding.entry(db)))
            ours[entry.uid] = entry
            changed.append(entry)
    follow(db, changed)
    return len(changed), overruled


def _is_still_here(db: Connection, entry: Entry) -> bool:
    """No file erases anything, and the history must not say that it did."""
    match entry.decision:
        case EraseGame(keys=keys):
            query = "SELECT 1 FROM games WHERE key = ?"
            return any(db.execute(query, (key,)).fetchone() for key in keys)
        case EraseName() as erasure:
            names = db.execute("SELECT DISTINCT name FROM seats")
            return bool(stand_ins([erasure], (name for (name,) in names)))
    return False


def _updated(
    db: Connection, ours: Entry, theirs: Entry, adding: Adding, *, is_own: bool
) -> list[Entry]:
    """Whichever club undid or redid it last is right."""
    changes: dict[str, object] = {}
    if theirs.changed and (ours.changed is None or theirs.changed > ours.changed):
        changes |= {"undone": theirs.undone, "changed": theirs.changed.isoformat()}
    if ours.brought_by and not is_own and not is_in_force(db, ours.brought_by):
        changes["brought_by"] = adding.entry(db)
    for column, value in changes.items():
        db.execute(f"UPDATE history SET {column} = ? WHERE id = ?", (value, ours.id))
    return [ours] if changes else []


def _subjects(entry: Entry) -> list[Hashable]:
    match entry.decision:
        case Merge(member, others):
            return [(Merge, name) for name in (member, *others)]
        case Split(name):
            return [(Merge, name)]
        case SetSeason(name):
            return [(SetSeason, name)]
        case Penalise(player, points, reason, date, kind):
            return [(player, points, reason, date, kind)]
        case SetEvent(event):
            return [(SetEvent, event)]
        case SetRound(event, number):
            return [(SetRound, event, number)]
    return [(type(entry.decision), game) for game in entry.games]


def _checked(db: Connection, entry: Entry) -> Entry:
    """A person may have edited the file."""
    decision, games = entry.decision, entry.games
    for text in names_in(decision):
        typed_text(text.strip() or "?", msg("a name"))
    match decision:
        case Penalise():
            decision = checked_penalty(decision)
            if not (games and 0 <= decision.seat < len(decision.seats)):
                decision, games = anchored(db, replace(decision, seats=(), seat=0))
        case SetSeason():
            decision = checked_season(decision)
        case SetEvent() | PenaliseInEvent():
            decision = checked_event(decision)
        case Rescore(rules):
            choose_rules(rules)
        case Correct(seats, players=players, scores=scores) if len(games) == 1:
            due = len(load_facts(db, games[0]).recorded.players)
            if any(len(given) != due for given in (seats, players or seats, scores or seats)):
                raise ClubError(
                    msg("a correction should have {due} entries for its game's seats", due=due)
                )
        case Remove() if games:
            pass
        case Answer() if len(games) == 2:
            pass
        case Correct() | Remove() | Answer() | Import():
            raise ClubError(
                msg("entry {uid} does not name the games that it is about", uid=entry.uid)
            )
    return replace(entry, decision=decision, games=games)
