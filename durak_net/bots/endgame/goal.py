"""What a search tries to prove that a seat can force."""

from enum import IntEnum

from durak_net.engine import Outcome


class Goal(IntEnum):
    """Each implies those before it. Past `WIN`, the value is the number of epaulettes."""

    DRAW = -1
    WIN = 0
    ONE_EPAULETTE = 1
    TWO_EPAULETTES = 2

    def met(self, outcome: Outcome, seat: int) -> bool:
        score = outcome.score(seat)
        return score > 0 if self is Goal.DRAW else score == 1 and outcome.epaulettes >= self
