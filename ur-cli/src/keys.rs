//! Keys as they are pressed, while the terminal is raw.

use std::iter;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::{background::BackgroundReader, failure::Result, interrupt};

/// `Null` stands for any event that asks only for the screen to be drawn again.
pub fn pressed() -> Result<BackgroundReader<KeyCode>> {
    BackgroundReader::new(iter::from_fn(read_key))
}

/// `None` at Ctrl-D, or when the terminal is gone.
fn read_key() -> Option<KeyCode> {
    let key = match event::read().ok()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        _ => return Some(KeyCode::Null),
    };
    if key.modifiers != KeyModifiers::CONTROL {
        return Some(key.code);
    }
    match key.code {
        KeyCode::Char('c') => {
            interrupt::request();
            None
        }
        KeyCode::Char('d') => None,
        KeyCode::Char('h') => Some(KeyCode::Backspace),
        KeyCode::Char('j') => Some(KeyCode::Enter),
        KeyCode::Char('u') => Some(KeyCode::Esc),
        _ => Some(KeyCode::Null),
    }
}
