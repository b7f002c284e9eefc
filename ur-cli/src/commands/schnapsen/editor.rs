//! Reading one line on a terminal, where the arrow keys put each move in turn after the prompt.

use crossterm::{event::KeyCode, terminal};
use textwrap::core::display_width;

use crate::{background::BackgroundReader, failure::Result, keys, output};

const TYPED_MAX: usize = 4096;

pub struct Editor {
    keys: BackgroundReader<KeyCode>,
}

/// The terminal is raw while this lives.
struct Raw;

impl Drop for Raw {
    fn drop(&mut self) {
        terminal::disable_raw_mode().ok();
    }
}

impl Editor {
    pub fn new() -> Result<Self> {
        Ok(Self { keys: keys::pressed()? })
    }

    /// Leaves the cursor at the end of the line. `None` at the end of the input.
    pub fn line(&self, prompt: &str, choices: &[String]) -> Result<Option<String>> {
        let _raw = terminal::enable_raw_mode().map(|()| Raw)?;
        output::print(prompt)?;
        let mut line = String::new();
        while let Some(key) = self.keys.next()? {
            let (at, count) = (choices.iter().position(|choice| *choice == line), choices.len());
            let next = match key {
                KeyCode::Enter => return Ok(Some(line)),
                KeyCode::Char(letter) if !letter.is_control() && line.len() < TYPED_MAX => format!("{line}{letter}"),
                KeyCode::Backspace => line.chars().take(line.chars().count().saturating_sub(1)).collect(),
                KeyCode::Esc => String::new(),
                KeyCode::Down | KeyCode::Right | KeyCode::Tab if count > 0 => {
                    choices[at.map_or(0, |at| (at + 1) % count)].clone()
                }
                KeyCode::Up | KeyCode::Left | KeyCode::BackTab if count > 0 => {
                    choices[(at.unwrap_or(0) + count - 1) % count].clone()
                }
                _ => continue,
            };
            match next.strip_prefix(&line) {
                Some(added) => output::verbatim(added)?,
                None => output::verbatim("\x08 \x08".repeat(display_width(&line)) + &next)?,
            }
            line = next;
        }
        Ok(None)
    }
}
