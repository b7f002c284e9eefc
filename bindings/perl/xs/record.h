/* Records, between the library's handle and Perl's hash. */

static void record_release(void *record) {
    ur_record_free((UrRecord *)record);
}

static const HandleKind record_kind = HANDLE_KIND("a record", NULL, record_release);

static SV *turn_hash(pCALL, const UrTurn *turn) {
    SV *hash = glue_hash(aTHX);
    PUT_WORD(hash, "side", side_name(turn->side));
    PUT_INT(hash, "roll", turn->cast.roll);
    if (turn->cast.dice)
        PUT(hash, "faces", faces_text(aCALL, turn->cast));
    PUT(hash, "move", turn->lost ? UNDEF : move_wire(aCALL, turn->played));
    return hash;
}

static SV *record_hash(pCALL, const UrRecord *record) {
    SV *hash = glue_hash(aTHX), *list = glue_array(aTHX);
    UrRecordInfo info;
    UrTurn *turns;
    uint8_t *seed;
    size_t count, at;
    CHECK(ur_record_info(record, &info));
    PUT(hash, "rules", info.rules_spelled_out ? rules_hash(aCALL, info.rules) : rules_name(aCALL, info.rules));
    PUT_WORD(hash, "first", side_name(info.first));
    if (info.position)
        PUT(hash, "position", position_text(aCALL, info.position));
    GET_LIST(uint8_t, seed, count, ur_record_seed, record);
    if (count) {
        SV *hex = newSVpvs_flags("", SVs_TEMP);
        for (at = 0; at < count; at++)
            sv_catpvf(hex, "%02x", seed[at]);
        PUT(hash, "seed", hex);
    }
    if (info.opening)
        PUT_INT(hash, "opening", info.opening);
    GET_LIST(UrTurn, turns, count, ur_record_turns, record);
    for (at = 0; at < count; at++)
        glue_push(aTHX_ list, turn_hash(aCALL, &turns[at]));
    PUT(hash, "turns", list);
    if (info.result.how != UR_ONGOING) {
        SV *result = glue_hash(aTHX);
        PUT_WORD(result, "winner", info.result.winner == UR_NONE ? "draw" : side_name(info.result.winner));
        PUT_WORD(result, "how", ending_name(info.result.how));
        PUT(hash, "result", result);
    }
    return hash;
}

/* The hash behind a reference, kept alive to the end of the caller's statement. */
static HV *hash_of(pCALL, SV *reference, const char *what) {
    if (!glue_is(reference, SVt_PVHV))
        glue_croak(aCALL, "%s is a hash reference, not %" SVf, what, SVfARG(glue_shown(aTHX_ reference)));
    return (HV *)sv_2mortal(SvREFCNT_inc_simple_NN(SvRV(reference)));
}

static AV *array_of(pCALL, SV *reference, const char *what) {
    if (!glue_is(reference, SVt_PVAV))
        glue_croak(aCALL, "%s is an array reference, not %" SVf, what, SVfARG(glue_shown(aTHX_ reference)));
    return (AV *)sv_2mortal(SvREFCNT_inc_simple_NN(SvRV(reference)));
}

static UrOutcome result_from(pCALL, SV *given) {
    UrOutcome result = { UR_ONGOING, UR_NONE };
    HV *fields;
    const char *how;
    SV *winner;
    if (!SvOK(given))
        return result;
    fields = hash_of(aCALL, given, "a result");
    how = glue_ascii(aTHX_ glue_fetch(aTHX_ fields, "how"));
    for (result.how = UR_BY_HOME; strNE(how, ending_name(result.how)); result.how++)
        if (result.how == UR_BY_RESIGN)
            glue_croak(aCALL, "a game ends by home, resign or ply_cap, not '%s'", how);
    winner = glue_fetch(aTHX_ fields, "winner");
    if (SvOK(winner) && strNE(glue_ascii(aTHX_ winner), "draw"))
        result.winner = (int8_t)side_from(aCALL, winner);
    return result;
}

static SV *bytes_of_hex(pCALL, SV *hex) {
    const char *digits = glue_ascii(aTHX_ hex);
    SV *bytes = newSVpvs_flags("", SVs_TEMP);
    for (; *digits; digits += 2) {
        char pair[3] = { digits[0], digits[1], '\0' };
        if (!isXDIGIT(pair[0]) || !isXDIGIT(pair[1]))
            glue_croak(aCALL, "a record's seed is whole bytes in hex, not %" SVf, SVfARG(glue_shown(aTHX_ hex)));
        pair[0] = (char)strtol(pair, NULL, 16);
        sv_catpvn(bytes, pair, 1);
    }
    return bytes;
}

static UrTurn turn_from(pCALL, SV *given) {
    HV *fields = hash_of(aCALL, given, "a turn");
    SV *move = glue_fetch(aTHX_ fields, "move");
    UrTurn turn = { 0 };
    turn.lost = !SvOK(move);
    if (!turn.lost)
        turn.played = move_parsed(aCALL, move);
    turn.side = side_from(aCALL, glue_fetch(aTHX_ fields, "side"));
    turn.cast = cast_from(aCALL, given);
    return turn;
}

/* Scripts and replays go by the rolls, so faces that do not fit are left out. */
static UrCast drop_wrong_faces(UrRules rules, UrCast cast) {
    UrCast thrown;
    if (ur_dice_cast(rules, cast.faces, &thrown) != UR_OK || thrown.dice != cast.dice || thrown.roll != cast.roll)
        cast.dice = cast.faces = 0;
    return cast;
}

/* A mortal record of a hash, under these rules. */
static UrRecord *record_from(pCALL, SV *given, SV *rules, bool for_replay) {
    HV *fields = hash_of(aCALL, given, "a record");
    SV *seed = bytes_of_hex(aCALL, glue_fetch(aTHX_ fields, "seed")), *value;
    UrRecordInfo info = { 0 };
    UrRecord *record;
    AV *turns;
    SSize_t at;
    info.rules_spelled_out = SvROK(rules) != 0;
    info.rules = rules_from(aCALL, rules);
    info.first = side_from(aCALL, glue_fetch(aTHX_ fields, "first"));
    info.result = result_from(aCALL, glue_fetch(aTHX_ fields, "result"));
    value = glue_fetch(aTHX_ fields, "position");
    info.position = SvOK(value) ? position_from(aCALL, info.rules, value) : 0;
    value = glue_fetch(aTHX_ fields, "opening");
    info.opening = SvOK(value) ? (uint32_t)glue_digits(aCALL, value, UINT32_MAX, "an opening") : 0;
    value = glue_fetch(aTHX_ fields, "turns");
    turns = array_of(aCALL, SvOK(value) ? value : glue_array(aTHX), "a list of turns");
    CHECK(ur_record_new(&info, BYTES(seed), &record));
    handle_mortal(aCALL, &record_kind, record);
    for (at = 0; at <= av_len(turns); at++) {
        UrTurn turn = turn_from(aCALL, glue_item(aTHX_ turns, at));
        if (for_replay)
            turn.cast = drop_wrong_faces(info.rules, turn.cast);
        CHECK(ur_record_add_turn(record, turn));
    }
    return record;
}
