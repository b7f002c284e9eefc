use std::sync::Arc;

use ur_core::{
    Board, Decision, ErrorKind, Job, Player, PlayerKind, PlayerSpec, Position, Roll, Rules, Value, ValueKind,
    expectimax::Steps, solver::Table,
};
use ur_testkit::Sampler;

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

fn decisions(seed: u64, count: usize) -> Vec<Decision> {
    let mut sampler = Sampler::new(seed);
    let decision = |_| {
        let rules = [Rules::FINKEL, sampler.rules()][sampler.below(2)];
        Decision::new(sampler.position(rules), sampler.roll(rules))
    };
    (0..count).map(decision).collect()
}

#[test]
fn names_have_one_standard_spelling() {
    for (typed, standard) in [
        (" Level:4 , budget = 5000", "level:4,budget=5000"),
        ("level:9,budget=1000000", "level:4"),
        ("expectimax", "expectimax:8"),
        ("random,seed=7", "random,seed=7"),
    ] {
        assert_eq!(player(typed).name(), standard);
        assert_eq!(player(standard).name(), standard);
    }
    let bad = [
        "",
        "oracle",
        "level:0",
        "level:x",
        "level:2,budget=0",
        "level:2,budget=1,budget=1",
        "level:2,",
        "random:1",
        "hard:1",
        "custom:1",
        "expectimax:33",
        "expectimax:2,seed=1",
    ];
    for name in bad {
        assert_eq!(name.parse::<Player>().unwrap_err().kind(), ErrorKind::BadPlayer, "{name}");
    }
}

#[test]
fn a_name_is_described_without_opening_its_file() {
    let spec = |name: &str| name.parse::<PlayerSpec>().unwrap();
    let network = spec("Network:2, file=no, such.urnet,budget=9");
    assert_eq!(network.to_string(), "network:2,budget=9,file=no, such.urnet");
    assert_eq!((network.depth(), network.budget(), network.level()), (Some(2), Some(9), None));
    assert_eq!(network.file(), Some("no, such.urnet".as_ref()));
    assert_eq!(Player::new(network).unwrap_err().kind(), ErrorKind::Io);
    assert!(spec("perfect").needs_table() && !spec("perfect,file=t").needs_table());
    assert_eq!(spec("beginner,seed=x").seed(), Some("x"));
    let custom = Player::with_evaluator(Arc::new(Steps), 2).unwrap();
    assert_eq!((custom.spec(), custom.spec().kind()), (&spec(custom.name()), PlayerKind::Custom));
}

#[test]
fn an_alias_is_the_player_that_it_stands_for() {
    for (alias, meant) in [("easy", "level:1"), ("medium", "level:2"), ("hard", "level:4"), ("expert", "network")] {
        let [by_alias, by_name] = [alias, meant].map(|name| player(name).spec().under(Rules::FINKEL));
        assert_eq!(player(alias).name(), alias);
        assert_eq!((by_alias.kind(), by_alias.level()), (by_name.kind(), by_name.level()));
        assert_eq!(player(alias).spec().with_budget(100).unwrap().to_string(), format!("{meant},budget=100"));
    }
    for name in ["random", "expectimax:2", "level:3,budget=5"] {
        assert!(!player(name).spec().takes_budget());
        assert_eq!(player(name).spec().with_budget(100).unwrap_err().kind(), ErrorKind::BadPlayer);
    }
}

#[test]
fn a_player_gives_the_kind_of_value_that_its_name_says() {
    for name in ["random", "beginner", "easy", "medium", "expectimax:2", "default"] {
        for rules in [Rules::FINKEL, "pieces=1".parse().unwrap()] {
            let decision = Decision::new(Position::start(rules), Roll::ALL[2]);
            let given = match player(name).analyse(decision, &Job::new()).unwrap().moves[0].value {
                None => ValueKind::None,
                Some(Value::Score(_)) => ValueKind::Score,
                Some(Value::WinChance(_)) => ValueKind::WinChance,
                Some(_) => ValueKind::Utility,
            };
            assert_eq!(player(name).spec().value_kind(rules), given, "{name}, {rules}");
        }
    }
}

#[test]
fn one_at_a_time_and_in_batches_agree() {
    let decisions = decisions(1, 300);
    let named = ["random,seed=1", "level:1", "level:3", "expectimax:3"].map(player);
    for original in named.into_iter().chain(Player::with_evaluator(Arc::new(Steps), 2)) {
        let (analyst, chooser) = (original.clone(), original.clone());
        let together = original.analyse_many(&decisions, &Job::new().with_threads(3)).unwrap();
        for (decision, analysis) in decisions.iter().zip(together) {
            assert_eq!(analysis.moves.len(), decision.moves().len());
            assert!(analysis.moves.is_sorted_by(|a, b| a.value >= b.value));
            assert_eq!(chooser.choose(*decision, &Job::new()).unwrap(), analysis.best(), "{original}");
            assert_eq!(analyst.analyse(*decision, &Job::new()).unwrap(), analysis, "{original}");
        }
    }
}

#[test]
fn a_mirrored_position_has_the_same_values() {
    for player in ["level:3", "expectimax:4"].map(player) {
        for decision in decisions(2, 200) {
            let values = |position| {
                let analysis = player.analyse(Decision::new(position, decision.roll), &Job::new()).unwrap();
                analysis.moves.iter().map(|ranked| ranked.value).collect::<Vec<_>>()
            };
            assert_eq!(values(decision.position), values(decision.position.mirrored()));
        }
    }
}

#[test]
fn random_is_uniform_and_repeats_only_with_a_seed() {
    let decision = Decision::new("4xx2/l4l2/4xx2 l 5 0 7 0".parse().unwrap(), Roll::ALL[1]);
    let choices =
        |player: Player| (0..3000).map(|_| player.choose(decision, &Job::new()).unwrap().unwrap()).collect::<Vec<_>>();
    let seeded = choices(player("random,seed=7"));
    for legal in decision.moves() {
        assert!((900..1100).contains(&seeded.iter().filter(|chosen| **chosen == legal).count()));
    }
    assert_eq!(seeded, choices(player("random,seed=7")));
    assert_ne!(choices(player("random")), choices(player("random")));
}

#[test]
fn only_the_classic_players_take_a_piece_off_its_route() {
    let board: Board = "4xx2/8/d3xx2 l 7 0 6 0".parse().unwrap();
    let decision = Decision::new(Position::from_board_with_strays(&board, Rules::FINKEL).unwrap(), Roll::ALL[1]);
    assert!(player("level:4").analyse(decision, &Job::new()).is_ok());
    assert_eq!(player("expectimax:2").analyse(decision, &Job::new()).unwrap_err().kind(), ErrorKind::BadPosition);
}

#[test]
fn perfect_needs_its_table_and_finishes_a_decided_game_sensibly() {
    let (rules, perfect) = ("pieces=4".parse().unwrap(), player("perfect"));
    let decision = Decision::new(Position::parse("4xx2/8/4xxll l 0 2 4 0", rules).unwrap(), Roll::ALL[2]);
    assert!(perfect.needs_table(rules));
    assert_eq!(perfect.choose(decision, &Job::new()).unwrap_err().kind(), ErrorKind::Unsupported);
    perfect.use_table(Table::solve(rules, &Job::new()).unwrap().into());
    assert!(!perfect.needs_table(rules) && perfect.needs_table(Rules::FINKEL));

    let (mut sampler, mut rolls, by_steps, mut ties) = (Sampler::new(3), Sampler::new(4), player("expectimax:3"), 0);
    for position in (0..3000).flat_map(|_| sampler.game(rules)) {
        let decision = Decision::new(position, rolls.roll(rules));
        let ranked = perfect.analyse(decision, &Job::new()).unwrap().moves;
        if ranked.len() > 1 && ranked.iter().all(|other| other.value == ranked[0].value) {
            let steps = by_steps.analyse(decision, &Job::new()).unwrap().moves;
            assert_eq!(
                steps.iter().find(|other| other.candidate == ranked[0].candidate).unwrap().value,
                steps[0].value
            );
            assert!(matches!(ranked[0].value, Some(Value::WinChance(_))));
            ties += 1;
        }
    }
    assert!(ties >= 5, "only {ties} ties were tried");
}

#[test]
fn a_tables_path_may_hold_commas() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), "pieces=1".parse().unwrap());
    let path = folder.path().join("one, two=é.table");
    Table::solve(rules, &Job::new()).unwrap().save(&path).unwrap();
    let perfect = player(&format!("perfect,file={}", path.display()));
    assert!(perfect.check_rules(rules).is_ok());
    assert_eq!(perfect.check_rules(Rules::FINKEL).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn the_default_is_the_network_where_there_is_one() {
    let mut sampler = Sampler::new(5);
    for (rules, name) in [(Rules::BLITZ, "network"), ("pieces=3".parse().unwrap(), "expectimax:8")] {
        let (position, roll) = sampler.decision(rules);
        let analyse = |player: Player| player.analyse(Decision::new(position, roll), &Job::new()).unwrap();
        assert_eq!(Player::default_for(rules).name(), name);
        assert_eq!(analyse(Player::default()), analyse(player(name)));
    }
    assert_eq!(Player::DIFFICULTIES.map(|name| player(name).to_string()), Player::DIFFICULTIES);
}

#[test]
fn a_visitor_gets_only_players_that_read_no_file_and_answer_at_once() {
    let quick = "random,seed=1 beginner easy hard expert level:99,budget=2000000000 expectimax:8 network network:5 \
                 network:30,budget=2000 default,budget=5";
    for name in quick.split(' ') {
        assert_eq!(Player::for_visitor(name, Rules::FINKEL).unwrap().name(), player(name).name());
    }
    for (name, why) in [
        ("perfect", "solve"),
        ("perfect,file=missing", "names a file"),
        (" Network:1 , FILE = missing", "names a file"),
        ("expectimax:9", "at most 8"),
        ("network:6", "at most 5"),
        ("network,budget=2001", "at most 2000"),
        ("expert,budget=1000000000", "at most 2000"),
        ("custom:1", "not built in"),
        ("oracle", "not a player"),
    ] {
        let error = Player::for_visitor(name, Rules::FINKEL).unwrap_err();
        assert!(error.kind() == ErrorKind::BadPlayer && error.to_string().contains(why), "{error}");
    }
    let without_a_network = "pieces=3".parse().unwrap();
    assert!(Player::for_visitor("network", without_a_network).is_err());
    assert!(Player::for_visitor("expert", without_a_network).is_ok());
}
