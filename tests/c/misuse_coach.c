/* Explanations, puzzles and progress, used rightly and wrongly. */
#include "check.h"

static UrPosition position;

static void explanations(const UrExplanation *explanation) {
    UrExplainedMove move = {.size = sizeof move};
    UrReason reason = {.size = sizeof reason};
    size_t size;
    OK(ur_explanation_move(explanation, 0, &move));
    const size_t last = move.move_count - 1;
    CHECK(move.regret == 0 && move.grade == UR_GRADE_BEST && last > 0);
    OK(ur_explanation_move(explanation, last, &move));
    CHECK(move.regret > 0.03 && move.reason_count > 0);
    OK(ur_explanation_reason(explanation, last, 0, &reason));
    CHECK(strlen(reason.code) > 0 && strlen(reason.text) > strlen("wins"));
    BAD_ARGUMENT(ur_explanation_reason(explanation, last, move.reason_count, &reason));
    BAD_ARGUMENT(ur_explanation_reason(explanation, last + 1, 0, &reason));
    NULL_ARGUMENT(ur_explanation_reason(NULL, 0, 0, &reason));
    NULL_ARGUMENT(ur_explanation_reason(explanation, 0, 0, NULL));
    BAD_ARGUMENT(ur_explanation_move(explanation, last + 1, &move));
    NULL_ARGUMENT(ur_explanation_move(NULL, 0, &move));
    NULL_ARGUMENT(ur_explanation_move(explanation, 0, NULL));
    TEXT_OUTPUT(ur_explanation_words, explanation, last, UR_WORDS_WHY);
    TEXT_OUTPUT(ur_explanation_words, explanation, last, UR_WORDS_VERDICT);
    BAD_ARGUMENT(ur_explanation_words(explanation, 0, 2, NULL, 0, &size));
    BAD_ARGUMENT(ur_explanation_words(explanation, SIZE_MAX, UR_WORDS_WHY, NULL, 0, &size));
    NULL_ARGUMENT(ur_explanation_words(NULL, 0, UR_WORDS_WHY, NULL, 0, &size));
    TEXT_OUTPUT(ur_explanation_format, explanation, UR_COACH_TEXT);
    TEXT_OUTPUT(ur_explanation_format, explanation, UR_COACH_JSON);
    BAD_ARGUMENT(ur_explanation_format(explanation, -1, NULL, 0, &size));
    NULL_ARGUMENT(ur_explanation_format(NULL, UR_COACH_TEXT, NULL, 0, &size));
}

static void explaining(const UrResolver *resolver) {
    UrExplanation *explanation;
    UrExplainedMove move = {.size = sizeof move};
    NULL_ARGUMENT(ur_resolver_explain(NULL, position, 2, NULL, &explanation));
    NULL_ARGUMENT(ur_resolver_explain(resolver, position, 2, NULL, NULL));
    FAILS(UR_BAD_POSITION, ur_resolver_explain(resolver, 0, 2, NULL, &explanation));
    CHECK(ur_resolver_explain(resolver, position, 5, NULL, &explanation) != UR_OK);
    OK(ur_resolver_explain(resolver, position, 0, NULL, &explanation));
    BAD_ARGUMENT(ur_explanation_move(explanation, 0, &move));
    ur_explanation_free(explanation);
    ur_explanation_free(NULL);
}

static void puzzles(const UrResolver *resolver) {
    UrPuzzles *all;
    UrPuzzle *puzzle, *same;
    UrPuzzleInfo info = {.size = sizeof info}, again = info;
    UrExplanation *explanation;
    size_t size;
    NULL_ARGUMENT(ur_puzzles_new(NULL, UR_FINKEL, SEED("1"), "", "", NULL, &all));
    NULL_ARGUMENT(ur_puzzles_new(resolver, UR_FINKEL, SEED("1"), NULL, "", NULL, &all));
    NULL_ARGUMENT(ur_puzzles_new(resolver, UR_FINKEL, SEED("1"), "", "", NULL, NULL));
    FAILS(UR_BAD_RULES, ur_puzzles_new(resolver, 0, SEED("1"), "", "", NULL, &all));
    BAD_ARGUMENT(ur_puzzles_new(resolver, UR_FINKEL, SEED("1"), "luck", "", NULL, &all));
    BAD_ARGUMENT(ur_puzzles_new(resolver, UR_FINKEL, SEED("1"), "", "expert", NULL, &all));
    OK(ur_puzzles_new(resolver, UR_FINKEL, SEED("1"), "capture", "easy", NULL, &all));
    NULL_ARGUMENT(ur_puzzles_next(NULL, NULL, &puzzle));
    NULL_ARGUMENT(ur_puzzles_next(all, NULL, NULL));
    OK(ur_puzzles_next(all, NULL, &puzzle));
    ur_puzzles_free(all);
    ur_puzzles_free(NULL);

    OK(ur_puzzle_info(puzzle, &info));
    CHECK(info.margin >= 0.03 && strcmp(info.theme, "capture") == 0 && strcmp(info.difficulty, "easy") == 0);
    NULL_ARGUMENT(ur_puzzle_info(NULL, &info));
    NULL_ARGUMENT(ur_puzzle_info(puzzle, NULL));
    OK(ur_puzzle_new(resolver, info.position, info.roll, NULL, &same));
    OK(ur_puzzle_info(same, &again));
    CHECK(again.margin == info.margin && again.best.from == info.best.from);
    ur_puzzle_free(same);
    BAD_ARGUMENT(ur_puzzle_new(resolver, position, 2, NULL, &same));
    NULL_ARGUMENT(ur_puzzle_new(NULL, info.position, info.roll, NULL, &same));
    TEXT_OUTPUT(ur_puzzle_json, puzzle);
    NULL_ARGUMENT(ur_puzzle_json(NULL, NULL, 0, &size));
    NULL_ARGUMENT(ur_puzzle_explanation(NULL, &explanation));
    NULL_ARGUMENT(ur_puzzle_explanation(puzzle, NULL));
    OK(ur_puzzle_explanation(puzzle, &explanation));
    ur_puzzle_free(puzzle);
    ur_puzzle_free(NULL);
    explanations(explanation);
    ur_explanation_free(explanation);
}

static void progress(const UrResolver *resolver) {
    UrGame *game;
    UrReview *review;
    UrReviewPlay play = {.size = sizeof play};
    UrMove moves[UR_MOVES_MAX];
    size_t count, explained = 0;
    OK(ur_game_new(UR_FINKEL, SEED("coach"), &game));
    for (int turn = 0; turn < 30; turn++) {
        OK(ur_game_moves(game, moves, UR_MOVES_MAX, &count));
        OK(ur_game_play(game, moves[count - 1], NULL));
    }
    OK(ur_resolver_review(resolver, game, NULL, &review));
    ur_game_free(game);
    OK(ur_review_play(review, UR_DARK, &play));
    CHECK(play.accuracy < 1 && play.rolls[2] > 0);
    BAD_ARGUMENT(ur_review_play(review, 2, &play));
    NULL_ARGUMENT(ur_review_play(NULL, UR_DARK, &play));
    NULL_ARGUMENT(ur_review_play(review, UR_DARK, NULL));
    for (size_t index = 0; index < 30; index++) {
        OK(ur_review_why(review, index, NULL, 0, &count));
        explained += count > 0;
    }
    CHECK(explained > 0 && explained < 30);
    TEXT_OUTPUT(ur_review_story, review);
    NULL_ARGUMENT(ur_review_story(NULL, NULL, 0, &count));
    BAD_ARGUMENT(ur_review_why(review, 1000, NULL, 0, &count));
    NULL_ARGUMENT(ur_review_why(NULL, 0, NULL, 0, &count));

    const UrReview *const reviews[] = {review, review, NULL};
    const uint8_t sides[] = {UR_LIGHT, UR_DARK, 2};
    TEXT_OUTPUT(ur_stats_format, reviews, sides, 2, UR_COACH_TEXT);
    TEXT_OUTPUT(ur_stats_format, NULL, NULL, 0, UR_COACH_JSON);
    NULL_ARGUMENT(ur_stats_format(reviews + 1, sides, 2, UR_COACH_TEXT, NULL, 0, &count));
    NULL_ARGUMENT(ur_stats_format(reviews, NULL, 2, UR_COACH_TEXT, NULL, 0, &count));
    BAD_ARGUMENT(ur_stats_format(reviews, sides + 1, 2, UR_COACH_TEXT, NULL, 0, &count));
    BAD_ARGUMENT(ur_stats_format(reviews, sides, 2, 2, NULL, 0, &count));
    ur_review_free(review);
}

int main(void) {
    UrResolver *resolver;
    OK(ur_position_start(UR_FINKEL, &position));
    OK(ur_resolver_new(NULL, &resolver));
    explaining(resolver);
    puzzles(resolver);
    progress(resolver);
    ur_resolver_free(resolver);
    return 0;
}
