"""Games for tests: written as text, played at random, or with their hidden cards re-dealt."""

from itertools import combinations
from random import Random

from msgspec.structs import replace

from durak_net.engine import Game, Options, deal, legal_moves, parse_move, read_record
from durak_net.engine.options import OPTIONS


def pairs_in(options, seats):
    """Each two values that meet at the table. An option that does nothing there meets none."""
    values = [(key, o.value_in(options)) for key, o in OPTIONS.items() if o.applies(options)]
    return set(combinations([*values, ("seats", seats)], 2))


def random_table(rng):
    options = Options(**{option.field: rng.choice(option.values) for option in OPTIONS.values()})
    return options, rng.choice(options.seat_counts)


def _pairwise(rng):
    """Out of many random tables, a few at which every pair of values still meets."""
    pool = {table: pairs_in(*table) for table in (random_table(rng) for _each in range(500))}
    unmet = set().union(*pool.values())
    while unmet:
        best = max(pool, key=lambda table: len(pool[table] & unmet))
        unmet -= pool[best]
        yield best


TABLES = list(_pairwise(Random(1)))  # (options, seats)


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
