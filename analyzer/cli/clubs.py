"""What the commands that use a club share. The store is imported only once one of them runs."""

from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.output import complain, with_progress
from analyzer.workers import Workers

if TYPE_CHECKING:
    from analyzer.club.store import Club

ClubFile = Annotated[
    str | None,
    typer.Option(
        "--club",
        metavar="FILE",
        help="The club file. Left out: PAIFU_CLUB, or else the one in your data folder.",
    ),
]


def open_club(path: str | None, *, create: bool = False) -> "Club":
    """The club, with the games that another version of Paifu stored made again."""
    from analyzer.club.store import Club

    club = Club(path, create=create)
    if club.writable and (stale := club.games.stale()):
        for _ in with_progress(club.games.rebuild(stale), "games brought up to date", len(stale)):
            pass  # one that fails stays stale, and whatever needs it will say so
    return club


def review_pending(club: "Club", jobs: Workers) -> int:
    pending, reviewed = club.reviews.pending(), 0
    for result in with_progress(club.reviews.fill(pending, jobs), "games", len(pending)):
        if isinstance(result, int):
            reviewed += 1
        else:
            complain(str(result))
    return reviewed
