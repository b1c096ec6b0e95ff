"""The settings of Hong Kong mahjong. The defaults are the Nine Dragons rules."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from parsers.messages import msg
from parsers.model.rules.common import Amount, FamilyRules, Length

Fan = Annotated[int, Meta(ge=0, le=20)]
Worth: TypeAlias = Fan | Literal["limit", "off"]
Units = Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=21)]
Liability: TypeAlias = Literal["nine-tiles", "twelve-tiles", "last-five-tiles", "big-dragons"]


class FanTable(Struct, frozen=True, kw_only=True, cache_hash=True, forbid_unknown_fields=True):
    """What each pattern is worth. A hand with one that is "off" scores its other features."""

    # How the hand was won
    self_draw: Worth = 1
    concealed_hand: Worth = 1
    kong_replacement: Worth = 1
    double_kong: Worth = "off"
    robbing_kong: Worth = 1
    last_tile: Worth = "off"
    heavenly: Worth = "off"
    earthly: Worth = "off"

    # Winds and dragons
    seat_wind: Worth = 1
    round_wind: Worth = 1
    dragon_pung: Worth = 1
    small_dragons: Worth = 4
    big_dragons: Worth = 6
    small_winds: Worth = "off"
    big_winds: Worth = "off"

    # Flowers
    no_flowers: Worth = 1
    seat_flower: Worth = 1
    flower_set: Worth = 1
    seven_flowers: Worth = "off"
    eight_flowers: Worth = "off"

    # The whole hand
    all_chows: Worth = 1
    all_pungs: Worth = 3
    mixed_terminals: Worth = "off"
    half_flush: Worth = 3
    full_flush: Worth = 6
    all_honours: Worth = 7
    seven_pairs: Worth = "off"
    jade_dragon: Worth = "off"
    ruby_dragon: Worth = "off"
    pearl_dragon: Worth = "off"
    all_terminals: Worth = "limit"
    four_concealed_pungs: Worth = "limit"
    four_kongs: Worth = "limit"
    nine_gates: Worth = "limit"
    thirteen_orphans: Worth = "limit"


class HongKongRules(FamilyRules, frozen=True, kw_only=True):
    family = "hong-kong"
    family_name = msg("Hong Kong")
    unit = "fan"
    has_flowers = True

    preset: str = "nine-dragons"
    seats: Literal[4] = 4

    # The game
    length: Length = Length.FOUR_ROUNDS
    start_points: Amount = 2000
    dealer_stays_after_win: bool = True
    dealer_stays_after_draw: bool = True
    dealer_stays_after_false_win: bool = True

    # Play
    flowers: bool = True  # 144 tiles; without them, 136
    dead_wall: Annotated[int, Meta(ge=0, le=40)] = 14  # tiles held back at the far end
    dead_wall_topped_up: bool = True  # otherwise replacements use it up before the live wall
    several_winners: bool = False  # otherwise only the first after the discarder wins
    orphans_rob_concealed_kong: bool = False
    passed_win_blocks: bool = False  # no win on a tile one let go, until one's next draw
    swap_calls: bool = True  # after a claim, one may discard a tile that makes the same set

    # A hand's value
    minimum_fan: Fan = 0
    flowers_count_to_minimum: bool = True
    limit: Annotated[int, Meta(ge=1, le=20)] = 10
    fan: FanTable = FanTable()
    concealed_fan_without_flowers: Fan = 0  # with flowers off, where `concealed_hand` is off
    kong_breaks_concealed_hand: bool = False  # even a concealed kong
    flower_replacement_scores: bool = False  # as `kong_replacement`
    last_discard_scores: bool = False  # as `last_tile`
    seat_flowers_add_up: bool = True
    all_chows_any_pair: bool = True  # otherwise not a pair of honours
    dragon_hands_add_pungs: bool = False  # `dragon_pung` on top of small and big dragons
    all_honours_adds_pungs: bool = True  # `all_pungs` on top of it
    concealed_pungs_allow_kongs: bool = True
    concealed_pungs_on_discard: bool = False  # a discard may complete the pair
    nine_gates_wait: Literal["any", "nine-sided", "nine-sided-on-discard"] = "any"

    # Payments
    points_table: Literal["banded", "half-spicy", "full-spicy"] | Units = "banded"  # from 0 fan
    discarder_pays: Literal["half", "full"] = "half"
    self_draw_units: Annotated[int, Meta(ge=1, le=8)] = 2  # from each opponent
    robbed_kong_pays: Literal["discard", "self-draw"] = "discard"  # "self-draw": its maker, alone
    liability: tuple[Liability, ...] = ("nine-tiles", "twelve-tiles", "last-five-tiles")
    twelve_tiles_any_hand: bool = False  # otherwise only for a full flush
    last_five_counts_dead_wall: bool = False
    liable_on_kong_replacement: bool = True

    # Fouls at a table
    # Paid to each opponent. "limit" is what a self-drawn limit hand collects.
    false_win_penalty: Amount | Literal["limit", "unstated"] = 128
    below_minimum_penalised: bool = True  # otherwise such a win is void, but costs nothing
    wrong_tile_count: Literal["dead-hand", "false-win"] = "dead-hand"

    def summary(self) -> str:
        if self.discarder_pays == "full":
            return msg(
                "{minimum_fan} to {limit} fan · the discarder pays all",
                minimum_fan=self.minimum_fan,
                limit=self.limit,
            )
        return msg(
            "{minimum_fan} to {limit} fan · the discarder pays half",
            minimum_fan=self.minimum_fan,
            limit=self.limit,
        )

    def about_results(self) -> str:
        return msg("Results are net points.")


NINE_DRAGONS = HongKongRules()

HKOS = HongKongRules(
    preset="hkos",
    minimum_fan=3,
    fan=FanTable(
        concealed_hand="off",
        last_tile=1,
        heavenly="limit",
        earthly="limit",
        big_dragons="limit",
        small_winds="limit",
        big_winds="limit",
        all_honours="limit",
        seven_pairs=4,
        jade_dragon="limit",
        ruby_dragon="limit",
        pearl_dragon="limit",
    ),
    flower_replacement_scores=True,
    last_discard_scores=True,
    concealed_pungs_allow_kongs=False,
    nine_gates_wait="nine-sided",
)

HKMA = HongKongRules(
    preset="hkma",
    dealer_stays_after_win=False,
    dealer_stays_after_draw=False,
    dealer_stays_after_false_win=False,
    dead_wall=0,
    orphans_rob_concealed_kong=True,
    passed_win_blocks=True,
    swap_calls=False,
    minimum_fan=3,
    fan=replace(
        HKOS.fan,
        double_kong="limit",
        small_dragons=5,
        big_dragons=8,
        seven_flowers=3,
        eight_flowers="limit",
        mixed_terminals=1,
        full_flush=7,
        seven_pairs="off",
        jade_dragon="off",
        ruby_dragon="off",
        pearl_dragon="off",
    ),
    concealed_fan_without_flowers=1,
    kong_breaks_concealed_hand=True,
    concealed_pungs_allow_kongs=False,
    concealed_pungs_on_discard=True,
    nine_gates_wait="nine-sided-on-discard",
    points_table="half-spicy",
    discarder_pays="full",
    robbed_kong_pays="self-draw",
    liability=("twelve-tiles", "big-dragons"),
    twelve_tiles_any_hand=True,
    liable_on_kong_replacement=False,
    false_win_penalty="unstated",
)

HONG_KONG_PRESETS = {rules.preset: rules for rules in (NINE_DRAGONS, HKOS, HKMA)}
