"""The checks. The referee keeps its own account of what was played, told and answered."""

import re

from durak_net.client.events import LinkState
from durak_net.engine import view_of
from durak_net.engine.cards import deck_of
from durak_net.engine.position import cards_on
from durak_net.wire.codes import Farewell
from durak_net.wire.commands import Play
from durak_net.wire.host_messages import Answer, GameRecord, Said, Update, Welcome

LOST_OR_DOUBLED = "a card or an acknowledged move is lost or doubled"
LEAK = "a seat learns a hidden card"
ASTRAY = "a client does not end on the host's view"
STUCK = "the game does not end"

# A card in msgpack, in whatever field it stands.
_CARD = re.compile("\xa2([2-9JQKA][CDHS])")
_TEN = re.compile("\xa3(10[CDHS])")


class Violation(Exception):
    def __init__(self, check, *details):
        super().__init__(check, *details)
        self.check = check


def require(holds, check, *details):
    if not holds:
        raise Violation(check, *details)


class Referee:
    def __init__(self, counts):
        self._counts = counts
        self._acted = {}  # (run, command id): the game's number and its moves up to that one
        self._refused = set()
        self._told = 0, None  # the latest game that anybody was sent, and its number
        self._tokens = {}  # by run
        self._heard = set()
        self._judged = None
        self._public = set()

    def acted(self, run, command, live):
        if isinstance(command, Play):
            key = run, command.id
            require(key not in self._acted, LOST_OR_DOUBLED, "played twice", command)
            require(key not in self._refused, LOST_OR_DOUBLED, "refused, then played", command)
            self._acted[key] = live.state.game, len(live.game.moves)

    def answered(self, run, answer):
        command = answer.command
        if isinstance(command, Play) and command.id:
            key, accepted = (run, command.id), answer.refusal is None
            require(accepted == (key in self._acted), LOST_OR_DOUBLED, "untrue", answer)
            self._counts["moves acknowledged" if accepted else "moves refused"] += 1
            if not accepted:
                self._refused.add(key)

    def resumed(self, state, game):
        number, told = self._told
        moment = state.game, len(game.moves) if game else 0
        if told and state.game <= number:
            kept = game and game.start == told.start and game.moves[: len(told.moves)] == told.moves
            require(kept, LOST_OR_DOUBLED, "the journal lacks what a client was told")
        # A move that was neither saved nor told has not happened.
        self._acted = {key: then for key, then in self._acted.items() if then <= moment}

    def sent(self, run, message, data, live):
        state, game = live.state, live.game
        if isinstance(message, Welcome):
            self._tokens[run] = message.token
        elif isinstance(message, GameRecord):
            running = message.game == state.game and not game.position.over
            require(not running, LEAK, "the record of a running game")
        elif game and isinstance(message, Update | Answer):
            self._told = state.game, game
        text = data.decode("latin-1")
        if named := _CARD.findall(text) + _TEN.findall(text):
            require(game, LEAK, "cards in the lobby", message)
            seat = self._seat_of(run, state)
            hidden = set(named) - self._public_in(game)
            hidden.difference_update(game.position.hand(seat) if seat else ())
            require(not hidden, LEAK, hidden, message)

    def _seat_of(self, run, state):
        token = self._tokens.get(run)
        for seat, chair in enumerate(state.chairs, 1):
            if chair.person and state.people[chair.person].token == token:
                return seat
        return None

    def _public_in(self, game):
        if game is not self._judged:
            self._judged, now = game, game.position
            self._public = {card for move in game.moves for card in move.cards}
            self._public.update((game.start.shown, game.start.lowest))
            cards = sum(now.hands, now.stock + now.discard + cards_on(now.table))
            deck = deck_of(now.options.deck)
            whole = len(cards) == len(deck) and set(cards) == set(deck)
            require(whole, LOST_OR_DOUBLED, "the cards in play are not the deck")
        return self._public

    def shown(self, run, update):
        self._counts["updates"] += 1
        for event in update.events:
            if isinstance(event, Said):
                key = run, event.line.text
                require(key not in self._heard, LOST_OR_DOUBLED, "said twice", event)
                self._heard.add(key)

    def dismissed(self, player, reason):
        excused = reason == Farewell.REPLACED and player.stray_greetings
        require(excused, ASTRAY, f"{player.name}'s newest client is sent away: {reason}")
        player.stray_greetings -= 1

    def difference(self, player, live):
        """How the player's client differs from the host at the end, if it does."""
        session, state, game = player.run.session, live.state, live.game
        if session.link is not LinkState.UP or not session.update:
            return "is not connected"
        if session.pending:
            return f"has no answer to {session.pending}"
        seat, room = self._seat_of(player.run, state), session.update.room
        if session.update.view != view_of(game.position, seat):
            return f"sees {session.update.view}"
        names = [state.name_in(number) for number in game.start.seats]
        if (room.game, [one.name for one in room.seats]) != (state.game, names):
            return f"sees {room}"
        if seat and room.seat(seat).status not in ("here", "resting"):
            return "is shown as away"
        moves = "".join(f"{move}\n" for move in game.moves)
        if seat and not any(text.endswith(moves) for text in player.records):
            return "has no record of the game"
        return None
