"""mjai's names for tiles, calls, drawn hands and yaku."""

from parsers.model.events import DrawReason, MeldKind
from parsers.model.patterns import LOCAL_YAKU
from parsers.model.tiles import HIDDEN, HONOURS, NAMES, RED_FIVES, Tile

WINDS = ("E", "S", "W", "N")

TILES: dict[str, Tile] = {
    **{NAMES[tile]: tile for tile in range(HONOURS)},
    **{name: tile for tile, name in enumerate((*WINDS, "P", "F", "C"), HONOURS)},
    **dict(zip(("5mr", "5pr", "5sr"), RED_FIVES, strict=True)),
    "?": HIDDEN,
}
TILE_NAMES = {tile: name for name, tile in TILES.items()}

CALL_NAMES = {MeldKind.CHOW: "chi", MeldKind.PUNG: "pon", MeldKind.KONG: "daiminkan"}
CALLS = {name: kind for kind, name in CALL_NAMES.items()} | {"kan": MeldKind.KONG}

# The original server's spelling comes first, and is the one that we write.
_REASONS = {
    DrawReason.EXHAUSTIVE: ("fanpai", "exhaustive_draw"),
    DrawReason.NAGASHI_MANGAN: ("nagashimangan",),
    DrawReason.NINE_TERMINALS: ("kyushukyuhai", "kyushu_kyuhai"),
    DrawReason.FOUR_WINDS: ("sufonrenta", "sufuurenta"),
    DrawReason.FOUR_RIICHI: ("suchareach", "suucha_riichi"),
    DrawReason.FOUR_KANS: ("sukaikan", "suukansansen"),
    DrawReason.TRIPLE_RON: ("sanchaho",),
}
REASONS = {name: reason for reason, names in _REASONS.items() for name in names}
REASON_NAMES = {reason: names[0] for reason, names in _REASONS.items()}

YAKU = {
    "menzenchin_tsumoho": "menzen_tsumo",
    "reach": "riichi",
    "ippatsu": "ippatsu",
    "chankan": "chankan",
    "rinshankaiho": "rinshan",
    "haiteiraoyue": "haitei",
    "hoteiraoyui": "houtei",
    "pinfu": "pinfu",
    "tanyaochu": "tanyao",
    "ipeko": "iipeikou",
    "jikaze": "seat_wind",
    "bakaze": "round_wind",
    "sangenpai": "dragon",
    "double_reach": "double_riichi",
    "chitoitsu": "chiitoitsu",
    "honchantaiyao": "chanta",
    "ikkitsukan": "ittsu",
    "sanshokudojun": "sanshoku_doujun",
    "sanshokudoko": "sanshoku_doukou",
    "sankantsu": "sankantsu",
    "toitoiho": "toitoi",
    "sananko": "sanankou",
    "shosangen": "shousangen",
    "honroto": "honroutou",
    "ryanpeko": "ryanpeikou",
    "junchantaiyao": "junchan",
    "honiso": "honitsu",
    "chiniso": "chinitsu",
    "renho": "renhou",
    "tenho": "tenhou",
    "chiho": "chiihou",
    "daisangen": "daisangen",
    "suanko": "suuankou",
    "tsuiso": "tsuuiisou",
    "ryuiso": "ryuuiisou",
    "chinroto": "chinroutou",
    "churenpoton": "chuuren",
    "kokushimuso": "kokushi",
    "daisushi": "daisuushii",
    "shosushi": "shousuushii",
    "sukantsu": "suukantsu",
    "dora": "dora",
    "uradora": "ura_dora",
    "akadora": "red_five",
    LOCAL_YAKU: LOCAL_YAKU,
}
YAKU_NAMES = {pattern: name for name, pattern in YAKU.items()}
