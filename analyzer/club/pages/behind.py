"""The list of hands or games behind a figure, from the `hands` and `of` of an address."""

from typing import NamedTuple

import pandas as pd

from analyzer.club import statistics
from analyzer.club.data import ClubData
from analyzer.club.pages import cards
from analyzer.club.pages.blocks import Selection, html
from analyzer.club.pages.grids import paging
from analyzer.club.pages.moments import lines_of
from analyzer.club.statistics import BREAKDOWNS, FIGURES, written
from analyzer.club.statistics.breakdowns import AMONG
from analyzer.club.statistics.catalogue import HANDS
from analyzer.club.statistics.figure import interval
from analyzer.club.statistics.mistakes import GRADES
from analyzer.club.statistics.patterns import pattern_name
from analyzer.review.names import NOTE_NAMES
from parsers.messages import joined, msg, msg_n

_GRADED = {
    "inaccuracy": msg("Graded inaccuracy"),
    "mistake": msg("Graded mistake"),
    "blunder": msg("Graded blunder"),
}
_PLACED = (msg("1st places"), msg("2nd places"), msg("3rd places"), msg("4th places"))


class Listing(NamedTuple):
    title: str
    rows: pd.DataFrame
    about: str = ""
    amount: str = "net"  # the column to show of each hand


def listing(data: ClubData, subject: str, player: str | None) -> Listing | None:
    """None for a subject that these games cannot have."""
    topic, _, key = subject.partition(":")
    match topic:
        case "figure" if key in FIGURES and data.kind in FIGURES[key].kinds:
            return _figure(data, key, player)
        case "part" if key.partition(":")[0] in BREAKDOWNS:
            key, _, label = key.partition(":")
            split, rows = BREAKDOWNS[key], statistics.hands_in_part(data, key, label, player)
            part = msg("{label}: {value}", label=split.name, value=split.label(label))
            return Listing(joined([AMONG[split.among][0], part], " · "), rows, split.definition)
        case "pattern":
            rows = statistics.hands_with_pattern(data, key, player)
            return Listing(msg("Wins with {pattern}", pattern=pattern_name(key, data.kind)), rows)
        case "mistakes":
            return _mistakes(data, key, player)
        case "games" if key in ("", "1", "2", "3", "4"):
            return _games(data, int(key or 0), player)
        case "against" if player:
            rows = statistics.shared_games(data, player, key)
            return Listing(msg("Games with {opponent}", opponent=key), rows)
        case "won-from" if player:
            rows = statistics.wins_from(data, player, key)
            return Listing(msg("Wins on a tile from {opponent}", opponent=key), rows)
        case "award":
            return _award(data, key, player)
    return None


def _figure(data: ClubData, key: str, player: str | None) -> Listing:
    figure, unit = FIGURES[key], FIGURES[key].unit.of(data.kind)
    row = statistics.figure_table(data, player).to_dict("index")[key]
    title, facts = msg("{subject}: not recorded", subject=figure.name), ""
    if row["of"]:
        title = msg("{label}: {value}", label=figure.name, value=written(row["value"], unit))
        span = cards.interval_line(interval(row["low"], row["high"], unit))
        facts = joined((cards.basis(figure, row), span, cards.published(figure, data.kind)), " · ")
    rows = statistics.hands_behind(data, key, player)
    amount = figure.source.column if figure.source.amount else "net"
    return Listing(title, rows, cards.lines(facts, figure.definition), amount)


def _mistakes(data: ClubData, key: str, player: str | None) -> Listing:
    """Of one kind, of one grade, or all."""
    if key in GRADES:
        notes = statistics.notes_behind(data, player=player)
        return Listing(_GRADED[key], notes[notes["grade"] == key])
    notes = statistics.notes_behind(data, key or None, player)
    return Listing(NOTE_NAMES.get(key, msg("Mistakes")), notes)


def _games(data: ClubData, place: int, player: str | None) -> Listing:
    seats = statistics.game_list(data, player)
    if player:
        seats = seats[seats["player"] == player]
    if place:
        return Listing(_PLACED[place - 1], seats[seats["place"].isin([place])])
    return Listing(msg("Games"), seats.drop_duplicates("game"))


def _award(data: ClubData, title: str, player: str | None) -> Listing | None:
    for award in statistics.awards(data):
        if award.title == title:
            rows = statistics.behind_award(data, award)
            rows = rows[rows["player"] == player] if player else rows
            return Listing(award.title, rows, award.detail)
    return None


def list_behind(selection: Selection) -> str:
    at = selection.at
    player = selection.data.members.get(at.of, at.of) if at.of else selection.player
    found = listing(selection.data, at.hands or "", player)
    if found is None:
        return html("notice", msg("There is no such list for these games."))
    rows, foot = paging(len(found.rows), at.hands_page, lambda n: at.but(hands_page=n).link)
    lines = lines_of(
        selection._replace(at=at.but(name=player)), found.rows.iloc[rows], found.amount
    )
    whose = (player, at.player(player)) if player else None
    return html("behind", found.title, whose, found.about, str(_counted(found.rows)), lines, foot)


def _counted(rows: pd.DataFrame) -> str:
    if "code" in rows:
        return msg_n("{n:,} note", "{n:,} notes", len(rows))
    return HANDS.counted(len(rows)) if "hand" in rows else cards.games_counted(len(rows))
