/* Networks, teachers and features: used well, then with NULL, short buffers and values out of range. */
#include "check.h"

static void networks(UrRules finkel, UrRules small) {
    UrNetwork *network = NULL, *copy = NULL;
    UrNetworkInfo info;
    UrPosition start, foreign, nonsense = 0;
    float chance, again;
    const char *file = "misuse-network.urnet";
    OK(ur_position_start(finkel, &start));
    OK(ur_position_start(small, &foreign));

    FAILS(UR_UNSUPPORTED, ur_network_embedded(small, &network));
    FAILS(UR_BAD_RULES, ur_network_embedded(0, &network));
    NULL_ARGUMENT(ur_network_embedded(finkel, NULL));
    OK(ur_network_embedded(finkel, &network));

    OK(ur_network_info(network, &info));
    CHECK(info.rules == finkel && info.win == 0);
    NULL_ARGUMENT(ur_network_info(NULL, &info));
    NULL_ARGUMENT(ur_network_info(network, NULL));

    OK(ur_network_evaluate(network, &start, 1, &chance));
    CHECK(chance > 0.51 && chance < 0.52);
    OK(ur_network_evaluate(network, NULL, 0, NULL));
    NULL_ARGUMENT(ur_network_evaluate(NULL, &start, 1, &again));
    NULL_ARGUMENT(ur_network_evaluate(network, NULL, 1, &again));
    NULL_ARGUMENT(ur_network_evaluate(network, &start, 1, NULL));
    BAD_ARGUMENT(ur_network_evaluate(network, &start, SIZE_MAX, &again));
    FAILS(UR_BAD_POSITION, ur_network_evaluate(network, &nonsense, 1, &again));
    FAILS(UR_UNSUPPORTED, ur_network_evaluate(network, &foreign, 1, &again));

    NULL_ARGUMENT(ur_network_save(NULL, file));
    NULL_ARGUMENT(ur_network_save(network, NULL));
    FAILS(UR_IO, ur_network_save(network, "no such folder/network"));
    OK(ur_network_save(network, file));
    NULL_ARGUMENT(ur_network_open(NULL, &copy));
    NULL_ARGUMENT(ur_network_open(file, NULL));
    OK(ur_network_open(file, &copy));
    OK(ur_network_evaluate(copy, &start, 1, &again));
    CHECK(again == chance);
    ur_network_free(copy);

    UrPlayer *player = NULL;
    UrAnalysis analysis;
    OK(ur_player_new("network:2,file=misuse-network.urnet", &player));
    OK(ur_player_analyse(player, start, 4, 0, NULL, &analysis));
    CHECK(analysis.count == 1 && analysis.scale == UR_SCALE_WIN_CHANCE && analysis.values[0] > chance);
    ur_player_free(player);

    FILE *damaged = fopen(file, "ab");
    CHECK(damaged && fputc(0, damaged) == 0 && fclose(damaged) == 0);
    FAILS(UR_BAD_FILE, ur_network_open(file, &copy));
    CHECK(remove(file) == 0);
    FAILS(UR_IO, ur_network_open(file, &copy));
    ur_network_free(network);
    ur_network_free(NULL);
}

static void weights_and_features(UrRules finkel, UrRules small) {
    UrNetworkShape shape;
    UrNetwork *network = NULL;
    UrFeatures features[2];
    UrPosition positions[2];
    float win, value;
    size_t count;
    OK(ur_position_start(small, &positions[0]));
    OK(ur_position_start(finkel, &positions[1]));

    FAILS(UR_BAD_RULES, ur_network_shape(0, &shape));
    NULL_ARGUMENT(ur_network_shape(small, NULL));
    OK(ur_network_shape(small, &shape));

    LIST_OUTPUT(uint8_t, ur_network_traits, small);
    FAILS(UR_BAD_RULES, ur_network_traits(0, NULL, 0, &count));
    OK(ur_network_traits(small, NULL, 0, &count));
    CHECK(count == shape.rows * shape.traits);

    OK(ur_network_features(small, positions, 1, features));
    CHECK(features[0].bucket < shape.buckets && features[0].rows[UR_ACTIVE_ROWS - 1] < shape.rows);
    FAILS(UR_UNSUPPORTED, ur_network_features(small, positions, 2, features));
    CHECK(detail_is("index", "1"));
    FAILS(UR_BAD_RULES, ur_network_features(0, positions, 1, features));
    NULL_ARGUMENT(ur_network_features(small, NULL, 1, features));
    NULL_ARGUMENT(ur_network_features(small, positions, 1, NULL));

    FAILS(UR_BAD_RULES, ur_network_utility_win(0, &win));
    NULL_ARGUMENT(ur_network_utility_win(finkel, NULL));
    OK(ur_network_utility_win(finkel, &win));
    CHECK(win == 112);

    float *weights = calloc(shape.weights, sizeof *weights);
    FAILS(UR_BAD_RULES, ur_network_from_weights(0, 0, weights, shape.weights, &network));
    BAD_ARGUMENT(ur_network_from_weights(small, -1, weights, shape.weights, &network));
    BAD_ARGUMENT(ur_network_from_weights(small, 0, weights, shape.weights - 1, &network));
    NULL_ARGUMENT(ur_network_from_weights(small, 0, NULL, shape.weights, &network));
    NULL_ARGUMENT(ur_network_from_weights(small, 0, weights, shape.weights, NULL));
    OK(ur_network_from_weights(small, 0, weights, shape.weights, &network));
    OK(ur_network_evaluate(network, positions, 1, &value));
    CHECK(value == 0.5);
    ur_network_free(network);
    free(weights);
}

static void teachers(UrRules small) {
    UrTable *table = NULL;
    UrTeacher *teacher = NULL;
    UrExample examples[10];

    OK(ur_table_solve(small, NULL, &table));
    NULL_ARGUMENT(ur_teacher_new_perfect(NULL, &teacher));
    NULL_ARGUMENT(ur_teacher_new_perfect(table, NULL));
    OK(ur_teacher_new_perfect(table, &teacher));
    ur_table_free(table);
    OK(ur_teacher_examples(teacher, SEED("a"), 0.5f, 0.01f, NULL, examples, 10));
    CHECK(examples[0].rank == 0 && examples[9].worth >= 0 && examples[9].worth <= 1 && examples[9].position != 0);
    NULL_ARGUMENT(ur_teacher_examples(NULL, SEED("a"), 0, 0, NULL, examples, 10));
    NULL_ARGUMENT(ur_teacher_examples(teacher, NULL, 1, 0, 0, NULL, examples, 10));
    NULL_ARGUMENT(ur_teacher_examples(teacher, SEED("a"), 0, 0, NULL, NULL, 10));
    BAD_ARGUMENT(ur_teacher_examples(teacher, SEED("a"), 2, 0, NULL, examples, 10));
    BAD_ARGUMENT(ur_teacher_examples(teacher, SEED("a"), 0, -1, NULL, examples, 10));
    BAD_ARGUMENT(ur_teacher_examples(teacher, SEED("a"), 0, 0, NULL, examples, SIZE_MAX));
    ur_teacher_free(teacher);
    ur_teacher_free(NULL);

    FAILS(UR_BAD_RULES, ur_teacher_new_expectimax(0, 2, NULL, &teacher));
    BAD_ARGUMENT(ur_teacher_new_expectimax(small, 0, NULL, &teacher));
    BAD_ARGUMENT(ur_teacher_new_expectimax(small, 1000, NULL, &teacher));
    NULL_ARGUMENT(ur_teacher_new_expectimax(small, 2, NULL, NULL));
    OK(ur_teacher_new_expectimax(small, 2, NULL, &teacher));
    ur_teacher_free(teacher);
}

static void labelled_moves(UrRules small) {
    UrPosition start;
    UrMove entry;
    UrExample example;
    float value = 0.25f, impossible = 2;
    size_t made;
    OK(ur_position_start(small, &start));
    OK(ur_position_moves(start, 1, &entry, 1, &made));

    OK(ur_examples_of_moves(&start, &entry, &value, 1, UR_SCALE_WIN_CHANCE, &example, &made));
    CHECK(made == 1 && example.worth == value && example.passes == 1 && example.rank == 0);
    BAD_ARGUMENT(ur_examples_of_moves(&start, &entry, &impossible, 1, UR_SCALE_WIN_CHANCE, &example, &made));
    BAD_ARGUMENT(ur_examples_of_moves(&start, &entry, &value, 1, UR_SCALE_SCORE, &example, &made));
    NULL_ARGUMENT(ur_examples_of_moves(NULL, &entry, &value, 1, UR_SCALE_UTILITY, &example, &made));
    NULL_ARGUMENT(ur_examples_of_moves(&start, NULL, &value, 1, UR_SCALE_UTILITY, &example, &made));
    NULL_ARGUMENT(ur_examples_of_moves(&start, &entry, NULL, 1, UR_SCALE_UTILITY, &example, &made));
    NULL_ARGUMENT(ur_examples_of_moves(&start, &entry, &value, 1, UR_SCALE_UTILITY, NULL, &made));
    NULL_ARGUMENT(ur_examples_of_moves(&start, &entry, &value, 1, UR_SCALE_UTILITY, &example, NULL));
    entry.roll = 2;
    FAILS(UR_WRONG_DISTANCE, ur_examples_of_moves(&start, &entry, &value, 1, UR_SCALE_UTILITY, &example, &made));
}

int main(void) {
    UrRules finkel, small;
    OK(ur_rules_parse("finkel", &finkel));
    OK(ur_rules_parse("pieces=2", &small));
    networks(finkel, small);
    weights_and_features(finkel, small);
    teachers(small);
    labelled_moves(small);
    return 0;
}
