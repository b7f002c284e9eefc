/* The headers' buffer sizes hold every text that they claim to, and their limits are the library's. */
#include <schnapsen.h>

#include "check.h"

/* Every text of a call that takes a number, from `first` until the library refuses one. At least `least` exist. */
#define EACH_FITS(size, first, least, call)                      \
    do {                                                         \
        char text[size];                                         \
        int32_t number = (first);                                \
        UrStatus status;                                         \
        while ((status = (call)) == UR_OK) number++;             \
        CHECK(status == UR_BAD_ARGUMENT);                        \
        CHECK(number - (first) >= (least));                      \
    } while (0)

static void moves(void) {
    char text[UR_MOVE_TEXT_SIZE];
    int formatted = 0;
    for (uint8_t from = 0; from <= UR_HOME; from++) {
        for (uint8_t to = 0; to <= UR_HOME; to++) {
            const UrMove move = {.from = from, .to = to, .roll = 4, .captures = 1, .rosette = 1};
            const UrStatus status = ur_move_format(move, text, sizeof text, NULL);
            if (status == UR_BAD_MOVE) continue;
            OK(status);
            OK(ur_move_format_display(move, text, sizeof text, NULL));
            formatted++;
        }
    }
    CHECK(formatted > UR_SQUARES * UR_SQUARES);
    EACH_FITS(UR_MOVE_TEXT_SIZE, 0, 5, ur_move_format_lost_turn(number, text, sizeof text, NULL));
}

/* The longest text has a letter for every square, and three digits for every count. */
static void positions(void) {
    char text[UR_POSITION_TEXT_SIZE];
    UrBoard board = {.hand = {255, 255}, .home = {255, 255}};
    memset(board.squares, 1, sizeof board.squares);
    OK(ur_board_format(&board, text, sizeof text, NULL));
}

static void rule_sets(void) {
    char text[UR_RULES_TEXT_SIZE];
    int found = 0, most_pieces = 0;
    for (UrRules rules = 0; rules <= UINT16_MAX; rules++) {
        UrRulesInfo info;
        if (ur_rules_info(rules, &info) != UR_OK) continue;
        OK(ur_rules_format(rules, text, sizeof text, NULL));
        OK(ur_rules_describe(rules, text, sizeof text, NULL));
        if (info.pieces > most_pieces) most_pieces = info.pieces;
        found++;
    }
    CHECK(found >= 224 && most_pieces == UR_PIECES_MAX);
}

/* The names of details are checked at each failure of the other tests. */
static void names(void) {
    char seed[UR_SEED_TEXT_SIZE];
    OK(ur_seed_random(seed, sizeof seed, NULL));
    char faces[UR_NAME_SIZE];
    OK(ur_dice_faces_format((UrCast){.roll = 4, .dice = 4, .faces = 15}, faces, sizeof faces, NULL));
    EACH_FITS(UR_NAME_SIZE, 0, UR_HOME + 1, ur_place_format(number, text, sizeof text, NULL));
    EACH_FITS(UR_NAME_SIZE, 0, 2, ur_route_format(number, text, sizeof text, NULL));
    EACH_FITS(UR_NAME_SIZE, 0, UR_GRADES, ur_grade_name(number, text, sizeof text, NULL));
    EACH_FITS(UR_NAME_SIZE, -2, 5, ur_fortune_name(number, text, sizeof text, NULL));
    EACH_FITS(UR_NAME_SIZE, 1, UR_BAD_RECORD, ur_refusal_code(number, text, sizeof text, NULL));
    EACH_FITS(UR_REFUSAL_TEXT_SIZE, 1, UR_BAD_RECORD, ur_refusal_message(number, text, sizeof text, NULL));
    for (UrSchema schema = 0; schema <= (UR_SCHEMA_RAW | UR_SCHEMA_EXTRA); schema++)
        EACH_FITS(UR_NAME_SIZE, 0, 11, ur_schema_column_name(schema, number, text, sizeof text, NULL));
}

static void schnapsen_names(void) {
    char field[UR_SCHNAPSEN_TEXT_SIZE];
    for (int32_t list = 0; list <= UR_SCHNAPSEN_LIST_PLAYERS; list++)
        EACH_FITS(UR_SCHNAPSEN_TEXT_SIZE, 0, 2, ur_schnapsen_name(list, (size_t)number, text, sizeof text, NULL));
    for (size_t at = 0; ur_schnapsen_name(UR_SCHNAPSEN_LIST_FIELDS, at, field, sizeof field, NULL) == UR_OK; at++) {
        char text[UR_SCHNAPSEN_TEXT_SIZE];
        OK(ur_schnapsen_variant_field(UR_SCHNAPSEN_VARIANT_SCHNAPSEN, field, text, sizeof text, NULL));
        OK(ur_schnapsen_variant_field(UR_SCHNAPSEN_VARIANT_SIXTYSIX, field, text, sizeof text, NULL));
    }
}

/* Plays a match by chance, and sets a bit of `endings` for each way in which a deal ended. */
static void schnapsen_match(int32_t variant, uint8_t first_byte, unsigned *endings) {
    const uint8_t seed[UR_SCHNAPSEN_SEED_BYTES] = {first_byte};
    char text[UR_SCHNAPSEN_TEXT_SIZE];
    UrSchnapsenGame *game;
    UrSchnapsenState state;
    UrSchnapsenEvent *events;
    size_t count;
    OK(ur_schnapsen_game_new(variant, 0, seed, sizeof seed, 0, &game));
    while (ur_schnapsen_game_state(game, &state) == UR_OK && state.turn != UR_NONE) {
        uint8_t saved[UR_SCHNAPSEN_VIEW_BYTES_MAX];
        UrSchnapsenView *view;
        UrSchnapsenHand hand;
        OK(ur_schnapsen_game_view(game, state.turn, &view));
        OK(ur_schnapsen_view_to_bytes(view, saved, sizeof saved, NULL));
        OK(ur_schnapsen_view_hand(view, &hand));
        ur_schnapsen_view_free(view);
        /* Deals must also run to their end, so early claims are passed over, and in half the matches all but cards. */
        UrSchnapsenMove move = hand.moves[rand() % hand.move_count];
        const int is_early_claim = move.kind == UR_SCHNAPSEN_CLAIM && state.points[state.turn] < 60;
        if (is_early_claim || first_byte % 2) move = hand.moves[hand.move_count - 1];
        OK(ur_schnapsen_move_format(move, text, sizeof text, NULL));
        OK(ur_schnapsen_game_play(game, move, NULL));
    }
    OK(ur_schnapsen_game_events(game, 0, NULL, 0, &count));
    events = malloc(count * sizeof *events);
    OK(ur_schnapsen_game_events(game, 0, events, count, NULL));
    for (size_t at = 0; at < count; at++) {
        OK(ur_schnapsen_game_event_text(game, at, text, sizeof text, NULL));
        if (events[at].kind == UR_SCHNAPSEN_DEAL_END) *endings |= 1u << events[at].result.how;
    }
    free(events);
    ur_schnapsen_game_free(game);
}

int main(void) {
    unsigned endings = 0;
    moves();
    positions();
    rule_sets();
    names();
    schnapsen_names();
    for (int seed = 0; seed < 256; seed++) {
        schnapsen_match(UR_SCHNAPSEN_VARIANT_SCHNAPSEN, (uint8_t)seed, &endings);
        schnapsen_match(UR_SCHNAPSEN_VARIANT_SIXTYSIX, (uint8_t)seed, &endings);
    }
    CHECK(endings == (2u << UR_SCHNAPSEN_BY_DRAWN) - 1);
    return 0;
}
