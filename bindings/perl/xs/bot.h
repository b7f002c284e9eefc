/* Game::RoyalUr::Bot: a hash that holds a Bot. */

typedef struct {
    UrPlayer *player;
    /* The classic level that it plays, or UR_NONE. */
    int32_t level;
} Bot;

/* Takes over the player. NULL if there is no memory. */
static Bot *bot_new(UrPlayer *player, int32_t level) {
    Bot *bot = (Bot *)malloc(sizeof *bot);
    if (!bot) {
        ur_player_free(player);
        return NULL;
    }
    bot->player = player;
    bot->level = level;
    return bot;
}

/* Unseeded choices must differ from thread to thread, so such a player, whose name is short, is made afresh. */
static UrStatus player_for_thread(const UrPlayer *player, UrPlayer **copy) {
    char name[UR_NAME_SIZE];
    UrPlayerInfo info = { 0 };
    info.size = sizeof info;
    if (ur_player_name(player, name, sizeof name, NULL) == UR_OK && ur_player_describe(name, UR_FINKEL, &info) == UR_OK
        && (info.kind == UR_PLAYER_RANDOM || info.kind == UR_PLAYER_BEGINNER) && !info.has_seed)
        return ur_player_new(name, copy);
    return ur_player_clone(player, copy);
}

static void *bot_copy(const void *handle) {
    const Bot *bot = (const Bot *)handle;
    UrPlayer *player;
    return player_for_thread(bot->player, &player) == UR_OK ? bot_new(player, bot->level) : NULL;
}

static void bot_release(void *bot) {
    ur_player_free(((Bot *)bot)->player);
    free(bot);
}

static const HandleKind bot_kind = HANDLE_KIND("a bot made by new", bot_copy, bot_release);

static const Bot *bot_of(pCALL, SV *self) {
    return (const Bot *)handle_of(aCALL, self, &bot_kind);
}

/* What a player's name says. No field that Perl reads depends on the rules. */
static UrPlayerInfo player_info(pCALL, const char *name) {
    UrPlayerInfo info = { 0 };
    info.size = sizeof info;
    CHECK(ur_player_describe(name, UR_FINKEL, &info));
    return info;
}

static SV *level_or_undef(pTHX_ int32_t level) {
    return level == UR_NONE ? UNDEF : glue_int(aTHX_ level);
}

static bool needs_table(pCALL, const Bot *bot, UrRules rules) {
    int32_t needs;
    CHECK(ur_player_needs_table(bot->player, rules, &needs));
    return needs;
}

static bool must_solve(pCALL, const Bot *bot, UrRules rules) {
    int32_t source;
    if (!needs_table(aCALL, bot, rules))
        return FALSE;
    CHECK(ur_resolver_table_source(resolver_for(aCALL, rules, UNDEF), rules, &source));
    return source == UR_SOURCE_SOLVE;
}

/* Says what a solve takes, unless it is quick. It is no warning, which a program may have made fatal. */
static void state_cost(pCALL, UrRules rules) {
    UrSolveCost cost = { .size = sizeof cost };
    SV *text;
    CHECK(ur_solve_cost(rules, NULL, &cost));
    if (cost.is_quick)
        return;
    GET_TEXT(text, ur_solve_cost_text, rules, NULL);
    PerlIO_printf(PerlIO_stderr(), "%s\n", SvPV_nolen(text));
}

/* Makes the bot ready for this game; false if the game has no move to make. */
static bool bot_prepare(pCALL, const Bot *bot, const UrGame *game) {
    const UrGameState state = state_of(aCALL, game);
    UrRules rules;
    if (state.cast.roll == UR_NONE)
        return FALSE;
    CHECK(ur_position_rules(state.position, &rules));
    if (needs_table(aCALL, bot, rules)) {
        const UrResolver *resolver = resolver_for(aCALL, rules, UNDEF);
        Watch watch;
        if (must_solve(aCALL, bot, rules))
            state_cost(aCALL, rules);
        watch_begin(aCALL, &watch);
        watch_end(aCALL, &watch, ur_resolver_prepare(resolver, bot->player, rules, watch.job));
    }
    return TRUE;
}

/* Levels answer at once and read no clock. Any other player may think for long, so signals must get through. */
static bool may_think_long(const Bot *bot) {
    return bot->level == UR_NONE;
}

/* A mortal copy to think about, since a signal's handler may change the game. */
static const UrGame *copy_of(pCALL, const UrGame *game) {
    UrGame *copy;
    CHECK(ur_game_clone(game, &copy));
    handle_mortal(aCALL, &game_kind, copy);
    return copy;
}

static UrMove watched_choice(pCALL, const UrPlayer *player, const UrGame *game) {
    const UrGame *copy = copy_of(aCALL, game);
    UrMove move;
    Watch watch;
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
static UrAnalysis analysis_of(pCALL, const Bot *bot, const UrGame *game) {
    UrAnalysis analysis = { 0 };
    Watch watch = { NULL, NULL };
    UrStatus status;
    if (!bot_prepare(aCALL, bot, game))
        return analysis;
    if (may_think_long(bot)) {
        game = copy_of(aCALL, game);
        watch_begin(aCALL, &watch);
    }
    status = ur_player_analyse_game(bot->player, game, watch.job, &analysis);
    watch_end(aCALL, &watch, status);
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
