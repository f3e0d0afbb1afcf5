// A Russian Bank bot. Try it: crapette match . house:random
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

const int patience = 4;  // house-to-house moves to try in a row, in the hope of freeing a card

// How much we like a move. "R-H3" takes the top of our reserve to house 3.
int worth(const std::string& move, int shuffles) {
    if (move.starts_with("R-")) return 5;  // reserve cards count double, so be rid of them first
    if (move.ends_with("-F") || move.ends_with("-OR") || move.ends_with("-OW")) return 4;
    if (move.starts_with("D-") || move.starts_with("W-")) return 3;  // the drawn card, our waste
    if (move.starts_with("H")) return shuffles < patience ? 2 : 0;   // house to house
    return 1;                                                        // draw, discard and the like
}

// The request is JSON with the whole table, of which this bot reads three fields. For the rest,
// put a header-only JSON library beside this file.
std::string after(const std::string& request, const std::string& key) {
    return request.substr(request.find('"' + key + "\":") + key.size() + 3);
}

std::string choose(const std::string& request) {
    int shuffles = std::stoi(after(request, "shuffles"));
    int decision = std::stoi(after(request, "decision"));
    std::string list = after(request, "legal");
    std::istringstream legal(list.substr(0, list.find(']')));

    std::map<int, std::vector<std::string>> by_worth;
    for (std::string gap, move; getline(legal, gap, '"') && getline(legal, move, '"');) {
        by_worth[worth(move, shuffles)].push_back(move);
    }
    const auto& best = by_worth.rbegin()->second;
    return best[decision % best.size()];  // vary the choice among equals
}

// One line in and one line out for each decision. What goes to std::cerr is your log.
int main() {
    std::ios::sync_with_stdio(false);
    for (std::string request; getline(std::cin, request);) {
        std::cout << "{\"move\": \"" << choose(request) << "\"}" << std::endl;  // endl flushes
    }
}
