// The rules of Russian Bank, Crapette and Crapô, without Stop calls or house rules.
// Numbers such as 4.6 refer to the rules in the manual.
//
// Nothing here allocates memory or changes a global, so threads can each play their own rounds.
#ifndef CRAPETTE_ROUND_H
#define CRAPETTE_ROUND_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Cards ----

// A card's place in a new pack: 0 is the ace of clubs, and 51 the king of spades.
typedef uint8_t Card;
// A bit for each card.
typedef uint64_t CardSet;

enum { PACK_SIZE = 52, NO_CARD = 52, ALL_CARDS = 104, HOUSE_COUNT = 8 };
enum { ACE = 1, KING = 13 };
enum { CLUBS, DIAMONDS, HEARTS, SPADES };

static inline int card_rank(Card card) { return card % 13 + 1; }
static inline int card_suit(Card card) { return card / 13; }
static inline bool card_is_red(Card card) {
    return card_suit(card) == DIAMONDS || card_suit(card) == HEARTS;
}
static inline CardSet card_bit(Card card) { return (CardSet)1 << card; }

// Both kinds of pile list their cards bottom first. Their room is a multiple of 8, for round_key.
typedef struct {
    uint8_t size;
    Card cards[ALL_CARDS];
} Pile;

typedef struct {
    uint8_t size;
    Card cards[16];
} ShortPile;

// The top card, or NO_CARD.
static inline Card pile_top(const Pile *pile) {
    return pile->size ? pile->cards[pile->size - 1] : (Card)NO_CARD;
}
static inline Card house_top(const ShortPile *house) {
    return house->size ? house->cards[house->size - 1] : (Card)NO_CARD;
}

// ---- Moves ----

// Where a card comes from or goes to, as the seat to move sees it. The houses are 0 to 7.
enum {
    PLACE_FOUNDATION = HOUSE_COUNT,
    PLACE_THEIR_RESERVE,
    PLACE_THEIR_WASTE,
    PLACE_RESERVE,
    PLACE_WASTE,
    PLACE_DRAWN,
};

enum {
    MOVE_TRANSFER,  // cards go from one place to another, as in R-H3 or H2-H5x3
    MOVE_DRAW,
    MOVE_DISCARD,
    MOVE_PASS,
    MOVE_REVEAL,
    MOVE_OTHER,  // only in a request's history: a Stop call or a misplay
};

// Unless the kind is MOVE_TRANSFER, the other fields are 0.
typedef struct {
    uint8_t kind, source, target, cards;
} Move;

enum { MAX_MOVES = 256 };  // no position has more

typedef struct {
    int size;
    Move moves[MAX_MOVES];
} MoveList;

static inline bool move_equals(Move a, Move b) {
    return a.kind == b.kind && a.source == b.source && a.target == b.target && a.cards == b.cards;
}

static inline bool move_is_among(Move move, const MoveList *list) {
    for (int i = 0; i < list->size; i++) {
        if (move_equals(list->moves[i], move)) return true;
    }
    return false;
}

// Whether it goes from house to house.
static inline bool move_is_shuffle(Move move) {
    return move.kind == MOVE_TRANSFER && move.source < HOUSE_COUNT && move.target < HOUSE_COUNT;
}

// ---- Variants ----

enum {
    DUTY_FILL_SPACES = 1 << 0,            // 5.1
    DUTY_RESERVE_TO_FOUNDATION = 1 << 1,  // 5.2
    DUTY_FOUNDATIONS_FIRST = 1 << 2,      // 5.3
    DUTY_HOUSE_BEFORE_LOADING = 1 << 3,   // 5.4
    DUTY_RESERVE_BEFORE_STOCK = 1 << 4,   // 5.5
    DUTY_RESERVE_INTO_SPACE = 1 << 5,     // 5.6
    DUTY_REVEAL_FIRST = 1 << 6,           // 5.7
    DUTY_PLAY_DRAWN = 1 << 7,             // 5.8
};

typedef struct {
    const char *slug;
    unsigned duties;
    int reserve_size;
    bool swaps_packs;
    bool moves_runs;
    bool plays_from_waste;
    bool reserve_needs_space;  // to go anywhere but a foundation
    bool drawn_needs_space;    // to go on the opponent's reserve
    bool has_reveal;
} Variant;

// The variant called "russian-bank", "crapette" or "crapo", or else NULL.
const Variant *variant_named(const char *slug);

// ---- Rounds ----

// One seat's cards, the face-down ones too.
typedef struct {
    Pile reserve;
    Pile stock;  // the next card to be drawn is on top
    Pile waste;
    uint8_t reserve_hidden;  // how many of the reserve's bottom cards are face down
    bool is_stock_known;     // whether the stock is a waste that was turned over
} Side;

// A position. Copy it by assignment: to try a move, play it on a copy.
typedef struct {
    const Variant *variant;
    ShortPile houses[HOUSE_COUNT];
    ShortPile foundations;  // the top card of each, in the order that they were started
    Side sides[2];
    Card drawn;     // or NO_CARD
    bool revealed;  // whether this turn has had a reveal (4.5)
    bool is_over;
    int turn;      // the seat to move
    int shuffles;  // house-to-house moves in a row (4.6)
    int idle[2];   // the turns that each seat has ended since the last progress (6.2)
    int turns;

    // The rest follows from the piles. It is kept up to date because every move needs it.
    CardSet wanted;              // the cards that fit a foundation
    CardSet tops;                // the cards on top of the houses
    uint8_t spaces;              // the empty houses, with a bit for each
    uint8_t holders[PACK_SIZE];  // for each card, the houses that it is on top of
} Round;

// Lay out a new round. `deal` has seat 0's 52 cards in dealing order, and then seat 1's.
void round_lay_out(Round *table, const Variant *variant, const Card deal[ALL_CARDS]);

// Call this after setting the houses or the foundations yourself.
void round_refresh(Round *table);

// List the legal moves in the referee's order. There are none once the round is over.
void round_legal_moves(const Round *table, MoveList *legal);

// Play a move, which must be legal: that isn't checked.
void round_play(Round *table, Move move);

// Whether a legal move shows a card that nobody has seen. In a sampled round, that card is a guess.
bool round_turns_up_card(const Round *table, Move move);

// What a seat has left: 2 for each reserve card, and 1 for each of its others.
int round_count(const Round *table, int seat);

// The seat that went out, or -1 in a stalemate and while the round goes on.
int round_winner(const Round *table);

// What a seat scores, which is 0 until the round is over.
int round_points(const Round *table, int seat);

// A hash for finding transpositions. It ignores the order of the houses, and the counters
// `shuffles`, `idle` and `turns`.
uint64_t round_key(const Round *table);

#ifdef __cplusplus
}
#endif
#endif
