"""The manual's examples run, its links lead somewhere, and it names all that is public."""

import re
import shlex
import shutil

import pytest

import analyzer
import parsers
from analyzer.cli.app import command_names
from tests.cli.run import paifu
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """Each Python block and each command, in the order of the page."""
    for language, body in re.findall(r"```(python|console)\n(.*?)```", text_of(page), re.DOTALL):
        if language == "python":
            yield language, body
        else:
            yield from (("paifu", line) for line in re.findall(r"^\$ paifu (.*)", body, re.M))


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_logs", tmp_path / "samples")
    monkeypatch.chdir(tmp_path / "samples")
    monkeypatch.setenv("PAIFU_CLUB", str(tmp_path / "default.sqlite"))
    names = {}
    for language, example in examples(page):
        if language == "python":
            exec(example, names)
        else:
            run = paifu(*shlex.split(example))
            assert run.status == (1 if "furiten-ron" in example else 0), (example, run.err)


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
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_all_that_is_public_is_described():
    api, commands = (text_of(ROOT / "docs" / page) for page in ("python-api.md", "command-line.md"))
    assert [name for name in (*parsers.__all__, *analyzer.__all__) if name not in api] == []
    assert [name for name in command_names() if not re.search(rf"paifu \[?{name}", commands)] == []
