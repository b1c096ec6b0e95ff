"""`paifu score` without `--win`"""

from collections.abc import Sequence

from analyzer.calculator import HandError
from analyzer.calculator.typed_input import read_wind
from analyzer.cli.output import paint, print_json
from analyzer.learn.study import Left, Study, study
from analyzer.learn.typed import Shown, Typed, assumptions
from analyzer.replaying import family_for
from analyzer.review.coach.phrases import distance
from analyzer.review.results import COST_DIGITS, rounded
from parsers.messages import capitalised, msg, numeral, tr, tr_n
from parsers.model.rules import Rules
from parsers.model.spelling import quote
from parsers.model.tiles import NAMES, WIND_NAMES, format_tiles, sort_tiles


def typed_of(
    own: Shown, opponents: Sequence[str], seat: str, round_wind: str, scores: str | None
) -> Typed:
    shown = {read_wind(seat): own}
    for text in opponents:
        name, colon, river = text.partition(":")
        if not colon or read_wind(name) in shown:
            raise HandError(
                msg("give each opponent once, as WIND:TILES, and not {text}", text=quote(text))
            )
        shown[read_wind(name)] = Shown(river)
    try:
        points = tuple(map(int, scores.split(","))) if scores else None
    except ValueError:
        example = "25000,31000,19000,25000"
        raise HandError(msg("write the scores like {example}", example=example)) from None
    every = tuple(shown.get(wind, Shown()) for wind in range(len(WIND_NAMES)))
    return Typed(shown=every, seat=read_wind(seat), round_wind=read_wind(round_wind), scores=points)


def print_study(typed: Typed, rules: Rules, json: bool) -> None:
    found = study(typed, family_for(rules))
    if json:
        print_json(found.as_dict())
        return
    view = found.view
    melds = (f"[{format_tiles(meld.tiles)}]" for meld in view.own.melds)
    print(paint(" ".join([format_tiles(sort_tiles(view.own.tiles)), *melds]), "bold"))
    print(
        tr("Complete") if found.shanten < 0 else capitalised(distance(view, found.shanten)),
        end="\n\n",
    )
    if found.hand:
        print(f"  {_useful(found.hand)}")
        _print_waits(found.hand)
    _print_options(found)
    print()
    for sentence in found.advice:
        print(sentence)
    if found.assumed:
        print(paint(assumptions(found.assumed), "dim"))


def _useful(left: Left) -> str:
    return tr_n(
        "{n:,} useful tile: {tiles}",
        "{n:,} useful tiles: {tiles}",
        sum(left.useful.values()),
        tiles=format_tiles(left.useful) or "–",
    )


def _print_waits(left: Left) -> None:
    for wait, sets in left.waits:
        ron = tr("furiten") if left.furiten else _points(wait.ron)
        worth = tr("on a discard {ron}, self-drawn {tsumo}", ron=ron, tsumo=_points(wait.tsumo))
        print(
            f"      {NAMES[wait.tile]}: {' '.join(map(format_tiles, sets))}  {paint(worth, 'dim')}"
        )


def _points(points: int | None) -> str:
    return tr("no win") if points is None else str(numeral(points))


def _print_options(found: Study) -> None:
    if found.options:
        print(
            paint("  " + tr("Discard, preference, danger, points to expect, what it leaves"), "dim")
        )
    for option, left in found.options:
        value = rounded(option.value or 0, found.view.family.usual_win, COST_DIGITS)
        figures = f"{option.preference:>4.0%} {option.risk:>4.0%} {value:>+7,}"
        away = found.view.family.terms.away(left.shanten)
        print(f"  {NAMES[option.tile]} {figures}  {away}, {_useful(left)}")
        _print_waits(left)
