//! The board, the rules, positions and moves.

pub(crate) mod army;
mod code;
mod count;
pub(crate) mod lanes;
mod moves;
mod other_names;
mod position;
mod position_text;
mod roll;
mod route;
mod rules;
mod settings;
mod side;
mod square;
mod unchecked;

pub use moves::{Move, MoveFault, MoveName, Moves};
pub use position::Position;
pub use position_text::PositionFault;
pub use roll::{Roll, Throw};
pub use route::Route;
pub use rules::Rules;
pub(crate) use settings::Settings;
pub use side::{BySide, Side};
pub use square::{Place, Square};
pub use unchecked::{Board, Ending, Outcome, PLY_CAP};
