"""A bot for `exec:`. It plays its cheapest card, and throws in no trump while there is a stock."""

import json
import sys

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def choose(turn):
    def price(move):
        card = move.split()[-1]
        return card[-1] == turn["trump"], RANKS.index(card[:-1])

    plays = [move for move in turn["legal"] if len(move.split()) > 2]
    if turn["table"] and turn["stock"] and turn["seat"] != turn["defender"]:
        plays = [move for move in plays if not move.endswith(turn["trump"])]
    return min(plays, key=price) if plays else turn["legal"][-1]  # take or pass


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
