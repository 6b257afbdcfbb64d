"""How a game ended, and what each seat scored."""

from msgspec import Struct

from durak_net.engine.cards import Card, deck_of
from durak_net.engine.options import Options

MOST_EPAULETTES = 2


class Outcome(Struct, frozen=True, kw_only=True):
    scores: tuple[float, ...]  # seat 1 first: 0 for a loss, 0.5 for a draw's seats, else 1
    fools: tuple[int, ...] = ()  # the fool, or a whole team; nobody in a draw
    winners: tuple[int, ...] = ()  # the first seat out, or the whole team that won
    last_fool: int | None = None  # the fool that the next game's lead goes by
    hung: tuple[Card, ...] = ()  # the cards that became epaulettes, on `last_fool`
    epaulettes: int = 0

    @property
    def draw(self) -> bool:
        return not self.fools

    def score(self, seat: int) -> float:
        return self.scores[seat - 1]

    def epaulettes_on(self, seat: int) -> int:
        return self.epaulettes if seat == self.last_fool else 0


def outcome_of(
    options: Options,
    seats: int,
    *,
    fool: int | None,
    winner: int | None,
    fought: tuple[int, int],
    unbeaten: tuple[Card, ...],
    out_before: set[int],
) -> Outcome:
    """Of a finished game, from its last bout: the attacker and defender, what was left
    unbeaten, and who was out before it."""
    winners = options.team_of(winner, seats) if winner else ()
    if fool is None:
        safe = () if options.teams == "on" else out_before
        scores = tuple([1.0 if seat in safe else 0.5 for seat in range(1, seats + 1)])
        return Outcome(scores=scores, winners=winners)
    fools = options.team_of(fool, seats)
    lowest = deck_of(options.deck)[0].rank
    hung = tuple([card for card in unbeaten if card.rank == lowest and fought[1] in fools])
    return Outcome(
        scores=tuple([float(seat not in fools) for seat in range(1, seats + 1)]),
        fools=fools,
        winners=winners,
        last_fool=next((seat for seat in fought if seat in fools), fool),
        hung=hung,
        epaulettes=min(len(hung), MOST_EPAULETTES),
    )
