/* A whole game: the scene, with the cards that it hides. tests/training plays this and the engine
   side by side, move for move. */

enum { MOST_MOVES = 256, MOST_IDLE_BOUTS = 50 };

typedef struct {
    Scene scene;
    Cards hands[MOST_SEATS], pile[52]; /* the stock is the last cards of the pile */
    int idle_bouts, last_to_play;
    bool over;
    float scores[MOST_SEATS];
} Game;

int to_move(const Game *game) {
    const Scene *scene = &game->scene;
    if (game->over) return -1;
    if (scene->unbeaten && !scene->taking) return scene->defender;
    unsigned waiting = throwers(scene) & ~scene->passed;
    int seat = scene->attacker;
    while (!(waiting >> seat & 1)) seat = wrap(seat + 1, scene->rules.seats);
    return seat;
}

static void begin_bout(Scene *scene, int place) {
    scene->opener = scene->attacker = player(scene, place);
    scene->place = wrap((scene->rules.teams ? place : scene->opener) + 1, scene->rules.seats);
    scene->defender = player(scene, scene->place);
    if (!scene->rules.teams) scene->place = scene->defender;
    scene->table = scene->unbeaten = scene->shown = 0;
    scene->attacks = scene->passed = scene->taking = 0;
}

/* Six cards for each seat from the front of the pile, whose last card is the trump that is shown.
   With a lead of -1 the lowest trump leads. */
void deal(Game *game, const Rules *rules, const Cards *pile, int lead) {
    *game = (Game){.scene = {
        .rules = *rules, .stock = rules->deck - HAND * rules->seats,
        .cap = HAND - rules->first_five, .face_up = pile[rules->deck - 1],
        .may_transfer = rules->transfers && rules->first_transfer,
    }};
    Scene *scene = &game->scene;
    Cards dealt = 0;
    for (int i = 0; i < rules->deck; i++) {
        scene->unseen |= game->pile[i] = pile[i];
        if (i < HAND * rules->seats) dealt |= game->hands[i / HAND] |= pile[i];
    }
    Cards lowest = lead < 0 ? cheapest(dealt & TRUMPS ? dealt & TRUMPS : dealt) : 0;
    Cards undealt = !lowest ? 0 : lowest > PLAIN ? lower(lowest) : TRUMPS | (lowest - 1);
    scene->unseen &= ~(lowest | scene->face_up);
    for (int seat = 0; seat < rules->seats; seat++) {
        scene->counts[seat] = HAND;
        scene->known[seat] = game->hands[seat] & ~scene->unseen;
        for (int slot = 0; slot < hidden_count(scene, seat); slot++)
            scene->lacks[seat][slot] = undealt;
        if (game->hands[seat] & lowest) lead = seat;
    }
    begin_bout(scene, lead);
}

/* Each card alone, the plain cards of a rank together, and a whole rank. */
static Move *add_plays(Move *moves, int kind, Cards cards, Cards never_first, int most) {
    EACH(card, most > 0 ? cards & ~never_first : 0) {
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
    const Scene *scene = &game->scene;
    Cards hand = game->hands[seat], matching = hand & ranks_of(scene->table);
    Move *end = moves;
    if (!scene->table) return add_plays(end, ATTACK, hand, 0, room(scene)) - moves;
    if (seat == scene->defender) {
        EACH(attack, scene->unbeaten) {
            EACH(card, hand & beaters(attack)) *end++ = (Move){BEAT, card, attack};
        }
        int spare = transfer_room(scene);
        end = add_plays(end, TRANSFER, matching, scene->shown, spare);
        if (scene->rules.show_trump && spare >= 0 && (matching & ~scene->shown) > PLAIN)
            *end++ = (Move){SHOW, matching & TRUMPS, 0};
        *end++ = (Move){TAKE, 0, 0};
    } else {
        end = add_plays(end, ATTACK, matching, 0, room(scene));
        *end++ = (Move){PASS, 0, 0};
    }
    return end - moves;
}

static void draw(Game *game, int seat) {
    Scene *scene = &game->scene;
    for (; scene->stock && scene->counts[seat] < HAND; scene->counts[seat]++) {
        game->hands[seat] |= game->pile[scene->rules.deck - scene->stock--];
        if (!scene->stock) scene->known[seat] |= scene->face_up;
    }
}

static bool decided(const Scene *scene) {
    unsigned in = ~scene->out & ((1 << scene->rules.seats) - 1);
    return scene->rules.teams ? !(in & 0x15) || !(in & 0x2A) : count(in) <= 1;
}

static void end_game(Game *game, unsigned was_out) {
    Scene *scene = &game->scene;
    unsigned all = (1 << scene->rules.seats) - 1;
    if (scene->out == all && !scene->rules.draws) scene->out ^= 1 << game->last_to_play;
    unsigned in = all ^ scene->out, fools = decided(scene) ? in : 0;
    unsigned drawn = fools ? 0 : scene->rules.teams ? all : in ? in : all ^ was_out;
    if (fools && scene->rules.teams) fools = fools & 0x15 ? 0x15 : 0x2A;
    for (int seat = 0; seat < scene->rules.seats; seat++)
        game->scores[seat] = fools >> seat & 1 ? 0 : drawn >> seat & 1 ? 0.5 : 1;
    game->over = true;
}

static void end_bout(Game *game) {
    Scene *scene = &game->scene;
    int stock = scene->stock, defender = scene->defender, seats = scene->rules.seats;
    if (scene->taking) {
        game->hands[defender] |= scene->table;
        scene->known[defender] |= scene->table;
        scene->counts[defender] += count(scene->table);
    } else {
        scene->cap = HAND;
    }
    if (scene->opener != defender) draw(game, scene->opener);
    for (int step = 1; step <= seats; step++) draw(game, wrap(defender + step, seats));

    unsigned was_out = scene->out;
    for (int seat = 0; seat < seats; seat++) scene->out |= !game->hands[seat] << seat;
    bool idle = scene->taking && stock == scene->stock && was_out == scene->out;
    game->idle_bouts = idle ? game->idle_bouts + 1 : 0;
    scene->may_transfer = scene->rules.transfers;
    if (decided(scene) || game->idle_bouts >= MOST_IDLE_BOUTS) end_game(game, was_out);
    else begin_bout(scene, wrap(scene->place + scene->taking, seats));
}

/* The move alone: a bout that it closes still lies on the table. */
static void lay_move(Game *game, int seat, const Move *move) {
    note(&game->scene, seat, move);
    lay(&game->scene, seat, move);
    game->hands[seat] ^= played(move);
    if (played(move)) game->last_to_play = seat;
}

void play(Game *game, int seat, const Move *move) {
    lay_move(game, seat, move);
    if (closed(&game->scene)) end_bout(game);
}

void mark_plain(Game *game, unsigned seats) { game->scene.plain = seats; }
float score(const Game *game, int seat) { return game->scores[seat]; }
int game_size(void) { return sizeof(Game); }
