"""Change over time. Each line is named at its end, so no colour has to be looked up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from analyzer.club import statistics
from analyzer.club.charts import theme
from analyzer.club.data import ClubData
from analyzer.club.kinds import GameKind
from analyzer.club.statistics import FIGURES, Unit, written
from analyzer.club.statistics.catalogue import HANDS
from analyzer.club.statistics.figure import result_unit
from analyzer.club.statistics.leaks import Played
from parsers.messages import ENGLISH, language, msg, tr

_HEIGHT, _LOW, _LABEL_HEIGHT = 330, 250, 16
_MARGINS = 58  # about what the axis below and the margin above take of the height
_MOST_POINTS = 400
_DASHES = ("solid", "dash", "dot", "dashdot")
_TOO_SHORT = msg("Needs games from several dates")


def race(data: ClubData, players: Sequence[str]) -> go.Figure:
    """The running sum of each player's results, before any penalties."""
    totals = statistics.progress(data, players)
    return _histories(data, totals, players, "total", result_unit(data.kind))


def ratings(data: ClubData, players: Sequence[str], column: str = "rating") -> go.Figure:
    """`column` is "rating" for Tenhou's R, or "skill" for OpenSkill."""
    unit = Unit.RATING if column == "rating" else Unit.TENTHS
    return _histories(data, statistics.rating_history(data), players, column, unit)


def trend(data: ClubData, keys: Sequence[str], player: str | None = None) -> go.Figure:
    """Figures of one unit, period by period, each in the band of its interval."""
    tables = {key: statistics.trend(data, key, player) for key in keys}
    tables = {key: table for key, table in tables.items() if len(table) > 1}
    if not tables:
        return theme.nothing(_TOO_SHORT)
    bands: list[dict[str, Any]] = []
    lines: list[dict[str, Any]] = []
    for number, (key, table) in enumerate(tables.items()):
        figure, days = FIGURES[key], _days(table.index)
        texts = theme.estimates(table, figure.unit, figure.denominator)
        line = _line(number, str(figure.name), days, table["value"], texts, markers=True)
        lines.append(line | {"customdata": [[key]] * len(days)})
        low, high = table["low"].fillna(table["value"]), table["high"].fillna(table["value"])
        bands.append(
            {
                "type": "scatter",
                "mode": "none",
                "x": days + days[::-1],
                "y": [*low, *high[::-1]],
                "fill": "toself",
                "fillcolor": theme.faint(lines[-1]["line"]["color"], 0.13),
                "hoverinfo": "skip",
            }
        )
    return _labelled(lines, bands, _dates(), {"tickformat": theme.tick_format(figure.unit)})


def mistake_trend(data: ClubData, player: str | None = None, count: int = 5) -> go.Figure:
    """The commonest kinds of mistake, period by period."""
    table = statistics.mistake_trend(data, player)
    if table["period"].nunique() < 2:
        return theme.nothing(_TOO_SHORT if len(data.reviewed) else tr("No game is reviewed"))
    lines = []
    for number, code in enumerate(table.groupby("code")["count"].sum().nlargest(count).index):
        own = table[table["code"] == code]
        texts = theme.estimates(own, Unit.HUNDREDTHS, HANDS)
        name, days = own["name"].iloc[0], _days(own["period"])
        line = _line(number, name, days, own["value"], texts, markers=True)
        lines.append(line | {"customdata": [[code]] * len(own)})
    return _labelled(lines, [], _dates(), {"title": tr("Per 100 hands")}, width=20)


def luck_and_skill(games: Sequence[Played[int]], kind: GameKind) -> go.Figure:
    """Running sums. Points won are luck less what the choices cost."""
    if len(games) < 2:
        return theme.nothing(tr("Needs several reviewed games"))
    luck, cost = np.array([(0, 0), *((game.luck, game.cost) for game in games)]).cumsum(0).T
    sums = {tr("Points won"): luck - cost, tr("Choices"): -cost, tr("Luck"): luck}
    x, unit = list(range(len(luck))), Unit.SIGNED.of(kind)
    lines = [
        _line(number, name, x, pd.Series(y), [written(each, unit) for each in y])
        for number, (name, y) in enumerate(sums.items())
    ]
    axis = {"title": tr("Game"), **({"dtick": 1} if len(games) < 8 else {})}
    return _labelled(lines, [], axis, {"tickformat": ",~f"})


def activity(data: ClubData, player: str | None = None) -> go.Figure:
    table = statistics.activity(data, player)
    if len(table) < 3:
        return theme.nothing(_TOO_SHORT)
    days = _days(table.index)
    bars = {"type": "bar", "x": days, "y": table["games"].tolist()} | theme.hovers(
        "<br>".join(
            (
                tr("From {day}", day=day),
                tr("Games: {count:,}", count=games),
                tr("Players: {count:,}", count=players),
            )
        )
        for day, (games, players) in zip(days, table.to_numpy(), strict=True)
    )
    marker = {"color": theme.faint(theme.JADE, 0.8), "cornerradius": 3}
    yaxis = {"title": tr("Games"), "dtick": 1 if table["games"].max() < 6 else None}
    return theme.chart([bars | {"marker": marker}], _LOW, xaxis=_dates(), yaxis=yaxis)


def _dates() -> dict[str, Any]:
    """In two lines an axis of dates fits a phone, with the year only where it changes."""
    # Plotly knows the months' names in English alone.
    days, months = ("%-d %b\n%Y", "%b\n%Y") if language() == ENGLISH else ("%Y-%m-%d", "%Y-%m")
    stops = [
        {"dtickrange": [None, 28 * 86_400_000], "value": days},
        {"dtickrange": ["M1", "M11"], "value": months},
    ]
    return {"type": "date", "tickangle": 0, "tickformatstops": stops}


def _days(dates: "pd.Index | pd.Series") -> list[str]:
    return list(pd.DatetimeIndex(dates).strftime("%Y-%m-%d"))


def _histories(
    data: ClubData,
    history: pd.DataFrame,
    players: Sequence[str],
    column: str,
    unit: Unit,
) -> go.Figure:
    """By day where the dates allow it and several players are compared, or else game by game.

    A line starts at its player's first game.
    """
    history = history[history["player"].isin(players)]
    if history.empty:
        return theme.nothing(tr("No finished games"))
    days = history["date"].dt.normalize()
    dated = len(players) > 1 and days.notna().all() and days.nunique() > 3
    if dated:
        steps = days
    else:
        among = data.games["game"] if len(players) > 1 else history["game"]
        numbers = pd.Index(among).get_indexer(pd.Index(history["game"])) + 1
        steps = pd.Series(numbers, index=history.index)
    after = history[column].groupby([steps, history["player"]]).last().unstack().ffill()
    spaced = np.linspace(0, len(after) - 1, min(len(after), _MOST_POINTS)).round().astype(int)
    after = after.iloc[np.union1d(spaced, after.isna().sum())]
    lines = []
    for number, player in enumerate(name for name in players if name in after):
        own = after[player].dropna()
        x = _days(own.index) if dated else own.index.tolist()
        line = _line(number, player, x, own, [written(value, unit) for value in own], markers=True)
        line["marker"] = {"size": [6, *[0] * (len(x) - 1)], "opacity": 1, "line": {"width": 0}}
        lines.append(line | {"customdata": np.full((len(x), 1), player, dtype=object)})
    whole = {"dtick": 1} if not dated and steps.max() < 8 else {}
    axis = _dates() if dated else {"title": tr("Game"), **whole}
    return _labelled(lines, [], axis, {"tickformat": "~f"})


def _line(
    number: int,
    name: str,
    x: list[Any],
    y: pd.Series,
    texts: list[str],
    markers: bool = False,
) -> dict[str, Any]:
    look = number % len(theme.SERIES)
    title = f"<b>{theme.literal(name)}</b>"
    places = (f"{at}" if isinstance(at, str) else tr("Game {number}", number=at) for at in x)
    return {
        "type": "scatter",
        "mode": "lines+markers" if markers else "lines",
        "name": name,
        "x": x,
        "y": y.tolist(),
        "line": {"color": theme.SERIES[look], "dash": _DASHES[look // 3], "width": 2},
        "marker": {"symbol": look, "size": 6},
        "cliponaxis": False,
        **theme.hovers(f"{title}<br>{at}<br>{t}" for at, t in zip(places, texts, strict=True)),
    }


def _labelled(
    lines: list[dict[str, Any]],
    bands: list[dict[str, Any]],
    xaxis: dict[str, Any],
    yaxis: dict[str, Any],
    width: int = 14,
) -> go.Figure:
    values = [y for trace in lines + bands for y in trace["y"]]
    padding = (max(values) - min(values)) * 0.06 or 1
    low, high = min(values) - padding, max(values) + padding
    height = max(_HEIGHT if len(lines) > 5 else _LOW, _MARGINS + _LABEL_HEIGHT * (len(lines) + 1))
    gap = (high - low) * _LABEL_HEIGHT / (height - _MARGINS)
    ends = _spread([line["y"][-1] for line in lines], gap, low + gap / 2, high - gap / 2)
    names = [theme.literal(line["name"], width) for line in lines]
    labels = [
        theme.at_right(f"{theme.sign('●', line['line']['color'])} {name}", y)
        for line, name, y in zip(lines, names, ends, strict=True)
    ]
    xs = [x for line in lines for x in line["x"]]
    span = [min(xs), max(xs)] if min(xs) < max(xs) else [xs[0] - 0.5, xs[0] + 0.5]
    longest = max(len(line["name"].encode()) for line in lines)
    return theme.chart(
        bands + [line | {"name": name} for line, name in zip(lines, names, strict=True)],
        height,
        xaxis=xaxis | {"range": span, "showgrid": False, "zeroline": False},
        yaxis=yaxis | {"range": [low, high]},
        annotations=labels,
        margin={"r": 26 + 7 * min(longest, width)},
    )


def _spread(wanted: list[float], gap: float, low: float, high: float) -> list[float]:
    """Heights for labels, in the same order and near the wanted ones, at least `gap` apart."""
    order = np.argsort(wanted, kind="stable")
    steps = gap * np.arange(len(wanted))
    free = np.array(wanted)[order] - steps
    # The mean of pushing crowded labels up and of pushing them down keeps a crowd centred.
    level = (np.maximum.accumulate(free) + np.minimum.accumulate(free[::-1])[::-1]) / 2
    placed = np.clip(level, low, high - steps[-1]) + steps
    return [float(y) for y in placed[np.argsort(order)]]
