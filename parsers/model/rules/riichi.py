"""The switches of riichi mahjong. The defaults are Tenhou's ranked four-player rules."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from parsers.messages import msg
from parsers.model.rules.common import Amount, FamilyRules, Length

STICK = 1000  # what declaring riichi usually costs
_MAX_UMA = 1000

Copies = Annotated[int, Meta(ge=0, le=4)]


class RiichiRules(FamilyRules, frozen=True, kw_only=True):
    family = "riichi"
    family_name = msg("riichi")
    unit = "han"
    usual_rounds = 2
    score_step = 100
    has_fu = has_honba = has_uma = True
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
    repeat_on_win: bool = True
    repeat_on_tenpai: bool = True
    agari_yame: bool = True
    tenpai_yame: bool = True
    extension: Literal["none", "one-wind", "unlimited"] = "one-wind"
    leftover_sticks: Literal["first", "lost"] = "first"

    # Play
    red_fives: tuple[Copies, Copies, Copies] = (1, 1, 1)
    swap_calls: bool = False
    kan_dora: bool = True
    open_kan_dora: Literal["at-once", "with-discard"] = "with-discard"
    kokushi_robs_concealed_kan: bool = False
    riichi_kan: Literal["strict", "same-waits", "any-tile"] = "same-waits"
    stick_points: Amount = STICK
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
    noten_each: tuple[Amount, ...] = ()  # with one, two and three tenpai, in place of the total
    may_hide_tenpai: bool = False

    # A hand's value
    open_tanyao: bool = True
    ippatsu: bool = True
    ura_dora: Literal["all", "first", "none"] = "all"
    minimum_han: Annotated[int, Meta(ge=1, le=13)] = 1  # of yaku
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

    @property
    def stick(self) -> int:
        return self.stick_points

    def allows_riichi_on(self, score: int) -> bool:
        return score >= self.stick_points or not self.riichi_needs_points

    def least_han(self, honba: int) -> int:
        """Old rules ask for two han of yaku once many honba lie on the table."""
        return max(self.minimum_han, 1 + (0 < self.two_han_from_honba <= honba))

    def ura_of(self, indicators: int) -> int:
        """How many of so many indicators have an ura dora."""
        return {"all": indicators, "first": 1, "none": 0}[self.ura_dora]

    def for_three(self) -> Self:
        """Made the way the online rooms make theirs."""
        if self.seats == 3:
            return self
        return replace(
            self,
            seats=3,
            start_points=self.start_points + 10_000,
            return_points=self.return_points + 10_000,
            target_points=self.target_points + 10_000,
            uma=(self.uma[0], 0, -self.uma[0]),
            red_fives=(0, *self.red_fives[1:]),
            riichi_min_tiles=min(self.riichi_min_tiles, 3),
            four_winds=False,
            four_riichi=False,
            noten_total=self.noten_total * 2 // 3,
            noten_each=self.noten_each[:2],
        )

    def contradiction(self) -> tuple[str, str] | None:
        if len(self.uma) != self.seats:
            return msg(
                "has {count} numbers, but {seats} seats need one each",
                count=len(self.uma),
                seats=self.seats,
            ), "uma"
        if any(abs(share) >= _MAX_UMA for share in self.uma):
            return msg("is counted in thousands: write 15 for 15,000"), "uma"
        if len(self.noten_each) not in (0, self.seats - 1):
            return msg("needs {count} amounts, or none", count=self.seats - 1), "noten_each"
        return None

    def summary(self) -> str:
        uma = " / ".join(f"{share:g}".replace("-", "\N{MINUS SIGN}") for share in self.uma)
        if any(self.red_fives):
            return msg(
                "{start_points:,} to start · uma {uma} · red fives",
                start_points=self.start_points,
                uma=uma,
            )
        return msg(
            "{start_points:,} to start · uma {uma} · no red fives",
            start_points=self.start_points,
            uma=uma,
        )

    def about_results(self) -> str:
        uma = " / ".join(f"{prize:+g}" for prize in self.uma)
        oka = (self.return_points - self.start_points) * self.seats / 1000
        return msg(
            "{seats} players start with {start_points:,} each. The uma is {uma}, and the oka "
            "{oka:g}.",
            seats=self.seats,
            start_points=self.start_points,
            uma=uma,
            oka=oka,
        )
