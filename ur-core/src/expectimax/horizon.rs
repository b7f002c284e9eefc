//! Where a search by [`Steps`] stops listing nodes, and hands the remaining plies to the kernel.

use fearless_simd::{dispatch, i16x16, i16x32, prelude::*};

use super::{
    Steps,
    kernel::{Armies, Kernel, TwoPlies},
    lanes::{LANES_MAX, Lanes},
    node::Node,
    scalar::Scalar,
    tree::Leaves,
};
use crate::{Position, Result, Route, Rules, Simd, machine::Instructions};

/// The nodes that are sorted at once.
const SORTED: usize = 2048;

/// Values nodes 0 to 3 plies deep.
pub(super) struct Horizon {
    rules: Rules,
    plies: u8,
    simd: Simd,
}

impl Horizon {
    /// The horizon for so many nodes with so many plies to go, unless listing another layer of nodes is quicker.
    pub fn at(plies: u8, nodes: usize, rules: Rules, simd: Simd) -> Option<Self> {
        let simd = simd.min(Simd::current());
        // A third ply repeats work that listing would share, which only wide and well-filled vectors make up for.
        let plies_max = if simd >= Simd::Avx2 && nodes >= 12 { 3 } else { 2 };
        (plies <= plies_max).then_some(Self { rules, plies, simd })
    }

    /// Writes the value of each node for its mover.
    pub fn values(&self, nodes: &[Node], values: &mut [f32]) {
        let positions = values.iter_mut().zip(nodes.iter().map(|node| node.position(self.rules)));
        if self.plies == 0 {
            positions.for_each(|(value, position)| *value = Steps::lead(position) as f32);
        } else if self.simd.level().is_fallback() {
            let scalar = Scalar::new(self.rules);
            positions.for_each(|(value, position)| *value = scalar.value(position, self.plies) as f32 * self.unit());
        } else {
            dispatch!(self.simd.level(), isa => self.values_with(isa, nodes, values));
        }
    }

    /// What 1 in a kernel's sum is worth. Each ply multiplies the sums by sixteen.
    fn unit(&self) -> f32 {
        1.0 / (1 << (4 * self.plies)) as f32
    }

    /// The kernel is a long chain of operations that wait for each other, and a vector of two registers fills the waits.
    #[inline(always)]
    fn values_with<S: Instructions>(&self, isa: S, nodes: &[Node], values: &mut [f32]) {
        if const { S::i16s::LEN == LANES_MAX } || nodes.len() < 4 * S::i16s::LEN {
            self.values_in::<S, S::i16s>(isa, nodes, values);
        } else if const { S::i16s::LEN == 8 } {
            self.values_in::<S, i16x16<S>>(isa, nodes, values);
        } else {
            self.values_in::<S, i16x32<S>>(isa, nodes, values);
        }
    }

    #[inline(always)]
    fn values_in<S: Instructions, L: Lanes<S>>(&self, isa: S, nodes: &[Node], values: &mut [f32]) {
        match self.rules.route() {
            Route::Short => self.values_by::<S, L, false>(isa, nodes, values),
            Route::Long => self.values_by::<S, L, true>(isa, nodes, values),
        }
    }

    #[inline(always)]
    fn values_by<S: Instructions, L: Lanes<S>, const LONG: bool>(&self, isa: S, nodes: &[Node], values: &mut [f32]) {
        let kernel = Kernel::<S, L, LONG>::new(isa, self.rules);
        let unit = self.unit();
        for (nodes, values) in nodes.chunks(L::LEN).zip(values.chunks_mut(L::LEN)) {
            let (mover, opponent) = (self.armies(isa, nodes, 0), self.armies(isa, nodes, 1));
            let mut sums = [0; LANES_MAX];
            match self.plies {
                1 => add(&mut sums, 1, kernel.one_ply(mover, opponent)),
                2 => add(&mut sums, 1, kernel.two_plies(mover, opponent)),
                _ => {
                    for (roll, weight) in (0..).zip(kernel.sixteenths) {
                        if weight != 0 {
                            add(&mut sums, weight, kernel.best::<TwoPlies>(mover, opponent, roll));
                        }
                    }
                }
            }
            for (value, &sum) in values.iter_mut().zip(&sums) {
                *value = sum as f32 * unit;
            }
        }
    }

    /// The movers (0) or the opponents (1) of up to a vector of nodes. Spare lanes have no pieces, and so no moves.
    #[inline(always)]
    fn armies<S: Instructions, L: Lanes<S>>(&self, isa: S, nodes: &[Node], role: usize) -> Armies<L> {
        let [mut squares, mut hand, mut steps] = [[0; LANES_MAX]; 3];
        for (lane, node) in nodes.iter().enumerate().take(L::LEN) {
            let army = node.armies()[role];
            squares[lane] = army.squares() as i16;
            hand[lane] = army.hand().into();
            steps[lane] = Steps::count(army, self.rules) as i16;
        }
        Armies {
            squares: L::from_slice(isa, &squares[..L::LEN]),
            hand: L::from_slice(isa, &hand[..L::LEN]),
            steps: L::from_slice(isa, &steps[..L::LEN]),
        }
    }
}

/// Adds `weight` times each lane to a wider sum.
#[inline(always)]
fn add<S: Instructions, L: Lanes<S>>(sums: &mut [i32; LANES_MAX], weight: i16, lanes: L) {
    for (sum, &number) in sums.iter_mut().zip(lanes.as_slice()) {
        *sum += i32::from(weight) * i32::from(number);
    }
}

impl Leaves for Horizon {
    const BATCH: usize = 1 << 14;

    fn evaluate(&self, nodes: &[Node], values: &mut [f32], _: &mut Vec<Position>) -> Result<()> {
        if self.simd.level().is_fallback() || nodes.len() < 4 * LANES_MAX {
            self.values(nodes, values);
            return Ok(());
        }
        let (mut places, mut sorted, mut found) = ([0; SORTED], [Node::LOST; SORTED], [0.0; SORTED]);
        for (nodes, values) in nodes.chunks(SORTED).zip(values.chunks_mut(SORTED)) {
            sort_by_mobility(nodes, &mut sorted, &mut places);
            self.values(&sorted[..nodes.len()], &mut found);
            values.iter_mut().zip(&places).for_each(|(value, &place)| *value = found[usize::from(place)]);
        }
        Ok(())
    }
}

/// Brings together nodes with equally many pieces to move, since a vector takes as long as its busiest lane.
///
/// It is a counting sort. `places` holds each node's kind at first, and in the end its place in `sorted`.
fn sort_by_mobility(nodes: &[Node], sorted: &mut [Node], places: &mut [u16]) {
    let mut starts = [0u16; 65];
    for (node, place) in nodes.iter().zip(&mut *places) {
        let [mover, opponent] = node.armies().map(|army| army.origins(0xFFFF).count_ones() as u16);
        *place = 8 * mover + opponent;
        starts[usize::from(*place) + 1] += 1;
    }
    for kind in 1..starts.len() {
        starts[kind] += starts[kind - 1];
    }
    for (&node, place) in nodes.iter().zip(places) {
        let next = &mut starts[usize::from(*place)];
        *place = *next;
        *next += 1;
        sorted[usize::from(*place)] = node;
    }
}
