/* Who sits at the trainer's tables, and under which rules. */

enum { DUEL, CROWD, TEAM_GAME };

static uint64_t random_bits(uint64_t *rng) { /* SplitMix64 */
    uint64_t z = *rng += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

static int below(uint64_t *rng, int limit) { return (random_bits(rng) >> 32) * limit >> 32; }
static float uniform(uint64_t *rng) { return (random_bits(rng) >> 40) * 0x1p-24f; }

/* Roughly normal, with a standard deviation of 1. */
static float noise(uint64_t *rng) { return 2 * (uniform(rng) + uniform(rng) + uniform(rng)) - 3; }

static void shuffle_and_deal(Game *game, const Rules *rules, int lead, uint64_t *rng) {
    Cards deck = 0, pile[52] = {0};
    int ranks = rules->deck / 4, size = 0;
    for (int rank = 13 - ranks; rank < 13; rank++) deck |= of_rank(rank);
    Cards shown = of_rank(12 - below(rng, ranks)) & TRUMPS;
    EACH(card, deck ^ shown) {
        int place = below(rng, size + 1);
        pile[size++] = pile[place];
        pile[place] = card;
    }
    pile[size] = shown;
    deal(game, rules, pile, lead);
}

/* Mostly the usual table, and every other now and then. */
static Rules random_rules(int table, uint64_t *rng) {
    static const int SEATS[][8] = {
        [DUEL] = {2, 2, 2, 2, 2, 2, 2, 2},
        [CROWD] = {3, 3, 4, 4, 4, 4, 5, 6},
        [TEAM_GAME] = {4, 4, 4, 4, 4, 4, 4, 6},
    };
    Rules rules = {.seats = SEATS[table][below(rng, 8)], .teams = table == TEAM_GAME};
    do rules.deck = uniform(rng) < 0.85f ? 36 : 24 + 4 * below(rng, 8);
    while (rules.deck < HAND * rules.seats);
    rules.transfers = uniform(rng) < 0.48f;
    rules.show_trump = rules.transfers && uniform(rng) < 0.25f;
    rules.first_transfer = uniform(rng) < 0.85f;
    rules.first_five = uniform(rng) < 0.85f;
    rules.neighbours_only = rules.seats > 2 && uniform(rng) < 0.15f;
    rules.draws = uniform(rng) < 0.88f;
    return rules;
}

/* A player by rule of thumb. Ranks count from the two, as in `rank_of`. */
typedef struct {
    int dearest_gift;  /* the highest plain rank that it adds after take, while there is a stock */
    int dearest_trump; /* the highest trump that it beats with, while the stock is large */
    int pair_bonus;    /* how many ranks higher it will lead for each further card of the rank */
    float blur;        /* by about how many ranks it misjudges each card */
    float slips;       /* how often it plays at random */
} Habits;

static const Habits GREEDY = {.dearest_gift = 12, .dearest_trump = 12};

static Habits random_habits(uint64_t *rng) {
    Habits habits = GREEDY;
    if (below(rng, 2)) habits.dearest_gift = TEN + below(rng, 4);
    if (!below(rng, 3)) habits.dearest_trump = TEN + below(rng, 4);
    if (below(rng, 2)) habits.pair_bonus = 1 + below(rng, 3);
    if (below(rng, 3)) habits.blur = 2 * uniform(rng);
    if (!below(rng, 4)) habits.slips = 0.05f;
    return habits;
}

/* Its cheapest single card that the habits allow. The last move is take or pass. */
static int by_habit(const Game *game, int seat, const Habits *habits, const Move *moves, int size,
                    uint64_t *rng) {
    if (uniform(rng) < habits->slips) return below(rng, size);
    const Scene *scene = &game->scene;
    int best = size - 1;
    float lowest = INFINITY;
    for (int i = 0; i < size; i++) {
        Cards card = moves[i].cards;
        if (count(card) != 1) continue;
        int rank = rank_of(card);
        float price = __builtin_ctzll(card) + (card > PLAIN ? 1 : 3) * habits->blur * noise(rng);
        if (!scene->table) {
            Cards mates = card > PLAIN ? card : game->hands[seat] & of_rank(rank) & PLAIN;
            price -= 3 * habits->pair_bonus * (count(mates) - 1);
        } else if (moves[i].kind == ATTACK) {
            if (scene->stock && (card > PLAIN || (scene->taking && rank > habits->dearest_gift)))
                continue;
        } else if (scene->stock > 2 * HAND && card > PLAIN && rank > habits->dearest_trump) {
            continue;
        }
        if (price <= lowest) best = i, lowest = price;
    }
    return best;
}

/* bots/levels/greedy.py, to which a test holds it. */
int greedy(const Game *game, int seat, const Move *moves, int size) {
    return by_habit(game, seat, &GREEDY, moves, size, &(uint64_t){0});
}

/* Drops the beats that cannot be followed up, and any order but the dearest attack first. */
static int sensible(const Game *game, int seat, Move *moves, int size) {
    Cards unbeaten = game->scene.unbeaten, hand = game->hands[seat];
    int kept = 0;
    for (int i = 0; i < size; i++) {
        Move move = moves[i];
        if (move.kind != BEAT || (move.target == dearest(unbeaten) &&
                                  can_cover(unbeaten ^ move.target, hand ^ move.cards)))
            moves[kept++] = move;
    }
    return kept;
}

/* Which of a table's networks judges the scene, as in bots/network/model.py. */
static inline int stage_of(const Scene *scene) {
    int stage = 0;
    for (int i = 0; i < MOST_STAGES - 1; i++) stage += scene->stock <= STAGE_STOCKS[i];
    return scene->rules.seats == 2 ? stage : 0;
}

/* Fills in each move's score and activity, and returns the best move's number. */
static int estimate(const Network *stages, const Game *game, int seat, const Move *moves, int size,
                    float *scores, Activity *activities) {
    int best = 0;
    for (int i = 0; i < size; i++) {
        activities[i].size = facts_after(game, seat, &moves[i], activities[i].facts);
        scores[i] = forward(&stages[stage_of(&game->scene)], &activities[i]);
        if (scores[i] > scores[best]) best = i;
    }
    return best;
}
