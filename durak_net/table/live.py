"""The live table: its saved state, its game, and who is here."""

import math
from collections import defaultdict, deque
from collections.abc import Callable
from random import Random

from msgspec import Struct, field

from durak_net.engine.game import Game
from durak_net.engine.position import Position
from durak_net.engine.records.record import Record, write_record
from durak_net.score.entries import time_of
from durak_net.score.score import Score
from durak_net.table.effects import Close, Send, Snapshot
from durak_net.table.state import Person, State
from durak_net.table.step import Step
from durak_net.table.throttle import Throttle
from durak_net.wire import limits
from durak_net.wire.codes import Farewell, Happening
from durak_net.wire.host_messages import Bye, Notice
from durak_net.wire.room import ChatLine, Heir, Place, Strength

# What somebody who was away is told on coming back. A later notice replaces one of its topic.
_NEWS_OF_THE_TABLE = {
    Happening.CONTROLS: "controls",
    Happening.CHANGED: "setting",
    **dict.fromkeys((Happening.CUT_OFF, Happening.GOES_ON, Happening.RESUMED), "pause"),
    **dict.fromkeys((Happening.LOCKED, Happening.UNLOCKED, Happening.LOCK_LIFTED), "lock"),
}
_NEWS_OF_A_SEAT = {
    Happening.TIMED_OUT: "timer",
    Happening.WATCHING: "seat",
}


class Link(Struct):
    address: str | None  # None within this process, where nothing can go silent
    heard: float
    pinged: float
    person: Person | None = None
    asked: bool = False


class Presence(Struct):
    """What is known of a person only while the host runs."""

    link: int | None = None
    away_since: float | None = None
    grace_ends: float = math.inf
    stand_in: bool = False
    hurried: bool = False  # the host has cut the grace period short
    passing: tuple[int, int] | None = None  # the game and bout that are passed for them
    seats_before: int = 0  # how many the table had, if it grew for them
    rating: tuple[Strength, int, int] | None = None  # as they came, at which game and what time
    replaced: tuple[str, ...] = ()  # the sessions of their last few clients before this one
    hint_coming: bool = False
    untold: list[Notice] = []  # for their next update
    expected: bool = False  # is on the way from the last host, so arriving is no news
    # The latest of each kind of notice that still matters when they are back.
    missed: dict[tuple[str, str], Notice] = {}
    teasing: Throttle = field(
        default_factory=lambda: Throttle(limits.PHRASE_EVERY, limits.PHRASE_BURST)
    )
    manners: Throttle = field(
        default_factory=lambda: Throttle(limits.HUMAN_EVERY, limits.HUMAN_BURST)
    )


class LiveTable:
    def __init__(
        self,
        state: State,
        game: Game | None,
        score: Score,
        rng: Random,
        today: Callable[[], str],
        now: float,
    ) -> None:
        self.state = state
        self.game = game  # None in the lobby
        self.score = score
        self.rng = rng
        self.today = today
        self.now = now
        self.deadline = math.inf
        self.links: dict[int, Link] = {}
        self.presence: dict[int, Presence] = defaultdict(Presence)
        self.chat: deque[ChatLine] = deque(maxlen=limits.CHAT_KEPT)
        self.first_deal: Position | None = None
        self.hurrying = False
        self.closed = False
        self.moved_at = self.paused_at = now
        self.addresses: set[str] = set()  # of this machine
        self.heir: Heir | None = None
        self.step = Step()

    def due(self, time: float) -> bool:
        """Whether that time has come. If not, the table is woken for it."""
        if time > self.now:
            self.deadline = min(self.deadline, time)
        return time <= self.now

    @property
    def moment(self) -> tuple[int, int]:
        return self.state.game, len(self.game.moves) if self.game else 0

    @property
    def progress(self) -> tuple[int, int]:
        """The games that have been finished, and the moves of the game in hand."""
        state, playing = self.state, self.state.phase == "playing"
        return max(0, state.game - state.abandoned - playing), self.moment[1] * playing

    @property
    def time(self) -> int:
        """By the calendar, as the score has it."""
        return time_of(self.today())

    @property
    def grace_clock(self) -> float:
        """The time by which absences are counted. It stands still during a pause."""
        return self.paused_at if self.state.paused else self.now

    def set_paused(self, on: bool) -> None:
        for presence in self.presence.values():
            presence.grace_ends += self.now - self.grace_clock
        self.state.paused, self.paused_at = on, self.now

    # Who is here

    def here(self, person: Person) -> bool:
        presence = self.presence[person.id]
        return presence.link is not None and presence.away_since is None

    def long_away(self, person: Person) -> bool:
        since = self.presence[person.id].away_since
        return since is not None and self.due(since + limits.LONG_AWAY)

    def watchers(self) -> list[Person]:
        seated = {chair.person for chair in self.state.chairs}
        return [p for p in self.state.people.values() if p.id not in seated and self.here(p)]

    def queue(self) -> list[Person]:
        return [person for person in self.watchers() if person.wants_seat]

    @property
    def deserted(self) -> bool:
        """Every player has dropped, and nobody has asked to go on without them."""
        seated = self.state.seated()
        if not seated or any(self.here(p) or self.presence[p.id].hurried for p in seated):
            return False
        return not (all(map(self.long_away, seated)) and self.queue())

    def bot_plays(self, seat: int) -> bool:
        person = self.state.person_in(seat)
        return person is None or self.has_stand_in(person)

    def has_stand_in(self, person: Person) -> bool:
        return person.resting or self.presence[person.id].stand_in

    def mark_away(self, person: Person) -> None:
        presence = self.presence[person.id]
        if presence.away_since is None:
            presence.away_since = self.now
            presence.grace_ends = self.grace_clock + self.state.setup.grace
            self.step.changed = True
            if self.state.seat_of(person):
                self.notice(Happening.AWAY, person)

    def mark_back(self, person: Person) -> None:
        presence, seated = self.presence[person.id], self.state.seat_of(person)
        if seated and self.deserted:
            # All dropped together, so the others are probably a moment behind.
            for other in self.state.seated():
                if self.presence[other.id].grace_ends < math.inf:
                    self.presence[other.id].grace_ends = self.grace_clock + self.state.setup.grace
        if not seated:
            # An absent watcher's name is not kept for them.
            self.name_apart(person)
        elif presence.away_since is not None and (presence.stand_in or not presence.expected):
            self.notice(Happening.BACK, person)
        presence.missed.clear()
        presence.away_since, presence.grace_ends = None, math.inf
        presence.stand_in = presence.hurried = presence.expected = False
        self.step.changed = True

    def name_apart(self, person: Person) -> None:
        """See that their name is nobody else's. Whoever has played keeps theirs, even if gone."""
        state, score = self.state, self.score
        names = {key: one.name for key, one in score.people.items() if not one.level}
        known = {score.person(one.player): one.name for one in state.everybody()}
        names |= {key: name for key, name in known.items() if key in names}
        names.pop(score.person(person.player), None)
        here = [one.name for one in state.seated() + self.watchers() if one is not person]
        state.unique_name(person, [*names.values(), *here])

    def dismiss(self, person: Person, farewell: Farewell) -> None:
        """The person leaves the table. Their name is kept, if they have played."""
        state = self.state
        if (link := self.presence[person.id].link) is not None:
            self.hang_up(link, farewell)
        seat = state.seat_of(person) if self.game else None
        state.unseat(person)
        if seat:
            state.chairs[seat - 1].left_by, state.chairs[seat - 1].leaver = person.name, person.id
        if seat or self.score.tally(person.player).played:
            state.gone[person.id] = person
        if len(state.gone) > limits.LEAVERS_KEPT:
            del state.gone[next(iter(state.gone))]
        del state.people[person.id], self.presence[person.id]

    def hang_up(self, link: int, farewell: Farewell, moved: Place | None = None) -> None:
        if person := self.links.pop(link).person:
            self.presence[person.id].link = None
        self.step.replies += [Send(link, Bye(farewell, limits.VERSION, moved)), Close(link)]

    def close(self, farewell: Farewell, moved: Place | None = None) -> None:
        self.closed = True
        for link in list(self.links):
            self.hang_up(link, farewell, moved=moved)

    def notice(
        self, what: Happening, person: Person | None, about: str = "", value: str = ""
    ) -> None:
        notice = Notice(what, person.name if person else "", about, value)
        self.step.events.append(notice)
        for number, presence in self.presence.items():
            theirs = person is not None and number == person.id
            topic = _NEWS_OF_THE_TABLE.get(what) or (theirs and _NEWS_OF_A_SEAT.get(what))
            if topic and presence.away_since is not None:
                presence.missed[topic, about] = notice

    def snapshot(self) -> Snapshot:
        return Snapshot(self.state, write_record(Record(self.game)) if self.game else None)
