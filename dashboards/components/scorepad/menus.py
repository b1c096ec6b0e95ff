"""All that the browser may offer, so that a tap needs neither a rule nor the server."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from analyzer.club.kinds import KIND_LABELS, GameKind, game_kind
from analyzer.club.store import Club
from analyzer.engine.prose import limit_name
from analyzer.engine.scorer import Size
from analyzer.engine.state import HAND_SIZE
from analyzer.hands.winning import Value
from analyzer.recording import choices, picked
from analyzer.replaying import family_for
from dashboards.components.scorepad import labels
from dashboards.components.web import Json
from parsers.messages import msg, numeral
from parsers.model.events import DrawReason
from parsers.model.rules import Rules
from parsers.model.tiles import KIND, NAMES, WIND_NAMES

_WAYS = {"self_drawn": True, "discard": False}
_LATEST_GAMES = 100


def rule_menu(sets: dict[str, choices.RuleSet], club: Club | None = None) -> list[Json]:
    """The rule sets under the kind of game that each is for.

    A page starts on the first kind: what the club plays most, or else that of its own rules.
    """
    own = _most_played(club) if club else []
    own += [game_kind(one.rules) for one in sets.values() if one.is_clubs]
    return [
        {
            "kind": kind,
            "title": KIND_LABELS[kind],
            "sets": [_rule_set(k, one) for k, one in sets.items() if game_kind(one.rules) is kind],
        }
        for kind in dict.fromkeys([*own[:1], *KIND_LABELS])
    ]


def _most_played(club: Club) -> list[GameKind]:
    kinds = Counter(club.games.latest_kinds(_LATEST_GAMES))
    return [GameKind(kind) for kind, _ in kinds.most_common(1)]


def _rule_set(key: str, one: choices.RuleSet) -> Json:
    return {
        "key": key,
        "title": one.title,
        "summary": one.rules.summary(),
        "winds": WIND_NAMES[: one.rules.seats],
        "length": one.rules.length,
        "lengths": [(length, labels.LENGTHS[length]) for length in choices.lengths(one.rules)],
    }


@lru_cache(maxsize=64)
def keyboard(rules: Rules) -> Json:
    """For the tile picker."""
    supply = picked.tile_supply(rules)
    return {
        "words": _words(rules),
        "size": HAND_SIZE + 1,
        "supply": {NAMES[tile]: copies for tile, copies in supply.items()},
        "plain": {NAMES[tile]: NAMES[KIND[tile]] for tile in supply if KIND[tile] != tile},
        "melds": [
            (meld, {NAMES[k]: [[NAMES[t] for t in f] for f in forms] for k, forms in sets.items()})
            for meld, sets in picked.meld_choices(rules).items()
        ],
        "dora": rules.has_dora,
        "honba": rules.has_honba,
        "norths": rules.seats == 3,
        "liability": bool(rules.liability),
        "flags": {way: picked.circumstances(rules, drawn) for way, drawn in _WAYS.items()},
    }


@lru_cache(maxsize=64)
def entry_menu(rules: Rules) -> Json:
    """For the form in which a hand's outcome is entered."""
    family = family_for(rules)
    sanction = family.chombo(family.first_position(), 0)
    return {
        "keyboard": keyboard(rules),
        "words": _words(rules),
        "riichi": rules.has_riichi,
        "winners": family.max_winners,
        "robbing": family.scorer.robbing_changes_payment,
        "asks_fine": sanction.deltas is None,
        "total": sum(family.first_position().scores),
        "values": {way: _values(rules, drawn) for way, drawn in _WAYS.items()},
        "draws": [
            {
                "reason": reason,
                "title": labels.DRAWS[reason],
                "ready": rules.pays_for_ready
                and reason in (DrawReason.EXHAUSTIVE, DrawReason.NAGASHI_MANGAN),
                "seats": reason is DrawReason.NAGASHI_MANGAN,
            }
            for reason in choices.draw_reasons(rules)
        ],
    }


def _words(rules: Rules) -> Json:
    terms = family_for(rules).terms
    return {**terms.labels, "han": terms.han}


def _values(rules: Rules, self_drawn: bool) -> list[Json]:
    """One for each han or fan, with the fu that it can have."""
    buttons, scorer = [], family_for(rules).scorer
    for han, group in groupby(scorer.sizes(self_drawn).items(), lambda item: item[0].han):
        sizes = dict(group)
        button: Json = {"han": han, "label": str(han), "liable": scorer.may_be_liable(han)}
        if (value := sizes.get(Size(han))) is None:
            fus = [{"fu": s.fu, "notes": _prices(rules, v, self_drawn)} for s, v in sizes.items()]
            button["fus"] = fus
        elif value.yakuman:
            times = f"{value.yakuman}\N{MULTIPLICATION SIGN}"
            button |= {"label": times, "notes": [msg("Yakuman")] * 2, "name": limit_name(value)}
        elif rules.has_fu:
            button["notes"] = [limit_name(value)] * 2
        else:
            button["notes"] = _prices(rules, value, self_drawn)
        buttons.append(button)
    return buttons


def _prices(rules: Rules, value: Value, self_drawn: bool) -> list[str]:
    """What the winner collects: as one of the others, and as the dealer."""
    return [
        str(numeral(family_for(rules).points(value, dealer, self_drawn)))
        for dealer in (False, True)
    ]
