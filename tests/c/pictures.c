/* Draws every turn of a game, with and without each kind of mark. Under valgrind, none may draw a report. */
#include "check.h"

enum { CAST = 1, FACES = 2, LAST_MOVE = 4, ARROW = 8, CAPTION = 16, MARKINGS = 32 };

static void draw(const UrGameState *state, UrMove move, int marks) {
    static char drawing[1 << 15];
    UrPicture *picture;
    OK(ur_picture_new(state->position, &picture));
    if (marks & CAST) OK(ur_picture_set_cast(picture, marks & FACES ? state->cast : (UrCast){.roll = state->cast.roll}));
    if (marks & LAST_MOVE) OK(ur_picture_add_last_move(picture, move));
    if (marks & ARROW) OK(ur_picture_add_arrow(picture, move, UR_ARROW_BEST, "54 %"));
    if (marks & CAPTION) OK(ur_picture_set_caption(picture, "A caption"));
    OK(ur_picture_svg(picture, drawing, sizeof drawing, NULL));
    CHECK(strstr(drawing, "</svg>") && !strstr(drawing, "54 %") == !(marks & ARROW));
    OK(ur_picture_text(picture, 0, drawing, sizeof drawing, NULL));
    CHECK(!strstr(drawing, ", roll ") == !(marks & CAST));
    ur_picture_free(picture);
}

int main(void) {
    UrGame *game;
    UrPlayer *player;
    UrMove move;
    OK(ur_game_new(UR_FINKEL, SEED("pictures"), &game));
    OK(ur_player_new("level:1", &player));
    for (int turn = 0; ur_player_choose(player, game, NULL, &move) == UR_OK; turn++) {
        UrGameState state;
        OK(ur_game_state(game, &state));
        draw(&state, move, turn % MARKINGS);
        OK(ur_game_play(game, move, NULL));
    }
    ur_player_free(player);
    ur_game_free(game);
    return 0;
}
