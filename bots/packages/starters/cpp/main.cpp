// A Russian Bank bot. Try it: crapette match . house:random
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

// How much we like a move. "R-H3" takes the top of our reserve to house 3.
int worth(const std::string& move) {
    if (move.starts_with("R-")) return 4;  // reserve cards count double, so be rid of them first
    if (move.ends_with("-F") || move.ends_with("-OR") || move.ends_with("-OW")) return 3;
    if (move.starts_with("D-") || move.starts_with("W-")) return 2;  // the drawn card, our waste
    if (move.starts_with("H")) return 0;  // house to house: only a search can tell when it helps
    return 1;                             // draw, discard, pass or reveal
}

// The request is JSON with the whole table. This reads only "legal", a list of plain strings.
// For the rest, put a header-only JSON library beside this file.
std::vector<std::string> legal_moves(const std::string& request) {
    std::vector<std::string> moves;
    auto start = request.find('[', request.find("\"legal\":"));
    auto end = request.find(']', start);
    while ((start = request.find('"', start + 1)) < end) {
        auto close = request.find('"', start + 1);
        moves.push_back(request.substr(start + 1, close - start - 1));
        start = close;
    }
    return moves;
}

// One line in and one line out for each decision. What goes to std::cerr is your log.
int main() {
    std::ios::sync_with_stdio(false);
    for (std::string request; std::getline(std::cin, request);) {
        auto best = std::ranges::max(legal_moves(request), {}, worth);
        std::cout << "{\"move\": \"" << best << "\"}" << std::endl;  // endl flushes, as it must
    }
}
