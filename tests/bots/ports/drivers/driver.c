// The driver of the C port, which also compiles as C++. __init__.py lists its commands.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "crapette/bot.h"

static void print_cards(const char *label, const Card *cards, int size) {
    printf("%s=", label);
    for (int i = 0; i < size; i++) printf("%s%s", i ? " " : "", card_name(cards[i]).text);
    printf(";");
}

static void print_position(const Round *table) {
    for (int i = 0; i < HOUSE_COUNT; i++)
        print_cards("house", table->houses[i].cards, table->houses[i].size);
    print_cards("foundations", table->foundations.cards, table->foundations.size);
    print_cards("drawn", &table->drawn, table->drawn != NO_CARD);
    for (int seat = 0; seat < 2; seat++) {
        const Side *side = &table->sides[seat];
        int hidden = side->reserve_hidden;
        print_cards("reserve", side->reserve.cards + hidden, side->reserve.size - hidden);
        print_cards("waste", side->waste.cards, side->waste.size);
        print_cards("known_stock", side->stock.cards, side->is_stock_known ? side->stock.size : 0);
        print_cards("hidden_stock", side->stock.cards, side->is_stock_known ? 0 : side->stock.size);
        print_cards("hidden_reserve", side->reserve.cards, hidden);
    }
    printf("turn=%d;shuffles=%d;revealed=%d;", table->turn, table->shuffles, table->revealed);
    printf("idle=%d %d;turns=%d;", table->idle[0], table->idle[1], table->turns);
    printf("counts=%d %d;", round_count(table, 0), round_count(table, 1));
    printf("over=%d;winner=%d;", table->is_over, round_winner(table));
    printf("points=%d %d;legal=", round_points(table, 0), round_points(table, 1));
    MoveList legal;
    round_legal_moves(table, &legal);
    for (int i = 0; i < legal.size; i++) {
        Move move = legal.moves[i];
        printf("%s%s%s", i ? " " : "", move_name(move).text,
               round_turns_up_card(table, move) ? "!" : "");
    }
    printf(";key=%" PRIx64 "\n", round_key(table));
}

static void print_request(const Request *request) {
    static const char *const ends[] = {"none", "win", "stalemate"};
    const LastRound *last = &request->last_round;
    printf("protocol=%d;variant=%s;", request->protocol, request->variant->slug);
    printf("round=%d;scores=%d %d;", request->round, request->scores[0], request->scores[1]);
    printf("target=%d;stop_calls=%d;", request->target, request->stop_calls);
    printf("opponent=%s;person=%d;", request->opponent.name, request->opponent.is_person);
    printf("decision=%d;bot_seed=%" PRIu32 ";", request->decision, request->bot_seed);
    printf("time_left=%.3f;increment=%.3f;", request->time_left, request->increment);
    printf("last_round=%s %d %d;history=", ends[last->end], last->points[0], last->points[1]);
    for (int i = 0; i < request->history_size; i++) {
        Entry entry = request->history[i];
        printf("%s%d:%s:%s", i ? " " : "", entry.seat, move_name(entry.move).text,
               card_name(entry.card).text);
    }
    printf(";legal=");
    for (int i = 0; i < request->legal.size; i++)
        printf("%s%s", i ? " " : "", move_name(request->legal.moves[i]).text);
    printf("\n");
}

static void deal(Round *table, char *words) {
    const Variant *variant = variant_named(strtok(words, " "));
    Card cards[ALL_CARDS];
    for (int i = 0; i < ALL_CARDS; i++) cards[i] = card_parse(strtok(NULL, " \n"));
    round_lay_out(table, variant, cards);
}

static void play(Round *table, int number) {
    MoveList legal;
    round_legal_moves(table, &legal);
    if (legal.size) round_play(table, legal.moves[number % legal.size]);
}

static long perft(const Round *table, int depth) {
    if (depth == 0) return 1;
    MoveList legal;
    round_legal_moves(table, &legal);
    long total = 0;
    for (int i = 0; i < legal.size; i++) {
        Round next = *table;
        round_play(&next, legal.moves[i]);
        total += perft(&next, depth - 1);
    }
    return total;
}

static void time_playouts(const Round *start, int count, Random *rng) {
    clock_t began = clock();
    long moves = 0;
    while (count--) {
        MoveList legal;
        for (Round table = *start; !table.is_over; moves++) {
            round_legal_moves(&table, &legal);
            round_play(&table, legal.moves[random_below(rng, legal.size)]);
        }
    }
    printf("%ld %f\n", moves, (double)(clock() - began) / CLOCKS_PER_SEC);
}

static void choose(const Request *request, MoveList *plan, void *context) {
    int longest = *(int *)context;
    Random rng = request_random(request);
    Round table = request_sample(request, &rng);
    for (int step = 0; step < longest && !table.is_over; step++) {
        MoveList legal;
        round_legal_moves(&table, &legal);
        Move move = legal.moves[request->decision % legal.size];
        if (legal.size > 1 || request->decision % 2) plan_add(plan, move);
        if (round_turns_up_card(&table, move)) break;
        round_play(&table, move);
    }
    plan_add(plan, move_parse("draw"));
}

static void obey_commands(void) {
    static char line[1 << 20];
    static Request request;
    static Round table;
    Random rng = {1};
    for (char command[16]; scanf("%15s", command) == 1 && fgets(line, sizeof line, stdin);) {
        if (strcmp(command, "deal") == 0) {
            deal(&table, line);
            print_position(&table);
        } else if (strcmp(command, "play") == 0) {
            play(&table, atoi(line));
            print_position(&table);
        } else if (strcmp(command, "perft") == 0) {
            printf("%ld\n", perft(&table, atoi(line)));
        } else if (strcmp(command, "request") == 0) {
            const char *error = request_parse(&request, line);
            if (error) {
                printf("error: %s\n", error);
            } else {
                print_request(&request);
            }
            rng = request_random(&request);
            request_free(&request);
        } else if (strcmp(command, "sample") == 0) {
            table = request_sample(&request, &rng);
            print_position(&table);
        } else if (strcmp(command, "playouts") == 0) {
            time_playouts(&table, atoi(line), &rng);
        }
    }
}

int main(int argc, char **argv) {
    int longest_plan = 6;
    if (argc > 1 && strcmp(argv[1], "bot") == 0) return bot_run(choose, &longest_plan);
    obey_commands();
    return 0;
}
