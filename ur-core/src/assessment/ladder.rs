//! A player's place among the difficulties, from a short match against each.
//!
//! Scores against perfect play would not do: those of all weak players lie within the noise of nothing.

use crate::{Job, Match, Player, Result, Score};

/// Each opponent short of `perfect`, and the games against perfect play for which it gets one. `expert` is slow, and
/// errs so little that a few games tell.
const OPPONENTS: [(&str, u64); 6] = {
    let [beginner, easy, medium, hard, expert, _perfect] = Player::DIFFICULTIES;
    [("random", 5), (beginner, 5), (easy, 5), (medium, 5), (hard, 5), (expert, 50)]
};
const PAIRS_MIN: u64 = 10;
/// Two players are level if a score this near to a half is not ruled out.
const LEVEL_WITHIN: f64 = 0.01;

/// A player's match against one opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rung {
    /// `random`, or one of [`Player::DIFFICULTIES`].
    pub opponent: &'static str,
    /// The player's score, which is [adjusted](Score::adjusted).
    pub score: Score,
}

fn lengths(contest: &Match) -> [(&'static str, u64); OPPONENTS.len()] {
    let pairs = contest.pairs();
    OPPONENTS.map(|(opponent, ratio)| (opponent, 2 * (pairs / ratio).max(PAIRS_MIN.min(pairs))))
}

/// The games that [`climb`] plays, beside this match against perfect play.
pub(super) fn games(contest: &Match) -> u64 {
    lengths(contest).iter().map(|(_, games)| games).sum()
}

/// The rungs below `perfect`, weakest first.
pub(super) fn climb(player: &Player, contest: &Match, job: &Job) -> Result<Vec<Rung>> {
    let (mut rungs, mut done) = (Vec::new(), 0);
    for (opponent, length) in lengths(contest) {
        let part = job.part_from(done, games(contest));
        rungs.push(Rung { opponent, score: contest.of_length(length).play(player, &opponent.parse()?, &part)? });
        done += length;
    }
    Ok(rungs)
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
    let level: Vec<_> = rest.iter().filter(is_level).map(|rung| rung.opponent).collect();
    // Nobody beats `perfect` once the luck is taken out, so there is a rest.
    match (&level[..], beaten.last()) {
        ([only], _) => format!("about as strong as {only}"),
        ([first, .., last], _) => format!("somewhere from {first} to {last}"),
        ([], Some(weaker)) => format!("between {} and {}", weaker.opponent, rest[0].opponent),
        ([], None) => format!("weaker than {}", rest[0].opponent),
    }
}
