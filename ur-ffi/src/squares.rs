//! Sides, squares and routes.

use libc::c_char;
use ur_core::{Place, Route, Side, Square};

use crate::{
    boundary::{Checked, choice, guard, narrow, out, out_of_range, put_text, text},
    error::UrStatus,
};

/// The side of row 1.
pub const UR_LIGHT: i32 = 0;
/// The side of row 3.
pub const UR_DARK: i32 = 1;
/// No side, roll, place or index.
pub const UR_NONE: i32 = -1;
/// The route of 14 squares.
pub const UR_ROUTE_SHORT: i32 = 0;
/// The route of 16 squares.
pub const UR_ROUTE_LONG: i32 = 1;
/// The number of squares. They are the places 0 to 19: a1 b1 c1 d1 g1 h1, a2 to h2, a3 b3 c3 d3 g3 h3.
pub const UR_SQUARES: usize = 20;
/// The number of rows, 1 to 3.
pub const UR_ROWS: usize = 3;
/// The number of files, a to h.
pub const UR_FILES: usize = 8;
/// The place of pieces that wait to enter.
pub const UR_HAND: i32 = 20;
/// The place of pieces that have finished.
pub const UR_HOME: i32 = 21;

/// Where a square is, and what it is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSquareInfo {
    /// 0 for file a, up to 7.
    pub file: u8,
    /// 0 for row 1, up to 2.
    pub row: u8,
    /// 1 for a rosette.
    pub rosette: u8,
    /// For each route, 1 if both sides pass the square.
    pub shared: [u8; 2],
}

pub(crate) fn side_of(side: impl Into<i64>) -> Checked<Side> {
    choice(&Side::ALL, side, "side")
}

/// A side that may be UR_NONE.
pub(crate) fn optional_side_of(side: i32) -> Checked<Option<Side>> {
    (side != UR_NONE).then(|| side_of(side)).transpose()
}

pub(crate) fn side_number(side: Option<Side>) -> i8 {
    side.map_or(UR_NONE as i8, |side| side as i8)
}

pub(crate) fn place_of(place: impl Into<i32>) -> Checked<Place> {
    match place.into() {
        UR_HAND => Ok(Place::Hand),
        UR_HOME => Ok(Place::Home),
        square => choice(&Square::ALL, square, "place").map(Place::Square),
    }
}

pub(crate) fn place_number(place: Place) -> u8 {
    match place {
        Place::Hand => UR_HAND as u8,
        Place::Square(square) => square.index() as u8,
        Place::Home => UR_HOME as u8,
    }
}

fn optional_place_number(place: Option<Place>) -> i32 {
    place.map_or(UR_NONE, |place| place_number(place).into())
}

/// The square on a file (0 to 7) and a row (0 to 2), or UR_NONE in the gap.
///
/// # Safety
/// Unless NULL, `square` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_square_at(file: i32, row: i32, square: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `square` is writable.
        let square = unsafe { out(square, "square") }?;
        let found = Square::new(choice(&[0, 1, 2, 3, 4, 5, 6, 7], file, "file")?, choice(&[0, 1, 2], row, "row")?);
        square.put(optional_place_number(found.map(Place::Square)))
    })
}

/// The facts of a square.
///
/// # Safety
/// Unless NULL, `info` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_square_info(square: i32, info: *mut UrSquareInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `info` is writable.
        let info = unsafe { out(info, "info") }?;
        let square = choice(&Square::ALL, square, "square")?;
        let shared = Route::ALL.map(|route| route.is_shared(square).into());
        info.put(UrSquareInfo { file: square.file(), row: square.row(), rosette: square.is_rosette().into(), shared })
    })
}

/// The place called `hand`, `home` or, in lower case, like `d2`.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL and `place` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_place_parse(name: *const c_char, place: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL and `place` is writable.
        let (name, place) = unsafe { (text(name, "name")?, out(place, "place")?) };
        let found = Place::named(name).ok_or_else(|| out_of_range("a place", format_args!("{name:.60?}")))?;
        place.put(place_number(found).into())
    })
}

/// The name of a place.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_place_format(
    place: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(place_of(place)?.name(), buffer, capacity, length) })
}

/// The route called `name`, as in the text of rules: `short` or `long`.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL and `route` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_route_parse(name: *const c_char, route: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL and `route` is writable.
        let (name, route) = unsafe { (text(name, "name")?, out(route, "route")?) };
        let found = Route::ALL.into_iter().find(|known| known.name() == name);
        route.put(found.ok_or_else(|| out_of_range("a route", format_args!("{name:.60?}")))? as i32)
    })
}

/// The name of a route.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_route_format(
    route: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(choice(&Route::ALL, route, "route")?.name(), buffer, capacity, length) })
}

/// Where a side is at a step of a route: the hand at 0, and home one past the route's length.
///
/// # Safety
/// Unless NULL, `place` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_route_place(route: i32, side: i32, step: i32, place: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `place` is writable.
        let place = unsafe { out(place, "place") }?;
        let found = choice(&Route::ALL, route, "route")?.place(side_of(side)?, narrow(step, "step")?);
        place.put(place_number(found.ok_or_else(|| out_of_range("step", step))?).into())
    })
}

/// The step at which a side comes to a place on a route, or UR_NONE if it never does.
///
/// # Safety
/// Unless NULL, `step` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_route_step(route: i32, side: i32, place: i32, step: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `step` is writable.
        let step = unsafe { out(step, "step") }?;
        let found = choice(&Route::ALL, route, "route")?.step(side_of(side)?, place_of(place)?);
        step.put(found.map_or(UR_NONE, i32::from))
    })
}
