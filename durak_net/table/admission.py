"""Who gets in: the greeting, tokens, the password and the limits on people."""

import re
from collections import defaultdict
from hmac import compare_digest
from itertools import chain

from durak_net.i18n import _
from durak_net.score.entries import person_id
from durak_net.table.effects import Send
from durak_net.table.identity import welcome_back
from durak_net.table.live import LiveTable
from durak_net.table.records import send_records
from durak_net.table.seats import come_back, seat_the_queue
from durak_net.table.state import Person, digest, is_digest, plain_password
from durak_net.table.talk import spare_face
from durak_net.table.throttle import Throttle
from durak_net.wire import limits
from durak_net.wire.codes import Farewell, Happening
from durak_net.wire.commands import Hello
from durak_net.wire.faces import FACES
from durak_net.wire.host_messages import Notice, Welcome
from durak_net.wire.room import clean_name

_TOKEN = re.compile("[0-9a-f]{32}")
_SESSIONS_KEPT = 8


class Admission:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        # Greetings that must wait their turn. None is a wrong guess waiting for its verdict.
        self.held: dict[int, tuple[float, Hello | None]] = {}
        self._greetings: dict[str | None, Throttle] = defaultdict(
            lambda: Throttle(limits.GREETING_EVERY, limits.GREETING_BURST)
        )
        self._version_notices = Throttle(limits.VERSION_NOTICE_EVERY)
        self._guesses: dict[str | None, Throttle] = defaultdict(
            lambda: Throttle(limits.WRONG_PASSWORD_WAIT)
        )

    def step(self) -> bool:
        """Deal with one held greeting whose time has come."""
        live = self._live
        for link, (due, hello) in self.held.items():
            if live.due(due):
                del self.held[link]
                if link in live.links and hello:
                    self.greet(link, hello)
                elif link in live.links:
                    live.hang_up(link, Farewell.PASSWORD)
                return True
        return False

    def greet(self, link: int, hello: Hello) -> None:
        live, state = self._live, self._live.state
        address = live.links[link].address
        self._forget_rested_throttles()
        person = self._recognise(hello)
        inside = person is not None and person.id in state.people
        guessing = not (inside or self._has_key(hello)) and state.lock is not None
        due = self._greetings[address].opens_at
        if guessing:
            due = max(due, self._guesses[address].opens_at)
        if live.now < due:
            self.held[link] = due, hello
            return
        self._greetings[address].spend(live.now)

        if hello.version != limits.VERSION:
            if self._version_notices.allows(live.now):
                live.notice(Happening.OTHER_VERSION, None)
            live.hang_up(link, Farewell.VERSION)
        elif any(_proves(hello.token, token) for token in state.removed):
            live.hang_up(link, Farewell.REMOVED)
        elif person and self._is_superseded(hello, person):
            live.hang_up(link, Farewell.REPLACED)
        elif guessing and hello.password is None:
            live.hang_up(link, Farewell.PASSWORD)
        elif guessing and not _same(hello.password, state.lock):
            self._guesses[address].spend(live.now)
            self.held[link] = self._guesses[address].opens_at, None
        elif not self._has_room(person if inside else None, address):
            live.hang_up(link, Farewell.FULL)
        else:
            self._admit(link, hello, person)

    def _is_superseded(self, hello: Hello, person: Person) -> bool:
        """Whether this is an old run of their client. One that comes from another host
        may have started there, unknown to us."""
        if not hello.resume or _proves(hello.session, person.session):
            return False
        live = self._live
        stranger = hello.seen is not None and hello.seen.term != live.state.term
        if not stranger or person.id not in live.state.people:
            return not stranger
        replaced = live.presence[person.id].replaced
        return live.here(person) or any(_proves(hello.session, old) for old in replaced)

    def _has_key(self, hello: Hello) -> bool:
        return _same(hello.key, self._live.state.charter.key)

    def _recognise(self, hello: Hello) -> Person | None:
        people = self._live.state.people.values()
        by_token = (p for p in self._live.state.everybody() if _proves(hello.token, p.token))
        by_key = (p for p in people if p.owner and self._has_key(hello))
        # The session alone will do for a client whose welcome was lost on the way.
        by_session = (p for p in people if not p.last_command and _proves(hello.session, p.session))
        # A table that was opened without the key can give no proof, and so is sent no token.
        claim = f"#{hello.digest}" if self._live.state.reopened else None
        by_digest = (p for p in self._live.state.everybody() if p.token == claim)
        return next(chain(by_token, by_key, by_session, by_digest), None)

    def _has_room(self, person: Person | None, address: str | None) -> bool:
        live, state = self._live, self._live.state
        if address is None or (person and state.seat_of(person)):
            return True
        neighbours = sum(
            link.address == address and link.person not in (None, person)
            for link in live.links.values()
        )
        if neighbours >= limits.CONNECTIONS_PER_ADDRESS:
            return False
        return bool(person) or len(state.people) < limits.CONNECTIONS or self._forget_a_watcher()

    def _forget_a_watcher(self) -> bool:
        """The one who has been gone the longest, if any has gone."""
        live, state = self._live, self._live.state
        gone = [
            person
            for person in state.people.values()
            if live.presence[person.id].link is None and not (person.owner or state.seat_of(person))
        ]
        if gone:
            oldest = min(gone, key=lambda person: live.presence[person.id].away_since or 0)
            live.dismiss(oldest, Farewell.TIMEOUT)
        return bool(gone)

    def _admit(self, link: int, hello: Hello, known: Person | None) -> None:
        live, state = self._live, self._live.state
        person = known or self._new_person(hello)
        # An heir had only their digests.
        if _proves(hello.session, person.session):
            person.session = hello.session
        if is_digest(person.token):
            known_token = hello.token if _proves(hello.token, person.token) else None
            person.known_as = person.player
            person.token = known_token or live.rng.randbytes(16).hex()
        arriving = not known or person.id in state.gone
        if person.id in state.gone:
            come_back(live, person, to_watch=hello.watch and hello.session != person.session)
        presence = live.presence[person.id]
        if presence.link is not None:
            again = hello.session == person.session
            live.hang_up(presence.link, Farewell.TIMEOUT if again else Farewell.REPLACED)
        if hello.session != person.session:
            presence.replaced = (*presence.replaced, person.session)[-_SESSIONS_KEPT:]
            person.session, person.last_command, person.answers = hello.session, 0, {}
            person.wants_seat = not hello.watch
            if hello.watch and not live.game:
                state.unseat(person)
            if hello.face in FACES:
                person.face = hello.face
        person.understands = hello.understands
        missed = [Notice(Happening.STAND_IN, person.name)] * bool(presence.stand_in and live.game)
        missed += presence.missed.values()
        live.mark_back(person)
        # On resuming, the hosting player's hello is made from the settings, not from that game.
        person.auto_pass = hello.auto_pass and (person.auto_pass or not person.owner)
        presence.link = link
        live.links[link].person = person
        if hello.rating and not presence.rating:
            presence.rating = hello.rating, state.game, live.time
        if not known:
            welcome_back(live, person)
        if arriving:
            seated = state.seat_of(person) or (not live.game and person in seat_the_queue(live))
            live.notice(Happening.JOINED if seated else Happening.WATCHING, person)
        presence.untold += missed
        welcome = Welcome(
            version=limits.VERSION,
            table=state.charter.id,
            token=person.token,
            chat=tuple(live.chat),
        )
        live.step.welcomes.append(Send(link, welcome))
        send_records(live, person)

    def _new_person(self, hello: Hello) -> Person:
        state, score = self._live.state, self._live.score
        # A token from another host of this table is kept, because it is who they are in the score.
        # That host's games may not have got here yet. Only a run that is reconnecting, and has
        # played nothing, must learn from a new token that its commands are forgotten.
        token = hello.token if hello.token and _TOKEN.fullmatch(hello.token) else None
        # A host that cannot prove itself is not sent the token, and is only told who they are.
        player = person_id(f"#{hello.identity}") if hello.identity else token and person_id(token)
        if any(one.player == player for one in state.people.values() if self._live.here(one)):
            player = None
        known = score.people.get(score.person(player)) if player else None
        if not token or (hello.resume and not known):
            token = self._live.rng.randbytes(16).hex()
        state.people_ever += 1
        person = state.people[state.people_ever] = Person(
            id=state.people_ever,
            wish=(known and known.name) or clean_name(hello.name[:200]) or _("Player"),
            face=hello.face if hello.face in FACES else spare_face(state),
            token=token,
            known_as=(hello.identity and player) or "",
            session=hello.session,
            owner=self._has_key(hello),
            wants_seat=not hello.watch,
        )
        return person

    def _forget_rested_throttles(self) -> None:
        for throttles in (self._greetings, self._guesses):
            for address in [a for a, t in throttles.items() if t.rested(self._live.now)]:
                del throttles[address]


def _proves(given: str | None, secret: str) -> bool:
    """Of a token or a session, which may be kept as its digest."""
    return _same(digest(given) if given and is_digest(secret) else given, secret)


def _same(given: str | None, secret: str | None) -> bool:
    if given is None or secret is None:
        return False
    return compare_digest(plain_password(given).encode(), plain_password(secret).encode())
