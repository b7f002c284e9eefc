//! The `network` players, and the embedded networks' knowledge of their games.

use ur_core::{
    Decision, ErrorKind, Job, Match, Player, Position, Roll, Rules, Scale, Seed, Value,
    expectimax::{move_values, position_values},
    network::{Encoding, Network},
};
use ur_testkit::{Sampler, plain_network};

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

fn values(name: &str, decision: Decision) -> Vec<Value> {
    let analysis = player(name).analyse(decision, &Job::new()).unwrap();
    let value_of = |legal| analysis.moves.iter().find(|ranked| ranked.candidate == legal).unwrap().value.unwrap();
    decision.moves().map(value_of).collect()
}

#[test]
fn names_are_tidied_and_checked() {
    assert_eq!(player(" Network ").name(), "network");
    assert_eq!(player("network: 3 , budget=50").name(), "network:3,budget=50");
    for bad in ["network:0", "network:33", "network,budget=0", "network,seed=1", "network,file=none,seed=1"] {
        assert_eq!(bad.parse::<Player>().unwrap_err().kind(), ErrorKind::BadPlayer, "{bad}");
    }
    assert_eq!("network,file=no such file".parse::<Player>().unwrap_err().kind(), ErrorKind::Io);
    let error = player("network").check_rules("pieces=3".parse().unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("there is no embedded network for"));
}

#[test]
fn the_depth_and_the_budget_bound_the_search() {
    let mut sampler = Sampler::new(1);
    for rules in [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ].repeat(4) {
        let (position, roll) = sampler.decision(rules);
        let decision = Decision::new(position, roll);
        let searched = |depth| {
            let found = move_values(Network::embedded(rules).unwrap(), position, roll, depth, &Job::new()).unwrap();
            found.map(Value::WinChance)[..decision.moves().len()].to_vec()
        };
        assert_eq!(values("network:1", decision), searched(1));
        assert_eq!(values("network:3", decision), searched(3));
        assert_eq!(values("network:3,budget=1000000", decision), searched(3));
        assert_eq!(values("network,budget=1", decision), searched(1));
        let usual = values("network", decision);
        assert!((3..=8).any(|depth| usual == searched(depth)), "{position:?}");
    }
}

#[test]
fn leaves_remembered_from_any_thread_change_no_value() {
    let check_games = |rules: Rules, seed| {
        let (network, mut sampler) = (Network::embedded(rules).unwrap(), Sampler::new(seed));
        for position in sampler.game(rules).into_iter().filter(|position| !position.is_won()) {
            let decision = Decision::new(position, sampler.roll(rules));
            let afresh = move_values(network, position, decision.roll, 4, &Job::new()).unwrap().map(Value::WinChance);
            assert_eq!(values("network:4", decision), afresh[..decision.moves().len()], "{position:?}");
        }
    };
    // The threads of one seed want the same leaves at the same time.
    std::thread::scope(|threads| {
        for (rules, seed) in [(Rules::FINKEL, 4), (Rules::MASTERS, 5), (Rules::BLITZ, 6)].repeat(2) {
            threads.spawn(move || check_games(rules, seed));
        }
    });
}

#[test]
fn a_file_plays_its_own_rules_on_its_own_scale() {
    let (rules, folder) = ("pieces=2".parse().unwrap(), tempfile::tempdir().unwrap());
    let weights = plain_network::random_weights(&Encoding::new(rules), 0.3, &mut Sampler::new(2));
    let path = folder.path().join("mine, new.urnet");
    Network::from_weights(rules, Scale::ZeroSum { win: 32.0 }, &weights).unwrap().save(&path).unwrap();
    let name = format!("network:2,file={}", path.display());
    assert_eq!(player(&name).name(), name);
    let last_move = Decision::new(Position::parse("4xx2/8/4xxl1 l 0 1 2 0", rules).unwrap(), Roll::ALL[1]);
    assert_eq!(values(&name, last_move), [Value::Utility(32.0)]);
    assert_eq!(player(&name).check_rules(Rules::FINKEL).unwrap_err().kind(), ErrorKind::Unsupported);
}

/// True win chances equal their own expectation one turn later, so no table is needed to see that these are close.
#[test]
fn the_embedded_networks_nearly_solve_their_games() {
    for (rules, published) in [(Rules::FINKEL, 0.515_405), (Rules::MASTERS, 0.504_809), (Rules::BLITZ, 0.504_053)] {
        let network = Network::embedded(rules).unwrap();
        assert!((network.value(Position::start(rules)).unwrap() - published).abs() < 0.002, "{rules}");
        let mut sampler = Sampler::new(3);
        let positions: Vec<_> = (0..5).flat_map(|_| sampler.game(rules)).collect();
        let [now, later] = [0, 1].map(|depth| {
            let mut values = vec![0.0; positions.len()];
            position_values(network, &positions, depth, &mut values, &Job::new()).unwrap();
            values
        });
        let gap = now.iter().zip(later).map(|(now, later)| (now - later).abs()).sum::<f32>() / now.len() as f32;
        assert!(gap < 0.003, "{rules}: {gap}");
        let games = Match::new(rules, 1000, Seed::new("1").unwrap());
        let score = games.play(&player("network:1"), &player("expectimax:1"), &Job::new()).unwrap();
        assert!(score.win_rate() - score.ci95() > 0.55, "{rules}: {}", score.win_rate());
    }
}
