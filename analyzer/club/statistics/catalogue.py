"""Every figure, defined once. Commands, reports, hover texts and the manual all read this."""

from functools import partial

from analyzer.club.rows import GameKind
from analyzer.club.statistics.figure import Figure, Unit

HOUOU_SOURCE = (
    "Houou values are from koba::blog's count of the 159,798 four-player East-South games "
    "played in Tenhou's top room in 2016 (blog.kobalab.net)."
)

_RIICHI = (GameKind.RIICHI, GameKind.SANMA)
_GAMES, _DECLARED = "finished games", "riichi hands"

# fmt: off
_results = partial(Figure, group="Results", denominator=_GAMES)
_hands = partial(Figure, group="Hands", denominator="hands")
_wins = partial(Figure, group="Winning", denominator="wins")
_losses = partial(Figure, group="Dealing in", denominator="deal-ins")
_riichi = partial(
    Figure, group="Riichi", denominator=_DECLARED, kinds=_RIICHI, event="riichi_event"
)
_calls = partial(Figure, group="Calling", denominator="hands with a call", event="call_event")

_ALL = (
    _results("average_place", "Average place", tally="places", unit=Unit.HUNDREDTHS,
             numerator="The finishing place"),
    _results("average_result", "Average result", tally="results", unit=Unit.SIGNED_TENTHS,
             numerator="The game's result",
             note="In thousands with uma and oka; net points in Hong Kong games."),
    _results("average_score", "Average score", tally="scores", unit=Unit.WHOLE, kinds=_RIICHI,
             numerator="The final score before uma and oka"),
    _results("first_rate", "First place", tally="firsts", numerator="First places"),
    _results("top_two_rate", "Top two", tally="top_twos", numerator="First and second places"),
    _results("last_rate", "Last place", tally="lasts", numerator="Last places",
             note="A shared last place counts."),
    _results("bust_rate", "Bust rate", tally="busts", kinds=_RIICHI,
             numerator="Games ended below zero", note="Exactly zero is not bust."),

    _hands("win_rate", "Win rate", tally="wins", houou=0.211, numerator="Hands won",
           note="Each winner of a double ron has one win."),
    _hands("deal_in_rate", "Deal-in rate", tally="deal_ins", houou=0.125,
           numerator="Hands in which another player won on one's tile",
           note="Two winners on one tile are one deal-in, and a robbed kan is one."),
    _hands("riichi_rate", "Riichi rate", tally="riichi", houou=0.170, kinds=_RIICHI,
           event="riichi_event", numerator="Hands with a riichi declaration",
           note="It counts even if the declaring tile dealt in."),
    _hands("call_rate", "Call rate", tally="calls", houou=0.344, event="call_event",
           numerator="Hands with a set claimed from a discard",
           note="A concealed kan is not a call."),
    _hands("draw_rate", "Draw rate", tally="draws", houou=0.162, shared=True,
           numerator="Hands in which the wall ran out",
           note="Abortive draws and nagashi mangan are left out; the Houou value includes them."),
    _hands("tenpai_rate", "Tenpai at a draw", tally="tenpai_draws", kinds=_RIICHI,
           numerator="Draws ended tenpai", denominator="draws"),
    _hands("points_per_hand", "Points per hand", tally="net", unit=Unit.SIGNED,
           numerator="All points won and lost"),
    _hands("net_efficiency", "Net efficiency", tally="traded", unit=Unit.SIGNED,
           numerator="Income from wins less the cost of deal-ins"),
    _hands("start_shanten", "Starting shanten", tally="start_shanten", unit=Unit.HUNDREDTHS,
           houou=3.58, numerator="The shanten of the thirteen tiles dealt",
           note="The dealer's fourteenth tile is left out."),

    _wins("average_win", "Average win", tally="win_value", unit=Unit.WHOLE, houou=5647,
          numerator="The hand's value without honba and sticks"),
    _wins("average_income", "Average income", tally="win_income", unit=Unit.WHOLE, kinds=_RIICHI,
          numerator="The hand's value with honba and other players' sticks"),
    _wins("average_han", "Average han", tally="win_han", unit=Unit.HUNDREDTHS, kinds=_RIICHI,
          numerator="Han with dora", note="A yakuman counts as 13."),
    _wins("average_fan", "Average fan", tally="win_han", unit=Unit.HUNDREDTHS,
          kinds=(GameKind.HONG_KONG,), numerator="The hand's fan"),
    _wins("tsumo_rate", "Self-draw rate", tally="tsumo_wins", houou=0.402,
          numerator="Self-drawn wins"),
    _wins("dama_rate", "Dama rate", tally="dama_wins", kinds=_RIICHI,
          numerator="Closed wins without riichi"),
    _wins("win_turn", "Winning turn", tally="win_turn", unit=Unit.TENTHS,
          numerator="The winner's own discards plus one"),

    _losses("average_deal_in", "Average deal-in", tally="deal_in_cost", unit=Unit.WHOLE,
            numerator="All that the discarder paid"),
    _losses("deal_in_riichi_share", "Dealt in during riichi", tally="deal_ins_in_riichi",
            kinds=_RIICHI, numerator="Deal-ins after or with one's own riichi"),
    _losses("deal_in_open_share", "Dealt in with an open hand", tally="deal_ins_open",
            numerator="Deal-ins after a call"),
    _losses("tsumo_payment_rate", "Opponents' self-draws", tally="tsumo_payments", shared=True,
            numerator="Hands that an opponent won by self-draw", denominator="hands",
            note="These are never deal-ins."),
    _losses("dealer_hit_rate", "Hit as dealer", tally="dealer_hits", kinds=_RIICHI,
            numerator="Self-draws of mangan or more suffered as dealer",
            denominator="opponents' self-draws"),

    _riichi("riichi_win_rate", "Wins after riichi", tally="riichi_wins", houou=0.484,
            numerator="Riichi hands won"),
    _riichi("riichi_deal_in_rate", "Deal-ins after riichi", tally="riichi_deal_ins",
            numerator="Riichi hands that dealt in", note="The declaring tile is included."),
    _riichi("riichi_balance", "Riichi balance", tally="riichi_net", unit=Unit.SIGNED,
            numerator="Points won and lost with sticks"),
    _riichi("riichi_turn", "Riichi turn", tally="riichi_turn", unit=Unit.TENTHS,
            numerator="The number of the declaring discard"),
    _riichi("first_riichi_rate", "First riichi", tally="first_riichi",
            numerator="Declarations before any other", note="The rest are chasing riichi."),
    _riichi("chased_riichi_rate", "Chased riichi", tally="chased_riichi",
            numerator="Declarations that another one followed"),
    _riichi("multi_sided_riichi_rate", "Multi-sided riichi", tally="multi_sided_riichi",
            numerator="Declarations waiting on two or more kinds of tile"),
    _riichi("good_shape_riichi_rate", "Good-shape riichi", tally="good_shape_riichi",
            numerator="Declarations with six or more winning tiles unseen"),
    _riichi("furiten_riichi_rate", "Furiten riichi", tally="furiten_riichi",
            numerator="Declarations made in furiten", note="A win passed up later is left out."),
    _riichi("ippatsu_rate", "Ippatsu rate", tally="ippatsu_wins", event="event",
            numerator="Wins with ippatsu", denominator="riichi wins"),
    _riichi("ura_rate", "Ura dora rate", tally="ura_wins", event="event",
            numerator="Wins with ura dora", denominator="riichi wins"),

    _calls("call_win_rate", "Wins after calling", tally="call_wins", numerator="Open hands won"),
    _calls("call_deal_in_rate", "Deal-ins after calling", tally="call_deal_ins",
           numerator="Open hands that dealt in"),
)
# fmt: on

FIGURES = {figure.key: figure for figure in _ALL}


def figures_for(kind: GameKind) -> list[Figure]:
    return [figure for figure in _ALL if kind in figure.kinds]
