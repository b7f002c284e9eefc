/* Errors, arguments and results, for every area.
 *
 * A croak unwinds past C, so whatever a sub holds at that moment must be on the stack or mortal. Every SV that a
 * helper returns is mortal or immortal. */

/* The running sub, whose package begins each croak. */
#define pCALL pTHX_ CV *cv
#define aCALL aTHX_ cv

/* Argument types, converted by the typemap. */
typedef SV *Value;
typedef int32_t Number;

/* What glue_number makes of anything that is no number or does not fit. It is outside every range. */
#define NOT_A_NUMBER INT32_MIN

#define UNDEF (&PL_sv_undef)

/* Returns a value that the caller may change, as a Perl sub's is. */
#define RETURN_ONE(sv)                                            \
    STMT_START {                                                  \
        SV *returned_ = (sv);                                     \
        ST(0) = returned_ == UNDEF ? sv_newmortal() : returned_;  \
        XSRETURN(1);                                              \
    } STMT_END

static bool starts_with(const char *text, const char *start) {
    return text && strnEQ(text, start, strlen(start));
}

static void glue_croak(pCALL, const char *format, ...) __attribute__noreturn__;

/* Croaks with "PACKAGE: MESSAGE" at the user's line.
 * For a sub of Game::X::XS, PACKAGE is the module that called it. */
static void glue_croak(pCALL, const char *format, ...) {
    const char *owner = HvNAME(GvSTASH(CvGV(cv))), *caller = CopSTASHPV(PL_curcop);
    const bool called_by_us = starts_with(caller, "Game::RoyalUr") || starts_with(caller, "Game::Schnapsen");
    const char *package = called_by_us && strstr(owner, "::XS") ? caller : owner;
    SV *reason = newSVpvs_flags("", SVs_TEMP);
    va_list values;
    va_start(values, format);
    sv_vcatpvf(reason, format, &values);
    va_end(values);
    if (called_by_us) {
        dSP;
        PUSHMARK(SP);
        mXPUSHp(package, strlen(package));
        XPUSHs(reason);
        PUTBACK;
        call_pv("Game::RoyalUr::XS::croak_as", G_VOID | G_DISCARD);
    }
    croak_sv(sv_2mortal(newSVpvf("%s: %" SVf, package, SVfARG(reason))));
}

/* Warns with "PACKAGE: REASON" at the user's line. The caller's stack is left as it is. */
static void glue_carp(pTHX_ const char *package, SV *reason) {
    dSP;
    PUSHSTACKi(PERLSI_WARNHOOK);
    PUSHMARK(SP);
    mXPUSHp(package, strlen(package));
    XPUSHs(reason);
    PUTBACK;
    call_pv("Game::RoyalUr::XS::carp_as", G_VOID | G_DISCARD);
    POPSTACK;
}

/* An empty string with room for so many bytes. */
static SV *glue_buffer(pTHX_ size_t size) {
    SV *buffer = sv_2mortal(newSV(size + 1));
    SvPOK_on(buffer);
    SvCUR_set(buffer, 0);
    Zero(SvPVX(buffer), size + 1, char);
    return buffer;
}

/* The message of the library's last failure, or with a name that detail of it; undef if there is none. */
static SV *glue_failure(pTHX_ const char *detail) {
    size_t length;
    SV *text;
    if ((detail ? ur_error_detail(detail, NULL, 0, &length) : ur_error_message(NULL, 0, &length)) != UR_OK)
        return UNDEF;
    text = glue_buffer(aTHX_ length);
    if (detail)
        ur_error_detail(detail, SvPVX(text), length + 1, NULL);
    else
        ur_error_message(SvPVX(text), length + 1, NULL);
    SvCUR_set(text, length);
    return text;
}

/* A numeric detail of the library's last failure; 0 if it has none. */
static IV glue_failure_number(const char *detail) {
    uint64_t number;
    return ur_error_detail_number(detail, &number) == UR_OK ? (IV)number : 0;
}

/* Croaks with the library's message unless the call succeeds. */
#define CHECK(call)                                                         \
    STMT_START {                                                            \
        if ((call) != UR_OK)                                                \
            glue_croak(aCALL, "%" SVf, SVfARG(glue_failure(aTHX_ NULL)));   \
    } STMT_END

/* Sets `sv` to the text of a function whose last arguments are buffer, capacity and length.
 * The first try has room for a move or a position. A longer text takes a second call. */
#define GET_TEXT(sv, function, ...)                                            \
    STMT_START {                                                               \
        size_t length_ = 0;                                                    \
        (sv) = glue_buffer(aTHX_ UR_POSITION_TEXT_SIZE);                       \
        if (function(__VA_ARGS__, SvPVX(sv), SvLEN(sv), &length_) != UR_OK) {  \
            SvGROW((sv), length_ + 1);                                         \
            CHECK(function(__VA_ARGS__, SvPVX(sv), SvLEN(sv), &length_));      \
        }                                                                      \
        SvCUR_set((sv), length_);                                              \
    } STMT_END

/* Points `list` at the items of a function whose last arguments are items, capacity and count. */
#define GET_LIST(type, list, count, function, ...)                             \
    STMT_START {                                                               \
        CHECK(function(__VA_ARGS__, NULL, 0, &(count)));                       \
        (list) = (type *)SvPVX(glue_buffer(aTHX_ (count) * sizeof(type)));     \
        CHECK(function(__VA_ARGS__, (list), (count), &(count)));               \
    } STMT_END

/* The argument, with a tied or otherwise magical one read exactly once. */
static SV *glue_value(pTHX_ SV *sv) {
    return SvGMAGICAL(sv) ? sv_mortalcopy(sv) : sv;
}

/* The argument as a string of its own; undef is empty. */
static SV *glue_string(pTHX_ SV *sv) {
    SV *copy = newSVpvs_flags("", SVs_TEMP);
    sv = glue_value(aTHX_ sv);
    if (SvOK(sv))
        sv_copypv(copy, sv);
    return copy;
}

/* The argument for a message. */
static SV *glue_shown(pTHX_ SV *sv) {
    sv = glue_value(aTHX_ sv);
    return sv_2mortal(SvOK(sv) ? newSVpvf("'%" SVf "'", SVfARG(glue_string(aTHX_ sv))) : newSVpvs("undef"));
}

/* The argument as C text. NUL and whatever is beyond ASCII become a character that no text form allows. */
static const char *glue_ascii(pTHX_ SV *sv) {
    SV *copy = glue_string(aTHX_ sv);
    char *from = SvPVX(copy), *to = from, *end = SvEND(copy);
    for (; from < end; from++) {
        const U8 byte = (U8)*from;
        if (!(SvUTF8(copy) && UTF8_IS_CONTINUATION(byte)))
            *to++ = byte == 0 || byte > 127 ? '?' : *from;
    }
    *to = '\0';
    return SvPVX(copy);
}

/* A file name, with the bytes that Perl's own `open` would use. */
static const char *glue_path(pCALL, SV *sv) {
    SV *copy = glue_string(aTHX_ sv);
    if (SvCUR(copy) == 0 || strlen(SvPVX(copy)) != SvCUR(copy))
        glue_croak(aCALL, "a name may not be empty or hold a NUL");
    return SvPVX(copy);
}

/* The argument as bytes, whatever its UTF8 flag. */
static SV *glue_bytes(pCALL, SV *sv, const char *what) {
    SV *copy = glue_string(aTHX_ sv);
    if (!sv_utf8_downgrade(copy, TRUE))
        glue_croak(aCALL, "%s is bytes, and may not hold a wide character (above 255)", what);
    return copy;
}

/* Text for a reader that takes a file's bytes. Characters above 255 show that it was decoded, and make it UTF-8. */
static SV *glue_saved_text(pTHX_ SV *sv) {
    SV *copy = glue_string(aTHX_ sv);
    (void)sv_utf8_downgrade(copy, TRUE);
    return copy;
}

/* Truncates the argument to a whole number; false if it is no number or does not fit. */
static bool glue_whole(pTHX_ SV *sv, IV *whole) {
    NV number;
    sv = glue_value(aTHX_ sv);
    if (SvIOK(sv) && !SvIsUV(sv)) {
        *whole = SvIVX(sv);
        return TRUE;
    }
    if (SvROK(sv))
        sv = glue_string(aTHX_ sv);
    if (!SvOK(sv) || !looks_like_number(sv))
        return FALSE;
    number = SvNV(sv);
    if (!(number > (NV)IV_MIN && number < (NV)IV_MAX))
        return FALSE;
    *whole = SvIV(sv);
    return TRUE;
}

static Number glue_number(pTHX_ SV *sv) {
    IV whole;
    return glue_whole(aTHX_ sv, &whole) && whole > INT32_MIN && whole <= INT32_MAX ? (Number)whole : NOT_A_NUMBER;
}

/* The argument, which must be written in digits alone and lie between 0 and `most`. */
static uint64_t glue_digits(pCALL, SV *sv, uint64_t most, const char *what) {
    const char *text = glue_ascii(aTHX_ sv), *digit = text;
    uint64_t number = 0;
    for (; isDIGIT(*digit); digit++) {
        const unsigned next = (unsigned)(*digit - '0');
        if (next > most || number > (most - next) / 10)
            break;
        number = number * 10 + next;
    }
    /* A one-digit range takes no leading zero. */
    if (digit == text || *digit || (most < 10 && digit > text + 1))
        glue_croak(aCALL, "%s is a whole number from 0 to %s, not %" SVf, what,
                   most < UV_MAX ? form("%" UVuf, (UV)most) : "2**64 - 1", SVfARG(glue_shown(aTHX_ sv)));
    return number;
}

static bool glue_is(SV *sv, svtype type) {
    return SvROK(sv) && SvTYPE(SvRV(sv)) == type;
}

static SV *glue_fetch(pTHX_ HV *hash, const char *key) {
    SV **found = hv_fetch(hash, key, (I32)strlen(key), 0);
    return found ? glue_value(aTHX_ *found) : UNDEF;
}

static SV *glue_item(pTHX_ AV *array, SSize_t index) {
    SV **found = av_fetch(array, index, 0);
    return found ? glue_value(aTHX_ *found) : UNDEF;
}

static SV *glue_int(pTHX_ IV number) {
    return sv_2mortal(newSViv(number));
}

/* A string, or undef for NULL. */
static SV *glue_word(pTHX_ const char *word) {
    return word ? newSVpvn_flags(word, strlen(word), SVs_TEMP) : UNDEF;
}

/* A count as a string of digits, which is exact on any perl. */
static SV *glue_decimal(pTHX_ uint64_t count) {
    char digits[21], *first = digits + sizeof digits - 1;
    *first = '\0';
    do
        *--first = (char)('0' + count % 10);
    while (count /= 10);
    return glue_word(aTHX_ first);
}

/* References to a new hash and a new array, and how to fill them. */
static SV *glue_hash(pTHX) {
    return sv_2mortal(newRV_noinc((SV *)newHV()));
}

static SV *glue_array(pTHX) {
    return sv_2mortal(newRV_noinc((SV *)newAV()));
}

static void glue_put(pTHX_ SV *hash, const char *key, SV *value) {
    sv_setsv_mg(*hv_fetch((HV *)SvRV(hash), key, (I32)strlen(key), 1), value);
}

static void glue_push(pTHX_ SV *array, SV *value) {
    av_push((AV *)SvRV(array), newSVsv(value));
}

#define PUT(hash, key, value) glue_put(aTHX_ hash, key, value)
#define PUT_INT(hash, key, number) PUT(hash, key, glue_int(aTHX_ (IV)(number)))
#define PUT_WORD(hash, key, word) PUT(hash, key, glue_word(aTHX_ word))
