/* Batches and environments: one good call of each function, then NULL and out-of-range values. */
#include "check.h"

enum { N = 2 };

static UrPosition positions[N];
static uint8_t rolls[N];
static const UrPosition bad_positions[N] = {0, 1};
static const uint8_t bad_rolls[N] = {1, 5};

/* The rows are on the heap, where the sanitizers see one byte too many. */
#define PER_POSITION(function, type, width)                       \
    do {                                                          \
        type *rows = malloc(N * (width) * sizeof(type));          \
        OK(function(positions, N, rows));                         \
        OK(function(NULL, 0, NULL));                              \
        NULL_ARGUMENT(function(NULL, N, rows));                   \
        NULL_ARGUMENT(function(positions, N, NULL));              \
        BAD_ARGUMENT(function(positions, SIZE_MAX, rows));        \
        FAILS(UR_BAD_POSITION, function(bad_positions, N, rows)); \
        CHECK(detail_is("index", "0"));                           \
        free(rows);                                               \
    } while (0)

#define PER_DECISION(function, type, width)                              \
    do {                                                                 \
        type *rows = malloc(N * (width) * sizeof(type));                 \
        OK(function(positions, rolls, N, rows));                         \
        OK(function(NULL, NULL, 0, NULL));                               \
        NULL_ARGUMENT(function(NULL, rolls, N, rows));                   \
        NULL_ARGUMENT(function(positions, NULL, N, rows));               \
        NULL_ARGUMENT(function(positions, rolls, N, NULL));              \
        BAD_ARGUMENT(function(positions, rolls, SIZE_MAX, rows));        \
        FAILS(UR_BAD_POSITION, function(bad_positions, rolls, N, rows)); \
        BAD_ARGUMENT(function(positions, bad_rolls, N, rows));           \
        CHECK(detail_is("index", "1"));                                  \
        free(rows);                                                      \
    } while (0)

static void encodings(void) {
    NULL_ARGUMENT(ur_batch_sample(UR_FINKEL, NULL, 1, N, positions, rolls));
    NULL_ARGUMENT(ur_batch_sample(UR_FINKEL, SEED("a"), N, NULL, rolls));
    NULL_ARGUMENT(ur_batch_sample(UR_FINKEL, SEED("a"), N, positions, NULL));
    BAD_ARGUMENT(ur_batch_sample(UR_FINKEL, SEED(""), N, positions, rolls));
    FAILS(UR_BAD_RULES, ur_batch_sample(0, SEED("a"), N, positions, rolls));
    OK(ur_batch_sample(UR_FINKEL, SEED("a"), N, positions, rolls));

    PER_POSITION(ur_batch_to_boards, UrBoard, 1);
    PER_POSITION(ur_batch_rules, UrRules, 1);
    PER_POSITION(ur_batch_sides, int8_t, 1);
    PER_POSITION(ur_batch_winners, int8_t, 1);
    PER_POSITION(ur_batch_steps, uint8_t, 2 * UR_STEPS);
    PER_POSITION(ur_batch_planes, float, UR_PLANES * 3 * 8);
    PER_DECISION(ur_batch_action_masks, uint8_t, UR_ACTIONS);
    PER_DECISION(ur_batch_successors, UrPosition, UR_ACTIONS);
    PER_DECISION(ur_batch_observations, uint8_t, UR_OBSERVATION);
}

static void moves_of_actions(void) {
    const uint8_t twos[N] = {2, 2}, entering[N] = {0, 0}, from_empty[N] = {0, 3}, from_home[N] = {0, 15};
    UrPosition starts[N];
    UrMove moves[N];
    OK(ur_position_start(UR_FINKEL, &starts[0]));
    starts[1] = starts[0];
    OK(ur_batch_moves(UR_FINKEL, starts, twos, entering, N, moves));
    CHECK(moves[1].from == UR_HAND && moves[1].to_step == 2);
    OK(ur_batch_moves(UR_FINKEL, NULL, NULL, NULL, 0, NULL));
    NULL_ARGUMENT(ur_batch_moves(UR_FINKEL, NULL, twos, entering, N, moves));
    NULL_ARGUMENT(ur_batch_moves(UR_FINKEL, starts, NULL, entering, N, moves));
    NULL_ARGUMENT(ur_batch_moves(UR_FINKEL, starts, twos, NULL, N, moves));
    NULL_ARGUMENT(ur_batch_moves(UR_FINKEL, starts, twos, entering, N, NULL));
    FAILS(UR_BAD_RULES, ur_batch_moves(0, starts, twos, entering, N, moves));
    FAILS(UR_BAD_POSITION, ur_batch_moves(UR_FINKEL, bad_positions, twos, entering, N, moves));
    BAD_ARGUMENT(ur_batch_moves(UR_MASTERS, starts, twos, entering, N, moves));
    BAD_ARGUMENT(ur_batch_moves(UR_FINKEL, starts, bad_rolls, entering, N, moves));
    BAD_ARGUMENT(ur_batch_moves(UR_FINKEL, starts, twos, from_home, N, moves));
    FAILS(UR_NO_PIECE, ur_batch_moves(UR_FINKEL, starts, twos, from_empty, N, moves));
    CHECK(detail_is("index", "1"));
}

static void boards(void) {
    UrBoard rows[N];
    UrPosition back[N];
    OK(ur_batch_to_boards(positions, N, rows));
    OK(ur_batch_from_boards(UR_FINKEL, rows, N, back));
    CHECK(memcmp(back, positions, sizeof back) == 0);
    NULL_ARGUMENT(ur_batch_from_boards(UR_FINKEL, NULL, N, back));
    NULL_ARGUMENT(ur_batch_from_boards(UR_FINKEL, rows, N, NULL));
    FAILS(UR_BAD_RULES, ur_batch_from_boards(0, rows, N, back));
    FAILS(UR_BAD_POSITION, ur_batch_from_boards(UR_BLITZ, rows, N, back));
    rows[1].squares[0] = 3;
    BAD_ARGUMENT(ur_batch_from_boards(UR_FINKEL, rows, N, back));
}

static void values(const UrPlayer *player) {
    UrActionValues rows[N];
    OK(ur_batch_action_values(player, positions, rolls, N, NULL, rows));
    CHECK(rows[0].best == 0 && rows[0].values[0] == rolls[0]);
    NULL_ARGUMENT(ur_batch_action_values(NULL, positions, rolls, N, NULL, rows));
    NULL_ARGUMENT(ur_batch_action_values(player, NULL, rolls, N, NULL, rows));
    NULL_ARGUMENT(ur_batch_action_values(player, positions, NULL, N, NULL, rows));
    NULL_ARGUMENT(ur_batch_action_values(player, positions, rolls, N, NULL, NULL));
    BAD_ARGUMENT(ur_batch_action_values(player, positions, bad_rolls, N, NULL, rows));
}

static UrEnvironment *new_environment(void) {
    const uint8_t *seeds[N] = {(const uint8_t *)"a", (const uint8_t *)"b"}, *no_seeds[N] = {NULL, NULL};
    const size_t lengths[N] = {1, 1};
    UrEnvironment *games = NULL;
    NULL_ARGUMENT(ur_environment_new(UR_FINKEL, UR_NONE, NULL, lengths, N, &games));
    NULL_ARGUMENT(ur_environment_new(UR_FINKEL, UR_NONE, no_seeds, lengths, N, &games));
    NULL_ARGUMENT(ur_environment_new(UR_FINKEL, UR_NONE, seeds, NULL, N, &games));
    NULL_ARGUMENT(ur_environment_new(UR_FINKEL, UR_NONE, seeds, lengths, N, NULL));
    BAD_ARGUMENT(ur_environment_new(UR_FINKEL, 2, seeds, lengths, N, &games));
    BAD_ARGUMENT(ur_environment_new(UR_FINKEL, UR_NONE, seeds, lengths, 0, &games));
    BAD_ARGUMENT(ur_environment_new(UR_FINKEL, UR_NONE, seeds, lengths, UR_ENVIRONMENT_GAMES_MAX + 1, &games));
    FAILS(UR_BAD_RULES, ur_environment_new(0, UR_NONE, seeds, lengths, N, &games));
    OK(ur_environment_new(UR_FINKEL, UR_DARK, seeds, lengths, N, &games));
    return games;
}

static void environment(const UrPlayer *opponent) {
    UrEnvironment *games = new_environment();
    const int64_t actions[N] = {0, 16}, bad_actions[N] = {0, UR_ACTIONS};
    uint64_t words[N * UR_ENVIRONMENT_STATE_WORDS];
    uint8_t stages[N];
    float rewards[N];

    const UrPosition nowhere[N] = {0};
    NULL_ARGUMENT(ur_environment_reset_at(NULL, nowhere, N));
    NULL_ARGUMENT(ur_environment_reset_at(games, NULL, N));
    BAD_ARGUMENT(ur_environment_reset_at(games, nowhere, N + 1));
    FAILS(UR_BAD_POSITION, ur_environment_reset_at(games, nowhere, N));
    NULL_ARGUMENT(ur_environment_reset(NULL, opponent, NULL));
    OK(ur_environment_reset(games, opponent, NULL));
    NULL_ARGUMENT(ur_environment_state(NULL, N, words));
    NULL_ARGUMENT(ur_environment_state(games, N, NULL));
    BAD_ARGUMENT(ur_environment_state(games, N - 1, words));
    OK(ur_environment_state(games, N, words));

    NULL_ARGUMENT(ur_environment_step(NULL, actions, N, opponent, NULL));
    NULL_ARGUMENT(ur_environment_step(games, NULL, N, opponent, NULL));
    BAD_ARGUMENT(ur_environment_step(games, actions, N + 1, opponent, NULL));
    BAD_ARGUMENT(ur_environment_step(games, bad_actions, N, opponent, NULL));
    OK(ur_environment_step(games, actions, N, opponent, NULL));

    NULL_ARGUMENT(ur_environment_observe(NULL, N, positions, rolls, rewards, stages));
    NULL_ARGUMENT(ur_environment_observe(games, N, NULL, rolls, rewards, stages));
    NULL_ARGUMENT(ur_environment_observe(games, N, positions, NULL, rewards, stages));
    NULL_ARGUMENT(ur_environment_observe(games, N, positions, rolls, NULL, stages));
    NULL_ARGUMENT(ur_environment_observe(games, N, positions, rolls, rewards, NULL));
    BAD_ARGUMENT(ur_environment_observe(games, N - 1, positions, rolls, rewards, stages));
    OK(ur_environment_observe(games, N, positions, rolls, rewards, stages));
    CHECK(stages[0] == UR_STAGE_PLAYING && stages[1] == UR_STAGE_FORFEITED && rewards[1] == -1);

    uint8_t seen[N * UR_OBSERVATION], legal[N * UR_ACTIONS];
    int8_t seats[N];
    NULL_ARGUMENT(ur_environment_encode(NULL, N, seen, legal, seats));
    NULL_ARGUMENT(ur_environment_encode(games, N, NULL, legal, seats));
    NULL_ARGUMENT(ur_environment_encode(games, N, seen, NULL, seats));
    NULL_ARGUMENT(ur_environment_encode(games, N, seen, legal, NULL));
    BAD_ARGUMENT(ur_environment_encode(games, N - 1, seen, legal, seats));
    OK(ur_environment_encode(games, N, seen, legal, seats));
    CHECK(seats[0] == UR_DARK && seen[2 * UR_STEPS + rolls[0]] == 1);
    /* The second game has ended, so it allows the one action that keeps its mask from being empty. */
    CHECK(legal[UR_ACTIONS] == 1 && memchr(&legal[UR_ACTIONS + 1], 1, UR_ACTIONS - 1) == NULL);

    NULL_ARGUMENT(ur_environment_restore(NULL, N, words));
    NULL_ARGUMENT(ur_environment_restore(games, N, NULL));
    BAD_ARGUMENT(ur_environment_restore(games, N + 1, words));
    OK(ur_environment_restore(games, N, words));
    words[UR_ENVIRONMENT_STATE_WORDS - 1] = 99;
    BAD_ARGUMENT(ur_environment_restore(games, N, words));
    OK(ur_environment_observe(games, N, positions, rolls, rewards, stages));
    CHECK(stages[1] == UR_STAGE_PLAYING);

    ur_environment_free(games);
    ur_environment_free(NULL);
}

int main(void) {
    UrPlayer *player = NULL;
    OK(ur_player_new("expectimax:1", &player));
    encodings();
    moves_of_actions();
    boards();
    values(player);
    environment(player);
    ur_player_free(player);
    return 0;
}
