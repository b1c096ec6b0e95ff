"""A position as a player types it, and as a link carries it. Seats are winds, from 0 for East."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

import msgspec
from msgspec import Meta, Struct

from analyzer.calculator import HandError
from analyzer.calculator.typed_input import read_meld, read_wind
from analyzer.engine.family import Family
from analyzer.engine.prose import say
from analyzer.engine.state import DISCARD, HAND_SIZE, Position
from analyzer.seat import SeatView
from analyzer.seat.typed import OnShow, typed_view
from parsers.messages import listed, lowered, msg
from parsers.model.events import Meld, MeldKind
from parsers.model.spelling import quote
from parsers.model.tiles import (
    FLOWERS,
    HIDDEN,
    NAMES,
    NORTH,
    WIND_NAMES,
    Tiles,
    format_tiles,
    parse_tiles,
    sort_tiles,
)

WINDS = "ESWN"  # English: in links and options
RIICHI, CALLED, DRAWN = "r", "c", "d"
"""Marks on the tile before them in a river, as in `19m5zr3pc`."""

_USUAL_TURN, _MOST_TURNS, _MOST_COUNTERS, _MOST_POINTS = 6, 30, 99, 10**7
_MARKS = re.compile(f"([{RIICHI}{CALLED}{DRAWN}]+)")

Text = Annotated[str, Meta(max_length=300)]
Order = Annotated[str, Meta(pattern=rf"^[{WINDS}]{{0,200}}\Z")]  # who made each discard


class Shown(Struct, frozen=True):
    river: Text = ""
    melds: Annotated[tuple[Text, ...], Meta(max_length=4)] = ()  # like "pung:555z"
    bonus: Text = ""


class Typed(Struct, frozen=True, kw_only=True):
    """What is None or empty is assumed."""

    hand: Text = ""  # with fourteen, the tile just drawn comes last
    shown: Annotated[tuple[Shown, ...], Meta(max_length=4)] = ()
    seat: int = 1
    round_wind: int = 0
    deal: int | None = None  # from 1, within the round
    dora: Text = ""  # indicators
    turn: int | None = None
    left: int | None = None  # tiles in the wall; it says more than the turn
    scores: Annotated[tuple[int, ...], Meta(max_length=4)] | None = None
    honba: int = 0
    sticks: int = 0
    order: Order = ""

    def shown_by(self, wind: int) -> Shown:
        return self.shown[wind] if wind < len(self.shown) else Shown()


class Seen(NamedTuple):
    view: SeatView
    assumed: list[str]


def seen(typed: Typed, family: Family) -> Seen:
    """A position that cannot occur raises a `PaifuError`."""
    seats, first = family.rules.seats, family.first_position()
    _check_numbers(typed, seats)
    laid = [_on_show(typed.shown_by(wind), family) for wind in range(max(seats, len(typed.shown)))]
    if any(one != OnShow() for one in laid[seats:]):
        raise HandError(msg("with three players nobody sits North"))
    tiles, indicators = _playing_tiles(typed.hand), _playing_tiles(typed.dora)
    if indicators and not family.rules.has_dora:
        raise HandError(msg("the {preset} rules have no dora", preset=family.rules.preset))
    dealer, scores = (typed.deal or 1) - 1, typed.scores or first.scores
    by_seat = tuple(scores[(seat - dealer) % seats] for seat in range(seats))
    longest = max(len(one.river) + (wind >= typed.seat) for wind, one in enumerate(laid))
    turn = typed.turn or (longest if any(one.river for one in laid) else _USUAL_TURN)
    has_drawn = len(tiles) + 3 * len(laid[typed.seat].melds) > HAND_SIZE
    drawn = (turn - 1) * seats + typed.seat + has_drawn
    view = typed_view(
        family,
        tiles,
        {(wind + dealer) % seats: one for wind, one in enumerate(laid[:seats])},
        seat=(typed.seat + dealer) % seats,
        start=Position(typed.round_wind, dealer, typed.honba, typed.sticks, by_seat),
        indicators=indicators,
        tiles_left=max(family.live_tiles - drawn, 0) if typed.left is None else typed.left,
        order=[(WINDS.index(wind) + dealer) % seats for wind in typed.order],
    )
    return Seen(view, [*_assumed(typed, view, turn)])


def _check_numbers(typed: Typed, seats: int) -> None:
    for name, number, least, most in (
        (msg("the seat"), typed.seat + 1, 1, seats),
        (msg("the round"), typed.round_wind + 1, 1, len(WINDS)),
        (msg("the hand of the round"), typed.deal, 1, seats),
        (msg("the turn"), typed.turn, 1, _MOST_TURNS),
        (msg("the wall"), typed.left, 0, 4 * _MOST_TURNS),
        (msg("honba"), typed.honba, 0, _MOST_COUNTERS),
        (msg("riichi sticks"), typed.sticks, 0, _MOST_COUNTERS),
        *((msg("a score"), score, -_MOST_POINTS, _MOST_POINTS) for score in typed.scores or ()),
    ):
        if number is not None and not least <= number <= most:
            given = {"what": name, "least": least, "most": most, "number": number}
            raise HandError(
                msg("{what} must be from {least:,} to {most:,}, not {number:,}", **given)
            )
    if typed.scores and len(typed.scores) != seats:
        raise HandError(msg("give {seats} scores, from East", seats=seats))


def _playing_tiles(text: str) -> Tiles:
    tiles = parse_tiles(text)
    for tile in tiles:
        if tile == HIDDEN:
            raise HandError(msg("a position with an unknown tile cannot be studied"))
        if tile in FLOWERS:
            raise HandError(
                msg(
                    "{tile} is a flower: those are set aside, and listed apart from the hand",
                    tile=NAMES[tile],
                )
            )
    return tiles


def marked(river: str) -> list[tuple[int, str]]:
    """Each discard with its marks."""
    parts, found = _MARKS.split(river.lower()), list[tuple[int, str]]()
    for text, marks in zip(parts[::2], [*parts[1::2], ""], strict=True):
        tiles = _playing_tiles(text)
        if marks and not tiles:
            raise HandError(msg("in {river}, a mark must follow its tile", river=quote(river)))
        found += [(tile, marks * (at == len(tiles))) for at, tile in enumerate(tiles, 1)]
    return found


def _on_show(shown: Shown, family: Family) -> OnShow:
    river, melds, rules = marked(shown.river), tuple(map(read_meld, shown.melds)), family.rules
    declared = [at for at, (_, marks) in enumerate(river) if RIICHI in marks]
    if declared and not rules.has_riichi:
        raise HandError(msg("the {preset} rules have no riichi", preset=rules.preset))
    if declared[1:] or (declared and any(m.kind is not MeldKind.CONCEALED_KONG for m in melds)):
        raise HandError(msg("riichi is declared once, and with a closed hand"))
    bonus = sort_tiles(parse_tiles(shown.bonus))
    for tile in bonus:
        if tile not in FLOWERS and not (tile == NORTH and rules.seats == 3):
            raise HandError(msg("{tile} is not set aside under these rules", tile=say(tile)))
    called, drawn = (
        frozenset(at for at, (_, marks) in enumerate(river) if mark in marks)
        for mark in (CALLED, DRAWN)
    )
    tiles = tuple(tile for tile, _ in river)
    return OnShow(tiles, melds, bonus, next(iter(declared), None), called, drawn)


def _assumed(typed: Typed, view: SeatView, turn: int) -> Iterator[str]:
    start, players = view.start, view.players
    blank = [
        start.name(s)
        for s in sorted(view.opponents, key=start.seat_wind)
        if not (players[s].river or players[s].melds)
    ]
    if typed.deal is None:
        yield msg("the hand is {label}", label=start.label)
    if typed.turn is None and typed.left is None:
        yield msg("it is turn {turn}", turn=turn)
    if not typed.scores:
        yield msg("the scores are level")
    if view.rules.has_dora and not typed.dora:
        yield msg("no tile is dora")
    if view.rules.has_furiten and not view.own.river:
        yield msg("you have discarded none of your waits")
    if blank:
        yield msg("nothing is known of {players}", players=listed(blank))


def assumptions(assumed: list[str]) -> str:
    return msg("Assumed: {things}.", things=listed(map(lowered, assumed))) if assumed else ""


def typed_from(view: SeatView) -> Typed:
    """A moment of a game. It loses the furiten that lasts only until the next turn."""
    start, table = view.start, view.table
    seats = sorted(range(table.seats), key=start.seat_wind)

    def shown(seat: int) -> Shown:
        player = view.players[seat]
        river = (
            NAMES[offer.tile]
            + RIICHI * offer.riichi
            + DRAWN * offer.drawn
            + CALLED * (offer.taken_by is not None)
            for offer in player.river
        )
        return Shown(
            "".join(river), tuple(map(_typed_meld, player.melds)), format_tiles(player.bonus)
        )

    hand, drawn = table.hand_and_draw(view.seat)
    return Typed(
        hand=format_tiles(hand + drawn),
        shown=tuple(map(shown, seats)),
        seat=start.seat_wind(view.seat),
        round_wind=start.wind % len(WINDS),
        deal=start.dealer + 1,
        dora=format_tiles(tile for tile in table.indicators if tile != HIDDEN),
        left=max(table.tiles_left, 0),
        scores=tuple(start.scores[seat] for seat in seats),
        honba=start.honba,
        sticks=start.sticks,
        order="".join(WINDS[start.seat_wind(o.seat)] for o in table.offers if o.act is DISCARD),
    )


def _typed_meld(meld: Meld) -> str:
    kind = MeldKind.KONG if meld.kind is MeldKind.ADDED_KONG else meld.kind
    return f"{kind}:{format_tiles(sort_tiles(meld.tiles))}"


def query_of(typed: Typed, rules: str) -> str:
    """For `/calculator?`. People keep these links, so the names never change."""
    fields = {"rules": rules, "hand": typed.hand, "dora": typed.dora, "order": typed.order}
    fields |= {"seat": WINDS[typed.seat], "round": WINDS[typed.round_wind]}
    for wind, shown in zip(WINDS, typed.shown, strict=False):
        fields |= {wind: shown.river, f"{wind}melds": ",".join(shown.melds)}
        fields[f"{wind}bonus"] = shown.bonus
    numbers = {name: getattr(typed, name) for name in ("deal", "turn", "left")}
    numbers |= {"honba": typed.honba or None, "sticks": typed.sticks or None}
    fields |= {name: str(number) for name, number in numbers.items() if number is not None}
    fields["scores"] = ",".join(map(str, typed.scores or ()))
    return urlencode({name: text for name, text in fields.items() if text}, safe=":,")


def typed_in(query: Mapping[str, str]) -> Typed:
    def items(name: str) -> list[str]:
        return [item for item in query.get(name, "").split(",") if item]

    fields: dict[str, object] = {
        name: query[name]
        for name in ("hand", "dora", "deal", "turn", "left", "honba", "sticks", "order")
        if name in query
    }
    fields["shown"] = [
        {
            "river": query.get(w, ""),
            "melds": items(f"{w}melds"),
            "bonus": query.get(f"{w}bonus", ""),
        }
        for w in WINDS
    ]
    fields["seat"] = read_wind(query.get("seat", WIND_NAMES[1]))
    fields["round_wind"] = read_wind(query.get("round", WIND_NAMES[0]))
    try:
        return msgspec.convert(fields | {"scores": items("scores") or None}, Typed, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise HandError(msg("this link to a position is damaged")) from None
