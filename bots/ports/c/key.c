// Hashing a position. The key is the same on any machine.
#include <stddef.h>

#include "random.h"
#include "round.h"

// Compilers make one load of this.
static inline uint64_t read_eight(const Card *c) {
    return (uint64_t)c[0] | (uint64_t)c[1] << 8 | (uint64_t)c[2] << 16 | (uint64_t)c[3] << 24
           | (uint64_t)c[4] << 32 | (uint64_t)c[5] << 40 | (uint64_t)c[6] << 48
           | (uint64_t)c[7] << 56;
}

// Piles with different labels get unrelated hashes, even if they have the same cards.
static inline uint64_t hash_pile(uint64_t label, const Card *cards, int size) {
    uint64_t hash = (label << 8 | size) * GOLDEN_GAMMA;
    for (; size >= 8; size -= 8, cards += 8) hash = mix_bits(hash ^ read_eight(cards));
    uint64_t rest =
        size ? read_eight(cards) << (64 - 8 * size) : 0;  // without what is above the top
    return mix_bits(hash ^ rest);
}

uint64_t round_key(const Round *table) {
    enum { HOUSE = 1, FOUNDATIONS, TURN, RESERVE, STOCK, WASTE };
    uint64_t turn = TURN | table->turn << 8 | table->revealed << 9 | table->drawn << 16;
    uint64_t key = hash_pile(turn, NULL, 0);
    key += hash_pile(FOUNDATIONS, table->foundations.cards, table->foundations.size);
    for (int house = 0; house < HOUSE_COUNT; house++) {  // one label, so that order doesn't matter
        key += hash_pile(HOUSE, table->houses[house].cards, table->houses[house].size);
    }
    for (int seat = 0; seat < 2; seat++) {
        const Side *side = &table->sides[seat];
        bool is_known = side->is_stock_known && side->stock.size;
        key += hash_pile(RESERVE | seat << 8 | side->reserve_hidden << 16, side->reserve.cards,
                         side->reserve.size);
        key += hash_pile(STOCK | seat << 8 | is_known << 16, side->stock.cards, side->stock.size);
        key += hash_pile(WASTE | seat << 8, side->waste.cards, side->waste.size);
    }
    return key;
}
