MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
bot_must_solve(Value self, UrGame *game)
    PPCODE:
        XSRETURN_IV(must_solve(aCALL, bot_of(aCALL, self), rules_of(aCALL, game)));

void
game_review(UrGame *game, Value file, Value form)
    PREINIT:
        const char *name;
        int32_t number;
        const UrReview *review;
        SV *text;
    PPCODE:
        name = glue_ascii(aTHX_ form);
        number = strEQ(name, "text")          ? UR_REVIEW_TEXT
               : strEQ(name, "json")          ? UR_REVIEW_JSON
               : strEQ(name, "html")          ? UR_REVIEW_HTML
               : strEQ(name, "html_fragment") ? UR_REVIEW_HTML_FRAGMENT
                                              : UR_NONE;
        if (number == UR_NONE)
            glue_croak(aCALL, "a review's format is text, json or html, or html_fragment, not %" SVf,
                       SVfARG(glue_shown(aTHX_ form)));
        review = review_of(aCALL, game, file);
        GET_TEXT(text, ur_review_format, review, number);
        sv_utf8_decode(text);
        RETURN_ONE(text);
