use std::sync::{Arc, LazyLock};

use ur_core::{
    Answer, Evaluator, Job, Match, Move, Player, PolicyOptions, Position, Result, Rules, Scale, ValueKind,
    assessment::{MoveKind, ReportCard, Stage},
    review::{Grade, Review},
    solver::Table,
};

use crate::{
    policies::{answering, contrary_to},
    seed,
};

static TABLE: LazyLock<Arc<Table>> =
    LazyLock::new(|| Table::solve("pieces=2".parse().unwrap(), &Job::new()).unwrap().into());

fn card(player: &Player, games: u64, threads: usize) -> ReportCard {
    ReportCard::of(player, &TABLE, games, seed("1"), &Job::new().with_threads(threads)).unwrap()
}

#[test]
fn a_card_counts_what_the_reviews_of_its_games_find() {
    let (player, perfect, job): (Player, Player, _) =
        ("beginner".parse().unwrap(), "perfect".parse().unwrap(), Job::new());
    perfect.use_table(TABLE.clone());
    let games = Match::new(TABLE.rules(), 40, seed("1")).adjusted_by(&**TABLE);
    let (score, played) = games.play_and_keep(&player, &perfect, &job).unwrap();
    let found = card(&player, 40, 1);
    assert_eq!((found.score(), &found), (score, &card(&player, 40, 4)));
    let against_easy = Match::new(TABLE.rules(), 20, seed("1")).adjusted_by(&**TABLE);
    assert_eq!(found.ladder()[2].score, against_easy.play(&player, &"easy".parse().unwrap(), &job).unwrap());

    let mut turns = Vec::new();
    for game in &played {
        let review = Review::of(&game.game(), &**TABLE, &job).unwrap();
        let own =
            review.turns().iter().zip(game.game().turns().to_vec()).filter(|(turn, _)| turn.side() == game.side());
        turns.extend(own.filter_map(|(judged, turn)| Some((turn, judged.regret, judged.grade()?))));
    }
    let stages = Stage::ALL.map(|stage| {
        (found.in_stage(stage), Vec::from_iter(turns.iter().filter(|(turn, ..)| Stage::of(turn.position) == stage)))
    });
    let kinds = MoveKind::ALL.iter().map(|&kind| {
        let is_of_kind = |(turn, ..): &&(ur_core::Turn, _, _)| turn.played.map(MoveKind::of) == Some(kind);
        (found.where_it_plays(kind), Vec::from_iter(turns.iter().filter(is_of_kind)))
    });
    for (tally, turns) in stages.into_iter().chain(kinds).filter(|(_, turns)| !turns.is_empty()) {
        let (count, agreed) = (turns.len() as f64, turns.iter().filter(|turn| turn.2 == Grade::Best).count() as f64);
        assert_eq!((tally.decisions(), tally.agreement()), (turns.len() as u64, Some(agreed / count)));
        assert!((tally.mean_regret().unwrap() - turns.iter().map(|turn| turn.1).sum::<f64>() / count).abs() < 1e-6);
    }
    assert_eq!(
        MoveKind::ALL.iter().map(|&kind| found.where_best_is(kind).decisions()).sum::<u64>(),
        turns.len() as u64
    );

    let worst = found.mistakes()[0];
    assert!((worst.regret - turns.iter().map(|turn| turn.1).fold(0.0, f64::max)).abs() < 1e-6);
    assert_eq!(perfect.choose(worst.decision, &job).unwrap(), Some(worst.best));
    assert!(found.mistakes().is_sorted_by(|a, b| a.regret >= b.regret && (a.played, a.best) != (b.played, b.best)));
}

#[test]
fn a_player_is_placed_among_the_difficulties() {
    let perfect: Player = "perfect".parse().unwrap();
    perfect.use_table(TABLE.clone());
    assert_eq!(card(&contrary_to(perfect), 200, 2).place(), "weaker than random");
    assert_eq!(card(&"random".parse().unwrap(), 4000, 2).place(), "about as strong as random");
    // So few games cannot tell it from its twin, which is no proof that they are alike.
    assert!(!card(&"random".parse().unwrap(), 40, 2).place().starts_with("about"));
    assert_eq!(card(&"random".parse().unwrap(), 2, 2).place(), "not placed by so few games");
    let best = card(&"perfect".parse().unwrap(), 20, 2);
    assert_eq!((best.place().as_str(), best.mistakes()), ("as strong as perfect in these games", &[][..]));
}

#[test]
fn a_model_that_has_learned_nothing_is_noticed() {
    struct Constant;
    impl Evaluator for Constant {
        fn scale(&self, _: Rules) -> Result<Scale> {
            Ok(Scale::WinChance)
        }

        fn evaluate(&self, _: &[Position], values: &mut [f32]) -> Result<()> {
            values.fill(0.7);
            Ok(())
        }
    }
    let named = || PolicyOptions::named("mine").with_values(ValueKind::Utility);
    // This one sees the roll, but not the move.
    let blind = |options| answering(options, |decision| Answer::Scores([decision.roll.steps().into(); Move::ACTIONS]));
    let constant = Player::with_evaluator(Arc::new(Constant), 2).unwrap();
    for player in [blind(named()), blind(named().with_depth(2)), constant.with_random_ties().unwrap(), constant] {
        assert!(card(&player, 10, 2).values_all_alike());
    }
    let seeing = answering(named(), |_| Answer::Scores(std::array::from_fn(|action| action as f64)));
    for player in [seeing, Player::with_evaluator(TABLE.clone(), 1).unwrap(), "random".parse().unwrap()] {
        assert!(!card(&player, 10, 2).values_all_alike());
    }
}

#[test]
fn the_stage_is_the_third_that_the_leader_is_in() {
    for (text, stage) in [
        ("4xx2/8/3lxx2 d 4 2 7 0", Stage::Early),
        ("4xx2/d7/4xx2 l 7 0 4 2", Stage::Middle),
        ("4xx2/5l2/4xx2 l 2 4 7 0", Stage::Late),
        ("4xx2/8/4xx2 d 0 7 7 0", Stage::Late),
    ] {
        assert_eq!(Stage::of(text.parse().unwrap()), stage, "{text}");
    }
}
