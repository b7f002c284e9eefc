/* NULL, short buffers and out-of-range values for errors, rules, squares, dice, moves, positions and boards. */
#include <limits.h>

#include "check.h"

static const int32_t WILD[] = {-2, 33, 256, 260, INT32_MAX, INT32_MIN};
static const UrMove ENTRY = {.from = UR_HAND, .to = 3}, NOWHERE = {.from = 99, .to = 3};
static const UrMove BACKWARDS = {.from = UR_HOME, .to = 3};
static char text[256];
static int32_t number;

static void errors(void) {
    UrRules rules;
    size_t length;
    BAD_ARGUMENT(ur_error_message(text, sizeof text, NULL));
    FAILS(UR_BAD_RULES, ur_rules_parse("pieces=9", &rules));
    FAILS(UR_SHORT_BUFFER, ur_error_message(text, 7, &length));
    CHECK(strcmp(text, "pieces") == 0 && length > 7);
    NULL_ARGUMENT(ur_error_message(NULL, 7, NULL));
    NULL_ARGUMENT(ur_error_detail(NULL, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_error_detail("colour", text, sizeof text, NULL));
    BAD_ARGUMENT(ur_error_detail_name(SIZE_MAX, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_error_detail, "field");
    TEXT_OUTPUT(ur_error_detail_name, 1);
    CHECK(detail_is("value", "9"));
    TEXT_OUTPUT(ur_refusal_code, UR_BAD_RECORD);
    TEXT_OUTPUT(ur_refusal_message, UR_GAME_OVER);
    BAD_ARGUMENT(ur_refusal_code(UR_OK, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_refusal_message(INT32_MIN, text, sizeof text, NULL));
    FAILS(UR_BAD_RULES, ur_rules_parse("pieces=8", &rules));
    CHECK(strcmp(ur_status_name(UR_BAD_RULES), "bad_rules") == 0);
    CHECK(strcmp(ur_status_name(INT32_MIN), "unknown") == 0 && strcmp(ur_status_name(11), "unknown") == 0);
    CHECK(detail_is("value", "8"));
    CHECK(strchr(ur_version(), '.') != NULL);
    CHECK(ur_memory_available() > 0);
    CHECK(ur_free_sweeps() == 0);
}

static void rule_sets(void) {
    UrRules rules = 5;
    UrRulesInfo info;
    uint64_t count;
    NULL_ARGUMENT(ur_rules_parse(NULL, &rules));
    NULL_ARGUMENT(ur_rules_parse("finkel", NULL));
    FAILS(UR_BAD_UTF8, ur_rules_parse("\xff", &rules));
    NULL_ARGUMENT(ur_rules_with_field(UR_FINKEL, NULL, "3", &rules));
    NULL_ARGUMENT(ur_rules_with_field(UR_FINKEL, "dice", NULL, &rules));
    NULL_ARGUMENT(ur_rules_with_field(UR_FINKEL, "dice", "3", NULL));
    FAILS(UR_BAD_RULES, ur_rules_with_field(UR_FINKEL, "dice", "5", &rules));
    CHECK(rules == 5);
    TEXT_OUTPUT(ur_rules_format, UR_BLITZ);
    TEXT_OUTPUT(ur_rules_describe, UR_BLITZ);
    TEXT_OUTPUT(ur_rules_format_short, UR_BLITZ);
    FAILS(UR_BAD_RULES, ur_rules_format_short(0, text, sizeof text, NULL));
    FAILS(UR_BAD_RULES, ur_rules_format(0, text, sizeof text, NULL));
    FAILS(UR_BAD_RULES, ur_rules_describe(256 + UR_FINKEL, text, sizeof text, NULL));
    FAILS(UR_BAD_RULES, ur_rules_info(8, &info));
    NULL_ARGUMENT(ur_rules_info(UR_FINKEL, NULL));
    FAILS(UR_BAD_RULES, ur_rules_count_positions(UINT32_MAX, &count));
    NULL_ARGUMENT(ur_rules_count_positions(UR_FINKEL, NULL));
}

static void squares(int32_t wild) {
    UrSquareInfo info;
    BAD_ARGUMENT(ur_square_at(wild, 0, &number));
    BAD_ARGUMENT(ur_square_at(0, wild, &number));
    NULL_ARGUMENT(ur_square_at(0, 0, NULL));
    BAD_ARGUMENT(ur_square_info(wild, &info));
    NULL_ARGUMENT(ur_square_info(0, NULL));
    BAD_ARGUMENT(ur_place_parse("e1", &number));
    NULL_ARGUMENT(ur_place_parse(NULL, &number));
    NULL_ARGUMENT(ur_place_parse("d2", NULL));
    BAD_ARGUMENT(ur_place_format(wild, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_place_format, UR_HOME);
    BAD_ARGUMENT(ur_route_parse("Long", &number));
    NULL_ARGUMENT(ur_route_parse(NULL, &number));
    NULL_ARGUMENT(ur_route_parse("long", NULL));
    CHECK(ur_route_parse("long", &number) == UR_OK && number == UR_ROUTE_LONG);
    BAD_ARGUMENT(ur_route_format(wild, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_route_format, UR_ROUTE_SHORT);
    BAD_ARGUMENT(ur_route_place(wild, 0, 0, &number));
    BAD_ARGUMENT(ur_route_place(0, wild, 0, &number));
    BAD_ARGUMENT(ur_route_place(0, 0, wild, &number));
    NULL_ARGUMENT(ur_route_place(0, 0, 0, NULL));
    BAD_ARGUMENT(ur_route_step(wild, 0, 0, &number));
    BAD_ARGUMENT(ur_route_step(0, wild, 0, &number));
    BAD_ARGUMENT(ur_route_step(0, 0, wild, &number));
    NULL_ARGUMENT(ur_route_step(0, 0, 0, NULL));
}

static void dice(int32_t wild) {
    static const uint8_t huge[65537];
    UrCast cast;
    uint32_t throws;
    NULL_ARGUMENT(ur_seed_random(NULL, 17, NULL));
    FAILS(UR_SHORT_BUFFER, ur_seed_random(text, 16, NULL));
    BAD_ARGUMENT(ur_dice_cast(UR_FINKEL, wild, &cast));
    BAD_ARGUMENT(ur_dice_cast(UR_MASTERS, 8, &cast));
    NULL_ARGUMENT(ur_dice_cast(UR_FINKEL, 0, NULL));
    NULL_ARGUMENT(ur_dice_faces_parse(UR_FINKEL, NULL, &cast));
    NULL_ARGUMENT(ur_dice_faces_parse(UR_FINKEL, "0110", NULL));
    BAD_ARGUMENT(ur_dice_faces_parse(UR_MASTERS, "0110", &cast));
    BAD_ARGUMENT(ur_dice_faces_parse(UR_FINKEL, "0120", &cast));
    OK(ur_dice_faces_parse(UR_FINKEL, "1100", &cast));
    CHECK(cast.roll == 2 && cast.dice == 4 && cast.faces == 3);
    TEXT_OUTPUT(ur_dice_faces_format, cast);
    cast.dice = 9;
    BAD_ARGUMENT(ur_dice_faces_format(cast, text, sizeof text, NULL));
    NULL_ARGUMENT(ur_dice_throw(UR_FINKEL, NULL, 3, 0, &cast));
    NULL_ARGUMENT(ur_dice_throw(UR_FINKEL, SEED("a"), 0, NULL));
    BAD_ARGUMENT(ur_dice_throw(UR_FINKEL, huge, 0, 0, &cast));
    FAILS(UR_TOO_LARGE, ur_dice_throw(UR_FINKEL, huge, sizeof huge, 0, &cast));
    OK(ur_dice_throw(UR_FINKEL, huge, sizeof huge - 1, UINT64_MAX, &cast));
    NULL_ARGUMENT(ur_dice_opening(UR_FINKEL, NULL, 1, &number, &throws));
    NULL_ARGUMENT(ur_dice_opening(UR_FINKEL, SEED("a"), NULL, &throws));
    NULL_ARGUMENT(ur_dice_opening(UR_FINKEL, SEED("a"), &number, NULL));
}

static void moves(int32_t wild) {
    UrMove move, fast = {.from = UR_HAND, .to = 3, .roll = 5};
    NULL_ARGUMENT(ur_move_parse(NULL, &move));
    NULL_ARGUMENT(ur_move_parse("a1-a2", NULL));
    FAILS(UR_BAD_MOVE, ur_move_parse("1: a1-a2", &move));
    NULL_ARGUMENT(ur_move_parse_loose(NULL, &move));
    NULL_ARGUMENT(ur_move_parse_loose("1: a1-a2", NULL));
    FAILS(UR_BAD_MOVE, ur_move_parse_loose("", &move));
    TEXT_OUTPUT(ur_move_format, ENTRY);
    TEXT_OUTPUT(ur_move_format_display, ENTRY);
    TEXT_OUTPUT(ur_move_format_lost_turn, 0);
    BAD_ARGUMENT(ur_move_format(NOWHERE, text, sizeof text, NULL));
    FAILS(UR_BAD_MOVE, ur_move_format(BACKWARDS, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_move_format_display(fast, text, sizeof text, NULL));
    BAD_ARGUMENT(ur_move_format_lost_turn(wild, text, sizeof text, NULL));
}

static void positions(int32_t wild) {
    UrPosition start, other;
    UrBoard board;
    UrRules rules;
    UrMove list[UR_MOVES_MAX];
    OK(ur_position_start(UR_FINKEL, &start));
    FAILS(UR_BAD_RULES, ur_position_start(0, &other));
    NULL_ARGUMENT(ur_position_start(UR_FINKEL, NULL));
    NULL_ARGUMENT(ur_position_parse(UR_FINKEL, NULL, &other));
    NULL_ARGUMENT(ur_position_parse(UR_FINKEL, "4xx2/8/4xx2 l 7 0 7 0", NULL));
    FAILS(UR_BAD_POSITION, ur_position_parse(UR_BLITZ, "4xx2/8/4xx2 l 7 0 7 0", &other));
    NULL_ARGUMENT(ur_position_from_board(UR_FINKEL, NULL, 0, &other));
    OK(ur_board_parse("l3xx2/8/4xx2 l 6 0 7 0", &board));
    FAILS(UR_BAD_POSITION, ur_position_from_board(UR_FINKEL, &board, 0, &other));
    NULL_ARGUMENT(ur_position_from_board(UR_FINKEL, &board, 1, NULL));

    const UrPosition forged[] = {0, UINT64_MAX, start + 1, start | (UrPosition)1 << 63};
    for (size_t i = 0; i < sizeof forged / sizeof *forged; i++) {
        FAILS(UR_BAD_POSITION, ur_position_board(forged[i], &board));
        FAILS(UR_BAD_POSITION, ur_position_rules(forged[i], &rules));
        FAILS(UR_BAD_POSITION, ur_position_format(forged[i], text, sizeof text, NULL));
        FAILS(UR_BAD_POSITION, ur_position_winner(forged[i], &number));
        FAILS(UR_BAD_POSITION, ur_position_with_side(forged[i], UR_DARK, &other));
        FAILS(UR_BAD_POSITION, ur_position_mirrored(forged[i], &other));
        FAILS(UR_BAD_POSITION, ur_position_moves(forged[i], 1, list, UR_MOVES_MAX, NULL));
        FAILS(UR_BAD_POSITION, ur_position_play(forged[i], 1, ENTRY, &other));
        FAILS(UR_BAD_POSITION, ur_position_nearest_roll(forged[i], ENTRY, &number));
    }
    NULL_ARGUMENT(ur_position_board(start, NULL));
    NULL_ARGUMENT(ur_position_rules(start, NULL));
    NULL_ARGUMENT(ur_position_winner(start, NULL));
    NULL_ARGUMENT(ur_position_with_side(start, UR_DARK, NULL));
    NULL_ARGUMENT(ur_position_mirrored(start, NULL));
    NULL_ARGUMENT(ur_position_play(start, 1, ENTRY, NULL));
    NULL_ARGUMENT(ur_position_nearest_roll(start, ENTRY, NULL));
    BAD_ARGUMENT(ur_position_nearest_roll(start, NOWHERE, &number));
    OK(ur_position_nearest_roll(start, ENTRY, &number));
    CHECK(number == 1);
    TEXT_OUTPUT(ur_position_format, start);
    LIST_OUTPUT(UrMove, ur_position_moves, start, 1);
    BAD_ARGUMENT(ur_position_with_side(start, wild, &other));
    BAD_ARGUMENT(ur_position_moves(start, wild, list, UR_MOVES_MAX, NULL));
    BAD_ARGUMENT(ur_position_play(start, wild, ENTRY, &other));
    BAD_ARGUMENT(ur_position_play(start, 1, NOWHERE, &other));
    FAILS(UR_WRONG_DISTANCE, ur_position_play(start, 2, ENTRY, &other));
}

/* Calls every function that takes a board, expecting one status of all. */
static void every_board_call(UrBoard *board, UrStatus expected) {
    const UrWeights extreme = {INT32_MAX, INT32_MIN, INT32_MIN};
    const UrSearch search = {.budget = 2000, .depth = UR_DEPTH_MAX, .weights = extreme};
    UrMove list[UR_MOVES_MAX];
    UrOutcome outcome;
    UrThought thought;
    uint64_t wide;
    int64_t value;
    FAILS(expected, ur_board_format(board, text, sizeof text, NULL));
    FAILS(expected, ur_board_key(board, &wide));
    FAILS(expected, ur_board_holds(board, 7, &number));
    FAILS(expected, ur_board_outcome(board, UR_FINKEL, &outcome));
    FAILS(expected, ur_board_moves(board, UR_MASTERS, 3, list, UR_MOVES_MAX, NULL));
    FAILS(expected, ur_board_walk(board, UR_MASTERS, 2, &wide));
    FAILS(expected, ur_classic_evaluate(board, UR_MASTERS, UR_DARK, extreme, &value));
    FAILS(expected, ur_classic_greedy(board, UR_MASTERS, 3, &number));
    FAILS(expected, ur_classic_search(board, UR_MASTERS, 3, search, NULL, &thought));
    FAILS(expected, ur_board_apply(board, UR_FINKEL, ENTRY));
    FAILS(expected, ur_board_lose_turn(board));
}

static void boards(int32_t wild) {
    UrBoard board = {.hand = {7, 7}}, bad_square = {.squares = {3}}, bad_side = {.side = 2};
    UrBoard crowded = {.hand = {255, 255}}, late = {.ply = UINT64_MAX, .hand = {1, 1}, .home = {0, 255}};
    UrSearch search = {.budget = 10, .depth = wild};
    UrThought thought;
    uint64_t wide;
    int64_t value;
    for (int square = 0; square < UR_SQUARES; square++) crowded.squares[square] = square % 3 ? 1 : 2;
    every_board_call(NULL, UR_NULL_ARGUMENT);
    every_board_call(&bad_square, UR_BAD_ARGUMENT);
    every_board_call(&bad_side, UR_BAD_ARGUMENT);
    every_board_call(&crowded, UR_OK);
    every_board_call(&late, UR_OK);

    NULL_ARGUMENT(ur_board_parse(NULL, &board));
    NULL_ARGUMENT(ur_board_parse("4xx2/8/4xx2 l 7 0 7 0", NULL));
    FAILS(UR_BAD_POSITION, ur_board_parse("8/8/8 l 7 0 7 0", &board));
    CHECK(detail_is("code", "5"));
    TEXT_OUTPUT(ur_board_format, &board);
    LIST_OUTPUT(UrMove, ur_board_moves, &board, UR_FINKEL, 2);
    NULL_ARGUMENT(ur_board_key(&board, NULL));
    NULL_ARGUMENT(ur_board_holds(&board, 7, NULL));
    BAD_ARGUMENT(ur_board_holds(&board, -1, &number));
    NULL_ARGUMENT(ur_board_outcome(&board, UR_FINKEL, NULL));
    BAD_ARGUMENT(ur_board_moves(&board, UR_FINKEL, wild, NULL, 0, NULL));
    BAD_ARGUMENT(ur_board_apply(&board, UR_FINKEL, NOWHERE));
    BAD_ARGUMENT(ur_board_walk(&board, UR_FINKEL, wild, &wide));
    NULL_ARGUMENT(ur_board_walk(&board, UR_FINKEL, 1, NULL));
    BAD_ARGUMENT(ur_classic_rung(UR_FINKEL, 0, &search));
    NULL_ARGUMENT(ur_classic_rung(UR_FINKEL, 1, NULL));
    BAD_ARGUMENT(ur_classic_evaluate(&board, UR_FINKEL, wild, search.weights, &value));
    NULL_ARGUMENT(ur_classic_evaluate(&board, UR_FINKEL, 0, search.weights, NULL));
    BAD_ARGUMENT(ur_classic_greedy(&board, UR_FINKEL, wild, &number));
    NULL_ARGUMENT(ur_classic_greedy(&board, UR_FINKEL, 1, NULL));
    BAD_ARGUMENT(ur_classic_search(&board, UR_FINKEL, 1, search, NULL, &thought));
    NULL_ARGUMENT(ur_classic_search(&board, UR_FINKEL, 1, search, NULL, NULL));
}

int main(void) {
    errors();
    rule_sets();
    for (size_t i = 0; i < sizeof WILD / sizeof *WILD; i++) {
        squares(WILD[i]);
        dice(WILD[i]);
        moves(WILD[i]);
        positions(WILD[i]);
        boards(WILD[i]);
    }
    return 0;
}
