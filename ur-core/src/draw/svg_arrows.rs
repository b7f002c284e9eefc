//! Move arrows and their labels, in SVG.

use super::{
    Arrow, ArrowStyle, Picture,
    scheme::HALO,
    svg_shapes::{WIDTH, escaped},
};
use crate::board::MoveName;

type Vector = (f32, f32);

const fn colour_and_width(style: ArrowStyle) -> (&'static str, f32) {
    match style {
        ArrowStyle::Best => ("#15803d", 6.0),
        ArrowStyle::Played => ("#c9500a", 6.0),
        ArrowStyle::Other => ("#4a69a5", 3.5),
    }
}

impl Picture {
    pub(super) fn preview_arrow(&self, name: MoveName) -> String {
        curved_arrow(self, name, ArrowStyle::Other)
    }

    /// Each arrow, and then each label. The arrows that matter most are drawn last.
    pub(super) fn arrow_layers(&self) -> Vec<String> {
        let preview = self.preview.map(|name| Arrow::new(name, ArrowStyle::Other));
        let mut arrows: Vec<&Arrow> = self.arrows.iter().chain(&preview).collect();
        arrows.sort_by_key(|arrow| std::cmp::Reverse(arrow.style as u8));
        let mut layers: Vec<String> = arrows.iter().map(|arrow| curved_arrow(self, arrow.name, arrow.style)).collect();

        arrows.retain(|arrow| !arrow.label.is_empty());
        for (index, arrow) in arrows.iter().enumerate() {
            let at_same_target = arrows[..index].iter().filter(|earlier| earlier.name.to() == arrow.name.to());
            // There is room for three labels under one another.
            layers.push(label(self, arrow, at_same_target.take(2).count() as i32));
        }
        if !self.choices.is_empty() && !layers.is_empty() {
            // A click on an arrow is meant for the choice under it.
            return vec![format!("<g pointer-events=\"none\">{}</g>", layers.concat())];
        }
        layers
    }
}

/// The point `distance` along the way from one point to another.
fn towards(from: Vector, to: Vector, distance: f32) -> Vector {
    let share = distance / (to.0 - from.0).hypot(to.1 - from.1);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// An arrow is curved, so that several along one row stay apart.
fn curved_arrow(picture: &Picture, name: MoveName, style: ArrowStyle) -> String {
    if name.from() == name.to() {
        return String::new();
    }
    let (colour, width) = colour_and_width(style);
    let [from, to] = [name.from(), name.to()]
        .map(|place| picture.centre(place, picture.board.side))
        .map(|(x, y)| (x as f32, y as f32));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    // It bends upwards, which keeps it clear of the labels at the foot of the squares.
    let bend = 0.2f32.min(40.0 / across.hypot(down)).copysign(across);
    let control = (from.0 + across / 2.0 + down * bend, from.1 + down / 2.0 - across * bend);
    let start = towards(from, control, 13.0);

    // The head is a triangle: the tip, and a corner on each side of the base.
    let head_length = 8.0 + 1.5 * width;
    let tip = towards(to, control, 3.0);
    let base = towards(to, control, 3.0 + head_length);
    let sideways = ((tip.1 - base.1) * 0.52, (base.0 - tip.0) * 0.52);
    let left = (base.0 + sideways.0, base.1 + sideways.1);
    let right = (base.0 - sideways.0, base.1 - sideways.1);

    let [start, control, base, tip, left, right] =
        [start, control, base, tip, left, right].map(|(x, y)| format!("{x:.0} {y:.0}"));
    let (curve, head) = (format!("M{start}Q{control} {base}"), format!("M{tip}L{left} {right}z"));
    format!(
        "<g fill=\"none\" stroke=\"{HALO}\"><path d=\"{curve}\" stroke-width=\"{}\"/>\
         <path d=\"{head}\" stroke-width=\"3\"/><path d=\"{curve}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\
         <path d=\"{head}\" fill=\"{colour}\" stroke=\"none\"/></g>",
        width + 3.0
    )
}

/// A label at the foot of the target, under the `earlier` ones there.
fn label(picture: &Picture, arrow: &Arrow, earlier: i32) -> String {
    let (x, y) = picture.centre(arrow.name.to(), picture.board.side);
    let half_width = 6 + arrow.label.chars().count() as i32 * 7 / 2;
    let (x, y) = (x.clamp(half_width + 2, WIDTH - half_width - 2), y + 13 + 17 * earlier);
    format!(
        "<rect x=\"{}\" y=\"{y}\" width=\"{}\" height=\"16\" rx=\"8\" fill=\"{}\" stroke=\"{HALO}\"/>\
         <text x=\"{x}\" y=\"{}\" font-size=\"11\" fill=\"#fff\">{}</text>",
        x - half_width,
        2 * half_width,
        colour_and_width(arrow.style).0,
        y + 12,
        escaped(&arrow.label)
    )
}
