/* The bold search of bots/endgame/duel.py, for a win alone. The bot plays its endgames by proof,
   so it should learn what they are worth by proof, and not by how the network would play them. */

enum { REMEMBERED = 1 << 12, PATIENCE = 10 };

typedef struct { Cards mine, theirs; uint32_t search; bool ours, success; } Memory;

typedef struct {
    Memory memories[REMEMBERED];
    uint32_t search; /* memories of an earlier one do not count */
    int budget;
    Rules rules;
} Prover;

/* As in the Python, `mine` is the attacker's hand and `ours` says that the attacker claims the win.
   Each function says whether the attacker succeeds. */
typedef struct { Cards mine, theirs; bool ours; int idle; } Duel;

static bool lead(Prover *prover, Duel duel);

#define EACH_SET(set, cards) for (Cards set = (cards); set; set = (set - 1) & (cards))

static bool pile(Prover *prover, Duel d, Cards spare, int room) {
    EACH_SET(set, spare) {
        if (count(set) > room) continue;
        if (lead(prover, (Duel){d.mine ^ set, d.theirs | set, d.ours, d.idle + 1})) return true;
        if (d.ours && set <= PLAIN) return false;
    }
    return lead(prover, (Duel){d.mine, d.theirs, d.ours, d.idle + 1});
}

static bool beat(Prover *prover, Duel d, Cards table, Cards unbeaten, Cards ranks, int room) {
    if (--prover->budget < 0) return !d.ours;
    if (!unbeaten) {
        EACH(card, room && d.theirs ? d.mine & ranks : 0) {
            Duel next = {d.mine ^ card, d.theirs, d.ours, d.idle};
            if (beat(prover, next, table | card, card, ranks, room - 1)) return true;
        }
        return !lead(prover, (Duel){d.theirs, d.mine, !d.ours, 0});
    }
    if (can_cover(unbeaten, d.theirs)) {
        Cards attack = cheapest(unbeaten);
        EACH(card, d.theirs & beaters(attack)) {
            Duel next = {d.mine, d.theirs ^ card, d.ours, d.idle};
            Cards wider = ranks | of_rank(rank_of(card));
            if (!beat(prover, next, table | card, unbeaten ^ attack, wider, room)) return false;
        }
        if (!d.ours) return true;
    }
    room = MIN(room, count(d.theirs) - count(unbeaten));
    return pile(prover, (Duel){d.mine, d.theirs | table, d.ours, d.idle}, d.mine & ranks, room);
}

static bool parry(Prover *prover, Duel d, Cards table, Cards shown) {
    Cards ranks = of_rank(rank_of(table)), same = prover->rules.transfers ? d.theirs & ranks : 0;
    if (!beat(prover, d, table, table, ranks, HAND - count(table))) return false;
    int spare = count(d.mine) - count(table);
    EACH_SET(set, same) {
        Duel back = {d.theirs ^ set, d.mine, !d.ours, d.idle};
        if (count(set) <= spare && set != shown && parry(prover, back, table | set, shown))
            return false;
    }
    Cards trump = prover->rules.show_trump && spare >= 0 ? same & TRUMPS & ~shown : 0;
    return !trump || !parry(prover, (Duel){d.theirs, d.mine, !d.ours, d.idle}, table, trump);
}

static bool lead(Prover *prover, Duel d) {
    if (!d.mine || !d.theirs) return d.theirs || (!d.mine && prover->rules.draws && !d.ours);
    if (d.idle >= PATIENCE || prover->budget < 0) return !d.ours;
    uint64_t hash = (d.mine * 0x9E3779B97F4A7C15 + d.theirs + d.ours) * 0xBF58476D1CE4E5B9;
    Memory *memory = &prover->memories[(hash >> 40) % REMEMBERED];
    if (memory->search == prover->search && memory->mine == d.mine && memory->theirs == d.theirs &&
        memory->ours == d.ours)
        return memory->success;
    bool success = false;
    EACH(card, d.mine) {
        Cards rank = of_rank(rank_of(card)); /* a pair matters where it could stop a transfer */
        Cards mates = prover->rules.transfers && d.theirs & rank ? d.mine & rank & -(card << 1) : 0;
        for (Cards more = mates; !success; more = (more - 1) & mates) {
            Duel next = {d.mine ^ card ^ more, d.theirs, d.ours, d.idle};
            success = count(more) < count(d.theirs) && parry(prover, next, card | more, 0);
            if (!more) break;
        }
        if (success) break;
    }
    *memory = (Memory){d.mine, d.theirs, prover->search, d.ours, success};
    return success;
}

/* At the start of a bout between the last two seats, with no stock: is this seat proven to win? */
bool wins(Prover *prover, const Game *game, int seat, int budget) {
    const Scene *scene = &game->scene;
    bool ours = seat == scene->attacker;
    prover->search++, prover->budget = budget, prover->rules = scene->rules;
    Duel duel = {game->hands[scene->attacker], game->hands[scene->defender], ours, 0};
    return lead(prover, duel) == ours;
}

int prover_size(void) { return sizeof(Prover); }
