"""A simulated table records one game on several phones, over a network that fails in every way.

The scorers see only their screens, and answer the pad's questions truthfully. No two hands have
the same winner and discarder, so that pair names a hand, and a correction raises its fan.
"""

import itertools
import random
import re
from contextlib import suppress
from unittest.mock import patch

from analyzer.club.store import Club
from analyzer.recording.changes import load_sheet
from analyzer.recording.sheet import finish
from tests.dashboards.pad.room import PLAYERS, NotOnScreen

MOST_HANDS = 9
MOST_FAN = 9
PHONES = ("one", "one", "two", "two", "three")  # a tab each
TOLD = re.compile(r"(\w+) won from (\w+) · (\d+) fan")
CELL = re.compile(r"(?:[+−][\d,]+|\b0\b)( won| dealt in)?")
WAYS_IN = (
    "Reopen the game and put it in",
    "Bring the game back and put it in",
    "Send it again",
)


class PowerCut(Exception):
    pass


def hand_in(row):
    """The pair and the fan that a line of the score sheet shows."""
    if told := TOLD.search(row.label):
        return told.group(1, 2), int(told[3])
    fan, cells = re.search(r"(\d+) fan(.*)", row.label).groups()
    marks = CELL.findall(cells)
    return (PLAYERS[marks.index(" won")], PLAYERS[marks.index(" dealt in")]), int(fan)


def pair_of(source, winner):
    return PLAYERS[winner], PLAYERS[source]


class Evening:
    def __init__(self, room, seed):
        self.room, self.chance = room, random.Random(seed)
        first = room.start(f"{seed}{PHONES[0]}")
        self.game = first.game
        self.tabs = [first, *(room.open(f"{seed}{one}", first.address) for one in PHONES[1:])]
        self.order = list(itertools.permutations(PLAYERS, 2))  # in which hands come, if they do
        self.chance.shuffle(self.order)
        self.coming = self.order[:MOST_HANDS]
        self.played = []
        self.mistaken = set()  # entered, but never played
        self.undone = set()
        self.fans = {}  # the last word on each hand that has been confirmed
        self.confirmed = {tab.phone: set() for tab in self.tabs}
        self.offline = set()
        self.saved = None  # the hands of the last record that the club was given

    def run(self, steps):
        actions = {
            self.carry: 30,
            self.sync: 10,
            self.wait: 6,
            self.hear_of_other_tabs: 4,
            self.toggle_connection: 4,
            self.reload: 2,
            self.restart_server: 1,
            self.play_a_hand: 4,
            self.enter: 14,
            self.settle: 10,
            self.correct: 2,
            self.undo: 1,
            self.delete: 3,
            self.end: 1.5,
            self.reopen: 2,
        }
        add_record = Club.add_record

        def adding(club, record, **more):
            added = add_record(club, record, **more)
            wins = (hand.events[0] for hand in record.hands)
            self.saved = [(pair_of(win.source, win.seat), win.han) for win in wins]
            return added

        with patch.object(Club, "add_record", adding):
            for action in self.chance.choices([*actions], [*actions.values()], k=steps):
                tab = self.chance.choice(self.tabs)
                before = tab.text
                with suppress(NotOnScreen):  # a tap can show what another tab has done meanwhile
                    action(tab)
                self.check(tab, before)
            self.go_home()

    # What must hold

    @property
    def in_draft(self):
        entries = load_sheet(self.room.club, self.game).hands.values()
        return [pair_of(entry.source, entry.wins[0].seat) for entry in entries]

    def unsent(self, phone):
        entries = (change["entry"] for change in self.room.unsent(phone) if "entry" in change)
        return {pair_of(entry["source"], entry["wins"][0]["seat"]) for entry in entries}

    def check(self, tab, before):
        in_draft = self.in_draft
        assert len(set(in_draft)) == len(in_draft), "a hand is paid twice"
        for phone, confirmed in self.confirmed.items():
            if lacking := confirmed - self.mistaken - set(in_draft):
                # A hand that was undone is the charge of whichever phone confirmed it again.
                anywhere = set().union(*map(self.unsent, self.confirmed))
                assert lacking <= self.unsent(phone) | (self.undone & anywhere), "a hand is lost"
        if "Saved to the club" in tab.text and "Saved to the club" not in before:
            assert self.saved is not None, "the game is called saved, and is not"
            own = self.confirmed[tab.phone] - self.mistaken
            assert not own & self.unsent(tab.phone), "the game is called saved, without a hand"

    def go_home(self):
        """The connection is sound again. Every phone is looked at, and the game is saved."""
        self.offline.clear()
        for tab in self.tabs * 3:
            for _ in range(60):
                if not self.settle(tab.sync()):
                    break
        last = self.tabs[0].sync()
        self.reopen(last)
        while self.settle(last.sync()) or self.delete(last):
            pass
        due = [(hand, self.fans[hand]) for hand in self.played if hand in self.fans]
        if due:
            assert "Saved to the club" in last.save().sync().text
            assert self.saved == due, "the club's game is not the one that was played"
            (game,) = self.room.club.games.find()
            assert game.scores == finish(load_sheet(self.room.club, self.game)).standing.scores
        for tab in self.tabs:
            assert not self.room.unsent(tab.sync().phone), "a change never arrives"

    # The network

    def carry(self, tab):
        """One message, in any order, and perhaps more than once or not at all."""
        queue = self.chance.choice([tab.asked, tab.answered])
        if not queue or tab.phone in self.offline:
            return
        message = queue.pop(self.chance.randrange(len(queue)))
        fate = self.chance.choices(("arrives", "is doubled", "is lost"), (6, 1, 2))[0]
        if fate == "is doubled":
            queue.append(message)
        if fate != "is lost" and queue is tab.asked:
            tab.answered.append(self.room.serve(message))
        elif fate != "is lost":
            tab.happen("answer", answer=message)

    def sync(self, tab):
        if tab.phone not in self.offline:
            late, tab.asked = tab.asked, []
            tab.sync().asked.extend(late[-2:])

    def wait(self, tab):
        tab.happen("wait")

    def hear_of_other_tabs(self, tab):
        tab.happen("storage")

    def toggle_connection(self, tab):
        self.offline ^= {tab.phone}

    def reload(self, tab):
        tab.reload()

    def restart_server(self, tab):
        """It dies before one of the writes that a request needs, and all answers die with it."""
        database, writes = self.room.club.database, iter(range(self.chance.randrange(3)))
        writing = database.writing

        def failing(**options):
            if next(writes, None) is None:
                raise PowerCut
            return writing(**options)

        if tab.asked:
            with patch.object(database, "writing", failing), suppress(PowerCut):
                self.room.serve(tab.asked.pop())
        self.room.club = Club(self.room.club.path)
        for one in self.tabs:
            one.answered.clear()

    # The scorers

    def play_a_hand(self, _):
        if self.coming:
            self.played.append(self.coming.pop(0))

    def is_free(self, tab):
        return tab.can("Names and seats") and not tab.find("Cancel")

    def in_form(self, tab):
        chosen = {control.group: control.label for control in tab.controls if control.on}
        if {"From whom?", "How many fan?"} <= set(chosen):
            return (chosen["Who won?"], chosen["From whom?"]), int(chosen["How many fan?"][:-4])
        return None

    def confirm(self, tab):
        """If the pad asks a question first, the hand stays in the form."""
        for label in ("Confirm hand", "Insert the hand", "Save the correction"):
            if tab.can(label):
                hand, fan = self.in_form(tab)
                tab.tap(label)
                self.fans[hand] = max(fan, self.fans.get(hand, 0))
                self.confirmed[tab.phone].add(hand)
                return True
        return False

    def enter(self, tab):
        """A hand that this screen lacks, though another phone may have it."""
        if self.confirm(tab) or not self.is_free(tab):
            return
        if tab.can("Play on"):
            tab.tap("Play on")
        if not tab.find("Ann", "Who won?") or self.in_form(tab):
            return
        shown = [hand_in(row)[0] for row in tab.rows]
        lacking = [hand for hand in self.played if hand not in shown]
        if not lacking or shown != sorted(set(shown), key=self.order.index):  # a question is due
            return
        hand = self.chance.choice(lacking[:2])
        later = [self.order.index(other) > self.order.index(hand) for other in shown]
        if any(later):
            tab.press(tab.rows[later.index(True)])
            if shown != [hand_in(row)[0] for row in tab.rows]:
                tab.tap("Cancel")
                return
            tab.tap("Insert a hand before it")
        elif hand not in self.fans and hand == self.played[-1] and self.chance.random() < 0.15:
            self.played.remove(hand)
            self.mistaken.add(hand)
        tab.fill(*hand, f"{self.fans.get(hand, 3)} fan")
        if self.chance.random() < 0.6:
            self.confirm(tab)

    def correct(self, tab):
        if self.is_free(tab) and tab.rows:
            row = self.chance.choice(tab.rows)
            hand, _ = hand_in(row)
            if hand not in self.mistaken and self.fans[hand] < MOST_FAN:
                self.confirm(tab.press(row).tap(f"{self.fans[hand] + 1} fan"))

    def undo(self, tab):
        tab.happen("storage")
        if self.is_free(tab) and tab.rows and hand_in(tab.rows[-1])[0] not in self.mistaken:
            self.undone.add(hand_in(tab.rows[-1])[0])
            tab.tap("Undo last hand")
            while not self.confirm(tab) and self.settle(tab):
                pass

    def delete(self, tab):
        for row in tab.rows * self.is_free(tab):
            if hand_in(row)[0] in self.mistaken:
                return tab.press(row).tap("Delete it", "Delete the hand")
        return None

    def end(self, tab):
        if not (self.is_free(tab) and tab.rows):
            return
        if tab.can("Discard") and self.chance.random() < 0.3:
            address = tab.address
            tab.tap("Discard", "Discard the game")
            self.sync(tab)
            tab.address = address
            self.reload(tab)
        elif tab.can("End now") or tab.can("Save to the club"):
            tab.save()

    def reopen(self, tab):
        if not tab.game:
            tab.address = f"{tab.address}?draft={self.game}"
            self.reload(tab)
        tab.tap(*filter(tab.can, ("Reopen to correct it", "Bring it back")))

    def settle(self, tab):
        """Answer the pad's question, if it has one."""
        answers = [control.label for control in tab.controls if control.group == "To settle"]
        if not answers:
            return self.confirm(tab) or (tab.can("Cancel") and tab.tap("Cancel"))
        card = tab.text.partition("Score sheet")[0]
        told = [(found[:2], int(found[2])) for found in TOLD.findall(card)]
        tab.tap(self.truth(answers, told))
        return True

    def truth(self, answers, told):
        for label in (*WAYS_IN, "Put it back into the game", "Back to the game"):
            if label in answers:
                return label
        if len(told) == 1:  # the form is only half filled in
            return "One hand: keep the game's"
        (theirs, their_fan), (ours, our_fan) = told
        if theirs != ours:
            first = self.order.index(ours) < self.order.index(theirs)
            return f"Two hands: this phone's came {'first' if first else 'later'}"
        fitting = "use this phone's" if our_fan > their_fan else "keep the game's|count it once"
        return next(label for label in answers if re.search(fitting, label, re.IGNORECASE))
