//! Play on the full screen: the arrows choose a move and show what it would do, and typing works as ever.

use std::time::Duration;

use crossterm::event::KeyCode;
use ur_core::{Cast, Move, Position};

use super::{
    request::Request,
    screen::{self, Desk},
    session::{Awaiting, Reply, Session},
    terminal::Terminal,
};
use crate::{failure::Result, output};

/// The faces that the dice tumble through before they settle.
const TUMBLE: [u8; 4] = [0b0101, 0b1011, 0b0010, 0b1110];
const TUMBLE_TIME: Duration = Duration::from_millis(60);
const TYPED_MAX: usize = 4096;

/// Plays until the player leaves, and leaves the last board on the ordinary screen.
pub fn play(session: &mut Session, pace: Duration) -> Result<()> {
    let desk = Desk {
        note: "New to the game? Type help for the rules, or route to see the way home.".into(),
        ..Desk::default()
    };
    let terminal = Terminal::open()?;
    Front { session, terminal, desk, pace, early_key: None, thrown: None }.run()?;
    output::line(session.picture().to_text(session.style))
}

struct Front<'a> {
    session: &'a mut Session,
    terminal: Terminal,
    desk: Desk,
    pace: Duration,
    /// A key that was pressed during a pause, and is still to be obeyed.
    early_key: Option<KeyCode>,
    /// The position whose dice were last seen to fall.
    thrown: Option<Position>,
}

impl Front<'_> {
    fn run(mut self) -> Result<()> {
        loop {
            self.show_throw()?;
            if self.session.awaiting() == Awaiting::Step {
                self.pause(self.pace)?;
                self.session.step()?;
                continue;
            }
            let Some(key) = self.next_key()? else { return Ok(()) };
            let Some(request) = self.press(key) else { continue };
            let reply = match request.may_solve() {
                true => self.terminal.aside(|| self.session.obey(request))?,
                false => self.session.obey(request)?,
            };
            match reply {
                Reply::Changed => self.desk = Desk::default(),
                Reply::Note(note) => self.desk.note = note,
                Reply::Hint(hint) => {
                    let best = self.session.game.legal_moves().position(|legal| Some(legal) == hint.analysis.best());
                    self.desk = Desk {
                        choice: best.unwrap_or(0),
                        note: hint.sentence.clone(),
                        hint: Some(hint),
                        ..Desk::default()
                    };
                }
                Reply::Page(text) => self.read_page(&text)?,
                Reply::Leave => return Ok(()),
            }
        }
    }

    fn draw(&self, cast: Option<Cast>) -> Result<()> {
        self.terminal.draw(&screen::game(self.session, &self.desk, cast, self.terminal.size()))
    }

    /// Draws the game, letting the dice tumble first if they are newly thrown.
    fn show_throw(&mut self) -> Result<()> {
        let (position, cast) = self.session.moment();
        let is_new = self.thrown.replace(position) != Some(position);
        if is_new && !self.pace.is_zero() && cast.is_some_and(|cast| cast.throw.is_some()) {
            for faces in TUMBLE.map(|bits| Cast::of(position.rules().throw(bits), position.rules())) {
                if Some(faces) != cast {
                    self.draw(Some(faces))?;
                    self.pause(TUMBLE_TIME)?;
                }
            }
        }
        self.draw(cast)
    }

    /// Enter and Space only cut a pause short, lest they play a move that has not been seen.
    fn pause(&mut self, time: Duration) -> Result<()> {
        if self.early_key.is_none() && !time.is_zero() {
            let key = self.terminal.keys.within(time)?;
            self.early_key = key.filter(|key| !matches!(key, KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Null));
        }
        Ok(())
    }

    fn next_key(&mut self) -> Result<Option<KeyCode>> {
        self.early_key.take().map_or_else(|| self.terminal.keys.next(), |key| Ok(Some(key)))
    }

    /// Edits the line or moves the choice, or else gives the request that the key completes.
    fn press(&mut self, key: KeyCode) -> Option<Request> {
        let typed = &mut self.desk.typed;
        match key {
            KeyCode::Enter | KeyCode::Char(' ') if typed.is_empty() => {
                return self.desk.selected(self.session).map(|chosen| Request::Answer(chosen.to_string()));
            }
            KeyCode::Enter => return Some(Request::read(&std::mem::take(typed))),
            KeyCode::Char('?') if typed.is_empty() => return Some(Request::Help),
            KeyCode::Char(letter) if !letter.is_control() && typed.len() < TYPED_MAX => typed.push(letter),
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Esc => typed.clear(),
            KeyCode::Down | KeyCode::Tab => self.steer(true, Move::from_step),
            KeyCode::Up | KeyCode::BackTab => self.steer(false, Move::from_step),
            KeyCode::Right => self.steer(true, column),
            KeyCode::Left => self.steer(false, column),
            _ => {}
        }
        None
    }

    /// Chooses the next or previous move in some order, going round at the ends.
    fn steer(&mut self, forwards: bool, order: fn(Move) -> u8) {
        let mut moves: Vec<(usize, Move)> = self.session.game.legal_moves().enumerate().collect();
        moves.sort_by_key(|(_, legal)| order(*legal));
        if let Some(at) = moves.iter().position(|(index, _)| *index == self.desk.choice) {
            self.desk.choice = moves[(at + if forwards { 1 } else { moves.len() - 1 }) % moves.len()].0;
            self.desk.typed.clear();
        }
    }

    fn read_page(&mut self, text: &str) -> Result<()> {
        let (lines, mut top): (Vec<&str>, usize) = (text.lines().collect(), 0);
        loop {
            let rows = self.terminal.size().1;
            let height = screen::page_height(rows);
            top = top.min(lines.len().saturating_sub(height));
            self.terminal.draw(&screen::page(self.session, &lines, top, rows))?;
            top = match self.next_key()? {
                Some(KeyCode::Down) => top + 1,
                Some(KeyCode::Up) => top.saturating_sub(1),
                Some(KeyCode::PageDown | KeyCode::Right | KeyCode::Char(' ')) => top + height,
                Some(KeyCode::PageUp | KeyCode::Left) => top.saturating_sub(height),
                Some(KeyCode::Null) => top,
                _ => return Ok(()),
            };
        }
    }
}

/// How far to the right a move's piece stands. The hand lies between files d and e.
fn column(legal: Move) -> u8 {
    legal.from().square().map_or(7, |square| 2 * square.file())
}
