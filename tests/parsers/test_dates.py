from datetime import datetime

import pytest

from parsers.dates import AmbiguousDateError, DateError, Order, parse_date

DAYS = (
    "2024-03-25|2024/3/25|2024.03.25|20240325|25/03/2024|3/25/2024|25.3.2024|25-03-2024|"
    "25 March 2024|25th of March, 2024|Mar 25, 2024|MONDAY, MARCH 25TH 2024|25-Mar-24|2024 Mar 25|"
    "2024年3月25日|２０２４/３/２５(月)| 2024-03-25 "
)
EVENINGS = (
    "2024-03-25T19:30|2024-03-25t19:30:00z|2024-03-25 19:30:00+09:00|3/25/2024 7:30 PM|"
    "25 Mar 2024 at 7:30pm|Mon, 25 Mar 2024 19:30:00 +0000|2024年3月25日 19時30分|19:30 25.03.2024"
)


@pytest.mark.parametrize("text", DAYS.split("|"))
def test_days(text):
    assert parse_date(text) == datetime(2024, 3, 25)


@pytest.mark.parametrize("text", EVENINGS.split("|"))
def test_times(text):
    assert parse_date(text) == datetime(2024, 3, 25, 19, 30)


def test_midnight_and_noon():
    assert [parse_date(f"1 Aug 2024 12 {half}").hour for half in ("am", "p.m.")] == [0, 12]


def test_an_ambiguous_date_offers_both_readings():
    with pytest.raises(AmbiguousDateError, match="2024-02-01 or 2024-01-02"):
        parse_date("01/02/2024")
    with pytest.raises(AmbiguousDateError, match="year in full"):
        parse_date("24/03/25")
    assert parse_date("01/02/24", Order.DAY_FIRST) == datetime(2024, 2, 1)
    assert parse_date("01/02/2024", Order.MONTH_FIRST) == datetime(2024, 1, 2)
    assert parse_date("01.02.2024") == datetime(2024, 2, 1)
    assert parse_date("02/02/2024") == datetime(2024, 2, 2)


@pytest.mark.parametrize(
    "text", ["", "soon", "2024-02-30", "13/13/2024", "March 2024", "45376", "2024-03-25 25:00"]
)
def test_what_is_no_date(text):
    with pytest.raises(DateError, match="is not a date"):
        parse_date(text)


@pytest.mark.parametrize(
    "text",
    [
        "mardi 3 mars 2026",
        "mar. 3 mars 2026",
        "Di., 3. März 2026",
        "3 de marzo de 2026",
        "令和8年3月3日(火)",
        "R8.3.3",
        "二〇二六年三月三日 星期二",
        "民國115年3月3日",
        "2026년 3월 3일 화요일",
        "2026. 3. 3.",
    ],
)
def test_other_languages_and_eras(text):
    assert parse_date(text) == datetime(2026, 3, 3)


def test_a_year_may_come_first_or_be_told():
    assert parse_date("26.09.03", Order.YEAR_FIRST) == datetime(2026, 9, 3)
    assert (
        parse_date("1er févr.", year=2025)
        == parse_date("2月1日", year=2025)
        == datetime(2025, 2, 1)
    )
    with pytest.raises(DateError, match="has no year"):
        parse_date("25 March")
