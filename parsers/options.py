"""What a user can tell the readers, where a file itself does not say."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from parsers.house_rules import RuleChoice
from parsers.sheet_layout import KnownSheet, Layout

if TYPE_CHECKING:
    from parsers.formats.sheets.reader import Reading


class ReadOptions(Struct, frozen=True, kw_only=True):
    rules: RuleChoice | None = None  # for every game, in place of a log's own
    uma_from: RuleChoice | None = None  # for logs that give neither uma nor results
    usual_rules: tuple[RuleChoice, ...] = ()  # for score sheets: the first that suits is taken
    day_first: bool | None = None  # in dates such as 01/02/2026
    uma_included: bool | None = None  # in riichi scores that add up to 0
    layout: Layout = Layout()  # of score sheets, as far as the user has told or confirmed it
    known_sheets: tuple[KnownSheet, ...] = ()  # that a club remembers
    names_as_typed: bool = False  # a club settles those that look alike, in its history
    on_a_page: bool = False  # messages then name no option of the command line
    on_sheet: "Callable[[Reading], None] | None" = None  # is shown each table that is read


AS_WRITTEN = ReadOptions()
