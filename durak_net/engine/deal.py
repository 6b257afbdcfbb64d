"""Positions to start from: a fresh deal, or cards laid out by hand."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from durak_net.engine.cards import Card, Suit, deck_of
from durak_net.engine.options import HAND, Options
from durak_net.engine.position import Position

REDEAL_AT = 5  # cards of one suit in a hand


def deal(
    options: Options, seats: int, rng: Random, *, game: int = 1, last_fool: int | None = None
) -> Position:
    """Shuffle and deal. With no stock, `game` moves the shown card round the table."""
    options.check_seats(seats)
    cards = list(deck_of(options.deck))
    while True:
        rng.shuffle(cards)
        hands = [cards[start : start + HAND] for start in range(0, seats * HAND, HAND)]
        if options.redeal == "off" or not any(map(_is_lopsided, hands)):
            break
    stock = cards[seats * HAND :]
    shown = stock[-1] if stock else hands[(game - 2) % seats][-1]
    step = {"after-fool": 1, "at-fool": -1}.get(options.next_lead)
    lead = (last_fool - 1 + step) % seats + 1 if last_fool and step else None
    return lay_out(options, hands, stock, trump=shown.suit, shown=shown, lead=lead)


def _is_lopsided(hand: Sequence[Card]) -> bool:
    return max(Counter(card.suit for card in hand).values()) >= REDEAL_AT


def lay_out(
    options: Options,
    hands: Sequence[Sequence[Card]],
    stock: Sequence[Card],
    *,
    trump: Suit,
    shown: Card | None,
    lead: int | None,
) -> Position:
    """The start of a bout, from cards that the caller has checked. The rest are discarded."""
    holder = {card: seat for seat, hand in enumerate(hands, 1) for card in hand}
    lowest = None
    if lead is None:
        lowest = min(holder, key=lambda card: (card.suit is not trump, card.order))
        lead = holder[lowest]
    in_play = {*holder, *stock}
    out = tuple(seat for seat, hand in enumerate(hands, 1) if not hand)
    discard = tuple(card for card in deck_of(options.deck) if card not in in_play)
    position = Position(
        options=options,
        trump=trump,
        shown=shown,
        hands=tuple(map(tuple, hands)),
        stock=tuple(stock),
        discard=discard,
        opener=lead,
        attacker=lead,
        defender=lead,
        out=out,
        winner=out[0] if out and options.teams == "off" else None,
        first_bout=not discard and all(len(hand) == HAND for hand in hands),
        lowest=lowest,
        exposed=frozenset(card for card in (shown, lowest) if card and card in holder),
    )
    return position.led_from(lead)
