"""Listing, correcting and removing a club's games."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import (
    HOW_TO_SETTLE,
    ClubFile,
    Yes,
    confirm,
    open_club,
    review_pending,
    tell_of_held_games,
)
from analyzer.cli.options import AsJson, Jobs, RulesName
from analyzer.cli.output import Status, complain, paint, plain, print_json, with_progress
from parsers import PaifuError, load_rules
from parsers.dates import parse_date
from parsers.messages import msg, numeral, tr, tr_n

if TYPE_CHECKING:
    from analyzer.club.store.listing import Game

GameId = Annotated[int, typer.Argument(metavar="GAME", help=msg("From `paifu club games`."))]
GameIds = Annotated[
    list[int], typer.Argument(metavar="GAME...", help=msg("From `paifu club games`."))
]


class Kept(StrEnum):
    BOTH = "both"
    THIS = "this"
    OTHER = "other"


def games(
    text: Annotated[
        str, typer.Argument(metavar="[TEXT]", help=msg("Part of a name, date or file."))
    ] = "",
    removed: Annotated[
        bool, typer.Option("--removed", help=msg("List the removed games."))
    ] = False,
    held: Annotated[
        bool, typer.Option("--held", help=msg("List the games that wait for you to settle them."))
    ] = False,
    findings: Annotated[
        bool, typer.Option("--findings", help=msg("Only games with findings."))
    ] = False,
    club: ClubFile = None,
    json: AsJson = False,
) -> None:
    """List the games with their numbers, the newest last."""
    from analyzer.club.search import matcher
    from analyzer.club.store.states import WAITING, State

    opened = open_club(club)
    states = [*([State.REMOVED] * removed), *(WAITING if held else ())]
    matches = matcher(text, opened.members.all())
    found = [g for g in opened.games.find(*states) if matches(g) and (g.findings or not findings)]
    for game in reversed(found):
        if json:
            print_json(game)
            continue
        _print_game(game)
        if game.like:
            _print_game(opened.games.get(game.like))
            print()
    if not json:
        print(tr_n("{n:,} game", "{n:,} games", len(found)))
        print(HOW_TO_SETTLE) if held and found else tell_of_held_games(opened)


def _figure(score: int | None, result: float | None) -> str:
    if score is not None:
        return f" {numeral(score)}"
    return "" if result is None else f" {result:+g}"


def _print_game(game: "Game") -> None:
    seats = (
        f"{name or '?'}{_figure(score, result)}"
        for name, score, result in zip(game.players, game.scores, game.results, strict=True)
    )
    marks = (
        [paint(tr_n("{n:,} finding", "{n:,} findings", game.findings), "red")]
        if game.findings
        else []
    )
    marks += [tr("unfinished")] * (not game.finished) + [tr("corrected")] * bool(game.correction)
    day = game.date.date().isoformat() if game.date else tr("no date")
    print(
        f"{game.id:>5}  {day:<10}  {plain(' / '.join(seats))}  ({', '.join([game.rules, *marks])})"
    )
    if not (game.counts or game.removed):
        print(paint(" " * 7 + tr("Not counted. {why_not}", why_not=plain(game.why_not)), "yellow"))


def correct(
    game: GameId,
    date: Annotated[
        str | None, typer.Option(metavar="DAY", help=msg("Such as 2026-09-03."))
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=msg("Once for each seat, in order."))
    ] = None,
    score: Annotated[
        list[int] | None,
        typer.Option(metavar="POINTS", help=msg("Once for each seat, without uma.")),
    ] = None,
    rules: RulesName = None,
    reason: Annotated[
        str | None, typer.Option(metavar="TEXT", help=msg('Kept with the game; "" clears it.'))
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help=msg("Go back to what was recorded."))
    ] = False,
    club: ClubFile = None,
) -> None:
    """Correct a game's date, names, final scores or rules. The original is kept."""
    if undo == bool(date or player or score or rules or (reason is not None and not undo)):
        raise PaifuError(
            msg("give either --undo, or any of --date, --player, --score, --rules and --reason")
        )
    stored = open_club(club).games
    if undo:
        stored.undo_correction(game)
    else:
        stored.correct(
            game,
            date=parse_date(date) if date else None,
            players=player or None,
            scores=score or None,
            rules=load_rules(rules) if rules else None,
            reason=reason,
        )
    _print_game(stored.get(game))


def remove(games: GameIds, club: ClubFile = None) -> None:
    """Take games out of every figure. `restore` brings them back."""
    open_club(club).games.remove(*games)
    numbers = " ".join(map(str, games))
    print(
        tr_n(
            "Removed {n:,} game. To undo: paifu club restore {numbers}",
            "Removed {n:,} games. To undo: paifu club restore {numbers}",
            len(set(games)),
            numbers=numbers,
        )
    )


def restore(games: GameIds, club: ClubFile = None) -> None:
    """Bring removed games back."""
    stored = open_club(club).games
    stored.restore(*games)
    restored = [stored.get(game) for game in dict.fromkeys(games)]
    print(
        tr_n("Restored {n:,} game.", "Restored {n:,} games.", sum(game.counts for game in restored))
    )
    for game in restored:
        if not game.counts:
            _print_game(game)


def settle(
    game: GameId,
    keep: Annotated[
        Kept,
        typer.Option(
            case_sensitive=False,
            help=msg("both: they are two games. this, other: they are one, as that copy has it."),
        ),
    ],
    club: ClubFile = None,
) -> None:
    """Say whether a held game is one that the club had already."""
    stored = open_club(club).games
    other = stored.answer(game, keep.value)
    for each in (game, other):
        _print_game(stored.get(each))


def erase(game: GameId, club: ClubFile = None, yes: Yes = False) -> None:
    """Erase a game for good. It cannot be brought back, and imports leave it out."""
    opened = open_club(club)
    _print_game(opened.games.get(game))
    if not yes:
        confirm(tr("Erase game {game} for good?", game=game))
    opened.erase_game(game)
    print(
        tr(
            "Erased game {game}. Backups, exports and reports made before now still have it.",
            game=game,
        )
    )


def review(club: ClubFile = None, jobs: Jobs = None) -> None:
    """Review the logs that have no notes yet. It may be stopped and run again."""
    print(
        tr_n("Reviewed {n:,} game.", "Reviewed {n:,} games.", review_pending(open_club(club), jobs))
    )


def rebuild(club: ClubFile = None, jobs: Jobs = None) -> None:
    """Referee every game again, from the records that the club keeps."""
    from analyzer.club.store import Club
    from analyzer.club.store.states import State

    stored = Club(club).games
    games, failed = stored.ids(*State), 0
    for result in with_progress(stored.rebuild(games, jobs), msg("games"), len(games)):
        if isinstance(result, PaifuError):
            complain(str(result))
            failed += 1
    print(tr_n("Rebuilt {n:,} game.", "Rebuilt {n:,} games.", len(games) - failed))
    raise typer.Exit(Status.UNUSABLE if failed else Status.FINE)
