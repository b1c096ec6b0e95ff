"""The calculator's position: from the browser or a link, and studied."""

from collections.abc import Mapping
from typing import Annotated
from urllib.parse import urlencode

from msgspec import Meta, Struct

from analyzer.calculator import Calculation
from analyzer.calculator.typed_input import read_flags, read_meld, read_wind
from analyzer.engine.prose import honours_named
from analyzer.learn.study import Left, Split, Study
from analyzer.learn.typed import WINDS, Order, Shown, Typed, assumptions, marked, query_of
from analyzer.recording.entries import Seat
from analyzer.recording.picked import Names, Picked, PickedMeld, score_picked
from analyzer.review.coach.phrases import distance
from analyzer.review.coach.wording import percent
from analyzer.review.names import say_reason
from analyzer.review.results import COST_DIGITS, Option, rounded
from analyzer.seat import SeatView
from dashboards.components.scorepad.labels import signed
from dashboards.components.web import Json
from dashboards.components.web.lessons import written
from parsers.messages import capitalised, joined, msg, numeral
from parsers.model.rules import Rules
from parsers.model.tiles import NAMES, NORTH, format_tiles, parse_tiles

_NOTABLE = 0.005  # danger

River = Annotated[tuple[Annotated[str, Meta(max_length=5)], ...], Meta(max_length=40)]
Melds = Annotated[tuple[PickedMeld, ...], Meta(max_length=4)]


class Around(Struct, frozen=True):
    """By wind. The player's own sets and flowers are with the hand."""

    rivers: tuple[River, River, River, River] = ((), (), (), ())
    melds: tuple[Melds, Melds, Melds, Melds] = ((), (), (), ())
    bonus: tuple[Names, Names, Names, Names] = ((), (), (), ())
    deal: int | None = None
    turn: int | None = None
    left: int | None = None
    scores: Annotated[tuple[int | None, ...], Meta(max_length=4)] = ()
    sticks: int = 0
    order: Order = ""


class Placed(Struct):
    rules: str
    tiles: Picked
    seat: Seat
    source: Seat
    round_wind: Seat
    honba: int = 0
    liable: Seat | None = None
    table: Around = Around()

    def typed(self, rules: Rules) -> Typed:
        tiles, table = self.tiles, self.table
        own = tiles.melds, (*tiles.flowers, *[NAMES[NORTH]] * min(tiles.norths, len(WINDS) + 1))

        def shown(wind: int) -> Shown:
            melds, bonus = own if wind == self.seat else (table.melds[wind], table.bonus[wind])
            sets = tuple(f"{meld.kind}:{''.join(meld.tiles)}" for meld in melds)
            return Shown("".join(table.rivers[wind]), sets, "".join(bonus))

        given = (*table.scores, *[None] * rules.seats)[: rules.seats]
        scores = tuple(rules.start_points if score is None else score for score in given)
        return Typed(
            hand=format_tiles(parse_tiles("".join(tiles.hand))),
            shown=tuple(map(shown, range(len(WINDS)))),
            dora="".join(tiles.dora),
            scores=None if set(given) == {None} else scores,
            **{name: getattr(self, name) for name in ("seat", "round_wind", "honba")},
            **{name: getattr(table, name) for name in ("deal", "turn", "left", "sticks", "order")},
        )

    def scored(self, rules: Rules) -> Calculation:
        river = marked("".join(self.table.rivers[self.seat]))
        return score_picked(
            self.tiles,
            rules,
            river=format_tiles(tile for tile, _ in river),
            **{n: getattr(self, n) for n in ("seat", "source", "round_wind", "honba", "liable")},
        )

    def link(self, rules: Rules) -> str:
        tiles = self.tiles
        won = {"from": WINDS[self.source], "with": ",".join(tiles.flags), "ura": "".join(tiles.ura)}
        won["liable"] = "" if self.liable is None else WINDS[self.liable]
        more = urlencode({name: text for name, text in won.items() if text}, safe=",")
        return f"?{query_of(self.typed(rules), self.rules)}&{more}"


def placed_from(typed: Typed, rules: str, query: Mapping[str, str]) -> Json:
    """As the browser holds it. `query` may say how a complete hand was won."""

    def names(text: str) -> list[str]:
        return [NAMES[tile] for tile in parse_tiles(text)]

    def melds(shown: Shown) -> list[Json]:
        read = map(read_meld, shown.melds)
        return [{"kind": meld.kind, "tiles": [NAMES[t] for t in meld.tiles]} for meld in read]

    every, own = [*map(typed.shown_by, range(len(WINDS)))], typed.shown_by(typed.seat)
    others, aside = [Shown() if one is own else one for one in every], names(own.bonus)
    tiles = {"hand": names(typed.hand), "melds": melds(own), "dora": names(typed.dora)}
    return {
        "rules": rules,
        "tiles": tiles
        | {
            "flowers": [name for name in aside if name != NAMES[NORTH]],
            "norths": aside.count(NAMES[NORTH]),
            "ura": names(query.get("ura", "")),
            "flags": sorted(read_flags([query.get("with", "")])),
        },
        "table": {
            "rivers": [[NAMES[tile] + marks for tile, marks in marked(one.river)] for one in every],
            "melds": [*map(melds, others)],
            "bonus": [names(one.bonus) for one in others],
            "scores": typed.scores or (),
        }
        | {name: getattr(typed, name) for name in ("deal", "turn", "left", "sticks", "order")},
        "source": read_wind(query["from"]) if "from" in query else typed.seat,
        "liable": read_wind(query["liable"]) if "liable" in query else None,
    } | {name: getattr(typed, name) for name in ("seat", "round_wind", "honba")}


def studied(found: Study) -> Json:
    view = found.view
    return {
        "headline": capitalised(distance(view, found.shanten)),
        "advice": found.advice,
        "assumed": assumptions(found.assumed),
        "hand": found.hand and _left(view, found.hand),
        "options": [cut(view, option, left) for option, left in found.options],
    }


def cut(view: SeatView, option: Option, left: Left) -> Json:
    dangers = (
        joined((f"{view.start.name(seat)} {percent(chance)}", reason and f"({reason})"), " ")
        for seat, chance in enumerate(option.danger)
        if chance is not None and (chance >= _NOTABLE or view.players[seat].riichi)
        for reason in [say_reason(option.danger_reasons[seat])]
    )
    forecast = msg(
        "This hand: win {win}, deal in {dealIn}, {points} points on average.",
        win=percent(option.win or 0),
        dealIn=percent(option.deal_in or 0),
        points=signed(rounded(option.value or 0, view.family.usual_win, COST_DIGITS)),
    )
    danger = joined(dangers, "; ")
    return _left(view, left) | {
        "tile": NAMES[option.tile],
        "good": option.good,
        "preference": round(option.preference * 1000),
        "risk": round(option.risk * 1000),
        "about": [forecast, *([msg("Danger: {threats}.", threats=danger)] if danger else [])],
    }


def _left(view: SeatView, left: Left) -> Json:
    terms = view.family.terms
    return {
        "distance": terms.away(left.shanten) if left.shanten else terms.labels["ready"],
        "count": sum(left.useful.values()),
        "useful": format_tiles(left.useful),
        "copies": "".join(map(str, left.useful.values())),
        "waits": [split(view, each, bool(left.furiten)) for each in left.waits],
        "furiten": honours_named(left.furiten),
    }


def split(view: SeatView, found: Split, furiten: bool = False) -> Json:
    wait, labels = found.wait, view.family.terms.labels

    def worth(label: str, points: int | None, why_not: str) -> str:
        return f"{label} {numeral(points)}" if points is not None else f"{label}: {why_not}"

    short = msg("no yaku") if view.rules.has_riichi else msg("too few fan")
    about = (
        msg("{count} left", count=wait.unseen),
        worth(labels["discard"], wait.ron, msg("furiten") if furiten else short),
        worth(labels["self_drawn"], wait.tsumo, short),
        worth(msg("Riichi ron"), wait.riichi_ron, "") if wait.riichi_ron else "",
    )
    return {"tile": NAMES[wait.tile], "sets": written(found.sets), "about": joined(about, " · ")}
