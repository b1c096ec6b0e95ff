"""What a table can choose from: rule sets and lengths, and the kinds of draw."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from analyzer.replaying import family_for
from parsers.house_rules import RuleChoice
from parsers.messages import msg
from parsers.model.events import DrawReason, NoWin
from parsers.model.rules import Length, Rules
from parsers.model.rules.presets import PRESET_NAMES, PRESETS, SANMA_SUFFIX


class RuleSet(NamedTuple):
    title: str
    rules: Rules
    is_clubs: bool = False


def rule_sets(club_rules: Sequence[RuleChoice]) -> dict[str, RuleSet]:
    """By key: the club's own first, then the presets, each in its three-player form too."""
    own = {
        f"club-{choice.preset}": RuleSet(msg("Club rules"), choice.rules, is_clubs=True)
        for choice in club_rules
    }
    presets = {name: RuleSet(PRESET_NAMES[name], rules) for name, rules in PRESETS.items()}
    sets = {}
    for key, one in (own | presets).items():
        sets[key] = one
        if one.rules.seats == 4 and (for_three := one.rules.for_three()):
            sets[key + SANMA_SUFFIX] = one._replace(rules=for_three)
    return sets


def nearest_set(rules: Rules, sets: dict[str, RuleSet]) -> str:
    """The key of the one that differs from these rules in the fewest settings."""

    def differences(key: str) -> tuple[bool, int]:
        one, other = asdict(rules), asdict(sets[key].rules)
        return rules.seats != sets[key].rules.seats, sum(one[name] != other[name] for name in one)

    return min((key for key in sets if sets[key].rules.family == rules.family), key=differences)


def lengths(rules: Rules) -> list[Length]:
    """Any of them can be ended early, so a timed game is no choice of its own."""
    whole = (Length.EAST, Length.EAST_SOUTH, Length.FOUR_ROUNDS)
    usual = [length for length in whole if rules.rounds(length) <= rules.usual_rounds]
    return usual if rules.length in usual else [*usual, rules.length]


def draw_reasons(rules: Rules) -> list[DrawReason]:
    """Those in which the engine finds no fault."""
    family, start = family_for(rules), family_for(rules).first_position()
    named = (reason for reason in DrawReason if reason is not DrawReason.ABORTED)
    return [r for r in named if not family.judge_no_win(family.new_table(start), NoWin(r))[1]]
