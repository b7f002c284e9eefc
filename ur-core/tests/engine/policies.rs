use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use ur_core::{
    Answer, Decision, ErrorKind, Evaluator, Job, Match, Move, Player, PolicyOptions, Position, Refusal, Roll, Rules,
    Value, ValueKind,
    batch::{self, Environment},
    dataset::{Dataset, Schema},
    solver::Table,
};
use ur_testkit::Sampler;

use crate::seed;

pub fn answering(options: PolicyOptions, answer: impl Fn(Decision) -> Answer + Send + Sync + 'static) -> Player {
    let policy = move |decisions: &[Decision]| Ok(decisions.iter().copied().map(&answer).collect());
    Player::with_policy(Arc::new(policy), options).unwrap()
}

/// It plays the move that this player likes least.
pub fn contrary_to(player: Player) -> Player {
    answering(PolicyOptions::named("contrary"), move |decision| {
        let worst = player.analyse(decision, &Job::new()).unwrap().moves.pop().unwrap();
        Answer::Action(worst.candidate.from_step().into())
    })
}

fn mine() -> PolicyOptions {
    PolicyOptions::named("mine")
}

/// Another player's values as scores, with NaN for the illegal actions.
fn scores_of(player: Player) -> impl Fn(Decision) -> Answer {
    move |decision| {
        let mut scores = [f64::NAN; Move::ACTIONS];
        for ranked in player.analyse(decision, &Job::new()).unwrap().moves {
            scores[usize::from(ranked.candidate.from_step())] = ranked.value.unwrap().number();
        }
        Answer::Scores(scores)
    }
}

fn perfect(rules: &str) -> (Arc<Table>, Player) {
    let table = Arc::new(Table::solve(rules.parse().unwrap(), &Job::new()).unwrap());
    let player: Player = "perfect".parse().unwrap();
    player.use_table(table.clone());
    (table, player)
}

fn choice() -> Decision {
    Decision::new("2d1xx2/8/2l1xx2 l 6 0 6 0".parse().unwrap(), Roll::ALL[1])
}

#[test]
fn a_policy_that_copies_a_player_has_its_games_wherever_a_player_goes() {
    let (easy, random, job): (Player, Player, _) = ("easy".parse().unwrap(), "random".parse().unwrap(), Job::new());
    let original = easy.clone();
    let copy = answering(mine().with_batch_size(7), move |decision| {
        Answer::Action(original.choose(decision, &Job::new()).unwrap().unwrap().from_step().into())
    });
    let games = Match::new(Rules::MASTERS, 60, seed("1"));
    assert_eq!(games.play(&copy, &random, &job).unwrap(), games.play(&easy, &random, &job).unwrap());

    let [copied, own] = [&copy, &easy].map(|player| {
        let dataset = Dataset::of_games(Rules::FINKEL, 3, seed("1")).unwrap().labelled_by(player.clone());
        let rows = dataset.played_by(player.clone(), random.clone()).rows(&job).unwrap().next_batch(&job).unwrap();
        let mut environment = Environment::new(Rules::FINKEL, None, &[seed("1"), seed("2")]).unwrap();
        for _ in 0..30 {
            let first = |sight: batch::Sight| sight.action_mask().iter().position(|legal| *legal == 1).unwrap() as i64;
            environment.step(&Vec::from_iter(environment.sights().map(first)), Some(player), &job).unwrap();
        }
        let best = rows.unwrap().into_iter().filter(|row| row.rank == 1).map(|row| (row.position, row.candidate));
        (Vec::from_iter(best), Vec::from_iter(environment.state()))
    });
    assert_eq!(copied, own);
}

#[test]
fn the_highest_legal_score_is_played_however_near_or_large_the_scores_are() {
    let mut sampler = Sampler::new(1);
    for (base, unit) in [(1.0, 1e-12), (0.0, 1e300), (-5.0, 1.0)] {
        let player = answering(mine(), move |decision| {
            let mut scores = [f64::INFINITY; Move::ACTIONS];
            decision.moves().for_each(|it| scores[usize::from(it.from_step())] = base + unit * f64::from(it.to_step()));
            Answer::Scores(scores)
        });
        for _ in 0..200 {
            let rules = sampler.rules();
            let decision = Decision::new(sampler.position(rules), sampler.roll(rules));
            assert_eq!(player.choose(decision, &Job::new()).unwrap(), decision.moves().last());
            let ranked = player.analyse(decision, &Job::new()).unwrap().moves;
            assert!(ranked.iter().rev().map(|it| it.candidate).eq(decision.moves()));
        }
    }
}

#[test]
fn equal_scores_play_as_random_does_on_any_threads() {
    let (random, games): (Player, _) = ("random".parse().unwrap(), Match::new(Rules::FINKEL, 100, seed("1")));
    let expected = games.play(&random, &"easy".parse().unwrap(), &Job::new()).unwrap();
    for (score, threads) in [(0.0, 1), (f64::NEG_INFINITY, 3)] {
        let flat = answering(mine(), move |_| Answer::Scores([score; Move::ACTIONS]));
        assert_eq!(games.play(&flat, &"easy".parse().unwrap(), &Job::new().with_threads(threads)).unwrap(), expected);
    }
}

#[test]
fn its_own_seed_fixes_its_ties_outside_a_match() {
    let choices = |text| {
        let flat = answering(mine().with_seed(seed(text)), |_| Answer::Scores([1.0; Move::ACTIONS]));
        Vec::from_iter((0..40).map(|_| flat.choose(choice(), &Job::new()).unwrap()))
    };
    assert_eq!(choices("1"), choices("1"));
    assert_ne!(choices("1"), choices("2"));
}

#[test]
fn a_bad_answer_shows_the_position_and_the_roll() {
    let mut one_nan = [0.0; Move::ACTIONS];
    one_nan[2] = f64::NAN;
    for (answer, kind, cause) in [
        (Answer::Action(1), ErrorKind::Refused(Refusal::NoPiece), "the legal actions are 0 (hand-d1), 2 (c1-b1)"),
        (Answer::Action(16), ErrorKind::BadArgument, "action 16 is illegal"),
        (Answer::Action(-7), ErrorKind::BadArgument, "no such action"),
        (Answer::Scores(one_nan), ErrorKind::Evaluator, "the score of c1-b1 is NaN"),
        (Answer::Scores([7.0; Move::ACTIONS]), ErrorKind::Evaluator, "not a win chance"),
    ] {
        let player = answering(mine().with_values(ValueKind::WinChance), move |_| answer);
        let error = player.choose(choice(), &Job::new()).unwrap_err();
        assert_eq!((error.kind(), error.detail("roll")), (kind, Some("1")));
        let text = error.to_string();
        assert!(
            text.contains("'mine' to '2d1xx2/8/2l1xx2 l 6 0 6 0' with a roll of 1") && text.contains(cause),
            "{text}"
        );
    }
    let silent = Player::with_policy(Arc::new(|_: &[Decision]| Ok(Vec::new())), mine()).unwrap();
    assert_eq!(silent.choose(choice(), &Job::new()).unwrap_err().kind(), ErrorKind::Evaluator);
}

#[test]
fn a_policy_gets_large_batches_of_choices_even_against_a_slow_opponent() {
    let sizes = Arc::new(Mutex::new(Vec::new()));
    let noted = sizes.clone();
    let policy = move |decisions: &[Decision]| {
        assert!(decisions.iter().all(|decision| decision.moves().len() >= 2));
        noted.lock().unwrap().push(decisions.len());
        Ok(vec![Answer::Scores([0.0; Move::ACTIONS]); decisions.len()])
    };
    let (player, slow) = (Player::with_policy(Arc::new(policy), mine()).unwrap(), "expectimax:6".parse().unwrap());
    let games = Match::new("pieces=2".parse().unwrap(), 100, seed("1"));
    games.play(&player, &slow, &Job::new().with_threads(1)).unwrap();
    let sizes = sizes.lock().unwrap();
    assert!(!sizes.contains(&0) && sizes.iter().any(|size| *size > 25), "{sizes:?}");
}

#[test]
fn a_search_over_perfect_values_of_moves_finds_perfect_values() {
    for rules in ["pieces=2", "masters pieces=2", "blitz pieces=2"] {
        let (table, perfect) = perfect(rules);
        let (scores, winning) = (scores_of(perfect.clone()), Arc::new(AtomicUsize::new(0)));
        let noted = winning.clone();
        let search = answering(mine().with_values(ValueKind::WinChance).with_depth(3), move |decision| {
            noted.fetch_add(
                decision.moves().filter(|it| decision.position.play_unchecked(*it).is_won()).count(),
                Relaxed,
            );
            scores(decision)
        });
        let mut sampler = Sampler::new(2);
        for _ in 0..40 {
            let decision = Decision::new(sampler.position(table.rules()), sampler.roll(table.rules()));
            let [found, truth] = [&search, &perfect].map(|player| player.analyse(decision, &Job::new()).unwrap().moves);
            for (found, truth) in found.iter().zip(truth) {
                assert!((found.value.unwrap().number() - truth.value.unwrap().number()).abs() < 1e-4, "{decision:?}");
            }
        }
        assert_eq!(winning.load(Relaxed), 0);
    }
}

#[test]
fn a_search_over_utilities_counts_them_from_the_lead() {
    // Under these dice no roll is 0, and from here every roll has a move, so two plies are exactly expectimax's.
    let decision = Decision::new(Position::parse("4xx2/8/2l1xx2 l 4 2 7 0", Rules::MASTERS).unwrap(), Roll::ALL[1]);
    let one_ply = scores_of("expectimax:1".parse().unwrap());
    let search = answering(mine().with_values(ValueKind::Utility).with_depth(2), one_ply);
    let [found, truth] = [search, "expectimax:2".parse().unwrap()].map(|it| it.analyse(decision, &Job::new()).unwrap());
    assert!(matches!(found.moves[0].value, Some(Value::Utility(_))));
    assert_eq!(
        found.moves.iter().map(|it| it.value).collect::<Vec<_>>(),
        Vec::from_iter(truth.moves.iter().map(|it| it.value))
    );
}

#[test]
fn options_that_cannot_work_are_refused() {
    let policy = Arc::new(|_: &[Decision]| Ok(Vec::new()));
    let valued = mine().with_values(ValueKind::Utility);
    for options in [mine().with_depth(2), valued.with_depth(0), mine().with_batch_size(0), PolicyOptions::named(" ")] {
        assert_eq!(Player::with_policy(policy.clone(), options).unwrap_err().kind(), ErrorKind::BadArgument);
    }
    assert!("easy".parse::<Player>().unwrap().named("mine").is_err());
}

#[test]
fn a_dataset_does_not_take_a_namesake_for_the_engines_player() {
    for (name, recorded) in [("trees", "trees"), ("network", "network (custom)")] {
        let labeller = answering(PolicyOptions::named(name), |_| Answer::Scores([f64::NEG_INFINITY; Move::ACTIONS]));
        let dataset = Dataset::of_games(Rules::FINKEL, 1, seed("1")).unwrap().labelled_by(labeller);
        assert_eq!(dataset.metadata(Schema::default())["player"].to_string(), recorded);
        let rows = dataset.rows(&Job::new()).unwrap().next_batch(&Job::new()).unwrap().unwrap();
        assert!(rows.iter().all(|row| row.utility.is_finite()));
    }
}

#[test]
fn perfect_values_positions_as_its_table_does_and_a_rollout_comes_near() {
    let (table, perfect) = perfect("pieces=2");
    let mut sampler = Sampler::new(3);
    let won = Position::parse("4xx2/8/4xx2 d 0 2 2 0", table.rules()).unwrap();
    let positions = Vec::from_iter((0..20).map(|_| sampler.position(table.rules())));
    let mut truth = vec![0.0; positions.len()];
    table.evaluate(&positions, &mut truth).unwrap();
    let (positions, truth) = ([&positions[..], &[won, won.passed()]].concat(), [&truth[..], &[0.0, 1.0]].concat());
    let values = perfect.value_positions(&positions, &Job::new()).unwrap();
    let shares = batch::roll_out(&positions, [&perfect; 2], 1000, &seed("1"), &Job::new()).unwrap();
    for ((value, share), truth) in values.iter().zip(shares).zip(truth) {
        assert!((value - truth).abs() < 1e-4 && (share - truth).abs() < 0.06, "{value} {share} {truth}");
    }
    let random: Player = "random".parse().unwrap();
    assert_eq!(random.value_positions(&positions, &Job::new()).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn random_rollouts_in_lanes_are_those_of_a_policy_without_opinions() {
    let mut sampler = Sampler::new(4);
    let positions = Vec::from_iter((0..30).map(|_| sampler.position(Rules::BLITZ)));
    let (random, flat) = ("random".parse().unwrap(), answering(mine(), |_| Answer::Scores([0.0; Move::ACTIONS])));
    let roll_out = |players, threads| {
        batch::roll_out(&positions, players, 9, &seed("1"), &Job::new().with_threads(threads)).unwrap()
    };
    assert_eq!(roll_out([&random; 2], 3), roll_out([&flat; 2], 1));
    let easy = "easy".parse().unwrap();
    assert!(
        roll_out([&easy, &random], 2).iter().sum::<f32>() > roll_out([&random, &easy], 2).iter().sum::<f32>() + 3.0
    );
}
