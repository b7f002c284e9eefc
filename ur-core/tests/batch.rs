//! Features and environments, against the plain rules.

use ur_core::{
    Job, Place, Player, Roll, Rules, Seed, Side,
    batch::{self, Environment, Stage},
};

fn seeds(count: usize) -> Vec<Seed> {
    (0..count).map(|number| Seed::new(number.to_string()).unwrap()).collect()
}

/// The last legal action of each game, or -1 where it has ended.
fn last_actions(games: &Environment) -> Vec<i64> {
    games.sights().map(|sight| sight.position.moves(sight.roll).last().map_or(-1, |m| m.from_step().into())).collect()
}

#[test]
fn masks_successors_and_steps_agree_with_the_moves_and_the_squares() {
    for rules in Rules::all() {
        for position in batch::random_decisions(rules, &seeds(1)[0]).take(150).map(|decision| decision.position) {
            for roll in Roll::ALL {
                let (mask, after) = (batch::action_mask(position, roll), batch::successors(position, roll));
                for action in 0..batch::ACTIONS {
                    let legal = position.moves(roll).find(|legal| usize::from(legal.from_step()) == action);
                    assert_eq!(mask[action], u8::from(legal.is_some()));
                    assert_eq!(after[action], legal.map(|legal| position.play(legal).unwrap()));
                }
            }
            let plain = [position.side(), position.side().other()].map(|side| {
                std::array::from_fn(|step| match rules.route().place(side, step as u8) {
                    Some(Place::Hand) => position.hand(side),
                    Some(Place::Home) => position.home(side),
                    Some(Place::Square(square)) => u8::from(position.at(square) == Some(side)),
                    None => 0,
                })
            });
            assert_eq!(batch::steps(position), plain, "{position:?}");
            assert_eq!(batch::planes(position), batch::planes(position.mirrored()));
        }
    }
}

#[test]
fn a_game_depends_on_its_seed_and_not_on_its_neighbours_or_the_threads() {
    let opponent: Player = "level:1".parse().unwrap();
    let rules = "pieces=3".parse().unwrap();
    let mut many = Environment::new(rules, None, &seeds(300)).unwrap();
    let mut one = Environment::new(rules, None, &seeds(300)[299..]).unwrap();
    for _ in 0..100 {
        many.step(&last_actions(&many), Some(&opponent), &Job::new().with_threads(3)).unwrap();
        one.step(&last_actions(&one), Some(&opponent), &Job::new().with_threads(1)).unwrap();
        assert_eq!(many.sights().last(), one.sights().last());
    }
}

#[test]
fn the_learner_keeps_its_seat_always_has_a_move_and_is_paid_at_the_end() {
    let opponent: Player = "random".parse().unwrap();
    let rules = "pieces=1 dice=3".parse().unwrap();
    let mut games = Environment::new(rules, Some(Side::Dark), &seeds(50)).unwrap();
    let mut ends = [0, 0];
    for _ in 0..200 {
        games.step(&last_actions(&games), Some(&opponent), &Job::new()).unwrap();
        for sight in games.sights() {
            assert_eq!(sight.position.side(), Side::Dark);
            assert_eq!(sight.stage == Stage::Playing, !sight.position.moves(sight.roll).is_empty());
            assert_eq!(sight.reward, sight.position.winner().map_or(0.0, |side| [-1.0, 1.0][side as usize]));
            sight.position.winner().into_iter().for_each(|side| ends[side as usize] += 1);
        }
    }
    assert!(ends[0] > 100 && ends[1] > 100, "{ends:?}");
}

#[test]
fn a_restored_environment_goes_on_in_the_same_way_and_a_failure_changes_nothing() {
    let mut games = Environment::new(Rules::BLITZ, None, &seeds(20)).unwrap();
    let mut copy = games.clone();
    for _ in 0..300 {
        copy.restore(&games.state().collect::<Vec<_>>()).unwrap();
        let actions = last_actions(&games);
        for environment in [&mut games, &mut copy] {
            environment.step(&actions, None, &Job::new()).unwrap();
        }
        assert!(games.sights().eq(copy.sights()));
    }
    let cancelled = Job::new().with_progress(|_| std::ops::ControlFlow::Break(()));
    assert!(games.step(&last_actions(&games), Some(&"level:2".parse().unwrap()), &cancelled).is_err());
    assert!(games.step(&[17; 20], None, &Job::new()).is_err());
    assert!(games.restore(&[[0; 5]; 20]).is_err());
    assert!(games.state().eq(copy.state()));
}
