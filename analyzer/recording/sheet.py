"""A game in progress: its entries, and what the engine makes of them."""

import datetime
from collections.abc import Collection, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from analyzer.engine.game import GameReferee
from analyzer.engine.replay import Replay
from analyzer.engine.state import Position
from analyzer.recording.entries import Entry, EntryError, hand_of, riichi_paid, seated
from analyzer.replaying import family_for, replay
from parsers.errors import PaifuError
from parsers.house_rules import choose_rules
from parsers.messages import msg
from parsers.model.events import Points, Win
from parsers.model.record import Hand, Record
from parsers.model.rules import Length, Rules

_T = TypeVar("_T")


class Sheet(Struct, frozen=True, kw_only=True):
    """What a club keeps as a draft. It has every setting, so that no later change reaches it."""

    version: Literal[2] = 2
    # Entries and scores name a player by their place in this list, which mending a seat leaves be.
    players: tuple[str, ...]
    seating: tuple[int, ...] = ()  # the players from East, if not in the order of the list
    settings: dict[str, Any]
    started: datetime.datetime
    hands: dict[str, Entry] = {}  # in order, by id
    saved_wins: dict[str, tuple[Win, ...]] = {}  # by hand, where a record tells more than the entry
    scores: Points | None = None  # as typed, if it was saved with final scores only
    ended: Literal["saved", "discarded"] | None = None
    in_club: bool = False  # it has been saved, though it may be open again
    made: tuple[str, ...] = ()  # the ids of changes
    refused: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        return choose_rules(self.settings).rules

    @property
    def order(self) -> tuple[int, ...]:
        return self.seating or tuple(range(len(self.players)))

    def by_seat(self, by_player: Sequence[_T]) -> tuple[_T, ...]:
        return tuple(by_player[player] for player in self.order)

    def place_after(self, earlier: Collection[str]) -> int:
        """Behind the last of these hands that is still there."""
        known = set(earlier)
        return max((at for at, hand in enumerate(self.hands, 1) if hand in known), default=0)

    def with_hand(self, hand: str, entry: Entry) -> "Sheet":
        """The sheet with one more hand, or with another entry for a hand that it has."""
        return replace(self.without_hand(hand), hands=self.hands | {hand: entry})

    def without_hand(self, hand: str) -> "Sheet":
        hands = {key: entry for key, entry in self.hands.items() if key != hand}
        wins = {key: one for key, one in self.saved_wins.items() if key != hand}
        return replace(self, hands=hands, saved_wins=wins)


def play(sheet: Sheet, *, changed: str | None = None) -> Replay:
    """The game so far. An impossible entry raises, naming its hand unless it is `changed`."""
    rules = sheet.rules
    if len(sheet.players) != rules.seats:
        raise EntryError(msg("these rules are for {seats} players", seats=rules.seats))
    if sorted(sheet.order) != list(range(rules.seats)):
        raise EntryError(msg("each player takes one seat"))
    referee, hands = GameReferee(family_for(rules)), []
    for key, entry in sheet.hands.items():
        start = referee.position
        try:
            if referee.over:
                raise EntryError(msg("the game is over before this hand"))
            if wins := sheet.saved_wins.get(key):
                hands.append(Hand(events=wins, riichi=riichi_paid(entry, rules, start)))
            else:
                hands.append(hand_of(seated(entry, sheet.order), rules, start))
            referee.add(hands[-1])
            for finding in referee.findings:
                raise EntryError(finding.message)
        except PaifuError as error:
            if key == changed:
                raise EntryError(error.message) from None
            number = len(referee.hands) + 1
            raise EntryError(
                msg("hand {number} would not stand: {error}", number=number, error=error)
            ) from None
    players = sheet.by_seat(sheet.players)
    record = Record(rules=rules, players=players, hands=tuple(hands), date=sheet.started)
    return referee.finish(record)


def position_of(sheet: Sheet, game: Replay, after: Collection[str]) -> Position:
    """Where a hand that follows these would start."""
    starts = [*(hand.start for hand in game.hands), game.next_position]
    if (start := starts[sheet.place_after(after)]) is None:
        raise EntryError(msg("the game is over before this hand"))
    return start


def finish(sheet: Sheet, scores: Points | None = None) -> Replay:
    """The game as it would be saved now: by its hands, or by nothing but its final `scores`."""
    game = play(sheet)
    record = replace(game.record, finished=True)
    if scores is not None:
        if sheet.hands:
            raise EntryError(msg("this game has hands, and its final scores follow from them"))
        record = replace(record, final_scores=sheet.by_seat(_final_scores(game.rules, scores)))
    elif not sheet.hands:
        raise EntryError(msg("there is no hand to save yet"))
    elif game.next_position is not None:
        record = replace(record, rules=replace(game.rules, length=Length.TIMED))
    finished = replay(record)
    for finding in finished.findings:
        raise EntryError(finding.message)
    return finished


def _final_scores(rules: Rules, scores: Points) -> Points:
    """Gains and losses, which add up to nothing, are as good as totals."""
    if len(scores) != rules.seats:
        raise EntryError(msg("{seats} players need {seats} scores", seats=rules.seats))
    if any(score % rules.score_step for score in scores):
        raise EntryError(msg("write the scores in full, such as 32,100"))
    return scores if sum(scores) else tuple(score + rules.start_points for score in scores)
