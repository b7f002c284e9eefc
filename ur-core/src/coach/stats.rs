//! One player's progress over many games.

use std::fmt;

use serde_json::{Value, json};

use super::Theme;
use crate::{
    Side,
    review::{
        Mistakes, Review, accuracy,
        words::{percent, signed_points, wrapped},
    },
};

/// The games that count as recent, at most.
const RECENT: usize = 10;

/// What one player's games add up to. It displays as a table of the latest games, and a few sentences.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stats {
    games: Vec<Played>,
    mistakes: Mistakes,
    estimated: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Played {
    opponent: Option<String>,
    result: &'static str,
    luck: f64,
    regret: f64,
    regret_at_random: f64,
    mistakes: u32,
}

fn accuracy_in(games: &[Played]) -> Option<f64> {
    accuracy(games.iter().map(|game| game.regret).sum(), games.iter().map(|game| game.regret_at_random).sum())
}

impl Stats {
    /// Before any game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, later than all before it, in which the player had this side.
    pub fn add(&mut self, review: &Review, side: Side, opponent: Option<&str>) {
        let (own, before) = (&review.sides()[side], self.mistakes.count);
        self.mistakes.add(review.turns().iter().filter(|turn| turn.side() == side));
        self.estimated |= review.is_estimated();
        self.games.push(Played {
            opponent: opponent.map(|name| name.replace(char::is_control, " ")),
            result: match review.outcome().map(|outcome| outcome.winner) {
                None => "unfinished",
                Some(None) => "drawn",
                Some(Some(winner)) if winner == side => "won",
                Some(Some(_)) => "lost",
            },
            luck: own.luck - review.sides()[side.other()].luck,
            regret: own.regret,
            regret_at_random: own.regret_at_random,
            mistakes: self.mistakes.count - before,
        });
    }

    /// How many games there are.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The [accuracy](crate::review::SideReview::accuracy) of all their decisions together.
    pub fn accuracy(&self) -> Option<f64> {
        accuracy_in(&self.games)
    }

    /// What most of the mistakes were about.
    pub fn commonest_mistake(&self) -> Option<Theme> {
        self.mistakes.commonest().map(|(theme, _)| theme)
    }

    fn count(&self, result: &str) -> usize {
        self.games.iter().filter(|game| game.result == result).count()
    }

    /// The earlier games and the recent ones, which are at most half.
    fn halves(&self) -> (&[Played], &[Played]) {
        self.games.split_at(self.games.len() - RECENT.min(self.games.len() / 2))
    }

    /// One object on one line, without a newline.
    pub fn to_json(&self) -> String {
        let of_game = |game: &Played| {
            let accuracy = accuracy(game.regret, game.regret_at_random);
            json!({ "opponent": game.opponent, "result": game.result, "accuracy": accuracy, "mistakes": game.mistakes, "luck": game.luck })
        };
        let (earlier, recent) = self.halves();
        let themes = self.mistakes.by_theme.iter().map(|(theme, count)| (theme.code(), *count));
        let object = json!({
            "games": self.games(),
            "wins": self.count("won"),
            "losses": self.count("lost"),
            "accuracy": self.accuracy(),
            "earlier_accuracy": accuracy_in(earlier).filter(|_| !recent.is_empty()),
            "recent_accuracy": accuracy_in(recent),
            "mistakes": self.mistakes.count,
            "themes": Value::from_iter(themes),
            "commonest_mistake": self.commonest_mistake().map(Theme::code),
            "estimated": self.estimated,
            "history": self.games.iter().map(of_game).collect::<Value>(),
        });
        object.to_string()
    }

    /// The record, the trend and the commonest mistake, in a sentence or two each.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let (earlier, recent) = self.halves();
        let games = |count| if count == 1 { "game".to_owned() } else { format!("{count} games") };
        let record = format!("You have won {} and lost {}.", self.count("won"), self.count("lost"));
        let trend = match (accuracy_in(earlier), accuracy_in(recent)) {
            (Some(before), Some(now)) => {
                Some(format!("{} in the last {}, and {} before", percent(now), games(recent.len()), percent(before)))
            }
            _ => self.accuracy().map(percent),
        };
        let trend =
            trend.map(|trend| format!("Your accuracy was {trend}. Perfect play is 100%, and moving at random 0%."));
        let habit = self.mistakes.commonest().map(|(theme, count)| {
            let all = self.mistakes.count;
            format!(
                "Your commonest kind of mistake, {count} of {all}, was about {}. {}",
                theme.subject(),
                theme.advice()
            )
        });
        [Some(record), trend, habit].into_iter().flatten()
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games.is_empty() {
            return writeln!(f, "There are no games yet.");
        }
        writeln!(f, "Game  Result      Accuracy  Mistakes    Luck  Opponent")?;
        for (number, game) in (1..).zip(&self.games).skip(self.games().saturating_sub(RECENT)) {
            let accuracy = accuracy(game.regret, game.regret_at_random).map_or("-".to_owned(), percent);
            let (luck, opponent) = (signed_points(game.luck), game.opponent.as_deref().unwrap_or("-"));
            writeln!(
                f,
                "{number:>4}  {:<10}  {accuracy:>8}  {:>8}  {luck:>6}  {opponent}",
                game.result, game.mistakes
            )?;
        }
        writeln!(f)?;
        self.sentences().try_for_each(|sentence| f.write_str(&wrapped(&sentence, "")))
    }
}
