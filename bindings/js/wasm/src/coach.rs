//! Reasons, puzzles, reviews, progress and lessons. Each is the core's JSON, with the sentences that it leaves out.

use serde::Deserialize;
use serde_json::{Value, json};
use ur_core::{
    Job, Rules,
    coach::{Difficulty, Explanation, Lesson, Puzzle, Puzzles, Stats, Theme},
    review::{Grade, Review},
};
use wasm_bindgen::prelude::*;

use crate::{
    board::{decision_in, position_in, tree},
    boundary::{Result, parsed, read, seed_or_random},
    game::Recipe,
    tables::Tables,
};

fn with_comments(json: &str, explanation: &Explanation) -> Value {
    let mut object = tree(json);
    for (rank, explained) in explanation.moves.iter().enumerate() {
        object["moves"][rank]["comment"] = explained.comment().into();
    }
    object
}

fn puzzle_tree(puzzle: &Puzzle) -> Value {
    let mut object = with_comments(&puzzle.to_json(), puzzle.explanation());
    object["hint"] = puzzle.hint().into();
    object
}

#[wasm_bindgen]
pub fn explain(decision: &str, tables: &Tables) -> Result<String> {
    let decision = decision_in(decision)?;
    let explanation = Explanation::of(decision, &tables.win_chances(decision.position.rules())?, &Job::new())?;
    Ok(with_comments(&explanation.to_json(), &explanation).to_string())
}

/// That of the side to move, before it rolls.
#[wasm_bindgen(js_name = winChance)]
pub fn win_chance(position: &str, tables: &Tables) -> Result<f32> {
    let (position, mut chance) = (position_in(position)?, [0.0]);
    tables.win_chances(position.rules())?.evaluator.evaluate(&[position], &mut chance)?;
    Ok(chance[0])
}

#[wasm_bindgen]
pub fn puzzle(decision: &str, tables: &Tables) -> Result<String> {
    let decision = decision_in(decision)?;
    Ok(puzzle_tree(&Puzzle::of(decision, &tables.win_chances(decision.position.rules())?, &Job::new())?).to_string())
}

#[wasm_bindgen]
pub fn puzzles(wishes: &str, tables: &Tables) -> Result<String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wishes {
        count: u32,
        seed: Option<Vec<u8>>,
        rules: String,
        theme: Option<String>,
        difficulty: Option<String>,
    }
    let wishes: Wishes = read(wishes)?;
    let rules = wishes.rules.parse()?;
    let mut source = Puzzles::new(rules, seed_or_random(wishes.seed.as_ref())?, tables.win_chances(rules)?)?
        .with_theme(parsed::<Theme>(wishes.theme.as_ref())?)
        .with_difficulty(parsed::<Difficulty>(wishes.difficulty.as_ref())?);
    let found = (0..wishes.count).map(|_| Ok(puzzle_tree(&source.find(&Job::new())?)));
    Ok(found.collect::<Result<Value>>()?.to_string())
}

fn review_of(recipe: &str, tables: &Tables) -> Result<Review> {
    let game = read::<Recipe>(recipe)?.restored()?;
    Ok(tables.win_chances(game.rules())?.review(&game, &Job::new())?)
}

/// Every form of it at once, so that the result needs neither the game nor the table again.
#[wasm_bindgen]
pub fn review(recipe: &str, title: Option<String>, tables: &Tables) -> Result<String> {
    let review = title.iter().fold(review_of(recipe, tables)?, |review, title| review.with_title(title));
    let forms = json!({
        "json": review.to_json(),
        "text": review.to_string(),
        "html": review.to_html(),
        "fragment": review.to_html_fragment(),
        "mistakes": Vec::from_iter(review.turns().iter().map(|turn| turn.is_mistake())),
    });
    Ok(forms.to_string())
}

#[wasm_bindgen]
pub fn stats(games: &str, tables: &Tables) -> Result<String> {
    let mut stats = Stats::new();
    for (recipe, side) in read::<Vec<(String, String)>>(games)? {
        stats.add(&review_of(&recipe, tables)?, side.parse()?, None);
    }
    let mut object = tree(&stats.to_json());
    object["sentences"] = stats.sentences().collect();
    Ok(object.to_string())
}

/// The grades from best to worst, the difficulties, and the themes with their subjects.
#[wasm_bindgen(js_name = coachTerms)]
pub fn coach_terms() -> String {
    let themes = Theme::ALL.map(|theme| json!({ "code": theme.code(), "subject": theme.subject() }));
    let (grades, difficulties) = (Grade::ALL.map(Grade::code), Difficulty::ALL.map(Difficulty::code));
    json!({ "grades": grades, "difficulties": difficulties, "themes": themes }).to_string()
}

/// All of them, or those that bear on a decision.
#[wasm_bindgen]
pub fn lessons(rules: &str, decision: Option<String>) -> Result<String> {
    let (rules, decision): (Rules, _) = (rules.parse()?, decision.as_deref().map(decision_in).transpose()?);
    let wanted = Lesson::ALL.into_iter().filter(|lesson| decision.is_none_or(|decision| lesson.bears_on(decision)));
    Ok(wanted.map(|lesson| json!({ "code": lesson.code(), "text": lesson.text(rules) })).collect::<Value>().to_string())
}
