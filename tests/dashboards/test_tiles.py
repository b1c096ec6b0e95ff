import re
from importlib.resources import files
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from dashboards.components.tiles import tile_css

FACES = files("dashboards.components.tiles") / "faces"
NAMES = [
    *(f"{rank}{suit}" for suit in "mps" for rank in range(10)),
    *(f"{rank}z" for rank in range(1, 8)),
    *(f"{rank}f" for rank in range(1, 9)),
]
SHAPES = {"svg", "defs", "g", "use", "path", "circle", "ellipse", "rect"}


def source(name):
    return (FACES / f"{name}.svg").read_text(encoding="utf-8")


def elements(svg):
    return [(node.tag, node.attrib) for node in ElementTree.fromstring(svg).iter()]


def test_there_are_45_faces():
    found = {face.name for face in FACES.iterdir() if face.name.endswith(".svg")}
    assert found == {f"{name}.svg" for name in NAMES}
    assert len(found) == 45


def test_faces_differ_in_shape_and_not_just_colour():
    shapes = {str(elements(re.sub(r'"#[0-9a-f]{6}"', '""', source(name)))) for name in NAMES}
    assert len(shapes) == len(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_face_needs_no_font_or_other_file(name):
    nodes = elements(source(name))
    assert nodes[0][1]["viewBox"] == "0 0 300 400"
    assert {tag.removeprefix("{http://www.w3.org/2000/svg}") for tag, _ in nodes} <= SHAPES
    links = {value for _, attrs in nodes for key, value in attrs.items() if key.endswith("href")}
    assert links == {f"#{attrs['id']}" for _, attrs in nodes if "id" in attrs}
    assert "url(" not in source(name)


@pytest.mark.parametrize("name", NAMES)
def test_a_face_has_a_class_with_its_drawing_and_an_index(name):
    (uri,) = re.findall(rf'\.t-{name}::before {{[^"]*"data:image/svg\+xml,([^"#]+)"', tile_css())
    assert elements(unquote(uri)) == elements(source(name))
    assert re.search(rf"\.t-{name}[, ].*--tile-index:", tile_css())


def test_the_style_sheet_is_small_and_safe_to_inline():
    assert len(tile_css()) < 150_000
    assert "<" not in tile_css()
