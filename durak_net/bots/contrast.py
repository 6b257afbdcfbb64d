"""Why a move may be better than the obvious one: facts that tell the two apart.

Each holds by what the seat knows, so a player can check it. None says how much it is worth.
"""

from collections.abc import Iterable, Iterator
from random import Random

from durak_net.engine import Card, Kind, Move
from durak_net.engine.bout_end import end_bout
from durak_net.engine.cards import trumps_last
from durak_net.engine.knowledge import Knowledge, imagine
from durak_net.engine.position import cards_on
from durak_net.engine.rules import lay_move, transfer_room

MOST_CARDS = 4  # that one fact names
# The keys of durak_net.words.hints.BECAUSE that need no proof, the most telling first.
FACTS = (
    *("empties-hand", "draws-last-trump", "passes-on", "saves-trump", "rank-on-table"),
    *("rank-gone", "known-throw-in", "unbeatable-throw-in", "takes-trump", "unbeatable"),
    *("sheds-pair", "known-transfer", "known-answer", "costs-trump", "partner-holds"),
    *("keeps-pair", "keeps-best", "more-throw-ins", "beats-with-pair", "takes-pair"),
    *("sheds-card", "possible-transfer", "fewer-answers", "lets-out", "keeps-suit"),
    "better-than-stock",
)

Cards = tuple[Card, ...]
Facts = Iterator[tuple[str, Iterable[Card]]]  # a fact that names no card does not hold


def differences(knowledge: Knowledge, move: Move, obvious: Move) -> list[tuple[str, Cards]]:
    """The facts that hold, in the order of `FACTS`, each with the cards that it names."""
    found = {code: tuple(cards) for code, cards in _Contrast(knowledge, move, obvious).facts()}
    return [(code, found[code][:MOST_CARDS]) for code in FACTS if found.get(code)]


class _Contrast:
    def __init__(self, knowledge: Knowledge, move: Move, obvious: Move) -> None:
        self.knowledge, self.view, self.seat = knowledge, knowledge.view, knowledge.seat
        self.move, self.obvious, self.unseen = move, obvious, knowledge.unseen
        # What is asked of these two never depends on how the unseen cards were dealt.
        position = imagine(knowledge, Random(0))
        self.after = {each: lay_move(position, each) for each in (move, obvious)}

    def facts(self) -> Facts:
        move, obvious = self.move, self.obvious
        if not self.view.stock and not self.after[move].hand(self.seat):
            yield "empties-hand", move.played
        if self._draws_last(move) and not self._draws_last(obvious):
            yield "draws-last-trump", self.after[move].stock[-1:]
        if move.kind in (Kind.TRANSFER, Kind.SHOW) and obvious.kind is Kind.BEAT:
            yield "passes-on", move.cards
        if obvious.kind is Kind.SHOW:
            yield "sheds-card", move.played
        if move.kind is Kind.TAKE:
            table = cards_on(self.view.table)
            yield "takes-trump", filter(self._is_trump, table)
            yield "takes-pair", (card for card in self.view.hand if card.rank in _ranks(table))
        if obvious.kind is Kind.BEAT and move.kind in (Kind.BEAT, Kind.TAKE):
            yield from self._against_beat()
        if self._attacks(obvious):
            yield from self._against_attack()
        if self._attacks(move):
            yield from self._for_attack()
        if kept := next((card for card in obvious.played if card not in move.played), None):
            yield from self._for_keeping(kept)

    def _against_beat(self) -> Facts:
        move, obvious = self.move, self.obvious
        ours, theirs = self._let_in(move), self._let_in(obvious)
        if theirs and not ours:
            laid = _ranks(move.played) <= _ranks(cards_on(self.view.table))
            yield "rank-on-table" if laid else "rank-gone", move.played
        if not self._known(ours):
            yield "known-throw-in", self._known(theirs)
        if not self._too_strong(ours, move):
            yield "unbeatable-throw-in", self._too_strong(theirs, obvious)
        if len(ours) < len(theirs):
            yield "more-throw-ins", theirs
        goes_on = self.after[move].room > 0 or not self.after[move].settled
        if move.played and goes_on and len(self._rank_of(obvious.played[0])) == 1:
            yield "beats-with-pair", (c for c in self._rank_of(move.played[0]) if c not in move.own)

    def _against_attack(self) -> Facts:
        move, obvious, view = self.move, self.obvious, self.view
        attacks = self._attacks(move)
        ours, theirs = self._returns(move) if attacks else (), self._returns(obvious)
        if not self._known(ours):
            yield "known-transfer", self._known(theirs)
        if len(ours) < len(theirs):
            yield "possible-transfer", theirs
        if not attacks:
            yield "known-answer", self._known(self._answers(obvious))[:1]
        elif not self._known(self._answers(move, in_suit=True)):
            yield "known-answer", self._known(self._answers(obvious, in_suit=True))[:1]
        last_card = not view.stock and view.counts[view.defender - 1] == 1
        if move.kind is Kind.PASS and last_card and self._answers(obvious):
            yield "lets-out", obvious.cards

    def _for_attack(self) -> Facts:
        move, obvious, view = self.move, self.obvious, self.view
        if not move.played:
            return
        rival = obvious.played[0] if self._attacks(obvious) and obvious.played else None
        ours, theirs = self._answers(move), self._answers(obvious) if rival else None
        if not ours and theirs != ():
            yield "unbeatable", move.cards[:1]
        if ours and self._all_trumps(ours) and (theirs is None or not self._all_trumps(theirs)):
            yield "costs-trump", move.cards[:1]
        if theirs and len(ours) < len(theirs):
            yield "fewer-answers", move.cards[:1]
        mates = self._rank_of(move.cards[0])
        if len(move.played) > 1:
            yield "sheds-pair", move.played
        elif rival and len(self._rank_of(rival)) < len(mates) <= self.after[move].room + 1:
            yield "sheds-pair", mates
        if rival and not view.table and view.room > len(move.played):
            partners = set(view.partners_of(self.seat)).intersection(self.after[move].throwers)
            held = [card for seat in partners for card in self.knowledge.known[seat - 1]]
            if rival.rank not in _ranks(held):
                yield "partner-holds", (card for card in held if card.rank == move.cards[0].rank)

    def _for_keeping(self, kept: Card) -> Facts:
        """What the card is worth that the obvious move would spend."""
        view, spent = self.view, self.move.played
        if self._is_trump(kept) and not any(map(self._is_trump, spent)):
            yield "saves-trump", [kept]
        pair = self._rank_of(kept)
        if len(pair) > 1 and all(len(self._rank_of(card)) < len(pair) for card in spent):
            yield "keeps-pair", pair
        others = {*self.unseen}.union(*self.knowledge.known).difference(view.hand)
        topped = any(card.suit is kept.suit and card.rank > kept.rank for card in others)
        if not topped and all(card.suit is not kept.suit for card in spent):
            yield "keeps-best", [kept]
        if [card for card in view.hand if card.suit is kept.suit] == [kept]:
            yield "keeps-suit", [kept]
        cheaper = [card for card in self.unseen if self._price(card) < self._price(kept)]
        if view.stock > 1 and not spent and 2 * len(cheaper) > len(self.unseen):
            yield "better-than-stock", [kept]

    def _draws_last(self, move: Move) -> bool:
        """If the bout ended with this move. Whatever the defender still does, it draws last."""
        after = self.after[move]
        if not after.stock or (after.defender == self.seat and not after.settled):
            return False
        return after.stock[-1] in end_bout(after).hand(self.seat)

    def _let_in(self, move: Move) -> Cards:
        """The cards that could be thrown in after this move, and could not before."""
        after = self.after[move]
        new = _ranks(move.played) - _ranks(cards_on(self.view.table)) if after.room > 0 else set()
        cards = {card for seat in after.throwers for card in self._may_hold(seat)}
        return trumps_last((card for card in cards if card.rank in new), after.trump)

    def _too_strong(self, cards: Cards, move: Move) -> Cards:
        hand, trump = self.after[move].hand(self.seat), self.view.trump
        return tuple(card for card in cards if not any(mine.beats(card, trump) for mine in hand))

    def _attacks(self, move: Move) -> bool:
        """Whether it leaves another seat something to answer."""
        return move.kind in (Kind.ATTACK, Kind.TRANSFER, Kind.SHOW) and not self.view.taking

    def _answers(self, move: Move, in_suit: bool = False) -> Cards:
        """The cards that the defender could hold, and that beat the move's first."""
        after, attack = self.after[move], move.cards[0]
        held = self._may_hold(after.defender) if move.played else ()
        return tuple(c for c in held if c.beats(attack, attack.suit if in_suit else after.trump))

    def _returns(self, move: Move) -> Cards:
        """The cards that the defender could hold, and could transfer with."""
        after = self.after[move]
        held = self._may_hold(after.defender) if transfer_room(after) else ()
        return tuple(c for c in held if c.rank == move.cards[0].rank and c is not after.shown_trump)

    def _may_hold(self, seat: int) -> Cards:
        known = self.knowledge.known[seat - 1]
        unseen = self.unseen if len(known) < self.view.counts[seat - 1] else ()
        return trumps_last(known + unseen, self.view.trump)

    def _known(self, cards: Cards) -> Cards:
        """Those of a seat's possible cards that it was seen to get, or that can be nowhere else."""
        hands = enumerate(zip(self.knowledge.known, self.view.counts, strict=True), 1)
        unsure = [
            seat for seat, (known, count) in hands if len(known) < count and seat != self.seat
        ]
        counted_out = self.view.stock <= 1 and len(unsure) == 1
        return tuple(card for card in cards if counted_out or card not in self.unseen)

    def _rank_of(self, card: Card) -> Cards:
        return tuple(mine for mine in self.view.hand if mine.rank == card.rank)

    def _is_trump(self, card: Card) -> bool:
        return card.suit is self.view.trump

    def _all_trumps(self, cards: Cards) -> bool:
        return all(map(self._is_trump, cards))

    def _price(self, card: Card) -> tuple[bool, int]:
        return self._is_trump(card), card.rank


def _ranks(cards: Iterable[Card]) -> set[int]:
    return {card.rank for card in cards}
