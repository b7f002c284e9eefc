MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
game_explain(UrGame *game, Value file)
    PREINIT:
        UrGameState state;
        const UrResolver *resolver;
        UrExplanation *explanation;
        SV *json;
    PPCODE:
        resolver = resolver_for(aCALL, rules_of(aCALL, game), file);
        state = state_of(aCALL, game);
        MAKE_WATCHED(explanation_kind, explanation, ur_resolver_explain, resolver, state.position, state.cast.roll);
        GET_TEXT(json, ur_explanation_format, explanation, UR_COACH_JSON);
        RETURN_ONE(json);

void
puzzles(Value count, Value given_rules, Value given_seed, Value theme, Value difficulty, Value file)
    PREINIT:
        uint64_t left;
        UrRules rules;
        SV *seed, *list, *json;
        const char *theme_name, *difficulty_name;
        const UrResolver *resolver;
        UrPuzzles *puzzles;
        UrPuzzle *puzzle;
    PPCODE:
        left = glue_digits(aCALL, count, 100000, "a count");
        rules = rules_from(aCALL, given_rules);
        seed = glue_bytes(aCALL, given_seed, "a seed");
        theme_name = glue_ascii(aTHX_ theme);
        difficulty_name = glue_ascii(aTHX_ difficulty);
        resolver = resolver_for(aCALL, rules, file);
        MAKE_WATCHED(puzzles_kind, puzzles, ur_puzzles_new, resolver, rules, BYTES(seed), theme_name, difficulty_name);
        for (list = glue_array(aTHX); left > 0; left--) {
            MAKE_WATCHED(puzzle_kind, puzzle, ur_puzzles_next, puzzles);
            GET_TEXT(json, ur_puzzle_json, puzzle);
            glue_push(aTHX_ list, json);
        }
        RETURN_ONE(list);
