"""Learns what each clue of bots/network/odds.py is worth, from games whose hands are open.

After each move, the odds say how likely its seat is to hold each unseen card. The weights of the
move's clues then take a Newton step towards the truth: a shorter one, the more they have been seen.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from durak_net.bots import choose
from durak_net.bots.bits import pack
from durak_net.bots.candidates import candidates
from durak_net.bots.network import odds
from durak_net.bots.network.arrays import CARD, Flags, Ints
from durak_net.bots.network.model import estimate
from durak_net.bots.network.scene import Moves, Scenes
from durak_net.bots.network.tells import scene_for
from durak_net.bots.obvious import futile
from durak_net.engine import Game, Move, Options, deal, waiting_for
from durak_net.engine.knowledge import Knowledge, knowledge_of

Turn = tuple[Scenes, Moves, int]  # the scene, the move made in it, and the mover's hand

# Mixed, so that no one player's ways are taken for everybody's.
_PLAYERS = ("network",) * 6 + ("medium", "medium", "greedy", "easy")
_SEATS = (2, 2, 2, 2, 3, 4, 4)
_CAUTION = 20  # as if every clue had already meant nothing for eighty cards of even chances


def learn_clues(games: int, seed: int) -> odds.Odds:
    rng = Random(f"{seed} clues")
    weights, evidence = np.zeros(odds.CLUES), np.full(odds.CLUES, float(_CAUTION))
    for _game in range(games):
        for clues, chances, held in guesses(list(turns(rng)), weights):
            np.add.at(evidence, clues, np.tile(chances * (1 - chances), (len(clues), 1)))
            np.add.at(weights, clues, (held - chances) / evidence[clues])
    return weights


def guesses(game: list[Turn], weights: odds.Odds) -> Iterator[tuple[Ints, odds.Odds, Flags]]:
    """For each move: its clues, the mover's chance to hold each unseen card, and the truth."""
    last = game[0][0]
    table = odds.first_odds(last)
    for scene, move, hand in game:
        table, clues = odds.after_drawing(table, last, scene), odds.clues(scene, move)
        table, last = odds.weighed(table, move, weights[clues]), scene.pick(np.array([0]))
        last.lay(move)
        chances = odds.chances(table, last.unseen.item(), odds.hidden_counts(last))
        yield clues, chances[move.seat.item()], CARD & hand & last.unseen != 0


def turns(rng: Random) -> Iterator[Turn]:
    """One game, until every card can be counted."""
    seats = rng.choice(_SEATS)
    options = Options(
        variant=rng.choice(("throw-in", "transfer")),
        teams="on" if seats == 4 and rng.random() < 0.4 else "off",
    )
    game, players = Game.begin(deal(options, seats, rng)), rng.choices(_PLAYERS, k=seats)
    while waiting := waiting_for(game.position):
        knowledge = knowledge_of(game, waiting[0])
        scene, trump = scene_for(knowledge), knowledge.view.trump
        if scene.all_known() or not scene.unseen:
            return
        move = _move(players[knowledge.seat - 1], knowledge, rng)
        yield scene, Moves.of([move], trump), pack(knowledge.view.hand, trump)
        game = game.play(move)


def _move(player: str, knowledge: Knowledge, rng: Random) -> Move:
    if player != "network":
        return choose(player, knowledge, rng.getrandbits(32))
    moves = [move for move in candidates(knowledge.view) if not futile(move, knowledge.view)]
    return max(moves, key=estimate(knowledge, moves).__getitem__) if moves[1:] else moves[0]
