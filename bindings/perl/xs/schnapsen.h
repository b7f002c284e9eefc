/* Game::Schnapsen: a hash that holds a UrSchnapsenGame, and the library's structs as hashes. */

#include <schnapsen.h>

static void *schnapsen_copy(const void *game) {
    UrSchnapsenGame *copy = NULL;
    ur_schnapsen_game_clone((const UrSchnapsenGame *)game, &copy);
    return copy;
}

static void schnapsen_release(void *game) {
    ur_schnapsen_game_free((UrSchnapsenGame *)game);
}

static const HandleKind schnapsen_kind = HANDLE_KIND("a match or deal made by build", schnapsen_copy, schnapsen_release);

static UrSchnapsenGame *schnapsen_of(pCALL, SV *core) {
    return (UrSchnapsenGame *)handle_of(aCALL, core, &schnapsen_kind);
}

/* Every move needs a few of these, so the library is asked only once. */
#define SCHNAPSEN_WORDS_MAX 24
static char schnapsen_words[UR_SCHNAPSEN_LIST_ENDINGS + 1][SCHNAPSEN_WORDS_MAX + 1][UR_SCHNAPSEN_TEXT_SIZE];

static void cache_schnapsen_words(void) {
    int list, index;
    for (list = 0; list <= UR_SCHNAPSEN_LIST_ENDINGS; list++)
        for (index = 0; index < SCHNAPSEN_WORDS_MAX; index++)
            ur_schnapsen_name(list, (size_t)index, schnapsen_words[list][index], sizeof schnapsen_words[list][index], NULL);
}

/* The place of this word in a list, or UR_NONE. */
static int8_t schnapsen_index(pTHX_ int list, SV *given) {
    const char *word = glue_ascii(aTHX_ given);
    int8_t index;
    for (index = 0; *schnapsen_words[list][index]; index++)
        if (strEQ(word, schnapsen_words[list][index]))
            return index;
    return UR_NONE;
}

#define WORD_AT(list, index) ((index) == UR_NONE ? UNDEF : glue_word(aTHX_ schnapsen_words[UR_SCHNAPSEN_LIST_##list][index]))
#define INDEX_OF(list, given) schnapsen_index(aTHX_ UR_SCHNAPSEN_LIST_##list, given)
#define OTHER_SEAT(seat) ((seat) == UR_NONE ? UR_NONE : 1 - (seat))
#define BY_SEAT(pair) by_seat(aTHX_ glue_int(aTHX_ (pair)[0]), glue_int(aTHX_ (pair)[1]))

/* A number written in digits alone; 0 for anything else, and for more than 18 digits. */
static uint64_t schnapsen_count(pTHX_ SV *given) {
    const char *text = glue_ascii(aTHX_ given);
    const size_t digits = strspn(text, "0123456789");
    return text[digits] || digits > 18 ? 0 : strtoull(text, NULL, 10);
}

/* 0, which is no card, for whatever cannot be one. */
static uint8_t card_from(pTHX_ SV *given) {
    const uint64_t id = schnapsen_count(aTHX_ given);
    return id > UINT8_MAX ? 0 : (uint8_t)id;
}

static SV *card_or_undef(pTHX_ uint8_t card) {
    return card ? glue_int(aTHX_ card) : UNDEF;
}

static SV *card_array(pTHX_ const uint8_t *cards, size_t count) {
    SV *array = glue_array(aTHX);
    size_t at;
    for (at = 0; at < count; at++)
        glue_push(aTHX_ array, glue_int(aTHX_ cards[at]));
    return array;
}

static SV *by_seat(pTHX_ SV *first, SV *second) {
    SV *hash = glue_hash(aTHX);
    PUT(hash, "p1", first);
    PUT(hash, "p2", second);
    return hash;
}

/* A Game::Schnapsen::Error for the last failure, with the rules' code for it, or else `code`. With neither it croaks. */
static SV *schnapsen_error(pCALL, const char *code) {
    SV *refusal = glue_failure(aTHX_ "refusal"), *message = glue_failure(aTHX_ NULL), *error = glue_hash(aTHX);
    if (!SvOK(refusal) && !code)
        glue_croak(aCALL, "%" SVf, SVfARG(message));
    sv_utf8_decode(message);
    PUT(error, "code", SvOK(refusal) ? refusal : glue_word(aTHX_ code));
    PUT(error, "message", message);
    return sv_bless(error, gv_stashpvs("Game::Schnapsen::Error", GV_ADD));
}

/* Takes the status of a call that makes a game. Gives the game to `core` and returns that, or else an error. */
static SV *schnapsen_made(pCALL, UrStatus status, UrSchnapsenGame *game, SV *core, const char *code) {
    return status == UR_OK ? handle_attach(aCALL, core, &schnapsen_kind, game) : schnapsen_error(aCALL, code);
}

/* No bytes at all for a seed that holds a wide character. */
static SV *schnapsen_seed_from(pTHX_ SV *seed) {
    SV *bytes = glue_string(aTHX_ seed);
    if (!sv_utf8_downgrade(bytes, TRUE))
        SvCUR_set(bytes, 0);
    return bytes;
}

#define FLAGS_FROM(final_claim) (SvTRUE(final_claim) ? 0 : UR_SCHNAPSEN_NO_FINAL_CLAIM)

/* Parts that are missing or malformed go out of range, and the library picks the refusal. */
static UrSchnapsenMove schnapsen_move_from(pTHX_ SV *seat, SV *given) {
    UrSchnapsenMove move = { INDEX_OF(SEATS, seat), UINT8_MAX, 0, UR_NONE, 0 };
    if (glue_is(given, SVt_PVHV)) {
        HV *fields = (HV *)sv_2mortal(SvREFCNT_inc_simple_NN(SvRV(given)));
        move.kind = (uint8_t)INDEX_OF(KINDS, glue_fetch(aTHX_ fields, "kind"));
        move.card = card_from(aTHX_ glue_fetch(aTHX_ fields, "card"));
        move.suit = INDEX_OF(SUITS, glue_fetch(aTHX_ fields, "suit"));
    }
    return move;
}

static SV *schnapsen_move_hash(pTHX_ UrSchnapsenMove move) {
    SV *hash = glue_hash(aTHX);
    PUT(hash, "kind", WORD_AT(KINDS, (int)move.kind));
    if (move.card)
        PUT_INT(hash, "card", move.card);
    if (move.kind == UR_SCHNAPSEN_MARRIAGE) {
        PUT(hash, "suit", WORD_AT(SUITS, move.suit));
        PUT_INT(hash, "value", move.value);
    }
    return hash;
}

static SV *deal_result_hash(pTHX_ const UrSchnapsenResult *result) {
    SV *hash = glue_hash(aTHX);
    PUT(hash, "how", WORD_AT(ENDINGS, result->how));
    PUT(hash, "winner", WORD_AT(SEATS, result->winner));
    PUT(hash, "loser", WORD_AT(SEATS, OTHER_SEAT(result->winner)));
    PUT_INT(hash, "game_points", result->game_points);
    PUT_INT(hash, "drawn", result->how == UR_SCHNAPSEN_BY_DRAWN);
    PUT(hash, "points", BY_SEAT(result->points));
    PUT(hash, "tricks", BY_SEAT(result->tricks));
    PUT(hash, "closed_by", WORD_AT(SEATS, result->closed_by));
    PUT(hash, "last_trick", WORD_AT(SEATS, result->last_trick));
    return hash;
}

static int resigned_seat(const UrSchnapsenState *state) {
    return state->winner != UR_NONE && state->to_win[state->winner] ? OTHER_SEAT(state->winner) : UR_NONE;
}

static SV *match_result_hash(pTHX_ const UrSchnapsenState *state) {
    SV *hash = glue_hash(aTHX);
    PUT(hash, "winner", WORD_AT(SEATS, state->winner));
    PUT(hash, "loser", WORD_AT(SEATS, OTHER_SEAT(state->winner)));
    PUT(hash, "scores", BY_SEAT(state->scores));
    PUT_INT(hash, "deals", state->number);
    if (resigned_seat(state) != UR_NONE)
        PUT(hash, "resigned", WORD_AT(SEATS, resigned_seat(state)));
    return hash;
}

static UrSchnapsenState schnapsen_state(pCALL, const UrSchnapsenGame *game) {
    UrSchnapsenState state;
    CHECK(ur_schnapsen_game_state(game, &state));
    return state;
}

static SV *schnapsen_event_hash(pCALL, const UrSchnapsenGame *game, const UrSchnapsenEvent *event) {
    SV *hash;
    if (event->kind <= UR_SCHNAPSEN_FOLLOW) {
        const UrSchnapsenMove move = { event->seat, event->kind, event->card, event->suit, event->value };
        hash = schnapsen_move_hash(aTHX_ move);
        PUT(hash, "seat", WORD_AT(SEATS, event->seat));
        return hash;
    }
    if (event->kind == UR_SCHNAPSEN_DEAL_END) {
        hash = deal_result_hash(aTHX_ &event->result);
    } else if (event->kind == UR_SCHNAPSEN_GAME_END) {
        const UrSchnapsenState end = schnapsen_state(aCALL, game);
        hash = match_result_hash(aTHX_ &end);
    } else {
        hash = glue_hash(aTHX);
        PUT(hash, event->kind == UR_SCHNAPSEN_TRICK ? "winner" : "dealer", WORD_AT(SEATS, event->seat));
    }
    if (event->kind == UR_SCHNAPSEN_DEAL) {
        PUT_INT(hash, "number", event->number);
        PUT(hash, "trump", WORD_AT(SUITS, event->suit));
        PUT_INT(hash, "turn_up", event->card);
    }
    PUT(hash, "kind", WORD_AT(KINDS, (int)event->kind));
    return hash;
}

static SV *schnapsen_events(pCALL, const UrSchnapsenGame *game, size_t first) {
    SV *array = glue_array(aTHX);
    UrSchnapsenEvent *events;
    size_t count, at;
    GET_LIST(UrSchnapsenEvent, events, count, ur_schnapsen_game_events, game, first);
    for (at = 0; at < count; at++)
        glue_push(aTHX_ array, schnapsen_event_hash(aCALL, game, &events[at]));
    return array;
}

static SV *trick_array(pTHX_ const UrSchnapsenState *state) {
    SV *array = glue_array(aTHX);
    const UrSchnapsenTrick *trick;
    for (trick = state->tricks; trick < state->tricks + state->trick_count; trick++) {
        SV *hash = glue_hash(aTHX);
        PUT(hash, "leader", WORD_AT(SEATS, trick->leader));
        PUT_INT(hash, "lead", trick->lead);
        PUT_INT(hash, "follow", trick->follow);
        PUT(hash, "winner", WORD_AT(SEATS, trick->winner));
        glue_push(aTHX_ array, hash);
    }
    return array;
}

static SV *meld_array(pTHX_ const UrSchnapsenState *state) {
    SV *array = glue_array(aTHX);
    const UrSchnapsenMeld *meld;
    for (meld = state->melds; meld < state->melds + state->meld_count; meld++) {
        SV *hash = glue_hash(aTHX);
        PUT(hash, "seat", WORD_AT(SEATS, meld->seat));
        PUT(hash, "suit", WORD_AT(SUITS, meld->suit));
        PUT_INT(hash, "value", meld->value);
        PUT_INT(hash, "counted", meld->counted);
        glue_push(aTHX_ array, hash);
    }
    return array;
}

static SV *close_state_hash(pTHX_ const UrSchnapsenState *state) {
    SV *hash = glue_hash(aTHX);
    int seat;
    PUT(hash, "by", WORD_AT(SEATS, state->closed_by));
    for (seat = 0; seat < 2; seat++) {
        SV *standing = glue_hash(aTHX);
        PUT_INT(standing, "tricks", state->tricks_at_close[seat]);
        PUT_INT(standing, "points", state->points_at_close[seat]);
        PUT(hash, schnapsen_words[UR_SCHNAPSEN_LIST_SEATS][seat], standing);
    }
    return hash;
}

static SV *schnapsen_field(pCALL, const UrSchnapsenState *state, const char *name) {
#define FIELD(wanted, value) if (strEQ(name, wanted)) return value
    FIELD("turn", WORD_AT(SEATS, state->turn));
    FIELD("winner", WORD_AT(SEATS, state->winner));
    FIELD("number", glue_int(aTHX_ (IV)state->number));
    FIELD("resigned", WORD_AT(SEATS, resigned_seat(state)));
    FIELD("ply", glue_int(aTHX_ (IV)state->ply));
    FIELD("final_claim", glue_int(aTHX_ !(state->flags & UR_SCHNAPSEN_NO_FINAL_CLAIM)));
    FIELD("variant", WORD_AT(VARIANTS, state->variant));
    FIELD("dealer", WORD_AT(SEATS, state->dealer));
    FIELD("leader", WORD_AT(SEATS, state->leader));
    FIELD("closed_by", WORD_AT(SEATS, state->closed_by));
    FIELD("trump", WORD_AT(SUITS, state->trump));
    FIELD("marriage_suit", WORD_AT(SUITS, state->must_lead));
    FIELD("turn_up", card_or_undef(aTHX_ state->turn_up));
    FIELD("lead", card_or_undef(aTHX_ state->lead));
    FIELD("talon_left", glue_int(aTHX_ state->talon_left));
    FIELD("draw_left", glue_int(aTHX_ state->draw_left));
    FIELD("phase", glue_int(aTHX_ state->phase));
    FIELD("pending_draw", glue_int(aTHX_ state->pending_draw));
    FIELD("scores", BY_SEAT(state->scores));
    FIELD("to_win", BY_SEAT(state->to_win));
    FIELD("taken", BY_SEAT(state->points));
    FIELD("tricks_won", BY_SEAT(state->tricks_won));
    FIELD("tricks", trick_array(aTHX_ state));
    FIELD("melds", meld_array(aTHX_ state));
    FIELD("close_state", state->closed_by == UR_NONE ? UNDEF : close_state_hash(aTHX_ state));
    FIELD("result", state->result.how == UR_NONE ? UNDEF : deal_result_hash(aTHX_ &state->result));
    FIELD("match_result", state->winner == UR_NONE ? UNDEF : match_result_hash(aTHX_ state));
#undef FIELD
    glue_croak(aCALL, "a deal has no '%s'", name);
}

/* An empty hand for an unknown seat. */
static UrSchnapsenHand schnapsen_hand(pCALL, SV *core, SV *seat) {
    const UrSchnapsenGame *game = schnapsen_of(aCALL, core);
    UrSchnapsenHand hand = { 0 };
    UrSchnapsenView *view;
    if (ur_schnapsen_game_view(game, INDEX_OF(SEATS, seat), &view) == UR_OK) {
        ur_schnapsen_view_hand(view, &hand);
        ur_schnapsen_view_free(view);
    }
    return hand;
}

static void schnapsen_player_release(void *player) {
    ur_schnapsen_player_free((UrSchnapsenPlayer *)player);
}

static void schnapsen_view_release(void *view) {
    ur_schnapsen_view_free((UrSchnapsenView *)view);
}

static const HandleKind schnapsen_view_kind = HANDLE_KIND("a view", NULL, schnapsen_view_release);
static const HandleKind schnapsen_player_kind = HANDLE_KIND("a player", NULL, schnapsen_player_release);

/* A mortal player. It keeps no state, so a bot makes one for each move and need hold no handle. */
static const UrSchnapsenPlayer *schnapsen_player(pCALL, SV *name, SV *seed) {
    UrSchnapsenPlayer *player;
    CHECK(ur_schnapsen_player_new(glue_path(aCALL, name), &player));
    handle_mortal(aCALL, &schnapsen_player_kind, player);
    if (SvOK(seed)) {
        SV *bytes = glue_bytes(aCALL, seed, "a seed");
        CHECK(ur_schnapsen_player_set_seed(player, BYTES(bytes)));
    }
    return player;
}

/* A mortal view; NULL for an unknown seat. */
static const UrSchnapsenView *schnapsen_view(pCALL, SV *core, SV *seat) {
    UrSchnapsenView *view;
    if (ur_schnapsen_game_view(schnapsen_of(aCALL, core), INDEX_OF(SEATS, seat), &view) != UR_OK)
        return NULL;
    handle_mortal(aCALL, &schnapsen_view_kind, view);
    return view;
}
