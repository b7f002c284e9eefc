//! A review as a web page. The markup is in the crate's `templates/`, which escape all that is not marked `safe`.

use std::collections::HashMap;

use askama::Template;

use super::{
    Grade, Review, TurnReview,
    words::{fine_points, points, signed_points},
};
use crate::draw::{Arrow, ArrowStyle, Picture, Scheme, escaped};

impl Review {
    /// A whole page that needs no other file and no network. Without scripts it shows only the last board.
    pub fn to_html(&self) -> String {
        Page { fragment: Fragment::of(self) }.to_string()
    }

    /// The same as one element, for a notebook or another page. A page may hold any number of them.
    pub fn to_html_fragment(&self) -> String {
        Fragment::of(self).to_string()
    }
}

#[derive(Template)]
#[template(path = "review_page.html")]
struct Page<'a> {
    fragment: Fragment<'a>,
}

#[derive(Template)]
#[template(path = "review.html")]
struct Fragment<'a> {
    review: &'a Review,
    /// Escaped as a picture's caption is, with `&lt;` where the templates would write `&#60;`.
    title: String,
    boards: Boards,
}

impl<'a> Fragment<'a> {
    fn of(review: &'a Review) -> Self {
        let pictures = review.turns.iter().map(turn_picture).chain([last_picture(review)]);
        Self { review, title: escaped(review.title.as_deref().unwrap_or("Game review")), boards: Boards::of(pictures) }
    }

    /// How far from the graph's left edge the game is after so many turns, in percent.
    fn graph_x(&self, turns: u32) -> String {
        format!("{:.2}", 100.0 * f64::from(turns) / self.review.turns.len().max(1) as f64)
    }

    /// How far from the graph's top a chance of light's is, in percent.
    fn graph_y(chance: f64) -> String {
        points(1.0 - chance)
    }

    /// The points of light's win chance, for an SVG path. They reach the right edge even if there are no turns.
    fn graph_line(&self) -> String {
        let point = |(turns, chance)| format!("{} {} ", self.graph_x(turns), Self::graph_y(chance));
        (0..).zip(self.review.light_chances()).map(point).collect::<String>() + "H100"
    }
}

/// The boards of a game. Most of their layers recur, such as the tiles or an arrow, so each is kept once.
#[derive(Default)]
struct Boards {
    /// The distinct layers, as SVG.
    layers: Vec<String>,
    /// For each board, the indices of its layers from the bottom up.
    frames: Vec<Vec<usize>>,
}

impl Boards {
    fn of(pictures: impl Iterator<Item = Picture>) -> Self {
        let mut boards = Self::default();
        let mut indices = HashMap::new();
        for picture in pictures {
            let index_of = |layer| {
                *indices.entry(layer).or_insert_with_key(|layer: &String| {
                    boards.layers.push(layer.clone());
                    boards.layers.len() - 1
                })
            };
            let frame = picture.svg_layers().into_iter().map(index_of).collect();
            boards.frames.push(frame);
        }
        boards
    }
}

/// The board before a turn, with arrows for the played move and for a better one.
fn turn_picture(turn: &TurnReview) -> Picture {
    let mut picture = Picture::of(turn.position).with_scheme(Scheme::Auto).with_roll(turn.cast.roll, turn.cast.throw);
    if let Some(played) = turn.played {
        let style = if turn.missed().is_some() { ArrowStyle::Played } else { ArrowStyle::Best };
        picture = picture.with_arrow(Arrow::new(played, style).with_label("played"));
    }
    if let Some(best) = turn.missed() {
        picture = picture.with_arrow(Arrow::new(best, ArrowStyle::Best).with_label("best"));
    }
    picture
}

fn last_picture(review: &Review) -> Picture {
    Picture::of(review.last_position).with_scheme(Scheme::Auto).with_caption(&review.result_line())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Rules, Seed};

    #[test]
    fn the_layers_of_each_frame_make_up_its_picture() {
        let mut game = Game::new(Rules::FINKEL, Seed::new("layers").unwrap());
        let mut pictures = Vec::new();
        while let Some(chosen) = game.legal_moves().last() {
            pictures.push(Picture::of(game.position()).with_arrow(Arrow::new(chosen, ArrowStyle::Best)));
            game.play(chosen).unwrap();
        }
        let boards = Boards::of(pictures.iter().cloned());
        assert_eq!(boards.frames.len(), pictures.len());
        for (frame, picture) in boards.frames.iter().zip(&pictures) {
            let stacked: String = frame.iter().map(|&index| boards.layers[index].as_str()).collect();
            assert_eq!(picture.to_svg().split_once('>').unwrap().1, stacked + "</svg>");
        }
        let whole_size: usize = pictures.iter().map(|picture| picture.to_svg().len()).sum();
        assert!(boards.layers.concat().len() < whole_size / 4);
    }
}
