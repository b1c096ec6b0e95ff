"""Shares of a whole as bars, each with its interval and its number beside it."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from analyzer.club import statistics
from analyzer.club.charts import theme
from analyzer.club.data import ClubData
from analyzer.club.statistics import BREAKDOWNS, Unit, written
from analyzer.club.statistics.breakdowns import AMONG, UNKNOWN
from analyzer.club.statistics.catalogue import HANDS, HOUOU, WINS
from analyzer.club.statistics.figure import Denominator
from analyzer.club.statistics.mistakes import GRADE_NAMES, GRADES
from parsers.messages import numeral, tr

_COLOURS = {"dealt_in": theme.VERMILION, "won": theme.JADE, "riichi": theme.GOLD, None: theme.BLUE}
# Colour, hatching, and the sign that looks like it.
_GRADE_LOOKS = (("#dcb143", "", "■"), ("#e2833c", "/", "▨"), ("#cf4a36", "x", "▩"))


def breakdown(data: ClubData, key: str, player: str | None = None) -> go.Figure:
    """A player's chart marks the club's shares too."""
    table = statistics.breakdown(data, key, player)
    if not table["of"].any():
        return (
            theme.nothing() if UNKNOWN in table.index else theme.nothing(tr("None in these games"))
        )
    club = None
    if player is not None:
        club = statistics.breakdown(data, key)["value"].reindex(table.index).rename(tr("Club"))
    split = BREAKDOWNS[key]
    labels = [*map(split.label, table.index)]
    return _shares(table, labels, _COLOURS[split.among], AMONG[split.among][1], club)


def patterns(data: ClubData, player: str | None = None, count: int = 15) -> go.Figure:
    """The commonest yaku or fan patterns, without dora, beside the club's or Houou's shares."""
    table = statistics.pattern_counts(data, player)
    table = table[~table["dora"]].head(count)
    if table.empty:
        return theme.nothing()
    other = table["houou"].rename(str(HOUOU))
    if player is not None:
        other = statistics.pattern_counts(data)["value"].reindex(table.index).rename(tr("Club"))
    return _shares(table, list(table["name"]), theme.JADE, WINS, other)


def mistakes(data: ClubData, player: str | None = None) -> go.Figure:
    table = statistics.mistakes(data, player)
    if table.empty:
        return theme.nothing(
            tr("No mistakes found") if len(data.reviewed) else tr("No game is reviewed")
        )
    rates = theme.estimates(table, Unit.HUNDREDTHS, HANDS)
    traces = [
        _bars(table, 100 * table[grade] / table["of"])
        | {"name": str(GRADE_NAMES[grade])}
        | {"marker": {"color": colour, "pattern": _hatching(shape)}}
        | theme.hovers(
            f"<b>{theme.literal(name)}</b><br>"
            + tr("{label}: {value}", label=GRADE_NAMES[grade], value=format(count, ","))
            + "<br>"
            + tr("All grades, per 100 hands: {rate}", rate=rate)
            for name, count, rate in zip(table["name"], table[grade], rates, strict=True)
        )
        for grade, (colour, shape, _) in zip(GRADES, _GRADE_LOOKS, strict=True)
    ]
    texts = [f"<b>{written(value, Unit.HUNDREDTHS)}</b>" for value in table["value"]]
    axis = {"title": tr("Per 100 hands")}
    looks = zip(GRADES, _GRADE_LOOKS, strict=True)
    key = [(sign, colour, GRADE_NAMES[grade]) for grade, (colour, _, sign) in looks]
    return _rows(traces, list(table["name"]), texts, table["count"], axis, key)


def _hatching(shape: str) -> dict[str, Any]:
    return {"shape": shape, "fillmode": "overlay", "fgcolor": "#ffffff", "size": 6, "solidity": 0.2}


def _bars(table: pd.DataFrame, lengths: pd.Series) -> dict[str, Any]:
    return {
        "type": "bar",
        "orientation": "h",
        "x": lengths.tolist(),
        "y": list(range(len(table))),
        "customdata": [[key] for key in table.index],
    }


def _shares(
    table: pd.DataFrame, labels: list[str], colour: str, over: Denominator, other: pd.Series | None
) -> go.Figure:
    described = zip(labels, theme.estimates(table, Unit.RATE, over), strict=True)
    traces = [
        _bars(table, table["value"])
        | {"marker": {"color": theme.faint(colour, 0.8), "cornerradius": 3}}
        | {"error_x": theme.whiskers(table)}
        | theme.hovers(f"<b>{theme.literal(label)}</b><br>{text}" for label, text in described)
    ]
    key = []
    if other is not None and other.notna().any():
        key = [("◇", theme.GREY, str(other.name))]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": other.name,
                "x": other.tolist(),
                "y": list(range(len(table))),
                "customdata": traces[0]["customdata"],
                "cliponaxis": False,
                "marker": {
                    "symbol": "diamond",
                    "size": 8,
                    "color": "#ffffff",
                    "line": {"color": theme.ON_PASTEL, "width": 1.2},
                },
                **theme.hovers(
                    tr("{label}: {value}", label=other.name, value=written(value, Unit.RATE))
                    for value in other
                ),
            }
        )
    texts = [f"<b>{written(value, Unit.RATE)}</b>" for value in table["value"]]
    axis = {"tickformat": ".0%"}
    return _rows(traces, labels, texts, table["count"], axis, key)


def _rows(
    traces: Sequence[dict[str, Any]],
    labels: list[str],
    texts: list[str],
    counts: pd.Series,
    axis: dict[str, Any],
    key: list[tuple[str, str, str]],
) -> go.Figure:
    numbers = [str(numeral(count)) for count in counts]
    width = 56 + 8 * max(map(len, numbers))
    flush_right = {"xanchor": "right"}
    notes = [theme.at_right(t, y, xshift=46, **flush_right) for y, t in enumerate(texts)]
    notes += [theme.at_right(n, y, xshift=width, **flush_right) for y, n in enumerate(numbers)]
    key_margin = width + 4 if key[1:] else 0  # over the numbers, a lone entry would head them
    top = theme.KEY_HEIGHT if key else 4
    return theme.chart(
        traces,
        theme.ROW_HEIGHT * len(labels) + 30 + top + 22 * ("title" in axis),
        xaxis=axis | {"rangemode": "tozero", "nticks": 3, "tickangle": 0, "showgrid": True},
        yaxis=theme.rows_axis(labels),
        annotations=[*notes, theme.key(key, key_margin)] if key else notes,
        margin={"r": width + 4, "t": top},
        barmode="stack",
        bargap=0.32,
    )
