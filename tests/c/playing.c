/* What a C program does with the library: games, records, analysis, its own evaluator, matches and tables. */
#include <math.h>

#include "check.h"

static void a_game_on_a_real_board(void) {
    UrPosition start;
    UrGame *game, *loaded;
    UrGameState state;
    UrMove played;
    char record[256];
    int32_t changed;
    OK(ur_position_start(UR_FINKEL, &start));
    OK(ur_game_new_with_rolls(start, NULL, 0, &game));
    FAILS(UR_NO_ROLL, ur_game_play_text(game, "hand-a1", NULL));
    OK(ur_game_add_roll(game, (UrCast){.roll = 0}));
    OK(ur_game_add_roll(game, (UrCast){.roll = 3}));
    OK(ur_game_withdraw_roll(game, &changed));
    OK(ur_game_add_roll(game, (UrCast){.roll = 4, .dice = 4, .faces = 15}));
    FAILS(UR_WRONG_DISTANCE, ur_game_play_text(game, "hand-b3", NULL));
    CHECK(changed && detail_is("from", "hand") && detail_is("to", "b3") && detail_is("roll", "4"));
    OK(ur_game_play_text(game, "HAND-A3", &played));
    CHECK(played.side == UR_DARK && played.to_step == 4 && played.rosette && !played.captures);
    OK(ur_game_resign(game, UR_LIGHT));

    OK(ur_game_save(game, "a game é"));
    OK(ur_game_load("a game é", &loaded));
    OK(ur_game_to_record(loaded, record, sizeof record, NULL));
    CHECK(!strcmp(record, "[rules finkel]\n[first light]\n1. l 0: -\n2. d 4 1111: hand-a3\n[result dark resign]\n"));
    OK(ur_game_state(loaded, &state));
    CHECK(state.side == UR_NONE && state.ply == 2 && state.outcome.how == UR_BY_RESIGN && state.outcome.winner == UR_DARK);
    ur_game_free(game);
    ur_game_free(loaded);
}

/* The dataset's own leaf utility, written from outside. */
static int steps_ahead(void *calls, const UrPosition *positions, size_t count, float *values) {
    ++*(int *)calls;
    for (size_t i = 0; i < count; i++) {
        UrBoard board;
        OK(ur_position_board(positions[i], &board));
        int32_t steps[2] = {16 * board.home[0], 16 * board.home[1]}, step;
        for (int square = 0; square < UR_SQUARES; square++) {
            if (!board.squares[square]) continue;
            OK(ur_route_step(UR_ROUTE_SHORT, board.squares[square] - 1, square, &step));
            steps[board.squares[square] - 1] += step;
        }
        values[i] = (float)(steps[board.side] - steps[!board.side]);
    }
    return 0;
}

static void ranking_moves(void) {
    UrPosition even;
    UrPlayer *deep, *shallow, *own;
    UrAnalysis expected, found;
    int calls = 0;
    OK(ur_position_parse(UR_FINKEL, "2d1xx2/8/2l1xx2 l 6 0 6 0", &even));
    OK(ur_player_new("expectimax:8", &deep));
    OK(ur_player_analyse(deep, even, 1, 0, NULL, &found));
    CHECK(found.count == 2 && found.scale == UR_SCALE_UTILITY && found.effort.depth == UR_NONE);
    CHECK(found.moves[0].from == UR_HAND && found.values[0] == -0.15874124f);

    OK(ur_player_new("expectimax:3", &shallow));
    OK(ur_player_new_with_evaluator(steps_ahead, &calls, 3, UR_SCALE_UTILITY, 0, &own));
    OK(ur_player_analyse(shallow, even, 1, 0, NULL, &expected));
    OK(ur_player_analyse(own, even, 1, 0, NULL, &found));
    CHECK(calls > 0 && found.values[0] == expected.values[0] && found.values[1] == expected.values[1]);
    ur_player_free(deep);
    ur_player_free(shallow);
    ur_player_free(own);
}

static int cancel(void *calls, uint64_t done, uint64_t total) {
    CHECK(done <= total);
    return ++*(int *)calls;
}

static UrScore play(UrRules rules, uint64_t first_pair, uint64_t games, const UrPlayer *a, const UrTable *table) {
    UrMatch *match;
    UrPlayer *random;
    UrScore score;
    OK(ur_player_new("random", &random));
    OK(ur_match_new(rules, games, SEED("1"), &match));
    OK(ur_match_set_first_pair(match, first_pair));
    OK(ur_match_adjust(match, table));
    OK(ur_match_play(match, a, random, NULL, &score));
    ur_match_free(match);
    ur_player_free(random);
    return score;
}

static void perfect_play(void) {
    UrRules rules;
    UrTable *table;
    UrTableInfo info;
    UrPlayer *perfect;
    UrPosition start;
    UrJob *job;
    int32_t flag;
    int calls = 0;
    float chance;
    OK(ur_rules_parse("pieces=2", &rules));
    OK(ur_job_new(&job));
    OK(ur_job_set_progress(job, cancel, &calls));
    FAILS(UR_CANCELLED, ur_table_solve(rules, job, &table));
    CHECK(calls == 1);
    ur_job_free(job);

    OK(ur_player_new("perfect", &perfect));
    OK(ur_player_needs_table(perfect, rules, &flag));
    CHECK(flag);
    OK(ur_table_open_cached(rules, NULL, &table));
    OK(ur_player_use_table(perfect, table));
    OK(ur_table_is_cached(rules, &flag));
    OK(ur_table_info(table, &info));
    OK(ur_position_start(rules, &start));
    OK(ur_table_win_chances(table, &start, 1, &chance));
    CHECK(flag && info.positions == 12990 && fabs(info.first_mover_wins - 0.51858) < 2e-5 && fabs(chance - 0.51858) < 3e-5);

    UrScore whole = play(rules, 0, 100, perfect, table), half = play(rules, 0, 40, perfect, table);
    UrScore rest = play(rules, 20, 60, perfect, table);
    OK(ur_score_merge(&half, &rest, &half));
    CHECK(memcmp(&half, &whole, sizeof whole) == 0);
    CHECK(whole.mean_regret[0] == 0 && whole.adjusted_win_rate - whole.adjusted_ci95 > 0.5);
    ur_table_free(table);
    ur_player_free(perfect);
}

int main(void) {
    a_game_on_a_real_board();
    ranking_moves();
    perfect_play();
    return 0;
}
