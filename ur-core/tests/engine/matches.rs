use std::{ops::ControlFlow, sync::Arc};

use ur_core::{ErrorKind, Job, Match, PlayedGame, Player, Position, Rules, Score, solver::Table};
use ur_testkit::Sampler;

use crate::seed;

fn play(games: &Match, a: &str, b: &str, threads: usize) -> Score {
    games.play(&a.parse().unwrap(), &b.parse().unwrap(), &Job::new().with_threads(threads)).unwrap()
}

#[test]
fn the_seed_alone_fixes_the_score() {
    for (a, b) in [("random", "random"), ("level:2", "random"), ("expectimax:2", "level:1")] {
        let games = |count| Match::new(Rules::BLITZ, count, seed("1"));
        let whole = play(&games(600), a, b, 1);
        assert_eq!(play(&games(599), a, b, 5), whole);
        assert_eq!(play(&games(200), a, b, 2).merged(play(&games(400).starting_at_pair(100), a, b, 2)), whole);
        assert_eq!(Score::from_words(whole.to_words()), whole);
        assert_ne!(play(&Match::new(Rules::BLITZ, 600, seed("2")), a, b, 1), whole);
    }
}

#[test]
fn a_pair_shares_its_dice_and_swaps_seats() {
    let games = Match::new(Rules::FINKEL, 200, seed("1"));
    let against_itself = play(&games, "level:1", "level:1", 2);
    assert_eq!((against_itself.win_rate(), against_itself.ci95()), (0.5, 0.0));
    assert_eq!(play(&games, "level:2", "level:1", 2).wins(), play(&games, "level:1", "level:2", 2).losses());
}

#[test]
fn the_interval_covers_the_truth_about_95_times_in_100() {
    let rules = "pieces=2".parse().unwrap();
    let scores = (0..400).map(|number| play(&Match::new(rules, 400, seed(&number.to_string())), "random", "random", 1));
    let covered = scores.filter(|score| (score.win_rate() - 0.5).abs() <= score.ci95()).count();
    assert!((364..=394).contains(&covered), "{covered} of 400");
}

#[test]
fn adjusting_for_luck_estimates_the_same_rate_more_closely() {
    let rules = "pieces=3".parse().unwrap();
    let table = Arc::new(Table::solve(rules, &Job::new()).unwrap());
    let [greedy, perfect] = ["level:1", "perfect"].map(|name| name.parse::<Player>().unwrap());
    perfect.use_table(table.clone());
    let games = Match::new(rules, 10_000, seed("1"));
    assert_eq!(games.play(&greedy, &perfect, &Job::new()).unwrap().adjusted(), None);
    let score = games.adjusted_by(&*table).play(&greedy, &perfect, &Job::new()).unwrap();
    let adjusted = score.adjusted().unwrap();
    assert!((adjusted.win_rate - score.win_rate()).abs() < 1.5 * score.ci95(), "{adjusted:?} {}", score.win_rate());
    assert!(adjusted.ci95 < score.ci95() / 3.0 && adjusted.win_rate < 0.48);
    assert!(adjusted.mean_regret[0] > 0.0 && adjusted.mean_regret[1] == 0.0);
}

#[test]
fn a_match_needs_games_and_can_be_cancelled() {
    let random: Player = "random".parse().unwrap();
    let stop = Job::new()
        .with_progress(|progress| if progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
    for (games, kind) in
        [(0, ErrorKind::BadArgument), (u64::MAX, ErrorKind::BadArgument), (1 << 30, ErrorKind::Cancelled)]
    {
        assert_eq!(Match::new(Rules::FINKEL, games, seed("1")).play(&random, &random, &stop).unwrap_err().kind(), kind);
    }
}

#[test]
fn each_quick_difficulty_beats_the_one_below() {
    for [weak, strong] in [["random", "beginner"], ["beginner", "easy"], ["easy", "medium"]] {
        let score = play(&Match::new(Rules::FINKEL, 1000, seed("1")), strong, weak, 2);
        assert!(score.win_rate() - score.ci95() > 0.5, "{strong}");
    }
}

#[test]
fn kept_games_replay_to_the_score_from_any_start() {
    let mut sampler = Sampler::new(1);
    for (a, b) in [("random", "random"), ("level:2", "beginner")].repeat(6) {
        let rules = sampler.rules();
        let start = sampler.position(rules);
        let games = Match::new(rules, 21, seed("1")).starting_at_pair(5).starting_from(start).unwrap();
        let players: [Player; 2] = [a, b].map(|name| name.parse().unwrap());
        let (score, kept) = games.play_and_keep(&players[0], &players[1], &Job::new().with_threads(3)).unwrap();
        assert_eq!(score, play(&games, a, b, 1));
        assert!(kept.iter().map(PlayedGame::number).eq(10..32));
        assert_eq!(kept.iter().filter(|game| game.winner() == Some(game.side())).count() as u64, score.wins());
        for played in &kept {
            let game = played.game().to_record().replay().unwrap();
            assert_eq!((game.start(), game.ply(), played.regret()), (start, played.plies(), None));
            assert_eq!(game.outcome().unwrap().winner, played.winner());
        }
    }
}

#[test]
fn a_start_must_be_open_and_of_the_matchs_rules() {
    let games = Match::new(Rules::FINKEL, 2, seed("1"));
    for start in [Position::start(Rules::BLITZ), "4xx2/8/4xx2 d 0 7 7 0".parse().unwrap()] {
        assert_eq!(games.clone().starting_from(start).err().unwrap().kind(), ErrorKind::BadArgument);
    }
}
