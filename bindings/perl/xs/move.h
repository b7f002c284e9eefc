/* Game::RoyalUr::Move: an array of plain values, so that it can be dumped, compared and stored. */

#define MOVE_CLASS "Game::RoyalUr::Move"

/* In the order of @FIELDS in Move.pm. */
enum {
    MOVE_SIDE, MOVE_ROLL, MOVE_FROM, MOVE_TO, MOVE_FROM_STEP, MOVE_TO_STEP, MOVE_FROM_CELL, MOVE_TO_CELL,
    MOVE_CAPTURES, MOVE_ROSETTE, MOVE_HOME, MOVE_FIELDS
};

static SV *move_object(pTHX_ UrMove move) {
    SV *object = glue_array(aTHX), **field;
    AV *array = (AV *)SvRV(object);
    av_extend(array, MOVE_FIELDS - 1);
    field = AvARRAY(array);
    field[MOVE_SIDE] = newSVpv(side_name(move.side), 0);
    field[MOVE_ROLL] = newSViv(move.roll);
    field[MOVE_FROM] = newSVpv(place_names[move.from], 0);
    field[MOVE_TO] = newSVpv(place_names[move.to], 0);
    field[MOVE_FROM_STEP] = newSViv(move.from_step);
    field[MOVE_TO_STEP] = newSViv(move.to_step);
    field[MOVE_FROM_CELL] = newSViv(is_square(move.from) ? move.from : UR_NONE);
    field[MOVE_TO_CELL] = newSViv(is_square(move.to) ? move.to : UR_NONE);
    field[MOVE_CAPTURES] = newSViv(move.captures);
    field[MOVE_ROSETTE] = newSViv(move.rosette);
    field[MOVE_HOME] = newSViv(move.to == UR_HOME);
    AvFILLp(array) = MOVE_FIELDS - 1;
    return sv_bless(object, gv_stashpvs(MOVE_CLASS, GV_ADD));
}

/* The fields of a Move, or NULL for anything else. */
static AV *move_find(pTHX_ SV *object) {
    const char *class_name;
    if (!glue_is(object, SVt_PVAV) || !SvOBJECT(SvRV(object)))
        return NULL;
    class_name = HvNAME(SvSTASH(SvRV(object)));
    if (!(class_name && strEQ(class_name, MOVE_CLASS)) && !sv_derived_from(object, MOVE_CLASS))
        return NULL;
    return (AV *)sv_2mortal(SvREFCNT_inc_simple_NN(SvRV(object)));
}

static AV *move_of(pCALL, SV *object) {
    AV *fields = move_find(aTHX_ object);
    if (!fields)
        glue_croak(aCALL, "%" SVf " is not a " MOVE_CLASS, SVfARG(glue_shown(aTHX_ object)));
    return fields;
}

/* The place that a field names exactly, or UR_NONE. */
static int move_place(pTHX_ AV *fields, int field) {
    SV *name = glue_item(aTHX_ fields, field);
    int place;
    if (SvPOK(name) && SvCUR(name) < sizeof place_names[0])
        for (place = 0; place <= UR_HOME; place++)
            if (SvPVX(name)[0] == place_names[place][0] && SvCUR(name) == strlen(place_names[place])
                && memEQ(SvPVX(name), place_names[place], SvCUR(name)))
                return place;
    return UR_NONE;
}

static SV *move_text(pTHX_ AV *fields) {
    SV *text = glue_string(aTHX_ glue_item(aTHX_ fields, MOVE_FROM));
    sv_catpvs(text, "-");
    sv_catsv(text, glue_string(aTHX_ glue_item(aTHX_ fields, MOVE_TO)));
    return text;
}

static SV *move_wire(pCALL, UrMove move) {
    SV *text;
    GET_TEXT(text, ur_move_format, move);
    return text;
}

static UrMove move_parsed(pCALL, SV *text) {
    UrMove move;
    CHECK(ur_move_parse(glue_ascii(aTHX_ text), &move));
    return move;
}

/* Returns Move objects, or in scalar context their number. */
#define RETURN_MOVES(moves, count)                          \
    STMT_START {                                            \
        size_t index_;                                      \
        if (GIMME_V != G_ARRAY)                             \
            XSRETURN_UV(count);                             \
        for (index_ = 0; index_ < (count); index_++)        \
            XPUSHs(move_object(aTHX_ (moves)[index_]));     \
        XSRETURN(count);                                    \
    } STMT_END
