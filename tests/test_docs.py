"""The manual's examples run, its links lead somewhere, and it says what the code has."""

import re
import shlex
import shutil

import pytest

import analyzer
import parsers
from analyzer.review.names import HONG_KONG_REASONS, RIICHI_REASONS
from docs import generate
from tests.cli.run import paifu
from tests.conftest import ROOT

pytestmark = pytest.mark.slow

DOCS = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS]
REFERENCE = ROOT / "docs" / "reference"


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """Each Python block and each command, in the order of the page."""
    for language, body in re.findall(r"```(python|console)\n(.*?)```", text_of(page), re.DOTALL):
        if language == "python":
            yield language, body
        else:
            yield from (("paifu", each) for each in re.split(r"(?m)^\$ paifu ", body)[1:])


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_logs", tmp_path / "sample_logs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PAIFU_CLUB", str(tmp_path / "default.sqlite"))
    names = {}
    for language, example in examples(page):
        if language == "python":
            exec(example, names)
        else:
            command, *shown = example.splitlines()
            run = paifu(*shlex.split(command))
            assert run.status == (1 if "furiten-ron" in command else 0), (command, run.err)
            for line in shown:  # the coach's figures may differ a little between processors
                wanted, found = (re.sub(r"[\d\s]+", " ", text) for text in (line, run.out))
                assert wanted.removesuffix("...").strip() in found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in DOCS]
    assert [path for path in paths if f"({path})" not in text_of(PAGES[0])] == []


def test_every_picture_is_shown():
    manual = "".join(map(text_of, PAGES))
    pictures = (ROOT / "docs" / "images").iterdir()
    assert [each.name for each in pictures if f"images/{each.name})" not in manual] == []


def test_the_files_that_the_manual_and_the_source_name_exist():
    source = [
        file
        for package in ("analyzer", "dashboards", "parsers", "sample_logs")
        for file in (ROOT / package).rglob("*.py")
    ]
    pages = re.findall(r"docs/[\w/-]+\.md", "".join(map(text_of, source)))
    files = re.findall(
        r"`((?:analyzer|benchmarks|dashboards|parsers|sample_logs|tests)/[\w/.-]+)",
        "".join(map(text_of, DOCS)),
    )
    assert pages and files
    assert [path for path in pages + files if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_generated_parts_are_fresh(page):
    assert text_of(page) == generate.renewed(text_of(page)), "run `python -m docs.generate`"


def test_every_generated_part_is_on_one_page():
    asked = re.findall(r"<!-- generated: (.*) -->", "".join(map(text_of, DOCS)))
    assert sorted(asked) == sorted(generate.BLOCKS)


def test_a_setting_without_a_meaning_is_named(monkeypatch):
    monkeypatch.delitem(generate.MEANINGS["riichi"], "kiriage")
    with pytest.raises(ValueError, match="kiriage"):
        generate.renewed(text_of(REFERENCE / "riichi.md"))


def test_only_real_settings_are_marked_as_assumed():
    for name, assumed in generate.MEANINGS["assumed"].items():
        rules = parsers.preset(name)
        fan = getattr(rules, "fan", None)
        assert [key for key in assumed if not (hasattr(rules, key) or hasattr(fan, key))] == []


def test_public_names_and_reasons_for_danger_are_described():
    api, review = text_of(REFERENCE / "python.md"), text_of(REFERENCE / "review.md")
    assert [name for name in (*parsers.__all__, *analyzer.__all__) if name not in api] == []
    assert [
        reason for reason in (*RIICHI_REASONS, *HONG_KONG_REASONS) if f"`{reason}`" not in review
    ] == []
