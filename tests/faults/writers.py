"""Everything in Paifu that writes, each with an input small enough to be killed many times."""

import contextlib
import os
import random
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from msgspec.structs import replace

import parsers
from analyzer import workers
from analyzer.archive import writing
from analyzer.club.exporting import UNFINISHED
from analyzer.club.importing import import_sources
from analyzer.club.store import Club
from analyzer.events import clocks, passes, rounds
from analyzer.events.seating import Method
from dashboards.components.scorepad.requests import about_game
from dashboards.server import clubs
from parsers import links
from parsers.sources import find
from sample_logs import Sample
from tests.cli.run import paifu
from tests.conftest import ROOT
from tests.events import KEY, new_event, ron, send
from tests.faults.killing import Writer
from tests.faults.looking import club_in, contents, parts_in, tables_of
from tests.parsers.sheets import GAME_HEADER, SHEETS

CLUB = "club.sqlite"
SAMPLES, FIRST_RELEASE = ROOT / "sample_logs", ROOT / "tests" / "fixtures" / "version-1"
LOGS = ("logs/1.json", "logs/2.json")
PLAYERS = ["Ann", "Bo", "Cy", "Di"]
TWINS = GAME_HEADER + "2026-10-01,Aiko,42100,Chen,31000,Emi,28900,Zebedee,18000\n" * 2

the_club = partial(club_in, CLUB)


def run(*arguments):
    done = paifu(*arguments)
    assert done.status == 0, done.err


def once(work):
    """A write of one step. Its ids are the same each time, so that two runs can be compared."""

    def write():
        rng = random.Random(0)
        with patch("secrets.token_bytes", lambda size: rng.randbytes(size or 32)):
            work()
        yield

    return write


def command(*arguments):
    return once(partial(run, *arguments))


def step(change):
    return once(lambda: change(Club(CLUB)))


def remembering(function, write):
    """A slow function that only works out what to write runs once for its text arguments."""
    slow, results = resolve_name(function), {}

    def quick(*arguments):
        if (key := tuple(each for each in arguments if isinstance(each, str))) not in results:
            result = slow(*arguments)
            results[key] = list(result) if isinstance(result, Iterator) else result
        return results[key]

    def quickly():
        with patch(function, quick):
            yield from write()

    return quickly


def logs():
    """Of one hand each."""
    game = parsers.read(SAMPLES / "riichi.json")
    unfinished = {"finished": False, "final_scores": None, "final_results": None}
    for name, sample in zip(LOGS, (game, parsers.read(SAMPLES / "mistakes.json")), strict=True):
        parsers.write(replace(sample, hands=sample.hands[:1], **unfinished), name)


def club(*commands):
    """Six games, of which the last two are twins, and then what the commands make of them."""

    def prepare():
        Path("twins.csv").write_text(TWINS)
        run("import", SHEETS / "totals-row-per-game.csv", SHEETS / "hands-riichi.csv", "twins.csv")
        for each in commands:
            each() if callable(each) else run(*each.split())

    return prepare


def decision(words, *earlier, look=the_club):
    return Writer(club(*earlier), command("club", *words.split()), look, again=False)


def importing(*paths):
    return lambda: import_sources(Club(CLUB, create=True), find(paths), jobs=1)


def an_export_and_no_club():
    club("club remove 1", "club merge Ben Benoît", "club correct 5 --date 2026-10-02")()
    run("export", "-o", "out")
    Path(CLUB).unlink()


def a_mended_sheet():
    Path("twins.csv").write_text(TWINS.replace("31000,Emi,28900", "28900,Emi,31000", 1))


def a_held_game():
    Path("other.csv").write_text(
        GAME_HEADER + "2026-09-17,Dara,55300,Chen,-2300,Emma,36000,Aiko,31000"
    )
    run("import", "other.csv")


def old_traces():
    """Most builds of SQLite leave what was deleted in the file's free pages."""
    with contextlib.closing(sqlite3.connect(CLUB, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO drafts VALUES ('old', '', ?)", ("Zebedee " * 5000,))
        db.execute("DELETE FROM drafts")


def the_club_and_its_traces():
    return the_club() | {"traces": b"Zebedee " * 2 in Path(CLUB).read_bytes()}


def stale():
    with Club(CLUB).database.writing() as db:
        db.execute("UPDATE games SET version = 'old' WHERE id > 3")


def reviewing():
    reviews = Club(CLUB).reviews
    return reviews.fill(reviews.pending(), jobs=1)


def rebuilding():
    games = Club(CLUB).games
    return games.rebuild(games.stale(), jobs=1)


def recording():
    """A phone sends each change until it hears that it is done."""
    hands = [ron(1, 0), ron(2, 3)]
    start = {
        "players": PLAYERS,
        "rules": "ema",
        "length": "east-south",
        "started": "2026-10-01T19:00:00",
    }
    changes = (
        {"do": "start", **start},
        {"do": "enter", "hand": "handnumber1", "entry": hands[0], "after": []},
        {"do": "enter", "hand": "handnumber2", "entry": hands[1], "after": ["handnumber1"]},
        {"do": "finish", "hands": hands},
        {"do": "reopen"},
        {"do": "delete", "hand": "handnumber2", "was": hands[1]},
        {"do": "finish", "hands": hands[:1]},
    )
    for number, change in enumerate(changes):
        sent = {"draft": "tablenumber1", "unsent": [{"id": f"changenumber{number}", **change}]}
        answer = about_game(Club(CLUB), sent)
        assert answer.get("done") == [f"changenumber{number}"], answer.get("refusal") or answer
        yield


def an_event(club):
    new_event(club, [*PLAYERS, "Ed", "Flo", "Gus", "Hal"])


def seat(club):
    rounds.seat(club, KEY, Method.FEWEST_REPEATS)


def open_round(club):
    return club.events.get(KEY).open_round


def exchange(club):
    rounds.exchange(club, KEY, *(table.players[0] for table in open_round(club).tables))


def extend_clock(club):
    played = open_round(club)
    clocks.change_clock(club, played, lambda clock: clock.extended(played.tables[0].draft, 5))


def play(club):
    for table in open_round(club).tables:
        send(club, table.draft, "finish", hands=[], scores=[45_000, 32_000, 28_000, 15_000])


def in_an_event(change, *earlier):
    def prepare():
        opened = Club(CLUB, create=True)
        for each in earlier:
            each(opened)

    return Writer(prepare, step(change), the_club, again=False)


def the_club_and_its_copy():
    """What a restore replaces is in its place, or else is kept."""
    found = the_club()
    kept = [tables_of(file) for file in Path().glob("club-before-restore-*.sqlite")]
    assert any(len(each["games"]) == 7 for each in (found, *kept))
    return found


def damage():
    Path(CLUB).write_bytes(b"damaged" + Path(CLUB).read_bytes()[7:])


def the_damaged_club_or_its_copy():
    damaged = [file for file in Path().glob("club*.sqlite") if b"damaged" in file.read_bytes()]
    assert damaged
    return contents(CLUB) if Path(CLUB) in damaged else the_club()


def output(words, name, slow=None):
    """A command that replaces what it wrote while the club was empty."""
    words = f"{words} -o {name}"

    def prepare():
        Club(CLUB, create=True)
        run(*words.split())
        club()()

    look = partial(club_in if name.endswith(".sqlite") else contents, name)
    write = command(*words.split())
    return Writer(prepare, remembering(slow, write) if slow else write, look)


def exporting(*earlier):
    """Between the old parts and the new, the folder must say so to whoever reads it."""
    mark = Path("out", UNFINISHED)

    def look():
        if not mark.exists():
            return contents("out")
        assert UNFINISHED in paifu("import", "out", "--dry-run").err
        return "unfinished"

    def marking():
        mark.parent.mkdir(exist_ok=True)
        mark.touch()

    prepare = club("club remove 1", *earlier)
    return Writer(prepare, command("export", "-o", "out"), look, prefixes=(marking,))


def simulating(games):
    return partial(run, "simulate", "--rules", "short.toml", "--games", games, "-o", "out")


def short_rules():
    Path("short.toml").write_text('preset = "tenhou"\nlength = "one-hand"\n')


def tabling(*more, source="logs"):
    return partial(run, "tables", source, "-o", "out", *more)


def fetching():
    with patch("parsers.links._download", return_value=(SAMPLES / "tenhou.xml").read_bytes()):
        list(links.fetch_all(["https://tenhou.net/0/?log=2026010100gm-00a9-0000-0123abcd"]))


def building_the_demo():
    with patch.object(clubs, "SEASON", Sample("typed.json", "", "")):
        clubs._build_demo(Path("demo.sqlite"))


WRITERS = {
    "import into a new club": Writer(logs, importing("logs"), the_club),
    "import": Writer(club(logs), importing("logs", SHEETS / "hands-hong-kong.csv"), the_club),
    "import a mended sheet": Writer(club(a_mended_sheet), command("import", "twins.csv"), the_club),
    "import an export": Writer(
        an_export_and_no_club,
        lambda: (each for each in importing("out")() if each.status != "skipped"),
        the_club,
    ),
    "remove": decision("remove 1 2"),
    "bring back": decision("restore 1 2", "club remove 1 2"),
    "correct": decision("correct 4 --date 2026-09-25 --rules wrc"),
    "settle": decision("settle 7 --keep this", a_held_game),
    "merge": decision("merge Emi 絵美"),
    "split": decision("split 絵美", "club merge Emi 絵美"),
    "penalise": decision("penalise Aiko 20 --reason late --date 2026-09-03"),
    "season": decision("season Autumn --from 2026-09-01"),
    "undo": decision("history --undo 1"),
    "settings": decision("settings --name Gates --min-games 2"),
    "rescore": decision("rules wrc --rescore"),
    "erase a game": decision("erase 4 --yes", old_traces, look=the_club_and_its_traces),
    "erase a name": decision("forget Zebedee --yes", old_traces, look=the_club_and_its_traces),
    "reviews": Writer(club(logs, "import logs"), reviewing, the_club),
    "rebuild": Writer(club(stale), rebuilding, the_club),
    "carry over": Writer(
        partial(shutil.copyfile, FIRST_RELEASE / "eventful.sqlite", CLUB),
        step(id),
        partial(tables_of, CLUB),
    ),
    "score pad": Writer(club(), recording, the_club),
    "new event": in_an_event(an_event),
    "seat a round": in_an_event(seat, an_event),
    "exchange seats": in_an_event(exchange, an_event, seat),
    "clock": in_an_event(extend_clock, an_event, seat),
    "table link": in_an_event(lambda club: passes.key_for(club, "table"), an_event, seat),
    "confirm a round": in_an_event(lambda club: rounds.confirm(club, KEY), an_event, seat, play),
    "backup": output("backup", name="backup.sqlite"),
    "restore": Writer(
        club("backup -o backup.sqlite", f"import {SHEETS / 'hands-hong-kong.csv'}"),
        command("restore", "backup.sqlite", "--yes"),
        the_club_and_its_copy,
    ),
    "restore a damaged club": Writer(
        club("backup -o backup.sqlite", damage),
        command("restore", "backup.sqlite", "--yes"),
        the_damaged_club_or_its_copy,
    ),
    "first export": exporting(),
    "export": exporting("export -o out", "club remove 2"),
    "report as html": output(
        "report", name="report.html", slow="analyzer.club.reports.html_report"
    ),
    "report as xlsx": output(
        "report", name="report.xlsx", slow="analyzer.club.reports.xlsx_report"
    ),
    "site": output("site --force", name="site.zip", slow="dashboards.site.pages.Site._pages"),
    "convert": Writer(
        lambda: (logs(), run("convert", LOGS[0], "-o", "game.json")),
        command("convert", LOGS[1], "-o", "game.json", "--force"),
        partial(contents, "game.json"),
    ),
    "template": Writer(
        tuple,
        command("club", "template", "riichi", "-o", "a.xlsx", "--force"),
        partial(contents, "a.xlsx"),
    ),
    "simulate": Writer(
        short_rules, once(simulating(2)), partial(contents, "out"), prefixes=(simulating(1),)
    ),
    "tables": Writer(
        logs, once(tabling()), partial(parts_in, "out"), prefixes=(tabling(source=LOGS[0]),)
    ),
    "tables anew": Writer(
        lambda: (logs(), tabling(source=LOGS[1])()),
        once(tabling("--restart")),
        partial(parts_in, "out"),
        prefixes=(partial(shutil.rmtree, "out"), tabling("--restart", source=LOGS[0])),
    ),
    "the demo club": Writer(
        tuple, once(building_the_demo), partial(club_in, "demo.sqlite"), again=False
    ),
    "a linked log": Writer(tuple, once(fetching), partial(contents, "data")),
}


def set_up(scratch):
    """For a process that does nothing else."""
    os.environ |= {"PAIFU_CLUB": CLUB}
    os.environ["XDG_DATA_HOME"] = str(Path(scratch, "work", "data"))
    tempfile.tempdir = tempfile.mkdtemp(dir=scratch)
    # Reports carry the day, so it is made noon.
    os.environ["TZ"] = f"NOON{time.gmtime().tm_hour - 12:+}"
    time.tzset()
    # Every game is a transaction or a part of its own, and no worker is started.
    workers.in_batches.__defaults__ = (0, 1)
    workers.core_count = lambda: 1
    writing._PART_GAMES = 1
