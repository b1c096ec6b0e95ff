"""What riichi's players call things."""

from analyzer.engine.terms import Terms
from analyzer.hands.winning import Circumstance
from parsers.messages import msg, msg_in, msg_n
from parsers.model.events import MeldKind
from parsers.model.patterns import RIICHI_PATTERNS

TERMS = Terms(
    han=msg("han"),
    ready=msg("tenpai"),
    melds=dict.fromkeys(MeldKind, msg("kan"))
    | {MeldKind.CHOW: msg("chii"), MeldKind.PUNG: msg("pon")},
    away=lambda tiles: msg("{tiles}-shanten", tiles=tiles),
    labels={
        "self_drawn": msg("Tsumo"),
        "discard": msg("Ron"),
        "tsumo": msg("Tsumo"),
        "ron": msg("Ron"),
        "ready": msg("Tenpai"),
        "bonus": msg("Kita"),
        "penalty": msg("Chombo"),
        MeldKind.CHOW: msg("Chii"),
        MeldKind.PUNG: msg("Pon"),
        MeldKind.KONG: msg("Kan"),
        MeldKind.CONCEALED_KONG: msg("Closed kan"),
        Circumstance.RIICHI: msg("Riichi"),
        Circumstance.DOUBLE_RIICHI: msg("Double riichi"),
        Circumstance.IPPATSU: msg("Ippatsu"),
        Circumstance.LAST_TILE: msg("Last tile"),
        Circumstance.KONG_REPLACEMENT: msg("After a kan"),
        Circumstance.ROBBING_KONG: msg("Robbed a kan"),
        Circumstance.HEAVENLY: msg_in("yaku", "Tenhou"),
        Circumstance.EARTHLY: msg("Chiihou"),
        Circumstance.RENHOU: msg("Renhou"),
    },
    pattern_names=RIICHI_PATTERNS,
    pattern_count=lambda n: msg_n("{n:,} yaku", "{n:,} different yaku", n),
    top_limit="yakuman",
    headings={
        "han": msg("Han"),
        "commonest": msg("Commonest yaku"),
        "all_patterns": msg("All yaku"),
    },
)
