/* bots/network/scene.py again, for speed: a bout as everybody sees it. Seats count from 0. */

enum { HAND = 6, MOST_SEATS = 6 };
enum { ATTACK, BEAT, TRANSFER, TAKE, PASS, SHOW };
enum { TEN = 8, QUEEN = 10, KING = 11 };

typedef struct {
    int seats, deck, transfers, first_five, neighbours_only, teams, show_trump, first_transfer;
    int draws;
} Rules;

typedef struct { int kind; Cards cards, target; } Move;

typedef struct {
    Rules rules;
    Cards known[MOST_SEATS], lacks[MOST_SEATS][HAND], unseen, face_up, table, unbeaten, shown;
    int counts[MOST_SEATS], surprises[MOST_SEATS];
    int stock, cap, attacks, opener, attacker, defender, place;
    unsigned passed, out, plain; /* a bit for each seat */
    bool taking, may_transfer;
} Scene;

static inline int wrap(int seat, int seats) { return seat < seats ? seat : seat - seats; }
static inline Cards played(const Move *move) { return move->kind == SHOW ? 0 : move->cards; }

static inline int hidden_count(const Scene *scene, int seat) {
    return scene->counts[seat] - count(scene->known[seat]);
}

static inline bool all_known(const Scene *scene) {
    return scene->stock <= 1 && scene->rules.seats - count(scene->out) == 2;
}

/* The seat that plays a place. Without teams, the place of a seat that is out is skipped. */
static inline int player(const Scene *scene, int place) {
    while (scene->out >> place & 1)
        place = wrap(place + 1 + scene->rules.teams, scene->rules.seats);
    return place;
}

static inline int room(const Scene *scene) {
    int spare = scene->counts[scene->defender] - count(scene->unbeaten);
    return MIN(scene->cap - scene->attacks, spare);
}

static int neighbour(const Scene *scene) {
    int seats = scene->rules.seats;
    for (int step = 1; step < seats; step += 1 + scene->rules.teams) {
        int seat = wrap(scene->place + step, seats);
        if (scene->stock || scene->counts[seat]) return seat;
    }
    return -1;
}

/* How many cards a transfer could add: with 0 a trump can still be shown, and with less not. */
static int transfer_room(const Scene *scene) {
    if (!scene->may_transfer || scene->unbeaten != scene->table) return -1;
    int seat = neighbour(scene);
    return seat < 0 ? -1 : MIN(scene->cap, scene->counts[seat]) - scene->attacks;
}

static unsigned throwers(const Scene *scene) {
    unsigned seats = 0;
    for (int seat = 0; seat < MOST_SEATS; seat++) seats |= (scene->counts[seat] > 0) << seat;
    if (scene->rules.teams) seats &= 0x2A >> scene->defender % 2;
    if (scene->rules.neighbours_only) {
        int next = neighbour(scene);
        seats &= 1 << scene->attacker | (next < 0 ? 0 : 1 << next);
    }
    return seats & ~(1 << scene->defender);
}

static inline bool closed(const Scene *scene) {
    bool settled = scene->taking || !scene->unbeaten;
    return settled && (room(scene) <= 0 || !(throwers(scene) & ~scene->passed));
}

static void lay(Scene *scene, int seat, const Move *move) {
    Cards cards = played(move);
    scene->counts[seat] -= count(cards);
    scene->known[seat] = (scene->known[seat] | move->cards) ^ cards;
    scene->unseen &= ~move->cards;
    scene->shown |= move->cards ^ cards;
    scene->table |= cards;
    if (seat == scene->defender) scene->passed = 0;
    switch (move->kind) {
    case BEAT: scene->unbeaten ^= move->target; break;
    case TAKE: scene->taking = true; break;
    case PASS: scene->passed |= 1 << seat; break;
    case TRANSFER:
    case SHOW:
        scene->attacker = seat;
        scene->defender = neighbour(scene);
        scene->place =
            scene->rules.teams ? wrap(scene->place + 1, scene->rules.seats) : scene->defender;
        /* fall through */
    case ATTACK:
        scene->unbeaten |= cards;
        scene->attacks += count(cards);
    }
}

/* bots/network/tells.py from here on. The cards that a plain player would have played instead. */
static Cards passed_over(const Scene *scene, const Move *move) {
    Cards card = cheapest(move->cards), matching = ranks_of(scene->table) & PLAIN;
    Cards transfers = transfer_room(scene) > 0 ? matching : 0;
    switch (move->kind) {
    case ATTACK:
        if (scene->table || !scene->stock) return 0;
        return card > PLAIN ? PLAIN : plain_below(rank_of(card));
    case BEAT: return transfers | (beaters(move->target) & (card - 1));
    case TAKE:
        if (count(scene->unbeaten) > 1) return transfers;
        return transfers | (beaters(scene->unbeaten) & ((1ULL << (39 + QUEEN)) - 1));
    case PASS: return scene->taking && scene->stock ? matching & plain_below(KING) : matching;
    default: return 0;
    }
}

/* Before the move is laid: what it tells of the seat's hidden cards. */
static void note(Scene *scene, int seat, const Move *move) {
    Cards *lacks = scene->lacks[seat], spurned = passed_over(scene, move);
    int slots = hidden_count(scene, seat);
    bool surprise = spurned & scene->known[seat];
    EACH(card, move->cards & scene->unseen) {
        int slot = 0;
        while (slot < slots - 1 && lacks[slot] & card) slot++;
        surprise |= (lacks[slot] & card) > 0;
        for (slots--; slot < slots; slot++) lacks[slot] = lacks[slot + 1];
    }
    for (int slot = 0; slot < HAND; slot++) lacks[slot] = slot < slots ? lacks[slot] | spurned : 0;
    scene->surprises[seat] += surprise;
}
