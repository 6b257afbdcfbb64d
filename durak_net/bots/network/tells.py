"""What a seat's play tells of its hidden cards.

Whoever takes a seven of clubs probably has no higher club; but that says nothing of the cards
that they draw later. So each hidden card of a hand, oldest first, has its own set of cards that it
is unlikely to be: `Scenes.lacks`. A move that belies those sets counts as a surprise, and the more
of them a seat has sprung, the less its play is trusted.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from durak_net.bots.bits import LOWER, PLAIN, TRUMPS, pack
from durak_net.bots.network.arrays import (
    BEATERS,
    KING,
    QUEEN,
    RANK,
    Cards,
    count,
    dearest_index,
    plain_below,
)
from durak_net.bots.network.odds import (
    Odds,
    after_drawing,
    clues,
    first_odds,
    shipped_weights,
    weighed,
)
from durak_net.bots.network.scene import (
    ATTACK,
    BEAT,
    PASS,
    TAKE,
    Moves,
    Scenes,
    scene_of,
)
from durak_net.engine import Card, IllegalMove, Move, Position, play, view_of
from durak_net.engine.cards import deck_of
from durak_net.engine.deal import lay_out
from durak_net.engine.knowledge import Knowledge
from durak_net.engine.options import HAND

_SLOTS = np.arange(HAND)
_CHEAP = (1 << 39 + QUEEN) - 1  # a player may well take rather than spend a higher trump
_PLAYS = 9  # with no surprise in this many, a seat is taken for a plain player
_ANY = Card.CA  # stands for every card of a replay that has not been seen yet


def note(scenes: Scenes, moves: Moves) -> None:
    """Read a move in each row, before it is laid."""
    rows = np.arange(len(scenes))
    mover, spurned = (rows, moves.seat), _passed_over(scenes, moves)
    lacks, known = scenes.lacks[mover], scenes.known[mover]
    slots = np.minimum(scenes.counts[mover] - count(known), HAND)
    surprise, revealed = spurned & known != 0, moves.cards & scenes.unseen
    while revealed.any():
        # The card was the oldest that could have been it, or else the newest.
        card = revealed & -revealed
        fits = (lacks & card[:, None] == 0) | (slots[:, None] <= _SLOTS + 1)
        slot = fits.argmax(axis=1)
        surprise |= lacks[rows, slot] & card != 0
        moved = (slot[:, None] <= _SLOTS[:-1]) & (card != 0)[:, None]
        lacks[:, :-1] = np.where(moved, lacks[:, 1:], lacks[:, :-1])
        slots, revealed = slots - (card != 0), revealed ^ card
    scenes.lacks[mover] = (lacks | spurned[:, None]) * (slots[:, None] > _SLOTS)
    scenes.surprises[mover] += surprise


def _passed_over(scenes: Scenes, moves: Moves) -> Cards:
    """The cards that a plain player would have played instead."""
    kind, card, stock = moves.kind, moves.cards & -moves.cards, scenes.stock > 0
    matching = scenes.ranks & PLAIN
    transfers = matching * (scenes.transfer_room() > 0)
    leads = np.where(card > PLAIN, PLAIN, (1 << 3 * RANK[dearest_index(card)]) - 1)
    beats = BEATERS[dearest_index(moves.target)] & card - 1
    answers = BEATERS[dearest_index(scenes.unbeaten)] & _CHEAP * (count(scenes.unbeaten) == 1)
    throws = np.where(scenes.taking & stock, matching & plain_below(KING), matching)
    spurned: Cards = (
        leads * ((kind == ATTACK) & (scenes.table == 0) & stock)
        | (transfers | beats) * (kind == BEAT)
        | (transfers | answers) * (kind == TAKE)
        | throws * (kind == PASS)
    )
    return spurned


class _Replay(NamedTuple):
    """The game so far, played by the engine with stand-ins for the cards that were hidden."""

    start: tuple[Position, list[int]]  # with the cards that each seat was known to hold
    moves: tuple[Move, ...]
    position: Position
    scene: Scenes
    odds: Odds


_latest: list[_Replay] = []  # the next question is nearly always about the same game


def scene_for(knowledge: Knowledge) -> Scenes:
    """The present scene, with all that the game's moves have told."""
    return _read(knowledge)[0]


def odds_for(knowledge: Knowledge) -> Odds:
    return _read(knowledge)[1]


def _read(knowledge: Knowledge) -> tuple[Scenes, Odds]:
    view = knowledge.view
    known = [pack(cards, view.trump) for cards in knowledge.known]
    unseen = pack([*knowledge.unseen, *view.hand], view.trump) & ~sum(known)
    scene = scene_of(view, knowledge.first_bout, known, unseen)
    try:
        replay = _replay(knowledge)
    except IllegalMove:
        replay = None
    if not replay or not _same_game(replay.scene, scene):
        return scene, first_odds(scene)  # the game did not start from a deal, so nothing is read
    scene.lacks, scene.surprises = replay.scene.lacks.copy(), replay.scene.surprises.copy()
    plays = Counter(move.seat for move in knowledge.moves if move.cards)
    seasoned = [plays[seat] >= _PLAYS and seat != knowledge.seat for seat in replay.position.seats]
    scene.plain = (scene.surprises == 0) & np.array(seasoned)
    return scene, replay.odds


def _same_game(replayed: Scenes, scene: Scenes) -> bool:
    names = ("frame", "stock", "cap", "opener", "known")
    return all(np.all(getattr(replayed, name) == getattr(scene, name)) for name in names)


def _replay(knowledge: Knowledge) -> _Replay:
    replay, moves = _deal(knowledge), knowledge.moves
    for last in _latest:
        if last.start == replay.start and last.moves == moves[: len(last.moves)]:
            replay = last
    position, scene, odds = replay.position, replay.scene.pick(np.array([0])), replay.odds
    for move in moves[len(replay.moves) :]:
        before, position = position, play(_holding(position, move), move)
        laid = Moves.of([move], position.trump)
        # Clipped, so that new clues can be learnt while the old weights still ship.
        odds = weighed(odds, laid, shipped_weights().take(clues(scene, laid), mode="clip"))
        note(scene, laid)
        scene.lay(laid)
        if position.last_bout is not before.last_bout:
            closed, scene = scene, _next_bout(scene, position)
            odds = after_drawing(odds, closed, scene)
    _latest[:] = [_Replay(replay.start, moves, position, scene, odds)]
    return _latest[0]


def _holding(position: Position, move: Move) -> Position:
    """With the move's cards in the mover's hand, which keeps its size."""
    hands, other = list(position.hands), next(card for card in Card if card not in move.cards)
    size = len(hands[move.seat - 1])
    hands[move.seat - 1] = (*move.own, *[other] * size)[:size]
    return replace(position, hands=tuple(hands))


def _deal(knowledge: Knowledge) -> _Replay:
    view, lowest, moves = knowledge.view, knowledge.lowest, knowledge.moves
    options, trump, seats = view.options, view.trump, len(view.counts)
    lead = moves[0].seat if moves else view.opener
    stock, known = [_ANY] * (options.deck - HAND * seats), [0] * seats
    if lowest:
        known[lead - 1] = pack([lowest], trump)
    if view.shown and not stock:
        players = [move.seat for move in moves if view.shown in move.own]
        holders = [seat for seat, cards in enumerate(knowledge.known, 1) if view.shown in cards]
        known[[*players, *holders, lead][0] - 1] |= pack([view.shown], trump)
    start = lay_out(options, [[_ANY] * HAND] * seats, stock, trump=trump, shown=None, lead=lead)
    exposed = frozenset(filter(None, (view.shown, lowest)))
    start = replace(
        start, shown=view.shown, lowest=lowest, exposed=exposed, discard=(), first_bout=True
    )
    unseen = pack(set(deck_of(options.deck)) - exposed, trump)
    scene = scene_of(view_of(start, None), True, known, unseen)
    if lowest:
        card = pack([lowest], trump)
        hidden = scene.counts - count(scene.known)
        undealt = LOWER[card] if card > PLAIN else TRUMPS | card - 1
        scene.lacks = undealt * (hidden[..., None] > _SLOTS)
    return _Replay((start, known), (), start, scene, first_odds(scene))


def _next_bout(scene: Scenes, position: Position) -> Scenes:
    known = scene.next_bout().known[0].tolist()
    after = scene_of(view_of(position, None), False, known, int(scene.unseen[0]))
    after.lacks, after.surprises = scene.lacks, scene.surprises
    return after
