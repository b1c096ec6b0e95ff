"""Tenhou's yaku numbers."""

# Our pattern id for each number. Tenhou numbers the four seat and round winds separately.
YAKU_IDS = (
    *("menzen_tsumo", "riichi", "ippatsu", "chankan", "rinshan"),
    *("haitei", "houtei", "pinfu", "tanyao", "iipeikou"),
    *("seat_wind",) * 4,
    *("round_wind",) * 4,
    *("white_dragon", "green_dragon", "red_dragon"),
    *("double_riichi", "chiitoitsu", "chanta", "ittsu", "sanshoku_doujun"),
    *("sanshoku_doukou", "sankantsu", "toitoi", "sanankou", "shousangen"),
    *("honroutou", "ryanpeikou", "junchan", "honitsu", "chinitsu", "renhou"),
    *("tenhou", "chiihou", "daisangen", "suuankou", "suuankou_tanki"),
    *("tsuuiisou", "ryuuiisou", "chinroutou", "chuuren", "chuuren_nine_sided"),
    *("kokushi", "kokushi_thirteen_sided", "daisuushii", "shousuushii", "suukantsu"),
    *("dora", "ura_dora", "red_five"),
)
