// The C port as C++ likes it: ranges, ==, streams, and a main loop that takes any callable.
#pragma once

#include <functional>
#include <ostream>
#include <span>
#include <vector>

#include "bot.h"

inline bool operator==(Move a, Move b) { return move_equals(a, b); }
inline std::ostream& operator<<(std::ostream& out, Move move) {
    return out << move_name(move).text;
}

// For loops such as `for (Move move : request.legal)` and `for (Card card : table.houses[0])`.
inline const Move *begin(const MoveList& list) { return list.moves; }
inline const Move *end(const MoveList& list) { return list.moves + list.size; }
inline const Card *begin(const Pile& pile) { return pile.cards; }
inline const Card *end(const Pile& pile) { return pile.cards + pile.size; }
inline const Card *begin(const ShortPile& pile) { return pile.cards; }
inline const Card *end(const ShortPile& pile) { return pile.cards + pile.size; }

namespace crapette {

using Plan = std::vector<Move>;

inline MoveList legal_moves(const Round& table) {
    MoveList legal;
    round_legal_moves(&table, &legal);
    return legal;
}

// The position after a legal move.
inline Round after(Round table, Move move) {
    round_play(&table, move);
    return table;
}

// The request's position, with the unseen cards dealt at random. For several deals, use
// request_sample.
inline Round sample(const Request& request) {
    Random rng = request_random(&request);
    return request_sample(&request, &rng);
}

inline std::span<const Entry> history(const Request& request) {
    return {request.history, request.history + request.history_size};
}

// Play a match as bot_run does, and return an exit status for main.
inline int run(std::function<Plan(const Request&)> choose) {
    // An exception can't pass through C, so one that `choose` lets out ends the program.
    auto call = [](const Request *request, MoveList *plan, void *context) noexcept {
        for (Move move : (*static_cast<decltype(choose) *>(context))(*request))
            plan_add(plan, move);
    };
    return bot_run(call, &choose);
}

}  // namespace crapette
