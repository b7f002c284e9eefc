/* The solved game, for the perfect player and for reviews. */

static void table_release(void *table) {
    ur_table_free((UrTable *)table);
}

static void review_release(void *review) {
    ur_review_free((UrReview *)review);
}

static const HandleKind table_kind = HANDLE_KIND("a table", NULL, table_release);
static const HandleKind review_kind = HANDLE_KIND("a review", NULL, review_release);

/* A mortal table: from this file, or for undef from the cache, where it is solved if it is missing. */
static const UrTable *table_for(pCALL, UrRules rules, SV *file) {
    UrTable *table;
    UrStatus status;
    Watch watch;
    const char *path = SvOK(file) ? glue_path(aCALL, file) : NULL;
    watch_begin(aCALL, &watch);
    status = path ? ur_table_open(path, rules, &table) : ur_table_open_cached(rules, watch.job, &table);
    if (status == UR_OK)
        handle_attach(aCALL, glue_array(aTHX), &table_kind, table);
    watch_end(aCALL, &watch, status);
    return table;
}

static bool needs_table(pCALL, const UrPlayer *player, UrRules rules) {
    int32_t needs;
    CHECK(ur_player_needs_table(player, rules, &needs));
    return needs;
}

static bool is_cached(UrRules rules) {
    int32_t cached;
    return ur_table_is_cached(rules, &cached) == UR_OK && cached;
}

/* By the named table or a cached one; else by the embedded network; and only without that, by solving the game. */
static UrReview *review_of(pCALL, const UrGame *game, SV *file) {
    const UrRules rules = rules_of(aCALL, game);
    UrReview *review = NULL;
    UrStatus status = SvOK(file) || is_cached(rules) ? UR_UNSUPPORTED : ur_review_new(game, NULL, NULL, &review);
    if (status == UR_UNSUPPORTED)
        status = ur_review_new(game, table_for(aCALL, rules, file), NULL, &review);
    CHECK(status);
    return review;
}
