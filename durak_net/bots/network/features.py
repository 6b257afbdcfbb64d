"""What the network is told about each row of a sight: the facts that hold, each as a number.

The trainer has the same code in C (training/features.c), and a test keeps the two equal. A change
here needs new weights.
"""

from collections.abc import Iterator

import numpy as np

from durak_net.bots import bits
from durak_net.bots.bits import PLAIN, TRUMPS
from durak_net.bots.network import families as f
from durak_net.bots.network.arrays import (
    BEATERS,
    CARD,
    HIGHER,
    IS_TRUMP,
    LOWER,
    QUEEN,
    RANK,
    TEN,
    Cards,
    Flags,
    Ints,
    can_cover,
    count,
    dearest,
    each,
    plain_below,
)
from durak_net.bots.network.sight import Guess, Sight

Facts = Iterator[tuple[Ints, Ints]]  # rows, and a fact that holds in each

_RANKS, _SUITS = np.array(bits.RANKS), np.array(bits.SUITS)


def facts_of(sight: Sight) -> tuple[Ints, Ints]:
    """Every fact that holds, and the row that it holds in."""
    foe, closed = sight.guess(sight.foe), sight.scenes.closed()
    found = [
        *_seats(sight, closed),
        *_others(sight),
        *_hands(sight, foe),
        *_cards(sight, foe),
        *_ranks_and_suits(sight),
    ]
    if not closed.all():
        across = np.where(sight.defending, sight.scenes.attacker, sight.scenes.defender)
        rival = foe if (across == sight.foe).all() else sight.guess(across)
        found += [*_attack(sight, ~closed, rival), *_throw_ins(sight, ~closed, rival)]
    return np.concatenate([rows for rows, _ in found]), np.concatenate([fact for _, fact in found])


def _where(holds: Flags, facts: Ints) -> tuple[Ints, Ints]:
    return np.nonzero(holds)[0], facts[holds]


def _answer(card: Ints, hand: Cards) -> Ints:
    """0 if the hand beats the card in its suit, 1 if only with a trump, 2 if not at all."""
    answer: Ints = (hand & HIGHER[card] == 0).astype(np.int64) + (hand & BEATERS[card] == 0)
    return answer


def _seats(s: Sight, closed: Flags) -> Facts:
    scenes, frame, rows = s.scenes, s.scenes.frame, s.rows
    for fact in (
        f.RULES(frame.transfers, frame.neighbours_only and s.size > 3, s.size - 2),
        f.HOUSE(frame.show_trump, frame.draws, frame.transfers and not frame.may_transfer),
        f.DECK((frame.deck - 24) // 4),
    ):
        yield rows, np.full(len(rows), fact)
    role = np.where(s.defending, 1, 2 * (scenes.attacker != s.me))
    i_lead_next = s.ring[rows, (s.defending_place + scenes.taking) % s.size] == s.me
    mine, foes = s.counts[rows, s.me], s.counts[rows, s.foe]
    my_draw, foes_draw = s.draws[rows, s.me], s.draws[rows, s.foe]
    yield rows, f.STANCE(s.phase, role, scenes.taking, closed, scenes.passed[rows, s.me] & ~closed)
    yield rows, f.PLACES(s.size - 2, s.defending_place)
    yield rows, f.STOCK(scenes.stock)
    yield rows, f.STOCK_AFTER(s.left, i_lead_next)
    yield rows, f.DRAWS(my_draw, foes_draw)
    yield rows, f.MY_COUNT(s.phase, mine)
    yield rows, f.FOE_COUNT(s.phase, foes)
    yield rows, f.FOE_UNKNOWN(foes - count(s.foes))
    yield _where(s.left == 0, f.RACE(mine + my_draw, foes + foes_draw, i_lead_next))
    goes_to = (1 + (s.last_to_draw - s.me) % frame.seats) * (s.left == 0)
    yield _where(scenes.stock > 0, f.SHOWN(bits.RANK.get(frame.face_up, 0), goes_to))


def _others(s: Sight) -> Facts:
    """The other seats, and above all those beyond the foe."""
    rows, cards, stock = s.rows, s.counts + s.draws, s.phase > 0
    for place in range(2, s.size):
        seat, from_back = s.ring[:, place], s.size - 1 - place
        yield rows, f.OTHER_COUNT(s.left > 0, from_back and place - 1, cards[rows, seat])
        yield rows, f.OTHER_TRUMPS(stock, from_back, s.guess(seat).expected(TRUMPS, 2))
        yield _where(s.left == 0, f.OTHER_LAST(from_back, cards[rows, seat]))
    plain = s.scenes.plain[rows[:, None], s.ring[:, 1:]] & ~s.scenes.all_known()[:, None]
    at, places = np.nonzero(plain)
    yield at, f.PLAIN_PLAYER(s.phase[at], places)
    if s.size > 2:
        at, card = each(s.known[rows, s.ring[:, -1]])
        yield at, f.BACKS(IS_TRUMP[card], RANK[card])
        yield at, f.BACK_MATCH(stock[at], IS_TRUMP[card], _answer(card, s.mine[at]))
    if s.scenes.frame.teams:
        apart = np.arange(s.size) ^ s.me[:, None]
        opponents, playing = apart & 1 > 0, cards > 0
        partners = ~opponents & (apart > 0)
        sides = (playing & partners).sum(axis=1), (playing & opponents).sum(axis=1)
        yield rows, f.TEAMS(*sides, playing[rows, s.me])
        at, card = each((s.known * partners).sum(axis=1))
        yield at, f.PARTNERS(IS_TRUMP[card], RANK[card])


def _hands(s: Sight, foe: Guess) -> Facts:
    rows, stock, guessed = s.rows, s.phase > 0, foe.slots > 0
    exposed, high = s.mine & ~s.scenes.unseen, PLAIN & ~plain_below(QUEEN)
    yield rows, f.TRUMP_COUNT(s.phase, count(s.mine & TRUMPS), count(s.foes & TRUMPS))
    yield rows, f.TRUMP_SHARE(16 * count(s.hidden & TRUMPS) // np.maximum(count(s.hidden), 1))
    yield _where(s.unseen != 0, f.EXPOSED(stock, count(exposed & PLAIN), count(exposed & TRUMPS)))
    yield _where(guessed, f.FOE_TRUMPS(s.phase, foe.expected(TRUMPS, 3)))
    yield _where(guessed, f.FOE_HIGH(stock, foe.expected(high, 2)))
    yield _where(guessed, f.FOE_LOW(stock, foe.expected(plain_below(TEN), 2)))
    yield _where(guessed, f.SURPRISES(s.phase, s.scenes.surprises[rows, s.foe]))


def _cards(s: Sight, foe: Guess) -> Facts:
    at, card = each(s.mine)
    trump, stock, foes = IS_TRUMP[card], s.phase[at] > 0, s.foes[at]
    higher, lower, others = HIGHER[card], LOWER[card], foes | s.hidden[at]
    yield at, f.MINE(s.phase[at], trump, RANK[card])
    yield at, f.STANDING(stock, trump, count(others & higher), count(others & lower))
    some, guessed = foes != 0, foe.slots[at] > 0
    yield at[some], f.MATCH(stock, trump, _answer(card, foes), lower & foes != 0)[some]
    yield at[guessed], f.ANSWERED(stock, trump, foe.expected(higher, 4, at))[guessed]
    at, card = each(s.foes)
    trump, stock = IS_TRUMP[card], s.phase[at] > 0
    yield at, f.FOES(stock, trump, RANK[card])
    yield at, f.FOE_MATCH(stock, trump, _answer(card, s.mine[at]))


def _ranks_and_suits(s: Sight) -> Facts:
    holders = s.mine, s.foes, s.hidden
    ranks = np.arange(13 - s.scenes.frame.deck // 4, 13)
    my, their, lost = (cards[:, None] & _RANKS[ranks] for cards in holders)
    mine, theirs = count(my), count(their)
    yield _where(mine > 0, f.GROUP(mine - 1, theirs, count(lost), my > PLAIN))
    at, rank = np.nonzero(mine > 1)
    yield at, f.PAIR(ranks[rank], mine[at, rank] - 2, my[at, rank] > PLAIN)
    yield np.nonzero(theirs > 1)[0], f.FOE_PAIR(theirs[theirs > 1] - 2)
    yield _where(lost != 0, f.HIDDEN(ranks, count(lost & PLAIN), lost > PLAIN))

    my, their, lost = (cards[:, None] & _SUITS for cards in holders)
    rest, top = my | their | lost, np.zeros_like(my)
    for _card in range(4):  # who has the highest cards still in play, as digits from 1 to 3
        card = dearest(rest)
        top += (2 * top + 1 + (card & my == 0) + (card & lost != 0)) * (card != 0)
        rest ^= card
    rows, trump = s.rows.repeat(len(_SUITS)), _SUITS == TRUMPS
    yield rows, f.SUIT_TOP(trump, top).ravel()
    yield rows, f.SUIT_LENGTH(trump, count(my), count(their), count(lost)).ravel()


def _attack(s: Sight, going: Flags, rival: Guess) -> Facts:
    """The cards on the table, in the rows whose bout can still go on."""
    scenes, frame, defending = s.scenes, s.scenes.frame, s.defending
    defence, fought = s.known[s.rows, scenes.defender], going & ~scenes.taking
    yield _where(going, f.ROOM(defending, scenes.taking, scenes.room()))
    if s.size > 2:
        yield _where(going, f.WAITING(defending, scenes.waiting().sum(axis=1)))
    if frame.may_transfer:
        fresh, same = fought & (scenes.unbeaten == scenes.table), scenes.ranks & ~scenes.table
        back = count(s.mine) > scenes.attacks
        yield _where(fresh, f.TRANSFERABLE(defending, back, scenes.attacks - 1))
        yield _where(fresh & ~defending, f.TRANSFER_ODDS(rival.expected(same, 4)))
        if frame.show_trump:
            holds = [same & TRUMPS & cards != 0 for cards in (s.mine, defence, s.unseen)]
            holder = np.select(holds, [0, 1, 2], 3)
            yield _where(fresh, f.SHOWABLE(defending, holder, scenes.shown != 0))
    facing = scenes.unbeaten * (fought & defending)
    yield _where(facing != 0, f.COVERABLE(can_cover(facing, defence), count(facing) - 1))
    at, card = each(scenes.table * fought)
    yield at, f.STAKE(defending[at], IS_TRUMP[card], RANK[card])
    at, card = each(scenes.unbeaten * fought)
    trump, mine, higher = IS_TRUMP[card], ~defending[at], count(s.hidden[at] & HIGHER[card])
    yield at, f.THREAT(defending[at], trump, RANK[card])
    yield at, f.THREAT_ODDS(defending[at], trump, _answer(card, defence[at]), higher)
    odds = rival.expected(HIGHER[card], 4, at), rival.expected(TRUMPS, 2, at)
    yield at[mine], f.BEAT_ODDS(trump, *odds)[mine]


def _throw_ins(s: Sight, going: Flags, rival: Guess) -> Facts:
    """The cards that could still be added."""
    scenes, taking, defending = s.scenes, s.scenes.taking, s.defending
    defence, throwable = s.known[s.rows, scenes.defender], (scenes.ranks & ~scenes.table) * going
    theirs = throwable & (s.foes | s.hidden)
    at, card = each(theirs * defending)
    answer, awkward = _answer(card, defence[at]), np.zeros_like(theirs)
    yield at, f.DANGER(taking[at], CARD[card] & s.unseen[at] == 0, IS_TRUMP[card], answer)
    yield at, f.DANGER_RANK(taking[at], IS_TRUMP[card], RANK[card])
    np.add.at(awkward, at, CARD[card] * (answer > 0))
    odds = rival.expected(throwable & PLAIN, 4), rival.expected(awkward, 4)
    yield _where(going & defending, f.THROW_ODDS(taking, *odds))
    at, card = each(theirs * ~(defending | taking))
    yield at, f.MATE(CARD[card] & defence[at] != 0, IS_TRUMP[card], scenes.unbeaten[at] != 0)
    at, card = each((throwable & s.mine) * ~(defending | scenes.passed[s.rows, s.me]))
    trump, fought, higher = IS_TRUMP[card], ~taking[at], count(s.hidden[at] & HIGHER[card])
    yield at, f.SPARE(taking[at], trump, RANK[card])
    yield at[fought], f.SPARE_ODDS(trump, _answer(card, defence[at]), higher)[fought]
