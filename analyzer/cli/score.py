"""`paifu score`"""

from typing import Annotated

import typer

from analyzer.calculator import Calculation, calculate
from analyzer.cli.options import AsJson, RulesName
from analyzer.cli.output import Status, paint, plain, print_json
from analyzer.engine.prose import by_seat, counted
from analyzer.hands.winning import Item, Value
from parsers import load_rules
from parsers.model.rules import RiichiRules
from parsers.model.tiles import NAMES, WIND_NAMES, format_tiles

_NAME_WIDTH = 38
_FLAGS = (
    "riichi, double_riichi, ippatsu, renhou; last_tile, kong_replacement, robbing_kong, "
    "heavenly, earthly; flower_replacement, double_kong."
)


def score(
    tiles: Annotated[
        list[str],
        typer.Argument(
            metavar="TILES", help="Like 123m406p11z, without the winning tile and declared sets."
        ),
    ],
    win: Annotated[str, typer.Option(metavar="TILE", help="The winning tile.")],
    self_drawn: Annotated[
        bool, typer.Option("--self-drawn", "--tsumo", help="It came from the wall.")
    ] = False,
    discarder: Annotated[
        str | None,
        typer.Option("--from", metavar="WIND", help="Who gave it; if left out, the left player."),
    ] = None,
    seat: Annotated[
        str | None,
        typer.Option(metavar="WIND", help="The winner's wind: E, S, W or N; usually S."),
    ] = None,
    round_wind: Annotated[
        str, typer.Option("--round", metavar="WIND", help="The round's wind.")
    ] = "E",
    meld: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND:TILES",
            help="A declared set, like pung:555z. KIND is chow, pung, kong, added_kong, "
            "concealed_kong or the riichi word.",
        ),
    ] = None,
    flower: Annotated[
        list[str] | None, typer.Option(metavar="TILE", help="A flower or season, 1f to 8f.")
    ] = None,
    dora: Annotated[
        list[str] | None, typer.Option(metavar="TILE", help="A dora indicator, not the dora.")
    ] = None,
    ura: Annotated[
        list[str] | None, typer.Option(metavar="TILE", help="An ura dora indicator.")
    ] = None,
    north: Annotated[int, typer.Option(metavar="N", help="Norths set aside (three players).")] = 0,
    honba: Annotated[int, typer.Option(metavar="N", help="Repeat counters on the table.")] = 0,
    flags: Annotated[list[str] | None, typer.Option("--with", metavar="FLAG", help=_FLAGS)] = None,
    liable: Annotated[
        str | None, typer.Option(metavar="WIND", help="A player who is liable for the hand (pao).")
    ] = None,
    rules: RulesName = None,
    json: AsJson = False,
) -> None:
    """Score one riichi or Hong Kong hand, under the tenhou rules unless others are named."""
    result = calculate(
        " ".join(tiles),
        win,
        rules=load_rules(rules or "tenhou").rules,
        self_drawn=self_drawn,
        discarder=discarder,
        seat_wind=seat,
        round_wind=round_wind,
        melds=meld or (),
        flowers=" ".join(flower or ()),
        dora=" ".join(dora or ()),
        ura=" ".join(ura or ()),
        norths=north,
        honba=honba,
        flags=flags or (),
        liable=liable,
    )
    if json:
        print_json(result.as_dict())
    else:
        _print_hand(result)
        _print_result(result)
    raise typer.Exit(Status.FINE if result.legal else Status.RULE_BROKEN)


def _print_hand(result: Calculation) -> None:
    hand = result.hand
    melds = [f"[{format_tiles(meld.tiles)}]" for meld in hand.melds]
    print(paint(" ".join([format_tiles(hand.concealed), *melds, "+", NAMES[hand.tile]]), "bold"))
    how = "self-drawn" if hand.self_drawn else f"from {WIND_NAMES[result.source]}"
    about = [f"{WIND_NAMES[hand.seat_wind]} in the {WIND_NAMES[hand.round_wind]} round", how]
    aside = "Norths" if isinstance(result.rules, RiichiRules) else "flowers"
    shown = {aside: hand.bonus, "dora indicator": hand.indicators, "ura indicator": hand.ura}
    about += [f"{what} {format_tiles(tiles)}" for what, tiles in shown.items() if tiles]
    print(paint(", ".join([*about, f"{plain(result.rules.preset)} rules"]), "dim"), end="\n\n")


def _print_result(result: Calculation) -> None:
    value, riichi = result.value, isinstance(result.rules, RiichiRules)
    if value and riichi:
        _print_items(value.patterns, "han")
        _print_items(() if value.yakuman or not value.legal else value.fu_items, "fu")
    elif value:
        _print_items(value.patterns or (Item("", "Chicken hand", 0),), "fan")
    if value is None or not result.legal:
        print(paint(f"No win. {result.refusal}", "red"))
    else:
        size = _han_and_fu(value) if riichi else _fan(value)
        honba = f", and {result.honba} honba" if result.honba else ""
        print(paint(f"{size}: {counted(result.points, 'point')}{honba}", "green"))
        for wind, delta in enumerate(result.deltas):
            liable = "  liable" if wind == result.liable else ""
            print(f"  {WIND_NAMES[wind]:<6}{by_seat([delta], '+'):>9}{liable}")
    for remark in result.remarks:
        print(paint(plain(remark), "yellow"))


def _print_items(items: tuple[Item, ...], unit: str) -> None:
    for item in items:
        print(f"  {item.name:<{_NAME_WIDTH}}{item.amount:>3} {unit}")
    if items:
        print()


def _han_and_fu(value: Value) -> str:
    if value.yakuman:
        return "Yakuman" if value.yakuman == 1 else f"{value.yakuman} times yakuman"
    return f"{value.han} han {value.fu} fu" + (f", {value.limit}" if value.limit else "")


def _fan(value: Value) -> str:
    return f"{value.han} fan" + (", the limit" if value.limit else "")
