"""Running an event's rounds. Each table is a draft of the score pad."""

import datetime
import secrets
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.club.store import Club, ClubError
from analyzer.club.store.decisions import EventTable, Role, SetRound
from analyzer.club.store.drafts import Rewrite, rewrite_draft
from analyzer.club.store.events import ClubEvent, decide_about
from analyzer.club.store.listing import Game
from analyzer.club.store.originals import table_source
from analyzer.events.seating import MOST_ROUNDS, Method, Seating
from analyzer.events.standings import placed
from analyzer.recording import changes
from analyzer.recording.sheet import Sheet
from parsers.messages import msg, msg_n
from parsers.model.rules.settings import plain_settings


class Progress(NamedTuple):
    table: EventTable
    sheet: Sheet | None
    game: Game | None

    @property
    def is_over(self) -> bool:
        return bool(self.sheet and self.sheet.ended)

    @property
    def is_untouched(self) -> bool:
        return not (self.sheet and (self.sheet.hands or self.sheet.in_club))

    @property
    def players(self) -> tuple[str, ...]:
        if self.game and self.is_over:
            return self.game.players
        return self.sheet.by_seat(self.sheet.players) if self.sheet else self.table.players

    @property
    def is_by_seat(self) -> bool:
        """A paper sheet that counts in the table's place may list its players in any order."""
        return not (self.game and self.is_over) or self.game.source == table_source(
            self.table.draft
        )

    @property
    def said(self) -> str:
        if self.sheet and self.sheet.ended == "discarded":
            return msg("Not played")
        if self.is_over and self.game and not self.game.counts:
            return self.game.why_not
        if self.is_over and self.game and not self.is_by_seat:
            return msg("Game {id} counts", id=self.game.id)
        if self.is_over:
            return msg("Finished")
        if not self.sheet or self.is_untouched:
            return msg("No hand yet")
        return msg_n("{n:,} hand", "{n:,} hands", len(self.sheet.hands))


def progress(club: Club, played: SetRound) -> list[Progress]:
    return [
        Progress(
            table, changes.load_sheet(club, table.draft), changes.counted_game(club, table.draft)
        )
        for table in played.tables
    ]


def seating_before(event: ClubEvent, number: int) -> Seating[str]:
    earlier = [[t.players for t in each.tables] for each in event.rounds if each.number < number]
    return Seating(event.rules.seats, earlier, secrets.token_hex())


def seat(club: Club, key: str, method: Method) -> None:
    """The next round, or the open one afresh."""
    with changes.changing:
        event = club.events.get(key)
        old = event.open_round
        _check_untouched(club, old)
        number = old.number if old else event.next_number
        if number > MOST_ROUNDS:
            raise ClubError(msg("an event has at most {most} rounds", most=MOST_ROUNDS))
        here = [entrant for entrant in event.about.entrants if entrant.present]
        players = [entrant.name for entrant in here if entrant.role is not Role.SUBSTITUTE]
        spare = [entrant.name for entrant in here if entrant.role is Role.SUBSTITUTE]
        ranks = {row.name: at for at, row in enumerate(placed(club, event))}
        players.sort(key=lambda name: ranks.get(name, len(ranks)))
        if (lacking := -len(players) % event.rules.seats) <= len(spare):
            players += spare[:lacking]
        seated = seating_before(event, number).next(players, method)
        resting = tuple(name for name in players if not any(name in table for table in seated))
        tables = tuple(EventTable(secrets.token_hex(8), tuple(table)) for table in seated)
        _set(club, event, SetRound(key, number, tables, resting), old)


def cancel(club: Club, key: str) -> None:
    with changes.changing:
        event, old = _open(club, key)
        _check_untouched(club, old)
        _set(club, event, SetRound(key, old.number, ()), old)


def exchange(club: Club, key: str, one: str, other: str) -> None:
    """Each takes the other's seat, with its hands so far. One of them may have none."""
    with changes.changing:
        event, old = _open(club, key)
        swap = {one: other, other: one}
        tables = tuple(
            replace(table, players=tuple(swap.get(name, name) for name in table.players))
            for table in old.tables
        )
        if tables == old.tables:
            raise ClubError(msg("choose two players, of whom at least one has a seat"))
        for each, new in zip(progress(club, old), tables, strict=True):
            if new != each.table and each.sheet and each.sheet.in_club:
                raise ClubError(
                    msg("that table's game is saved: correct its names on its score pad")
                )
        resting = tuple(swap.get(name, name) for name in old.resting)
        _set(club, event, replace(old, tables=tables, resting=resting), old)


def confirm(club: Club, key: str) -> None:
    """From then on the tables' links change nothing."""
    with changes.changing:
        _, old = _open(club, key)
        for number, each in enumerate(progress(club, old), 1):
            if not each.is_over:
                raise ClubError(
                    msg(
                        "table {number} has not saved its game. On its score pad, end the game "
                        "or discard it",
                        number=number,
                    )
                )
        club.events.decide(replace(old, confirmed=True))


def restore_drafts(club: Club, event: ClubEvent) -> None:
    """An export holds no game in progress, so the tables of its open round start again."""
    with changes.changing:
        for each in progress(club, event.open_round) if event.open_round else ():
            if each.sheet is None:
                club.drafts.save(each.table.draft, _blank(event, each.table))


def _open(club: Club, key: str) -> tuple[ClubEvent, SetRound]:
    event = club.events.get(key)
    if event.open_round is None:
        raise ClubError(msg("no round is being played"))
    return event, event.open_round


def _check_untouched(club: Club, old: SetRound | None) -> None:
    if old and not all(each.is_untouched for each in progress(club, old)):
        raise ClubError(msg("hands have been entered in this round, so its tables stay"))


def _blank(event: ClubEvent, table: EventTable) -> Sheet:
    started = datetime.datetime.combine(event.about.date, datetime.datetime.now().time())
    settings = plain_settings(event.rules)
    return Sheet(players=table.players, settings=settings, started=started.replace(microsecond=0))


def _set(
    club: Club,
    event: ClubEvent,
    new: SetRound,
    old: SetRound | None,
) -> None:
    """The round and its drafts change in one step."""
    drafts: dict[str, Rewrite | None] = {table.draft: None for table in (old.tables if old else ())}
    for table in new.tables:
        sheet, was = changes.load_sheet(club, table.draft), club.drafts.load(table.draft)
        if sheet and old and table not in old.tables:
            sheet = replace(sheet, players=table.players)
        sheet = sheet or _blank(event, table)
        drafts[table.draft] = Rewrite(sheet, was, bool(sheet.ended))
    with club.database.writing() as db:
        decide_about(db, new)
        for draft, rewrite in drafts.items():
            rewrite_draft(db, draft, rewrite)
