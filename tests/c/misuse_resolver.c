/* NULL, short buffers and out-of-range values for players' descriptions, the resolver, files and errors' parts. */
#include <errno.h>

#include "check.h"

static char text[256];

static void descriptions(void) {
    UrPlayerInfo info = {0};
    BAD_ARGUMENT(ur_player_describe("hard", UR_FINKEL, &info));
    info.size = sizeof info;
    NULL_ARGUMENT(ur_player_describe(NULL, UR_FINKEL, &info));
    NULL_ARGUMENT(ur_player_describe("hard", UR_FINKEL, NULL));
    FAILS(UR_BAD_RULES, ur_player_describe("hard", 0, &info));
    FAILS(UR_BAD_PLAYER, ur_player_describe("oracle", UR_FINKEL, &info));
    OK(ur_player_describe("hard", UR_FINKEL, &info));
    CHECK(info.kind == UR_PLAYER_LEVEL && info.level == 4 && info.depth == UR_NONE && info.scale == UR_SCALE_SCORE);
    OK(ur_player_describe("network:2,budget=9,file=no,such", UR_FINKEL, &info));
    CHECK(info.kind == UR_PLAYER_NETWORK && info.depth == 2 && info.budget == 9 && info.scale == UR_NONE);
    NULL_ARGUMENT(ur_player_check_for_visitor(NULL, UR_FINKEL));
    FAILS(UR_BAD_RULES, ur_player_check_for_visitor("hard", 0));
    FAILS(UR_BAD_PLAYER, ur_player_check_for_visitor("perfect", UR_FINKEL));
    OK(ur_player_check_for_visitor("expert", UR_FINKEL));
    NULL_ARGUMENT(ur_player_file(NULL, text, sizeof text, NULL));
    TEXT_OUTPUT(ur_player_file, "perfect,file=a");
    OK(ur_player_file("network,file=no,such,budget=9", text, sizeof text, NULL));
    CHECK(strcmp(text, "no,such") == 0);
}

static int32_t chance_source(UrRules rules) {
    UrResolver *fresh;
    int32_t source;
    OK(ur_resolver_new(NULL, &fresh));
    OK(ur_resolver_chance_source(fresh, rules, &source));
    ur_resolver_free(fresh);
    return source;
}

static void resolving(void) {
    UrResolver *resolver, *named;
    UrRules tiny;
    UrPlayer *perfect;
    UrTable *table;
    UrGame *game;
    UrReview *review;
    int32_t answer;
    OK(ur_rules_parse("masters pieces=1", &tiny));
    OK(ur_player_new("perfect", &perfect));
    OK(ur_game_new(UR_BLITZ, SEED("1"), &game));
    NULL_ARGUMENT(ur_resolver_new(NULL, NULL));
    OK(ur_resolver_new(NULL, &resolver));
    NULL_ARGUMENT(ur_resolver_table_source(NULL, tiny, &answer));
    NULL_ARGUMENT(ur_resolver_chance_source(resolver, tiny, NULL));
    FAILS(UR_BAD_RULES, ur_resolver_table(resolver, 0, NULL, &table));
    NULL_ARGUMENT(ur_resolver_table(resolver, tiny, NULL, NULL));
    NULL_ARGUMENT(ur_resolver_prepare(resolver, NULL, tiny, NULL));
    NULL_ARGUMENT(ur_resolver_review(resolver, NULL, NULL, &review));
    NULL_ARGUMENT(ur_resolver_review(resolver, game, NULL, NULL));

    /* Without a table, the network serves a review and nothing else. */
    OK(ur_resolver_table_source(resolver, UR_BLITZ, &answer));
    CHECK(answer == UR_SOURCE_SOLVE && chance_source(UR_BLITZ) == UR_SOURCE_NETWORK);
    OK(ur_resolver_review(resolver, game, NULL, &review));
    ur_review_free(review);

    /* A small game is solved, and the cache then serves every resolver. */
    CHECK(chance_source(tiny) == UR_SOURCE_SOLVE);
    OK(ur_resolver_prepare(resolver, perfect, tiny, NULL));
    OK(ur_player_needs_table(perfect, tiny, &answer));
    CHECK(!answer && chance_source(tiny) == UR_SOURCE_TABLE);

    /* Nothing stands in for a named table. */
    OK(ur_resolver_table(resolver, tiny, NULL, &table));
    OK(ur_resolver_new(table, &named));
    OK(ur_table_path(table, text, sizeof text, NULL));
    ur_table_free(table);
    FAILS(UR_UNSUPPORTED, ur_resolver_review(named, game, NULL, &review));

    ur_resolver_free(named);
    ur_resolver_free(resolver);
    ur_resolver_free(NULL);
    ur_player_free(perfect);
    ur_game_free(game);
    CHECK(remove(text) == 0);
}

static void costs_and_estimates(void) {
    UrSolveCost cost = {0};
    UrRules large;
    UrGame *game;
    UrReview *review;
    UrReviewInfo info;
    BAD_ARGUMENT(ur_solve_cost(UR_FINKEL, NULL, &cost));
    cost.size = sizeof cost;
    NULL_ARGUMENT(ur_solve_cost(UR_FINKEL, NULL, NULL));
    FAILS(UR_BAD_RULES, ur_solve_cost(0, NULL, &cost));
    OK(ur_solve_cost(UR_FINKEL, NULL, &cost));
    CHECK(!cost.is_quick && cost.seconds > 1 && cost.memory > cost.file_size && cost.file_size / 1000000 == 275);
    TEXT_OUTPUT(ur_solve_cost_text, UR_FINKEL, NULL);

    /* A large game without a network of its own is estimated, and never solved unasked. */
    OK(ur_rules_parse("masters dice=4 zero_rolls=0", &large));
    CHECK(chance_source(large) == UR_SOURCE_NETWORK);
    OK(ur_game_new(large, SEED("1"), &game));
    OK(ur_review_new(game, NULL, NULL, &review));
    OK(ur_review_info(review, &info));
    CHECK(info.estimated);
    ur_review_free(review);
    ur_game_free(game);
}

static void files_and_errors(void) {
    static const char record[] = "[rules finkel]\n[first light]\n\nnonsense\n";
    UrGame *game;
    UrPlayer *network;
    UrResolver *resolver;
    UrRules small;
    uint64_t number;
    NULL_ARGUMENT(ur_file_check_writable(NULL));
    FAILS(UR_IO, ur_file_check_writable("no such folder/replaced"));
    FAILS(UR_IO, ur_file_check_writable("."));
    OK(ur_file_check_writable("never written"));
    CHECK(fopen("never written", "r") == NULL);
    NULL_ARGUMENT(ur_file_replace(NULL, SEED("text")));
    NULL_ARGUMENT(ur_file_replace("replaced", NULL, 1));
    FAILS(UR_IO, ur_file_replace("no such folder/replaced", SEED("text")));
    OK(ur_error_detail_number("errno", &number));
    CHECK(number == ENOENT);
    BAD_ARGUMENT(ur_error_detail_number("path", &number));
    NULL_ARGUMENT(ur_error_detail_number(NULL, &number));
    NULL_ARGUMENT(ur_error_detail_number("errno", NULL));
    BAD_ARGUMENT(ur_error_advice(text, sizeof text, NULL));

    OK(ur_file_replace("replaced", SEED(record)));
    FAILS(UR_BAD_RECORD, ur_game_load("replaced", &game));
    OK(ur_error_detail_number("line", &number));
    CHECK(number == 4);
    NULL_ARGUMENT(ur_error_reason(NULL, 8, NULL));
    OK(ur_error_reason(text, sizeof text, NULL));
    CHECK(text[0] && !strstr(text, "replaced"));

    OK(ur_rules_parse("pieces=3", &small));
    OK(ur_player_new("network", &network));
    OK(ur_resolver_new(NULL, &resolver));
    FAILS(UR_UNSUPPORTED, ur_resolver_prepare(resolver, network, small, NULL));
    OK(ur_error_advice(text, sizeof text, NULL));
    CHECK(strstr(text, "network,file=") && detail_is("why", "no_network"));
    ur_resolver_free(resolver);
    ur_player_free(network);
}

int main(void) {
    descriptions();
    resolving();
    costs_and_estimates();
    files_and_errors();
    return 0;
}
