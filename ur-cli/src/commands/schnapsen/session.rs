//! The dialogue of a match. All that it prints comes from events and the person's own view.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use schnapsen_core::{Card, Event, Events, Game, Move, Player, Seat, Suit, View};
use ur_core::{draw::TextStyle, files};

use crate::{
    failure::{Failure, Result},
    interrupt::{self, Deferral},
    output::{self, on_one_line},
    paths::typed_path,
};

const HELP: &str = "\
Collect 66 points and claim them: ace 11, ten (T) 10, king 4, queen 3, jack 2,
nine 0. The higher card of the suit led takes a trick, unless it is trumped.
While the talon is open, any card may answer. After that you must beat the card
in its suit if you can, else follow suit, else trump. A deal pays 1 game point,
2 if the loser has under 33, and 3 if the loser has no trick. Seven game points
win the match.

  ah, 10s       play a card: its rank, then s, h, d or c
  marriage h    show a king and queen for 20, or 40 in trumps, then lead one
  exchange      give the lowest trump for the turn-up
  close         stop all drawing, and undertake to reach 66
  claim         end the deal; with under 66 you lose it
  draw          in Sixty-Six, have both seats draw after your trick
  hint          ask the strongest player, which sees only what you see
  show          see the table again
  save FILE     keep the match in a new file, now and after every move
  quit          leave";

pub struct Session {
    game: Game,
    person: Seat,
    opponent: Player,
    style: TextStyle,
    file: Option<PathBuf>,
    /// Whether the last attempt to bring the file up to date failed.
    file_is_stale: bool,
    has_left: bool,
}

impl Session {
    pub fn new(game: Game, person: Seat, opponent: Player, style: TextStyle, file: Option<PathBuf>) -> Self {
        Self { game, person, opponent, style, file, file_is_stale: false, has_left: false }
    }

    pub fn begin(&mut self) -> Result<()> {
        let (person, opponent) = (self.person, &self.opponent);
        output::line(format_args!("You are {person}, and {} is played by {opponent}.", person.other()))?;
        output::line("Type help for the rules and commands.")?;
        self.advance()
    }

    pub fn continues(&self) -> bool {
        !self.has_left && self.game.turn().is_some()
    }

    pub fn respond(&mut self, line: &str) -> Result<()> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit" | "q", "") => self.has_left = true,
            ("help" | "?", _) => output::print(format_args!("{HELP}\n"))?,
            ("" | "show", "") => self.say(self.view())?,
            ("hint", "") => {
                if let Some(mv) = Player::default().choose(&self.view()) {
                    self.say(format_args!("Try {mv}"))?;
                }
            }
            ("save", "") => output::line("Name a file, as in: save match.txt")?,
            ("save", path) => match self.save_as(typed_path(path)) {
                Ok(()) => output::line("Saved.")?,
                Err(Failure::Message(cause)) => complain(cause)?,
                Err(other) => return Err(other),
            },
            _ => match self.view().parse_move(line).and_then(|mv| Ok(self.game.play(self.person, mv)?)) {
                Ok(events) => {
                    self.narrate(events)?;
                    self.advance()?;
                }
                Err(cause) => complain(cause)?,
            },
        }
        Ok(())
    }

    /// Saves now and after every move, unless that would replace some other file.
    pub fn save_as(&mut self, path: PathBuf) -> Result<()> {
        let is_taken = fs::metadata(&path).is_ok_and(|found| found.is_file() && found.len() > 0);
        if is_taken && self.file.as_ref() != Some(&path) {
            return Err(Failure::new(format_args!("{} already exists; name a new file", path.display())));
        }
        self.write(&path)?;
        self.file = Some(path);
        self.file_is_stale = false;
        Ok(())
    }

    pub fn leaving_note(&self) -> String {
        match (self.game.result(), &self.file) {
            (Some(result), _) if result.winner == self.person => "You win the match.\n".to_owned(),
            (Some(_), _) => format!("You lose the match to {}.\n", self.opponent),
            (None, Some(_)) if self.file_is_stale => {
                format!(
                    "The match is not saved. Its record, which --resume reads from a file:\n{}",
                    self.game.to_record()
                )
            }
            (None, Some(path)) => format!("The match is in {}; --resume continues it.\n", path.display()),
            (None, None) => String::new(),
        }
    }

    fn view(&self) -> View {
        self.game.view(self.person)
    }

    fn write(&self, path: &Path) -> Result<()> {
        let _deferral = Deferral::begin();
        files::replace(path, |file| file.write_all(self.game.to_record().as_bytes()))?;
        interrupt::check()
    }

    /// Lets the program take its turns, saves, and shows the table. A failure to save does not end the match.
    fn advance(&mut self) -> Result<()> {
        let seat = self.person.other();
        while let Some(mv) = self.opponent.choose(&self.game.view(seat)) {
            let events = self.game.play(seat, mv).map_err(Failure::new)?;
            self.narrate(events)?;
        }
        let saved = self.file.as_ref().map_or(Ok(()), |path| self.write(path));
        self.file_is_stale = saved.is_err();
        match saved {
            Err(Failure::Message(cause)) => complain(cause)?,
            saved => saved?,
        }
        if !self.continues() {
            return Ok(());
        }
        let view = self.view();
        let may_claim =
            view.legal().contains(&Move::Claim) && view.table().points()[self.person] >= schnapsen_core::TARGET;
        self.say(format_args!("\n{view}{}", if may_claim { "\nYou have 66: type claim to win the deal." } else { "" }))
    }

    fn narrate(&self, events: Events) -> Result<()> {
        events.iter().try_for_each(|event| match event {
            Event::Deal { .. } => self.say(format_args!("\n{event}")),
            _ => self.say(event),
        })
    }

    /// Prints text, with its cards in the chosen style.
    fn say(&self, text: impl Display) -> Result<()> {
        let text = text.to_string();
        let styled = text.split_inclusive([' ', ',', '\n']).map(|piece| {
            let word = piece.trim_end_matches([' ', ',', '\n']);
            match Card::from_name(word).filter(|card| card.to_string() == word) {
                Some(card) => self.face(card) + &piece[word.len()..],
                None => piece.to_owned(),
            }
        });
        output::verbatim(styled.collect::<String>() + "\n")
    }

    fn face(&self, card: Card) -> String {
        let suit = if self.style.is_unicode() { card.suit().symbol() } else { card.suit().letter() };
        let face = format!("{}{suit}", card.rank().letter());
        match (self.style.is_coloured(), card.suit()) {
            (false, _) => face,
            (true, Suit::Hearts | Suit::Diamonds) => format!("\x1b[1;31m{face}\x1b[0m"),
            (true, Suit::Spades | Suit::Clubs) => format!("\x1b[1m{face}\x1b[0m"),
        }
    }
}

fn complain(cause: impl Display) -> Result<()> {
    output::line(on_one_line(&cause.to_string()))
}
