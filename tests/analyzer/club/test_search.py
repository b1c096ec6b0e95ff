import datetime

import pytest
from msgspec.structs import replace

from analyzer.club.search import matcher
from analyzer.club.store.members import Member
from analyzer.replaying import replay
from dashboards.components.lists.entries import of_replay
from tests.analyzer.typed import typed_record


def game(date, players, rules="tenhou", **fields):

    record = typed_record(rules=rules, date=date and datetime.datetime(*date), **fields)
    return of_replay("", replay(replace(record, players=tuple(players.split())))).game


GAMES = {
    "seventh": game(
        (2022, 1, 7, 19, 30), "Aiko Benoît Han Di", final_scores=(25_000,) * 4, source="/srv/a.csv"
    ),
    "seventeenth": game((2022, 1, 17), "Jan Bo Cy Di", source="2022011712gm-00a9-0000-7abc.xml"),
    "next year": game((2023, 1, 7), "Aiko Bo Cy", "tenhou-sanma", source="league 2022.csv"),
    "july": game((2022, 7, 1), "May Bo Cy Di", "hkos", final_scores=(0, 0, 0, 0)),
    "undated": game(None, "Eve Bo Cy Di", title="Final, 9 May"),
}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("riichi", "seventh, seventeenth, undated"),
        ("three-player", "next year"),
        ("Three player", "next year"),
        ("hong kong", "july"),
        ("7 Jan 2022", "seventh"),
        ("07 january 2022", "seventh"),
        ("January 7th, 2022", "seventh"),
        ("7-Jan-2022", "seventh"),
        ("2022-01-07", "seventh"),
        ("2022/1/7", "seventh"),
        ("２０２２年１月７日", "seventh"),
        ("7/1/2022", "seventh, july"),
        ("17 Jan 2022", "seventeenth"),
        ("7 jan", "seventh, next year"),
        ("aiko 7 jan 2023", "next year"),
        ("9 may", "undated"),
        ("may 2022", "july"),
        ("19:30", "seventh"),
        ("unfinished jan", "seventeenth, next year"),
        ("final scores han", "seventh"),
        ("benoit", "seventh"),
        ("owl", "seventh, next year"),
        ("a.csv", "seventh"),
        ("srv", ""),
        ("31/31/2022 (", ""),
        ("  ", ", ".join(GAMES)),
    ],
)
def test_a_game_is_found_by_what_its_row_shows(text, found):
    sought = matcher(text, [Member("Aiko", ("Owl",), 2)])
    assert ", ".join(name for name, game in GAMES.items() if sought(game)) == found
