"""The one look of every chart, and the way that users' text gets into one."""

import html
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from analyzer.club.statistics import Unit, written
from analyzer.club.statistics.figure import Denominator, interval
from parsers.messages import msg, numeral, tr
from parsers.text import plain

CONFIG = {"displayModeBar": False, "showTips": False, "responsive": True}

# Middle tones, which stand out from both white and near-black.
JADE, VERMILION, BLUE, GOLD = "#1c9873", "#dd5f3f", "#3f86d4", "#c8921a"
SERIES = (
    JADE,
    VERMILION,
    BLUE,
    GOLD,
    "#9a6bd0",
    "#1fa3b5",
    "#d5609c",
    "#82973a",
    "#a5744d",
    "#6f7fa8",
)
GREY, GRID, RULE = "#787e82", "rgba(128,134,138,0.18)", "rgba(128,134,138,0.6)"
ON_PASTEL = "#1d2622"
FONT = '-apple-system, "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", sans-serif'
ROW_HEIGHT, KEY_HEIGHT = 27, 24

_AXIS = {
    "gridcolor": GRID,
    "zerolinecolor": RULE,
    "zerolinewidth": 1,
    "automargin": True,
    "fixedrange": True,
    "ticks": "",
    "title": {"font": {"size": 12}, "standoff": 8},
}
_TEMPLATE = {
    "layout": {
        "font": {"family": FONT, "size": 12, "color": GREY},
        "xaxis": _AXIS,
        "yaxis": _AXIS | {"ticklabelstandoff": 6},
        "hoverlabel": {
            "bgcolor": "#22302b",
            "bordercolor": "#22302b",
            "font": {"color": "#ffffff", "family": FONT},
            "align": "left",
        },
    }
}
_LAYOUT = {
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "showlegend": False,
    "dragmode": False,
    "hovermode": "closest",
}


def chart(traces: Sequence[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    margin = {"l": 8, "r": 8, "t": 8, "b": 8} | layout.pop("margin", {})
    look = {
        "template": _TEMPLATE,
        "separators": str(numeral(".,", "")),
        "height": height,
        "margin": margin,
    }
    return go.Figure(list(traces), _LAYOUT | look | layout)


def nothing(why: str = "") -> go.Figure:
    hidden, why = {"visible": False}, str(why or msg("Not recorded in these games"))
    note = {"text": why, "showarrow": False, "xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5}
    return chart([], 90, xaxis=hidden, yaxis=hidden, annotations=[note])


def literal(text: str, width: int | None = None) -> str:
    """Text that plotly shows as it is, cut to a width in Latin letters if one is given."""
    text = plain(text)
    if width is not None:
        ends = list(accumulate(1 + (unicodedata.east_asian_width(c) in "WF") for c in text))
        if ends and ends[-1] > width:
            text = text[: sum(end < width for end in ends)] + "…"
    return html.escape(text, quote=False).replace("%{", "&#37;{")


def rows_axis(labels: Iterable[str], width: int = 22) -> dict[str, Any]:
    """Rows go by number, so that "007" is no number and two names cut alike stay two rows."""
    texts = [literal(label, width) for label in labels]
    return {
        "tickvals": list(range(len(texts))),
        "ticktext": texts,
        "range": [len(texts) - 0.5, -0.5],
        "showgrid": False,
        "zeroline": False,
    }


def at_right(text: str, y: float, **more: Any) -> dict[str, Any]:
    """An annotation in the right margin."""
    place = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 4, "y": y}
    return {"text": text, "showarrow": False, **place, **more}


def key(entries: Iterable[tuple[str, str, str]], margin: int) -> dict[str, Any]:
    """A sign, its colour and its meaning for each entry, over the chart's right margin.

    Plotly's own legend wraps within the plot, which leaves a narrow chart no room.
    """
    text = "   ".join(f"{sign(mark, colour)} {meaning}" for mark, colour, meaning in entries)
    return at_right(text, 1, yref="paper", yanchor="bottom", xanchor="right", xshift=margin - 4)


def sign(mark: str, colour: str) -> str:
    return f'<span style="color:{colour}">{mark}</span>'


def whiskers(table: pd.DataFrame, colour: str = GREY) -> dict[str, Any]:
    return {
        "array": (table["high"] - table["value"]).tolist(),
        "arrayminus": (table["value"] - table["low"]).tolist(),
        "color": colour,
        "thickness": 1.2,
        "width": 0,
    }


def hovers(texts: Iterable[str]) -> dict[str, Any]:
    return {"hovertext": list(texts), "hovertemplate": "%{hovertext}<extra></extra>"}


def estimates(table: pd.DataFrame, unit: Unit, denominator: Denominator) -> list[str]:
    """Each row's value, interval and denominator in words."""
    return [
        str(denominator.under(written(value, unit), of))
        + ("" if pd.isna(low) else "<br>" + tr("95%: {span}", span=interval(low, high, unit)))
        for value, low, high, of in table[["value", "low", "high", "of"]].to_numpy(float)
    ]


def tick_format(unit: Unit) -> str:
    return ".1~%" if unit is Unit.RATE else ",~f"


def faint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
