"""The sections of the Club page."""

from dataclasses import replace

from analyzer.club import charts, statistics
from analyzer.club.pages import cards, play_sections, tables
from analyzer.club.pages.blocks import Blocks, Click, Section, Selection, html, plot, to_player
from analyzer.club.pages.grids import grid, member_links, rival_links
from analyzer.club.pages.scope import coverage
from analyzer.club.statistics import FIGURES
from analyzer.club.statistics.awards import award_rule
from parsers.messages import joined, msg, msg_n

_LINES, _ROWS, _RIVALRIES = 10, 12, 10  # how many there is room for


def _leaders(selection: Selection, count: int) -> tuple[list[str], str]:
    """Whom a chart shows, and the words that say so if it is not everybody."""
    players = statistics.leaders(selection.data, count)
    count = len(players)
    shown = msg_n("Shown: {n} leading regular.", "Shown: {n} leading regulars.", count)
    return players, shown if count < len(selection.data.players) else ""


def standings(selection: Selection) -> Blocks:
    data, at = selection.data, selection.at
    yield from cards.podium(selection)
    table = tables.standings(data)
    table = replace(table, note=joined([table.note, coverage(data, None)]))
    yield grid(selection, table, member_links(selection))
    players, shown = _leaders(selection, _LINES)
    race = msg("The sum of game results.")
    if len(data.penalties):
        race = msg("The sum of game results, before penalties.")
    places = joined([msg("Games in each place."), shown])
    by_place = Click(at.link, [("of", ""), ("hands", "games:")])
    yield (
        plot(msg("The race"), charts.race(data, players), joined([race, shown]), to_player(at)),
        plot(msg("Places"), charts.places(data, players), places, by_place),
    )
    if len(data.penalties):
        yield grid(selection, tables.penalties(data, None), main=False)


def ratings(selection: Selection) -> Blocks:
    data, click = selection.data, to_player(selection.at)
    players, shown = _leaders(selection, _LINES)
    skill = charts.ratings(data, players, "skill")
    yield (
        plot(
            msg("Rating"),
            charts.ratings(data, players),
            joined([msg("Tenhou's R, from 1500."), shown]),
            click,
        ),
        plot(
            msg("Skill"),
            skill,
            joined([msg("OpenSkill's cautious estimate, from 0."), shown]),
            click,
        ),
    )
    yield (
        plot(msg("Games played"), charts.activity(data)),
        play_sections.rates_over_time(selection),
    )


def play(selection: Selection) -> Blocks:
    if not play_sections.has_hands(selection):
        yield play_sections.no_hands(msg("Win and deal-in rates"))
        return
    data, at = selection.data, selection.at
    hands = [key for key in cards.keys_of(data.kind, "hands") if key.endswith("_rate")]
    yield cards.figure_cards(selection, hands)
    players, shown = _leaders(selection, _ROWS)
    possible = [figure.key for figure in statistics.figures_for(data.kind)]
    chosen = FIGURES[at.figure if at.figure and at.figure in possible else "win_rate"]
    choices = [
        (FIGURES[key].name, at.but(figure=key).link, key == chosen.key)
        for key in tables.MAIN_FIGURES
        if key in possible
    ]
    scatter = charts.win_against_deal_in(data, players)
    note = joined([msg("The best place is top left. Faint crosses are 95% intervals."), shown])
    to_hands = Click(at.behind(f"figure:{chosen.key}"), [("of", "")])
    yield (
        plot(msg("Win rate against deal-in rate"), scatter, note, to_player(at)),
        plot(msg("Side by side"), charts.compare(data, chosen.key, players), "", to_hands, choices),
    )
    yield from play_sections.by_member(selection, tables.MAIN_FIGURES)


def head_to_head(selection: Selection) -> Blocks:
    data = selection.data
    players, shown = _leaders(selection, _LINES)
    note = joined(
        [msg("Games that the row's player finished above and below the column's."), shown]
    )
    click = Click(selection.at.link, [("of", ""), ("hands", "against:")])
    yield (plot(msg("Head to head"), charts.head_to_head(data, players), note, click),)
    table = tables.opponents(data, data.players[:_ROWS])
    # Each pair once, from the side of whoever is ahead.
    pairs = table.frame.sort_values(["games", "value"], ascending=False, kind="stable")
    seen = pairs["player"].combine(pairs["opponent"], lambda *names: frozenset(names))
    pairs = pairs[~seen.duplicated() & (pairs["games"] > 0)].head(_RIVALRIES)
    if len(pairs):
        note = msg("The most frequent meetings of the most active players.")
        table = replace(table, title=msg("Rivalries"), frame=pairs, note=note)
        yield grid(selection, table, rival_links(selection), main=False)


def awards(selection: Selection) -> Blocks:
    if given := statistics.awards(selection.data):
        note = award_rule(selection.data)
        yield cards.award_cards(selection, given, msg("Records and awards"), note)
    else:
        yield html("notice", msg("No awards yet"), msg("The first ones come with a finished game."))
    yield from play_sections.biggest_hands(selection, play_sections.MOST_HANDS)


SECTIONS: dict[str, Section] = {
    "standings": (msg("Standings"), standings),
    "ratings": (msg("Ratings"), ratings),
    "play": (msg("Attack and defence"), play),
    **play_sections.shared(head_to_head, awards),
}
