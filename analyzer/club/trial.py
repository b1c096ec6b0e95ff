"""What an import would do, found by doing it to a scratch copy of the club."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from analyzer.club.importing import Outcome, SheetRead, Sheets, import_sources
from analyzer.club.kinds import GameKind
from analyzer.club.pages import tables
from analyzer.club.pages.table import Table
from analyzer.club.store import Club
from analyzer.club.store.listing import Game, listed_game
from analyzer.workers import Workers
from parsers.errors import ReadError
from parsers.files import reported
from parsers.messages import joined
from parsers.model.rules import Rules
from parsers.model.rules.presets import SANMA_SUFFIX, TITLES
from parsers.options import ReadOptions
from parsers.sheet_layout import Layout
from parsers.sources import Source

_STANDINGS = ("rank", "player", "games", "result", "penalties", "total", "average_place")


class Trial(NamedTuple):
    outcomes: list[Outcome]
    sheets: list[SheetRead]
    games: dict[int, Game]  # those of the sheets, as the club would have them
    new_members: list[str]
    standings: dict[GameKind, Table]  # for each kind of game that the files have
    games_in_all: int

    @property
    def rules(self) -> list[str]:
        """A sentence for each set that the sheets are read under."""
        records = (record for sheet in self.sheets for record in sheet.reading.games)
        return list(dict.fromkeys(_in_words(record.rules) for record in records))


def _in_words(rules: Rules) -> str:
    title = TITLES.get(rules.preset.removesuffix(SANMA_SUFFIX), rules.preset)
    return joined((title, rules.about_results()), ". ")


def try_import(
    path: Path,
    found: Iterable[Source | ReadError],
    options: ReadOptions,
    jobs: Workers = None,
    answers: Mapping[Source, Layout] | None = None,
    progress: Callable[[Iterator[Outcome]], Iterable[Outcome]] = iter,
) -> Trial:
    """The file at `path` is not changed, created or brought up to date."""
    read: list[SheetRead] = []
    with _copy_of(path) as club:
        before = {name for member in club.members.all() for name in (member.name, *member.aliases)}
        sheets = Sheets(answers or {}, watch=read.append)
        outcomes = list(progress(import_sources(club, found, options, jobs, sheets)))
        with club.database.reading() as db:
            shown = {each.game for sheet in read for each in sheet.outcomes if each.game}
            games = {game: listed_game(db, game) for game in shown}
        return Trial(
            outcomes,
            read,
            games,
            sorted(member.name for member in club.members.all() if member.name not in before),
            dict(_standings(club, {outcome.game for outcome in outcomes})),
            club.games.count(),
        )


@contextmanager
def _copy_of(path: Path) -> Iterator[Club]:
    with TemporaryDirectory(prefix="paifu-") as scratch:
        copy = Path(scratch, "trial")
        if path.exists():
            with reported(copy):
                Club(path, read_only=True).database.copy_to(copy)
        yield Club(copy, create=True)


def _standings(club: Club, games: set[int | None]) -> Iterator[tuple[GameKind, Table]]:
    data = club.data()
    played = set(data.games.loc[data.games["game"].isin(games), "kind"])
    for kind in (kind for kind in data.kinds if kind in played):
        table = tables.standings(data.select(kind))
        columns = [column for column in table.columns if column.key in _STANDINGS]
        yield kind, Table(table.title, table.frame, columns, table.note)
