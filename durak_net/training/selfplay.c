/* Self-play and TD(lambda). A seat's moves and the ends of its bouts form a chain: the score
   expected at one link is pulled towards that at the next, and the last towards the result. */

#include <stdlib.h>

#include "cards.c"
#include "scene.c"
#include "game.c"
#include "endgame.c"
#include "features.c"
#include "network.c"
#include "players.c"

enum { BATCH = 48 };          /* games */
enum { MOST_LESSONS = 4096 }; /* in one game */
enum { PROOF_BUDGET = 2000 }; /* positions */
static const float LAMBDA = 0.65f, LAMBDA_PAST_BOUT = 0.2f;
static const float WOBBLE = 0.02f;      /* noise on each score, so that close moves all get tried */
static const float WILD = 0.008f;       /* how often a move is picked at random */
static const float PILING = 0.01f;      /* people play pairs together; so do half the games */
static const float FORCED_KEPT = 0.1f;  /* forced moves are many, and teach little */
static const float DECIDED = 0.04f;
static const float PLAYED_OUT = 0.2f;   /* how often an open ending's next bout is not searched */
static const float TAKE_COST = 0.008f;  /* without it, the seats hand cards to and fro for ever */
static const float WITH_HABITS = 0.12f; /* the share of games against players by rule of thumb */
static const float WITH_ELDER = 0.06f;  /* and against the network that the run began with */

typedef struct {
    int seat, size;
    bool closes, stalls;
    float expected, best, target;
    Activity activity;
    Fact facts[MOST_FACTS];
} Lesson;

typedef struct {
    Network net, elder;
    Gradient gradient;
    Prover prover;
    Lesson lessons[MOST_LESSONS];
    int taught;
} School;

static int explore(const Move *moves, const float *scores, int size, float best, bool piles,
                   uint64_t *rng) {
    if (uniform(rng) < WILD) return below(rng, size);
    float doubt = 4 * best * (1 - best); /* a game that looks decided has small differences */
    float most = -1;
    int chosen = 0;
    for (int i = 0; i < size; i++) {
        float pile = piles && count(moves[i].cards) > 1 ? PILING : 0;
        float liking = scores[i] + doubt * (WOBBLE * uniform(rng) + pile);
        if (liking > most) most = liking, chosen = i;
    }
    return chosen;
}

/* Ends a game that has two seats left and no stock, with this score for one of them. */
static void settle(Game *game, int seat, float score) {
    const Scene *scene = &game->scene;
    for (int other = 0; other < scene->rules.seats; other++) {
        bool with_me = scene->rules.teams ? other % 2 == seat % 2 : other == seat;
        bool escaped = !scene->rules.teams && scene->out >> other & 1;
        game->scores[other] = escaped ? 1 : with_me ? score : 1 - score;
    }
    game->over = true;
}

static bool open_ending(const Game *game) {
    return !game->over && !game->scene.stock && all_known(&game->scene);
}

/* Between two bouts. The seat that the network favours is tried first. */
static void settle_by_proof(Prover *prover, Game *game, const float *hopes) {
    int attacker = game->scene.attacker, defender = game->scene.defender;
    int favourite = hopes[attacker] > hopes[defender] ? attacker : defender;
    int other = attacker + defender - favourite;
    if (wins(prover, game, favourite, PROOF_BUDGET)) settle(game, favourite, 1);
    else if (prover->budget >= 0 && wins(prover, game, other, PROOF_BUDGET)) settle(game, other, 1);
}

/* Both seats know every card, so one estimate can stand for both results. */
static bool dull(const Game *game, float best) {
    return open_ending(game) && (best < DECIDED || best > 1 - DECIDED || game->idle_bouts > 5);
}

/* A lesson from the game as it lies, seen by one seat. */
static Lesson *add_lesson(School *school, const Game *game, int seat) {
    const Scene *scene = &game->scene;
    Lesson *lesson = &school->lessons[school->taught++];
    lesson->seat = seat;
    lesson->closes = closed(scene);
    lesson->stalls = lesson->closes && scene->taking && seat == scene->defender &&
                     (game->idle_bouts || !scene->stock);
    lesson->size = facts_of(scene, seat, game->hands[seat], lesson->facts);
    lesson->expected = forward(&school->net, lesson->facts, lesson->size, &lesson->activity);
    lesson->best = lesson->expected;
    return lesson;
}

/* From the best move's score, so that what exploring costs is not passed back. */
static float passed_back(const Lesson *lesson, float target, float lambda) {
    float score = lesson->best + lambda * (target - lesson->expected);
    return score < 0 ? 0 : MIN(score, 1);
}

/* A move inside a bout looks little further than the bout's end, which spares it the luck of the
   draw. The end of a bout looks further. */
static void set_targets(Lesson *first, Lesson *end, float *far) {
    float near[MOST_SEATS];
    memcpy(near, far, sizeof near);
    for (Lesson *lesson = end; lesson-- > first;) {
        int seat = lesson->seat;
        float ahead = far[seat] * (lesson->stalls ? 1 - TAKE_COST : 1);
        lesson->target = lesson->closes ? ahead : near[seat];
        far[seat] = passed_back(lesson, ahead, LAMBDA);
        float lambda = lesson->closes ? LAMBDA_PAST_BOUT : LAMBDA;
        near[seat] = passed_back(lesson, lesson->target, lambda);
    }
}

static void self_play(School *school, int table, uint64_t *rng) {
    Game game;
    Rules rules = random_rules(table, rng);
    shuffle_and_deal(&game, &rules, below(rng, 6) ? -1 : below(rng, rules.seats), rng);
    float company = uniform(rng);
    unsigned guests = 0; /* the seats that somebody else plays; they teach nothing */
    if (company < WITH_HABITS + WITH_ELDER)
        guests = (random_bits(rng) | random_bits(rng) | 2 * (table == DUEL)) & ~1u;
    if (company < WITH_HABITS) mark_plain(&game, guests);
    Habits habits = random_habits(rng);
    bool piles = below(rng, 2);
    school->taught = 0;
    float hopes[MOST_SEATS] = {0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0.5f};
    for (int seat; (seat = to_move(&game)) >= 0;) {
        if (school->taught + MOST_SEATS > MOST_LESSONS) {
            school->taught = 0;
            return;
        }
        Move moves[MOST_MOVES];
        float scores[MOST_MOVES];
        int size = candidates(&game, seat, moves), chosen = 0, best = 0;
        /* The network plays every open ending, where a careful opponent would count it out. */
        bool guest = guests >> seat & 1 && !all_known(&game.scene), teaches = false;
        if (guest && company < WITH_HABITS) {
            chosen = uniform(rng) < habits.slips ? below(rng, size)
                                                 : by_habit(&game, seat, &habits, moves, size);
        } else {
            if (uniform(rng) > 2 * WILD) size = sensible(&game, seat, moves, size);
            teaches = !guest && (size > 1 || uniform(rng) < FORCED_KEPT);
            if (size > 1 || teaches) {
                const Network *net = guest ? &school->elder : &school->net;
                best = estimate(net, &game, seat, moves, size, scores);
                if (dull(&game, scores[best]) && uniform(rng) < 0.3f) {
                    settle(&game, seat, scores[best]);
                    break;
                }
                chosen = explore(moves, scores, size, scores[best], piles, rng);
            }
        }
        lay_move(&game, seat, &moves[chosen]);
        if (teaches) {
            Lesson *lesson = add_lesson(school, &game, seat);
            hopes[seat] = lesson->expected, lesson->best = scores[best];
        }
        if (!closed(&game.scene)) continue;
        /* The look-ahead stops at the end of a bout, so every seat learns to judge that moment. */
        for (int other = 0; other < rules.seats; other++) {
            if ((guests | game.scene.out | teaches << seat) >> other & 1) continue;
            hopes[other] = add_lesson(school, &game, other)->expected;
        }
        end_bout(&game);
        if (open_ending(&game) && uniform(rng) > PLAYED_OUT)
            settle_by_proof(&school->prover, &game, hopes);
    }
    set_targets(school->lessons, school->lessons + school->taught, game.scores);
}

static School *open_school(const Weights *weights) {
    School *school = aligned_alloc(_Alignof(School), sizeof(School));
    if (!school) return NULL;
    round_weights(&school->net, weights);
    memset(&school->gradient, 0, sizeof(Gradient));
    memset(&school->prover, 0, sizeof(Prover));
    return school;
}

/* Batches of play and study until at least `games` are played. Returns how many were, or -1. */
int train(Weights *weights, Weights *mean, Weights *square, const Weights *elder, int table,
          int games, float rate, uint64_t seed) {
    School *school = open_school(weights);
    if (!school) return -1;
    round_weights(&school->elder, elder);
    int played = 0;
    while (played < games || played % BATCH) {
        self_play(school, table, &seed);
        for (Lesson *lesson = school->lessons; lesson < school->lessons + school->taught; lesson++)
            backward(&school->net, &school->gradient, lesson->facts, lesson->size,
                     &lesson->activity, lesson->expected - lesson->target);
        if (++played % BATCH == 0)
            learn(&school->net, weights, mean, square, &school->gradient, rate);
    }
    free(school);
    return played;
}

/* One lesson alone, for tests: the score before it, or -1. */
float study(Weights *weights, Weights *mean, Weights *square, const Fact *facts, int size,
            float target, float rate) {
    School *school = open_school(weights);
    if (!school) return -1;
    Activity activity;
    float before = forward(&school->net, facts, size, &activity);
    backward(&school->net, &school->gradient, facts, size, &activity, before - target);
    learn(&school->net, weights, mean, square, &school->gradient, rate);
    free(school);
    return before;
}

/* The network's mean score against greedy, at two or four seats and over both variants, or -1. */
float examine(const Weights *weights, int table, int games, uint64_t seed) {
    School *school = open_school(weights);
    if (!school) return -1;
    Rules rules = {.seats = table == DUEL ? 2 : 4, .deck = 36, .first_five = true,
                   .teams = table == TEAM_GAME, .first_transfer = true, .draws = true};
    float total = 0;
    for (int number = 0; number < games; number++) {
        Game game;
        rules.transfers = number % 2;
        shuffle_and_deal(&game, &rules, -1, &seed);
        mark_plain(&game, rules.teams ? 0x2A : ~1u);
        for (int seat; (seat = to_move(&game)) >= 0;) {
            Move moves[MOST_MOVES];
            float scores[MOST_MOVES];
            int size = candidates(&game, seat, moves), chosen = 0;
            if (rules.teams ? seat % 2 : seat) chosen = greedy(&game, seat, moves, size);
            else if ((size = sensible(&game, seat, moves, size)) > 1)
                chosen = estimate(&school->net, &game, seat, moves, size, scores);
            play(&game, seat, &moves[chosen]);
        }
        total += game.scores[0];
    }
    free(school);
    return total / games;
}
