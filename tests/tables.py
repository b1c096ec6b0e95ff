"""Reading what `paifu tables` wrote."""

import json

import pandas as pd

SMALL_PARTS = "from analyzer.archive import writing; writing._PART_GAMES = 25"
NAMES = ("games", "seats", "hands", "patterns", "findings", "unreadable")


def read_tables(folder):
    return {name: pd.read_parquet(folder / name) for name in NAMES}


def same_tables(one, other):
    theirs = read_tables(other)
    assert len(theirs["hands"])
    for name, ours in read_tables(one).items():
        pd.testing.assert_frame_equal(ours, theirs[name], obj=name)


def games_written(folder):
    try:
        return sum(p["games"] for p in json.loads((folder / "_journal.json").read_bytes())["parts"])
    except FileNotFoundError:
        return 0
