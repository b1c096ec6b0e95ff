"""A made-up season, and many ways in which a club might have written it down."""

import csv
import datetime
import io
from itertools import groupby
from typing import NamedTuple

from tests.parsers.sheets import workbook

KEYS = "date game player score result place seat notes total hand"
TITLES = {
    "en": "Date,Game,Player,Score,Result,Rank,Seat,Notes,Total,Hand",
    "fr": "Date,Partie,Joueur,Points,Résultat,Rang,Vent,Remarques,Total,Donne",
    "de": "Datum,Spiel,Spieler,Punkte,Ergebnis,Platz,Wind,Notizen,Summe,Hand",
    "ja": "日付,回戦,名前,点数,ポイント,順位,席,備考,合計,局",
    "zh": "日期,場次,玩家,分數,積分,名次,座次,備註,總計,鋪",
    "ko": "날짜,회차,이름,점수,승점,순위,자리,비고,합계,국",
    # The reader has no word of this one.
    "pl": "Kiedy,Gra,Gracz,Wynik,Bilans,Miejsce,Wiatr,Uwagi,Razem,Rozdanie",
}
WINDS = {
    "fr": ("Est", "Sud", "Ouest", "Nord"),
    "de": ("Ost", "Süd", "West", "Nord"),
    "ja": ("東家", "南家", "西家", "北家"),
    "zh": "東南西北",
    "ko": "동남서북",
}
NAMES = "Aiko Benoît Chen Dara Emi Fan Han Sum Ron May Björn O'Brien 絵美 田中 小南 陳大文 민준 Wes"
MONTHS = {
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
}
UMA = (25_000, 5000, -10_000, -20_000)  # that of no preset


class Game(NamedTuple):
    day: datetime.date
    number: int
    players: tuple
    hands: list  # what each gained in each

    @property
    def gains(self):
        return [sum(seat) for seat in zip(*self.hands, strict=True)]

    @property
    def places(self):
        return [1 + sum(other > gain for other in self.gains) for gain in self.gains]

    @property
    def results(self):
        return [(g + UMA[p - 1]) / 1000 for g, p in zip(self.gains, self.places, strict=True)]


def season(rng, hong_kong):
    members = rng.sample(NAMES.split(), rng.randint(4, 9))
    day, games = datetime.date(2024, 1, 1) + datetime.timedelta(rng.randrange(500)), []
    for _ in range(rng.randint(1, 7)):
        day += datetime.timedelta(rng.choice((7, 7, 14, 21)))
        for number in range(1, rng.randint(2, 4)):
            game = None
            while not game or len(set(game.gains)) < 4:
                hands = [_hand(rng, hong_kong) for _ in range(rng.randint(4, 9))]
                game = Game(day, number, tuple(rng.sample(members, 4)), hands)
            games.append(game)
    return games


def _hand(rng, hong_kong):
    winner, loser = rng.sample(range(4), 2)
    unit = rng.choice((8, 16, 32) if hong_kong else (500, 700, 1000, 1300, 2000, 3000))
    paid = [unit * (1 + (seat == loser)) for seat in range(4)]
    if not hong_kong and rng.random() < 0.6:
        paid = [4 * unit * (seat == loser) for seat in range(4)]
    paid[winner] = 0
    return [sum(paid) if seat == winner else -paid[seat] for seat in range(4)]


class Scribe:
    """One club's habits. `write` gives the file."""

    def __init__(self, rng):
        self.rng, choice, chance = rng, rng.choice, lambda share: rng.random() < share
        self.language = choice(list(TITLES))
        self.title = dict(zip(KEYS.split(), TITLES[self.language].split(","), strict=True))
        self.hong_kong = chance(0.2)
        self.shape = choice(
            (
                "seats",
                "seats",
                "members",
                "members",
                "players",
                "players",
                "across",
                "gains",
                "running",
            )
        )
        self.start = 0 if self.hong_kong else choice((25_000, 30_000))
        self.unit = 1 if self.hong_kong else choice((1, 1, 100, 1000))
        self.in_workbook = chance(0.3)
        self.mark, self.group = choice(((".", ""), (".", ","), (",", "."), (",", " ")))
        self.date_style = choice(
            ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "words")
        )
        by_game = self.shape in ("seats", "players")
        self.with_results = (
            not self.hong_kong and (by_game or self.shape == "members") and chance(0.3)
        )
        self.with_places = by_game and chance(0.3)
        self.with_seats = self.shape == "players" and chance(0.3)
        self.by_wind, self.in_blocks = chance(0.5), chance(0.3)
        self.numbered = self.shape in ("gains", "running") or chance(0.6)
        self.date_once, self.shuffled, self.heading = chance(0.25), chance(0.3), chance(0.3)
        self.totals = choice((None, None, "labelled", "bare", "daily"))
        self.strays = [
            kind for kind in ("notes", "venue", "index", "minutes", "check") if chance(0.2)
        ]
        self.order = rng.random()

    def write(self, games):
        if not self.in_workbook:
            text = io.StringIO()
            csv.writer(text, delimiter=self.rng.choice(",;\t")).writerows(self._rows(games))
            return text.getvalue().encode(self.rng.choice(("utf-8", "utf-8-sig", "utf-16")))
        months = groupby(games, key=lambda game: f"{game.day:%b %Y}")
        tabs = {month: self._rows(list(of_month)) for month, of_month in months}
        if self.rng.random() < 0.5:
            names = sorted({name for game in games for name in game.players})
            totals = [
                [n, sum(g.gains[g.players.index(n)] for g in games if n in g.players)]
                for n in names
            ]
            tabs["Ranking"] = [[self.title["player"], self.title["total"]], *totals]
        return workbook(**tabs)

    def _number(self, value):
        if self.in_workbook:
            return value
        marks = str.maketrans({",": self.group, ".": self.mark})
        return f"{value:,.{0 if value == int(value) else 1}f}".translate(marks)

    def _date(self, day):
        if self.in_workbook:
            return day
        if self.date_style != "words":
            return day.strftime(self.date_style)
        if self.language in MONTHS:
            return f"{day.day} {MONTHS[self.language].split()[day.month - 1]} {day.year}"
        styles = {"ja": "%Y年%m月%d日", "zh": "%Y年%m月%d日", "ko": "%Y년 %m월 %d일"}
        return day.strftime(styles.get(self.language, "%a %d %b %Y"))

    def _lines(self, game):
        """Each row of a game, as its cells by (title, whose)."""
        title, winds = self.title, WINDS.get(self.language, ("East", "South", "West", "North"))
        if self.shape in ("gains", "running"):
            now = [self.start] * 4
            for number, hand in enumerate(game.hands, 1):
                now = [score + gain for score, gain in zip(now, hand, strict=True)]
                values = hand if self.shape == "gains" else now
                yield {title["hand"]: number} | {
                    n: v / self.unit for n, v in zip(game.players, values, strict=True)
                }
            return
        figures = {
            "player": game.players,
            "score": [(self.start + g) / self.unit for g in game.gains],
        }
        figures |= {"result": game.results} if self.with_results else {}
        figures |= {"place": game.places} if self.with_places else {}
        figures |= {"seat": winds} if self.with_seats else {}
        if self.shape == "players":
            yield from (
                {title[key]: values[seat] for key, values in figures.items()} for seat in range(4)
            )
        elif self.shape == "seats":
            cells = [(key, seat) for seat in range(4) for key in figures]
            if self.in_blocks:
                cells.sort(key=lambda cell: list(figures).index(cell[0]))
            yield {
                f"{winds[seat]} {title[key]}"
                if self.by_wind
                else f"{title[key]} {seat + 1}": figures[key][seat]
                for key, seat in cells
            }
        else:
            del figures["player"]
            yield {
                f"{name} {title[key]}" if self.with_results else name: values[seat]
                for seat, name in enumerate(game.players)
                for key, values in figures.items()
            }

    def _rows(self, games):
        rng, title, lines = self.rng, self.title, []
        date, label = title["date"], title["game"]
        for day, of_day in groupby(games, key=lambda game: game.day):
            first = len(lines)
            for game in of_day:
                minutes = rng.randint(40, 95)
                for own in self._lines(game):
                    line = {date: "" if self.date_once and lines[first:] else self._date(day)}
                    line |= {label: game.number} if self.numbered else {}
                    strays = {
                        "notes": (
                            title["notes"],
                            rng.choice(("", "", "late start", "Aiko's tiles")),
                        ),
                        "venue": ("Lokal", rng.choice(("Library", "Café Lotus"))),
                        "index": ("#", len(lines) + 1),
                        "minutes": ("Min.", minutes),
                        "check": ("Σ", self.start * 4 / self.unit),
                    }
                    lines.append((own, line | own | dict(strays[kind] for kind in self.strays)))
            if self.totals == "daily" and self.shape == "members" and lines[first + 1 :]:
                lines.append(({}, self._sums(lines[first:])))
        if (
            self.totals in ("labelled", "bare")
            and self.shape in ("members", "across")
            and lines[1:]
        ):
            lines.append(
                (
                    {},
                    self._sums(lines)
                    | ({date: title["total"]} if self.totals == "labelled" else {}),
                )
            )
        own = {key: None for cells, _ in lines for key in cells}
        header = list(
            {date: None, **({label: None} if self.numbered else {}), **own, **lines[0][1]}
        )
        if self.shuffled:
            header.sort(key=lambda key: hash((self.order, *map(ord, key))))
        typed = lambda cell: self._number(cell) if isinstance(cell, int | float) else cell  # noqa: E731
        rows = [header, *([typed(line.get(key, "")) for key in header] for _, line in lines)]
        if self.shape == "across":
            rows = [list(column) for column in zip(*rows, strict=True)]
        return [["Thursday league"], [], *rows] if self.heading else rows

    @staticmethod
    def _sums(lines):
        keys = {key for own, _ in lines for key in own}
        return {key: round(sum(own.get(key, 0) for own, _ in lines), 1) for key in keys}
