// Turning what a seat can see into a round that can be played.
#include <string.h>

#include "request.h"

Random request_random(const Request *request) {
    Random rng = {(uint64_t)request->bot_seed << 32 | (uint32_t)request->decision};
    return rng;
}

static void deal_onto(Pile *pile, Pile *unseen, int count) {
    while (count--) pile->cards[pile->size++] = unseen->cards[--unseen->size];
}

static void fill_side(Side *side, const Player *seen, Pile *unseen) {
    deal_onto(&side->reserve, unseen, seen->reserve_hidden);
    memcpy(side->reserve.cards + side->reserve.size, seen->reserve.cards, seen->reserve.size);
    side->reserve.size += seen->reserve.size;
    side->reserve_hidden = seen->reserve_hidden;

    side->stock = seen->stock_known;
    side->is_stock_known = seen->stock_known.size > 0;
    deal_onto(&side->stock, unseen, seen->stock - seen->stock_known.size);

    side->waste = seen->waste;
}

Round request_sample(const Request *request, Random *rng) {
    Round table;
    memset(&table, 0, sizeof table);
    table.variant = request->variant;
    memcpy(table.houses, request->houses, sizeof table.houses);
    table.foundations = request->foundations;
    table.drawn = request->drawn;
    table.revealed = request->revealed;
    table.turn = request->seat;
    table.shuffles = request->shuffles;
    memcpy(table.idle, request->idle, sizeof table.idle);
    table.turns = request->turns;

    Pile unseen[2] = {request->unseen[0], request->unseen[1]};
    for (int i = 0; i < 2; i++) random_shuffle_cards(rng, unseen[i].cards, unseen[i].size);
    for (int seat = 0; seat < 2; seat++) {
        Pile *pack = &unseen[request->variant->swaps_packs ? 0 : seat];
        fill_side(&table.sides[seat], &request->players[seat], pack);
    }
    round_refresh(&table);
    return table;
}
