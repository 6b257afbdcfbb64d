"""Short ways to write a position, and to ask what the rules make of it."""

import pytest

from durak_net.engine import Card, IllegalMove, parse_move
from tests.support.games import after, all_legal, game_of


def table(*hands, moves="", stock="", trump="H", lead=1, **options):
    """Cards named nowhere are discarded, so an attack may have six cards."""
    lines = [f"{key.replace('_', '-')}: {value}" for key, value in options.items()]
    lines += [f"hand {seat}: {hand}" for seat, hand in enumerate(hands, 1)]
    game = game_of(";".join([*lines, f"stock: {stock}", f"trump: {trump}", f"lead: {lead}"]))
    return after(game, moves) if moves else game


def hand(game, seat):
    return set(game.position.hand(seat))


def cards(text):
    return set(map(Card, text.split()))


def legal(game):
    return set(map(str, all_legal(game.position)))


def roles(game):
    return game.position.attacker, game.position.defender


def refusal(game, move):
    with pytest.raises(IllegalMove) as caught:
        game.play(parse_move(move) if isinstance(move, str) else move)
    return caught.value.reason
