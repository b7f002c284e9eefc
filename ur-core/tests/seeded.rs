//! What seeds give in bulk never changes: the digests here are those of release 0.1.0.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use ur_core::{
    Job, Match, PLY_CAP, Player, Rules, Seed, Side,
    batch::{self, Environment, Stage},
    dataset::{Dataset, Method},
    network::{Sampling, Teacher},
    solver::Table,
};

fn digest(words: &[u64]) -> String {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn seed() -> Seed {
    Seed::new("pinned").unwrap()
}

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

fn three_pieces() -> Rules {
    "pieces=3".parse().unwrap()
}

fn small_table() -> Arc<Table> {
    Arc::new(Table::solve(three_pieces(), &Job::new()).unwrap())
}

#[test]
fn match_scores() {
    let mut words = Vec::new();
    for rules in [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ] {
        for (a, b, games) in [
            ("random", "random,seed=7", 2000),
            ("beginner,seed=3", "random", 600),
            ("level:2", "level:1", 100),
            ("network:1", "expectimax:2", 40),
        ] {
            let games = Match::new(rules, games, seed()).starting_at_pair(5);
            words.extend(games.play(&player(a), &player(b), &Job::new()).unwrap().to_words());
        }
    }
    assert_eq!(digest(&words), "d5a8b9b6a5185721");
}

#[test]
fn adjusted_match_scores() {
    let (table, perfect) = (small_table(), player("perfect"));
    perfect.use_table(table.clone());
    let games = Match::new(three_pieces(), 600, seed()).adjusted_by(&*table);
    let scores = [perfect, player("random")].map(|a| games.play(&a, &player("random,seed=7"), &Job::new()).unwrap());
    assert_eq!(digest(scores.map(|score| score.to_words()).as_flattened()), "87495692bcaf5398");
}

fn rows_digest(dataset: &Dataset) -> String {
    let (job, mut words) = (Job::new(), Vec::new());
    let mut rows = dataset.rows(&job).unwrap();
    while let Some(batch) = rows.next_batch(&job).unwrap() {
        for row in batch {
            let utility = if row.utility.is_nan() { u64::MAX } else { row.utility.to_bits().into() };
            words.extend([row.position.code(), utility, row.ply.into(), row.game_number.into()]);
            words.extend([row.candidate.from_step(), row.candidate.roll().steps(), row.rank].map(u64::from));
        }
    }
    digest(&words)
}

#[test]
fn dataset_rows() {
    let games = |rules, count, labeller| Dataset::of_games(rules, count, seed()).unwrap().labelled_by(player(labeller));
    let searched = games(three_pieces(), 70, "expectimax:3").played_by(player("expectimax:2"), player("beginner"));
    let datasets = [
        games(Rules::FINKEL, 40, "expectimax:2"),
        games(Rules::MASTERS, 40, "random,seed=2").played_by(player("random,seed=7"), player("level:1")),
        games(Rules::BLITZ, 20, "network:1").with_forced_moves(true).with_duplicates(true),
        games(three_pieces(), 1100, "level:1").shard(9, 10).unwrap(),
        searched.clone().with_method(Method::Search),
        searched.with_method(Method::Sweep),
    ];
    let [others @ .., by_search, by_sweep] = datasets.each_ref().map(rows_digest);
    assert_eq!(others, ["a74f0ac5d10b2a05", "a72d0b310bd84b1d", "e94f860abb191350", "3924cc0ddb0209cb"]);
    assert_eq!([by_search, by_sweep], ["c391e09e2f497755"; 2]);
}

#[test]
fn teachers_examples() {
    let teachers = [Teacher::perfect(small_table()), Teacher::expectimax(three_pieces(), 3, &Job::new()).unwrap()];
    let digests = teachers.map(|teacher| {
        let mut words = Vec::new();
        for (uniform, close_call) in [(0.0, 0.0), (0.3, 0.01)] {
            let mut sampling = Sampling::default();
            (sampling.uniform, sampling.close_call) = (uniform, close_call);
            for example in teacher.examples(&seed(), sampling, 20_000, &Job::new()).unwrap() {
                words.extend([example.position.code(), example.worth.to_bits().into()]);
                words.extend([u64::from(example.passes), example.rank.into()]);
            }
        }
        digest(&words)
    });
    assert_eq!(digests, ["7c4c3195e83b6163", "d65a31e28624c798"]);
}

/// Plays 400 actions in each of 12 games: mostly the last legal one, and now and then one that is not legal.
///
/// Early on the games are moved to just before the ply cap, so that they end in every way.
fn episodes_digest(rules: Rules, seat: Option<Side>, opponent: Option<&str>) -> String {
    let (opponent, job) = (opponent.map(player), Job::new());
    let seeds: Vec<_> = (0..12).map(|number| Seed::new(number.to_string()).unwrap()).collect();
    let mut games = Environment::new(rules, seat, &seeds).unwrap();
    games.reset(opponent.as_ref(), &job).unwrap();
    let (mut words, mut stages) = (Vec::new(), Vec::new());
    for turn in 0..400 {
        if turn == 10 {
            move_near_the_cap(&mut games);
        }
        let legal = games.sights().map(|sight| sight.position.moves(sight.roll).last());
        let mut actions: Vec<i64> = legal.map(|last| last.map_or(0, |last| last.from_step().into())).collect();
        if turn % 50 == 49 {
            actions[0] = 16;
        }
        games.step(&actions, opponent.as_ref(), &job).unwrap();
        for sight in games.sights() {
            words.extend([sight.position.code(), sight.roll.steps().into(), sight.reward.to_bits().into()]);
            stages.push(sight.stage);
        }
        words.extend(games.state().flatten());
    }
    assert!([Stage::Won, Stage::Capped, Stage::Forfeited].iter().all(|stage| stages.contains(stage)));
    digest(&words)
}

/// Gives each game the last ply at which its dice leave the learner a move.
fn move_near_the_cap(games: &mut Environment) {
    let mut state: Vec<_> = games.state().collect();
    for game in 0..state.len() {
        let restored = (PLY_CAP - 50..PLY_CAP).rev().any(|ply| {
            state[game][2] = ply;
            games.restore(&state).is_ok()
        });
        assert!(restored);
    }
}

#[test]
fn environment_episodes() {
    let digests = [
        episodes_digest(Rules::FINKEL, None, None),
        episodes_digest(Rules::MASTERS, None, Some("random,seed=7")),
        episodes_digest(Rules::BLITZ, Some(Side::Dark), Some("beginner")),
        episodes_digest("pieces=1".parse().unwrap(), None, Some("level:2")),
    ];
    assert_eq!(digests, ["10e4d116349df6fa", "3dfc3778618d8cfd", "a392d819c8d20e47", "6599a64c2e316e6a"]);
}

#[test]
fn random_decisions() {
    let decisions = batch::random_decisions(Rules::FINKEL, &seed()).take(5000);
    let words = decisions.flat_map(|decision| [decision.position.code(), decision.roll.steps().into(), decision.ply]);
    assert_eq!(digest(&words.collect::<Vec<_>>()), "b6f21c17fa6365bd");
}
