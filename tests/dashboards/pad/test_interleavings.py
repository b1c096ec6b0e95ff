"""Whatever the order of events, the club's game is the one that was played. See evening.py."""

import os

import pytest
from msgspec.structs import replace

from analyzer.recording import changes, edits
from dashboards.components.web.assets import script
from tests.dashboards.pad.evening import Evening
from tests.dashboards.pad.room import open_room

pytestmark = pytest.mark.slow

STEPS = 300
SEEDS = range(int(os.environ.get("PAIFU_EVENINGS", 4)))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_hand_is_lost_or_paid_twice(room, seed):
    Evening(room, seed).run(STEPS)


def confirms_all_once_saved(monkeypatch):
    real = changes.edited
    monkeypatch.setattr(
        changes,
        "edited",
        lambda sheet, change: (
            sheet
            if sheet.ended == "saved" and isinstance(change, edits.Enter)
            else real(sheet, change)
        ),
    )


def adds_each_hand_at_the_end(monkeypatch):
    real = edits._entered
    monkeypatch.setattr(
        edits, "_entered", lambda sheet, change: real(sheet, replace(change, after=(*sheet.hands,)))
    )


SERVER_FAULTS = [confirms_all_once_saved, adds_each_hand_at_the_end]
PHONE_FAULTS = {
    "a tab writes its own list over another's": (
        "  send(change, preview) {\n",
        "  send(change, preview) { (this.own ??= []).push(change.hand);"
        "for (const { id, hand } of this.unsent) "
        "this.own.includes(hand) || this.outbox.remove(id);",
    ),
    "a form moves on to the next hand": ("if (isUntouched(this.desk.next)) Object", "Object"),
    "any answer confirms every change": ("const id of done", "const id of idsOf(this.unsent)"),
}


def some_evening_fails(folder, source=None):
    with pytest.raises(AssertionError, match=r"a hand is|was played"):
        for seed in range(8):
            with open_room(folder / str(seed), source) as room:
                Evening(room, seed).run(STEPS)


@pytest.mark.parametrize("fault", SERVER_FAULTS)
def test_a_fault_put_into_the_server_is_found(tmp_path, monkeypatch, fault):
    fault(monkeypatch)
    some_evening_fails(tmp_path)


@pytest.mark.parametrize("fault", PHONE_FAULTS)
def test_a_fault_put_into_the_phone_is_found(tmp_path, fault):
    source, (sound, faulty) = script("scorepad/js/main.js"), PHONE_FAULTS[fault]
    assert source.count(sound) == 1
    some_evening_fails(tmp_path, source.replace(sound, faulty))
