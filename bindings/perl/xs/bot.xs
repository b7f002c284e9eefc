MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
player_info(Value name)
    PREINIT:
        UrPlayerInfo info;
        SV *hash;
    PPCODE:
        info = player_info(aCALL, glue_path(aCALL, name));
        hash = glue_hash(aTHX);
        PUT(hash, "level", level_or_undef(aTHX_ info.level));
        PUT(hash, "budget", info.budget ? sv_2mortal(newSVuv((UV)info.budget)) : UNDEF);
        RETURN_ONE(hash);

void
player_check_for_visitor(Value name, Value rules)
    PPCODE:
        CHECK(ur_player_check_for_visitor(glue_path(aCALL, name), rules_from(aCALL, rules)));

void
bot_begin(Value self, Value given)
    PREINIT:
        const char *name;
        int32_t level;
        UrPlayer *player;
        Bot *bot;
        SV *spelled;
    PPCODE:
        name = glue_path(aCALL, given);
        level = player_info(aCALL, name).level;
        CHECK(ur_player_new(name, &player));
        bot = bot_new(player, level);
        if (!bot)
            glue_croak(aCALL, "out of memory");
        handle_attach(aCALL, self, &bot_kind, bot);
        GET_TEXT(spelled, ur_player_name, player);
        RETURN_ONE(spelled);

void
bot_level(Value self)
    PPCODE:
        RETURN_ONE(level_or_undef(aTHX_ bot_of(aCALL, self)->level));

void
bot_rung(Value rules, Number level)
    PREINIT:
        UrSearch search;
        SV *rung;
        SV *weights;
    PPCODE:
        CHECK(ur_classic_rung(rules_from(aCALL, rules), level, &search));
        rung = glue_hash(aTHX);
        if (search.depth == 0) {
            PUT_INT(rung, "greedy", 1);
            RETURN_ONE(rung);
        }
        weights = glue_hash(aTHX);
        if (search.weights.exposed)
            PUT_INT(weights, "exposed", search.weights.exposed);
        if (search.weights.rosette)
            PUT_INT(weights, "rosette", search.weights.rosette);
        if (search.weights.entry)
            PUT_INT(weights, "entry", search.weights.entry);
        PUT_INT(rung, "depth", search.depth);
        PUT(rung, "weights", weights);
        RETURN_ONE(rung);

void
bot_think(Value self, UrGame *game)
    PREINIT:
        UrAnalysis analysis;
        SV *thought;
    PPCODE:
        analysis = analysis_of(aCALL, bot_of(aCALL, self), game);
        if (analysis.count == 0)
            XSRETURN_UNDEF;
        thought = glue_hash(aTHX);
        PUT(thought, "move", move_object(aTHX_ analysis.moves[0]));
        PUT_INT(thought, "index", index_among_legal(aCALL, game, analysis.moves[0]));
        PUT(thought, "value", value_of(aTHX_ &analysis, 0));
        put_effort(aTHX_ thought, analysis.effort);
        if (analysis.effort.depth == UR_NONE) {
            PUT(thought, "depth", UNDEF);
            PUT(thought, "nodes", UNDEF);
        }
        RETURN_ONE(thought);

MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::Bot

void
choose(Value self, Value given = UNDEF, ...)
    PREINIT:
        const Bot *bot;
        const UrGame *game;
        UrMove move;
    PPCODE:
        if (!SvOK(given))
            XSRETURN_UNDEF;
        game = (const UrGame *)handle_of(aCALL, given, &game_kind);
        bot = bot_of(aCALL, self);
        if (!bot_prepare(aCALL, bot, game))
            XSRETURN_UNDEF;
        if (may_think_long(bot))
            move = watched_choice(aCALL, bot->player, game);
        else
            CHECK(ur_player_choose(bot->player, game, NULL, &move));
        RETURN_ONE(move_object(aTHX_ move));

void
analyse(Value self, UrGame *game)
    PREINIT:
        UrAnalysis analysis;
        size_t rank;
    PPCODE:
        analysis = analysis_of(aCALL, bot_of(aCALL, self), game);
        if (GIMME_V != G_ARRAY)
            XSRETURN_UV(analysis.count);
        for (rank = 0; rank < analysis.count; rank++) {
            SV *ranked = glue_hash(aTHX);
            PUT(ranked, "move", move_object(aTHX_ analysis.moves[rank]));
            PUT(ranked, "value", value_of(aTHX_ &analysis, rank));
            XPUSHs(ranked);
        }
