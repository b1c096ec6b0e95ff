"""What the score pad asks of the server. It comes from a browser, so nothing is taken on trust."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from analyzer import Replay
from analyzer.calculator import Calculation
from analyzer.club.store import Club, ClubError
from analyzer.club.store.occasions import table_name
from analyzer.events import passes
from analyzer.events.clocks import LAST_HANDS, clock_of
from analyzer.events.printing import qr_code
from analyzer.learn.study import study
from analyzer.recording import changes
from analyzer.recording.choices import RuleSet
from analyzer.recording.edits import Change, ClashError, Enter, Id, Scores, edited
from analyzer.recording.entries import EntryError, score_winner, seated
from analyzer.recording.picked import Picked, winning_kinds
from analyzer.recording.sheet import Sheet, finish, play, position_of
from analyzer.replaying import family_for
from dashboards.components.scorepad import menus, shown
from dashboards.components.scorepad.positions import Placed, studied
from dashboards.components.web import Json
from parsers import PaifuError
from parsers.messages import msg, sentence
from parsers.model.rules import Rules
from parsers.model.tiles import NAMES

_R = TypeVar("_R")


class Trial(Struct):
    """What is on the screen and not yet confirmed: a hand, some tiles of it, or the game's end."""

    change: Enter | None = None
    picking: bool = False  # the tiles of the change's one winner are being tapped
    scores: Scores | None = None  # for the end, which is meant where there is no change


class GameRequest(Struct):
    draft: Id | None = None  # None asks for the list of games
    unsent: Annotated[tuple[Change, ...], Meta(max_length=100)] = ()
    trial: Trial | None = None


def about_game(club: Club, request: Json, link: Callable[[str], str] | None = None) -> Json:
    """Make the request's changes, and say how the game stands. It is safe to ask again."""
    return answered(request, GameRequest, lambda asked: _for_the_organiser(club, asked, link))


def about_table(club: Club, draft: str, request: Json) -> Json:
    """The same for a table's own link, whatever game the request names."""
    guard = partial(passes.check_change, club, draft)

    def answer(asked: GameRequest) -> Json:
        if asked.draft != draft:
            return {"error": msg("This link is for another game.")}
        try:
            told = _game(club, draft, asked, guard)
        except ClubError as error:
            told = _game(club, draft, GameRequest(draft)) | {"error": sentence(error.message)}
        return told | {"closed": not passes.is_open(club, draft)}

    return answered(request, GameRequest, answer)


def about_tiles(sets: dict[str, RuleSet], request: Json) -> Json:
    return answered(request, Placed, lambda asked: _calculator(sets, asked))


def answered(request: Json, kind: type[_R], answer: Callable[[_R], Json]) -> Json:
    try:
        asked = msgspec.convert(request, kind)
    except (msgspec.ValidationError, UnicodeError):
        return {"error": msg("Paifu did not understand the request. Reload the page.")}
    try:
        return dict(msgspec.to_builtins(answer(asked), enc_hook=str))
    except PaifuError as error:
        return {"error": str(error)}


def _for_the_organiser(club: Club, asked: GameRequest, link: Callable[[str], str] | None) -> Json:
    if asked.draft is None:
        return {"lobby": _lobby(club)}
    answer = _game(club, asked.draft, asked)
    if link and passes.is_open(club, asked.draft):
        address = link(asked.draft)
        answer["code"] = {"link": address, "picture": qr_code(address)}
    return answer


def _in_event(club: Club, draft: str) -> Json | None:
    if (place := passes.place_of(club, draft)) is None:
        return None
    about, clock = place.event.about, clock_of(club, place.round)
    is_timed = about.minutes and not place.round.confirmed
    return {
        "title": table_name(place.round.number, place.table),
        "left": clock.left(about.minutes, draft) if is_timed else None,
        "running": bool(clock.since),
        "rule": LAST_HANDS[about.last_hands],
    }


def _game(club: Club, draft: str, asked: GameRequest, guard: changes.Guard | None = None) -> Json:
    done, refusal = changes.apply_changes(club, draft, asked.unsent, guard)
    answer: Json = {"done": done, "event": _in_event(club, draft)}
    if refusal:
        answer["refusal"] = refusal._asdict() | {"message": sentence(refusal.message)}
    if (sheet := changes.load_sheet(club, draft)) is None:
        return answer
    game = play(sheet)
    answer |= {"game": shown.game_in_progress(sheet, game), "menu": menus.entry_menu(game.rules)}
    if sheet.ended == "saved":
        ended = finish(sheet, sheet.scores)
        answer["saved"] = shown.saved_standing(ended, changes.counted_game(club, draft))
    if asked.trial and not refusal:
        answer["trial"] = _tried(sheet, game, asked.trial)
    return answer


def _lobby(club: Club) -> Json:
    sheets = changes.unfinished(club)
    at_tables = (player for sheet in sheets.values() for player in sheet.players)
    members = (member.name for member in club.members.all())
    return {
        "members": list(dict.fromkeys([*members, *at_tables])),
        "games": [{"draft": key} | shown.in_the_lobby(sheet) for key, sheet in sheets.items()],
    }


def _tried(sheet: Sheet, game: Replay, trial: Trial) -> Json:
    try:
        if (change := trial.change) is None:
            return {"standing": shown.standing(finish(sheet, trial.scores))}
        entry = seated(change.entry, sheet.order)
        for winner in entry.wins:
            if trial.picking and winner.tiles:
                start = position_of(sheet, game, change.after)
                score = partial(score_winner, entry, winner, game.rules, start)
                return _picked(winner.tiles, game.rules, score)
        sheet = edited(sheet, change)
        return {"game": shown.game_in_progress(sheet, play(sheet))}
    except ClashError as error:
        return {"clash": sentence(error.message)}
    except EntryError as error:
        return {"refusal": sentence(error.message)}


def _calculator(sets: dict[str, RuleSet], asked: Placed) -> Json:
    if asked.rules not in sets:
        return {"error": msg("Those rules are no longer on offer. Reload the page.")}
    rules = sets[asked.rules].rules

    if asked.tiles.missing > 1:
        return {"trial": {}}
    try:
        link, scored = asked.link(rules), None if asked.tiles.missing else asked.scored(rules)
        if scored and scored.value:
            return {"link": link, "trial": shown.calculation(scored)}
        found = study(asked.typed(rules), family_for(rules))
    except PaifuError as error:
        return {"trial": _refused(error)}
    waits = [NAMES[split.wait.tile] for split in found.hand.waits] if found.hand else []
    return {"link": link, "trial": {"study": studied(found), "waits": waits}}


def _refused(error: PaifuError) -> Json:
    return {"refusal": str(sentence(error.message)).replace("_", " ")}


def _picked(tiles: Picked, rules: Rules, score: Callable[[], Calculation]) -> Json:
    try:
        if tiles.missing > 0:
            return {"waits": [NAMES[kind] for kind in winning_kinds(tiles, rules)]}
        return shown.calculation(score())
    except PaifuError as error:
        return _refused(error)
