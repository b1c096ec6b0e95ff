"""Watching the processes that Paifu starts, on any system."""

import contextlib
import shutil
import sysconfig
import time

import psutil

PATIENCE = 120  # seconds; only a hung process takes so long
CONSOLE_SCRIPT = shutil.which("paifu", path=sysconfig.get_path("scripts"))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (met := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return met


def workers_under(parent):
    """Without the trackers that tidy up after them."""
    found = []
    for child in parent.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if "popen_loky" in " ".join(child.cmdline()):
                found.append(child)
    return found


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def add_scripts_named_like_modules(folder):
    """A user's own scripts. Each leaves a file called `ran` if it is imported."""
    for name in ("analyzer", "loky", "multiprocessing", "parsers", "random", "signal"):
        (folder / f"{name}.py").write_text("open('ran', 'w').close()")
