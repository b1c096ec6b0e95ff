"""`paifu rules`"""

from typing import Annotated

import typer

from analyzer.cli.options import AsJson
from analyzer.cli.output import print_json
from parsers import load_rules
from parsers.house_rules import to_toml
from parsers.messages import msg, tr
from parsers.model.rules.presets import PRESETS, SANMA_SUFFIX, TITLES


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help=msg("A preset or a TOML file."))
    ] = None,
    json: AsJson = False,
) -> None:
    """List the rule sets, or print every setting of one as a start for your house rules."""
    chosen = list(PRESETS.values()) if name is None else [load_rules(name).rules]
    if json:
        for settings in chosen:
            print_json(settings)
    elif name is not None:
        print(to_toml(chosen[0]), end="")
    else:
        for preset in PRESETS:
            print(f"{preset:<14}{TITLES[preset]}")
        print()
        print(
            tr(
                "Add {sanma_suffix} to a riichi name for three players, as in "
                "tenhou{sanma_suffix}.",
                sanma_suffix=SANMA_SUFFIX,
            )
        )
        print(tr("`paifu rules NAME` prints a rule set's settings."))
