/* Sets of cards, as the bits of bots/bits.py. */

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Cards;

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

static inline Cards plain_below(int rank) { return (1ULL << 3 * rank) - 1; }

static inline Cards ranks_of(Cards cards) {
    Cards ranks = 0;
    EACH(card, cards) ranks |= of_rank(rank_of(card));
    return ranks;
}

static bool can_cover(Cards attacks, Cards hand) {
    for (; attacks; attacks ^= dearest(attacks)) {
        Cards card = cheapest(hand & beaters(dearest(attacks)));
        if (!card) return false;
        hand ^= card;
    }
    return true;
}
