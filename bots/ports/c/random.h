// Random numbers that are the same on any machine, unlike those of rand(). This is SplitMix64.
#ifndef CRAPETTE_RANDOM_H
#define CRAPETTE_RANDOM_H

#include <stdint.h>

#define GOLDEN_GAMMA UINT64_C(0x9E3779B97F4A7C15)

// Start it from any seed: Random rng = {42};
typedef struct {
    uint64_t state;
} Random;

// Each bit of the result depends on every bit of the argument.
static inline uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint64_t random_next(Random *rng) { return mix_bits(rng->state += GOLDEN_GAMMA); }

// A number from 0 to limit - 1.
static inline int random_below(Random *rng, int limit) {
    return (int)((random_next(rng) >> 32) * limit >> 32);
}

static inline void random_shuffle_cards(Random *rng, uint8_t *cards, int size) {
    for (int last = size - 1; last > 0; last--) {
        int other = random_below(rng, last + 1);
        uint8_t card = cards[last];
        cards[last] = cards[other];
        cards[other] = card;
    }
}

#endif
