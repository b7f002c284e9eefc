//! A player's place among the difficulties, from a short match against each.
//!
//! Scores against perfect play would not do: those of all weak players lie within the noise of nothing.

use crate::{Player, Score};

/// Each opponent, and the games against perfect play for which it gets one. `expert` is slow, and errs so little that a
/// few games tell.
pub(super) const OPPONENTS: [(&str, u64); 7] = {
    let [beginner, easy, medium, hard, expert, perfect] = Player::DIFFICULTIES;
    [("random", 5), (beginner, 5), (easy, 5), (medium, 5), (hard, 5), (expert, 50), (perfect, 1)]
};
const PAIRS_MIN: u64 = 10;
/// Two players are level if a score this near to a half is not ruled out.
const LEVEL_WITHIN: f64 = 0.01;
/// They are called about as strong only if a score further off than this is ruled out.
const CLOSE_WITHIN: f64 = 0.05;

/// A player's match against one opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rung {
    /// `random`, or one of [`Player::DIFFICULTIES`].
    pub opponent: &'static str,
    /// The player's score, which is [adjusted](Score::adjusted).
    pub score: Score,
}

/// The pairs against each opponent, where those against perfect play are so many.
pub(super) fn lengths(pairs: u64) -> [u64; OPPONENTS.len()] {
    OPPONENTS.map(|(_, ratio)| (pairs / ratio).max(PAIRS_MIN.min(pairs)))
}

/// The place in words, from all the rungs.
pub(super) fn place(rungs: &[Rung]) -> String {
    let adjusted = |rung: &Rung| rung.score.adjusted().expect("the match was adjusted");
    if rungs.iter().all(|rung| adjusted(rung).mean_regret[0] == 0.0) {
        return "as strong as perfect in these games".into();
    }
    let is_beaten = |rung: &Rung| adjusted(rung).ci95_low > 0.5 + LEVEL_WITHIN;
    let is_level = |rung: &&Rung| adjusted(rung).ci95_high >= 0.5 - LEVEL_WITHIN;
    let (beaten, rest) = rungs.split_at(rungs.iter().rposition(is_beaten).map_or(0, |last| last + 1));
    let level: Vec<_> = rest.iter().take_while(is_level).collect();
    let is_close =
        |rung: &Rung| adjusted(rung).ci95_low >= 0.5 - CLOSE_WITHIN && adjusted(rung).ci95_high <= 0.5 + CLOSE_WITHIN;
    let [weaker, stronger] = [beaten.last(), rest.get(level.len())].map(|rung| rung.map(|rung| rung.opponent));
    match (&level[..], weaker, stronger) {
        ([only], ..) if is_close(only) => format!("about as strong as {}", only.opponent),
        (_, Some(weaker), Some(stronger)) => format!("between {weaker} and {stronger}"),
        (_, None, Some(stronger)) => format!("weaker than {stronger}"),
        (_, Some(weaker), None) => format!("stronger than {weaker}"),
        (_, None, None) => "not placed by so few games".into(),
    }
}
