// A Russian Bank bot that plans its turn. Try it: crapette match . house:planner
// The rules are in crapette/round.h. To build it yourself: cc -O2 -o bot main.c crapette/*.c
#include <stddef.h>

#include "crapette/bot.h"

#define BUDGET 500  // positions for each plan. For many more, use a heap and a hash table below.

// A position that the search has reached.
typedef struct {
    Round table;
    MoveList plan;  // the moves that lead to it
    uint64_t key;
    int worth;
    bool is_open;  // whether its own moves are still to be tried
} Node;

static Node nodes[BUDGET + MAX_MOVES];
static int node_count;

// How good a position is for `seat`, in hundredths of a point. Start improving the bot here.
// Don't look at a card that has just been turned up: in a sampled round it is only a guess.
static int worth(const Round *table, int seat) {
    if (table->is_over) {
        int lead = round_points(table, seat) - round_points(table, 1 - seat);
        return 100 * lead + (round_winner(table) == seat ? 100000 : 0);
    }
    int value = 100 * (round_count(table, 1 - seat) - round_count(table, seat));
    int tempo = 100;  // what it is worth to be the one to move
    for (int house = 0; house < HOUSE_COUNT; house++) {
        value -= 10 * table->houses[house].size;           // short houses are easier to work
        if (table->houses[house].size == 0) tempo += 150;  // any card fits an empty one
    }
    return value + (table->turn == seat ? tempo : -tempo);
}

static bool is_seen(uint64_t key) {
    for (int i = 0; i < node_count; i++) {
        if (nodes[i].key == key) return true;
    }
    return false;
}

// Add the position after a move and return it, unless other moves have already reached it.
static Node *try_move(const Node *parent, Move move, int seat) {
    Node *node = &nodes[node_count];
    node->table = parent->table;
    round_play(&node->table, move);
    node->key = round_key(&node->table);
    if (is_seen(node->key)) return NULL;

    node->plan = parent->plan;
    plan_add(&node->plan, move);
    node->worth = worth(&node->table, seat) - node->plan.size;  // of equal plans, the shorter
    // A plan ends with the turn, or at a card that we can't know.
    node->is_open = node->table.turn == seat && !round_turns_up_card(&parent->table, move);
    node_count++;
    return node;
}

static Node *most_promising(void) {
    Node *best = NULL;
    for (Node *node = nodes; node < nodes + node_count; node++) {
        if (node->is_open && (!best || node->worth > best->worth)) best = node;
    }
    return best;
}

// A best-first search. It is called again whenever its plan has been played.
static void choose(const Request *request, MoveList *plan, void *context) {
    (void)context;
    Random rng = request_random(request);
    Round start = request_sample(request, &rng);
    nodes[0] = (Node){.table = start, .key = round_key(&start), .is_open = true};
    node_count = 1;

    const Node *best = NULL;
    for (Node *parent; node_count < BUDGET && (parent = most_promising());) {
        parent->is_open = false;
        MoveList legal;
        round_legal_moves(&parent->table, &legal);
        for (int i = 0; i < legal.size; i++) {
            const Node *node = try_move(parent, legal.moves[i], request->seat);
            // A plan that ended between houses could just be undone by the next one.
            if (!node || move_is_shuffle(legal.moves[i])) continue;
            if (!best || node->worth > best->worth) best = node;
        }
    }
    if (best) {
        *plan = best->plan;
    } else {
        plan_add(plan, request->legal.moves[0]);
    }
}

int main(void) { return bot_run(choose, NULL); }
