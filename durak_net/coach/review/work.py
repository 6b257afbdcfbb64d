"""Works a game's story out. It keeps a processor busy, so run it away from the screen."""

import os
from collections.abc import Iterator

from msgspec.structs import replace

from durak_net.bots.endgame.solver import searchable, solvable
from durak_net.bots.process.worker import ONE_THREAD
from durak_net.coach.review.choices import Choice, confirm, stood_in, weigh
from durak_net.coach.review.proofs import counted_deal, prove_choice, prove_position
from durak_net.coach.review.story import Cause, Draw, Point, Story
from durak_net.engine import Game, Position, Record, legal_moves, waiting_for
from durak_net.engine.knowledge import Knowledge, knowledge_of

_PATIENCE = 3  # positions in a row that are too large to solve, after which earlier ones are too
_ESTIMATED, _PROVEN = 0.4, 0.7  # the progress after each of the first two passes


def stories(record: Record, seat: int) -> Iterator[Story]:
    """Yields the story again and again as it fills in. One game always gives the same ones.

    The network's quick estimates draw the whole chart. Then the ending is proven, backwards, and
    last the hard bot thinks over each move that is about to be blamed or praised.
    """
    os.environ.update(ONE_THREAD)  # for numpy, whose threads only hinder such small sums
    games = list(_while_in(record.game, seat))
    last, others_moves = games[-1].position, stood_in(record)
    story = Story(seat, last.options.teams == "on", games[-1].moves)
    yield story
    for before, game in zip([None, *games], games, strict=False):
        if events := tuple(_events(before, game, record.game, seat, others_moves)):
            progress = _ESTIMATED * len(game.moves) / len(games)
            yield (story := replace(story, events=story.events + events, progress=progress))
    if (score := _score(last, seat)) is not None:
        yield (story := replace(story, end=Point(story.length, last.bout, score, True, "others")))

    failures, total = 0, len(story.events)
    for at, event in reversed(list(enumerate(story.events))):
        knowledge = knowledge_of(games[event.index], _viewer(games[event.index].position, seat))
        if failures < _PATIENCE and (deal := counted_deal(knowledge)):
            proven = _proven(event, deal, knowledge.seat)
            failures = 0 if proven else failures + (len(deal.hands) - len(deal.out) == 2)
            yield (
                story := _with(story, at, proven or event, _PROVEN - _ESTIMATED * at / total / 2)
            )

    for at, event in enumerate(story.events):
        if isinstance(event, Choice) and event.grade and not event.confirmed:
            yield (story := _with(story, at, confirm(event), _PROVEN + (1 - _PROVEN) * at / total))
    yield replace(story, progress=1.0)


def _while_in(game: Game, seat: int) -> Iterator[Game]:
    """The game after each move, until the seat's result is known."""
    for played, position in enumerate(game.positions()):
        yield Game(game.start, game.moves[:played], position)
        if _score(position, seat) is not None:
            return


def _score(position: Position, seat: int) -> float | None:
    if position.outcome:
        return position.outcome.score(seat)
    return 1.0 if position.options.teams == "off" and seat in position.out else None


def _viewer(position: Position, seat: int) -> int:
    """Once the seat is out, its team's chance is judged from a partner's side."""
    return next(position.players_of(seat)) if seat in position.out else seat


def _events(
    before: Game | None, game: Game, whole: Game, seat: int, others_moves: frozenset[int]
) -> Iterator[Draw | Choice]:
    position, index = game.position, len(game.moves)
    if _score(position, seat) is not None:
        return
    if not position.table:
        knowledge = knowledge_of(game, _viewer(position, seat))
        stock = len(before.position.stock) if before else None
        # In an ending the seat's own choices carry the proofs, and need no estimate between them.
        if stock is None or stock > 1 or seat in position.out or not searchable(knowledge.view):
            yield _draw(knowledge, before.position if before else None)
    move = whole.moves[index] if index < len(whole.moves) else None
    forced = seat in waiting_for(position) and len(legal_moves(position, seat)) == 1
    if move and move.seat == seat and not forced:
        yield weigh(knowledge_of(game, seat), move, own=index not in others_moves)


def _draw(knowledge: Knowledge, before: Position | None) -> Draw:
    from durak_net.bots.judge import luck  # late: it loads numpy

    view = knowledge.view
    cards = tuple(card for card in view.hand if not before or card in before.stock)
    hidden = tuple(card for card in cards if card not in knowledge.known[knowledge.seat - 1])
    expected, chance = luck(knowledge, hidden)
    if not before:
        # The network flatters itself a little, and an average deal must favour nobody.
        fair = 0.5 if view.options.teams == "on" else 1 - 1 / (len(view.counts) - len(view.out))
        expected, chance = fair, min(1.0, max(0.0, fair + chance - expected))
    cause: Cause = "deal" if not before else "draws" if len(before.stock) > view.stock else "others"
    return Draw(
        index=len(knowledge.moves),
        bout=view.bout,
        cause=cause,
        cards=cards,
        expected=expected,
        chance=chance,
        counted=solvable(view),
    )


def _proven(event: Draw | Choice, deal: Position, seat: int) -> Draw | Choice | None:
    if isinstance(event, Choice):
        return prove_choice(event, deal)
    score = prove_position(deal, seat)
    return None if score is None else replace(event, chance=score, proven=True)


def _with(story: Story, at: int, event: Draw | Choice, progress: float) -> Story:
    events = (*story.events[:at], event, *story.events[at + 1 :])
    return replace(story, events=events, progress=progress)
