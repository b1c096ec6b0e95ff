"""What Hong Kong's players call things."""

from analyzer.engine.terms import Terms
from analyzer.hands.winning import Circumstance
from analyzer.hong_kong.patterns import NAMES
from parsers.messages import msg, msg_in, msg_n
from parsers.model.events import MeldKind

TERMS = Terms(
    han=msg("fan"),
    ready=msg("ready"),
    melds=dict.fromkeys(MeldKind, msg("kong"))
    | {MeldKind.CHOW: msg("chow"), MeldKind.PUNG: msg("pung")},
    away=lambda tiles: msg("{tiles} from ready", tiles=tiles),
    labels={
        "self_drawn": msg("Self-drawn"),
        "discard": msg("On a discard"),
        "tsumo": msg("Self-draw"),
        "ron": msg("Win"),
        "ready": msg("Ready"),
        "bonus": msg("Flower"),
        "penalty": msg("False win"),
        MeldKind.CHOW: msg("Chow"),
        MeldKind.PUNG: msg("Pung"),
        MeldKind.KONG: msg("Kong"),
        MeldKind.CONCEALED_KONG: msg("Closed kong"),
        Circumstance.LAST_TILE: msg_in("Hong Kong", "Last tile"),
        Circumstance.KONG_REPLACEMENT: msg("After a kong"),
        Circumstance.FLOWER_REPLACEMENT: msg("After a flower"),
        Circumstance.DOUBLE_KONG: msg("Kong on kong"),
        Circumstance.ROBBING_KONG: msg("Robbed a kong"),
        Circumstance.HEAVENLY: msg("Heavenly"),
        Circumstance.EARTHLY: msg("Earthly"),
    },
    pattern_names=NAMES,
    pattern_count=lambda n: msg_n("{n:,} pattern", "{n:,} different patterns", n),
    top_limit="limit",
    headings={
        "han": msg("Fan"),
        "commonest": msg("Commonest patterns"),
        "all_patterns": msg("All patterns"),
    },
)
