"""`paifu rules`"""

from typing import Annotated

import typer

from analyzer.cli.options import AsJson
from analyzer.cli.output import print_json
from parsers import load_rules
from parsers.model.rules.house import to_toml
from parsers.model.rules.presets import PRESETS, SANMA_SUFFIX, TITLES


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help="A preset or a TOML file.")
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
        print(
            f"\nAdd {SANMA_SUFFIX} to a riichi name for three players, as in tenhou{SANMA_SUFFIX}."
        )
        print("`paifu rules NAME` prints a rule set's settings.")
