"""A game in progress: its entries, and what the engine makes of them."""

import datetime
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from analyzer.engine.game import GameReferee
from analyzer.engine.replay import Replay
from analyzer.engine.state import Position
from analyzer.recording.entries import Entry, EntryError, hand_of
from analyzer.replaying import family_for, replay
from parsers.errors import PaifuError
from parsers.model.events import Points
from parsers.model.record import Record
from parsers.model.rules import Length, RiichiRules, Rules
from parsers.model.rules.house import choose_rules

_SMALLEST_STICK = 100


class Sheet(Struct, frozen=True, kw_only=True):
    """What a club keeps as a draft. It has every setting, so that no later change reaches it."""

    version: Literal[1] = 1
    players: tuple[str, ...]
    settings: dict[str, Any]
    started: datetime.datetime
    hands: dict[str, Entry] = {}  # in order, by the id of the change that added each
    log: tuple[tuple[str, str], ...] = ()  # the id and the device of each change so far

    @property
    def rules(self) -> Rules:
        return choose_rules(self.settings).rules

    def with_hand(self, hand: str, entry: Entry) -> "Sheet":
        """The sheet with one more hand, or with another entry for a hand that it has."""
        return replace(self, hands=self.hands | {hand: entry})


def play(sheet: Sheet, *, changed: str | None = None) -> Replay:
    """The game so far. An impossible entry raises, naming its hand unless it is `changed`."""
    rules = sheet.rules
    referee, hands = GameReferee(family_for(rules)), []
    for key, entry in sheet.hands.items():
        start = referee.position
        try:
            if referee.over:
                raise EntryError("the game is over before this hand")
            hands.append(hand_of(entry, rules, start))
            referee.add(hands[-1])
            for finding in referee.findings:
                raise EntryError(finding.message)
        except PaifuError as error:
            where = "" if key == changed else f"hand {len(referee.hands) + 1} would not stand: "
            raise EntryError(f"{where}{error}") from None
    record = Record(rules=rules, players=sheet.players, hands=tuple(hands), date=sheet.started)
    return referee.finish(record)


def position_of(sheet: Sheet, game: Replay, hand: str | None) -> Position:
    """Where that hand starts, or else the next one."""
    if hand in sheet.hands:
        return game.hands[list(sheet.hands).index(hand)].start
    if game.next_position is None:
        raise EntryError("the game is over before this hand")
    return game.next_position


def finish(sheet: Sheet, scores: Points | None = None) -> Replay:
    """The game as it would be saved now: by its hands, or by nothing but its final `scores`."""
    game = play(sheet)
    record = replace(game.record, finished=True)
    if scores is not None:
        if sheet.hands:
            raise EntryError("this game has hands, and its final scores follow from them")
        record = replace(record, final_scores=_final_scores(game.rules, scores))
    elif not sheet.hands:
        raise EntryError("there is no hand to save yet")
    elif game.next_position is not None:
        record = replace(record, rules=replace(game.rules, length=Length.TIMED))
    finished = replay(record)
    for finding in finished.findings:
        raise EntryError(finding.message)
    return finished


def _final_scores(rules: Rules, scores: Points) -> Points:
    """Gains and losses, which add up to nothing, are as good as totals."""
    if len(scores) != rules.seats:
        raise EntryError(f"{rules.seats} players need {rules.seats} scores")
    if isinstance(rules, RiichiRules) and any(score % _SMALLEST_STICK for score in scores):
        raise EntryError("write the scores in full, such as 32,100")
    return scores if sum(scores) else tuple(score + rules.start_points for score in scores)
