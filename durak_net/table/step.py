"""What one step of the table puts out. `Table` saves it and tells everybody, in that order."""

from dataclasses import dataclass, field

from durak_net.table.effects import Effect, Played
from durak_net.wire.host_messages import Event


@dataclass
class Step:
    played: list[Played] = field(default_factory=list)
    welcomes: list[Effect] = field(default_factory=list)  # these go before the updates
    events: list[Event] = field(default_factory=list)
    replies: list[Effect] = field(default_factory=list)  # these follow the updates
    changed: bool = False  # something that all can see and that is not saved, such as who is here
    touched: set[int] = field(default_factory=set)  # people for whom alone something has changed
