"""`paifu score`"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Annotated

import typer
from msgspec.structs import replace

from analyzer.calculator import Calculation, HandError, calculate
from analyzer.cli.options import AsJson, RulesName
from analyzer.cli.output import Status, paint, plain, print_json
from analyzer.engine.prose import by_seat, say_value
from analyzer.hands.winning import Item
from analyzer.learn.teaching import lesson_of
from analyzer.learn.typed import Shown, marked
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
    win: Annotated[
        str | None,
        typer.Option(
            metavar="TILE", help=msg("The winning tile. Without it, the hand is studied.")
        ),
    ] = None,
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
    river: Annotated[
        list[str] | None, typer.Option(metavar="TILES", help=msg("Your own discards, in order."))
    ] = None,
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WIND:TILES",
            help=msg("Another player's discards, like E:19m5zr3p. An r follows the riichi tile."),
        ),
    ] = None,
    turn: Annotated[int | None, typer.Option(metavar="N", help=msg("Your turn, from 1."))] = None,
    scores: Annotated[
        str | None, typer.Option(metavar="E,S,W,N", help=msg("The scores, from East."))
    ] = None,
    rules: RulesName = None,
    json: AsJson = False,
) -> None:
    """Score or study one hand, under the tenhou rules unless others are named."""
    chosen = load_rules(rules or "tenhou").rules
    own = Shown(
        " ".join(river or ()),
        tuple(meld or ()),
        " ".join([*(flower or ()), *["4z"] * min(north, 5)]),
    )
    if win is None:
        from analyzer.cli.study import print_study, typed_of

        given = {"--self-drawn": self_drawn, "--from": discarder, "--ura": ura, "--liable": liable}
        _refuse(given | {"--with": flags}, msg("needs --win"))
        typed = typed_of(own, opponent or (), seat or "S", round_wind, scores)
        more = {"hand": " ".join(tiles), "dora": " ".join(dora or ()), "turn": turn, "honba": honba}
        print_study(replace(typed, **more), chosen, json)
        return
    table = {"--opponent": opponent, "--turn": turn, "--scores": scores}
    _refuse(table, msg("is for studying a hand, without --win"))
    result = calculate(
        " ".join(tiles),
        win,
        rules=chosen,
        river=format_tiles(tile for tile, _ in marked(own.river)),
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


def _refuse(options: Mapping[str, object], why: str) -> None:
    for option in (option for option, given in options.items() if given):
        raise HandError(msg("{option} {why}", option=option, why=why))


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
        lesson = lesson_of(family_for(result.rules), result.hand, value, result.honba)
        if sets := " ".join(map(format_tiles, (*lesson.sets, *lesson.melds))):
            print(f"  {sets}", end="\n\n")
        chicken = (Item("", tr("Chicken hand"), 0),) if not result.rules.has_fu else ()
        notes = [
            " ".join([*map(format_tiles, made.tiles), str(made.meaning)])
            for made in lesson.patterns
        ]
        _print_items(value.patterns or chicken, terms.han, notes)
        _print_items(() if value.yakuman or not value.legal else value.fu_items, tr("fu"))
    if value is None or not result.legal:
        print(paint(tr("No win. {refusal}", refusal=result.refusal), "red"))
    else:
        for step in lesson.steps:
            print(f"  {step}")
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
            liable = "  " + tr("liable") if wind == result.liable else ""
            print(f"  {WIND_NAMES[wind]:<6}{by_seat([delta], '+'):>9}{liable}")
    for remark in result.remarks:
        print(paint(plain(remark), "yellow"))


def _print_items(items: tuple[Item, ...], unit: str, notes: Sequence[str] = ()) -> None:
    for item, note in zip_longest(items, notes):
        print(f"  {item.name:<{_NAME_WIDTH}}{item.amount:>3}", unit)
        if note:
            print(paint(f"    {note}", "dim"))
    if items:
        print()
