"""The ids of riichi scoring patterns, as records and results name them, with names for people."""

from parsers.messages import msg

YAKU = {
    "riichi": msg("Riichi"),
    "double_riichi": msg("Double riichi"),
    "ippatsu": msg("Ippatsu"),
    "menzen_tsumo": msg("Fully concealed hand"),
    "chankan": msg("Robbing a kan"),
    "rinshan": msg("After a kan"),
    "haitei": msg("Under the sea"),
    "houtei": msg("Under the river"),
    "pinfu": msg("Pinfu"),
    "tanyao": msg("All simples"),
    "iipeikou": msg("Pure double sequence"),
    "seat_wind": msg("Seat wind"),
    "round_wind": msg("Round wind"),
    "white_dragon": msg("White dragon"),
    "green_dragon": msg("Green dragon"),
    "red_dragon": msg("Red dragon"),
    "chiitoitsu": msg("Seven pairs"),
    "chanta": msg("Half outside hand"),
    "ittsu": msg("Pure straight"),
    "sanshoku_doujun": msg("Mixed triple sequence"),
    "sanshoku_doukou": msg("Triple triplets"),
    "sankantsu": msg("Three kans"),
    "toitoi": msg("All triplets"),
    "sanankou": msg("Three concealed triplets"),
    "shousangen": msg("Little three dragons"),
    "honroutou": msg("All terminals and honours"),
    "ryanpeikou": msg("Twice pure double sequence"),
    "junchan": msg("Fully outside hand"),
    "honitsu": msg("Half flush"),
    "chinitsu": msg("Full flush"),
    "renhou": msg("Blessing of man"),
}

YAKUMAN = {
    "tenhou": msg("Blessing of heaven"),
    "chiihou": msg("Blessing of earth"),
    "daisangen": msg("Big three dragons"),
    "suuankou": msg("Four concealed triplets"),
    "suuankou_tanki": msg("Four concealed triplets, single wait"),
    "tsuuiisou": msg("All honours"),
    "ryuuiisou": msg("All green"),
    "chinroutou": msg("All terminals"),
    "chuuren": msg("Nine gates"),
    "chuuren_nine_sided": msg("Nine gates, nine-sided wait"),
    "kokushi": msg("Thirteen orphans"),
    "kokushi_thirteen_sided": msg("Thirteen orphans, thirteen-sided wait"),
    "daisuushii": msg("Big four winds"),
    "shousuushii": msg("Little four winds"),
    "suukantsu": msg("Four kans"),
}

DORA = {
    "dora": msg("Dora"),
    "ura_dora": msg("Ura dora"),
    "red_five": msg("Red five"),
    "nukidora": msg("North dora"),
}

RIICHI_PATTERNS = YAKU | YAKUMAN | DORA

YAKUMAN_HAN = 13

# A yaku that a room added and we do not score. A win that claims it is worth what the record says.
LOCAL_YAKU = "local_yaku"

# Some formats do not tell these apart: a record may claim the broad id for the exact one.
BROADER = {
    "white_dragon": "dragon",
    "green_dragon": "dragon",
    "red_dragon": "dragon",
    "suuankou_tanki": "suuankou",
    "chuuren_nine_sided": "chuuren",
    "kokushi_thirteen_sided": "kokushi",
    "nukidora": "dora",
}
