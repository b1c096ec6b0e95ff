"""Phones that run the pad's JavaScript in Node, the real Python, and a network that a test steers.

Nothing travels until it is told to: `Tab.sync` carries all of a tab's requests and answers, and
`asked` and `answered` hold those on their way.
"""

import itertools
import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from analyzer.club.store import Club
from analyzer.recording.choices import rule_sets
from dashboards.components.scorepad.menus import rule_menu
from dashboards.components.scorepad.requests import about_game
from dashboards.components.web.assets import script

PLAYERS = ("Ann", "Bo", "Cy", "Di")
WINDS = ("East", "South", "West", "North")
LOBBY = "http://127.0.0.1/record"
RECORD = {"page": "record", "club": "club", "kinds": rule_menu(rule_sets(())), "standings": "/club"}


class ScriptError(Exception):
    pass


class NotOnScreen(Exception):
    pass


@contextmanager
def open_room(folder, source=None):
    if (node := shutil.which("node")) is None:
        pytest.skip("there is no node on PATH to run the score pad's JavaScript")
    command = [node, Path(__file__).with_name("tabs.js")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        room = Room(process, Club(folder / "club.sqlite", create=True))
        room.tell(script=source or script("scorepad/js/main.js"))
        yield room


class Room:
    def __init__(self, process, club):
        self.process, self.club, self.numbers = process, club, itertools.count()

    def tell(self, **told):
        print(json.dumps(told), file=self.process.stdin, flush=True)
        heard = json.loads(self.process.stdout.readline())
        if "failure" in heard:
            raise ScriptError(heard["failure"])
        return heard

    def store(self, phone, items):
        self.tell(stored=phone, items=items)

    def unsent(self, phone):
        return [json.loads(text)["change"] for _, text in self.tell(stored=phone)]

    def serve(self, request):
        return about_game(self.club, request) | {"id": request["id"]}

    def open(self, phone, address=LOBBY, **options):
        return Tab(self, phone, address, options).sync()

    def start(self, phone, rules="hkos", players=PLAYERS, by="Start", **options):
        tab = self.open(phone, **options)
        tab.type("Rules", rules)
        for wind, name in zip(WINDS, players, strict=False):
            tab.type(wind, name)
        return tab.tap(by).sync()


class Tab:
    def __init__(self, room, phone, address, options):
        self.room, self.phone, self.address = room, phone, address
        self.number, self.options = next(room.numbers), {"data": RECORD} | options
        self.asked, self.answered = [], []
        self.reload()

    @property
    def game(self):
        return self.address.partition("draft=")[2]

    def happen(self, what, **more):
        shown = self.room.tell(tab=self.number, what=what, **more)
        self.text, self.address = shown["text"], shown["address"]
        self.controls = [SimpleNamespace(**control) for control in shown["controls"]]
        self.asked += shown["requests"]
        return self

    def reload(self):
        """What it had asked may still arrive, but the answers find nobody."""
        return self.happen("open", phone=self.phone, address=self.address, **self.options)

    def sync(self):
        """Let time pass, on a sound connection."""
        self.happen("storage").happen("wait")
        for _ in range(50):
            if not self.asked:
                return self
            self.happen("answer", answer=self.room.serve(self.asked.pop(0)))
        raise AssertionError("the pad never stops asking")

    def find(self, label, within=None):
        fitting = (c for c in self.controls if c.label == label and within in (None, c.group))
        return next(fitting, None)

    def can(self, label):
        return bool(control := self.find(label)) and not control.off

    def press(self, control):
        assert not control.off, f"{control.label} is disabled: {self.text}"
        return self.happen("tap", control=[c is control for c in self.controls].index(True))

    def tap(self, *labels, within=None):
        for label in labels:
            if not (control := self.find(label, within)):
                raise NotOnScreen(f"there is no {label}: {self.text}")
            self.press(control)
        return self

    def type(self, label, text):
        return self.happen("type", control=self.controls.index(self.find(label)), text=text)

    @property
    def rows(self):
        """The score sheet, from the first hand."""
        return [control for control in self.controls if control.kind == "row"][::-1]

    def fill(self, winner, source, *value):
        if not getattr(self.find(winner, "Who won?"), "on", False):
            self.tap(winner, within="Who won?")
        return self.tap(source, within="From whom?").tap(*value)

    def enter(self, *win):
        return self.fill(*win).tap("Confirm hand")

    def save(self):
        return self.tap(*["End now"] * self.can("End now"), "Save to the club")
