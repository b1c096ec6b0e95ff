"""The named rule sets."""

from msgspec.structs import replace

from parsers.errors import RulesError
from parsers.messages import capitalised, joined, msg
from parsers.model.rules import Rules
from parsers.model.rules.hong_kong import HONG_KONG_PRESETS
from parsers.model.rules.riichi import RiichiRules
from parsers.model.spelling import suggest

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


PRESETS: dict[str, Rules] = {
    **{rules.preset: rules for rules in (TENHOU, MAHJONG_SOUL, EMA, EMA_2016, WRC, M_LEAGUE)},
    **HONG_KONG_PRESETS,
}
PRESET_NAMES = {
    "tenhou": msg("Tenhou ranked play"),
    "mahjong-soul": msg("Mahjong Soul ranked play"),
    "ema": msg("European Mahjong Association, 2025"),
    "ema-2016": msg("European Mahjong Association, 2016"),
    "wrc": msg("World Riichi Championship, 2025"),
    "m-league": msg("M-League"),
    "nine-dragons": msg("Nine Dragons"),
    "hkos": msg("Old Style"),
    "hkma": msg("Hong Kong Mahjong Association"),
}
TITLES = {
    key: joined((capitalised(PRESETS[key].family_name), name), ": ")
    for key, name in PRESET_NAMES.items()
}
_OTHER_NAMES = {"ema-2025": "ema", "majsoul": "mahjong-soul", "hong-kong": "nine-dragons"}


def preset(name: str) -> Rules:
    """A named rule set. Any riichi name with `-sanma` after it is its three-player form."""
    key = "-".join(name.lower().replace("_", " ").split())
    base = key.removesuffix(SANMA_SUFFIX)
    rules = PRESETS.get(_OTHER_NAMES.get(base, base))
    if rules is None:
        raise RulesError(
            msg(
                "there is no rule set called {name!r}. {hint}",
                name=name[:60],
                hint=suggest(base, PRESETS),
            )
        )
    if base == key:
        return rules
    if (for_three := rules.for_three()) is None:
        raise RulesError(msg("{preset} has no three-player form", preset=rules.preset))
    return for_three
