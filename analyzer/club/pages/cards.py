"""Single figures, awards and the banner, as cards that lead to what is behind them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from analyzer.club import statistics
from analyzer.club.kinds import KIND_NAMES, GameKind
from analyzer.club.pages import tables
from analyzer.club.pages.blocks import Blocks, Selection, html
from analyzer.club.pages.scope import days_covered, own_games
from analyzer.club.statistics import FIGURES, Award, Figure, Unit, written
from analyzer.club.statistics.figure import COMMA, PLACE_NAMES, interval, result_unit
from analyzer.club.statistics.ratings import R_DEFINITION, SKILL_DEFINITION
from analyzer.club.statistics.totals import of_player, seat_games
from parsers.messages import day, english, joined, msg, msg_in, msg_n, numeral

_FORM, _SHARERS, _PODIUM = 10, 3, 3


class Fact(NamedTuple):
    label: str
    value: str
    detail: str = ""
    tip: str = ""
    link: str = ""


def interval_line(span: str) -> str:
    return span and msg("95% interval: {span}", span=span)


def basis(figure: Figure, row: Mapping[Any, Any]) -> str:
    """The denominator, and for a rate what it counts."""
    counted = figure.denominator.counted(int(row["of"]))
    if figure.unit is Unit.RATE:
        return msg("{count:,.0f} of {counted}", count=row["count"], counted=counted)
    return msg("over {counted}", counted=counted)


def games_counted(count: int) -> str:
    return msg_n("{n:,} game", "{n:,} games", count)


def published(figure: Figure, kind: GameKind) -> str:
    value = figure.published(kind)
    return "" if value is None else msg("Houou {value}", value=written(value, figure.unit))


def lines(*texts: str) -> str:
    return joined(texts, "\n")


def keys_of(kind: GameKind, group: str) -> list[str]:
    return [figure.key for figure in statistics.figures_for(kind) if figure.group == group]


def figure_cards(selection: Selection, keys: Iterable[str], title: str = "") -> str:
    """A player's are beside the club's. Those that this kind of game lacks are left out."""
    data, kind = selection.data, selection.data.kind
    own = statistics.figure_table(data, selection.player).to_dict("index")
    club = statistics.figure_table(data)["value"] if selection.player else None
    cards: list[dict[str, Any]] = []
    for figure, row in ((FIGURES[key], own[key]) for key in keys if key in own):
        unit = figure.unit.of(kind)
        if not row["of"]:
            why = msg("Not recorded, or it never arose, in these games.")
            cards.append({"name": figure.name, "tip": lines(figure.name, figure.definition, why)})
            continue
        others = [published(figure, kind)]
        if club is not None and not figure.per_game:
            others.insert(0, msg("Club {value}", value=written(club[figure.key], unit)))
        span, over = interval(row["low"], row["high"], unit), basis(figure, row)
        beside = list(filter(None, others))
        tip = (figure.name, figure.definition, over, interval_line(span), *beside)
        cards.append(
            {"name": figure.name, "value": written(row["value"], unit), "tip": lines(*tip)}
            | {"span": span, "basis": over, "beside": beside}
            | {"link": selection.at.behind(f"figure:{figure.key}")}
        )
    note = (
        ""
        if selection.player or title
        else msg("The club's figures count a hand once for each seat.")
    )
    return html("cards", title, cards, note)


def podium(selection: Selection) -> Blocks:
    unit = result_unit(selection.data.kind)
    best = statistics.standings(selection.data).head(_PODIUM).dropna(subset="rank").reset_index()
    steps = [
        {"rank": row["rank"], "name": row["player"], "link": selection.at.player(row["player"])}
        | {"total": written(row["total"], unit), "games": games_counted(row["games"])}
        for row in best[["rank", "player", "total", "games"]].to_dict("records")
    ]
    if len(steps) == _PODIUM:
        yield html("podium", steps)


def award_cards(selection: Selection, awards: Iterable[Award], title: str, note: str = "") -> str:
    def leads_to(award: Award) -> str:
        if award.game is not None and selection.player in (None, award.players[0]):
            return selection.at.replay(award._asdict())
        return selection.at.behind(f"award:{english(award.title)}")

    cards = [
        {"title": award.title, "value": award.value, "detail": str(award.detail)}
        | {"players": [(name, selection.at.player(name)) for name in award.players[:_SHARERS]]}
        | {"more": max(len(award.players) - _SHARERS, 0), "link": leads_to(award)}
        for award in awards
    ]
    return html("awards", title, note, cards, COMMA)


def covered(selection: Selection) -> tuple[str, str]:
    """The kind of game and the other filters in words, so that a page says what it shows."""
    data, at = selection.data, selection.at
    if at.start and at.end:
        period = msg("from {start} up to {end}", start=day(at.start), end=day(at.end))
    elif at.start:
        period = msg("from {start}", start=day(at.start))
    elif at.end:
        period = msg("up to {end}", end=day(at.end))
    else:
        period = joined([days_covered(own_games(data, selection.player))])
    parts = [data.season.name if data.season else "", period]
    if (fewest := data.min_games) > 1:
        parts.append(msg_n("at least {n:,} game to rank", "at least {n:,} games to rank", fewest))
    return KIND_NAMES[data.kind], joined(parts, " · ")


def club_banner(selection: Selection) -> str:
    data, hands = selection.data, int(selection.data.games["hands"].sum())
    games = selection.at.behind("games:") if len(data.games) else ""
    facts = [
        Fact(msg("Games"), numeral(len(data.games)), link=games),
        Fact(msg("Players"), numeral(len(data.players))),
        Fact(msg("Hands"), numeral(hands))
        if hands
        else Fact(msg("Hands"), "–", msg("not recorded")),
    ]
    return html("banner", data.name or msg("Your club"), covered(selection), facts)


def player_banner(selection: Selection) -> str:
    data, at, player = selection.data, selection.at, selection.player
    club = (data.name or msg("Your club"), at.filters("club").link)
    table = statistics.standings(data)
    if player not in table.index:
        return html("banner", player, covered(selection), [], club)
    (row,) = table.loc[[player]].to_dict("records")
    ranked = msg_in("under a rank", "of {players:,}", players=table["rank"].count())
    ranked = ranked if pd.notna(row["rank"]) else msg("too few games")
    total, games = written(row["total"], result_unit(data.kind)), games_counted(row["games"])
    about_total = lines(msg("Total"), msg("Results and penalties."), tables.result_note(data.kind))
    facts = [
        Fact(msg("Rank"), written(row["rank"], Unit.WHOLE), ranked, link=club[1]),
        Fact(msg("Total"), total, games, about_total, at.behind("games:")),
        Fact("R", written(row["rating"], Unit.RATING), "", lines("R", R_DEFINITION)),
        Fact(
            msg("Skill"),
            written(row["skill"], Unit.TENTHS),
            "",
            lines(msg("Skill"), SKILL_DEFINITION),
        ),
    ]
    return html("banner", player, covered(selection), facts, club, _form(selection))


def own_banner(selection: Selection) -> str:
    """For a player who looks at themselves, and not at a club."""
    seats = of_player(seat_games(selection.data), selection.player)
    total = written(seats["result"].sum(min_count=1), result_unit(selection.data.kind))
    facts = [
        Fact(msg("Games"), numeral(len(seats)), link=selection.at.behind("games:")),
        Fact(msg("Average place"), written(seats["place"].mean(), Unit.HUNDREDTHS)),
        Fact(msg("Total"), total, tip=lines(msg("Total"), tables.result_note(selection.data.kind))),
    ]
    return html("banner", selection.player, covered(selection), facts, None, _form(selection))


def _form(selection: Selection) -> list[dict[str, Any]]:
    """The places of the latest games, the latest last."""
    seats = (
        of_player(seat_games(selection.data), selection.player).dropna(subset="place").tail(_FORM)
    )
    unit = result_unit(selection.data.kind)
    return [
        {"place": seat["place"], "link": selection.at.replay(seat)}
        | {
            "tip": lines(
                joined([PLACE_NAMES[seat["place"] - 1], written(seat["result"], unit)], COMMA),
                day(seat["date"]) if pd.notna(seat["date"]) else "",
            )
        }
        for seat in seats.to_dict("records")
    ]
