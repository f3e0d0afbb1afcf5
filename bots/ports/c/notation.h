// Cards and moves as the protocol writes them: "TH", "R-H3", "H2-H5x3", "draw".
#ifndef CRAPETTE_NOTATION_H
#define CRAPETTE_NOTATION_H

#include "round.h"

#ifdef __cplusplus
extern "C" {
#endif

// Returned by value, so there is nothing to free: printf("%s", move_name(move).text);
typedef struct {
    char text[12];
} Name;

Name card_name(Card card);
Name move_name(Move move);

// NO_CARD if the text isn't a card.
Card card_parse(const char *text);

// A move of the kind MOVE_OTHER if the text isn't a move.
Move move_parse(const char *text);

#ifdef __cplusplus
}
#endif
#endif
