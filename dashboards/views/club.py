"""Club: standings, ratings, styles of play, rivalries, mistakes and awards."""

from dashboards.figures.page import show_page


def show() -> None:
    show_page("club")
