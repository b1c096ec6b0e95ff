"""The rows themselves. Every field is a str, int, float or bool, or one of these or None."""

from typing import NamedTuple

from msgspec import Struct, defstruct

from analyzer.club.rows.tallies import TOTAL_COLUMNS


class GameRow(Struct):
    kind: str  # a GameKind
    rules: str  # the preset
    length: str
    depth: str
    finished: bool
    simulated: bool
    hands: int  # without chombos and an unfinished hand
    findings: int


class SeatRow(Struct):
    """A seat's game. Its rows are `SeatTotals`, which go on with the `TOTAL_COLUMNS`."""

    seat: int
    name: str  # as the record writes it
    anonymous: bool  # no name, NoName, or a name that two seats share: not a club member
    score: int | None  # these three are None unless the game is finished, and they are known
    place: int | None
    result: float | None  # in thousands with uma and oka; net points under Hong Kong rules
    chombos: int


SeatTotals = defstruct(
    "SeatTotals", [(column, int) for column in TOTAL_COLUMNS], bases=(SeatRow,), module=__name__
)


class HandRow(Struct, gc=False):
    """One seat in one hand. `docs/reference/output.md` explains the columns."""

    hand: int
    seat: int
    event: int  # the seat's win, the discard that dealt in, or else the end of the hand
    label: str
    honba: int
    dealer: bool
    ending: str  # tsumo, ron, deal-in, paid-tsumo, liable, bystander, draw, abort or nagashi
    won: bool
    dealt_in: bool
    paid_tsumo: bool
    drawn: bool
    net: int | None = None
    traded: int | None = None
    tenpai: bool | None = None
    start_shanten: int | None = None
    turn: int | None = None
    state: str | None = None  # riichi, open or closed; no-riichi where calls are not recorded
    dama: bool | None = None
    called: bool | None = None
    call_event: int | None = None
    # Riichi
    riichi: bool | None = None
    riichi_event: int | None = None
    riichi_turn: int | None = None
    first_riichi: bool | None = None
    chased: bool | None = None
    furiten_riichi: bool | None = None
    multi_sided: bool | None = None
    good_shape: bool | None = None
    # A win
    self_drawn: bool | None = None
    source: int | None = None
    value: int | None = None
    income: int | None = None
    han: int | None = None
    fu: int | None = None
    limit_name: str | None = None
    itemised: bool | None = None
    ippatsu: bool | None = None
    ura: bool | None = None
    # Another seat's win
    cost: int | None = None
    shanten: int | None = None
    tile_class: str | None = None
    suji: str | None = None
    winner_state: str | None = None
    dealer_hit: bool | None = None


class PatternRow(Struct, gc=False):
    """One yaku, kind of dora or fan pattern of a win."""

    hand: int
    seat: int
    event: int
    pattern: str
    han: int


class GameRows(NamedTuple):
    game: GameRow
    seats: list[SeatRow]
    hands: list[HandRow]
    patterns: list[PatternRow]


TABLES: dict[str, type[Struct]] = {
    "games": GameRow,
    "seats": SeatTotals,
    "hands": HandRow,
    "patterns": PatternRow,
}
"""The type of each table's rows: `msgspec.structs.fields` gives its columns."""
