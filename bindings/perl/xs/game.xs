MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
game_begin(Value self, Value rules, Value position, Value first, Value seed, Value script)
    PREINIT:
        UrRules code;
        UrPosition start;
        UrGame *game;
        SV *bytes;
    PPCODE:
        code = rules_from(aCALL, rules);
        bytes = SvOK(script) ? NULL : seed_from(aCALL, seed);
        start = start_from(aCALL, code, position, first);
        if (!SvOK(position) && !SvOK(first)) {
            if (!bytes)
                glue_croak(aCALL, "a script needs 'first' or 'position', since it has no opening throw");
            CHECK(ur_game_new(code, BYTES(bytes), &game));
        } else if (bytes) {
            CHECK(ur_game_from_position(start, BYTES(bytes), &game));
        } else {
            game = scripted_game(aCALL, code, start, script);
        }
        handle_attach(aCALL, self, &game_kind, game);

void
game_replay(Value self, Value record, Value rules)
    PREINIT:
        UrGame *game;
        UrStatus status;
    PPCODE:
        status = ur_record_replay(record_from(aCALL, record, rules, TRUE), &game);
        if (status != UR_OK)
            RETURN_ONE(refusal(aCALL, status, failure_details(aTHX)));
        handle_attach(aCALL, self, &game_kind, game);
        XSRETURN_UNDEF;

void
game_load(Value self, Value source)
    ALIAS:
        game_read = 1
    PREINIT:
        UrGame *game;
        UrStatus status;
        SV *details;
    PPCODE:
        if (ix) {
            SV *text = glue_saved_text(aTHX_ source);
            status = ur_game_from_bytes(BYTES(text), &game);
        } else {
            status = ur_game_load(glue_path(aCALL, source), &game);
        }
        if (status != UR_OK) {
            details = failure_details(aTHX);
            PUT(details, "reason", glue_failure(aTHX_ NULL));
            RETURN_ONE(refusal(aCALL, status, details));
        }
        handle_attach(aCALL, self, &game_kind, game);
        XSRETURN_UNDEF;

void
file_replace(Value file, Value content)
    PREINIT:
        SV *bytes;
    PPCODE:
        bytes = glue_bytes(aCALL, content, "a file");
        CHECK(ur_file_replace(glue_path(aCALL, file), BYTES(bytes)));

void
game_record(UrGame *game)
    PREINIT:
        SV *text;
    PPCODE:
        GET_TEXT(text, ur_game_to_record, game);
        RETURN_ONE(text);

void
game_state(UrGame *game)
    PREINIT:
        SV *json;
    PPCODE:
        GET_TEXT(json, ur_game_state_json, game);
        RETURN_ONE(json);

void
game_rules(UrGame *game)
    PPCODE:
        RETURN_ONE(rules_hash(aCALL, rules_of(aCALL, game)));

void
game_start(UrGame *game)
    PPCODE:
        RETURN_ONE(position_text(aCALL, state_of(aCALL, game).start));

void
game_script(UrGame *game)
    PREINIT:
        UrCast *casts;
        size_t count, at;
        SV *script;
    PPCODE:
        script = glue_array(aTHX);
        GET_LIST(UrCast, casts, count, ur_game_given_rolls, game);
        for (at = 0; at < count; at++) {
            SV *turn = glue_hash(aTHX);
            PUT_INT(turn, "roll", casts[at].roll);
            PUT(turn, "faces", faces_text(aCALL, casts[at]));
            glue_push(aTHX_ script, turn);
        }
        RETURN_ONE(script);

void
game_outcome(UrGame *game)
    PREINIT:
        UrOutcome outcome;
    PPCODE:
        outcome = state_of(aCALL, game).outcome;
        XPUSHs(glue_word(aTHX_ ending_name(outcome.how)));
        XPUSHs(glue_word(aTHX_ side_name(outcome.winner)));

void
game_svg(UrGame *game, Value seen_by, int scheme, int is_named, int has_choices)
    PREINIT:
        UrPicture *picture;
        UrMove moves[UR_MOVES_MAX];
        size_t count, at;
        SV *text;
    PPCODE:
        CHECK(ur_picture_from_game(game, &picture));
        handle_mortal(aCALL, &picture_kind, picture);
        CHECK(ur_picture_set_seen_by(picture, side_from(aCALL, seen_by)));
        CHECK(ur_picture_set_scheme(picture, scheme));
        if (is_named) CHECK(ur_picture_add_names(picture));
        CHECK(ur_game_moves(game, moves, UR_MOVES_MAX, &count));
        for (at = 0; has_choices && at < count; at++) CHECK(ur_picture_add_choice(picture, moves[at]));
        GET_TEXT(text, ur_picture_svg, picture);
        sv_utf8_decode(text);
        RETURN_ONE(text);

void
game_log(UrGame *game, Value since)
    PREINIT:
        UrTurn *turns;
        size_t opening, from, count, at;
        IV whole = 0;
        SV *log;
    PPCODE:
        if (SvOK(since) && !glue_whole(aTHX_ since, &whole))
            glue_croak(aCALL, "a ply is a whole number, not %" SVf, SVfARG(glue_shown(aTHX_ since)));
        log = glue_array(aTHX);
        from = whole < 0 ? 0 : (size_t)whole;
        if (from < state_of(aCALL, game).ply) {
            CHECK(ur_game_opening(game, NULL, 0, &opening));
            GET_LIST(UrTurn, turns, count, ur_game_turns, game, from);
            for (at = 0; at < count; at++)
                glue_push(aTHX_ log, log_entry(aCALL, &turns[at], from + at, opening));
        }
        RETURN_ONE(log);

MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr

void
side(UrGame *self)
    PPCODE:
        RETURN_ONE(glue_word(aTHX_ side_name(state_of(aCALL, self).side)));

void
roll(UrGame *self)
    PREINIT:
        int roll;
    PPCODE:
        roll = state_of(aCALL, self).cast.roll;
        RETURN_ONE(roll == UR_NONE ? UNDEF : glue_int(aTHX_ roll));

void
throw(UrGame *self)
    PPCODE:
        RETURN_ONE(throw_array(aTHX_ state_of(aCALL, self).cast));

void
is_over(UrGame *self)
    PPCODE:
        XSRETURN_IV(state_of(aCALL, self).outcome.how != UR_ONGOING);

void
ply(UrGame *self)
    PPCODE:
        XSRETURN_IV(state_of(aCALL, self).ply);

void
rolls(UrGame *self)
    PPCODE:
        XSRETURN_IV(state_of(aCALL, self).throws);

void
first(UrGame *self)
    PPCODE:
        XSRETURN_PV(side_name(board_at(aCALL, state_of(aCALL, self).start).side));

void
position(UrGame *self)
    PPCODE:
        RETURN_ONE(position_text(aCALL, state_of(aCALL, self).position));

void
key(UrGame *self)
    PREINIT:
        UrBoard board;
    PPCODE:
        board = board_at(aCALL, state_of(aCALL, self).position);
        RETURN_ONE(board_key(aCALL, &board));

void
at(UrGame *self, Value square = UNDEF)
    PREINIT:
        int32_t place;
    PPCODE:
        place = place_named(aTHX_ square);
        if (!is_square(place))
            glue_croak(aCALL, "%" SVf " is not a square", SVfARG(glue_shown(aTHX_ square)));
        RETURN_ONE(glue_word(aTHX_ side_name(board_at(aCALL, state_of(aCALL, self).position).squares[place] - 1)));

void
hand(UrGame *self, Value side = UNDEF)
    ALIAS:
        home = 1
    PREINIT:
        UrBoard board;
    PPCODE:
        board = board_at(aCALL, state_of(aCALL, self).position);
        XSRETURN_IV((ix ? board.home : board.hand)[side_from(aCALL, side)]);

void
legal(UrGame *self)
    PREINIT:
        UrMove moves[UR_MOVES_MAX];
        size_t count;
    PPCODE:
        CHECK(ur_game_moves(self, moves, UR_MOVES_MAX, &count));
        RETURN_MOVES(moves, count);

void
opening(UrGame *self)
    PREINIT:
        UrCast *casts;
        size_t count, at;
        SV *throws;
    PPCODE:
        throws = glue_array(aTHX);
        GET_LIST(UrCast, casts, count, ur_game_opening, self);
        for (at = 0; at < count; at++)
            glue_push(aTHX_ throws, throw_array(aTHX_ casts[at]));
        RETURN_ONE(throws);

void
seed(UrGame *self)
    PREINIT:
        uint8_t *bytes;
        size_t count;
    PPCODE:
        GET_LIST(uint8_t, bytes, count, ur_game_seed, self);
        RETURN_ONE(count ? newSVpvn_flags((const char *)bytes, count, SVs_TEMP) : UNDEF);

void
play(Value self, Value move = UNDEF, ...)
    PREINIT:
        UrGame *game;
    PPCODE:
        game = (UrGame *)handle_of(aCALL, self, &game_kind);
        set_error(aCALL, self, NULL);
        RETURN_ONE(game_play(aCALL, sv_mortalcopy(self), game, move));

void
undo(UrGame *self)
    PREINIT:
        int32_t changed;
    PPCODE:
        set_error(aCALL, ST(0), NULL);
        CHECK(ur_game_undo(self, &changed));
        XSRETURN_IV(changed);

void
resign(UrGame *self, Value side = UNDEF)
    PREINIT:
        int32_t loser;
    PPCODE:
        set_error(aCALL, ST(0), NULL);
        loser = SvOK(side) ? side_from(aCALL, side) : state_of(aCALL, self).side;
        XSRETURN_IV(ur_game_resign(self, loser) == UR_OK);
