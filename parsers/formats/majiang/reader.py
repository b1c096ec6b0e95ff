"""Read Majiang's games, which its program wrote or which people typed into its editor."""

from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.majiang.hands import HandReader
from parsers.formats.shared import rule_guesses
from parsers.formats.shared.checks import (
    Result,
    Score,
    Seat,
    Text,
    checked,
    each_game,
    limit_hands,
    located,
)
from parsers.formats.shared.standings import with_standings
from parsers.formats.tenhou.json_rooms import date_in
from parsers.messages import msg
from parsers.model.record import SWITCHES, Games, Record
from parsers.model.rules.presets import EMA, M_LEAGUE, TENHOU, WRC

T = TypeVar("T")
_SEATS = 4
_USUAL = replace(TENHOU, double_yakuman=True)


class _Game(Struct):
    log: list[list[dict[str, object]]]
    player: Annotated[list[Text], Meta(min_length=4, max_length=4)]
    qijia: Seat = 0  # the first dealer, in the order of the lists
    title: Text = ""
    defen: list[object] = []
    point: list[object] = []

    def by_seat(self, values: list[T]) -> tuple[T, ...]:
        return (*values[self.qijia :], *values[: self.qijia])


def read_games(documents: list[object], name: str) -> Games:
    return each_game(documents, _record, name)


def _record(document: object, _name: str) -> Record:
    game = checked(document, _Game, msg("this Majiang record"))
    limit_hands(len(game.log))
    hands, remarks = [], list[str]()
    for number, entries in enumerate(game.log, 1):
        try:
            hands.append(HandReader(entries, remarks).hand())
        except ReadError as error:
            raise located(error, msg("hand {number}", number=number)) from None
    if not hands:
        raise ReadError(msg("this Majiang record has no hand"))
    lines = game.title.splitlines()
    record = Record(
        rules=_USUAL,
        players=game.by_seat(game.player),
        hands=tuple(hands),
        title=" ".join(line for line in lines if not date_in(line)),
        date=next(filter(None, map(date_in, lines)), None),
        remarks=tuple(dict.fromkeys(remarks)),
    )
    if scores := _given(game.defen, Score, "defen"):
        results = _given(game.point, Result, "point")
        record = with_standings(record, game.by_seat(scores), game.by_seat(results) or None)
    rules = replace(_USUAL, red_fives=rule_guesses.red_fives_shown(record))
    record = rule_guesses.with_open_settings(record, rules, ("length", "start_points", "uma"))
    record = replace(record, unstated=(*record.unstated, SWITCHES))
    return rule_guesses.with_alternatives(record, [], [M_LEAGUE, WRC, EMA])


def _given(values: list[object], shape: type[T], key: str) -> list[T]:
    """An editor leaves these empty until somebody fills them in."""
    if len(values) != _SEATS or None in values or "" in values:
        return []
    texts = (v.removeprefix("+") if isinstance(v, str) else v for v in values)
    return [checked(value, shape, f'"{key}"') for value in texts]
