/* Datasets: every call with NULL, short buffers and numbers out of range, and rows there and back. */
#include "check.h"

enum { GAME, ROLL, X, Y, LIGHT_TURN, UTILITY, LIGHT_SCORE, DARK_SCORE, LIGHT_LEFT, DARK_LEFT, RANK };
enum { ROWS = 2, BAD_SCHEMA = 4 };

static UrRules rules;
static UrPosition position;

static void schemas(void) {
    int32_t number;
    char text[32];
    OK(ur_schema_column_count(UR_SCHEMA_KAGGLE, &number));
    CHECK(number == 31);
    OK(ur_schema_column_count(UR_SCHEMA_RAW | UR_SCHEMA_EXTRA, &number));
    CHECK(number == 19);
    BAD_ARGUMENT(ur_schema_column_count(BAD_SCHEMA, &number));
    NULL_ARGUMENT(ur_schema_column_count(UR_SCHEMA_RAW, NULL));
    TEXT_OUTPUT(ur_schema_column_name, UR_SCHEMA_RAW, RANK);
    BAD_ARGUMENT(ur_schema_column_name(UR_SCHEMA_RAW, RANK + 1, text, sizeof text, NULL));
    OK(ur_schema_column_kind(UR_SCHEMA_RAW, LIGHT_TURN, &number));
    CHECK(number == UR_COLUMN_BOOLEAN);
    BAD_ARGUMENT(ur_schema_column_kind(UR_SCHEMA_RAW, -1, &number));
    NULL_ARGUMENT(ur_schema_column_kind(UR_SCHEMA_RAW, X, NULL));
    TEXT_OUTPUT(ur_schema_column_labels, UR_SCHEMA_KAGGLE, X);
    OK(ur_schema_column_labels(UR_SCHEMA_KAGGLE, X, text, sizeof text, NULL));
    CHECK(strcmp(text, "A B C") == 0);
    BAD_ARGUMENT(ur_schema_column_labels(BAD_SCHEMA, X, text, sizeof text, NULL));
}

static int cancel(void *context, uint64_t done, uint64_t total) {
    (void)context, (void)done, (void)total;
    return 1;
}

static void recipes(void) {
    UrDataset *dataset;
    UrPlayer *player;
    UrRows *rows;
    UrRowBatch *batch;
    UrJob *job;
    BAD_ARGUMENT(ur_dataset_new(rules, 0, SEED("1"), &dataset));
    BAD_ARGUMENT(ur_dataset_new(rules, UINT64_MAX, SEED("1"), &dataset));
    NULL_ARGUMENT(ur_dataset_new(rules, 1, NULL, 1, &dataset));
    NULL_ARGUMENT(ur_dataset_new(rules, 1, SEED("1"), NULL));
    OK(ur_dataset_new(rules, 4, SEED("1"), &dataset));
    OK(ur_player_new("expectimax:1", &player));

    NULL_ARGUMENT(ur_dataset_set_labeller(NULL, player));
    NULL_ARGUMENT(ur_dataset_set_labeller(dataset, NULL));
    OK(ur_dataset_set_labeller(dataset, player));
    NULL_ARGUMENT(ur_dataset_set_players(NULL, player, player));
    NULL_ARGUMENT(ur_dataset_set_players(dataset, player, NULL));
    OK(ur_dataset_set_players(dataset, player, player));
    ur_player_free(player);
    NULL_ARGUMENT(ur_dataset_set_forced(NULL, 1));
    OK(ur_dataset_set_forced(dataset, -5));
    NULL_ARGUMENT(ur_dataset_set_keep_duplicates(NULL, 1));
    OK(ur_dataset_set_keep_duplicates(dataset, 0));
    NULL_ARGUMENT(ur_dataset_set_method(NULL, UR_METHOD_SEARCH));
    BAD_ARGUMENT(ur_dataset_set_method(dataset, 3));
    OK(ur_dataset_set_method(dataset, UR_METHOD_SEARCH));
    NULL_ARGUMENT(ur_dataset_set_shard(NULL, 0, 1));
    BAD_ARGUMENT(ur_dataset_set_shard(dataset, 0, 0));
    OK(ur_dataset_set_shard(dataset, UINT64_MAX - 1, UINT64_MAX));

    char said[200];
    NULL_ARGUMENT(ur_dataset_metadata_keys(NULL, UR_SCHEMA_RAW, said, sizeof said, NULL));
    BAD_ARGUMENT(ur_dataset_metadata_keys(dataset, 4, said, sizeof said, NULL));
    OK(ur_dataset_metadata_keys(dataset, UR_SCHEMA_RAW, said, sizeof said, NULL));
    CHECK(!strcmp(said, "dark extra forced form games keep_duplicates light player rules seed shard version"));
    NULL_ARGUMENT(ur_dataset_metadata_value(NULL, UR_SCHEMA_RAW, "form", said, sizeof said, NULL));
    NULL_ARGUMENT(ur_dataset_metadata_value(dataset, UR_SCHEMA_RAW, NULL, said, sizeof said, NULL));
    BAD_ARGUMENT(ur_dataset_metadata_value(dataset, UR_SCHEMA_RAW, "positions", said, sizeof said, NULL));
    TEXT_OUTPUT(ur_dataset_metadata_keys, dataset, UR_SCHEMA_RAW);
    TEXT_OUTPUT(ur_dataset_metadata_value, dataset, UR_SCHEMA_RAW, "shard");
    OK(ur_dataset_metadata_value(dataset, UR_SCHEMA_RAW, "form", said, sizeof said, NULL));
    CHECK(!strcmp(said, "raw"));

    NULL_ARGUMENT(ur_rows_new(NULL, NULL, &rows));
    NULL_ARGUMENT(ur_rows_new(dataset, NULL, NULL));
    OK(ur_rows_new(dataset, NULL, &rows));
    ur_dataset_free(dataset);
    NULL_ARGUMENT(ur_rows_next(NULL, NULL, &batch));
    NULL_ARGUMENT(ur_rows_next(rows, NULL, NULL));
    OK(ur_job_new(&job));
    OK(ur_job_set_progress(job, cancel, NULL));
    FAILS(UR_CANCELLED, ur_rows_next(rows, job, &batch));
    ur_job_free(job);
    OK(ur_rows_next(rows, NULL, &batch));
    CHECK(batch != NULL);
    ur_row_batch_free(batch);
    for (int again = 0; again < 2; again++) {
        OK(ur_rows_next(rows, NULL, &batch));
        CHECK(batch == NULL);
    }
    ur_rows_free(rows);
    ur_dataset_free(NULL);
    ur_rows_free(NULL);
    ur_row_batch_free(NULL);
}

/* The two moves of `position` with a roll of 1. */
static UrRowBatch *labelled(void) {
    const UrPosition nothing = 0;
    const int32_t roll = 1, bad_roll = 5;
    UrDataset *dataset;
    UrRows *rows;
    UrRowBatch *batch;
    NULL_ARGUMENT(ur_dataset_from_positions(rules, NULL, &roll, 1, &dataset));
    NULL_ARGUMENT(ur_dataset_from_positions(rules, &position, NULL, 1, NULL));
    BAD_ARGUMENT(ur_dataset_from_positions(rules, &position, NULL, SIZE_MAX, &dataset));
    BAD_ARGUMENT(ur_dataset_from_positions(rules, &position, &bad_roll, 1, &dataset));
    FAILS(UR_BAD_POSITION, ur_dataset_from_positions(rules, &nothing, NULL, 1, &dataset));
    CHECK(detail_is("index", "0"));
    OK(ur_dataset_from_positions(rules, &position, &roll, 1, &dataset));
    OK(ur_rows_new(dataset, NULL, &rows));
    OK(ur_rows_next(rows, NULL, &batch));
    ur_rows_free(rows);
    ur_dataset_free(dataset);
    return batch;
}

#define COLUMN(type, function, column, other_kind)                                       \
    do {                                                                                 \
        type values[ROWS];                                                               \
        OK(function(batch, UR_SCHEMA_KAGGLE, column, values, ROWS));                     \
        NULL_ARGUMENT(function(NULL, UR_SCHEMA_KAGGLE, column, values, ROWS));           \
        NULL_ARGUMENT(function(batch, UR_SCHEMA_KAGGLE, column, NULL, ROWS));            \
        FAILS(UR_SHORT_BUFFER, function(batch, UR_SCHEMA_KAGGLE, column, values + 1, 1)); \
        BAD_ARGUMENT(function(batch, UR_SCHEMA_KAGGLE, other_kind, values, ROWS));       \
        BAD_ARGUMENT(function(batch, UR_SCHEMA_KAGGLE, 31, values, ROWS));               \
        BAD_ARGUMENT(function(batch, BAD_SCHEMA, column, values, ROWS));                 \
    } while (0)

static void columns(const UrRowBatch *batch) {
    size_t count;
    double utilities[ROWS];
    int64_t offsets[ROWS + 1];
    uint8_t bytes[ROWS * UR_COLUMN_TEXT_MAX];
    NULL_ARGUMENT(ur_row_batch_length(NULL, &count));
    NULL_ARGUMENT(ur_row_batch_length(batch, NULL));
    OK(ur_row_batch_length(batch, &count));
    CHECK(count == ROWS);
    COLUMN(int32_t, ur_row_batch_integers, RANK, X);
    COLUMN(double, ur_row_batch_floats, UTILITY, RANK);
    COLUMN(uint8_t, ur_row_batch_codes, X, GAME);
    OK(ur_row_batch_floats(batch, UR_SCHEMA_RAW, UTILITY, utilities, ROWS));
    CHECK(utilities[0] == -0.15874124);
    LIST_OUTPUT(uint8_t, ur_row_batch_texts, batch, UR_SCHEMA_RAW, UTILITY, offsets, ROWS + 1);
    NULL_ARGUMENT(ur_row_batch_texts(NULL, UR_SCHEMA_RAW, GAME, offsets, ROWS + 1, bytes, sizeof bytes, NULL));
    NULL_ARGUMENT(ur_row_batch_texts(batch, UR_SCHEMA_RAW, GAME, NULL, ROWS + 1, bytes, sizeof bytes, NULL));
    FAILS(UR_SHORT_BUFFER,
          ur_row_batch_texts(batch, UR_SCHEMA_RAW, GAME, offsets + 1, ROWS, bytes, sizeof bytes, NULL));
}

static void there_and_back(const UrRowBatch *batch) {
    UrPosition positions[ROWS], read_positions[ROWS];
    UrMove moves[ROWS], read_moves[ROWS];
    UrRowBatch *made;
    int32_t numbers[RANK + 1][ROWS];
    int64_t offsets[ROWS + 1];
    uint8_t bytes[ROWS * UR_COLUMN_TEXT_MAX];
    const uint8_t ranks[ROWS] = {2, 1};
    NULL_ARGUMENT(ur_row_batch_moves(NULL, positions, moves, ROWS));
    NULL_ARGUMENT(ur_row_batch_moves(batch, positions, NULL, ROWS));
    FAILS(UR_SHORT_BUFFER, ur_row_batch_moves(batch, positions + 1, moves + 1, 1));
    OK(ur_row_batch_moves(batch, positions, moves, ROWS));

    NULL_ARGUMENT(ur_row_batch_new(NULL, moves, NULL, NULL, ROWS, &made));
    NULL_ARGUMENT(ur_row_batch_new(positions, NULL, NULL, NULL, ROWS, &made));
    NULL_ARGUMENT(ur_row_batch_new(positions, moves, NULL, NULL, ROWS, NULL));
    moves[1].roll = 3;
    FAILS(UR_WRONG_DISTANCE, ur_row_batch_new(positions, moves, NULL, NULL, ROWS, &made));
    CHECK(detail_is("index", "1"));
    moves[1].roll = 1;
    OK(ur_row_batch_new(positions, moves, NULL, ranks, ROWS, &made));
    for (int column = ROLL; column <= RANK; column++) {
        if (column == LIGHT_TURN || column == UTILITY) continue;
        OK(ur_row_batch_integers(made, UR_SCHEMA_RAW, column, numbers[column], ROWS));
    }
    CHECK(numbers[RANK][0] == 2);
    OK(ur_row_batch_texts(made, UR_SCHEMA_RAW, GAME, offsets, ROWS + 1, bytes, sizeof bytes, NULL));
    ur_row_batch_free(made);

    UrRowFields fields = {
        .game = bytes, .game_length = sizeof bytes, .game_offsets = offsets,
        .roll = numbers[ROLL], .x = numbers[X], .y = numbers[Y],
        .light_score = numbers[LIGHT_SCORE], .dark_score = numbers[DARK_SCORE],
        .light_left = numbers[LIGHT_LEFT], .dark_left = numbers[DARK_LEFT],
    };
    OK(ur_schema_read_rows(UR_SCHEMA_RAW, rules, &fields, ROWS, read_positions, read_moves));
    CHECK(read_positions[1] == position && memcmp(read_moves, moves, sizeof moves) == 0);
    NULL_ARGUMENT(ur_schema_read_rows(UR_SCHEMA_RAW, rules, NULL, ROWS, read_positions, read_moves));
    NULL_ARGUMENT(ur_schema_read_rows(UR_SCHEMA_RAW, rules, &fields, ROWS, NULL, read_moves));
    BAD_ARGUMENT(ur_schema_read_rows(UR_SCHEMA_RAW, rules, &fields, SIZE_MAX, read_positions, read_moves));
    numbers[DARK_LEFT][1] = 9;
    BAD_ARGUMENT(ur_schema_read_rows(UR_SCHEMA_RAW, rules, &fields, ROWS, read_positions, read_moves));
    CHECK(detail_is("index", "1") && detail_is("column", "dark_left"));
    offsets[1] = sizeof bytes + 1;
    BAD_ARGUMENT(ur_schema_read_rows(UR_SCHEMA_RAW, rules, &fields, ROWS, read_positions, read_moves));
    fields.roll = NULL;
    NULL_ARGUMENT(ur_schema_read_rows(UR_SCHEMA_RAW, rules, &fields, ROWS, read_positions, read_moves));
}

int main(void) {
    OK(ur_rules_parse("finkel", &rules));
    OK(ur_position_parse(rules, "2d1xx2/8/2l1xx2 l 6 0 6 0", &position));
    schemas();
    recipes();
    UrRowBatch *batch = labelled();
    columns(batch);
    there_and_back(batch);
    ur_row_batch_free(batch);
    return 0;
}
