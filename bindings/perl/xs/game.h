/* Game::RoyalUr: a hash that holds a UrGame. */

static void *game_copy(const void *game) {
    UrGame *copy = NULL;
    ur_game_clone((const UrGame *)game, &copy);
    return copy;
}

static void game_release(void *game) {
    ur_game_free((UrGame *)game);
}

static const HandleKind game_kind = HANDLE_KIND("a game made by new, replay or load", game_copy, game_release);

static void picture_release(void *picture) {
    ur_picture_free((UrPicture *)picture);
}

static const HandleKind picture_kind = HANDLE_KIND("a picture", NULL, picture_release);

static UrGameState state_of(pCALL, const UrGame *game) {
    UrGameState state;
    CHECK(ur_game_state(game, &state));
    return state;
}

static UrRules rules_of(pCALL, const UrGame *game) {
    UrRules rules;
    CHECK(ur_position_rules(state_of(aCALL, game).position, &rules));
    return rules;
}

static UrPosition start_from(pCALL, UrRules rules, SV *position, SV *first) {
    UrPosition start;
    if (SvOK(position))
        start = position_from(aCALL, rules, position);
    else
        CHECK(ur_position_start(rules, &start));
    if (SvOK(first))
        CHECK(ur_position_with_side(start, side_from(aCALL, first), &start));
    return start;
}

static UrGame *scripted_game(pCALL, UrRules rules, UrPosition start, SV *script) {
    AV *turns = array_of(aCALL, script, "a script");
    const size_t count = (size_t)(av_len(turns) + 1);
    UrCast *casts = (UrCast *)SvPVX(glue_buffer(aTHX_ count * sizeof(UrCast)));
    UrGame *game;
    size_t at;
    for (at = 0; at < count; at++)
        casts[at] = drop_wrong_faces(rules, cast_from(aCALL, glue_item(aTHX_ turns, (SSize_t)at)));
    CHECK(ur_game_new_scripted(start, casts, count, &game));
    return game;
}

static void set_error(pCALL, SV *self, SV *error) {
    HV *fields = hash_of(aCALL, self, "a game");
    if (error)
        glue_put(aTHX_ self, "error", error);
    else if (hv_exists(fields, "error", 5))
        (void)hv_delete(fields, "error", 5, G_DISCARD);
}

/* Plays a Move, its text, or a hash with that as `move`. Returns the whole Move, or undef after leaving the refusal in the game. */
static SV *game_play(pCALL, SV *self, UrGame *game, SV *given) {
    AV *fields = move_find(aTHX_ given);
    UrMove move = { 0 };
    UrStatus status;
    SV *text, *details, *error;
    char hint[256];
    if (fields) {
        move.from = (uint8_t)move_place(aTHX_ fields, MOVE_FROM);
        move.to = (uint8_t)move_place(aTHX_ fields, MOVE_TO);
        if (ur_game_play(game, move, &move) == UR_OK)
            return move_object(aTHX_ move);
    }
    if (is_plain_hash(given) && hv_exists((HV *)SvRV(given), "move", 4))
        given = glue_fetch(aTHX_ (HV *)SvRV(given), "move");
    /* A Move that could not be played is tried again as text, so that a Move and its text get the same refusal. */
    text = fields ? move_text(aTHX_ fields) : sv_mortalcopy(given);
    status = ur_game_play_text(game, glue_ascii(aTHX_ text), &move);
    if (status == UR_OK)
        return move_object(aTHX_ move);
    details = failure_details(aTHX);
    if (ur_error_advice(hint, sizeof hint, NULL) != UR_OK)
        hint[0] = '\0';
    if (status == UR_BAD_MOVE)
        PUT(details, "text", text);
    error = refusal(aCALL, status, details);
    if (hint[0])
        PUT_WORD(error, "hint", hint);
    set_error(aCALL, self, error);
    return UNDEF;
}

static SV *log_entry(pCALL, const UrTurn *turn, size_t ply, size_t opening) {
    SV *entry = turn_hash(aCALL, turn);
    PUT_INT(entry, "ply", ply);
    PUT_INT(entry, "throw", opening + ply);
    PUT(entry, "faces", faces_text(aCALL, turn->cast));
    if (!turn->lost) {
        PUT_INT(entry, "captures", turn->played.captures);
        PUT_INT(entry, "rosette", turn->played.rosette);
        PUT_INT(entry, "home", turn->played.to == UR_HOME);
    }
    return entry;
}
