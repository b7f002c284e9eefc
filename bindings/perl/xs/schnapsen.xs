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
begin_match(Value core, Value variant, Value seed, Value dealer, Value final_claim, Value p1 = NULL, Value p2 = NULL)
    PREINIT:
        UrSchnapsenGame *game = NULL;
        SV *bytes;
        int32_t which, seat;
        UrStatus status;
    PPCODE:
        which = INDEX_OF(VARIANTS, variant);
        seat = INDEX_OF(SEATS, dealer);
        bytes = schnapsen_seed_from(aTHX_ seed);
        if (p2)
            status = ur_schnapsen_game_from_scores(which, FLAGS_FROM(final_claim), BYTES(bytes), seat,
                                                   glue_number(aTHX_ p1), glue_number(aTHX_ p2), &game);
        else
            status = ur_schnapsen_game_new(which, FLAGS_FROM(final_claim), BYTES(bytes), seat, &game);
        RETURN_ONE(schnapsen_made(aCALL, status, game, core, "bad_scores"));

void
begin_deal(Value core, Value variant, Value seed, Value dealer, Value number, Value final_claim = UNDEF)
    PREINIT:
        UrSchnapsenGame *game = NULL;
        SV *bytes;
        UrStatus status;
    PPCODE:
        bytes = schnapsen_seed_from(aTHX_ seed);
        status = ur_schnapsen_game_new_deal(INDEX_OF(VARIANTS, variant), FLAGS_FROM(final_claim), BYTES(bytes),
                                            INDEX_OF(SEATS, dealer), schnapsen_count(aTHX_ number), &game);
        RETURN_ONE(schnapsen_made(aCALL, status, game, core, NULL));

void
read_record(Value core, Value text)
    PREINIT:
        UrSchnapsenGame *game = NULL;
        SV *bytes;
        UrStatus status;
    PPCODE:
        bytes = glue_saved_text(aTHX_ text);
        status = ur_schnapsen_game_from_record(BYTES(bytes), &game);
        RETURN_ONE(schnapsen_made(aCALL, status, game, core, "bad_record"));

void
record(Value core)
    PREINIT:
        SV *text;
    PPCODE:
        GET_TEXT(text, ur_schnapsen_game_to_record, schnapsen_of(aCALL, core));
        RETURN_ONE(text);

void
seed(Value core)
    PREINIT:
        uint8_t *bytes;
        size_t count;
    PPCODE:
        GET_LIST(uint8_t, bytes, count, ur_schnapsen_game_seed, schnapsen_of(aCALL, core));
        RETURN_ONE(newSVpvn_flags((const char *)bytes, count, SVs_TEMP));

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
other_hand(Value core, Value seat)
    PREINIT:
        UrSchnapsenHand hand;
    PPCODE:
        hand = schnapsen_hand(aCALL, core, seat);
        XPUSHs(glue_int(aTHX_ hand.other_count));
        XPUSHs(card_array(aTHX_ hand.shown, hand.shown_count));

void
html(Value core, Value seat)
    PREINIT:
        const UrSchnapsenView *view;
        SV *text;
    PPCODE:
        view = schnapsen_view(aCALL, core, seat);
        GET_TEXT(text, ur_schnapsen_view_html, view);
        RETURN_ONE(text);

void
hint(Value core, Value seat)
    PREINIT:
        UrSchnapsenHint hint;
        uint32_t at;
    PPCODE:
        hint.size = sizeof hint;
        CHECK(ur_schnapsen_view_hint(schnapsen_view(aCALL, core, seat), &hint));
        for (at = 0; at < hint.move_count; at++) {
            SV *move = schnapsen_move_hash(aTHX_ hint.moves[at]);
            PUT(move, "game_points", sv_2mortal(newSVnv(hint.game_points[at])));
            XPUSHs(move);
        }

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
            RETURN_ONE(schnapsen_error(aCALL, NULL));
        RETURN_ONE(schnapsen_events(aCALL, game, first));

void
resign(Value core, Value seat)
    PREINIT:
        UrSchnapsenGame *game;
        size_t first;
    PPCODE:
        game = schnapsen_of(aCALL, core);
        CHECK(ur_schnapsen_game_events(game, 0, NULL, 0, &first));
        if (ur_schnapsen_game_resign(game, INDEX_OF(SEATS, seat)) != UR_OK)
            RETURN_ONE(schnapsen_error(aCALL, NULL));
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
player_check_for_visitor(Value name)
    PPCODE:
        CHECK(ur_schnapsen_player_check_for_visitor(glue_path(aCALL, name)));

void
choose(Value core, Value seat, Value name, Value seed)
    PREINIT:
        const UrSchnapsenPlayer *player;
        const UrSchnapsenView *view;
        UrSchnapsenMove move;
        UrStatus status;
    PPCODE:
        player = schnapsen_player(aCALL, name, seed);
        view = schnapsen_view(aCALL, core, seat);
        if (!view)
            XSRETURN_UNDEF;
        WATCHED(status, ur_schnapsen_player_choose(player, view, &move));
        if (status != UR_OK) {
            schnapsen_error(aCALL, NULL);
            XSRETURN_UNDEF;
        }
        RETURN_ONE(schnapsen_move_hash(aTHX_ move));
