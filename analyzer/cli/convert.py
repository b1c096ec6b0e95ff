"""`paifu convert`"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

import parsers
from analyzer.cli.options import Force, RulesName
from analyzer.files.outputs import Output
from analyzer.replaying import completed, replay
from parsers.formats.registry import WRITERS
from parsers.messages import msg

Format = StrEnum(msg("Format"), {name: name for name in WRITERS})  # type: ignore[misc]


def convert(
    file: Annotated[str, typer.Argument(metavar="FILE", help=msg("One game, in any format."))],
    to: Annotated[
        Format, typer.Option(case_sensitive=False, help=msg("The format to write."))
    ] = Format["paifu"],
    output: Annotated[
        str,
        typer.Option("--output", "-o", metavar="OUT", help=msg("The file to write; - prints it.")),
    ] = "-",
    rules: RulesName = None,
    force: Force = False,
) -> None:
    """Rewrite a game in our own JSON, for Mortal (mjai) or for Tenhou's viewer."""
    record = parsers.read(file)
    if rules is not None:
        record = parsers.load_rules(rules).apply(record)
    if not WRITERS[to].lossless:
        record = completed(replay(record))
    if output == "-":
        sys.stdout.buffer.write(parsers.dumps(record, to))
    else:
        Output(output, force, inputs=(file, rules)).write(parsers.dumps(record, to))
