"""All that a seat may fairly know: its view, and what it remembers. Bots get this and no more."""

from random import Random

from msgspec import Struct

from durak_net.engine.cards import Card, deck_of, trumps_last
from durak_net.engine.game import Game
from durak_net.engine.moves import Move
from durak_net.engine.position import Position, cards_on
from durak_net.engine.view import View, view_of


class Knowledge(Struct, frozen=True, kw_only=True):
    seat: int
    view: View
    moves: tuple[Move, ...]
    discard: tuple[Card, ...]
    known: tuple[tuple[Card, ...], ...]  # for each seat, the cards that all know it holds
    lowest: Card | None  # the card that won the first lead, if one did
    yielded: bool
    emptied: tuple[int, ...]
    idle_bouts: int
    first_bout: bool

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that could be in another hand or in the stock, lowest first."""
        view = self.view
        placed = {*view.hand, *self.discard, *cards_on(view.table), view.shown}
        placed.update(*self.known)
        return tuple([card for card in deck_of(view.options.deck) if card not in placed])


def knowledge_of(game: Game, seat: int) -> Knowledge:
    position = game.position
    return Knowledge(
        seat=seat,
        view=view_of(position, seat),
        moves=game.moves,
        discard=position.discard,
        known=tuple(
            trumps_last(position.exposed.intersection(hand), position.trump)
            for hand in position.hands
        ),
        lowest=game.start.lowest,
        yielded=position.yielded,
        emptied=position.emptied,
        idle_bouts=position.idle_bouts,
        first_bout=position.first_bout,
    )


def imagine(knowledge: Knowledge, rng: Random) -> Position:
    """One way in which the unseen cards might lie."""
    view = knowledge.view
    unseen = list(knowledge.unseen)
    rng.shuffle(unseen)
    hands = [
        view.hand
        if seat == knowledge.seat
        else (*known, *(unseen.pop() for _ in range(count - len(known))))
        for seat, (known, count) in enumerate(zip(knowledge.known, view.counts, strict=True), 1)
    ]
    return Position(
        options=view.options,
        trump=view.trump,
        shown=view.shown,
        hands=tuple(hands),
        stock=(*unseen, view.shown) if view.stock and view.shown else (),
        discard=knowledge.discard,
        opener=view.opener,
        attacker=view.attacker,
        defender=view.defender,
        table=view.table,
        taking=view.taking,
        passed=view.passed,
        yielded=knowledge.yielded,
        emptied=knowledge.emptied,
        out=view.out,
        bout=view.bout,
        idle_bouts=knowledge.idle_bouts,
        last_bout=view.last_bout,
        exposed=frozenset().union(*knowledge.known),
        over=view.over,
        winner=view.winner,
        fool=view.fool,
        first_bout=knowledge.first_bout,
        defending_place=view.defending_place,
        shown_trump=view.shown_trump,
    )
