import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
RECORDS = Path(os.environ.get("PAIFU_RECORDS", ROOT.parent / "shared" / "records"))

# No test, and no program that a test starts, may ask Tenhou itself. Nothing listens on this port.
os.environ["PAIFU_TENHOU_PORT"] = "9"
os.environ["LC_MESSAGES"] = "C"  # tests read English, whatever the developer does
os.environ.pop("PAIFU_LANG", None)


@pytest.fixture(scope="session")
def records():
    """The folder of real games. They are not ours to redistribute, so they are read in place."""
    if not RECORDS.is_dir():
        pytest.skip(f"no real game records at {RECORDS}; set PAIFU_RECORDS to their folder")
    return RECORDS


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is meant to be installed, a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("PAIFU_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"would have been skipped: {report.longrepr}"
    return report
