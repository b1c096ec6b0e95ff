"""The components' files. Paths start at `components/`, and there is no build step."""

import posixpath
import re
from functools import cache
from importlib.resources import files

_COMPONENTS = files("dashboards.components")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)


@cache
def asset(path: str) -> str:
    return (_COMPONENTS / path).read_text(encoding="utf-8")


@cache
def styles(folder: str) -> str:
    """What all components share, and then the folder's style sheets by name."""
    names = sorted(file.name for file in (_COMPONENTS / folder).iterdir())
    sheets = (asset(f"{folder}/{name}") for name in names if name.endswith(".css"))
    return "\n".join([asset("web/base.css"), *sheets])


@cache
def script(entry: str) -> str:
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
