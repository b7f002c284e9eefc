/* The small library plays, and says what it lacks. */
#include "../check.h"

int main(void) {
    UrGame *game;
    UrPlayer *player;
    UrNetwork *network;
    UrMove move;
    OK(ur_game_new(UR_FINKEL, SEED("small"), &game));
    OK(ur_player_new("default", &player));
    OK(ur_player_choose(player, game, NULL, &move));
    OK(ur_game_play(game, move, NULL));
    ur_player_free(player);

    FAILS(UR_UNSUPPORTED, ur_network_embedded(UR_FINKEL, &network));
    OK(ur_player_new("network", &player));
    FAILS(UR_UNSUPPORTED, ur_player_choose(player, game, NULL, &move));
    ur_player_free(player);
    ur_game_free(game);
    return 0;
}
