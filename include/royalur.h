/* libroyalur: the Royal Game of Ur. Written by cbindgen from ur-ffi; do not edit.
 *
 * - A fallible call returns a UrStatus, and writes its outputs only when that is UR_OK. After a failure,
 *   ur_error_message and ur_error_detail tell the calling thread why.
 * - Arguments come in the order handle, inputs, outputs. NULL is UR_NULL_ARGUMENT unless a function allows it.
 * - A handle from a ur_x_new, or written to a `UrX **`, is yours until you pass it to ur_x_free. Nothing else
 *   changes owner, and no pointer is kept after a call unless its function says so.
 * - An output need not be initialised. It must not overlap an input or another output, unless its function says
 *   so. An input is initialised in full, even fields that the call ignores, and does not change during the call.
 * - Any thread may make any call. A `const` handle may be used by many threads at once, while none changes it.
 * - Text comes in as NUL-terminated UTF-8. Seeds and file contents come in as a pointer and a length.
 * - Text goes out as from snprintf: at most `capacity` bytes are written, the last a NUL, and `*length` gets
 *   the full length without it. Text that was cut is UR_SHORT_BUFFER. `length` may be NULL; a NULL buffer of
 *   capacity 0 asks for the length alone. Lists go out the same way, counted in items and with no terminator.
 * - The section "Buffer sizes" says what always holds a move, a position, a rule set or a name. Other texts have no
 *   bound, so ask for their length first: errors' messages and the values of their details, players' names,
 *   paths, records, JSON, pictures, reviews, and a dataset's labels and metadata.
 * - Where a function takes a UrJob, NULL means all cores and no progress reports, unless ur_job_set_default says
 *   otherwise. That is also how to cancel a long call that takes no job.
 * - Later versions keep every function, struct layout and constant, and may add more. Treat any status but
 *   UR_OK as a failure, even one that you do not know.
 */

/* Contents
 *
 *  1. Statuses, and the values that every section uses
 *  2. Buffer sizes
 *  3. Games: starting, playing, saving and loading
 *  4. Errors: why a call failed
 *  5. Jobs: the threads and progress of a long call
 *  6. Players: choosing and ranking moves
 *  7. Moves as text
 *  8. Rule sets
 *  9. Positions
 * 10. Dice and seeds
 * 11. Pictures of the board, as text and SVG
 * 12. Players of your own: evaluators and policies
 * 13. Matches between two players
 * 14. Tournaments
 * 15. Tables: the solved game
 * 16. Reviews: luck and skill in a game
 * 17. Coaching: reasons, progress and puzzles
 * 18. Report cards: how good a player is
 * 19. Resolvers: which table or network serves
 * 20. Records: games as they are written down
 * 21. Files of your own
 * 22. Squares and routes
 * 23. Boards: any arrangement of pieces, unchecked
 * 24. The classic bot's search and evaluation
 * 25. Batches: many positions at once
 * 26. Environments for reinforcement learning
 * 27. Datasets of labelled moves
 * 28. Networks, and training them
 */

#ifndef ROYALUR_H
#define ROYALUR_H

#include <stddef.h>
#include <stdint.h>

/* The version of this header. ur_version() gives that of the library. */
#define UR_VERSION_STRING "0.1.0"
#define UR_VERSION_MAJOR 0
#define UR_VERSION_MINOR 1
#define UR_VERSION_PATCH 0
#define UR_VERSION_NUMBER (UR_VERSION_MAJOR * 10000 + UR_VERSION_MINOR * 100 + UR_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

/* ====================================================================================================
 * 1. Statuses, and the values that every section uses
 * ==================================================================================================== */

/**
 * The side of row 1.
 */
#define UR_LIGHT 0

/**
 * The side of row 3.
 */
#define UR_DARK 1

/**
 * No side, roll, place or index.
 */
#define UR_NONE -1

/**
 * The number of squares. They are the places 0 to 19: a1 b1 c1 d1 g1 h1, a2 to h2, a3 b3 c3 d3 g3 h3.
 */
#define UR_SQUARES 20

/**
 * The place of pieces that wait to enter.
 */
#define UR_HAND 20

/**
 * The place of pieces that have finished.
 */
#define UR_HOME 21

/**
 * The most moves that a roll can have.
 */
#define UR_MOVES_MAX 7

/**
 * The game goes on.
 */
#define UR_ONGOING 0

/**
 * The winner has every piece home.
 */
#define UR_BY_HOME 1

/**
 * The game reached UR_PLY_CAP.
 */
#define UR_BY_PLY_CAP 2

/**
 * The loser resigned.
 */
#define UR_BY_RESIGN 3

/**
 * A game that reaches this many moves and lost turns without a winner is a draw.
 */
#define UR_PLY_CAP 15000

/**
 * What a call did. The numbers are fixed; later releases may add more.
 */
typedef enum UrStatus {
  /**
   * It succeeded.
   */
  UR_OK = 0,
  /**
   * The game is won, drawn or resigned.
   */
  UR_GAME_OVER = 1,
  /**
   * The given rolls have run out.
   */
  UR_NO_ROLL = 2,
  /**
   * The text is not a move. Details: `text`, `why`.
   */
  UR_BAD_MOVE = 3,
  /**
   * The hand or the origin is empty. Details, from here to UR_OVERSHOOT: `from`, `to`, `roll`.
   */
  UR_NO_PIECE = 4,
  /**
   * An enemy stands on the origin.
   */
  UR_NOT_YOUR_PIECE = 5,
  /**
   * The roll does not reach the target exactly.
   */
  UR_WRONG_DISTANCE = 6,
  /**
   * The mover's own piece stands on the target.
   */
  UR_OWN_PIECE = 7,
  /**
   * A protected enemy stands on the target.
   */
  UR_SAFE_ROSETTE = 8,
  /**
   * The roll passes home.
   */
  UR_OVERSHOOT = 9,
  /**
   * A record is malformed (details `line`, `why`) or contradicts the game (`ply`, `why`).
   */
  UR_BAD_RECORD = 10,
  /**
   * A pointer that the call needs is NULL.
   */
  UR_NULL_ARGUMENT = 20,
  /**
   * A value is outside what the call accepts.
   */
  UR_BAD_ARGUMENT = 21,
  /**
   * Text is not UTF-8.
   */
  UR_BAD_UTF8 = 22,
  /**
   * The output did not fit.
   */
  UR_SHORT_BUFFER = 23,
  /**
   * A position is malformed (detail `code`, 1 to 10) or impossible under its rules (`why`).
   */
  UR_BAD_POSITION = 24,
  /**
   * A rule set, field or value is unknown. Details: `field`, `value`.
   */
  UR_BAD_RULES = 25,
  /**
   * A player or one of its options is unknown.
   */
  UR_BAD_PLAYER = 26,
  /**
   * A file is damaged, or of another kind.
   */
  UR_BAD_FILE = 27,
  /**
   * A table, network or player does not serve these rules or this request.
   */
  UR_UNSUPPORTED = 28,
  /**
   * The system refused to read or write. Details: `path`, and `errno` where there is one.
   */
  UR_IO = 29,
  /**
   * Input is beyond a documented limit.
   */
  UR_TOO_LARGE = 30,
  /**
   * The job needs more memory than is free.
   */
  UR_OUT_OF_MEMORY = 31,
  /**
   * The progress callback stopped the job.
   */
  UR_CANCELLED = 32,
  /**
   * The caller's evaluator failed, or gave a value that is not finite.
   */
  UR_EVALUATOR_FAILED = 33,
  /**
   * A bug in the library.
   */
  UR_INTERNAL = 34,
} UrStatus;

/**
 * A position with its rules and side to move, as a number that means the same in every release.
 * It is never 0, needs no freeing, and equals another exactly when the positions are the same.
 */
typedef uint64_t UrPosition;

/**
 * A move. Calls that take one read only `from` and `to`, unless they say otherwise.
 */
typedef struct UrMove {
  /**
   * The place that the piece leaves: a square or UR_HAND.
   */
  uint8_t from;
  /**
   * The place that it reaches: a square or UR_HOME.
   */
  uint8_t to;
  /**
   * Who moves.
   */
  uint8_t side;
  /**
   * The roll that it uses.
   */
  uint8_t roll;
  /**
   * The step that it leaves on the mover's route; 0 is the hand.
   */
  uint8_t from_step;
  /**
   * The step that it reaches.
   */
  uint8_t to_step;
  /**
   * 1 if it captures.
   */
  uint8_t captures;
  /**
   * 1 if it ends on a rosette.
   */
  uint8_t rosette;
} UrMove;

/**
 * A rule set, as a number that means the same in every release. It is never 0, and needs no freeing.
 */
typedef uint32_t UrRules;

/**
 * Whether and how a game has ended.
 */
typedef struct UrOutcome {
  /**
   * UR_ONGOING, UR_BY_HOME, UR_BY_PLY_CAP or UR_BY_RESIGN.
   */
  int8_t how;
  /**
   * A side, or UR_NONE.
   */
  int8_t winner;
} UrOutcome;

/**
 * A roll, with the faces that made it when they are known.
 */
typedef struct UrCast {
  /**
   * 0 to 4, or UR_NONE where a game has no roll.
   */
  int8_t roll;
  /**
   * The number of dice, or 0 if the faces are unknown.
   */
  uint8_t dice;
  /**
   * Bit `i` is set when die `i` is marked.
   */
  uint8_t faces;
} UrCast;

/**
 * The short route, four dice, safe rosettes, seven pieces.
 */
#define UR_FINKEL 71

/**
 * The long route, three dice with no mark worth four, no safe rosettes, seven pieces.
 */
#define UR_MASTERS 63

/**
 * The long route, four dice, no safe rosettes, five pieces, and a capture keeps the turn.
 */
#define UR_BLITZ 141

/**
 * The name of any status: its constant in lower case and without the prefix, such as `bad_rules`, or `unknown`.
 *
 * The text is static. This cannot fail, so it leaves the last failure as it is.
 */
const char *ur_status_name(int32_t status);

/**
 * The library's version, such as `0.1.0`. The text is static, and any thread may call this.
 */
const char *ur_version(void);

/* ====================================================================================================
 * 2. Buffer sizes
 * ==================================================================================================== */

/**
 * Holds a move or a lost turn, from any ur_move_format call.
 */
#define UR_MOVE_TEXT_SIZE 32

/**
 * Holds the text of ur_position_format or ur_board_format.
 */
#define UR_POSITION_TEXT_SIZE 96

/**
 * Holds the text of ur_rules_format, ur_rules_format_short or ur_rules_describe.
 */
#define UR_RULES_TEXT_SIZE 192

/**
 * Holds the seed of ur_seed_random.
 */
#define UR_SEED_TEXT_SIZE 32

/**
 * Holds the name of a place, route, grade, fortune, column, difficulty, tally or error's detail, the code of a
 * refusal, or the faces of a cast.
 */
#define UR_NAME_SIZE 32

/**
 * Holds the sentence of ur_refusal_message.
 */
#define UR_REFUSAL_TEXT_SIZE 128

/* ====================================================================================================
 * 3. Games: starting, playing, saving and loading
 * ==================================================================================================== */

/**
 * A saved game's format: our own record.
 */
#define UR_GAME_FORMAT_RECORD 0

/**
 * A saved game's format: version 2 of RoyalUr.net's JSON.
 */
#define UR_GAME_FORMAT_JSON 1

/**
 * The most bytes that a saved game may have.
 */
#define UR_SAVED_GAME_MAX 16777216

/**
 * A game. Between calls an unfinished one has a roll with at least one legal move, unless its given rolls
 * have run out: lost turns are logged and passed by themselves.
 */
typedef struct UrGame UrGame;

/**
 * Where a game stands.
 */
typedef struct UrGameState {
  /**
   * The position now.
   */
  UrPosition position;
  /**
   * The position before the first turn.
   */
  UrPosition start;
  /**
   * The moves and lost turns so far.
   */
  uint32_t ply;
  /**
   * The throws so far, the opening and the current one included.
   */
  uint32_t throws;
  /**
   * The side to move, or UR_NONE once the game is over.
   */
  int8_t side;
  /**
   * The roll waiting to be played.
   */
  struct UrCast cast;
  /**
   * Whether and how the game has ended.
   */
  struct UrOutcome outcome;
} UrGameState;

/**
 * One ply of a game.
 */
typedef struct UrTurn {
  /**
   * The position before it; 0 in a record, which has not been played.
   */
  UrPosition position;
  /**
   * The move, unless the turn was lost. In a record only `from` and `to` are known.
   */
  struct UrMove played;
  /**
   * What was rolled.
   */
  struct UrCast cast;
  /**
   * Who rolled.
   */
  uint8_t side;
  /**
   * 1 if the roll had no move.
   */
  uint8_t lost;
} UrTurn;

/**
 * Makes a game from the start, with a seed of 1 to UR_SEED_MAX bytes. The sides throw to see who moves first.
 *
 * # Safety
 * Unless NULL, `seed_bytes` holds `seed_length` bytes and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_game_new(UrRules rules, const uint8_t *seed_bytes, size_t seed_length, struct UrGame **game);

/**
 * Makes a seeded game in which the position's side moves first.
 *
 * # Safety
 * Unless NULL, `seed_bytes` holds `seed_length` bytes and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_game_from_position(UrPosition position,
                                    const uint8_t *seed_bytes,
                                    size_t seed_length,
                                    struct UrGame **game);

/**
 * Makes a game whose rolls are given, one for each ply. There may be none yet: see ur_game_add_roll.
 * A roll that the dice cannot give is UR_BAD_ARGUMENT, with the detail `index`.
 *
 * # Safety
 * Unless NULL, `casts` holds `count` items and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_game_new_with_rolls(UrPosition position,
                                     const struct UrCast *casts,
                                     size_t count,
                                     struct UrGame **game);

/**
 * Like ur_game_new_with_rolls, for restoring what was stored: it takes any roll from 0 to 4, even one that the dice
 * cannot give.
 *
 * # Safety
 * Unless NULL, `casts` holds `count` items and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_game_new_scripted(UrPosition position, const struct UrCast *casts, size_t count, struct UrGame **game);

/**
 * Replays a saved game as people really save it: with any line ends, a byte-order mark, UTF-16, blank lines,
 * stray spaces, any letter case or moves in display form. It may be at most UR_SAVED_GAME_MAX bytes.
 *
 * # Safety
 * Unless NULL, `bytes` holds `length` bytes and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_game_from_bytes(const uint8_t *bytes, size_t length, struct UrGame **game);

/**
 * Reads a file as ur_game_from_bytes does.
 *
 * # Safety
 * Unless NULL, `file` ends in a NUL and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_game_load(const char *file, struct UrGame **game);

/**
 * Makes an independent copy.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `copy` is writable.
 * The caller owns `*copy` and frees it with `ur_game_free`.
 */
enum UrStatus ur_game_clone(const struct UrGame *game, struct UrGame **copy);

/**
 * Frees a game.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using. It must not be used again.
 */
void ur_game_free(struct UrGame *game);

/**
 * Where the game stands.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `state` is writable.
 */
enum UrStatus ur_game_state(const struct UrGame *game, struct UrGameState *state);

/**
 * The moves that can be played now: at most UR_MOVES_MAX, hand first and then by rising step.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `moves` has room for `capacity` items, and `count`
 * is writable.
 */
enum UrStatus ur_game_moves(const struct UrGame *game, struct UrMove *moves, size_t capacity, size_t *count);

/**
 * The plies from number `from_ply` on, counted from 0.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `turns` has room for `capacity` items, and `count`
 * is writable.
 */
enum UrStatus ur_game_turns(const struct UrGame *game,
                            size_t from_ply,
                            struct UrTurn *turns,
                            size_t capacity,
                            size_t *count);

/**
 * The throws that decided who starts, light's and dark's in turn; none if that was given.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `casts` has room for `capacity` items, and `count`
 * is writable.
 */
enum UrStatus ur_game_opening(const struct UrGame *game, struct UrCast *casts, size_t capacity, size_t *count);

/**
 * The bytes of the seed; none if the rolls are given.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and `count`
 * is writable.
 */
enum UrStatus ur_game_seed(const struct UrGame *game, uint8_t *bytes, size_t capacity, size_t *count);

/**
 * All the given rolls, used or not; none if the game has a seed.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `casts` has room for `capacity` items, and `count`
 * is writable.
 */
enum UrStatus ur_game_given_rolls(const struct UrGame *game, struct UrCast *casts, size_t capacity, size_t *count);

/**
 * Plays a move and rolls for the next. A refusal changes nothing. `played`, which may be NULL, gets the whole move.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using, and `played` is writable.
 */
enum UrStatus ur_game_play(struct UrGame *game, struct UrMove move_, struct UrMove *played);

/**
 * Like ur_game_play, for a move in wire form such as `hand-b1`.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using, `wire` ends in a NUL, and `played` is writable.
 */
enum UrStatus ur_game_play_text(struct UrGame *game, const char *wire, struct UrMove *played);

/**
 * Takes back a resignation, or else returns to the last choice, with the same roll.
 * `changed`, which may be NULL, gets 0 if there was nothing to take back, else 1.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using, and `changed` is writable.
 */
enum UrStatus ur_game_undo(struct UrGame *game, int32_t *changed);

/**
 * Ends the game as a loss for `loser`.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using.
 */
enum UrStatus ur_game_resign(struct UrGame *game, int32_t loser);

/**
 * Adds a roll to a game whose rolls are given, as when playing on a real board. One that the dice cannot give is
 * UR_BAD_ARGUMENT.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using.
 */
enum UrStatus ur_game_add_roll(struct UrGame *game, struct UrCast cast);

/**
 * Withdraws the last given roll, unless a move was played with it. `changed` is as for ur_game_undo.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no other thread is using, and `changed` is writable.
 */
enum UrStatus ur_game_withdraw_roll(struct UrGame *game, int32_t *changed);

/**
 * The game as record text.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_game_to_record(const struct UrGame *game, char *buffer, size_t capacity, size_t *length);

/**
 * Writes that text to a file. A failure leaves an existing file as it was.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `file` ends in a NUL.
 */
enum UrStatus ur_game_save(const struct UrGame *game, const char *file);

/**
 * Writes the game to a file as UR_GAME_FORMAT_RECORD or UR_GAME_FORMAT_JSON. A failure leaves an existing file as it
 * was.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `file` ends in a NUL.
 */
enum UrStatus ur_game_save_as(const struct UrGame *game, const char *file, int32_t format);

/**
 * The format that a file's name implies: UR_GAME_FORMAT_JSON if it ends in `.json`, in any letter case, and otherwise
 * UR_GAME_FORMAT_RECORD. The file need not exist.
 *
 * # Safety
 * Unless NULL, `file` ends in a NUL and `format` is writable.
 */
enum UrStatus ur_game_format_of_path(const char *file, int32_t *format);

/**
 * All that both players can see, and the legal moves, as one JSON object. Unlike a record, it tells neither the seed
 * nor any roll to come, so a site may send it to a browser. The manual's page on formats has its keys.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_game_state_json(const struct UrGame *game, char *buffer, size_t capacity, size_t *length);

/**
 * The game in version 2 of RoyalUr.net's JSON. Dice that the format cannot describe are UR_UNSUPPORTED.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_game_to_json(const struct UrGame *game, char *buffer, size_t capacity, size_t *length);

/**
 * What ur_game_to_json leaves out, such as `seed, dice faces`; empty if nothing.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_game_dropped_by_json(const struct UrGame *game, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 4. Errors: why a call failed
 * ==================================================================================================== */

/**
 * The one-line message of the calling thread's last failure; UR_BAD_ARGUMENT if it has had none.
 *
 * The ur_error_ calls never replace that failure, even when they fail.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_error_message(char *buffer, size_t capacity, size_t *length);

/**
 * That message without the places before it, such as a file and a line, and without any advice after it.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_error_reason(char *buffer, size_t capacity, size_t *length);

/**
 * The end of that message, which says what the user can do; UR_BAD_ARGUMENT if it has none.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_error_advice(char *buffer, size_t capacity, size_t *length);

/**
 * The detail called `name` of the calling thread's last failure; UR_BAD_ARGUMENT if it has no such detail.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_error_detail(const char *name, char *buffer, size_t capacity, size_t *length);

/**
 * The same detail as a number; UR_BAD_ARGUMENT if there is no such detail, or if it is text.
 *
 * The numbers are `bytes`, `code`, `errno`, `index`, `line`, `ply`, `roll` and `state`.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL and `number` is writable.
 */
enum UrStatus ur_error_detail_number(const char *name, uint64_t *number);

/**
 * The name of that failure's detail number `index`, from 0; UR_BAD_ARGUMENT past the last.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_error_detail_name(size_t index, char *buffer, size_t capacity, size_t *length);

/**
 * The code of a refusal, which is a status from 1 to 10, such as `no_piece`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_refusal_code(int32_t status, char *buffer, size_t capacity, size_t *length);

/**
 * The fixed sentence of a refusal, such as `you have no piece there`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_refusal_message(int32_t status, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 5. Jobs: the threads and progress of a long call
 * ==================================================================================================== */

/**
 * How long calls run. One job may serve any number of calls.
 */
typedef struct UrJob UrJob;

/**
 * Hears how far a long call has come, on the calling thread, about every 50 ms. `total` is 0 while it is
 * unknown. Returning anything but 0 ends the call with UR_CANCELLED.
 */
typedef int (*UrProgress)(void *context, uint64_t done, uint64_t total);

/**
 * Makes a job that uses all cores and reports nothing.
 *
 * # Safety
 * Unless NULL, `job` is writable.
 * The caller owns `*job` and frees it with `ur_job_free`.
 */
enum UrStatus ur_job_new(struct UrJob **job);

/**
 * Frees a job.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no other thread is using. It must not be used again.
 */
void ur_job_free(struct UrJob *job);

/**
 * Limits the job to so many threads; 0 means all cores.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no other thread is using.
 */
enum UrStatus ur_job_set_threads(struct UrJob *job, int32_t threads);

/**
 * Sets the job's callback, or removes it with NULL. The job keeps `progress` and `context`.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no other thread is using. For as long as the job keeps `progress`, each
 * thread that passes the job to a call can call `progress` with `context`.
 */
enum UrStatus ur_job_set_progress(struct UrJob *job, UrProgress progress, void *context);

/**
 * Makes a copy of the job the calling thread's default, until it is replaced, or removed with NULL.
 *
 * The default serves wherever NULL is passed for a job. Its callback can also cancel the long calls that take no job,
 * such as ur_board_walk, ur_network_evaluate and the ur_batch_ calls, which tell it no figures. While a callback runs,
 * the thread has no default.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no thread is changing. For as long as it is the default, this thread can
 * call its callback with its context.
 */
enum UrStatus ur_job_set_default(const struct UrJob *job);

/**
 * The bytes that this process could still use without swapping or meeting a limit, or UINT64_MAX where the system
 * does not tell. Long calls check their needs against this. Any thread may call it.
 */
uint64_t ur_memory_available(void);

/**
 * Frees the sweeps that are kept for later calls, and returns their bytes. One that is in use goes with its last user.
 *
 * Datasets, matches, teachers and large analyses by expectimax may sweep the whole game, and share the result. It is
 * also freed when a call is short of memory. Any thread may call this, and a program should before it unloads the library.
 */
uint64_t ur_free_sweeps(void);

/* ====================================================================================================
 * 6. Players: choosing and ranking moves
 * ==================================================================================================== */

/**
 * The player gives no values.
 */
#define UR_SCALE_NONE 0

/**
 * A classic level's whole number, in sixteenths of a step.
 */
#define UR_SCALE_SCORE 1

/**
 * Expectimax's gain in steps, or a value on an evaluator's own scale: exactly a `float`.
 */
#define UR_SCALE_UTILITY 2

/**
 * The chance of winning, from 0 to 1: exactly a `float`.
 */
#define UR_SCALE_WIN_CHANCE 3

/**
 * `random`.
 */
#define UR_PLAYER_RANDOM 0

/**
 * `beginner`.
 */
#define UR_PLAYER_BEGINNER 1

/**
 * `level:N`, and so `easy`, `medium` and `hard`.
 */
#define UR_PLAYER_LEVEL 2

/**
 * `expectimax:D`.
 */
#define UR_PLAYER_EXPECTIMAX 3

/**
 * `network`.
 */
#define UR_PLAYER_NETWORK 4

/**
 * `perfect`.
 */
#define UR_PLAYER_PERFECT 5

/**
 * `default`, and so `expert`.
 */
#define UR_PLAYER_DEFAULT 6

/**
 * `custom:D`, the name of a player that was made from an evaluator or a policy.
 */
#define UR_PLAYER_CUSTOM 7

/**
 * `skill:N`.
 */
#define UR_PLAYER_SKILL 8

/**
 * Chooses and ranks moves, under any rules.
 */
typedef struct UrPlayer UrPlayer;

/**
 * How much a classic search did.
 */
typedef struct UrEffort {
  /**
   * The positions visited, over all depths.
   */
  uint64_t nodes;
  /**
   * The greatest depth that finished.
   */
  int32_t depth;
  /**
   * 1 if the budget cut a depth short.
   */
  int32_t stopped;
} UrEffort;

/**
 * A player's view of every legal move.
 */
typedef struct UrAnalysis {
  /**
   * Best first. The first is the one that the player would play.
   */
  struct UrMove moves[UR_MOVES_MAX];
  /**
   * What each is worth to the mover; NaN where `scale` is UR_SCALE_NONE.
   */
  double values[UR_MOVES_MAX];
  /**
   * How much a classic level searched; `depth` is UR_NONE for other players.
   */
  struct UrEffort effort;
  /**
   * The number of moves; 0 if the turn is lost.
   */
  uint32_t count;
  /**
   * What the values mean: one of the UR_SCALE_ constants.
   */
  int32_t scale;
} UrAnalysis;

/**
 * What a player's name says. Later releases may add fields at the end.
 */
typedef struct UrPlayerInfo {
  /**
   * Set this to `sizeof(UrPlayerInfo)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * The limit on its search; 0 if it has the usual one, or takes none.
   */
  uint64_t budget;
  /**
   * How it chooses: one of the UR_PLAYER_ constants, to which later releases may add.
   */
  int32_t kind;
  /**
   * The classic level that it plays, or UR_NONE.
   */
  int32_t level;
  /**
   * How deep its expectimax searches, or UR_NONE.
   */
  int32_t depth;
  /**
   * What its values mean: one of the UR_SCALE_ constants, or UR_NONE if its file or evaluator decides.
   */
  int32_t scale;
  /**
   * 1 if it plays from a solved table and names none, else 0.
   */
  int32_t needs_table;
  /**
   * 1 if its name gives a seed, else 0.
   */
  int32_t has_seed;
} UrPlayerInfo;

/**
 * Makes a player from its name, such as `random,seed=7`, `level:4,budget=5000`, `expectimax:8` or `perfect`.
 * `default` is the strongest that answers at once.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL and `player` is writable.
 * The caller owns `*player` and frees it with `ur_player_free`.
 */
enum UrStatus ur_player_new(const char *name, struct UrPlayer **player);

/**
 * Makes a copy that goes on with the same random choices.
 *
 * # Safety
 * Unless NULL, `player` is a live handle and `copy` is writable.
 * The caller owns `*copy` and frees it with `ur_player_free`.
 */
enum UrStatus ur_player_clone(const struct UrPlayer *player, struct UrPlayer **copy);

/**
 * Frees a player.
 *
 * # Safety
 * Unless NULL, `player` is a live handle that no other thread is using. It must not be used again.
 */
void ur_player_free(struct UrPlayer *player);

/**
 * The player's name in the standard spelling, or the one that you gave it.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_player_name(const struct UrPlayer *player, char *buffer, size_t capacity, size_t *length);

/**
 * Where the player is in its sequence of random choices; 0 for one that makes none.
 *
 * # Safety
 * Unless NULL, `player` is a live handle and `state` is writable.
 */
enum UrStatus ur_player_random_state(const struct UrPlayer *player, uint64_t *state);

/**
 * Returns the player to such a state, as when restoring a saved one.
 *
 * # Safety
 * Unless NULL, `player` is a live handle.
 */
enum UrStatus ur_player_set_random_state(const struct UrPlayer *player, uint64_t state);

/**
 * The move that the player makes in a game, which no thread may be changing; UR_GAME_OVER or UR_NO_ROLL if
 * there is none. The player is told the position, roll and ply, never the seed.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `game` and `job` are live handles that no thread is changing, and `move_` is
 * writable.
 */
enum UrStatus ur_player_choose(const struct UrPlayer *player,
                               const struct UrGame *game,
                               const struct UrJob *job,
                               struct UrMove *move_);

/**
 * Ranks the moves of a roll, on the calling thread. `ply` matters only near UR_PLY_CAP, so 0 will usually do.
 * A roll that the position's dice cannot give is refused.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `job` is a live handle that no thread is changing, and `analysis` is
 * writable.
 */
enum UrStatus ur_player_analyse(const struct UrPlayer *player,
                                UrPosition position,
                                int32_t roll,
                                uint64_t ply,
                                const struct UrJob *job,
                                struct UrAnalysis *analysis);

/**
 * Ranks the moves that a game is waiting to play. It fails as ur_player_choose does.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `game` and `job` are live handles that no thread is changing, and `analysis`
 * is writable.
 */
enum UrStatus ur_player_analyse_game(const struct UrPlayer *player,
                                     const struct UrGame *game,
                                     const struct UrJob *job,
                                     struct UrAnalysis *analysis);

/**
 * Ranks the moves of `count` positions, each with its roll, on the job's threads. Progress counts positions.
 * A bad position or roll has the detail `index`. After a failure `analyses` may be partly filled.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `positions` and `rolls` hold `count` items, `job` is a live handle that no
 * thread is changing, and `analyses` has its own room for `count` items.
 */
enum UrStatus ur_player_analyse_many(const struct UrPlayer *player,
                                     const UrPosition *positions,
                                     const uint8_t *rolls,
                                     size_t count,
                                     const struct UrJob *job,
                                     struct UrAnalysis *analyses);

/**
 * Describes the player of this name, without opening any file. An alias is the player that it stands for.
 * The rules matter only to the `scale` of the default player.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL, and `info` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_player_describe(const char *name, UrRules rules, struct UrPlayerInfo *info);

/**
 * UR_OK if a stranger, such as a visitor to a site, may have the player of this name under these rules. It is
 * UR_BAD_PLAYER if it would read a file, solve the game, or think for longer than `expectimax:8` does.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL.
 */
enum UrStatus ur_player_check_for_visitor(const char *name, UrRules rules);

/**
 * The table or network that the player of this name reads; empty if it names none.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_player_file(const char *name, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 7. Moves as text
 * ==================================================================================================== */

/**
 * Reads wire form, such as `hand-b1`, in either case. It fills `from` and `to`, and zeroes the rest.
 *
 * # Safety
 * Unless NULL, `wire` ends in a NUL and `move_` is writable.
 */
enum UrStatus ur_move_parse(const char *wire, struct UrMove *move_);

/**
 * Like ur_move_parse, but also takes display form and stray spaces, as people type moves.
 *
 * # Safety
 * Unless NULL, `typed` ends in a NUL and `move_` is writable.
 */
enum UrStatus ur_move_parse_loose(const char *typed, struct UrMove *move_);

/**
 * The wire form: `a2-d2`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_move_format(struct UrMove move_, char *buffer, size_t capacity, size_t *length);

/**
 * The display form, `3: a2-d2x*`, for which it also reads `roll`, `captures` and `rosette`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_move_format_display(struct UrMove move_, char *buffer, size_t capacity, size_t *length);

/**
 * The display form of a turn lost with this roll: `0: -`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_move_format_lost_turn(int32_t roll, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 8. Rule sets
 * ==================================================================================================== */

/**
 * The most pieces that a side can have.
 */
#define UR_PIECES_MAX 7

/**
 * The fields of a rule set, and what follows from them.
 */
typedef struct UrRulesInfo {
  /**
   * UR_ROUTE_SHORT or UR_ROUTE_LONG.
   */
  uint8_t route;
  /**
   * 3 or 4.
   */
  uint8_t dice;
  /**
   * What a throw with no mark is worth: 0 or 4.
   */
  uint8_t zero_rolls;
  /**
   * 1 if a piece on a rosette cannot be captured.
   */
  uint8_t safe_rosettes;
  /**
   * The pieces of each side: 1 to UR_PIECES_MAX.
   */
  uint8_t pieces;
  /**
   * 1 if a capture keeps the turn.
   */
  uint8_t captures_grant_rolls;
  /**
   * The squares on the route: 14 or 16.
   */
  uint8_t route_length;
  /**
   * The number of equally likely throws: 8 or 16.
   */
  uint8_t throws;
  /**
   * How many of them give each roll.
   */
  uint8_t weights[5];
} UrRulesInfo;

/**
 * Reads a name, fields that differ from finkel, or both: `blitz`, `pieces=3`, `masters pieces=3`.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL and `rules` is writable.
 */
enum UrStatus ur_rules_parse(const char *name, UrRules *rules);

/**
 * The rules with one field changed, both given exactly as in the text form: `route`, `long`.
 *
 * # Safety
 * Unless NULL, `field` and `value` end in a NUL, and `changed` is writable.
 */
enum UrStatus ur_rules_with_field(UrRules rules, const char *field, const char *value, UrRules *changed);

/**
 * The name of the rules, or their fields if they have no name.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_rules_format(UrRules rules, char *buffer, size_t capacity, size_t *length);

/**
 * The fields as text, whether or not the rules have a name.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_rules_describe(UrRules rules, char *buffer, size_t capacity, size_t *length);

/**
 * The shortest text that ur_rules_parse reads as these rules, for tables and messages: `finkel pieces=4`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_rules_format_short(UrRules rules, char *buffer, size_t capacity, size_t *length);

/**
 * The fields as numbers, with the chances of the rolls.
 *
 * # Safety
 * Unless NULL, `info` is writable.
 */
enum UrStatus ur_rules_info(UrRules rules, struct UrRulesInfo *info);

/**
 * The number of positions, with either side to move, unreachable and finished ones included.
 *
 * # Safety
 * Unless NULL, `count` is writable.
 */
enum UrStatus ur_rules_count_positions(UrRules rules, uint64_t *count);

/* ====================================================================================================
 * 9. Positions
 * ==================================================================================================== */

/**
 * Any arrangement of pieces, with no rules attached. Edit and copy it freely: a copy is how to undo.
 */
typedef struct UrBoard {
  /**
   * The moves and lost turns so far.
   */
  uint64_t ply;
  /**
   * For each square: 0 if it is empty, 1 for a light piece, 2 for a dark one.
   */
  uint8_t squares[UR_SQUARES];
  /**
   * For each side, the pieces waiting to enter.
   */
  uint8_t hand[2];
  /**
   * For each side, the pieces that have finished.
   */
  uint8_t home[2];
  /**
   * The side to move.
   */
  uint8_t side;
} UrBoard;

/**
 * Every piece in its hand, and light to move.
 *
 * # Safety
 * Unless NULL, `position` is writable.
 */
enum UrStatus ur_position_start(UrRules rules, UrPosition *position);

/**
 * Reads text such as `4xx2/8/4xx2 l 7 0 7 0`, and checks that each side has all its pieces, on its route.
 *
 * # Safety
 * Unless NULL, `notation` ends in a NUL and `position` is writable.
 */
enum UrStatus ur_position_parse(UrRules rules, const char *notation, UrPosition *position);

/**
 * Checks a board against the rules. With `allow_strays` not 0 a piece may stand off its route, where it never
 * moves; only games, `random` and the levels accept such a position.
 *
 * # Safety
 * Unless NULL, `board` is readable and `position` is writable.
 */
enum UrStatus ur_position_from_board(UrRules rules,
                                     const struct UrBoard *board,
                                     int32_t allow_strays,
                                     UrPosition *position);

/**
 * The position as a board at ply 0, from which to read its pieces, counts and side to move.
 *
 * # Safety
 * Unless NULL, `board` is writable.
 */
enum UrStatus ur_position_board(UrPosition position, struct UrBoard *board);

/**
 * The rules of a position.
 *
 * # Safety
 * Unless NULL, `rules` is writable.
 */
enum UrStatus ur_position_rules(UrPosition position, UrRules *rules);

/**
 * The text of a position.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_position_format(UrPosition position, char *buffer, size_t capacity, size_t *length);

/**
 * The side with every piece home, or UR_NONE.
 *
 * # Safety
 * Unless NULL, `winner` is writable.
 */
enum UrStatus ur_position_winner(UrPosition position, int32_t *winner);

/**
 * The same pieces with `side` to move.
 *
 * # Safety
 * Unless NULL, `changed` is writable.
 */
enum UrStatus ur_position_with_side(UrPosition position, int32_t side, UrPosition *changed);

/**
 * The same situation with the colours, and rows 1 and 3, swapped.
 *
 * # Safety
 * Unless NULL, `mirrored` is writable.
 */
enum UrStatus ur_position_mirrored(UrPosition position, UrPosition *mirrored);

/**
 * The legal moves for a roll, hand first and then by rising step: at most UR_MOVES_MAX, and none once it is won.
 * It answers for any roll from 0 to 4, whatever its weight in UrRulesInfo.
 *
 * # Safety
 * Unless NULL, `moves` has room for `capacity` items and `count` is writable.
 */
enum UrStatus ur_position_moves(UrPosition position,
                                int32_t roll,
                                struct UrMove *moves,
                                size_t capacity,
                                size_t *count);

/**
 * The position after a move with this roll, or the refusal of an illegal one.
 *
 * # Safety
 * Unless NULL, `after` is writable.
 */
enum UrStatus ur_position_play(UrPosition position, int32_t roll, struct UrMove move_, UrPosition *after);

/**
 * The roll from 1 to 4 that is nearest to a move's length, for playing a move that comes without one. If the move is
 * illegal even with that roll, its refusal names the real obstacle.
 *
 * # Safety
 * Unless NULL, `roll` is writable.
 */
enum UrStatus ur_position_nearest_roll(UrPosition position, struct UrMove move_, int32_t *roll);

/* ====================================================================================================
 * 10. Dice and seeds
 * ==================================================================================================== */

/**
 * The most bytes in a seed, which has at least one.
 */
#define UR_SEED_MAX 65536

/**
 * The highest roll.
 */
#define UR_ROLL_MAX 4

/**
 * A fresh seed from the system: 16 characters of text, so that it can be shown and typed back.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_seed_random(char *buffer, size_t capacity, size_t *length);

/**
 * What the rules' dice are worth when die `i` is marked for each bit `i` of `faces`.
 *
 * # Safety
 * Unless NULL, `cast` is writable.
 */
enum UrStatus ur_dice_cast(UrRules rules, int32_t faces, struct UrCast *cast);

/**
 * Reads what the rules' dice show, such as `0110`: a digit for each die, with 1 for a marked one.
 *
 * # Safety
 * Unless NULL, `faces` ends in a NUL and `cast` is writable.
 */
enum UrStatus ur_dice_faces_parse(UrRules rules, const char *faces, struct UrCast *cast);

/**
 * The faces of a cast in that form; empty if they are unknown.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_dice_faces_format(struct UrCast cast, char *buffer, size_t capacity, size_t *length);

/**
 * Throw `number`, counted from 0 through the whole game, of a seed of 1 to UR_SEED_MAX bytes.
 *
 * # Safety
 * Unless NULL, `seed_bytes` holds `seed_length` bytes and `cast` is writable.
 */
enum UrStatus ur_dice_throw(UrRules rules,
                            const uint8_t *seed_bytes,
                            size_t seed_length,
                            uint64_t number,
                            struct UrCast *cast);

/**
 * Who starts with this seed, and how many throws decide it.
 *
 * # Safety
 * Unless NULL, `seed_bytes` holds `seed_length` bytes, and `first` and `throws` are writable.
 */
enum UrStatus ur_dice_opening(UrRules rules,
                              const uint8_t *seed_bytes,
                              size_t seed_length,
                              int32_t *first,
                              uint32_t *throws);

/* ====================================================================================================
 * 11. Pictures of the board, as text and SVG
 * ==================================================================================================== */

/**
 * Plain ASCII text. The next two flags may be added to it.
 */
#define UR_TEXT_ASCII 0

/**
 * Text with Unicode lines and symbols.
 */
#define UR_TEXT_UNICODE 1

/**
 * Text with a terminal's colour codes.
 */
#define UR_TEXT_COLOUR 2

/**
 * The arrow of the best move.
 */
#define UR_ARROW_BEST 0

/**
 * The arrow of the move that was played.
 */
#define UR_ARROW_PLAYED 1

/**
 * The arrow of any other move.
 */
#define UR_ARROW_OTHER 2

/**
 * Colours for a light page.
 */
#define UR_SCHEME_LIGHT 0

/**
 * Colours for a dark page.
 */
#define UR_SCHEME_DARK 1

/**
 * Either, by the CSS `color-scheme` around the picture. Only browsers understand it.
 */
#define UR_SCHEME_AUTO 2

/**
 * What to draw: a board, and whatever is marked on it.
 */
typedef struct UrPicture UrPicture;

/**
 * Makes a picture of a position.
 *
 * # Safety
 * Unless NULL, `picture` is writable.
 * The caller owns `*picture` and frees it with `ur_picture_free`.
 */
enum UrStatus ur_picture_new(UrPosition position, struct UrPicture **picture);

/**
 * Makes a picture of a game as it stands: its last move, and the roll that waits or else how it ended.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `picture` is writable.
 * The caller owns `*picture` and frees it with `ur_picture_free`.
 */
enum UrStatus ur_picture_from_game(const struct UrGame *game, struct UrPicture **picture);

/**
 * Makes a picture of a game as it stood after so many plies, with the roll that came next.
 *
 * # Safety
 * Unless NULL, `game` is a live handle that no thread is changing, and `picture` is writable.
 * The caller owns `*picture` and frees it with `ur_picture_free`.
 */
enum UrStatus ur_picture_from_game_at(const struct UrGame *game, uint64_t ply, struct UrPicture **picture);

/**
 * Makes a picture of any board, on the route of these rules.
 *
 * # Safety
 * Unless NULL, `board` is readable and `picture` is writable.
 * The caller owns `*picture` and frees it with `ur_picture_free`.
 */
enum UrStatus ur_picture_from_board(UrRules rules, const struct UrBoard *board, struct UrPicture **picture);

/**
 * Frees a picture.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using. It must not be used again.
 */
void ur_picture_free(struct UrPicture *picture);

/**
 * Shows the roll that waits to be played, and the dice if their faces are known.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using.
 */
enum UrStatus ur_picture_set_cast(struct UrPicture *picture, struct UrCast cast);

/**
 * Replaces the words that say whose turn it is.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using, and `caption` ends in a NUL.
 */
enum UrStatus ur_picture_set_caption(struct UrPicture *picture, const char *caption);

/**
 * Marks a move that brought this board about. It also reads the move's `side`.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using.
 */
enum UrStatus ur_picture_add_last_move(struct UrPicture *picture, struct UrMove move_);

/**
 * Adds an arrow, in one of the UR_ARROW_ styles, for a move of the side to move. `label` may be empty.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using, and `label` ends in a NUL.
 */
enum UrStatus ur_picture_add_arrow(struct UrPicture *picture, struct UrMove move_, int32_t style, const char *label);

/**
 * Puts this side's own row at the bottom.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using.
 */
enum UrStatus ur_picture_set_seen_by(struct UrPicture *picture, int32_t side);

/**
 * Colours the SVG by one of the UR_SCHEME_ values.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using.
 */
enum UrStatus ur_picture_set_scheme(struct UrPicture *picture, int32_t scheme);

/**
 * Names the SVG's places (`data-place`) and pieces (`data-piece`, `data-at`), and describes the board in words.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using.
 */
enum UrStatus ur_picture_add_names(struct UrPicture *picture);

/**
 * Rings a move to click in the SVG, in a group whose `data-move` is its wire form.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using.
 */
enum UrStatus ur_picture_add_choice(struct UrPicture *picture, struct UrMove move_);

/**
 * Has the piece of the last move travel its route when the SVG appears.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no other thread is using.
 */
enum UrStatus ur_picture_add_motion(struct UrPicture *picture);

/**
 * The picture as lines of text, in the style of the UR_TEXT_ flags.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_picture_text(const struct UrPicture *picture,
                              int32_t flags,
                              char *buffer,
                              size_t capacity,
                              size_t *length);

/**
 * The picture as one `<svg>` element, of which a page may hold many.
 *
 * # Safety
 * Unless NULL, `picture` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_picture_svg(const struct UrPicture *picture, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 12. Players of your own: evaluators and policies
 * ==================================================================================================== */

/**
 * Writes each position's value for its side to move, before that side rolls, and returns 0; anything else ends
 * the call with UR_EVALUATOR_FAILED. No position is won. A position and its mirror image must have the same
 * value. It is called on all of a job's threads at once; a job of one thread uses only the calling thread.
 */
typedef int (*UrEvaluate)(void *context, const UrPosition *positions, size_t count, float *values);

/**
 * Answers `count` decisions and returns 0; anything else ends the call with UR_EVALUATOR_FAILED. The positions share
 * their rules, and each roll has a move: in a game, two or more.
 *
 * For each, write its item of `actions`, or leave that UR_NONE and fill its row of UR_ACTIONS `scores`. The legal
 * action with the highest score is then taken, and the scores of the others are not read. It is called on all of a
 * job's threads at once; a job of one thread uses only the calling thread.
 */
typedef int (*UrPolicy)(void *context,
                        const UrPosition *positions,
                        const uint8_t *rolls,
                        const uint64_t *plies,
                        size_t count,
                        int32_t *actions,
                        double *scores);

/**
 * Makes a player that searches by expectimax with `evaluate` at its leaves; `depth` 1 is one evaluation a move.
 *
 * `scale` says what the values mean: UR_SCALE_WIN_CHANCE, or UR_SCALE_UTILITY, where one side's gain is the
 * other's loss and a win is worth `win` (0 for what it is worth in steps: 112 in finkel). The player keeps
 * `evaluate` and `context`.
 *
 * # Safety
 * Unless NULL, `player` is writable. Until the player and its copies are freed, `evaluate` can be called with
 * `context` by each thread that works for them, and by several at once.
 * The caller owns `*player` and frees it with `ur_player_free`.
 */
enum UrStatus ur_player_new_with_evaluator(UrEvaluate evaluate,
                                           void *context,
                                           int32_t depth,
                                           int32_t scale,
                                           float win,
                                           struct UrPlayer **player);

/**
 * Makes a copy of a player with an evaluator that takes any of its best moves at random. The original takes the one
 * that level 1 would, which flatters an evaluator that has learned nothing.
 *
 * # Safety
 * Unless NULL, `player` is a live handle and `copy` is writable.
 * The caller owns `*copy` and frees it with `ur_player_free`.
 */
enum UrStatus ur_player_with_random_ties(const struct UrPlayer *player, struct UrPlayer **copy);

/**
 * Makes a copy of a player with an evaluator, under a name of your own in place of `custom:D`.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `name` ends in a NUL, and `copy` is writable.
 * The caller owns `*copy` and frees it with `ur_player_free`.
 */
enum UrStatus ur_player_with_name(const struct UrPlayer *player, const char *name, struct UrPlayer **copy);

/**
 * Makes a player called `name` that asks `policy`, and takes any of its best moves at random. An illegal action, or
 * NaN for a legal one, fails the call that asked, with the details `position` and `roll`.
 *
 * `scale` is UR_SCALE_NONE if only the order of the scores matters, UR_SCALE_UTILITY if they are gains in steps as in
 * a dataset, or UR_SCALE_WIN_CHANCE. With one of those two, a `depth` above 1 has the policy value the last ply of an
 * expectimax search. `batch_size` is about how many decisions to ask for at once, or 0 for 1,024. Unless it is NULL,
 * the seed fixes how ties are broken outside matches, datasets and environments, whose own seeds do that.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL, `seed_bytes` holds `seed_length` bytes, and `player` is writable. Until the player
 * and its copies are freed, `policy` can be called with `context` by each thread that works for them, and by several
 * at once.
 * The caller owns `*player` and frees it with `ur_player_free`.
 */
enum UrStatus ur_player_new_with_policy(const char *name,
                                        UrPolicy policy,
                                        void *context,
                                        int32_t scale,
                                        int32_t depth,
                                        size_t batch_size,
                                        const uint8_t *seed_bytes,
                                        size_t seed_length,
                                        struct UrPlayer **player);

/* ====================================================================================================
 * 13. Matches between two players
 * ==================================================================================================== */

/**
 * The number of exact sums in a score.
 */
#define UR_SCORE_SUMS 13

/**
 * Games in pairs that share their dice and swap seats. The score depends on the seed, not on the threads.
 */
typedef struct UrMatch UrMatch;

/**
 * The games of a match, in order. There are as many as its score's `games`.
 */
typedef struct UrPlayedGames UrPlayedGames;

/**
 * The first player's score in a match.
 */
typedef struct UrScore {
  /**
   * The games played.
   */
  uint64_t games;
  /**
   * The games that the first player won.
   */
  uint64_t wins;
  /**
   * The games that it lost.
   */
  uint64_t losses;
  /**
   * The games that reached the ply cap.
   */
  uint64_t draws;
  /**
   * Its share of the games, from 0 to 1, a draw counting half.
   */
  double win_rate;
  /**
   * Half the width of that share's 95 % interval by the normal approximation, which is too narrow for a short or
   * one-sided match. ur_score_ci95 holds for those too.
   */
  double ci95;
  /**
   * The share with the luck of the dice taken out. This and the next two are NaN unless the match was adjusted.
   */
  double adjusted_win_rate;
  /**
   * Half the width of its 95 % interval by the normal approximation; see ur_score_adjusted_ci95.
   */
  double adjusted_ci95;
  /**
   * For each player, the win chance that it gave away at an average choice between two or more moves.
   */
  double mean_regret[2];
  /**
   * The exact sums from which all the rest follows, for ur_score_merge.
   */
  uint64_t sums[UR_SCORE_SUMS];
} UrScore;

/**
 * One game of a match. Later releases may add fields at the end.
 */
typedef struct UrPlayedGame {
  /**
   * Set this to `sizeof(UrPlayedGame)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * Its place in the seed's sequence, from 0. Games 2n and 2n + 1 are pair n.
   */
  uint64_t number;
  /**
   * Its moves and lost turns.
   */
  uint64_t plies;
  /**
   * The win chance that the first player and the second gave away in all; NaN unless the match was adjusted.
   */
  double regret[2];
  /**
   * The side of the match's first player.
   */
  int32_t side;
  /**
   * The side that won, or UR_NONE at the ply cap.
   */
  int32_t winner;
} UrPlayedGame;

/**
 * Sets up a match of so many games; an odd number is rounded up to whole pairs. ur_seed_random gives a fresh seed.
 *
 * # Safety
 * Unless NULL, `seed_bytes` holds `seed_length` bytes and `match_` is writable.
 * The caller owns `*match_` and frees it with `ur_match_free`.
 */
enum UrStatus ur_match_new(UrRules rules,
                           uint64_t games,
                           const uint8_t *seed_bytes,
                           size_t seed_length,
                           struct UrMatch **match_);

/**
 * Frees a match.
 *
 * # Safety
 * Unless NULL, `match_` is a live handle that no other thread is using. It must not be used again.
 */
void ur_match_free(struct UrMatch *match_);

/**
 * Begins the match at this pair of the seed's sequence, so that shards of a match merge into the whole.
 *
 * # Safety
 * Unless NULL, `match_` is a live handle that no other thread is using.
 */
enum UrStatus ur_match_set_first_pair(struct UrMatch *match_, uint64_t first_pair);

/**
 * Begins every game at this position, which must have the match's rules and not be won.
 *
 * # Safety
 * Unless NULL, `match_` is a live handle that no other thread is using.
 */
enum UrStatus ur_match_set_start(struct UrMatch *match_, UrPosition position);

/**
 * Plays the match on the job's threads, and gives `a`'s score. Progress counts games, and stays at 0 during any sweep.
 *
 * # Safety
 * Unless NULL, `match_` and `job` are live handles that no thread is changing, `a` and `b` are live handles, and
 * `score` is writable.
 */
enum UrStatus ur_match_play(const struct UrMatch *match_,
                            const struct UrPlayer *a,
                            const struct UrPlayer *b,
                            const struct UrJob *job,
                            struct UrScore *score);

/**
 * The ends of the 95 % interval of `win_rate`, which holds for any number of games and any score. It reads only `sums`.
 *
 * # Safety
 * Unless NULL, the `sums` of `score` are readable, and `ci95_low` and `ci95_high` are writable.
 */
enum UrStatus ur_score_ci95(const struct UrScore *score, double *ci95_low, double *ci95_high);

/**
 * The same for `adjusted_win_rate`, or NaN. This interval is too narrow if the players made only a few errors.
 *
 * # Safety
 * Unless NULL, the `sums` of `score` are readable, and `ci95_low` and `ci95_high` are writable.
 */
enum UrStatus ur_score_adjusted_ci95(const struct UrScore *score, double *ci95_low, double *ci95_high);

/**
 * The score of two parts of a match together. It reads only their `sums`, and `total` may be one of them.
 * A score does not know its pairs: see to it that the parts share none, or the interval will be too narrow.
 *
 * # Safety
 * Unless NULL, the `sums` of `first` and `second` are readable, and `total` is writable.
 */
enum UrStatus ur_score_merge(const struct UrScore *first, const struct UrScore *second, struct UrScore *total);

/**
 * Like ur_match_play, and also keeps every game.
 *
 * # Safety
 * Unless NULL, `match_` and `job` are live handles that no thread is changing, `a` and `b` are live handles, and
 * `score` and `games` are writable.
 * The caller owns `*games` and frees it with `ur_played_games_free`.
 */
enum UrStatus ur_match_play_and_keep(const struct UrMatch *match_,
                                     const struct UrPlayer *a,
                                     const struct UrPlayer *b,
                                     const struct UrJob *job,
                                     struct UrScore *score,
                                     struct UrPlayedGames **games);

/**
 * Frees the games of a match.
 *
 * # Safety
 * Unless NULL, `games` is a live handle that no other thread is using. It must not be used again.
 */
void ur_played_games_free(struct UrPlayedGames *games);

/**
 * How one of the games went, counting from 0.
 *
 * # Safety
 * Unless NULL, `games` is a live handle, and `info` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_played_games_info(const struct UrPlayedGames *games, size_t index, struct UrPlayedGame *info);

/**
 * Replays one of the games, to save or review. Its throws are given rolls.
 *
 * # Safety
 * Unless NULL, `games` is a live handle and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_played_games_game(const struct UrPlayedGames *games, size_t index, struct UrGame **game);

/* ====================================================================================================
 * 14. Tournaments
 * ==================================================================================================== */

/**
 * The result of a tournament.
 */
typedef struct UrStandings UrStandings;

/**
 * A player's strength on the Elo scale, where a lead of 400 means odds of ten to one. The mean of a field is 0.
 * Later releases may add fields at the end.
 */
typedef struct UrRating {
  /**
   * Set this to `sizeof(UrRating)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * The player's place among those that were given, from 0.
   */
  size_t player;
  /**
   * Its rating.
   */
  double elo;
  /**
   * The low end of the rating's 95 % interval.
   */
  double ci95_low;
  /**
   * The high end of that interval.
   */
  double ci95_high;
  /**
   * Its share of all its games, from 0 to 1, adjusted for luck if the match is.
   */
  double win_rate;
} UrRating;

/**
 * Plays the match between each two of 2 to 100 players, so that all have the same dice. If it is adjusted, so are the
 * ratings. Progress counts games.
 *
 * # Safety
 * Unless NULL, `match_` and `job` are live handles that no thread is changing, `players` holds `count` items that are
 * NULL or live handles, and `standings` is writable.
 * The caller owns `*standings` and frees it with `ur_standings_free`.
 */
enum UrStatus ur_match_tournament(const struct UrMatch *match_,
                                  const struct UrPlayer *const *players,
                                  size_t count,
                                  const struct UrJob *job,
                                  struct UrStandings **standings);

/**
 * Frees standings.
 *
 * # Safety
 * Unless NULL, `standings` is a live handle that no other thread is using. It must not be used again.
 */
void ur_standings_free(struct UrStandings *standings);

/**
 * The rating at this rank, where 0 is the strongest.
 *
 * # Safety
 * Unless NULL, `standings` is a live handle, and `rating` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_standings_rating(const struct UrStandings *standings, size_t rank, struct UrRating *rating);

/**
 * The score of one player against another, by their places among those that were given.
 *
 * # Safety
 * Unless NULL, `standings` is a live handle and `score` is writable.
 */
enum UrStatus ur_standings_score(const struct UrStandings *standings,
                                 size_t player,
                                 size_t opponent,
                                 struct UrScore *score);

/* ====================================================================================================
 * 15. Tables: the solved game
 * ==================================================================================================== */

/**
 * Every position's chance of winning under perfect play, for one rule set.
 */
typedef struct UrTable UrTable;

/**
 * What solving a rule set takes. Later releases may add fields at the end.
 */
typedef struct UrSolveCost {
  /**
   * Set this to `sizeof(UrSolveCost)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * A rough time, on a processor of the early 2020s.
   */
  double seconds;
  /**
   * The bytes of memory that it needs.
   */
  uint64_t memory;
  /**
   * The bytes of the table's file.
   */
  uint64_t file_size;
  /**
   * 1 if it is short enough to start unannounced, else 0. That depends on the rules alone.
   */
  int32_t is_quick;
} UrSolveCost;

/**
 * The facts of a table.
 */
typedef struct UrTableInfo {
  /**
   * The number of positions with one side to move.
   */
  uint64_t positions;
  /**
   * The chance that the side that starts wins.
   */
  double first_mover_wins;
  /**
   * The rules that it solves.
   */
  UrRules rules;
} UrTableInfo;

/**
 * Solves the game in memory, on the job's threads. Progress counts positions.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no thread is changing, and `table` is writable.
 * The caller owns `*table` and frees it with `ur_table_free`.
 */
enum UrStatus ur_table_solve(UrRules rules, const struct UrJob *job, struct UrTable **table);

/**
 * Opens a table file, ours or a RoyalUr.net `.rgu`. Unless `rules` is 0, a table for other rules is UR_UNSUPPORTED.
 * The file must not be changed in place while it is open.
 *
 * # Safety
 * Unless NULL, `file` ends in a NUL and `table` is writable.
 * The caller owns `*table` and frees it with `ur_table_free`.
 */
enum UrStatus ur_table_open(const char *file, UrRules rules, struct UrTable **table);

/**
 * Opens the table in the user's cache folder (`UR_CACHE_DIR` overrides it), solving it first if it is missing.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no thread is changing, and `table` is writable.
 * The caller owns `*table` and frees it with `ur_table_free`.
 */
enum UrStatus ur_table_open_cached(UrRules rules, const struct UrJob *job, struct UrTable **table);

/**
 * 1 if ur_table_open_cached would answer without solving, else 0.
 *
 * # Safety
 * Unless NULL, `cached` is writable.
 */
enum UrStatus ur_table_is_cached(UrRules rules, int32_t *cached);

/**
 * Where ur_table_open_cached keeps the table.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_table_cache_path(UrRules rules, char *buffer, size_t capacity, size_t *length);

/**
 * Frees a table.
 *
 * # Safety
 * Unless NULL, `table` is a live handle that no other thread is using. It must not be used again.
 */
void ur_table_free(struct UrTable *table);

/**
 * The facts of a table.
 *
 * # Safety
 * Unless NULL, `table` is a live handle and `info` is writable.
 */
enum UrStatus ur_table_info(const struct UrTable *table, struct UrTableInfo *info);

/**
 * The absolute path of the file that the table was opened from; empty if it was solved in memory.
 *
 * # Safety
 * Unless NULL, `table` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_table_path(const struct UrTable *table, char *buffer, size_t capacity, size_t *length);

/**
 * Writes the table file. A failure leaves an existing file as it was.
 *
 * # Safety
 * Unless NULL, `table` is a live handle and `file` ends in a NUL.
 */
enum UrStatus ur_table_save(const struct UrTable *table, const char *file);

/**
 * Writes the table as a RoyalUr.net `.rgu` file. A failure leaves an existing file as it was.
 *
 * # Safety
 * Unless NULL, `table` is a live handle, `file` ends in a NUL, and `job` is a live handle that no thread is changing.
 */
enum UrStatus ur_table_save_rgu(const struct UrTable *table, const char *file, const struct UrJob *job);

/**
 * Checks the checksum and the defining equation, on the job's threads; UR_BAD_FILE if either fails.
 * `residual`, which may be NULL, gets the most by which any value differs from its equation.
 *
 * # Safety
 * Unless NULL, `table` is a live handle, `job` is a live handle that no thread is changing, and `residual` is
 * writable.
 */
enum UrStatus ur_table_verify(const struct UrTable *table, const struct UrJob *job, double *residual);

/**
 * For each of `count` positions, the chance that its side to move wins, before it rolls.
 * A bad position has the detail `index`. After a failure `chances` may be partly filled.
 *
 * # Safety
 * Unless NULL, `table` is a live handle, `positions` holds `count` items, and `chances` has its own room for `count`
 * items.
 */
enum UrStatus ur_table_win_chances(const struct UrTable *table,
                                   const UrPosition *positions,
                                   size_t count,
                                   float *chances);

/**
 * 1 if the player must be handed a table before it can play these rules, as `perfect` must, else 0.
 *
 * # Safety
 * Unless NULL, `player` is a live handle and `needs` is writable.
 */
enum UrStatus ur_player_needs_table(const struct UrPlayer *player, UrRules rules, int32_t *needs);

/**
 * Hands the player a table, which it shares if it needs it. You may free your handle at once.
 *
 * # Safety
 * Unless NULL, `player` and `table` are live handles.
 */
enum UrStatus ur_player_use_table(const struct UrPlayer *player, const struct UrTable *table);

/**
 * Has the table measure each choice of the match, for a luck-adjusted score. You may free your handle at once.
 *
 * # Safety
 * Unless NULL, `match_` is a live handle that no other thread is using, and `table` is a live handle.
 */
enum UrStatus ur_match_adjust(struct UrMatch *match_, const struct UrTable *table);

/**
 * What solving these rules on the job's threads would take.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no thread is changing, and `cost` has its `size` set and is writable for so
 * many bytes.
 */
enum UrStatus ur_solve_cost(UrRules rules, const struct UrJob *job, struct UrSolveCost *cost);

/**
 * The same as a sentence, to show before a solve that is not quick.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and `length`
 * is writable.
 */
enum UrStatus ur_solve_cost_text(UrRules rules, const struct UrJob *job, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 16. Reviews: luck and skill in a game
 * ==================================================================================================== */

/**
 * No move was better.
 */
#define UR_GRADE_BEST 0

/**
 * A regret below 0.015.
 */
#define UR_GRADE_GOOD 1

/**
 * A regret of 0.015 or more.
 */
#define UR_GRADE_DOUBTFUL 2

/**
 * A regret of 0.03 or more.
 */
#define UR_GRADE_BAD 3

/**
 * A regret of 0.06 or more.
 */
#define UR_GRADE_VERY_BAD 4

/**
 * The number of grades.
 */
#define UR_GRADES 5

/**
 * The most decisive turns that a side has.
 */
#define UR_DECISIVE_MAX 3

/**
 * Every turn and then the summary, as ASCII text.
 */
#define UR_REVIEW_TEXT 0

/**
 * The summary alone, as ASCII text.
 */
#define UR_REVIEW_SUMMARY 1

/**
 * One JSON object on one line.
 */
#define UR_REVIEW_JSON 2

/**
 * A self-contained web page.
 */
#define UR_REVIEW_HTML 3

/**
 * The same as one element, for a notebook or another page.
 */
#define UR_REVIEW_HTML_FRAGMENT 4

/**
 * A game measured against win chances. Every figure is a chance from 0 to 1, or a difference of two.
 */
typedef struct UrReview UrReview;

/**
 * What a review says of the game as a whole.
 */
typedef struct UrReviewInfo {
  /**
   * Light's win chance before the first roll.
   */
  double light_chance_at_start;
  /**
   * That, plus light's luck and dark's regret, minus dark's luck and light's regret: 1 or 0 in a game won on
   * the board. A resignation does not change it.
   */
  double light_chance_at_end;
  /**
   * The rules.
   */
  UrRules rules;
  /**
   * The number of turns.
   */
  uint32_t turns;
  /**
   * How the game ended.
   */
  struct UrOutcome outcome;
  /**
   * 1 if the figures are estimates, not those of perfect play.
   */
  uint8_t estimated;
} UrReviewInfo;

/**
 * One roll, and the move that was made of it.
 */
typedef struct UrReviewTurn {
  /**
   * The position before it.
   */
  UrPosition position;
  /**
   * Light's win chance before the roll.
   */
  double light_chance_before;
  /**
   * Light's win chance after the move.
   */
  double light_chance_after;
  /**
   * What the roll added to its side's win chance, had the best move followed.
   */
  double luck;
  /**
   * What the move gave away of its side's win chance.
   */
  double regret;
  /**
   * The mover's win chance after each of `candidates`.
   */
  double mover_chances[UR_MOVES_MAX];
  /**
   * The legal moves, best first. The played move leads its equals.
   */
  struct UrMove candidates[UR_MOVES_MAX];
  /**
   * The move, unless the turn was lost.
   */
  struct UrMove played;
  /**
   * The best move, unless the turn was lost.
   */
  struct UrMove best;
  /**
   * Its number in the game's record, from 1.
   */
  uint32_t number;
  /**
   * What was rolled.
   */
  struct UrCast cast;
  /**
   * Who rolled.
   */
  uint8_t side;
  /**
   * How many `candidates` there are: 0 if the turn was lost.
   */
  uint8_t candidate_count;
  /**
   * A UR_GRADE, or UR_NONE with fewer than two candidates.
   */
  int8_t grade;
  /**
   * From -2 (a very unlucky roll) to 2 (a very lucky one).
   */
  int8_t fortune;
} UrReviewTurn;

/**
 * What the dice gave one side, and what it made of that.
 */
typedef struct UrReviewSide {
  /**
   * The win chance that its own rolls gave it, in all.
   */
  double luck;
  /**
   * The win chance that its moves gave away, in all.
   */
  double regret;
  /**
   * The mean regret of its decisions; NaN if it had none.
   */
  double error_rate;
  /**
   * The share of its decisions in which it played a best move; NaN if it had none.
   */
  double best_share;
  /**
   * Its turns with two or more moves to choose from.
   */
  uint32_t decisions;
  /**
   * How many of them had each UR_GRADE.
   */
  uint32_t grades[UR_GRADES];
  /**
   * The numbers of its turns that changed the win chance most, the largest change first; then zeros.
   */
  uint32_t decisive_turns[UR_DECISIVE_MAX];
} UrReviewSide;

/**
 * Reviews every turn of a game by the table for its rules. The review keeps neither. Progress counts turns.
 *
 * With a NULL `table` a network gives estimates. Rules that solve in a moment are UR_UNSUPPORTED then: pass their
 * table, or let ur_resolver_review find it.
 *
 * # Safety
 * Unless NULL, `game` and `job` are live handles that no thread is changing, `table` is a live handle, and `review` is
 * writable.
 * The caller owns `*review` and frees it with `ur_review_free`.
 */
enum UrStatus ur_review_new(const struct UrGame *game,
                            const struct UrTable *table,
                            const struct UrJob *job,
                            struct UrReview **review);

/**
 * Frees a review.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no other thread is using. It must not be used again.
 */
void ur_review_free(struct UrReview *review);

/**
 * Heads the text and the page with a title, which is shown as plain text.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no other thread is using, and `title` ends in a NUL.
 */
enum UrStatus ur_review_set_title(struct UrReview *review, const char *title);

/**
 * What the review says of the game as a whole.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no thread is changing, and `info` is writable.
 */
enum UrStatus ur_review_info(const struct UrReview *review, struct UrReviewInfo *info);

/**
 * Every turn, the lost ones too.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no thread is changing, `turns` has room for `capacity` items, and
 * `count` is writable.
 */
enum UrStatus ur_review_turns(const struct UrReview *review,
                              struct UrReviewTurn *turns,
                              size_t capacity,
                              size_t *count);

/**
 * One side's totals.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no thread is changing, and `totals` is writable.
 */
enum UrStatus ur_review_side(const struct UrReview *review, int32_t side, struct UrReviewSide *totals);

/**
 * The review in one of the UR_REVIEW forms. Text and HTML show the figures multiplied by 100.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_review_format(const struct UrReview *review,
                               int32_t form,
                               char *buffer,
                               size_t capacity,
                               size_t *length);

/**
 * The name of a UR_GRADE, such as `very_bad`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_grade_name(int32_t grade, char *buffer, size_t capacity, size_t *length);

/**
 * The name of a fortune from -2 to 2, such as `very_lucky`.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_fortune_name(int32_t fortune, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 17. Coaching: reasons, progress and puzzles
 * ==================================================================================================== */

/**
 * A few lines of text for people.
 */
#define UR_COACH_TEXT 0

/**
 * One JSON object on one line.
 */
#define UR_COACH_JSON 1

/**
 * A sentence on why the best move beats this one, or the next if this is the best.
 */
#define UR_WORDS_WHY 0

/**
 * What a tutor says of it: its grade and what it gives away, without naming the best move.
 */
#define UR_WORDS_VERDICT 1

/**
 * The legal moves of one roll, best first, with what each is worth and why.
 */
typedef struct UrExplanation UrExplanation;

/**
 * A decision with two or more moves, and its answer.
 */
typedef struct UrPuzzle UrPuzzle;

/**
 * A sequence of puzzles, which the rules and the seed fix.
 */
typedef struct UrPuzzles UrPuzzles;

/**
 * Finds tables and win chances as the `ur` program does. It takes the first that serves: the table that it was made
 * with; that of a `perfect,file=PATH` that it has prepared; the cached one; for a review, a network's estimates,
 * unless the solve is quick; and last a solve, whose table goes into the cache.
 */
typedef struct UrResolver UrResolver;

/**
 * One move of an explanation. Later releases may add fields at the end.
 */
typedef struct UrExplainedMove {
  /**
   * Set this to `sizeof(UrExplainedMove)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * The mover's win chance after it.
   */
  double chance;
  /**
   * What it gives away of that, against the best move.
   */
  double regret;
  /**
   * The chance that the opponent's next roll lets it capture; 0 if the move keeps the turn or wins.
   */
  double exposure;
  /**
   * The move.
   */
  struct UrMove candidate;
  /**
   * A UR_GRADE.
   */
  int32_t grade;
  /**
   * How many moves the explanation has.
   */
  uint32_t move_count;
  /**
   * How many reasons this move has.
   */
  uint32_t reason_count;
} UrExplainedMove;

/**
 * A fact about a move that sets it apart. Later releases may add fields at the end.
 */
typedef struct UrReason {
  /**
   * Set this to `sizeof(UrReason)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * 1 if it speaks for the move, and 0 if against it.
   */
  int32_t good;
  /**
   * The name to match on, such as `leaves_middle_rosette`. Later releases may add more.
   */
  char code[32];
  /**
   * Words that follow the move's name, such as `brings on a new piece`.
   */
  char text[128];
} UrReason;

/**
 * How one side played in a reviewed game. Later releases may add fields at the end.
 */
typedef struct UrReviewPlay {
  /**
   * Set this to `sizeof(UrReviewPlay)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * 1 for perfect play and about 0 for moves at random, or less for worse ones; NaN if no choice mattered.
   */
  double accuracy;
  /**
   * How often it rolled 0, 1, 2, 3 and 4.
   */
  uint32_t rolls[5];
  /**
   * The pieces that it captured.
   */
  uint32_t captures;
} UrReviewPlay;

/**
 * What a puzzle asks, and its answer. Later releases may add fields at the end.
 */
typedef struct UrPuzzleInfo {
  /**
   * Set this to `sizeof(UrPuzzleInfo)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * The position.
   */
  UrPosition position;
  /**
   * The best move's win chance minus the second best's.
   */
  double margin;
  /**
   * The answer.
   */
  struct UrMove best;
  /**
   * The roll to play.
   */
  int32_t roll;
  /**
   * Such as `middle_rosette`, or `other` if it has none.
   */
  char theme[32];
  /**
   * `easy`, `medium` or `hard`.
   */
  char difficulty[32];
} UrPuzzleInfo;

/**
 * Explains every move of a roll, by the win chances that a review would use. Progress counts the positions of any solve.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle, `job` is a live handle that no thread is changing, and `explanation` is
 * writable.
 * The caller owns `*explanation` and frees it with `ur_explanation_free`.
 */
enum UrStatus ur_resolver_explain(const struct UrResolver *resolver,
                                  UrPosition position,
                                  int32_t roll,
                                  const struct UrJob *job,
                                  struct UrExplanation **explanation);

/**
 * Frees an explanation.
 *
 * # Safety
 * Unless NULL, `explanation` is a live handle that no other thread is using. It must not be used again.
 */
void ur_explanation_free(struct UrExplanation *explanation);

/**
 * The move at `rank`, from 0 for the best; UR_BAD_ARGUMENT past the last, and so for any if the turn is lost.
 *
 * # Safety
 * Unless NULL, `explanation` is a live handle, and `explained` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_explanation_move(const struct UrExplanation *explanation,
                                  size_t rank,
                                  struct UrExplainedMove *explained);

/**
 * The reason at `index`, from 0 for the weightiest, of the move at `rank`.
 *
 * # Safety
 * Unless NULL, `explanation` is a live handle, and `reason` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_explanation_reason(const struct UrExplanation *explanation,
                                    size_t rank,
                                    size_t index,
                                    struct UrReason *reason);

/**
 * A sentence about the move at `rank`: UR_WORDS_WHY or UR_WORDS_VERDICT.
 *
 * # Safety
 * Unless NULL, `explanation` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_explanation_words(const struct UrExplanation *explanation,
                                   size_t rank,
                                   int32_t words,
                                   char *buffer,
                                   size_t capacity,
                                   size_t *length);

/**
 * The whole explanation, as UR_COACH_TEXT or UR_COACH_JSON.
 *
 * # Safety
 * Unless NULL, `explanation` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_explanation_format(const struct UrExplanation *explanation,
                                    int32_t form,
                                    char *buffer,
                                    size_t capacity,
                                    size_t *length);

/**
 * A side's accuracy, rolls and captures in a reviewed game.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no thread is changing, and `play` has its `size` set and is writable for
 * so many bytes.
 */
enum UrStatus ur_review_play(const struct UrReview *review, int32_t side, struct UrReviewPlay *play);

/**
 * Why the best move of the turn at `index`, from 0, beats the played one; empty unless that gave away half a point.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_review_why(const struct UrReview *review, size_t index, char *buffer, size_t capacity, size_t *length);

/**
 * The game in a few sentences, on one line.
 *
 * # Safety
 * Unless NULL, `review` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_review_story(const struct UrReview *review, char *buffer, size_t capacity, size_t *length);

/**
 * One player's progress and commonest kind of mistake, as UR_COACH_TEXT or UR_COACH_JSON. The reviews are of its
 * games, oldest first, and `sides` has its side in each.
 *
 * # Safety
 * Unless NULL, `reviews` holds `count` items that are NULL or live handles that no thread is changing, `sides` holds
 * `count` items, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_stats_format(const struct UrReview *const *reviews,
                              const uint8_t *sides,
                              size_t count,
                              int32_t form,
                              char *buffer,
                              size_t capacity,
                              size_t *length);

/**
 * Begins a sequence of puzzles. Each has light to move, a theme, and one move that is best by 3 points or more.
 * `theme` and `difficulty` are names such as `capture` and `hard`, or empty for any. Progress counts the positions of
 * any solve.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle, `seed_bytes` holds `seed_length` bytes, both names end in a NUL, `job` is a
 * live handle that no thread is changing, and `puzzles` is writable.
 * The caller owns `*puzzles` and frees it with `ur_puzzles_free`.
 */
enum UrStatus ur_puzzles_new(const struct UrResolver *resolver,
                             UrRules rules,
                             const uint8_t *seed_bytes,
                             size_t seed_length,
                             const char *theme,
                             const char *difficulty,
                             const struct UrJob *job,
                             struct UrPuzzles **puzzles);

/**
 * Frees a sequence. Its puzzles live on.
 *
 * # Safety
 * Unless NULL, `puzzles` is a live handle that no other thread is using. It must not be used again.
 */
void ur_puzzles_free(struct UrPuzzles *puzzles);

/**
 * The next puzzle; UR_UNSUPPORTED if the rules have no more of the kind that is wanted.
 *
 * # Safety
 * Unless NULL, `puzzles` is a live handle that no other thread is using, `job` is a live handle that no thread is
 * changing, and `puzzle` is writable.
 * The caller owns `*puzzle` and frees it with `ur_puzzle_free`.
 */
enum UrStatus ur_puzzles_next(struct UrPuzzles *puzzles, const struct UrJob *job, struct UrPuzzle **puzzle);

/**
 * Makes a puzzle of any decision with two or more moves, such as a mistake that a review has found.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle, `job` is a live handle that no thread is changing, and `puzzle` is writable.
 * The caller owns `*puzzle` and frees it with `ur_puzzle_free`.
 */
enum UrStatus ur_puzzle_new(const struct UrResolver *resolver,
                            UrPosition position,
                            int32_t roll,
                            const struct UrJob *job,
                            struct UrPuzzle **puzzle);

/**
 * Frees a puzzle.
 *
 * # Safety
 * Unless NULL, `puzzle` is a live handle that no other thread is using. It must not be used again.
 */
void ur_puzzle_free(struct UrPuzzle *puzzle);

/**
 * What the puzzle asks, and its answer.
 *
 * # Safety
 * Unless NULL, `puzzle` is a live handle, and `info` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_puzzle_info(const struct UrPuzzle *puzzle, struct UrPuzzleInfo *info);

/**
 * Every move of the puzzle, with its reasons. A move solves it if its grade is UR_GRADE_BEST or UR_GRADE_GOOD.
 *
 * # Safety
 * Unless NULL, `puzzle` is a live handle and `explanation` is writable.
 * The caller owns `*explanation` and frees it with `ur_explanation_free`.
 */
enum UrStatus ur_puzzle_explanation(const struct UrPuzzle *puzzle, struct UrExplanation **explanation);

/**
 * The puzzle as one JSON object on one line, as `ur puzzles --json` writes it.
 *
 * # Safety
 * Unless NULL, `puzzle` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_puzzle_json(const struct UrPuzzle *puzzle, char *buffer, size_t capacity, size_t *length);

/* ====================================================================================================
 * 18. Report cards: how good a player is
 * ==================================================================================================== */

/**
 * All of a player's choices.
 */
#define UR_TALLY_OVERALL 0

/**
 * Those in one stage of the game: `early`, `middle` or `late`.
 */
#define UR_TALLY_STAGE 1

/**
 * Those in which the best move was of one kind: the first that fits of `capture`, `rosette`, `home`, `enter` and
 * `advance`.
 */
#define UR_TALLY_BEST_MOVE 2

/**
 * Those in which it played a move of one kind.
 */
#define UR_TALLY_PLAYED_MOVE 3

/**
 * What a match against perfect play shows of a player.
 */
typedef struct UrReportCard UrReportCard;

/**
 * A report card's score, and the lengths of its lists. Later releases may add fields at the end.
 */
typedef struct UrReportCardInfo {
  /**
   * Set this to `sizeof(UrReportCardInfo)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * The player's score against perfect play, which is adjusted.
   */
  struct UrScore score;
  /**
   * The number of rungs.
   */
  size_t rungs;
  /**
   * The number of tallies.
   */
  size_t tallies;
  /**
   * The number of mistakes.
   */
  size_t mistakes;
  /**
   * 1 if the player's own evaluator or policy gave all moves the same value in a sample of its decisions, else 0.
   */
  int32_t values_all_alike;
} UrReportCardInfo;

/**
 * The player's match against `random` or a difficulty. Later releases may add fields at the end.
 */
typedef struct UrRung {
  /**
   * Set this to `sizeof(UrRung)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * Such as `medium`.
   */
  char opponent[UR_NAME_SIZE];
  /**
   * The player's score, which is adjusted.
   */
  struct UrScore score;
} UrRung;

/**
 * How some choices between two or more moves compare with perfect play. Later releases may add fields at the end.
 */
typedef struct UrTally {
  /**
   * Set this to `sizeof(UrTally)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * Which stage or kind it counts, or `all`.
   */
  char name[UR_NAME_SIZE];
  /**
   * The number of choices. If it is 0, the next two are NaN.
   */
  uint64_t decisions;
  /**
   * The share of them in which no move was better than the one played.
   */
  double agreement;
  /**
   * The win chance that an average one gave away.
   */
  double mean_regret;
  /**
   * One of the UR_TALLY_ constants, to which later releases may add.
   */
  int32_t group;
} UrTally;

/**
 * A choice that gave away win chance. Later releases may add fields at the end.
 */
typedef struct UrMistake {
  /**
   * Set this to `sizeof(UrMistake)` before the call. It comes back as the number of bytes filled.
   */
  size_t size;
  /**
   * The position before the move.
   */
  UrPosition position;
  /**
   * The win chance that it gave away, from 0 to 1.
   */
  double regret;
  /**
   * The player's move, with its roll.
   */
  struct UrMove played;
  /**
   * The perfect one.
   */
  struct UrMove best;
} UrMistake;

/**
 * Has the player play so many games against the table, under its rules, and a fifth as many against most other
 * difficulties. Progress counts the games of them all.
 *
 * # Safety
 * Unless NULL, `player` and `table` are live handles, `seed_bytes` holds `seed_length` bytes, `job` is a live handle
 * that no thread is changing, and `card` is writable.
 * The caller owns `*card` and frees it with `ur_report_card_free`.
 */
enum UrStatus ur_report_card_new(const struct UrPlayer *player,
                                 const struct UrTable *table,
                                 uint64_t games,
                                 const uint8_t *seed_bytes,
                                 size_t seed_length,
                                 const struct UrJob *job,
                                 struct UrReportCard **card);

/**
 * Frees a report card.
 *
 * # Safety
 * Unless NULL, `card` is a live handle that no other thread is using. It must not be used again.
 */
void ur_report_card_free(struct UrReportCard *card);

/**
 * The card's score, and the lengths of its lists.
 *
 * # Safety
 * Unless NULL, `card` is a live handle, and `info` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_report_card_info(const struct UrReportCard *card, struct UrReportCardInfo *info);

/**
 * The player's place among the difficulties in words, such as `between medium and hard`.
 *
 * # Safety
 * Unless NULL, `card` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_report_card_place(const struct UrReportCard *card, char *buffer, size_t capacity, size_t *length);

/**
 * One of the player's matches, where 0 is against the weakest opponent.
 *
 * # Safety
 * Unless NULL, `card` is a live handle, and `rung` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_report_card_rung(const struct UrReportCard *card, size_t index, struct UrRung *rung);

/**
 * One of the tallies, counting from 0.
 *
 * # Safety
 * Unless NULL, `card` is a live handle, and `tally` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_report_card_tally(const struct UrReportCard *card, size_t index, struct UrTally *tally);

/**
 * One of the player's worst choices, where 0 is the worst. Of those with the same roll and the same two moves, the
 * card has only one.
 *
 * # Safety
 * Unless NULL, `card` is a live handle, and `mistake` has its `size` set and is writable for so many bytes.
 */
enum UrStatus ur_report_card_mistake(const struct UrReportCard *card, size_t index, struct UrMistake *mistake);

/* ====================================================================================================
 * 19. Resolvers: which table or network serves
 * ==================================================================================================== */

/**
 * A table that is named, open or in the cache.
 */
#define UR_SOURCE_TABLE 0

/**
 * An embedded network, of these rules or of related ones, whose chances are estimates.
 */
#define UR_SOURCE_NETWORK 1

/**
 * A table that must be solved first; see ur_solve_cost.
 */
#define UR_SOURCE_SOLVE 2

/**
 * Makes a resolver. Unless `table` is NULL it uses that one and no other; you may free your handle at once.
 *
 * # Safety
 * Unless NULL, `table` is a live handle and `resolver` is writable.
 * The caller owns `*resolver` and frees it with `ur_resolver_free`.
 */
enum UrStatus ur_resolver_new(const struct UrTable *table, struct UrResolver **resolver);

/**
 * Frees a resolver.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle that no other thread is using. It must not be used again.
 */
void ur_resolver_free(struct UrResolver *resolver);

/**
 * Where ur_resolver_table would get its answer: UR_SOURCE_TABLE or UR_SOURCE_SOLVE.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle and `source` is writable.
 */
enum UrStatus ur_resolver_table_source(const struct UrResolver *resolver, UrRules rules, int32_t *source);

/**
 * Where ur_resolver_review would get its win chances: one of the UR_SOURCE_ constants, to which later releases may add.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle and `source` is writable.
 */
enum UrStatus ur_resolver_chance_source(const struct UrResolver *resolver, UrRules rules, int32_t *source);

/**
 * The solved table for these rules. Progress counts the positions of any solve.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle, `job` is a live handle that no thread is changing, and `table` is
 * writable.
 * The caller owns `*table` and frees it with `ur_table_free`.
 */
enum UrStatus ur_resolver_table(const struct UrResolver *resolver,
                                UrRules rules,
                                const struct UrJob *job,
                                struct UrTable **table);

/**
 * Makes a player ready for these rules, handing it the table if it needs one; UR_UNSUPPORTED if it cannot play them.
 * Progress counts the positions of any solve.
 *
 * # Safety
 * Unless NULL, `resolver` and `player` are live handles, and `job` is a live handle that no thread is changing.
 */
enum UrStatus ur_resolver_prepare(const struct UrResolver *resolver,
                                  const struct UrPlayer *player,
                                  UrRules rules,
                                  const struct UrJob *job);

/**
 * Reviews every turn of a game by the best win chances that it finds. Progress counts the positions of any solve,
 * then turns.
 *
 * # Safety
 * Unless NULL, `resolver` is a live handle, `game` and `job` are live handles that no thread is changing, and `review`
 * is writable.
 * The caller owns `*review` and frees it with `ur_review_free`.
 */
enum UrStatus ur_resolver_review(const struct UrResolver *resolver,
                                 const struct UrGame *game,
                                 const struct UrJob *job,
                                 struct UrReview **review);

/* ====================================================================================================
 * 20. Records: games as they are written down
 * ==================================================================================================== */

/**
 * A game as it is written down, not yet checked by replaying it.
 */
typedef struct UrRecord UrRecord;

/**
 * What a record says besides its seed and its turns.
 */
typedef struct UrRecordInfo {
  /**
   * Where the game began, or 0 for the start.
   */
  UrPosition position;
  /**
   * The rules.
   */
  UrRules rules;
  /**
   * The throws spent on deciding who starts; 0 if that was given.
   */
  uint32_t opening;
  /**
   * 1 if the rules are written as fields even if they have a name.
   */
  uint8_t rules_spelled_out;
  /**
   * Who moved first.
   */
  uint8_t first;
  /**
   * The result; UR_ONGOING if there is none.
   */
  struct UrOutcome result;
} UrRecordInfo;

/**
 * Makes a record without turns. A `seed_length` of 0 means that it has no seed.
 *
 * # Safety
 * Unless NULL, `info` is readable, `seed_bytes` holds `seed_length` bytes, and `record` is writable.
 * The caller owns `*record` and frees it with `ur_record_free`.
 */
enum UrStatus ur_record_new(const struct UrRecordInfo *info,
                            const uint8_t *seed_bytes,
                            size_t seed_length,
                            struct UrRecord **record);

/**
 * Reads record text strictly: only what ur_record_format would write. It does not play the moves.
 *
 * # Safety
 * Unless NULL, `notation` ends in a NUL and `record` is writable.
 * The caller owns `*record` and frees it with `ur_record_free`.
 */
enum UrStatus ur_record_parse(const char *notation, struct UrRecord **record);

/**
 * Frees a record.
 *
 * # Safety
 * Unless NULL, `record` is a live handle that no other thread is using. It must not be used again.
 */
void ur_record_free(struct UrRecord *record);

/**
 * Appends a turn, of which `position` is ignored.
 *
 * # Safety
 * Unless NULL, `record` is a live handle that no other thread is using.
 */
enum UrStatus ur_record_add_turn(struct UrRecord *record, struct UrTurn turn);

/**
 * What the record says besides its seed and its turns.
 *
 * # Safety
 * Unless NULL, `record` is a live handle that no thread is changing, and `info` is writable.
 */
enum UrStatus ur_record_info(const struct UrRecord *record, struct UrRecordInfo *info);

/**
 * The bytes of the record's seed, if it has one.
 *
 * # Safety
 * Unless NULL, `record` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and
 * `count` is writable.
 */
enum UrStatus ur_record_seed(const struct UrRecord *record, uint8_t *bytes, size_t capacity, size_t *count);

/**
 * The record's turns.
 *
 * # Safety
 * Unless NULL, `record` is a live handle that no thread is changing, `turns` has room for `capacity` items, and
 * `count` is writable.
 */
enum UrStatus ur_record_turns(const struct UrRecord *record, struct UrTurn *turns, size_t capacity, size_t *count);

/**
 * The record's text.
 *
 * # Safety
 * Unless NULL, `record` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_record_format(const struct UrRecord *record, char *buffer, size_t capacity, size_t *length);

/**
 * Plays every turn. A contradiction is UR_BAD_RECORD; an illegal move keeps its own status. Both have the detail `ply`.
 *
 * # Safety
 * Unless NULL, `record` is a live handle that no thread is changing, and `game` is writable.
 * The caller owns `*game` and frees it with `ur_game_free`.
 */
enum UrStatus ur_record_replay(const struct UrRecord *record, struct UrGame **game);

/* ====================================================================================================
 * 21. Files of your own
 * ==================================================================================================== */

/**
 * Writes `length` bytes to a file as the library writes its own: afterwards it is either whole or as it was.
 *
 * A link is followed. An existing file keeps its permissions, and is refused if they forbid writing. A device or pipe
 * is written directly.
 *
 * # Safety
 * Unless NULL, `file` ends in a NUL and `bytes` holds `length` bytes.
 */
enum UrStatus ur_file_replace(const char *file, const uint8_t *bytes, size_t length);

/**
 * Fails now, rather than after a long job, if the library could not begin to write this file. It changes nothing.
 *
 * # Safety
 * Unless NULL, `file` ends in a NUL.
 */
enum UrStatus ur_file_check_writable(const char *file);

/* ====================================================================================================
 * 22. Squares and routes
 * ==================================================================================================== */

/**
 * The route of 14 squares.
 */
#define UR_ROUTE_SHORT 0

/**
 * The route of 16 squares.
 */
#define UR_ROUTE_LONG 1

/**
 * The number of rows, 1 to 3.
 */
#define UR_ROWS 3

/**
 * The number of files, a to h.
 */
#define UR_FILES 8

/**
 * Where a square is, and what it is.
 */
typedef struct UrSquareInfo {
  /**
   * 0 for file a, up to 7.
   */
  uint8_t file;
  /**
   * 0 for row 1, up to 2.
   */
  uint8_t row;
  /**
   * 1 for a rosette.
   */
  uint8_t rosette;
  /**
   * For each route, 1 if both sides pass the square.
   */
  uint8_t shared[2];
} UrSquareInfo;

/**
 * The square on a file (0 to 7) and a row (0 to 2), or UR_NONE in the gap.
 *
 * # Safety
 * Unless NULL, `square` is writable.
 */
enum UrStatus ur_square_at(int32_t file, int32_t row, int32_t *square);

/**
 * The facts of a square.
 *
 * # Safety
 * Unless NULL, `info` is writable.
 */
enum UrStatus ur_square_info(int32_t square, struct UrSquareInfo *info);

/**
 * The place called `hand`, `home` or, in lower case, like `d2`.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL and `place` is writable.
 */
enum UrStatus ur_place_parse(const char *name, int32_t *place);

/**
 * The name of a place.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_place_format(int32_t place, char *buffer, size_t capacity, size_t *length);

/**
 * The route called `name`, as in the text of rules: `short` or `long`.
 *
 * # Safety
 * Unless NULL, `name` ends in a NUL and `route` is writable.
 */
enum UrStatus ur_route_parse(const char *name, int32_t *route);

/**
 * The name of a route.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_route_format(int32_t route, char *buffer, size_t capacity, size_t *length);

/**
 * Where a side is at a step of a route: the hand at 0, and home one past the route's length.
 *
 * # Safety
 * Unless NULL, `place` is writable.
 */
enum UrStatus ur_route_place(int32_t route, int32_t side, int32_t step, int32_t *place);

/**
 * The step at which a side comes to a place on a route, or UR_NONE if it never does.
 *
 * # Safety
 * Unless NULL, `step` is writable.
 */
enum UrStatus ur_route_step(int32_t route, int32_t side, int32_t place, int32_t *step);

/* ====================================================================================================
 * 23. Boards: any arrangement of pieces, unchecked
 * ==================================================================================================== */

/**
 * The deepest search.
 */
#define UR_DEPTH_MAX 32

/**
 * Reads position text, checking only its shape. The failure's detail `code` numbers the first fault.
 *
 * # Safety
 * Unless NULL, `notation` ends in a NUL and `board` is writable.
 */
enum UrStatus ur_board_parse(const char *notation, struct UrBoard *board);

/**
 * The board as position text.
 *
 * # Safety
 * Unless NULL, `board` is readable, `buffer` has room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_board_format(const struct UrBoard *board, char *buffer, size_t capacity, size_t *length);

/**
 * Two bits a square, three for each home and one for the side to move. No hands, no ply.
 *
 * # Safety
 * Unless NULL, `board` is readable and `key` is writable.
 */
enum UrStatus ur_board_key(const struct UrBoard *board, uint64_t *key);

/**
 * 1 if each side has exactly so many pieces in all, else 0.
 *
 * # Safety
 * Unless NULL, `board` is readable and `holds` is writable.
 */
enum UrStatus ur_board_holds(const struct UrBoard *board, int32_t pieces, int32_t *holds);

/**
 * Whether a game that stood here would be over.
 *
 * # Safety
 * Unless NULL, `board` is readable and `outcome` is writable.
 */
enum UrStatus ur_board_outcome(const struct UrBoard *board, UrRules rules, struct UrOutcome *outcome);

/**
 * The moves for a roll, even if the game is over; the first UR_MOVES_MAX if there are too many pieces.
 *
 * # Safety
 * Unless NULL, `board` is readable, `moves` has room for `capacity` items, and `count` is writable.
 */
enum UrStatus ur_board_moves(const struct UrBoard *board,
                             UrRules rules,
                             int32_t roll,
                             struct UrMove *moves,
                             size_t capacity,
                             size_t *count);

/**
 * Moves a piece of the side to move, legally or not; UR_NO_PIECE, with no change, if it has none at the origin.
 *
 * # Safety
 * Unless NULL, `board` is readable and writable.
 */
enum UrStatus ur_board_apply(struct UrBoard *board, UrRules rules, struct UrMove move_);

/**
 * Passes the turn and counts a ply.
 *
 * # Safety
 * Unless NULL, `board` is readable and writable.
 */
enum UrStatus ur_board_lose_turn(struct UrBoard *board);

/**
 * The number of ways in which the next `depth` plies (0 to UR_DEPTH_MAX) can go. Time grows tenfold a ply.
 *
 * # Safety
 * Unless NULL, `board` is readable and `count` is writable.
 */
enum UrStatus ur_board_walk(const struct UrBoard *board, UrRules rules, int32_t depth, uint64_t *count);

/* ====================================================================================================
 * 24. The classic bot's search and evaluation
 * ==================================================================================================== */

/**
 * The highest classic level.
 */
#define UR_CLASSIC_LEVELS 4

/**
 * The classic search's value of a win, to which it adds the depth that it had left.
 */
#define UR_CLASSIC_WIN 1000000

/**
 * The budget of nodes that a level has unless its name gives one.
 */
#define UR_CLASSIC_BUDGET_DEFAULT 1000000

/**
 * The largest budget of nodes.
 */
#define UR_CLASSIC_BUDGET_MAX 2000000000

/**
 * How much the classic evaluation cares for each thing besides progress, of which a step is worth 16.
 */
typedef struct UrWeights {
  /**
   * The cost of a step that is certain to be lost to a capture.
   */
  int32_t exposed;
  /**
   * The worth of a piece on a shared rosette.
   */
  int32_t rosette;
  /**
   * The cost of a piece in the hand.
   */
  int32_t entry;
} UrWeights;

/**
 * What a classic search may do.
 */
typedef struct UrSearch {
  /**
   * The most nodes, over all depths. Depth 1 always finishes.
   */
  uint64_t budget;
  /**
   * The greatest depth, from 1 to UR_DEPTH_MAX.
   */
  int32_t depth;
  /**
   * The weights of the evaluation.
   */
  struct UrWeights weights;
} UrSearch;

/**
 * What a classic search found.
 */
typedef struct UrThought {
  /**
   * How much it did.
   */
  struct UrEffort effort;
  /**
   * The best move's value for the mover.
   */
  int64_t value;
  /**
   * Its index among ur_board_moves; UR_NONE, with the rest 0, if there is no move or the game is over.
   */
  int32_t index;
} UrThought;

/**
 * How a level from 1 up searches. Level 1 is greedy, and gives all zeroes; a level above the top gives the top.
 *
 * # Safety
 * Unless NULL, `search` is writable.
 */
enum UrStatus ur_classic_rung(UrRules rules, int32_t level, struct UrSearch *search);

/**
 * The classic evaluation of a board for one side.
 *
 * # Safety
 * Unless NULL, `board` is readable and `value` is writable.
 */
enum UrStatus ur_classic_evaluate(const struct UrBoard *board,
                                  UrRules rules,
                                  int32_t side,
                                  struct UrWeights weights,
                                  int64_t *value);

/**
 * The index among ur_board_moves of the last capture, else the last rosette, else the last move; or UR_NONE.
 *
 * # Safety
 * Unless NULL, `board` is readable and `index` is writable.
 */
enum UrStatus ur_classic_greedy(const struct UrBoard *board, UrRules rules, int32_t roll, int32_t *index);

/**
 * Searches the moves of a roll, on the calling thread.
 *
 * # Safety
 * Unless NULL, `board` is readable, `job` is a live handle that no thread is changing, and `thought` is writable.
 */
enum UrStatus ur_classic_search(const struct UrBoard *board,
                                UrRules rules,
                                int32_t roll,
                                struct UrSearch search,
                                const struct UrJob *job,
                                struct UrThought *thought);

/* ====================================================================================================
 * 25. Batches: many positions at once
 * ==================================================================================================== */

/**
 * The number of actions. An action is the step of the mover's route that a piece leaves, where 0 is the hand.
 *
 * The ur_batch_ calls take `count` positions and fill a row for each. A bad position or roll has the detail
 * `index`, and after a failure the rows may be partly filled.
 */
#define UR_ACTIONS 17

/**
 * The steps of the longest route, with the hand and home.
 */
#define UR_STEPS 18

/**
 * The length of an observation.
 */
#define UR_OBSERVATION 41

/**
 * The number of feature planes, each of 3 rows and 8 files.
 */
#define UR_PLANES 8

/**
 * A player's view of every action.
 */
typedef struct UrActionValues {
  /**
   * What each is worth to the mover; NaN if it is illegal, or the player gives no values.
   */
  float values[UR_ACTIONS];
  /**
   * The one that the player would take; UR_NONE if the turn is lost.
   */
  int32_t best;
} UrActionValues;

/**
 * The first `count` decisions of a seed's games between random players. Each roll has a legal move.
 *
 * # Safety
 * Unless NULL, `seed_bytes` holds `seed_length` bytes, and `positions` and `rolls` have their own room for `count`
 * items.
 */
enum UrStatus ur_batch_sample(UrRules rules,
                              const uint8_t *seed_bytes,
                              size_t seed_length,
                              size_t count,
                              UrPosition *positions,
                              uint8_t *rolls);

/**
 * Each position as a board.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `boards` has its own room for `count` items.
 */
enum UrStatus ur_batch_to_boards(const UrPosition *positions, size_t count, struct UrBoard *boards);

/**
 * Each board as a position, which must have all its pieces, on their routes.
 *
 * # Safety
 * Unless NULL, `boards` holds `count` items and `positions` has its own room for `count` items.
 */
enum UrStatus ur_batch_from_boards(UrRules rules, const struct UrBoard *boards, size_t count, UrPosition *positions);

/**
 * Each position's rules.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `rules` has its own room for `count` items.
 */
enum UrStatus ur_batch_rules(const UrPosition *positions, size_t count, UrRules *rules);

/**
 * Each position's side to move.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `sides` has its own room for `count` items.
 */
enum UrStatus ur_batch_sides(const UrPosition *positions, size_t count, int8_t *sides);

/**
 * Each position's side with every piece home, or UR_NONE.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `winners` has its own room for `count` items.
 */
enum UrStatus ur_batch_winners(const UrPosition *positions, size_t count, int8_t *winners);

/**
 * The third of its whole way that each position's leading side is in: 0 early in the game, 1 in the middle, 2 late.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `stages` has its own room for `count` items.
 */
enum UrStatus ur_batch_stages(const UrPosition *positions, size_t count, uint8_t *stages);

/**
 * Rows of UR_ACTIONS: 1 for each action that is legal with the position's roll, else 0.
 *
 * # Safety
 * Unless NULL, `positions` and `rolls` hold `count` items, and `masks` has its own room for `count` rows.
 */
enum UrStatus ur_batch_action_masks(const UrPosition *positions, const uint8_t *rolls, size_t count, uint8_t *masks);

/**
 * The move that each action makes with the position's roll. The positions must have these rules.
 *
 * An action that is not legal fails the call with the reason, as its move would.
 *
 * # Safety
 * Unless NULL, `positions`, `rolls` and `actions` hold `count` items, and `moves` has its own room for as many.
 */
enum UrStatus ur_batch_moves(UrRules rules,
                             const UrPosition *positions,
                             const uint8_t *rolls,
                             const uint8_t *actions,
                             size_t count,
                             struct UrMove *moves);

/**
 * Rows of UR_ACTIONS: the position after each action that is legal with the roll, else 0.
 *
 * # Safety
 * Unless NULL, `positions` and `rolls` hold `count` items, and `successors` has its own room for `count` rows.
 */
enum UrStatus ur_batch_successors(const UrPosition *positions,
                                  const uint8_t *rolls,
                                  size_t count,
                                  UrPosition *successors);

/**
 * Rows of twice UR_STEPS: how many pieces the mover, then its opponent, has at each step of its own route.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `steps` has its own room for `count` rows.
 */
enum UrStatus ur_batch_steps(const UrPosition *positions, size_t count, uint8_t *steps);

/**
 * Rows of UR_OBSERVATION: those of ur_batch_steps, then a number for each roll, which is 1 for the position's.
 *
 * # Safety
 * Unless NULL, `positions` and `rolls` hold `count` items, and `observations` has its own room for `count` rows.
 */
enum UrStatus ur_batch_observations(const UrPosition *positions,
                                    const uint8_t *rolls,
                                    size_t count,
                                    uint8_t *observations);

/**
 * Rows of UR_PLANES by 3 by 8: the board with the mover's own row first.
 *
 * Four planes mark the mover's pieces, its opponent's, the rosettes and the squares that exist. Four are filled
 * with a share of a side's pieces: the mover's hand, its opponent's, the mover's home and its opponent's.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `planes` has its own room for `count` rows.
 */
enum UrStatus ur_batch_planes(const UrPosition *positions, size_t count, float *planes);

/**
 * Like ur_player_analyse_many, but by action instead of by rank.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `positions` and `rolls` hold `count` items, `job` is a live handle that no
 * thread is changing, and `values` has its own room for `count` items.
 */
enum UrStatus ur_batch_action_values(const struct UrPlayer *player,
                                     const UrPosition *positions,
                                     const uint8_t *rolls,
                                     size_t count,
                                     const struct UrJob *job,
                                     struct UrActionValues *values);

/**
 * Each position with the other side to move, as after a lost turn.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `after` has its own room for `count` items.
 */
enum UrStatus ur_batch_passed(const UrPosition *positions, size_t count, UrPosition *after);

/**
 * The position after each action, which must be legal with its roll. The positions must have these rules.
 *
 * A roll that has no move takes UR_NONE, which loses the turn, or leaves a won position as it is.
 *
 * # Safety
 * Unless NULL, `positions`, `rolls` and `actions` hold `count` items, and `after` has its own room for as many.
 */
enum UrStatus ur_batch_play(UrRules rules,
                            const UrPosition *positions,
                            const uint8_t *rolls,
                            const int32_t *actions,
                            size_t count,
                            UrPosition *after);

/**
 * What each position is worth to its side to move, before it rolls: the mean over the rolls of the player's best move.
 *
 * The scale is that of the player's moves, but for expectimax it is the lead in steps and not the gain. A player that
 * only ranks moves gives UR_UNSUPPORTED. The positions must share their rules. Progress counts positions.
 *
 * # Safety
 * Unless NULL, `player` is a live handle, `positions` holds `count` items, `job` is a live handle that no thread is
 * changing, and `values` has its own room for `count` items.
 */
enum UrStatus ur_batch_values(const struct UrPlayer *player,
                              const UrPosition *positions,
                              size_t count,
                              const struct UrJob *job,
                              float *values);

/**
 * For each position, the share of so many `games` that its side to move wins, from before its roll. A draw counts half.
 *
 * `player` has that side, and `opponent` the other. Every game has dice of its own, which follow from the seed and
 * the position's place. The positions must share their rules. Progress counts games.
 *
 * # Safety
 * Unless NULL, `player` and `opponent` are live handles, `positions` holds `count` items, `seed_bytes` holds
 * `seed_length` bytes, `job` is a live handle that no thread is changing, and `shares` has its own room for `count`
 * items.
 */
enum UrStatus ur_batch_roll_out(const struct UrPlayer *player,
                                const struct UrPlayer *opponent,
                                const UrPosition *positions,
                                size_t count,
                                uint64_t games,
                                const uint8_t *seed_bytes,
                                size_t seed_length,
                                const struct UrJob *job,
                                float *shares);

/* ====================================================================================================
 * 26. Environments for reinforcement learning
 * ==================================================================================================== */

/**
 * The learner has a legal move to make.
 */
#define UR_STAGE_PLAYING 0

/**
 * A side has every piece home.
 */
#define UR_STAGE_WON 1

/**
 * The game reached UR_PLY_CAP.
 */
#define UR_STAGE_CAPPED 2

/**
 * The learner lost by an illegal action.
 */
#define UR_STAGE_FORFEITED 3

/**
 * No game has begun.
 */
#define UR_STAGE_UNSTARTED 4

/**
 * The most games in an environment.
 */
#define UR_ENVIRONMENT_GAMES_MAX 1048576

/**
 * The numbers that hold the state of one game.
 */
#define UR_ENVIRONMENT_STATE_WORDS 5

/**
 * Games that a learner plays a move at a time, each with its own seed. Light always starts.
 *
 * The learner is asked whenever it has a legal move. Where `opponent` is NULL it plays both sides. An illegal
 * action loses the game, and the step after a game's end begins that seed's next game.
 */
typedef struct UrEnvironment UrEnvironment;

/**
 * Makes an environment of `count` games, from as many seeds and their lengths. Against an opponent the learner
 * has the side `seat`, or with UR_NONE one drawn for each game.
 *
 * # Safety
 * Unless NULL, `seeds` and `seed_lengths` hold `count` items, each seed holds as many bytes as its length says,
 * and `environment` is writable.
 * The caller owns `*environment` and frees it with `ur_environment_free`.
 */
enum UrStatus ur_environment_new(UrRules rules,
                                 int32_t seat,
                                 const uint8_t *const *seeds,
                                 const size_t *seed_lengths,
                                 size_t count,
                                 struct UrEnvironment **environment);

/**
 * Frees an environment.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no other thread is using. It must not be used again.
 */
void ur_environment_free(struct UrEnvironment *environment);

/**
 * Begins every seed's next game. A failure changes nothing.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no other thread is using, `opponent` is a live handle, and `job` is
 * a live handle that no thread is changing.
 */
enum UrStatus ur_environment_reset(struct UrEnvironment *environment,
                                   const struct UrPlayer *opponent,
                                   const struct UrJob *job);

/**
 * Begins the next game of each of the `count` seeds at its own position, in which the learner is the side to move.
 * A game whose first roll has no move there is passed over. A failure has the detail `index`, and changes nothing.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no other thread is using, and `positions` holds `count` items.
 */
enum UrStatus ur_environment_reset_at(struct UrEnvironment *environment, const UrPosition *positions, size_t count);

/**
 * Takes an action in each of the `count` games, ignoring those for games that have ended. The opponent thinks on
 * the job's threads. A failure changes nothing.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no other thread is using, `actions` holds `count` items, `opponent`
 * is a live handle, and `job` is a live handle that no thread is changing.
 */
enum UrStatus ur_environment_step(struct UrEnvironment *environment,
                                  const int64_t *actions,
                                  size_t count,
                                  const struct UrPlayer *opponent,
                                  const struct UrJob *job);

/**
 * What the learner sees of each of the `count` games.
 *
 * It is each position's side to move; in self-play a game ends with the side that acted last. The reward is 1 if
 * that side has won and -1 if it has lost. The stage is a UR_STAGE_ constant, and the roll 0 unless it is playing.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no thread is changing, and `positions`, `rolls`, `rewards` and
 * `stages` have their own room for `count` items.
 */
enum UrStatus ur_environment_observe(const struct UrEnvironment *environment,
                                     size_t count,
                                     UrPosition *positions,
                                     uint8_t *rolls,
                                     float *rewards,
                                     uint8_t *stages);

/**
 * What ur_batch_observations, ur_batch_action_masks and ur_batch_sides would make of the positions and rolls of
 * ur_environment_observe, several times faster. But a game that has ended allows the action 0, which it ignores,
 * so that no mask is empty.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no thread is changing, `observations` and `masks` have their own
 * room for `count` rows, and `sides` for `count` items.
 */
enum UrStatus ur_environment_encode(const struct UrEnvironment *environment,
                                    size_t count,
                                    uint8_t *observations,
                                    uint8_t *masks,
                                    int8_t *sides);

/**
 * Where each of the `count` games and its dice stand, in rows of UR_ENVIRONMENT_STATE_WORDS.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no thread is changing, and `words` has its own room for `count`
 * rows.
 */
enum UrStatus ur_environment_state(const struct UrEnvironment *environment, size_t count, uint64_t *words);

/**
 * Returns to the state of an environment with the same rules, seat and seeds. A failure changes nothing.
 *
 * # Safety
 * Unless NULL, `environment` is a live handle that no other thread is using, and `words` holds `count` rows.
 */
enum UrStatus ur_environment_restore(struct UrEnvironment *environment, size_t count, const uint64_t *words);

/* ====================================================================================================
 * 27. Datasets of labelled moves
 * ==================================================================================================== */

/**
 * Expectimax uses a kept sweep, or sweeps the whole game if that should be quicker and the memory is free.
 */
#define UR_METHOD_AUTO 0

/**
 * Expectimax searches each position.
 */
#define UR_METHOD_SEARCH 1

/**
 * Expectimax first sweeps the whole game: it values every position, one depth after another.
 */
#define UR_METHOD_SWEEP 2

/**
 * The most games, or given positions, in a dataset.
 */
#define UR_DATASET_SIZE_MAX 2147483647

/**
 * A column for ur_row_batch_integers.
 */
#define UR_COLUMN_INTEGER 0

/**
 * A column for ur_row_batch_floats.
 */
#define UR_COLUMN_FLOAT 1

/**
 * A column for ur_row_batch_codes, whose codes are 0 for false and 1 for true.
 */
#define UR_COLUMN_BOOLEAN 2

/**
 * A column of text for ur_row_batch_codes, whose codes stand for its labels.
 */
#define UR_COLUMN_CATEGORY 3

/**
 * A column for ur_row_batch_texts.
 */
#define UR_COLUMN_TEXT 4

/**
 * The most bytes in the text of one value.
 */
#define UR_COLUMN_TEXT_MAX 40

/**
 * The recipe for a dataset. Its rows do not depend on threads, shards or the method.
 *
 * Unless changed, two random players play, and before every throw `expectimax:8` labels the moves of each roll that
 * leaves a choice. A position has rows only where it first comes up.
 */
typedef struct UrDataset UrDataset;

/**
 * Some rows of a dataset, which can give the columns of any schema.
 *
 * A call for a column fills an array with an item for each row; `capacity` is the room that it has.
 */
typedef struct UrRowBatch UrRowBatch;

/**
 * A dataset's rows, made a batch at a time in bounded memory.
 */
typedef struct UrRows UrRows;

/**
 * A choice of columns: UR_SCHEMA_KAGGLE or UR_SCHEMA_RAW, with UR_SCHEMA_EXTRA added if wanted.
 */
typedef uint32_t UrSchema;

/**
 * The columns that fix rows' positions and moves, each with an item for every row.
 *
 * `light_turn` is not among them: one published build has it wrong, and the moved piece tells the side.
 */
typedef struct UrRowFields {
  /**
   * The texts of `game`, end to end. Spaces and NULs around each are ignored.
   */
  const uint8_t *game;
  /**
   * The number of bytes in `game`.
   */
  size_t game_length;
  /**
   * Where each row's text starts in `game`, and then where the last one ends.
   */
  const int64_t *game_offsets;
  /**
   * 1 to 4.
   */
  const int32_t *roll;
  /**
   * 0 to 2, or the character 'A' to 'C'.
   */
  const int32_t *x;
  /**
   * 0 to 7 in raw form, 1 to 8 in Kaggle form.
   */
  const int32_t *y;
  /**
   * Light's pieces at home.
   */
  const int32_t *light_score;
  /**
   * Dark's pieces at home.
   */
  const int32_t *dark_score;
  /**
   * Light's pieces in hand.
   */
  const int32_t *light_left;
  /**
   * Dark's pieces in hand.
   */
  const int32_t *dark_left;
} UrRowFields;

/**
 * The 31 columns of the Kaggle file.
 */
#define UR_SCHEMA_KAGGLE 0

/**
 * The 11 columns of the raw form.
 */
#define UR_SCHEMA_RAW 1

/**
 * Adds position, move, origin, target, captures, rosette, game_number and ply.
 */
#define UR_SCHEMA_EXTRA 2

/**
 * Sets up a dataset of the positions of so many games. ur_seed_random gives a fresh seed.
 *
 * # Safety
 * Unless NULL, `seed_bytes` holds `seed_length` bytes and `dataset` is writable.
 * The caller owns `*dataset` and frees it with `ur_dataset_free`.
 */
enum UrStatus ur_dataset_new(UrRules rules,
                             uint64_t games,
                             const uint8_t *seed_bytes,
                             size_t seed_length,
                             struct UrDataset **dataset);

/**
 * Sets up a dataset of your own positions, which it copies. Each counts as a game.
 *
 * `rolls` has a roll for each position, or UR_NONE for every roll; NULL means every roll for all.
 *
 * # Safety
 * Unless NULL, `positions` and `rolls` hold `count` items, and `dataset` is writable.
 * The caller owns `*dataset` and frees it with `ur_dataset_free`.
 */
enum UrStatus ur_dataset_from_positions(UrRules rules,
                                        const UrPosition *positions,
                                        const int32_t *rolls,
                                        size_t count,
                                        struct UrDataset **dataset);

/**
 * Frees a dataset.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no other thread is using. It must not be used again.
 */
void ur_dataset_free(struct UrDataset *dataset);

/**
 * Has a copy of this player value and rank the moves. One that gives no values leaves `utility` NaN.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no other thread is using, and `player` is a live handle.
 */
enum UrStatus ur_dataset_set_labeller(struct UrDataset *dataset, const struct UrPlayer *player);

/**
 * Has copies of these players play the games.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no other thread is using, and `light` and `dark` are live handles.
 */
enum UrStatus ur_dataset_set_players(struct UrDataset *dataset,
                                     const struct UrPlayer *light,
                                     const struct UrPlayer *dark);

/**
 * With `wanted` not 0, a roll with only one legal move has a row too.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no other thread is using.
 */
enum UrStatus ur_dataset_set_forced(struct UrDataset *dataset, int32_t wanted);

/**
 * With `wanted` not 0, a position has rows every time that it comes up.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no other thread is using.
 */
enum UrStatus ur_dataset_set_keep_duplicates(struct UrDataset *dataset, int32_t wanted);

/**
 * Overrules the choice between search and sweep with one of the UR_METHOD_ constants.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no other thread is using.
 */
enum UrStatus ur_dataset_set_method(struct UrDataset *dataset, int32_t method);

/**
 * Keeps only shard `index` of `count`, from 0. The shards end to end are exactly the rows of the whole.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no other thread is using.
 */
enum UrStatus ur_dataset_set_shard(struct UrDataset *dataset, uint64_t index, uint64_t count);

/**
 * Gets ready to make a dataset's rows, which no longer need the dataset. Progress counts any sweep's positions,
 * then the games that are replayed before a shard.
 *
 * # Safety
 * Unless NULL, `dataset` and `job` are live handles that no thread is changing, and `rows` is writable.
 * The caller owns `*rows` and frees it with `ur_rows_free`.
 */
enum UrStatus ur_rows_new(const struct UrDataset *dataset, const struct UrJob *job, struct UrRows **rows);

/**
 * Frees a stream of rows. Its batches live on.
 *
 * # Safety
 * Unless NULL, `rows` is a live handle that no other thread is using. It must not be used again.
 */
void ur_rows_free(struct UrRows *rows);

/**
 * Makes the rows of the next few games, at least one row; at the end `*batch` is NULL. Progress counts games.
 * After UR_CANCELLED the same batch can be asked for again.
 *
 * # Safety
 * Unless NULL, `rows` is a live handle that no other thread is using, `job` is a live handle that no thread is
 * changing, and `batch` is writable.
 * The caller owns `*batch` and frees it with `ur_row_batch_free`.
 */
enum UrStatus ur_rows_next(struct UrRows *rows, const struct UrJob *job, struct UrRowBatch **batch);

/**
 * The number of columns. They are numbered from 0.
 *
 * # Safety
 * Unless NULL, `count` is writable.
 */
enum UrStatus ur_schema_column_count(UrSchema schema, int32_t *count);

/**
 * A column's heading.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_schema_column_name(UrSchema schema, int32_t column, char *buffer, size_t capacity, size_t *length);

/**
 * A column's type: one of the UR_COLUMN_ constants.
 *
 * # Safety
 * Unless NULL, `kind` is writable.
 */
enum UrStatus ur_schema_column_kind(UrSchema schema, int32_t column, int32_t *kind);

/**
 * The texts that a column's codes stand for, from code 0, with a space between them. Empty if it has no codes.
 *
 * # Safety
 * Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
 */
enum UrStatus ur_schema_column_labels(UrSchema schema, int32_t column, char *buffer, size_t capacity, size_t *length);

/**
 * Turns `count` rows into their positions and moves. The schema tells how `y` counts.
 *
 * A bad row fails the call, with the details `index` and `column`. The detail `why` is `totals` if a side has too
 * many or too few pieces, as under other rules.
 *
 * # Safety
 * Unless NULL, `fields` is readable, each of its columns holds what UrRowFields says for `count` rows, and
 * `positions` and `moves` have their own room for `count` items.
 */
enum UrStatus ur_schema_read_rows(UrSchema schema,
                                  UrRules rules,
                                  const struct UrRowFields *fields,
                                  size_t count,
                                  UrPosition *positions,
                                  struct UrMove *moves);

/**
 * The keys of the metadata that a file of this dataset should have, sorted, with a space between them. They name
 * everything that decides the rows and their columns. More keys may be added.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
 * `length` is writable.
 */
enum UrStatus ur_dataset_metadata_keys(const struct UrDataset *dataset,
                                       UrSchema schema,
                                       char *buffer,
                                       size_t capacity,
                                       size_t *length);

/**
 * The value of one of ur_dataset_metadata_keys, as the text that a Parquet file holds.
 *
 * `seed` may contain NUL. If the seed is not UTF-8, `seed` has U+FFFD in it and `seed_bytes` lists its bytes.
 *
 * # Safety
 * Unless NULL, `dataset` is a live handle that no thread is changing, `key` ends in a NUL, `buffer` has room for
 * `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_dataset_metadata_value(const struct UrDataset *dataset,
                                        UrSchema schema,
                                        const char *key,
                                        char *buffer,
                                        size_t capacity,
                                        size_t *length);

/**
 * Makes a batch of rows for legal moves of positions, reading each move's `from`, `to` and `roll`.
 *
 * `utilities` and `ranks` may be NULL, which gives NaN and 0. A bad item fails the call, with the detail `index`.
 *
 * # Safety
 * Unless NULL, `positions`, `moves`, `utilities` and `ranks` hold `count` items, and `batch` is writable.
 * The caller owns `*batch` and frees it with `ur_row_batch_free`.
 */
enum UrStatus ur_row_batch_new(const UrPosition *positions,
                               const struct UrMove *moves,
                               const float *utilities,
                               const uint8_t *ranks,
                               size_t count,
                               struct UrRowBatch **batch);

/**
 * Frees a batch of rows.
 *
 * # Safety
 * Unless NULL, `batch` is a live handle that no other thread is using. It must not be used again.
 */
void ur_row_batch_free(struct UrRowBatch *batch);

/**
 * The number of rows.
 *
 * # Safety
 * Unless NULL, `batch` is a live handle that no thread is changing, and `length` is writable.
 */
enum UrStatus ur_row_batch_length(const struct UrRowBatch *batch, size_t *length);

/**
 * Each row's position and move.
 *
 * # Safety
 * Unless NULL, `batch` is a live handle that no thread is changing, and `positions` and `moves` have their own room
 * for `capacity` items.
 */
enum UrStatus ur_row_batch_moves(const struct UrRowBatch *batch,
                                 UrPosition *positions,
                                 struct UrMove *moves,
                                 size_t capacity);

/**
 * A column of the kind UR_COLUMN_INTEGER.
 *
 * # Safety
 * Unless NULL, `batch` is a live handle that no thread is changing, and `values` has its own room for `capacity`
 * items.
 */
enum UrStatus ur_row_batch_integers(const struct UrRowBatch *batch,
                                    UrSchema schema,
                                    int32_t column,
                                    int32_t *values,
                                    size_t capacity);

/**
 * A column of the kind UR_COLUMN_FLOAT. A utility is the number that its decimal text stands for.
 *
 * # Safety
 * Unless NULL, `batch` is a live handle that no thread is changing, and `values` has its own room for `capacity`
 * items.
 */
enum UrStatus ur_row_batch_floats(const struct UrRowBatch *batch,
                                  UrSchema schema,
                                  int32_t column,
                                  double *values,
                                  size_t capacity);

/**
 * A column of the kind UR_COLUMN_CATEGORY or UR_COLUMN_BOOLEAN.
 *
 * # Safety
 * Unless NULL, `batch` is a live handle that no thread is changing, and `values` has its own room for `capacity`
 * items.
 */
enum UrStatus ur_row_batch_codes(const struct UrRowBatch *batch,
                                 UrSchema schema,
                                 int32_t column,
                                 uint8_t *values,
                                 size_t capacity);

/**
 * A column of any kind as a CSV file spells it, laid out as an Arrow string array.
 *
 * The texts go end to end into `bytes`, without NULs, as a list does; UR_COLUMN_TEXT_MAX a row is always enough.
 * `offsets` needs room for one more than the rows, and gets where each text starts and where the last one ends.
 *
 * # Safety
 * Unless NULL, `batch` is a live handle that no thread is changing, `offsets` has its own room for `offsets_capacity`
 * items, `bytes` has its own room for `capacity` bytes, and `length` is writable.
 */
enum UrStatus ur_row_batch_texts(const struct UrRowBatch *batch,
                                 UrSchema schema,
                                 int32_t column,
                                 int64_t *offsets,
                                 size_t offsets_capacity,
                                 uint8_t *bytes,
                                 size_t capacity,
                                 size_t *length);

/* ====================================================================================================
 * 28. Networks, and training them
 * ==================================================================================================== */

/**
 * The input rows that a position switches on.
 */
#define UR_ACTIVE_ROWS 11

/**
 * A small quantised network that values the positions of one rule set.
 */
typedef struct UrNetwork UrNetwork;

/**
 * A source of labelled examples.
 */
typedef struct UrTeacher UrTeacher;

/**
 * The facts of a network.
 */
typedef struct UrNetworkInfo {
  /**
   * The rules that it plays.
   */
  UrRules rules;
  /**
   * 0 if its values are win chances. Otherwise they are utilities, from minus this for a loss to this for a win.
   */
  float win;
} UrNetworkInfo;

/**
 * The sizes of the network for one rule set.
 */
typedef struct UrNetworkShape {
  /**
   * The input rows.
   */
  uint32_t rows;
  /**
   * The simple facts that a row can show.
   */
  uint32_t traits;
  /**
   * The copies of the dense layers.
   */
  uint32_t buckets;
  /**
   * The width of the rows, and of the two dense layers.
   */
  uint32_t widths[3];
  /**
   * All the weights.
   */
  uint32_t weights;
} UrNetworkShape;

/**
 * A position's inputs.
 */
typedef struct UrFeatures {
  /**
   * The rows to sum.
   */
  uint16_t rows[UR_ACTIVE_ROWS];
  /**
   * Which copy of the dense layers values it.
   */
  uint16_t bucket;
} UrFeatures;

/**
 * The position after a move. The examples of one decision follow each other, best first.
 */
typedef struct UrExample {
  /**
   * The position to value. It is not won.
   */
  UrPosition position;
  /**
   * What the move is worth to the side that made it, from 0 (a loss) to 1 (a win).
   */
  float worth;
  /**
   * 1 if the move passed the turn, so that the position is worth 1 minus `worth` to its side to move.
   */
  uint16_t passes;
  /**
   * How many examples back the best move of the same decision is.
   */
  uint16_t rank;
} UrExample;

/**
 * The library's own network for finkel, masters or blitz; UR_UNSUPPORTED under other rules.
 *
 * # Safety
 * Unless NULL, `network` is writable.
 * The caller owns `*network` and frees it with `ur_network_free`.
 */
enum UrStatus ur_network_embedded(UrRules rules, struct UrNetwork **network);

/**
 * Reads a network file; UR_BAD_FILE if it is damaged or of another kind.
 *
 * # Safety
 * Unless NULL, `file` ends in a NUL and `network` is writable.
 * The caller owns `*network` and frees it with `ur_network_free`.
 */
enum UrStatus ur_network_open(const char *file, struct UrNetwork **network);

/**
 * Frees a network.
 *
 * # Safety
 * Unless NULL, `network` is a live handle that no other thread is using. It must not be used again.
 */
void ur_network_free(struct UrNetwork *network);

/**
 * Writes the network's file. A failure leaves whatever was there.
 *
 * # Safety
 * Unless NULL, `network` is a live handle and `file` ends in a NUL.
 */
enum UrStatus ur_network_save(const struct UrNetwork *network, const char *file);

/**
 * The network's rules and scale.
 *
 * # Safety
 * Unless NULL, `network` is a live handle and `info` is writable.
 */
enum UrStatus ur_network_info(const struct UrNetwork *network, struct UrNetworkInfo *info);

/**
 * Writes the value of each of `count` positions for its side to move, before that side rolls, on the calling thread.
 * A bad position has the detail `index`. After a failure `values` may be partly filled.
 *
 * # Safety
 * Unless NULL, `network` is a live handle, `positions` holds `count` items, and `values` has its own room for `count`
 * items.
 */
enum UrStatus ur_network_evaluate(const struct UrNetwork *network,
                                  const UrPosition *positions,
                                  size_t count,
                                  float *values);

/**
 * The sizes of the network for these rules.
 *
 * # Safety
 * Unless NULL, `shape` is writable.
 */
enum UrStatus ur_network_shape(UrRules rules, struct UrNetworkShape *shape);

/**
 * For each input row in turn, 1 or 0 for each simple fact: that a side has a piece on a square, or at least so many
 * in its hand, or at home. Rows learn faster when they share weights for these.
 *
 * # Safety
 * Unless NULL, `traits` has room for `capacity` items and `count` is writable.
 */
enum UrStatus ur_network_traits(UrRules rules, uint8_t *traits, size_t capacity, size_t *count);

/**
 * Writes the inputs of `count` positions of these rules, none of them won. A bad one has the detail `index`.
 *
 * # Safety
 * Unless NULL, `positions` holds `count` items and `features` has its own room for `count` items.
 */
enum UrStatus ur_network_features(UrRules rules,
                                  const UrPosition *positions,
                                  size_t count,
                                  struct UrFeatures *features);

/**
 * Quantises a trainer's weights. The sigmoid of the logit runs from a loss to a win; `win` is as in UrNetworkInfo.
 *
 * The order is: for each input row, its weights and what it adds to the logit; then for each bucket, the units
 * of both dense layers (each with its weights, its bias and its weight in the logit) and the logit's bias.
 *
 * # Safety
 * Unless NULL, `weights` holds `count` items and `network` is writable.
 * The caller owns `*network` and frees it with `ur_network_free`.
 */
enum UrStatus ur_network_from_weights(UrRules rules,
                                      float win,
                                      const float *weights,
                                      size_t count,
                                      struct UrNetwork **network);

/**
 * Makes examples from `count` legal moves, of which it reads `from`, `to` and `roll`, and their values.
 *
 * `scale` is UR_SCALE_WIN_CHANCE, or UR_SCALE_UTILITY for those of `expectimax:D`. Neighbours with the same position
 * and roll are one decision. `examples` has room for `count`; a move that wins gives none, so `*made` may be less.
 *
 * # Safety
 * Unless NULL, `positions`, `moves` and `values` hold `count` items, `examples` has its own room for `count` items,
 * and `made` is writable.
 */
enum UrStatus ur_examples_of_moves(const UrPosition *positions,
                                   const struct UrMove *moves,
                                   const float *values,
                                   size_t count,
                                   int32_t scale,
                                   struct UrExample *examples,
                                   size_t *made);

/**
 * What a win is worth to a network that learns from `expectimax:D` under these rules: 112 in finkel.
 *
 * # Safety
 * Unless NULL, `win` is writable.
 */
enum UrStatus ur_network_utility_win(UrRules rules, float *win);

/**
 * A teacher that labels with the table's win chances. It keeps the table, whose handle may then be freed.
 *
 * # Safety
 * Unless NULL, `table` is a live handle and `teacher` is writable.
 * The caller owns `*teacher` and frees it with `ur_teacher_free`.
 */
enum UrStatus ur_teacher_new_perfect(const struct UrTable *table, struct UrTeacher **teacher);

/**
 * A teacher that labels as `expectimax:depth` does. Unless a sweep is kept, it first makes one on the job's threads.
 *
 * # Safety
 * Unless NULL, `job` is a live handle that no thread is changing, and `teacher` is writable.
 * The caller owns `*teacher` and frees it with `ur_teacher_free`.
 */
enum UrStatus ur_teacher_new_expectimax(UrRules rules,
                                        int32_t depth,
                                        const struct UrJob *job,
                                        struct UrTeacher **teacher);

/**
 * Frees a teacher.
 *
 * # Safety
 * Unless NULL, `teacher` is a live handle that no other thread is using. It must not be used again.
 */
void ur_teacher_free(struct UrTeacher *teacher);

/**
 * Draws `count` examples, which depend on the seed alone, on the calling thread.
 *
 * The share `uniform` comes from uniformly drawn positions, and the rest from the teacher's games. A move that is
 * worth `close_call` less than the best is kept half as often as its equal; 0 keeps every move.
 *
 * # Safety
 * Unless NULL, `teacher` is a live handle, `seed_bytes` holds `seed_length` bytes, `job` is a live handle that no
 * thread is changing, and `examples` has its own room for `count` items.
 */
enum UrStatus ur_teacher_examples(const struct UrTeacher *teacher,
                                  const uint8_t *seed_bytes,
                                  size_t seed_length,
                                  float uniform,
                                  float close_call,
                                  const struct UrJob *job,
                                  struct UrExample *examples,
                                  size_t count);

#ifdef __cplusplus
}
#endif

#endif  /* ROYALUR_H */
