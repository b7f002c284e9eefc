/* Schnapsen's single rules and decisions, which need no game. */

static int32_t number_or(pTHX_ HV *fields, const char *key, int32_t fallback) {
    const Number number = glue_number(aTHX_ glue_fetch(aTHX_ fields, key));
    return number == NOT_A_NUMBER ? fallback : number;
}

static int32_t suit_from(pCALL, SV *given) {
    const int32_t suit = INDEX_OF(SUITS, given);
    if (suit == UR_NONE)
        glue_croak(aCALL, "a suit is S, H, D or C, not %" SVf, SVfARG(glue_shown(aTHX_ given)));
    return suit;
}

static int8_t seat_or_none_from(pCALL, SV *given) {
    const int8_t seat = INDEX_OF(SEATS, given);
    if (seat == UR_NONE && SvOK(given))
        glue_croak(aCALL, "a seat is p1 or p2, not %" SVf, SVfARG(glue_shown(aTHX_ given)));
    return seat;
}

/* Reads `{p1, p2}`, in which what is missing is 0. */
static void pair_from(pCALL, uint8_t pair[2], SV *given, const char *what) {
    int seat;
    for (seat = 0; seat < 2 && SvOK(given); seat++) {
        SV *number = glue_fetch(aTHX_ hash_of(aCALL, given, what), schnapsen_words[UR_SCHNAPSEN_LIST_SEATS][seat]);
        pair[seat] = SvOK(number) ? (uint8_t)glue_digits(aCALL, number, UINT8_MAX, what) : 0;
    }
}

/* The fields of a state that decide what a deal pays. */
static UrSchnapsenState standing_from(pCALL, HV *fields) {
    UrSchnapsenState state = { 0 };
    state.variant = INDEX_OF(VARIANTS, glue_fetch(aTHX_ fields, "variant"));
    state.closed_by = seat_or_none_from(aCALL, glue_fetch(aTHX_ fields, "closed_by"));
    state.tricks[0].winner = seat_or_none_from(aCALL, glue_fetch(aTHX_ fields, "last_trick"));
    state.trick_count = state.tricks[0].winner != UR_NONE;
    pair_from(aCALL, state.points, glue_fetch(aTHX_ fields, "points"), "a count of points");
    pair_from(aCALL, state.tricks_won, glue_fetch(aTHX_ fields, "tricks"), "a count of tricks");
    pair_from(aCALL, state.points_at_close, glue_fetch(aTHX_ fields, "points_at_close"), "a count of points");
    pair_from(aCALL, state.tricks_at_close, glue_fetch(aTHX_ fields, "tricks_at_close"), "a count of tricks");
    return state;
}
