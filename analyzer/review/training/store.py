"""Examples on disk: too many for memory as single floats, and too slow to make twice."""

import json
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from analyzer.review.riichi.grid import Features


def stored(folder: Path, games: Iterable[Features]) -> Features:
    """All games' arrays end to end, in half precision. A finished folder is used as it is."""
    index = folder / "index.json"
    if not index.exists():
        folder.mkdir(parents=True, exist_ok=True)
        index.write_text(json.dumps(_write(folder, games)), encoding="utf-8")
    layouts = json.loads(index.read_text(encoding="utf-8"))
    return {
        name: np.asarray(np.memmap(folder / name, dtype, "c")).reshape(-1, *shape)
        for name, (dtype, shape) in layouts.items()
    }


def _write(folder: Path, games: Iterable[Features]) -> dict[str, tuple[str, tuple[int, ...]]]:
    layouts, files = {}, {}
    with ExitStack() as stack:
        for examples in games:
            for name, array in examples.items():
                small = array.astype(np.float16) if array.dtype.kind == "f" else array
                if name not in files:
                    files[name] = stack.enter_context((folder / name).open("wb"))
                    layouts[name] = small.dtype.str, small.shape[1:]
                files[name].write(small.tobytes())
    return layouts
