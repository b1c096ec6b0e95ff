"""Sheets with a row for each hand."""

import pytest

from parsers.model.rules import Length
from tests.parsers.sheets import HAND_HEADER, hands, read, sample, scores

RON = "ron,Ben,Chen,3,30,,"


def deltas(sheet, rules="ema"):
    (game,), faults = read(sheet, rules)
    assert not faults and game.findings == ()
    return [hand.deltas for hand in game.hands]


def test_the_riichi_sample_ended_on_time():
    (game,), _ = read(sample("hands-riichi"), "ema")
    assert game.standing.scores == (33900, 32000, 26400, 27700)
    assert game.valid and game.finished and game.rules.length is Length.TIMED


def test_house_rules_that_name_a_length_still_end_on_time(tmp_path):
    (tmp_path / "house.toml").write_text('preset = "ema"\nlength = "east-south"\n')
    assert scores(sample("hands-riichi"), tmp_path / "house.toml") == scores(sample("hands-riichi"))


def test_the_hong_kong_sample():
    (game,), _ = read(sample("hands-hong-kong"), "hkos")
    assert game.valid and game.standing.results == (24, -72, -32, 80)


def test_a_hong_kong_evening_may_go_past_four_rounds():
    header = "Date,Game,East,South,West,North,Outcome,Winner,Discarder,Fan\n"
    assert len(deltas(hands(*["draw,,,"] * 20, header=header), "hkma")) == 20


def test_rules_of_the_other_family_are_refused():
    assert "Hong Kong game" in read(sample("hands-hong-kong"), "ema")[1][0]
    assert "riichi game" in read(sample("hands-riichi"), "hkos")[1][0]


def test_two_winners_in_one_row_or_in_two():
    due = [(0, 3900, -11900, 8000)]
    assert deltas(hands("ron,Dara + Ben,Chen,mangan + 3,- + 30,,")) == due
    header = HAND_HEADER.replace("Tenpai", "Hand")
    assert deltas(hands("ron,Dara,Chen,5,,,1", "ron,Ben,Chen,3,30,,1", header=header)) == due


def test_names_may_hold_what_joins_them():
    sheet = hands("draw,,,,,=1+1,=1+1 + ben").replace("Aiko", "=1+1")
    assert deltas(sheet) == [(500, 1500, -1500, -1500)]


def test_a_chombo_comes_off_the_result_and_the_sticks_go_back():
    header = HAND_HEADER.replace("Tenpai", "Offender")
    (game,), _ = read(hands("chombo,,,,,Aiko,Ben", header=header), "ema")
    assert game.valid and game.standing.results == (0, -20, 0, 0)


def test_a_missing_riichi_column_is_not_recorded():
    header = HAND_HEADER.replace(",Riichi,Tenpai", "")
    assert read(hands("ron,Ben,Chen,3,30", header=header))[0][0].record.hands[0].riichi is None
    assert read(hands(RON))[0][0].record.hands[0].riichi == ()
    assert "Tenpai column" in read(hands("draw,,,,", header=header))[1][0]


@pytest.mark.parametrize("titles", ["Aiko,Ben,Chen,Dara", "East change,S change,W change,N change"])
def test_payments_that_a_sheet_gives_are_checked(titles):
    header = f"{HAND_HEADER.rstrip()},{titles}\n"
    right = "ron,Ben,Chen,3,30,Aiko,,-1000,4900,-3900,"
    assert deltas(hands(right, header=header)) == [(-1000, 4900, -3900, 0)]
    (game,), _ = read(hands(right.replace("900", "800"), header=header))
    assert [(f.code, f.message[:6]) for f in game.findings] == [("wrong-payment", "Row 2:")]


def test_an_impossible_value_is_a_finding_with_its_row():
    (game,), _ = read(hands(RON, "ron,Ben,Chen,1,20,,"))
    assert [(f.code, f.message[:6]) for f in game.findings] == [("wrong-value", "Row 3:")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("ron,Eve,Chen,3,30,,", "Winner is 'Eve'"),
        ("ron,Ben,Ben,3,30,,", "one Discarder"),
        ("ron,Ben,,3,30,,", "one Discarder"),
        ("tsumo,Ben,Chen,3,30,,", "no Discarder"),
        ("draw,Ben,,,,,", "no Winner"),
        ("ron,Ben,Chen,,,,", "no Han"),
        ("ron,Ben,Chen,3,,,", "needs its Fu"),
        ("ron,Ben,Chen,three,30,,", "whole number"),
        ("ron,Ben + Dara,Chen,3,30,,", "each of the 2 winners"),
        ("ron,Ben,Chen,3,30,Ben + Ben,", "twice"),
        ("won,Ben,Chen,3,30,,", "Outcome is 'won'"),
    ],
)
def test_a_bad_row_costs_its_game_and_no_other(row, cause):
    second = hands(RON, RON, header="").replace(",1,", ",2,")
    (game,), (fault,) = read(hands(RON, row, RON) + second)
    assert game.record.rows == (5, 6)
    assert fault.startswith("row 3: ") and cause in fault


@pytest.mark.parametrize("row", [1, 2, 3])
@pytest.mark.parametrize(("old", "new"), [("09-24", "09-42"), ("Aiko", "Akio")])
def test_a_slip_never_lets_in_a_game_without_one_of_its_hands(row, old, new):
    lines = hands(RON, RON, RON).splitlines()
    lines[row] = lines[row].replace(old, new)
    games, faults = read("\n".join(lines))
    assert faults and not games


def test_the_date_game_and_players_need_only_be_in_the_first_row():
    assert deltas(hands(RON) + f",,,,,,{RON}\n") == deltas(hands(RON, RON))


def test_two_tables_may_share_a_number_and_be_interleaved():
    other = "2026-09-24,1,E,F,G,H,ron,E,F,1,30,,\n"
    games, _ = read(hands(RON) + other + hands(RON, header="") + other)
    assert [game.record.rows for game in games] == [(2, 4), (3, 5)]


def test_without_game_numbers_a_change_of_players_starts_a_game():
    rows = ("A,B,C,D,A,B,3", "A,B,C,E,A,,4", "A,B,C,D,,,")
    games, _ = read("East,South,West,North,Winner,Loser,Faan\n" + "\n".join(rows))
    assert [(game.record.players[3], len(game.hands[0].wins)) for game in games] == [
        ("D", 1),
        ("E", 1),
        ("D", 0),
    ]


def test_three_players():
    assert deltas(hands(RON).replace(",Dara,", ",,"), "tenhou") == [(0, 3900, -3900)]


def test_a_game_may_go_past_midnight():
    sheet = hands(RON, RON).replace("24,", "24 23:55,", 1).replace("24,", "25 00:04,")
    assert deltas(sheet) == deltas(hands(RON, RON))
    assert len(read(hands(RON, RON, RON, RON).replace("24,", "23,", 2))[0]) == 2


def test_rows_that_say_double_ron_pair_up():
    rows = [f"double ron,{winner},Aiko,2,30,," for winner in ("Ben", "Chen", "Dara", "Ben")]
    (game,), _ = read(hands(*rows), "ema")
    assert [[win.seat for win in hand.wins] for hand in game.hands] == [[1, 2], [1, 3]]
