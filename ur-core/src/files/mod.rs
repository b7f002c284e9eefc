//! How the engine reads people's text and replaces their files, for programs that should do the same.

mod read;
mod replace;
mod text;

pub(crate) use read::read_up_to;
pub(crate) use replace::remove_drafts;
pub use replace::{check_writable, follow_links, move_into_place, replace};
pub use text::{decode_text, text_reader};
