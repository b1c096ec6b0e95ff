"""Mounts the board in a Streamlit page."""

from itertools import count

import streamlit as st

from analyzer import Replay, review_game
from analyzer.club.pages.blocks import template
from analyzer.club.pages.links import Moment
from dashboards.components.table.data import Reviewer, Turn, send_game
from dashboards.components.tiles import tile_css
from dashboards.components.web import Json
from dashboards.components.web.assets import asset, mountable, styles
from dashboards.server.long_games import excerpt, parts_of
from parsers.messages import language, tr


def show_board(replay: Replay, moment: Moment, turn: Turn, reviewer: Reviewer) -> None:
    parts = parts_of(replay.record)
    part = next((part for part in parts if (moment.hand or 0) in part), parts[-1])
    if len(parts) > 1:
        _choose_part(parts, part, moment)
        reviewer = review_game  # a club's review is of the whole
    start = moment._replace(hand=moment.hand and moment.hand - part.start)
    mark, numbers = f"{moment.game} {part.start} {language()}", count()
    board = mountable(
        "table/js/main.js",
        html=template(asset("table/board.html")).render(),
        css=tile_css() + styles("table/css"),
    )

    # A component is mounted once in a run, so each instalment has a bearer of its own.
    def send(piece: Json) -> None:
        if number := next(numbers):
            bearer = mountable("table/js/bearer.js")
            bearer(key=f"instalment_{number}", data={"mark": mark, "instalment": piece})
        else:
            game = piece | {"firstHand": part.start}
            board(key="board", data={"mark": mark, "game": game, "start": start._asdict()})

    send_game(excerpt(replay, part), send, turn, reviewer)


def _choose_part(parts: list[range], shown: range, moment: Moment) -> None:
    def chosen() -> None:
        st.query_params.from_dict(Moment(moment.game, st.session_state["part"].start).query)

    st.session_state["part"] = shown
    st.selectbox(
        tr("This game is so long that it is shown, and reviewed, a part at a time"),
        parts,
        format_func=lambda part: tr(
            "Hands {start} to {stop}", start=part.start + 1, stop=part.stop
        ),
        key="part",
        on_change=chosen,
        width=480,
    )
