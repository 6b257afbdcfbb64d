"""The one way in which a move is made."""

from durak_net.engine.moves import Move
from durak_net.table.effects import Played
from durak_net.table.live import LiveTable
from durak_net.table.phases import finish_game
from durak_net.wire.host_messages import move_events


def play(live: LiveTable, move: Move, command: int | None = None) -> None:
    """The one step for people, bots and timers. Raises `IllegalMove` and changes nothing."""
    assert live.game
    before = live.game.position
    live.game = live.game.play(move)
    after = live.game.position
    live.step.played.append(Played(str(move), command))
    live.step.events += move_events(move, before, after)
    live.moved_at = live.now
    if after.over:
        finish_game(live, after)
