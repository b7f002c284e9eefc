//! Games.

use libc::c_char;
use ur_core::{Cast, Dice, Game, GameFormat, Position, Seed, Turn};

use crate::{
    board::UrOutcome,
    boundary::{
        Checked, borrow, borrow_mut, choice, free, guard, items, out, path, put_if_wanted, put_items, put_text, seed,
        text,
    },
    dice::UrCast,
    error::UrStatus,
    moves::UrMove,
    position::UrPosition,
    rules::{UrRules, rules_of},
    squares::{side_number, side_of},
};

/// A saved game's format: our own record.
pub const UR_GAME_FORMAT_RECORD: i32 = 0;
/// A saved game's format: version 2 of RoyalUr.net's JSON.
pub const UR_GAME_FORMAT_JSON: i32 = 1;

/// The most bytes that a saved game may have.
pub const UR_SAVED_GAME_MAX: usize = 16777216;

const _: () = assert!(UR_SAVED_GAME_MAX == ur_core::Record::LIMIT);

/// A game. Between calls an unfinished one has a roll with at least one legal move, unless its given rolls
/// have run out: lost turns are logged and passed by themselves.
pub struct UrGame(pub(crate) Game);

/// Where a game stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrGameState {
    /// The position now.
    pub position: UrPosition,
    /// The position before the first turn.
    pub start: UrPosition,
    /// The moves and lost turns so far.
    pub ply: u32,
    /// The throws so far, the opening and the current one included.
    pub throws: u32,
    /// The side to move, or UR_NONE once the game is over.
    pub side: i8,
    /// The roll waiting to be played.
    pub cast: UrCast,
    /// Whether and how the game has ended.
    pub outcome: UrOutcome,
}

/// One ply of a game.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrTurn {
    /// The position before it; 0 in a record, which has not been played.
    pub position: UrPosition,
    /// The move, unless the turn was lost. In a record only `from` and `to` are known.
    pub played: UrMove,
    /// What was rolled.
    pub cast: UrCast,
    /// Who rolled.
    pub side: u8,
    /// 1 if the roll had no move.
    pub lost: u8,
}

impl From<&Turn> for UrTurn {
    fn from(turn: &Turn) -> Self {
        Self {
            position: turn.position.code(),
            played: turn.played.map(UrMove::from).unwrap_or_default(),
            cast: turn.cast.into(),
            side: turn.position.side() as u8,
            lost: turn.played.is_none().into(),
        }
    }
}

/// Makes a game from the start, with a seed of 1 to UR_SEED_MAX bytes. The sides throw to see who moves first.
///
/// # Safety
/// Unless NULL, `seed_bytes` holds `seed_length` bytes and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_new(
    rules: UrRules,
    seed_bytes: *const u8,
    seed_length: usize,
    game: *mut *mut UrGame,
) -> UrStatus {
    // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `game` is writable.
    guard(|| unsafe { out(game, "game")?.put_new(UrGame(Game::new(rules_of(rules)?, seed(seed_bytes, seed_length)?))) })
}

/// Makes a seeded game in which the position's side moves first.
///
/// # Safety
/// Unless NULL, `seed_bytes` holds `seed_length` bytes and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_from_position(
    position: UrPosition,
    seed_bytes: *const u8,
    seed_length: usize,
    game: *mut *mut UrGame,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `game` is writable.
        let (seed, game) = unsafe { (seed(seed_bytes, seed_length)?, out(game, "game")?) };
        let dice = Dice::Seeded(seed);
        game.put_new(UrGame(Game::from_position(Position::from_code(position)?, dice)?))
    })
}

/// Makes a game whose rolls are given, one for each ply. There may be none yet: see ur_game_add_roll.
/// A roll that the dice cannot give is UR_BAD_ARGUMENT, with the detail `index`.
///
/// # Safety
/// Unless NULL, `casts` holds `count` items and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_new_with_rolls(
    position: UrPosition,
    casts: *const UrCast,
    count: usize,
    game: *mut *mut UrGame,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `casts` holds `count` items and `game` is writable.
        let (casts, game) = unsafe { (items(casts, count, "casts")?, out(game, "game")?) };
        let casts = casts.iter().map(|cast| cast.checked()).collect::<Checked<_>>()?;
        game.put_new(UrGame(Game::from_position(Position::from_code(position)?, Dice::Given(casts))?))
    })
}

/// Like ur_game_new_with_rolls, for restoring what was stored: it takes any roll from 0 to 4, even one that the dice
/// cannot give.
///
/// # Safety
/// Unless NULL, `casts` holds `count` items and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_new_scripted(
    position: UrPosition,
    casts: *const UrCast,
    count: usize,
    game: *mut *mut UrGame,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `casts` holds `count` items and `game` is writable.
        let (casts, game) = unsafe { (items(casts, count, "casts")?, out(game, "game")?) };
        let casts = casts.iter().map(|cast| cast.checked()).collect::<Checked<_>>()?;
        game.put_new(UrGame(Game::scripted(Position::from_code(position)?, casts)?))
    })
}

/// Replays a saved game as people really save it: with any line ends, a byte-order mark, UTF-16, blank lines,
/// stray spaces, any letter case or moves in display form. It may be at most UR_SAVED_GAME_MAX bytes.
///
/// # Safety
/// Unless NULL, `bytes` holds `length` bytes and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_from_bytes(bytes: *const u8, length: usize, game: *mut *mut UrGame) -> UrStatus {
    // SAFETY: unless NULL, `bytes` holds `length` bytes and `game` is writable.
    guard(|| unsafe { out(game, "game")?.put_new(UrGame(Game::from_bytes(items(bytes, length, "bytes")?)?)) })
}

/// Reads a file as ur_game_from_bytes does.
///
/// # Safety
/// Unless NULL, `file` ends in a NUL and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_load(file: *const c_char, game: *mut *mut UrGame) -> UrStatus {
    // SAFETY: unless NULL, `file` ends in a NUL and `game` is writable.
    guard(|| unsafe { out(game, "game")?.put_new(UrGame(Game::load(path(file)?)?)) })
}

/// Makes an independent copy.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `copy` is writable.
/// The caller owns `*copy` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_clone(game: *const UrGame, copy: *mut *mut UrGame) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle and `copy` is writable.
    guard(|| unsafe { out(copy, "copy")?.put_new(UrGame(borrow(game, "game")?.0.clone())) })
}

/// Frees a game.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_free(game: *mut UrGame) {
    // SAFETY: unless NULL, `game` is a live handle in its last use.
    unsafe { free(game) }
}

/// Where the game stands.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `state` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_state(game: *const UrGame, state: *mut UrGameState) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle and `state` is writable.
        let (game, state) = unsafe { (&borrow(game, "game")?.0, out(state, "state")?) };
        state.put(UrGameState {
            position: game.position().code(),
            start: game.start().code(),
            ply: game.ply() as u32,
            throws: game.throws() as u32,
            side: side_number(game.side()),
            cast: UrCast::or_none(game.cast()),
            outcome: game.outcome().into(),
        })
    })
}

/// The moves that can be played now: at most UR_MOVES_MAX, hand first and then by rising step.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `moves` has room for `capacity` items, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_moves(
    game: *const UrGame,
    moves: *mut UrMove,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `moves` has room for `capacity` items, and `count` is writable.
    guard(|| unsafe { put_items(borrow(game, "game")?.0.legal_moves().map(UrMove::from), moves, capacity, count) })
}

/// The plies from number `from_ply` on, counted from 0.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `turns` has room for `capacity` items, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_turns(
    game: *const UrGame,
    from_ply: usize,
    turns: *mut UrTurn,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `turns` has room for `capacity` items, and `count` is writable.
    guard(|| unsafe {
        put_items(borrow(game, "game")?.0.turns().iter().skip(from_ply).map(UrTurn::from), turns, capacity, count)
    })
}

/// The throws that decided who starts, light's and dark's in turn; none if that was given.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `casts` has room for `capacity` items, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_opening(
    game: *const UrGame,
    casts: *mut UrCast,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle.
        let game = &unsafe { borrow(game, "game") }?.0;
        let opening = game.opening().iter().map(|throw| UrCast::from(Cast::of(*throw, game.rules())));
        // SAFETY: unless NULL, `casts` has room for `capacity` items and `count` is writable.
        unsafe { put_items(opening, casts, capacity, count) }
    })
}

/// The bytes of the seed; none if the rolls are given.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_seed(
    game: *const UrGame,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle.
        let game = &unsafe { borrow(game, "game") }?.0;
        let seed = game.seed().map(Seed::as_bytes).unwrap_or_default();
        // SAFETY: unless NULL, `bytes` has room for `capacity` bytes and `count` is writable.
        unsafe { put_items(seed.iter().copied(), bytes, capacity, count) }
    })
}

/// All the given rolls, used or not; none if the game has a seed.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `casts` has room for `capacity` items, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_given_rolls(
    game: *const UrGame,
    casts: *mut UrCast,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle.
        let game = &unsafe { borrow(game, "game") }?.0;
        let given = match game.dice() {
            Dice::Given(given) => &given[..],
            _ => &[],
        };
        // SAFETY: unless NULL, `casts` has room for `capacity` items and `count` is writable.
        unsafe { put_items(given.iter().map(|cast| (*cast).into()), casts, capacity, count) }
    })
}

/// Plays a move and rolls for the next. A refusal changes nothing. `played`, which may be NULL, gets the whole move.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using, and `played` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_play(game: *mut UrGame, move_: UrMove, played: *mut UrMove) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle in no other use and `played` is writable.
    guard(|| unsafe { put_if_wanted(played, borrow_mut(game, "game")?.0.play(move_.name()?)?.into()) })
}

/// Like ur_game_play, for a move in wire form such as `hand-b1`.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using, `wire` ends in a NUL, and `played` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_play_text(game: *mut UrGame, wire: *const c_char, played: *mut UrMove) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle in no other use, `wire` ends in a NUL, and `played` is writable.
    guard(|| unsafe { put_if_wanted(played, borrow_mut(game, "game")?.0.play_text(text(wire, "wire")?)?.into()) })
}

/// Takes back a resignation, or else returns to the last choice, with the same roll.
/// `changed`, which may be NULL, gets 0 if there was nothing to take back, else 1.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using, and `changed` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_undo(game: *mut UrGame, changed: *mut i32) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle in no other use and `changed` is writable.
    guard(|| unsafe { put_if_wanted(changed, borrow_mut(game, "game")?.0.undo().into()) })
}

/// Ends the game as a loss for `loser`.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_resign(game: *mut UrGame, loser: i32) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle in no other use.
    guard(|| unsafe { Ok(borrow_mut(game, "game")?.0.resign(side_of(loser)?)?) })
}

/// Adds a roll to a game whose rolls are given, as when playing on a real board. One that the dice cannot give is
/// UR_BAD_ARGUMENT.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_add_roll(game: *mut UrGame, cast: UrCast) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle in no other use.
    guard(|| unsafe { Ok(borrow_mut(game, "game")?.0.add_roll(cast.checked()?)?) })
}

/// Withdraws the last given roll, unless a move was played with it. `changed` is as for ur_game_undo.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using, and `changed` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_withdraw_roll(game: *mut UrGame, changed: *mut i32) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle in no other use and `changed` is writable.
    guard(|| unsafe { put_if_wanted(changed, borrow_mut(game, "game")?.0.withdraw_roll().into()) })
}

/// The game as record text.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_to_record(
    game: *const UrGame,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(game, "game")?.0.to_record().to_string(), buffer, capacity, length) })
}

/// Writes that text to a file. A failure leaves an existing file as it was.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `file` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_save(game: *const UrGame, file: *const c_char) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle and `file` ends in a NUL.
    guard(|| unsafe { Ok(borrow(game, "game")?.0.save(path(file)?)?) })
}

/// Writes the game to a file as UR_GAME_FORMAT_RECORD or UR_GAME_FORMAT_JSON. A failure leaves an existing file as it
/// was.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `file` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_save_as(game: *const UrGame, file: *const c_char, format: i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle and `file` ends in a NUL.
        let (game, file) = unsafe { (borrow(game, "game")?, path(file)?) };
        Ok(game.0.save_as(file, choice(&[GameFormat::Record, GameFormat::Json], format, "format")?)?)
    })
}

/// The format that a file's name implies: UR_GAME_FORMAT_JSON if it ends in `.json`, in any letter case, and otherwise
/// UR_GAME_FORMAT_RECORD. The file need not exist.
///
/// # Safety
/// Unless NULL, `file` ends in a NUL and `format` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_format_of_path(file: *const c_char, format: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `file` ends in a NUL and `format` is writable.
        let (file, format) = unsafe { (path(file)?, out(format, "format")?) };
        let is_json = GameFormat::of_path(file) == GameFormat::Json;
        format.put(if is_json { UR_GAME_FORMAT_JSON } else { UR_GAME_FORMAT_RECORD })
    })
}
