"""Release 0.1.0, for the benchmarks that measure today's code beside it."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

RELEASE = "8ee3521"
TODAY = Path(__file__).resolve().parents[1]


def checkouts(scratch: Path) -> dict[str, Path]:
    """The source of each by its label, the release first. It is taken from git's history."""
    packed = subprocess.run(["git", "archive", RELEASE], cwd=TODAY, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(scratch / RELEASE, filter="data")
    return {RELEASE: scratch / RELEASE, "today": TODAY}


def environment(checkout: Path) -> dict[str, str]:
    """For a Python process that imports that checkout, wherever it is started."""
    return os.environ | {"PYTHONPATH": str(checkout), "PYTHONSAFEPATH": "1"}
