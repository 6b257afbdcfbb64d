/* The rules again, for speed. Cards are the bits of bots/bits.py, and seats count from 0.
   tests/training plays this and the engine side by side, move for move. */

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Cards;

enum { HAND = 6, MOST_SEATS = 6, MOST_MOVES = 256, MOST_IDLE_BOUTS = 50 };
enum { ATTACK, BEAT, TRANSFER, TAKE, PASS };

#define PLAIN ((1ULL << 39) - 1)
#define TRUMPS (0x1FFFULL << 39)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define EACH(card, cards) \
    for (Cards rest_ = (cards), card; (card = rest_ & -rest_); rest_ ^= card)

static inline int count(Cards cards) { return __builtin_popcountll(cards); }
static inline Cards cheapest(Cards cards) { return cards & -cards; }
static inline Cards dearest(Cards cards) { return 1ULL << (63 - __builtin_clzll(cards)); }
static inline Cards of_rank(int rank) { return 7ULL << 3 * rank | 1ULL << (39 + rank); }
static inline Cards of_suit(int suit) { return suit < 3 ? PLAIN / 7 << suit : TRUMPS; }

static inline int rank_of(Cards card) {
    unsigned bit = __builtin_ctzll(card);
    return bit < 39 ? bit / 3 : bit - 39;
}

static inline Cards same_suit(Cards card) {
    return of_suit(card > PLAIN ? 3 : (unsigned)__builtin_ctzll(card) % 3);
}

static inline Cards higher(Cards card) { return same_suit(card) & -(card << 1); }
static inline Cards lower(Cards card) { return same_suit(card) & (card - 1); }
static inline Cards beaters(Cards card) { return higher(card) | (card > PLAIN ? 0 : TRUMPS); }

static inline Cards ranks_of(Cards cards) {
    Cards ranks = 0;
    EACH(card, cards) ranks |= of_rank(rank_of(card));
    return ranks;
}

typedef struct { int seats, deck, transfers, first_five, neighbours_only; } Rules;
typedef struct { int kind; Cards cards, target; } Move;

typedef struct {
    Rules rules;
    Cards hands[MOST_SEATS], pile[52]; /* the stock is the last `stock` cards of the pile */
    Cards in_play, exposed, table, unbeaten;
    int stock, attacks, opener, attacker, defender, idle_bouts;
    unsigned passed, out; /* a bit for each seat */
    bool taking, over;
    float scores[MOST_SEATS];
} Game;

static int left_of(const Game *game, int seat) {
    do seat = seat + 1 == game->rules.seats ? 0 : seat + 1;
    while (game->out >> seat & 1);
    return seat;
}

static int cap(const Game *game) {
    return HAND - (game->rules.first_five && count(game->in_play) == game->rules.deck);
}

static int room(const Game *game) {
    int spare = count(game->hands[game->defender]) - count(game->unbeaten);
    return MIN(cap(game) - game->attacks, spare);
}

static int neighbour(const Game *game) {
    for (int seat = game->defender; (seat = left_of(game, seat)) != game->defender;)
        if (game->stock || game->hands[seat]) return seat;
    return -1;
}

static int transfer_room(const Game *game) {
    if (!game->rules.transfers || game->unbeaten != game->table) return 0;
    int seat = neighbour(game);
    return seat < 0 ? 0 : MIN(cap(game), count(game->hands[seat])) - game->attacks;
}

/* The first thrower who has not passed, or -1. */
static int next_thrower(const Game *game) {
    int seat = game->attacker;
    do {
        bool allowed =
            !game->rules.neighbours_only || seat == game->attacker || seat == neighbour(game);
        if (allowed && seat != game->defender && game->hands[seat] && !(game->passed >> seat & 1))
            return seat;
    } while ((seat = left_of(game, seat)) != game->attacker);
    return -1;
}

int to_move(const Game *game) {
    if (game->over) return -1;
    return game->unbeaten && !game->taking ? game->defender : next_thrower(game);
}

/* Six cards for each seat from the front of the pile. Its last card is the trump that is shown. */
void deal(Game *game, const Rules *rules, const Cards *pile) {
    *game = (Game){.rules = *rules, .stock = rules->deck - HAND * rules->seats};
    Cards dealt = 0;
    for (int i = 0; i < rules->deck; i++) {
        game->in_play |= game->pile[i] = pile[i];
        if (i < HAND * rules->seats) dealt |= game->hands[i / HAND] |= pile[i];
    }
    Cards lowest = cheapest(dealt & TRUMPS ? dealt & TRUMPS : dealt);
    game->exposed = lowest | pile[rules->deck - 1];
    while (!(game->hands[game->opener] & lowest)) game->opener++;
    game->attacker = game->opener;
    game->defender = left_of(game, game->opener);
}

/* Each card alone, the plain cards of a rank together, and a whole rank. */
static Move *add_plays(Move *moves, int kind, Cards cards, int most) {
    EACH(card, most > 0 ? cards : 0) {
        *moves++ = (Move){kind, card, 0};
        Cards whole = cards & of_rank(rank_of(card)), plain = whole & PLAIN;
        if (card != cheapest(whole) || card == whole) continue;
        if (plain != card && count(plain) <= most) *moves++ = (Move){kind, plain, 0};
        if (whole != plain && count(whole) <= most) *moves++ = (Move){kind, whole, 0};
    }
    return moves;
}

/* The same moves as bots/candidates.py. Returns how many. */
int candidates(const Game *game, int seat, Move *moves) {
    Cards hand = game->hands[seat], matching = hand & ranks_of(game->table);
    Move *end = moves;
    if (!game->table) return add_plays(end, ATTACK, hand, room(game)) - moves;
    if (seat == game->defender) {
        EACH(attack, game->unbeaten) {
            EACH(card, hand & beaters(attack)) *end++ = (Move){BEAT, card, attack};
        }
        end = add_plays(end, TRANSFER, matching, transfer_room(game));
        *end++ = (Move){TAKE, 0, 0};
    } else {
        end = add_plays(end, ATTACK, matching, room(game));
        *end++ = (Move){PASS, 0, 0};
    }
    return end - moves;
}

static void draw(Game *game, int seat) {
    while (game->stock && count(game->hands[seat]) < HAND)
        game->hands[seat] |= game->pile[game->rules.deck - game->stock--];
}

static void end_bout(Game *game) {
    int stock = game->stock, defender = game->defender, seats = game->rules.seats;
    if (game->taking) game->hands[defender] |= game->table;
    else game->in_play ^= game->table;
    game->exposed |= game->table;
    if (game->opener != defender) draw(game, game->opener);
    for (int step = 1; step <= seats; step++) draw(game, (defender + step) % seats);

    unsigned was_out = game->out;
    for (int seat = 0; seat < seats; seat++) game->out |= !game->hands[seat] << seat;
    bool idle = game->taking && stock == game->stock && was_out == game->out;
    game->idle_bouts = idle ? game->idle_bouts + 1 : 0;
    int left = seats - count(game->out);
    if ((game->over = left <= 1 || game->idle_bouts >= MOST_IDLE_BOUTS)) {
        for (int seat = 0; seat < seats; seat++) {
            bool escaped = (left ? game->out : was_out) >> seat & 1;
            game->scores[seat] = escaped ? 1 : left == 1 ? 0 : 0.5;
        }
        return;
    }
    bool skipped = game->taking || game->out >> defender & 1;
    game->opener = game->attacker = skipped ? left_of(game, defender) : defender;
    game->defender = left_of(game, game->opener);
    game->table = game->unbeaten = game->attacks = game->passed = game->taking = 0;
}

void play(Game *game, int seat, const Move *move) {
    game->hands[seat] ^= move->cards;
    game->table |= move->cards;
    if (seat == game->defender) game->passed = 0;
    switch (move->kind) {
    case BEAT: game->unbeaten ^= move->target; break;
    case TAKE: game->taking = true; break;
    case PASS: game->passed |= 1 << seat; break;
    case TRANSFER:
        game->defender = neighbour(game);
        game->attacker = seat;
        /* fall through */
    case ATTACK:
        game->unbeaten |= move->cards;
        game->attacks += count(move->cards);
    }
    bool settled = game->taking || !game->unbeaten;
    if (settled && (room(game) <= 0 || next_thrower(game) < 0)) end_bout(game);
}

float score(const Game *game, int seat) { return game->scores[seat]; }
int game_size(void) { return sizeof(Game); }
