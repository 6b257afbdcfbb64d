"""Games in which seat 1 plays as a person does who is not paying attention."""

from random import Random

from durak_net.bots import choose
from durak_net.coach.review.work import stories
from durak_net.engine import Game, Options, Record, deal, waiting_for
from durak_net.engine.knowledge import knowledge_of

TABLES = [
    (Options(), 2),
    (Options(variant="transfer"), 2),
    (Options(), 4),
    (Options(variant="transfer", deck=24, show_trump="on"), 2),
    (Options(variant="transfer"), 3),
    (Options(deck=24, throwers="neighbours"), 4),
    (Options(variant="transfer", teams="on"), 4),
    (Options(), 6),
]
CARELESS = 0.25  # the share of its moves that are picked at random; the rest are the cheapest


def careless_game(seed, table=None, others="medium", careless=CARELESS):
    options, seats = table or TABLES[seed % len(TABLES)]
    rng = Random(seed)
    game = Game.begin(deal(options, seats, rng))
    while waiting := waiting_for(game.position):
        bot = others if waiting[0] > 1 else "random" if rng.random() < careless else "greedy"
        game = game.play(choose(bot, knowledge_of(game, waiting[0]), rng.getrandbits(32)))
    return Record(game, me=1)


def story_of(record, seat):
    """The review once it is whole."""
    *_unfinished, story = stories(record, seat)
    return story
