/* Reviews and RoyalUr.net's JSON, used rightly and wrongly. */
#include <math.h>

#include "check.h"

static UrGame *finished_game(UrRules rules) {
    UrGame *game;
    UrMove moves[UR_MOVES_MAX];
    size_t count;
    OK(ur_game_new(rules, SEED("review"), &game));
    for (;;) {
        OK(ur_game_moves(game, moves, UR_MOVES_MAX, &count));
        if (count == 0) return game;
        OK(ur_game_play(game, moves[0], NULL));
    }
}

static int cancel(void *context, uint64_t done, uint64_t total) {
    (void)context, (void)done, (void)total;
    return 1;
}

static void check_figures(const UrReview *review) {
    UrReviewInfo info;
    UrReviewSide light, dark;
    OK(ur_review_info(review, &info));
    OK(ur_review_side(review, UR_LIGHT, &light));
    OK(ur_review_side(review, UR_DARK, &dark));
    CHECK(!info.estimated && info.light_chance_at_end == (info.outcome.winner == UR_LIGHT));
    CHECK(info.light_chance_at_start + light.luck - light.regret - dark.luck + dark.regret == info.light_chance_at_end);

    UrReviewTurn *turns = malloc(info.turns * sizeof *turns);
    uint32_t decisions = 0;
    OK(ur_review_turns(review, turns, info.turns, NULL));
    for (uint32_t index = 0; index < info.turns; index++) {
        const UrReviewTurn *turn = &turns[index];
        CHECK(turn->number == index + 1 && (turn->grade == UR_NONE) == (turn->candidate_count < 2));
        CHECK((turn->regret == 0) == (turn->played.from == turn->best.from));
        CHECK((turn->fortune > 0) == (turn->luck >= 0.04));
        decisions += turn->candidate_count > 1;
    }
    CHECK(decisions > 0 && decisions == light.decisions + dark.decisions);
    CHECK(turns[dark.decisive_turns[0] - 1].side == UR_DARK);
    free(turns);
}

static void misuse_review(UrReview *review) {
    UrReviewSide side;
    UrReviewInfo info;
    char text[32];
    size_t size;
    NULL_ARGUMENT(ur_review_info(NULL, &info));
    NULL_ARGUMENT(ur_review_info(review, NULL));
    NULL_ARGUMENT(ur_review_side(NULL, UR_LIGHT, &side));
    NULL_ARGUMENT(ur_review_side(review, UR_LIGHT, NULL));
    BAD_ARGUMENT(ur_review_side(review, 2, &side));
    BAD_ARGUMENT(ur_review_side(review, -1, &side));
    NULL_ARGUMENT(ur_review_turns(NULL, NULL, 0, &size));
    LIST_OUTPUT(UrReviewTurn, ur_review_turns, review);

    NULL_ARGUMENT(ur_review_set_title(NULL, "title"));
    NULL_ARGUMENT(ur_review_set_title(review, NULL));
    FAILS(UR_BAD_UTF8, ur_review_set_title(review, "\xff"));
    OK(ur_review_set_title(review, "Final"));
    const char *starts[] = {"Final\n", "Final\n", "{\"", "<!DOCTYPE", "<div"};
    for (int form = UR_REVIEW_TEXT; form <= UR_REVIEW_HTML_FRAGMENT; form++) {
        TEXT_OUTPUT(ur_review_format, review, form);
        FAILS(UR_SHORT_BUFFER, ur_review_format(review, form, text, sizeof text, NULL));
        CHECK(strncmp(text, starts[form], strlen(starts[form])) == 0);
    }
    NULL_ARGUMENT(ur_review_format(NULL, UR_REVIEW_TEXT, NULL, 0, &size));
    BAD_ARGUMENT(ur_review_format(review, -1, NULL, 0, &size));
    BAD_ARGUMENT(ur_review_format(review, UR_REVIEW_HTML_FRAGMENT + 1, NULL, 0, &size));

    TEXT_OUTPUT(ur_grade_name, UR_GRADE_BEST);
    OK(ur_grade_name(UR_GRADE_VERY_BAD, text, sizeof text, NULL));
    CHECK(strcmp(text, "very_bad") == 0);
    BAD_ARGUMENT(ur_grade_name(UR_NONE, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_grade_name(UR_GRADES, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_fortune_name, 2);
    OK(ur_fortune_name(-2, text, sizeof text, NULL));
    CHECK(strcmp(text, "very_unlucky") == 0);
    BAD_ARGUMENT(ur_fortune_name(3, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_fortune_name(INT32_MIN, text, sizeof text, NULL));
}

static void misuse_json(const UrGame *game) {
    UrGame *other;
    UrGameState before, after;
    UrRules rules;
    size_t length;
    char dropped[64];
    TEXT_OUTPUT(ur_game_state_json, game);
    NULL_ARGUMENT(ur_game_state_json(NULL, NULL, 0, &length));
    NULL_ARGUMENT(ur_picture_from_game(game, NULL));
    UrPicture *picture;
    NULL_ARGUMENT(ur_picture_from_game_at(game, 0, NULL));
    BAD_ARGUMENT(ur_picture_from_game_at(game, UINT64_MAX, &picture));
    TEXT_OUTPUT(ur_game_to_json, game);
    TEXT_OUTPUT(ur_game_dropped_by_json, game);
    NULL_ARGUMENT(ur_game_to_json(NULL, NULL, 0, &length));
    NULL_ARGUMENT(ur_game_dropped_by_json(NULL, NULL, 0, &length));
    OK(ur_game_dropped_by_json(game, dropped, sizeof dropped, NULL));
    CHECK(strcmp(dropped, "seed, dice faces, opening throws") == 0);

    OK(ur_game_to_json(game, NULL, 0, &length));
    char *json = malloc(length + 1);
    OK(ur_game_to_json(game, json, length + 1, NULL));
    FAILS(UR_BAD_RECORD, ur_game_from_bytes((const uint8_t *)json, length / 2, &other));
    OK(ur_game_from_bytes((const uint8_t *)json, length, &other));
    OK(ur_game_state(game, &before));
    OK(ur_game_state(other, &after));
    CHECK(before.position == after.position && before.ply == after.ply);
    ur_game_free(other);
    free(json);

    OK(ur_rules_parse("dice=3", &rules));
    OK(ur_game_new(rules, SEED("review"), &other));
    FAILS(UR_UNSUPPORTED, ur_game_to_json(other, NULL, 0, &length));
    ur_game_free(other);
}

int main(void) {
    UrRules rules, other_rules;
    UrTable *table;
    UrReview *review;
    UrReviewSide side;
    UrGame *unplayed;
    UrJob *job;
    OK(ur_rules_parse("pieces=2", &rules));
    OK(ur_rules_parse("pieces=1", &other_rules));
    OK(ur_table_solve(rules, NULL, &table));
    OK(ur_job_new(&job));
    OK(ur_job_set_progress(job, cancel, NULL));
    UrGame *game = finished_game(rules), *other = finished_game(other_rules);

    NULL_ARGUMENT(ur_review_new(NULL, table, NULL, &review));
    NULL_ARGUMENT(ur_review_new(game, table, NULL, NULL));
    CHECK(ur_review_new(game, NULL, NULL, &review) != UR_OK);
    FAILS(UR_UNSUPPORTED, ur_review_new(other, table, NULL, &review));
    FAILS(UR_CANCELLED, ur_review_new(game, table, job, &review));
    misuse_json(game);

    OK(ur_game_new(rules, SEED("review"), &unplayed));
    OK(ur_review_new(unplayed, table, NULL, &review));
    OK(ur_review_side(review, UR_DARK, &side));
    CHECK(side.decisions == 0 && isnan(side.error_rate) && isnan(side.best_share));
    ur_review_free(review);

    /* A review outlives its game and its table. */
    OK(ur_review_new(game, table, NULL, &review));
    ur_game_free(game);
    ur_table_free(table);
    check_figures(review);
    misuse_review(review);

    ur_review_free(review);
    ur_review_free(NULL);
    ur_game_free(unplayed);
    ur_game_free(other);
    ur_job_free(job);
    return 0;
}
