/* Sides, places, rule sets, dice and refusals, between their Perl and C forms. */

/* Pushes the name of a constant of the header, without its UR_, and its value. */
#define PUSH_CONSTANT(name)                \
    STMT_START {                           \
        XPUSHs(glue_word(aTHX_ #name));    \
        mXPUSHi(UR_##name);                \
    } STMT_END

static const char *side_name(int side) {
    return side == UR_LIGHT ? "light" : side == UR_DARK ? "dark" : NULL;
}

static uint8_t side_from(pCALL, SV *word) {
    const char *name = glue_ascii(aTHX_ word);
    if (strNE(name, "light") && strNE(name, "dark"))
        glue_croak(aCALL, "a side is 'light' or 'dark', not %" SVf, SVfARG(glue_shown(aTHX_ word)));
    return strEQ(name, "dark") ? UR_DARK : UR_LIGHT;
}

static const char *ending_name(int how) {
    return how == UR_BY_HOME ? "home" : how == UR_BY_PLY_CAP ? "ply_cap" : how == UR_BY_RESIGN ? "resign" : NULL;
}

/* Every Move needs two of these, so the library is asked only once. */
static char place_names[UR_HOME + 1][UR_NAME_SIZE];

static void cache_place_names(void) {
    int place;
    for (place = 0; place <= UR_HOME; place++)
        ur_place_format(place, place_names[place], sizeof place_names[place], NULL);
}

static bool is_square(Number place) {
    return place >= 0 && place < UR_SQUARES;
}

/* The place with this name, or UR_NONE. */
static int32_t place_named(pTHX_ SV *name) {
    int32_t place;
    return ur_place_parse(glue_ascii(aTHX_ name), &place) == UR_OK ? place : UR_NONE;
}

static int32_t roll_from(pCALL, SV *roll) {
    return (int32_t)glue_digits(aCALL, roll, UR_ROLL_MAX, "a roll");
}

/* The name of a rule set, or undef. */
static SV *rules_name(pCALL, UrRules rules) {
    SV *text;
    GET_TEXT(text, ur_rules_format, rules);
    return strchr(SvPVX(text), '=') ? UNDEF : text;
}

static UrRules rules_named(pCALL, SV *name) {
    const char *text = glue_ascii(aTHX_ name);
    UrRules rules;
    if (ur_rules_parse(text, &rules) == UR_OK) {
        SV *own = rules_name(aCALL, rules);
        if (SvOK(own) && strEQ(SvPVX(own), text))
            return rules;
    }
    glue_croak(aCALL, "no rule set is called %" SVf "; the names are finkel, masters", SVfARG(glue_shown(aTHX_ name)));
}

/* A field's value as the library spells it: switches by Perl's truth, and numbers truncated. */
static const char *rule_text(pTHX_ const char *field, SV *value) {
    IV whole;
    if (strEQ(field, "safe_rosettes") || strEQ(field, "captures_grant_rolls")) {
        const char *word = glue_ascii(aTHX_ value);
        if (strEQ(word, "no") || strEQ(word, "off") || strEQ(word, "false"))
            glue_carp(aTHX_ "Game::RoyalUr", sv_2mortal(newSVpvf("%s is on, since '%s' is true in Perl", field, word)));
        return SvTRUE(value) ? "1" : "0";
    }
    return glue_ascii(aTHX_ glue_whole(aTHX_ value, &whole) ? glue_int(aTHX_ whole) : value);
}

static bool is_plain_hash(SV *sv) {
    return glue_is(sv, SVt_PVHV) && !SvOBJECT(SvRV(sv));
}

/* A private copy, which no Perl code can change while it is walked. */
static HV *hash_copy(pTHX_ SV *hash) {
    HV *copy = (HV *)sv_2mortal((SV *)newHVhv((HV *)SvRV(hash)));
    hv_iterinit(copy);
    return copy;
}

/* Undef, a name, or a hash of the fields that differ from finkel. */
static UrRules rules_from(pCALL, SV *given) {
    UrRules rules = UR_FINKEL;
    HV *fields;
    HE *entry;
    if (!SvOK(given))
        return rules;
    if (!SvROK(given))
        return rules_named(aCALL, given);
    if (!is_plain_hash(given))
        glue_croak(aCALL, "rules are a name or a hash reference, not %" SVf, SVfARG(glue_shown(aTHX_ given)));
    fields = hash_copy(aTHX_ given);
    while ((entry = hv_iternext(fields))) {
        const char *field = glue_ascii(aTHX_ hv_iterkeysv(entry));
        CHECK(ur_rules_with_field(rules, field, rule_text(aTHX_ field, HeVAL(entry)), &rules));
    }
    return rules;
}

static SV *rules_hash(pCALL, UrRules rules) {
    SV *hash = glue_hash(aTHX);
    char route[UR_NAME_SIZE];
    UrRulesInfo info;
    CHECK(ur_rules_info(rules, &info));
    CHECK(ur_route_format(info.route, route, sizeof route, NULL));
    PUT_WORD(hash, "route", route);
    PUT_INT(hash, "dice", info.dice);
    PUT_INT(hash, "zero_rolls", info.zero_rolls);
    PUT_INT(hash, "safe_rosettes", info.safe_rosettes);
    PUT_INT(hash, "pieces", info.pieces);
    if (info.captures_grant_rolls)
        PUT_INT(hash, "captures_grant_rolls", 1);
    return hash;
}

static SV *seed_from(pCALL, SV *seed) {
    SV *bytes = glue_bytes(aCALL, seed, "a seed");
    if (SvCUR(bytes) == 0 || (SvROK(seed) && !SvAMAGIC(seed)))
        glue_croak(aCALL, "it wants a seed, which is a string of bytes, not %" SVf, SVfARG(glue_shown(aTHX_ seed)));
    return bytes;
}

#define BYTES(sv) (const uint8_t *)SvPVX(sv), SvCUR(sv)

/* The faces as an array of 0 and 1; undef if they are unknown. */
static SV *throw_array(pTHX_ UrCast cast) {
    SV *array = glue_array(aTHX);
    int die;
    for (die = 0; die < cast.dice; die++)
        glue_push(aTHX_ array, glue_int(aTHX_ cast.faces >> die & 1));
    return cast.dice ? array : UNDEF;
}

/* The faces as a string such as 0110; undef if they are unknown. */
static SV *faces_text(pCALL, UrCast cast) {
    char text[UR_NAME_SIZE];
    CHECK(ur_dice_faces_format(cast, text, sizeof text, NULL));
    return cast.dice ? glue_word(aTHX_ text) : UNDEF;
}

/* A hash with `roll` and perhaps `faces`, which are a string or an array of 0 and 1. */
static UrCast cast_from(pCALL, SV *turn) {
    UrCast cast = { 0, 0, 0 };
    SV *faces;
    const char *face;
    if (!glue_is(turn, SVt_PVHV))
        glue_croak(aCALL, "a turn is a hash reference with a roll, not %" SVf, SVfARG(glue_shown(aTHX_ turn)));
    cast.roll = (int8_t)roll_from(aCALL, glue_fetch(aTHX_ (HV *)SvRV(turn), "roll"));
    faces = glue_fetch(aTHX_ (HV *)SvRV(turn), "faces");
    if (glue_is(faces, SVt_PVAV)) {
        AV *each = (AV *)SvRV(faces);
        SSize_t die;
        faces = newSVpvs_flags("", SVs_TEMP);
        for (die = 0; die <= av_len(each); die++)
            sv_catsv(faces, glue_string(aTHX_ glue_item(aTHX_ each, die)));
    }
    for (face = glue_ascii(aTHX_ faces); *face; face++) {
        if (cast.dice == 4 || (*face != '0' && *face != '1'))
            glue_croak(aCALL, "faces are a 0 or 1 for each die, not %" SVf, SVfARG(glue_shown(aTHX_ faces)));
        cast.faces |= (uint8_t)((*face - '0') << cast.dice++);
    }
    return cast;
}

/* The number of the fault in position text: 0, with the board filled in, if there is none. */
static IV board_read(pTHX_ SV *text, UrBoard *board) {
    return ur_board_parse(glue_ascii(aTHX_ text), board) == UR_OK ? 0 : glue_failure_number("code");
}

static UrBoard board_from(pCALL, SV *text) {
    UrBoard board;
    const IV code = board_read(aTHX_ text, &board);
    if (code)
        glue_croak(aCALL, "the position was refused, code %" IVdf ": %" SVf, code, SVfARG(glue_failure(aTHX_ NULL)));
    return board;
}

static SV *board_text(pCALL, const UrBoard *board) {
    SV *text;
    GET_TEXT(text, ur_board_format, board);
    return text;
}

static SV *board_key(pCALL, const UrBoard *board) {
    uint64_t key;
    CHECK(ur_board_key(board, &key));
    return sv_2mortal(newSVpvf("%06x%06x", (unsigned)(key >> 24), (unsigned)(key & 0xffffff)));
}

static UrBoard board_at(pCALL, UrPosition position) {
    UrBoard board;
    CHECK(ur_position_board(position, &board));
    return board;
}

static SV *position_text(pCALL, UrPosition position) {
    const UrBoard board = board_at(aCALL, position);
    return board_text(aCALL, &board);
}

/* Position text in which each side has all its pieces, though not necessarily on its route. */
static UrPosition position_from(pCALL, UrRules rules, SV *text) {
    const UrBoard board = board_from(aCALL, text);
    UrRulesInfo info;
    UrPosition position;
    int32_t holds;
    CHECK(ur_rules_info(rules, &info));
    CHECK(ur_board_holds(&board, info.pieces, &holds));
    if (!holds)
        glue_croak(aCALL, "the position does not hold %d pieces a side", info.pieces);
    CHECK(ur_position_from_board(rules, &board, 1, &position));
    return position;
}

/* The details of the library's last failure. */
static SV *failure_details(pTHX) {
    SV *details = glue_hash(aTHX);
    char name[UR_NAME_SIZE];
    size_t index;
    for (index = 0; ur_error_detail_name(index, name, sizeof name, NULL) == UR_OK; index++) {
        uint64_t number;
        const bool is_number = ur_error_detail_number(name, &number) == UR_OK;
        PUT(details, name, is_number ? glue_int(aTHX_ (IV)number) : glue_failure(aTHX_ name));
    }
    return details;
}

/* A Game::RoyalUr::Error. A failure that is not one of the refusals is a record that cannot be read. */
static SV *refusal(pCALL, UrStatus status, SV *details) {
    SV *error = glue_hash(aTHX), *code, *message;
    if (status > UR_BAD_RECORD) {
        PUT_WORD(details, "why", status == UR_TOO_LARGE ? "too_large" : "file");
        status = UR_BAD_RECORD;
    }
    GET_TEXT(code, ur_refusal_code, status);
    GET_TEXT(message, ur_refusal_message, status);
    PUT(error, "code", code);
    PUT(error, "message", message);
    PUT(error, "detail", details);
    return sv_bless(error, gv_stashpvs("Game::RoyalUr::Error", GV_ADD));
}
