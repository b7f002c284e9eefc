/* Threads that share players and a table play the same games as one thread, and keep their own errors. */
#include <pthread.h>

#include "check.h"

enum { THREADS = 6, GAMES = 5, RECORD_SIZE = 16384 };

static UrRules rules;
static UrPlayer *players[3];

typedef struct {
    char name[16];
    char records[GAMES][RECORD_SIZE];
} Work;

static void *play_games(void *argument) {
    Work *work = argument;
    for (uint8_t seed = 0; seed < GAMES; seed++) {
        UrGame *game;
        UrMove move;
        OK(ur_game_new(rules, &seed, 1, &game));
        for (int turn = 0; ur_player_choose(players[turn % 3], game, NULL, &move) == UR_OK; turn++) {
            FAILS(UR_BAD_MOVE, ur_game_play_text(game, work->name, NULL));
            OK(ur_game_play(game, move, NULL));
            CHECK(detail_is("text", work->name));
        }
        OK(ur_game_to_record(game, work->records[seed], RECORD_SIZE, NULL));
        CHECK(strstr(work->records[seed], " home]\n") != NULL);
        ur_game_free(game);
    }
    return NULL;
}

int main(void) {
    static Work alone = {.name = "alone"}, together[THREADS];
    pthread_t threads[THREADS];
    UrTable *table;
    OK(ur_rules_parse("pieces=2", &rules));
    OK(ur_table_solve(rules, NULL, &table));
    OK(ur_player_new("level:3", &players[0]));
    OK(ur_player_new("expectimax:4", &players[1]));
    OK(ur_player_new("perfect", &players[2]));
    OK(ur_player_use_table(players[2], table));
    ur_table_free(table);

    play_games(&alone);
    for (int i = 0; i < THREADS; i++) {
        snprintf(together[i].name, sizeof together[i].name, "thread %d", i);
        CHECK(pthread_create(&threads[i], NULL, play_games, &together[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
        CHECK(memcmp(together[i].records, alone.records, sizeof alone.records) == 0);
    }
    for (int i = 0; i < 3; i++) ur_player_free(players[i]);
    return 0;
}
