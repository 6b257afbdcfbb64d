/* Self-play and TD(lambda). Each seat's moves form a chain: the score expected after one move is
   pulled towards the score expected after its next, and the last towards the result. */

#include <stdlib.h>
#include <string.h>

#include "game.c"
#include "features.c"
#include "network.c"

enum { BATCH = 2048, ROUND = 16 * BATCH, MOST_LESSONS = ROUND + 4096 };
static const float LAMBDA = 0.65f;
static const float WOBBLE = 0.015f;   /* noise on each score, so that close moves all get tried */
static const float WILD = 0.006f;     /* how often a move is picked at random */
static const float PILING = 0.01f;    /* people like to play pairs together; so do half the games */
static const float FORCED_KEPT = 0.2f; /* forced moves are many, and teach little */
static const float DECIDED = 0.04f;
static const float TAKE_COST = 0.008f; /* without it, the seats hand cards to and fro for ever */

typedef struct {
    int seat, size;
    bool takes;
    float expected, target;
    Fact facts[MOST_FACTS];
} Lesson;

static uint64_t random_bits(uint64_t *rng) { /* SplitMix64 */
    uint64_t z = *rng += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

static int below(uint64_t *rng, int limit) { return (random_bits(rng) >> 32) * limit >> 32; }
static float uniform(uint64_t *rng) { return (random_bits(rng) >> 40) * 0x1p-24f; }

static void shuffle_and_deal(Game *game, const Rules *rules, uint64_t *rng) {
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
    deal(game, rules, pile);
}

/* Mostly the usual table, and every other now and then. */
static Rules random_rules(bool crowd, uint64_t *rng) {
    Rules rules = {.seats = crowd ? 3 + below(rng, 6) % 4 : 2};
    do rules.deck = uniform(rng) < 0.7f ? 36 : 24 + 4 * below(rng, 8);
    while (rules.deck < HAND * rules.seats);
    rules.transfers = below(rng, 2);
    rules.first_five = uniform(rng) < 0.8f;
    rules.neighbours_only = uniform(rng) < 0.2f;
    return rules;
}

static void estimate(const Network *net, const Game *game, int seat, const Move *moves, int size,
                     float *scores) {
    Sight now = sight_of(game, seat);
    Fact facts[MOST_FACTS];
    for (int i = 0; i < size; i++) {
        Sight next = after(now, &moves[i]);
        scores[i] = evaluate(net, facts, facts_of(&next, facts));
    }
}

static int highest(const float *scores, int size) {
    int best = 0;
    for (int i = 1; i < size; i++)
        if (scores[i] > scores[best]) best = i;
    return best;
}

static int explore(const Move *moves, const float *scores, int size, bool piles, uint64_t *rng) {
    if (uniform(rng) < WILD) return below(rng, size);
    float liking[MOST_MOVES], best = scores[highest(scores, size)];
    float doubt = 4 * best * (1 - best); /* a game that looks decided has small differences */
    for (int i = 0; i < size; i++) {
        float pile = piles && count(moves[i].cards) > 1 ? PILING : 0;
        liking[i] = scores[i] + doubt * (WOBBLE * uniform(rng) + pile);
    }
    return highest(liking, size);
}

/* With two seats left and no stock, both know every card, so one estimate can stand for both
   results. Most games that look decided, or go round in circles, are cut short that way. */
static bool cut_short(Game *game, int seat, float best, uint64_t *rng) {
    if (game->stock || game->rules.seats - count(game->out) > 2) return false;
    bool dull = best < DECIDED || best > 1 - DECIDED || game->idle_bouts > 5;
    if (!dull || uniform(rng) > 0.25f) return false;
    for (int other = 0; other < game->rules.seats; other++)
        game->scores[other] = game->out >> other & 1 ? 1 : other == seat ? best : 1 - best;
    return true;
}

/* Plays one game, and returns how many lessons it gave. */
static int self_play(const Network *net, bool crowd, Lesson *lessons, int most, uint64_t *rng) {
    Game game;
    Rules rules = random_rules(crowd, rng);
    shuffle_and_deal(&game, &rules, rng);
    bool piles = below(rng, 2);
    int taught = 0;
    for (int seat; (seat = to_move(&game)) >= 0;) {
        Move moves[MOST_MOVES];
        int size = candidates(&game, seat, moves), chosen = 0;
        if (size > 1 || uniform(rng) < FORCED_KEPT) {
            if (taught == most) return 0;
            float scores[MOST_MOVES];
            estimate(net, &game, seat, moves, size, scores);
            if (cut_short(&game, seat, scores[highest(scores, size)], rng)) break;
            chosen = explore(moves, scores, size, piles, rng);
            Lesson *lesson = &lessons[taught++];
            lesson->seat = seat;
            lesson->expected = scores[chosen];
            lesson->takes = moves[chosen].kind == TAKE;
            lesson->size = facts_after(&game, seat, &moves[chosen], lesson->facts);
        }
        play(&game, seat, &moves[chosen]);
    }
    for (Lesson *lesson = lessons + taught; lesson-- > lessons;) {
        float *ahead = &game.scores[lesson->seat];
        lesson->target = *ahead * (lesson->takes ? 1 - TAKE_COST : 1);
        *ahead = LAMBDA * lesson->target + (1 - LAMBDA) * lesson->expected;
    }
    return taught;
}

/* Rounds of play and study until at least `games` are played. Returns how many were, or -1. */
int train(Network *net, float *mean, float *square, int crowd, int games, float rate,
          uint64_t seed) {
    Lesson *lessons = malloc(MOST_LESSONS * sizeof *lessons);
    Network *gradient = aligned_alloc(64, (sizeof *gradient + 63) / 64 * 64);
    int *order = calloc(MOST_LESSONS, sizeof *order);
    int played = lessons && gradient && order ? 0 : -1;
    if (gradient) memset(gradient, 0, sizeof *gradient);
    while (0 <= played && played < games) {
        int size = 0;
        for (; size < ROUND; played++)
            size += self_play(net, crowd, lessons + size, MOST_LESSONS - size, &seed);
        for (int i = 0; i < size; i++) {
            int place = below(&seed, i + 1);
            order[i] = order[place];
            order[place] = i;
        }
        for (int i = 0; i < ROUND; i++) {
            const Lesson *lesson = &lessons[order[i]];
            for (int line = 0; line < 4; line++)
                __builtin_prefetch((char *)&lessons[order[(i + 2) % ROUND]] + 64 * line);
            backward(net, gradient, lesson->facts, lesson->size, lesson->target);
            if ((i + 1) % BATCH == 0) adam((float *)net, (float *)gradient, mean, square, rate);
        }
    }
    free(lessons), free(gradient), free(order);
    return played;
}

/* bots/yardsticks.py's greedy, which only measures progress: nothing is learnt from it. */
int greedy(const Game *game, const Move *moves, int size) {
    int best = -1;
    for (int i = 0; i < size; i++) {
        Cards card = moves[i].cards;
        bool saved = moves[i].kind == ATTACK && game->table && game->stock && card > PLAIN;
        if (count(card) == 1 && !saved && (best < 0 || card <= moves[best].cards)) best = i;
    }
    return best < 0 ? size - 1 : best;
}

/* The network's mean score against greedy in every other seat, over both variants. */
float examine(const Network *net, int seats, int games, uint64_t seed) {
    float total = 0;
    for (int number = 0; number < games; number++) {
        Game game;
        Rules rules = {.seats = seats, .deck = 36, .transfers = number % 2, .first_five = true};
        shuffle_and_deal(&game, &rules, &seed);
        int me = below(&seed, seats);
        for (int seat; (seat = to_move(&game)) >= 0;) {
            Move moves[MOST_MOVES];
            float scores[MOST_MOVES];
            int size = candidates(&game, seat, moves);
            if (seat == me) estimate(net, &game, seat, moves, size, scores);
            int chosen = seat == me ? highest(scores, size) : greedy(&game, moves, size);
            play(&game, seat, &moves[chosen]);
        }
        total += game.scores[me];
    }
    return total / games;
}
