/* Schnapsen from C: the shuffle, whole matches, lone deals, records and duels. */
#include <schnapsen.h>

#include "check.h"

static const uint8_t ZEROS[UR_SCHNAPSEN_SEED_BYTES];

static UrSchnapsenState state_of(const UrSchnapsenGame *game) {
    UrSchnapsenState state;
    OK(ur_schnapsen_game_state(game, &state));
    return state;
}

static int is_named(int32_t list, size_t index, const char *expected) {
    char name[32];
    return ur_schnapsen_name(list, index, name, sizeof name, NULL) == UR_OK && strcmp(name, expected) == 0;
}

static void the_constants_match_their_names(void) {
    CHECK(is_named(UR_SCHNAPSEN_LIST_VARIANTS, UR_SCHNAPSEN_VARIANT_SIXTYSIX, "sixtysix"));
#define KIND(constant, name) CHECK(is_named(UR_SCHNAPSEN_LIST_KINDS, UR_SCHNAPSEN_##constant, name))
    KIND(CLAIM, "claim"), KIND(EXCHANGE, "exchange"), KIND(CLOSE, "close"), KIND(DRAW, "draw");
    KIND(MARRIAGE, "marriage"), KIND(LEAD, "lead"), KIND(FOLLOW, "follow"), KIND(TRICK, "trick");
    KIND(DEAL_END, "deal_end"), KIND(GAME_END, "game_end"), KIND(DEAL, "deal");
#define BY(constant, name) CHECK(is_named(UR_SCHNAPSEN_LIST_ENDINGS, UR_SCHNAPSEN_BY_##constant, name))
    BY(CLAIM, "claim"), BY(CLOSED_OUT, "closed_out"), BY(BEAT_CLOSER, "beat_closer"), BY(FALSE_CLAIM, "false_claim");
    BY(FAILED_CLOSE, "failed_close"), BY(LAST_TRICK, "last_trick"), BY(DRAWN, "drawn");
}

static void the_first_trick(void) {
    const uint8_t dealt[] = {23, 1, 7, 13, 11}, face_down[] = {15, 2, 9, 4, 16, 8, 17, 21, 14};
    const UrSchnapsenMove answer = {.seat = 1, .kind = UR_SCHNAPSEN_FOLLOW, .card = 22};
    UrSchnapsenGame *game;
    UrSchnapsenView *view;
    UrSchnapsenHand hand;
    UrSchnapsenMove lead;
    UrSchnapsenEvent events[5];
    uint8_t talon[24];
    size_t first, count;
    OK(ur_schnapsen_game_new(UR_SCHNAPSEN_VARIANT_SCHNAPSEN, 0, ZEROS, sizeof ZEROS, 1, &game));
    OK(ur_schnapsen_game_talon(game, talon, sizeof talon, &count));
    CHECK(count == sizeof face_down && memcmp(talon, face_down, count) == 0 && state_of(game).turn_up == 19);
    OK(ur_schnapsen_game_view(game, 0, &view));
    OK(ur_schnapsen_view_parse_move(view, "jc", &lead));
    FAILS(UR_BAD_MOVE, ur_schnapsen_game_play(game, answer, NULL));
    CHECK(detail_is("refusal", "not_your_turn"));
    OK(ur_schnapsen_game_play(game, lead, NULL));
    OK(ur_schnapsen_game_play(game, answer, &first));
    OK(ur_schnapsen_game_events(game, first, events, 5, &count));
    CHECK(first == 1 && count == 2 && events[0].card == 22 && events[1].kind == UR_SCHNAPSEN_TRICK);
    CHECK(state_of(game).points[1] == 5 && state_of(game).tricks[0].lead == 23 && state_of(game).talon_left == 8);
    ur_schnapsen_game_free(game);
    OK(ur_schnapsen_view_hand(view, &hand));
    CHECK(hand.card_count == 5 && memcmp(hand.cards, dealt, 5) == 0 && hand.exchange == 23 && hand.other_count == 5);
    ur_schnapsen_view_free(view);
}

/* The deals of a finished match, taken one by one, add up to its moves and its score. */
static void the_deals_add_up(const UrSchnapsenGame *game) {
    const UrSchnapsenState end = state_of(game);
    UrSchnapsenMove all[1000], some[40];
    size_t total, count, plies = 0;
    int won = 0;
    OK(ur_schnapsen_game_history(game, all, 1000, &total));
    for (uint64_t number = 1; number <= end.number; number++) {
        UrSchnapsenGame *deal;
        OK(ur_schnapsen_game_deal(game, number, &deal));
        OK(ur_schnapsen_game_history(deal, some, 40, &count));
        CHECK(memcmp(all + plies, some, count * sizeof *some) == 0);
        plies += count;
        const UrSchnapsenResult result = state_of(deal).result;
        CHECK(result.how != UR_NONE && result.how != UR_SCHNAPSEN_BY_FALSE_CLAIM);
        won += result.winner == end.winner ? result.game_points : 0;
        ur_schnapsen_game_free(deal);
    }
    CHECK(plies == total && total == end.ply && won >= 7);
    CHECK(end.scores[end.winner] == (end.variant == UR_SCHNAPSEN_VARIANT_SIXTYSIX ? won : 7 - won));
}

static void a_whole_match(int32_t variant, const UrSchnapsenPlayer *player) {
    UrSchnapsenGame *game, *restored;
    char record[16384];
    size_t length, events, restored_events;
    OK(ur_schnapsen_game_new(variant, 0, ZEROS, sizeof ZEROS, 0, &game));
    while (state_of(game).turn != UR_NONE) {
        UrSchnapsenView *view;
        UrSchnapsenMove move;
        OK(ur_schnapsen_game_view(game, state_of(game).turn, &view));
        OK(ur_schnapsen_player_choose(player, view, &move));
        OK(ur_schnapsen_game_play(game, move, NULL));
        ur_schnapsen_view_free(view);
    }
    FAILS(UR_GAME_OVER, ur_schnapsen_game_play(game, (UrSchnapsenMove){0}, NULL));
    OK(ur_schnapsen_game_to_record(game, record, sizeof record, &length));
    OK(ur_schnapsen_game_from_record((const uint8_t *)record, length, &restored));
    OK(ur_schnapsen_game_events(game, 0, NULL, 0, &events));
    OK(ur_schnapsen_game_events(restored, 0, NULL, 0, &restored_events));
    CHECK(events == restored_events && state_of(restored).winner == state_of(game).winner);
    the_deals_add_up(restored);
    ur_schnapsen_game_free(restored);
    ur_schnapsen_game_free(game);
}

static int stop(void *context, uint64_t done, uint64_t total) {
    *(uint64_t *)context = total - done;
    return 1;
}

static void duels(const UrSchnapsenPlayer *strong, const UrSchnapsenPlayer *weak) {
    UrSchnapsenScore all_cores, one_core;
    UrJob *job;
    uint64_t left = 0;
    OK(ur_job_new(&job));
    OK(ur_job_set_threads(job, 1));
    OK(ur_schnapsen_duel(strong, weak, 0, 0, ZEROS, sizeof ZEROS, 200, NULL, &all_cores));
    OK(ur_schnapsen_duel(strong, weak, 0, 0, ZEROS, sizeof ZEROS, 200, job, &one_core));
    CHECK(memcmp(&all_cores, &one_core, sizeof one_core) == 0 && one_core.matches == 200 && one_core.win_rate > 0.9);
    OK(ur_job_set_progress(job, stop, &left));
    FAILS(UR_CANCELLED, ur_schnapsen_duel(strong, weak, 0, 0, ZEROS, sizeof ZEROS, UINT64_MAX, job, &one_core));
    CHECK(left > 0);
    ur_job_free(job);
}

int main(void) {
    UrSchnapsenPlayer *level, *random;
    OK(ur_schnapsen_player_new("level:2", &level));
    OK(ur_schnapsen_player_new("random", &random));
    the_constants_match_their_names();
    the_first_trick();
    a_whole_match(UR_SCHNAPSEN_VARIANT_SCHNAPSEN, level);
    a_whole_match(UR_SCHNAPSEN_VARIANT_SIXTYSIX, level);
    duels(level, random);
    ur_schnapsen_player_free(level);
    ur_schnapsen_player_free(random);
    return 0;
}
