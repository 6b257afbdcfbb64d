"""A game: where it started, the moves so far, and where they led."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Self

from msgspec import Struct

from durak_net.engine.moves import Move
from durak_net.engine.position import Position
from durak_net.engine.rules import play


class Game(Struct, frozen=True):
    start: Position
    moves: tuple[Move, ...]
    position: Position

    @classmethod
    def begin(cls, start: Position) -> Self:
        return cls(start, (), start)

    def play(self, move: Move) -> Self:
        return type(self)(self.start, (*self.moves, move), play(self.position, move))

    def positions(self) -> Iterator[Position]:
        """The start, then the position after each move."""
        return accumulate(self.moves, play, initial=self.start)
