//! The board as text and as SVG.

use libc::c_char;
use ur_core::{
    Position,
    draw::{Arrow, ArrowStyle, Picture, Scheme, TextStyle},
};

use crate::{
    board::UrBoard,
    boundary::{Checked, borrow, borrow_mut, choice, free, guard, out, put_text, text},
    dice::UrCast,
    error::UrStatus,
    game::UrGame,
    moves::UrMove,
    position::UrPosition,
    rules::{UrRules, rules_of},
    squares::side_of,
};

/// Plain ASCII text. The next two flags may be added to it.
pub const UR_TEXT_ASCII: i32 = 0;
/// Text with Unicode lines and symbols.
pub const UR_TEXT_UNICODE: i32 = 1;
/// Text with a terminal's colour codes.
pub const UR_TEXT_COLOUR: i32 = 2;
/// The arrow of the best move.
pub const UR_ARROW_BEST: i32 = 0;
/// The arrow of the move that was played.
pub const UR_ARROW_PLAYED: i32 = 1;
/// The arrow of any other move.
pub const UR_ARROW_OTHER: i32 = 2;

/// Colours for a light page.
pub const UR_SCHEME_LIGHT: i32 = 0;
/// Colours for a dark page.
pub const UR_SCHEME_DARK: i32 = 1;
/// Either, by the CSS `color-scheme` around the picture. Only browsers understand it.
pub const UR_SCHEME_AUTO: i32 = 2;

/// What to draw: a board, and whatever is marked on it.
pub struct UrPicture(Picture);

impl UrPicture {
    fn change(&mut self, change: impl FnOnce(Picture) -> Picture) -> Checked<()> {
        self.try_change(|picture| Ok(change(picture)))
    }

    fn try_change(&mut self, change: impl FnOnce(Picture) -> Checked<Picture>) -> Checked<()> {
        self.0 = change(self.0.clone())?;
        Ok(())
    }
}

pub(crate) fn text_style_of(flags: i32) -> Checked<TextStyle> {
    let [ascii, unicode] = [TextStyle::ASCII, TextStyle::UNICODE];
    choice(&[ascii, unicode, ascii.with_colour(true), unicode.with_colour(true)], flags, "flags")
}

/// Makes a picture of a position.
///
/// # Safety
/// Unless NULL, `picture` is writable.
/// The caller owns `*picture` and frees it with `ur_picture_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_new(position: UrPosition, picture: *mut *mut UrPicture) -> UrStatus {
    // SAFETY: unless NULL, `picture` is writable.
    guard(|| unsafe { out(picture, "picture")?.put_new(UrPicture(Picture::of(Position::from_code(position)?))) })
}

/// Makes a picture of a game as it stands: its last move, and the roll that waits or else how it ended.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `picture` is writable.
/// The caller owns `*picture` and frees it with `ur_picture_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_from_game(game: *const UrGame, picture: *mut *mut UrPicture) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle and `picture` is writable.
    guard(|| unsafe { out(picture, "picture")?.put_new(UrPicture(Picture::of_game(&borrow(game, "game")?.0))) })
}

/// Makes a picture of a game as it stood after so many plies, with the roll that came next.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, and `picture` is writable.
/// The caller owns `*picture` and frees it with `ur_picture_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_from_game_at(
    game: *const UrGame,
    ply: u64,
    picture: *mut *mut UrPicture,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle and `picture` is writable.
    guard(|| unsafe {
        out(picture, "picture")?.put_new(UrPicture(Picture::of_game_at(&borrow(game, "game")?.0, ply)?))
    })
}

/// Makes a picture of any board, on the route of these rules.
///
/// # Safety
/// Unless NULL, `board` is readable and `picture` is writable.
/// The caller owns `*picture` and frees it with `ur_picture_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_from_board(
    rules: UrRules,
    board: *const UrBoard,
    picture: *mut *mut UrPicture,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and `picture` is writable.
        let (picture, board) = unsafe { (out(picture, "picture")?, borrow(board, "board")?) };
        picture.put_new(UrPicture(Picture::new(board.checked()?, rules_of(rules)?.route())))
    })
}

/// Frees a picture.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_free(picture: *mut UrPicture) {
    // SAFETY: unless NULL, `picture` is a live handle in its last use.
    unsafe { free(picture) }
}

/// Shows the roll that waits to be played, and the dice if their faces are known.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_set_cast(picture: *mut UrPicture, cast: UrCast) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `picture` is a live handle in no other use.
        let picture = unsafe { borrow_mut(picture, "picture") }?;
        let cast = cast.checked()?;
        picture.change(|picture| picture.with_roll(cast.roll, cast.throw))
    })
}

/// Replaces the words that say whose turn it is.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using, and `caption` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_set_caption(picture: *mut UrPicture, caption: *const c_char) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `picture` is a live handle in no other use and `caption` ends in a NUL.
        let (caption, picture) = unsafe { (text(caption, "caption")?, borrow_mut(picture, "picture")?) };
        picture.change(|picture| picture.with_caption(caption))
    })
}

/// Marks a move that brought this board about. It also reads the move's `side`.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_add_last_move(picture: *mut UrPicture, move_: UrMove) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `picture` is a live handle in no other use.
        let picture = unsafe { borrow_mut(picture, "picture") }?;
        let side = side_of(move_.side)?;
        let name = move_.name()?;
        picture.change(|picture| picture.with_last_move(side, name))
    })
}

/// Adds an arrow, in one of the UR_ARROW_ styles, for a move of the side to move. `label` may be empty.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using, and `label` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_add_arrow(
    picture: *mut UrPicture,
    move_: UrMove,
    style: i32,
    label: *const c_char,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `picture` is a live handle in no other use and `label` ends in a NUL.
        let (label, picture) = unsafe { (text(label, "label")?, borrow_mut(picture, "picture")?) };
        let style = choice(&[ArrowStyle::Best, ArrowStyle::Played, ArrowStyle::Other], style, "style")?;
        let arrow = Arrow::new(move_.name()?, style).with_label(label);
        picture.change(|picture| picture.with_arrow(arrow))
    })
}

/// Puts this side's own row at the bottom.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_set_seen_by(picture: *mut UrPicture, side: i32) -> UrStatus {
    // SAFETY: unless NULL, `picture` is a live handle in no other use.
    guard(|| unsafe { borrow_mut(picture, "picture") }?.try_change(|picture| Ok(picture.seen_by(side_of(side)?))))
}

/// Colours the SVG by one of the UR_SCHEME_ values.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_set_scheme(picture: *mut UrPicture, scheme: i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `picture` is a live handle in no other use.
        unsafe { borrow_mut(picture, "picture") }?
            .try_change(|picture| Ok(picture.with_scheme(choice(&Scheme::ALL, scheme, "scheme")?)))
    })
}

/// Names the SVG's places (`data-place`) and pieces (`data-piece`, `data-at`), and describes the board in words.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_add_names(picture: *mut UrPicture) -> UrStatus {
    // SAFETY: unless NULL, `picture` is a live handle in no other use.
    guard(|| unsafe { borrow_mut(picture, "picture") }?.try_change(|picture| Ok(picture.with_names())))
}

/// Rings a move to click in the SVG, in a group whose `data-move` is its wire form.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_add_choice(picture: *mut UrPicture, move_: UrMove) -> UrStatus {
    // SAFETY: unless NULL, `picture` is a live handle in no other use.
    guard(|| unsafe { borrow_mut(picture, "picture") }?.try_change(|picture| Ok(picture.with_choice(move_.name()?))))
}

/// Has the piece of the last move travel its route when the SVG appears.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_add_motion(picture: *mut UrPicture) -> UrStatus {
    // SAFETY: unless NULL, `picture` is a live handle in no other use.
    guard(|| unsafe { borrow_mut(picture, "picture") }?.try_change(|picture| Ok(picture.with_motion())))
}

/// The picture as lines of text, in the style of the UR_TEXT_ flags.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_text(
    picture: *const UrPicture,
    flags: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `picture` is a live handle, `buffer` has room for `capacity` bytes, and `length` is
    // writable.
    guard(|| unsafe {
        put_text(&borrow(picture, "picture")?.0.to_text(text_style_of(flags)?), buffer, capacity, length)
    })
}

/// The picture as one `<svg>` element, of which a page may hold many.
///
/// # Safety
/// Unless NULL, `picture` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_picture_svg(
    picture: *const UrPicture,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `picture` is a live handle, `buffer` has room for `capacity` bytes, and `length` is
    // writable.
    guard(|| unsafe { put_text(&borrow(picture, "picture")?.0.to_svg(), buffer, capacity, length) })
}
