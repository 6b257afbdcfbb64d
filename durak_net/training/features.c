/* bots/sight.py and bots/features.py again, for speed; the comments are there. The macro for
   each family of facts is written from the Python by native.py. */

enum { MOST_FACTS = 320 };
typedef uint16_t Fact;

typedef struct {
    Rules rules;
    int seats, cap, stock, attacks, opener, attacker, defender, counts[MOST_SEATS];
    Cards shown, unseen, table, unbeaten, known[MOST_SEATS];
    bool taking, passed;
} Sight;

static Sight sight_of(const Game *game, int me) {
    Sight sight = {
        .rules = game->rules, .cap = cap(game), .stock = game->stock, .attacks = game->attacks,
        .shown = game->stock ? game->pile[game->rules.deck - 1] : 0,
        .table = game->table, .unbeaten = game->unbeaten, .taking = game->taking,
    };
    sight.unseen = game->in_play & ~(game->exposed | game->table | game->hands[me]);
    int seat = me;
    do {
        int place = sight.seats++;
        sight.counts[place] = count(game->hands[seat]);
        sight.known[place] = game->hands[seat] & ~sight.unseen;
        if (seat == game->opener) sight.opener = place;
        if (seat == game->attacker) sight.attacker = place;
        if (seat == game->defender) sight.defender = place;
    } while ((seat = left_of(game, seat)) != me);
    if (sight.seats == 2 && sight.stock <= 1) {
        sight.known[1] |= sight.unseen;
        sight.unseen = 0;
    }
    return sight;
}

static Sight after(Sight sight, const Move *move) {
    sight.passed = move->kind == PASS;
    sight.taking |= move->kind == TAKE;
    sight.counts[0] -= count(move->cards);
    sight.known[0] ^= move->cards;
    sight.table |= move->cards;
    sight.unbeaten ^= move->kind == BEAT ? move->target : move->cards;
    if (move->kind != BEAT) sight.attacks += count(move->cards);
    if (move->kind == TRANSFER) {
        sight.attacker = 0;
        do sight.defender++;
        while (!sight.stock && !sight.counts[sight.defender]);
    }
    return sight;
}

static bool can_cover(Cards attacks, Cards hand) {
    for (; attacks; attacks ^= dearest(attacks)) {
        Cards card = cheapest(hand & beaters(dearest(attacks)));
        if (!card) return false;
        hand ^= card;
    }
    return true;
}

static inline int answer(Cards card, Cards hand) {
    return !(hand & higher(card)) + !(hand & beaters(card));
}

static Fact *seat_facts(Fact *out, const Sight *s, const int *counts, int *phase) {
    int draws[MOST_SEATS] = {0}, left = s->stock, last = 0;
    for (int step = s->opener == s->defender; step <= s->seats; step++) {
        int seat = step ? (s->defender + step) % s->seats : s->opener;
        int cards = MIN(left, HAND - counts[seat] - draws[seat]);
        if (cards > 0) draws[seat] = cards, left -= cards, last = seat;
    }
    *phase = (s->stock > 0) + (left > 0) + (left > HAND);
    bool i_lead_next = (s->defender + s->taking) % s->seats == 0;
    *out++ = RULES(s->rules.transfers, s->rules.neighbours_only && s->seats > 3, s->seats - 2);
    *out++ = DECK((s->rules.deck - 24) / 4);
    *out++ = PLACES(s->seats - 2, s->defender);
    *out++ = STOCK(s->stock);
    *out++ = STOCK_AFTER(left, i_lead_next);
    *out++ = DRAWS(draws[0], draws[1]);
    *out++ = MY_COUNT(*phase, counts[0]);
    *out++ = FOE_COUNT(*phase, counts[1]);
    if (s->shown) *out++ = SHOWN(rank_of(s->shown), left ? 0 : 1 + last);
    if (!left) *out++ = RACE(counts[0] + draws[0], counts[1] + draws[1], i_lead_next);
    for (int seat = 2; seat < s->seats; seat++) {
        int place = seat == s->seats - 1 ? 0 : seat - 1;
        *out++ = OTHER_COUNT(left > 0, place, counts[seat] + draws[seat]);
    }
    return out;
}

static Fact *bout_facts(Fact *out, const Sight *s, const Cards *known, Cards hidden) {
    bool defending = s->defender == 0, taking = s->taking;
    Cards defence = known[s->defender], throwable = ranks_of(s->table) & ~s->table;
    if (!taking) {
        if (s->rules.transfers && s->unbeaten == s->table)
            *out++ = TRANSFERABLE(defending, s->counts[0] > s->attacks, s->attacks - 1);
        if (defending && s->unbeaten)
            *out++ = COVERABLE(can_cover(s->unbeaten, defence), count(s->unbeaten) - 1);
        EACH(card, s->table) *out++ = STAKE(defending, card > PLAIN, rank_of(card));
        EACH(card, s->unbeaten) {
            int above = count(hidden & higher(card));
            *out++ = THREAT(defending, card > PLAIN, rank_of(card));
            *out++ = THREAT_ODDS(defending, card > PLAIN, answer(card, defence), above);
        }
    }
    EACH(card, throwable & (known[1] | hidden)) {
        if (defending) {
            *out++ = DANGER(taking, !(card & s->unseen), card > PLAIN, answer(card, defence));
            *out++ = DANGER_RANK(taking, card > PLAIN, rank_of(card));
        } else if (!taking) {
            *out++ = MATE((card & defence) > 0, card > PLAIN, s->unbeaten > 0);
        }
    }
    EACH(card, defending || s->passed ? 0 : throwable & known[0]) {
        *out++ = SPARE(taking, card > PLAIN, rank_of(card));
        if (!taking)
            *out++ = SPARE_ODDS(card > PLAIN, answer(card, defence), count(hidden & higher(card)));
    }
    return out;
}

static Fact *card_facts(Fact *out, const Cards *known, int seats, Cards hidden, int phase) {
    Cards mine = known[0], foes = known[1], others = foes | hidden;
    bool stock = phase > 0;
    EACH(card, mine) {
        Cards above = others & higher(card), below = others & lower(card);
        *out++ = MINE(phase, card > PLAIN, rank_of(card));
        *out++ = STANDING(stock, card > PLAIN, count(above), count(below));
        if (foes) *out++ = MATCH(stock, card > PLAIN, answer(card, foes), (below & foes) > 0);
    }
    EACH(card, foes) {
        *out++ = FOES(stock, card > PLAIN, rank_of(card));
        *out++ = FOE_MATCH(stock, card > PLAIN, answer(card, mine));
    }
    EACH(card, seats > 2 ? known[seats - 1] : 0) *out++ = BACKS(card > PLAIN, rank_of(card));
    return out;
}

/* Facts that may not hold are written and then kept or not: a branch here is hard to predict. */
#define ADD_IF(holds, fact) (*out = (fact), out += (holds))

static Fact *rank_and_suit_facts(Fact *out, int deck, Cards mine, Cards foes, Cards hidden) {
    for (int rank = 13 - deck / 4; rank < 13; rank++) {
        Cards cards = of_rank(rank), my = mine & cards, their = foes & cards, lost = hidden & cards;
        ADD_IF(my > 0, GROUP(count(my) - 1, count(their), count(lost), my > PLAIN));
        ADD_IF(count(my) > 1, PAIR(rank, count(my) - 2, my > PLAIN));
        ADD_IF(count(their) > 1, FOE_PAIR(count(their) - 2));
        ADD_IF(lost > 0, HIDDEN(rank, count(lost & PLAIN), lost > PLAIN));
    }
    for (int suit = 0; suit < 4; suit++) {
        Cards cards = of_suit(suit), my = mine & cards, their = foes & cards, lost = hidden & cards;
        Cards rest = my | their | lost;
        int holders = 0;
        for (int i = 0; i < 4 && rest; i++, rest ^= dearest(rest))
            holders = 3 * holders + 1 + !(dearest(rest) & my) + !(dearest(rest) & (my | their));
        *out++ = SUIT_TOP(suit == 3, holders);
        *out++ = SUIT_LENGTH(suit == 3, count(my), count(their), count(lost));
    }
    return out;
}

static int facts_of(const Sight *s, Fact *facts) {
    Sight taken = *s;
    int *counts = taken.counts, defender = s->defender, phase;
    Cards *known = taken.known, hidden = s->unseen;
    int room = MIN(s->cap - s->attacks, counts[defender] - count(s->unbeaten));
    bool closed = (s->taking || !s->unbeaten) && (room <= 0 || (s->passed && s->seats == 2));
    if (s->taking) known[defender] |= s->table, counts[defender] += count(s->table);
    for (int seat = 2; seat < s->seats; seat++) hidden |= known[seat];
    int role = defender == 0 ? 1 : s->attacker == 0 ? 0 : 2;

    Fact *out = seat_facts(facts, s, counts, &phase);
    *out++ = STANCE(phase, role, s->taking, closed, s->passed && !closed);
    *out++ = FOE_UNKNOWN(counts[1] - count(known[1]));
    *out++ = TRUMP_COUNT(phase, count(known[0] & TRUMPS), count(known[1] & TRUMPS));
    *out++ = TRUMP_SHARE(hidden ? 16 * count(hidden & TRUMPS) / count(hidden) : 0);
    out = card_facts(out, known, s->seats, hidden, phase);
    out = rank_and_suit_facts(out, s->rules.deck, known[0], known[1], hidden);
    if (!closed) {
        *out++ = ROOM(defender == 0, s->taking, room);
        out = bout_facts(out, s, known, hidden);
    }
    return out - facts;
}

/* What the seat would know after its move. Returns how many facts. */
int facts_after(const Game *game, int seat, const Move *move, Fact *facts) {
    Sight sight = after(sight_of(game, seat), move);
    return facts_of(&sight, facts);
}
