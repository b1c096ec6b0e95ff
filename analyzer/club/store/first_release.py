"""Carrying over the clubs and exports of the first release, which had no history."""

import datetime
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import json
from msgspec.structs import replace

from analyzer.club.kinds import GameKind
from analyzer.club.season import Season
from analyzer.club.store.adding import Change, save_copy
from analyzer.club.store.aliases import People, aliases
from analyzer.club.store.corrections import Correction, suits
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import (
    Correct,
    Decision,
    Import,
    Merge,
    Penalise,
    Remove,
    Rescore,
    SetSeason,
)
from analyzer.club.store.derived import derive_again, load_facts, save_derived
from analyzer.club.store.entries import Entry, new_entry, now, save_entry
from analyzer.club.store.history import enter
from analyzer.club.store.identity import identify, mark, outcome
from analyzer.club.store.originals import Origin, document_of, is_at_the_table, load_original
from analyzer.club.store.penalties import Penalty, anchored
from analyzer.club.store.seasons import seasons
from analyzer.club.store.settings import setting
from analyzer.club.store.states import update_states
from analyzer.club.store.uploads import file_of
from analyzer.engine.replay import Replay
from analyzer.replaying import replay
from parsers.errors import ReadError
from parsers.house_rules import RuleChoice, choose_rules
from parsers.messages import msg
from parsers.model.names import spelling
from parsers.model.record import ASSUMED, Depth, Record
from parsers.options import ReadOptions
from parsers.reading import read_source
from parsers.sources import Source
from parsers.writing import dumps

Watch = Callable[[list[int]], Iterable[int]]
"""Passes the games through, to show how far a long job has come."""

_AS_RESULTS = ReadOptions(uma_included=True, day_first=True)
_ONLY_ITS_END = msg(
    "Its file can no longer be read, so only the figures that the club had are left."
)


def carry_over(db: Connection, watch: Watch) -> None:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'first_originals'").fetchone():
        return
    if games := [game for (game,) in db.execute("SELECT game FROM first_originals ORDER BY 1")]:
        _carry_games(db, games, watch)
    rows = db.execute("SELECT game, correction FROM first_originals WHERE correction NOT NULL")
    corrections = {game: json.decode(data, type=Correction) for game, data in rows}
    removed = [game for (game,) in db.execute("SELECT id FROM games WHERE state")]
    day = datetime.date.fromisoformat
    penalties = [
        Penalty(number, name, points, why, day(date), GameKind(kind), bool(off))
        for number, name, points, why, date, kind, off in db.execute(
            "SELECT * FROM first_penalties"
        )
    ]
    club_rules = setting(db, "rules") or []
    made = [
        *entries_about_games(db, corrections, removed, club_rules),
        *other_entries(aliases(db), seasons(db), penalties),
    ]
    for entry in made:
        if not isinstance(entry.decision, Penalise):
            enter(db, entry)
    # Nothing is sought among the games as they stand, so that the figures stay as they were.
    for game in corrections:
        save_derived(db, game, derive_again(load_original(db, game)))
    update_states(db, games, People(db))
    for entry in made:
        if isinstance(entry.decision, Penalise):
            decision, its_game = anchored(db, entry.decision)
            enter(db, replace(entry, decision=decision, games=its_game))
    db.execute("DROP TABLE first_originals")
    db.execute("DROP TABLE first_penalties")


def _carry_games(db: Connection, games: list[int], watch: Watch) -> None:
    entry = save_entry(db, new_entry(Import(carried_over=True)))
    results_in: dict[int, set[object]] = {}
    for game in watch(games):
        upload, source, date, players, correction, document, data = db.execute(
            "SELECT upload, source, date, players, correction, document, data "
            "FROM first_originals JOIN uploads ON id = upload WHERE game = ?",
            (game,),
        ).fetchone()
        record = read_source(Source(source, zlib.decompress(document or data)))[0]
        if isinstance(record, ReadError):
            record = _from_its_figures(db, game)
        else:
            date = date and datetime.datetime.fromisoformat(date)
            record = replace(record, date=date, players=json.decode(players, type=tuple[str, ...]))
        if document and record.depth is Depth.TOTALS and record.final_scores and not correction:
            if upload not in results_in:
                results_in[upload] = _stated_results(Source(source, zlib.decompress(data)))
            record = _as_stated(record, results_in[upload])
        is_sheet = record.depth is not Depth.MOVES and not is_at_the_table(source)
        origin = Origin(
            entry=entry,
            upload=upload,
            source=source,
            file=file_of(source),
            sheet=upload if is_sheet else None,
            place="",
            alone=document is None,
            chosen=False,
            leads=True,
        )
        save_copy(db, game, origin, Change.ADDED, document_of(record))
        save_derived(db, game, derive_again(load_original(db, game)))


def _from_its_figures(db: Connection, game: int) -> Record:
    """A reader that has become stricter must not cost a club its game. The upload stays too."""
    date, title, rules = db.execute(
        "SELECT date, title, rules FROM games WHERE id = ?", (game,)
    ).fetchone()
    query = "SELECT name, score, place, result FROM seats WHERE game = ? ORDER BY seat"
    players, scores, places, results = zip(*db.execute(query, (game,)), strict=True)
    db.execute("UPDATE first_originals SET correction = NULL WHERE game = ?", (game,))
    return Record(
        rules=RuleChoice(rules).for_seats(len(players)),
        players=players,
        final_scores=None if None in scores else scores,
        final_results=None if None in results else results,
        results_stand=None not in results,
        places=None if None in places else places,
        date=date and datetime.datetime.fromisoformat(date),
        title=title,
        unstated=("start_points", *(["uma"] if None in results else [])),
        remarks=(_ONLY_ITS_END,),
    )


def _stated_results(sheet: Source) -> set[object]:
    games = (game for game in read_source(sheet, _AS_RESULTS) if isinstance(game, Record))
    return {(game.players, game.final_results) for game in games if not game.final_scores}


def _as_stated(record: Record, stated: set[object]) -> Record:
    """A sheet's results were kept as the scores that give them, which other rules would spoil."""
    standing = replay(record).standing
    if standing and (record.players, standing.results) in stated:
        unstated = tuple(name for name in record.unstated if name != ASSUMED)
        return replace(record, final_scores=None, final_results=standing.results, unstated=unstated)
    return record


def entries_about_games(
    db: Connection,
    corrections: Mapping[int, Correction],
    removed: Iterable[int],
    club_rules: list[dict[str, Any]],
) -> Iterator[Entry]:
    """A game had one correction. Where that has the club's rules, it is taken for a rescore."""
    sheets = [game for game in corrections if not load_facts(db, game).recorded.is_log]
    rescored: dict[bytes, list[int]] = {}
    for game in sheets:
        rules = corrections[game].rules
        if rules and rules in club_rules:
            rescored.setdefault(json.encode(rules), []).append(game)
    for rules_text, games in rescored.items():
        yield _entry(Rescore(json.decode(rules_text)), games, rules_text)
    in_rescores = set[int]().union(*rescored.values())
    for game, whole in corrections.items():
        own = replace(whole, rules=None) if game in in_rescores else whole
        if own != Correction():
            yield _entry(_correct(db, game, own, whole), [game], _key(db, game), json.encode(own))
    for game in removed:
        yield _entry(Remove(), [game], _key(db, game))


def other_entries(
    names: Mapping[str, str], periods: Iterable[Season], penalties: Iterable[Penalty]
) -> Iterator[Entry]:
    for alias, member in names.items():
        yield _entry(Merge(member, (alias,)), (), alias, member)
    for season in periods:
        yield _entry(SetSeason(season.name, season.start, season.end), (), season.name)
    for p in penalties:
        given = Penalise(p.player, p.points, p.reason, p.date, p.kind)
        yield replace(_entry(given, (), p.id, p.points, p.reason, p.date), undone=p.cancelled)


def _correct(db: Connection, game: int, own: Correction, whole: Correction) -> Correct:
    recorded = replace(load_original(db, game), rescores=(), corrections=()).replay()
    seats, start = identify(recorded).seats, recorded.rules.start_points
    if whole.rules and own.scores and suits(choice := choose_rules(whole.rules), recorded.record):
        # The scores were typed either before the rules changed or after, and their sum tells.
        starts = (choice.for_seats(len(seats)).start_points, start)
        start = min(starts, key=lambda each: abs(each * len(seats) - sum(own.scores or ())))
    renamed = zip(own.players or (), recorded.record.players, strict=False)
    players = tuple(None if new == old else new for new, old in renamed) or None
    return Correct(seats, own.date, players, own.scores, start, own.rules, own.reason or None)


def _entry(decision: Decision, games: Iterable[int], *content: object) -> Entry:
    """Named by its content, so that the club knows it again in an export of that time."""
    uid = f"{mark(type(decision).__name__, *content) % 2**64:016x}"
    return Entry(uid=uid, made=now(), decision=decision, games=tuple(games))


def _key(db: Connection, game: int) -> str:
    return str(db.execute("SELECT key FROM games WHERE id = ?", (game,)).fetchone()[0])


def exported_key(game: Replay) -> str:
    """By which an export of that release names a game: its content, or for a twin, its id."""
    record = game.record
    if record.game_id.startswith("paifu-"):
        return record.game_id
    if record.depth is Depth.MOVES:
        marks = identify(game).hands
        stem = mark(marks) if any(map(any, marks)) else mark(dumps(record))
    else:
        names = [*map(spelling, record.players)]
        start = mark(str(record.date and record.date.date()), names)
        hands = tuple((start, mark(start, *outcome(hand))) for hand in record.hands)
        scores = record.final_scores or (0,) * len(names)
        by_name = sorted(zip(names, (score - min(scores) for score in scores), strict=True))
        stem = mark(str(record.date), hands or by_name)
    return f"paifu-{stem % 2**64:016x}-1"
