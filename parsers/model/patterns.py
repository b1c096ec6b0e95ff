"""The ids of riichi scoring patterns, as records and results name them, with names for people."""

YAKU = {
    "riichi": "Riichi",
    "double_riichi": "Double riichi",
    "ippatsu": "Ippatsu",
    "menzen_tsumo": "Fully concealed hand",
    "chankan": "Robbing a kan",
    "rinshan": "After a kan",
    "haitei": "Under the sea",
    "houtei": "Under the river",
    "pinfu": "Pinfu",
    "tanyao": "All simples",
    "iipeikou": "Pure double sequence",
    "seat_wind": "Seat wind",
    "round_wind": "Round wind",
    "white_dragon": "White dragon",
    "green_dragon": "Green dragon",
    "red_dragon": "Red dragon",
    "chiitoitsu": "Seven pairs",
    "chanta": "Half outside hand",
    "ittsu": "Pure straight",
    "sanshoku_doujun": "Mixed triple sequence",
    "sanshoku_doukou": "Triple triplets",
    "sankantsu": "Three kans",
    "toitoi": "All triplets",
    "sanankou": "Three concealed triplets",
    "shousangen": "Little three dragons",
    "honroutou": "All terminals and honours",
    "ryanpeikou": "Twice pure double sequence",
    "junchan": "Fully outside hand",
    "honitsu": "Half flush",
    "chinitsu": "Full flush",
    "renhou": "Blessing of man",
}

YAKUMAN = {
    "tenhou": "Blessing of heaven",
    "chiihou": "Blessing of earth",
    "daisangen": "Big three dragons",
    "suuankou": "Four concealed triplets",
    "suuankou_tanki": "Four concealed triplets, single wait",
    "tsuuiisou": "All honours",
    "ryuuiisou": "All green",
    "chinroutou": "All terminals",
    "chuuren": "Nine gates",
    "chuuren_nine_sided": "Nine gates, nine-sided wait",
    "kokushi": "Thirteen orphans",
    "kokushi_thirteen_sided": "Thirteen orphans, thirteen-sided wait",
    "daisuushii": "Big four winds",
    "shousuushii": "Little four winds",
    "suukantsu": "Four kans",
}

DORA = {"dora": "Dora", "ura_dora": "Ura dora", "red_five": "Red five", "nukidora": "North dora"}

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
