"""The sums over a seat's hands that are kept with each game, so that standings need no hands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Tally(NamedTuple):
    """The sum of a hand column over the hands where it is recorded and `among` is true.

    It is stored as `name`, with the number of those hands as `name_of`, and for an `amount`, whose
    interval needs it, the sum of squares as `name_sq`.
    """

    name: str
    column: str
    among: str | None = None
    amount: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.name, f"{self.name}_of", f"{self.name}_sq")[: 3 if self.amount else 2]


TALLIES = {
    tally.name: tally
    for tally in (
        Tally("wins", "won"),
        Tally("deal_ins", "dealt_in"),
        Tally("riichi", "riichi"),
        Tally("calls", "called"),
        Tally("draws", "drawn"),
        Tally("tenpai_draws", "tenpai"),
        Tally("tsumo_payments", "paid_tsumo"),
        Tally("net", "net", amount=True),
        Tally("traded", "traded", amount=True),
        Tally("start_shanten", "start_shanten", amount=True),
        Tally("tsumo_wins", "self_drawn"),
        Tally("dama_wins", "dama", "won"),
        Tally("win_value", "value", amount=True),
        Tally("win_income", "income", amount=True),
        Tally("win_han", "han", amount=True),
        Tally("win_turn", "turn", "won", amount=True),
        Tally("deal_in_cost", "cost", amount=True),
        Tally("deal_ins_in_riichi", "riichi", "dealt_in"),
        Tally("deal_ins_open", "called", "dealt_in"),
        Tally("dealer_hits", "dealer_hit"),
        Tally("riichi_wins", "won", "riichi"),
        Tally("riichi_deal_ins", "dealt_in", "riichi"),
        Tally("riichi_net", "net", "riichi", amount=True),
        Tally("riichi_turn", "riichi_turn", amount=True),
        Tally("first_riichi", "first_riichi"),
        Tally("chased_riichi", "chased"),
        Tally("furiten_riichi", "furiten_riichi"),
        Tally("multi_sided_riichi", "multi_sided"),
        Tally("good_shape_riichi", "good_shape"),
        Tally("ippatsu_wins", "ippatsu"),
        Tally("ura_wins", "ura"),
        Tally("call_wins", "won", "called"),
        Tally("call_deal_ins", "dealt_in", "called"),
    )
}
TOTAL_COLUMNS = tuple(column for tally in TALLIES.values() for column in tally.columns)


def totals(columns: dict[str, Sequence[int | None]]) -> Iterator[int]:
    """The values of `TOTAL_COLUMNS` for one seat, given its hands column by column."""
    for _, column, among, amount in TALLIES.values():
        cells = columns.get(column, ())
        if among:
            pairs = zip(cells, columns.get(among, ()), strict=True)
            values = [cell for cell, counts in pairs if counts and cell is not None]
        else:
            values = [cell for cell in cells if cell is not None]
        yield sum(values)
        yield len(values)
        if amount:
            yield sum([value * value for value in values])
