"""How good each move is, judged only by what the seat could know. For reviews and lessons."""

from msgspec import Struct

from durak_net.bots.candidates import candidates
from durak_net.bots.endgame.deals import possible_deals
from durak_net.bots.endgame.solver import prove
from durak_net.bots.network.model import estimate
from durak_net.engine import Move
from durak_net.engine.knowledge import Knowledge

BUDGET = 150_000


class Verdict(Struct, frozen=True):
    chances: dict[Move, float]  # of not being the fool, a draw counting half; best first
    proven: frozenset[Move]  # the others are the network's estimates


def judge(knowledge: Knowledge, also: Move | None = None) -> Verdict:
    """Weigh the seat's candidate moves, and `also` if given, which must be legal."""
    moves = list(dict.fromkeys([*candidates(knowledge.view), *([also] if also else [])]))
    estimates = estimate(knowledge, moves)
    moves.sort(key=estimates.__getitem__, reverse=True)
    deals = possible_deals(knowledge)
    scores = prove(deals[0], moves, BUDGET) if len(deals) == 1 else {}
    proofs = {move: score for move, score in scores.items() if score is not None}
    chances = estimates | proofs
    moves.sort(key=chances.__getitem__, reverse=True)
    return Verdict({move: chances[move] for move in moves}, frozenset(proofs))
