//! The dialogue of a match. All that it prints comes from events and the person's own view.

use std::fmt::Display;

use schnapsen_core::{Card, Ending, Event, Events, Game, Move, Moves, Player, Seat, Suit, View};
use ur_core::draw::TextStyle;

use super::saving::Saver;
use crate::{
    background,
    failure::{Failure, Result},
    output,
    paths::typed_path,
};

const HELP: &str = "\
Collect 66 points and claim them: ace 11, ten (T) 10, king 4, queen 3, jack 2,
nine 0. The higher card of the suit led takes a trick, unless it is trumped.
While the talon is open, any card may answer. After that you must beat the card
in its suit if you can, else follow suit, else trump. A deal pays 1 game point,
2 if the loser has under 33, and 3 if the loser has no trick. Seven game points
win the match.

  2             make the move with that number
  ah, 10s       play a card: its rank, then s, h, d or c
  marriage h    show a king and queen for 20, or 40 in trumps, then lead one
  exchange      give the lowest trump for the turn-up
  close         stop all drawing, and undertake to reach 66
  claim         end the deal; with under 66 you lose it
  draw          in Sixty-Six, have both seats draw after your trick
  hint          rate your moves, from only what you can see
  undo          take back your last move
  show          see the table again
  save FILE     keep the match in a new file, now and after every move
  quit          leave";

pub struct Session {
    game: Game,
    person: Seat,
    opponent: Player,
    style: TextStyle,
    saver: Saver,
    /// Whether a person types, rather than a script.
    interactive: bool,
    /// Whether a false claim waits for a yes or no.
    is_claim_questioned: bool,
    has_left: bool,
}

impl Session {
    pub fn new(game: Game, person: Seat, opponent: Player, style: TextStyle, saver: Saver, interactive: bool) -> Self {
        Self { game, person, opponent, style, saver, interactive, is_claim_questioned: false, has_left: false }
    }

    pub fn begin(&mut self, more_help: &str) -> Result<()> {
        let (person, opponent) = (self.person, &self.opponent);
        output::line(format_args!("You are {person}, and {} is played by {opponent}.", person.other()))?;
        output::line(format_args!("Type help for the rules and commands.{more_help}"))?;
        self.advance()
    }

    pub fn continues(&self) -> bool {
        !self.has_left && self.game.turn().is_some()
    }

    pub fn respond(&mut self, line: &str) -> Result<()> {
        if std::mem::take(&mut self.is_claim_questioned) {
            match line.to_lowercase().as_str() {
                "y" | "yes" | "claim" => return self.play(Move::Claim),
                "" | "n" | "no" => return output::line("You play on."),
                "quit" | "exit" | "q" => {}
                _ if self.interactive => {}
                // A script that goes on with its moves meant the claim.
                _ => self.play(Move::Claim)?,
            }
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit" | "q", "") => self.has_left = true,
            ("help" | "?", _) => output::print(format_args!("{HELP}\n"))?,
            ("" | "show", "") => self.show()?,
            ("hint" | "h", "") => self.hint()?,
            ("undo" | "u", "") => self.undo()?,
            ("save", "") => output::line("Name a file, as in: save match.txt")?,
            ("save", path) => match self.saver.save_as(&self.game, &typed_path(path)) {
                Ok(()) => output::line("Saved.")?,
                Err(Failure::Message(cause)) => output::line(cause)?,
                Err(other) => return Err(other),
            },
            _ => self.typed_move(line)?,
        }
        Ok(())
    }

    /// The legal moves in the order of their numbers: the cards as the hand shows them, and then the rest.
    pub fn choices(&self) -> Moves {
        let mut moves = self.view().legal();
        moves.sort_by_key(|mv| (mv.card().is_none(), mv.card(), *mv == Move::Claim));
        moves
    }

    fn typed_move(&mut self, line: &str) -> Result<()> {
        let (view, choices) = (self.view(), self.choices());
        let chosen = match line.parse::<usize>() {
            Ok(number) => number
                .checked_sub(1)
                .and_then(|index| choices.get(index).copied())
                .ok_or(format!("there is no move {number}: choose 1 to {}", choices.len())),
            Err(_) => view.parse_move(line).map_err(|cause| cause.to_string()),
        };
        let if_claimed = view.table().standing().score_claim(self.person);
        match chosen {
            Ok(Move::Claim) if choices.contains(&Move::Claim) && if_claimed.how == Ending::FalseClaim => {
                self.is_claim_questioned = true;
                let (points, cost) = (if_claimed.points[self.person], if_claimed.game_points);
                output::line(format_args!(
                    "You have {points} points, not 66: this false claim would cost {cost} game points. Claim anyway? [y/N]"
                ))
            }
            Ok(mv) => self.play(mv),
            Err(cause) => output::line(cause),
        }
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        match self.game.play(self.person, mv) {
            Ok(events) => self.narrate(events).and_then(|()| self.advance()),
            Err(cause) => output::line(cause),
        }
    }

    fn hint(&self) -> Result<()> {
        let (view, choices) = (self.view(), self.choices());
        let rated = background::wait_for(move || view.hint())?;
        let Some(best) = rated.first() else { return Ok(()) };
        self.say(format_args!("Try {} next. The game points that you can expect of this deal:", best.candidate))?;
        rated.iter().try_for_each(|rated| {
            let number = 1 + choices.iter().take_while(|choice| **choice != rated.candidate).count();
            self.say(format_args!("  {number:>2}  {:<10} {:+.2}", rated.candidate.to_string(), rated.game_points))
        })
    }

    fn undo(&mut self) -> Result<()> {
        let Some(kept) = self.game.history().iter().rposition(|(seat, _)| *seat == self.person) else {
            return output::line("There is nothing to take back.");
        };
        while self.game.history().len() > kept && self.game.undo() {}
        output::line("Taken back.")?;
        self.advance()
    }

    /// Saves an unfinished match if need be, and says where it is, or else who won.
    pub fn leave(&mut self) -> String {
        let saved = self.saver.leave(&self.game, self.has_left);
        match self.game.result() {
            Some(result) if result.winner == self.person => "You win the match.\n".to_owned(),
            Some(_) => format!("You lose the match to {}.\n", self.opponent),
            None => saved,
        }
    }

    fn view(&self) -> View {
        self.game.view(self.person)
    }

    /// Lets the program take its turns, saves, and shows the table. A failure to save does not end the match.
    fn advance(&mut self) -> Result<()> {
        let seat = self.person.other();
        loop {
            // The person's move is kept before the program thinks, and each of the program's after it.
            let saved = self.saver.update(&self.game);
            let Some(mv) = choose(self.opponent.clone(), self.game.view(seat))? else {
                match saved {
                    Err(Failure::Message(cause)) => output::line(cause)?,
                    saved => saved?,
                }
                break;
            };
            let events = self.game.play(seat, mv).map_err(Failure::new)?;
            self.narrate(events)?;
        }
        if !self.continues() {
            return Ok(());
        }
        output::line("")?;
        self.show()
    }

    /// The view, with numbers for the moves in its last line.
    fn show(&self) -> Result<()> {
        let (view, choices) = (self.view(), self.choices());
        let text = view.to_string();
        self.say(text.rsplit_once('\n').map_or("", |(table, _)| table))?;
        // Lines are broken only between moves.
        let numbered: Vec<_> =
            (1..).zip(&choices).map(|(number, mv)| format!("{number} {mv}").replace(' ', "_")).collect();
        let lines = output::wrapped("", &format!("Your move: {}", numbered.join(", ")), 80);
        self.say(lines.join("\n").replace('_', " "))?;
        if choices.contains(&Move::Claim) && view.table().points()[self.person] >= schnapsen_core::TARGET {
            output::line("You have 66: type claim to win the deal.")?;
        }
        Ok(())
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

fn choose(player: Player, view: View) -> Result<Option<Move>> {
    background::wait_for(move || player.choose(&view))
}
