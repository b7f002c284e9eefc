/* Game::RoyalUr::Engine: a UrBoard on the heap. */

/* The boards of all threads. */
static long live_boards;

static void *board_copy(const void *board) {
    UrBoard *copy = (UrBoard *)malloc(sizeof *copy);
    if (copy) {
        *copy = *(const UrBoard *)board;
        __atomic_add_fetch(&live_boards, 1, __ATOMIC_RELAXED);
    }
    return copy;
}

static void board_release(void *board) {
    __atomic_sub_fetch(&live_boards, 1, __ATOMIC_RELAXED);
    free(board);
}

static const HandleKind board_kind = HANDLE_KIND("a board made by new, of_string or clone", board_copy, board_release);

static SV *board_attach(pCALL, SV *object, const UrBoard *board) {
    void *copy = board_copy(board);
    if (!copy)
        glue_croak(aCALL, "out of memory");
    return handle_attach(aCALL, object, &board_kind, copy);
}

static SV *board_object(pCALL, SV *invocant, const UrBoard *board) {
    return board_attach(aCALL, sv_bless(glue_array(aTHX), handle_class(aTHX_ invocant)), board);
}

static bool is_side(Number side) {
    return side == UR_LIGHT || side == UR_DARK;
}

/* The step at which a side comes to a square; 0 if it never does, or an argument is out of range. */
static int32_t step_on_route(Number route, Number side, Number cell) {
    int32_t step;
    return is_square(cell) && ur_route_step(route, side, cell, &step) == UR_OK && step > 0 ? step : 0;
}

/* An undo token is the board's fields and their checksum, in letters. */
#define TOKEN_FIELDS (offsetof(UrBoard, side) + 1)
#define TOKEN_BYTES (TOKEN_FIELDS + 8)

static SV *token_of(pTHX_ const UrBoard *board) {
    U8 bytes[TOKEN_BYTES];
    char letters[2 * TOKEN_BYTES];
    uint64_t sum = UINT64_C(0xcbf29ce484222325); /* FNV-1a */
    size_t at;
    memcpy(bytes, board, TOKEN_FIELDS);
    for (at = 0; at < TOKEN_FIELDS; at++)
        sum = (sum ^ bytes[at]) * UINT64_C(0x100000001b3);
    memcpy(bytes + TOKEN_FIELDS, &sum, sizeof sum);
    for (at = 0; at < TOKEN_BYTES; at++) {
        letters[2 * at] = (char)('a' + (bytes[at] >> 4));
        letters[2 * at + 1] = (char)('a' + (bytes[at] & 15));
    }
    return newSVpvn_flags(letters, sizeof letters, SVs_TEMP);
}

static UrBoard board_of_token(pCALL, SV *token) {
    UrBoard board = { 0 };
    uint64_t key;
    size_t at;
    if (SvPOK(token) && SvCUR(token) == 2 * TOKEN_BYTES) {
        const U8 *letters = (const U8 *)SvPVX(token);
        for (at = 0; at < TOKEN_FIELDS; at++)
            ((U8 *)&board)[at] = (U8)((letters[2 * at] - 'a') * 16 + (letters[2 * at + 1] - 'a'));
        if (sv_eq(token, token_of(aTHX_ &board)) && ur_board_key(&board, &key) == UR_OK)
            return board;
    }
    glue_croak(aCALL, "that is not an undo token from apply or forfeit");
}

/* The place at one end of a Move: a square, `outside` (the hand or home), or UR_NONE for anything else.
 * It is read from the Move's cell, where -1 means `outside`, and from its name only if it has no cell. */
static int move_end(pTHX_ AV *fields, int cell_field, int name_field, int outside) {
    SV *given = glue_item(aTHX_ fields, cell_field);
    Number place;
    if (!SvOK(given)) {
        place = move_place(aTHX_ fields, name_field);
        return is_square(place) || place == outside ? place : UR_NONE;
    }
    place = glue_number(aTHX_ given);
    if (place == UR_NONE)
        return outside;
    return is_square(place) ? place : UR_NONE;
}

static UrWeights weights_from(pCALL, SV *given) {
    UrWeights weights = { 0, 0, 0 };
    HV *fields;
    HE *entry;
    if (!SvOK(given))
        return weights;
    if (!is_plain_hash(given))
        glue_croak(aCALL, "weights are a hash reference, not %" SVf, SVfARG(glue_shown(aTHX_ given)));
    fields = hash_copy(aTHX_ given);
    while ((entry = hv_iternext(fields))) {
        const char *name = glue_ascii(aTHX_ hv_iterkeysv(entry));
        const Number value = SvOK(HeVAL(entry)) ? glue_number(aTHX_ HeVAL(entry)) : 0;
        int32_t *weight = strEQ(name, "exposed") ? &weights.exposed
                        : strEQ(name, "rosette") ? &weights.rosette
                        : strEQ(name, "entry")   ? &weights.entry
                                                 : NULL;
        if (!weight)
            glue_croak(aCALL, "no weight is called '%s'; the weights are exposed, rosette, entry", name);
        if (value == NOT_A_NUMBER)
            glue_croak(aCALL, "%s is an integer of 32 bits, not %" SVf, name, SVfARG(glue_shown(aTHX_ HeVAL(entry))));
        *weight = value;
    }
    return weights;
}

static UrOutcome outcome_of(pCALL, const UrBoard *board, SV *rules) {
    UrOutcome outcome;
    CHECK(ur_board_outcome(board, rules_from(aCALL, rules), &outcome));
    return outcome;
}

static void put_effort(pTHX_ SV *hash, UrEffort effort) {
    PUT_INT(hash, "depth", effort.depth);
    PUT(hash, "nodes", glue_decimal(aTHX_ effort.nodes));
    PUT_INT(hash, "stopped", effort.stopped);
}
