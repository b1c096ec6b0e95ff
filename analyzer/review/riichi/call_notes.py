"""Notes on a chii or pon that strong players would let go."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from analyzer.engine.prose import say
from analyzer.review.results import CallChance, Note, NoteCode
from analyzer.review.riichi import grading
from analyzer.review.riichi.phrases import distance
from analyzer.riichi.terms import TERMS
from analyzer.seat import SeatView
from parsers.messages import joined, listed, msg
from parsers.model.events import MeldKind
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HONOURS, KIND, ORPHANS, Kind

_RARE = (0.03, 0.01, 0.003)
_COSTLY = (1, 2, 4)
_SPARE = 3  # tiles that may still be in the way of a yaku


def judge(view: SeatView, chance: CallChance, before: int, after: int) -> Note | None:
    """`view` follows the call; `before` and `after` are the hand's shanten."""
    if not chance.called or chance.preference >= _RARE[0] or _has_other_purpose(view, after):
        return None
    faults = dict(_faults(view, before, after))
    cost = sum(faults.values())
    grade = grading.grade(chance.preference, _RARE, cost, _COSTLY)
    if grade is None:
        return None
    why = msg(
        "The {set} {faults}.", set=TERMS.melds[view.own.melds[-1].kind], faults=listed(faults)
    )
    return Note(
        code=NoteCode.DOUBTFUL_CALL,
        hand=chance.hand,
        event=chance.event,
        seat=chance.seat,
        grade=grade,
        message=joined(
            (msg("Strong players would let this {tile} go.", tile=say(chance.tile)), why)
        ),
        weight=grading.weight(chance.preference, cost, _COSTLY),
    )


def _has_other_purpose(view: SeatView, after: int) -> bool:
    """Breaking an ippatsu, moving the last draw, or being tenpai at the draw."""
    ippatsu = any(seat.riichi and seat.river[-1].riichi for seat in view.players)
    return ippatsu or view.draws_left <= 1 or (after == 0 and view.draws_left <= 4)


def _faults(view: SeatView, before: int, after: int) -> Iterator[tuple[str, int]]:
    """What is wrong with the call, and how much each weighs."""
    if all(meld.kind is MeldKind.CONCEALED_KONG for meld in view.own.melds[:-1]):
        if before <= 1:
            yield msg("gives up riichi on a hand that was {distance}", distance=distance(before)), 1
        else:
            yield msg("gives up riichi"), 1
    if not _yaku_in_sight(view):
        yield msg("leaves no yaku in sight"), 3
    if after >= before:
        yield (
            msg("brings you no nearer to tenpai") if before else msg("does not advance the hand"),
            1,
        )
    elif after >= 2:
        yield msg("still leaves you {distance}", distance=distance(after)), 0
    if after and (rivals := [seat for seat in view.opponents if view.players[seat].riichi]):
        yield (
            msg(
                "leaves fewer tiles to defend with against {name}'s riichi",
                name=view.start.name(rivals[0]),
            ),
            1,
        )


def _yaku_in_sight(view: SeatView) -> bool:
    """Whether an open yaku is within a few tiles. It errs toward yes, as the note says no."""
    held = Counter(KIND[tile] for tile in view.own.tiles)
    melds = [sorted(KIND[tile] for tile in meld.tiles) for meld in view.own.melds]
    whole = held + Counter(kind for meld in melds for kind in meld)

    def only(allowed: set[Kind], spare: int = _SPARE) -> bool:
        strays = sum(count for kind, count in held.items() if kind not in allowed)
        return strays <= spare and all(allowed.issuperset(meld) for meld in melds)

    simples = set(range(HONOURS)).difference(ORPHANS)
    honours = set(range(HONOURS, HONOURS + 7))
    outside = honours | {kind for kind in range(HONOURS) if not 3 <= kind % 9 <= 5}
    runs = [[first, first + 1, first + 2] for first in range(HONOURS) if first % 9 < 7]
    three_runs = [runs[first::7] for first in range(7)]
    three_runs += [runs[first : first + 7 : 3] for first in (0, 7, 14)]
    return (
        any(whole[k] >= 2 and whole[k] + view.unseen[k] >= 3 for k in view.value_kinds(view.seat))
        or (cast(RiichiRules, view.rules).open_tanyao and only(simples))
        or any(only(honours | set(range(first, first + 9)), _SPARE + 1) for first in (0, 9, 18))
        or (only(outside) and all(set(meld) & set(ORPHANS) for meld in melds))
        or (all(m[0] == m[1] for m in melds) and sum(n >= 2 for n in whole.values()) >= 4)
        or any(_nearly(pattern, held, melds) for pattern in three_runs)
    )


def _nearly(runs: list[list[Kind]], held: Counter[Kind], melds: list[list[Kind]]) -> bool:
    """Three colours or a straight: the three runs lack at most two tiles, and there is room."""
    wanted = [run for run in runs if run not in melds]
    missing = sum(not held[kind] for run in wanted for kind in run)
    return missing <= 2 and len(melds) + len(wanted) <= 4
