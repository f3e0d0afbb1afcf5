// A Russian Bank bot that plans its turn. Try it: crapette match . house:planner
// The rules are in crapette/round.h and crapette/bot.hpp.
// To build it yourself: c++ -std=c++20 -O2 -o bot main.cpp crapette/*.c
#include <functional>
#include <limits>
#include <map>
#include <unordered_set>

#include "crapette/bot.hpp"

using crapette::Plan;

constexpr std::size_t budget = 500;  // positions for each plan

// How good a position is for `seat`, in hundredths of a point. Start improving the bot here.
// Don't look at a card that has just been turned up: in a sampled round it is only a guess.
int worth(const Round& table, int seat) {
    if (table.is_over) {
        int lead = round_points(&table, seat) - round_points(&table, 1 - seat);
        return 100 * lead + (round_winner(&table) == seat ? 100'000 : 0);
    }
    int value = 100 * (round_count(&table, 1 - seat) - round_count(&table, seat));
    int tempo = 100;  // what it is worth to be the one to move
    for (const ShortPile& house : table.houses) {
        value -= 10 * house.size;           // short houses are easier to work
        if (house.size == 0) tempo += 150;  // any card fits an empty one
    }
    return value + (table.turn == seat ? tempo : -tempo);
}

// A position whose moves are still to be tried, and the moves that lead to it.
struct Node {
    Round table;
    Plan plan;
};

// A best-first search. It is called again whenever its plan has been played.
Plan choose(const Request& request) {
    const Round start = crapette::sample(request);
    std::unordered_set seen{round_key(&start)};
    std::multimap<int, Node, std::greater<>> open{{0, {start, {}}}};  // the most promising first
    Plan best{request.legal.moves[0]};
    int best_worth = std::numeric_limits<int>::min();

    while (!open.empty() && seen.size() < budget) {
        const Node parent = std::move(open.extract(open.begin()).mapped());
        for (Move move : crapette::legal_moves(parent.table)) {
            Node node{crapette::after(parent.table, move), parent.plan};
            if (!seen.insert(round_key(&node.table)).second) continue;
            node.plan.push_back(move);
            int value =
                worth(node.table, request.seat) - std::ssize(node.plan);  // shorter is better

            // A plan that ended between houses could just be undone by the next one.
            if (value > best_worth && !move_is_shuffle(move)) {
                best_worth = value;
                best = node.plan;
            }
            // A plan ends with the turn, or at a card that we can't know.
            if (node.table.turn == request.seat && !round_turns_up_card(&parent.table, move)) {
                open.emplace(value, std::move(node));
            }
        }
    }
    return best;
}

int main() { return crapette::run(choose); }
