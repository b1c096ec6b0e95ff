"""A club's games as the DataFrames that statistics take."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, wraps
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from analyzer.club.frames import Piece, frame, penalty_frame, with_dates, with_members
from analyzer.club.hints import hint
from analyzer.club.rows import GameKind, game_rows
from analyzer.club.rows.packing import pack, pack_game
from analyzer.club.season import Season
from analyzer.engine.replay import Replay
from parsers.errors import PaifuError
from parsers.messages import joined, language, msg
from parsers.model.spelling import match, quote

if TYPE_CHECKING:
    from analyzer.review.results import Review

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class ClubData:
    """Games, and all that hangs on them. Treat the frames as read-only: views share them.

    Make one with `of` or `from_replays`, then narrow it with `select`. `games` is in order of
    play. `hands`, `patterns` and `notes` are loaded when first used, and name the `player` too.
    """

    games: pd.DataFrame
    seats: pd.DataFrame
    penalties: pd.DataFrame
    load: Callable[[str], pd.DataFrame] = field(repr=False)
    members: Mapping[str, str] = field(repr=False)  # by each name that the whole club knows
    name: str = ""
    seasons: tuple[Season, ...] = ()
    min_games: int = 0
    stored_review: "Callable[[int], Review | None]" = field(default=lambda _: None, repr=False)
    season: Season | None = None  # the one that was selected
    selected_kind: GameKind | None = None
    is_event: bool = False  # then `name` is the event's

    @classmethod
    def of(
        cls,
        games: pd.DataFrame,
        seats: pd.DataFrame,
        load: Callable[[str], pd.DataFrame],
        *,
        penalties: pd.DataFrame | None = None,
        name: str = "",
        seasons: Iterable[Season] = (),
        min_games: int = 0,
    ) -> "ClubData":
        """Every table comes from `frames`, and `penalties` leaves out the cancelled ones.

        `load` gives "hands", "patterns", "notes" or "reviewed", and is asked once at most for each.
        """
        games = games.sort_values(["date", "game"], na_position="first", ignore_index=True)
        order = pd.Index(games["game"]).get_indexer(pd.Index(seats["game"]))
        seats = seats.iloc[np.lexsort((seats["seat"], order))].reset_index(drop=True)
        codes, players = pd.factorize(seats["player"])
        twice = (seats["game"] * (len(players) + 1) + codes).duplicated(keep=False)
        nobody = seats["anonymous"] | twice
        seats = seats.assign(player=seats["player"].mask(nobody, None))
        loaded: dict[str, pd.DataFrame] = {}

        def load_once(table: str) -> pd.DataFrame:
            if table not in loaded:
                loaded[table] = _with_players(load(table), seats)
            return loaded[table]

        penalties = penalty_frame() if penalties is None else penalties
        named = seats.loc[~nobody & (codes >= 0), ["name", "player"]]
        members = dict(zip(named["name"].tolist(), named["player"].tolist(), strict=True))
        members |= {player: player for player in (*members.values(), *penalties["player"])}
        return cls(games, seats, penalties, load_once, members, name, tuple(seasons), min_games)

    @classmethod
    def from_replays(
        cls,
        replays: Iterable[Replay],
        *,
        notes: Mapping[int, Iterable[Sequence[object]]] | None = None,
        **club: Any,
    ) -> "ClubData":
        """Games count from 0 in the order given. `notes` has those of each reviewed game."""
        pieces: dict[str, list[Piece]] = defaultdict(list)
        known = []
        for game, replay in enumerate(replays):
            known.append((game, replay.record.date, replay.record.title))
            for table, packed in pack_game(game_rows(replay)).items():
                pieces[table].append((game, *packed))
        pieces["notes"] = [(game, *pack([*found])) for game, found in (notes or {}).items()]

        def load(table: str) -> pd.DataFrame:
            if table == "reviewed":
                return pd.DataFrame({"game": [*(notes or ())]}, dtype=int)
            return frame(table, pieces.pop(table, ()))

        return cls.of(
            with_dates(load("games"), known), with_members(load("seats"), {}), load, **club
        )

    @cached_property
    def hands(self) -> pd.DataFrame:
        return self._own("hands")

    @cached_property
    def patterns(self) -> pd.DataFrame:
        return self._own("patterns")

    @cached_property
    def notes(self) -> pd.DataFrame:
        return self._own("notes")

    @cached_property
    def reviewed(self) -> pd.DataFrame:
        """The games whose review is done, whether or not it found anything."""
        return self._own("reviewed")

    @cached_property
    def kinds(self) -> list[GameKind]:
        played = set(self.games["kind"].unique())
        return [kind for kind in GameKind if kind in played]

    @property
    def usual_kind(self) -> GameKind:
        """Riichi, unless the club has only played other kinds."""
        return self.kinds[0] if self.kinds else GameKind.RIICHI

    @property
    def kind(self) -> GameKind:
        """The one kind of these games. Statistics ask for it, and so can never mix kinds."""
        if len(self.kinds) > 1:
            raise ValueError("select one kind of game first")  # English: for programmers
        return self.selected_kind or self.usual_kind

    @cached_property
    def players(self) -> list[str]:
        """The members who played, the most active first."""
        counts = self.seats["player"].value_counts().sort_index()
        return list(counts.sort_values(ascending=False, kind="stable").index)

    def select(
        self,
        kind: GameKind | str | None = None,
        season: str | None = None,
        start: datetime.date | None = None,
        end: datetime.date | None = None,
    ) -> "ClubData":
        """Narrow to a kind of game, a season or days. A game without a date is in no period."""
        return self._selections(kind, season, start, end)

    @cached_property
    def _selections(self) -> Callable[..., "ClubData"]:
        """The same choice gives the same object, and so the statistics already worked out."""
        return lru_cache(maxsize=8)(self._select)

    def _select(
        self,
        kind: GameKind | str | None,
        season: str | None,
        start: datetime.date | None,
        end: datetime.date | None,
    ) -> "ClubData":
        chosen = self.season if season is None else self._season(season)
        periods = [(start, end), *([(chosen.start, chosen.end)] if chosen else [])]
        kind = self.selected_kind if kind is None else GameKind(kind)

        def kept(table: pd.DataFrame) -> pd.DataFrame:
            keep = np.ones(len(table), dtype=bool)
            if kind:
                keep &= (table["kind"] == kind.value).to_numpy()
            days = table["date"].to_numpy().astype("datetime64[D]")
            for first, last in periods:
                if first:
                    keep &= days >= np.datetime64(first, "D")
                if last:
                    keep &= days <= np.datetime64(last, "D")
            return table[keep]

        games = kept(self.games)
        return replace(
            self,
            games=games,
            seats=_of_games(self.seats, games),
            penalties=kept(self.penalties),
            season=chosen,
            selected_kind=kind,
        )

    def member(self, name: str) -> str:
        """The player that a user means by this name or alias, whatever is selected."""
        missing = msg("there is no player called {name}.", name=quote(name))
        return self.members[_choose(name, list(self.members), missing)]

    def _season(self, name: str) -> Season:
        seasons = {season.name: season for season in self.seasons}
        missing = msg("there is no season called {name}.", name=quote(name))
        return seasons[_choose(name, list(seasons), missing)]

    def _own(self, table: str) -> pd.DataFrame:
        return _of_games(self.load(table), self.games)


def remembered(work: Callable[[ClubData], T]) -> Callable[[ClubData], T]:
    """Work a table out once for each selection. Its callers must not change it."""
    results: WeakKeyDictionary[ClubData, T] = WeakKeyDictionary()

    @wraps(work)
    def once(data: ClubData) -> T:
        if data not in results:
            results[data] = work(data)
        return results[data]

    return once


def remembered_in_words(work: Callable[[ClubData], T]) -> Callable[[ClubData], T]:
    """The same for a result that is worded, and so is kept for each language."""
    in_language = cache(lambda _: remembered(work))
    return wraps(work)(lambda data: in_language(language())(data))


def _choose(name: str, choices: list[str], missing: str) -> str:
    if (found := match(name, choices)) is not None:
        return found
    raise PaifuError(joined([missing, hint(name, choices)]))


def _of_games(table: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    keep = table["game"].isin(games["game"])
    return table if keep.all() else table[keep]


def _with_players(table: pd.DataFrame, seats: pd.DataFrame) -> pd.DataFrame:
    if "seat" not in table:
        return table
    places = pd.Index(seats["game"] * 4 + seats["seat"]).get_indexer(
        pd.Index(table["game"] * 4 + table["seat"])
    )
    return table.assign(player=pd.Categorical(seats["player"]).take(places, allow_fill=True))
