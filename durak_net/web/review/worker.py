"""The process that works one review out, and then ends.

It reads a `GameRecord` as a JSON line and writes the replay. A second line lets it start weighing,
which is the heavy part. Each line that it writes is a message for the page.
"""

import sys
from collections.abc import Iterator

import msgspec

from durak_net.bots.process.worker import lower_priority
from durak_net.coach.review.choices import Choice, Review, Weighed, weigh
from durak_net.coach.review.playback import Frame, Playback
from durak_net.engine import read_record
from durak_net.engine.cards import trumps_last
from durak_net.web.review.messages import Judged, Mistake, Player, Replay, Reviewed, Step, Weighing
from durak_net.wire.bot_names import in_english
from durak_net.wire.commands import Message
from durak_net.wire.host_messages import GameRecord
from durak_net.words.moves import act_of


def serve() -> None:
    asked = msgspec.json.decode(sys.stdin.buffer.readline(), type=GameRecord)
    playback = Playback(read_record(asked.text))
    _write(replay(asked.game, playback))
    if sys.stdin.buffer.readline():
        lower_priority()
        for message in review(asked.game, playback):
            _write(message)


def replay(game: int, playback: Playback) -> Replay:
    record = playback.record
    return Replay(
        game=game,
        seat=playback.seat,
        players=[
            Player(name, in_english(name) if seat in record.bots else "")
            for seat, name in enumerate(playback.names, 1)
        ],
        teams=record.game.start.options.teams == "on",
        trump=record.game.start.trump,
        steps=[_step(frame) for frame in playback.frames],
    )


def review(game: int, playback: Playback) -> Iterator[Weighing | Reviewed]:
    work = Review(playback.record.game, playback.seat)
    for done, turn in enumerate(work.turns):
        yield Weighing(game, done, len(work.turns))
        work.choices.append(weigh(turn))
    yield Reviewed(game, len(work.turns), [_mistake(each, playback) for each in work.mistakes])


def _step(frame: Frame) -> Step:
    position = frame.position
    return Step(
        hands=[trumps_last(hand, position.trump) for hand in position.hands],
        table=position.table,
        stock=len(position.stock),
        attacker=position.attacker,
        defender=position.defender,
        taking=position.taking,
        out=position.out,
        played=frame.played,
        move=frame.move,
        act=frame.act,
        ended=position.last_bout if frame.played and not frame.move else None,
        outcome=position.outcome,
    )


def _mistake(choice: Choice, playback: Playback) -> Mistake:
    def judged(one: Weighed) -> Judged:
        return Judged(one.move, act_of(one.move, choice.view), one.chance, one.proven)

    obvious = choice.advice and choice.advice.obvious
    return Mistake(
        step=playback.frame_before(choice.index),
        bout=choice.bout,
        played=judged(choice.played),
        best=judged(choice.best),
        advice=choice.advice,
        obvious_act=act_of(obvious, choice.view) if obvious else None,
    )


def _write(message: Message) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(message) + b"\n")
    sys.stdout.buffer.flush()
