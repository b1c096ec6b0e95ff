"""Club: standings, ratings, styles of play, rivalries, mistakes and awards."""

from dashboards.views.figures.page import show_page


def show() -> None:
    show_page("club")
