"""Our own JSON: readable, typeable and exact. docs/json-format.md describes it."""

from parsers.model.words import fold

VERSION = 1


def is_ours(document: object) -> bool:
    """Whether it is meant as our format, so that a forgotten version gets a useful message."""
    if not isinstance(document, dict):
        return False
    keys = {fold(key) for key in document}
    return not keys & {"type", "log"} and ("paifu" in keys or {"players", "rules"} <= keys)
