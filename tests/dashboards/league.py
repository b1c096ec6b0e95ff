"""A simulated club's workbook: three years, a tab a month, and a column that needs explaining."""

import datetime
import random
from collections import Counter

from tests.parsers.sheets import workbook

NAMES = [
    "Aiko",
    "Benoît",
    "Chen",
    "Dara",
    "Emi",
    "Finn",
    "Gus",
    "Hana",
    "Ivo",
    "Jun",
    "Kira",
    "Mei",
]
HEADER = ["Date", "Table", "Player", "Score", "Adj", "Notes"]
_UMA = (15, 5, -5, -15)


def league(months=36):
    """The workbook, its number of games, and each member's total under EMA rules."""
    rng, tabs, totals, games = random.Random(12), {}, Counter(), 0
    for month in range(months):
        first = datetime.date(2023 + month // 12, month % 12 + 1, 1)
        rows = tabs[f"{first:%b %Y}"] = [HEADER]
        for day in (3, 10, 17, 24):
            for table in range(1, 5):
                gains = [*(some := rng.sample(range(-200, 200), 3)), -sum(some)]
                if len(set(gains)) < 4:
                    continue
                games += 1
                for name, gain in zip(rng.sample(NAMES, 4), gains, strict=True):
                    fine = rng.choice((-10, -20)) if rng.random() < 0.03 else 0
                    totals[name] += gain / 10 + _UMA[sum(g > gain for g in gains)] + fine
                    score, note = 30000 + 100 * gain, "late" if fine else None
                    rows.append([first.replace(day=day), table, name, score, fine or None, note])
    return workbook(**tabs), games, {name: round(total, 1) for name, total in totals.most_common()}
