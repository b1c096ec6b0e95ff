"""What the commands that use a club share. The store is imported only once one of them runs."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.output import complain, plain, with_progress
from analyzer.workers import Workers
from parsers import PaifuError
from parsers.messages import msg, tr, tr_n

if TYPE_CHECKING:
    from analyzer.club.store import Club

ClubFile = Annotated[
    str | None,
    typer.Option(
        "--club",
        metavar="FILE",
        help=msg("The club file. Left out: PAIFU_CLUB, or else the one in your data folder."),
    ),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help=msg("Do not ask first."))]

HOW_TO_SETTLE = msg(
    "`paifu club settle GAME --keep both` counts a held game beside the one that it is like; "
    "`--keep this` or `--keep other` counts only one. Where a member has two seats, use "
    "`paifu club correct` or `paifu club split`."
)


def open_club(path: str | None, *, create: bool = False) -> "Club":
    """The club, with the games that another version of Paifu stored made again."""
    from analyzer.club.store import Club

    def watch(games: list[int]) -> Iterator[int]:
        return with_progress(games, tr("games carried over"), len(games))

    club = Club(path, create=create, watch=watch)
    if club.writable and (stale := club.games.stale()):
        for _ in with_progress(
            club.games.rebuild(stale), tr("games brought up to date"), len(stale)
        ):
            pass  # one that fails stays stale, and whatever needs it will say so
    return club


def confirm(question: str) -> None:
    """Anything but a yes, such as a script's empty input, ends the command."""
    print(f"{plain(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n"):
        print(file=sys.stderr)
    if answer.strip().lower() not in ("y", "yes"):
        raise PaifuError(msg("nothing was changed. To go on, answer yes or give --yes"))


def tell_of_held_games(club: "Club") -> None:
    from analyzer.club.store.states import WAITING

    if held := club.games.count(*WAITING):
        print(
            tr_n(
                "Held for you to look at, and in no figure: {n:,} game. See `paifu club games "
                "--held`.",
                "Held for you to look at, and in no figure: {n:,} games. See `paifu club games "
                "--held`.",
                held,
            ),
            file=sys.stderr,
        )


def review_pending(club: "Club", jobs: Workers) -> int:
    pending, reviewed = club.reviews.pending(), 0
    for result in with_progress(club.reviews.fill(pending, jobs), msg("games"), len(pending)):
        if isinstance(result, int):
            reviewed += 1
        else:
            complain(str(result))
    return reviewed
