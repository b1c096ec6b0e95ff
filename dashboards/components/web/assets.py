"""The components' files. Paths start at `components/`, and there is no build step."""

import json
import posixpath
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from streamlit.components.v2 import component

from parsers.messages import AFTER_CONTEXT, ENGLISH, catalogue, language

_COMPONENTS = files("dashboards.components")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)


def mountable(entry: str, *, css: str | None = None, html: str | None = None) -> Callable[..., Any]:
    """The component whose script starts at `entry`, in the reader's language."""
    # Streamlit keeps one script under each name, for all visitors.
    name = re.sub(r"\W", "_", f"paifu_{entry}_{language()}")
    return component(name, html=html, css=css, js=script_catalogue(language()) + script(entry))


@cache
def script_catalogue(language: str) -> str:  # English: JavaScript
    """What `web/messages.js` needs of a language."""
    if language == ENGLISH:
        return ""
    known, texts = catalogue(language), {}
    for entry in known:
        if any(path.endswith(".js") for path, _ in entry.locations) and not entry.fuzzy:
            text = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms = [entry.string] if isinstance(entry.string, str) else entry.string or []
            key = f"{entry.context}{AFTER_CONTEXT}{text}" if entry.context else text
            texts[key] = [form or None for form in forms]
    form = f"(n) => Number({known.plural_expr})"  # gettext writes it in C, which is JavaScript too
    given = json.dumps({"language": language, "texts": texts}, ensure_ascii=False)
    return f"const CATALOGUE = {{ ...{given}, form: {form} }};\n"


@cache
def asset(path: str) -> str:
    return (_COMPONENTS / path).read_text(encoding="utf-8")


@cache
def styles(*folders: str) -> str:
    """What all components share, and then each folder's style sheets by name."""
    sheets = (
        asset(f"{folder}/{name}")
        for folder in folders
        for name in sorted(file.name for file in (_COMPONENTS / folder).iterdir())
        if name.endswith(".css")
    )
    return "\n".join([asset("web/base.css"), *sheets])


@cache
def script(entry: str) -> str:  # English: JavaScript
    """A module with all that it imports, as the one module that a component takes.

    Each imported module keeps a scope of its own. Imports are by name, and never in a circle.
    """
    modules: dict[str, str] = {}

    def linked(path: str) -> str:
        def link(found: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            if target not in modules:
                source = linked(target)
                exports = ", ".join(_EXPORT.findall(source))
                modules[target] = (
                    f"(() => {{\n{_EXPORT.sub('', source)}\nreturn {{ {exports} }};\n}})()"
                )
            return f'const {found[1]} = modules["{target}"];'

        return _IMPORT.sub(link, asset(path))

    main = linked(entry)
    definitions = (f'modules["{path}"] = {source};' for path, source in modules.items())
    return "\n".join(["const modules = {};", *definitions, main])
