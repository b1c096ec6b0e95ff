"""Users' text on its way to a component, which would obey a character that reverses the line."""

from typing import Any

from parsers.text import plain


def all_plain(data: Any) -> Any:
    if isinstance(data, str):
        return plain(data, lines=True)
    if isinstance(data, dict):
        return {key: all_plain(value) for key, value in data.items()}
    return list(map(all_plain, data)) if isinstance(data, list | tuple) else data
