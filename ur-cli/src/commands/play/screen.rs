//! What the full screen shows.

use ur_core::{Cast, Move};

use super::{
    advice::Hint,
    narration,
    session::{Awaiting, Session},
};
use crate::output::value_text;

/// The list of moves starts here, beside the board, if the terminal leaves it room.
const PANEL_COLUMN: usize = 56;
const PANEL_WIDTH: usize = 21;
const EVENTS_SHOWN: usize = 6;

pub struct Frame {
    pub lines: Vec<String>,
    /// The column and row at which typing appears.
    pub cursor: Option<(usize, usize)>,
}

/// What the player has done towards the next request, and been told since the last.
#[derive(Default)]
pub struct Desk {
    /// The index of the move that the arrows have chosen.
    pub choice: usize,
    pub typed: String,
    pub note: String,
    pub hint: Option<Hint>,
}

impl Desk {
    /// The move that Enter would play.
    pub fn selected(&self, session: &Session) -> Option<Move> {
        let mut moves = Some(session.game.legal_moves()).filter(|_| session.awaiting() == Awaiting::Move)?;
        if self.typed.is_empty() {
            return moves.nth(self.choice);
        }
        let name = session.move_named(&self.typed).ok()?;
        moves.find(|legal| legal.name() == name)
    }
}

const BOLD: &str = "1";
const FAINT: &str = "2";
const GOLD: &str = "1;38;5;172";
const CHOSEN: &str = "1;38;5;16;48;5;71";

fn styled(session: &Session, code: &str, text: &str) -> String {
    if session.style.is_coloured() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
}

/// The game with these dice showing. On a short terminal the older events give way first, then the top.
pub fn game(session: &Session, desk: &Desk, cast: Option<Cast>, (columns, rows): (usize, usize)) -> Frame {
    let mut lines = heading(session, columns).to_vec();
    lines.extend(board(session, desk, cast, columns));
    lines.extend(session.chances().map(|line| format!("   {line}")));
    lines.push(String::new());

    let note =
        if desk.note.is_empty() && session.awaiting() == Awaiting::Nothing { &session.closing() } else { &desk.note };
    let mut foot: Vec<String> = wrapped(note, columns).map(|line| styled(session, BOLD, &line)).collect();
    let prompt = format!("   {}", session.prompt());
    let hidden = (prompt.len() + desk.typed.chars().count() + 1).saturating_sub(columns);
    let input = prompt + &desk.typed.chars().skip(hidden).collect::<String>();
    let column = input.chars().count();
    foot.extend([input, styled(session, FAINT, legend(session))]);

    let room = rows.saturating_sub(lines.len() + foot.len()).min(EVENTS_SHOWN);
    let events = &session.events[session.events.len().saturating_sub(room)..];
    lines.extend(events.iter().map(|event| format!("   {event}")));
    lines.extend(std::iter::repeat_n(String::new(), room - events.len()).chain(foot));
    lines.drain(..lines.len().saturating_sub(rows));
    let cursor = (session.awaiting() != Awaiting::Step).then(|| (column, lines.len().saturating_sub(2)));
    Frame { lines, cursor }
}

/// The title, and who plays: beside it if there is room, else under it.
fn heading(session: &Session, columns: usize) -> [String; 2] {
    const TITLE: &str = "   The Royal Game of Ur";
    let (title, billing) = (styled(session, GOLD, TITLE), format!("   {}", session.billing()));
    if TITLE.len() + billing.chars().count() <= columns { [title + &billing, String::new()] } else { [title, billing] }
}

fn board(session: &Session, desk: &Desk, cast: Option<Cast>, columns: usize) -> Vec<String> {
    // While the dice tumble there is nothing to choose yet.
    let choosing = session.awaiting() == Awaiting::Move && cast == session.game.cast();
    let selected = desk.selected(session).filter(|_| choosing);
    let picture = cast.iter().fold(session.picture(), |picture, cast| picture.with_roll(cast.roll, cast.throw));
    let picture = selected.into_iter().fold(picture, |picture, chosen| picture.with_preview(chosen));
    let mut lines: Vec<String> = picture.to_text(session.style).lines().map(str::to_owned).collect();
    if let (Some(chosen), Some(status)) = (selected, lines.last_mut()) {
        *status +=
            &format!("   {} {}", styled(session, BOLD, &chosen.to_string()), narration::effects(chosen, &session.game));
    }
    let moves = (1..).zip(session.game.legal_moves()).filter(|_| choosing);
    let entries = moves.map(|(number, legal)| entry(session, desk, number, legal, selected == Some(legal)));
    if columns >= PANEL_COLUMN + PANEL_WIDTH {
        lines[1..].iter_mut().zip(entries).for_each(|(line, entry)| *line += &format!("\x1b[{PANEL_COLUMN}G{entry}"));
    } else {
        let entries: Vec<String> = entries.collect();
        lines.extend(entries.chunks((columns / PANEL_WIDTH).max(1)).map(|row| format!(" {}", row.concat())));
    }
    lines
}

fn entry(session: &Session, desk: &Desk, number: usize, legal: Move, is_selected: bool) -> String {
    let ranked = desk.hint.iter().flat_map(|hint| &hint.analysis.moves).find(|ranked| ranked.candidate == legal);
    let value = ranked.and_then(|ranked| ranked.value).map(value_text).unwrap_or_default();
    let form = legal.display_form();
    let text = format!("{number} {:<9}{value:>7} ", form.split_once(' ').map_or(form.as_str(), |(_, name)| name));
    if is_selected { styled(session, CHOSEN, &format!("> {text}")) } else { format!("  {text}") }
}

fn legend(session: &Session) -> &'static str {
    match session.awaiting() {
        Awaiting::Move => "   Arrows choose, Enter plays. Or type a move, hint, undo, save, help or quit.",
        Awaiting::Roll => "   Throw the dice and type the roll. Or type undo, save, help or quit.",
        Awaiting::Step => "   Enter hurries the game on.",
        Awaiting::Nothing => "   Type r, n, u or q, and press Enter.",
    }
}

/// At least one line, indented and broken between words.
fn wrapped(text: &str, columns: usize) -> impl Iterator<Item = String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.is_empty() || line.chars().count() + word.chars().count() + 4 <= columns)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!(" {word}")),
        }
    }
    lines.into_iter().map(|line| format!("  {line}"))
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
