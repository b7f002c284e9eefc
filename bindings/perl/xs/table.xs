MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
bot_must_solve(Value bot, UrGame *game)
    PREINIT:
        UrRules rules;
    PPCODE:
        rules = rules_of(aCALL, game);
        XSRETURN_IV(needs_table(aCALL, (const UrPlayer *)handle_of(aCALL, bot, &player_kind), rules) && !is_cached(rules));

void
game_review(UrGame *game, Value file, Value form)
    PREINIT:
        const char *name;
        int32_t number;
        UrReview *review;
        SV *text;
    PPCODE:
        name = glue_ascii(aTHX_ form);
        number = strEQ(name, "text") ? UR_REVIEW_TEXT
               : strEQ(name, "json") ? UR_REVIEW_JSON
               : strEQ(name, "html") ? UR_REVIEW_HTML
                                     : UR_NONE;
        if (number == UR_NONE)
            glue_croak(aCALL, "a review's format is text, json or html, not %" SVf, SVfARG(glue_shown(aTHX_ form)));
        review = review_of(aCALL, game, file);
        handle_attach(aCALL, glue_array(aTHX), &review_kind, review);
        GET_TEXT(text, ur_review_format, review, number);
        sv_utf8_decode(text);
        RETURN_ONE(text);
