"""The club's name, rules, seasons and password, and blank score sheets."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club
from analyzer.cli.options import AsJson, Force
from analyzer.cli.output import plain, print_json
from analyzer.files.outputs import Output
from parsers import PaifuError, load_rules
from parsers.dates import parse_date
from parsers.messages import joined, listed, msg, tr

if TYPE_CHECKING:
    from analyzer.club.store import Club


def settings(
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help=msg("The title of reports."))
    ] = None,
    min_games: Annotated[
        int | None, typer.Option(metavar="N", help=msg("The games that it takes to be ranked."))
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help=msg("That of its reports and its website."))
    ] = None,
    club: ClubFile = None,
) -> None:
    """Show the club's settings, or set its name, language and minimum of games."""
    sets = (name, min_games, language) != (None,) * 3
    opened = open_club(club, create=sets)
    if sets:
        with opened.database.together():
            if language is not None:
                opened.settings.set_language(language)
            if min_games is not None:
                opened.settings.set_min_games(min_games)
            if name is not None:
                opened.settings.set_name(name)
    shown = {
        tr("File"): str(opened.path.resolve()),
        tr("Name"): opened.settings.name or tr("not set"),
        tr("Games"): f"{opened.games.count():,}",
        tr("Rules"): _rules_of(opened),
        tr("Minimum games"): str(opened.settings.min_games),
        tr("Language"): opened.settings.language or tr("not set"),
        tr("Password"): tr("set") if opened.settings.has_password else tr("not set"),
    }
    from rich.cells import cell_len, set_cell_size

    for title, value in shown.items():
        print(set_cell_size(title, max(map(cell_len, shown)) + 2) + plain(value))


def rules(
    rules: Annotated[
        str | None,
        typer.Argument(metavar="[RULES]", help=msg("A preset or a TOML file of house rules.")),
    ] = None,
    rescore: Annotated[
        bool, typer.Option("--rescore", help=msg("Also for the sheets' games already in the club."))
    ] = False,
    club: ClubFile = None,
) -> None:
    """Show or set the rules for score sheets and games recorded at the table."""
    if rules is None and rescore:
        raise PaifuError(msg("--rescore needs the rules, as in `paifu club rules ema --rescore`"))
    choice = None if rules is None else load_rules(rules)
    opened = open_club(club, create=choice is not None)
    rescored = None
    if choice:
        with opened.database.together():
            rescored = opened.games.rescore_sheets(choice) if rescore else None
            opened.settings.set_rules(choice)
    print(tr("The club's rules: {rules_of}.", rules_of=_rules_of(opened)))
    if rescored:
        print(rescored.message)


def _rules_of(club: "Club") -> str:
    from analyzer.club.store.history_lines import described

    return listed(map(described, club.settings.rules)) if club.settings.rules else tr("not set")


def seasons(club: ClubFile = None, json: AsJson = False) -> None:
    """List the seasons."""
    found = open_club(club).seasons.all()
    for each in found:
        days = tr(
            "{start} to {end}", start=each.start or tr("the start"), end=each.end or tr("now")
        )
        print_json(each) if json else print(f"{days:<26}{plain(each.name)}")
    if not (found or json):
        print(tr("There are no seasons."))


def season(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    start: Annotated[
        str | None, typer.Option("--from", metavar="DAY", help=msg("Its first day."))
    ] = None,
    end: Annotated[
        str | None, typer.Option("--to", metavar="DAY", help=msg("Its last day."))
    ] = None,
    delete: Annotated[
        bool, typer.Option("--delete", help=msg("Delete it. Its games stay."))
    ] = False,
    club: ClubFile = None,
) -> None:
    """Add a season, give one new days, or delete one."""
    if delete == bool(start or end):
        raise PaifuError(msg("give either --delete, or --from, --to or both"))
    first, last = (parse_date(day).date() if day else None for day in (start, end))
    stored = open_club(club, create=not delete).seasons
    stored.delete(name) if delete else stored.set(name, first, last)
    seasons(club)


def password(
    remove: Annotated[bool, typer.Option("--remove", help=msg("Take the password away."))] = False,
    club: ClubFile = None,
) -> None:
    """Set the password that lets the organiser change a shared dashboard.

    It is asked for, or read from standard input, so that no shell history holds it.
    """
    opened = open_club(club, create=not remove)
    opened.database.check_writable()
    if remove:
        typed = None
    elif sys.stdin and sys.stdin.isatty():
        typed = typer.prompt(tr("New password"), hide_input=True, confirmation_prompt=True)
    else:
        typed = (
            sys.stdin.buffer.readline().decode(errors="replace").rstrip("\r\n") if sys.stdin else ""
        )
    opened.settings.set_password(typed)
    print(tr("The password is removed.") if remove else tr("The password is set."))


def sheets(
    forget: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=msg("Ask afresh about this one. Games stay.")),
    ] = None,
    club: ClubFile = None,
    json: AsJson = False,
) -> None:
    """List the score sheets whose answers the club remembers, or forget one."""
    from parsers.formats.sheets.telling import remembered

    stored = open_club(club).sheets
    known = stored.all()
    if forget:
        if forget > len(known):
            raise PaifuError(
                msg("there is no sheet {forget}. `paifu club sheets` lists them", forget=forget)
            )
        stored.forget(known[forget - 1])
        print(tr("Forgot the answers for {file}.", file=plain(known[forget - 1].file)))
        return
    for number, sheet in enumerate(known, 1):
        if json:
            print_json(sheet)
        else:
            print(plain(f"{number:>3}  {sheet.day}  {sheet.file}  {joined(remembered(sheet))}"))
    if not (known or json):
        print(tr("The club remembers no score sheet."))


def template(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=msg("totals, riichi or hong-kong."))],
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="OUT", help=msg("A .csv or .xlsx file."))
    ],
    force: Force = False,
) -> None:
    """Write a blank score sheet."""
    from parsers.formats.sheets import templates

    blank = templates.template(kind, workbook=output.lower().endswith(".xlsx"))
    Output(output, force).write(blank)
    print(tr("Wrote {output}.", output=plain(output)))
