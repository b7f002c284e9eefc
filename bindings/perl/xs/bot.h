/* Game::RoyalUr::Bot: a hash that holds a UrPlayer. */

static void *player_copy(const void *player) {
    UrPlayer *copy = NULL;
    ur_player_clone((const UrPlayer *)player, &copy);
    return copy;
}

static void player_release(void *player) {
    ur_player_free((UrPlayer *)player);
}

static const HandleKind player_kind = HANDLE_KIND("a bot made by new", player_copy, player_release);

/* The bot's player, ready for this game; NULL if the game has no move to make. */
static const UrPlayer *player_for(pCALL, SV *bot, const UrGame *game) {
    const UrPlayer *player = (const UrPlayer *)handle_of(aCALL, bot, &player_kind);
    const UrGameState state = state_of(aCALL, game);
    UrRules rules;
    if (state.cast.roll == UR_NONE)
        return NULL;
    CHECK(ur_position_rules(state.position, &rules));
    if (needs_table(aCALL, player, rules))
        CHECK(ur_player_use_table(player, table_for(aCALL, rules, UNDEF)));
    return player;
}

/* Levels answer at once and read no clock. Any other player may think for long, so signals must get through. */
static bool may_think_long(pTHX_ SV *bot) {
    return !glue_is(bot, SVt_PVHV) || !starts_with(glue_ascii(aTHX_ glue_fetch(aTHX_ (HV *)SvRV(bot), "player")), "level:");
}

/* It thinks about a copy, since a signal's handler may change the game. */
static UrMove watched_choice(pCALL, const UrPlayer *player, const UrGame *game) {
    UrGame *copy;
    UrMove move;
    Watch watch;
    CHECK(ur_game_clone(game, &copy));
    handle_attach(aCALL, glue_array(aTHX), &game_kind, copy);
    watch_begin(aCALL, &watch);
    watch_end(aCALL, &watch, ur_player_choose(player, copy, watch.job, &move));
    return move;
}

static SV *value_of(pTHX_ const UrAnalysis *analysis, size_t rank) {
    if (analysis->scale == UR_SCALE_NONE)
        return UNDEF;
    if (analysis->scale == UR_SCALE_SCORE)
        return glue_int(aTHX_ (IV)analysis->values[rank]);
    return sv_2mortal(newSVnv(analysis->values[rank]));
}

/* The bot's view of the turn in progress, with no moves if there is none. */
static UrAnalysis analysis_of(pCALL, SV *bot, const UrGame *game) {
    const UrPlayer *player = player_for(aCALL, bot, game);
    const UrGameState state = state_of(aCALL, game);
    UrAnalysis analysis = { 0 };
    Watch watch = { NULL, NULL };
    if (!player)
        return analysis;
    if (may_think_long(aTHX_ bot))
        watch_begin(aCALL, &watch);
    watch_end(aCALL, &watch, ur_player_analyse(player, state.position, state.cast.roll, state.ply, watch.job, &analysis));
    return analysis;
}

static size_t index_among_legal(pCALL, const UrGame *game, UrMove move) {
    UrMove moves[UR_MOVES_MAX];
    size_t count, index = 0;
    CHECK(ur_game_moves(game, moves, UR_MOVES_MAX, &count));
    while (index < count && moves[index].from != move.from)
        index++;
    return index;
}
