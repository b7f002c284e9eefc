use std::{cell::Cell, ops::ControlFlow, sync::Arc};

use ur_core::{ErrorKind, Job, Match, Player, Rules, Standings, solver::Table};

use crate::{policies::contrary_to, seed};

fn players(names: &str) -> Vec<Player> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn elo_by_player(standings: &Standings) -> Vec<f64> {
    let mut ratings = standings.ratings().to_vec();
    ratings.sort_by_key(|rating| rating.player);
    ratings.iter().map(|rating| rating.elo).collect()
}

#[test]
fn each_pairing_is_the_match_on_any_threads() {
    let (field, games) = (players("random medium easy"), Match::new(Rules::BLITZ, 299, seed("1")));
    let last = Cell::new((0, 0));
    let job = Job::new().with_threads(1).with_progress(|progress| {
        last.set((progress.done, progress.total));
        ControlFlow::Continue(())
    });
    let standings = games.tournament(&field, &job).unwrap();
    assert_eq!(last.get(), (900, 900));
    assert_eq!(standings, games.tournament(&field, &Job::new().with_threads(5)).unwrap());
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        let score = games.play(&field[a], &field[b], &Job::new()).unwrap();
        assert_eq!((standings.score(a, b), standings.score(b, a).unwrap().wins()), (Some(score), score.losses()));
    }
    assert_eq!([standings.score(1, 1), standings.score(0, 3)], [None; 2]);
    assert!(standings.ratings().iter().map(|rating| rating.player).eq([1, 2, 0]));
}

#[test]
fn the_ratings_expect_the_points_that_each_player_made() {
    let field = players("random beginner easy medium expectimax:1");
    let standings = Match::new(Rules::BLITZ, 200, seed("1")).tournament(&field, &Job::new()).unwrap();
    let elo = elo_by_player(&standings);
    assert!(elo.iter().sum::<f64>().abs() < 0.05);
    for (player, own) in elo.iter().enumerate() {
        let others = (0..field.len()).filter(|other| *other != player);
        let expected: f64 = others.clone().map(|other| 201.0 / (1.0 + 10f64.powf((elo[other] - own) / 400.0))).sum();
        let made: f64 = others.map(|other| standings.score(player, other).unwrap().wins() as f64 + 0.5).sum();
        assert!((expected - made).abs() < 0.02, "{expected} {made}");
    }
}

#[test]
fn a_clean_sweep_has_finite_ratings_and_wide_intervals() {
    let standings =
        Match::new(Rules::FINKEL, 200, seed("5")).tournament(&players("level:2 random"), &Job::new()).unwrap();
    assert_eq!(standings.score(0, 1).unwrap().losses(), 0);
    let first = standings.ratings()[0];
    assert!((first.elo - 200.0 * 401f64.log10()).abs() < 0.01 && first.ci95_high - first.ci95_low > 400.0, "{first:?}");
}

#[test]
fn the_intervals_cover_the_truth_about_95_times_in_100_and_adjusting_narrows_them() {
    let (rules, job) = ("pieces=2".parse().unwrap(), Job::new().with_threads(1));
    // The last two play alike, so that their results on shared dice are far from independent.
    let (table, field) = (Table::solve(rules, &job).unwrap(), players("random easy level:1"));
    let truth =
        elo_by_player(&Match::new(rules, 20_000, seed("all")).adjusted_by(&table).tournament(&field, &job).unwrap());
    let [plain, adjusted] = [false, true].map(|adjusts| {
        let (mut covered, mut widths) = (0, 0.0);
        for number in 0..200 {
            let games = Match::new(rules, 60, seed(&number.to_string()));
            let games = if adjusts { games.adjusted_by(&table) } else { games };
            let standings = games.tournament(&field, &job).unwrap();
            let random = standings.ratings().iter().find(|rating| rating.player == 0).unwrap();
            covered += usize::from((random.ci95_low..=random.ci95_high).contains(&truth[0]));
            widths += random.ci95_high - random.ci95_low;
        }
        assert!((180..=199).contains(&covered), "{covered} of 200");
        widths
    });
    assert!(adjusted < plain / 2.0, "{adjusted} {plain}");
}

#[test]
fn a_tournament_needs_two_players_who_can_play_its_rules() {
    let games = Match::new("pieces=2".parse().unwrap(), 1 << 30, seed("1"));
    assert_eq!(games.tournament(&players("easy"), &Job::new()).unwrap_err().kind(), ErrorKind::BadArgument);
    let late_refusal = games.tournament(&players("easy random perfect"), &Job::new());
    assert_eq!(late_refusal.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_one_sided_pairing_is_rated_by_its_plain_result() {
    let table = Arc::new(Table::solve("pieces=4".parse().unwrap(), &Job::new()).unwrap());
    let perfect: Player = "perfect".parse().unwrap();
    perfect.use_table(table.clone());
    let field = [perfect.clone(), contrary_to(perfect)];
    for (length, number) in [100, 20, 20, 20, 20, 10, 10, 10, 10].into_iter().zip(1..) {
        let games = Match::new(table.rules(), length, seed(&number.to_string()));
        let [plain, adjusted] =
            [games.clone(), games.adjusted_by(&*table)].map(|it| it.tournament(&field, &Job::new()).unwrap());
        assert_eq!(elo_by_player(&plain), elo_by_player(&adjusted), "seed {number}");
    }
}
