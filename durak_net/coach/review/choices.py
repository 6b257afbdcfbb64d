"""The review of a game: each of one seat's choices, weighed from what that seat could know."""

from collections.abc import Iterator

from msgspec import Struct

from durak_net.bots.advice import Advice, explain
from durak_net.engine import Game, Move, View, legal_moves, waiting_for
from durak_net.engine.knowledge import Knowledge, knowledge_of

LEAST_COST = 0.05  # a smaller difference between two estimates is mostly noise
MOST_MISTAKES = 4


class Turn(Struct, frozen=True):
    index: int  # of the move in the game
    knowledge: Knowledge
    move: Move


class Weighed(Struct, frozen=True):
    move: Move
    chance: float  # of not being the fool after it; a draw counts half
    proven: bool


class Choice(Struct, frozen=True):
    index: int
    bout: int
    view: View  # from which it was made
    played: Weighed
    best: Weighed
    advice: Advice | None = None  # what speaks for the best move, where that was clearly better

    @property
    def cost(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def proven(self) -> bool:
        return self.played.proven and self.best.proven


class Review:
    """Fills up as the caller weighs `turns` one by one, so that it can show progress."""

    def __init__(self, game: Game, seat: int) -> None:
        self.game, self.seat = game, seat
        self.turns = list(_turns(game, seat))
        self.choices: list[Choice] = []

    @property
    def remaining(self) -> list[Turn]:
        return self.turns[len(self.choices) :]

    @property
    def mistakes(self) -> list[Choice]:
        """The few that cost most, in the order of play."""
        costly = [choice for choice in self.choices if choice.cost >= LEAST_COST]
        worst = sorted(costly, key=lambda choice: -choice.cost)[:MOST_MISTAKES]
        return sorted(worst, key=lambda choice: choice.index)


def weigh(turn: Turn) -> Choice:
    """Keeps a processor busy, so call it away from the screen. It always says the same."""
    from durak_net.bots.judge import judge  # late: it loads numpy

    verdict = judge(turn.knowledge, also=turn.move)
    best = max(verdict.chances, key=lambda move: (verdict.chances[move], move == turn.move))

    def weighed(move: Move) -> Weighed:
        return Weighed(move, verdict.chances[move], move in verdict.proven)

    view, cost = turn.knowledge.view, verdict.chances[best] - verdict.chances[turn.move]
    advice = explain(turn.knowledge, best) if cost >= LEAST_COST else None
    return Choice(turn.index, view.bout, view, weighed(turn.move), weighed(best), advice)


def _turns(game: Game, seat: int) -> Iterator[Turn]:
    """Leaves out forced moves, and early throw-ins, whose alternative is only to wait."""
    for index, (position, move) in enumerate(zip(game.positions(), game.moves, strict=False)):
        due = move.seat == seat and seat in waiting_for(position)
        if due and len(legal_moves(position, seat)) > 1:
            so_far = Game(game.start, game.moves[:index], position)
            yield Turn(index, knowledge_of(so_far, seat), move)
