"""`paifu score`"""

from typing import Annotated

import typer

from analyzer.calculator import Calculation, calculate
from analyzer.cli.options import AsJson, RulesName
from analyzer.cli.output import Status, paint, plain, print_json
from analyzer.engine.prose import by_seat, say_value
from analyzer.hands.winning import Item
from analyzer.replaying import family_for
from parsers import load_rules
from parsers.messages import msg, tr, tr_n
from parsers.model.tiles import NAMES, WIND_NAMES, format_tiles

_NAME_WIDTH = 38
_FLAGS = msg(
    "riichi, double_riichi, ippatsu, renhou; last_tile, kong_replacement, robbing_kong, "
    "heavenly, earthly; flower_replacement, double_kong."
)


def score(
    tiles: Annotated[
        list[str],
        typer.Argument(
            metavar="TILES",
            help=msg("Like 123m406p11z, without the winning tile and declared sets."),
        ),
    ],
    win: Annotated[str, typer.Option(metavar="TILE", help=msg("The winning tile."))],
    self_drawn: Annotated[
        bool, typer.Option("--self-drawn", "--tsumo", help=msg("It came from the wall."))
    ] = False,
    discarder: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="WIND", help=msg("Who gave it; if left out, the left player.")
        ),
    ] = None,
    seat: Annotated[
        str | None,
        typer.Option(metavar="WIND", help=msg("The winner's wind: E, S, W or N; usually S.")),
    ] = None,
    round_wind: Annotated[
        str, typer.Option("--round", metavar="WIND", help=msg("The round's wind."))
    ] = "E",
    meld: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND:TILES",
            help=msg(
                "A declared set, like pung:555z. KIND is chow, pung, kong, added_kong, "
                "concealed_kong or the riichi word."
            ),
        ),
    ] = None,
    flower: Annotated[
        list[str] | None, typer.Option(metavar="TILE", help=msg("A flower or season, 1f to 8f."))
    ] = None,
    dora: Annotated[
        list[str] | None, typer.Option(metavar="TILE", help=msg("A dora indicator, not the dora."))
    ] = None,
    ura: Annotated[
        list[str] | None, typer.Option(metavar="TILE", help=msg("An ura dora indicator."))
    ] = None,
    north: Annotated[
        int, typer.Option(metavar="N", help=msg("Norths set aside (three players)."))
    ] = 0,
    honba: Annotated[int, typer.Option(metavar="N", help=msg("Repeat counters on the table."))] = 0,
    flags: Annotated[list[str] | None, typer.Option("--with", metavar="FLAG", help=_FLAGS)] = None,
    liable: Annotated[
        str | None,
        typer.Option(metavar="WIND", help=msg("A player who is liable for the hand (pao).")),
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
    seat, wind = WIND_NAMES[hand.seat_wind], WIND_NAMES[hand.round_wind]
    bonus, dora, ura = map(format_tiles, (hand.bonus, hand.indicators, hand.ura))
    about = (
        tr("{seat} in the {wind} round", seat=seat, wind=wind),
        tr("self-drawn") if hand.self_drawn else tr("from {wind}", wind=WIND_NAMES[result.source]),
        bonus
        and (
            tr("flowers {bonus}", bonus=bonus)
            if result.rules.has_flowers
            else tr("Norths {bonus}", bonus=bonus)
        ),
        dora and tr("dora indicator {dora}", dora=dora),
        ura and tr("ura indicator {ura}", ura=ura),
        tr("{preset} rules", preset=plain(result.rules.preset)),
    )
    print(paint(", ".join(filter(None, about)), "dim"), end="\n\n")


def _print_result(result: Calculation) -> None:
    value, terms = result.value, family_for(result.rules).terms
    if value:
        chicken = (Item("", tr("Chicken hand"), 0),) if not result.rules.has_fu else ()
        _print_items(value.patterns or chicken, terms.han)
        _print_items(() if value.yakuman or not value.legal else value.fu_items, tr("fu"))
    if value is None or not result.legal:
        print(paint(tr("No win. {refusal}", refusal=result.refusal), "red"))
    else:
        size, points = say_value(value, terms), result.points
        line = tr_n("{size}: {n:,} point", "{size}: {n:,} points", points, size=size)
        print(
            paint(
                tr("{line}, and {honba} honba", line=line, honba=result.honba)
                if result.honba
                else line,
                "green",
            )
        )
        for wind, delta in enumerate(result.deltas):
            liable = f"  {tr('liable')}" if wind == result.liable else ""
            print(f"  {WIND_NAMES[wind]:<6}{by_seat([delta], '+'):>9}{liable}")
    for remark in result.remarks:
        print(paint(plain(remark), "yellow"))


def _print_items(items: tuple[Item, ...], unit: str) -> None:
    for item in items:
        print(f"  {item.name:<{_NAME_WIDTH}}{item.amount:>3}", unit)
    if items:
        print()
