// A Russian Bank bot. Try it: crapette match . house:random
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE 4  // house-to-house moves to try in a row, in the hope of freeing a card
#define MOST_MOVES 1024

// How much we like a move. "R-H3" takes the top of our reserve to house 3.
static int worth(const char *move, int shuffles) {
    if (move[0] == 'R') return 5;  // reserve cards count double, so be rid of them first
    if (strstr(move, "-F") || strstr(move, "-O")) return 4;  // a foundation, or the opponent
    if (move[0] == 'D' || move[0] == 'W') return 3;          // the drawn card, or our waste
    if (move[0] == 'H') return shuffles < PATIENCE ? 2 : 0;  // house to house
    return 1;                                                // draw, discard, pass or reveal
}

// The request is JSON with the whole table, of which this bot reads three fields. For the rest,
// put a JSON library beside this file: every .c file here is compiled.
static char *after(char *request, const char *key) { return strstr(request, key) + strlen(key); }

static const char *choose(char *request) {
    int shuffles = atoi(after(request, "\"shuffles\":"));
    int decision = atoi(after(request, "\"decision\":"));
    char *legal = after(request, "\"legal\":");
    *strchr(legal, ']') = '\0';

    const char *best[MOST_MOVES];
    int count = 0, most = 0;
    for (char *move = strtok(legal, "[\", "); move; move = strtok(NULL, "\", ")) {
        int value = worth(move, shuffles);
        if (value > most) most = value, count = 0;
        if (value == most) best[count++] = move;
    }
    return best[decision % count];  // vary the choice among equals
}

// One line in and one line out for each decision. What goes to stderr is your log.
int main(void) {
    static char request[1 << 20];  // far longer than any request
    while (fgets(request, sizeof request, stdin)) {
        printf("{\"move\": \"%s\"}\n", choose(request));
        fflush(stdout);  // or the referee never sees it
    }
    return 0;
}
