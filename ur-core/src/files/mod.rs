//! How the engine reads people's text and replaces their files, for programs that should do the same.

#[cfg(feature = "files")]
mod read;
#[cfg(feature = "files")]
mod replace;
mod text;

#[cfg(feature = "files")]
pub(crate) use read::read_up_to;
#[cfg(feature = "files")]
pub(crate) use replace::remove_drafts;
#[cfg(feature = "files")]
pub use replace::{check_writable, follow_links, is_stream, move_into_place, open_stream, replace, sync};
pub use text::{decode_text, text_reader};
