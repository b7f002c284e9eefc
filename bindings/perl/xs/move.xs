MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::Move

void
side(Value self)
    ALIAS:
        roll = MOVE_ROLL
        from = MOVE_FROM
        to = MOVE_TO
        from_step = MOVE_FROM_STEP
        to_step = MOVE_TO_STEP
        from_cell = MOVE_FROM_CELL
        to_cell = MOVE_TO_CELL
        captures = MOVE_CAPTURES
        rosette = MOVE_ROSETTE
        home = MOVE_HOME
    PPCODE:
        RETURN_ONE(sv_mortalcopy(glue_item(aTHX_ move_of(aCALL, self), ix)));

MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
move_parse(Value text)
    PREINIT:
        UrMove move;
        SV *places;
    PPCODE:
        if (ur_move_parse(glue_ascii(aTHX_ text), &move) == UR_OK) {
            places = glue_hash(aTHX);
            PUT_WORD(places, "from", place_names[move.from]);
            PUT_WORD(places, "to", place_names[move.to]);
            XPUSHs(places);
            XPUSHs(sv_newmortal());
        } else {
            XPUSHs(sv_newmortal());
            XPUSHs(glue_failure(aTHX_ "why"));
        }
