"""The trainer's C game against the engine, and its facts against those of the Python that plays."""

import ctypes
from ctypes import byref, c_bool, c_float, c_int, c_uint16, c_uint64
from random import Random

import numpy as np
import pytest

from durak_net.bots.bits import pack
from durak_net.bots.candidates import candidates
from durak_net.bots.endgame.duel import Duel
from durak_net.bots.endgame.goal import Goal
from durak_net.bots.levels.greedy import greedy
from durak_net.bots.network.features import facts_of
from durak_net.bots.network.scene import SCOPE, Moves
from durak_net.bots.network.sight import Sight
from durak_net.bots.network.tells import scene_for
from durak_net.engine import Game, Kind, Options, deal, play, view_of, waiting_for
from durak_net.engine.knowledge import knowledge_of
from tests.bots.test_scope import unclassified, untested
from tests.support.games import TABLES

TRANSFER = {"variant": "transfer"}


class FastMove(ctypes.Structure):
    _fields_ = (("kind", c_int), ("cards", c_uint64), ("target", c_uint64))

    def key(self):
        return self.kind, self.cards, self.target


def fast(move, trump):
    return FastMove(*(column.item() for column in Moves.of([move], trump)[1:]))


class FastGame:
    def __init__(self, library, start):
        self.library, self.trump, options = library, start.trump, start.options
        self.state = ctypes.create_string_buffer(library.game_size())
        seats, transfers = len(start.hands), options.variant == "transfer"
        self.seats = seats
        rules = (
            *(seats, options.deck, transfers, options.first_five == "on"),
            *(options.throwers != "all" and seats > 2, options.teams == "on"),
            *(transfers and options.show_trump == "on", options.first_transfer == "on"),
            options.draws == "on",
        )
        pile = [
            pack([card], start.trump) for cards in (*start.hands, start.stock) for card in cards
        ]
        lead = -1 if start.lowest else start.opener - 1
        library.deal(self.state, (c_int * len(rules))(*rules), (c_uint64 * 52)(*pile), lead)
        library.score.restype = c_float

    def scores(self):
        return [self.library.score(self.state, seat) for seat in range(self.seats)]

    def run(self):
        """To the end, with greedy in every seat."""
        library, moves = self.library, (FastMove * 256)()
        while (seat := library.to_move(self.state)) >= 0:
            size = library.candidates(self.state, seat, moves)
            move = moves[library.greedy(self.state, seat, moves, size)]
            library.play(self.state, seat, byref(move))
        return self.scores()

    def call(self, name, move, *more):
        function = getattr(self.library, name)
        return function(self.state, move.seat - 1, byref(fast(move, self.trump)), *more)


def varied(view, rng):
    """Mostly sensible, so that games end; and any show, as those are rare."""
    shows = [move for move in view.legal if move.kind is Kind.SHOW]
    return rng.choice([greedy(view), greedy(view), rng.choice(candidates(view)), *shows])


def test_every_option_is_modelled_or_declined():
    assert unclassified(SCOPE) == []
    assert untested(SCOPE, [options for options, _ in TABLES[::2]]) == set()


def play_side_by_side(library, start, choose):
    position, game, moves = start, FastGame(library, start), (FastMove * 256)()
    while waiting := waiting_for(position):
        seat, view = waiting[0] - 1, view_of(position, waiting[0])
        assert library.to_move(game.state) == seat
        size = library.candidates(game.state, seat, moves)
        assert sorted(move.key() for move in moves[:size]) == sorted(
            fast(move, start.trump).key() for move in candidates(view)
        )
        usual = moves[library.greedy(game.state, seat, moves, size)]
        assert usual.key() == fast(greedy(view), start.trump).key()
        move = choose(view)
        game.call("play", move)
        position = play(position, move)
    assert library.to_move(game.state) == -1
    assert game.scores() == [*position.outcome.scores]
    return position


def test_the_fast_game_matches_the_engine_move_for_move_under_every_option(library):
    rng = Random(1)
    for options, seats in TABLES:
        start = deal(options, seats, rng, last_fool=rng.choice([None, 1]))
        play_side_by_side(library, start, lambda view: varied(view, rng))


@pytest.mark.parametrize(("teams", "seats"), [("off", 2), ("off", 3), ("on", 4)])
@pytest.mark.parametrize("draws", ["on", "off"])
def test_a_last_bout_that_empties_every_hand_is_scored_as_in_the_engine(
    library, teams, seats, draws
):
    def start(seed, draws):
        return deal(Options(deck=24, teams=teams, draws=draws), seats, Random(seed))

    seed = next(seed for seed in range(999) if 0.5 in FastGame(library, start(seed, "on")).run())
    end = play_side_by_side(library, start(seed, draws), greedy)
    assert not any(end.hands) and end.outcome.draw == (draws == "on")


def test_the_trainer_tells_the_network_what_the_bot_does(library):
    rng, facts = Random(3), (c_uint16 * 448)()
    for options, seats in TABLES[::2]:
        game = Game.begin(deal(options, seats, rng, last_fool=rng.choice([None, 1])))
        copy, trump = FastGame(library, game.start), game.start.trump
        while waiting := waiting_for(game.position):
            knowledge = knowledge_of(game, waiting[0])
            if rng.random() < 0.25:
                choices = candidates(knowledge.view)
                laid = Moves.of(choices, trump)
                scenes = scene_for(knowledge).pick(np.zeros(len(choices), int))
                plain = np.flatnonzero(scenes.plain[0]).tolist()
                library.mark_plain(copy.state, sum(1 << seat for seat in plain))
                scenes.lay(laid)
                hands = pack(knowledge.view.hand, trump) ^ laid.played
                rows, told = facts_of(Sight(scenes, laid.seat, hands))
                for row, choice in enumerate(choices):
                    size = copy.call("facts_after", choice, facts)
                    assert sorted(facts[:size]) == sorted(told[rows == row].tolist())
            move = varied(knowledge.view, rng)
            copy.call("play", move)
            game = game.play(move)


@pytest.mark.parametrize("rules", [{}, {"draws": "off"}, TRANSFER, TRANSFER | {"show_trump": "on"}])
def test_the_trainer_proves_the_wins_that_the_solvers_bold_search_does(library, rules):
    library.wins.restype, prover = c_bool, ctypes.create_string_buffer(library.prover_size())
    claims = []
    for seed in range(25):
        position = deal(Options(deck=24, **rules), 2, Random(seed))
        game = FastGame(library, position)
        while not position.over:
            if not (position.stock or position.table) and sum(map(len, position.hands)) < 10:
                duel = Duel(position, Goal.WIN)
                duel.budget = 10**6
                for seat in position.seats:
                    claims.append(library.wins(prover, game.state, seat - 1, 10**6))
                    assert claims[-1] == duel.forces(position, seat, bold=True)
                break
            move = greedy(view_of(position, waiting_for(position)[0]))
            game.call("play", move)
            position = play(position, move)
    assert min(claims.count(True), claims.count(False)) > 8
