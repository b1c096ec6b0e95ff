"""Members, their aliases and their penalties."""

from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import ClubFile, Yes, confirm, open_club
from analyzer.cli.options import AsJson
from analyzer.cli.output import plain, print_json
from analyzer.club.kinds import GameKind
from parsers.dates import parse_date
from parsers.messages import COMMA, joined, listed, msg, tr, tr_n

if TYPE_CHECKING:
    from analyzer.club.store.members import Member, Members
    from analyzer.club.store.penalties import Penalty


def members(club: ClubFile = None, json: AsJson = False) -> None:
    """List the members, with their games and aliases."""
    stored = open_club(club).members
    found = stored.all()
    for member in found:
        print_json(member) if json else _print_member(member)
    if not json:
        print(tr_n("{n:,} member", "{n:,} members", len(found)))
        for names in stored.lookalikes():
            print(tr("These look alike: {names}.", names=plain(listed(names))))


def _print_member(member: "Member") -> None:
    name = (
        tr("{name} (also {aliases})", name=member.name, aliases=joined(member.aliases, COMMA))
        if member.aliases
        else member.name
    )
    games = tr_n("{n:,} game", "{n:,} games", member.games)
    print(f"{games:>12}  {plain(name)}")


def merge(
    member: Annotated[
        str, typer.Argument(metavar="MEMBER", help=msg("The name to show. It may be new."))
    ],
    aliases: Annotated[
        list[str], typer.Argument(metavar="ALIAS...", help=msg("Their other names."))
    ],
    club: ClubFile = None,
) -> None:
    """Count several names as one member, or rename a member."""
    stored = open_club(club).members
    _print_named(stored, stored.merge(member, aliases))


def _print_named(stored: "Members", name: str) -> None:
    for merged in stored.all():
        if merged.name == name:
            _print_member(merged)


def rename(
    old: Annotated[str, typer.Argument(metavar="MEMBER")],
    new: Annotated[str, typer.Argument(metavar="NAME", help=msg("No other member may have it."))],
    club: ClubFile = None,
) -> None:
    """Give a member another name. The old one becomes an alias."""
    stored = open_club(club).members
    _print_named(stored, stored.rename(old, new))


def forget(
    member: Annotated[str, typer.Argument(metavar="MEMBER")],
    club: ClubFile = None,
    yes: Yes = False,
) -> None:
    """Erase a member's name for good. Their games stay, so that nobody's figures change."""
    opened = open_club(club)
    if not yes:
        confirm(tr("Erase the name {member}, with its aliases, for good?", member=member))
    print(
        tr(
            "The member is now {erase_name}. Backups, exports and reports made before now still "
            "have the name.",
            erase_name=opened.erase_name(member),
        )
    )


def split(alias: Annotated[str, typer.Argument(metavar="ALIAS")], club: ClubFile = None) -> None:
    """Make an alias a member of its own again."""
    member = open_club(club).members.split(alias)
    print(plain(tr("{alias} and {member} are separate members again.", alias=alias, member=member)))


def penalties(club: ClubFile = None, json: AsJson = False) -> None:
    """List the penalties, the cancelled ones too."""
    found = open_club(club).penalties.all()
    for penalty in found:
        print_json(penalty) if json else _print_penalty(penalty)
    if not (found or json):
        print(tr("There are no penalties."))


def _print_penalty(penalty: "Penalty") -> None:
    about = f"{penalty.player} -{penalty.points:,.10g} ({penalty.kind}): {penalty.reason}"
    about = tr("cancelled: {about}", about=about) if penalty.cancelled else about
    print(f"{penalty.id:>5}  {penalty.date}  {plain(about)}")


def penalise(
    player: Annotated[str, typer.Argument(metavar="MEMBER")],
    points: Annotated[
        float, typer.Argument(metavar="POINTS", help=msg("To take off. In riichi, 20 is 20,000."))
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help=msg("Shown with the penalty."))],
    date: Annotated[
        str | None, typer.Option(metavar="DAY", help=msg("It decides the season. Left out: today."))
    ] = None,
    game: Annotated[
        GameKind | None,
        typer.Option(case_sensitive=False, help=msg("Left out: the kind that they play most.")),
    ] = None,
    club: ClubFile = None,
) -> None:
    """Take points off a member's total."""
    stored = open_club(club).penalties
    day = parse_date(date).date() if date else None
    number = stored.add(player, points, reason, date=day, kind=game)
    _print_penalty(next(penalty for penalty in stored.all() if penalty.id == number))


def cancel(
    penalty: Annotated[
        int, typer.Argument(metavar="PENALTY", help=msg("From `paifu club penalties`."))
    ],
    club: ClubFile = None,
) -> None:
    """Cancel a penalty. It stays on the list."""
    open_club(club).penalties.cancel(penalty)
    print(tr("Cancelled penalty {penalty}.", penalty=penalty))
