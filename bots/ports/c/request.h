// What a bot is asked, as typed values. The manual's page on the protocol explains each field.
#ifndef CRAPETTE_REQUEST_H
#define CRAPETTE_REQUEST_H

#include "random.h"
#include "round.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;  // in UTF-8
    bool is_person;
} Opponent;

// One step of the round's history.
typedef struct {
    int seat;
    Move move;
    Card card;  // or NO_CARD
} Entry;

typedef enum { END_NONE, END_WIN, END_STALEMATE } End;

typedef struct {
    End end;  // END_NONE in the first round
    int points[2];
} LastRound;

// What can be seen of one seat's cards.
typedef struct {
    Pile reserve;  // the face-up cards
    int reserve_hidden;
    int stock;
    Pile stock_known;
    Pile waste;
} Player;

typedef struct {
    int protocol;
    const Variant *variant;
    int seat;
    int round;
    int scores[2];
    int target;  // 0 in a single game
    bool stop_calls;
    Opponent opponent;
    int decision;
    double time_left, increment;
    uint32_t bot_seed;
    Entry *history;
    int history_size;
    LastRound last_round;

    ShortPile houses[HOUSE_COUNT];
    ShortPile foundations;
    Card drawn;  // or NO_CARD
    Player players[2];
    Pile unseen[2];  // where the packs are swapped, the first has them all
    int shuffles;
    bool revealed;
    int idle[2];
    int turns;
    MoveList legal;
} Request;

// Read one line of JSON. Returns NULL, or what is wrong with it. Either way, call request_free.
// This changes `line`, and the opponent's name points into it.
const char *request_parse(Request *request, char *line);
void request_free(Request *request);

// Random numbers that depend only on the match and the decision, so that a bot plays the same on
// your machine as on the site.
Random request_random(const Request *request);

// The request's position, with the unseen cards dealt at random. Call it again with the same `rng`
// for another deal.
Round request_sample(const Request *request, Random *rng);

#ifdef __cplusplus
}
#endif
#endif
