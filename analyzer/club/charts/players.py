"""Players side by side. `statistics.leaders` picks as many as a chart has room for."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from analyzer.club import statistics
from analyzer.club.charts import theme
from analyzer.club.data import ClubData
from analyzer.club.statistics import FIGURES, Unit, written
from analyzer.club.statistics.catalogue import HANDS, HOUOU
from analyzer.club.statistics.figure import PLACE_NAMES
from parsers.messages import numeral, tr, tr_n

_GOOD, _FAIR, _POOR, _BAD = "#4fbb96", "#b5e0cd", "#f3d9ae", "#ee9177"
_NAME_WIDTH = 14
# Where a point's name may stand, in the order tried, and which way that is.
_SIDES = {  # English: plotly's keywords
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
}


def places(data: ClubData, players: Sequence[str]) -> go.Figure:
    table = _rows(data, players)
    table = table[table["games"] > 0]
    if table.empty:
        return theme.nothing(tr("No finished games"))
    colours = (_GOOD, _FAIR, _POOR, _BAD) if data.kind.rules.seats == 4 else (_GOOD, _POOR, _BAD)
    traces = []
    for place, (name, colour) in enumerate(zip(PLACE_NAMES, colours, strict=False), 1):
        counts = table[f"place_{place}"]
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": str(name),
                "x": (counts / table["games"]).tolist(),
                "y": list(range(len(table))),
                "text": [f"{count:,}" if count else "" for count in counts],
                "textposition": "inside",
                "insidetextanchor": "middle",
                "textangle": 0,
                "textfont": {"color": theme.ON_PASTEL},
                "marker": {"color": colour},
                "customdata": [[player, place] for player in table.index],
                **theme.hovers(
                    f"<b>{theme.literal(player)}</b><br>"
                    + tr_n(
                        "{place} in {count:,} of {n:,} game",
                        "{place} in {count:,} of {n:,} games",
                        games,
                        place=name,
                        count=count,
                    )
                    for player, count, games in zip(
                        table.index, counts, table["games"], strict=True
                    )
                ),
            }
        )
    return theme.chart(
        traces,
        theme.ROW_HEIGHT * len(table) + 62,
        xaxis={"tickformat": ".0%", "range": [0, 1], "dtick": 0.25},
        yaxis=theme.rows_axis(table.index, _NAME_WIDTH),
        barmode="stack",
        bargap=0.25,
        annotations=[theme.key(zip("■" * len(colours), colours, PLACE_NAMES, strict=False), 20)],
        margin={"r": 20, "t": theme.KEY_HEIGHT},
    )


def compare(data: ClubData, key: str, players: Sequence[str]) -> go.Figure:
    """One figure for each player with its interval, against the club's and Houou's values."""
    figure, table = FIGURES[key], _figure(_rows(data, players), key)
    if table.empty:
        return theme.nothing()
    table, unit = table.sort_values("value", ascending=False), figure.unit.of(data.kind)
    described = zip(table.index, theme.estimates(table, unit, figure.denominator), strict=True)
    dots = _dots(table.index) | {
        "x": table["value"].tolist(),
        "y": list(range(len(table))),
        "error_x": theme.whiskers(table, theme.faint(theme.JADE, 0.6)),
        **theme.hovers(f"<b>{theme.literal(name)}</b><br>{text}" for name, text in described),
    }
    overall = statistics.figure_table(data)
    marks = [
        (f"{name} {written(value, unit)}", value, dash, sign)
        for name, value, dash, sign in (
            (tr("Club"), overall["value"][key], "solid", "│"),
            (HOUOU, overall["houou"][key], "dot", "┊"),
        )
        if pd.notna(value)
    ]
    rules = [
        {"type": "scatter", "mode": "lines", "name": name, "hoverinfo": "skip"}
        | {"x": [value] * 2, "y": [-0.5, len(table) - 0.5]}
        | {"line": {"color": theme.GREY, "dash": dash, "width": 1}}
        for name, value, dash, _ in marks
    ]
    notes = [theme.at_right(written(value, unit), y) for y, value in enumerate(table["value"])]
    notes.append(theme.key([(sign, theme.GREY, name) for name, _, _, sign in marks], 60))
    return theme.chart(
        [*rules, dots],
        theme.ROW_HEIGHT * len(table) + 62,
        xaxis={"tickformat": theme.tick_format(unit), "showgrid": True},
        yaxis=theme.rows_axis(table.index, _NAME_WIDTH),
        annotations=notes,
        margin={"r": 60, "t": theme.KEY_HEIGHT},
    )


def win_against_deal_in(data: ClubData, players: Sequence[str]) -> go.Figure:
    """The best place is top left. Faint crosses are the intervals."""
    rows = _rows(data, players)
    wins, losses = _figure(rows, "win_rate"), _figure(rows, "deal_in_rate")
    if wins.empty:
        return theme.nothing()
    points = pd.DataFrame({"x": losses["value"], "y": wins["value"]})
    names = [theme.literal(name, _NAME_WIDTH) for name in wins.index]
    described = zip(
        wins.index,
        theme.estimates(wins, Unit.RATE, HANDS),
        theme.estimates(losses, Unit.RATE, HANDS),
        strict=True,
    )
    dots = _dots(wins.index) | {
        "x": points["x"].tolist(),
        "y": points["y"].tolist(),
        "error_x": theme.whiskers(losses, theme.faint(theme.JADE, 0.3)),
        "error_y": theme.whiskers(wins, theme.faint(theme.JADE, 0.3)),
        **theme.hovers(_won_and_lost(*each) for each in described),
    }
    traces = [dots]
    x, y = (FIGURES[key].published(data.kind) for key in ("deal_in_rate", "win_rate"))
    if x and y:
        points = pd.concat([points, pd.DataFrame({"x": [x], "y": [y]})])
        names.append(f"<i>{HOUOU}</i>")
        traces.append(
            {"type": "scatter", "mode": "markers", "x": [x], "y": [y]}
            | {"marker": {"symbol": "diamond", "size": 11, "color": theme.GOLD}}
            | theme.hovers([_won_and_lost(HOUOU, numeral(y, ".1%"), numeral(x, ".1%"))])
        )
    padding = ((points.max() - points.min()) * 0.2).clip(lower=0.01)
    low, high = points.min() - padding, points.max() + padding
    sides = _free_sides(((points - low) / (high - low)).to_numpy(), [len(name) for name in names])
    for trace, own in zip(traces, (slice(len(wins)), slice(len(wins), None)), strict=False):
        trace |= {"mode": "markers+text", "text": names[own], "textposition": sides[own]}
    axis = {"tickformat": ".1~%", "zeroline": False, "showgrid": True, "nticks": 7}
    return theme.chart(
        traces,
        380,
        xaxis=axis | {"title": tr("Deal-in rate"), "range": [max(low["x"], -0.01), high["x"]]},
        yaxis=axis | {"title": tr("Win rate"), "range": [max(low["y"], -0.01), high["y"]]},
    )


def _won_and_lost(name: str, won: str, lost: str) -> str:
    rates = (tr("Won {rate}", rate=won), tr("Dealt in {rate}", rate=lost))
    return "<br>".join((f"<b>{theme.literal(name)}</b>", *rates))


def head_to_head(data: ClubData, players: Sequence[str]) -> go.Figure:
    """How often the row's player finished above and below the column's."""
    pairs = statistics.head_to_head(data, players)
    pairs = pairs[pairs["opponent"].isin(players) & (pairs["games"] > 0)]
    if pairs.empty:
        return theme.nothing(tr("These players have not finished a game together"))
    names = [name for name in players if name in set(pairs["player"])]
    shares = np.full((len(names), len(names)), None)
    scores, texts = np.full(shares.shape, "", object), np.full(shares.shape, "", object)
    records: list[dict[Any, Any]] = pairs.to_dict("records")
    for pair in records:
        cell = names.index(pair["player"]), names.index(pair["opponent"])
        # Two imagined games each way keep a lead from one meeting pale.
        shares[cell] = (pair["value"] * pair["games"] + 2) / (pair["games"] + 4)
        scores[cell] = f"{pair['above']}–{pair['below']}"
        player, opponent = (
            f"<b>{theme.literal(pair['player'])}</b>",
            theme.literal(pair["opponent"]),
        )
        lines = (
            tr("{player} against {opponent}", player=player, opponent=opponent),
            tr("{above} above, {level} level, {below} below", **pair),
            tr("95%: above in {low:.0%} to {high:.0%}", **pair),
        )
        texts[cell] = "<br>".join(lines)
    grid = {
        "type": "heatmap",
        "z": shares.tolist(),
        "text": scores.tolist(),
        "texttemplate": "%{text}",
        "textfont": {"color": theme.ON_PASTEL},
        "customdata": [[[player, opponent] for opponent in names] for player in names],
        "colorscale": [[0, _BAD], [0.5, "#eeeadf"], [1, _GOOD]],
        "zmin": 0.2,
        "zmax": 0.8,
        "xgap": 3,
        "ygap": 3,
        "showscale": False,
        "hoverongaps": False,
        **theme.hovers(texts.tolist()),
    }
    axis = theme.rows_axis(names, _NAME_WIDTH)
    across = axis | {"range": axis["range"][::-1], "side": "top"}
    return theme.chart([grid], 32 * len(names) + 70, xaxis=across, yaxis=axis)


def _rows(data: ClubData, players: Sequence[str]) -> pd.DataFrame:
    table = statistics.standings(data)
    return table.loc[[player for player in players if player in table.index]]


def _figure(rows: pd.DataFrame, key: str) -> pd.DataFrame:
    columns = [key, f"{key}_low", f"{key}_high", f"{key}_of"]
    table = rows.reindex(columns=columns).set_axis(["value", "low", "high", "of"], axis=1)
    return table.dropna(subset="value")


def _dots(players: pd.Index) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers",
        "marker": {"size": 10, "color": theme.JADE},
        "customdata": [[player] for player in players],
    }


def _free_sides(points: np.ndarray, lengths: list[int]) -> list[str]:
    """For each point in a unit square, the side where its name covers least of what is there."""
    taken = [(point, np.array([0.016, 0.016])) for point in points]
    sides = []
    for point, length in zip(points, lengths, strict=True):
        half = np.array([0.011 * min(length, _NAME_WIDTH), 0.024])
        centres = {side: point + np.array(way) * (half + 0.018) for side, way in _SIDES.items()}
        covered = {
            side: sum(np.maximum(half + size - abs(centre - at), 0).prod() for at, size in taken)
            for side, centre in centres.items()
        }
        sides.append(min(covered, key=covered.__getitem__))
        taken.append((centres[sides[-1]], half))
    return sides
