// Finding the legal moves: what fits (sections 3 and 4), less what the duties bar (section 5).
#include "round.h"

// A bit for each place. The lowest eight are the houses.
typedef unsigned PlaceSet;

static const PlaceSet HOUSES = (1 << HOUSE_COUNT) - 1;
static const PlaceSet FOUNDATION = 1 << PLACE_FOUNDATION;
static const PlaceSet THEIR_RESERVE = 1 << PLACE_THEIR_RESERVE;
static const PlaceSet THEIR_WASTE = 1 << PLACE_THEIR_WASTE;

enum { SHUFFLE_LIMIT = 40 };  // 4.6

// The cards that each place outside the houses takes.
typedef struct {
    CardSet foundation, their_reserve, their_waste;
} Takes;

// What the seat to move may do. The duties narrow this down before any move is listed.
typedef struct {
    PlaceSet reserve, waste, drawn;  // where each of these cards may go
    PlaceSet houses;                 // where a card from a house may go, if it fits there
    bool reveal, draw, pass, discard;
} Options;

static int lowest_place(PlaceSet places) { return __builtin_ctz(places); }
static Card highest_card(CardSet cards) { return 63 - __builtin_clzll(cards); }

// ---- What fits ----

// The cards that may be loaded on a pile: its top card's neighbours in the suit (3.3).
static CardSet loads_on(const Pile *pile) {
    const CardSet aces = 1 | 1ull << 13 | 1ull << 26 | 1ull << 39, kings = aces << 12;
    CardSet top = pile->size ? card_bit(pile_top(pile)) : 0;
    return (top & ~kings) << 1 | (top & ~aces) >> 1;
}

// The cards that go on any of these in a house: one rank lower, and of the other colour (3.2).
static CardSet builds_on(CardSet tops) {
    CardSet red_ranks = (tops >> 1 | tops >> 40) & 0xFFF;
    CardSet black_ranks = (tops >> 14 | tops >> 27) & 0xFFF;
    return black_ranks | red_ranks << 13 | red_ranks << 26 | black_ranks << 39;
}

// The houses on whose top card this one goes.
static inline PlaceSet houses_taking(const Round *table, Card card) {
    int higher = card_rank(card) % KING;  // the next rank's place in a suit
    int first = 13 * (card_is_red(card) ? CLUBS : DIAMONDS);
    int second = 13 * SPADES - first;
    PlaceSet houses = table->holders[first + higher] | table->holders[second + higher];
    return higher ? houses : 0;
}

// The places outside the houses that take any of these cards.
static PlaceSet places_taking(const Takes *takes, CardSet cards) {
    return (cards & takes->foundation ? FOUNDATION : 0)
           | (cards & takes->their_reserve ? THEIR_RESERVE : 0)
           | (cards & takes->their_waste ? THEIR_WASTE : 0);
}

// Where a card from the reserve, the waste or the stock fits.
static inline PlaceSet places_for(const Round *table, const Takes *takes, Card card) {
    if (card == NO_CARD) return 0;
    return places_taking(takes, card_bit(card)) | houses_taking(table, card) | table->spaces;
}

// Where cards may go from house to house. A whole house may not move to a space (3.5).
static PlaceSet shuffle_targets(const Round *table) {
    if (table->shuffles >= SHUFFLE_LIMIT) return 0;
    if (!table->spaces) return HOUSES;
    for (int house = 0; house < HOUSE_COUNT; house++) {
        if (table->houses[house].size > 1) return HOUSES;
    }
    return HOUSES & ~table->spaces;
}

static Options find_options(const Round *table, const Takes *takes) {
    const Variant *variant = table->variant;
    const Side *mine = &table->sides[table->turn];
    Options may;

    may.reserve = places_for(table, takes, pile_top(&mine->reserve));
    may.waste = variant->plays_from_waste ? places_for(table, takes, pile_top(&mine->waste)) : 0;
    may.drawn = places_for(table, takes, table->drawn);
    may.houses = places_taking(takes, table->tops) | shuffle_targets(table);
    if (!table->spaces) {
        if (variant->reserve_needs_space) may.reserve &= FOUNDATION;
        if (variant->drawn_needs_space) may.drawn &= ~THEIR_RESERVE;
    }

    bool has_drawn = table->drawn != NO_CARD;
    bool can_draw = mine->stock.size + mine->waste.size > 0;
    may.discard = has_drawn;
    may.draw = !has_drawn && can_draw;
    may.pass = !has_drawn && !can_draw;
    may.reveal = variant->has_reveal && !has_drawn && !table->revealed && !table->spaces
                 && mine->reserve_hidden && !(may.reserve & FOUNDATION);  // 4.5
    return may;
}

// ---- The duties ----

static PlaceSet all_targets(const Options *may) {
    return may->reserve | may->waste | may->drawn | may->houses;
}

static void allow_only(Options *may, PlaceSet targets) {
    may->reserve &= targets;
    may->waste &= targets;
    may->drawn &= targets;
    may->houses &= targets;
    may->reveal = may->draw = may->pass = may->discard = false;
}

// Each duty looks only at what the ones before it have left.
static void apply_duties(const Round *table, Options *may) {
    unsigned duties = table->variant->duties;
    PlaceSet spaces = table->spaces;

    if (duties & DUTY_FILL_SPACES && spaces) {
        bool draws_for_space = may->draw && !table->sides[table->turn].reserve.size;
        if (draws_for_space || all_targets(may) & spaces) {
            allow_only(may, spaces);
            may->draw = draws_for_space;
        }
    }
    if (duties & DUTY_RESERVE_TO_FOUNDATION && may->reserve & FOUNDATION) {
        allow_only(may, FOUNDATION);
        may->waste = may->drawn = may->houses = 0;
    }
    if (duties & DUTY_FOUNDATIONS_FIRST && all_targets(may) & FOUNDATION) {
        allow_only(may, FOUNDATION);
    }
    if (duties & DUTY_HOUSE_BEFORE_LOADING) {
        if (may->reserve & HOUSES) may->reserve &= ~(THEIR_RESERVE | THEIR_WASTE);
        if (may->drawn & HOUSES) may->drawn &= ~(THEIR_RESERVE | THEIR_WASTE);
    }
    if (duties & DUTY_RESERVE_BEFORE_STOCK && may->reserve) may->draw = may->pass = false;
    if (duties & DUTY_RESERVE_INTO_SPACE && may->reserve & spaces) may->draw = may->pass = false;
    if (duties & DUTY_REVEAL_FIRST && may->reveal) may->draw = may->pass = false;
    if (duties & DUTY_PLAY_DRAWN && may->drawn) may->discard = false;
}

// ---- Listing the moves ----
// Each function writes moves from `next` on, and returns where the following one goes.

static Move *add_word(Move *next, uint8_t kind) {
    Move move = {kind, 0, 0, 0};
    *next = move;
    return next + 1;
}

static Move *add_transfers(Move *next, uint8_t source, PlaceSet targets, uint8_t cards) {
    for (; targets; targets &= targets - 1) {
        Move move = {MOVE_TRANSFER, source, (uint8_t)lowest_place(targets), cards};
        *next++ = move;
    }
    return next;
}

// The referee lists a card's moves to the houses after its others.
static inline Move *add_card(Move *next, uint8_t source, PlaceSet targets) {
    next = add_transfers(next, source, targets & ~HOUSES, 1);
    return add_transfers(next, source, targets & HOUSES, 1);
}

static Move *add_leaving_houses(Move *next, const Round *table, const Takes *takes,
                                PlaceSet allowed) {
    CardSet leaving = table->tops & (takes->foundation | takes->their_reserve | takes->their_waste);
    while (leaving) {
        Card card = highest_card(leaving);
        leaving ^= card_bit(card);
        PlaceSet targets = places_taking(takes, card_bit(card)) & allowed;
        for (PlaceSet houses = table->holders[card]; houses; houses &= houses - 1) {
            next = add_transfers(next, lowest_place(houses), targets, 1);
        }
    }
    return next;
}

// With no space, only top cards move. They are listed by card.
static Move *add_shuffles(Move *next, const Round *table) {
    CardSet movable = table->tops & builds_on(table->tops);
    while (movable) {
        Card card = highest_card(movable);
        movable ^= card_bit(card);
        PlaceSet targets = houses_taking(table, card);
        for (PlaceSet houses = table->holders[card]; houses; houses &= houses - 1) {
            next = add_transfers(next, lowest_place(houses), targets, 1);
        }
    }
    return next;
}

// Each space doubles the longest run that may move (3.4). These moves are listed by house.
static Move *add_shuffles_with_spaces(Move *next, const Round *table, PlaceSet allowed) {
    int longest = table->variant->moves_runs ? 1 << __builtin_popcount(table->spaces) : 1;
    for (int source = 0; source < HOUSE_COUNT; source++) {
        const ShortPile *house = &table->houses[source];
        for (int cards = 1; cards <= house->size && cards <= longest; cards++) {
            PlaceSet targets = houses_taking(table, house->cards[house->size - cards]);
            if (cards < house->size) targets |= table->spaces;
            next = add_transfers(next, source, targets & allowed, cards);
        }
    }
    return next;
}

void round_legal_moves(const Round *table, MoveList *legal) {
    legal->size = 0;
    if (table->is_over) return;

    const Side *theirs = &table->sides[1 - table->turn];
    Takes takes = {table->wanted, loads_on(&theirs->reserve), loads_on(&theirs->waste)};
    Options may = find_options(table, &takes);
    apply_duties(table, &may);

    Move *next = legal->moves;
    if (may.houses & ~HOUSES) next = add_leaving_houses(next, table, &takes, may.houses);
    next = add_card(next, PLACE_RESERVE, may.reserve);
    next = add_card(next, PLACE_WASTE, may.waste);
    next = add_card(next, PLACE_DRAWN, may.drawn);
    if (may.discard) next = add_word(next, MOVE_DISCARD);
    if (may.reveal) next = add_word(next, MOVE_REVEAL);
    if (may.draw) next = add_word(next, MOVE_DRAW);
    if (may.pass) next = add_word(next, MOVE_PASS);
    if (may.houses & HOUSES) {
        next = table->spaces ? add_shuffles_with_spaces(next, table, may.houses)
                             : add_shuffles(next, table);
    }
    legal->size = (int)(next - legal->moves);
}
