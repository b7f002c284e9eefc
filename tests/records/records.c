/* The C form of the seeded games that every language must record alike. */
#include <royalur.h>
#include <stdio.h>

int main(void) {
    const UrRules rules[] = {UR_FINKEL, UR_MASTERS, UR_BLITZ};
    static char text[1 << 20];
    UrPlayer *bots[2];
    if (ur_player_new("level:1", &bots[UR_LIGHT]) || ur_player_new("expectimax:2", &bots[UR_DARK])) return 1;
    for (int number = 0; number < 10000; number++) {
        UrGame *game;
        UrGameState state;
        UrMove move;
        size_t length = (size_t)sprintf(text, "game %d", number);
        if (ur_game_new(rules[number % 3], (const uint8_t *)text, length, &game)) return 1;
        while (ur_game_state(game, &state) == UR_OK && state.outcome.how == UR_ONGOING)
            if (ur_player_choose(bots[state.side], game, NULL, &move) || ur_game_play(game, move, NULL)) return 1;
        if (ur_game_to_record(game, text, sizeof text, NULL)) return 1;
        fputs(text, stdout);
        ur_game_free(game);
    }
    ur_player_free(bots[UR_LIGHT]);
    ur_player_free(bots[UR_DARK]);
    return 0;
}
