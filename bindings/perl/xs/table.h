/* The solved game, for the perfect player and for reviews. */

static void table_release(void *table) {
    ur_table_free((UrTable *)table);
}

static void resolver_release(void *resolver) {
    ur_resolver_free((UrResolver *)resolver);
}

static void review_release(void *review) {
    ur_review_free((UrReview *)review);
}

static const HandleKind table_kind = HANDLE_KIND("a table", NULL, table_release);
static const HandleKind resolver_kind = HANDLE_KIND("a resolver", NULL, resolver_release);
static const HandleKind review_kind = HANDLE_KIND("a review", NULL, review_release);

/* A mortal resolver, which uses the table in `file` unless that is undef. */
static const UrResolver *resolver_for(pCALL, UrRules rules, SV *file) {
    UrTable *table = NULL;
    UrResolver *resolver;
    if (SvOK(file)) {
        CHECK(ur_table_open(glue_path(aCALL, file), rules, &table));
        handle_mortal(aCALL, &table_kind, table);
    }
    CHECK(ur_resolver_new(table, &resolver));
    handle_mortal(aCALL, &resolver_kind, resolver);
    return resolver;
}

/* A mortal review. */
static const UrReview *review_of(pCALL, const UrGame *game, SV *file) {
    const UrResolver *resolver = resolver_for(aCALL, rules_of(aCALL, game), file);
    UrReview *review;
    MAKE_WATCHED(review_kind, review, ur_resolver_review, resolver, game);
    return review;
}
