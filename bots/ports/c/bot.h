// A bot's main loop. Including this header brings in the whole port.
#ifndef CRAPETTE_BOT_H
#define CRAPETTE_BOT_H

#include "notation.h"
#include "random.h"
#include "request.h"
#include "round.h"

#ifdef __cplusplus
extern "C" {
#endif

// Add one or more moves to `plan`, which starts empty. The first is the answer to this request, and
// the rest answer the following ones. After the first, forced moves may be listed or left out.
// `context` is what you passed to bot_run.
typedef void Choose(const Request *request, MoveList *plan, void *context);

// A full plan takes no more moves. That does no harm, since `choose` is called when it runs out.
static inline void plan_add(MoveList *plan, Move move) {
    if (plan->size < MAX_MOVES) plan->moves[plan->size++] = move;
}

// Answer the requests on standard input until it ends, and return an exit status for main.
// `choose` is called when the plan has run out, its next move isn't legal, or the opponent has
// moved. Print your own messages to stderr, which is your log.
int bot_run(Choose *choose, void *context);

#ifdef __cplusplus
}
#endif
#endif
