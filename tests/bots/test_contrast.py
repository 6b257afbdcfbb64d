"""Each reason against the obvious move, checked in the engine against the real cards."""

from itertools import starmap
from random import Random

import pytest

from durak_net.bots.advice import explain
from durak_net.bots.candidates import candidates
from durak_net.bots.contrast import FACTS, differences
from durak_net.bots.obvious import departs, obvious_for, obvious_move
from durak_net.engine import Kind, Options, legal_moves, parse_move
from durak_net.engine.bout_end import end_bout
from durak_net.engine.knowledge import knowledge_of
from durak_net.engine.position import cards_on
from durak_net.engine.rules import lay_move
from durak_net.words.hints import BECAUSE, reason_text
from tests.bots.tables import position, turns

TABLES = [
    (Options(), 2),
    (Options(variant="transfer", show_trump="on", deck=24), 2),
    (Options(throwers="neighbours"), 4),
    (Options(variant="transfer", deck=28), 3),
    (Options(variant="transfer", teams="on"), 4),
]
# For the facts that those games may not bring up.
RARE = [
    ("hand 1: 7C 7H; hand 2: 8C 10S; trump: H; lead: 1", None),
    ("teams: on; hand 1: 7C 9S; hand 2: 8C 10H; hand 3: 9D; hand 4: AS; shown: 9D; lead: 1", None),
    ("variant: transfer; hand 1: 7C 9S KD; hand 2: 8C 7H; trump: H; lead: 1", "1 attack 7C"),
    ("hand 1: 7C 7S 9D; hand 2: 8C 10S; trump: H; lead: 1", "1 attack 7C; 2 beat 7C 8C"),
]


def is_true(code, cards, game, move, obvious):
    now, seat, card = game.position, move.seat, cards[0]
    ours, theirs = lay_move(now, move), lay_move(now, obvious)
    hand, table, trump = now.hand(seat), cards_on(now.table), now.trump
    unseen = knowledge_of(game, seat).unseen
    elsewhere = [other for s in now.seats if s != seat for other in now.hand(s)]
    throwers = [other for s in theirs.throwers for other in now.hand(s)]
    answers = [other for other in ours.hand(ours.defender) if other.beats(card, trump)]
    replies = legal_moves(theirs, theirs.defender)
    spent = card in obvious.played and card not in move.played
    let_in = theirs.room > 0 and all(
        other.rank == obvious.own[0].rank not in ranks(table) and other in (*unseen, *throwers)
        for other in cards
        if obvious.own
    )
    match code:
        case "empties-hand":
            return not now.stock and set(move.played) == set(hand) >= set(cards)
        case "draws-last-trump":
            return card is now.stock[-1] and card in end_bout(ours).hand(seat)
        case "passes-on":
            return cards == move.cards and now.defender == theirs.defender != ours.defender
        case "saves-trump":
            return spent and card.suit is trump and all(c.suit is not trump for c in move.played)
        case "rank-on-table":
            return cards == move.played and card.rank in ranks(table)
        case "rank-gone":
            return cards == move.played and card.rank not in ranks(throwers)
        case "known-throw-in":
            return let_in and set(cards) <= set(throwers)
        case "unbeatable-throw-in":
            return let_in and not any(m.beats(c, trump) for m in theirs.hand(seat) for c in cards)
        case "more-throw-ins":
            new = ranks(move.played) - ranks(table)
            return let_in and len(cards) > sum(other.rank in new for other in throwers)
        case "beats-with-pair":
            return set(cards) <= set(ours.hand(seat)) and ranks(cards) == ranks(move.played)
        case "takes-trump":
            return ours.taking and all(c in table and c.suit is trump for c in cards)
        case "takes-pair":
            return ours.taking and set(cards) <= set(hand) and ranks(cards) <= ranks(table)
        case "sheds-card":
            return cards == move.played and theirs.hand(seat) == hand
        case "sheds-pair":
            fit = len(set(cards) - set(move.played)) <= ours.room
            return fit and len(cards) > 1 and set(cards) <= set(hand) and len(ranks(cards)) == 1
        case "unbeatable":
            return card in move.played and not answers
        case "costs-trump":
            return card in move.played and all(other.suit is trump for other in answers)
        case "fewer-answers":
            known = knowledge_of(game, seat).known[ours.defender - 1]
            pool = known + unseen * (len(known) < len(now.hand(ours.defender)))
            ours_n, theirs_n = (
                sum(o.beats(c, trump) for o in pool) for c in (card, *obvious.cards)
            )
            return card in move.played and ours_n < theirs_n
        case "known-answer":
            return any(reply.cards == (*obvious.cards, card) for reply in replies)
        case "known-transfer":
            return set(cards) <= {m.cards[0] for m in replies if m.kind is Kind.TRANSFER}
        case "possible-transfer":
            usable = {m.cards[0] for m in replies if m.kind is Kind.TRANSFER}
            absent = set(unseen) - set(now.hand(theirs.defender))
            return ranks(cards) == ranks(obvious.cards) and set(cards) <= usable | absent
        case "partner-holds":
            partners = [c for s in ours.throwers if s != seat for c in now.hand(s)]
            return set(cards) <= set(partners) and ranks(cards) == ranks(move.cards)
        case "lets-out":
            return spent and not now.stock and len(now.hand(now.defender)) == 1
        case "keeps-pair":
            whole = set(cards) <= set(ours.hand(seat)) and len(cards) > 1 == len(ranks(cards))
            return whole and obvious.played[0] in cards
        case "keeps-best":
            return spent and not any(other.beats(card, card.suit) for other in elsewhere)
        case "keeps-suit":
            return spent and all(other.suit is not card.suit for other in theirs.hand(seat))
        case "better-than-stock":
            worse = [
                c for c in unseen if (c.suit is trump, c.rank) < (card.suit is trump, card.rank)
            ]
            return spent and len(worse) > len(unseen) / 2


def ranks(cards):
    return {card.rank for card in cards}


def test_every_fact_is_true_of_the_real_cards():
    seen, rng = set(), Random(1)
    games = [
        turns(*table, seed, ("greedy", "greedy", "random")) for seed, table in enumerate(TABLES * 4)
    ]
    games.append([(game, knowledge.seat) for game, knowledge in starmap(position, RARE)])
    for game_turns in games:
        for game, seat in game_turns:
            knowledge = knowledge_of(game, seat)
            moves = [move for move in candidates(knowledge.view) if departs(knowledge.view, move)]
            rare = [move for move in moves if move.kind is Kind.TRANSFER]
            for move in rng.sample(moves, min(2, len(moves))) + rare:
                obvious = obvious_for(knowledge.view, move)
                for code, cards in differences(knowledge, move, obvious):
                    assert is_true(code, cards, game, move, obvious), (code, cards, move, game)
                    seen.add(code)
    assert seen == set(FACTS)


STOCK = "stock: 6S 9S 10S JS 10H 7D 10D JD KS 7H; lead: 1"


def test_a_hint_that_spends_the_queen_names_the_eight_and_says_why_not():
    cards = f"hand 1: 7C 7S 8D 9C KD AD; hand 2: QC 8S QS 6H AH 6D; {STOCK}"
    knowledge = position(cards, "1 attack 7C; 2 beat 7C QC; 1 attack 7S")[1]
    advice = explain(knowledge, parse_move("2 beat 7S QS"))
    assert reason_text(advice, knowledge.view) == (
        "The obvious move is to beat 7♠ with 8♠, "
        "but the rank of Q♠ is on the table, so they get no new throw-in."
    )
    plain = explain(knowledge, parse_move("2 beat 7S 8S"))
    assert not plain.obvious
    assert reason_text(plain, knowledge.view) == "It is the cheapest card that beats this one."


def test_an_equally_cheap_card_a_pair_and_the_order_of_beats_are_no_departures():
    cards = f"hand 1: 6C 6D 8D 9C KD AD; hand 2: QC 8S QS 6H AH 9D; {STOCK}"
    for before, moves in [
        (None, ["1 attack 6C", "1 attack 6D", "1 attack 6C 6D"]),
        ("1 attack 6C 6D", ["2 beat 6C QC", "2 beat 6D 9D"]),
    ]:
        view = position(cards, before)[1].view
        assert [str(move) for move in candidates(view) if not departs(view, move)] == sorted(
            moves, key=[*map(str, candidates(view))].index
        )


def test_it_is_obvious_to_take_an_attack_that_cannot_all_be_beaten():
    cards = f"hand 1: 9C 9H 8D 6C KD AD; hand 2: QC 8S QS 6H AS 9D; {STOCK}"
    assert str(obvious_move(position(cards, "1 attack 9C 9H")[1].view)) == "2 take"


PROOFS = {
    "obvious-loses": ("hand 1: 7C AH; hand 2: 8C", None, "1 attack AH"),
    "forces-win": ("hand 1: 7C 9D; hand 2: 8S 9S", None, "1 attack 9D"),
    "hangs-epaulettes": ("hand 1: 6C 9D; hand 2: 8S 9S", None, "1 attack 9D"),
    "trap": ("hand 1: 6S 7C 8D; hand 2: 8C 10C KS", None, "1 attack 7C"),
    "team-forces-win": (
        "teams: on; hand 1: 7C 9D; hand 2: 8S 9S; hand 3: AH; hand 4: ; shown: AH",
        None,
        "1 attack 9D",
    ),
    "estimate": (
        "hand 1: 7C 6S; hand 2: 8C 9C 10S JS; stock: 8D 9D QC KC AH",
        "1 attack 7C",
        "2 beat 7C 9C",
    ),
}


@pytest.mark.parametrize("because", PROOFS)
def test_an_endgame_gives_its_proof_as_the_reason(because):
    cards, moves, move = PROOFS[because]
    knowledge = position(f"{cards}; trump: H; lead: 1", moves)[1]
    assert explain(knowledge, parse_move(move)).because == because


def test_every_reason_has_its_words_and_its_test():
    assert set(BECAUSE) == {*FACTS, *PROOFS}
    assert {code for code, words in BECAUSE.items() if "{cards}" in words} == set(FACTS)
