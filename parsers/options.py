"""What a user can tell the readers, where a file itself does not say."""

from msgspec import Struct

from parsers.formats.sheets.layout import Layout
from parsers.model.rules.house import RuleChoice


class ReadOptions(Struct, frozen=True, kw_only=True):
    rules: RuleChoice | None = None  # for every game, in place of a log's own
    usual_rules: tuple[RuleChoice, ...] = ()  # for score sheets: the first that suits is taken
    day_first: bool | None = None  # in dates such as 01/02/2026
    uma_included: bool | None = None  # in riichi scores that add up to 0
    layout: Layout = Layout()  # of score sheets, as far as the user has told or confirmed it


AS_WRITTEN = ReadOptions()
