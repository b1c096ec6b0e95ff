"""`paifu stats` and `paifu report`"""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club, tell_of_held_games
from analyzer.cli.options import AsJson, Force
from analyzer.cli.output import paint, plain, print_json
from analyzer.cli.wording import told_language
from analyzer.club.kinds import GameKind
from analyzer.files.outputs import Output
from parsers.messages import COMMA, joined, language, listed, msg, msg_in, speaking, tr, tr_n

if TYPE_CHECKING:
    from analyzer.club.data import ClubData
    from analyzer.club.pages.table import Table
    from analyzer.club.store import Club

Game = Annotated[
    GameKind | None,
    typer.Option(case_sensitive=False, help=msg("The kind of game; they never mix.")),
]
SeasonName = Annotated[
    str | None, typer.Option("--season", metavar="NAME", help=msg("Only the games of this season."))
]
PlayerName = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help=msg("One member, in detail."))
]


def stats(
    club: ClubFile = None,
    game: Game = None,
    season: SeasonName = None,
    min_games: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help=msg("Leave out players with fewer games.")),
    ] = None,
    player: PlayerName = None,
    json: AsJson = False,
) -> None:
    """Show the standings and each player's figures: for riichi, if the club has played it."""
    from analyzer.club.kinds import KIND_NAMES
    from analyzer.club.pages import tables
    from analyzer.club.reports.lines import player_lines

    opened = open_club(club)
    everything, player = _load(opened, player)
    period = everything.select(season=season)
    data = period.select(game or (period if period.kinds else everything).usual_kind)
    standings = tables.standings(data, min_games)
    rows = standings.frame[standings.frame["games"] >= (min_games or 0)]
    rows = rows if player is None else rows[rows["player"] == player]
    if rows.empty:
        games = tr("{kind_names} games", kind_names=KIND_NAMES[data.kind])
        games = (
            tr("{min_games} or more {games}", min_games=min_games, games=games)
            if min_games
            else games
        )
        games = (
            tr("{games} in {name}", games=games, name=plain(data.season.name))
            if data.season
            else games
        )
        told = (
            tr("{player} has not played {games}.", player=plain(player), games=games)
            if player
            else tr("Nobody has played {games}.", games=games)
        )
        print(told, file=sys.stderr)
    elif json:
        for line in player_lines(data, rows):
            print_json(line)
    else:
        _print_for_people(data, replace(standings, frame=rows), player)
    if game is None and (others := [kind for kind in period.kinds if kind is not data.kind]):
        options = listed(f"--game {other}" for other in others)  # English: an option
        print(tr("There is more with {options}.", options=options), file=sys.stderr)
    tell_of_held_games(opened)


def report(
    output: Annotated[
        str,
        typer.Option("--output", "-o", metavar="OUT", help=msg("An .html or .xlsx file to write.")),
    ],
    club: ClubFile = None,
    game: Game = None,
    season: SeasonName = None,
    player: PlayerName = None,
    force: Force = False,
) -> None:
    """Write a report on the club or on one player, to send or to print."""
    from analyzer.club.reports import write_report

    opened = open_club(club)
    data, player = _load(opened, player)
    data = data.select(game, season)
    with speaking(told_language() or opened.settings.language or language()):
        write_report(data, Output(output, force, club=opened.path), player, opened.settings.id)
    print(tr("Wrote {output}.", output=plain(output)), file=sys.stderr)
    tell_of_held_games(opened)
    if pending := int(data.games["game"].isin(opened.reviews.pending()).sum()):
        missing = tr_n(
            "It lacks the mistakes of {n:,} game", "It lacks the mistakes of {n:,} games", pending
        )
        print(
            tr("{missing}: run `paifu club review`, then write it again.", missing=missing),
            file=sys.stderr,
        )


def _load(club: "Club", player: str | None) -> tuple["ClubData", str | None]:
    """The club's games, and the member who goes by that name."""
    data = club.data()
    return data, None if player is None else data.member(player)


def _print_for_people(data: "ClubData", standings: "Table", player: str | None) -> None:
    from analyzer.club.kinds import KIND_NAMES
    from analyzer.club.pages import tables
    from analyzer.club.pages.scope import coverage

    season = data.season.name if data.season else ""
    print(paint(plain(joined((data.name, season, KIND_NAMES[data.kind]), COMMA)), "bold"))
    print(coverage(data, player), standings.note, sep="\n")
    print_table(replace(standings, columns=[c for c in standings.columns if c.key in _STANDINGS]))
    if player is not None:
        figures = tables.figures(data, player)
        print_table(replace(figures, columns=figures.columns[:-1]), intervals=True)
        return
    rates = tables.player_figures(data, tables.MAIN_FIGURES)
    ranked = rates.frame[rates.frame["player"].isin(standings.frame["player"])]
    if len(ranked):
        short = [c._replace(heading=_SHORT.get(c.key, c.heading)) for c in rates.columns]
        print_table(replace(rates, frame=ranked, columns=short))
    print()
    print(tr("A dash means not recorded. --player NAME gives every figure with its 95% interval."))


_SHORT = {
    "win_rate": msg_in("a rate", "Win"),
    "deal_in_rate": msg_in("a rate", "Deal-in"),
    "riichi_rate": msg_in("a rate", "Riichi"),
    "call_rate": msg_in("a rate", "Call"),
    "tsumo_rate": msg_in("a rate", "Tsumo"),
    "average_win": msg("Avg win"),
    "average_deal_in": msg("Avg deal-in"),
}
_STANDINGS = {"rank", "player", "games", "result", "penalties", "total", "average_place", "rating"}
_STANDINGS |= {f"place_{place}" for place in range(1, 5)}


def print_table(table: "Table", intervals: bool = False) -> None:
    from rich.cells import cell_len

    rows = list(table.rows())
    columns = []
    for number, column in enumerate(table.columns):
        cells = [row[number] for row in rows]
        columns.append(([str(column.heading), *(plain(cell.text) for cell in cells)], column.unit))
        if intervals and column.interval:
            columns.append(([tr("95% interval"), *(cell.range for cell in cells)], None))
    padded = []
    for texts, is_number in columns:
        width = max(map(cell_len, texts))
        gaps = ((text, " " * (width - cell_len(text))) for text in texts)
        padded.append([gap + text if is_number else text + gap for text, gap in gaps])
    heading, *lines = ("  ".join(line).rstrip() for line in zip(*padded, strict=True))
    print("", paint(heading, "dim"), *lines, sep="\n")
