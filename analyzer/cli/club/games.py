"""Listing, correcting and removing a club's games."""

from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club, review_pending
from analyzer.cli.options import AsJson, Jobs, RulesName
from analyzer.cli.output import Status, complain, paint, plain, print_json, with_progress
from analyzer.engine.words import counted
from parsers import PaifuError, load_rules
from parsers.dates import parse_date

if TYPE_CHECKING:
    from analyzer.club.store.games import Game

GameIds = Annotated[list[int], typer.Argument(metavar="GAME...", help="From `paifu club games`.")]


def games(
    text: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="Part of a name, date or file.")
    ] = "",
    removed: Annotated[bool, typer.Option("--removed", help="List the removed games.")] = False,
    findings: Annotated[bool, typer.Option("--findings", help="Only games with findings.")] = False,
    club: ClubFile = None,
    json: AsJson = False,
) -> None:
    """List the games with their numbers, the newest last."""
    found = open_club(club).games.find(text, removed=removed, with_findings=findings)
    for game in reversed(found):
        print_json(game) if json else _print_game(game)
    if not json:
        print(counted(len(found), "game"))


def _figure(score: int | None, result: float | None) -> str:
    if score is not None:
        return f" {score:,}"
    return "" if result is None else f" {result:+g}"


def _print_game(game: "Game") -> None:
    seats = (
        f"{name or '?'}{_figure(score, result)}"
        for name, score, result in zip(game.players, game.scores, game.results, strict=True)
    )
    marks = [paint(counted(game.findings, "finding"), "red")] if game.findings else []
    marks += ["unfinished"] * (not game.finished) + ["corrected"] * bool(game.correction)
    day = game.date.date().isoformat() if game.date else "no date"
    print(
        f"{game.id:>5}  {day:<10}  {plain(' / '.join(seats))}  ({', '.join([game.rules, *marks])})"
    )


def correct(
    game: Annotated[int, typer.Argument(metavar="GAME", help="From `paifu club games`.")],
    date: Annotated[str | None, typer.Option(metavar="DAY", help="Such as 2026-09-03.")] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Once for each seat, in order.")
    ] = None,
    score: Annotated[
        list[int] | None, typer.Option(metavar="POINTS", help="Once for each seat, without uma.")
    ] = None,
    rules: RulesName = None,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Kept with the game.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Go back to what was recorded.")] = False,
    club: ClubFile = None,
) -> None:
    """Correct a game's date, names, final scores or rules. The original is kept."""
    if undo == bool(date or player or score or rules):
        raise PaifuError("give either --undo, or any of --date, --player, --score and --rules")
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
    print(f"Removed {counted(len(set(games)), 'game')}. To undo: paifu club restore {numbers}")


def restore(games: GameIds, club: ClubFile = None) -> None:
    """Bring removed games back."""
    open_club(club).games.restore(*games)
    print(f"Restored {counted(len(set(games)), 'game')}.")


def review(club: ClubFile = None, jobs: Jobs = None) -> None:
    """Review the logs that have no notes yet. It may be stopped and run again."""
    print(f"Reviewed {counted(review_pending(open_club(club), jobs), 'game')}.")


def rebuild(club: ClubFile = None, jobs: Jobs = None) -> None:
    """Referee every game again, from the originals that the club keeps."""
    from analyzer.club.store import Club

    stored = Club(club).games
    games, failed = stored.ids(), 0
    for result in with_progress(stored.rebuild(games, jobs), "games", len(games)):
        if isinstance(result, PaifuError):
            complain(str(result))
            failed += 1
    print(f"Rebuilt {counted(len(games) - failed, 'game')}.")
    raise typer.Exit(Status.UNUSABLE if failed else Status.FINE)
