/* Reproduces the rows of the published Expectimax dataset that come as JSON lines on standard input. */
#include "../check.h"

static const char *field(const char *line, const char *key) {
    const char *found = strstr(line, key);
    CHECK(found != NULL);
    return found + strlen(key);
}

int main(void) {
    char line[2048], notation[64], wire[16], name[32];
    int rows = 0;
    for (; fgets(line, sizeof line, stdin); rows++) {
        UrPosition position;
        UrMove move;
        UrPlayer *player;
        UrAnalysis analysis;
        CHECK(sscanf(field(line, "\"position\":"), " \"%63[^\"]", notation) == 1);
        CHECK(sscanf(field(line, "\"move\":"), " \"%15[^\"]", wire) == 1);
        snprintf(name, sizeof name, "expectimax:%d", atoi(field(line, "\"depth\":")));
        OK(ur_position_parse(UR_FINKEL, notation, &position));
        OK(ur_move_parse(wire, &move));
        OK(ur_player_new(name, &player));
        OK(ur_player_analyse(player, position, atoi(field(line, "\"roll\":")), 0, NULL, &analysis));
        uint32_t rank = 0;
        while (rank < analysis.count && analysis.moves[rank].from != move.from) rank++;
        CHECK(rank < analysis.count && analysis.values[rank] == strtof(field(line, "\"utility_f32\":"), NULL));
        ur_player_free(player);
    }
    CHECK(rows > 0);
    printf("%d published rows reproduced\n", rows);
    return 0;
}
