// The three variants. Whatever differs between them is a field here.
#include <string.h>

#include "round.h"

static const Variant VARIANTS[] = {
    {
        .slug = "russian-bank",
        .duties = DUTY_FILL_SPACES | DUTY_FOUNDATIONS_FIRST | DUTY_HOUSE_BEFORE_LOADING
                  | DUTY_RESERVE_BEFORE_STOCK | DUTY_PLAY_DRAWN,
        .reserve_size = 13,
        .swaps_packs = false,
        .moves_runs = false,
        .plays_from_waste = false,
        .reserve_needs_space = false,
        .drawn_needs_space = false,
        .has_reveal = false,
    },
    {
        .slug = "crapette",
        .duties = DUTY_RESERVE_TO_FOUNDATION | DUTY_FOUNDATIONS_FIRST | DUTY_RESERVE_INTO_SPACE,
        .reserve_size = 13,
        .swaps_packs = false,
        .moves_runs = true,
        .plays_from_waste = false,
        .reserve_needs_space = false,
        .drawn_needs_space = true,
        .has_reveal = false,
    },
    {
        .slug = "crapo",
        .duties = DUTY_RESERVE_TO_FOUNDATION | DUTY_REVEAL_FIRST | DUTY_PLAY_DRAWN,
        .reserve_size = 14,
        .swaps_packs = true,
        .moves_runs = true,
        .plays_from_waste = true,
        .reserve_needs_space = true,
        .drawn_needs_space = true,
        .has_reveal = true,
    },
};

const Variant *variant_named(const char *slug) {
    for (size_t i = 0; i < sizeof VARIANTS / sizeof *VARIANTS; i++) {
        if (strcmp(VARIANTS[i].slug, slug) == 0) return &VARIANTS[i];
    }
    return NULL;
}
