"""A table with no I/O: an input and the time go in, and effects and a deadline come out.

The server, the solo game and the simulation all drive this one class. After each input the table
settles: it repeats "do one thing that is due, save it, tell everybody" until nothing is due.
"""

import math
from collections.abc import Callable, Iterator
from random import Random

from durak_net.engine.game import Game
from durak_net.engine.moves import Move
from durak_net.engine.position import Position
from durak_net.table.admission import Admission
from durak_net.table.autoplay import Autoplay
from durak_net.table.commands import carry_out
from durak_net.table.dealer import file_record
from durak_net.table.effects import Advise, Effect, Send, Snapshot, Think
from durak_net.table.live import Evening, Link
from durak_net.table.state import Person, State, storable
from durak_net.table.updates import listing, updates
from durak_net.table.upkeep import Upkeep
from durak_net.wire.codes import Farewell, Refusal
from durak_net.wire.commands import Ask, Command, Hello, Message, Ping, Pong
from durak_net.wire.host_messages import About, Answer, Hint
from durak_net.wire.room import Listing


class Table:
    """After each input, carry out everything that `settle` yields, in order."""

    def __init__(
        self,
        state: State,
        game: Game | None = None,
        *,
        rng: Random,
        today: Callable[[], str],
        now: float,
        first_deal: Position | None = None,
    ) -> None:
        """`state` and `game` are new, or come from a journal. `rng` makes deals and tokens."""
        self.evening = evening = Evening(state, game, rng, today, now)
        evening.first_deal = first_deal
        self._admission, self._upkeep = Admission(evening), Upkeep(evening)
        self._autoplay = Autoplay(evening)
        state.password = state.password and storable(state.password)
        state.fit_chairs()
        for person in state.people.values():
            evening.mark_away(person)
        evening.events.clear()
        if state.phase == "over":
            file_record(evening)  # the host may have died before it kept or sent it

    @property
    def deadline(self) -> float:
        """When to call `settle` again, if no input comes first."""
        return self.evening.deadline

    @property
    def closed(self) -> bool:
        return self.evening.closed

    def listing(self) -> Listing:
        return listing(self.evening)

    def snapshot(self) -> Snapshot:
        return self.evening.snapshot()

    def connect(self, link: int, address: str | None, now: float) -> None:
        self.evening.links[link] = Link(address, heard=now, pinged=now)
        if self.closed:
            self.evening.hang_up(link, Farewell.TIMEOUT)

    def receive(self, link: int, message: Message, now: float) -> None:
        evening = self.evening
        if link not in evening.links:
            return
        sender = evening.links[link]
        sender.heard = evening.now = now
        if sender.person and not evening.here(sender.person):
            evening.mark_back(sender.person)
        greeting = sender.person is None and link not in self._admission.held
        match message:
            case Command() if sender.person:
                self._obey(link, sender.person, message)
            case Ping():
                evening.replies.append(Send(link, Pong()))
            case Pong():
                pass
            case Ask() if greeting and not sender.asked:
                sender.asked = True
                evening.replies.append(Send(link, About(self.listing())))
            case Hello() if greeting:
                self._admission.greet(link, message)
            case _:
                self.drop(link, now, Farewell.BAD_MESSAGE)

    def drop(self, link: int, now: float, farewell: Farewell = Farewell.TIMEOUT) -> None:
        """The connection is broken, or has to be."""
        evening = self.evening
        evening.now = now
        if link in evening.links:
            if person := evening.links[link].person:
                evening.mark_away(person)
            evening.hang_up(link, farewell)

    def thought(self, job: Think, move: Move) -> None:
        self._autoplay.thought(job, move)

    def advised(self, job: Advise, move: Move, reason: str) -> None:
        evening = self.evening
        if person := evening.state.people.get(job.person):
            presence = evening.presence[person.id]
            presence.hint_coming = False
            asked = job.moment, job.knowledge.seat
            if presence.link is not None and asked == (
                evening.moment,
                evening.state.seat_of(person),
            ):
                evening.replies.append(Send(presence.link, Hint(move, reason)))

    def close(self) -> None:
        self.evening.close(Farewell.CLOSED)

    def settle(self, now: float) -> Iterator[Effect]:
        self.evening.now = now
        while True:
            self.evening.deadline = math.inf
            # Who holds the controls is settled first, so that no update shows it in between.
            self._upkeep.pass_controls()
            yield from self._publish()
            if self.closed or not (
                self._admission.step() or self._upkeep.step() or self._autoplay.step()
            ):
                break
        yield from self._publish()

    def _obey(self, link: int, person: Person, command: Command) -> None:
        replies = self.evening.replies
        first_reply = len(replies)
        if command.id > person.last_command:
            person.remember(command.id, carry_out(self.evening, person, command))
        refusal = person.answers.get(command.id, Refusal.FORGOTTEN)
        replies.insert(first_reply, Send(link, Answer(command.id, refusal)))

    def _publish(self) -> list[Effect]:
        """Save, then broadcast. A step is one entry, so a crash cannot keep half of it."""
        evening, effects = self.evening, list[Effect]()
        if evening.unsaved or len(evening.played) > 1:
            effects.append(evening.snapshot())
        else:
            effects += evening.played
        effects += evening.welcomes
        if evening.changed or evening.touched:
            self._autoplay.start_clocks()
            effects += updates(evening, self._autoplay)
        effects += evening.replies
        evening.begin_step()
        return effects
