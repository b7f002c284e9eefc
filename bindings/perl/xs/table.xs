MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
bot_must_solve(Value self, UrGame *game)
    PREINIT:
        UrRules rules;
        int32_t source;
    PPCODE:
        rules = rules_of(aCALL, game);
        if (!needs_table(aCALL, bot_of(aCALL, self), rules))
            XSRETURN_IV(0);
        CHECK(ur_resolver_table_source(resolver_for(aCALL, rules, UNDEF), rules, &source));
        XSRETURN_IV(source == UR_SOURCE_SOLVE);

void
game_review(UrGame *game, Value file, Value form)
    PREINIT:
        const char *name;
        int32_t number;
        const UrReview *review;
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
        GET_TEXT(text, ur_review_format, review, number);
        sv_utf8_decode(text);
        RETURN_ONE(text);
