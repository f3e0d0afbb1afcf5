#include "notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char RANKS[] = "A23456789TJQK";
static const char SUITS[] = "CDHS";
// In the order of PLACE_* and of MOVE_*.
static const char *const PLACES[] = {"H1", "H2", "H3", "H4", "H5", "H6", "H7",
                                     "H8", "F",  "OR", "OW", "R",  "W",  "D"};
static const char *const WORDS[] = {"", "draw", "discard", "pass", "reveal", "other"};

Name card_name(Card card) {
    Name name = {"-"};
    if (card != NO_CARD) {
        name.text[0] = RANKS[card_rank(card) - 1];
        name.text[1] = SUITS[card_suit(card)];
    }
    return name;
}

Card card_parse(const char *text) {
    if (strlen(text) != 2) return NO_CARD;
    const char *rank = strchr(RANKS, text[0]), *suit = strchr(SUITS, text[1]);
    if (!rank || !suit) return NO_CARD;
    return (Card)(13 * (suit - SUITS) + (rank - RANKS));
}

Name move_name(Move move) {
    Name name;
    const char *source = PLACES[move.source], *target = PLACES[move.target];
    if (move.kind != MOVE_TRANSFER) {
        snprintf(name.text, sizeof name.text, "%s", WORDS[move.kind]);
    } else if (move.cards == 1) {
        snprintf(name.text, sizeof name.text, "%s-%s", source, target);
    } else {
        snprintf(name.text, sizeof name.text, "%s-%sx%d", source, target, move.cards);
    }
    return name;
}

// Return the place that the text starts with and step past it, or return -1.
static int parse_place(const char **text) {
    for (int place = 0; place <= PLACE_DRAWN; place++) {
        size_t length = strlen(PLACES[place]);
        if (strncmp(*text, PLACES[place], length) == 0) {
            *text += length;
            return place;
        }
    }
    return -1;
}

Move move_parse(const char *text) {
    const Move other = {MOVE_OTHER, 0, 0, 0};
    for (uint8_t kind = MOVE_DRAW; kind <= MOVE_REVEAL; kind++) {
        Move word = {kind, 0, 0, 0};
        if (strcmp(text, WORDS[kind]) == 0) return word;
    }

    const char *rest = text;
    int source = parse_place(&rest);
    if (source < 0 || *rest++ != '-') return other;
    int target = parse_place(&rest);
    long cards = *rest == 'x' ? strtol(rest + 1, NULL, 10) : 1;
    if (target < 0 || cards < 1 || cards > KING) return other;
    Move move = {MOVE_TRANSFER, (uint8_t)source, (uint8_t)target, (uint8_t)cards};
    return strcmp(move_name(move).text, text) == 0 ? move : other;
}
