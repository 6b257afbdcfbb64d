"""The checks. The referee keeps its own account of what each table played, told and copied."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import msgpack

from durak_net.client.events import LinkState
from durak_net.engine import view_of
from durak_net.engine.cards import deck_of
from durak_net.engine.position import cards_on
from durak_net.wire.codes import Farewell, Happening
from durak_net.wire.commands import Play
from durak_net.wire.host_messages import (
    Answer,
    Bye,
    Copy,
    CopyMove,
    GameRecord,
    HandOver,
    Moved,
    Notice,
    Pad,
    Said,
    Update,
    Welcome,
)

LOST_OR_DOUBLED = "a card or an acknowledged move is lost or doubled"
LEAK = "a seat learns a hidden card"
SECRET = "a guest's machine could read the deal, a token or the password"
CHANGED = "the heir's table is not the one that it was sent"
UNTOLD = "somebody is not told of a new host, or of moves undone"
USURPED = "a table is taken over by a guest who has not lost the host, or on the word of one"
TWO_RECORDS = "a game ends in two records"
TWO_TABLES = "two tables stay open on a healed network"
SLOW = "play does not go on at the heir in time"
ASTRAY = "a client does not end on the host's view"
STUCK = "the game does not end"

# A card in msgpack, in whatever field it stands.
_CARD = re.compile("\xa2([2-9JQKA][CDHS])")
_TEN = re.compile("\xa3(10[CDHS])")
_IN_TEXT = re.compile(r"\b(?:[2-9JQKA]|10)[CDHS]\b")


class Violation(Exception):
    def __init__(self, check, *details):
        super().__init__(check, *details)
        self.check = check


def require(holds, check, *details):
    if not holds:
        raise Violation(check, *details)


@dataclass
class Account:
    """Of one table, across its restarts."""

    acted: dict = field(default_factory=dict)  # (run, command id): the moment that it led to
    plays: dict = field(default_factory=dict)  # (run, command id): the command
    refused: set = field(default_factory=set)  # those whose players have heard so
    told: tuple = (0, None)  # the latest game that anybody was sent, and its number
    copied: tuple = (0, 0)  # the last moment that the heir was sent
    inherited: tuple | None = None  # the term that it came from, and the moment
    owed: dict = field(default_factory=dict)  # by person: the notice of the takeover
    told_undone: set = field(default_factory=set)


def _facts(state):
    people = {person.id: (person.name, person.tally) for person in state.people.values()}
    chairs = [(chair.person, chair.bot_name, chair.bot_tally) for chair in state.chairs]
    return state.setup, state.lock, people, chairs, state.controls, state.charter.games, state.game


class Referee:
    def __init__(self, counts, password):
        self._counts = counts
        self._secrets = {password} - {None}
        self._refusers = {}  # by run and command id: the account of the table that answered
        self._people = {}  # by table and run
        self._dismissed_in = {}  # by run and host: the term, as the host may be gone by then
        self._heard = set()
        self._judged, self._public = None, set()
        self._records = {}
        self._copies = defaultdict(list)  # by run: what it has been sent and has not yet read
        self._held = {}  # by run: what its copy stands for
        self._halves = defaultdict(dict)  # by machine and key

    # At a table

    def obeyed(self, host, run, command, acted):
        account, key = host.account, (run, command.id)
        if isinstance(command, Play):
            account.plays[key] = command
            if acted:
                require(key not in account.acted, LOST_OR_DOUBLED, "played twice", command)
                require(key not in account.refused, LOST_OR_DOUBLED, "refused, yet played", command)
                account.acted[key] = host.live.moment

    def resumed(self, account, state, game):
        number, told = account.told
        moment = state.game, len(game.moves) if game else 0
        if told and game and state.game <= number:
            kept = game.start == told.start and game.moves[: len(told.moves)] == told.moves
            require(kept, LOST_OR_DOUBLED, "the journal lacks what a client was told")
        require(not told or state.game >= number, LOST_OR_DOUBLED, "the journal lacks a deal")
        # A move that was neither saved nor told has not happened.
        account.acted = {key: then for key, then in account.acted.items() if then <= moment}
        account.inherited, account.owed = None, {}

    def recorded(self, record):
        game = record.game
        moves = self._records.setdefault((record.extras["x-game"], game.start), game.moves)
        require(moves == game.moves, TWO_RECORDS, record)

    def sent(self, host, run, message, data):
        state, game, account = host.live.state, host.live.game, host.account
        match message:
            case Update():
                self._check_update(host, run, message)
            case Answer():
                if (key := (run, message.id)) in account.plays and message.refusal != "forgotten":
                    self._refusers[key] = account
                    true = (message.refusal is None) == (key in account.acted)
                    require(true, LOST_OR_DOUBLED, "untrue", message, account.plays[key])
            case Welcome():
                self._secrets |= {message.token, run.session.hello.session}
                people = state.people.values()
                self._people[host, run] = next(p.id for p in people if p.token == message.token)
            case Bye():
                self._dismissed_in[run, host.program] = state.term
            case GameRecord():
                running = message.game == state.game and game and not game.position.over
                require(not running, LEAK, "the record of a running game")
            case Copy() | CopyMove():
                self._check_copy(host, run, message)
        if game and isinstance(message, Update | Answer):
            account.told = state.game, game
        text = data.decode("latin-1")
        hidden = {*_CARD.findall(text), *_TEN.findall(text)}
        if hidden and game:
            seat = self._seat_of(host, run)
            hidden -= self._public_in(game)
            hidden.difference_update(game.position.hand(seat) if seat else ())
        # The bytes of a random number can look like a card.
        leaked = [card for card in hidden if f"'{card}'" in repr(msgpack.unpackb(data[4:]))]
        require(not leaked, LEAK, leaked, message)

    def _check_update(self, host, run, update):
        account, live, person = host.account, host.live, update.you.person
        if live.heir and any(isinstance(event, Moved) for event in update.events):
            require(account.copied == live.moment, LOST_OR_DOUBLED, "the heir does not hear first")
        if not account.inherited or not run.session:  # a player who has detached has none
            return
        notices = [event.what for event in update.events if isinstance(event, Notice)]
        if owed := account.owed.pop(person, None):
            require(owed in notices, UNTOLD, owed)
        if Happening.UNDONE in notices:
            account.told_undone.add(person)
        seen, (term, moment) = run.session.update and run.session.update.moment, account.inherited
        greeting = run.end and run.end.far and run.end.far.process is host.program
        if greeting and seen and moment and seen.term == term and (seen.game, seen.moves) > moment:
            require(person in account.told_undone, UNTOLD, "undone", seen, moment)
            self._counts["players told of undone moves"] += 1

    def _check_copy(self, host, run, copy):
        live, text = host.live, repr(copy)
        host.account.copied = live.moment
        if isinstance(copy, Copy):
            text += bytes.fromhex(copy.sealed).decode("latin-1")
            require(not any(secret in text for secret in self._secrets), SECRET, copy)
            text = copy.table + copy.moves if "hand 1:" not in text else text
        else:
            text = copy.move
        named = set(_IN_TEXT.findall(text))
        require(named <= (self._public_in(live.game) if live.game else set()), SECRET, copy)
        sent = copy, host.account, live.state.term, _facts(live.state), live.game
        self._copies[run].append((*sent, host.table._succession._key))

    def _seat_of(self, host, run):
        person = self._people.get((host, run))
        chairs = enumerate(host.live.state.chairs, 1)
        return next((seat for seat, chair in chairs if person and chair.person == person), None)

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

    # At a guest

    def received(self, run, _sender, message):
        if isinstance(message, Copy | CopyMove):
            sent = self._copies[run]
            del sent[: next(index for index, one in enumerate(sent) if one[0] == message)]
            _message, *self._held[run], key = sent.pop(0)
            self._holds(run, key, "copy")
        elif isinstance(message, Pad) and message.key:
            self._holds(run, message.key, "pad")
        elif isinstance(message, HandOver):
            self.given(run, message.key)
        elif isinstance(message, Welcome):
            self._copies[run].clear()

    def _holds(self, run, key, half):
        """A machine is taken to remember all that it was ever sent."""
        held = self._halves[run.machine].setdefault(key, half)
        require(held == half, SECRET, "both halves")

    def gives(self, witness):
        require(witness.session.link is not LinkState.UP, USURPED, "the witness has its host")

    def given(self, heir, key):
        if not heir.session.heirship.opened:
            self._holds(heir, key, "pad")

    def took_over(self, heir, inheritance, link):
        former, term, facts, game = self._held[heir]
        state, how = inheritance.state, inheritance.how
        lost = link is not LinkState.UP or how is Happening.HANDED_OVER
        require(lost, USURPED, "the heir has its host")
        moment = state.game, len(game.moves) if game else 1 << 60
        if how is Happening.REOPENED:
            require(_facts(state) == facts, CHANGED, state)
            moment = state.game, -1  # that game is void
        else:
            require((_facts(state), inheritance.game) == (facts, game), CHANGED, state)
        return Account(
            acted={key: then for key, then in former.acted.items() if then <= moment},
            inherited=(term, None if how is Happening.REOPENED else moment),
            owed={person.id: how for person in state.seated() if not person.owner},
        )

    def answered(self, run, answer):
        if isinstance(answer.command, Play) and answer.command.id:
            self._counts["moves refused" if answer.refusal else "moves acknowledged"] += 1
            if answer.refusal and answer.refusal != "forgotten":
                key = run, answer.command.id
                self._refusers[key].refused.add(key)

    def shown(self, run, update):
        self._counts["updates"] += 1
        for event in update.events:
            if isinstance(event, Said):
                key = run, update.moment.term, event.line.text
                require(key not in self._heard, LOST_OR_DOUBLED, "said twice", event)
                self._heard.add(key)

    def dismissed(self, run, reason):
        machine = run.machine
        if run is machine.process:
            # A host that has not heard of the run takes it for an old one, unless it has seen a
            # later table.
            seen, term = run.session.update, self._dismissed_in[run, run.end.far.process]
            unknown = run.session.hello.resume and (not seen or term >= max(seen.moment.term, 1))
            excused = reason == Farewell.REPLACED and (machine.strays or unknown)
            require(excused, ASTRAY, f"{machine.name}'s newest client is sent away: {reason}")
            machine.strays = max(0, machine.strays - 2)

    def difference(self, machine, host):
        """How the player's client differs from the host at the end, if it does."""
        session = machine.process and machine.process.session
        state, game = host.live.state, host.live.game
        if not session or session.link is not LinkState.UP or not session.update:
            return "is not connected"
        if session.pending:
            return f"has no answer to {session.pending}"
        seat, room = self._seat_of(host, machine.process), session.update.room
        if session.update.view != view_of(game.position, seat):
            return f"sees {session.update.view}"
        names = [state.name_in(number) for number in game.start.seats]
        if (room.game, [one.name for one in room.seats]) != (state.game, names):
            return f"sees {room}"
        if seat and room.seat(seat).status not in ("here", "resting"):
            return "is shown as away"
        moves = "".join(f"{move}\n" for move in game.moves)
        recorded = any(text.endswith(moves) for text in machine.records)
        if seat and not recorded and state.unrecorded != state.game:
            return "has no record of the game"
        return None
