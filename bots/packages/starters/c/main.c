// A Russian Bank bot. Try it: crapette match . house:random
#include <stdio.h>
#include <string.h>

// How much we like a move. "R-H3" takes the top of our reserve to house 3.
static int worth(const char *move) {
    if (move[0] == 'R') return 4;  // reserve cards count double, so be rid of them first
    if (strstr(move, "-F") || strstr(move, "-O")) return 3;  // a foundation, or the opponent
    if (move[0] == 'D' || move[0] == 'W') return 2;  // the drawn card, or the top of our waste
    if (move[0] == 'H') return 0;  // house to house: only a search can tell when it helps
    return 1;                      // draw, discard, pass or reveal
}

// The request is JSON with the whole table. This reads only "legal", a list of plain strings.
// For the rest, put a JSON library beside this file: every .c file here is compiled.
static const char *choose(char *request) {
    char *legal = strchr(strstr(request, "\"legal\":"), '[');
    *strchr(legal, ']') = '\0';
    const char *best = NULL;
    for (char *move = strtok(legal, "[\", "); move; move = strtok(NULL, "\", ")) {
        if (!best || worth(move) > worth(best)) best = move;
    }
    return best;
}

// One line in and one line out for each decision. What goes to stderr is your log.
int main(void) {
    char *request = NULL;
    size_t size = 0;
    while (getline(&request, &size, stdin) > 0) {
        printf("{\"move\": \"%s\"}\n", choose(request));
        fflush(stdout);  // or the referee never sees it
    }
    return 0;
}
