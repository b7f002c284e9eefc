MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
board_new(Value invocant, Value pieces)
    PREINIT:
        UrBoard board = { 0 };
    PPCODE:
        board.hand[UR_LIGHT] = board.hand[UR_DARK] = (uint8_t)glue_digits(aCALL, pieces, UR_PIECES_MAX, "pieces");
        RETURN_ONE(board_object(aCALL, invocant, &board));

void
board_parse(Value invocant, Value text)
    PREINIT:
        UrBoard board;
    PPCODE:
        board = board_from(aCALL, text);
        RETURN_ONE(board_object(aCALL, invocant, &board));

void
board_freeze(UrBoard *board)
    PPCODE:
        RETURN_ONE(token_of(aTHX_ board));

void
board_thaw(Value object, Value token)
    PREINIT:
        UrBoard board;
    PPCODE:
        board = board_of_token(aCALL, token);
        board_attach(aCALL, object, &board);

void
board_search(UrBoard *self, Value roll, Value rules, Value weights, Value depth, Value budget)
    PREINIT:
        UrSearch search;
        UrThought thought;
        UrBoard board;
        UrRules code;
        int32_t steps;
        Watch watch;
        SV *found;
    PPCODE:
        steps = roll_from(aCALL, roll);
        code = rules_from(aCALL, rules);
        search.weights = weights_from(aCALL, weights);
        search.depth = SvOK(depth) ? (int32_t)glue_digits(aCALL, depth, UR_DEPTH_MAX, "depth") : 0;
        search.depth = search.depth ? search.depth : UR_DEPTH_MAX;
        search.budget = SvOK(budget) ? glue_digits(aCALL, budget, UR_CLASSIC_BUDGET_MAX, "budget") : UR_CLASSIC_BUDGET_MAX;
        board = *self;
        watch_begin(aCALL, &watch);
        watch_end(aCALL, &watch, ur_classic_search(&board, code, steps, search, watch.job, &thought));
        found = glue_hash(aTHX);
        PUT_INT(found, "index", thought.index);
        PUT_INT(found, "value", thought.value);
        put_effort(aTHX_ found, thought.effort);
        RETURN_ONE(found);

MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::Engine

void
of_string(Value invocant, Value text = UNDEF, ...)
    PREINIT:
        UrBoard board;
        IV code;
    PPCODE:
        code = board_read(aTHX_ text, &board);
        XPUSHs(code ? sv_newmortal() : board_object(aCALL, invocant, &board));
        mXPUSHi(code);

void
clone(UrBoard *self)
    PPCODE:
        RETURN_ONE(board_object(aCALL, ST(0), self));

void
live(...)
    PPCODE:
        XSRETURN_IV(__atomic_load_n(&live_boards, __ATOMIC_RELAXED));

void
ply_cap(...)
    PPCODE:
        XSRETURN_IV(UR_PLY_CAP);

void
at(UrBoard *self, Number cell)
    PPCODE:
        XSRETURN_IV(is_square(cell) ? self->squares[cell] : UR_NONE);

void
put(UrBoard *self, Number cell, Number content)
    PPCODE:
        if (is_square(cell) && content >= 0 && content <= 2)
            self->squares[cell] = (uint8_t)content;
        RETURN_ONE(sv_mortalcopy(ST(0)));

void
hand(UrBoard *self, Number side)
    ALIAS:
        home = 1
    PPCODE:
        XSRETURN_IV(is_side(side) ? (ix ? self->home : self->hand)[side] : UR_NONE);

void
set_hand(UrBoard *self, Number side, Number count)
    ALIAS:
        set_home = 1
    PPCODE:
        if (is_side(side) && count >= 0 && count <= UR_PIECES_MAX)
            (ix ? self->home : self->hand)[side] = (uint8_t)count;
        RETURN_ONE(sv_mortalcopy(ST(0)));

void
side(UrBoard *self)
    PPCODE:
        XSRETURN_IV(self->side);

void
set_side(UrBoard *self, Number side)
    PPCODE:
        if (is_side(side))
            self->side = (uint8_t)side;
        RETURN_ONE(sv_mortalcopy(ST(0)));

void
ply(UrBoard *self)
    PPCODE:
        XSRETURN_UV(self->ply);

void
set_ply(UrBoard *self, Value ply)
    PREINIT:
        IV whole;
    PPCODE:
        if (glue_whole(aTHX_ ply, &whole) && whole >= 0)
            self->ply = (uint64_t)whole;
        RETURN_ONE(sv_mortalcopy(ST(0)));

void
count(UrBoard *self, Number side)
    PREINIT:
        int cell, count = 0;
    PPCODE:
        if (!is_side(side))
            XSRETURN_IV(UR_NONE);
        for (cell = 0; cell < UR_SQUARES; cell++)
            count += self->squares[cell] == side + 1;
        XSRETURN_IV(count);

void
consistent(UrBoard *self, Number pieces)
    PREINIT:
        int32_t holds;
    PPCODE:
        XSRETURN_IV(ur_board_holds(self, pieces, &holds) == UR_OK && holds);

void
to_string(UrBoard *self)
    PPCODE:
        RETURN_ONE(board_text(aCALL, self));

void
key_hex(UrBoard *self)
    PPCODE:
        RETURN_ONE(board_key(aCALL, self));

void
cell_of(SV *invocant, Number file, Number row)
    PREINIT:
        int32_t cell;
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        XSRETURN_IV(ur_square_at(file, row, &cell) == UR_OK ? cell : UR_NONE);

void
file_of(SV *invocant, Number cell)
    ALIAS:
        row_of = 1
    PREINIT:
        UrSquareInfo info;
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        XSRETURN_IV(ur_square_info(cell, &info) != UR_OK ? UR_NONE : ix ? info.row : info.file);

void
cell_name(SV *invocant, Number cell)
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        RETURN_ONE(glue_word(aTHX_ is_square(cell) ? place_names[cell] : NULL));

void
is_rosette(SV *invocant, Number cell)
    PREINIT:
        UrSquareInfo info;
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        XSRETURN_IV(ur_square_info(cell, &info) == UR_OK && info.rosette);

void
route_len(SV *invocant, Number route)
    PREINIT:
        int32_t home;
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        XSRETURN_IV(ur_route_step(route, UR_LIGHT, UR_HOME, &home) == UR_OK ? home - 1 : UR_NONE);

void
route_cell(SV *invocant, Number route, Number side, Number step)
    PREINIT:
        int32_t place;
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        XSRETURN_IV(ur_route_place(route, side, step, &place) == UR_OK && is_square(place) ? place : UR_NONE);

void
route_step(SV *invocant, Number route, Number side, Number cell)
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        XSRETURN_IV(step_on_route(route, side, cell));

void
route_shared(SV *invocant, Number route, Number cell)
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        XSRETURN_IV(step_on_route(route, UR_LIGHT, cell) && step_on_route(route, UR_DARK, cell));

void
chances(SV *invocant, Number dice, Number zero_rolls)
    PREINIT:
        UrRules rules;
        UrRulesInfo info;
        int roll, count = 0;
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        if (ur_rules_parse(form("dice=%d zero_rolls=%d", (int)dice, (int)zero_rolls), &rules) == UR_OK) {
            CHECK(ur_rules_info(rules, &info));
            for (roll = 0; roll <= UR_ROLL_MAX; roll++) {
                SV *chance;
                if (!info.weights[roll])
                    continue;
                chance = glue_array(aTHX);
                glue_push(aTHX_ chance, glue_int(aTHX_ roll));
                glue_push(aTHX_ chance, glue_int(aTHX_ info.weights[roll]));
                glue_push(aTHX_ chance, glue_int(aTHX_ info.throws));
                XPUSHs(chance);
                count++;
            }
        }
        if (GIMME_V != G_ARRAY)
            XSRETURN_IV(count);

void
rules(SV *invocant, Value rules = UNDEF)
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        RETURN_ONE(rules_hash(aCALL, rules_from(aCALL, rules)));

void
count_positions(SV *invocant, Value rules = UNDEF)
    PREINIT:
        uint64_t count;
    PPCODE:
        PERL_UNUSED_VAR(invocant);
        CHECK(ur_rules_count_positions(rules_from(aCALL, rules), &count));
        RETURN_ONE(glue_decimal(aTHX_ count));

void
moves(UrBoard *self, Value roll = UNDEF, Value rules = UNDEF)
    PREINIT:
        UrMove moves[UR_MOVES_MAX];
        size_t count;
        int32_t steps;
    PPCODE:
        steps = roll_from(aCALL, roll);
        CHECK(ur_board_moves(self, rules_from(aCALL, rules), steps, moves, UR_MOVES_MAX, &count));
        RETURN_MOVES(moves, count);

void
apply(UrBoard *self, Value move = UNDEF, Value rules = UNDEF)
    PREINIT:
        UrMove ends = { 0 };
        UrRules code;
        AV *fields;
        SV *token;
    PPCODE:
        fields = move_of(aCALL, move);
        code = rules_from(aCALL, rules);
        ends.from = (uint8_t)move_end(aTHX_ fields, MOVE_FROM_CELL, MOVE_FROM, UR_HAND);
        ends.to = (uint8_t)move_end(aTHX_ fields, MOVE_TO_CELL, MOVE_TO, UR_HOME);
        token = token_of(aTHX_ self);
        RETURN_ONE(ur_board_apply(self, code, ends) == UR_OK ? token : UNDEF);

void
forfeit(UrBoard *self, ...)
    PREINIT:
        SV *token;
    PPCODE:
        token = token_of(aTHX_ self);
        CHECK(ur_board_lose_turn(self));
        RETURN_ONE(token);

void
unapply(UrBoard *self, Value token = UNDEF, ...)
    PPCODE:
        *self = board_of_token(aCALL, token);
        RETURN_ONE(sv_mortalcopy(ST(0)));

void
how(UrBoard *self, Value rules = UNDEF)
    ALIAS:
        status = 1
    PPCODE:
        /* WON and DRAWN have the numbers of BY_HOME and BY_PLY_CAP. */
        PERL_UNUSED_VAR(ix);
        XSRETURN_IV(outcome_of(aCALL, self, rules).how);

void
winner(UrBoard *self, Value rules = UNDEF)
    PPCODE:
        XSRETURN_IV(outcome_of(aCALL, self, rules).winner);

void
walk(UrBoard *self, Value depth, Value rules = UNDEF)
    PREINIT:
        uint64_t count = 1;
        IV plies;
    PPCODE:
        if (!glue_whole(aTHX_ depth, &plies))
            glue_croak(aCALL, "a depth is a whole number, not %" SVf, SVfARG(glue_shown(aTHX_ depth)));
        if (outcome_of(aCALL, self, rules).how == UR_ONGOING && plies > 0) {
            const IV left = UR_PLY_CAP - (IV)self->ply;
            const UrRules code = rules_from(aCALL, rules);
            const UrBoard board = *self;
            UrStatus status;
            WATCHED(status, ur_board_walk(&board, code, (int32_t)(plies < left ? plies : left), &count));
            CHECK(status);
        }
        RETURN_ONE(glue_decimal(aTHX_ count));

void
evaluate(UrBoard *self, Number side, Value rules = UNDEF, Value weights = UNDEF)
    PREINIT:
        int64_t value = 0;
        UrRules code;
        UrWeights checked;
    PPCODE:
        code = rules_from(aCALL, rules);
        checked = weights_from(aCALL, weights);
        if (is_side(side))
            CHECK(ur_classic_evaluate(self, code, side, checked, &value));
        XSRETURN_IV(value);

void
greedy(UrBoard *self, Number roll, Value rules = UNDEF)
    PREINIT:
        int32_t index;
    PPCODE:
        XSRETURN_IV(ur_classic_greedy(self, rules_from(aCALL, rules), roll, &index) == UR_OK ? index : UR_NONE);
