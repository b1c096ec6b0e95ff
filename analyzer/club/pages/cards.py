"""Single figures, awards and the banner, as cards that lead to what is behind them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from analyzer.club import statistics
from analyzer.club.kinds import GameKind
from analyzer.club.pages import tables
from analyzer.club.pages.blocks import Blocks, Selection, html
from analyzer.club.pages.scope import KIND_NAMES, day, own_games
from analyzer.club.statistics import FIGURES, Award, Figure, Unit, written
from analyzer.club.statistics.figure import PLACE_NAMES, result_unit
from analyzer.club.statistics.ratings import R_DEFINITION, SKILL_DEFINITION
from analyzer.club.statistics.totals import of_player, seat_games
from analyzer.engine.prose import counted

NOT_RECORDED = "Not recorded"
_FORM, _SHARERS, _PODIUM = 10, 3, 3


class Fact(NamedTuple):
    label: str
    value: str
    detail: str = ""
    tip: str = ""
    link: str = ""


def interval(low: float, high: float, unit: Unit) -> str:
    return "" if pd.isna(low) else f"{written(low, unit)} to {written(high, unit)}"


def basis(figure: Figure, row: Mapping[Any, Any]) -> str:
    """The denominator, and for a rate what it counts."""
    count = f"{row['count']:,.0f} of" if figure.unit is Unit.RATE else "over"
    return f"{count} {row['of']:,.0f} {noun(figure, row['of'])}"


def noun(figure: Figure, count: float) -> str:
    words = figure.denominator
    if count != 1:
        return words
    return words.replace("hands", "hand") if "hands" in words else words.removesuffix("s")


def published(figure: Figure, kind: GameKind) -> str:
    value = figure.published(kind)
    return "" if value is None else f"Houou {written(value, figure.unit)}"


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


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
            why = "Not recorded, or it never arose, in these games."
            cards.append({"name": figure.name, "tip": lines(figure.name, figure.definition, why)})
            continue
        others = [published(figure, kind)]
        if club is not None and not figure.per_game:
            others.insert(0, f"Club {written(club[figure.key], unit)}")
        span, over = interval(row["low"], row["high"], unit), basis(figure, row)
        beside = list(filter(None, others))
        tip = (figure.name, figure.definition, over, span and f"95% interval: {span}", *beside)
        cards.append(
            {"name": figure.name, "value": written(row["value"], unit), "tip": lines(*tip)}
            | {"span": span, "basis": over, "beside": beside}
            | {"link": selection.at.behind(f"figure:{figure.key}")}
        )
    note = (
        "" if selection.player or title else "The club's figures count a hand once for each seat."
    )
    return html("cards", title, cards, note)


def podium(selection: Selection) -> Blocks:
    unit = result_unit(selection.data.kind)
    best = statistics.standings(selection.data).head(_PODIUM).dropna(subset="rank").reset_index()
    steps = [
        {"rank": row["rank"], "name": row["player"], "link": selection.at.player(row["player"])}
        | {"total": written(row["total"], unit), "games": counted(row["games"], "game")}
        for row in best[["rank", "player", "total", "games"]].to_dict("records")
    ]
    if len(steps) == _PODIUM:
        yield html("podium", steps)


def award_cards(selection: Selection, awards: Iterable[Award], title: str, note: str = "") -> str:
    def leads_to(award: Award) -> str:
        if award.game is not None and selection.player in (None, award.players[0]):
            return selection.at.replay(award._asdict())
        return selection.at.behind(f"award:{award.title}")

    cards = [
        {"title": award.title, "value": award.value, "detail": award.detail}
        | {"players": [(name, selection.at.player(name)) for name in award.players[:_SHARERS]]}
        | {"more": max(len(award.players) - _SHARERS, 0), "link": leads_to(award)}
        for award in awards
    ]
    return html("awards", title, note, cards)


def covered(selection: Selection) -> tuple[str, str]:
    """The kind of game and the other filters in words, so that a page says what it shows."""
    data, at = selection.data, selection.at
    dates = own_games(data, selection.player)["date"].dropna()
    if at.start or at.end:
        ends = (("from", at.start), ("up to", at.end))
        period = " ".join(f"{word} {day(end)}" for word, end in ends if end)
    else:
        days = [day(dates.min()), day(dates.max())] if len(dates) else []
        period = " to ".join(dict.fromkeys(days))
    season = data.season.name if data.season else ""
    minimum = f"at least {counted(data.min_games, 'game')} to rank" if data.min_games > 1 else ""
    return KIND_NAMES[data.kind], " · ".join(filter(None, (season, period, minimum)))


def club_banner(selection: Selection) -> str:
    data, hands = selection.data, int(selection.data.games["hands"].sum())
    games = selection.at.behind("games:") if len(data.games) else ""
    facts = [
        Fact("Games", f"{len(data.games):,}", link=games),
        Fact("Players", f"{len(data.players):,}"),
        Fact("Hands", f"{hands:,}") if hands else Fact("Hands", "–", "not recorded"),
    ]
    return html("banner", data.name or "Your club", covered(selection), facts)


def player_banner(selection: Selection) -> str:
    data, at, player = selection.data, selection.at, selection.player
    club = (data.name or "Your club", at.filters("club").link)
    table = statistics.standings(data)
    if player not in table.index:
        return html("banner", player, covered(selection), [], club)
    (row,) = table.loc[[player]].to_dict("records")
    ranked = f"of {table['rank'].count():,}" if pd.notna(row["rank"]) else "too few games"
    total, games = written(row["total"], result_unit(data.kind)), counted(row["games"], "game")
    about_total = lines("Total", "Results and penalties.", tables.result_note(data.kind))
    facts = [
        Fact("Rank", written(row["rank"], Unit.WHOLE), ranked, link=club[1]),
        Fact("Total", total, games, about_total, at.behind("games:")),
        Fact("R", written(row["rating"], Unit.RATING), "", lines("R", R_DEFINITION)),
        Fact("Skill", written(row["skill"], Unit.TENTHS), "", lines("Skill", SKILL_DEFINITION)),
    ]
    return html("banner", player, covered(selection), facts, club, _form(selection))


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
                f"{PLACE_NAMES[seat['place'] - 1]}, {written(seat['result'], unit)}",
                day(seat["date"]) if pd.notna(seat["date"]) else "",
            )
        }
        for seat in seats.to_dict("records")
    ]
