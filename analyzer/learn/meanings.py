"""One line on each yaku and fan, by the id that a scorer gives it."""

from parsers.messages import msg

_DRAGON = msg("Three or four of one dragon.")
_ORPHANS = msg("One of each 1, 9, wind and dragon, and a second of any of them.")
_GATES = msg("A closed 1112345678999 of one suit, and one more tile of it.")
_JEWEL = msg("Pungs and a pair of one suit, with a pung of that suit's dragon.")

_BOTH = {
    ("seat_wind",): msg("Three or four of the wind at which you sit."),
    ("round_wind",): msg("Three or four of the round's wind."),
    ("white_dragon", "green_dragon", "red_dragon", "dragon_pung"): _DRAGON,
    ("chankan", "robbing_kong"): msg("Won on a tile that another player added to three alike."),
    ("rinshan", "kong_replacement"): msg("Won on a replacement tile."),
    ("chiitoitsu", "seven_pairs"): msg("Seven different pairs."),
    ("toitoi", "all_pungs"): msg("Every set is three or four alike."),
    ("shousangen", "small_dragons"): msg("Sets of two dragons, and a pair of the third."),
    ("daisangen", "big_dragons"): msg("Sets of all three dragons."),
    ("shousuushii", "small_winds"): msg("Sets of three winds, and a pair of the fourth."),
    ("daisuushii", "big_winds"): msg("Sets of all four winds."),
    ("honroutou", "mixed_terminals"): msg("Nothing but 1s, 9s, winds and dragons."),
    ("chinroutou", "all_terminals"): msg("Nothing but 1s and 9s."),
    ("tsuuiisou", "all_honours"): msg("Nothing but winds and dragons."),
    ("honitsu", "half_flush"): msg("One suit, with winds or dragons."),
    ("chinitsu", "full_flush"): msg("One suit and nothing else."),
    ("suuankou", "four_concealed_pungs"): msg("Four sets of three alike, none of them claimed."),
    ("suukantsu", "four_kongs"): msg("Four sets of four alike."),
    ("kokushi", "thirteen_orphans"): _ORPHANS,
    ("chuuren", "nine_gates"): _GATES,
    ("tenhou", "heavenly"): msg("The dealer's first fourteen tiles are complete."),
    ("jade_dragon", "ruby_dragon", "pearl_dragon"): _JEWEL,
}

MEANINGS = {pattern: meaning for ids, meaning in _BOTH.items() for pattern in ids} | {
    "riichi": msg("You declared a closed hand ready, and staked 1,000 points."),
    "double_riichi": msg("Riichi with your first discard, before any call."),
    "ippatsu": msg("Won within one go-round of riichi, with no call in between."),
    "menzen_tsumo": msg("A closed hand that drew its own winning tile."),
    "haitei": msg("Won on the last tile of the wall."),
    "houtei": msg("Won on the last discard."),
    "pinfu": msg("Closed, with four runs, a pair that scores nothing and a two-sided wait."),
    "tanyao": msg("Only 2s to 8s."),
    "iipeikou": msg("The same run twice, in a closed hand."),
    "ryanpeikou": msg("Two runs, each twice, in a closed hand."),
    "chanta": msg("Every set and the pair has a 1, a 9, a wind or a dragon."),
    "junchan": msg("Every set and the pair has a 1 or a 9."),
    "ittsu": msg("123, 456 and 789 of one suit."),
    "sanshoku_doujun": msg("The same run in all three suits."),
    "sanshoku_doukou": msg("Three alike of one number, in all three suits."),
    "sankantsu": msg("Three sets of four alike."),
    "sanankou": msg("Three sets of three alike, none of them claimed."),
    "renhou": msg("Won on a discard before your first draw."),
    "chiihou": msg("Won on your first draw, before any call."),
    "suuankou_tanki": msg("Four unclaimed sets of three alike, won on the pair."),
    "ryuuiisou": msg("Only 2s, 3s, 4s, 6s and 8s of bamboo, and green dragons."),
    "chuuren_nine_sided": msg("A closed 1112345678999 of one suit, waiting on all nine."),
    "kokushi_thirteen_sided": msg("One of each 1, 9, wind and dragon, waiting on all thirteen."),
    "dora": msg("A bonus for each tile that follows an indicator. It is no yaku."),
    "ura_dora": msg("More dora for a riichi, from the tiles under the indicators."),
    "red_five": msg("A bonus for each red five. It is no yaku."),
    "nukidora": msg("A bonus for each North set aside. It is no yaku."),
    "earthly": msg("Won on the dealer's first discard."),
    "all_chows": msg("Every set is a run."),
    "concealed_hand": msg("No set was claimed."),
    "self_draw": msg("You drew the winning tile yourself."),
    "double_kong": msg("Won on the replacement for a second kong in a row."),
    "last_tile": msg("Won on the last tile of the hand."),
    "eight_flowers": msg("All eight flowers win by themselves."),
    "seven_flowers": msg("Seven flowers win by themselves."),
    "flower_set": msg("All four flowers, or all four seasons."),
    "seat_flower": msg("The flower or season with your seat's number."),
    "no_flowers": msg("You drew no flower or season."),
}
