"""What our browser components share: their files, the line to Python, and a few scripts."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
