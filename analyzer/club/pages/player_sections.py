"""The sections of the Player page."""

from dataclasses import replace

from analyzer.club import charts, statistics
from analyzer.club.pages import cards, leak_sections, play_sections, tables
from analyzer.club.pages.blocks import Blocks, Click, Section, Selection, html, plot
from analyzer.club.pages.grids import grid, rival_links
from analyzer.club.pages.scope import coverage
from parsers.messages import joined, msg

_HEADLINES = (
    "average_place",
    "win_rate",
    "deal_in_rate",
    "riichi_rate",
    "call_rate",
    "average_win",
)


def overview(selection: Selection) -> Blocks:
    """It needs no hands loaded, so that a link to a player opens quickly."""
    data, at, player = selection.data, selection.at, str(selection.player)
    has_hands = play_sections.has_hands(selection)
    results = cards.keys_of(data.kind, "results")
    yield cards.figure_cards(selection, _HEADLINES if has_hands else results)
    to_games = Click(at.behind("games:"), [])
    race = joined([msg("The sum of game results."), tables.result_note(data.kind)])
    yield (
        plot(msg("Running result"), charts.race(data, [player]), race, to_games),
        plot(
            msg("Rating"), charts.ratings(data, [player]), msg("Tenhou's R, from 1500."), to_games
        ),
    )
    by_place = Click(at.link, [("of", ""), ("hands", "games:")])
    yield (plot(msg("Places"), charts.places(data, [player]), coverage(data, player), by_place),)
    if has_hands:
        played = plot(msg("Games played"), charts.activity(data, player))
        yield (play_sections.rates_over_time(selection), played)
        more = [*results, *cards.keys_of(data.kind, "hands")]
        yield cards.figure_cards(
            selection, [k for k in more if k not in _HEADLINES], msg("More figures")
        )
    if len((penalties := tables.penalties(data, player)).frame):
        yield grid(selection, penalties, main=False)


def head_to_head(selection: Selection) -> Blocks:
    table = tables.opponents(selection.data, [str(selection.player)])
    if table.frame.empty:
        yield html("notice", msg("No opponents yet"), msg("Only guests shared these games."))
        return
    note = msg("Games finished above, level with and below each opponent.")
    yield grid(selection, replace(table, note=note), rival_links(selection))


def awards(selection: Selection) -> Blocks:
    if held := [
        award for award in statistics.awards(selection.data) if selection.player in award.players
    ]:
        yield cards.award_cards(selection, held, msg("Records and awards"))
    else:
        yield html("notice", msg("No record or award in these games"))
    yield from play_sections.biggest_hands(selection, play_sections.MOST_HANDS)


SECTIONS: dict[str, Section] = {
    "overview": (msg("Overview"), overview),
    "leaks": (msg("Leaks"), leak_sections.habits),
    **play_sections.shared(head_to_head, awards),
}
