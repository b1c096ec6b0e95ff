"""An event from its players to its published result, without a browser."""

import csv
import datetime
import io
import secrets
import zipfile

import pytest
from msgspec.structs import replace

from analyzer.club import statistics
from analyzer.club.pages.scope import scope_of
from analyzer.club.store import Club, ClubError
from analyzer.club.store.decisions import Entrant, PenaliseInEvent, PutInEvent, Role
from analyzer.events import clocks, passes, rounds
from analyzer.events.printing import printable
from analyzer.events.seating import Method
from analyzer.events.standings import as_ema_file, as_text, placed
from dashboards.components.scorepad.requests import about_game, about_table
from parsers.house_rules import RuleChoice
from tests.cli.run import paifu
from tests.events import DAY, KEY, new_event, ron, send
from tests.simulated import simulated

NAMES = ["Aiko Sato", "Ben", "Chen", "Dara", "Emi", "Femi", "Gus", "=Hana"]
SCORES = [45_000, 32_000, 28_000, 15_000]
RESULTS = [30, 7, -7, -30]  # with EMA's uma


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)


def seated(club):
    rounds.seat(club, KEY, Method.FEWEST_REPEATS)
    return club.events.get(KEY).open_round


def play_round(club, tally=None, scores=SCORES):
    for table in (club.events.get(KEY).open_round or seated(club)).tables:
        assert "saved" in send(club, table.draft, "finish", hands=[], scores=scores)
        for name, result in zip(table.players, RESULTS, strict=True):
            if tally is not None:
                tally[name] = tally.get(name, 0) + result
    rounds.confirm(club, KEY)


def organise(club, draft, do, **fields):
    change = {"id": secrets.token_hex(6), "do": do, **fields}
    return about_game(club, {"draft": draft, "unsent": [change]})


def totals(club):
    return {row.name: row.total for row in placed(club, club.events.get(KEY))}


def league(club):
    return statistics.standings(club.data())["total"].to_dict()


def test_an_event_has_its_own_standings_and_the_league_only_when_told(club):
    new_event(club, NAMES, guests=["Gus"], substitutes=["Sub"])
    play_round(club, tally := {})
    seated(club)
    rounds.exchange(club, KEY, "Ben", "Sub")
    play_round(club, tally)
    club.events.decide(PenaliseInEvent(KEY, "Ben", 30, "Left"))
    assert totals(club) == {n: tally[n] - 30 * (n == "Ben") for n in NAMES}
    assert league(club) == {}
    club.events.decide(replace(club.events.get(KEY).about, league=True))
    assert league(club) == {name: tally[name] for name in NAMES if name != "Gus"}
    club.history.undo(club.history.lines()[0].id)
    assert league(club) == {}
    assert all(line.text for line in club.history.lines())


def test_a_hong_kong_event(club):
    new_event(club, NAMES[:4], "hkos")
    (table,) = seated(club).tables
    play_round(club, scores=[64, -8, -24, -32])
    assert totals(club) == dict(zip(table.players, [64, -8, -24, -32], strict=True))


def test_substitutes_fill_a_table_or_else_players_take_turns_to_sit_out(club):
    new_event(club, NAMES[:7], substitutes=["Sub", "Spare"])
    assert {name for table in seated(club).tables for name in table.players} == {*NAMES[:7], "Sub"}
    rounds.cancel(club, KEY)
    new_event(club, NAMES[:5], substitutes=["Sub"])
    rested = []
    for _ in range(5):
        rested += seated(club).resting
        play_round(club)
    assert sorted(rested) == sorted(NAMES[:5]) and club.drafts.all() == []


def test_a_round_is_neither_confirmed_early_nor_seated_over_its_hands(club):
    new_event(club, NAMES)
    draft = seated(club).tables[1].draft
    send(club, draft, "enter", hand="firsthand", entry=ron(1, 2), after=[])
    for change, cause in (
        (seated, "its tables stay"),
        (lambda c: rounds.confirm(c, KEY), "table 1"),
    ):
        with pytest.raises(ClubError, match=cause):
            change(club)


def test_a_link_changes_its_own_game_only_and_nothing_once_confirmed(club):
    new_event(club, NAMES)
    own, other = (table.draft for table in seated(club).tables)
    key = passes.key_for(club, own)
    assert [
        passes.admits(club, *pair) for pair in ((own, key), (other, key), (own, ""), (own, "é"))
    ] == [True, False, False, False]
    hand = {"id": "somechange", "do": "enter", "hand": "firsthand", "entry": ron(1, 2), "after": []}
    seats = {"players": [*"ABCD"], "seating": [0, 1, 2, 3]}
    before = [club.drafts.load(draft) for draft in (own, other)]
    refused = [
        about_table(club, own, {"draft": other, "unsent": [hand]}),
        about_table(club, own, {"draft": None}),
        send(club, own, "discard", hands=[]),
        send(club, own, "reseat", to=seats, was=seats),
    ]
    assert all("error" in answer and "lobby" not in answer for answer in refused)
    assert [club.drafts.load(draft) for draft in (own, other)] == before
    play_round(club)
    before = club.drafts.load(own), totals(club)
    assert "closed" in send(club, own, "reopen")["error"]
    assert (club.drafts.load(own), totals(club)) == before
    assert about_game(club, {"draft": own, "unsent": [{"id": "organiser", "do": "reopen"}]})["done"]
    assert "closed" in about_table(club, own, {"draft": own, "unsent": [hand]})["error"]


def test_a_casual_tables_link_ends_when_its_game_is_saved(club):
    start = {
        "players": NAMES[:4],
        "rules": "ema",
        "length": "east",
        "started": "2026-03-01T19:00:00",
    }
    assert "error" in send(club, "casualgame", "start", **start)
    request = {"draft": "casualgame", "unsent": [{"id": "startingit", "do": "start", **start}]}
    assert about_game(club, request, lambda draft: f"/{draft}")["code"]["link"] == "/casualgame"
    assert send(club, "casualgame", "finish", hands=[], scores=SCORES)["closed"]
    assert "error" in send(club, "casualgame", "reopen")


def test_the_clock_is_in_the_file_and_one_table_gets_more_time(club, monkeypatch):
    new_event(club, NAMES, minutes=75)
    played = seated(club)
    one, other = (table.draft for table in played.tables)

    def left(at):
        monkeypatch.setattr(clocks.time, "time", lambda: at)
        return [
            about_table(Club(club.path), d, {"draft": d})["event"]["left"] for d in (one, other)
        ]

    assert left(1000) == [4500, 4500]
    clocks.change_clock(club, played, lambda clock: clock.started().extended(other, 5))
    assert left(1600) == [3900, 4200]
    clocks.change_clock(club, played, clocks.Clock.paused)
    assert left(9000) == [3900, 4200]
    clocks.change_clock(club, played, clocks.Clock.started)
    assert left(13_000) == [0, 200]


def test_a_stored_game_is_put_into_an_event_and_taken_out(club):
    club.add_record(simulated())
    whole = league(club)
    new_event(club, [], "hkos")
    with pytest.raises(ClubError, match="not of this event's kind"):
        club.events.decide(PutInEvent(KEY), [1])
    new_event(club, [])
    club.events.decide(PutInEvent(KEY), [1])
    assert (totals(club), league(club)) == (whole, {})
    club.events.decide(PutInEvent(""), [1])
    assert (totals(club), league(club)) == ({}, whole)


def test_an_event_survives_export_backup_and_restore(club, tmp_path):
    new_event(club, NAMES, substitutes=["Sub"])
    club.events.decide(PutInEvent(KEY), [club.add_record(simulated()).game])
    play_round(club)
    club.events.decide(PenaliseInEvent(KEY, "Ben", 5, "Late"))
    open_round, secret = seated(club), passes.key_for(club, "anything")
    here, imported, restored = (("--club", tmp_path / name) for name in ("club.sqlite", "a", "b"))
    paifu("export", *here, "-o", tmp_path / "out", "-j1")
    paifu("import", tmp_path / "out", *imported, "-j1")
    paifu("backup", *here, "-o", tmp_path / "backup")
    paifu("restore", tmp_path / "backup", *restored, "--yes")
    for copy in (Club(imported[1]), Club(restored[1])):
        assert (totals(copy), league(copy)) == (totals(club), {})
        assert [g.title for g in copy.games.find()] == [g.title for g in club.games.find()]
        assert copy.events.get(KEY).rounds == club.events.get(KEY).rounds
        rounds.restore_drafts(copy, copy.events.get(KEY))
        assert "saved" in send(copy, open_round.tables[0].draft, "finish", hands=[], scores=SCORES)
    assert not passes.admits(Club(imported[1]), "anything", secret)


def test_an_erased_name_leaves_its_events(club):
    new_event(club, NAMES)
    play_round(club)
    club.events.decide(PenaliseInEvent(KEY, "Femi", 5, "Femi was late"))
    before, stand_in = totals(club), club.erase_name("Femi")
    assert totals(club)[stand_in] == before["Femi"]
    assert b"Femi" not in club.path.read_bytes()


def test_a_member_who_is_renamed_keeps_their_rank_and_seat(club):
    new_event(club, NAMES, substitutes=["Sub"])
    play_round(club)
    leader = next(iter(totals(club)))
    club.members.rename(leader, "Zoe")
    rounds.seat(club, KEY, Method.BY_RANK)
    first = club.events.get(KEY).open_round.tables[0]
    assert "Zoe" in first.players
    club.members.rename("Zoe", "Zelda")
    rounds.exchange(club, KEY, "Zelda", "Sub")
    assert {"Zoe", "Zelda", "Sub"} & {*club.drafts.load(first.draft)["players"]} == {"Sub"}


def rename(club, old, new):
    listed = {each.name: each for each in club.events.get(KEY).about.entrants}
    club.events.set_list(KEY, listed | {old: replace(listed[old], name=new)})


def correct_name(club, game, old, new):
    players = club.games.get(game).players
    club.games.correct(game, players=[new if each == old else each for each in players])


def rename_on_pad(club, table, old, new):
    was = {"players": table.players, "seating": [0, 1, 2, 3]}
    to = was | {"players": [new if each == old else each for each in table.players]}
    return organise(club, table.draft, "reseat", was=was, to=to)


@pytest.mark.parametrize("where", ["unseated", "list", "pad", "admin", "saved list"])
def test_a_name_that_is_mended_stays_one_player(club, where):
    new_event(club, ["Bobb", *NAMES[:3]], guests=["Bobb"], league=True)
    if where == "unseated":
        rename(club, "Bobb", "Bob")
    club.events.decide(PenaliseInEvent(KEY, club.events.get(KEY).about.entrants[0].name, 5, "Late"))
    (table,) = seated(club).tables
    if where == "list":
        rename(club, "Bobb", "Bob")
    if where == "pad":
        assert rename_on_pad(club, table, "Bobb", "Bob")["done"]
    play_round(club, tally := {})
    (second,) = seated(club).tables
    if where == "admin":
        correct_name(club, 1, "Bobb", "Bob")
    if where == "saved list":
        rename(club, "Bobb", "Bob")
    assert "Bob" in about_game(club, {"draft": second.draft})["game"]["players"]
    play_round(club, tally)
    event = club.events.get(KEY)
    assert all("Bob" in rounds.progress(club, each)[0].players for each in event.rounds)
    assert event.seated == {*event.names(*Role)} == {*totals(club)} == {"Bob", *NAMES[:3]}
    assert totals(club)["Bob"] == tally["Bob"] + tally.get("Bobb", 0) - 5
    assert [given.player for given in event.penalties.values()] == ["Bob"]
    assert {*league(club)} == {*NAMES[:3]}


def test_a_seat_goes_to_nobody_who_is_not_listed(club):
    new_event(club, NAMES[:4], guests=["Ben"], substitutes=["Sub"], league=True)
    assert "not in the list" in str(rename_on_pad(club, *seated(club).tables, "Ben", "Zoe"))
    play_round(club)
    play_round(club)
    with pytest.raises(ClubError, match="not in the list"):
        correct_name(club, 1, "Ben", "Benn")
    with pytest.raises(ClubError, match="twice"):
        rename(club, "Ben", "Chen")
    correct_name(club, 1, "Ben", "Sub")
    assert {row.name: row.games for row in placed(club, club.events.get(KEY))}["Ben"] == 1
    assert len(league(club)) == 3
    club.add_record(replace(simulated(), players=("Chen", *"XYZ")))
    with pytest.raises(ClubError, match="Admin, Members"):
        rename(club, "Chen", "Cheng")


def test_the_games_of_its_tables_have_the_events_day_and_name(club):
    new_event(club, NAMES)
    first, second = seated(club).tables
    send(club, first.draft, "finish", hands=[], scores=SCORES)

    def told():
        return [(game.title, game.date.date()) for game in map(club.games.get, club.games.ids())]

    assert told() == [("Spring cup · Round 1, table 1", DAY)]
    later = DAY.replace(year=2027)
    club.events.decide(replace(club.events.get(KEY).about, date=later, name="Cup", league=True))
    change = club.history.lines()[0]
    send(club, second.draft, "finish", hands=[], scores=SCORES)
    assert told() == [(f"Cup · Round 1, table {table}", later) for table in (1, 2)]
    assert len(club.data().select(start=later).games) == 2
    club.games.correct(2, date=datetime.datetime(2026, 5, 1))
    club.history.undo(change.id)
    assert [day for _, day in told()] == [DAY, datetime.date(2026, 5, 1)]


def test_a_paper_copy_says_what_it_loses_and_the_table_shows_it(club):
    new_event(club, NAMES[:4], substitutes=["Sub"])
    seated(club)
    rounds.exchange(club, KEY, "Ben", "Sub")
    played = club.events.get(KEY).open_round
    (table,) = played.tables
    hands = [ron(1, 2), {"kind": "penalty", "seats": [table.players.index("Chen")]}]
    send(club, table.draft, "enter", hand="firsthand", entry=hands[0], after=[])
    send(club, table.draft, "enter", hand="otherhand", entry=hands[1], after=["firsthand"])
    scores = tuple(send(club, table.draft, "finish", hands=hands)["saved"]["scores"])
    names = tuple("Ben" if name == "Sub" else name for name in table.players)
    record = club.games.replay(1).record
    club.add_record(replace(record, source="", hands=(), players=names, final_scores=scores))
    assert club.games.lost_to(1, 2) == ["2 hands", "the penalty of Chen", "the seat of Sub"]
    rename(club, "Dara", "Daria")  # a held copy is no other game of hers
    club.games.answer(2, "this")
    (card,) = rounds.progress(club, played)
    assert ({*card.players}, card.said) == ({*NAMES[:3], "Daria"}, "Game 2 counts")
    assert "counts in its place" in send(club, table.draft, "reopen")["refusal"]["message"]


def test_the_history_tells_what_changed_and_undoes_no_seat(club):
    new_event(club, NAMES[:3])
    new_event(club, NAMES[:4], substitutes=["Sub"])
    seated(club)
    rounds.exchange(club, KEY, "Ben", "Sub")
    new_event(club, NAMES[:4], substitutes=["Sub"], minutes=60)
    new_event(club, NAMES[:4], guests=["Ben"], substitutes=["Sub"], minutes=60)
    assert [(line.text, club.history.is_fixed(line.id)) for line in club.history.lines()] == [
        ("Changed Ben in the list of Spring cup", False),
        ("Changed the settings of Spring cup", True),
        ("Exchanged Ben and Sub in round 1 of Spring cup", True),
        ("Seated round 1 of Spring cup", True),
        ("Added Dara and Sub to Spring cup", True),
        ("Created the event Spring cup", True),
    ]
    club.history.undo(6)
    club.history.undo(5)
    with pytest.raises(ClubError, match="take Dara and Sub off"):
        club.history.undo(2)
    rename(club, "Dara", "Daria")
    play_round(club)
    with pytest.raises(ClubError, match="take Daria off"):
        club.history.undo(7)


def test_a_penalty_is_shown_in_its_total_and_the_report_is_the_events(club):
    new_event(club, NAMES[:4])
    play_round(club)
    club.events.decide(PenaliseInEvent(KEY, "Ben", 10, "Late"))
    event = club.events.get(KEY)
    assert as_text(event, placed(club, event)).count("penalty") == 1
    assert "Ben (with penalty −10.0)" in as_text(event, placed(club, event))
    assert scope_of(club.event_data(event), None).above == "Event report"


def test_nothing_done_to_the_league_moves_an_events_games(club):
    new_event(club, NAMES[:4], guests=["Ben"])
    play_round(club)
    before, about = totals(club), club.events.get(KEY).about
    club.games.rescore_sheets(RuleChoice("tenhou"))
    seating = next(line for line in club.history.lines() if line.text.startswith("Seated"))
    with pytest.raises(ClubError, match="on its event's page"):
        club.history.undo(seating.id)
    with pytest.raises(ClubError, match="untick"):
        club.events.decide(replace(about, entrants=about.entrants[:1]))
    record = club.games.replay(1).record
    alike = club.add_record(
        replace(record, source="", final_scores=(45_100, *record.final_scores[1:3], 14_900))
    )
    club.games.answer(alike.game, "this")
    assert (totals(club), league(club)) == (pytest.approx(before, abs=0.11), {})
    assert totals(club) != before


def test_a_name_is_entered_once(club):
    with pytest.raises(ClubError, match="twice"):
        new_event(club, ["Ben", "BEN"])


def test_what_is_passed_on(club):
    new_event(club, ["Aiko Sato", "=Hana", "<b>Ben</b>", "Dara"])
    about = club.events.get(KEY).about
    numbered = Entrant("Aiko Sato", ema="04090055", country="fra")
    club.events.decide(replace(about, entrants=(numbered, *about.entrants[1:])))
    page = printable(club.events.get(KEY), seated(club), lambda draft: draft).decode()
    assert "<b>Ben" not in page and page.count("data:image/svg") == 1
    play_round(club, tally := {})
    event = club.events.get(KEY)
    rows = placed(club, event)
    assert as_text(event, rows).splitlines()[1:3] == [
        "7 Mar 2026 · After 1 round",
        f"1. {rows[0].name}  +30.0",
    ]
    _, *lines = csv.reader(io.StringIO(as_ema_file(event, rows).decode("utf-8-sig")))
    by_name = {line[4]: line for line in lines}
    assert {len(line) for line in lines} == {19} and "'=HANA" in by_name
    points = str(1000 * tally["Aiko Sato"])
    assert by_name["SATO"][3:11] == [
        "Aiko",
        "SATO",
        "04090055",
        "1",
        points,
        "YES",
        "FRA",
        "07.03.2026",
    ]


@pytest.mark.slow
def test_the_website_can_hide_every_name(club, tmp_path):
    names = ("Aiko", "Benedikt", "Chenyu", "Darasimi")
    record = replace(simulated(), players=names, title="Aiko's birthday")
    club.add_record(replace(record, source="Benedikt.json"))
    club.penalties.add("Chenyu", 5, "Chenyu was late")
    club.add_record(replace(simulated(seed=2), players=names, date=datetime.datetime(2025, 3, 1)))
    club.seasons.set("Spring", datetime.date(2025, 1, 1), datetime.date(2025, 6, 30))
    club.seasons.set("Empty", datetime.date(2020, 1, 1), datetime.date(2020, 6, 30))
    new_event(club, [*names[1:], "Zelda"])
    play_round(club)
    for hides in (False, True):
        out = tmp_path / f"{hides}.zip"
        assert paifu("site", "--club", club.path, "-o", out, *["--hide-names"] * hides).status == 0
        with zipfile.ZipFile(out) as site:
            assert {"index.html", f"event-{KEY}.html", "member-4.html", "game-1.html"} < {
                *site.namelist()
            }
            assert [name for name in site.namelist() if "season" in name] == ["season-1.html"]
            assert "Spring · 1 Mar 2025" in site.read("season-1.html").decode()
            text = "".join(site.read(name).decode() for name in site.namelist())
        assert {name in text for name in (*names, "Zelda")} == {not hides}


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("part", ["scores", "players"])
def test_a_pad_saves_nothing_that_a_correction_would_overrule(club, part, is_open):
    new_event(club, NAMES[:4], substitutes=["Sub"])
    (table,) = seated(club).tables
    send(club, table.draft, "finish", hands=[], scores=SCORES)
    if is_open:
        send(club, table.draft, "reopen")
    mended = {"scores": [46_000, 31_000, *SCORES[2:]], "players": ["Sub", *table.players[1:]]}
    club.games.correct(1, **{part: mended[part]})
    again = {"hands": [], "was": SCORES, "scores": [*SCORES[:2], 27_000, 16_000]}
    answer = send(club, table.draft, "finish" if is_open else "reopen", **again)
    assert "Admin, Games" in answer["refusal"]["message"] and not answer["done"]
    club.games.undo_correction(1)
    club.games.correct(1, reason="Only a remark")
    send(club, table.draft, "reopen")
    assert send(club, table.draft, "finish", **again)["saved"]["scores"][3] == 16_000
