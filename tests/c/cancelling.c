/* A thread's default job can cancel the long calls that take no job. */
#include <schnapsen.h>

#include "check.h"

enum { COUNT = 40000 };

static UrPosition positions[COUNT];
static uint8_t rolls[COUNT], masks[COUNT][UR_ACTIONS];
static float values[COUNT];

/* A callback may make calls of its own, and they do not come back to it. */
static int cancel(void *calls, uint64_t done, uint64_t total) {
    static int8_t sides[COUNT];
    (void)done;
    (void)total;
    ++*(int *)calls;
    OK(ur_batch_sides(positions, COUNT, sides));
    return 1;
}

int main(void) {
    const uint8_t cards[UR_SCHNAPSEN_SEED_BYTES] = {1};
    int calls = 0;
    uint64_t count;
    UrJob *job;
    UrBoard board;
    UrNetwork *network;
    UrPlayer *deep;
    UrAnalysis analysis;
    UrSchnapsenGame *game;
    UrSchnapsenView *view;
    UrSchnapsenPlayer *sampler;
    UrSchnapsenMove move;
    OK(ur_batch_sample(UR_FINKEL, SEED("a"), COUNT, positions, rolls));
    OK(ur_board_parse("4xx2/8/4xx2 l 7 0 7 0", &board));
    OK(ur_network_embedded(UR_FINKEL, &network));
    OK(ur_player_new("expectimax:32", &deep));
    OK(ur_schnapsen_game_new(UR_SCHNAPSEN_VARIANT_SIXTYSIX, 0, cards, sizeof cards, 0, &game));
    OK(ur_schnapsen_game_view(game, 1, &view));
    OK(ur_schnapsen_player_new("sampler:3,samples=1000000,depth=6,budget=1000000000", &sampler));

    OK(ur_job_new(&job));
    OK(ur_job_set_progress(job, cancel, &calls));
    OK(ur_job_set_default(job));
    ur_job_free(job);
    FAILS(UR_CANCELLED, ur_batch_sample(UR_FINKEL, SEED("a"), COUNT, positions, rolls));
    FAILS(UR_CANCELLED, ur_batch_action_masks(positions, rolls, COUNT, masks[0]));
    FAILS(UR_CANCELLED, ur_network_evaluate(network, positions, COUNT, values));
    FAILS(UR_CANCELLED, ur_board_walk(&board, UR_FINKEL, 20, &count));
    FAILS(UR_CANCELLED, ur_schnapsen_player_choose(sampler, view, &move));
    FAILS(UR_CANCELLED, ur_player_analyse(deep, positions[20], rolls[20], 0, NULL, &analysis));
    CHECK(calls == 6);

    OK(ur_job_set_default(NULL));
    OK(ur_batch_action_masks(positions, rolls, COUNT, masks[0]));
    ur_schnapsen_player_free(sampler);
    ur_schnapsen_view_free(view);
    ur_schnapsen_game_free(game);
    ur_player_free(deep);
    ur_network_free(network);
    return 0;
}
