/* NULL, short buffers and out-of-range values for jobs, players, matches and tables. */
#include <math.h>

#include "check.h"

static char text[64];
static UrPosition position;

static int refuse(void *context, const UrPosition *positions, size_t count, float *values) {
    (void)context, (void)positions, (void)count, (void)values;
    return 1;
}

static int not_a_number(void *context, const UrPosition *positions, size_t count, float *values) {
    (void)context, (void)positions;
    while (count) values[--count] = NAN;
    return 0;
}

static void jobs(void) {
    UrJob *job;
    NULL_ARGUMENT(ur_job_new(NULL));
    NULL_ARGUMENT(ur_job_set_threads(NULL, 1));
    NULL_ARGUMENT(ur_job_set_progress(NULL, NULL, NULL));
    OK(ur_job_new(&job));
    BAD_ARGUMENT(ur_job_set_threads(job, -1));
    OK(ur_job_set_progress(job, NULL, NULL));
    OK(ur_job_set_default(job));
    ur_job_free(job);
    OK(ur_job_set_default(NULL));
    ur_job_free(NULL);
}

static void evaluators(void) {
    const UrEvaluate faulty[] = {refuse, not_a_number};
    UrPlayer *player, *copy;
    UrAnalysis analysis;
    OK(ur_player_new("level:1", &player));
    NULL_ARGUMENT(ur_player_with_random_ties(NULL, &copy));
    NULL_ARGUMENT(ur_player_with_random_ties(player, NULL));
    BAD_ARGUMENT(ur_player_with_random_ties(player, &copy));
    ur_player_free(player);
    NULL_ARGUMENT(ur_player_new_with_evaluator(NULL, NULL, 1, UR_SCALE_UTILITY, 0, &player));
    NULL_ARGUMENT(ur_player_new_with_evaluator(refuse, NULL, 1, UR_SCALE_UTILITY, 0, NULL));
    BAD_ARGUMENT(ur_player_new_with_evaluator(refuse, NULL, 0, UR_SCALE_UTILITY, 0, &player));
    BAD_ARGUMENT(ur_player_new_with_evaluator(refuse, NULL, 257, UR_SCALE_UTILITY, 0, &player));
    BAD_ARGUMENT(ur_player_new_with_evaluator(refuse, NULL, 1, UR_SCALE_SCORE, 0, &player));
    BAD_ARGUMENT(ur_player_new_with_evaluator(refuse, NULL, 1, UR_SCALE_UTILITY, NAN, &player));
    for (int i = 0; i < 2; i++) {
        OK(ur_player_new_with_evaluator(faulty[i], NULL, 2, UR_SCALE_WIN_CHANCE, 0, &player));
        FAILS(UR_EVALUATOR_FAILED, ur_player_analyse(player, position, 1, 0, NULL, &analysis));
        OK(ur_player_with_random_ties(player, &copy));
        ur_player_free(player);
        FAILS(UR_EVALUATOR_FAILED, ur_player_analyse(copy, position, 1, 0, NULL, &analysis));
        ur_player_free(copy);
    }
}

static void players(const UrPlayer *player) {
    const UrPosition positions[] = {position, position}, forged[] = {position, 7};
    const uint8_t rolls[] = {1, 2}, wild[] = {1, 5};
    UrPlayer *other;
    UrAnalysis analyses[2];
    UrGame *waiting;
    UrMove move;
    uint64_t state;
    NULL_ARGUMENT(ur_player_new(NULL, &other));
    NULL_ARGUMENT(ur_player_new("random", NULL));
    FAILS(UR_BAD_PLAYER, ur_player_new("expectimax:33", &other));
    NULL_ARGUMENT(ur_player_clone(NULL, &other));
    NULL_ARGUMENT(ur_player_clone(player, NULL));
    NULL_ARGUMENT(ur_player_name(NULL, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_player_name, player);
    NULL_ARGUMENT(ur_player_random_state(NULL, &state));
    NULL_ARGUMENT(ur_player_random_state(player, NULL));
    NULL_ARGUMENT(ur_player_set_random_state(NULL, 0));
    ur_player_free(NULL);

    OK(ur_game_new_with_rolls(position, NULL, 0, &waiting));
    NULL_ARGUMENT(ur_player_choose(NULL, waiting, NULL, &move));
    NULL_ARGUMENT(ur_player_choose(player, NULL, NULL, &move));
    NULL_ARGUMENT(ur_player_choose(player, waiting, NULL, NULL));
    FAILS(UR_NO_ROLL, ur_player_choose(player, waiting, NULL, &move));
    NULL_ARGUMENT(ur_player_analyse_game(NULL, waiting, NULL, analyses));
    NULL_ARGUMENT(ur_player_analyse_game(player, NULL, NULL, analyses));
    NULL_ARGUMENT(ur_player_analyse_game(player, waiting, NULL, NULL));
    FAILS(UR_NO_ROLL, ur_player_analyse_game(player, waiting, NULL, analyses));
    ur_game_free(waiting);

    UrPosition never_zero;
    OK(ur_position_start(UR_MASTERS, &never_zero));
    BAD_ARGUMENT(ur_player_analyse(player, never_zero, 0, 0, NULL, analyses));
    BAD_ARGUMENT(ur_player_analyse_many(player, &never_zero, (const uint8_t[]){0}, 1, NULL, analyses));
    NULL_ARGUMENT(ur_player_analyse(NULL, position, 1, 0, NULL, analyses));
    NULL_ARGUMENT(ur_player_analyse(player, position, 1, 0, NULL, NULL));
    BAD_ARGUMENT(ur_player_analyse(player, position, 257, 0, NULL, analyses));
    FAILS(UR_BAD_POSITION, ur_player_analyse(player, 7, 1, 0, NULL, analyses));
    OK(ur_player_analyse(player, position, 1, UINT64_MAX, NULL, analyses));
    CHECK(analyses[0].count == 0);
    NULL_ARGUMENT(ur_player_analyse_many(NULL, positions, rolls, 2, NULL, analyses));
    NULL_ARGUMENT(ur_player_analyse_many(player, NULL, rolls, 2, NULL, analyses));
    NULL_ARGUMENT(ur_player_analyse_many(player, positions, NULL, 2, NULL, analyses));
    NULL_ARGUMENT(ur_player_analyse_many(player, positions, rolls, 2, NULL, NULL));
    BAD_ARGUMENT(ur_player_analyse_many(player, positions, rolls, SIZE_MAX, NULL, analyses));
    BAD_ARGUMENT(ur_player_analyse_many(player, positions, wild, 2, NULL, analyses));
    FAILS(UR_BAD_POSITION, ur_player_analyse_many(player, forged, rolls, 2, NULL, analyses));
    CHECK(detail_is("index", "1"));
    OK(ur_player_analyse_many(player, NULL, NULL, 0, NULL, NULL));
}

static void matches(const UrPlayer *player, const UrTable *tiny) {
    UrMatch *match;
    UrScore score;
    FAILS(UR_BAD_RULES, ur_match_new(0, 2, SEED("a"), &match));
    NULL_ARGUMENT(ur_match_new(UR_FINKEL, 2, NULL, 1, &match));
    NULL_ARGUMENT(ur_match_new(UR_FINKEL, 2, SEED("a"), NULL));
    NULL_ARGUMENT(ur_match_set_first_pair(NULL, 0));
    NULL_ARGUMENT(ur_match_adjust(NULL, tiny));
    NULL_ARGUMENT(ur_match_play(NULL, player, player, NULL, &score));
    OK(ur_match_new(UR_FINKEL, 2, SEED("a"), &match));
    NULL_ARGUMENT(ur_match_play(match, NULL, player, NULL, &score));
    NULL_ARGUMENT(ur_match_play(match, player, NULL, NULL, &score));
    NULL_ARGUMENT(ur_match_play(match, player, player, NULL, NULL));
    NULL_ARGUMENT(ur_match_adjust(match, NULL));
    OK(ur_match_adjust(match, tiny));
    FAILS(UR_UNSUPPORTED, ur_match_play(match, player, player, NULL, &score));
    OK(ur_match_set_first_pair(match, UINT64_MAX));
    BAD_ARGUMENT(ur_match_play(match, player, player, NULL, &score));
    ur_match_free(match);
    ur_match_free(NULL);

    memset(&score, 0xff, sizeof score);
    NULL_ARGUMENT(ur_score_merge(NULL, &score, &score));
    NULL_ARGUMENT(ur_score_merge(&score, NULL, &score));
    NULL_ARGUMENT(ur_score_merge(&score, &score, NULL));
    OK(ur_score_merge(&score, &score, &score));

    double low, high;
    NULL_ARGUMENT(ur_score_ci95(NULL, &low, &high));
    NULL_ARGUMENT(ur_score_ci95(&score, NULL, &high));
    NULL_ARGUMENT(ur_score_adjusted_ci95(&score, &low, NULL));
    OK(ur_score_ci95(&score, &low, &high));
    memset(&score, 0, sizeof score);
    OK(ur_score_ci95(&score, &low, &high));
    CHECK(low == 0 && high == 1);
    OK(ur_score_adjusted_ci95(&score, &low, &high));
    CHECK(isnan(low) && isnan(high));
}

static void tables(const UrPlayer *player, const UrTable *tiny) {
    const UrPosition forged = 7;
    UrTable *table;
    UrTableInfo info;
    int32_t flag;
    float chance;
    FAILS(UR_BAD_RULES, ur_table_solve(0, NULL, &table));
    NULL_ARGUMENT(ur_table_solve(UR_FINKEL, NULL, NULL));
    FAILS(UR_BAD_RULES, ur_table_open_cached(0, NULL, &table));
    NULL_ARGUMENT(ur_table_open_cached(UR_FINKEL, NULL, NULL));
    FAILS(UR_BAD_RULES, ur_table_is_cached(0, &flag));
    NULL_ARGUMENT(ur_table_is_cached(UR_FINKEL, NULL));
    TEXT_OUTPUT(ur_table_cache_path, UR_FINKEL);
    NULL_ARGUMENT(ur_table_open(NULL, 0, &table));
    NULL_ARGUMENT(ur_table_open("table", 0, NULL));
    FAILS(UR_IO, ur_table_open("no such file", 0, &table));
    NULL_ARGUMENT(ur_table_info(NULL, &info));
    NULL_ARGUMENT(ur_table_info(tiny, NULL));
    NULL_ARGUMENT(ur_table_path(NULL, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_table_path, tiny);
    NULL_ARGUMENT(ur_table_save(NULL, "table"));
    NULL_ARGUMENT(ur_table_save(tiny, NULL));
    NULL_ARGUMENT(ur_table_save_rgu(NULL, "table", NULL));
    NULL_ARGUMENT(ur_table_save_rgu(tiny, NULL, NULL));
    OK(ur_table_save(tiny, "table"));
    FAILS(UR_UNSUPPORTED, ur_table_open("table", UR_FINKEL, &table));
    NULL_ARGUMENT(ur_table_verify(NULL, NULL, NULL));
    NULL_ARGUMENT(ur_table_win_chances(NULL, &position, 1, &chance));
    NULL_ARGUMENT(ur_table_win_chances(tiny, NULL, 1, &chance));
    NULL_ARGUMENT(ur_table_win_chances(tiny, &position, 1, NULL));
    FAILS(UR_BAD_POSITION, ur_table_win_chances(tiny, &forged, 1, &chance));
    FAILS(UR_UNSUPPORTED, ur_table_win_chances(tiny, &position, 1, &chance));
    NULL_ARGUMENT(ur_player_needs_table(NULL, UR_FINKEL, &flag));
    NULL_ARGUMENT(ur_player_needs_table(player, UR_FINKEL, NULL));
    FAILS(UR_BAD_RULES, ur_player_needs_table(player, 0, &flag));
    NULL_ARGUMENT(ur_player_use_table(NULL, tiny));
    NULL_ARGUMENT(ur_player_use_table(player, NULL));
    ur_table_free(NULL);
}

int main(void) {
    UrPlayer *player;
    UrTable *tiny;
    UrRules one_piece;
    OK(ur_position_parse(UR_FINKEL, "2d1xx2/8/2l1xx2 l 6 0 6 0", &position));
    OK(ur_player_new("level:2", &player));
    OK(ur_rules_parse("pieces=1", &one_piece));
    OK(ur_table_solve(one_piece, NULL, &tiny));
    jobs();
    evaluators();
    players(player);
    matches(player, tiny);
    tables(player, tiny);
    ur_table_free(tiny);
    ur_player_free(player);
    return 0;
}
