import pytest

from analyzer import score_hand
from tests.analyzer.hong_kong.test_cases import CASES
from tests.cli.run import paifu

pytestmark = pytest.mark.slow

PINFU = "23567m123p34555s --win 4m"
OPEN = "123m45699p78s --win 9s --meld pon:222s"
DRAGONS = "12m99s --win 3m --meld pon:555z --meld pon:666z --meld pon:777z"
FLUSH = "5578s --win 9s --meld pung:111s --meld chow:234s --meld pung:666s"


def score(call):
    return paifu("score", *call.split())


def scored(call):
    (line,) = score(f"{call} --json").lines
    return line


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_hong_kong_case(case):
    call = [case["concealed"], "--win", case["win_tile"], "--rules", case["preset"], "--json"]
    call += ["--seat", case["seat_wind"], "--round", case["round_wind"]]
    call += ["--self-drawn"] if case["self_drawn"] else ["--from", case["discarder"]]
    call += [f"--meld={meld['type']}:{meld['tiles']}" for meld in case["melds"]]
    call += [f"--flower={flower}" for flower in case["flowers"]]
    call += [f"--with={flag}" for flag in case["flags"]]
    run, expected = paifu("score", *call), case["expected"]
    assert {key: run.lines[0][key] for key in expected} == expected
    assert run.status == (0 if expected["legal"] else 1)


def test_the_defaults_are_tenhou_and_south_winning_from_its_left():
    line = scored(f"{PINFU} --with riichi --dora 1m")
    assert (
        line.items()
        >= {
            "legal": True,
            "han": 3,
            "fu": 30,
            "points": 3900,
            "patterns": ["dora", "pinfu", "riichi"],
            "deltas": {"E": -3900, "S": 3900, "W": 0, "N": 0},
        }.items()
    )


@pytest.mark.parametrize(
    ("call", "points", "deltas"),
    [
        (f"{PINFU} --self-drawn", 1500, [-700, 1500, -400, -400]),
        (f"{PINFU} --seat E --from west --honba 2", 1500, [2100, 0, -2100, 0]),
        (f"{PINFU} --with riichi,ippatsu --ura 1m --from N", 7700, [0, 7700, 0, -7700]),
        (f"{PINFU} --with riichi --with ippatsu --ura 1m --rules wrc", 8000, [-8000, 8000, 0, 0]),
        (f"{PINFU} --with heavenly", 48000, [48000, -16000, -16000, -16000]),
        (f"{PINFU} --with chiihou", 32000, [-16000, 32000, -8000, -8000]),
        (f"{OPEN} --with houtei", 1000, [-1000, 1000, 0, 0]),
        (f"{OPEN.replace('pon:', 'ankan:2')} --with rinshan", 2700, [-1300, 2700, -700, -700]),
        (f"{DRAGONS} --from W --liable N", 32000, [0, 32000, -16000, -16000]),
        (
            "111p456p99p22278s --win 9s --with riichi --north 2 --honba 1 --rules tenhou-sanma",
            6400,
            [-6600, 6600, 0],
        ),
        (f"{FLUSH} --from W --rules hkos", 128, [0, 128, -128, 0]),
        (f"{FLUSH} --self-drawn --liable N --rules hkos", 192, [0, 192, 0, -192]),
        (f"{PINFU} --seat N --with earthly --rules hkos", 256, [-128, -64, -64, 256]),
        (
            "147m258p369s1234z --win 5z --flower 1234567f --self-drawn --rules hkma",
            48,
            [-16, 48, -16, -16],
        ),
    ],
)
def test_points_and_payments(call, points, deltas):
    line = scored(call)
    assert (line["points"], list(line["deltas"].values())) == (points, deltas)


@pytest.mark.parametrize(
    ("call", "han", "says"),
    [
        (f"{OPEN} --dora 1s", 0, "no yaku"),
        ("23567m123p34555s --win 9m", None, "waits on 1m or 4m"),
        (f"{OPEN} --rules hkos", 1, "minimum of 3 fan"),
        ("1155m2288p3399s4z --win 4z --rules hkma", None, "Seven pairs is no winning shape"),
    ],
)
def test_no_legal_win(call, han, says):
    line, run = scored(call), score(call)
    assert (line["legal"], line["points"], line.get("han", line.get("fan"))) == (False, 0, han)
    assert set(line["deltas"].values()) == {0}
    assert run.status == 1
    assert says in run.out


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ("1111m456789p111s --win 1m", "5 copies of 1m"),
        (f"{OPEN} --dora 2s --dora 2s", "5 copies of 2s"),
        ("23567m123p34555s4m --win 4m", "needs 13 tiles"),
        (f"{PINFU} --meld pon:111z", "needs 10 tiles"),
        (f"{OPEN} --with riichi", "closed hand"),
        (f"{PINFU} --with ippatsu", "needs riichi"),
        (f"{PINFU} --with richi", "Did you mean riichi?"),
        (f"{PINFU} --with rinshan", "needs a kan"),
        (f"{PINFU} --with chankan --self-drawn", "never self-drawn"),
        (f"{PINFU} --with heavenly --seat S", "only East"),
        (f"{PINFU} --with heavenly --with riichi", "too early"),
        ("123m45699p78s --win 9s --meld chow:891s", "no chow"),
        ("123m45699p78s --win 9s --meld chow:123z", "no chow"),
        ("123m45699p78s --win 9s --meld kong:222s", "no kong"),
        ("123m45699p78s --win 9s --meld pung:", "no pung"),
        ("123m45699p78s --win 9s --meld 222s", "KIND:TILES"),
        (f"{PINFU} --self-drawn --from W", "not both"),
        (f"{PINFU} --seat S --from S", "own discard"),
        (f"{PINFU} --seat X", "not a wind"),
        (f"{PINFU} --flower 1f", "no flowers"),
        (f"{PINFU} --north 1", "three players"),
        (f"{PINFU} --honba -1", "honba"),
        (f"{PINFU} --liable W", "nobody is liable"),
        (f"{PINFU} --rules tenhou-sanma", "without 2m to 8m"),
        (f"{PINFU} --rules hkos --dora 1m", "no dora"),
        (f"{PINFU} --rules hkos --with riichi", "belongs to riichi"),
        (f"{PINFU} --rules hkos --flower 1f --flower 1f", "2 copies of 1f"),
        (f"{PINFU} --rules hkos --flower 1z", "no flower"),
        (f"{PINFU} --rules hkos --with earthly --from W", "East's first discard"),
        ("23067m123p34555s --win 4m --rules hkos", "no red fives"),
        ("23567m123p34555s --win 1f --rules hkos", "is a flower"),
        ("23567m123p3455s? --win 4m", "unknown tile"),
        ("23567 --win 4m", "not tile notation"),
    ],
)
def test_a_wrong_call(call, says):
    run = score(f"{call} --json")
    assert (run.status, run.out) == (2, "")
    assert says in run.err


def test_a_slip_that_changes_nothing_is_remarked_on():
    line = scored("23067m123p34555s --win 4m --ura 1m --rules ema")
    assert (line["han"], len(line["remarks"])) == (1, 2)


def test_house_rules(tmp_path):
    rules = tmp_path / "club.toml"
    rules.write_text('preset = "hkos"\nminimum_fan = 1\n[fan]\nall_chows = 2\n', encoding="utf-8")
    (line,) = paifu("score", *PINFU.split(), "--flower", "1f", "--rules", rules, "--json").lines
    assert (line["legal"], line["fan"]) == (True, 2)


@pytest.mark.parametrize(
    ("call", "lines"),
    [
        (
            f"{PINFU} --with riichi",
            ["Riichi 1 han", "Winning 20 fu", "2 han 30 fu: 2,000 points", "East -2,000"],
        ),
        (f"{FLUSH} --rules hkos", ["Full flush 6 fan", "7 fan: 128 points", "East -128 liable"]),
        (f"{OPEN} --flower 1f --rules nine-dragons", ["Chicken hand 0 fan", "0 fan: 4 points"]),
    ],
)
def test_output_for_people(call, lines):
    run = score(call)
    assert run.status == 0
    assert set(lines) <= {" ".join(line.split()) for line in run.out.splitlines()}


def test_without_a_seat_a_win_from_south_is_wests():
    result = score_hand("234m567m345s88s45p", "3p", discarder="S")
    assert result.deltas == (0, -2000, 2000, 0)
