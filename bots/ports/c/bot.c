#include "bot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 1 << 24 };  // bytes: far longer than any request

typedef struct {
    MoveList plan;
    int step;             // the move of the plan that was the last answer
    int round, decision;  // of the last request
} Follower;

// Step past the moves that have been played. Returns whether the plan can answer this request.
static bool follow_plan(Follower *follower, const Request *request) {
    const MoveList *plan = &follower->plan;
    if (request->round != follower->round || request->decision != follower->decision + 1)
        return false;
    for (int i = 0; i < request->history_size && follower->step < plan->size; i++) {
        const Entry *entry = &request->history[i];
        if (entry->seat != request->seat) return false;
        if (move_equals(entry->move, plan->moves[follower->step])) follower->step++;
    }
    return follower->step < plan->size
           && move_is_among(plan->moves[follower->step], &request->legal);
}

// Returns NULL, or what went wrong.
static const char *answer(Follower *follower, const Request *request, Choose *choose,
                          void *context) {
    if (!follow_plan(follower, request)) {
        follower->plan.size = follower->step = 0;
        choose(request, &follower->plan, context);
        if (!follower->plan.size) return "choose left the plan empty: add a legal move to it";
    }
    follower->round = request->round;
    follower->decision = request->decision;
    // The first newline ends any line that the bot left open, which would spoil the answer.
    printf("\n{\"move\": \"%s\"}\n", move_name(follower->plan.moves[follower->step]).text);
    fflush(stdout);
    return NULL;
}

int bot_run(Choose *choose, void *context) {
    Follower follower;
    memset(&follower, 0, sizeof follower);
    char *line = (char *)malloc(MAX_LINE);  // only the pages that are used take up memory
    const char *error = line ? NULL : "there is no memory to read it";
    while (!error && fgets(line, MAX_LINE, stdin)) {
        if (line[strspn(line, " \t\r\n")] == '\0') continue;
        Request request;
        error = request_parse(&request, line);
        if (!error) error = answer(&follower, &request, choose, context);
        request_free(&request);
    }
    free(line);
    if (error) fprintf(stderr, "A request can't be answered: %s.\n", error);
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
