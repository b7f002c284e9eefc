MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
bot_begin(Value self, Value name)
    PREINIT:
        UrPlayer *player;
        SV *spelled;
    PPCODE:
        CHECK(ur_player_new(glue_path(aCALL, name), &player));
        handle_attach(aCALL, self, &player_kind, player);
        GET_TEXT(spelled, ur_player_name, player);
        RETURN_ONE(spelled);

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
        analysis = analysis_of(aCALL, self, game);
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

void
bot_levels()
    PPCODE:
        XSRETURN_IV(UR_CLASSIC_LEVELS);

MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::Bot

void
choose(Value self, Value given = UNDEF, ...)
    PREINIT:
        const UrPlayer *player;
        const UrGame *game;
        UrMove move;
    PPCODE:
        if (!SvOK(given))
            XSRETURN_UNDEF;
        game = (const UrGame *)handle_of(aCALL, given, &game_kind);
        player = player_for(aCALL, self, game);
        if (!player)
            XSRETURN_UNDEF;
        if (may_think_long(aTHX_ self))
            move = watched_choice(aCALL, player, game);
        else
            CHECK(ur_player_choose(player, game, NULL, &move));
        RETURN_ONE(move_object(aTHX_ move));

void
analyse(Value self, UrGame *game)
    PREINIT:
        UrAnalysis analysis;
        size_t rank;
    PPCODE:
        analysis = analysis_of(aCALL, self, game);
        if (GIMME_V != G_ARRAY)
            XSRETURN_UV(analysis.count);
        for (rank = 0; rank < analysis.count; rank++) {
            SV *ranked = glue_hash(aTHX);
            PUT(ranked, "move", move_object(aTHX_ analysis.moves[rank]));
            PUT(ranked, "value", value_of(aTHX_ &analysis, rank));
            XPUSHs(ranked);
        }
