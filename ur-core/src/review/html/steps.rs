//! What the page shows at each step: one for each turn, and one for the end.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::grade_tag;
use crate::{
    Move,
    draw::{Arrow, ArrowStyle, Picture},
    review::{
        Candidate, Review, TurnReview,
        words::{capital, fine_points, points, signed_points},
    },
};

/// `steps` has a board and its details for each step. They repeat most of their markup, so each is a list of
/// indices into `tags`, to be joined by `<`. No `<` is left in the JSON, which can therefore stand in a script.
pub(super) fn to_json(review: &Review) -> String {
    let (mut tags, mut indices) = (Vec::new(), HashMap::new());
    let mut pack = |markup: String| -> Value {
        let index_of = |tag: &str| {
            *indices.entry(tag.to_owned()).or_insert_with(|| {
                tags.push(tag.to_owned());
                tags.len() - 1
            })
        };
        markup.split('<').map(index_of).collect()
    };
    let turns = review.turns.iter().map(|turn| [board(turn), details(turn)]);
    let steps: Vec<_> =
        turns.chain([[last_board(review), last_details(review)]]).map(|step| step.map(&mut pack)).collect();
    json!({ "tags": tags, "steps": steps }).to_string()
}

fn style_of(turn: &TurnReview, candidate: Move) -> ArrowStyle {
    if Some(candidate) == turn.best() { ArrowStyle::Best } else { ArrowStyle::Played }
}

fn board(turn: &TurnReview) -> String {
    let picture = Picture::of(turn.position).with_roll(turn.cast.roll, turn.cast.throw);
    let played = turn.played.map(|played| Arrow::new(played, style_of(turn, played)).with_label("played"));
    let missed = turn.missed().map(|best| Arrow::new(best, ArrowStyle::Best).with_label("best"));
    played.into_iter().chain(missed).fold(picture, Picture::with_arrow).to_svg()
}

pub(super) fn last_board(review: &Review) -> String {
    Picture::of(review.last_position).with_caption(&review.verdict()).to_svg()
}

fn details(turn: &TurnReview) -> String {
    let fortune = turn.notable_fortune().map(|fortune| format!(", {fortune}")).unwrap_or_default();
    let choice = match (turn.played, turn.grade(), turn.missed()) {
        (None, ..) => "had no move".to_owned(),
        (Some(played), None, _) => format!("had to play {played}"),
        (Some(played), Some(grade), None) => format!("played {played}: {}", grade_tag(grade)),
        (Some(played), Some(grade), _) => {
            format!("played {played}: {}, regret {}", grade_tag(grade), fine_points(turn.regret))
        }
    };
    format!(
        "<div><b>Turn {}.</b> {} rolled {} (<span class=\"ur-{}\">luck {}{fortune}</span>) and {choice}.</div>{}",
        turn.number,
        capital(turn.side()),
        turn.cast.roll,
        turn.fortune().code(),
        signed_points(turn.luck),
        candidates(turn),
    )
}

fn candidates(turn: &TurnReview) -> String {
    let chip = |&Candidate { candidate, mover_chance }: &Candidate| {
        let class = match Some(candidate) {
            it if it == turn.best() => "ur-chip ur-is-best",
            it if it == turn.played => "ur-chip ur-is-played",
            _ => "ur-chip",
        };
        format!("<span class=\"{class}\">{candidate} <b>{}</b></span>", fine_points(mover_chance))
    };
    let chips: String = turn.candidates.iter().map(chip).collect();
    match turn.played {
        Some(_) => format!("<div class=\"ur-moves\"><span>{}'s chance after</span>{chips}</div>", capital(turn.side())),
        None => chips,
    }
}

fn last_details(review: &Review) -> String {
    format!("<div><b>{}.</b> Light's win chance is {}.</div>", review.verdict(), points(review.light_chance_at_end()))
}
