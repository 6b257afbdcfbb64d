"""The checks. The referee keeps its own account of what each table played, told and copied."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field

import msgpack

from durak_net.client.events import LinkState
from durak_net.engine import view_of
from durak_net.engine.cards import deck_of
from durak_net.engine.position import cards_on
from durak_net.node import proofs, sharing
from durak_net.node.machine import Role
from durak_net.score.results import deal_id, record_text
from durak_net.table import journal
from durak_net.wire import commands as c
from durak_net.wire import host_messages as h
from durak_net.wire import limits
from durak_net.wire.codes import Farewell, Happening
from durak_net.wire.frames import frame

LOST_OR_DOUBLED = "a card or an acknowledged move is lost or doubled"
LEAK = "a seat learns a hidden card"
SECRET = "a guest's machine could read the deal, a token or the password"
OLD_KEY = "the key of somebody who has stopped playing opens a later deal"
OLD_JOURNAL = "a former host sits down and keeps the deal in its journal"
FOOLED = "a table that has not had the key is given way to, or sent a token"
CHANGED = "the heir's table is not the one that it was sent"
UNTOLD = "somebody is not told of a new host, of moves undone, or that play goes on"
USURPED = "a table is taken over by a guest who has not lost the host, or on the word of one"
DROWSY = "a machine that has slept believes its timers"
DISPLACED = "a table gives way to one that has not got as far"
GAME_LOST = "a finished game is not in the score"
GAME_UNSAVED = "a finished game is not saved by somebody who played it"
TWO_TABLES = "two tables stay open on a healed network"
SLOW = "play does not go on at the heir in time"
ASTRAY = "a client does not end on the host's view"
STUCK = "the game does not end"

# A card in msgpack, in whatever field it stands.
_CARD = re.compile("\xa2([2-9JQKA][CDHS])")
_TEN = re.compile("\xa3(10[CDHS])")
_IN_TEXT = re.compile(r"\b(?:[2-9JQKA]|10)[CDHS]\b")
_SEALED_START = b'{"table"'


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
    undecided: list = field(default_factory=list)  # (person, run, command), until it is answered
    refused: set = field(default_factory=set)  # those whose players have heard so
    told: tuple = (0, None)  # the latest game that anybody was sent, and its number
    copied: tuple = (0, 0)  # the last moment that the heir was sent
    heirs_link: int | None = None
    inherited: tuple | None = None  # the term that it came from, and the moment
    owed: dict = field(default_factory=dict)  # by person: the notice of the takeover
    told_undone: set = field(default_factory=set)
    finished: frozenset = frozenset()  # the numbers of the games that ended here or before
    progress: tuple = (0, 0)
    waiting: bool = False  # The table has paused itself.
    plays_its_last: bool = False  # It has said that it gives way after this game.
    keys: dict = field(default_factory=dict)  # by key and person: the last game they were here for


@dataclass
class Sent:
    """A copy or a move on its way to the heir, and what it stands for."""

    message: object
    host: object
    account: Account
    term: int
    facts: tuple
    game: object
    finished: frozenset


def _facts(state):
    people = {person.id: (person.name, person.player) for person in state.people.values()}
    chairs = [(chair.person, chair.bot_name) for chair in state.chairs]
    return state.setup, state.lock, people, chairs, state.controls, state.charter.games, state.game


def _deal_of(live):
    state = live.state
    return deal_id(state.charter.id, state.game, state.date, live.game)


def _opens(key, copy):
    start = bytes.fromhex(copy.sealed[: 2 * len(_SEALED_START)])
    return sharing.seal(start, key, copy.number) == _SEALED_START


class Referee:
    def __init__(self, world):
        self._world, self._counts = world, world.counts
        self.tokens = set()
        self._hosts = 1
        self._secrets = {world.password} - {None}
        self._refusers = {}  # by run and command id: the account of the table that answered
        self._heard = set()
        self._judged, self._public = None, set()
        self._games = {}  # by the text of its moves and its deal: the players' ids
        self._flying = defaultdict(list)  # by run: copies that it has not yet read
        self._held = {}  # by run: what its copy stands for
        self._copy, self._key = {}, {}  # by run: the last that it got
        self._halves = defaultdict(lambda: (set(), []))  # by machine: every key and some copies
        self._heard_host = {}  # by run: when, not counting its sleep
        self._given = {}  # by run: the key that it was last brought
        self._moved_to = {}  # by run: the pin of the table that its own has last heard from

    # At a table

    def serves(self, program, inherited):
        program.machine.has_hosted = True
        live = program.table.live
        account = self._took_over(program) if inherited else program.machine.account or Account()
        account.undecided, account.waiting = [], live.state.waiting and live.state.paused
        account.progress = self._progress(account, live)
        return account

    def resumed(self, account, state, game):
        number, told = account.told
        moment = state.game, len(game.moves) if game else math.inf  # That game is over.
        if told and game and state.game <= number:
            kept = game.start == told.start and game.moves[: len(told.moves)] == told.moves
            require(kept, LOST_OR_DOUBLED, "the journal lacks what a client was told")
        require(not told or state.game >= number, LOST_OR_DOUBLED, "the journal lacks a deal")
        # A move that was neither saved nor told has not happened.
        account.acted = {key: then for key, then in account.acted.items() if then <= moment}
        account.inherited, account.owed, account.keys = None, {}, {}

    def saved(self, host):
        account, live = host.account, host.table.live
        if live.state.phase == "over" and live.state.game not in account.finished:
            account.finished |= {live.state.game}
        account.progress = self._progress(account, live)
        for person, run, command in account.undecided:
            answers = live.state.people[person].answers if person in live.state.people else {}
            if answers.get(command.id, "") is None and (run, command.id) not in account.acted:
                move, key = live.game.moves[-1], (run, command.id)
                if (move.kind, set(move.cards)) == (command.kind, set(command.cards)):
                    require(key not in account.refused, LOST_OR_DOUBLED, "refused, yet played")
                    account.acted[key] = live.moment

    def _progress(self, account, live):
        return len(account.finished), len(live.game.moves) if live.state.phase == "playing" else 0

    def stopped_serving(self, host, gave_way):
        if host not in self._moved_to or (gave_way and host.left):  # It was closed on purpose.
            return
        self._counts["hosts that gave way" if gave_way else "handovers"] += 1
        winner, accepts = self._moved_to[host]
        require(winner.account, FOOLED, "a host gives way to it")
        if gave_way and winner.account.progress < host.account.progress:
            # Only a table that cannot prove itself to the other does so, and not in mid-game.
            secrets = map(proofs.name_of, host.table.live.state.secrets)
            between_games = host.account.plays_its_last or not host.account.progress[1]
            fine = between_games and set(accepts).isdisjoint(secrets)
            require(fine, DISPLACED, host.account.progress, winner.account.progress)
            self._counts["gave way between games, for want of a proof"] += 1

    def sent(self, program, end, message):
        if isinstance(message, c.Ping | c.Pong):
            return
        if isinstance(message, c.GiveKey):
            require(program.session.link is not LinkState.UP, USURPED, "the witness has its host")
        if end.link > 0 and program.table:
            self._sent_by_table(program, end, message)

    def _sent_by_table(self, host, end, message):
        live, account, run = host.table.live, host.account, end.far.process
        state, game = live.state, live.game
        match message:
            case h.Update():
                self._check_update(host, end, message)
            case h.Answer():
                # A run on an errand counts its ids afresh, and an old tab's answers are not kept.
                judged = run.session and (run is run.machine.process or not message.refusal)
                key = run, message.id
                if judged and key in account.plays and message.refusal != "forgotten":
                    self._refusers[key] = account
                    true = (message.refusal is None) == (key in account.acted)
                    require(true, LOST_OR_DOUBLED, "untrue", message, account.plays[key])
                account.undecided = [u for u in account.undecided if (u[1], u[2].id) != key]
            case h.Welcome():
                self.tokens |= {message.token} if not state.reopened else set()
                self._secrets |= {message.token, live.links[end.link].person.session}
                end.person = live.links[end.link].person.id
            case h.GameRecord():
                running = message.game == state.game and game and not game.position.over
                require(not running, LEAK, "the record of a running game")
                return
            case h.Copy() | h.CopyMove():
                account.heirs_link = end.link
                self._check_copy(host, run, message)
                return
            case h.Key() if message.key:
                account.keys.setdefault(message.key, {})[end.person] = state.game
        if game and isinstance(message, h.Update | h.Answer):
            account.told = state.game, game
        self._check_cards(host, end, message)

    def _check_cards(self, host, end, message):
        data, game = frame(message), host.table.live.game
        text = data.decode("latin-1")
        hidden = {*_CARD.findall(text), *_TEN.findall(text)}
        if hidden and game:
            seat = _seat_of(host, getattr(end, "person", None))
            hidden -= self._public_in(game)
            hidden.difference_update(game.position.hand(seat) if seat else ())
        # The bytes of a random number can look like a card.
        leaked = [card for card in hidden if f"'{card}'" in repr(msgpack.unpackb(data[4:]))]
        require(not leaked, LEAK, leaked, message)

    def _check_update(self, host, end, update):
        account, live, person = host.account, host.table.live, update.you.person
        has_heir = live.heir and account.heirs_link in (None, *(live.links.keys() & host.ends))
        if has_heir and any(isinstance(event, h.Moved) for event in update.events):
            require(account.copied == live.moment, LOST_OR_DOUBLED, "the heir does not hear first")
        notices = self.note_table(host, update)
        if not account.inherited:
            return
        seen, (term, moment) = getattr(end, "seen", None), account.inherited
        # A run that has seen no other host has nothing to be told.
        if (owed := account.owed.pop(person, None)) and seen:
            require(owed in notices or Happening.REJOINED in notices, UNTOLD, owed)
        if Happening.UNDONE in notices:
            account.told_undone.add(person)
        if seen and moment and seen.term == term and (seen.game, seen.moves) > moment:
            require(person in account.told_undone, UNTOLD, "undone", seen, moment)
            self._counts["players told of undone moves"] += 1
            end.seen = None

    def note_table(self, host, update):
        """Take in what a table has told somebody, and give the notices in it."""
        account, live, room = host.account, host.table.live, update.room
        notices = [event.what for event in update.events if isinstance(event, h.Notice)]
        account.plays_its_last |= Happening.LAST_GAME_HERE in notices
        if Happening.CUT_OFF in notices:
            account.waiting = True
        elif account.waiting and not room.paused:
            told = Happening.GOES_ON in notices or Happening.RESUMED in notices
            nobody = not any(map(live.here, live.state.seated()))
            require(told or nobody, UNTOLD, "the end of the pause")
            account.waiting = False
        if any(isinstance(event, h.GameEnded) for event in update.events):
            players = [live.state.player_in(seat) for seat in live.game.start.seats]
            moves = "".join(f"{move}\n" for move in live.game.moves)
            self._games[_deal_of(live), moves] = {one.player for one in players if one}
        return notices

    def _check_copy(self, host, run, copy):
        live, account = host.table.live, host.account
        account.copied, text = live.moment, getattr(copy, "move", "")
        if isinstance(copy, h.Copy):
            whole = copy.table + copy.moves + bytes.fromhex(copy.sealed).decode("latin-1")
            secrets = (*self._secrets, *live.state.secrets, "hand 1:")
            require(not any(secret in whole for secret in secrets), SECRET, copy)
            text = copy.table + copy.moves
            self._check_holders(live, account, copy)
        named = set(_IN_TEXT.findall(text))
        require(named <= (self._public_in(live.game) if live.game else set()), SECRET, copy)
        facts = _facts(live.state)
        self._flying[run].append(
            Sent(copy, host, account, live.state.term, facts, live.game, account.finished)
        )

    def _check_holders(self, live, account, copy):
        """Whoever has the key to this copy has a seat, and has been here for its deal."""
        for key, holders in account.keys.items():
            for number in holders if _opens(key, copy) else ():
                person = live.state.people.get(number)
                require(person and live.state.seat_of(person), OLD_KEY, "has no seat")
                if live.here(person):
                    holders[number] = live.state.game
                require(holders[number] == live.state.game, OLD_KEY, "was away at the deal")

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

    # At any program

    def received(self, run, end, message):
        if end is run.line:
            self._heard_host[run] = run.time.now - run.slept
        match message:
            case c.Ping() | c.Pong():
                pass
            case c.Play() if run.table and hasattr(end, "person"):
                run.account.plays[end.far.process, message.id] = message
                run.account.undecided.append((end.person, end.far.process, message))
            case c.Hello():
                end.seen, end.by_digest = message.seen, bool(message.digest)
            case h.Copy() | h.CopyMove():
                sent = self._flying[run]
                del sent[: next(index for index, one in enumerate(sent) if one.message == message)]
                self._held[run] = sent.pop(0)
                if isinstance(message, h.Copy):
                    self._copy[run] = message
                    self._holds(run.machine, copy=message)
            case h.Key():
                self._key[run] = message
                self._holds(run.machine, key=message.key)
            case h.HandOver() | c.GiveKey():
                self._given[run] = message, run.session and run.session.link
            case h.Serving() if run.table:
                self._moved_to[run] = end.far.process, message.accepts
            case h.Welcome():
                self._flying[run].clear()
            case h.Bye() if end is run.line:
                self._dismissed(run, message.reason)

    def _holds(self, machine, key=None, copy=None):
        """A machine is taken to remember all that it was ever sent."""
        keys, copies = self._halves[machine]
        if key:
            keys.add(key)
            require(not any(_opens(key, old) for old in copies), SECRET, "both halves")
        if copy:
            copies.append(copy)
            require(not any(_opens(old, copy) for old in keys), SECRET, "both halves")

    def ready_to_take_over(self, host):
        """The heir and a witness, if both have their parts."""
        guests = [m.process for m in self._world.machines if m.process and m.process.session]
        guests = [one for one in guests if one.line and one.line.far.process is host]
        for heir in guests:
            if heir.node.role is Role.HEIR and heir in self._copy and not self._flying[heir]:
                for witness in guests:
                    key = self._key.get(witness)
                    if (
                        key
                        and key.number in self._copy[heir].keys
                        and witness.node.role is Role.GUEST
                    ):
                        return heir, witness
        return None

    def _took_over(self, heir):
        self._hosts += 1
        held, live = self._held[heir], heir.table.live
        how = live.presence[heir.session.update.you.person].untold[0].what
        self._counts[f"takeovers: {how}"] += 1
        moment = held.facts[-1], len(held.game.moves) if held.game else 1 << 60
        if how == Happening.HOST_LOST:
            require(self._given[heir][1] is not LinkState.UP, USURPED, "the heir has its host")
            require(heir.time.now > heir.woke_at + 8, DROWSY, "it takes over")
        if how == Happening.REOPENED:
            moment = held.facts[-1], -1  # That game is void.
        elif how == Happening.HOST_LOST:
            require((_facts(live.state), live.game) == (held.facts, held.game), CHANGED, live.state)
        else:  # The former host has left it.
            require(live.game == held.game and _facts(live.state)[:2] == held.facts[:2], CHANGED)
        return Account(
            acted={key: then for key, then in held.account.acted.items() if then <= moment},
            inherited=(held.term, None if how == Happening.REOPENED else moment),
            owed={one.id: how for one in live.state.seated() if live.presence[one.id].expected},
            finished=held.finished,
        )

    def answered(self, run, answer):
        if isinstance(answer.command, c.Play) and answer.command.id:
            self._counts["moves refused" if answer.refusal else "moves acknowledged"] += 1
            key = run, answer.command.id
            if answer.refusal and key in self._refusers:
                self._refusers[key].refused.add(key)

    def shown(self, run, update):
        self._counts["updates"] += 1
        if not run.table and run.machine.journal and run.line and run.line.open:
            table = run.line.far.process.table
            state, game = journal.restore(run.machine.journal)
            same = game and table and table.live.game and game.start == table.live.game.start
            require(not same or state.phase != "playing" or run.line.far.by_digest, OLD_JOURNAL)
        for event in update.events:
            if isinstance(event, h.Said):
                key = run, update.moment.term, event.line.text
                require(key not in self._heard, LOST_OR_DOUBLED, "said twice", event)
                self._heard.add(key)

    def finished(self, run, ending):
        if "half an hour" in str(getattr(ending, "text", "")) and run in self._heard_host:
            waited = run.time.now - run.slept - self._heard_host[run]
            require(waited > limits.RECONNECT_FOR - 30, DROWSY, "it gives up", waited)
            self._counts["guests who gave up after half an hour"] += 1

    def _dismissed(self, run, reason):
        machine = run.machine
        if run is machine.process and reason not in (Farewell.TIMEOUT, Farewell.LEFT):
            # An old tab that reaches a new host first is taken for the newest.
            mistaken = machine.has_old_tabs and self._hosts > 1
            excused = reason == Farewell.REPLACED and (machine.strays or mistaken)
            excused = excused or not machine.name  # A script has sent its player home.
            excused = excused or (reason == Farewell.CLOSED and run.line.far.process.left)
            require(excused, ASTRAY, f"{machine.name}'s newest client is sent away: {reason}")
            machine.strays = max(0, machine.strays - 2)

    # At the end

    def unfinished_business(self, host):
        """The check that would fail if the evening ended now, with its details."""
        live = host.table.live
        for machine in self._world.machines:
            if machine.name and (difference := self._difference(machine, host)):
                return ASTRAY, f"{machine.address} {difference}"
            if not machine.name and machine is not host.machine and machine.journal:
                return TWO_TABLES, f"{machine.address} has yet to give way"
        for (deal, moves), players in self._games.items():
            results = [one for one in live.score.results if one.deal == deal]
            result = next((r for r in results if record_text(r, None).endswith(moves)), None)
            if not result or len({one.record_id for one in results}) < len(results):
                return GAME_LOST, deal
            for machine in self._world.machines:
                keeper = machine.keeps_score and machine.name and machine.process.keeper
                if keeper and keeper.score.counted != live.score.counted:
                    return GAME_LOST, f"{machine.address} counts other games"
                saved = [record.extras["x-game"] for record in machine.shelf.records.values()]
                if keeper and keeper.me in players and result.record_id not in saved:
                    return GAME_UNSAVED, machine.address, deal
        self._counts["games"] += len(self._games)
        self._counts["deals finished twice"] += len(self._games) - len({g[0] for g in self._games})
        self._counts["games brought from a table that gave way"] += max(
            0, len(self._games) - len(host.account.finished)
        )
        return None

    def _difference(self, machine, host):
        """How the player's client differs from the host at the end, if it does."""
        session = machine.process and machine.process.session
        state, game = host.table.live.state, host.table.live.game
        if not session or session.link is not LinkState.UP or not session.update:
            return "is not connected"
        if machine.process.node.passing_on:
            return "is leaving"
        if session.pending:
            return f"has no answer to {session.pending}"
        line, room = machine.process.line, session.update.room
        at_home = machine.process is host
        seat = _seat_of(host, session.update.you.person if at_home else line.far.person)
        if session.update.view != view_of(game.position, seat):
            return f"sees {session.update.view}"
        names = [state.name_in(number) for number in game.start.seats]
        if (room.game, [one.name for one in room.seats]) != (state.game, names):
            return f"sees {room}"
        if seat and room.seat(seat).status not in ("here", "resting"):
            return "is shown as away"
        moves = "".join(f"{move}\n" for move in game.moves)
        played = (players := self._games.get((_deal_of(host.table.live), moves))) and seat
        if played and state.person_in(seat).player in players:
            return (
                None if any(text.endswith(moves) for text in machine.records) else "has no record"
            )
        return None


def _seat_of(host, person):
    chairs = enumerate(host.table.live.state.chairs, 1)
    return next((seat for seat, chair in chairs if person and chair.person == person), None)
