/* Explanations and puzzles, which cross as JSON. */

static void explanation_release(void *explanation) {
    ur_explanation_free((UrExplanation *)explanation);
}

static void puzzles_release(void *puzzles) {
    ur_puzzles_free((UrPuzzles *)puzzles);
}

static void puzzle_release(void *puzzle) {
    ur_puzzle_free((UrPuzzle *)puzzle);
}

static const HandleKind explanation_kind = HANDLE_KIND("an explanation", NULL, explanation_release);
static const HandleKind puzzles_kind = HANDLE_KIND("a sequence of puzzles", NULL, puzzles_release);
static const HandleKind puzzle_kind = HANDLE_KIND("a puzzle", NULL, puzzle_release);
