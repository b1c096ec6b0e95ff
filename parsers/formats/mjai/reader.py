"""Read mjai logs: the original server's, Mortal's, mjai-reviewer's and their three-player forks."""

from collections.abc import Iterator

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.mjai import messages
from parsers.formats.mjai.hands import HandBuilder
from parsers.formats.shared import rule_guesses
from parsers.formats.shared.checks import limit_games, limit_hands, located, per_seat_if_given
from parsers.formats.shared.indicators import indicators_due, with_indicators
from parsers.formats.shared.paifu_key import stamped
from parsers.messages import msg
from parsers.model.events import Discard, Indicator, Points, Win
from parsers.model.record import Games, Hand, Record
from parsers.model.rules import Length
from parsers.model.rules.presets import MAHJONG_SOUL, TENHOU
from parsers.model.tiles import HIDDEN

Numbered = tuple[int, messages.Message]

_GAME_TYPES = {"one_kyoku": Length.ONE_HAND, "tonpu": Length.EAST, "tonnan": Length.EAST_SOUTH}
_FIRST_HANDS = {0: Length.EAST_SOUTH, 4: Length.EAST}


def read_games(documents: list[object], _name: str) -> Games:
    records: Games = []
    for game in _games(documents):
        records.append(_record(game))
        limit_games(len(records))
    if not records:
        raise ReadError(msg('this mjai log has no hand: there is no "start_kyoku" message'))
    return records


def _games(documents: list[object]) -> Iterator[list[Numbered]]:
    """The messages of each game that got as far as a deal."""
    game: list[Numbered] = []
    for number, value in enumerate(documents, 1):
        try:
            message = messages.message_in(value)
        except ReadError as error:
            raise located(error, msg("message {number}", number=number)) from None
        if isinstance(message, messages.StartGame):
            if not _is_empty(game):
                yield game
            game = []
        if message is not None:
            game.append((number, message))
    if not _is_empty(game):
        yield game


def _is_empty(game: list[Numbered]) -> bool:
    return not any(isinstance(one, messages.StartHand | messages.Move) for _, one in game)


def _record(game: list[Numbered]) -> Record:
    stream = [message for _, message in game]
    start = stream[0] if isinstance(stream[0], messages.StartGame) else messages.StartGame()
    seats = _seats(stream)
    names = [one or "" for one in start.names or ()]
    remarks: list[str] = []
    hands = _hands(game, seats, start.aka_flag is not False, remarks)
    end = next((one for one in stream if isinstance(one, messages.EndGame)), None)
    final_scores = per_seat_if_given(end.scores, seats) if end else None
    if start.paifu is None:
        if not any(isinstance(one, messages.Dora) for one in stream):
            hands = [*map(_with_hidden_indicators, hands)]
        after = [*(hand.scores for hand in hands[1:]), final_scores]
        hands = [*map(_with_scores_after, hands, after)]
    record = Record(
        rules=rule_guesses.for_seats(TENHOU, seats),
        players=tuple((names + [""] * seats)[:seats]),
        hands=tuple(hands),
        finished=True if end else None,
        final_scores=final_scores,
        remarks=tuple(dict.fromkeys(remarks)),
    )
    return _with_guesses(record, start) if start.paifu is None else stamped(record, start.paifu)


def _seats(stream: list[messages.Message]) -> int:
    """Three-player forks either drop the fourth seat, or keep one that has nothing."""
    deals = [one for one in stream if isinstance(one, messages.StartHand)]
    if any(isinstance(one, messages.Action) and one.actor == 3 for one in stream) or not deals:
        return 3 if deals and len(deals[0].tehais) == 3 else 4
    fourth_hand = set(deals[0].tehais[3]) if len(deals[0].tehais) == 4 else set()
    fourth_score = (deals[0].scores or [])[3:]
    has_north_calls = any(isinstance(one, messages.Nukidora) for one in stream)
    placeholder = len(fourth_hand) == 1 and (fourth_score == [0] or has_north_calls)
    return 3 if placeholder or not fourth_hand else 4


def _hands(game: list[Numbered], seats: int, red_fives: bool, remarks: list[str]) -> list[Hand]:
    builders: list[HandBuilder] = []
    playing = over = False
    for number, message in game:
        try:
            if isinstance(message, messages.StartHand):
                if over:
                    raise ReadError(msg('a hand is dealt after "end_game"'))
                builders.append(HandBuilder(message, seats, red_fives, remarks))
                limit_hands(len(builders))
                playing = True
            elif isinstance(message, messages.Move):
                if not playing:
                    raise ReadError(msg('a move comes with no "start_kyoku" before it'))
                builders[-1].add(message)
            elif isinstance(message, messages.Failure):
                remarks.append(
                    msg("The server reported an error: {message}", message=message.message[:200])
                )
            else:
                playing, over = False, over or isinstance(message, messages.EndGame)
        except ReadError as error:
            raise located(error, msg("message {number}", number=number)) from None
    first, *rest = (builder.hand() for builder in builders)
    return [_with_first_scores(first, builders[0].worked_back()), *rest]


def _with_first_scores(hand: Hand, scores: Points | None) -> Hand:
    """The original server gives no scores with a deal, so the first are worked back."""
    opening = not (hand.wind or hand.dealer or hand.honba)
    # Unequal scores at a game's start mean a wrong payment, which must be found.
    if hand.scores or not scores or (opening and len(set(scores)) > 1):
        return hand
    return replace(hand, scores=scores)


def _with_hidden_indicators(hand: Hand) -> Hand:
    """For programs that never tell of a kan's indicator."""
    hidden = (HIDDEN,) * sum(indicators_due(hand.events, at_once=False))
    return replace(hand, events=tuple(with_indicators(hand.events, hidden, at_once=False)))


def _with_scores_after(hand: Hand, scores: Points | None) -> Hand:
    """Where a win gives neither all its dora nor its payment, the next scores tell its worth."""
    *moves, last = hand.events
    if not isinstance(last, Win) or last.deltas or last.scores:
        return hand
    blind = {move.seat for move in moves if isinstance(move, Discard) and move.riichi}
    wins = (event for event in hand.events if isinstance(event, Win))
    if Indicator(HIDDEN) in moves or any(win.seat in blind and not win.ura for win in wins):
        return replace(hand, events=(*moves, replace(last, scores=scores)))
    return hand


def _with_guesses(record: Record, start: messages.StartGame) -> Record:
    rules = rule_guesses.for_seats(TENHOU, len(record.players))
    if not start.aka_flag:
        rules = replace(rules, red_fives=rule_guesses.red_fives_shown(record))
    length = _GAME_TYPES.get(start.gametype or "")
    if length is None and start.kyoku_first is not None:
        length = _FIRST_HANDS.get(start.kyoku_first)
    # mjai-reviewer ends an excerpt with "end_game" too, so a stated length proves nothing.
    record = rule_guesses.with_open_settings(record, rules, ("length", "start_points", "uma"))
    if length is not None:
        record = replace(record, rules=replace(record.rules, length=length))
    return rule_guesses.with_alternatives(
        record, rule_guesses.common_doubts(record), [MAHJONG_SOUL]
    )
