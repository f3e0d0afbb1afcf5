// A batch's rounds, played by the C port. in_python.py does the same, and says what each part is.
#include <stddef.h>
#include <string.h>

#include "notation.h"
#include "round.h"

enum { ROWS = 18, COUNTERS = 10, OBSERVATION_SIZE = ROWS * PACK_SIZE + COUNTERS };
enum { MAX_ACTIONS = 1024, PLACES = PLACE_DRAWN + 1 };

typedef struct {
    Round table;
    MoveList legal;
} Slot;

typedef struct {
    const Variant *variant;
    int size, action_count;
    Move moves[MAX_ACTIONS];                             // for each action
    int16_t actions[PLACES][PLACES][KING + MOVE_OTHER];  // for each move: see action_of
    Slot slots[];
} Batch;

static int16_t *action_of(Batch *batch, Move move) {
    int last = move.kind == MOVE_TRANSFER ? move.cards : KING + move.kind;
    return &batch->actions[move.source][move.target][last];
}

size_t batch_bytes(int size) { return sizeof(Batch) + (size_t)size * sizeof(Slot); }

// Returns 0 if the port doesn't play the variant.
int batch_start(Batch *batch, const char *slug, int size, const char **names, int count) {
    batch->variant = variant_named(slug);
    batch->size = size;
    batch->action_count = count;
    for (int action = 0; action < count; action++) {
        batch->moves[action] = move_parse(names[action]);
        *action_of(batch, batch->moves[action]) = action;
    }
    return batch->variant != NULL;
}

static void play_forced(Slot *slot) {
    round_legal_moves(&slot->table, &slot->legal);
    while (slot->legal.size == 1) {
        round_play(&slot->table, slot->legal.moves[0]);
        round_legal_moves(&slot->table, &slot->legal);
    }
}

void batch_deal(Batch *batch, int index, const Card *deal) {
    round_lay_out(&batch->slots[index].table, batch->variant, deal);
    play_forced(&batch->slots[index]);
}

int batch_find_illegal(const Batch *batch, const int32_t *actions) {
    for (int index = 0; index < batch->size; index++) {
        if (!move_is_among(batch->moves[actions[index]], &batch->slots[index].legal)) return index;
    }
    return -1;
}

void batch_play(Batch *batch, int start, int stop, const int32_t *actions, float *rewards,
                bool *ends) {
    for (int index = start; index < stop; index++) {
        Round *table = &batch->slots[index].table;
        int seat = table->turn;
        round_play(table, batch->moves[actions[index]]);
        play_forced(&batch->slots[index]);
        rewards[index] = round_points(table, seat) - round_points(table, 1 - seat);
        ends[index] = table->is_over;
    }
}

// Returns the next row.
static int16_t *write_depths(int16_t *row, const Card *cards, int size) {
    for (int i = 0; i < size; i++) row[cards[i]] = size - i;
    return row + PACK_SIZE;
}

static void count_unseen(int16_t *row, const Side *side) {
    for (int i = 0; i < side->reserve_hidden; i++) row[side->reserve.cards[i]]++;
    if (side->is_stock_known) return;
    for (int i = 0; i < side->stock.size; i++) row[side->stock.cards[i]]++;
}

// As `observe` in bots/sdk/arrays.py, for the seat to move.
static void write_observation(int16_t *row, const Round *table) {
    const int seats[2] = {table->turn, 1 - table->turn};
    memset(row, 0, OBSERVATION_SIZE * sizeof *row);
    for (int house = 0; house < HOUSE_COUNT; house++) {
        row = write_depths(row, table->houses[house].cards, table->houses[house].size);
    }
    row = write_depths(row, table->foundations.cards, table->foundations.size);
    row = write_depths(row, &table->drawn, table->drawn != NO_CARD);
    for (int i = 0; i < 2; i++) {
        const Side *side = &table->sides[seats[i]];
        int hidden = side->reserve_hidden;
        row = write_depths(row, side->reserve.cards + hidden, side->reserve.size - hidden);
        row = write_depths(row, side->waste.cards, side->waste.size);
        row = write_depths(row, side->stock.cards, side->is_stock_known ? side->stock.size : 0);
    }
    for (int i = 0; i < 2; i++, row += PACK_SIZE) {
        count_unseen(row, &table->sides[seats[i]]);
        if (table->variant->swaps_packs) count_unseen(row, &table->sides[seats[1 - i]]);
    }
    *row++ = 1;
    *row++ = table->shuffles;
    *row++ = table->revealed;
    *row++ = table->turns;
    for (int i = 0; i < 2; i++) {
        *row++ = table->sides[seats[i]].reserve_hidden;
        *row++ = table->sides[seats[i]].stock.size;
        *row++ = table->idle[seats[i]];
    }
}

void batch_observe(Batch *batch, int start, int stop, int16_t *observations, int8_t *masks,
                   int8_t *seats) {
    for (ptrdiff_t index = start; index < stop; index++) {
        const Slot *slot = &batch->slots[index];
        write_observation(observations + index * OBSERVATION_SIZE, &slot->table);
        int8_t *mask = masks + index * batch->action_count;
        memset(mask, 0, batch->action_count);
        for (int i = 0; i < slot->legal.size; i++)
            mask[*action_of(batch, slot->legal.moves[i])] = 1;
        seats[index] = slot->table.turn;
    }
}
