MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

void
record_parse(Value text)
    PREINIT:
        UrRecord *record;
        UrStatus status;
        SV *fault;
    PPCODE:
        status = ur_record_parse(glue_ascii(aTHX_ text), &record);
        if (status == UR_OK) {
            handle_mortal(aCALL, &record_kind, record);
            XPUSHs(record_hash(aCALL, record));
            XPUSHs(sv_newmortal());
        } else {
            fault = glue_hash(aTHX);
            PUT_INT(fault, "line", status == UR_BAD_RECORD ? glue_failure_number("line") : 0);
            PUT(fault, "error", status == UR_BAD_RECORD ? glue_failure(aTHX_ "why") : glue_word(aTHX_ "too_large"));
            XPUSHs(sv_newmortal());
            XPUSHs(fault);
        }

void
record_format(Value record, Value rules)
    PREINIT:
        UrRecord *handle;
        SV *text;
    PPCODE:
        handle = record_from(aCALL, record, rules, FALSE);
        GET_TEXT(text, ur_record_format, handle);
        RETURN_ONE(text);
