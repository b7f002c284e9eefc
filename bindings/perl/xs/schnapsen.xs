MODULE = Game::RoyalUr    PACKAGE = Game::Schnapsen::XS

BOOT:
    cache_schnapsen_words();

void
variant_names()
    ALIAS:
        suit_names = UR_SCHNAPSEN_LIST_SUITS
        rank_names = UR_SCHNAPSEN_LIST_RANKS
        card_names = UR_SCHNAPSEN_LIST_CARDS
        long_card_names = UR_SCHNAPSEN_LIST_LONG_CARDS
        refusal_names = UR_SCHNAPSEN_LIST_REFUSALS
        refusal_reasons = UR_SCHNAPSEN_LIST_REASONS
        field_names = UR_SCHNAPSEN_LIST_FIELDS
    PREINIT:
        char name[UR_SCHNAPSEN_TEXT_SIZE];
        size_t index;
    PPCODE:
        for (index = 0; ur_schnapsen_name(ix, index, name, sizeof name, NULL) == UR_OK; index++)
            XPUSHs(glue_word(aTHX_ name));

void
card_info(Number card)
    PREINIT:
        UrSchnapsenCard info;
        SV *hash;
    PPCODE:
        CHECK(ur_schnapsen_card_info(card, &info));
        hash = glue_hash(aTHX);
        PUT(hash, "suit", WORD_AT(SUITS, (int)info.suit));
        PUT(hash, "rank", WORD_AT(RANKS, (int)info.rank));
        PUT_INT(hash, "points", info.points);
        PUT_INT(hash, "power", info.power);
        RETURN_ONE(hash);

void
variant_field(Value variant, Value field)
    PREINIT:
        SV *text;
    PPCODE:
        GET_TEXT(text, ur_schnapsen_variant_field, INDEX_OF(VARIANTS, variant), glue_ascii(aTHX_ field));
        RETURN_ONE(text);

void
variant_to_win(Value variant, Number score)
    PREINIT:
        uint32_t to_win;
    PPCODE:
        if (score == NOT_A_NUMBER)
            glue_croak(aCALL, "a score is a number");
        CHECK(ur_schnapsen_variant_to_win(INDEX_OF(VARIANTS, variant), score, &to_win));
        RETURN_ONE(glue_int(aTHX_ to_win));

void
begin(Value core, Value variant, Value seed, Value dealer, Value number = NULL)
    PREINIT:
        UrSchnapsenGame *game;
        SV *bytes;
        int32_t which, seat;
        UrStatus status;
    PPCODE:
        which = INDEX_OF(VARIANTS, variant);
        seat = INDEX_OF(SEATS, dealer);
        bytes = glue_string(aTHX_ seed);
        if (!sv_utf8_downgrade(bytes, TRUE))
            SvCUR_set(bytes, 0);
        if (number)
            status = ur_schnapsen_game_new_deal(which, UR_SCHNAPSEN_NO_FINAL_CLAIM, BYTES(bytes), seat,
                                                schnapsen_count(aTHX_ number), &game);
        else
            status = ur_schnapsen_game_new(which, UR_SCHNAPSEN_NO_FINAL_CLAIM, BYTES(bytes), seat, &game);
        if (status != UR_OK)
            RETURN_ONE(schnapsen_refusal(aCALL));
        handle_attach(aCALL, core, &schnapsen_kind, game);
        XSRETURN_UNDEF;

void
copy_deal(Value core, Value number, Value into)
    PREINIT:
        UrSchnapsenGame *deal;
    PPCODE:
        CHECK(ur_schnapsen_game_deal(schnapsen_of(aCALL, core), schnapsen_count(aTHX_ number), &deal));
        RETURN_ONE(handle_attach(aCALL, into, &schnapsen_kind, deal));

void
field(Value core, Value name)
    PREINIT:
        UrSchnapsenState state;
    PPCODE:
        state = schnapsen_state(aCALL, schnapsen_of(aCALL, core));
        RETURN_ONE(schnapsen_field(aCALL, &state, glue_ascii(aTHX_ name)));

void
talon(Value core)
    PREINIT:
        uint8_t *cards;
        size_t count;
    PPCODE:
        GET_LIST(uint8_t, cards, count, ur_schnapsen_game_talon, schnapsen_of(aCALL, core));
        RETURN_ONE(card_array(aTHX_ cards, count));

void
cards(Value core, Value seat)
    PREINIT:
        UrSchnapsenHand hand;
    PPCODE:
        hand = schnapsen_hand(aCALL, core, seat);
        RETURN_ONE(card_array(aTHX_ hand.cards, hand.card_count));

void
exchange_card(Value core, Value seat)
    PPCODE:
        RETURN_ONE(card_or_undef(aTHX_ schnapsen_hand(aCALL, core, seat).exchange));

void
legal(Value core, Value seat)
    PREINIT:
        UrSchnapsenHand hand;
        SV *moves;
        size_t at;
    PPCODE:
        hand = schnapsen_hand(aCALL, core, seat);
        moves = glue_array(aTHX);
        for (at = 0; at < hand.move_count; at++)
            glue_push(aTHX_ moves, schnapsen_move_hash(aTHX_ hand.moves[at]));
        RETURN_ONE(moves);

void
attempt(Value core, Value seat, Value move)
    PREINIT:
        UrSchnapsenGame *game;
        size_t first;
    PPCODE:
        game = schnapsen_of(aCALL, core);
        if (ur_schnapsen_game_play(game, schnapsen_move_from(aTHX_ seat, move), &first) != UR_OK)
            RETURN_ONE(schnapsen_refusal(aCALL));
        RETURN_ONE(schnapsen_events(aCALL, game, first));

void
events(Value core)
    PPCODE:
        RETURN_ONE(schnapsen_events(aCALL, schnapsen_of(aCALL, core), 0));

void
moves(Value core)
    PREINIT:
        UrSchnapsenMove *moves;
        size_t count, at;
    PPCODE:
        GET_LIST(UrSchnapsenMove, moves, count, ur_schnapsen_game_history, schnapsen_of(aCALL, core));
        for (at = 0; at < count; at++) {
            SV *move = schnapsen_move_hash(aTHX_ moves[at]);
            PUT(move, "seat", WORD_AT(SEATS, moves[at].seat));
            XPUSHs(move);
        }

void
player_name(Value name, Value seed)
    PREINIT:
        SV *spelled;
    PPCODE:
        GET_TEXT(spelled, ur_schnapsen_player_name, schnapsen_player(aCALL, name, seed));
        RETURN_ONE(spelled);

void
choose(Value core, Value seat, Value name, Value seed)
    PREINIT:
        const UrSchnapsenPlayer *player;
        UrSchnapsenView *view;
        UrSchnapsenMove move;
        UrStatus status;
    PPCODE:
        player = schnapsen_player(aCALL, name, seed);
        if (ur_schnapsen_game_view(schnapsen_of(aCALL, core), INDEX_OF(SEATS, seat), &view) != UR_OK)
            XSRETURN_UNDEF;
        handle_mortal(aCALL, &schnapsen_view_kind, view);
        WATCHED(status, ur_schnapsen_player_choose(player, view, &move));
        if (status != UR_OK) {
            schnapsen_refusal(aCALL);
            XSRETURN_UNDEF;
        }
        RETURN_ONE(schnapsen_move_hash(aTHX_ move));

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
        RETURN_ONE(sv_mortalcopy(glue_item(aTHX_ list, (SSize_t)at)));
