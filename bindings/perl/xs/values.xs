MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
rules_fields(Value rules)
    PPCODE:
        RETURN_ONE(rules_hash(aCALL, rules_from(aCALL, rules)));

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
side_number(Value word)
    PPCODE:
        XSRETURN_IV(side_from(aCALL, word));

void
random_seed()
    PREINIT:
        char seed[64];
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
