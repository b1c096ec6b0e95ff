"""The switches of riichi mahjong. The defaults are Tenhou's ranked four-player rules."""

from typing import Annotated, Literal

from msgspec import Meta

from parsers.model.rules.common import Amount, FamilyRules, Length

STICK = 1000  # what declaring riichi costs

Copies = Annotated[int, Meta(ge=0, le=4)]


class RiichiRules(FamilyRules, frozen=True, kw_only=True):
    family = "riichi"
    usual_rounds = 2
    has_riichi = has_dora = has_furiten = pays_for_ready = dealer_pays_double = True

    preset: str = "tenhou"
    seats: Literal[3, 4] = 4

    # The game and its result
    length: Length = Length.EAST_SOUTH
    start_points: Amount = 25_000
    return_points: Amount = 30_000  # what lies above the start goes to first place as oka
    target_points: Amount = 30_000  # ends an extension, and lets a leading dealer stop
    uma: tuple[float, ...] = (20, 10, -10, -20)
    ties: Literal["seat", "shared"] = "seat"
    round_scores: bool = False  # to the nearest 1,000 before uma
    bankruptcy: bool = True
    agari_yame: bool = True
    tenpai_yame: bool = True
    extension: Literal["none", "one-wind", "unlimited"] = "one-wind"
    leftover_sticks: Literal["first", "lost"] = "first"

    # Play
    red_fives: tuple[Copies, Copies, Copies] = (1, 1, 1)
    swap_calls: bool = False
    open_kan_dora: Literal["at-once", "with-discard"] = "with-discard"
    kokushi_robs_concealed_kan: bool = False
    riichi_kan: Literal["strict", "same-waits", "any-tile"] = "same-waits"
    riichi_needs_points: bool = True
    riichi_min_tiles: Annotated[int, Meta(ge=0, le=70)] = 4
    fifth_copy_counts_melds: bool = False  # no tenpai on a kind held four times, melds included
    call_ends_furiten: bool = True  # otherwise temporary furiten lasts until a draw

    # Draws
    nine_terminals: bool = True
    four_winds: bool = True
    four_riichi: bool = True
    four_kans: bool = True
    nagashi_mangan: bool = True
    noten_total: Amount = 3000
    may_hide_tenpai: bool = False

    # A hand's value
    open_tanyao: bool = True
    kiriage: bool = False
    counted_yakuman: bool = True
    double_yakuman: bool = False
    yakuman_add_up: bool = True
    renhou: bool = False  # a mangan, not added to other yaku or dora
    double_wind_pair_fu: Literal[2, 4] = 4
    rinshan_tsumo_fu: bool = True
    two_han_from_honba: Amount = 0  # from this many honba a win needs two han of yaku; 0 is off

    # Payments
    multiple_ron: Literal["head-bump", "double", "triple"] = "double"  # "double": three abort
    honba_to: Literal["nearest", "every"] = "nearest"
    winners_keep_own_sticks: bool = False
    honba_points: Amount = 100  # for each opponent of the winner
    tsumo_loss: bool = True  # three players: the empty seat's share is lost, not split
    liability: tuple[Literal["daisangen", "daisuushii", "suukantsu"], ...] = (
        "daisangen",
        "daisuushii",
    )
    liability_covers: Literal["hand", "yakuman"] = "hand"
    liability_honba: Literal["liable", "discarder"] = "liable"

    # Fouls at a table
    penalties: Literal["classic", "ema", "wrc"] = "classic"  # which foul costs what
    chombo_deduction: Amount = 0  # off the result; 0 is a mangan in reverse, paid at the table

    def allows_riichi_on(self, score: int) -> bool:
        return score >= STICK or not self.riichi_needs_points
