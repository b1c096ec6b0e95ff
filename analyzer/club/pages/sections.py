"""A page's banner and sections, for the club or for one player."""

from analyzer.club.pages import cards, club_sections, player_sections
from analyzer.club.pages.address import OWN_PAGE
from analyzer.club.pages.blocks import Section, Selection
from parsers.messages import msg

_OWN_VIEWS = ("leaks", "overview", "wins", "deal-ins", "riichi", "mistakes", "games")


def banner(selection: Selection) -> str:
    if selection.at.path == OWN_PAGE:
        return cards.own_banner(selection)
    return cards.player_banner(selection) if selection.player else cards.club_banner(selection)


def sections(selection: Selection) -> dict[str, Section]:
    """By the `view` of their address."""
    found = dict(player_sections.SECTIONS if selection.player else club_sections.SECTIONS)
    if not selection.data.kind.rules.has_riichi:
        found["riichi"] = (msg("Calls"), found["riichi"][1])
    if selection.at.path == OWN_PAGE:
        return {view: found[view] for view in _OWN_VIEWS}
    return found
