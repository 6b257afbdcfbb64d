"""A review on the page's WebSocket. Codes and values only: the page has the words."""

from msgspec import Struct

from durak_net.bots.advice import Advice
from durak_net.engine.cards import Card, Suit
from durak_net.engine.moves import Move
from durak_net.engine.outcome import Outcome
from durak_net.engine.position import Bout, Pair
from durak_net.wire.commands import Message
from durak_net.wire.room import Count
from durak_net.words.moves import Act


class AskReview(Message, frozen=True, tag="ask-review"):
    game: Count


class Player(Struct, frozen=True):
    name: str
    bot_name: str  # in English, for a bot


class Step(Struct, frozen=True, kw_only=True):
    """The table after a move, or with no `move`, between two bouts."""

    hands: list[tuple[Card, ...]]
    table: tuple[Pair, ...]
    stock: int
    attacker: int
    defender: int
    taking: bool
    out: tuple[int, ...]
    played: int  # how many moves have been made
    move: Move | None
    act: Act | None
    ended: Bout | None  # the bout that has just been cleared away
    outcome: Outcome | None


class Replay(Message, frozen=True, kw_only=True, tag="replay"):
    """Comes first, and at once."""

    game: int
    seat: int
    players: list[Player]
    teams: bool
    trump: Suit
    steps: list[Step]


class Weighing(Message, frozen=True, tag="weighing"):
    game: int
    done: int
    total: int


class Judged(Struct, frozen=True):
    move: Move
    act: Act
    chance: float
    proven: bool


class Mistake(Struct, frozen=True):
    step: int  # where it was chosen
    bout: int
    played: Judged
    best: Judged
    advice: Advice | None
    obvious_act: Act | None  # of the advice's obvious move


class Reviewed(Message, frozen=True, tag="reviewed"):
    game: int
    choices: int
    mistakes: list[Mistake]


class NoReview(Message, frozen=True, tag="no-review"):
    game: int
    reason: str  # "not-yours", "too-fast" or "failed"


ReviewNews = Replay | Weighing | Reviewed | NoReview
