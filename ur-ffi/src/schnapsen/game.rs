//! Matches and lone deals, hidden cards included.

use libc::c_char;
use schnapsen_core::{BySeat, Card, Deal, Event, Game, Refusal, Seat, View};

use super::{
    failure,
    moves::{UrSchnapsenEvent, UrSchnapsenMove},
    nth, rules_of, seed_of,
    state::UrSchnapsenState,
    view::UrSchnapsenView,
};
use crate::{
    boundary::{
        Checked, borrow, borrow_mut, choice, free, guard, items, out, out_of_range, put_if_wanted, put_items, put_text,
    },
    error::{Failure, UrStatus},
};

#[derive(Clone)]
enum Play {
    Game(Game),
    Deal(Deal),
}

/// A match to seven game points, or a lone deal.
#[derive(Clone)]
pub struct UrSchnapsenGame {
    play: Play,
    events: Vec<Event>,
}

impl From<Game> for UrSchnapsenGame {
    fn from(game: Game) -> Self {
        Self { events: game.events(), play: Play::Game(game) }
    }
}

impl From<Deal> for UrSchnapsenGame {
    fn from(deal: Deal) -> Self {
        Self { events: deal.events(), play: Play::Deal(deal) }
    }
}

impl UrSchnapsenGame {
    fn deal(&self) -> &Deal {
        match &self.play {
            Play::Game(game) => game.deal(),
            Play::Deal(deal) => deal,
        }
    }

    fn whole_match(&self) -> Checked<&Game> {
        match &self.play {
            Play::Game(game) => Ok(game),
            Play::Deal(_) => Err(needs_a_match()),
        }
    }

    fn view(&self, seat: Seat) -> View {
        match &self.play {
            Play::Game(game) => game.view(seat),
            Play::Deal(deal) => deal.view(seat),
        }
    }

    fn history(&self) -> Vec<UrSchnapsenMove> {
        let moves = match &self.play {
            Play::Game(game) => game.history(),
            Play::Deal(deal) => deal.history(),
        };
        // Trumps change from deal to deal, so the marriages' values come from their events.
        let mut values = self.events.iter().map(|event| UrSchnapsenEvent::from(event).value).filter(|&value| value > 0);
        let moves = moves.iter().map(|&(seat, mv)| UrSchnapsenMove {
            value: mv.suit().and_then(|_| values.next()).unwrap_or(0),
            ..UrSchnapsenMove::new(seat, mv, self.deal().table().trump())
        });
        moves.collect()
    }
}

fn needs_a_match() -> Failure {
    Failure::new(UrStatus::UrUnsupported, "this needs a match, not a lone deal")
}

fn dealer_of(dealer: i32) -> Result<Seat, Refusal> {
    nth(&Seat::ALL, dealer).ok_or(Refusal::BadDeal)
}

/// Starts a match. `flags` is 0 or UR_SCHNAPSEN_NO_FINAL_CLAIM, and the seed is UR_SCHNAPSEN_SEED_BYTES long.
///
/// # Safety
/// Unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
/// The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_new(
    variant: i32,
    flags: u32,
    seed: *const u8,
    seed_length: usize,
    dealer: i32,
    game: *mut *mut UrSchnapsenGame,
) -> UrStatus {
    guard(|| {
        let rules = rules_of(variant, flags)?;
        // SAFETY: unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
        let (seed, game) = unsafe { (seed_of(seed, seed_length)?, out(game, "game")?) };
        game.put_new(Game::new(rules, seed, dealer_of(dealer)?).into())
    })
}

/// Starts a match from scores that an unfinished one can have: 1 to 7 in Schnapsen, and 0 to 6 in Sixty-Six. Others are
/// UR_BAD_ARGUMENT.
///
/// # Safety
/// Unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
/// The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_from_scores(
    variant: i32,
    flags: u32,
    seed: *const u8,
    seed_length: usize,
    dealer: i32,
    p1_score: i32,
    p2_score: i32,
    game: *mut *mut UrSchnapsenGame,
) -> UrStatus {
    guard(|| {
        let rules = rules_of(variant, flags)?;
        // SAFETY: unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
        let (seed, game) = unsafe { (seed_of(seed, seed_length)?, out(game, "game")?) };
        let made = Game::from_scores(rules, seed, dealer_of(dealer)?, BySeat([p1_score, p2_score]));
        game.put_new(made.map_err(|error| failure(error, UrStatus::UrBadArgument))?.into())
    })
}

/// Starts a lone deal, with the cards that a match on this seed has in its deal `number`, from 1.
///
/// # Safety
/// Unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
/// The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_new_deal(
    variant: i32,
    flags: u32,
    seed: *const u8,
    seed_length: usize,
    dealer: i32,
    number: u64,
    game: *mut *mut UrSchnapsenGame,
) -> UrStatus {
    guard(|| {
        let rules = rules_of(variant, flags)?;
        // SAFETY: unless NULL, `seed` holds `seed_length` bytes and `game` is writable.
        let (seed, game) = unsafe { (seed_of(seed, seed_length)?, out(game, "game")?) };
        game.put_new(Deal::new(rules, seed, number, dealer_of(dealer)?)?.into())
    })
}

/// Restores a match from the bytes of a record, up to 16 MB. UR_BAD_RECORD has the detail `line`.
///
/// # Safety
/// Unless NULL, `bytes` holds `length` bytes and `game` is writable.
/// The caller owns `*game` and frees it with `ur_schnapsen_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_from_record(
    bytes: *const u8,
    length: usize,
    game: *mut *mut UrSchnapsenGame,
) -> UrStatus {
    guard(|| {
        if length > ur_core::Record::LIMIT {
            return Err(Failure::new(UrStatus::UrTooLarge, "a record may be at most 16 MB"));
        }
        // SAFETY: unless NULL, `bytes` holds `length` bytes and `game` is writable.
        let (bytes, game) = unsafe { (items(bytes, length, "bytes")?, out(game, "game")?) };
        let made = Game::from_record(&ur_core::files::decode_text(bytes));
        game.put_new(made.map_err(|error| failure(error, UrStatus::UrBadRecord))?.into())
    })
}

/// A match as a record. It holds the seed, so it gives away every card. UR_UNSUPPORTED for a lone deal.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_to_record(
    game: *const UrSchnapsenGame,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(game, "game")?.whole_match()?.to_record(), buffer, capacity, length) })
}

/// Copies a game.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `copy` is writable.
/// The caller owns `*copy` and frees it with `ur_schnapsen_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_clone(
    game: *const UrSchnapsenGame,
    copy: *mut *mut UrSchnapsenGame,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle and `copy` is writable.
    guard(|| unsafe { out(copy, "copy")?.put_new(borrow(game, "game")?.clone()) })
}

/// Copies deal `number` of a match, as far as it has been played, as a lone deal.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `deal` is writable.
/// The caller owns `*deal` and frees it with `ur_schnapsen_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_deal(
    game: *const UrSchnapsenGame,
    number: u64,
    deal: *mut *mut UrSchnapsenGame,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle and `deal` is writable.
        let (game, deal) = unsafe { (borrow(game, "game")?, out(deal, "deal")?) };
        let found = game.whole_match()?.deal_numbered(number);
        deal.put_new(found.ok_or_else(|| out_of_range("the deal's number", number))?.into())
    })
}

/// Frees a game.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_free(game: *mut UrSchnapsenGame) {
    // SAFETY: unless NULL, `game` is a live handle in its last use.
    unsafe { free(game) }
}

/// What both seats can see.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `state` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_state(
    game: *const UrSchnapsenGame,
    state: *mut UrSchnapsenState,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle and `state` is writable.
    guard(|| unsafe { out(state, "state")?.put((&borrow(game, "game")?.view(Seat::P1)).into()) })
}

/// What a seat can see now. The view does not change with the game, and may outlive it.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `view` is writable.
/// The caller owns `*view` and frees it with `ur_schnapsen_view_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_view(
    game: *const UrSchnapsenGame,
    seat: i32,
    view: *mut *mut UrSchnapsenView,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle and `view` is writable.
        let (view, game) = unsafe { (out(view, "view")?, borrow(game, "game")?) };
        view.put_new(UrSchnapsenView(game.view(choice(&Seat::ALL, seat, "seat")?)))
    })
}

/// The bytes of the seed.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_seed(
    game: *const UrSchnapsenGame,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `bytes` has room for `capacity` bytes, and `count` is writable.
    guard(|| unsafe { put_items(borrow(game, "game")?.deal().seed().0, bytes, capacity, count) })
}

/// The face-down cards, the next to be drawn first.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `cards` has room for `capacity` items, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_talon(
    game: *const UrSchnapsenGame,
    cards: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `cards` has room for `capacity` items, and `count` is writable.
    guard(|| unsafe {
        put_items(borrow(game, "game")?.deal().talon().map(Card::id).collect::<Vec<_>>(), cards, capacity, count)
    })
}

/// Every move so far.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `moves` has room for `capacity` items, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_history(
    game: *const UrSchnapsenGame,
    moves: *mut UrSchnapsenMove,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `moves` has room for `capacity` items, and `count` is writable.
    guard(|| unsafe { put_items(borrow(game, "game")?.history(), moves, capacity, count) })
}

/// Makes a move, or leaves the game as it was. A field out of range is refused like any other wrong move. When a deal
/// of a match ends, the next is dealt. `first_event`, which may be NULL, gets the index of the move's first event.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using, and `first_event` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_play(
    game: *mut UrSchnapsenGame,
    mv: UrSchnapsenMove,
    first_event: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle in no other use.
        let game = unsafe { borrow_mut(game, "game") }?;
        let first = game.events.len();
        game.events.extend(match &mut game.play {
            Play::Game(game) => game.attempt(mv.attempt())?,
            Play::Deal(deal) => deal.attempt(mv.attempt())?,
        });
        // SAFETY: unless NULL, `first_event` is writable.
        unsafe { put_if_wanted(first_event, first) }
    })
}

/// Gives up the match for a seat, in or out of turn, which adds the event UR_SCHNAPSEN_GAME_END. The scores stay as they
/// are, and the deal has no result. UR_UNSUPPORTED for a lone deal.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_resign(game: *mut UrSchnapsenGame, loser: i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle in no other use.
        let UrSchnapsenGame { play, events } = unsafe { borrow_mut(game, "game") }?;
        let Play::Game(game) = play else { return Err(needs_a_match()) };
        events.push(game.resign(choice(&Seat::ALL, loser, "loser")?)?);
        Ok(())
    })
}

/// Takes back a resignation, or else the last move, with its events. `changed`, which may be NULL, gets 0 if there is
/// neither, and else 1. UR_UNSUPPORTED for a lone deal.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no other thread is using, and `changed` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_undo(game: *mut UrSchnapsenGame, changed: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle in no other use.
        let UrSchnapsenGame { play, events } = unsafe { borrow_mut(game, "game") }?;
        let Play::Game(game) = play else { return Err(needs_a_match()) };
        let has_changed = game.undo();
        *events = game.events();
        // SAFETY: unless NULL, `changed` is writable.
        unsafe { put_if_wanted(changed, has_changed.into()) }
    })
}

/// The game's events from index `first` on. One move causes at most five.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `events` has room for `capacity` items, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_events(
    game: *const UrSchnapsenGame,
    first: usize,
    events: *mut UrSchnapsenEvent,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle.
        let game = unsafe { borrow(game, "game") }?;
        let wanted = game.events.get(first..).ok_or_else(|| out_of_range("first", first))?;
        // SAFETY: unless NULL, `events` has room for `capacity` items and `count` is writable.
        unsafe { put_items(wanted.iter().map(Into::into), events, capacity, count) }
    })
}

/// The event at `index` in words, such as `p1 leads AS`.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_game_event_text(
    game: *const UrSchnapsenGame,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle.
        let game = unsafe { borrow(game, "game") }?;
        let event = game.events.get(index).ok_or_else(|| out_of_range("index", index))?;
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&event.to_string(), buffer, capacity, length) }
    })
}
