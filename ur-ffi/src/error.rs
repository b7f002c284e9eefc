//! Statuses, and each thread's last failure.

use std::{cell::RefCell, ffi::CStr, io};

use libc::{c_char, c_int};
use ur_core::{Detail, Error, ErrorKind, Refusal};

use crate::boundary::{Checked, guard, out, out_of_range, put_text, text};

/// What a call did. The numbers are fixed; later releases may add more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UrStatus {
    /// It succeeded.
    UrOk = 0,
    /// The game is won, drawn or resigned.
    UrGameOver = 1,
    /// The given rolls have run out.
    UrNoRoll = 2,
    /// The text is not a move. Details: `text`, `why`.
    UrBadMove = 3,
    /// The hand or the origin is empty. Details, from here to UR_OVERSHOOT: `from`, `to`, `roll`.
    UrNoPiece = 4,
    /// An enemy stands on the origin.
    UrNotYourPiece = 5,
    /// The roll does not reach the target exactly.
    UrWrongDistance = 6,
    /// The mover's own piece stands on the target.
    UrOwnPiece = 7,
    /// A protected enemy stands on the target.
    UrSafeRosette = 8,
    /// The roll passes home.
    UrOvershoot = 9,
    /// A record is malformed (details `line`, `why`) or contradicts the game (`ply`, `why`).
    UrBadRecord = 10,
    /// A pointer that the call needs is NULL.
    UrNullArgument = 20,
    /// A value is outside what the call accepts.
    UrBadArgument = 21,
    /// Text is not UTF-8.
    UrBadUtf8 = 22,
    /// The output did not fit.
    UrShortBuffer = 23,
    /// A position is malformed (detail `code`, 1 to 10) or impossible under its rules (`why`).
    UrBadPosition = 24,
    /// A rule set, field or value is unknown. Details: `field`, `value`.
    UrBadRules = 25,
    /// A player or one of its options is unknown.
    UrBadPlayer = 26,
    /// A file is damaged, or of another kind.
    UrBadFile = 27,
    /// A table, network or player does not serve these rules or this request.
    UrUnsupported = 28,
    /// The system refused to read or write. Details: `path`, and `errno` where there is one.
    UrIo = 29,
    /// Input is beyond a documented limit.
    UrTooLarge = 30,
    /// The job needs more memory than is free.
    UrOutOfMemory = 31,
    /// The progress callback stopped the job.
    UrCancelled = 32,
    /// The caller's evaluator failed, or gave a value that is not finite.
    UrEvaluatorFailed = 33,
    /// A bug in the library.
    UrInternal = 34,
}

use UrStatus::*;

const REFUSALS: [UrStatus; 10] = [
    UrGameOver,
    UrNoRoll,
    UrBadMove,
    UrNoPiece,
    UrNotYourPiece,
    UrWrongDistance,
    UrOwnPiece,
    UrSafeRosette,
    UrOvershoot,
    UrBadRecord,
];

/// A failed call, as C will read it.
pub(crate) struct Failure {
    status: UrStatus,
    error: Error,
}

impl Failure {
    /// A failure that the core knows nothing of. Only its status reaches C, so its kind does not matter.
    pub fn new(status: UrStatus, message: impl Into<String>) -> Self {
        Self { status, error: Error::new(ErrorKind::BadArgument, message) }
    }

    pub fn with(self, detail: Detail) -> Self {
        Self { error: self.error.with(detail), ..self }
    }

    pub fn of_item(self, index: usize) -> Self {
        Self { error: self.error.at(format_args!("item {index}")), ..self }.with(Detail::Index(index))
    }

    /// The name, text and number of each detail, the system's `errno` last.
    fn details(&self) -> impl Iterator<Item = (&'static str, String, Option<u64>)> {
        let cause = std::error::Error::source(&self.error).and_then(|cause| cause.downcast_ref::<io::Error>());
        let errno = cause.and_then(errno_of);
        let details = self.error.typed_details().map(|detail| (detail.name(), detail.to_string(), detail.number()));
        details.chain(errno.map(|errno| ("errno", errno.to_string(), errno.try_into().ok())))
    }
}

/// The C library's number for a failure of the system. Windows has codes of its own, which are not those.
fn errno_of(cause: &io::Error) -> Option<c_int> {
    let code = cause.raw_os_error()?;
    if !cfg!(windows) {
        return Some(code);
    }
    Some(match cause.kind() {
        io::ErrorKind::NotFound => libc::ENOENT,
        io::ErrorKind::PermissionDenied => libc::EACCES,
        io::ErrorKind::AlreadyExists => libc::EEXIST,
        io::ErrorKind::NotADirectory => libc::ENOTDIR,
        io::ErrorKind::IsADirectory => libc::EISDIR,
        io::ErrorKind::ReadOnlyFilesystem => libc::EROFS,
        io::ErrorKind::StorageFull => libc::ENOSPC,
        io::ErrorKind::FileTooLarge => libc::EFBIG,
        io::ErrorKind::OutOfMemory => libc::ENOMEM,
        io::ErrorKind::BrokenPipe => libc::EPIPE,
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidFilename => libc::EINVAL,
        _ => return None,
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Refused(refusal) => REFUSALS[refusal as usize],
            ErrorKind::BadArgument => UrBadArgument,
            ErrorKind::BadPosition => UrBadPosition,
            ErrorKind::BadRules => UrBadRules,
            ErrorKind::BadPlayer => UrBadPlayer,
            ErrorKind::BadFile => UrBadFile,
            ErrorKind::Unsupported => UrUnsupported,
            ErrorKind::Io => UrIo,
            ErrorKind::TooLarge => UrTooLarge,
            ErrorKind::OutOfMemory => UrOutOfMemory,
            ErrorKind::Cancelled => UrCancelled,
            ErrorKind::Evaluator => UrEvaluatorFailed,
            _ => UrInternal,
        };
        Self { status, error }
    }
}

thread_local! {
    static LAST: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Makes this the calling thread's last failure.
pub(crate) fn remember(failure: Failure) -> UrStatus {
    let status = failure.status;
    // A thread that is ending has no place for it, and no later call to ask.
    LAST.try_with(|last| last.replace(Some(failure))).ok();
    status
}

/// Like `guard` for the calls that read the last failure, which they must never replace.
fn keeping_last(body: impl FnOnce() -> Checked<()>) -> UrStatus {
    body().map_or_else(|failure| failure.status, |()| UrOk)
}

/// A part of the calling thread's last failure.
fn from_last<T>(part: impl FnOnce(&Failure) -> Option<T>) -> Checked<T> {
    let found = LAST.try_with(|last| part(last.borrow().as_ref()?)).ok().flatten();
    found.ok_or_else(|| Failure::new(UrBadArgument, "the last failure has no such part"))
}

/// The one-line message of the calling thread's last failure; UR_BAD_ARGUMENT if it has had none.
///
/// The ur_error_ calls never replace that failure, even when they fail.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_error_message(buffer: *mut c_char, capacity: usize, length: *mut usize) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    keeping_last(|| unsafe { put_text(&from_last(|last| Some(last.error.to_string()))?, buffer, capacity, length) })
}

/// That message without the places before it, such as a file and a line, and without any advice after it.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_error_reason(buffer: *mut c_char, capacity: usize, length: *mut usize) -> UrStatus {
    keeping_last(|| {
        let reason = from_last(|last| Some(last.error.reason().to_owned()))?;
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&reason, buffer, capacity, length) }
    })
}

/// The end of that message, which says what the user can do; UR_BAD_ARGUMENT if it has none.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_error_advice(buffer: *mut c_char, capacity: usize, length: *mut usize) -> UrStatus {
    keeping_last(|| {
        let advice = from_last(|last| last.error.advice().map(str::to_owned))?;
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&advice, buffer, capacity, length) }
    })
}

/// The detail called `name` of the calling thread's last failure; UR_BAD_ARGUMENT if it has no such detail.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_error_detail(
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    keeping_last(|| {
        // SAFETY: unless NULL, `name` ends in a NUL.
        let name = unsafe { text(name, "name") }?;
        let (_, detail, _) = from_last(|last| last.details().find(|detail| detail.0 == name))?;
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&detail, buffer, capacity, length) }
    })
}

/// The same detail as a number; UR_BAD_ARGUMENT if there is no such detail, or if it is text.
///
/// The numbers are `bytes`, `code`, `errno`, `index`, `line`, `ply`, `roll` and `state`.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL and `number` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_error_detail_number(name: *const c_char, number: *mut u64) -> UrStatus {
    keeping_last(|| {
        // SAFETY: unless NULL, `name` ends in a NUL and `number` is writable.
        let (name, number) = unsafe { (text(name, "name")?, out(number, "number")?) };
        number.put(from_last(|last| last.details().find(|detail| detail.0 == name)?.2)?)
    })
}

/// The name of that failure's detail number `index`, from 0; UR_BAD_ARGUMENT past the last.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_error_detail_name(
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    keeping_last(|| unsafe { put_text(from_last(|last| last.details().nth(index))?.0, buffer, capacity, length) })
}

const NAMES: [(UrStatus, &CStr); 26] = [
    (UrOk, c"ok"),
    (UrGameOver, c"game_over"),
    (UrNoRoll, c"no_roll"),
    (UrBadMove, c"bad_move"),
    (UrNoPiece, c"no_piece"),
    (UrNotYourPiece, c"not_your_piece"),
    (UrWrongDistance, c"wrong_distance"),
    (UrOwnPiece, c"own_piece"),
    (UrSafeRosette, c"safe_rosette"),
    (UrOvershoot, c"overshoot"),
    (UrBadRecord, c"bad_record"),
    (UrNullArgument, c"null_argument"),
    (UrBadArgument, c"bad_argument"),
    (UrBadUtf8, c"bad_utf8"),
    (UrShortBuffer, c"short_buffer"),
    (UrBadPosition, c"bad_position"),
    (UrBadRules, c"bad_rules"),
    (UrBadPlayer, c"bad_player"),
    (UrBadFile, c"bad_file"),
    (UrUnsupported, c"unsupported"),
    (UrIo, c"io"),
    (UrTooLarge, c"too_large"),
    (UrOutOfMemory, c"out_of_memory"),
    (UrCancelled, c"cancelled"),
    (UrEvaluatorFailed, c"evaluator_failed"),
    (UrInternal, c"internal"),
];

/// The name of any status: its constant in lower case and without the prefix, such as `bad_rules`, or `unknown`.
///
/// The text is static. This cannot fail, so it leaves the last failure as it is.
#[unsafe(no_mangle)]
pub extern "C" fn ur_status_name(status: i32) -> *const c_char {
    NAMES.iter().find(|(known, _)| *known as i32 == status).map_or(c"unknown", |(_, name)| name).as_ptr()
}

fn refusal(status: i32) -> Checked<Refusal> {
    let listed = Refusal::ALL.into_iter().find(|refusal| REFUSALS[*refusal as usize] as i32 == status);
    listed.ok_or_else(|| out_of_range("a refusal's status", status))
}

/// The code of a refusal, which is a status from 1 to 10, such as `no_piece`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_refusal_code(
    status: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(refusal(status)?.code(), buffer, capacity, length) })
}

/// The fixed sentence of a refusal, such as `you have no piece there`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_refusal_message(
    status: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(refusal(status)?.message(), buffer, capacity, length) })
}

/// The library's version, such as `0.1.0`. The text is static, and any thread may call this.
#[unsafe(no_mangle)]
pub extern "C" fn ur_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
