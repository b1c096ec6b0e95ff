"""Finding a sheet's header row, and telling its layout from it."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from parsers.formats.sheets.cells import is_blank, is_number
from parsers.formats.sheets.grids import Row

HEADER_WITHIN = 40  # rows from the top
_WORDS = {
    "date": "date day datetime timestamp played playedon gamedate datum fecha 日付 日時 日期",
    "time": "time 時刻 時間",
    "game": "game gameno gamenumber gameid hanchan match session id no 半荘 回戦 試合",
    "table": "table tableno 卓",
    "player": "player name playername member 名前 氏名 プレイヤー 玩家 姓名",
    "score": "score scores finalscore points pts 点数 得点 素点 分數 分数",
    "result": "result results 結果",
    "seat": "seat wind startingseat 席",
    "hand": "hand handno handnumber",
    "outcome": "outcome wintype type ending",
    "winner": "winner winners 和了者",
    "discarder": "discarder loser dealin dealtin from 放銃者",
    "liable": "liable pao",
    "offender": "offender",
    "han": "han 翻 飜",
    "fu": "fu 符",
    "fan": "fan faan 番",
    "riichi": "riichi reach 立直 リーチ",
    "tenpai": "tenpai ready 聴牌 テンパイ",
    "change": "change delta payment",
    "other": "notes note comment comments remarks memo total sum check checksum season venue "
    "location place rank round week year month index row honba 備考 合計 順位",
}
_MEANING = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_SEAT_WORDS = ("east e 東 東家 东", "south s 南 南家", "west w 西 西家", "north n 北 北家")
SEATS = {word: seat for seat, words in enumerate(_SEAT_WORDS) for word in words.split()}
_NUMBERS = ("1 1st first a", "2 2nd second b", "3 3rd third c", "4 4th fourth d", "5 5th", "6 6th")
SLOTS = range(len(_NUMBERS))  # more than four, where some sit a game out
_SLOTS = SEATS | {word: slot for slot, words in enumerate(_NUMBERS) for word in words.split()}
_SLOT = f"(?P<slot>{'|'.join(_SLOTS)})"
_PER_SEAT = "|".join(_WORDS[kind] for kind in ("player", "score", "result", "change"))
_KIND = f"(?P<kind>{_PER_SEAT.replace(' ', '|')})"
_BEFORE_SLOT = re.compile(f"(?:player(?=score|name)|seat|p(?=[1-6]))?{_KIND}?{_SLOT}")
_AFTER_SLOT = re.compile(f"(?:player|p(?=[1-6]))?{_SLOT}(?:place|seat)?{_KIND}?")
_NICKNAME = re.compile(r"p(layer)?\w")  # "P1" or "Player A" may head a member's scores too
_NOT_MEMBERS = ("date", "time", "game", "table", "other")


class Layout(Enum):
    HANDS = auto()
    ROW_PER_GAME = auto()
    ROW_PER_PLAYER = auto()
    COLUMN_PER_MEMBER = auto()


class Header(NamedTuple):
    """`columns` maps a meaning, such as "date" or "player 2" (from 0), to its column."""

    layout: Layout
    row: Row
    columns: dict[str, int]
    members: tuple[int, ...] = ()
    doubled: tuple[str, ...] = ()  # titles that mean the same as an earlier one

    def cell(self, row: Row, meaning: str) -> str:
        return cell_at(row, self.columns.get(meaning))


def cell_at(row: Row, column: int | None) -> str:
    return "" if column is None or column >= len(row.cells) else row.cells[column]


def plain_word(text: str) -> str:
    """A title without its case, punctuation or unit: `Score (k):` is `score`."""
    text = unicodedata.normalize("NFKC", text[:80]).casefold()
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", text)


def find_header(rows: list[Row]) -> Header | None:
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        if header := _as_header(row, rows[index + 1 :]):
            return header
    return None


def _as_header(row: Row, below: list[Row]) -> Header | None:
    columns, doubled = _columns(row)
    seated = all(f"player {slot}" in columns for slot in range(3))
    if seated and "winner" in columns and columns.keys() & {"han", "fan", "outcome", "discarder"}:
        if "outcome" not in columns and "result" in columns:
            columns["outcome"] = columns.pop("result")
        return Header(Layout.HANDS, row, columns, doubled=doubled)
    if seated and columns.keys() & {"score 0", "result 0"}:
        return Header(Layout.ROW_PER_GAME, row, columns, doubled=doubled)
    if not columns.keys() & {"date", "game"}:
        return None
    if "player" in columns and columns.keys() & {"score", "result"}:
        return Header(Layout.ROW_PER_PLAYER, row, columns, doubled=doubled)
    seats = [row.cells[column] for meaning, column in columns.items() if meaning[-1].isdigit()]
    if sum(not _NICKNAME.fullmatch(plain_word(seat)) for seat in seats) >= 3 or "winner" in columns:
        return None  # these are seats whose other columns are missing, not members
    columns = {meaning: columns[meaning] for meaning in _NOT_MEMBERS if meaning in columns}
    members = _members(row, below)
    return Header(Layout.COLUMN_PER_MEMBER, row, columns, members) if members else None


def _columns(row: Row) -> tuple[dict[str, int], tuple[str, ...]]:
    meanings = [_meaning(title) for title in row.cells]
    # "East, Score, South, Score" and "Player, Score, Player, Score" go by position.
    in_pairs = max(meanings.count("score"), meanings.count("result")) >= 3
    columns: dict[str, int] = {}
    doubled = []
    for column, meaning in enumerate(meanings):
        if in_pairs and meaning in ("player", "score", "result"):
            meaning += f" {meanings[:column].count(meaning)}"
        if meaning in columns and meaning not in ("other", "game"):
            doubled.append(row.cells[column])
        elif meaning and (meaning not in columns or "game" in plain_word(row.cells[column])):
            columns[meaning] = column
    return columns, tuple(doubled)


def _meaning(title: str) -> str:
    word = plain_word(title)
    if title == "#" or re.fullmatch(r"unnamed\d+", word):
        return "other"
    if word in _MEANING:
        return _MEANING[word]
    # "East", "P2", "1st place", "Score 3", "West points", "Player 1 score"
    found = _BEFORE_SLOT.fullmatch(word) or _AFTER_SLOT.fullmatch(word)
    if not found or (len(word) == 1 and word not in SEATS):
        return ""
    return f"{_MEANING.get(found['kind'] or 'player', 'player')} {_SLOTS[found['slot']]}"


def _members(header: Row, below: list[Row]) -> tuple[int, ...]:
    """The columns of members' scores, if most rows have a table's worth of numbers in them."""
    named = [
        column
        for column, title in enumerate(header.cells)
        if title and _meaning(title) not in _NOT_MEMBERS
    ]
    if len(named) < 3:
        return ()
    counts = [
        sum(is_number(cell_at(row, column)) for column in who_played(row, named))
        for row in below[:200]
    ]
    if sum(count in (3, 4) for count in counts) < max(1, sum(map(bool, counts)) / 2):
        return ()
    return tuple(c for c in named if any(is_number(cell_at(row, c)) for row in below))


def who_played(row: Row, members: Sequence[int]) -> list[int]:
    """The members' columns that are filled. Beside four other scores, a 0 means absent."""
    filled = [column for column in members if not is_blank(cell_at(row, column))]
    scored = [column for column in filled if not re.fullmatch(r"0([.,]0+)?", row.cells[column])]
    return scored if sum(is_number(row.cells[column]) for column in scored) == 4 else filled
