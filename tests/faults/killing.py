"""Kills a writer in the middle of its work, and looks at what is left.

Files change only in system calls, so a forked child is traced, and gets SIGKILL as it enters a
chosen one of those that change a file. That reaches inside SQLite, finds a gap between two renames
that a timer would not, and is the same on a busy machine.
"""

import ctypes
import os
import platform
import random
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple

from tests.faults.looking import files_in, litter_in

_TRACE_ME, _TO_NEXT_CALL, _DETACH, _SET_OPTIONS, _CALL_INFO = 0, 24, 17, 0x4200, 0x420E
_MARK_CALLS, _DIE_WITH_TRACER = 0x1, 0x100000
_CHANGING = {
    "x86_64": {
        1: "write",
        18: "write",
        40: "write",
        74: "sync",
        75: "sync",
        77: "truncate",
        82: "rename",
        264: "rename",
        316: "rename",
        83: "mkdir",
        258: "mkdir",
        257: "create",
        84: "remove",
        87: "remove",
        263: "remove",
        90: "chmod",
        268: "chmod",
        231: "exit",
    },
    "aarch64": {
        64: "write",
        68: "write",
        71: "write",
        82: "sync",
        83: "sync",
        46: "truncate",
        38: "rename",
        276: "rename",
        34: "mkdir",
        56: "create",
        35: "remove",
        53: "chmod",
        94: "exit",
    },
}.get(platform.machine() if sys.platform == "linux" else "")
CAN_TRACE = _CHANGING is not None
_LONGEST_DELAY = 0.0005  # seconds; a few calls


class Writer(NamedTuple):
    """Its functions work in the current folder.

    `write` yields each time that it tells its user of something saved, and `look` gives what a
    user has, or fails. `again` says that it may also be run after it has finished. `prefixes` each
    make a state that it may stop at without having told of it.
    """

    prepare: Callable[[], object]
    write: Callable[[], Iterable[object]]
    look: Callable[[], object]
    again: bool = True
    prefixes: tuple[Callable[[], object], ...] = ()


class Verdict(NamedTuple):
    moments: int  # calls that change a file, in an undisturbed run
    landed: Counter  # kills "before" its first such call, "during" and "after" the last
    found: Counter  # states: the "old", a "part" or the "new"
    littered: int  # kills after which a hidden file outlasted the next run
    faults: list[str]

    def __str__(self):
        landed = ", ".join(f"{self.landed[when]} {when}" for when in ("before", "during", "after"))
        found = ", ".join(f"{self.found[state]} {state}" for state in ("old", "part", "new"))
        return (
            f"{self.moments} calls; killed {landed}; found {found}; "
            f"{self.littered} left a hidden file; {len(self.faults)} faults"
        )


def kill(writer, trials, scratch, seed=0):
    """It changes the current folder, and forks: give it a process of its own."""
    bench = _Bench(writer, Path(scratch))
    rng, landed, found, littered, faults = random.Random(seed), Counter(), Counter(), 0, []
    moments = _in_random_order(bench.calls, rng)
    for trial, moment in enumerate(islice(cycle(moments), trials)):
        # Once each call has had its turn, the child runs on a little: into the call, or past it.
        delay = rng.uniform(0, _LONGEST_DELAY) if trial >= len(moments) else 0
        told, calls, was_killed = bench.run(moment, delay)
        if not was_killed or calls[-1] == "exit":
            landed["after"] += 1
        else:
            landed["during" if moment or delay else "before"] += 1
        try:
            found[bench.check(told)] += 1
            littered += bool(litter_in(Path()))
        except Exception as error:
            faults.append(f"at call {moment} ({calls[-1]}) + {delay:.6f} s: {error!r:.600}")
    return Verdict(len(moments), landed, found, littered, faults)


def _in_random_order(calls, rng):
    """Each kind of call in turn, or a few trials would all fall among the many writes."""
    turns = {kind: count() for kind in calls}
    shuffled = rng.sample(range(len(calls)), len(calls))
    turn = {moment: next(turns[calls[moment]]) for moment in shuffled}
    return sorted(shuffled, key=lambda moment: (calls[moment] == "exit", turn[moment]))


class _Bench:
    """A writer, with the states that an undisturbed run of it goes through."""

    def __init__(self, writer, scratch):
        self._writer = writer
        self._start, self._folder, self._told = (scratch / n for n in ("start", "work", "told"))
        self._start.mkdir(parents=True)
        os.chdir(self._start)
        writer.prepare()
        self._prefixes = []
        for prefix in writer.prefixes:
            self._reset()
            prefix()
            self._prefixes.append(writer.look())
        self._reset()
        self._states = [writer.look()]
        self._reset()
        for _ in writer.write():
            self._states.append(writer.look())
            assert self._states[-1] != self._states[-2], "it told of a change that was not there"
        self._files = files_in(Path())
        told, self.calls, _ = self.run()
        assert self.check(told) == "new"

    def run(self, moment=None, delay=0):
        """How many changes the child told of, its calls, and whether it was killed."""
        self._reset()
        with self._told.open("wb", buffering=0) as told:
            if not (child := os.fork()):
                self._be_the_child(told)
        calls, status = _trace(child, moment, delay)
        assert status in (0, -signal.SIGKILL), f"the writer ended with {status}"
        return self._told.stat().st_size, calls, bool(status)

    def check(self, told):
        state, states = self._writer.look(), self._states
        allowed = states[told : told + 2] + (self._prefixes if not told else [])
        assert state in allowed, (
            f"neither before nor after step {told}: {_difference(state, allowed)}"
        )
        if state != states[-1] or self._writer.again:
            for _ in self._writer.write():
                pass
            last = self._writer.look()
            assert last == states[-1], f"run again: {_difference(last, states[-1:])}"
        assert files_in(Path()) == self._files, f"left {files_in(Path()) ^ self._files}"
        return "new" if state == states[-1] else "old" if state == states[0] else "part"

    def _reset(self):
        shutil.rmtree(self._folder, ignore_errors=True)
        os.chdir(shutil.copytree(self._start, self._folder))

    def _be_the_child(self, told):
        try:
            _ptrace(_TRACE_ME, 0)
            signal.raise_signal(signal.SIGSTOP)
            for _ in self._writer.write():
                told.write(b".")
            os._exit(0)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)


def _difference(state, allowed):
    if not all(isinstance(each, dict) for each in (state, *allowed)):
        return f"{state!r:.200}"
    return [sorted(k for k in state | due if state.get(k) != due.get(k)) for due in allowed]


class _Call(ctypes.Structure):
    """The start of Linux's `ptrace_syscall_info`."""

    _fields_ = (
        ("is_entry", ctypes.c_uint8),  # 1
        ("place", ctypes.c_uint8 * 23),
        ("number", ctypes.c_uint64),
        ("arguments", ctypes.c_uint64 * 6),
    )


_libc = ctypes.CDLL(None, use_errno=True)


def _ptrace(*arguments):
    if _libc.ptrace(*map(ctypes.c_long, (*arguments, 0, 0)[:4])) < 0:
        raise OSError(ctypes.get_errno(), "ptrace")


def _trace(child, moment, delay):
    """The kinds of its changing calls, up to the one numbered `moment`, and its exit code."""
    calls, call, passed_on = [], _Call(), 0
    assert os.WIFSTOPPED(os.waitpid(child, 0)[1]), "a process may not trace its child here"
    _ptrace(_SET_OPTIONS, child, 0, _MARK_CALLS | _DIE_WITH_TRACER)
    while len(calls) - 1 != moment:
        _ptrace(_TO_NEXT_CALL, child, 0, passed_on)
        if not os.WIFSTOPPED(status := os.waitpid(child, 0)[1]):
            return calls, os.waitstatus_to_exitcode(status)
        passed_on = 0 if os.WSTOPSIG(status) == signal.SIGTRAP | 0x80 else os.WSTOPSIG(status)
        _ptrace(_CALL_INFO, child, ctypes.sizeof(call), ctypes.addressof(call))
        kind = call.is_entry == 1 and _CHANGING.get(call.number)
        if kind and (kind != "create" or call.arguments[2] & os.O_CREAT):
            if kind in (
                "write",
                "sync",
                "truncate",
            ):  # SQLite's side files count apart
                file = Path(f"/proc/{child}/fd/{call.arguments[0]}").readlink()
                kind += " " + file.suffix
            calls.append(kind)
    if delay:
        _ptrace(_DETACH, child)
        time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    return calls, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
