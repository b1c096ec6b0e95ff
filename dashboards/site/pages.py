"""The website's pages: reports that link to each other, and the replay board without a server."""

import dataclasses
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from urllib.parse import parse_qsl, urlencode, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
from msgspec.structs import replace

from analyzer.club.data import ClubData
from analyzer.club.pages.blocks import asset as package_asset
from analyzer.club.pages.blocks import template
from analyzer.club.pages.links import Moment, club_game
from analyzer.club.pages.scope import scope_of
from analyzer.club.reports.page import Links, render
from analyzer.club.store import Club
from analyzer.engine.replay import Replay
from analyzer.events.clocks import is_hidden
from analyzer.replaying import replay
from dashboards.components.table.data import reviewed_game
from dashboards.components.tiles import tile_css
from dashboards.components.web.assets import asset, script, script_catalogue, styles
from dashboards.server.long_games import excerpt, parts_of
from parsers.messages import day, language, tr
from parsers.model.events import Penalty

MOST_REPLAYS = MOST_MEMBERS = 200  # the latest, and the most active


class Site:
    def __init__(self, club: Club, *, hide_names: bool) -> None:
        self._club, self._hides = club, hide_names
        whole = club.data()
        self._events = [
            (event, data)
            for event in club.events.all()
            if len((data := club.event_data(event)).games) and not is_hidden(club, event.id)
        ]
        parts = [whole, *(data for _, data in self._events)]
        # In no order, since that of the alphabet would give names away.
        names = list({name for data in parts for name in data.members.values()})
        random.SystemRandom().shuffle(names)
        self._numbers = {name: tr("Player {number}", number=n) for n, name in enumerate(names, 1)}
        self._whole = self._shown(whole)
        games = pd.concat([data.games for data in parts]).sort_values("date", na_position="first")
        self._games = [*dict.fromkeys(games[games["depth"] != "totals"]["game"])][-MOST_REPLAYS:]
        members = sorted(
            self._whole.players[:MOST_MEMBERS], key=lambda name: (len(name) * hide_names, name)
        )
        self._members = {name: f"member-{n}.html" for n, name in enumerate(members, 1)}
        seasons = (self._whole.select(season=season.name) for season in whole.seasons)
        self._seasons = [data for data in seasons if len(data.games)]
        self.size = (
            1 + len(self._seasons) + len(self._events) + len(self._members) + len(self._games)
        )

    def write(self, file: Path | IO[bytes]) -> Iterator[str]:
        """As a zip. It gives each page's name as it goes."""
        with ZipFile(file, "w", ZIP_DEFLATED) as site:
            site.writestr("board.js", _board())
            for name, page in self._pages():
                site.writestr(name, page)
                yield name

    def _pages(self) -> Iterator[tuple[str, bytes]]:
        events = {f"event-{event.id}.html": (event, data) for event, data in self._events}
        home = {"": [(tr("Standings"), "index.html")]}
        seasons = {f"season-{n}.html": data for n, data in enumerate(self._seasons, 1)}
        menus = {
            tr("Seasons"): [(d.season.name, n) for n, d in reversed(seasons.items()) if d.season],
            tr("Events"): [
                (f"{e.about.name} · {day(e.about.date)}", n) for n, (e, _) in events.items()
            ],
            tr("Members"): list(self._members.items()),
        }
        yield "index.html", render(scope_of(self._whole, None), Links(self._link, menus))
        for name, data in seasons.items():
            yield name, render(scope_of(data, None), Links(self._link, home))
        for name, (_, data) in events.items():
            scope = scope_of(self._shown(data), None)._replace(
                above=self._whole.name or tr("Event")
            )
            yield name, render(scope, Links(self._link, home))
        for member, name in self._members.items():
            yield name, render(scope_of(self._whole, member), Links(self._link, home))
        for game in self._games:
            yield f"game-{game}.html", self._replay(game)

    def _link(self, address: str) -> str | None:
        """A page of the site for one of the dashboard's, if it has such a page."""
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query))
        if parts.path == "/replay" and (game := club_game(query.pop("game", ""))):
            return f"game-{game.id}.html?{urlencode(query)}" if game.id in self._games else None
        is_member = parts.path == "/player" and not query.keys() & {"hands", "view", "sort"}
        return self._members.get(query.get("name", "")) if is_member else None

    def _shown(self, data: ClubData) -> ClubData:
        """Without names, and without the free text that may hold one."""
        if not self._hides:
            return data
        players = data.seats["player"].map(self._numbers).astype(object)
        seats = data.seats.assign(name=players.fillna(""), player=players, anonymous=players.isna())
        penalised = data.penalties["player"].map(self._numbers).astype(object)
        hidden = ClubData.of(
            data.games.assign(title=""),
            seats,
            data.load,
            penalties=data.penalties.assign(player=penalised, reason="–"),
            name=data.name,
            seasons=data.seasons,
            min_games=data.min_games,
        )
        return dataclasses.replace(hidden, stored_review=data.stored_review)

    def _replay(self, number: int) -> bytes:
        game = self._club.games.replay(number)
        players = self._club.games.get(number).players
        game = (
            self._nameless(game, players)
            if self._hides
            else _told(game, players=players, source="")
        )
        shown = reviewed_game(excerpt(game, parts_of(game.record)[0]))
        data: dict[str, object] = {"game": shown | {"firstHand": 0, "standalone": True}}
        data["start"] = Moment(f"game-{number}")._asdict()
        page = template(package_asset("game.html", __package__)).render(data=data)
        return page.encode(errors="replace")

    def _nameless(self, game: Replay, players: tuple[str, ...]) -> Replay:
        hands = tuple(
            replace(
                hand,
                events=tuple(
                    replace(e, reason="") if isinstance(e, Penalty) else e for e in hand.events
                ),
            )
            for hand in game.record.hands
        )
        names = tuple(self._numbers.get(name, "") for name in players)
        bare = replace(
            game.record, hands=hands, players=names, title="", game_id="", source="", remarks=()
        )
        return dataclasses.replace(replay(bare), standing=game.standing)


def _told(game: Replay, **changes: object) -> Replay:
    return dataclasses.replace(game, record=replace(game.record, **changes))


def _board() -> str:  # English: JavaScript
    """As a plain script, since a browser runs no module from a page that is opened as a file."""
    html = template(asset("table/board.html")).render()
    inside = f"<style>{tile_css()}{styles('table/css')}</style>{html}"
    given = f"const BOARD = {json.dumps(inside)};\n{script_catalogue(language())}"
    return given + script("table/js/alone.js")
