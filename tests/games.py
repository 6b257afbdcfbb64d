"""Games for tests: written as text, played at random, or with their hidden cards re-dealt."""

from itertools import product
from random import Random

from msgspec.structs import replace

from durak_net.engine import Game, Options, deal, legal_moves, parse_move, read_record
from durak_net.engine.options import CHOICES

EVERY_TABLE = [
    (options, seats)
    for values in product(*CHOICES.values())
    for options in [Options(**dict(zip(CHOICES, values, strict=True)))]
    for seats in range(2, options.most_seats + 1)
]


def game_of(text):
    """A record, with semicolons allowed for line ends."""
    return read_record(text.replace(";", "\n")).game


def after(game, moves):
    for line in moves.split(";"):
        game = game.play(parse_move(line))
    return game


def all_legal(position):
    return [move for seat in position.seats for move in legal_moves(position, seat)]


def random_game(options, seats, seed):
    """Yields the game after the deal and after each random move."""
    rng = Random(seed)
    game = Game.begin(deal(options, seats, rng, game=seed))
    yield game
    while not game.position.over:
        game = game.play(rng.choice(all_legal(game.position)))
        yield game


def redealt(game, seat, rng):
    """The same history, with the cards that this seat (None: a watcher) has not seen moved."""
    start, now = game.start, game.position
    seen = {card for move in game.moves for card in move.cards} | {start.shown, start.lowest}
    if seat:
        seen.update(now.hand(seat))
    hidden = [card for pile in (*now.hands, now.stock) for card in pile if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(pile):
        return tuple(swap.get(card, card) for card in pile)

    other = Game.begin(
        replace(start, hands=tuple(map(swapped, start.hands)), stock=swapped(start.stock))
    )
    for move in game.moves:
        other = other.play(move)
    return other
