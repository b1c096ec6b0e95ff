"""The standings as plain values: what `paifu stats --json` prints."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.statistics import FIGURES, figures_for
from analyzer.club.statistics.standings import COUNTS

_FIRST = ("games", "result", "average_place", "hands", *COUNTS)
_LAST = ("rank", "penalties", "total", "unfinished_games", "chombos", "rating", "skill")


def player_lines(data: ClubData, rows: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Every line has every key. `rows` are some of the standings, with a `player` column."""
    keys = [figure.key for figure in figures_for(data.kind)]
    rows = rows.round(4)
    for row in rows.astype(object).where(rows.notna(), None).to_dict("records"):
        yield {
            "player": row["player"],
            **{key: row.get(key) for key in (*_FIRST, *FIGURES, *_LAST)},
            "places": [row[f"place_{place + 1}"] for place in range(data.kind.rules.seats)],
            "game": data.kind.value,
            "intervals": {
                key: {end: row[f"{key}_{end}"] for end in ("of", "low", "high")}
                for key in keys
                if row[key] is not None
            },
        }
