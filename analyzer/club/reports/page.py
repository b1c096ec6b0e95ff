"""The report as one HTML file: the dashboard's sections in a row."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import lxml.html

from analyzer.club.data import ClubData
from analyzer.club.kinds import KIND_NAMES
from analyzer.club.pages import tables
from analyzer.club.pages.address import Address
from analyzer.club.pages.blocks import Blocks, Selection, asset, template
from analyzer.club.pages.scope import Scope, own_games
from analyzer.club.pages.sections import banner, sections
from analyzer.club.statistics import figure_table
from analyzer.club.statistics.catalogue import HOUOU_SOURCE
from parsers.text import plain

_FEW_GAMES = 15
_BRIEF = ("standings", "overview", "play", "head-to-head", "awards", "games")
_ONLY_ON_SCREEN = (
    "//nav[contains(@class,'pf-choices')]/a[not(@aria-current)] | //*[@class='pf-pager']/a"
    " | //*[@class='pf-above'] | //*[@class='pf-kind']"
)


class Chart(NamedTuple):
    title: str
    heading: str
    height: int
    plot: object


Piece = str | list[Chart]


class Part(NamedTuple):
    """What the report says about one kind of game."""

    kind: str
    title: str
    banner: str
    brief: bool
    sections: dict[str, list[Piece]]


class Links(NamedTuple):
    """For a report that is one page of a website."""

    to: Callable[[str], str | None] = lambda _: None  # from a dashboard's address to the site's
    menus: Mapping[str, Sequence[tuple[str, str]]] = {}


_NO_LINKS = Links()


def render(scope: Scope, links: Links = _NO_LINKS) -> bytes:
    parts = [_part(data, scope.player, links, only=len(scope.parts) == 1) for data in scope.parts]
    pieces = (piece for part in parts for section in part.sections.values() for piece in section)
    has_charts = any(isinstance(piece, list) for piece in pieces)
    compared = any(figure_table(data).query("of > 0")["houou"].any() for data in scope.parts)
    page = template(asset("report.html", __package__)).render(
        title=plain(scope.title),
        above=plain(scope.above),
        below=plain(scope.below),
        parts=parts,
        definitions=tables.definitions(scope.parts),
        houou=HOUOU_SOURCE if compared else "",
        style=asset("pieces.css") + asset("report.css", __package__),
        script=asset("report.js", __package__) if has_charts else "",
        menus=links.menus,
    )
    return page.encode(errors="replace")


def _part(data: ClubData, player: str | None, links: Links, *, only: bool) -> Part:
    """Beside other kinds, one that was played a few times gets no long tail of thin figures."""
    brief = not only and len(own_games(data, player)) < _FEW_GAMES
    at = Address("player" if player else "club", name=player)
    selection, title, seen = (
        Selection(data, at, whole_tables=True),
        KIND_NAMES[data.kind],
        set[str](),
    )
    made = {
        name: list(_pieces(make(selection), seen, links))
        for view, (name, make) in sections(selection).items()
        if view in _BRIEF or not brief
    }
    filled = {name: pieces for name, pieces in made.items() if pieces}
    return Part(data.kind, title, _printed(banner(selection), title), brief, filled)


def _pieces(blocks: Blocks, seen: set[str], links: Links) -> Iterator[Piece]:
    """Without what says that there is nothing to show, or has been shown in another section."""
    for block in blocks:
        if isinstance(block, str):
            piece = lxml.html.fromstring(block)
            lists = piece.xpath("//*[@class='pf-lines']/../header/h2/text()")
            if not piece.find_class("pf-notice") and seen.isdisjoint(lists):
                seen.update(lists)
                yield _printed(block, links=links)
        elif drawn := [(plot, plot.figure) for plot in block if plot.figure]:
            yield [
                Chart(
                    plot.title,
                    _printed(plot.heading),
                    figure.layout.height,
                    _without_template(json.loads(figure.to_json())),
                )
                for plot, figure in drawn
            ]


def _without_template(figure: dict[str, Any]) -> dict[str, Any]:
    del figure["layout"]["template"]
    return figure


def _printed(piece: str, title: str = "", links: Links = _NO_LINKS) -> str:
    root = lxml.html.fromstring(piece)
    for element in root.xpath(_ONLY_ON_SCREEN):
        element.drop_tree()
    for element in list(root.iter()):
        if link := links.to(element.attrib.pop("href", "")):
            element.set("href", link)
        if tip := element.attrib.pop("data-tip", None):
            element.set("title", tip)
        if element.tag == "h2":
            element.tag = "h4"
        elif element.tag == "h1":
            element.clear()
            element.tag, element.text = "h2", str(title)
    return lxml.html.tostring(root, encoding="unicode")
