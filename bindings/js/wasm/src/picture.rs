//! Pictures.

use serde::Deserialize;
use ur_core::{
    Side,
    draw::{Arrow, ArrowStyle, Picture, TextStyle},
};
use wasm_bindgen::prelude::*;

use crate::{
    board::{move_named, position_in, roll_of},
    boundary::{Result, parsed, read},
};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Style {
    Best,
    Played,
    Other,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GivenArrow {
    #[serde(rename = "move")]
    name: String,
    #[serde(default)]
    label: String,
    style: Option<Style>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Marks {
    pub ply: Option<u64>,
    roll: Option<f64>,
    arrows: Vec<GivenArrow>,
    choices: Vec<String>,
    caption: Option<String>,
    steps: Option<String>,
    seen_by: Option<String>,
    scheme: Option<String>,
    named: bool,
    moving: bool,
}

impl Marks {
    pub fn draw(self, mut picture: Picture, as_text: bool) -> Result<String> {
        if let Some(roll) = self.roll {
            picture = picture.with_roll(roll_of(roll)?, None);
        }
        for (index, arrow) in self.arrows.into_iter().enumerate() {
            let style = match (arrow.style, index) {
                (Some(Style::Best), _) | (None, 0) => ArrowStyle::Best,
                (Some(Style::Played), _) => ArrowStyle::Played,
                _ => ArrowStyle::Other,
            };
            picture = picture.with_arrow(Arrow::new(move_named(&arrow.name)?, style).with_label(&arrow.label));
        }
        for choice in self.choices {
            picture = picture.with_choice(move_named(&choice)?);
        }
        if let Some(caption) = self.caption {
            picture = picture.with_caption(&caption);
        }
        if let Some(side) = parsed(self.steps.as_ref())? {
            picture = picture.with_steps(side);
        }
        picture = if self.named { picture.with_names() } else { picture };
        picture = if self.moving { picture.with_motion() } else { picture };
        picture = picture.seen_by(parsed(self.seen_by.as_ref())?.unwrap_or(Side::Light));
        picture = picture.with_scheme(parsed(self.scheme.as_ref())?.unwrap_or_default());
        Ok(if as_text { picture.to_text(TextStyle::ASCII) } else { picture.to_svg() })
    }
}

#[wasm_bindgen(js_name = positionPicture)]
pub fn position_picture(position: &str, marks: &str, as_text: bool) -> Result<String> {
    read::<Marks>(marks)?.draw(Picture::of(position_in(position)?), as_text)
}
