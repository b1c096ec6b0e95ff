"""What a section is made of: pieces of HTML and charts, ready to send and cheap to keep."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import jinja2
import plotly.graph_objects as go

from analyzer.club.data import ClubData, remembered
from analyzer.club.pages.address import Address
from parsers.messages import language, msg_in, tr, tr_n
from parsers.text import plain


class Selection(NamedTuple):
    """What a section is about. `data` is of one kind of game, with the filters applied."""

    data: ClubData
    at: Address
    whole_tables: bool = False  # for a reader who cannot turn their pages

    @property
    def player(self) -> str | None:
        return self.at.name


@remembered
def _by_minimum(_data: ClubData) -> dict[int, ClubData]:
    return {}


def with_minimum(data: ClubData, games: int | None) -> ClubData:
    """The same games, where a rank takes this many of them. None keeps the club's rule."""
    if games is None or games == data.min_games:
        return data
    kept = _by_minimum(data)
    if (found := kept.get(games)) is None:
        kept.clear()
        found = kept[games] = replace(data, min_games=games)
    return found


class Plot(NamedTuple):
    title: str
    heading: str  # HTML
    figure: go.Figure | None  # None where there is nothing to draw, and the heading says why


Block = str | tuple[Plot, ...]
"""HTML, or charts side by side."""

Blocks = Iterator[Block]
Maker = Callable[[Selection], Blocks]
Section = tuple[str, Maker]  # with its title


class Click(NamedTuple):
    """Where a mark leads: the link, and a parameter and its prefix for each of the mark's keys."""

    link: str
    parameters: Sequence[tuple[str, str]]


@cache
def asset(name: str, package: str = __package__) -> str:
    return files(package).joinpath("assets", name).read_text(encoding="utf-8")


def template(text: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    return environment.from_string(
        text, {"msg_in": msg_in, "tr": tr, "tr_n": tr_n, "language": language}
    )


@cache
def _macros() -> Any:
    return template(asset("pieces.html")).module


def html(macro: str, *arguments: object, **named: object) -> str:
    """One of the macros in `pieces.html`, which escape all that they are given."""
    piece = str(getattr(_macros(), macro)(*arguments, **named))
    return f'<div class="pf">{plain(piece, lines=True)}</div>'


def plot(
    title: str,
    figure: go.Figure,
    note: str = "",
    click: Click | None = None,
    choices: Sequence[tuple[str, str, bool]] = (),
) -> Plot:
    """`choices` are links above the chart: a label, an address and whether it is the one shown."""
    if not figure.data:
        why = figure.layout.annotations[0].text
        return Plot(title, html("caption", title, note, choices, why), None)
    if click:
        figure.layout.meta = click._asdict()
    return Plot(title, html("caption", title, note, choices), figure)


def in_pairs(plots: Iterable[Plot]) -> Blocks:
    waiting = list(plots)
    for first in range(0, len(waiting), 2):
        yield tuple(waiting[first : first + 2])


def to_player(at: Address) -> Click:
    return Click(at.filters("player").link, [("name", "")])


def to_hands(at: Address, prefix: str) -> Click:
    return Click(at.link, [("hands", prefix)])
