"""Finds the marked messages in the source, and the sentences that should be marked and are not.

`python -m tests.marking [PATH...]` lists what is wrong. English that no person reads in their own
language (a format's keywords, say) is excused by the comment `English: why`, on the first line of
its statement or on its own line, or for a whole file on a line that starts `# All English: `.
"""

import ast
import re
import sys
from pathlib import Path
from string import Formatter

import typer.main
from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from analyzer.cli.app import app

ROOT = Path(__file__).parent.parent
PACKAGES = ("analyzer", "dashboards", "parsers", "sample_logs")
MARKS = {
    **dict.fromkeys(("msg", "tr")),
    **dict.fromkeys(("msg_n", "tr_n", "trN"), (1, 2)),
    **dict.fromkeys(("msg_in", "trIn"), ((1, "c"), 2)),
}
_EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_PROSE = re.compile(
    r"(?:^|[\s(“\"'])[A-Za-z][a-z’']*[,.:]? [a-z]{2,}\b|^[A-Z][a-z]{2,}\b(?![-\w])"
    r"|(?:^|[\s(])(?!paifu)[a-z]{2,} (?:x|\d+%)(?!\w)"  # x stands for what is filled in
)
_CODE = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|CREATE|REPLACE|PRAGMA|WHERE|FROM|JOIN|AND|ORDER|ALTER|DROP)\b"
    r"|<style|!important|\(\?[:=!a-z<]"
)
_FOR_PROGRAMMERS = {"AssertionError", "NotImplementedError", "RuntimeError", "TypeError", "TypeVar"}
_EXCUSED = re.compile(r"(#|//) English: \w")
_JS_TEXT = re.compile(
    r"""(?s:/\*.*?\*/)|//.*|\btr(?:N|In)?\(\s*(?:(?:"[^"\n]*"|'[^'\n]*'),?\s*)+"""
    r"""|/(?:[^/\s\\]|\\.)+/g?|"([^"\n]*)"|'([^'\n]*)'|`([^`]*)`"""
)
_KEYS = re.compile(r"Enter|Escape|Home|End|Tab|Backspace|(Arrow|Page)\w+")


def sources(paths=PACKAGES):
    for path in (ROOT / each for each in paths):
        found = sorted(path.rglob("*")) if path.is_dir() else [path]
        yield from (file for file in found if file.suffix in _EXTRACTORS)


def extracted(paths=PACKAGES):
    """Every marked message, as a catalogue with nothing translated."""
    known = Catalog("en")
    options = {"parse_template_string": True, "silent": "false"}
    for file in sources(paths):
        found = extract_from_file(_EXTRACTORS[file.suffix], file, MARKS, options=options)
        for line, text, _, context in found:
            known.add(text, locations=[(file.relative_to(ROOT).as_posix(), line)], context=context)
    for text in _command_help(typer.main.get_command(app)) if "analyzer" in paths else ():
        known.add(text, locations=[("analyzer/cli/app.py", 1)])
    return known


def _command_help(command):
    """Typer takes it from docstrings."""
    yield command.help
    for each in getattr(command, "commands", {}).values():
        yield from _command_help(each)


def faults(file):
    text = file.read_text(encoding="utf-8")
    find = {".py": in_python, ".js": in_script, ".html": in_template}[file.suffix]
    return [f"{file.relative_to(ROOT)}:{line}: {what}" for line, what in sorted(find(text))]


def _is_prose(text):
    bare = re.sub(r"<[^<>]*>", "", text)
    return bool(_PROSE.search(bare)) and not _CODE.search(text)


def in_python(text):
    lines = text.split("\n")
    excused = re.search(r"^# All English: \w", text, re.MULTILINE)

    def visit(node, excused):
        if hasattr(node, "lineno") and _EXCUSED.search(lines[node.lineno - 1]):
            excused = True
        children = ast.iter_child_nodes(node)
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Assert():
                return
            case ast.Assign(targets=[ast.Name(id="__all__")]):
                return
            case ast.Call(func=ast.Name(id=name)) if name in _FOR_PROGRAMMERS:
                return
            case ast.Call(func=ast.Name(id=name)) if name in MARKS:
                yield from ((node.lineno, what) for what in _badly_marked(name, node))
                children = [*node.args[2:], *node.keywords]
            case ast.JoinedStr():
                whole = "".join(
                    p.value if isinstance(p, ast.Constant) else "x" for p in node.values
                )
                if _is_prose(whole) and not excused:
                    yield node.lineno, f"unmarked: {whole[:60]}"
                calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
                if any(getattr(call, "id", "") in MARKS for call in calls):
                    yield node.lineno, "a message inside an f-string is not extracted"
                children = [
                    part.value for part in node.values if not isinstance(part, ast.Constant)
                ]
            case ast.Constant(value=str(words)) if _is_prose(words) and not excused:
                yield node.lineno, f"unmarked: {words[:60]}"
        for field in ("annotation", "returns"):  # only a call in one, as to Typer, holds words
            if annotation := getattr(node, field, None):
                calls = [each for each in ast.walk(annotation) if isinstance(each, ast.Call)]
                children = [child for child in children if child is not annotation] + calls[:1]
        for child in children:
            yield from visit(child, excused)

    return list(visit(ast.parse(text), bool(excused)))


def _badly_marked(name, call):
    """A slip here would show only when that one message is needed."""
    texts = call.args[: 1 if MARKS[name] is None else 2]
    if not all(isinstance(text, ast.Constant) for text in texts):
        yield "a message must be written out, or no translator sees it"
        return
    given = {keyword.arg for keyword in call.keywords}
    used = {field for text in texts for _, field, _, _ in Formatter().parse(text.value)} - {None}
    if name.endswith("_n"):
        used -= {"n"}
    if used - given if None not in given else any(not field.isidentifier() for field in used):
        yield f"no argument for {', '.join(sorted(used - given))}"
    elif None not in given and given - used:
        yield f"no place for {', '.join(sorted(given - used))}"


def in_script(text):
    lines = text.split("\n")
    for found in _JS_TEXT.finditer(text):
        words = found[1] or found[2] or found[3] or ""
        line = text.count("\n", 0, found.start()) + 1
        inside = re.findall(r"\$\{(.*?)\}(?![^$]*\})", words) if found[3] else []
        words = re.sub(r"\$\{.*?\}(?![^$]*\})", "x", words)
        prose = _is_prose(words) and not _KEYS.fullmatch(words)
        if (prose or any(any(in_script(part)) for part in inside)) and not _EXCUSED.search(
            lines[line - 1]
        ):
            yield line, f"unmarked: {words[:60]}"


def in_template(text):
    """Whatever is outside tags and Jinja's brackets is shown, and so are titles and labels."""
    code = r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<!--.*?-->"
    text = re.sub(code, lambda found: "\n" * found[0].count("\n"), text, flags=re.DOTALL)
    shown = r"""(?:^|>)([^<]+)|\b(?:title|alt|aria-label|placeholder)="([^"]+)"""
    for found in re.finditer(shown, text):
        if re.search(r"(?<![&\w])[A-Za-z]{2}", words := found[1] or found[2]):
            yield text.count("\n", 0, found.end()) + 1, f"unmarked: {words.strip()[:60]}"


if __name__ == "__main__":
    for source in sources(sys.argv[1:] or PACKAGES):
        for fault in faults(source):
            print(fault.replace("\n", " "))
