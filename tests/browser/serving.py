"""A real `paifu` process, and a Chromium that talks to nothing else."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

PATIENCE_SECONDS = 90
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--no-pings"]


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def paifu_command():
    """PAIFU_COMMAND names another installation, such as a built wheel's."""
    given = os.environ.get("PAIFU_COMMAND")
    return shlex.split(given) if given else [sys.executable, "-m", "analyzer.cli"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(folder, *arguments, env=None, port=None):
    """Run the dashboard from `folder`, with a club there unless one is given. Yields its URL."""
    port, log = port or free_port(), folder / "paifu.log"
    arguments = [str(argument) for argument in arguments]
    club = [] if "--club" in arguments else ["--club", str(folder / "club.paifu")]
    command = [*paifu_command(), *arguments, *club, "--port", str(port), "--no-browser"]
    homes = {"XDG_DATA_HOME": str(folder / "data"), "XDG_CACHE_HOME": str(folder / "cache")}
    environment = os.environ | homes | (env or {})
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "Paifu is at" not in log.read_text(encoding="utf-8"):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"paifu did not start:\n{log.read_text(encoding='utf-8')}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
