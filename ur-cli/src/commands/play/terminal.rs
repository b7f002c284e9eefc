//! The terminal while a game has it: raw keys and a screen of its own, given back however the game ends.

use std::{
    io::{self, Write},
    panic,
    sync::Once,
};

use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::{self, Event, KeyCode, KeyEventKind, KeyModifiers},
    execute, queue,
    style::Print,
    terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};

use super::{inbox::Inbox, screen::Frame};
use crate::{failure::Result, interrupt};

pub struct Terminal {
    /// The keys as they are pressed. `Null` asks only for the screen to be drawn again.
    pub keys: Inbox<KeyCode>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        static HOOK: Once = Once::new();
        // Otherwise a panic's message would vanish with the screen.
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                give_back();
                report(info);
            }));
        });
        let terminal = Self { keys: Inbox::new(std::iter::from_fn(read_key))? };
        take_over()?;
        Ok(terminal)
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        let (columns, rows) = terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0).unwrap_or((80, 24));
        (columns.into(), rows.into())
    }

    pub fn draw(&self, frame: &Frame) -> Result<()> {
        let mut codes = Vec::new();
        queue!(codes, Hide)?;
        for (row, line) in (0..).zip(&frame.lines) {
            queue!(codes, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        if frame.lines.len() < self.size().1 {
            queue!(codes, MoveTo(0, frame.lines.len() as u16), Clear(ClearType::FromCursorDown))?;
        }
        if let Some((column, row)) = frame.cursor {
            queue!(codes, MoveTo(column as u16, row as u16), Show)?;
        }
        let mut stdout = io::stdout().lock();
        Ok(stdout.write_all(&codes).and_then(|()| stdout.flush())?)
    }

    /// Runs `work` on the ordinary screen, where it can show its progress.
    pub fn aside<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        give_back();
        let result = work()?;
        take_over().map(|()| result)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> Result<()> {
    terminal::enable_raw_mode()?;
    Ok(execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)?)
}

fn give_back() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// `None` at Ctrl-D, or when the terminal is gone.
fn read_key() -> Option<KeyCode> {
    let key = match event::read().ok()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        _ => return Some(KeyCode::Null),
    };
    match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (code, false) => Some(code),
        (KeyCode::Char('c'), _) => {
            interrupt::request();
            None
        }
        (KeyCode::Char('d'), _) => None,
        (KeyCode::Char('h'), _) => Some(KeyCode::Backspace),
        (KeyCode::Char('j'), _) => Some(KeyCode::Enter),
        (KeyCode::Char('u'), _) => Some(KeyCode::Esc),
        _ => Some(KeyCode::Null),
    }
}
