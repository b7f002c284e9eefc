/* NULL, short buffers and out-of-range values for Schnapsen. */
#include <schnapsen.h>

#include "check.h"

#define REFUSED(status, code, call) CHECK((call) == (status) && detail_is("refusal", code))

static const uint8_t ZEROS[UR_SCHNAPSEN_SEED_BYTES];
static const UrSchnapsenMove LEAD = {.seat = 0, .kind = UR_SCHNAPSEN_LEAD, .card = 23};
static char text[64];
static size_t count;

static void facts(void) {
    UrSchnapsenCard info;
    uint8_t card, seed[UR_SCHNAPSEN_SEED_BYTES];
    uint32_t to_win;
    TEXT_OUTPUT(ur_schnapsen_name, UR_SCHNAPSEN_LIST_LONG_CARDS, 23);
    BAD_ARGUMENT(ur_schnapsen_name(UR_SCHNAPSEN_LIST_CARDS, 24, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_schnapsen_name(-1, 0, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_schnapsen_card_info(0, &info));
    BAD_ARGUMENT(ur_schnapsen_card_info(257, &info));
    NULL_ARGUMENT(ur_schnapsen_card_info(1, NULL));
    NULL_ARGUMENT(ur_schnapsen_card_parse(NULL, &card));
    NULL_ARGUMENT(ur_schnapsen_card_parse("AS", NULL));
    BAD_ARGUMENT(ur_schnapsen_card_parse("8S", &card));
    FAILS(UR_BAD_UTF8, ur_schnapsen_card_parse("A\xff", &card));
    TEXT_OUTPUT(ur_schnapsen_variant_field, 1, "ranks");
    FAILS(UR_BAD_RULES, ur_schnapsen_variant_field(2, "ranks", text, sizeof text, NULL));
    BAD_ARGUMENT(ur_schnapsen_variant_field(0, "jokers", text, sizeof text, NULL));
    NULL_ARGUMENT(ur_schnapsen_variant_field(0, NULL, text, sizeof text, NULL));
    FAILS(UR_BAD_RULES, ur_schnapsen_variant_to_win(-1, 0, &to_win));
    NULL_ARGUMENT(ur_schnapsen_variant_to_win(0, INT32_MIN, NULL));
    NULL_ARGUMENT(ur_schnapsen_seed_hash(NULL, 1, seed));
    NULL_ARGUMENT(ur_schnapsen_seed_hash(SEED("a"), NULL));
    FAILS(UR_TOO_LARGE, ur_schnapsen_seed_hash(ZEROS, SIZE_MAX, seed));
    TEXT_OUTPUT(ur_schnapsen_move_format, LEAD);
    BAD_ARGUMENT(ur_schnapsen_move_format((UrSchnapsenMove){.kind = UR_SCHNAPSEN_TRICK}, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_schnapsen_move_format((UrSchnapsenMove){.kind = UR_SCHNAPSEN_LEAD}, text, sizeof text, NULL));
}

static void single_rules(void) {
    const uint8_t hand[] = {11, 7, 3, 4};
    UrSchnapsenState state = {.closed_by = UR_NONE, .points = {255, 255}, .variant = 1};
    UrSchnapsenResult result;
    int32_t beats;
    OK(ur_schnapsen_card_beats(7, 9, 0, &beats));
    CHECK(beats == 1);
    BAD_ARGUMENT(ur_schnapsen_card_beats(0, 9, 0, &beats));
    BAD_ARGUMENT(ur_schnapsen_card_beats(7, 9, 4, &beats));
    NULL_ARGUMENT(ur_schnapsen_card_beats(7, 9, 0, NULL));
    LIST_OUTPUT(uint8_t, ur_schnapsen_cards_answers, hand, 4, 9, 0);
    NULL_ARGUMENT(ur_schnapsen_cards_answers(NULL, 1, 9, 0, NULL, 0, &count));
    BAD_ARGUMENT(ur_schnapsen_cards_answers(hand, 4, 25, 0, NULL, 0, &count));
    LIST_OUTPUT(UrSchnapsenMove, ur_schnapsen_cards_marriages, hand, 4, 0);
    BAD_ARGUMENT(ur_schnapsen_cards_marriages(ZEROS, 1, 0, NULL, 0, &count));
    BAD_ARGUMENT(ur_schnapsen_cards_marriages(hand, 4, UR_NONE, NULL, 0, &count));
    NULL_ARGUMENT(ur_schnapsen_state_score(NULL, 0, &result));
    NULL_ARGUMENT(ur_schnapsen_state_score(&state, 0, NULL));
    BAD_ARGUMENT(ur_schnapsen_state_score(&state, 2, &result));
    BAD_ARGUMENT(ur_schnapsen_state_score(&state, UR_NONE, &result));
    state.trick_count = 1;
    OK(ur_schnapsen_state_score(&state, UR_NONE, &result));
    state.trick_count = UR_SCHNAPSEN_TRICKS_MAX + 1;
    BAD_ARGUMENT(ur_schnapsen_state_score(&state, 0, &result));
}

static void making_games(void) {
    UrSchnapsenGame *game = NULL;
    BAD_ARGUMENT(ur_schnapsen_game_from_scores(0, 0, ZEROS, 32, 0, 0, 7, &game));
    BAD_ARGUMENT(ur_schnapsen_game_from_scores(1, 0, ZEROS, 32, 0, INT32_MIN, INT32_MAX, &game));
    NULL_ARGUMENT(ur_schnapsen_game_from_scores(0, 0, ZEROS, 32, 0, 1, 7, NULL));
    REFUSED(UR_BAD_RULES, "bad_variant", ur_schnapsen_game_new(2, 0, ZEROS, 31, 2, &game));
    REFUSED(UR_BAD_ARGUMENT, "no_seed", ur_schnapsen_game_new(0, 0, ZEROS, 31, 2, &game));
    REFUSED(UR_BAD_ARGUMENT, "bad_deal", ur_schnapsen_game_new(0, 0, ZEROS, 32, 2, &game));
    BAD_ARGUMENT(ur_schnapsen_game_new(0, 2, ZEROS, 32, 0, &game));
    NULL_ARGUMENT(ur_schnapsen_game_new(0, 0, NULL, 32, 0, &game));
    NULL_ARGUMENT(ur_schnapsen_game_new(0, 0, ZEROS, 32, 0, NULL));
    REFUSED(UR_BAD_ARGUMENT, "bad_deal", ur_schnapsen_game_new_deal(0, 0, ZEROS, 32, 0, 0, &game));
    NULL_ARGUMENT(ur_schnapsen_game_new_deal(0, 0, NULL, 32, 0, 1, &game));
    NULL_ARGUMENT(ur_schnapsen_game_new_deal(0, 0, ZEROS, 32, 0, UINT64_MAX, NULL));
    NULL_ARGUMENT(ur_schnapsen_game_from_record(NULL, 1, &game));
    NULL_ARGUMENT(ur_schnapsen_game_from_record(SEED("a"), NULL));
    FAILS(UR_TOO_LARGE, ur_schnapsen_game_from_record(ZEROS, SIZE_MAX, &game));
    FAILS(UR_BAD_RECORD, ur_schnapsen_game_from_record(SEED("schnapsen-record 1\nvariant \xff"), &game));
    CHECK(detail_is("line", "2") && game == NULL);
    ur_schnapsen_game_free(NULL);
}

static void no_game(void) {
    UrSchnapsenGame *game;
    UrSchnapsenView *view;
    UrSchnapsenState state;
    NULL_ARGUMENT(ur_schnapsen_game_to_record(NULL, text, sizeof text, NULL));
    NULL_ARGUMENT(ur_schnapsen_game_clone(NULL, &game));
    NULL_ARGUMENT(ur_schnapsen_game_deal(NULL, 1, &game));
    NULL_ARGUMENT(ur_schnapsen_game_state(NULL, &state));
    NULL_ARGUMENT(ur_schnapsen_game_view(NULL, 0, &view));
    NULL_ARGUMENT(ur_schnapsen_game_seed(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_schnapsen_game_talon(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_schnapsen_game_history(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_schnapsen_game_resign(NULL, 0));
    NULL_ARGUMENT(ur_schnapsen_game_undo(NULL, NULL));
    NULL_ARGUMENT(ur_schnapsen_game_play(NULL, LEAD, NULL));
    NULL_ARGUMENT(ur_schnapsen_game_events(NULL, 0, NULL, 0, &count));
    NULL_ARGUMENT(ur_schnapsen_game_event_text(NULL, 0, text, sizeof text, NULL));
}

static void games(UrSchnapsenGame *game) {
    UrSchnapsenGame *deal;
    UrSchnapsenView *view;
    REFUSED(UR_BAD_MOVE, "not_your_turn", ur_schnapsen_game_play(game, (UrSchnapsenMove){.seat = -9, .kind = 99}, NULL));
    REFUSED(UR_BAD_MOVE, "not_legal", ur_schnapsen_game_play(game, (UrSchnapsenMove){.kind = 99}, NULL));
    REFUSED(UR_BAD_MOVE, "not_held", ur_schnapsen_game_play(game, (UrSchnapsenMove){.kind = LEAD.kind, .card = 255}, NULL));
    OK(ur_schnapsen_game_play(game, LEAD, NULL));
    TEXT_OUTPUT(ur_schnapsen_game_to_record, game);
    TEXT_OUTPUT(ur_schnapsen_game_event_text, game, 0);
    LIST_OUTPUT(uint8_t, ur_schnapsen_game_seed, game);
    LIST_OUTPUT(uint8_t, ur_schnapsen_game_talon, game);
    LIST_OUTPUT(UrSchnapsenMove, ur_schnapsen_game_history, game);
    LIST_OUTPUT(UrSchnapsenEvent, ur_schnapsen_game_events, game, 0);
    BAD_ARGUMENT(ur_schnapsen_game_events(game, 2, NULL, 0, &count));
    BAD_ARGUMENT(ur_schnapsen_game_event_text(game, 1, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_schnapsen_game_view(game, 2, &view));
    BAD_ARGUMENT(ur_schnapsen_game_deal(game, 0, &deal));
    BAD_ARGUMENT(ur_schnapsen_game_deal(game, 2, &deal));
    NULL_ARGUMENT(ur_schnapsen_game_view(game, 0, NULL));
    NULL_ARGUMENT(ur_schnapsen_game_deal(game, 1, NULL));
    NULL_ARGUMENT(ur_schnapsen_game_clone(game, NULL));
    NULL_ARGUMENT(ur_schnapsen_game_state(game, NULL));
    OK(ur_schnapsen_game_deal(game, 1, &deal));
    FAILS(UR_UNSUPPORTED, ur_schnapsen_game_to_record(deal, text, sizeof text, NULL));
    FAILS(UR_UNSUPPORTED, ur_schnapsen_game_resign(deal, 0));
    FAILS(UR_UNSUPPORTED, ur_schnapsen_game_undo(deal, NULL));
    BAD_ARGUMENT(ur_schnapsen_game_resign(game, 2));
    ur_schnapsen_game_free(deal);
}

static void views(const UrSchnapsenView *view) {
    UrSchnapsenState state;
    UrSchnapsenHand hand;
    UrSchnapsenMove move;
    NULL_ARGUMENT(ur_schnapsen_view_state(NULL, &state));
    NULL_ARGUMENT(ur_schnapsen_view_state(view, NULL));
    NULL_ARGUMENT(ur_schnapsen_view_hand(NULL, &hand));
    NULL_ARGUMENT(ur_schnapsen_view_hand(view, NULL));
    UrSchnapsenHint hint = {.size = sizeof hint};
    NULL_ARGUMENT(ur_schnapsen_view_hint(NULL, &hint));
    NULL_ARGUMENT(ur_schnapsen_view_hint(view, NULL));
    OK(ur_schnapsen_view_hint(view, &hint));
    CHECK(hint.move_count == 0);
    NULL_ARGUMENT(ur_schnapsen_view_text(NULL, text, sizeof text, NULL));
    NULL_ARGUMENT(ur_schnapsen_view_html(NULL, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_schnapsen_view_text, view);
    TEXT_OUTPUT(ur_schnapsen_view_html, view);
    uint8_t saved[200];
    size_t saved_count;
    UrSchnapsenView *restored;
    NULL_ARGUMENT(ur_schnapsen_view_to_bytes(NULL, saved, sizeof saved, &saved_count));
    LIST_OUTPUT(uint8_t, ur_schnapsen_view_to_bytes, view);
    OK(ur_schnapsen_view_to_bytes(view, saved, sizeof saved, &saved_count));
    NULL_ARGUMENT(ur_schnapsen_view_from_bytes(NULL, saved_count, &restored));
    NULL_ARGUMENT(ur_schnapsen_view_from_bytes(saved, saved_count, NULL));
    BAD_ARGUMENT(ur_schnapsen_view_from_bytes(saved, saved_count - 1, &restored));
    OK(ur_schnapsen_view_from_bytes(saved, saved_count, &restored));
    ur_schnapsen_view_free(restored);
    NULL_ARGUMENT(ur_schnapsen_view_parse_move(NULL, "close", &move));
    NULL_ARGUMENT(ur_schnapsen_view_parse_move(view, NULL, &move));
    NULL_ARGUMENT(ur_schnapsen_view_parse_move(view, "close", NULL));
    FAILS(UR_BAD_MOVE, ur_schnapsen_view_parse_move(view, "pass", &move));
    ur_schnapsen_view_free(NULL);
}

static void players(const UrSchnapsenView *out_of_turn) {
    UrSchnapsenPlayer *player, *copy;
    UrSchnapsenMove move;
    UrSchnapsenScore score;
    NULL_ARGUMENT(ur_schnapsen_player_new(NULL, &player));
    NULL_ARGUMENT(ur_schnapsen_player_new("random", NULL));
    FAILS(UR_BAD_PLAYER, ur_schnapsen_player_new("level:3", &player));
    NULL_ARGUMENT(ur_schnapsen_player_check_for_visitor(NULL));
    FAILS(UR_BAD_PLAYER, ur_schnapsen_player_check_for_visitor("sampler:3,depth=6"));
    OK(ur_schnapsen_player_check_for_visitor("sampler:3"));
    OK(ur_schnapsen_player_new("random,seed=7", &player));
    NULL_ARGUMENT(ur_schnapsen_player_clone(NULL, &copy));
    NULL_ARGUMENT(ur_schnapsen_player_clone(player, NULL));
    NULL_ARGUMENT(ur_schnapsen_player_name(NULL, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_schnapsen_player_name, player);
    NULL_ARGUMENT(ur_schnapsen_player_set_seed(NULL, SEED("a")));
    NULL_ARGUMENT(ur_schnapsen_player_set_seed(player, NULL, 1));
    FAILS(UR_TOO_LARGE, ur_schnapsen_player_set_seed(player, ZEROS, SIZE_MAX));
    NULL_ARGUMENT(ur_schnapsen_player_seed(NULL, NULL, 0, &count));
    LIST_OUTPUT(uint8_t, ur_schnapsen_player_seed, player);
    NULL_ARGUMENT(ur_schnapsen_player_choose(NULL, out_of_turn, &move));
    NULL_ARGUMENT(ur_schnapsen_player_choose(player, NULL, &move));
    NULL_ARGUMENT(ur_schnapsen_player_choose(player, out_of_turn, NULL));
    REFUSED(UR_BAD_MOVE, "not_your_turn", ur_schnapsen_player_choose(player, out_of_turn, &move));
    NULL_ARGUMENT(ur_schnapsen_duel(NULL, player, 0, 0, ZEROS, 32, 2, NULL, &score));
    NULL_ARGUMENT(ur_schnapsen_duel(player, NULL, 0, 0, ZEROS, 32, 2, NULL, &score));
    NULL_ARGUMENT(ur_schnapsen_duel(player, player, 0, 0, NULL, 32, 2, NULL, &score));
    NULL_ARGUMENT(ur_schnapsen_duel(player, player, 0, 0, ZEROS, 32, 2, NULL, NULL));
    FAILS(UR_BAD_RULES, ur_schnapsen_duel(player, player, 9, 0, ZEROS, 32, 2, NULL, &score));
    BAD_ARGUMENT(ur_schnapsen_duel(player, player, 0, 0, ZEROS, 32, 0, NULL, &score));

    double low, high;
    OK(ur_schnapsen_duel(player, player, 0, 0, ZEROS, 32, 2, NULL, &score));
    NULL_ARGUMENT(ur_schnapsen_score_ci95(NULL, &low, &high));
    NULL_ARGUMENT(ur_schnapsen_score_ci95(&score, &low, NULL));
    OK(ur_schnapsen_score_ci95(&score, &low, &high));
    CHECK(0 <= low && low < 0.1 && 0.9 < high && high <= 1);
    ur_schnapsen_player_free(player);
    ur_schnapsen_player_free(NULL);
}

static void levels(void) {
    const UrSchnapsenSituation extreme = {INT32_MAX, UR_NONE, INT32_MIN, 0, INT32_MIN, INT32_MAX};
    const UrSchnapsenMove no_suit = {.suit = 4}, spades = {.suit = 0};
    UrSchnapsenAdvice advice;
    OK(ur_schnapsen_level_advise(&extreme, NULL, 0, &advice));
    CHECK(advice.lead == 0 && !advice.should_claim && !advice.should_close);
    NULL_ARGUMENT(ur_schnapsen_level_advise(NULL, NULL, 0, &advice));
    NULL_ARGUMENT(ur_schnapsen_level_advise(&extreme, NULL, 1, &advice));
    NULL_ARGUMENT(ur_schnapsen_level_advise(&extreme, NULL, 0, NULL));
    BAD_ARGUMENT(ur_schnapsen_level_advise(&extreme, ZEROS, 1, &advice));
    BAD_ARGUMENT(ur_schnapsen_level_advise(&(UrSchnapsenSituation){.trump = 4}, NULL, 0, &advice));
    BAD_ARGUMENT(ur_schnapsen_level_advise(&(UrSchnapsenSituation){.led = 25}, NULL, 0, &advice));
    NULL_ARGUMENT(ur_schnapsen_level_best_marriage(NULL, 1, &count));
    NULL_ARGUMENT(ur_schnapsen_level_best_marriage(&spades, 1, NULL));
    BAD_ARGUMENT(ur_schnapsen_level_best_marriage(NULL, 0, &count));
    BAD_ARGUMENT(ur_schnapsen_level_best_marriage(&no_suit, 1, &count));
}

int main(void) {
    UrSchnapsenGame *game;
    UrSchnapsenView *view;
    facts();
    single_rules();
    making_games();
    no_game();
    OK(ur_schnapsen_game_new(UR_SCHNAPSEN_VARIANT_SCHNAPSEN, 0, ZEROS, sizeof ZEROS, 1, &game));
    games(game);
    OK(ur_schnapsen_game_view(game, 0, &view));
    views(view);
    players(view);
    levels();
    OK(ur_schnapsen_game_resign(game, 0));
    REFUSED(UR_GAME_OVER, "game_over", ur_schnapsen_game_resign(game, 1));
    OK(ur_schnapsen_game_undo(game, NULL));
    OK(ur_schnapsen_game_resign(game, 1));
    ur_schnapsen_view_free(view);
    ur_schnapsen_game_free(game);
    return 0;
}
