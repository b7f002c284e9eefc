/* NULL, short buffers and out-of-range values for games, records and pictures. */
#include "check.h"

static const UrMove ENTRY = {.from = UR_HAND, .to = 3}, NOWHERE = {.from = 3, .to = 22};
static const UrCast ONE = {.roll = 1}, BAD_CASTS[] = {{5, 0, 0}, {-1, 0, 0}, {1, 9, 1}, {1, 4, 17}};
static char text[64];
static UrPosition start;

static void a_roll_that_the_dice_cannot_give(void) {
    const UrCast rolls[] = {{.roll = 1}, {.roll = 0}};
    UrPosition masters;
    UrGame *game;
    OK(ur_position_start(UR_MASTERS, &masters));
    BAD_ARGUMENT(ur_game_new_with_rolls(masters, rolls, 2, &game));
    CHECK(detail_is("index", "1") && detail_is("roll", "0"));
    OK(ur_game_new_scripted(masters, rolls, 2, &game));
    BAD_ARGUMENT(ur_game_add_roll(game, rolls[1]));
    ur_game_free(game);
}

static void making_games(void) {
    const UrCast miscounted = {.roll = 2, .dice = 4, .faces = 1};
    UrGame *game = NULL;
    FAILS(UR_BAD_RULES, ur_game_new(0, SEED("a"), &game));
    NULL_ARGUMENT(ur_game_new(UR_FINKEL, NULL, 1, &game));
    BAD_ARGUMENT(ur_game_new(UR_FINKEL, NULL, 0, &game));
    NULL_ARGUMENT(ur_game_new(UR_FINKEL, SEED("a"), NULL));
    FAILS(UR_BAD_POSITION, ur_game_from_position(1, SEED("a"), &game));
    NULL_ARGUMENT(ur_game_from_position(start, NULL, 1, &game));
    NULL_ARGUMENT(ur_game_from_position(start, SEED("a"), NULL));
    NULL_ARGUMENT(ur_game_new_with_rolls(start, NULL, 1, &game));
    NULL_ARGUMENT(ur_game_new_with_rolls(start, &ONE, 1, NULL));
    BAD_ARGUMENT(ur_game_new_with_rolls(start, &ONE, SIZE_MAX, &game));
    BAD_ARGUMENT(ur_game_new_with_rolls(start, &miscounted, 1, &game));
    NULL_ARGUMENT(ur_game_new_scripted(start, NULL, 1, &game));
    NULL_ARGUMENT(ur_game_new_scripted(start, &ONE, 1, NULL));
    BAD_ARGUMENT(ur_game_new_scripted(start, &miscounted, 1, &game));
    NULL_ARGUMENT(ur_game_from_bytes(NULL, 1, &game));
    NULL_ARGUMENT(ur_game_from_bytes(SEED("[rules finkel]"), NULL));
    FAILS(UR_BAD_RECORD, ur_game_from_bytes(SEED("\xff\xfe\0"), &game));
    NULL_ARGUMENT(ur_game_load(NULL, &game));
    NULL_ARGUMENT(ur_game_load("game", NULL));
    FAILS(UR_IO, ur_game_load("no such file", &game));
    CHECK(detail_is("path", "no such file") && detail_is("errno", "2"));
    NULL_ARGUMENT(ur_game_clone(NULL, &game));
    CHECK(game == NULL);
    ur_game_free(NULL);
}

static void no_game(void) {
    UrGameState state;
    size_t count;
    NULL_ARGUMENT(ur_game_state(NULL, &state));
    NULL_ARGUMENT(ur_game_moves(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_game_turns(NULL, 0, NULL, 0, &count));
    NULL_ARGUMENT(ur_game_opening(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_game_seed(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_game_given_rolls(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_game_play(NULL, ENTRY, NULL));
    NULL_ARGUMENT(ur_game_play_text(NULL, "hand-d1", NULL));
    NULL_ARGUMENT(ur_game_undo(NULL, NULL));
    NULL_ARGUMENT(ur_game_resign(NULL, UR_LIGHT));
    NULL_ARGUMENT(ur_game_add_roll(NULL, ONE));
    NULL_ARGUMENT(ur_game_withdraw_roll(NULL, NULL));
    NULL_ARGUMENT(ur_game_to_record(NULL, text, sizeof text, NULL));
    NULL_ARGUMENT(ur_game_save(NULL, "game"));
    NULL_ARGUMENT(ur_game_save_as(NULL, "game", UR_GAME_FORMAT_JSON));
}

static void live_games(void) {
    UrGame *seeded, *given;
    size_t count;
    OK(ur_game_new(UR_FINKEL, SEED("a\0b"), &seeded));
    OK(ur_game_new_with_rolls(start, &ONE, 1, &given));
    NULL_ARGUMENT(ur_game_clone(seeded, NULL));
    NULL_ARGUMENT(ur_game_state(seeded, NULL));
    NULL_ARGUMENT(ur_game_play_text(given, NULL, NULL));
    FAILS(UR_BAD_UTF8, ur_game_play_text(given, "\xc3", NULL));
    BAD_ARGUMENT(ur_game_play(given, NOWHERE, NULL));
    BAD_ARGUMENT(ur_game_resign(given, 2));
    BAD_ARGUMENT(ur_game_add_roll(seeded, ONE));
    for (int i = 0; i < 4; i++) BAD_ARGUMENT(ur_game_add_roll(given, BAD_CASTS[i]));
    OK(ur_game_play(given, ENTRY, NULL));
    LIST_OUTPUT(UrMove, ur_game_moves, seeded);
    LIST_OUTPUT(UrCast, ur_game_opening, seeded);
    LIST_OUTPUT(uint8_t, ur_game_seed, seeded);
    LIST_OUTPUT(UrTurn, ur_game_turns, given, 0);
    LIST_OUTPUT(UrCast, ur_game_given_rolls, given);
    OK(ur_game_turns(given, SIZE_MAX, NULL, 0, &count));
    CHECK(count == 0);
    TEXT_OUTPUT(ur_game_to_record, seeded);
    NULL_ARGUMENT(ur_game_save(seeded, NULL));
    FAILS(UR_IO, ur_game_save(seeded, "no such folder/game"));
    NULL_ARGUMENT(ur_game_save_as(seeded, NULL, UR_GAME_FORMAT_JSON));
    FAILS(UR_BAD_ARGUMENT, ur_game_save_as(seeded, "game", 2));
    FAILS(UR_IO, ur_game_save_as(seeded, "no such folder/game", UR_GAME_FORMAT_JSON));
    int32_t format;
    NULL_ARGUMENT(ur_game_format_of_path(NULL, &format));
    NULL_ARGUMENT(ur_game_format_of_path("game", NULL));
    OK(ur_game_format_of_path("game.JSON", &format));
    CHECK(format == UR_GAME_FORMAT_JSON);
    OK(ur_game_format_of_path("game.json.txt", &format));
    CHECK(format == UR_GAME_FORMAT_RECORD);
    ur_game_free(seeded);
    ur_game_free(given);
}

static void records(void) {
    UrRecordInfo info = {.rules = UR_FINKEL}, bad_side = {.rules = UR_FINKEL, .first = 2};
    UrRecordInfo bad_result = {.rules = UR_FINKEL, .result = {.how = 4}};
    UrTurn turn = {.played = ENTRY, .cast = ONE}, bad_turn = {.played = NOWHERE, .cast = ONE};
    UrRecord *record;
    UrGame *game;
    size_t count;
    NULL_ARGUMENT(ur_record_new(NULL, NULL, 0, &record));
    NULL_ARGUMENT(ur_record_new(&info, NULL, 1, &record));
    NULL_ARGUMENT(ur_record_new(&info, NULL, 0, NULL));
    BAD_ARGUMENT(ur_record_new(&bad_side, NULL, 0, &record));
    BAD_ARGUMENT(ur_record_new(&bad_result, NULL, 0, &record));
    NULL_ARGUMENT(ur_record_parse(NULL, &record));
    NULL_ARGUMENT(ur_record_parse("", NULL));
    FAILS(UR_BAD_RECORD, ur_record_parse("[rules finkel]\n", &record));
    CHECK(detail_is("line", "2") && detail_is("why", "first"));
    NULL_ARGUMENT(ur_record_add_turn(NULL, turn));
    NULL_ARGUMENT(ur_record_info(NULL, &info));
    NULL_ARGUMENT(ur_record_seed(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_record_turns(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_record_format(NULL, NULL, 0, &count));
    NULL_ARGUMENT(ur_record_replay(NULL, &game));

    OK(ur_record_new(&info, SEED("ab"), &record));
    BAD_ARGUMENT(ur_record_add_turn(record, bad_turn));
    OK(ur_record_add_turn(record, turn));
    NULL_ARGUMENT(ur_record_info(record, NULL));
    NULL_ARGUMENT(ur_record_replay(record, NULL));
    LIST_OUTPUT(uint8_t, ur_record_seed, record);
    LIST_OUTPUT(UrTurn, ur_record_turns, record);
    TEXT_OUTPUT(ur_record_format, record);
    ur_record_free(record);
    ur_record_free(NULL);
}

static void pictures(void) {
    UrBoard crowded = {.hand = {255, 255}, .home = {255, 255}};
    UrPicture *picture;
    FAILS(UR_BAD_POSITION, ur_picture_new(0, &picture));
    NULL_ARGUMENT(ur_picture_new(start, NULL));
    NULL_ARGUMENT(ur_picture_from_game(NULL, &picture));
    NULL_ARGUMENT(ur_picture_from_board(UR_FINKEL, NULL, &picture));
    NULL_ARGUMENT(ur_picture_from_board(UR_FINKEL, &crowded, NULL));
    NULL_ARGUMENT(ur_picture_set_cast(NULL, ONE));
    NULL_ARGUMENT(ur_picture_set_caption(NULL, ""));
    NULL_ARGUMENT(ur_picture_add_last_move(NULL, ENTRY));
    NULL_ARGUMENT(ur_picture_add_arrow(NULL, ENTRY, UR_ARROW_BEST, ""));
    NULL_ARGUMENT(ur_picture_from_game_at(NULL, 0, &picture));
    NULL_ARGUMENT(ur_picture_set_seen_by(NULL, UR_DARK));
    NULL_ARGUMENT(ur_picture_set_scheme(NULL, UR_SCHEME_DARK));
    NULL_ARGUMENT(ur_picture_add_names(NULL));
    NULL_ARGUMENT(ur_picture_add_choice(NULL, ENTRY));
    NULL_ARGUMENT(ur_picture_add_motion(NULL));
    NULL_ARGUMENT(ur_picture_text(NULL, 0, text, sizeof text, NULL));
    NULL_ARGUMENT(ur_picture_svg(NULL, text, sizeof text, NULL));

    OK(ur_picture_from_board(UR_FINKEL, &crowded, &picture));
    for (int i = 0; i < 4; i++) BAD_ARGUMENT(ur_picture_set_cast(picture, BAD_CASTS[i]));
    NULL_ARGUMENT(ur_picture_set_caption(picture, NULL));
    BAD_ARGUMENT(ur_picture_add_last_move(picture, NOWHERE));
    BAD_ARGUMENT(ur_picture_add_arrow(picture, ENTRY, 3, ""));
    NULL_ARGUMENT(ur_picture_add_arrow(picture, ENTRY, UR_ARROW_BEST, NULL));
    BAD_ARGUMENT(ur_picture_text(picture, 4, text, sizeof text, NULL));
    /* Moves that no game allows still draw. */
    OK(ur_picture_add_arrow(picture, (UrMove){.from = 5, .to = 5}, UR_ARROW_OTHER, "<&>"));
    OK(ur_picture_add_arrow(picture, (UrMove){.from = UR_HAND, .to = UR_HOME}, UR_ARROW_PLAYED, ""));
    BAD_ARGUMENT(ur_picture_set_seen_by(picture, 2));
    BAD_ARGUMENT(ur_picture_set_scheme(picture, 3));
    BAD_ARGUMENT(ur_picture_add_choice(picture, NOWHERE));
    OK(ur_picture_set_seen_by(picture, UR_DARK));
    OK(ur_picture_add_last_move(picture, ENTRY));
    OK(ur_picture_add_motion(picture));
    TEXT_OUTPUT(ur_picture_text, picture, UR_TEXT_UNICODE | UR_TEXT_COLOUR);
    TEXT_OUTPUT(ur_picture_svg, picture);
    ur_picture_free(picture);
    ur_picture_free(NULL);
}

int main(void) {
    OK(ur_position_start(UR_FINKEL, &start));
    making_games();
    a_roll_that_the_dice_cannot_give();
    no_game();
    live_games();
    records();
    pictures();
    return 0;
}
