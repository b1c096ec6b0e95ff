"""The sections that the club and each player have alike."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from analyzer.club import charts, statistics
from analyzer.club.pages import cards, moments, tables
from analyzer.club.pages.blocks import (
    Blocks,
    Maker,
    Plot,
    Section,
    Selection,
    html,
    in_pairs,
    plot,
    to_hands,
)
from analyzer.club.pages.grids import Row, grid, member_links, paging
from analyzer.club.pages.scope import coverage, own_games
from analyzer.club.statistics.mistakes import GRADES
from parsers.messages import joined, msg, msg_n, numeral

MOST_HANDS, _FEW_HANDS, _WORST = 10, 5, 10


def has_hands(selection: Selection) -> bool:
    return bool(own_games(selection.data, selection.player)["hands"].any())


def no_hands(what: str) -> str:
    return html(
        "notice",
        msg("{subject}: not recorded", subject=what),
        msg(
            "These games have final scores only. Game logs, hand-by-hand score sheets and games "
            "recorded at the table fill this in."
        ),
    )


def rates_over_time(selection: Selection) -> Plot:
    figure = charts.trend(selection.data, ["win_rate", "deal_in_rate"], selection.player)
    note = msg("Each in the band of its 95% interval.")
    return plot(msg("Win and deal-in rates"), figure, note, to_hands(selection.at, "figure:"))


def _by_row(chart: Plot) -> Plot:
    """A click anywhere in a bar's row counts, so that the shortest bar can be hit too."""
    if chart.figure:
        chart.figure.layout.hovermode = "y"
    return chart


def splits(selection: Selection, among: str | None) -> Iterator[Plot]:
    for split in statistics.breakdowns_for(selection.data.kind, among):
        figure = charts.breakdown(selection.data, split.key, selection.player)
        click = to_hands(selection.at, f"part:{split.key}:")
        yield _by_row(plot(split.name, figure, split.definition, click))


def by_member(selection: Selection, keys: Iterable[str]) -> Blocks:
    if selection.player is None:
        table = tables.player_figures(selection.data, keys)
        note = msg(
            "Small figures are 95% intervals. Where two overlap widely, it may well be luck."
        )
        yield grid(selection, replace(table, note=note), member_links(selection))


def biggest_hands(selection: Selection, count: int) -> Blocks:
    best = statistics.best_hands(selection.data, selection.player, count)
    if len(best):
        yield html("moments", msg("Biggest hands"), "", moments.lines_of(selection, best, "value"))


def wins(selection: Selection) -> Blocks:
    if not has_hands(selection):
        yield no_hands(msg("Wins"))
        return
    data, at = selection.data, selection.at
    keys = ["win_rate", *cards.keys_of(data.kind, "winning")]
    yield cards.figure_cards(selection, keys)
    commonest, every = (data.kind.terms.headings[key] for key in ("commonest", "all_patterns"))
    figure = charts.patterns(data, selection.player, 10)
    common = plot(commonest, figure, msg("As a share of wins."), to_hands(at, "pattern:"))
    endings = splits(selection, None) if selection.player else ()
    yield from in_pairs([_by_row(common), *splits(selection, "won"), *endings])
    yield from biggest_hands(selection, _FEW_HANDS)
    yield from by_member(selection, keys)
    counts = statistics.pattern_counts(data, selection.player)
    if len(counts):
        chips = [
            (name, at.behind(f"pattern:{key}"), numeral(count))
            for key, name, count in counts[["name", "count"]].itertuples()
        ]
        note = msg_n(
            "In how many of {n:,} itemised win each appears.",
            "In how many of {n:,} itemised wins each appears.",
            counts["of"].iloc[0],
        )
        yield html("chips", every, note, chips)


def deal_ins(selection: Selection) -> Blocks:
    if not has_hands(selection):
        yield no_hands(msg("Deal-ins"))
        return
    keys = ["deal_in_rate", *cards.keys_of(selection.data.kind, "dealing-in")]
    yield cards.figure_cards(selection, keys)
    yield from in_pairs(splits(selection, "dealt_in"))
    yield from by_member(selection, keys)


def riichi_and_calls(selection: Selection) -> Blocks:
    kind = selection.data.kind
    riichi, calls = cards.keys_of(kind, "riichi"), ["call_rate", *cards.keys_of(kind, "calling")]
    if not has_hands(selection):
        yield no_hands(msg("Riichi and calls") if riichi else msg("Calls"))
        return
    if riichi:
        yield cards.figure_cards(selection, ["riichi_rate", *riichi])
    yield cards.figure_cards(selection, calls, msg("Calls") if riichi else "")
    yield from in_pairs(splits(selection, "riichi"))
    yield from by_member(selection, ["riichi_rate", *riichi[:5], *calls[: 1 if riichi else None]])


def _reviewed(selection: Selection) -> int:
    games = own_games(selection.data, selection.player)
    return int(games["game"].isin(selection.data.reviewed["game"]).sum())


def review_progress(selection: Selection) -> Blocks:
    logs = int((own_games(selection.data, selection.player)["depth"] == "moves").sum())
    if not logs:
        why = msg("A review needs a log of every move, and these games have none.")
        yield html("notice", msg("Mistakes: not recorded"), why)
    elif (reviewed := _reviewed(selection)) < logs:
        title = msg_n(
            "{done:,} of {n:,} log reviewed so far",
            "{done:,} of {n:,} logs reviewed so far",
            logs,
            done=reviewed,
        )
        rest = msg(
            "Paifu reviews the rest in the background, the newest first. Reload to see more."
        )
        yield html("notice", title, rest)


def mistakes(selection: Selection) -> Blocks:
    data, at, player = selection.data, selection.at, selection.player
    yield from review_progress(selection)
    if not (reviewed := _reviewed(selection)):
        return
    basis = msg_n("From the review of {n:,} game.", "From the review of {n:,} games.", reviewed)
    caution = msg(
        "Missed wins and furiten are facts; "
        "lost efficiency, risky discards and doubtful choices are a model's judgement."
    )
    note = joined([basis, caution])
    click = to_hands(at, "mistakes:")
    yield (
        plot(msg("By kind"), charts.mistakes(data, player), note, click),
        plot(
            msg("Over time"), charts.mistake_trend(data, player), msg("The commonest kinds."), click
        ),
    )
    if player is None:
        table = replace(tables.mistakes_by_player(data), title=msg("Players"))

        def link(row: Row, key: str) -> str | None:
            grade = key if key in GRADES else ""
            return at.behind(f"mistakes:{grade}", row["player"]) if row[key] else None

        yield grid(selection, table, link)
    elif worst := moments.worst_mistakes(selection, _WORST):
        more = (msg("All mistakes"), at.behind("mistakes:"))
        yield html("moments", msg("Worst mistakes"), "", worst, None, more)


def games(selection: Selection) -> Blocks:
    """Each from the player's seat, or else from the winner's."""
    at, seats = selection.at, statistics.game_list(selection.data, selection.player)
    own = seats[seats["player"] == selection.player] if selection.player else seats
    own = own.drop_duplicates("game")
    rows, foot = paging(len(own), at.page, lambda page: at.but(page=page).link)
    lines = moments.lines_of(selection, own.iloc[rows])
    yield html("moments", msg("Games"), coverage(selection.data, selection.player), lines, foot)


def shared(head_to_head: Maker, awards: Maker) -> dict[str, Section]:
    """The sections that end both pages. Each page makes two of them in its own way."""
    return {
        "wins": (msg("Wins"), wins),
        "deal-ins": (msg("Deal-ins"), deal_ins),
        "riichi": (msg("Riichi and calls"), riichi_and_calls),
        "head-to-head": (msg("Head to head"), head_to_head),
        "mistakes": (msg("Mistakes"), mistakes),
        "awards": (msg("Awards"), awards),
        "games": (msg("Games"), games),
    }
