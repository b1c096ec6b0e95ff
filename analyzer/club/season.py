"""A named stretch of days."""

import datetime

from msgspec import Struct


class Season(Struct, frozen=True):
    """Both days belong to it. None leaves that end open."""

    name: str
    start: datetime.date | None = None
    end: datetime.date | None = None
