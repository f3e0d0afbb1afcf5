// Reading a request. Its keys may come in any order, and unknown ones are skipped.
#include "request.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "notation.h"

static bool is(const char *text, const char *other) { return strcmp(text, other) == 0; }

// ---- Numbers, cards and lists ----

static uint32_t read_up_to(Json *json, uint32_t most) {
    double number = json_number(json);
    if (number >= 0 && number <= most) return (uint32_t)number;
    json_fail(json, "a number is out of range");
    return 0;
}

// Half of the range is left, so that a counter can go on counting.
static int read_int(Json *json) { return (int)read_up_to(json, INT_MAX / 2); }

// Step to item `index` of a list that may have `room` items. Returns false at its end.
static bool has_item(Json *json, int index, int room) {
    if (index == 0) json_open(json, '[');
    if (!json_has_more(json, ']')) return false;
    if (index == room) json_fail(json, "a list is too long");
    return !json->error;
}

static void read_pair(Json *json, int pair[2]) {
    for (int seat = 0; has_item(json, seat, 2); seat++) pair[seat] = read_int(json);
}

static Card read_card(Json *json) {
    Card card = card_parse(json_string(json));
    if (card == NO_CARD) json_fail(json, "expected a card");
    return card;
}

static Card read_card_or_null(Json *json) {
    return json_skip_null(json) ? (Card)NO_CARD : read_card(json);
}

// Returns how many there were.
static uint8_t read_cards(Json *json, Card *cards, int room) {
    uint8_t size = 0;
    while (has_item(json, size, room)) cards[size++] = read_card(json);
    return size;
}

static void read_pile(Json *json, Pile *pile) {
    pile->size = read_cards(json, pile->cards, ALL_CARDS);
}

// ---- The fields ----
// clang-format off: each object's fields are a table

static void read_opponent(Json *json, Opponent *opponent) {
    for (json_open(json, '{'); json_has_more(json, '}');) {
        const char *key = json_key(json);
        if      (is(key, "name")) opponent->name = json_string(json);
        else if (is(key, "kind")) opponent->is_person = is(json_string(json), "person");
        else                      json_skip(json);
    }
}

static Entry read_entry(Json *json) {
    Entry entry = {0, {MOVE_OTHER, 0, 0, 0}, NO_CARD};
    for (json_open(json, '{'); json_has_more(json, '}');) {
        const char *key = json_key(json);
        if      (is(key, "seat")) entry.seat = read_up_to(json, 1);
        else if (is(key, "move")) entry.move = move_parse(json_string(json));
        else if (is(key, "card")) entry.card = read_card_or_null(json);
        else                      json_skip(json);
    }
    return entry;
}

static void read_last_round(Json *json, LastRound *last) {
    if (json_skip_null(json)) return;
    for (json_open(json, '{'); json_has_more(json, '}');) {
        const char *key = json_key(json);
        if      (is(key, "end"))    last->end = is(json_string(json), "win") ? END_WIN : END_STALEMATE;
        else if (is(key, "points")) read_pair(json, last->points);
        else                        json_skip(json);
    }
}

static void read_player(Json *json, Player *player) {
    for (json_open(json, '{'); json_has_more(json, '}');) {
        const char *key = json_key(json);
        if      (is(key, "reserve"))        read_pile(json, &player->reserve);
        else if (is(key, "reserve_hidden")) player->reserve_hidden = read_up_to(json, ALL_CARDS);
        else if (is(key, "stock"))          player->stock = read_up_to(json, ALL_CARDS);
        else if (is(key, "stock_known"))    read_pile(json, &player->stock_known);
        else if (is(key, "waste"))          read_pile(json, &player->waste);
        else                                json_skip(json);
    }
}
// clang-format on

static void read_history(Json *json, Request *request) {
    int room = request->history_size;
    for (json_open(json, '['); json_has_more(json, ']');) {
        if (request->history_size == room) {
            room = 2 * room + 64;
            Entry *larger = (Entry *)realloc(request->history, room * sizeof(Entry));
            if (!larger) {
                json_fail(json, "there is no memory for its history");
                return;
            }
            request->history = larger;
        }
        request->history[request->history_size++] = read_entry(json);
    }
}

static void read_houses(Json *json, ShortPile houses[HOUSE_COUNT]) {
    for (int i = 0; has_item(json, i, HOUSE_COUNT); i++)
        houses[i].size = read_cards(json, houses[i].cards, KING);
}

static void read_foundations(Json *json, ShortPile *tops) {
    tops->size = read_cards(json, tops->cards, 8);
}

static void read_players(Json *json, Player players[2]) {
    for (int seat = 0; has_item(json, seat, 2); seat++) read_player(json, &players[seat]);
}

static void read_unseen(Json *json, Pile unseen[2]) {
    for (int i = 0; has_item(json, i, 2); i++) read_pile(json, &unseen[i]);
}

static void read_legal(Json *json, MoveList *legal) {
    for (legal->size = 0; has_item(json, legal->size, MAX_MOVES); legal->size++) {
        legal->moves[legal->size] = move_parse(json_string(json));
    }
}

static void refuse_house_rules(Json *json) {
    if (!json_skip_null(json)) json_fail(json, "this port doesn't play house rules");
}

// clang-format off
static void read_field(Json *json, Request *request) {
    const char *key = json_key(json);
    if      (is(key, "protocol"))    request->protocol = read_int(json);
    else if (is(key, "variant"))     request->variant = variant_named(json_string(json));
    else if (is(key, "seat"))        request->seat = read_up_to(json, 1);
    else if (is(key, "round"))       request->round = read_int(json);
    else if (is(key, "scores"))      read_pair(json, request->scores);
    else if (is(key, "target"))      request->target = json_skip_null(json) ? 0 : read_int(json);
    else if (is(key, "stop_calls"))  request->stop_calls = json_bool(json);
    else if (is(key, "opponent"))    read_opponent(json, &request->opponent);
    else if (is(key, "decision"))    request->decision = read_int(json);
    else if (is(key, "time_left"))   request->time_left = json_number(json);
    else if (is(key, "increment"))   request->increment = json_number(json);
    else if (is(key, "bot_seed"))    request->bot_seed = read_up_to(json, UINT32_MAX);
    else if (is(key, "history"))     read_history(json, request);
    else if (is(key, "last_round"))  read_last_round(json, &request->last_round);
    else if (is(key, "houses"))      read_houses(json, request->houses);
    else if (is(key, "foundations")) read_foundations(json, &request->foundations);
    else if (is(key, "drawn"))       request->drawn = read_card_or_null(json);
    else if (is(key, "players"))     read_players(json, request->players);
    else if (is(key, "unseen"))      read_unseen(json, request->unseen);
    else if (is(key, "shuffles"))    request->shuffles = read_int(json);
    else if (is(key, "revealed"))    request->revealed = json_bool(json);
    else if (is(key, "idle"))        read_pair(json, request->idle);
    else if (is(key, "turns"))       request->turns = read_int(json);
    else if (is(key, "legal"))       read_legal(json, &request->legal);
    else if (is(key, "rules"))       refuse_house_rules(json);
    else                             json_skip(json);
}
// clang-format on

// ---- Checks, so that no play from a sampled position can overflow a pile ----

static void tally(int copies[PACK_SIZE], const Card *cards, int size) {
    for (int i = 0; i < size; i++) copies[cards[i]]++;
}

static bool has_two_packs(const Request *request) {
    int copies[PACK_SIZE] = {0};
    tally(copies, &request->drawn, request->drawn != NO_CARD);
    for (int i = 0; i < HOUSE_COUNT; i++)
        tally(copies, request->houses[i].cards, request->houses[i].size);
    for (int i = 0; i < request->foundations.size; i++) {
        Card top = request->foundations.cards[i];
        for (int below = 0; below < card_rank(top); below++) copies[top - below]++;
    }
    for (int seat = 0; seat < 2; seat++) {
        const Player *player = &request->players[seat];
        tally(copies, player->reserve.cards, player->reserve.size);
        tally(copies, player->stock_known.cards, player->stock_known.size);
        tally(copies, player->waste.cards, player->waste.size);
        tally(copies, request->unseen[seat].cards, request->unseen[seat].size);
    }
    for (int card = 0; card < PACK_SIZE; card++) {
        if (copies[card] != 2) return false;
    }
    return true;
}

static bool houses_descend(const Request *request) {
    for (int i = 0; i < HOUSE_COUNT; i++) {
        const ShortPile *house = &request->houses[i];
        for (int j = 1; j < house->size; j++) {
            if (card_rank(house->cards[j]) != card_rank(house->cards[j - 1]) - 1) return false;
        }
    }
    return true;
}

static bool unseen_fill_hidden_piles(const Request *request) {
    int hidden[2] = {0, 0};  // for each list of unseen cards
    for (int seat = 0; seat < 2; seat++) {
        const Player *player = &request->players[seat];
        if (player->stock_known.size && player->stock_known.size != player->stock) return false;
        if (player->reserve_hidden && !player->reserve.size) return false;
        int list = request->variant->swaps_packs ? 0 : seat;
        hidden[list] += player->reserve_hidden + player->stock - player->stock_known.size;
    }
    return hidden[0] == request->unseen[0].size && hidden[1] == request->unseen[1].size;
}

const char *request_parse(Request *request, char *line) {
    memset(request, 0, sizeof *request);
    request->opponent.name = "";
    request->drawn = NO_CARD;

    Json json = {line, NULL};
    for (json_open(&json, '{'); json_has_more(&json, '}');) read_field(&json, request);

    if (json.error) return json.error;
    if (!request->variant) return "this port plays only russian-bank, crapette and crapo";
    if (!request->legal.size) return "it has no legal moves";
    if (!has_two_packs(request)) return "its cards aren't two packs";
    if (!houses_descend(request)) return "a house is out of order";
    if (!unseen_fill_hidden_piles(request)) return "its unseen cards don't fill the hidden piles";
    return NULL;
}

void request_free(Request *request) {
    free(request->history);
    request->history = NULL;
    request->history_size = 0;
}
