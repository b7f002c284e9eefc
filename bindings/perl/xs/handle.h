/* C handles, kept in the magic of Perl objects.
 *
 * Perl code can neither read nor forge magic, so a copied, reblessed or made-up object is at worst one without a
 * handle. The handle goes when its object does, and a new thread gets a copy of its own. */

typedef struct {
    /* Its address tells the kinds apart. It comes first, so that the kind can be found from the magic. */
    MGVTBL magic;
    const char *what;
    void *(*copy)(const void *handle);
    void (*release)(void *handle);
} HandleKind;

static int handle_free(pTHX_ SV *object, MAGIC *magic) {
    PERL_UNUSED_CONTEXT;
    PERL_UNUSED_ARG(object);
    if (magic->mg_ptr)
        ((const HandleKind *)magic->mg_virtual)->release(magic->mg_ptr);
    magic->mg_ptr = NULL;
    return 0;
}

static int handle_dup(pTHX_ MAGIC *magic, CLONE_PARAMS *params) {
    const HandleKind *kind = (const HandleKind *)magic->mg_virtual;
    PERL_UNUSED_CONTEXT;
    PERL_UNUSED_ARG(params);
    magic->mg_ptr = magic->mg_ptr && kind->copy ? (char *)kind->copy(magic->mg_ptr) : NULL;
    return 0;
}

/* Without this, `local` would give the localised value the same pointer. */
static int handle_local(pTHX_ SV *localised, MAGIC *magic) {
    PERL_UNUSED_CONTEXT;
    PERL_UNUSED_ARG(localised);
    PERL_UNUSED_ARG(magic);
    return 0;
}

/* `copy` may be NULL, and the object is then dead in a new thread. */
#define HANDLE_KIND(what, copy, release) \
    { { NULL, NULL, NULL, NULL, handle_free, NULL, handle_dup, handle_local }, what, copy, release }

/* The object's handle, or NULL. It lives to the end of the caller's statement, whatever Perl code runs meanwhile. */
static void *handle_find(pTHX_ SV *reference, const HandleKind *kind) {
    MAGIC *magic;
    reference = glue_value(aTHX_ reference);
    if (!SvROK(reference) || SvTYPE(SvRV(reference)) < SVt_PVMG)
        return NULL;
    magic = mg_findext(SvRV(reference), PERL_MAGIC_ext, &kind->magic);
    if (!magic)
        return NULL;
    sv_2mortal(SvREFCNT_inc_simple_NN(SvRV(reference)));
    return magic->mg_ptr;
}

static void *handle_of(pCALL, SV *reference, const HandleKind *kind) {
    void *handle = handle_find(aTHX_ reference, kind);
    if (!handle)
        glue_croak(aCALL, "%" SVf " is not %s", SVfARG(glue_shown(aTHX_ reference)), kind->what);
    return handle;
}

/* Gives the handle to a hash or array that has none, and returns the reference. A croak frees the handle. */
static SV *handle_attach(pCALL, SV *reference, const HandleKind *kind, void *handle) {
    if (!(glue_is(reference, SVt_PVHV) || glue_is(reference, SVt_PVAV)) || handle_find(aTHX_ reference, kind)) {
        kind->release(handle);
        glue_croak(aCALL, "%" SVf " cannot become %s", SVfARG(glue_shown(aTHX_ reference)), kind->what);
    }
    sv_magicext(SvRV(reference), NULL, PERL_MAGIC_ext, &kind->magic, (const char *)handle, 0)->mg_flags |=
        MGf_DUP | MGf_LOCAL;
    return reference;
}

/* Has the handle freed at the end of the caller's statement, or by a croak. */
static void handle_mortal(pCALL, const HandleKind *kind, void *handle) {
    handle_attach(aCALL, glue_array(aTHX), kind, handle);
}

/* The class that a constructor was called on, by name or through an object. */
static HV *handle_class(pTHX_ SV *invocant) {
    return sv_isobject(invocant) ? SvSTASH(SvRV(invocant)) : gv_stashsv(glue_string(aTHX_ invocant), GV_ADD);
}

/* A job that runs Perl's signal handlers during a long call, and is cancelled if one of them dies. */
typedef struct {
    UrJob *job;
    /* What a handler died with. */
    SV *exception;
} Watch;

static int watch_signals(void *context, uint64_t done, uint64_t total) {
    dTHX;
    Watch *watch = (Watch *)context;
    PERL_UNUSED_ARG(done);
    PERL_UNUSED_ARG(total);
    if (PL_sig_pending && !watch->exception) {
        dSP;
        ENTER;
        save_scalar(PL_errgv);
        PUSHSTACKi(PERLSI_SIGNAL);
        PUSHMARK(SP);
        PUTBACK;
        call_pv("Game::RoyalUr::XS::take_signals", G_VOID | G_DISCARD | G_EVAL);
        POPSTACK;
        if (SvROK(ERRSV) || SvTRUE(ERRSV))
            watch->exception = newSVsv(ERRSV);
        LEAVE;
    }
    return watch->exception != NULL;
}

static void watch_begin(pCALL, Watch *watch) {
    watch->exception = NULL;
    CHECK(ur_job_new(&watch->job));
    ur_job_set_progress(watch->job, watch_signals, watch);
}

/* Takes the status of the watched call, and passes on a handler's exception or the call's failure. */
static void watch_end(pCALL, Watch *watch, UrStatus status) {
    ur_job_free(watch->job);
    if (watch->exception)
        croak_sv(sv_2mortal(watch->exception));
    CHECK(status);
}

/* Watches a call that takes no job, and leaves its status. Neither the call nor its arguments may croak. */
#define WATCHED(status, call)            \
    STMT_START {                         \
        Watch watch_;                    \
        watch_begin(aCALL, &watch_);     \
        ur_job_set_default(watch_.job);  \
        (status) = (call);               \
        ur_job_set_default(NULL);        \
        watch_end(aCALL, &watch_, UR_OK); \
    } STMT_END

/* Sets `handle` to the mortal result of a function whose last arguments are a job and a place for it. No other may croak. */
#define MAKE_WATCHED(kind, handle, function, ...)                 \
    STMT_START {                                                  \
        Watch watch_;                                             \
        UrStatus status_;                                         \
        watch_begin(aCALL, &watch_);                              \
        status_ = function(__VA_ARGS__, watch_.job, &(handle));   \
        if (status_ == UR_OK)                                     \
            handle_mortal(aCALL, &(kind), (handle));              \
        watch_end(aCALL, &watch_, status_);                       \
    } STMT_END
