"""A game being written down move by move. The browser keeps it; here it becomes a record."""

import datetime
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from analyzer.engine.game import GameReferee
from analyzer.engine.replay import Replay
from analyzer.engine.state import Position
from analyzer.recording.edits import Scores
from analyzer.recording.entries import EntryError, Seat
from analyzer.recording.taps import Writing
from analyzer.replaying import family_for
from parsers.messages import msg
from parsers.model.record import Hand, Record
from parsers.model.rules import Length, Rules

MOST_HANDS, MOST_TAPS = 100, 500

Counter = Annotated[int, Meta(ge=0, le=99)]
Taps = Annotated[tuple[Annotated[str, Meta(max_length=30)], ...], Meta(max_length=MOST_TAPS)]


class Start(Struct, frozen=True):
    """For a game that is taken up in the middle."""

    wind: Seat = 0
    dealer: Seat = 0
    honba: Counter = 0
    sticks: Counter = 0
    scores: Scores | None = None


class Transcript(Struct, frozen=True):
    rules: str
    length: Length
    players: Annotated[tuple[Annotated[str, Meta(max_length=100)], ...], Meta(max_length=4)]
    started: Annotated[datetime.datetime, Meta(tz=False)]
    hands: Annotated[tuple[Taps, ...], Meta(min_length=1, max_length=MOST_HANDS)]
    start: Start = Start()
    finished: bool = False  # though the rules would go on


class Written(NamedTuple):
    game: Replay  # without a hand whose deal is incomplete, or any after it
    hands: list[Writing]


def written(transcript: Transcript, rules: Rules) -> Written:
    rules = replace(rules, length=transcript.length)
    family, start, players = family_for(rules), transcript.start, transcript.players
    scores = start.scores or family.first_position().scores
    if not len(players) == len(scores) == rules.seats or start.dealer >= rules.seats:
        raise EntryError(msg("these rules are for {seats} players", seats=rules.seats))
    first = Position(start.wind, start.dealer, start.honba, start.sticks, scores)
    referee, writings, hands = GameReferee(family), list[Writing](), list[Hand]()
    for taps in transcript.hands:
        writings.append(Writing(family, referee.position if hands else first, taps))
        if not (events := tuple(writings[-1].events)):
            break
        stated = {} if hands else {name: getattr(first, name) for name in first.__struct_fields__}
        hands.append(Hand(events=events, **stated))
        referee.add(hands[-1])
    record = Record(
        rules=rules,
        players=players,
        hands=tuple(hands),
        finished=transcript.finished or None,
        date=transcript.started,
    )
    return Written(referee.finish(record), writings)
