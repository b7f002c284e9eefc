//! Skills, puzzles, progress and the profile.

use std::collections::HashSet;

use serde_json::Value;
use ur_core::{
    Decision, ErrorKind, Game, Job, Match, Move, Player, Position, Resolver, Roll, Rules, Seed, Side, WinChances,
    coach::{Difficulty, Explanation, Lesson, Profile, Puzzle, Puzzles, Stats, Theme, primer},
    draw::TextStyle,
    review::Review,
    solver::Table,
};
use ur_testkit::Sampler;

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

fn puzzles(rules: Rules, seed: &str) -> Puzzles {
    Puzzles::new(rules, Seed::new(seed).unwrap(), WinChances::estimated(rules).unwrap()).unwrap()
}

fn first(count: usize, mut puzzles: Puzzles) -> Vec<Puzzle> {
    (0..count).map(|_| puzzles.find(&Job::new()).unwrap()).collect()
}

/// A game in which light is this player, and dark the network that judges it.
fn reviewed(light: &str, seed: usize) -> Review {
    let (job, players) = (Job::new(), [player(light), player("network:1")]);
    let mut game = Game::new(Rules::FINKEL, Seed::new(seed.to_string()).unwrap());
    while let Some(decision) = game.decision() {
        game.play(players[decision.position.side() as usize].choose(decision, &job).unwrap().unwrap()).unwrap();
    }
    WinChances::estimated(Rules::FINKEL).unwrap().review(&game, &job).unwrap()
}

#[test]
fn each_skill_beats_the_one_before_by_an_even_step() {
    for skill in 2..=10 {
        let [stronger, weaker] = [skill, skill - 1].map(|skill| player(&format!("skill:{skill}")));
        let score = Match::new(Rules::FINKEL, 2000, Seed::new("steps").unwrap()).play(&stronger, &weaker, &Job::new());
        let rate = score.unwrap().win_rate();
        assert!((0.56..=0.65).contains(&rate), "skill:{skill} wins {rate}");
    }
}

#[test]
fn a_skill_keeps_no_state_and_heeds_its_seed_and_the_ply() {
    let (mut sampler, job, kept) = (Sampler::new(1), Job::new(), player("skill:1,seed=a"));
    let (mut by_seed, mut by_ply) = (0, 0);
    for _ in 0..200 {
        let rules = sampler.rules();
        let (position, roll) = sampler.decision(rules);
        let choice = |player: &Player, ply| player.choose(Decision::new(position, roll).at_ply(ply), &job).unwrap();
        assert_eq!(choice(&kept, 7), choice(&player("skill:1,seed=a"), 7));
        by_seed += usize::from(choice(&kept, 7) != choice(&player("skill:1,seed=b"), 7));
        by_ply += usize::from(choice(&kept, 7) != choice(&kept, 8));
    }
    assert!(by_seed > 20 && by_ply > 20, "{by_seed} {by_ply}");
    for name in ["skill:0", "skill:11", "skill:2,budget=5"] {
        assert_eq!(name.parse::<Player>().unwrap_err().kind(), ErrorKind::BadPlayer);
    }
}

#[test]
fn puzzles_are_varied_and_repeat_with_their_seed() {
    let found = first(42, puzzles(Rules::FINKEL, "varied"));
    assert_eq!(found[..5], first(5, puzzles(Rules::FINKEL, "varied")));
    assert_ne!(found[..5], first(5, puzzles(Rules::FINKEL, "other")));
    assert_eq!(found.iter().map(Puzzle::decision).collect::<HashSet<_>>().len(), found.len());
    assert!(found.iter().map(Puzzle::theme).collect::<HashSet<_>>().len() >= 4);
    assert_eq!(found.iter().map(Puzzle::difficulty).collect::<HashSet<_>>().len(), 3);
    for puzzle in &found {
        let solutions: Vec<_> = puzzle.decision().moves().filter(|legal| puzzle.is_solved_by(*legal)).collect();
        assert!(puzzle.margin() >= 0.03 && puzzle.theme().is_some() && solutions == [puzzle.best().candidate]);
        let (why, reasons) = (&puzzle.best().why, &puzzle.best().comparison.as_ref().unwrap().reasons);
        let said_first = reasons.iter().min_by_key(|reason| why.find(&reason.fact.to_string())).unwrap();
        assert_eq!(puzzle.theme(), Some(said_first.fact.theme()), "{why}");
        let finds_it = |name| player(name).choose(puzzle.decision(), &Job::new()).unwrap() == Some(solutions[0]);
        assert_eq!(puzzle.difficulty() == Difficulty::Easy, finds_it("easy"));
    }
}

#[test]
fn every_theme_and_difficulty_can_be_asked_for() {
    for theme in Theme::ALL {
        assert_eq!(theme.code().to_uppercase().replace('_', " ").parse().ok(), Some(theme));
        assert_eq!(first(1, puzzles(Rules::FINKEL, "1").with_theme(theme))[0].theme(), Some(theme));
    }
    for difficulty in Difficulty::ALL {
        assert_eq!(first(1, puzzles(Rules::BLITZ, "1").with_difficulty(difficulty))[0].difficulty(), difficulty);
    }
}

#[test]
fn puzzles_found_by_estimates_are_sound_by_the_table() {
    for rules in ["pieces=3", "blitz pieces=2", "masters pieces=2"] {
        let (rules, job): (Rules, _) = (rules.parse().unwrap(), Job::new());
        let truth = Resolver::with_table(Table::solve(rules, &job).unwrap().into()).win_chances(rules, &job).unwrap();
        for puzzle in first(20, puzzles(rules, "sound")) {
            let exact = Explanation::of(puzzle.decision(), &truth, &job).unwrap();
            assert!(exact.moves[0].candidate == puzzle.best().candidate && exact.moves[1].regret >= 0.03, "{exact}");
        }
    }
}

#[test]
fn where_there_is_no_choice_there_is_no_puzzle() {
    let error = puzzles("pieces=1".parse().unwrap(), "1").find(&Job::new()).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("no puzzles"));
    let forced = Decision::new(Position::start(Rules::FINKEL), Roll::ALL[2]);
    assert!(Puzzle::of(forced, &WinChances::estimated(Rules::FINKEL).unwrap(), &Job::new()).is_err());
}

#[test]
fn a_review_counts_rolls_and_captures_and_measures_accuracy() {
    let review = reviewed("skill:3", 1);
    for side in Side::ALL {
        let (totals, own) = (&review.sides()[side], || review.turns().iter().filter(|turn| turn.side() == side));
        assert_eq!(totals.rolls, Roll::ALL.map(|roll| own().filter(|turn| turn.cast.roll == roll).count() as u32));
        assert_eq!(totals.captures as usize, own().filter(|turn| turn.played.is_some_and(Move::captures)).count());
        let mean_regret = |turn: &ur_core::review::TurnReview| {
            let regrets = turn.candidates.iter().map(|it| turn.candidates[0].mover_chance - it.mover_chance);
            regrets.sum::<f64>() / turn.candidates.len().max(1) as f64
        };
        let expected = 1.0 - totals.regret / own().map(mean_regret).sum::<f64>();
        assert!((totals.accuracy().unwrap() - expected).abs() < 1e-9);
    }
    let mistake = review.turns().iter().max_by(|a, b| a.regret.total_cmp(&b.regret)).unwrap();
    let (why, story) = (mistake.comparison().unwrap().to_string(), review.story());
    assert!(story.contains(&format!("on turn {}", mistake.number)) && story.contains("dark's 100%"), "{story}");
    let forms =
        [review.to_text(TextStyle::ASCII), review.to_summary(TextStyle::ASCII), review.to_json(), review.to_html()];
    for form in forms {
        assert!(form.split_whitespace().collect::<Vec<_>>().join(" ").contains(&why), "no {why:?} in {form}");
    }
}

#[test]
fn stats_show_progress() {
    let (mut stats, mut mistakes) = (Stats::new(), 0);
    assert_eq!((stats.accuracy(), stats.to_string().as_str()), (None, "There are no games yet.\n"));
    for (seed, name) in ["random,seed=1", "random,seed=2", "hard", "hard"].into_iter().enumerate() {
        let review = reviewed(name, seed);
        stats.add(&review, Side::Light, Some("net\x1bwork"));
        mistakes += Puzzle::mistakes_in(&review, Side::Light).count();
    }
    let json: Value = serde_json::from_str(&stats.to_json()).unwrap();
    let figure = |key: &str| json[key].as_f64().unwrap();
    assert_eq!([figure("games"), figure("wins") + figure("losses"), figure("mistakes")], [4.0, 4.0, mistakes as f64]);
    assert!(figure("earlier_accuracy") < 0.3 && figure("recent_accuracy") > 0.7, "{json}");
    let (theme, most) =
        (stats.commonest_mistake().unwrap(), json["themes"].as_object().unwrap().values().map(Value::as_u64).max());
    assert_eq!(Some(json["themes"][theme.code()].as_u64()), most);
    assert!(stats.to_string().contains("net work"));
}

#[test]
fn a_mistake_waits_until_it_is_got_right() {
    let [one, two] = [0, 1].map(|index| first(2, puzzles(Rules::FINKEL, "1"))[index].decision());
    let mut profile = Profile::default();
    [one, two, one.at_ply(9)].into_iter().for_each(|decision| profile.recall(decision));
    profile.note(one, false);
    assert_eq!(profile.waiting(), [two, one]);
    profile.note(two, true);
    profile = Profile::from_bytes(profile.to_json().as_bytes()).unwrap();
    profile.recall(two);
    assert_eq!(profile.waiting(), [one]);
}

#[test]
fn a_stored_profile_opens_and_a_damaged_or_later_one_is_told_apart() {
    let stored = include_str!("../stored/profile.v1.json");
    let profile = Profile::from_bytes(stored.as_bytes()).unwrap();
    assert_eq!((profile.opponent.as_deref(), profile.waiting().len()), (Some("skill:3"), 1));
    assert_eq!(profile.to_json(), stored.trim());
    assert_eq!(Profile::from_bytes(format!("\u{feff}{stored}\r\n").as_bytes()).unwrap(), profile);
    let kind = |text: &str| Profile::from_bytes(text.as_bytes()).unwrap_err().kind();
    assert_eq!(kind(r#"{"version": 2}"#), ErrorKind::Unsupported);
    for damaged in
        (0..stored.trim().len()).map(|end| &stored[..end]).chain([&*stored.replace("\"roll\":2", "\"roll\":9")])
    {
        assert_ne!(kind(damaged), ErrorKind::Unsupported);
    }
}

#[test]
fn the_primer_gives_each_rule_sets_odds_in_eighty_columns() {
    assert!(primer(Rules::FINKEL, TextStyle::ASCII).contains("Throws in 16   1   4   6   4   1"));
    for rules in Rules::all() {
        let text = primer(rules, TextStyle::ASCII);
        assert!(text.lines().all(|line| line.len() <= 80), "{text}");
        assert_eq!(text.contains("is safe there"), rules.safe_rosettes());
    }
}

#[test]
fn a_lesson_comes_up_when_it_matters_and_follows_the_rules() {
    let coming_up = |position: &str, roll: usize| {
        let decision = Decision::new(position.parse().unwrap(), Roll::ALL[roll]);
        Lesson::ALL
            .into_iter()
            .filter(|lesson| lesson.bears_on(decision))
            .map(Lesson::code)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(coming_up("4xx2/8/4xx2 l 7 0 7 0", 0), "race dice lost_turn");
    assert_eq!(coming_up("4xx2/8/4xx2 l 7 0 7 0", 4), "race dice moving rosette");
    assert_eq!(coming_up("4xx2/8/l3xx2 l 6 0 7 0", 1), "race dice moving capture");
    assert_eq!(coming_up("4xx2/8/4xxl1 l 6 0 7 0", 1), "race dice moving home");
    assert!(
        Lesson::Rosette.text(Rules::FINKEL).contains("safe") && !Lesson::Rosette.text(Rules::MASTERS).contains("safe")
    );
}
