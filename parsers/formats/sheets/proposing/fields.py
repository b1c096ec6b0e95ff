"""What each player's other figures are, going by how they stand to the scores."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from parsers.formats.sheets import words
from parsers.formats.sheets.cells import Kind, is_blank
from parsers.formats.sheets.proposing.evidence import Field, Trial
from parsers.formats.sheets.sums import (
    UNITS,
    Figures,
    Sum,
    are_gains,
    figures_in,
    gains_of,
    has_uma,
    in_points,
    sum_of,
    unit_of_gains,
)
from parsers.sheet_layout import Role

_AMOUNTS = (Role.SCORE, Role.CHANGE, Role.RESULT, Role.UMA)
_FOULS = (Role.PENALTY, Role.OFFENDER)
_BESIDE = (Role.TOTAL, Role.PLACE, Role.SEAT, Role.STICKS)
_LEAST_PENALTY = 5  # a smaller number may be a count of fouls
_LEAST_SUM = 50_000  # of a game's scores in riichi
_UMA_STEP = 500


class _Values:
    """A field's cells and numbers in each game of a trial."""

    def __init__(self, trial: Trial, field: Field, by_hand: bool) -> None:
        # One known word in a longer title is no reason to pass a figure over.
        is_sure = field.title.exact or field.title.role in (*_AMOUNTS, *_FOULS, *_BESIDE)
        self.field, self.role = field, field.title.role if is_sure else None
        columns, starts = {of: s.at for of, s in field.columns.items()}, trial.sheet.account.starts
        self.typed = [
            [entry.line.cells.get(columns.get(entry.of, -2), "") for entry in game]
            for game in trial.games
        ]
        is_main = field is trial.main
        self.games = trial.scores if is_main else [figures_in(c, starts) for c in self.typed]
        self.sums = [sum_of(values, starts) for values in self.games]
        self.cells = [cell for seen in field.columns.values() for cell in seen.cells]
        self.is_text = Kind.NUMBER not in {seen.kind for seen in field.columns.values()}
        gains = list(filter(are_gains, self.games))
        self.unit = unit_of_gains(gains, by_hand) if gains else None

    def gains(self) -> Iterator[Figures]:
        """In points."""
        for values in self.games:
            if are_gains(values):
                yield in_points(values, self.unit or 1000)
            else:
                unit = next((u for u in UNITS if sum(values) * u >= _LEAST_SUM), 1)
                yield gains_of(tuple(value * unit for value in values))


def figure_roles(trial: Trial, by_hand: bool) -> list[tuple[Field, Role, int | None]]:
    """Each field with its role and, for gains and results, its unit."""
    fields = [_Values(trial, field, by_hand) for field in trial.plan.fields]
    main = next(values for values in fields if values.field is trial.main)
    fouls = [values.games for values in fields if values.role in _FOULS]
    plain = [not any(any(games[at]) for games in fouls) for at in range(len(trial.games))]
    roles = {
        values: _by_title(values, main, by_hand) or _by_figures(trial, values, fields, main, plain)
        for values in fields
        if values is not main
    }
    if results := [values for values, role in roles.items() if role is Role.RESULT]:
        # A result wins over its parts, and only one column can be the result.
        best = max(results, key=lambda one: (one.field.told, one.role is Role.RESULT))
        roles |= {values: Role.UNUSED for values, role in roles.items() if role is Role.UMA}
        for other in (one for one in results if one is not best):
            games = zip(other.games, best.games, plain, strict=True)
            agrees = best.field.told or all(a == b for a, b, unfined in games if unfined)
            roles[other] = Role.UNUSED if agrees else Role.UNKNOWN
    if main.field.title.role is Role.IGNORE:  # such as money: it adds up, and nothing else does
        roles[main] = Role.UNKNOWN
    elif main.field.told and main.role:
        roles[main] = main.role
    else:
        is_result = main.role is Role.RESULT and trial.usual_sum is Sum.ZERO
        roles[main] = Role.RESULT if is_result and not (by_hand or results) else Role.SCORE
    return [
        (one.field, role, one.unit if role in _AMOUNTS else None) for one, role in roles.items()
    ]


def _mostly(facts: Iterable[object]) -> bool:
    truths = list(map(bool, facts))
    return sum(truths) >= max(0.7 * len(truths), 1)


def _by_title(values: _Values, main: _Values, by_hand: bool) -> Role | None:
    """None for a figure that only its relation to the scores can explain."""
    role, cells = values.role, values.cells
    if role and (values.field.told or role in (Role.MINUS, Role.IGNORE, Role.STICKS)):
        return Role.UNUSED if role is Role.SCORE else role
    if not cells:
        return Role.UNUSED
    winds = all(words.wind_of(cell) is not None for cell in cells)
    if (winds and role in (None, Role.SEAT, Role.PLACE)) or (
        role is Role.SEAT and all(map(words.place_of, cells))
    ):
        return Role.SEAT
    if by_hand:  # whatever happened in a hand, its payments say
        return Role.UNUSED
    if role in _FOULS:
        fines = [abs(value) for game in values.games for value in game if value]
        if values.is_text:
            return Role.UNUSED if all(c.lower() in words.NOBODY for c in cells) else Role.UNKNOWN
        return (
            Role.PENALTY if min(fines, default=_LEAST_PENALTY) >= _LEAST_PENALTY else Role.UNKNOWN
        )
    if role in (None, Role.PLACE) and _mostly(map(words.place_of, cells)):
        games = zip(values.typed, main.games, strict=True)
        if _mostly(_are_places(typed, scores) for typed, scores in games if any(typed)):
            return Role.PLACE
        if role is Role.PLACE:
            return Role.UNKNOWN
    is_figure = role in (None, Role.TOTAL, Role.PLACE, *_AMOUNTS) and not values.is_text
    return None if is_figure and any(map(any, values.games)) else Role.UNUSED


def _are_places(cells: Sequence[str], scores: Figures) -> bool:
    places = [words.place_of(cell) or 0 for cell in cells]
    by_place = [loss for _, loss in sorted(zip(places, (-s for s in scores), strict=True))]
    return all(places) and len(set(places)) > 1 and by_place == sorted(by_place)


def _by_figures(
    trial: Trial, values: _Values, fields: Sequence[_Values], main: _Values, plain: Sequence[bool]
) -> Role:
    """`plain` marks the games without a penalty, which would hide the relation."""
    games = zip(main.gains(), values.gains(), values.sums, plain, strict=True)
    both = [(ours, theirs, total) for ours, theirs, total, unfined in games if unfined]
    both = [(ours, theirs, total) for ours, theirs, total in both if any(ours) and any(theirs)]
    if _mostly(_in_proportion(ours, theirs) for ours, theirs, _ in both):
        # The same again, or money. Under the title of results, it says that there is no uma.
        same = all(ours == theirs for ours, theirs, _ in both)
        return Role.RESULT if values.role is Role.RESULT and same else Role.UNUSED
    if values.role is Role.UMA and not any(v % _UMA_STEP for game in values.gains() for v in game):
        return Role.UMA
    if _mostly(total.weight and has_uma(ours, theirs) for ours, theirs, total in both):
        return Role.RESULT
    if _only_repeats(trial, values, fields):
        return Role.UNUSED
    in_order = _mostly(_ranked_alike(ours, theirs) for ours, theirs, _ in both)
    if values.role is Role.RESULT and in_order:
        return Role.RESULT
    all_fined = not any(plain) and values.role in (Role.RESULT, Role.TOTAL)
    return Role.RESULT if all_fined and all(map(are_gains, values.games)) else Role.UNKNOWN


def _ranked_alike(ours: Figures, theirs: Figures) -> bool:
    ranked = [value for _, value in sorted(zip(ours, theirs, strict=True))]
    return ranked == sorted(ranked)


def _in_proportion(ours: Figures, theirs: Figures) -> bool:
    largest, its = max(zip(ours, theirs, strict=True), key=lambda pair: abs(pair[0]))
    pairs = zip(ours, theirs, strict=True)
    return all(abs(one * its / largest - other) <= abs(its) / 500 for one, other in pairs)


def _only_repeats(trial: Trial, values: _Values, fields: Sequence[_Values]) -> bool:
    """Whether it is the whole game's, a row's number, a player's number or their total so far."""
    heads = len(values.typed) >= 3 and all(c[0] and not any(c[1:]) for c in values.typed)
    if heads or all(len(set(cells)) == 1 for cells in values.typed):
        return True
    if any(is_blank(cell) for cells in values.typed for cell in cells):
        return False
    if all(b - a == 1 for a, b in pairwise(value for game in values.games for value in game)):
        return True
    own = defaultdict(list)
    for number, game in enumerate(trial.games):
        for at, entry in enumerate(game):
            own[entry.player].append(
                (values.games[number][at], [f.games[number][at] for f in fields])
            )
    steps = [(b - a, gains) for games in own.values() for (a, _), (b, gains) in pairwise(games)]
    constant = bool(steps) and not any(step for step, _ in steps)
    return constant or _mostly(step and step in gains for step, gains in steps)
