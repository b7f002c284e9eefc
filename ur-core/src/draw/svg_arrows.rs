//! Move arrows and their labels, in SVG.

use super::{
    Arrow, ArrowStyle, Picture,
    svg::{PAPER, WIDTH, centre, escaped},
};
use crate::board::{MoveName, Side};

type Vector = (f32, f32);

/// Colour and width.
const fn look(style: ArrowStyle) -> (&'static str, f32) {
    match style {
        ArrowStyle::Best => ("#15803d", 6.0),
        ArrowStyle::Played => ("#c9500a", 6.0),
        ArrowStyle::Other => ("#4a69a5", 3.5),
    }
}

pub(super) fn render(picture: &Picture) -> String {
    let side = picture.board.side;
    let preview = picture.preview.map(|name| Arrow::new(name, ArrowStyle::Other));
    let mut arrows: Vec<&Arrow> = picture.arrows.iter().chain(&preview).collect();
    // The arrows that matter most are drawn last, and labels over them all.
    arrows.sort_by_key(|arrow| std::cmp::Reverse(arrow.style as u8));
    let shafts = arrows.iter().map(|arrow| shaft(arrow.name, arrow.style, side));
    let labelled: Vec<&Arrow> = arrows.iter().copied().filter(|arrow| !arrow.label.is_empty()).collect();
    let labels = labelled.iter().enumerate().map(|(index, arrow)| {
        let sharing = labelled[..index].iter().filter(|earlier| earlier.name.to() == arrow.name.to());
        label(arrow, side, sharing.take(2).count() as i32)
    });
    shafts.chain(labels).collect()
}

/// The point `distance` along the way from one point to another.
fn towards(from: Vector, to: Vector, distance: f32) -> Vector {
    let share = distance / (to.0 - from.0).hypot(to.1 - from.1);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// A bowed arrow, so that several along one row stay apart.
fn shaft(name: MoveName, style: ArrowStyle, side: Side) -> String {
    if name.from() == name.to() {
        return String::new();
    }
    let (colour, width) = look(style);
    let [from, to] = [name.from(), name.to()].map(|place| centre(place, side)).map(|(x, y)| (x as f32, y as f32));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    // Upwards, which keeps it clear of the labels at the foot of the squares.
    let bow = 0.2f32.min(40.0 / across.hypot(down)).copysign(across);
    let control = (from.0 + across / 2.0 + down * bow, from.1 + down / 2.0 - across * bow);
    let head = 8.0 + 1.5 * width;
    let (start, tip, neck) =
        (towards(from, control, 13.0), towards(to, control, 3.0), towards(to, control, 3.0 + head));
    let barb = ((tip.1 - neck.1) * 0.52, (neck.0 - tip.0) * 0.52);
    let [start, control, neck, tip, left, right] =
        [start, control, neck, tip, (neck.0 + barb.0, neck.1 + barb.1), (neck.0 - barb.0, neck.1 - barb.1)]
            .map(|(x, y)| format!("{x:.0} {y:.0}"));
    let (curve, point) = (format!("M{start}Q{control} {neck}"), format!("M{tip}L{left} {right}z"));
    format!(
        "<g fill=\"none\" stroke=\"{PAPER}\"><path d=\"{curve}\" stroke-width=\"{}\"/>\
         <path d=\"{point}\" stroke-width=\"3\"/><path d=\"{curve}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\
         <path d=\"{point}\" fill=\"{colour}\" stroke=\"none\"/></g>",
        width + 3.0
    )
}

/// A tag at the foot of the target, under the `earlier` ones there.
fn label(arrow: &Arrow, side: Side, earlier: i32) -> String {
    let (x, y) = centre(arrow.name.to(), side);
    let half = 6 + arrow.label.chars().count() as i32 * 7 / 2;
    let (x, y) = (x.clamp(half + 2, WIDTH - half - 2), y + 13 + 17 * earlier);
    format!(
        "<rect x=\"{}\" y=\"{y}\" width=\"{}\" height=\"16\" rx=\"8\" fill=\"{}\" stroke=\"{PAPER}\"/>\
         <text x=\"{x}\" y=\"{}\" font-size=\"11\" fill=\"#fff\">{}</text>",
        x - half,
        2 * half,
        look(arrow.style).0,
        y + 12,
        escaped(&arrow.label)
    )
}
