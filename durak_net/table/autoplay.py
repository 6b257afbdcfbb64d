"""The moves that nobody sends: bots, automatic passes, and safe moves when time runs out.

Timing must tell nothing, so no wait here depends on what a bot holds or has decided.
"""

import math
from dataclasses import dataclass
from random import Random
from zlib import crc32

from durak_net.bots import safe_move
from durak_net.engine.game import Game
from durak_net.engine.knowledge import knowledge_of
from durak_net.engine.moves import Kind, Move
from durak_net.engine.position import cards_on
from durak_net.engine.reasons import IllegalMove
from durak_net.engine.rules import legal_moves, waiting_for
from durak_net.table.dealer import play
from durak_net.table.effects import Think
from durak_net.table.live import LiveTable
from durak_net.wire.codes import Happening

# In units of the table's pace.
_AFTER_DEAL = 2.0
_AFTER_BOUT = 1.0
_BOT_MOVE = 1.0
_BOT_BESIDE_PEOPLE = 2.2  # people get to throw in first
_BETWEEN_MOVES = 0.45
_AUTO_PASS = (0.8, 2.0)


@dataclass
class _Turn:
    question: object  # what the seat is being asked; its clock restarts when that changes
    asked: float
    pause: float  # in which to take in a new deal or a finished bout, before any clock runs
    hesitation: float


class Autoplay:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        seed = live.state.charter.seed
        self._salt = live.rng.getrandbits(64) if seed is None else seed
        self._rng = Random(self._salt)
        self._turns: dict[int, _Turn] = {}
        self._thinking: Think | None = None
        self._decided: Move | None = None

    def thought(self, job: Think, move: Move) -> None:
        if job is self._thinking:
            own = move.seat == job.knowledge.seat
            self._decided = move if own else safe_move(job.knowledge)

    def will_pass(self, seat: int) -> bool:
        """Whether the host is about to pass for this seat's person."""
        live = self._live
        if seat not in self._turns or not live.game or not live.game.position.settled:
            return False
        person, position = live.state.person_in(seat), live.game.position
        if person is None or live.bot_plays(seat):
            return False
        presence = live.presence[person.id]
        if presence.passing == (live.state.game, position.bout):
            return True
        return presence.auto_pass and len(legal_moves(position, seat)) == 1

    def turn_ends(self, seat: int) -> float:
        limit = self._live.state.setup.turn_time
        if not limit or seat not in self._turns or self._live.bot_plays(seat):
            return math.inf
        return self._after(seat, 0) + limit

    def start_clocks(self) -> None:
        """Note who is being waited for, and since when."""
        live, game = self._live, self._live.game
        if not game or live.state.paused or live.deserted:
            self._turns = {}
            return
        position = game.position
        pause = 0 if position.table else _AFTER_BOUT if game.moves else _AFTER_DEAL
        table = live.state.game, position.bout, len(cards_on(position.table)), position.taking
        turns = {}
        for seat in waiting_for(position):
            player = live.state.chairs[seat - 1].person, live.bot_plays(seat)
            question = table, player, live.state.setup.turn_time
            turn = self._turns.get(seat)
            if not turn or turn.question != question:
                turn = _Turn(question, live.now, pause, self._rng.uniform(*_AUTO_PASS))
            turns[seat] = turn
        self._turns = turns

    def step(self) -> bool:
        """Make one move whose time has come."""
        live, game = self._live, self._live.game
        if not game:
            return False
        people = [seat for seat in self._turns if not live.bot_plays(seat)]
        for seat in people:
            hesitation = self._turns[seat].hesitation
            if self.will_pass(seat) and live.due(self._after(seat, hesitation)):
                play(live, Move(seat, Kind.PASS))
                return True
            if live.due(self.turn_ends(seat)):
                live.notice(Happening.TIMED_OUT, live.state.person_in(seat))
                play(live, safe_move(knowledge_of(game, seat)))
                return True
        bot = next((seat for seat in self._turns if seat not in people), None)
        # With no pauses at all, people get their chance by going first.
        if bot is None or (people and not self._pace):
            return False
        return self._step_bot(game, bot, _BOT_BESIDE_PEOPLE if people else _BOT_MOVE)

    def _step_bot(self, game: Game, seat: int, wait: float) -> bool:
        live, job = self._live, self._thinking
        if not job or (job.moment, job.knowledge.seat) != (live.moment, seat):
            seed = crc32(f"{self._salt}/{live.moment}".encode())
            bot = live.state.chairs[seat - 1].bot
            self._thinking = Think(bot, knowledge_of(game, seat), seed, live.moment)
            self._decided = None
            live.step.replies.append(self._thinking)
            return False
        ready = max(self._after(seat, wait), live.moved_at + _BETWEEN_MOVES * self._pace)
        if not self._decided or not live.due(ready):
            return False
        try:
            play(live, self._decided)
        except IllegalMove:
            play(live, safe_move(job.knowledge))
        return True

    def _after(self, seat: int, wait: float) -> float:
        """Worked out afresh each time, so that a change of pace takes effect at once."""
        turn = self._turns[seat]
        return turn.asked + (turn.pause + wait) * self._pace

    @property
    def _pace(self) -> float:
        return 0 if self._live.hurrying else self._live.state.setup.pace
