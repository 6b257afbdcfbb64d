"""Games that begin at an interesting moment. The first phone sits in seat 1."""

from durak_net.engine.cards import deck_of

_STOCK = "stock: 6S 8C 9C 10S 10H JH QH"

LEADING = f"trump: H; hand 1: 7C 7D 9S QC KS AD; hand 2: 8S 8D 10C JC KC AC; {_STOCK}; lead: 1"
DEFENDING = (
    "variant: transfer; trump: H; hand 1: 6C 7D 9S QC KS 7H; hand 2: 6D 9D 10D JS QS AD;"
    f"hand 3: 7C 7S 8D JD KD AS; {_STOCK}; lead: 3; 3 attack 7C 7S"
)
SHOWING = f"show-trump: on; {DEFENDING}"
LAST_CARD = "trump: H; hand 1: AH; hand 2: 6C 7C; lead: 1"


def _crowded():
    attacker = ["5C", "5D", "5S", "5H", "7S", "8C", "6C"]
    rest = [card for card in deck_of(52) if card not in attacker]
    mine, others = rest[3:37], rest[:3] + rest[37:-3]
    hands = [mine, others[:2], others[2:4], others[4:6], others[6:], attacker]
    return (
        "deck: 52; first-five: off; trump: H; stock: AS AH; lead: 6;"
        + "".join(f"hand {seat}: {' '.join(hand)};" for seat, hand in enumerate(hands, 1))
        + "6 attack 5C 5D 5S 5H; 1 beat 5C 7C; 1 beat 5D 7D; 1 beat 5S 8S; 1 beat 5H 7H;"
        "6 attack 8C 7S"
    )


CROWDED = _crowded()  # six seats, six attack cards, and a hand of 30
