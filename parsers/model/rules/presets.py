"""The named rule sets."""

import difflib

from msgspec.structs import replace

from parsers.errors import RulesError
from parsers.model.rules import Rules
from parsers.model.rules.hong_kong import HONG_KONG_PRESETS
from parsers.model.rules.riichi import RiichiRules

TENHOU = RiichiRules()

MAHJONG_SOUL = RiichiRules(
    preset="mahjong-soul",
    return_points=25_000,
    uma=(15, 5, -5, -15),
    multiple_ron="triple",
    double_yakuman=True,
    kokushi_robs_concealed_kan=True,
    liability_covers="yakuman",
)

# What the rule sets played with real tiles have in common.
_AT_THE_TABLE = RiichiRules(
    start_points=30_000,
    uma=(15, 5, -5, -15),
    ties="shared",
    bankruptcy=False,
    agari_yame=False,
    tenpai_yame=False,
    extension="none",
    red_fives=(0, 0, 0),
    open_kan_dora="at-once",
    riichi_kan="strict",
    riichi_needs_points=False,
    riichi_min_tiles=1,
    fifth_copy_counts_melds=True,
    nine_terminals=False,
    four_winds=False,
    four_riichi=False,
    four_kans=False,
    nagashi_mangan=False,
    may_hide_tenpai=True,
    kiriage=True,
    counted_yakuman=False,
    double_wind_pair_fu=2,
    multiple_ron="head-bump",
    liability=("daisangen", "daisuushii", "suukantsu"),
    liability_covers="yakuman",
    chombo_deduction=20_000,
)

EMA = replace(
    _AT_THE_TABLE,
    preset="ema",
    multiple_ron="triple",
    honba_to="every",
    winners_keep_own_sticks=True,
    yakuman_add_up=False,
    renhou=True,
    kokushi_robs_concealed_kan=True,
    liability=("daisangen", "daisuushii"),
    liability_honba="discarder",
    penalties="ema",
)

EMA_2016 = replace(EMA, preset="ema-2016", kiriage=False, double_wind_pair_fu=4, riichi_min_tiles=4)

WRC = replace(
    _AT_THE_TABLE,
    preset="wrc",
    counted_yakuman=True,
    renhou=True,
    leftover_sticks="lost",
    liability_honba="discarder",
    penalties="wrc",
    chombo_deduction=30_000,
)

M_LEAGUE = replace(
    _AT_THE_TABLE,
    preset="m-league",
    start_points=25_000,
    uma=(30, 10, -10, -30),
    red_fives=(1, 1, 1),
)

SANMA_SUFFIX = "-sanma"


def for_three_players(rules: RiichiRules) -> RiichiRules:
    """The three-player form of four-player rules, made the way the online rooms make theirs."""
    if rules.seats == 3:
        return rules
    return replace(
        rules,
        seats=3,
        start_points=rules.start_points + 10_000,
        return_points=rules.return_points + 10_000,
        target_points=rules.target_points + 10_000,
        uma=(rules.uma[0], 0, -rules.uma[0]),
        red_fives=(0, *rules.red_fives[1:]),
        riichi_min_tiles=min(rules.riichi_min_tiles, 3),
        four_winds=False,
        four_riichi=False,
        noten_total=rules.noten_total * 2 // 3,
    )


PRESETS: dict[str, Rules] = {
    **{rules.preset: rules for rules in (TENHOU, MAHJONG_SOUL, EMA, EMA_2016, WRC, M_LEAGUE)},
    **HONG_KONG_PRESETS,
}
TITLES = {
    "tenhou": "Riichi: Tenhou ranked play",
    "mahjong-soul": "Riichi: Mahjong Soul ranked play",
    "ema": "Riichi: European Mahjong Association, 2025",
    "ema-2016": "Riichi: European Mahjong Association, 2016",
    "wrc": "Riichi: World Riichi Championship, 2025",
    "m-league": "Riichi: M-League",
    "nine-dragons": "Hong Kong: Nine Dragons",
    "hkos": "Hong Kong: Old Style",
    "hkma": "Hong Kong: Hong Kong Mahjong Association",
}
_OTHER_NAMES = {"ema-2025": "ema", "majsoul": "mahjong-soul", "hong-kong": "nine-dragons"}


def preset(name: str) -> Rules:
    """A named rule set. Any riichi name with `-sanma` after it is its three-player form."""
    key = "-".join(name.lower().replace("_", " ").split())
    base = key.removesuffix(SANMA_SUFFIX)
    rules = PRESETS.get(_OTHER_NAMES.get(base, base))
    if rules is None:
        close = difflib.get_close_matches(base, PRESETS, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(PRESETS)}."
        raise RulesError(f"there is no rule set called {name[:60]!r}. {hint}")
    if base == key:
        return rules
    if not isinstance(rules, RiichiRules):
        raise RulesError(f"{rules.preset} has no three-player form")
    return for_three_players(rules)
