"""My games: one player's leaks, luck and results, without the club around them."""

from analyzer.club.pages.address import OWN_PAGE
from dashboards.views.figures.page import show_page


def show() -> None:
    show_page(OWN_PAGE)
