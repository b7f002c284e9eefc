//! The network file: reading it, and making it from a trainer's weights. `docs/network.md` gives the layout.

use super::{
    Encoding,
    layers::{ACTIVE_ONE, Aligned, BLOCK, Block, Bucket, Layers, MIDDLE, NARROW, ROW_ONE, WIDE},
};
use crate::{Error, ErrorKind, Result, Rules, Scale};

const MAGIC: &[u8] = b"URNETWK\0";
const VERSION: u32 = 1;
const HEADER_SIZE: usize = 20;
/// The inputs and outputs of each dense layer.
const DENSE_SHAPES: [(usize, usize); 2] = [(WIDE, MIDDLE), (MIDDLE, NARROW)];
/// No real number in a file is larger, so that no sum overflows.
const REAL_MAX: f32 = 1e9;
const BYTE_MAX: f32 = i8::MAX as f32;

impl Encoding {
    /// The number of weights that [`Network::from_weights`](super::Network::from_weights) takes.
    pub fn weight_count(&self) -> usize {
        let dense: usize = DENSE_SHAPES.iter().map(|(inputs, outputs)| outputs * (inputs + 2)).sum();
        self.rows() * (WIDE + 1) + self.buckets() * (dense + 1)
    }

    fn file_size(&self) -> usize {
        let dense: usize = DENSE_SHAPES.iter().map(|(inputs, outputs)| outputs * (inputs + 12)).sum();
        HEADER_SIZE + self.rows() * (WIDE + 5) + self.buckets() * (dense + 4) + 4
    }
}

/// Quantises the weights into a whole file.
pub(super) fn write(encoding: &Encoding, scale: Scale, weights: &[f32]) -> Result<Vec<u8>> {
    if weights.len() != encoding.weight_count() {
        let (rules, wanted) = (encoding.rules(), encoding.weight_count());
        return Err(Error::bad_argument(format!("a network for {rules} has {wanted} weights, not {}", weights.len())));
    }
    if let Some(weight) = weights.iter().find(|weight| !is_usable(**weight)) {
        return Err(Error::bad_argument(format!("a network's weight may not be {weight}")));
    }
    let win = match scale {
        Scale::WinChance => 0.0,
        Scale::ZeroSum { win } if win > 0.0 && is_usable(win) => win,
        Scale::ZeroSum { win } => return Err(Error::bad_argument(format!("a win may not be worth {win}"))),
    };
    let mut file = [MAGIC, &VERSION.to_le_bytes(), &encoding.rules().code().to_le_bytes(), &win.to_le_bytes()].concat();
    let (rows, buckets) = weights.split_at(encoding.rows() * (WIDE + 1));
    for row in rows.chunks(WIDE + 1) {
        let (weights, linear) = row.split_at(WIDE);
        let multiplier = (finest_resolution(weights) * f32::from(ROW_ONE)).ceil().clamp(1.0, u8::MAX.into());
        put_bytes(&mut file, weights, multiplier / f32::from(ROW_ONE));
        file.push(multiplier as u8);
        put_reals(&mut file, linear);
    }
    for mut bucket in buckets.chunks(buckets.len() / encoding.buckets()) {
        for (inputs, outputs) in DENSE_SHAPES {
            let (units, rest) = bucket.split_at(outputs * (inputs + 2));
            for (weights, reals) in units.chunks(inputs + 2).map(|unit| unit.split_at(inputs)) {
                let resolution = finest_resolution(weights);
                put_bytes(&mut file, weights, resolution);
                put_reals(&mut file, &[resolution, reals[0], reals[1]]);
            }
            bucket = rest;
        }
        put_reals(&mut file, bucket);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Ok(file)
}

fn is_usable(real: f32) -> bool {
    real.abs() <= REAL_MAX
}

/// The least that one unit of a byte can stand for, if a byte is to reach every weight.
fn finest_resolution(weights: &[f32]) -> f32 {
    weights.iter().fold(0.0, |most, weight| weight.abs().max(most)) / BYTE_MAX
}

fn put_bytes(file: &mut Vec<u8>, weights: &[f32], resolution: f32) {
    // The cast saturates, and makes 0 of 0 / 0.
    file.extend(weights.iter().map(|weight| (weight / resolution).round() as i8 as u8));
}

fn put_reals(file: &mut Vec<u8>, reals: &[f32]) {
    file.extend(reals.iter().flat_map(|real| real.to_le_bytes()));
}

/// Checks and reads a whole file.
pub(super) fn read(file: &[u8]) -> Result<(Encoding, Scale, Layers)> {
    if !file.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
        return Err(bad_file("this is not a network file"));
    }
    let Some((body, checksum)) = file.split_last_chunk().filter(|(body, _)| body.len() >= HEADER_SIZE) else {
        return Err(bad_file(format!("the network is truncated: it has only {} bytes", file.len())));
    };
    let mut reader = Reader(&body[MAGIC.len()..]);
    let version = reader.word();
    if version != VERSION {
        return Err(bad_file(format!("the network has format version {version}, and this release reads {VERSION}")));
    }
    let rules = Rules::from_code(reader.word()).ok_or_else(|| bad_file("the network is damaged: it names no rules"))?;
    let encoding = Encoding::new(rules);
    let (found, whole) = (file.len(), encoding.file_size());
    if found != whole {
        let fault = if found < whole { format!("truncated: it has {found} of") } else { "damaged: it has over".into() };
        return Err(bad_file(format!("the network for {rules} is {fault} {whole} bytes")));
    }
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err(bad_file(format!("the network for {rules} is damaged: its checksum is wrong")));
    }
    let win = reader.real()?;
    let scale = if win > 0.0 { Scale::ZeroSum { win } } else { Scale::WinChance };
    let layers = reader.layers(&encoding)?;
    Ok((encoding, scale, layers))
}

fn bad_file(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadFile, message)
}

/// The rest of a file whose length has been checked.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).expect("a checked length")
    }

    fn word(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes(4).as_chunks().0[0])
    }

    fn real(&mut self) -> Result<f32> {
        let real = f32::from_bits(self.word());
        if is_usable(real) { Ok(real) } else { Err(bad_file(format!("the network is damaged: it holds {real}"))) }
    }

    fn layers(&mut self, encoding: &Encoding) -> Result<Layers> {
        let (mut rows, mut linear) = (Vec::with_capacity(encoding.rows()), Vec::new());
        for _ in 0..encoding.rows() {
            let (weights, multiplier) = (self.bytes(WIDE), i16::from(self.bytes(1)[0]));
            rows.push(Aligned(std::array::from_fn(|unit| i16::from(weights[unit] as i8) * multiplier)));
            linear.push(self.real()?);
        }
        let mut buckets = Vec::with_capacity(encoding.buckets());
        for _ in 0..encoding.buckets() {
            buckets.push(Bucket { first: [self.block()?, self.block()?], second: self.block()?, bias: self.real()? });
        }
        Ok(Layers { rows, linear, buckets })
    }

    fn block<const PAIRS: usize>(&mut self) -> Result<Block<PAIRS>> {
        let (weights, zeros) = (Aligned([[0; 2 * BLOCK]; PAIRS]), [0.0; BLOCK]);
        let mut block = Block { weights, scales: zeros, biases: zeros, to_logit: zeros };
        for unit in 0..BLOCK {
            for (pair, bytes) in block.weights.0.iter_mut().zip(self.bytes(2 * PAIRS).as_chunks::<2>().0) {
                pair.as_chunks_mut().0[unit] = bytes.map(|byte| i16::from(byte as i8));
            }
            block.scales[unit] = self.real()? / ACTIVE_ONE;
            block.biases[unit] = self.real()?;
            block.to_logit[unit] = self.real()?;
        }
        Ok(block)
    }
}
