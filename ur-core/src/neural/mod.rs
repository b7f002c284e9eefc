//! The neural network: its inputs, its file and its arithmetic. [`network`](crate::network) publishes it.

mod embedded;
mod exp;
mod features;
#[cfg(feature = "files")]
mod file;
mod format;
mod kernel;
mod layers;
mod memo;

pub(crate) use exp::exp;
use std::{borrow::Cow, fmt};

pub use features::{ACTIVE_ROWS, Encoding, Features};
use layers::Layers;
use memo::Memo;

use crate::{Error, Evaluator, Position, Result, Rules, Scale, Simd};

/// The width of the summed input rows, and of the two dense layers after them.
pub const LAYER_WIDTHS: [usize; 3] = [256, 64, 32];

/// Twice the largest network.
const FILE_LIMIT: usize = 1 << 20;

/// A learned [`Evaluator`] for one rule set. Evaluating allocates nothing.
///
/// ```
/// use ur_core::{Position, Rules, network::Network};
///
/// let chance = Network::embedded(Rules::FINKEL)?.value(Position::start(Rules::FINKEL))?;
/// assert!((chance - 0.5154).abs() < 0.002);
/// # Ok::<(), ur_core::Error>(())
/// ```
pub struct Network {
    encoding: Encoding,
    scale: Scale,
    layers: Layers,
    memo: Memo,
    file: Cow<'static, [u8]>,
}

impl Network {
    /// Reads the contents of a network file, and refuses those that are damaged or of another kind.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_file(bytes[..bytes.len().min(FILE_LIMIT + 1)].to_vec().into())
    }

    /// Quantises a trainer's weights. Its sigmoid output runs from a loss to a win on `scale`.
    ///
    /// The order is: for each input row, its weights and what it adds to the logit; then for each bucket, the units
    /// of both dense layers (each with its weights, its bias and its weight in the logit) and the logit's bias.
    pub fn from_weights(rules: Rules, scale: Scale, weights: &[f32]) -> Result<Self> {
        Self::from_file(format::write(&Encoding::new(rules), scale, weights)?.into())
    }

    fn from_file(file: Cow<'static, [u8]>) -> Result<Self> {
        let (encoding, scale, layers) = format::read(&file)?;
        Ok(Self { encoding, scale, layers, memo: Memo::default(), file })
    }

    /// The contents of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file
    }

    /// The rules that it plays.
    pub fn rules(&self) -> Rules {
        self.encoding.rules()
    }

    /// What a position is worth to its side to move, before that side rolls.
    pub fn value(&self, position: Position) -> Result<f32> {
        let mut value = [0.0];
        self.evaluate(&[position], &mut value).map(|()| value[0])
    }

    /// [Evaluates](Evaluator::evaluate) with vectors no wider than `simd`. The values are the same for all.
    ///
    /// A finished game is worth the win or the loss.
    pub fn evaluate_with(&self, simd: Simd, positions: &[Position], values: &mut [f32]) -> Result<()> {
        if positions.len() != values.len() {
            return Err(Error::bad_argument("there must be as many values as positions"));
        }
        for position in positions {
            self.encoding.require_rules(position.require_no_strays()?.rules)?;
        }
        kernel::logits(self, simd, positions, values);
        let (win, loss) = (self.scale.win(), self.scale.for_opponent(self.scale.win()));
        for (value, position) in values.iter_mut().zip(positions) {
            *value = match position.is_won() {
                false => loss + (win - loss) / (1.0 + exp(-*value)),
                true if position.winner() == Some(position.side) => win,
                true => loss,
            };
        }
        Ok(())
    }
}

impl Evaluator for Network {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        self.encoding.require_rules(rules).map(|()| self.scale)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        self.evaluate_with(Simd::current(), positions, values)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("rules", &self.rules()).field("scale", &self.scale).finish_non_exhaustive()
    }
}
