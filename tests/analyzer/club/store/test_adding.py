"""One game is one game, however often and in whatever form it arrives."""

import csv
import datetime
from itertools import permutations

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.club.importing import import_sources
from analyzer.club.store import Club
from analyzer.replaying import completed
from parsers.model.events import Deal, Draw
from parsers.model.tiles import HIDDEN
from parsers.sources import find
from tests.analyzer.club.store.clubs import log, put, results
from tests.parsers.sheets import GAME_HEADER, TOTALS, hands, sample

pytestmark = pytest.mark.slow

DAY = datetime.datetime(2026, 9, 3, 19, 30)
NAMES = ("Aiko", "Ben", "Chen", "Dara")
ROW = "2026-09-03,A,42100,B,31000,C,28900,D,18000\n"
RON = "ron,Ben,Chen,3,30,,"


def part(record, start, stop, events=None):
    """Some of a game's hands, the last perhaps cut short."""
    whole = completed(analyzer.replay(record))
    *before, last = whole.hands[start:stop]
    kept = (*before, replace(last, events=last.events[:events]))
    return replace(whole, hands=kept, finished=False, final_scores=None, final_results=None)


def as_row(record):
    scores = analyzer.replay(record).standing.scores
    pairs = sorted(zip(record.players, scores, strict=True), reverse=True)
    return f"{GAME_HEADER}{record.date.date()},{','.join(f'{n},{s}' for n, s in pairs)}\n"


def test_the_same_game_in_every_format_is_one_game(club):
    whole = completed(analyzer.replay(log()))
    copies = [parsers.dumps(whole, to) for to in ("paifu", "mjai", "tenhou-json", "paifu")]
    assert put(club, *copies) == ["added", "duplicate", "duplicate", "duplicate"]
    assert put(club, log(seed=2), log("tenhou-sanma"), log("hkos")) == ["added"] * 3


def test_real_games_in_two_formats(records, tmp_path):
    with (records / "same-game.tsv").open() as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    club = Club(tmp_path / "club", create=True)
    for form, added in (("json", len(pairs)), ("xml", 0)):
        outcomes = import_sources(club, find(records / pair[form] for pair in pairs), jobs=1)
        assert sum(outcome.status == "added" for outcome in outcomes) == added


@pytest.mark.parametrize("order", [1, -1])
def test_copies_lend_each_other_their_date_and_names(club, order):
    bare = log(date=None, players=("",) * 4)
    cut = replace(part(log(), 0, 2), date=DAY, players=NAMES)
    assert put(club, *[bare, cut][::order]) == ["added", "updated"]
    (game,) = club.games.find()
    assert (game.date, game.players, game.finished) == (DAY, NAMES, True)


@pytest.mark.parametrize("piece", [(0, 1, 1), (0, 1, 20), (0, 3, 20), (0, 3), (2, 4)])
@pytest.mark.parametrize("order", [1, -1])
def test_a_piece_of_a_game_neither_blocks_nor_doubles_it(club, piece, order):
    put(club, *[part(log(), *piece), log()][::order])
    (game,) = club.games.find()
    assert club.games.replay(game.id).record.hands == log().hands


def test_the_whole_game_joins_its_pieces_and_its_row_on_a_sheet(tmp_path):
    whole = log(date=DAY, players=NAMES)
    files = [part(whole, 0, 1), part(whole, 2, 3), as_row(whole), whole]
    for number, order in enumerate(list(permutations(files))[::3]):
        club = Club(tmp_path / str(number), create=True)
        put(club, *order)
        assert [(game.depth, game.finished) for game in club.games.find()] == [("moves", True)]


def test_a_removed_piece_does_not_bar_the_whole_game_but_a_removed_game_stays_out(club):
    put(club, part(log(), 0, 2))
    club.games.remove(1)
    assert put(club, log()) == ["added"] and club.games.count() == 1
    club.games.restore(1)
    assert [game.id for game in club.games.find()] == [2]
    club.games.remove(2)
    assert put(club, log()) == ["removed"] and club.games.count() == 0


def test_one_players_view_is_the_same_game(club):
    def hidden(event):
        if isinstance(event, Deal):
            return replace(event, hands=(event.hands[0], *[(HIDDEN,) * 13] * 3))
        return replace(event, tile=HIDDEN) if isinstance(event, Draw) and event.seat else event

    seen = [replace(h, events=tuple(map(hidden, h.events)), wall=None) for h in log().hands]
    view = log(hands=tuple(seen))
    assert put(club, view, log(), view) == ["added", "updated", "duplicate"]


def test_the_same_deal_played_differently_is_another_game(club):
    first, other = log().hands[0], log(seed=2).hands[0]
    replayed = replace(other, events=(first.events[0], *other.events[1:]), wall=None)
    assert put(club, log(), replace(part(log(), 0, 1), hands=(replayed,))) == ["added"] * 2


def test_the_three_layouts_hold_the_same_games(club):
    assert put(club, *map(sample, TOTALS)) == ["added"] * 3 + ["duplicate"] * 6
    assert results(club) == {"Aiko": 5.1, "Benoît": 24, "Chen": -35.4, "Dara": 13.3, "絵美": -7}


def test_equal_rows_of_one_sheet_are_different_games(club):
    assert put(club, GAME_HEADER + ROW * 2) == ["added"] * 2
    assert put(club, GAME_HEADER + ROW.lower()) == ["duplicate"]
    assert put(club, GAME_HEADER + ROW * 3) == ["duplicate", "duplicate", "added"]


def test_equal_rows_at_different_times_may_be_two_games(club):
    early, late = (GAME_HEADER + ROW.replace("-03", f"-03 {hour}:00") for hour in (18, 20))
    assert put(club, early, late, GAME_HEADER + ROW) == ["added", "held", "duplicate"]


def test_a_hand_sheet_that_grew_or_was_mended_is_the_same_game(club):
    wrong = "ron,Ben,Chen,1,20,,"
    sheets = (hands(RON, RON), hands(RON, RON, wrong), hands(RON, RON, RON), hands(RON, RON, wrong))
    assert put(club, *sheets) == ["added", "updated", "updated", "duplicate"]
    assert not club.games.get(1).findings
    assert put(club, hands(RON, RON, "ron,Ben,Chen,1,30,,")) == ["held"]
    assert put(club, hands("tsumo,Aiko,,3,30,,", "ron,Dara,Ben,1,30,,")) == ["added"]


def test_stated_rules_replace_assumed_ones_and_not_the_other_way(club):
    assert put(club, hands(RON)) + put(club, hands(RON), rules="wrc") == ["added", "updated"]
    assert put(club, hands(RON)) == ["duplicate"]
    assert club.games.get(1).rules == "wrc"


def test_the_clubs_rules_are_for_sheets_of_their_family_and_not_for_logs(club):
    for name in ("hkma", "wrc"):
        club.settings.set_rules(parsers.load_rules(name))
    put(club, GAME_HEADER + ROW, sample("hands-hong-kong"), log())
    assert [club.games.get(game).rules for game in (1, 2, 3)] == ["wrc", "hkma", "tenhou"]


def test_rules_given_for_a_log_outlast_a_rebuild(club):
    put(club, log(), rules="mahjong-soul")
    assert list(club.games.rebuild([1], jobs=1)) == [1]
    assert club.games.get(1).rules == "mahjong-soul"


def test_seats_with_one_name_are_no_member(club):
    put(club, log(players=("NoName", "NoName", "007", "")))
    assert [member.name for member in club.members.all()] == club.data().players == ["007"]
    assert len(club.data().seats) == 4


def test_the_upload_is_kept_byte_for_byte(club):
    data = sample("hands-riichi").encode("utf-16")
    put(club, data)
    assert club.games.upload(1).data == data


def test_a_game_recorded_at_the_table_takes_its_draft_with_it(club):
    (record,) = parsers.read_bytes(hands(RON))
    revision = club.revision
    club.drafts.save("table 1", {"hands": [1]})
    assert Club(club.path).drafts.load("table 1") == {"hands": [1]}
    assert ([draft.id for draft in club.drafts.all()], club.revision) == (["table 1"], revision)
    assert club.add_record(record, draft="table 1") == (1, "added")
    assert club.add_record(record) == (1, "duplicate")
    assert club.drafts.load("table 1") is None and results(club)["Ben"] == 18.9
