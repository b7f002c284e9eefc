/* libroyalur: Schnapsen and Sixty-Six. Written by cbindgen from ur-ffi; do not edit.
 *
 * The conventions, statuses, errors and jobs are those of royalur.h. Besides:
 *
 * - Seats are 0 (p1) and 1 (p2). Suits are 0 to 3 (S H D C) and ranks 0 to 5 (A T K Q J 9). UR_NONE is no seat or suit.
 * - A card is 6 * suit + rank + 1, and 0 is no card.
 * - When the rules refuse a call, the failure has the detail `refusal`, such as `must_follow`. The status is
 *   UR_BAD_RULES for the variant, UR_BAD_ARGUMENT for the seed, dealer or deal number, UR_GAME_OVER after the end,
 *   and UR_BAD_MOVE for any other.
 * - Records, a player's name, and a view's text and HTML have no bound, so ask for their length first.
 * - A game holds every card. A view holds what one seat may know, and is all that a player is given.
 */

/* Contents
 *
 *  1. Variants, seeds and buffer sizes
 *  2. The state that both seats can see
 *  3. Moves and events
 *  4. Games: matches and lone deals
 *  5. Views: what one seat knows
 *  6. Players, and duels between them
 *  7. Names, cards and the rules of each variant
 *  8. Single rules: tricks, marriages and scoring
 *  9. The separate decisions of the rule-based levels
 */

#ifndef UR_SCHNAPSEN_H
#define UR_SCHNAPSEN_H

#include "royalur.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ====================================================================================================
 * 1. Variants, seeds and buffer sizes
 * ==================================================================================================== */

/**
 * The variant with 20 cards.
 */
#define UR_SCHNAPSEN_VARIANT_SCHNAPSEN 0

/**
 * The variant with 24 cards.
 */
#define UR_SCHNAPSEN_VARIANT_SIXTYSIX 1

/**
 * A flag: 66 reached with the final trick is no claim, as in Game::Schnapsen 0.01.
 */
#define UR_SCHNAPSEN_NO_FINAL_CLAIM 1

/**
 * The length of a seed of the cards.
 */
#define UR_SCHNAPSEN_SEED_BYTES 32

/**
 * The size of a buffer that always holds a move, an event, a variant's field or a listed name, and its NUL.
 */
#define UR_SCHNAPSEN_TEXT_SIZE 128

/**
 * The most bytes of a saved view.
 */
#define UR_SCHNAPSEN_VIEW_BYTES_MAX 200

/**
 * Makes a seed of the cards from any bytes, up to 64 KB: their SHA-256.
 *
 * # Safety
 * Unless NULL, `bytes` holds `length` bytes, and `seed` has room for UR_SCHNAPSEN_SEED_BYTES.
 */
UrStatus ur_schnapsen_seed_hash(const uint8_t *bytes, size_t length, uint8_t *seed);

/* ====================================================================================================
 * 2. The state that both seats can see
 * ==================================================================================================== */

/**
 * A good claim, with the talon never closed.
 */
#define UR_SCHNAPSEN_BY_CLAIM 0

/**
 * A good claim by the closer.
 */
#define UR_SCHNAPSEN_BY_CLOSED_OUT 1

/**
 * A good claim against the closer.
 */
#define UR_SCHNAPSEN_BY_BEAT_CLOSER 2

/**
 * A claim with under 66.
 */
#define UR_SCHNAPSEN_BY_FALSE_CLAIM 3

/**
 * The cards ran out before the closer claimed.
 */
#define UR_SCHNAPSEN_BY_FAILED_CLOSE 4

/**
 * The cards ran out with the talon never closed.
 */
#define UR_SCHNAPSEN_BY_LAST_TRICK 5

/**
 * The same with equal totals, in Sixty-Six.
 */
#define UR_SCHNAPSEN_BY_DRAWN 6

/**
 * The most tricks in a deal.
 */
#define UR_SCHNAPSEN_TRICKS_MAX 12

/**
 * The most marriages in a deal.
 */
#define UR_SCHNAPSEN_MELDS_MAX 4

/**
 * A finished trick.
 */
typedef struct UrSchnapsenTrick {
  /**
   * Who led.
   */
  int8_t leader;
  /**
   * The first card.
   */
  uint8_t lead;
  /**
   * The second card.
   */
  uint8_t follow;
  /**
   * Who took it.
   */
  int8_t winner;
} UrSchnapsenTrick;

/**
 * A declared marriage.
 */
typedef struct UrSchnapsenMeld {
  /**
   * Who declared it.
   */
  int8_t seat;
  /**
   * Its suit.
   */
  int8_t suit;
  /**
   * 20 or 40.
   */
  uint8_t value;
  /**
   * 0 until the seat has won a trick.
   */
  uint8_t counted;
} UrSchnapsenMeld;

/**
 * The outcome of a deal. Pairs are indexed by seat.
 */
typedef struct UrSchnapsenResult {
  /**
   * One of the UR_SCHNAPSEN_BY_ values, or UR_NONE if the deal has not ended.
   */
  int8_t how;
  /**
   * UR_NONE if it was drawn.
   */
  int8_t winner;
  /**
   * What the winner scores.
   */
  uint8_t game_points;
  /**
   * Card points, with counted marriages and the last trick's 10 where paid.
   */
  uint8_t points[2];
  /**
   * Tricks won.
   */
  uint8_t tricks[2];
  /**
   * Who closed the talon.
   */
  int8_t closed_by;
  /**
   * Who won the latest trick.
   */
  int8_t last_trick;
} UrSchnapsenResult;

/**
 * Everything public about the score and the deal in play, or the final one. Pairs are indexed by seat.
 */
typedef struct UrSchnapsenState {
  /**
   * The number of the deal, from 1.
   */
  uint64_t number;
  /**
   * How many moves the game has had.
   */
  uint64_t ply;
  /**
   * The variant.
   */
  int32_t variant;
  /**
   * The flags that the game was made with.
   */
  uint32_t flags;
  /**
   * Down from 7 in Schnapsen, and up from 0 in Sixty-Six. A lone deal does not change them.
   */
  int32_t scores[2];
  /**
   * The game points still needed.
   */
  uint32_t to_win[2];
  /**
   * Who has won the match. If it still has game points to win, the other seat resigned.
   */
  int8_t winner;
  /**
   * Who moves; UR_NONE after the end.
   */
  int8_t turn;
  /**
   * Who dealt this deal.
   */
  int8_t dealer;
  /**
   * Who leads, or has led, this trick.
   */
  int8_t leader;
  /**
   * The trump suit.
   */
  int8_t trump;
  /**
   * The face-up card under the talon, until it is drawn.
   */
  uint8_t turn_up;
  /**
   * The card that waits for an answer.
   */
  uint8_t lead;
  /**
   * The cards in the talon, turn-up included.
   */
  uint8_t talon_left;
  /**
   * The same, but 0 once it is closed.
   */
  uint8_t draw_left;
  /**
   * 1 while cards can be drawn; 2 afterwards, when suit must be followed.
   */
  uint8_t phase;
  /**
   * 1 while the last trick's winner has yet to choose between drawing and closing.
   */
  uint8_t pending_draw;
  /**
   * The suit of a marriage just declared, whose king or queen must be led.
   */
  int8_t must_lead;
  /**
   * Who closed the talon.
   */
  int8_t closed_by;
  /**
   * Tricks won by the close.
   */
  uint8_t tricks_at_close[2];
  /**
   * Points counted by the close.
   */
  uint8_t points_at_close[2];
  /**
   * Points from tricks and counted marriages.
   */
  uint8_t points[2];
  /**
   * Tricks won.
   */
  uint8_t tricks_won[2];
  /**
   * How many of `tricks` there are.
   */
  uint8_t trick_count;
  /**
   * How many of `melds` there are.
   */
  uint8_t meld_count;
  /**
   * Oldest first.
   */
  struct UrSchnapsenTrick tricks[UR_SCHNAPSEN_TRICKS_MAX];
  /**
   * Oldest first.
   */
  struct UrSchnapsenMeld melds[UR_SCHNAPSEN_MELDS_MAX];
  /**
   * How the deal ended.
   */
  struct UrSchnapsenResult result;
} UrSchnapsenState;

/* ====================================================================================================
 * 3. Moves and events
 * ==================================================================================================== */

/**
 * Ends the deal by claiming 66, truly or not. This and the next six are both moves and events.
 */
#define UR_SCHNAPSEN_CLAIM 0

/**
 * Gives the lowest trump for the turn-up.
 */
#define UR_SCHNAPSEN_EXCHANGE 1

/**
 * Closes the talon.
 */
#define UR_SCHNAPSEN_CLOSE 2

/**
 * Has both seats draw, in Sixty-Six.
 */
#define UR_SCHNAPSEN_DRAW 3

/**
 * Declares the king and queen of `suit`.
 */
#define UR_SCHNAPSEN_MARRIAGE 4

/**
 * Plays `card` as the first of a trick.
 */
#define UR_SCHNAPSEN_LEAD 5

/**
 * Plays `card` as the second of a trick.
 */
#define UR_SCHNAPSEN_FOLLOW 6

/**
 * An event: `seat` took the trick.
 */
#define UR_SCHNAPSEN_TRICK 7

/**
 * An event: the deal ended with `result`.
 */
#define UR_SCHNAPSEN_DEAL_END 8

/**
 * An event: `seat` won the match, in `number` deals.
 */
#define UR_SCHNAPSEN_GAME_END 9

/**
 * An event: `seat` dealt deal `number` and turned up `card`, so that `suit` is trump.
 */
#define UR_SCHNAPSEN_DEAL 10

/**
 * A move. A call that takes one reads only the fields that its kind needs, and never `value`.
 */
typedef struct UrSchnapsenMove {
  /**
   * Who moves.
   */
  int8_t seat;
  /**
   * From UR_SCHNAPSEN_CLAIM to UR_SCHNAPSEN_FOLLOW.
   */
  uint8_t kind;
  /**
   * The card of a lead or follow.
   */
  uint8_t card;
  /**
   * The suit of a marriage.
   */
  int8_t suit;
  /**
   * What a marriage is worth: 20, or 40 in trumps.
   */
  uint8_t value;
} UrSchnapsenMove;

/**
 * Something that both seats may know. No event names a drawn card.
 */
typedef struct UrSchnapsenEvent {
  /**
   * The number of a new deal, or of the last; 0 for other kinds.
   */
  uint64_t number;
  /**
   * From UR_SCHNAPSEN_CLAIM to UR_SCHNAPSEN_DEAL.
   */
  uint8_t kind;
  /**
   * Who moved, won or dealt.
   */
  int8_t seat;
  /**
   * The card that was played or turned up.
   */
  uint8_t card;
  /**
   * The suit of a marriage, or the new trump.
   */
  int8_t suit;
  /**
   * What a marriage is worth.
   */
  uint8_t value;
  /**
   * How the deal ended.
   */
  struct UrSchnapsenResult result;
} UrSchnapsenEvent;

/**
 * A move as text, such as `lead AS`, `marriage H` or `close`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
UrStatus ur_schnapsen_move_format(struct UrSchnapsenMove mv, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 4. Games: matches and lone deals
 * ==================================================================================================== */

/**
 * A match to seven game points, or a lone deal.
 */
typedef struct UrSchnapsenGame UrSchnapsenGame;

/**
 * The public state and one hand, at one moment. It has no room for the other hand, the talon or the seed.
 */
typedef struct UrSchnapsenView UrSchnapsenView;

/**
 * Starts a match. `flags` is 0 or UR_SCHNAPSEN_NO_FINAL_CLAIM, and the seed is UR_SCHNAPSEN_SEED_BYTES long.
 *
 * # Safety
 * Unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
 * The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
 */
UrStatus ur_schnapsen_game_new(int32_t variant,
                               uint32_t flags,
                               const uint8_t *seed,
                               size_t seed_length,
                               int32_t dealer,
                               struct UrSchnapsenGame **game);

/**
 * Starts a match from scores that an unfinished one can have: 1 to 7 in Schnapsen, and 0 to 6 in Sixty-Six. Others are
 * UR_BAD_ARGUMENT.
 *
 * # Safety
 * Unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
 * The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
 */
UrStatus ur_schnapsen_game_from_scores(int32_t variant,
                                       uint32_t flags,
                                       const uint8_t *seed,
                                       size_t seed_length,
                                       int32_t dealer,
                                       int32_t p1_score,
                                       int32_t p2_score,
                                       struct UrSchnapsenGame **game);

/**
 * Starts a lone deal, with the cards that a match on this seed has in its deal `number`, from 1.
 *
 * # Safety
 * Unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
 * The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
 */
UrStatus ur_schnapsen_game_new_deal(int32_t variant,
                                    uint32_t flags,
                                    const uint8_t *seed,
                                    size_t seed_length,
                                    int32_t dealer,
                                    uint64_t number,
                                    struct UrSchnapsenGame **game);

/**
 * Restores a match from the bytes of a record, up to 16 MB. UR_BAD_RECORD has the detail `line`.
 *
 * # Safety
 * Unless NULL, `bytes` holds `length` bytes and `game` is writable.
 * The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
 */
UrStatus ur_schnapsen_game_from_record(const uint8_t *bytes, size_t length, struct UrSchnapsenGame **game);

/**
 * A match as a record. It holds the seed, so it gives away every card. UR_UNSUPPORTED for a lone deal.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
UrStatus ur_schnapsen_game_to_record(const struct UrSchnapsenGame *game, char *buffer, size_t capacity, size_t *length);

/**
 * Copies a game.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `copy` is writable.
 * The caller owns `*copy` and frees it with `ur_schnapsen_game_free`.
 */
UrStatus ur_schnapsen_game_clone(const struct UrSchnapsenGame *game, struct UrSchnapsenGame **copy);

/**
 * Copies deal `number` of a match, as far as it has been played, as a lone deal.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `deal` is writable.
 * The caller owns `*deal` and frees it with `ur_schnapsen_game_free`.
 */
UrStatus ur_schnapsen_game_deal(const struct UrSchnapsenGame *game, uint64_t number, struct UrSchnapsenGame **deal);

/**
 * Frees a game.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using. It must not be used again.
 */
void ur_schnapsen_game_free(struct UrSchnapsenGame *game);

/**
 * What both seats can see.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `state` is writable.
 */
UrStatus ur_schnapsen_game_state(const struct UrSchnapsenGame *game, struct UrSchnapsenState *state);

/**
 * What a seat can see now. The view does not change with the game, and may outlive it.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `view` is writable.
 * The caller owns `*view` and frees it with `ur_schnapsen_view_free`.
 */
UrStatus ur_schnapsen_game_view(const struct UrSchnapsenGame *game, int32_t seat, struct UrSchnapsenView **view);

/**
 * The bytes of the seed.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and `count`
 * is writable.
 */
UrStatus ur_schnapsen_game_seed(const struct UrSchnapsenGame *game, uint8_t *bytes, size_t capacity, size_t *count);

/**
 * The face-down cards, the next to be drawn first.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `cards` has room for `capacity` items, and `count`
 * is writable.
 */
UrStatus ur_schnapsen_game_talon(const struct UrSchnapsenGame *game, uint8_t *cards, size_t capacity, size_t *count);

/**
 * Every move so far.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `moves` has room for `capacity` items, and `count`
 * is writable.
 */
UrStatus ur_schnapsen_game_history(const struct UrSchnapsenGame *game,
                                   struct UrSchnapsenMove *moves,
                                   size_t capacity,
                                   size_t *count);

/**
 * Makes a move, or leaves the game as it was. A field out of range is refused like any other wrong move. When a deal
 * of a match ends, the next is dealt. `first_event`, which may be NULL, gets the index of the move's first event.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using, and `first_event` is writable.
 */
UrStatus ur_schnapsen_game_play(struct UrSchnapsenGame *game, struct UrSchnapsenMove mv, size_t *first_event);

/**
 * Gives up the match for a seat, in or out of turn, which adds the event UR_SCHNAPSEN_GAME_END. The scores stay as they
 * are, and the deal has no result. UR_UNSUPPORTED for a lone deal.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using.
 */
UrStatus ur_schnapsen_game_resign(struct UrSchnapsenGame *game, int32_t loser);

/**
 * Takes back a resignation, or else the last move, with its events. `changed`, which may be NULL, gets 0 if there is
 * neither, and else 1. UR_UNSUPPORTED for a lone deal.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using, and `changed` is writable.
 */
UrStatus ur_schnapsen_game_undo(struct UrSchnapsenGame *game, int32_t *changed);

/**
 * The game's events from index `first` on. One move causes at most five.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `events` has room for `capacity` items, and `count`
 * is writable.
 */
UrStatus ur_schnapsen_game_events(const struct UrSchnapsenGame *game,
                                  size_t first,
                                  struct UrSchnapsenEvent *events,
                                  size_t capacity,
                                  size_t *count);

/**
 * The event at `index` in words, such as `p1 leads AS`.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
UrStatus ur_schnapsen_game_event_text(const struct UrSchnapsenGame *game,
                                      size_t index,
                                      char *buffer,
                                      size_t capacity,
                                      size_t *length);

/* ====================================================================================================
 * 5. Views: what one seat knows
 * ==================================================================================================== */

/**
 * The most cards in a hand.
 */
#define UR_SCHNAPSEN_HAND_MAX 6

/**
 * The most legal moves.
 */
#define UR_SCHNAPSEN_MOVES_MAX 12

/**
 * A seat's cards and moves, and what it knows of the other hand.
 */
typedef struct UrSchnapsenHand {
  /**
   * Whose they are.
   */
  int8_t seat;
  /**
   * How many of `cards` there are.
   */
  uint8_t card_count;
  /**
   * In the order in which they arrived.
   */
  uint8_t cards[UR_SCHNAPSEN_HAND_MAX];
  /**
   * How many of `moves` there are; 0 out of turn.
   */
  uint8_t move_count;
  /**
   * The legal moves: claim, exchange, close, draw, marriages, then cards.
   */
  struct UrSchnapsenMove moves[UR_SCHNAPSEN_MOVES_MAX];
  /**
   * The card that may be given for the turn-up now.
   */
  uint8_t exchange;
  /**
   * How many cards the other seat holds.
   */
  uint8_t other_count;
  /**
   * How many of `shown` there are.
   */
  uint8_t shown_count;
  /**
   * The cards that the other seat has shown and still holds.
   */
  uint8_t shown[UR_SCHNAPSEN_HAND_MAX];
} UrSchnapsenHand;

/**
 * What each legal move is worth. Later releases may add fields at the end.
 */
typedef struct UrSchnapsenHint {
  /**
   * Set this to `sizeof(UrSchnapsenHint)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * The game points that the seat can expect of this deal after each of `moves`, from -3 to 3.
   */
  double game_points[UR_SCHNAPSEN_MOVES_MAX];
  /**
   * The legal moves, best first.
   */
  struct UrSchnapsenMove moves[UR_SCHNAPSEN_MOVES_MAX];
  /**
   * How many there are; 0 out of turn.
   */
  uint32_t move_count;
} UrSchnapsenHint;

/**
 * Frees a view.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no other thread is using. It must not be used again.
 */
void ur_schnapsen_view_free(struct UrSchnapsenView *view);

/**
 * Saves a view in at most UR_SCHNAPSEN_VIEW_BYTES_MAX bytes, which hold nothing that its seat has not seen.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and `count`
 * is writable.
 */
UrStatus ur_schnapsen_view_to_bytes(const struct UrSchnapsenView *view, uint8_t *bytes, size_t capacity, size_t *count);

/**
 * Restores a view that `ur_schnapsen_view_to_bytes` saved. Other bytes give UR_BAD_ARGUMENT.
 *
 * # Safety
 * Unless NULL, `bytes` holds `length` bytes and `view` is writable.
 * The caller owns `*view` and frees it with `ur_schnapsen_view_free`.
 */
UrStatus ur_schnapsen_view_from_bytes(const uint8_t *bytes, size_t length, struct UrSchnapsenView **view);

/**
 * What both seats can see.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no thread is changing, and `state` is writable.
 */
UrStatus ur_schnapsen_view_state(const struct UrSchnapsenView *view, struct UrSchnapsenState *state);

/**
 * The seat's cards and legal moves.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no thread is changing, and `hand` is writable.
 */
UrStatus ur_schnapsen_view_hand(const struct UrSchnapsenView *view, struct UrSchnapsenHand *hand);

/**
 * Rates the seat's moves, by their mean game points over sampled deals that fit the view.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no thread is changing, and `hint` has its `size` set and is writable for so
 * many bytes.
 */
UrStatus ur_schnapsen_view_hint(const struct UrSchnapsenView *view, struct UrSchnapsenHint *hint);

/**
 * The view as a few lines of text.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
UrStatus ur_schnapsen_view_text(const struct UrSchnapsenView *view, char *buffer, size_t capacity, size_t *length);

/**
 * The view as a self-contained HTML fragment.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
UrStatus ur_schnapsen_view_html(const struct UrSchnapsenView *view, char *buffer, size_t capacity, size_t *length);

/**
 * Reads the seat's move as a person types it: its text, or a bare card. It may yet be illegal.
 *
 * # Safety
 * Unless NULL, `view` is a live handle that no thread is changing, `typed` ends in a NUL, and `mv` is writable.
 */
UrStatus ur_schnapsen_view_parse_move(const struct UrSchnapsenView *view,
                                      const char *typed,
                                      struct UrSchnapsenMove *mv);

/* ====================================================================================================
 * 6. Players, and duels between them
 * ==================================================================================================== */

/**
 * A way of choosing moves. It keeps no state: the same view always gets the same move.
 */
typedef struct UrSchnapsenPlayer UrSchnapsenPlayer;

/**
 * What a duel found. In each pair, the first player's figure comes first.
 */
typedef struct UrSchnapsenScore {
  /**
   * The matches played.
   */
  uint64_t matches;
  /**
   * The matches won.
   */
  uint64_t wins[2];
  /**
   * The moves made.
   */
  uint64_t moves[2];
  /**
   * The deals lost by claiming with under 66.
   */
  uint64_t false_claims[2];
  /**
   * The first player's share of the matches, from 0 to 1.
   */
  double win_rate;
  /**
   * Half the width of that share's 95 % interval by the normal approximation, which is too narrow for a short or
   * one-sided duel. ur_schnapsen_score_ci95 holds for those too.
   */
  double ci95;
} UrSchnapsenScore;

/**
 * Makes one of the UR_SCHNAPSEN_LIST_PLAYERS. Options follow commas, as in `sampler:3,samples=50`.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL and `player` is writable.
 * The caller owns `*player` and frees it with `ur_schnapsen_player_free`.
 */
UrStatus ur_schnapsen_player_new(const char *name, struct UrSchnapsenPlayer **player);

/**
 * UR_OK if a stranger, such as a visitor to a site, may have the player of this name. It is UR_BAD_PLAYER if it has an
 * option that changes how long it thinks.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL.
 */
UrStatus ur_schnapsen_player_check_for_visitor(const char *name);

/**
 * Copies a player.
 *
 * # Safety
 * Unless NULL, `player` is a live handle that no thread is changing, and `copy` is writable.
 * The caller owns `*copy` and frees it with `ur_schnapsen_player_free`.
 */
UrStatus ur_schnapsen_player_clone(const struct UrSchnapsenPlayer *player, struct UrSchnapsenPlayer **copy);

/**
 * Frees a player.
 *
 * # Safety
 * Unless NULL, `player` is a live handle that no other thread is using. It must not be used again.
 */
void ur_schnapsen_player_free(struct UrSchnapsenPlayer *player);

/**
 * The player's name and changed options, without its seed.
 *
 * # Safety
 * Unless NULL, `player` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
UrStatus ur_schnapsen_player_name(const struct UrSchnapsenPlayer *player,
                                  char *buffer,
                                  size_t capacity,
                                  size_t *length);

/**
 * The bytes of the player's own seed; none unless one was set.
 *
 * # Safety
 * Unless NULL, `player` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and
 * `count` is writable.
 */
UrStatus ur_schnapsen_player_seed(const struct UrSchnapsenPlayer *player,
                                  uint8_t *bytes,
                                  size_t capacity,
                                  size_t *count);

/**
 * Gives the player a seed of its own, up to 64 KB, which should owe nothing to the seed of the cards.
 *
 * # Safety
 * Unless NULL, `player` is a live handle that no other thread is using, and `seed` holds `seed_length` bytes.
 */
UrStatus ur_schnapsen_player_set_seed(struct UrSchnapsenPlayer *player, const uint8_t *seed, size_t seed_length);

/**
 * One of the view's legal moves, and never a false claim. A view with no move is refused as a move would be.
 *
 * The callback of the thread's default job (ur_job_set_default) can cancel it.
 *
 * # Safety
 * Unless NULL, `player` and `view` are live handles that no thread is changing, and `chosen` is writable.
 */
UrStatus ur_schnapsen_player_choose(const struct UrSchnapsenPlayer *player,
                                    const struct UrSchnapsenView *view,
                                    struct UrSchnapsenMove *chosen);

/**
 * Plays so many matches, in pairs that share their cards and swap seats. The score depends on the seed, not on the
 * job's threads. Progress counts matches. `variant`, `flags` and the seed are as for ur_schnapsen_game_new.
 *
 * # Safety
 * Unless NULL, `a`, `b` and `job` are live handles that no thread is changing, `seed` holds `seed_length` bytes, and
 * `score` is writable.
 */
UrStatus ur_schnapsen_duel(const struct UrSchnapsenPlayer *a,
                           const struct UrSchnapsenPlayer *b,
                           int32_t variant,
                           uint32_t flags,
                           const uint8_t *seed,
                           size_t seed_length,
                           uint64_t matches,
                           const UrJob *job,
                           struct UrSchnapsenScore *score);

/**
 * The ends of the 95 % interval of `win_rate`, which holds for any number of matches and any score.
 *
 * # Safety
 * Unless NULL, `score` is readable, and `ci95_low` and `ci95_high` are writable.
 */
UrStatus ur_schnapsen_score_ci95(const struct UrSchnapsenScore *score, double *ci95_low, double *ci95_high);

/* ====================================================================================================
 * 7. Names, cards and the rules of each variant
 * ==================================================================================================== */

/**
 * `schnapsen` and `sixtysix`.
 */
#define UR_SCHNAPSEN_LIST_VARIANTS 0

/**
 * `p1` and `p2`.
 */
#define UR_SCHNAPSEN_LIST_SEATS 1

/**
 * The suits' letters.
 */
#define UR_SCHNAPSEN_LIST_SUITS 2

/**
 * The ranks' letters.
 */
#define UR_SCHNAPSEN_LIST_RANKS 3

/**
 * Names such as `AS`. Card 1 is at index 0.
 */
#define UR_SCHNAPSEN_LIST_CARDS 4

/**
 * Names such as `ace of spades`, in the same order.
 */
#define UR_SCHNAPSEN_LIST_LONG_CARDS 5

/**
 * The kinds of move and event, such as `lead` and `deal_end`.
 */
#define UR_SCHNAPSEN_LIST_KINDS 6

/**
 * The ways in which a deal ends, such as `failed_close`.
 */
#define UR_SCHNAPSEN_LIST_ENDINGS 7

/**
 * The values of the detail `refusal`, in the order in which they are checked.
 */
#define UR_SCHNAPSEN_LIST_REFUSALS 8

/**
 * The refusals in words, in the same order.
 */
#define UR_SCHNAPSEN_LIST_REASONS 9

/**
 * The rules in which the variants differ, for ur_schnapsen_variant_field.
 */
#define UR_SCHNAPSEN_LIST_FIELDS 10

/**
 * The players, weakest first.
 */
#define UR_SCHNAPSEN_LIST_PLAYERS 11

/**
 * The parts of a card.
 */
typedef struct UrSchnapsenCard {
  /**
   * From 0 to 3.
   */
  uint8_t suit;
  /**
   * From 0 to 5.
   */
  uint8_t rank;
  /**
   * What it adds to a trick.
   */
  uint8_t points;
  /**
   * Its strength within the suit, from 5 for the ace to 0 for the nine.
   */
  uint8_t power;
} UrSchnapsenCard;

/**
 * The name at `index`, from 0, in one of the UR_SCHNAPSEN_LIST_ lists; UR_BAD_ARGUMENT past the last.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
UrStatus ur_schnapsen_name(int32_t list, size_t index, char *buffer, size_t capacity, size_t *length);

/**
 * The parts of a card.
 *
 * # Safety
 * Unless NULL, `info` is writable.
 */
UrStatus ur_schnapsen_card_info(int32_t card, struct UrSchnapsenCard *info);

/**
 * Reads a card such as `TH`, `th` or `10h`.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL and `card` is writable.
 */
UrStatus ur_schnapsen_card_parse(const char *name, uint8_t *card);

/**
 * One of a variant's UR_SCHNAPSEN_LIST_FIELDS, as a word, a number (1 or 0 for yes or no), or ranks with spaces between.
 *
 * # Safety
 * Unless NULL, `field` ends in a NUL, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
UrStatus ur_schnapsen_variant_field(int32_t variant,
                                    const char *field,
                                    char *buffer,
                                    size_t capacity,
                                    size_t *length);

/**
 * The game points that a seat with this score still needs; 0 if it has won.
 *
 * # Safety
 * Unless NULL, `to_win` is writable.
 */
UrStatus ur_schnapsen_variant_to_win(int32_t variant, int32_t score, uint32_t *to_win);

/* ====================================================================================================
 * 8. Single rules: tricks, marriages and scoring
 * ==================================================================================================== */

/**
 * 1 if `card`, played second, takes the trick from `led`; else 0.
 *
 * # Safety
 * Unless NULL, `beats` is writable.
 */
UrStatus ur_schnapsen_card_beats(int32_t card, int32_t led, int32_t trump, int32_t *beats);

/**
 * Those of the cards, in their order, that may answer `led` once suit must be followed.
 *
 * # Safety
 * Unless NULL, `cards` holds `card_count` items, `answers` has room for `capacity` items, and `count` is writable.
 */
UrStatus ur_schnapsen_cards_answers(const uint8_t *cards,
                                    size_t card_count,
                                    int32_t led,
                                    int32_t trump,
                                    uint8_t *answers,
                                    size_t capacity,
                                    size_t *count);

/**
 * The marriages whose king and queen are both among the cards, as moves of no seat: clubs, diamonds, hearts, spades.
 *
 * # Safety
 * Unless NULL, `cards` holds `card_count` items, `marriages` has room for `capacity` items, and `count` is writable.
 */
UrStatus ur_schnapsen_cards_marriages(const uint8_t *cards,
                                      size_t card_count,
                                      int32_t trump,
                                      struct UrSchnapsenMove *marriages,
                                      size_t capacity,
                                      size_t *count);

/**
 * How the deal would end if `claimant` claimed now, or with UR_NONE if the cards had run out unclaimed.
 *
 * It reads `variant`, `points`, `tricks_won`, `closed_by`, the figures at the close, and the winner of the last of
 * `tricks`. It does not check that they could occur.
 *
 * # Safety
 * Unless NULL, `state` is readable and `result` is writable.
 */
UrStatus ur_schnapsen_state_score(const struct UrSchnapsenState *state,
                                  int32_t claimant,
                                  struct UrSchnapsenResult *result);

/* ====================================================================================================
 * 9. The separate decisions of the rule-based levels
 * ==================================================================================================== */

/**
 * How many rule-based levels there are.
 */
#define UR_SCHNAPSEN_LEVELS 2

/**
 * What the rule-based levels decide from, besides their cards.
 */
typedef struct UrSchnapsenSituation {
  /**
   * Below 2 plays as level 1, and above as level 2.
   */
  int32_t level;
  /**
   * The trump suit, or UR_NONE.
   */
  int32_t trump;
  /**
   * 1 or 2.
   */
  int32_t phase;
  /**
   * The card to answer, or 0.
   */
  int32_t led;
  /**
   * The seat's counted points.
   */
  int32_t my_points;
  /**
   * The points that a claim needs, usually 66.
   */
  int32_t target;
} UrSchnapsenSituation;

/**
 * What a rule-based level makes of some cards.
 */
typedef struct UrSchnapsenAdvice {
  /**
   * Their points, plus 5 a trump and 3 an ace.
   */
  uint32_t strength;
  /**
   * The one that it would lead.
   */
  uint8_t lead;
  /**
   * The one with which it would answer `led`.
   */
  uint8_t follow;
  /**
   * 1 if it would claim.
   */
  uint8_t should_claim;
  /**
   * 1 if it would close with them as its hand.
   */
  uint8_t should_close;
} UrSchnapsenAdvice;

/**
 * What a rule-based level would do with these cards.
 *
 * # Safety
 * Unless NULL, `situation` is readable, `cards` holds `count` items, and `advice` is writable.
 */
UrStatus ur_schnapsen_level_advise(const struct UrSchnapsenSituation *situation,
                                   const uint8_t *cards,
                                   size_t count,
                                   struct UrSchnapsenAdvice *advice);

/**
 * The index of the marriage that the levels prefer, going by `suit` and `value`; UR_BAD_ARGUMENT if there is none.
 *
 * # Safety
 * Unless NULL, `marriages` holds `count` items and `index` is writable.
 */
UrStatus ur_schnapsen_level_best_marriage(const struct UrSchnapsenMove *marriages, size_t count, size_t *index);

#ifdef __cplusplus
}
#endif

#endif  /* UR_SCHNAPSEN_H */
