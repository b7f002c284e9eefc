/* What must be the same on every processor and system. It uses only C99, so that each platform can run it. */
#include <errno.h>

#include "check.h"

#define POSITIONS_MAX 2000

/* FNV-1a. */
static uint64_t digest_of(const void *data, size_t size) {
    uint64_t digest = 0xcbf29ce484222325u;
    for (size_t index = 0; index < size; index++) digest = (digest ^ ((const uint8_t *)data)[index]) * 0x100000001b3u;
    return digest;
}

static int differences;

static void compare(const char *what, const char *rules, uint64_t found, uint64_t expected) {
    if (found == expected) return;
    fprintf(stderr, "%s of %s: the digest is 0x%016llx\n", what, rules, (unsigned long long)found);
    differences++;
}

/* The positions of seeded games, end to end. */
static void fill_with_positions(UrRules rules, UrPosition positions[POSITIONS_MAX]) {
    UrPlayer *player;
    size_t count = 0;
    OK(ur_player_new("level:1", &player));
    for (uint8_t seed = 0; count < POSITIONS_MAX; seed++) {
        UrGame *game;
        UrGameState state;
        UrMove move;
        OK(ur_game_new(rules, &seed, 1, &game));
        while (count < POSITIONS_MAX && ur_player_choose(player, game, NULL, &move) == UR_OK) {
            OK(ur_game_state(game, &state));
            positions[count++] = state.position;
            OK(ur_game_play(game, move, NULL));
        }
        ur_game_free(game);
    }
    ur_player_free(player);
}

static void network_values(const char *name, uint64_t expected) {
    static UrPosition positions[POSITIONS_MAX];
    static float values[POSITIONS_MAX];
    UrRules rules;
    UrNetwork *network;
    OK(ur_rules_parse(name, &rules));
    fill_with_positions(rules, positions);
    OK(ur_network_embedded(rules, &network));
    OK(ur_network_evaluate(network, positions, POSITIONS_MAX, values));
    compare("the network's values", name, digest_of(values, sizeof values), expected);
    ur_network_free(network);
}

static void table_file(const char *name, uint64_t expected) {
    static uint8_t bytes[1 << 22];
    UrRules rules;
    UrTable *solved, *opened;
    OK(ur_rules_parse(name, &rules));
    OK(ur_table_solve(rules, NULL, &solved));
    OK(ur_table_save(solved, "same.table"));
    /* A table's file can be replaced while it is open. */
    OK(ur_table_open("same.table", rules, &opened));
    OK(ur_table_save(solved, "same.table"));
    OK(ur_table_save(opened, "copy.table"));
    ur_table_free(opened);
    ur_table_free(solved);

    FILE *file = fopen("copy.table", "rb");
    CHECK(file != NULL);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    CHECK(size < sizeof bytes && fclose(file) == 0 && remove("same.table") == 0 && remove("copy.table") == 0);
    compare("the table", name, digest_of(bytes, size), expected);
}

static void errno_is_the_c_librarys(void) {
    UrGame *game;
    uint64_t number;
    FAILS(UR_IO, ur_game_load("no such folder/game.ur", &game));
    OK(ur_error_detail_number("errno", &number));
    CHECK(number == ENOENT);
}

static void the_header_and_the_library_agree(void) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", UR_VERSION_MAJOR, UR_VERSION_MINOR, UR_VERSION_PATCH);
    CHECK(strcmp(version, UR_VERSION_STRING) == 0 && strcmp(version, ur_version()) == 0);
#if UR_VERSION_NUMBER < 100
#error "the first release was 0.1.0"
#endif
}

int main(void) {
    network_values("finkel", 0xa7fd5deb12e60739u);
    network_values("masters", 0x4e9410ccea4b0b7fu);
    network_values("blitz", 0x1a94ec43915f8791u);
    table_file("pieces=2", 0xd7d27bdb3aca9ec0u);
    table_file("masters pieces=2", 0x9b0b5c91caca64f0u);
    table_file("blitz pieces=2", 0x2120c3af585f40d6u);
    table_file("pieces=3", 0x722482193cfa54b7u);
    errno_is_the_c_librarys();
    the_header_and_the_library_agree();
    return differences != 0;
}
