"""`paifu tables` on a Dask cluster of this machine: what it finds, and each process's memory.

    python -m benchmarks.cluster PATH...

Memory is resident, and the peak of each fifth of the run. The cluster listens on loopback only.
"""

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from tests.faults.test_cluster import Dask

STRETCHES = 5


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("paths", nargs="+")
    paths = options.parse_args().paths
    with tempfile.TemporaryDirectory() as name, Dask(Path(name)) as dask:
        dask.start()
        while len(dask.workers) < 2:
            dask.add_worker()
        out, began, samples = Path(name) / "tables", time.monotonic(), []
        asked = ["tables", *paths, "-o", str(out), "--scheduler", dask.address]
        with subprocess.Popen([sys.executable, "-m", "analyzer.cli", *asked]) as command:
            started = {"paifu": command, "scheduler": dask.scheduler}
            started |= {f"worker {n}": each for n, each in enumerate(dask.workers.values(), 1)}
            watched = [psutil.Process(process.pid) for process in started.values()]
            while command.poll() is None:
                with contextlib.suppress(psutil.NoSuchProcess):
                    samples.append([(p.memory_info().rss, sum(p.cpu_times()[:2])) for p in watched])
                time.sleep(0.25)
        seconds = time.monotonic() - began
        games, findings = (len(pd.read_parquet(out / table)) for table in ("games", "findings"))
    print(f"Status {command.returncode}: {games:,} games, {findings:,} findings, {seconds:.0f} s")
    print(f"{'':<12}{'CPU s':>7}   peak MB in each fifth")
    for label, own in zip(started, np.array(samples).transpose(1, 2, 0), strict=True):
        peaks = "".join(f"{part.max() / 2**20:>6.0f}" for part in np.array_split(own[0], STRETCHES))
        print(f"{label:<12}{own[1].max():>7.0f}{peaks}")


if __name__ == "__main__":
    main()
