"""A game as a list shows it, wherever it is kept, and the filters on them."""

import datetime
from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from analyzer import Replay
from analyzer.club.kinds import KIND_LABELS, GameKind, game_kind
from analyzer.club.pages.links import club_key
from analyzer.club.search import marks, matcher
from analyzer.club.season import Season
from analyzer.club.store import Club
from analyzer.club.store.database import but_for_reviews
from analyzer.club.store.listing import Game
from analyzer.club.store.members import Member
from analyzer.club.store.originals import source_name
from parsers.messages import day, msg, msg_n, numeral

MARKS: dict[str, Callable[[Game], bool]] = {
    msg("With findings"): lambda game: game.findings > 0,
    msg("Unfinished"): lambda game: not game.finished,
    msg("Corrected"): lambda game: game.correction is not None,
    msg("Full logs"): lambda game: game.depth == "moves",
    msg("Score sheets"): lambda game: game.depth != "moves",
}
_MIDNIGHT = datetime.time()
_MINUS = "\N{MINUS SIGN}"


class Entry(Struct, frozen=True):
    key: str
    game: Game
    about: str = ""

    def shown(self) -> dict[str, object]:
        game = self.game
        seats = zip(game.players, game.places, game.scores, game.results, strict=True)
        return {
            "key": self.key,
            "day": day(game.date) if game.date else msg("No date"),
            "time": f"{game.date:%H:%M}" if game.date and game.date.time() != _MIDNIGHT else "",
            "title": _title(game),
            "about": self.about,
            "rules": f"{KIND_LABELS[GameKind(game.kind)]} · {game.rules}",
            "findings": msg_n("{n:,} finding", "{n:,} findings", game.findings)
            if game.findings
            else "",
            "marks": marks(game),
            "seats": [
                _seat(*seat, game.kind) for seat in sorted(seats, key=lambda seat: seat[1] or 0)
            ],
        }


def _seat(
    name: str, place: int | None, score: int | None, result: float | None, kind: str
) -> dict[str, object]:
    has_uma = GameKind(kind).rules.has_uma
    gain = "" if result is None else str(numeral(result, "+,.1f" if has_uma else "+,.10g"))
    # Where players start from nothing, the result is the score.
    points = "" if score is None or (score == result and not has_uma) else str(numeral(score))
    return {
        "name": name or msg("No name"),
        "place": place,
        "score": points.replace("-", _MINUS),
        "result": gain.replace("-", _MINUS),
    }


def of_club(club: Club, *, demo: bool) -> list[Entry]:
    """The newest first."""
    return _of_club(club, demo, but_for_reviews(club.revision))


@lru_cache(maxsize=3)
def _of_club(club: Club, demo: bool, _revision: int) -> list[Entry]:
    return [Entry(club_key(game.id, demo=demo), game) for game in club.games.find()]


def of_game(game: Game, label: str = "") -> Entry:
    """One of the user's own club, with a label before its title."""
    title = ": ".join(filter(None, (label, _title(game))))
    return Entry(club_key(game.id, demo=False), replace(game, title=title))


def of_replay(key: str, replay: Replay, title: str = "", about: str = "") -> Entry:
    """A game that is in no club."""
    record, standing = replay.record, replay.standing if replay.finished else None
    unknown = (None,) * len(record.players)
    game = Game(
        id=0,
        date=record.date,
        title=record.title,
        kind=game_kind(replay.rules),
        rules=replay.rules.preset,
        depth=record.depth,
        finished=replay.finished,
        findings=len(replay.findings),
        removed=False,
        source=record.source,
        correction=None,
        players=record.players,
        scores=(standing and standing.scores) or unknown,
        places=standing.places if standing else unknown,
        results=(standing and standing.results) or unknown,
    )
    return Entry(key, replace(game, title=title or game.title), about)


def matching(
    entries: Iterable[Entry],
    text: str = "",
    members: Iterable[Member] = (),
    *,
    kind: GameKind | None = None,
    season: Season | None = None,
    mark: str | None = None,
) -> list[Entry]:
    """The games that the text finds, and that pass each filter that is given."""
    sought = matcher(text, members)
    return [
        entry
        for entry in entries
        if sought(entry.game)
        and (kind is None or entry.game.kind == kind)
        and (season is None or _in_season(entry.game.date, season))
        and (mark is None or MARKS[mark](entry.game))
    ]


def _in_season(date: datetime.datetime | None, season: Season) -> bool:
    first, last = season.start or datetime.date.min, season.end or datetime.date.max
    return date is not None and first <= date.date() <= last


def _title(game: Game) -> str:
    return game.title or str(source_name(game.source))
