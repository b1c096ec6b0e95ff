"""Whatever an organiser does, in any order, the club agrees with a simple model of it."""

import copy
import datetime
import itertools
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import parsers
from analyzer.club.store import Club, ClubError, backups
from analyzer.club.store.states import WAITING
from tests.analyzer.club.store.clubs import exported, imported, sheet

pytestmark = pytest.mark.slow

PEOPLE = ("Aiko", "Ben", "Chen", "Dara", "Emi", "Fay", "Gus", "Hana", "Ivo", "Jun")
# The starting points, and what each place adds to a gain at the table.
RULES = {"ema": (30000, (15, 5, -5, -15)), "m-league": (25000, (45, 5, -15, -35))}
SOME = st.integers(0, 999)
PARTS = st.sampled_from(["names", "nets", "day"])


class Row(NamedTuple):
    day: datetime.date
    names: tuple[str, ...]
    nets: tuple[int, ...]


class Model:
    """A list of entries, each in force or not, and the games that follow by plain reading."""

    def __init__(self):
        self.entries = []
        self.undone = set()
        self.games = 0

    def of_kind(self, *kinds):
        numbered = enumerate(self.entries, 1)
        return [entry for n, entry in numbered if entry[0] in kinds and n not in self.undone]

    def recorded(self):
        return {game: row for _, rows in self.of_kind("import") for game, row in rows.items()}

    def last_told(self):
        """As `recorded`, with the games whose import is undone."""
        every = (entry[1] for entry in self.entries if entry[0] == "import")
        return {game: row for rows in every for game, row in rows.items()} | self.recorded()

    def member(self, name):
        above = {}

        def top(name):
            return top(above[name]) if name in above else name

        for kind, *names in self.of_kind("merge", "split"):
            if kind == "split":
                above.pop(names[0], None)
            elif (other := top(names[1])) != names[0]:
                if top(names[0]) == other:
                    del above[names[0]]
                above[other] = names[0]
        return top(name)

    def shown(self):
        rows = self.recorded()
        for _, game, part, value in self.of_kind("correct"):
            if game in rows and part == "names":
                names = list(rows[game].names)
                names[value[0]] = value[1]
                value = tuple(names)
            if game in rows:
                rows[game] = rows[game]._replace(**{part: value})
        removed = {game for _, game in self.of_kind("remove")}
        return {game: row for game, row in rows.items() if game not in removed}

    def rules(self, game):
        return ["ema", *(name for _, name, games in self.of_kind("rescore") if game in games)][-1]

    def figures(self):
        found = {}
        for game, row in self.shown().items():
            members, (_, prizes) = tuple(map(self.member, row.names)), RULES[self.rules(game)]
            places = [sorted(row.nets, reverse=True).index(net) for net in row.nets]
            results = (
                round(net / 1000 + prizes[n], 1) for net, n in zip(row.nets, places, strict=True)
            )
            if len(set(members)) == 4:
                found[game] = (row.day, dict(zip(members, results, strict=True)))
        return found


def figures(club):
    return {
        game.id: (game.date.date(), dict(zip(game.players, game.results, strict=True)))
        for game in club.games.find()
    }


class Organiser(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.folder, self.model = Path(self.scratch.name), Model()
        self.club = Club(self.folder / "club", create=True)
        self.fresh = itertools.count(1)
        self.exports, self.backups = [], []

    def teardown(self):
        self.scratch.cleanup()

    def new_nets(self, nets=None):
        """No gain is ever used twice, so that only true copies of a game look alike."""
        step = next(self.fresh) * 100
        if nets is None:
            return (40000 + step, 20000 + step, -20000 - step, -40000 - step)
        return (60000 + step, nets[1], nets[2], -60000 - step - nets[1] - nets[2])

    def changed(self, row, part, seat=0):
        if part == "names":
            return (*row.names[:seat], f"Guest {next(self.fresh)}", *row.names[seat + 1 :])
        return self.new_nets(row.nets) if part == "nets" else self.new_day()

    def new_day(self):
        return datetime.date(2025, 1, 1) + datetime.timedelta(next(self.fresh))

    def pick(self, choices, number):
        return sorted(choices)[number % len(choices)]

    def give(self, rows, name="league.csv", turned=False):
        lines = []
        for row in rows.values():
            seats = [f"{who},{30000 + net}" for who, net in zip(row.names, row.nets, strict=True)]
            lines.append(",".join([str(row.day), *seats[:: -1 if turned else 1]]))
        news = {game: row for game, row in rows.items() if self.model.recorded().get(game) != row}
        sheet(self.club, *lines, name=name)
        if news:
            self.model.entries.append(("import", news))

    @initialize()
    def start(self):
        for names in (PEOPLE[:4], PEOPLE[4:8]):
            self.play(names)

    @rule(names=st.permutations(PEOPLE))
    def play(self, names):
        self.model.games += 1
        row = Row(self.new_day(), tuple(names[:4]), self.new_nets())
        self.give(self.model.last_told() | {self.model.games: row})

    @rule(number=SOME, part=PARTS, seat=st.integers(0, 3), renamed=st.booleans())
    def mend(self, number, part, seat, renamed):
        rows = self.model.last_told()
        self.give(rows)
        game = self.pick(rows, number)
        rows[game] = rows[game]._replace(**{part: self.changed(rows[game], part, seat)})
        self.give(rows, f"league {next(self.fresh)}.csv" if renamed else "league.csv")

    @precondition(lambda self: self.model.recorded())
    @rule()
    def import_again_in_another_order(self):
        self.give(dict(reversed(self.model.recorded().items())), "sorted.csv", turned=True)

    @precondition(lambda self: self.model.shown())
    @rule(number=SOME, part=PARTS, seat=st.integers(0, 3))
    def correct(self, number, part, seat):
        game = self.pick(self.model.shown(), number)
        row = self.model.shown()[game]
        value = self.changed(row, part, seat)
        if part == "names":
            others = [self.model.member(name) for name in value]
            if len(set(others)) < 4:
                with pytest.raises(ClubError, match="twice"):
                    self.club.games.correct(game, players=value)
                return
            self.club.games.correct(game, players=value)
            value = (seat, value[seat])
        elif part == "nets":
            start = RULES[self.model.rules(game)][0]
            self.club.games.correct(game, scores=[start + net for net in value])
        else:
            self.club.games.correct(game, date=datetime.datetime.combine(value, datetime.time()))
        self.model.entries.append(("correct", game, part, value))

    @precondition(lambda self: len(self.model.figures()) > 1)
    @rule(one=SOME, other=SOME)
    def merge(self, one, other):
        tables = [set(results) for _, results in self.model.figures().values()]
        member = self.pick(set().union(*tables), one)
        merged = self.pick(set().union(*tables) - {member}, other)
        if any({member, merged} <= table for table in tables):
            with pytest.raises(ClubError, match="two people"):
                self.club.members.merge(member, [merged])
        else:
            self.club.members.merge(member, [merged])
            self.model.entries.append(("merge", member, merged))

    @rule(number=SOME)
    def split(self, number):
        if aliases := [name for member in self.club.members.all() for name in member.aliases]:
            self.club.members.split(alias := self.pick(aliases, number))
            self.model.entries.append(("split", alias))

    @rule(name=st.sampled_from(sorted(RULES)))
    def rescore(self, name):
        self.club.games.rescore_sheets(parsers.load_rules(name))
        self.model.entries.append(("rescore", name, set(self.model.last_told())))

    @precondition(lambda self: self.model.shown())
    @rule(number=SOME)
    def remove(self, number):
        self.club.games.remove(game := self.pick(self.model.shown(), number))
        self.model.entries.append(("remove", game))

    @precondition(lambda self: self.model.figures())
    @rule(number=SOME, points=st.integers(1, 30))
    def penalise(self, number, points):
        _, results = self.model.figures()[self.pick(self.model.figures(), number)]
        self.club.penalties.add(self.pick(results, number), points, "Late")
        self.model.entries.append(("penalty", points))

    @rule(number=SOME, at_once_back=st.booleans())
    def undo_or_redo(self, number, at_once_back):
        entry, before = number % len(self.model.entries) + 1, self.club.data().seats
        for _ in range(1 + at_once_back):
            (self.club.history.redo if entry in self.model.undone else self.club.history.undo)(
                entry
            )
            self.model.undone ^= {entry}
        if at_once_back:
            assert self.club.data().seats.equals(before)

    @rule()
    def export(self):
        self.exports.append(folder := exported(self.club, self.folder / str(next(self.fresh))))
        new = Club(folder / "._new", create=True)
        imported(new, folder)
        assert sorted(map(repr, figures(new).values())) == sorted(
            map(repr, figures(self.club).values())
        )
        assert new.games.count(*WAITING) == self.club.games.count(*WAITING)
        assert new.data().penalties["points"].equals(self.club.data().penalties["points"])

    @precondition(lambda self: self.exports)
    @rule(number=SOME)
    def import_an_older_export(self, number):
        outcomes = imported(self.club, self.pick(self.exports, number))
        assert "unreadable" not in {outcome.status for outcome in outcomes}

    @rule()
    def back_up(self):
        backups.back_up(self.club, file := self.folder / f"{next(self.fresh)}.backup")
        self.backups.append((file, copy.deepcopy(self.model), self.exports.copy()))

    @precondition(lambda self: self.backups)
    @rule(number=SOME)
    def restore(self, number):
        del self.backups[number % len(self.backups) + 1 :]
        file, model, exports = self.backups[-1]
        before, games = figures(self.club), self.model.games
        with backups.checked(file, self.club.path) as new:
            assert figures(Club(backups.restore(new, self.club.path))) == before
        self.model, self.exports = copy.deepcopy(model), exports.copy()
        self.model.games = games  # no number is used twice

    @invariant()
    def no_game_is_lost_or_doubled(self):
        assert figures(self.club) == self.model.figures()
        waiting = self.model.shown().keys() - self.model.figures().keys()
        assert set(self.club.games.ids(*WAITING)) == waiting
        assert self.club.history.count() == len(self.model.entries)

    @invariant()
    def the_figures_add_up(self):
        data = self.club.data()
        assert len(data.seats) == data.seats["player"].count() == 4 * len(self.model.figures())
        assert (data.seats.groupby("game")["result"].sum().abs() < 1e-6).all()
        assert -data.penalties["points"].sum() == sum(p for _, p in self.model.of_kind("penalty"))


Organiser.TestCase.settings = settings(
    max_examples=12,
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
TestOrganiser = Organiser.TestCase
