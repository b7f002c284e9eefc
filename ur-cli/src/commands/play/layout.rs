//! What the full screen shows, and where.

use textwrap::core::display_width;
use ur_core::{Cast, Move};

use super::{
    advice::Hint,
    session::{Awaiting, Session},
    terminal::Frame,
    view,
};
use crate::{
    moves::typed_move,
    output::{self, on_one_line, value_text},
};

/// The list of moves starts here, beside the board, if the terminal leaves it room.
const PANEL_COLUMN: usize = 56;
const PANEL_WIDTH: usize = 21;
const EVENT_ROWS: usize = 6;
const NOTE_ROWS_MIN: usize = 3;
const INDENT: &str = "   ";
pub const BOARD_WIDTH: usize = 52;
/// Room for any turn at that width. Most need fewer.
const ROWS_ENOUGH: usize = 24;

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

fn all_styled(session: &Session, code: &str, lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| styled(session, code, line)).collect()
}

/// The game with these dice showing, or `None` if the window cannot hold the board, the moves, the note and the prompt.
pub fn game(
    session: &Session,
    input: &InputState,
    cast: Option<Cast>,
    (columns, rows): (usize, usize),
) -> Option<Frame> {
    if columns < BOARD_WIDTH {
        return None;
    }
    let mut board = board(session, input, cast, columns);
    board.extend(view::chances(session).iter().flat_map(|line| wrapped(line, columns)));
    let is_over = session.awaiting() == Awaiting::Nothing;
    let note = if input.note.is_empty() && is_over { &view::game_over_note(session) } else { &input.note };
    let mut note = all_styled(session, BOLD, wrapped(&on_one_line(note), columns));
    // Only the first lines of a note are worth more than the board.
    note.truncate(rows.saturating_sub(board.len() + 1).max(NOTE_ROWS_MIN));
    let mut spare = rows.checked_sub(board.len() + note.len() + 1)?;

    // The rest is shown as far as it fits, most needed first.
    let events = &session.events[session.events.len().saturating_sub(EVENT_ROWS)..];
    let events: Vec<_> = events.iter().map(|event| wrapped(&on_one_line(event), columns)).collect();
    let mut event_rows = if events.last().map_or(0, Vec::len) <= spare { spare.min(2) } else { 0 };
    spare -= event_rows;
    let mut if_room = |lines: Vec<String>| match spare.checked_sub(lines.len()) {
        Some(left) => {
            spare = left;
            lines
        }
        None => Vec::new(),
    };
    let legend = if_room(all_styled(session, FAINT, wrapped(legend(session), columns)));
    let heading = if_room(heading(session, columns));
    let gap = if_room(vec![String::new()]);
    event_rows = EVENT_ROWS.min(event_rows + spare);

    let prompt = prompt_line(session, &input.typed, columns);
    let mut lines = [heading, board, gap, newest(&events, event_rows), note].concat();
    let cursor = (session.awaiting() != Awaiting::Program).then_some((display_width(&prompt), lines.len()));
    lines.push(prompt);
    lines.extend(legend);
    Some(Frame { lines, cursor })
}

/// What is shown instead of the game. Commands can still be typed.
pub fn too_small(session: &Session, input: &InputState, (columns, rows): (usize, usize)) -> Frame {
    let text = format!(
        "Window too small: it is {columns} x {rows}, and {BOARD_WIDTH} x {ROWS_ENOUGH} is enough. Enlarge it, or type quit."
    );
    let mut lines: Vec<String> = textwrap::wrap(&text, columns).into_iter().map(String::from).collect();
    lines.extend(wrapped(&on_one_line(&input.note), columns));
    lines.truncate(rows.saturating_sub(1).max(1));
    let prompt = prompt_line(session, &input.typed, columns);
    let cursor = Some((display_width(&prompt), lines.len())).filter(|_| lines.len() < rows);
    lines.extend(cursor.map(|_| prompt));
    Frame { lines, cursor }
}

/// Exactly so many rows, of the last events that fit whole.
fn newest(events: &[Vec<String>], rows: usize) -> Vec<String> {
    let fitting = (0..=events.len()).map(|first| events[first..].concat()).find(|lines| lines.len() <= rows);
    let mut lines = fitting.unwrap_or_default();
    lines.resize(rows, String::new());
    lines
}

/// The title, and who plays: beside it if there is room, else under it.
fn heading(session: &Session, columns: usize) -> Vec<String> {
    const TITLE: &str = "   The Royal Game of Ur";
    let title = styled(session, GOLD, TITLE);
    match &wrapped(&on_one_line(&view::matchup(session)), columns)[..] {
        [matchup] if TITLE.len() + display_width(matchup) <= columns => vec![title + matchup, String::new()],
        matchup => [&[title], matchup].concat(),
    }
}

/// The prompt, and as much of the end of the typed text as leaves room for the cursor.
fn prompt_line(session: &Session, typed: &str, columns: usize) -> String {
    let prompt = format!("{INDENT}{}", view::prompt(session));
    let mut ends = typed.char_indices().map(|(at, _)| &typed[at..]);
    let end = ends.find(|end| prompt.len() + display_width(end) < columns);
    prompt + end.unwrap_or_default()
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
    let mut caption = lines.pop().unwrap_or_default();
    if let Some(chosen) = selected {
        caption += &format!("   {} {}", styled(session, BOLD, &chosen.to_string()), chosen.effects(game.rules()));
    }
    lines.extend(wrapped(caption.trim(), columns));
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
        lines.extend(entries.chunks((columns - 1) / PANEL_WIDTH).map(|row| format!(" {}", row.concat())));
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
        Awaiting::Move if session.tutor.questioned().is_some() => "Enter rethinks. Or type w or g, and press Enter.",
        Awaiting::Move => "Arrows choose, Enter plays. Or type a move, hint, undo, save, help or quit.",
        Awaiting::Roll => "Throw the dice and type the roll. Or type undo, save, help or quit.",
        Awaiting::Program => "Enter hurries the game on.",
        Awaiting::Nothing => "Type r, p, n, u or q, and press Enter.",
    }
}

/// At least one line, indented and broken between words.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    output::wrapped(INDENT, text, columns)
}

/// The lines of a long text, broken to fit.
pub fn page_lines(text: &str, columns: usize) -> Vec<String> {
    let indented = text.lines().map(|line| line.split_at(line.len() - line.trim_start().len()));
    indented.flat_map(|(indent, words)| output::wrapped(indent, words, columns)).collect()
}

/// The rows of a long text from line `top`, over a line of instructions.
pub fn page(session: &Session, text: &[String], top: usize, rows: usize) -> Frame {
    let mut lines: Vec<String> = text.iter().skip(top).take(page_height(rows)).cloned().collect();
    let legend = if text.len() > lines.len() { "Arrows scroll. Enter returns." } else { "Enter returns to the game." };
    lines.extend([String::new(), styled(session, FAINT, legend)]);
    Frame { lines, cursor: None }
}

pub fn page_height(rows: usize) -> usize {
    rows.saturating_sub(2).max(1)
}
