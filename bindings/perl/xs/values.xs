MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
header_constants()
    PPCODE:
        PUSH_CONSTANT(LIGHT);
        PUSH_CONSTANT(DARK);
        PUSH_CONSTANT(ROUTE_SHORT);
        PUSH_CONSTANT(ROUTE_LONG);
        PUSH_CONSTANT(FILES);
        PUSH_CONSTANT(ROWS);
        PUSH_CONSTANT(SQUARES);
        PUSH_CONSTANT(PIECES_MAX);
        PUSH_CONSTANT(MOVES_MAX);
        PUSH_CONSTANT(ROLL_MAX);
        PUSH_CONSTANT(DEPTH_MAX);
        PUSH_CONSTANT(ONGOING);
        PUSH_CONSTANT(BY_HOME);
        PUSH_CONSTANT(BY_PLY_CAP);
        PUSH_CONSTANT(CLASSIC_WIN);
        PUSH_CONSTANT(CLASSIC_LEVELS);
        PUSH_CONSTANT(CLASSIC_BUDGET_DEFAULT);
        PUSH_CONSTANT(CLASSIC_BUDGET_MAX);

void
rules_fields(Value rules)
    PPCODE:
        RETURN_ONE(rules_hash(aCALL, rules_from(aCALL, rules)));

void
rules_parse(Value text)
    PREINIT:
        UrRules rules;
    PPCODE:
        CHECK(ur_rules_parse(glue_ascii(aTHX_ text), &rules));
        RETURN_ONE(rules_hash(aCALL, rules));

void
rules_name(Value rules)
    PPCODE:
        RETURN_ONE(rules_name(aCALL, rules_from(aCALL, rules)));

void
rules_describe(Value rules)
    PREINIT:
        SV *text;
    PPCODE:
        GET_TEXT(text, ur_rules_describe, rules_from(aCALL, rules));
        RETURN_ONE(text);

void
rule_allows(Value field, Value value)
    PREINIT:
        UrRules changed;
    PPCODE:
        XSRETURN_IV(ur_rules_with_field(UR_FINKEL, glue_ascii(aTHX_ field), glue_ascii(aTHX_ value), &changed) == UR_OK);

void
refusals()
    PREINIT:
        int status;
    PPCODE:
        for (status = UR_GAME_OVER; status <= UR_BAD_RECORD; status++)
            XPUSHs(refusal(aCALL, (UrStatus)status, glue_hash(aTHX)));

void
is_square(Value name)
    PPCODE:
        XSRETURN_IV(is_square(place_named(aTHX_ name)));

void
position_fault(Value text)
    PREINIT:
        UrBoard board;
    PPCODE:
        XSRETURN_IV(board_read(aTHX_ text, &board));

void
position_spelled(Value text)
    PREINIT:
        UrBoard board;
    PPCODE:
        RETURN_ONE(board_read(aTHX_ text, &board) ? UNDEF : board_text(aCALL, &board));

void
side_number(Value word)
    PPCODE:
        XSRETURN_IV(side_from(aCALL, word));

void
route_number(Value name)
    PREINIT:
        int32_t route;
    PPCODE:
        CHECK(ur_route_parse(glue_ascii(aTHX_ name), &route));
        XSRETURN_IV(route);

void
can_write(Value file)
    PPCODE:
        XSRETURN_IV(SvCUR(glue_string(aTHX_ file)) && ur_file_check_writable(glue_path(aCALL, file)) == UR_OK);

void
random_seed()
    PREINIT:
        char seed[UR_SEED_TEXT_SIZE];
    PPCODE:
        CHECK(ur_seed_random(seed, sizeof seed, NULL));
        XSRETURN_PV(seed);

void
dice_throw(Value rules, Value seed, Value number)
    PREINIT:
        UrCast cast;
        SV *bytes;
    PPCODE:
        bytes = seed_from(aCALL, seed);
        CHECK(ur_dice_throw(rules_from(aCALL, rules), BYTES(bytes),
                            glue_digits(aCALL, number, UINT64_MAX, "a throw's number"), &cast));
        RETURN_ONE(throw_array(aTHX_ cast));

void
dice_worth(Value rules, Value marks)
    PREINIT:
        UrCast cast;
    PPCODE:
        CHECK(ur_dice_cast(rules_from(aCALL, rules), (1 << glue_digits(aCALL, marks, 4, "a count of marks")) - 1, &cast));
        XSRETURN_IV(cast.roll);

void
dice_opening(Value rules, Value seed)
    PREINIT:
        int32_t first;
        uint32_t throws;
        SV *bytes;
    PPCODE:
        bytes = seed_from(aCALL, seed);
        CHECK(ur_dice_opening(rules_from(aCALL, rules), BYTES(bytes), &first, &throws));
        XPUSHs(glue_word(aTHX_ side_name(first)));
        mXPUSHu(throws);
