//! Play on the full screen: the arrows choose a move and show what it would do, and moves and commands can be typed.

use std::time::Duration;

use crossterm::event::KeyCode;
use ur_core::{Cast, Move, Position};

use super::{
    advice::Hint,
    dialogue::{Reply, respond},
    layout::{self, InputState},
    request::Request,
    session::{Awaiting, Session},
    terminal::Terminal,
    view,
};
use crate::{failure::Result, output};

/// The faces that the dice tumble through before they settle.
const TUMBLE: [u8; 4] = [0b0101, 0b1011, 0b0010, 0b1110];
const TUMBLE_TIME: Duration = Duration::from_millis(60);
const TYPED_MAX: usize = 4096;

/// Plays until the person leaves, and leaves the last board on the ordinary screen.
pub fn play(session: &mut Session, pace: Duration) -> Result<()> {
    let offer = if session.tutor.stops_at.is_none() { " Type tutor to be stopped at mistakes." } else { "" };
    let note = format!("New to the game? Type help for the rules, or route to see the way home.{offer}");
    let input = InputState { note, ..InputState::default() };
    let terminal = Terminal::open()?;
    FullScreen { session, terminal, input, pace, early_key: None, last_thrown_in: None, is_hidden: false }.run()?;
    if Terminal::size().0 < layout::BOARD_WIDTH {
        return Ok(());
    }
    output::verbatim(view::picture(session, None).to_text(session.style) + "\n")
}

struct FullScreen<'a> {
    session: &'a mut Session,
    terminal: Terminal,
    input: InputState,
    pace: Duration,
    /// A key that was pressed during a pause, and is still to be handled.
    early_key: Option<KeyCode>,
    /// The position whose dice were last seen to fall.
    last_thrown_in: Option<Position>,
    /// Whether the window is too small to show the game.
    is_hidden: bool,
}

impl FullScreen<'_> {
    fn run(mut self) -> Result<()> {
        loop {
            self.show_throw()?;
            if self.session.awaiting() == Awaiting::Program {
                self.pause(self.pace)?;
                self.session.advance()?;
                continue;
            }
            let Some(key) = self.next_key()? else { return Ok(()) };
            let Some(request) = self.press(key) else { continue };
            let reply = if request.may_solve() {
                self.terminal.suspended(|| respond(self.session, request))?
            } else {
                respond(self.session, request)?
            };
            match reply {
                Reply::Changed => self.input = InputState::default(),
                Reply::Note(note) => self.show_note(note),
                Reply::Hint(hint) => self.show_hint(hint),
                Reply::Page(text) => self.read_page(&text)?,
                Reply::Leave => return Ok(()),
            }
        }
    }

    fn draw(&mut self, cast: Option<Cast>) -> Result<()> {
        let size = Terminal::size();
        let frame = layout::game(self.session, &self.input, cast, size);
        self.is_hidden = frame.is_none();
        self.terminal.draw(&frame.unwrap_or_else(|| layout::too_small(self.session, &self.input, size)))
    }

    /// Draws the game, letting the dice tumble first if they are newly thrown.
    fn show_throw(&mut self) -> Result<()> {
        let (position, cast) = self.session.shown_turn();
        let is_new = self.last_thrown_in != Some(position);
        self.last_thrown_in = Some(position);
        let has_faces = cast.is_some_and(|cast| cast.throw.is_some());
        if is_new && has_faces && !self.pace.is_zero() {
            let rules = position.rules();
            for faces in TUMBLE.map(|bits| Cast::of(rules.throw(bits), rules)) {
                if Some(faces) != cast {
                    self.draw(Some(faces))?;
                    self.pause(TUMBLE_TIME)?;
                }
            }
        }
        self.draw(cast)
    }

    /// Enter and Space only cut a pause short, so that they never play a move that has not been seen.
    fn pause(&mut self, time: Duration) -> Result<()> {
        if self.early_key.is_none() && !time.is_zero() {
            let key = self.terminal.keys.next_within(time)?;
            self.early_key = key.filter(|key| !matches!(key, KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Null));
        }
        Ok(())
    }

    fn next_key(&mut self) -> Result<Option<KeyCode>> {
        match self.early_key.take() {
            Some(key) => Ok(Some(key)),
            None => self.terminal.keys.next(),
        }
    }

    /// Edits the line or moves the choice, or else gives the request that the key completes.
    fn press(&mut self, key: KeyCode) -> Option<Request> {
        let (typed, question) = (&mut self.input.typed, self.session.question());
        match key {
            KeyCode::Enter | KeyCode::Char(' ') if typed.is_empty() && question.is_some() => {
                return Some(Request::parse("", question));
            }
            KeyCode::Enter | KeyCode::Char(' ') if typed.is_empty() => {
                let seen = self.input.selected(self.session).filter(|_| !self.is_hidden);
                return seen.map(|chosen| Request::MoveOrRoll(chosen.to_string()));
            }
            KeyCode::Enter => return Some(Request::parse(&std::mem::take(typed), question)),
            KeyCode::Char('?') if typed.is_empty() => return Some(Request::Help),
            KeyCode::Char(letter) if !letter.is_control() && typed.len() < TYPED_MAX => typed.push(letter),
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Esc => typed.clear(),
            KeyCode::Down | KeyCode::Tab => self.move_choice(true, Move::from_step),
            KeyCode::Up | KeyCode::BackTab => self.move_choice(false, Move::from_step),
            KeyCode::Right => self.move_choice(true, column),
            KeyCode::Left => self.move_choice(false, column),
            _ => {}
        }
        None
    }

    /// Chooses the next or previous move in some order, going round at the ends.
    fn move_choice(&mut self, forwards: bool, order: fn(Move) -> u8) {
        let mut moves: Vec<(usize, Move)> = self.session.game().legal_moves().enumerate().collect();
        moves.sort_by_key(|(_, legal)| order(*legal));
        let Some(at) = moves.iter().position(|(index, _)| *index == self.input.choice) else { return };
        let next = if forwards { at + 1 } else { at + moves.len() - 1 };
        (self.input.choice, _) = moves[next % moves.len()];
        self.input.typed.clear();
        // To look at another move is to rethink.
        if self.session.tutor.let_go().is_some() {
            self.input.note.clear();
        }
        self.note_hint();
    }

    /// A move that the tutor has stopped stays on the board, even if it was typed.
    fn show_note(&mut self, note: String) {
        let questioned =
            self.session.game().legal_moves().position(|legal| Some(legal) == self.session.tutor.questioned());
        self.input.choice = questioned.unwrap_or(self.input.choice);
        self.input.note = note;
    }

    /// Shows the moves' values, and chooses the best.
    fn show_hint(&mut self, hint: Hint) {
        let best = self.session.game().legal_moves().position(|legal| Some(legal) == hint.analysis.best());
        self.input = InputState { choice: best.unwrap_or(0), hint: Some(hint), ..InputState::default() };
        self.note_hint();
    }

    /// While a hint shows, the note has the reason for the chosen move.
    fn note_hint(&mut self) {
        if let (Some(hint), Some(chosen)) = (&self.input.hint, self.input.selected(self.session)) {
            self.input.note = format!("{} {}", hint.sentence, hint.reason_for(chosen));
        }
    }

    fn read_page(&mut self, text: &str) -> Result<()> {
        let mut top = 0;
        loop {
            let (columns, rows) = Terminal::size();
            let lines = layout::page_lines(text, columns);
            let height = layout::page_height(rows);
            top = top.min(lines.len().saturating_sub(height));
            self.terminal.draw(&layout::page(self.session, &lines, top, rows))?;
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

/// How far to the right a move's piece stands, in half files. The hand lies between files d and e.
fn column(legal: Move) -> u8 {
    const HAND: u8 = 7;
    legal.from().square().map_or(HAND, |square| 2 * square.file())
}
