/* Policies, kept games, tournaments, report cards and the steps of a search. */
#include <math.h>

#include "check.h"

static UrRules rules;
static UrPosition position;

/* Takes the action in its context, or for UR_NONE scores each action by its number. An action of -2 fails. */
static int policy(void *context, const UrPosition *positions, const uint8_t *rolls, const uint64_t *plies,
                  size_t count, int32_t *actions, double *scores) {
    const int32_t action = *(const int32_t *)context;
    CHECK(count > 0);
    for (size_t index = 0; index < count; index++) {
        CHECK(positions[index] != 0 && rolls[index] > 0 && plies[index] < UR_PLY_CAP && actions[index] == UR_NONE);
        actions[index] = action;
        for (size_t each = 0; each < UR_ACTIONS; each++) scores[index * UR_ACTIONS + each] = (double)each;
    }
    return action == -2;
}

static int evaluate(void *context, const UrPosition *positions, size_t count, float *values) {
    (void)context, (void)positions;
    while (count--) values[count] = 0.5f;
    return 0;
}

static UrPlayer *policies(const UrPlayer *easy) {
    static int32_t action = UR_NONE;
    UrPlayer *player, *model, *named;
    UrAnalysis analysis;
    char name[UR_NAME_SIZE];
    NULL_ARGUMENT(ur_player_new_with_policy(NULL, policy, &action, UR_SCALE_NONE, 1, 0, NULL, 0, &player));
    NULL_ARGUMENT(ur_player_new_with_policy("p", NULL, &action, UR_SCALE_NONE, 1, 0, NULL, 0, &player));
    NULL_ARGUMENT(ur_player_new_with_policy("p", policy, &action, UR_SCALE_NONE, 1, 0, NULL, 0, NULL));
    BAD_ARGUMENT(ur_player_new_with_policy("", policy, &action, UR_SCALE_NONE, 1, 0, NULL, 0, &player));
    BAD_ARGUMENT(ur_player_new_with_policy("p", policy, &action, UR_SCALE_SCORE, 1, 0, NULL, 0, &player));
    BAD_ARGUMENT(ur_player_new_with_policy("p", policy, &action, UR_SCALE_NONE, 2, 0, NULL, 0, &player));
    BAD_ARGUMENT(ur_player_new_with_policy("p", policy, &action, UR_SCALE_UTILITY, 257, 0, NULL, 0, &player));
    BAD_ARGUMENT(ur_player_new_with_policy("p", policy, &action, UR_SCALE_NONE, 1, SIZE_MAX, NULL, 0, &player));
    OK(ur_player_new_with_policy("runner", policy, &action, UR_SCALE_NONE, 1, 0, SEED("a"), &player));
    OK(ur_player_analyse(player, position, 1, 0, NULL, &analysis));
    CHECK(analysis.count == 2 && analysis.values[0] == 2 && analysis.values[1] == 0);
    action = 0;
    OK(ur_player_analyse(player, position, 1, 0, NULL, &analysis));
    CHECK(analysis.moves[0].from_step == 0 && analysis.scale == UR_SCALE_NONE);
    action = 1;
    FAILS(UR_NO_PIECE, ur_player_analyse(player, position, 1, 0, NULL, &analysis));
    CHECK(detail_is("position", "2d1xx2/8/2l1xx2 l 1 0 1 0") && detail_is("roll", "1"));
    action = -2;
    FAILS(UR_EVALUATOR_FAILED, ur_player_analyse(player, position, 1, 0, NULL, &analysis));
    action = UR_NONE;

    OK(ur_player_new_with_evaluator(evaluate, NULL, 1, UR_SCALE_WIN_CHANCE, 0, &model));
    NULL_ARGUMENT(ur_player_with_name(NULL, "mine", &named));
    NULL_ARGUMENT(ur_player_with_name(model, NULL, &named));
    NULL_ARGUMENT(ur_player_with_name(model, "mine", NULL));
    BAD_ARGUMENT(ur_player_with_name(easy, "mine", &named));
    OK(ur_player_with_name(model, "mine", &named));
    OK(ur_player_name(named, name, sizeof name, NULL));
    CHECK(strcmp(name, "mine") == 0);
    ur_player_free(named);
    ur_player_free(model);
    return player;
}

static void kept_games(UrMatch *match, const UrPlayer *a, const UrPlayer *b) {
    UrPlayedGames *games;
    UrPlayedGame info = {.size = sizeof info}, unsized = {0};
    UrScore score;
    UrGame *game;
    UrGameState state;
    UrPosition other;
    OK(ur_position_start(UR_FINKEL, &other));
    NULL_ARGUMENT(ur_match_set_start(NULL, position));
    FAILS(UR_BAD_POSITION, ur_match_set_start(match, 7));
    BAD_ARGUMENT(ur_match_set_start(match, other));
    OK(ur_match_set_start(match, position));
    NULL_ARGUMENT(ur_match_play_and_keep(NULL, a, b, NULL, &score, &games));
    NULL_ARGUMENT(ur_match_play_and_keep(match, a, NULL, NULL, &score, &games));
    NULL_ARGUMENT(ur_match_play_and_keep(match, a, b, NULL, NULL, &games));
    NULL_ARGUMENT(ur_match_play_and_keep(match, a, b, NULL, &score, NULL));
    OK(ur_match_play_and_keep(match, a, b, NULL, &score, &games));
    NULL_ARGUMENT(ur_played_games_info(NULL, 0, &info));
    BAD_ARGUMENT(ur_played_games_info(games, score.games, &info));
    BAD_ARGUMENT(ur_played_games_info(games, 0, &unsized));
    NULL_ARGUMENT(ur_played_games_game(NULL, 0, &game));
    NULL_ARGUMENT(ur_played_games_game(games, 0, NULL));
    BAD_ARGUMENT(ur_played_games_game(games, SIZE_MAX, &game));
    OK(ur_played_games_info(games, 3, &info));
    OK(ur_played_games_game(games, 3, &game));
    OK(ur_game_state(game, &state));
    CHECK(info.number == 3 && info.side == UR_DARK && info.winner == state.outcome.winner && isnan(info.regret[0]));
    ur_game_free(game);
    ur_played_games_free(games);
    ur_played_games_free(NULL);
}

static void tournaments(const UrMatch *match, const UrPlayer *a, const UrPlayer *b) {
    const UrPlayer *players[] = {a, b, NULL};
    UrStandings *standings;
    UrRating first = {.size = sizeof first}, unsized = {0};
    UrScore score;
    NULL_ARGUMENT(ur_match_tournament(NULL, players, 2, NULL, &standings));
    NULL_ARGUMENT(ur_match_tournament(match, NULL, 2, NULL, &standings));
    NULL_ARGUMENT(ur_match_tournament(match, players, 3, NULL, &standings));
    NULL_ARGUMENT(ur_match_tournament(match, players, 2, NULL, NULL));
    BAD_ARGUMENT(ur_match_tournament(match, players, 1, NULL, &standings));
    BAD_ARGUMENT(ur_match_tournament(match, players, SIZE_MAX, NULL, &standings));
    OK(ur_match_tournament(match, players, 2, NULL, &standings));
    NULL_ARGUMENT(ur_standings_rating(NULL, 0, &first));
    BAD_ARGUMENT(ur_standings_rating(standings, 2, &first));
    BAD_ARGUMENT(ur_standings_rating(standings, 0, &unsized));
    NULL_ARGUMENT(ur_standings_score(NULL, 0, 1, &score));
    NULL_ARGUMENT(ur_standings_score(standings, 0, 1, NULL));
    BAD_ARGUMENT(ur_standings_score(standings, 1, 1, &score));
    BAD_ARGUMENT(ur_standings_score(standings, 0, SIZE_MAX, &score));
    OK(ur_standings_rating(standings, 0, &first));
    OK(ur_standings_score(standings, first.player, 1 - first.player, &score));
    CHECK(first.ci95_low < first.elo && first.elo >= 0 && first.win_rate == score.win_rate);
    ur_standings_free(standings);
    ur_standings_free(NULL);
}

static void report_cards(const UrPlayer *player) {
    UrTable *table;
    UrReportCard *card;
    UrReportCardInfo info = {.size = sizeof info}, unsized = {0};
    UrRung rung = {.size = sizeof rung};
    UrTally tally = {.size = sizeof tally};
    UrMistake mistake = {.size = sizeof mistake};
    OK(ur_table_solve(rules, NULL, &table));
    NULL_ARGUMENT(ur_report_card_new(NULL, table, 4, SEED("a"), NULL, &card));
    NULL_ARGUMENT(ur_report_card_new(player, NULL, 4, SEED("a"), NULL, &card));
    NULL_ARGUMENT(ur_report_card_new(player, table, 4, NULL, 1, NULL, &card));
    NULL_ARGUMENT(ur_report_card_new(player, table, 4, SEED("a"), NULL, NULL));
    BAD_ARGUMENT(ur_report_card_new(player, table, 0, SEED("a"), NULL, &card));
    BAD_ARGUMENT(ur_report_card_new(player, table, UINT64_MAX, SEED("a"), NULL, &card));
    OK(ur_report_card_new(player, table, 4, SEED("a"), NULL, &card));
    ur_table_free(table);
    NULL_ARGUMENT(ur_report_card_info(NULL, &info));
    BAD_ARGUMENT(ur_report_card_info(card, &unsized));
    OK(ur_report_card_info(card, &info));
    CHECK(info.score.games == 4 && !info.values_all_alike);
    TEXT_OUTPUT(ur_report_card_place, card);
    NULL_ARGUMENT(ur_report_card_rung(card, 0, NULL));
    BAD_ARGUMENT(ur_report_card_rung(card, info.rungs, &rung));
    OK(ur_report_card_rung(card, info.rungs - 1, &rung));
    CHECK(strcmp(rung.opponent, "perfect") == 0 && rung.score.adjusted_win_rate == info.score.adjusted_win_rate);
    NULL_ARGUMENT(ur_report_card_tally(NULL, 0, &tally));
    BAD_ARGUMENT(ur_report_card_tally(card, info.tallies, &tally));
    OK(ur_report_card_tally(card, 0, &tally));
    CHECK(tally.group == UR_TALLY_OVERALL && tally.mean_regret == info.score.mean_regret[0]);
    NULL_ARGUMENT(ur_report_card_mistake(NULL, 0, &mistake));
    BAD_ARGUMENT(ur_report_card_mistake(card, info.mistakes, &mistake));
    OK(ur_report_card_mistake(card, 0, &mistake));
    CHECK(mistake.regret > 0 && mistake.played.from_step > mistake.best.from_step);
    ur_report_card_free(card);
    ur_report_card_free(NULL);
}

static void searches(const UrPlayer *easy) {
    const UrPosition forged = 7;
    const uint8_t roll = 1, zero = 0;
    const int32_t enter = 0, none = UR_NONE, wild = 256;
    UrPosition passed, after;
    UrPlayer *searcher;
    uint8_t stage;
    float value;
    NULL_ARGUMENT(ur_batch_stages(&position, 1, NULL));
    FAILS(UR_BAD_POSITION, ur_batch_stages(&forged, 1, &stage));
    NULL_ARGUMENT(ur_batch_passed(NULL, 1, &passed));
    OK(ur_batch_passed(&position, 1, &passed));
    NULL_ARGUMENT(ur_batch_play(rules, &position, &roll, NULL, 1, &after));
    BAD_ARGUMENT(ur_batch_play(UR_FINKEL, &position, &roll, &enter, 1, &after));
    BAD_ARGUMENT(ur_batch_play(rules, &position, &roll, &wild, 1, &after));
    BAD_ARGUMENT(ur_batch_play(rules, &position, &roll, &none, 1, &after));
    OK(ur_batch_play(rules, &position, &zero, &none, 1, &after));
    CHECK(after == passed && after != position);

    OK(ur_player_new("expectimax:1", &searcher));
    NULL_ARGUMENT(ur_batch_values(NULL, &position, 1, NULL, &value));
    NULL_ARGUMENT(ur_batch_values(searcher, &position, 1, NULL, NULL));
    FAILS(UR_BAD_POSITION, ur_batch_values(searcher, &forged, 1, NULL, &value));
    FAILS(UR_UNSUPPORTED, ur_batch_values(easy, &position, 1, NULL, &value));
    OK(ur_batch_values(searcher, &position, 1, NULL, &value));
    CHECK(value > 1 && value < 3);
    ur_player_free(searcher);
    NULL_ARGUMENT(ur_batch_roll_out(easy, NULL, &position, 1, 2, SEED("a"), NULL, &value));
    BAD_ARGUMENT(ur_batch_roll_out(easy, easy, &position, 1, 0, SEED("a"), NULL, &value));
    BAD_ARGUMENT(ur_batch_roll_out(easy, easy, &position, 1, UINT64_MAX, SEED("a"), NULL, &value));
    OK(ur_batch_roll_out(easy, easy, NULL, 0, 2, SEED("a"), NULL, NULL));
    OK(ur_batch_roll_out(easy, easy, &position, 1, 50, SEED("a"), NULL, &value));
    CHECK(value > 0.2 && value < 0.8);
}

int main(void) {
    UrPlayer *easy, *runner;
    UrMatch *match;
    OK(ur_rules_parse("pieces=2", &rules));
    OK(ur_position_parse(rules, "2d1xx2/8/2l1xx2 l 1 0 1 0", &position));
    OK(ur_player_new("easy", &easy));
    OK(ur_match_new(rules, 10, SEED("a"), &match));
    runner = policies(easy);
    kept_games(match, runner, easy);
    tournaments(match, runner, easy);
    report_cards(runner);
    searches(easy);
    ur_match_free(match);
    ur_player_free(runner);
    ur_player_free(easy);
    return 0;
}
