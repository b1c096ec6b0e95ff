"""What a table can choose from: rule sets and lengths, a hand's values, and the kinds of draw."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.hands.winning import Value
from analyzer.hong_kong import payments as hong_kong_payments
from analyzer.hong_kong import scoring as hong_kong
from analyzer.replaying import family_for
from analyzer.riichi import payments as riichi_payments
from analyzer.riichi import scoring as riichi
from analyzer.riichi.claimed import FU_MATTERS_BELOW, FU_VALUES, is_possible
from parsers.model.events import DrawReason, NoWin, Points
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.rules import Length, RiichiRules, Rules
from parsers.model.rules.house import RuleChoice
from parsers.model.rules.presets import PRESETS, SANMA_SUFFIX, TITLES, for_three_players

_MOST_FU = 110  # as on printed tables; the tile picker scores the rare hand with more
_MOST_YAKUMAN = 3


class RuleSet(NamedTuple):
    title: str
    rules: Rules
    is_clubs: bool = False


class Size(NamedTuple):
    han: int
    fu: int | None = None


def rule_sets(club_rules: Sequence[RuleChoice]) -> dict[str, RuleSet]:
    """By key: the club's own first, then the presets, each in its three-player form too."""
    own = {
        f"club-{choice.preset}": RuleSet("Club rules", choice.rules, is_clubs=True)
        for choice in club_rules
    }
    presets = {
        name: RuleSet(TITLES[name].partition(": ")[2], rules) for name, rules in PRESETS.items()
    }
    sets = {}
    for key, one in (own | presets).items():
        sets[key] = one
        if isinstance(one.rules, RiichiRules) and one.rules.seats == 4:
            sets[key + SANMA_SUFFIX] = one._replace(rules=for_three_players(one.rules))
    return sets


def lengths(rules: Rules) -> list[Length]:
    """Any of them can be ended early, so a timed game is no choice of its own."""
    usual = [Length.EAST, Length.EAST_SOUTH]
    usual += [] if isinstance(rules, RiichiRules) else [Length.FOUR_ROUNDS]
    return usual if rules.length in usual else [*usual, rules.length]


def sizes(rules: Rules, self_drawn: bool) -> dict[Size, Value]:
    """Every value that a legal win of this kind can have."""
    if not isinstance(rules, RiichiRules):
        fans = (hong_kong.value_of(fan, rules) for fan in range(rules.limit + 1))
        return {Size(value.han): value for value in fans if value.legal}
    found = {
        Size(han, fu): riichi.value_of(han, fu, rules)
        for han in range(1, FU_MATTERS_BELOW)
        for fu in FU_VALUES
        if fu <= _MOST_FU and is_possible(han, fu, self_drawn)
    }
    if self_drawn:
        del found[Size(1, _MOST_FU)]  # the sets that give so much fu would add a yaku
    limits = [riichi.value_of(han, 30, rules) for han in range(FU_MATTERS_BELOW, YAKUMAN_HAN)]
    limits += [riichi.value_of(0, 30, rules, times + 1) for times in range(_MOST_YAKUMAN)]
    return found | {Size(value.han): value for value in limits}


def plain_payment(rules: Rules, value: Value, *, self_drawn: bool, dealer: bool) -> Points:
    """What the value brings seat 0, with no honba, sticks or liability."""
    source = 0 if self_drawn else 1
    if isinstance(rules, RiichiRules):
        return riichi_payments.win_payment(rules, value.unit, 0, source, 0 if dealer else 1)
    return hong_kong_payments.win_payments(value.unit, rules, 0, source)


def may_be_liable(rules: Rules, han: int) -> bool:
    return bool(rules.liability) and (han >= YAKUMAN_HAN or not isinstance(rules, RiichiRules))


def robbing_changes_payment(rules: Rules) -> bool:
    return not isinstance(rules, RiichiRules) and rules.robbed_kong_pays != "discard"


def draw_reasons(rules: Rules) -> list[DrawReason]:
    """Those in which the engine finds no fault."""
    family, start = family_for(rules), family_for(rules).first_position()
    named = (reason for reason in DrawReason if reason is not DrawReason.ABORTED)
    return [r for r in named if not family.judge_no_win(family.new_table(start), NoWin(r))[1]]
