"""Every figure, defined once. Commands, reports, hover texts and the manual all read this."""

from functools import partial

from analyzer.club.kinds import WITH_RIICHI
from analyzer.club.rows import GameKind
from analyzer.club.statistics.figure import Denominator, Figure, Unit
from parsers.messages import msg, msg_n

HOUOU = msg("Houou")
HOUOU_SOURCE = msg(
    "Houou values are from koba::blog's count of the 159,798 four-player East-South games "
    "played in Tenhou's top room in 2016 (blog.kobalab.net)."
)

# fmt: off
HANDS = Denominator(msg("hands"), lambda n: msg_n("{n:,} hand", "{n:,} hands", n))
WINS = Denominator(msg("wins"), lambda n: msg_n("{n:,} win", "{n:,} wins", n))
DEAL_INS = Denominator(msg("deal-ins"), lambda n: msg_n("{n:,} deal-in", "{n:,} deal-ins", n))
DECLARED = Denominator(msg("riichi hands"),
                       lambda n: msg_n("{n:,} riichi hand", "{n:,} riichi hands", n))
_GAMES = Denominator(msg("finished games"),
                     lambda n: msg_n("{n:,} finished game", "{n:,} finished games", n))
_CALLED = Denominator(msg("hands with a call"),
                      lambda n: msg_n("{n:,} hand with a call", "{n:,} hands with a call", n))
_DRAWS = Denominator(msg("draws"), lambda n: msg_n("{n:,} draw", "{n:,} draws", n))
_SUFFERED = Denominator(
    msg("opponents' self-draws"),
    lambda n: msg_n("{n:,} opponent's self-draw", "{n:,} opponents' self-draws", n))
_RIICHI_WINS = Denominator(msg("riichi wins"),
                           lambda n: msg_n("{n:,} riichi win", "{n:,} riichi wins", n))

_results = partial(Figure, group="results", denominator=_GAMES)
_hands = partial(Figure, group="hands", denominator=HANDS)
_wins = partial(Figure, group="winning", denominator=WINS)
_losses = partial(Figure, group="dealing-in", denominator=DEAL_INS)
_riichi = partial(Figure, group="riichi", denominator=DECLARED, kinds=WITH_RIICHI,
                  event="riichi_event")
_calls = partial(Figure, group="calling", denominator=_CALLED, event="call_event")

_ALL = (
    _results("average_place", msg("Average place"), tally="places", unit=Unit.HUNDREDTHS,
             definition=msg("The finishing place, averaged over finished games.")),
    _results("average_result", msg("Average result"), tally="results", unit=Unit.SIGNED_TENTHS,
             definition=msg("The game's result, averaged over finished games. In thousands with "
                            "uma and oka; net points in Hong Kong games.")),
    _results("average_score", msg("Average score"), tally="scores", unit=Unit.WHOLE,
             kinds=WITH_RIICHI,
             definition=msg("The final score before uma and oka, averaged over finished games.")),
    _results("first_rate", msg("First place"), tally="firsts",
             definition=msg("First places, as a share of finished games.")),
    _results("top_two_rate", msg("Top two"), tally="top_twos",
             definition=msg("First and second places, as a share of finished games.")),
    _results("last_rate", msg("Last place"), tally="lasts",
             definition=msg("Last places, as a share of finished games. A shared last place "
                            "counts.")),
    _results("bust_rate", msg("Bust rate"), tally="busts", kinds=WITH_RIICHI,
             definition=msg("Games ended below zero, as a share of finished games. Exactly zero "
                            "is not bust.")),

    _hands("win_rate", msg("Win rate"), tally="wins", houou=0.211,
           definition=msg("Hands won, as a share of hands. Each winner of a double ron has one "
                          "win.")),
    _hands("deal_in_rate", msg("Deal-in rate"), tally="deal_ins", houou=0.125,
           definition=msg("Hands in which another player won on one's tile, as a share of hands. "
                          "Two winners on one tile are one deal-in, and a robbed kan is one.")),
    _hands("riichi_rate", msg("Riichi rate"), tally="riichi", houou=0.170, kinds=WITH_RIICHI,
           event="riichi_event",
           definition=msg("Hands with a riichi declaration, as a share of hands. It counts even "
                          "if the declaring tile dealt in.")),
    _hands("call_rate", msg("Call rate"), tally="calls", houou=0.344, event="call_event",
           definition=msg("Hands with a set claimed from a discard, as a share of hands. A "
                          "concealed kan is not a call.")),
    _hands("draw_rate", msg("Draw rate"), tally="draws", houou=0.162, shared=True,
           definition=msg("Hands in which the wall ran out, as a share of hands. Abortive draws "
                          "and nagashi mangan are left out; the Houou value includes them.")),
    _hands("tenpai_rate", msg("Tenpai at a draw"), tally="tenpai_draws", kinds=WITH_RIICHI,
           denominator=_DRAWS,
           definition=msg("Draws ended tenpai, as a share of draws.")),
    _hands("points_per_hand", msg("Points per hand"), tally="net", unit=Unit.SIGNED,
           definition=msg("All points won and lost, averaged over hands.")),
    _hands("net_efficiency", msg("Net efficiency"), tally="traded", unit=Unit.SIGNED,
           definition=msg("Income from wins less the cost of deal-ins, averaged over hands.")),
    _hands("start_shanten", msg("Starting shanten"), tally="start_shanten", unit=Unit.HUNDREDTHS,
           houou=3.58,
           definition=msg("The shanten of the thirteen tiles dealt, averaged over hands. The "
                          "dealer's fourteenth tile is left out.")),

    _wins("average_win", msg("Average win"), tally="win_value", unit=Unit.WHOLE, houou=5647,
          definition=msg("The hand's value without honba and sticks, averaged over wins.")),
    _wins("average_income", msg("Average income"), tally="win_income", unit=Unit.WHOLE,
          kinds=WITH_RIICHI,
          definition=msg("The hand's value with honba and other players' sticks, averaged over "
                         "wins.")),
    _wins("average_han", msg("Average han"), tally="win_han", unit=Unit.HUNDREDTHS,
          kinds=WITH_RIICHI,
          definition=msg("Han with dora, averaged over wins. A yakuman counts as 13.")),
    _wins("average_fan", msg("Average fan"), tally="win_han", unit=Unit.HUNDREDTHS,
          kinds=(GameKind.HONG_KONG,),
          definition=msg("The hand's fan, averaged over wins.")),
    _wins("tsumo_rate", msg("Self-draw rate"), tally="tsumo_wins", houou=0.402,
          definition=msg("Self-drawn wins, as a share of wins.")),
    _wins("dama_rate", msg("Dama rate"), tally="dama_wins", kinds=WITH_RIICHI,
          definition=msg("Closed wins without riichi, as a share of wins.")),
    _wins("win_turn", msg("Winning turn"), tally="win_turn", unit=Unit.TENTHS,
          definition=msg("The winner's own discards plus one, averaged over wins.")),

    _losses("average_deal_in", msg("Average deal-in"), tally="deal_in_cost", unit=Unit.WHOLE,
            definition=msg("All that the discarder paid, averaged over deal-ins.")),
    _losses("deal_in_riichi_share", msg("Dealt in during riichi"), tally="deal_ins_in_riichi",
            kinds=WITH_RIICHI,
            definition=msg("Deal-ins after or with one's own riichi, as a share of deal-ins.")),
    _losses("deal_in_open_share", msg("Dealt in with an open hand"), tally="deal_ins_open",
            definition=msg("Deal-ins after a call, as a share of deal-ins.")),
    _losses("tsumo_payment_rate", msg("Opponents' self-draws"), tally="tsumo_payments", shared=True,
            denominator=HANDS,
            definition=msg("Hands that an opponent won by self-draw, as a share of hands. These "
                           "are never deal-ins.")),
    _losses("dealer_hit_rate", msg("Hit as dealer"), tally="dealer_hits", kinds=WITH_RIICHI,
            denominator=_SUFFERED,
            definition=msg("Self-draws of mangan or more suffered as dealer, as a share of "
                           "opponents' self-draws.")),

    _riichi("riichi_win_rate", msg("Wins after riichi"), tally="riichi_wins", houou=0.484,
            definition=msg("Riichi hands won, as a share of riichi hands.")),
    _riichi("riichi_deal_in_rate", msg("Deal-ins after riichi"), tally="riichi_deal_ins",
            definition=msg("Riichi hands that dealt in, as a share of riichi hands. The "
                           "declaring tile is included.")),
    _riichi("riichi_balance", msg("Riichi balance"), tally="riichi_net", unit=Unit.SIGNED,
            definition=msg("Points won and lost with sticks, averaged over riichi hands.")),
    _riichi("riichi_turn", msg("Riichi turn"), tally="riichi_turn", unit=Unit.TENTHS,
            definition=msg("The number of the declaring discard, averaged over riichi hands.")),
    _riichi("first_riichi_rate", msg("First riichi"), tally="first_riichi",
            definition=msg("Declarations before any other, as a share of riichi hands. The rest "
                           "are chasing riichi.")),
    _riichi("chased_riichi_rate", msg("Chased riichi"), tally="chased_riichi",
            definition=msg("Declarations that another one followed, as a share of riichi hands.")),
    _riichi("multi_sided_riichi_rate", msg("Multi-sided riichi"), tally="multi_sided_riichi",
            definition=msg("Declarations waiting on two or more kinds of tile, as a share of "
                           "riichi hands.")),
    _riichi("good_shape_riichi_rate", msg("Good-shape riichi"), tally="good_shape_riichi",
            definition=msg("Declarations with six or more winning tiles unseen, as a share of "
                           "riichi hands.")),
    _riichi("furiten_riichi_rate", msg("Furiten riichi"), tally="furiten_riichi",
            definition=msg("Declarations made in furiten, as a share of riichi hands. A win "
                           "passed up later is left out.")),
    _riichi("ippatsu_rate", msg("Ippatsu rate"), tally="ippatsu_wins", event="event",
            denominator=_RIICHI_WINS,
            definition=msg("Wins with ippatsu, as a share of riichi wins.")),
    _riichi("ura_rate", msg("Ura dora rate"), tally="ura_wins", event="event",
            denominator=_RIICHI_WINS,
            definition=msg("Wins with ura dora, as a share of riichi wins.")),

    _calls("call_win_rate", msg("Wins after calling"), tally="call_wins",
           definition=msg("Open hands won, as a share of hands with a call.")),
    _calls("call_deal_in_rate", msg("Deal-ins after calling"), tally="call_deal_ins",
           definition=msg("Open hands that dealt in, as a share of hands with a call.")),
)
# fmt: on

FIGURES = {figure.key: figure for figure in _ALL}


def figures_for(kind: GameKind) -> list[Figure]:
    return [figure for figure in _ALL if kind in figure.kinds]
