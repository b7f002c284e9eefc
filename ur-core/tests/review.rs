//! Reviews: their figures, and the forms that show them.

use std::ops::ControlFlow;

use serde_json::Value;
use ur_core::{
    Dice, ErrorKind, Evaluator, Game, Job, PLY_CAP, Position, Result, Roll, Rules, Scale, Seed, Side,
    draw::{Picture, TextStyle},
    review::{Fortune, Grade, Review},
    solver::Table,
};
use ur_testkit::Sampler;

struct Guess(Scale, fn(Position) -> f32);

impl Evaluator for Guess {
    fn scale(&self, _: Rules) -> Result<Scale> {
        Ok(self.0)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        values.iter_mut().zip(positions).for_each(|(value, position)| *value = self.1(*position));
        Ok(())
    }
}

/// Chances of every magnitude, which have nothing to do with the game.
const NOISE: Guess = Guess(Scale::WinChance, |position| {
    let hash = position.to_string().bytes().fold(1u32, |hash, byte| hash.wrapping_mul(48271) ^ u32::from(byte));
    (hash as f32 / u32::MAX as f32).powi(9)
});

fn table(rules: &str) -> Table {
    Table::solve(rules.parse().unwrap(), &Job::new()).unwrap()
}

fn random_game(rules: Rules, seed: u64, moves: usize) -> Game {
    let (mut game, mut sampler) = (Game::new(rules, Seed::new(seed.to_string()).unwrap()), Sampler::new(seed));
    for _ in 0..moves {
        let mut legal = game.legal_moves();
        let Some(chosen) = legal.nth(sampler.below(legal.len().max(1))) else { break };
        game.play(chosen).unwrap();
    }
    game
}

fn review(game: &Game, chances: &dyn Evaluator) -> Review {
    Review::of(game, chances, &Job::new()).unwrap()
}

fn sum(review: &Review) -> f64 {
    let (light, dark) = (&review.sides().light, &review.sides().dark);
    review.light_chance_at_start() + light.luck - light.regret - dark.luck + dark.regret
}

#[test]
fn start_luck_and_regret_add_up_to_the_result_exactly() {
    for rules in ["pieces=3", "masters pieces=2", "blitz pieces=2"] {
        let table = table(rules);
        for seed in 0..20 {
            let game = random_game(table.rules(), seed, usize::MAX);
            let result = f64::from(game.outcome().unwrap().winner == Some(Side::Light));
            for (review, estimate) in [(review(&game, &table), false), (review(&game, &NOISE), true)] {
                assert_eq!((sum(&review), review.light_chance_at_end()), (result, result));
                assert_eq!(review.is_estimated(), estimate);
            }
        }
    }
}

#[test]
fn other_endings_add_up_to_the_last_chance() {
    let table = table("pieces=3");
    for moves in [0, 1, 20] {
        let mut game = random_game(table.rules(), 1, moves);
        let last = table.win_chance(game.position()).unwrap();
        let last = if game.position().side() == Side::Light { last } else { 1.0 - last };
        let unfinished = review(&game, &table);
        assert!((sum(&unfinished) - last).abs() < 1e-7);
        game.resign(Side::Dark).unwrap();
        let resigned = review(&game, &table);
        assert_eq!(sum(&resigned), unfinished.light_chance_at_end());
        assert!(resigned.to_string().starts_with("Dark resigned after") && !resigned.to_html().contains("NaN"));
    }
    let zeros = Dice::Given(vec![Roll::ALL[0].into(); PLY_CAP as usize]);
    let drawn = review(&Game::from_position(Position::start(table.rules()), zeros).unwrap(), &table);
    assert_eq!((sum(&drawn), drawn.is_estimated(), drawn.sides().light.error_rate()), (0.5, false, None));
}

#[test]
fn every_figure_agrees_with_plain_look_ups() {
    let table = table("blitz pieces=3");
    let review = review(&random_game(table.rules(), 2, usize::MAX), &table);
    for side in Side::ALL {
        let chance = |position: Position| match table.win_chance(position).unwrap() {
            chance if position.side() == side => chance,
            chance => 1.0 - chance,
        };
        let (mut regrets, mut swings) = (Vec::new(), Vec::new());
        for turn in review.turns().iter().filter(|turn| turn.side() == side) {
            let (position, moves) = (turn.position, turn.position.moves(turn.cast.roll));
            let after = |chosen: Option<_>| chance(chosen.map_or(position.passed(), |it| position.play(it).unwrap()));
            let best = moves.clone().map(|legal| after(Some(legal))).reduce(f64::max).unwrap_or(after(None));
            for (found, plain) in [
                (turn.luck, best - chance(position)),
                (turn.regret, best - after(turn.played)),
                (after(turn.best()), best),
            ] {
                assert!((found - plain).abs() < 1e-6, "turn {}", turn.number);
            }
            assert_eq!(turn.grade().is_some(), moves.len() > 1);
            regrets.extend((moves.len() > 1).then_some(best - after(turn.played)));
            swings.push(((after(turn.played) - chance(position)).abs(), turn.number));
        }
        let (totals, decisions) = (&review.sides()[side], regrets.len() as f64);
        assert!((totals.error_rate().unwrap() - regrets.iter().sum::<f64>() / decisions).abs() < 1e-6);
        assert_eq!(
            totals.best_share(),
            Some(regrets.iter().filter(|regret| **regret < 1e-6).count() as f64 / decisions)
        );
        swings.sort_by(|a, b| b.0.total_cmp(&a.0));
        assert_eq!(totals.decisive_turns, [swings[0].1, swings[1].1, swings[2].1]);
    }
}

#[test]
fn a_move_as_good_as_any_is_the_best() {
    let review = review(&random_game(Rules::FINKEL, 3, 30), &Guess(Scale::WinChance, |_| 0.5)).marked_as_estimate();
    assert!(review.turns().iter().all(|turn| turn.best() == turn.played));
    assert_eq!((review.sides().dark.best_share(), review.is_estimated()), (Some(1.0), true));
}

#[test]
fn grades_and_fortunes_begin_at_their_bounds() {
    assert_eq!([0.0, 1e-9, 0.015, 0.03, 0.06].map(Grade::of_regret), Grade::ALL);
    assert_eq!([0.0149, 0.0299, 0.0599].map(Grade::of_regret), Grade::ALL[1..4]);
    assert_eq!([-0.07, -0.04, 0.039, 0.04, 0.07].map(Fortune::of_luck), Fortune::ALL);
}

#[test]
fn evaluators_that_give_no_win_chances_are_refused_and_a_job_can_cancel() {
    let game = random_game(Rules::FINKEL, 4, 10);
    let kind = |chances: &dyn Evaluator, job| Review::of(&game, chances, &job).unwrap_err().kind();
    assert_eq!(kind(&table("pieces=1"), Job::new()), ErrorKind::Unsupported);
    assert_eq!(kind(&Guess(Scale::ZeroSum { win: 9.0 }, |_| 0.0), Job::new()), ErrorKind::Unsupported);
    assert_eq!(kind(&Guess(Scale::WinChance, |_| f32::NAN), Job::new()), ErrorKind::Evaluator);
    assert_eq!(kind(&NOISE, Job::new().with_progress(|_| ControlFlow::Break(()))), ErrorKind::Cancelled);
}

#[test]
fn every_form_shows_every_turn_and_says_if_it_is_an_estimate() {
    let table = table("pieces=3");
    let game = random_game(table.rules(), 5, usize::MAX);
    for review in [review(&game, &table), review(&game, &NOISE)] {
        let (text, html) = (review.to_string(), review.to_html());
        let json: Value = serde_json::from_str(&review.to_json()).unwrap();
        assert_eq!(json["estimated"], review.is_estimated());
        for form in [&text, &html, &review.to_summary(TextStyle::UNICODE)] {
            assert_eq!(form.contains("Figures are estimates"), review.is_estimated());
        }
        assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 80), "{text}");
        assert!((json["dark"]["regret"].as_f64().unwrap() - review.sides().dark.regret).abs() < 1e-12);
        for (turn, object) in review.turns().iter().zip(json["turns"].as_array().unwrap()) {
            assert_eq!(object["best"].as_str(), turn.best().map(|best| best.to_string()).as_deref());
            assert!(text.contains(&format!("\n{:>4} {}", turn.number, turn.side())));
            assert!(html.contains(&format!("<td>{:.1}<td", 100.0 * turn.light_chance_after)));
        }
    }
}

#[test]
fn a_title_stays_text() {
    let review = review(&random_game(Rules::FINKEL, 6, 5), &NOISE).with_title("</title><img src=x>&\x1b[2J");
    assert!(!review.to_html().contains("<img") && review.to_html().contains("&lt;img src=x&gt;&amp;"));
    assert!(!review.to_string().contains('\x1b'));
}

#[test]
fn a_page_grows_by_less_than_half_a_board_for_each_turn() {
    let game = random_game(Rules::FINKEL, 7, usize::MAX);
    let board = Picture::of(game.start()).to_svg().len();
    let page = review(&game, &NOISE).to_html().len();
    assert!(page < game.turns().len() * board / 2, "{page} bytes for {} turns", game.turns().len());
}
