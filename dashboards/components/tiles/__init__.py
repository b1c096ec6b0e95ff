"""Tile artwork: one SVG per face in faces/, and the CSS that sets a face on an ivory body."""

import re
from functools import cache
from importlib.resources import files
from urllib.parse import quote


@cache
def tile_css() -> str:
    """Return the self-contained style sheet that draws `<span class="tile t-5m">`."""
    folder = files(__name__)
    rules = [(folder / "tiles.css").read_text(encoding="utf-8")]
    for face in sorted((folder / "faces").iterdir(), key=lambda face: face.name):
        if face.name.endswith(".svg"):
            name = face.name.removesuffix(".svg")
            uri = _data_uri(face.read_text(encoding="utf-8"))
            rules.append(f'.t-{name}::before {{ background-image: url("{uri}"); }}')
    return "\n".join(rules)


def _data_uri(svg: str) -> str:
    # Angle brackets are escaped too: HTML sanitisers drop a <style> that seems to hold markup.
    compact = re.sub(r"<!--.*?-->|\n\s*", "", svg).replace('"', "'")
    return "data:image/svg+xml," + quote(compact, safe=" '/:=(),")
