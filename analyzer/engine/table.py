"""The table, and what each move does to it. It follows any move, legal or not, and judges none."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from analyzer.engine.state import (
    DEALT,
    DISCARD,
    DISCARDED,
    HOLDING,
    OVER,
    REPLACING,
    Act,
    Offer,
    Phase,
    Player,
    Position,
)
from analyzer.hands.sets import KONG, is_set
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    DrawReason,
    Event,
    Indicator,
    LostClaim,
    Meld,
    MeldKind,
    NoWin,
    Penalty,
    PenaltyKind,
    Win,
)
from parsers.model.tiles import HIDDEN, KIND, KINDS, Tile, Tiles, sort_tiles


class Table:
    """One hand in play. Moves change it in place; `copy` gives a snapshot that stays as it is."""

    def __init__(self, start: Position, supply: Sequence[int], live_tiles: int, stick: int) -> None:
        self.start = start
        self.stick = stick  # what a riichi costs
        self.seats = len(start.scores)
        self.players = [Player() for _ in start.scores]
        self.event = -1  # the number of the last event
        self.phase = DEALT
        self.turn = start.dealer
        self.drawn: Tile | None = None  # the tile that the seat on turn has just drawn
        self.tiles_left = live_tiles  # that may still be drawn
        self.spare_tiles = 0  # held back for replacements, which then leave `tiles_left` alone
        self.stock = list(supply)  # of each kind, and each red five, the copies not yet met
        self.indicators: Tiles = ()
        self.offers: list[Offer] = []
        self.lost_claims: tuple[LostClaim, ...] = ()  # on the tile now on offer
        self.declared: tuple[Act, ...] = ()  # the kongs and bonus tiles of this turn
        self.owed = 0  # replacement tiles
        self.kongs = 0
        self.interrupted: int | None = None  # the last event that was a call or a replacement
        self.riichi_pending = False  # the tile on offer declared riichi, and no stick is paid yet
        self.riichi_paid: tuple[int, ...] = ()
        self.faulted: int | None = None  # the last event that the referee found fault with
        # Flowers from the deal are replaced out of turn; play then resumes from here.
        self.resume: tuple[Phase, int, Tile | None] | None = None

    def copy(self) -> "Table":
        twin = object.__new__(Table)  # three times as fast as `copy.copy`
        vars(twin).update(vars(self))
        twin.players = [player.copy() for player in self.players]
        twin.stock = self.stock[:]
        twin.offers = self.offers[:]
        return twin

    def after(self, event: Event) -> "Table":
        twin = self.copy()
        twin.apply(event)
        return twin

    @property
    def offer(self) -> Offer | None:
        """The tile that another seat could claim or rob at this moment."""
        robbable = self.phase is REPLACING and self.declared[-1] is not Act.KONG
        return self.offers[-1] if robbable or self.phase is DISCARDED else None

    @property
    def offer_in_doubt(self) -> bool:
        """The last tile offered broke a rule, so the record may have miswritten it."""
        return self.offers[-1].event == self.faulted

    @property
    def seat_to_move(self) -> int:
        return (self.turn + 1) % self.seats if self.phase is DISCARDED else self.turn

    @property
    def sticks(self) -> int:
        return self.start.sticks + len(self.riichi_paid)

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores before this hand is settled, less the sticks paid in it."""
        if not self.riichi_paid:
            return self.start.scores
        scores = list(self.start.scores)
        for seat in self.riichi_paid:
            scores[seat] -= self.stick
        return tuple(scores)

    def name(self, seat: int) -> str:
        return self.start.name(seat)

    def distance(self, source: int, seat: int) -> int:
        """How many turns after `source` the seat comes."""
        return (seat - source) % self.seats

    def hand_and_draw(self, seat: int) -> tuple[Tiles, Tiles]:
        """A seat's tiles in order, and apart from them the one that it has just drawn, if any."""
        tiles, drawn = self.players[seat].tiles[:], self.drawn if self.turn == seat else None
        last = (tiles.pop(tiles.index(drawn)),) if drawn in tiles else ()
        return sort_tiles(tiles), last

    def is_first_turn(self, seat: int) -> bool:
        """The seat has not discarded yet, and nobody has called or taken a replacement."""
        return self.interrupted is None and not self.players[seat].river

    def apply(self, event: Event) -> None:
        self.event += 1
        MOVES[type(event)](self, event)

    def meet(self, tile: Tile) -> None:
        """Count a tile that has come to light."""
        kind = KIND[tile]
        self.stock[kind] -= 1
        if kind != tile:
            self.stock[tile] -= 1

    def meet_all(self, tiles: Sequence[Tile]) -> None:
        stock = self.stock
        for tile in tiles:
            if tile < KINDS:  # nearly always, and much faster than the call
                stock[tile] -= 1
            else:
                self.meet(tile)

    def _take(self, player: Player, tile: Tile) -> None:
        try:
            player.tiles.remove(tile)
        except ValueError:
            if HIDDEN in player.tiles:
                player.tiles.remove(HIDDEN)
                self.meet(tile)
            else:
                player.doubtful = True

    def pay_stick(self, offer: int = -1) -> None:
        """For the pending riichi, which that one of the offers declared."""
        self.riichi_pending = False
        self.riichi_paid += (self.offers[offer].seat,)

    def _deal(self, deal: Deal) -> None:
        for player, tiles in zip(self.players, deal.hands, strict=True):
            player.tiles = list(tiles)
            self.meet_all(tiles)
        if deal.indicator is not None:
            self._indicator(Indicator(deal.indicator))

    def _draw(self, draw: Draw) -> None:
        seat, tile = draw.seat, draw.tile
        player = self.players[seat]
        player.tiles.append(tile)
        player.offers_at_draw = len(self.offers)
        self.meet(tile)
        self.tiles_left -= 1
        self.lost_claims = ()
        if self.riichi_pending:
            self.pay_stick()
        self.phase, self.turn, self.drawn = HOLDING, seat, tile
        if self.owed:
            self._replaced()

    def _replaced(self) -> None:
        self.interrupted = self.event
        if self.spare_tiles:
            self.spare_tiles -= 1
            self.tiles_left += 1
        self.owed -= 1
        if self.owed:
            self.phase = REPLACING
        elif self.resume:
            self.phase, self.turn, self.drawn = self.resume
            self.resume, self.declared = None, ()

    def _discard(self, discard: Discard) -> None:
        seat, tile, drawn = discard.seat, discard.tile, discard.drawn
        player = self.players[seat]
        self._take(player, tile)
        if self.riichi_pending:
            self.pay_stick()
        if drawn is None:
            drawn = tile == self.drawn
        offer = Offer(self.event, seat, tile, DISCARD, drawn, discard.riichi)
        self.offers.append(offer)
        player.offers_at_discard = len(self.offers)
        if discard.riichi and player.riichi is None:
            player.riichi, player.offers_at_riichi = offer, len(self.offers)
            player.double_riichi = self.is_first_turn(seat)
            self.riichi_pending = True
        player.river.append(offer)
        self.phase, self.turn, self.drawn = DISCARDED, seat, None
        self.declared, self.owed = (), 0

    def _call(self, call: Call) -> None:
        player = self.players[call.seat]
        source = call.source
        if self.riichi_pending:
            self.pay_stick()
        if self.phase is DISCARDED:
            source = self.turn
            taken = replace(self.offers[-1], taken_by=call.seat)
            self.offers[-1] = self.players[source].river[-1] = taken
        meld = Meld(call.kind, (*call.own, call.tile), call.tile, source)
        self._lay_down(player, meld, call.own)
        self.phase, self.turn, self.drawn = HOLDING, call.seat, None
        self.interrupted, self.lost_claims, self.declared, self.owed = self.event, (), (), 0
        if call.kind is KONG:
            player.last_kong = meld
            self._declare(call.seat, Act.KONG, call.tile)

    def _concealed_kong(self, kong: ConcealedKong) -> None:
        player = self.players[kong.seat]
        player.last_kong = Meld(MeldKind.CONCEALED_KONG, kong.tiles)
        self._lay_down(player, player.last_kong, kong.tiles)
        self._declare(kong.seat, Act.CONCEALED_KONG, min(kong.tiles, default=HIDDEN))

    def _added_kong(self, kong: AddedKong) -> None:
        player = self.players[kong.seat]
        self._take(player, kong.tile)
        for index, meld in enumerate(player.melds):
            if meld.kind is MeldKind.PUNG and KIND[meld.tiles[0]] == KIND[kong.tile]:
                player.last_kong = replace(
                    meld, kind=MeldKind.ADDED_KONG, tiles=(*meld.tiles, kong.tile), added=kong.tile
                )
                player.melds = (*player.melds[:index], player.last_kong, *player.melds[index + 1 :])
                break
        else:
            player.doubtful = True
        self._declare(kong.seat, Act.ADDED_KONG, kong.tile)

    def _bonus(self, bonus: Bonus) -> None:
        player = self.players[bonus.seat]
        self._take(player, bonus.tile)
        player.bonus += (bonus.tile,)
        before_play = not any(other.river for other in self.players)
        if before_play and not self.resume and (self.phase is DEALT or bonus.seat != self.turn):
            self.resume = self.phase, self.turn, self.drawn
        self._declare(bonus.seat, Act.BONUS, bonus.tile)

    def _lay_down(self, player: Player, meld: Meld, own: Sequence[Tile]) -> None:
        for tile in own:
            self._take(player, tile)
        player.melds += (meld,)
        if not is_set(meld.kind, meld.tiles):
            player.doubtful = True

    def _declare(self, seat: int, act: Act, tile: Tile) -> None:
        if self.riichi_pending:
            self.pay_stick()
        if act is not Act.KONG:
            self.offers.append(Offer(self.event, seat, tile, act))
        self.kongs += act is not Act.BONUS
        self.declared += (act,)
        self.owed += 1
        self.phase, self.turn, self.drawn = REPLACING, seat, None

    def _indicator(self, indicator: Indicator) -> None:
        self.indicators += (indicator.tile,)
        self.meet(indicator.tile)

    def _lost_claim(self, claim: LostClaim) -> None:
        self.lost_claims += (claim,)

    def _win(self, _: Win) -> None:
        self.phase = OVER

    def _no_win(self, no_win: NoWin) -> None:
        if self.riichi_pending and no_win.reason is not DrawReason.TRIPLE_RON:
            self.pay_stick()
        self.phase = OVER

    def _penalty(self, penalty: Penalty) -> None:
        if penalty.kind is PenaltyKind.CHOMBO:
            self.phase, self.riichi_paid = OVER, ()
        else:
            self.players[penalty.seat].dead = True


MOVES: dict[type, Callable[[Table, Any], None]] = {
    Deal: Table._deal,
    Draw: Table._draw,
    Discard: Table._discard,
    Call: Table._call,
    ConcealedKong: Table._concealed_kong,
    AddedKong: Table._added_kong,
    Bonus: Table._bonus,
    Indicator: Table._indicator,
    LostClaim: Table._lost_claim,
    Win: Table._win,
    NoWin: Table._no_win,
    Penalty: Table._penalty,
}
