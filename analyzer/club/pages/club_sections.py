"""The sections of the Club page."""

from collections.abc import Callable
from dataclasses import replace

from analyzer.club import charts, statistics
from analyzer.club.pages import cards, play_sections, tables
from analyzer.club.pages.blocks import Blocks, Click, Selection, html, plot, to_player
from analyzer.club.pages.grids import grid, member_links, rival_links
from analyzer.club.pages.scope import coverage
from analyzer.club.statistics import FIGURES
from analyzer.club.statistics.awards import award_rule

_LINES, _ROWS, _RIVALRIES = 10, 12, 10  # how many there is room for


def _leaders(selection: Selection, count: int) -> tuple[list[str], str]:
    """Whom a chart shows, and the words that say so if it is not everybody."""
    players = statistics.leaders(selection.data, count)
    few = len(players) < len(selection.data.players)
    return players, f" Shown: {len(players)} leading regulars." if few else ""


def standings(selection: Selection) -> Blocks:
    data, at = selection.data, selection.at
    yield from cards.podium(selection)
    table = tables.standings(data)
    table = replace(table, note=f"{table.note} {coverage(data, None)}")
    yield grid(selection, table, member_links(selection))
    players, shown = _leaders(selection, _LINES)
    penalised = ", before penalties" if len(data.penalties) else ""
    race = f"The sum of game results{penalised}.{shown}"
    by_place = Click(at.link, [("of", ""), ("hands", "games:")])
    yield (
        plot("The race", charts.race(data, players), race, to_player(at)),
        plot("Places", charts.places(data, players), f"Games in each place.{shown}", by_place),
    )
    if len(data.penalties):
        yield grid(selection, tables.penalties(data, None), main=False)


def ratings(selection: Selection) -> Blocks:
    data, click = selection.data, to_player(selection.at)
    players, shown = _leaders(selection, _LINES)
    skill = charts.ratings(data, players, "skill")
    yield (
        plot("Rating", charts.ratings(data, players), f"Tenhou's R, from 1500.{shown}", click),
        plot("Skill", skill, f"OpenSkill's cautious estimate, from 0.{shown}", click),
    )
    yield (plot("Games played", charts.activity(data)), play_sections.rates_over_time(selection))


def play(selection: Selection) -> Blocks:
    if not play_sections.has_hands(selection):
        yield play_sections.no_hands("Win and deal-in rates")
        return
    data, at = selection.data, selection.at
    hands = [key for key in cards.keys_of(data.kind, "Hands") if key.endswith("_rate")]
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
    note = f"The best place is top left. Faint crosses are 95% intervals.{shown}"
    to_hands = Click(at.behind(f"figure:{chosen.key}"), [("of", "")])
    yield (
        plot("Win rate against deal-in rate", scatter, note, to_player(at)),
        plot("Side by side", charts.compare(data, chosen.key, players), "", to_hands, choices),
    )
    yield from play_sections.by_member(selection, tables.MAIN_FIGURES)


def head_to_head(selection: Selection) -> Blocks:
    data = selection.data
    players, shown = _leaders(selection, _LINES)
    note = f"Games that the row's player finished above and below the column's.{shown}"
    click = Click(selection.at.link, [("of", ""), ("hands", "against:")])
    yield (plot("Head to head", charts.head_to_head(data, players), note, click),)
    table = tables.opponents(data, data.players[:_ROWS])
    # Each pair once, from the side of whoever is ahead.
    pairs = table.frame.sort_values(["games", "value"], ascending=False, kind="stable")
    seen = pairs["player"].combine(pairs["opponent"], lambda *names: frozenset(names))
    pairs = pairs[~seen.duplicated() & (pairs["games"] > 0)].head(_RIVALRIES)
    if len(pairs):
        note = "The most frequent meetings of the most active players."
        table = replace(table, title="Rivalries", frame=pairs, note=note)
        yield grid(selection, table, rival_links(selection), main=False)


def awards(selection: Selection) -> Blocks:
    if given := statistics.awards(selection.data):
        note = award_rule(selection.data)
        yield cards.award_cards(selection, given, "Records and awards", note)
    else:
        yield html("notice", "No awards yet", "The first ones come with a finished game.")
    yield from play_sections.biggest_hands(selection, play_sections.MOST_HANDS)


SECTIONS: dict[str, tuple[str, Callable[[Selection], Blocks]]] = {
    "standings": ("Standings", standings),
    "ratings": ("Ratings", ratings),
    "play": ("Attack and defence", play),
    "wins": ("Wins", play_sections.wins),
    "deal-ins": ("Deal-ins", play_sections.deal_ins),
    "riichi": ("Riichi and calls", play_sections.riichi_and_calls),
    "head-to-head": ("Head to head", head_to_head),
    "mistakes": ("Mistakes", play_sections.mistakes),
    "awards": ("Awards", awards),
    "games": ("Games", play_sections.games),
}
