/* bots/network/features.py again, for speed; the comments are there. The macro for each family of
   facts is written from the Python by native.py. */

enum { MOST_FACTS = 448, WHOLE = 1024 };
typedef uint16_t Fact;

typedef struct {
    const Scene *scene;
    int me, size, ring[MOST_SEATS], defending_place, counts[MOST_SEATS], phase;
    Cards known[MOST_SEATS], unseen, hidden;
} Sight;

typedef struct { Cards known, possible[HAND]; int slots, weights[HAND]; } Guess;

static inline int answer(Cards card, Cards hand) {
    return !(hand & higher(card)) + !(hand & beaters(card));
}

static inline void guess_hand(Guess *guess, const Sight *s, int seat) {
    guess->known = s->known[seat];
    guess->slots = s->unseen && seat != s->me ? hidden_count(s->scene, seat) : 0;
    for (int slot = 0; slot < HAND; slot++) {
        Cards possible = slot < guess->slots ? s->unseen & ~s->scene->lacks[seat][slot] : 0;
        guess->possible[slot] = possible;
        guess->weights[slot] = WHOLE / (count(possible) + !possible);
    }
}

static inline int expected(const Guess *guess, Cards cards, int parts) {
    int sum = WHOLE * count(guess->known & cards);
    for (int slot = 0; slot < HAND; slot++)
        sum += guess->weights[slot] * count(guess->possible[slot] & cards);
    return (sum * parts + WHOLE / 2) / WHOLE;
}

static void find_ring(Sight *s) {
    const Scene *scene = s->scene;
    int seats = scene->rules.seats, place = s->me;
    if (scene->rules.teams) {
        place = scene->place;
        while (s->me != scene->defender && player(scene, place) != s->me)
            place = (place + seats - 1) % seats;
    }
    s->size = 0;
    for (int step = 0; step < seats; step++, place = place + 1 == seats ? 0 : place + 1) {
        if (place == scene->place) s->defending_place = s->size;
        if (scene->rules.teams || !(scene->out >> place & 1))
            s->ring[s->size++] = step ? player(scene, place) : s->me;
    }
}

static Fact *seat_facts(Fact *out, Sight *s) {
    const Scene *scene = s->scene;
    const Rules *rules = &scene->rules;
    const int *counts = s->counts, me = s->me, foe = s->ring[1];
    int draws[MOST_SEATS] = {0}, left = scene->stock, last = 0;
    for (int step = scene->opener == scene->defender; step <= rules->seats; step++) {
        int seat = step ? wrap(scene->defender + step, rules->seats) : scene->opener;
        int cards = MIN(left, HAND - counts[seat] - draws[seat]);
        if (cards > 0) draws[seat] = cards, left -= cards, last = seat;
    }
    int phase = s->phase = (scene->stock > 0) + (left > 0) + (left > HAND);
    bool i_lead_next = s->ring[wrap(s->defending_place + scene->taking, s->size)] == me;
    *out++ = RULES(rules->transfers, rules->neighbours_only && s->size > 3, s->size - 2);
    *out++ = HOUSE(rules->show_trump, rules->draws, rules->transfers && !scene->may_transfer);
    *out++ = DECK((rules->deck - 24) / 4);
    *out++ = PLACES(s->size - 2, s->defending_place);
    *out++ = STOCK(scene->stock);
    *out++ = STOCK_AFTER(left, i_lead_next);
    *out++ = DRAWS(draws[me], draws[foe]);
    *out++ = MY_COUNT(phase, counts[me]);
    *out++ = FOE_COUNT(phase, counts[foe]);
    if (scene->stock)
        *out++ = SHOWN(rank_of(scene->face_up),
                       left ? 0 : 1 + wrap(last - me + rules->seats, rules->seats));
    if (!left) *out++ = RACE(counts[me] + draws[me], counts[foe] + draws[foe], i_lead_next);
    for (int place = 2; place < s->size; place++) {
        int seat = s->ring[place], cards = counts[seat] + draws[seat];
        Guess other;
        guess_hand(&other, s, seat);
        *out++ = OTHER_COUNT(left > 0, place == s->size - 1 ? 0 : place - 1, cards);
        *out++ = OTHER_TRUMPS(phase > 0, s->size - 1 - place, expected(&other, TRUMPS, 2));
        if (!left) *out++ = OTHER_LAST(s->size - 1 - place, cards);
    }
    for (int place = 1; place < s->size && !all_known(scene); place++)
        if (scene->plain >> s->ring[place] & 1) *out++ = PLAIN_PLAYER(phase, place - 1);
    if (rules->teams) {
        int in[2] = {0};
        for (int seat = 0; seat < rules->seats; seat++) {
            if (seat == me) continue;
            in[(seat ^ me) & 1] += counts[seat] + draws[seat] > 0;
            EACH(card, (seat ^ me) & 1 ? 0 : s->known[seat])
                *out++ = PARTNERS(card > PLAIN, rank_of(card));
        }
        *out++ = TEAMS(in[0], in[1], counts[me] + draws[me] > 0);
    }
    return out;
}

static Fact *bout_facts(Fact *out, const Sight *s, const Guess *foe) {
    const Scene *scene = s->scene;
    bool defending = scene->defender == s->me, taking = scene->taking;
    Cards defence = s->known[scene->defender], hidden = s->hidden, mine = s->known[s->me];
    Cards throwable = ranks_of(scene->table) & ~scene->table;
    int across = defending ? scene->attacker : scene->defender;
    Guess other;
    const Guess *rival = foe;
    if (across != s->ring[1]) guess_hand(&other, s, across), rival = &other;

    *out++ = ROOM(defending, taking, room(scene));
    if (s->size > 2) *out++ = WAITING(defending, count(throwers(scene) & ~scene->passed));
    if (!taking) {
        if (scene->may_transfer && scene->unbeaten == scene->table) {
            Cards trump = throwable & TRUMPS;
            int holder = trump & mine ? 0 : trump & defence ? 1 : trump & s->unseen ? 2 : 3;
            *out++ = TRANSFERABLE(defending, count(mine) > scene->attacks, scene->attacks - 1);
            if (!defending) *out++ = TRANSFER_ODDS(expected(rival, throwable, 4));
            if (scene->rules.show_trump) *out++ = SHOWABLE(defending, holder, scene->shown > 0);
        }
        if (defending && scene->unbeaten)
            *out++ = COVERABLE(can_cover(scene->unbeaten, defence), count(scene->unbeaten) - 1);
        EACH(card, scene->table) *out++ = STAKE(defending, card > PLAIN, rank_of(card));
        EACH(card, scene->unbeaten) {
            int above = count(hidden & higher(card));
            *out++ = THREAT(defending, card > PLAIN, rank_of(card));
            *out++ = THREAT_ODDS(defending, card > PLAIN, answer(card, defence), above);
            if (!defending)
                *out++ = BEAT_ODDS(card > PLAIN, expected(rival, higher(card), 4),
                                   expected(rival, TRUMPS, 2));
        }
    }
    Cards awkward = 0;
    EACH(card, throwable & (foe->known | hidden)) {
        if (defending) {
            *out++ = DANGER(taking, !(card & s->unseen), card > PLAIN, answer(card, defence));
            *out++ = DANGER_RANK(taking, card > PLAIN, rank_of(card));
            awkward |= defence & higher(card) ? 0 : card;
        } else if (!taking) {
            *out++ = MATE((card & defence) > 0, card > PLAIN, scene->unbeaten > 0);
        }
    }
    if (defending)
        *out++ = THROW_ODDS(taking, expected(rival, throwable & PLAIN, 4),
                            expected(rival, awkward, 4));
    EACH(card, defending || scene->passed >> s->me & 1 ? 0 : throwable & mine) {
        *out++ = SPARE(taking, card > PLAIN, rank_of(card));
        if (!taking)
            *out++ = SPARE_ODDS(card > PLAIN, answer(card, defence), count(hidden & higher(card)));
    }
    return out;
}

static Fact *card_facts(Fact *out, const Sight *s, const Guess *foe) {
    Cards mine = s->known[s->me], foes = foe->known, hidden = s->hidden, others = foes | hidden;
    Cards exposed = mine & ~s->scene->unseen;
    int phase = s->phase, seat = s->ring[1];
    bool stock = phase > 0;
    *out++ = FOE_UNKNOWN(s->counts[seat] - count(foes));
    *out++ = TRUMP_COUNT(phase, count(mine & TRUMPS), count(foes & TRUMPS));
    *out++ = TRUMP_SHARE(hidden ? 16 * count(hidden & TRUMPS) / count(hidden) : 0);
    if (s->unseen) *out++ = EXPOSED(stock, count(exposed & PLAIN), count(exposed & TRUMPS));
    if (foe->slots) {
        *out++ = FOE_TRUMPS(phase, expected(foe, TRUMPS, 3));
        *out++ = FOE_HIGH(stock, expected(foe, PLAIN & ~plain_below(QUEEN), 2));
        *out++ = FOE_LOW(stock, expected(foe, plain_below(TEN), 2));
        *out++ = SURPRISES(phase, s->scene->surprises[seat]);
        EACH(card, mine) *out++ = ANSWERED(stock, card > PLAIN, expected(foe, higher(card), 4));
    }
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
    EACH(card, s->size > 2 ? s->known[s->ring[s->size - 1]] : 0) {
        *out++ = BACKS(card > PLAIN, rank_of(card));
        *out++ = BACK_MATCH(stock, card > PLAIN, answer(card, mine));
    }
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

/* What a seat that holds this hand makes of the scene. Returns how many facts. */
static int facts_of(const Scene *scene, int me, Cards hand, Fact *facts) {
    Sight s;
    s.scene = scene, s.me = me, s.unseen = scene->unseen & ~hand;
    find_ring(&s);
    int foe = s.ring[1], defender = scene->defender;
    for (int seat = 0; seat < MOST_SEATS; seat++)
        s.counts[seat] = scene->counts[seat], s.known[seat] = scene->known[seat];
    s.known[me] = hand;
    if (all_known(scene)) s.known[foe] |= s.unseen, s.unseen = 0;
    if (scene->taking) s.known[defender] |= scene->table, s.counts[defender] += count(scene->table);
    s.hidden = s.unseen;
    for (int seat = 0; seat < scene->rules.seats; seat++)
        if (seat != me && seat != foe) s.hidden |= s.known[seat];

    Guess guess;
    guess_hand(&guess, &s, foe);
    bool over = closed(scene), passed = scene->passed >> me & 1;
    int role = defender == me ? 1 : scene->attacker == me ? 0 : 2;
    Fact *out = seat_facts(facts, &s);
    *out++ = STANCE(s.phase, role, scene->taking, over, passed && !over);
    out = card_facts(out, &s, &guess);
    out = rank_and_suit_facts(out, scene->rules.deck, s.known[me], s.known[foe], s.hidden);
    return (over ? out : bout_facts(out, &s, &guess)) - facts;
}

/* The moment after the seat's move: nobody has answered it, and no card has been drawn. */
int facts_after(const Game *game, int seat, const Move *move, Fact *facts) {
    Scene scene = game->scene;
    lay(&scene, seat, move);
    return facts_of(&scene, seat, game->hands[seat] ^ played(move), facts);
}
