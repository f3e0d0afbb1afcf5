// Laying out a round, playing a move and keeping the score (sections 1, 4 and 6).
#include "round.h"

#include <string.h>

enum { TURN_LIMIT = 600, GOING_OUT_BONUS = 30 };

static void push(Pile *pile, Card card) { pile->cards[pile->size++] = card; }
static Card pop(Pile *pile) { return pile->cards[--pile->size]; }

// ---- Keeping `wanted`, `tops`, `spaces` and `holders` up to date ----

static void find_wanted(Round *table) {
    table->wanted = 0;
    for (int suit = CLUBS; suit <= SPADES; suit++) table->wanted |= card_bit(13 * suit);
    for (int i = 0; i < table->foundations.size; i++) {
        table->wanted |= card_bit(table->foundations.cards[i] + 1);  // after a king comes an ace
    }
    table->wanted &= card_bit(PACK_SIZE) - 1;
}

// Call this before a house changes, and remember_top afterwards.
static inline void forget_top(Round *table, int house) {
    Card top = house_top(&table->houses[house]);
    if (top == NO_CARD) {
        table->spaces &= ~(1 << house);
    } else {
        table->holders[top] &= ~(1 << house);
        table->tops &= ~(table->holders[top] ? 0 : card_bit(top));
    }
}

static inline void remember_top(Round *table, int house) {
    Card top = house_top(&table->houses[house]);
    if (top == NO_CARD) {
        table->spaces |= 1 << house;
    } else {
        table->holders[top] |= 1 << house;
        table->tops |= card_bit(top);
    }
}

void round_refresh(Round *table) {
    table->tops = table->spaces = 0;
    memset(table->holders, 0, sizeof table->holders);
    for (int house = 0; house < HOUSE_COUNT; house++) remember_top(table, house);
    find_wanted(table);
}

// ---- The deal ----

// The seat with the lower reserve card starts. The houses break a tie.
static int first_to_move(const Round *table) {
    int lead = card_rank(pile_top(&table->sides[0].reserve))
               - card_rank(pile_top(&table->sides[1].reserve));
    for (int house = 0; lead == 0 && house < 4; house++) {
        lead = card_rank(house_top(&table->houses[house]))
               - card_rank(house_top(&table->houses[4 + house]));
    }
    return lead > 0;
}

void round_lay_out(Round *table, const Variant *variant, const Card deal[ALL_CARDS]) {
    memset(table, 0, sizeof *table);
    table->variant = variant;
    table->drawn = NO_CARD;
    int size = variant->reserve_size;
    for (int seat = 0; seat < 2; seat++) {
        const Card *pack = deal + seat * PACK_SIZE;
        Side *side = &table->sides[seat];
        for (int i = size - 1; i >= 0; i--) push(&side->reserve, pack[i]);
        side->reserve_hidden = size - 1;
        for (int i = 0; i < 4; i++) {
            ShortPile *house = &table->houses[4 * seat + i];
            house->cards[house->size++] = pack[size + i];
        }
        for (int i = PACK_SIZE - 1; i >= size + 4; i--) push(&side->stock, pack[i]);
    }
    table->turn = first_to_move(table);
    round_refresh(table);
}

// ---- Moves ----

static void note_progress(Round *table) { table->shuffles = table->idle[0] = table->idle[1] = 0; }

static void move_between_houses(Round *table, Move move) {
    ShortPile *source = &table->houses[move.source], *target = &table->houses[move.target];
    forget_top(table, move.source);
    forget_top(table, move.target);
    source->size -= move.cards;
    for (int i = 0; i < move.cards; i++)
        target->cards[target->size++] = source->cards[source->size + i];
    remember_top(table, move.source);
    remember_top(table, move.target);
    table->shuffles++;
}

static Card take_card(Round *table, int place) {
    Side *mine = &table->sides[table->turn];
    Card card;
    switch (place) {
        case PLACE_RESERVE:
            card = pop(&mine->reserve);
            if (mine->reserve_hidden && mine->reserve_hidden == mine->reserve.size) {
                mine->reserve_hidden--;  // 3.6
            }
            return card;
        case PLACE_WASTE: return pop(&mine->waste);
        case PLACE_DRAWN:
            card = table->drawn;
            table->drawn = NO_CARD;
            return card;
        default:
            forget_top(table, place);
            card = table->houses[place].cards[--table->houses[place].size];
            remember_top(table, place);
            return card;
    }
}

// An ace starts a foundation. Any other card goes on the first that takes it.
static void put_on_foundation(Round *table, Card card) {
    ShortPile *tops = &table->foundations;
    int index = 0;
    if (card_rank(card) == ACE) {
        index = tops->size++;
    } else {
        while (tops->cards[index] != card - 1) index++;
    }
    tops->cards[index] = card;
    find_wanted(table);
}

static void put_card(Round *table, int place, Card card) {
    Side *theirs = &table->sides[1 - table->turn];
    switch (place) {
        case PLACE_FOUNDATION: put_on_foundation(table, card); break;
        case PLACE_THEIR_RESERVE: push(&theirs->reserve, card); break;
        case PLACE_THEIR_WASTE: push(&theirs->waste, card); break;
        default:
            forget_top(table, place);
            table->houses[place].cards[table->houses[place].size++] = card;
            remember_top(table, place);
    }
}

static void draw_card(Round *table) {
    Side *mine = &table->sides[table->turn];
    if (!mine->stock.size) {
        while (mine->waste.size) push(&mine->stock, pop(&mine->waste));
        mine->is_stock_known = true;
    }
    table->drawn = pop(&mine->stock);
    table->shuffles = 0;
}

static void reveal_card(Round *table) {
    // The card that is turned up goes on top of those that are already face up (4.5).
    Side *mine = &table->sides[table->turn];
    Card *cards = mine->reserve.cards;
    int index = --mine->reserve_hidden;
    Card card = cards[index];
    memmove(&cards[index], &cards[index + 1], mine->reserve.size - index - 1);
    cards[mine->reserve.size - 1] = card;
    table->revealed = true;
    note_progress(table);
}

// Whether a seat has been through all of its cards since the last progress (6.2).
static bool is_stuck(const Round *table, int seat) {
    const Side *side = &table->sides[seat];
    return table->idle[seat] >= 1 && table->idle[seat] >= side->stock.size + side->waste.size;
}

static void end_turn(Round *table) {
    if (table->drawn != NO_CARD) push(&table->sides[table->turn].waste, table->drawn);
    table->drawn = NO_CARD;
    table->idle[table->turn]++;
    table->turns++;
    table->turn = 1 - table->turn;
    table->shuffles = 0;
    table->revealed = false;
    table->is_over = table->turns >= TURN_LIMIT || (is_stuck(table, 0) && is_stuck(table, 1));
}

void round_play(Round *table, Move move) {
    if (move_is_shuffle(move)) {
        move_between_houses(table, move);
    } else if (move.kind == MOVE_TRANSFER) {
        put_card(table, move.target, take_card(table, move.source));
        note_progress(table);
        table->is_over = round_count(table, table->turn) == 0;
    } else if (move.kind == MOVE_DRAW) {
        draw_card(table);
    } else if (move.kind == MOVE_REVEAL) {
        reveal_card(table);
    } else {
        end_turn(table);
    }
}

bool round_turns_up_card(const Round *table, Move move) {
    const Side *mine = &table->sides[table->turn];
    if (move.kind == MOVE_DRAW) return mine->stock.size && !mine->is_stock_known;
    if (move.source == PLACE_RESERVE) {
        return mine->reserve_hidden && mine->reserve.size == mine->reserve_hidden + 1;
    }
    return move.kind == MOVE_REVEAL;
}

// ---- The score ----

int round_count(const Round *table, int seat) {
    const Side *side = &table->sides[seat];
    bool has_drawn = seat == table->turn && table->drawn != NO_CARD;
    return 2 * side->reserve.size + side->stock.size + side->waste.size + has_drawn;
}

int round_winner(const Round *table) {
    return table->is_over && round_count(table, table->turn) == 0 ? table->turn : -1;
}

int round_points(const Round *table, int seat) {
    if (!table->is_over) return 0;
    int lead = round_count(table, 1 - seat) - round_count(table, seat);
    if (round_winner(table) == seat) return lead + GOING_OUT_BONUS;
    return lead > 0 ? lead : 0;
}
