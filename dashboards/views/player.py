"""Player: one member's results, style, opponents and mistakes."""

from dashboards.views.figures.page import show_page


def show() -> None:
    show_page("player")
