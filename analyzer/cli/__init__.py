"""The `paifu` command. Each command is thin, and imports what is slow only when it runs."""

from analyzer.cli.app import main

__all__ = ["main"]
