//! What the full screen shows, and where.

use std::iter;

use ur_core::{Cast, Move};

use super::{
    advice::Hint,
    narration,
    request::typed_move,
    session::{Awaiting, Session},
    terminal::Frame,
    view,
};
use crate::output::value_text;

/// The list of moves starts here, beside the board, if the terminal leaves it room.
const PANEL_COLUMN: usize = 56;
const PANEL_WIDTH: usize = 21;
const EVENTS_SHOWN: usize = 6;

/// What the person has done towards the next request, and been told since the last.
#[derive(Default)]
pub struct InputState {
    /// The index of the move that the arrows have chosen.
    pub choice: usize,
    pub typed: String,
    pub note: String,
    pub hint: Option<Hint>,
}

impl InputState {
    /// The move that Enter would play.
    pub fn selected(&self, session: &Session) -> Option<Move> {
        if session.awaiting() != Awaiting::Move {
            return None;
        }
        let mut moves = session.game().legal_moves();
        if self.typed.is_empty() {
            return moves.nth(self.choice);
        }
        let name = typed_move(&self.typed, session.game()).ok()?;
        moves.find(|legal| legal.name() == name)
    }
}

// ANSI codes.
const BOLD: &str = "1";
const FAINT: &str = "2";
const GOLD: &str = "1;38;5;172";
const BLACK_ON_GREEN: &str = "1;38;5;16;48;5;71";

fn styled(session: &Session, code: &str, text: &str) -> String {
    if session.style.is_coloured() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
}

/// The game with these dice showing. On a short terminal the older events give way first, then the top.
pub fn game(session: &Session, input: &InputState, cast: Option<Cast>, (columns, rows): (usize, usize)) -> Frame {
    let mut lines = heading(session, columns).to_vec();
    lines.extend(board(session, input, cast, columns));
    lines.extend(view::chances(session).map(|line| format!("   {line}")));
    lines.push(String::new());

    let is_over = session.awaiting() == Awaiting::Nothing;
    let note = if input.note.is_empty() && is_over { &view::game_over_note(session) } else { &input.note };
    let mut footer: Vec<String> = wrapped(note, columns).map(|line| styled(session, BOLD, &line)).collect();
    let prompt = prompt_line(session, &input.typed, columns);
    let cursor_column = prompt.chars().count();
    footer.extend([prompt, styled(session, FAINT, legend(session))]);

    let event_rows = rows.saturating_sub(lines.len() + footer.len()).min(EVENTS_SHOWN);
    let events = &session.events[session.events.len().saturating_sub(event_rows)..];
    lines.extend(events.iter().map(|event| format!("   {event}")));
    lines.extend(iter::repeat_n(String::new(), event_rows - events.len()));
    lines.extend(footer);

    lines.drain(..lines.len().saturating_sub(rows));
    let prompt_row = lines.len().saturating_sub(2);
    let cursor = (session.awaiting() != Awaiting::Program).then_some((cursor_column, prompt_row));
    Frame { lines, cursor }
}

/// The title, and who plays: beside it if there is room, else under it.
fn heading(session: &Session, columns: usize) -> [String; 2] {
    const TITLE: &str = "   The Royal Game of Ur";
    let title = styled(session, GOLD, TITLE);
    let matchup = format!("   {}", view::matchup(session));
    if TITLE.len() + matchup.chars().count() <= columns { [title + &matchup, String::new()] } else { [title, matchup] }
}

/// The prompt, and as much of the end of the typed text as leaves room for the cursor.
fn prompt_line(session: &Session, typed: &str, columns: usize) -> String {
    let prompt = format!("   {}", view::prompt(session));
    let hidden = (prompt.len() + typed.chars().count() + 1).saturating_sub(columns);
    prompt + &typed.chars().skip(hidden).collect::<String>()
}

/// The board, with the list of moves beside it or under it.
fn board(session: &Session, input: &InputState, cast: Option<Cast>, columns: usize) -> Vec<String> {
    let game = session.game();
    // While the dice tumble there is nothing to choose yet.
    let is_choosing = session.awaiting() == Awaiting::Move && cast == game.cast();
    let selected = input.selected(session).filter(|_| is_choosing);
    let mut picture = view::picture(session, cast);
    if let Some(chosen) = selected {
        picture = picture.with_preview(chosen);
    }
    let mut lines: Vec<String> = picture.to_text(session.style).lines().map(str::to_owned).collect();
    if let (Some(chosen), Some(caption)) = (selected, lines.last_mut()) {
        *caption += &format!("   {} {}", styled(session, BOLD, &chosen.to_string()), narration::effects(chosen, game));
    }
    if !is_choosing {
        return lines;
    }

    let numbered = (1..).zip(game.legal_moves());
    let entries: Vec<String> =
        numbered.map(|(number, legal)| entry(session, input, number, legal, selected == Some(legal))).collect();
    if columns >= PANEL_COLUMN + PANEL_WIDTH {
        let go_to_panel = format!("\x1b[{PANEL_COLUMN}G");
        for (line, entry) in lines[1..].iter_mut().zip(&entries) {
            line.extend([go_to_panel.as_str(), entry]);
        }
    } else {
        let per_row = (columns / PANEL_WIDTH).max(1);
        lines.extend(entries.chunks(per_row).map(|row| format!(" {}", row.concat())));
    }
    lines
}

fn entry(session: &Session, input: &InputState, number: usize, legal: Move, is_selected: bool) -> String {
    let ranked = input.hint.iter().flat_map(|hint| &hint.analysis.moves).find(|ranked| ranked.candidate == legal);
    let value = ranked.and_then(|ranked| ranked.value).map(value_text).unwrap_or_default();
    let form = legal.display_form();
    let without_roll = form.split_once(' ').map_or(form.as_str(), |(_, name)| name);
    let text = format!("{number} {without_roll:<9}{value:>7} ");
    if is_selected { styled(session, BLACK_ON_GREEN, &format!("> {text}")) } else { format!("  {text}") }
}

fn legend(session: &Session) -> &'static str {
    match session.awaiting() {
        Awaiting::Move => "   Arrows choose, Enter plays. Or type a move, hint, undo, save, help or quit.",
        Awaiting::Roll => "   Throw the dice and type the roll. Or type undo, save, help or quit.",
        Awaiting::Program => "   Enter hurries the game on.",
        Awaiting::Nothing => "   Type r, n, u or q, and press Enter.",
    }
}

/// At least one line, indented and broken between words.
fn wrapped(text: &str, columns: usize) -> impl Iterator<Item = String> {
    const INDENT: &str = "  ";
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split(' ') {
        let width_with_word = INDENT.len() + line.chars().count() + 1 + word.chars().count();
        if !line.is_empty() && width_with_word >= columns {
            lines.push(std::mem::take(&mut line));
        }
        line.extend([" ", word]);
    }
    lines.push(line);
    lines.into_iter().map(|line| format!("{INDENT}{line}"))
}

/// The rows of a long text from line `top`, over a line of instructions.
pub fn page(session: &Session, text: &[&str], top: usize, rows: usize) -> Frame {
    let mut lines: Vec<String> = text.iter().skip(top).take(page_height(rows)).map(|line| line.to_string()).collect();
    let legend = if text.len() > lines.len() {
        "Arrows and Space scroll. Enter returns to the game."
    } else {
        "Enter returns to the game."
    };
    lines.extend([String::new(), styled(session, FAINT, legend)]);
    Frame { lines, cursor: None }
}

pub fn page_height(rows: usize) -> usize {
    rows.saturating_sub(2).max(1)
}
