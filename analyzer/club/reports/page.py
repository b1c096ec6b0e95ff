"""The report as one HTML file that needs nothing else."""

import json
from importlib.resources import files

import jinja2
import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from analyzer.club import charts
from analyzer.club.reports import tables
from analyzer.club.reports.contents import section
from analyzer.club.reports.scope import Scope, day
from analyzer.club.statistics import Unit, figure_table, written
from analyzer.club.statistics.catalogue import HOUOU_SOURCE
from analyzer.club.statistics.figure import result_unit
from parsers.text import plain

# A table lists every member of any real club. Of an archive's thousands it shows the top.
_WHOLE_ROWS, _TOP_ROWS = 200, 30


def render(scope: Scope) -> bytes:
    sections = [section(data, scope.player, len(scope.parts) == 1) for data in scope.parts]
    compared = any(figure_table(data).query("of > 0")["houou"].any() for data in scope.parts)
    has_charts = any(block.charts for part in sections for block in part.blocks)
    environment = jinja2.Environment(
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=_plain,
    )
    environment.filters |= {"written": written, "day": day, "plot": _plot}
    environment.tests["known"] = pd.notna
    page = environment.from_string(_asset("report.html")).render(
        scope=scope,
        sections=sections,
        definitions=tables.definitions(scope.parts),
        houou=HOUOU_SOURCE if compared else "",
        rows_shown=lambda count: count if count <= _WHOLE_ROWS else _TOP_ROWS,
        Unit=Unit,
        result_unit=result_unit,
        style=_asset("report.css"),
        scripts=[get_plotlyjs(), _asset("report.js")] if has_charts else [],
    )
    return page.encode(errors="replace")


def _plain(value: object) -> object:
    is_text = isinstance(value, str) and not hasattr(value, "__html__")
    return plain(str(value), lines=True) if is_text else value


def _plot(figure: go.Figure) -> object:
    return json.loads(figure.to_json()) | {"config": charts.CONFIG}


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")
