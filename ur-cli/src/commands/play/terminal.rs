//! The terminal while a game has it: raw keys and a screen of its own, restored however the game ends.

use std::{
    io::{self, Write},
    panic,
    sync::Once,
};

use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::KeyCode,
    execute, queue,
    style::Print,
    terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};

use crate::{background::BackgroundReader, failure::Result, keys};

/// All that the screen shows at one time.
pub struct Frame {
    pub lines: Vec<String>,
    /// The column and row at which typing appears.
    pub cursor: Option<(usize, usize)>,
}

pub struct Terminal {
    /// The keys as they are pressed. `Null` asks only for the screen to be drawn again.
    pub keys: BackgroundReader<KeyCode>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        static HOOK: Once = Once::new();
        // Otherwise a panic's message would vanish with the screen.
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore();
                report(info);
            }));
        });
        let terminal = Self { keys: keys::pressed()? };
        enter_full_screen()?;
        Ok(terminal)
    }

    /// Columns and rows.
    pub fn size() -> (usize, usize) {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
            _ => (80, 24),
        }
    }

    pub fn draw(&self, frame: &Frame) -> Result<()> {
        let mut codes = Vec::new();
        queue!(codes, Hide)?;
        for (row, line) in (0..).zip(&frame.lines) {
            queue!(codes, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        if frame.lines.len() < Self::size().1 {
            queue!(codes, MoveTo(0, frame.lines.len() as u16), Clear(ClearType::FromCursorDown))?;
        }
        if let Some((column, row)) = frame.cursor {
            queue!(codes, MoveTo(column as u16, row as u16), Show)?;
        }
        let mut stdout = io::stdout().lock();
        Ok(stdout.write_all(&codes).and_then(|()| stdout.flush())?)
    }

    /// Runs `work` on the ordinary screen, where it can show its progress.
    pub fn suspended<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        restore();
        let result = work()?;
        enter_full_screen()?;
        Ok(result)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn enter_full_screen() -> Result<()> {
    terminal::enable_raw_mode()?;
    Ok(execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)?)
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}
