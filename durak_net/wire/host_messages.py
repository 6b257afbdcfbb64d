"""What a host sends."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from durak_net.engine.cards import Card
from durak_net.engine.moves import Kind, Move
from durak_net.engine.position import Bout, Position
from durak_net.engine.view import View
from durak_net.wire.commands import Message, Ping, Pong
from durak_net.wire.room import ChatLine, Count, Listing, Name, Room, SeatNumber, Secret, You

Code = Annotated[str, Meta(max_length=40, pattern=r"^[a-z0-9-]+\Z")]


class _Event(Struct, frozen=True, tag_field="type"):
    """Events are for narration only: the update that carries them holds the whole state."""


class Dealt(_Event, frozen=True, tag="dealt"):
    leader: SeatNumber
    lowest: Card | None  # the card that won the lead; null if it went to the fool's left
    shown_to: SeatNumber | None  # with no stock, the seat that holds the shown card


class Moved(_Event, frozen=True, tag="moved"):
    move: Move
    lead: bool = False  # it opened the bout
    closes: Literal["beaten", "taken"] | None = None  # the attacker's pass: how the table stood


def moved(move: Move, before: Position | View) -> Moved:
    if move.kind is Kind.PASS and move.seat == before.attacker:
        return Moved(move, closes="taken" if before.taking else "beaten")
    return Moved(move, lead=not before.table)


class BoutEnded(_Event, frozen=True, tag="bout-ended"):
    bout: Bout


def move_events(move: Move, before: Position, after: Position) -> list[Moved | BoutEnded]:
    event = moved(move, before)
    return [event, BoutEnded(after.last_bout)] if after.last_bout and not after.table else [event]


class GameEnded(_Event, frozen=True, tag="game-ended"):
    pass


class Said(_Event, frozen=True, tag="said"):
    line: ChatLine


class Notice(_Event, frozen=True, tag="notice"):
    what: Code  # a `Happening`
    name: Name


Event = Dealt | Moved | BoutEnded | GameEnded | Said | Notice


class About(Message, frozen=True, tag="about"):
    listing: Listing


class Welcome(Message, frozen=True, kw_only=True, tag="welcome"):
    version: Count
    table: Secret
    token: Secret
    chat: tuple[ChatLine, ...] = ()


class Update(Message, frozen=True, kw_only=True, tag="update"):
    room: Room
    you: You
    view: View | None = None  # null in the lobby
    events: tuple[Event, ...] = ()


class Answer(Message, frozen=True, tag="answer"):
    """Follows the update that the command caused, if it caused one."""

    id: Count
    refusal: Code | None = None  # a `Refusal` or the engine's `Reason`


class Hint(Message, frozen=True, tag="hint"):
    """Follows an accepted `ask-hint`, unless the table has changed meanwhile."""

    move: Move
    reason: Code


class GameRecord(Message, frozen=True, tag="record"):
    """Sent to each player of a finished game, and again, for the last few, on rejoining."""

    game: Count
    text: str


class Bye(Message, frozen=True, tag="bye"):
    reason: Code  # a `Farewell`
    version: Count


HostMessage = About | Welcome | Update | Answer | Hint | GameRecord | Bye | Ping | Pong
