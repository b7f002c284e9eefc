//! The values that a network gave lately. A third of a search's leaves were leaves of an earlier one.
//!
//! A value that is found is the very one that the network would give, so threads may share them in any order.

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::Network;
use crate::{Evaluator, Position, Result, Rules, Scale, board::army::Army};

/// A position's key has 16 bits for each side's squares and 3 for its hand. Its pieces at home follow from those.
const KEY_BITS: u32 = 38;
const SLOT_BITS: u32 = 19;
/// The evaluations before there are slots, since making them takes as long as a few searches.
const EVALUATIONS_WITHOUT: usize = 1 << 16;
/// The positions that are looked up together, so that the waits for memory overlap.
const BATCH: usize = 256;
/// Looking up fewer positions takes longer than it saves.
const BATCH_MIN: usize = 16;

#[derive(Default)]
pub(super) struct Memo {
    /// Each holds a [`Key::tag`] above the bits of a value, or else 0.
    slots: OnceLock<Box<[AtomicU64]>>,
    evaluations: AtomicUsize,
}

impl Memo {
    /// The slots for so many more evaluations, if they are worth having by now.
    fn slots(&self, evaluations: usize) -> Option<&[AtomicU64]> {
        if self.slots.get().is_none() {
            // Only the call that crosses the line makes them. Nobody waits for it, which after a fork could be for ever.
            let before = self.evaluations.fetch_add(evaluations, Relaxed);
            if before < EVALUATIONS_WITHOUT && before + evaluations >= EVALUATIONS_WITHOUT {
                self.slots.set((0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect()).ok();
            }
        }
        self.slots.get().map(|slots| &**slots)
    }
}

/// An unfinished position, scrambled one to one. Its slot and its tag together tell it from all others.
#[derive(Clone, Copy, Default)]
struct Key(u64);

impl Key {
    fn of(Position { mover, opponent, .. }: Position) -> Self {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let packed = |army: Army| u64::from(army.squares() | u32::from(army.hand()) << 16);
        let scrambled = |key: u64| (key ^ key >> (KEY_BITS / 2)).wrapping_mul(ODD) % (1 << KEY_BITS);
        Self(scrambled(scrambled(packed(mover) | packed(opponent) << (KEY_BITS / 2))))
    }

    fn slot(self) -> usize {
        (self.0 >> (KEY_BITS - SLOT_BITS)) as usize
    }

    /// Never 0.
    fn tag(self) -> u64 {
        self.0 % (1 << (KEY_BITS - SLOT_BITS)) + 1
    }
}

impl Network {
    /// The same values, for the leaves of searches: unfinished positions of its rules, without strays.
    pub(crate) fn remembering(&self) -> impl Evaluator {
        Remembering(self)
    }
}

struct Remembering<'a>(&'a Network);

impl Remembering<'_> {
    fn evaluate_batch(&self, slots: &[AtomicU64], positions: &[Position], values: &mut [f32]) -> Result<()> {
        let mut keys = [Key::default(); BATCH];
        keys.iter_mut().zip(positions).for_each(|(key, &position)| *key = Key::of(position));
        let mut entries = [0; BATCH];
        entries
            .iter_mut()
            .zip(&keys[..positions.len()])
            .for_each(|(entry, key)| *entry = slots[key.slot()].load(Relaxed));

        let (mut places, mut missing, mut count) = ([0; BATCH], [positions[0]; BATCH], 0);
        for (place, (value, &position)) in values.iter_mut().zip(positions).enumerate() {
            *value = f32::from_bits(entries[place] as u32);
            // A miss is unpredictable, so every position is written down, and the next overwrites a hit.
            (places[count], missing[count]) = (place, position);
            count += usize::from(entries[place] >> 32 != keys[place].tag());
        }

        let mut found = [0.0; BATCH];
        self.0.evaluate(&missing[..count], &mut found[..count])?;
        for (&place, value) in places[..count].iter().zip(found) {
            values[place] = value;
            slots[keys[place].slot()].store(keys[place].tag() << 32 | u64::from(value.to_bits()), Relaxed);
        }
        Ok(())
    }
}

impl Evaluator for Remembering<'_> {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        self.0.scale(rules)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        let slots = if positions.len() < BATCH_MIN { None } else { self.0.memo.slots(positions.len()) };
        let Some(slots) = slots else { return self.0.evaluate(positions, values) };
        let mut batches = positions.chunks(BATCH).zip(values.chunks_mut(BATCH));
        batches.try_for_each(|(positions, values)| self.evaluate_batch(slots, positions, values))
    }
}
