"""Reading our JSON, whether Paifu wrote it or a person typed it."""

from collections.abc import Callable
from typing import Any

from parsers.errors import ReadError, RulesError
from parsers.formats.paifu import VERSION
from parsers.formats.paifu.context import Context
from parsers.formats.paifu.game import GAME
from parsers.formats.paifu.values import WHOLE, read_at, wrong
from parsers.formats.shared.checks import each_game
from parsers.house_rules import RuleChoice, choose_rules
from parsers.messages import msg
from parsers.model.record import Games, Record
from parsers.model.rules import RiichiRules, Rules
from parsers.model.rules.presets import preset
from parsers.model.rules.settings import SettingError, read_changes, with_changes
from parsers.model.spelling import fold, quote

Document = dict[str, Any]

# When VERSION rises, the step from the version before is added at the end.
MIGRATIONS: tuple[Callable[[Document], Document], ...] = ()


def read_games(documents: list[object], name: str) -> Games:
    return each_game(documents, lambda document, _: read(document), name)


def read(document: object) -> Record:
    entries = GAME.entries(_up_to_date(document))
    rules = _read_rules(entries.get("rules"), entries.get("players"))
    values = GAME.read(entries, Context(rules.seats))
    del values["paifu"]
    values.pop("$schema", None)
    values["rules"] = rules
    values["other_rules"] = tuple(
        _other_rules(rules, changes, f"other_rules[{number}]")
        for number, changes in enumerate(values.get("other_rules", ()))
    )
    return Record(**values)


def _up_to_date(document: object) -> Document:
    if not isinstance(document, dict):
        raise wrong(msg("a game in {{curly brackets}}"), document)
    typed = next((value for key, value in document.items() if fold(key) == "paifu"), None)
    if typed is None:
        raise ReadError(
            msg('is missing. Start the game with "paifu": {version}', version=VERSION), "paifu"
        )
    version = read_at("paifu", WHOLE, typed, Context())
    if version > VERSION:
        raise ReadError(
            msg(
                "this game is in version {version} of the format, and this Paifu reads up to "
                "version {other_version}. Update Paifu",
                version=quote(version),
                other_version=VERSION,
            ),
            "paifu",
        )
    if version < 1:
        raise wrong(msg("the format's version, {version}", version=VERSION), typed).within("paifu")
    for migrate in MIGRATIONS[version - 1 :]:
        document = migrate(document)
    return document


def _read_rules(typed: object, players: object) -> Rules:
    if typed is None:
        raise ReadError(msg('is missing. Name a rule set, such as "tenhou" or "ema"'), "rules")
    if not isinstance(typed, str | dict):
        raise wrong(msg("a rule set's name, or an object with settings"), typed).within("rules")
    settings = {"preset": typed} if isinstance(typed, str) else typed
    three = isinstance(players, list | dict) and len(players) == 3
    try:
        choice = choose_rules(settings)
        if three and "seats" not in dict(choice.changes) and _has_sanma(choice):
            choice = choose_rules({**settings, "seats": 3})
        return choice.rules
    except RulesError as error:
        raise _at(error, "rules") from None


def _has_sanma(choice: RuleChoice) -> bool:
    return isinstance(preset(choice.preset), RiichiRules)


def _other_rules(rules: Rules, changes: object, place: str) -> Rules:
    if not isinstance(changes, dict):
        raise wrong(msg("an object with the settings that differ"), changes).within(place)
    try:
        return with_changes(rules, read_changes(type(rules), changes))
    except RulesError as error:
        raise _at(error, place) from None


def _at(error: RulesError, place: str) -> ReadError:
    if isinstance(error, SettingError):
        return ReadError(error.cause, f"{place}.{error.setting}")
    return ReadError(error.message, place)
