"""Set Paifu up in a private environment beside this file, and start it.

    python3 run.py            opens the dashboard
    python3 run.py test       runs the tests; further arguments go to pytest
    python3 run.py ARGS...    runs `paifu ARGS...`

It needs only Python, and the internet the first time.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install what is needed, unless it was installed here from the same pyproject.toml."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Paifu. This takes a minute or two, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, symlinks=os.name != "nt", with_pip=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    subprocess.run(install, cwd=ROOT, check=True, stdout=sys.stderr)
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python should get this far)
        sys.exit("Paifu needs Python 3.11 or later: https://www.python.org/downloads/")
    testing = arguments[:1] == ["test"]
    try:
        set_up("[test]" if testing else "")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Paifu could not be set up in {ENVIRONMENT}: {error}")
    if testing:
        tests = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist=loadfile", *arguments[1:]]
        return subprocess.call(tests, cwd=ROOT)
    command = [str(PYTHON.with_stem("paifu")), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # or Ctrl-C kills Paifu before it has tidied up
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
