MODULE = Game::RoyalUr    PACKAGE = Game::Schnapsen::XS

void
beats(Number card, Number led, Value trump)
    PREINIT:
        int32_t beats;
    PPCODE:
        CHECK(ur_schnapsen_card_beats(card, led, suit_from(aCALL, trump), &beats));
        XSRETURN_IV(beats);

void
answers(Value cards, Number led, Value trump)
    PREINIT:
        SV *ids;
        uint8_t *answers;
        size_t count;
    PPCODE:
        ids = glue_bytes(aCALL, cards, "a list of cards");
        GET_LIST(uint8_t, answers, count, ur_schnapsen_cards_answers, BYTES(ids), led, suit_from(aCALL, trump));
        RETURN_ONE(card_array(aTHX_ answers, count));

void
marriages(Value cards, Value trump)
    PREINIT:
        SV *ids;
        UrSchnapsenMove *marriages;
        size_t count, at;
    PPCODE:
        ids = glue_bytes(aCALL, cards, "a list of cards");
        GET_LIST(UrSchnapsenMove, marriages, count, ur_schnapsen_cards_marriages, BYTES(ids), suit_from(aCALL, trump));
        for (at = 0; at < count; at++)
            XPUSHs(schnapsen_move_hash(aTHX_ marriages[at]));

void
score(Value standing, Value claimant)
    PREINIT:
        UrSchnapsenState state;
        UrSchnapsenResult result;
    PPCODE:
        state = standing_from(aCALL, hash_of(aCALL, standing, "a standing"));
        CHECK(ur_schnapsen_state_score(&state, seat_or_none_from(aCALL, claimant), &result));
        RETURN_ONE(deal_result_hash(aTHX_ &result));

void
levels()
    PPCODE:
        RETURN_ONE(glue_int(aTHX_ UR_SCHNAPSEN_LEVELS));

void
advise(Value given, Value cards)
    PREINIT:
        UrSchnapsenSituation situation;
        UrSchnapsenAdvice advice;
        HV *fields;
        SV *ids;
        SV *hash;
    PPCODE:
        fields = hash_of(aCALL, given, "a situation");
        situation.level = number_or(aTHX_ fields, "level", 1);
        situation.trump = INDEX_OF(SUITS, glue_fetch(aTHX_ fields, "trump"));
        situation.phase = number_or(aTHX_ fields, "phase", 1);
        situation.led = number_or(aTHX_ fields, "led", 0);
        situation.my_points = number_or(aTHX_ fields, "my_points", 0);
        situation.target = number_or(aTHX_ fields, "target", 66);
        ids = glue_bytes(aCALL, cards, "a list of cards");
        CHECK(ur_schnapsen_level_advise(&situation, BYTES(ids), &advice));
        hash = glue_hash(aTHX);
        PUT(hash, "lead", card_or_undef(aTHX_ advice.lead));
        PUT(hash, "follow", card_or_undef(aTHX_ advice.follow));
        PUT_INT(hash, "claim", advice.should_claim);
        PUT_INT(hash, "close", advice.should_close);
        PUT_INT(hash, "strength", advice.strength);
        RETURN_ONE(hash);

void
best_marriage(Value given)
    PREINIT:
        UrSchnapsenMove *marriages;
        AV *list;
        size_t count, at;
    PPCODE:
        list = array_of(aCALL, given, "a list of marriages");
        count = (size_t)(av_len(list) + 1);
        if (count == 0)
            XSRETURN_UNDEF;
        marriages = (UrSchnapsenMove *)SvPVX(glue_buffer(aTHX_ count * sizeof *marriages));
        for (at = 0; at < count; at++) {
            HV *fields = hash_of(aCALL, glue_item(aTHX_ list, (SSize_t)at), "a marriage");
            marriages[at].suit = INDEX_OF(SUITS, glue_fetch(aTHX_ fields, "suit"));
            marriages[at].value = (uint8_t)glue_digits(aCALL, glue_fetch(aTHX_ fields, "value"), UINT8_MAX, "a value");
        }
        CHECK(ur_schnapsen_level_best_marriage(marriages, count, &at));
        RETURN_ONE(WORD_AT(SUITS, marriages[at].suit));
