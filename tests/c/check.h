/* Assertions for the C tests. A failed one ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <royalur.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check_that(int holds, const char *what, const char *file, int line) {
    char message[256] = "none";
    if (holds) return;
    ur_error_message(message, sizeof message, NULL);
    fprintf(stderr, "%s:%d: failed: %s\n  last error: %s\n", file, line, what, message);
    exit(1);
}

static inline int detail_names_fit(void) {
    char name[UR_NAME_SIZE];
    size_t index = 0;
    UrStatus status;
    while ((status = ur_error_detail_name(index, name, sizeof name, NULL)) == UR_OK) index++;
    return status == UR_BAD_ARGUMENT;
}

#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == UR_OK)
#define FAILS(status, call) CHECK((call) == (status) && detail_names_fit())
#define NULL_ARGUMENT(call) FAILS(UR_NULL_ARGUMENT, call)
#define BAD_ARGUMENT(call) FAILS(UR_BAD_ARGUMENT, call)

/* The pointer and length of a literal seed. */
#define SEED(literal) (const uint8_t *)(literal), sizeof(literal) - 1

/* Tries a function whose last arguments are (buffer, capacity, length) with every kind of buffer, and leaves
 * nothing behind. The buffers are on the heap, where the sanitizers see one byte too many. */
#define TEXT_OUTPUT(function, ...)                                        \
    do {                                                                  \
        size_t full = 0, cut = 0;                                         \
        OK(function(__VA_ARGS__, NULL, 0, &full));                        \
        char *exact = malloc(full + 1), *small = malloc(full ? full : 1); \
        OK(function(__VA_ARGS__, exact, full + 1, NULL));                 \
        CHECK(strlen(exact) == full);                                     \
        FAILS(UR_SHORT_BUFFER, function(__VA_ARGS__, small, full, &cut)); \
        CHECK(cut == full && (full == 0 || strlen(small) < full));        \
        FAILS(UR_SHORT_BUFFER, function(__VA_ARGS__, small, 0, NULL));    \
        NULL_ARGUMENT(function(__VA_ARGS__, NULL, 8, &cut));              \
        NULL_ARGUMENT(function(__VA_ARGS__, NULL, 0, NULL));              \
        free(exact);                                                      \
        free(small);                                                      \
    } while (0)

/* The same for a list of `type`, which must not be empty. */
#define LIST_OUTPUT(type, function, ...)                                          \
    do {                                                                          \
        size_t full = 0, cut = 0;                                                 \
        OK(function(__VA_ARGS__, NULL, 0, &full));                                \
        CHECK(full > 0);                                                          \
        type *exact = malloc(full * sizeof(type));                                \
        OK(function(__VA_ARGS__, exact, full, NULL));                             \
        FAILS(UR_SHORT_BUFFER, function(__VA_ARGS__, exact + 1, full - 1, &cut)); \
        CHECK(cut == full);                                                       \
        NULL_ARGUMENT(function(__VA_ARGS__, NULL, 8, &cut));                      \
        free(exact);                                                              \
    } while (0)

/* Whether the last failure has this detail. */
static inline int detail_is(const char *name, const char *expected) {
    char value[128];
    return ur_error_detail(name, value, sizeof value, NULL) == UR_OK && strcmp(value, expected) == 0;
}

#endif
