//! What the network sees of a position: one row from each of eleven small tables, and a bucket.

use crate::{Error, ErrorKind, Position, Result, Route, Rules, board::army::Army};

/// The input rows that a position switches on.
pub const ACTIVE_ROWS: usize = 11;

const MOVER: usize = 0;
const OPPONENT: usize = 1;
/// A side's stage by its pieces at home: none, one or two, or more. A bucket is a stage for each side.
const STAGES: [u8; 8] = [0, 1, 1, 2, 2, 2, 2, 2];
pub(super) const BUCKETS_MAX: usize = 9;

/// A position's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// The rows to sum.
    pub rows: [u16; ACTIVE_ROWS],
    /// Which copy of the dense layers values it.
    pub bucket: u8,
}

/// Something about one side that fits in four bits.
#[derive(Clone, Copy)]
enum Field {
    Hand(usize),
    Home(usize),
    /// Four squares of the side's own route, from this bit.
    Squares(usize, u8),
    /// The opponent's pieces on four squares of the mover's route, from this bit.
    Facing(u8),
}

/// Each table has a row for every pair of values that its two fields can have together.
fn tables(route: Route) -> [[Field; 2]; ACTIVE_ROWS] {
    use Field::{Facing, Hand, Home, Squares};
    let window = |bit| [Squares(MOVER, bit), Facing(bit)];
    let last = route.length() - 4;
    let shared = match route {
        Route::Short => [window(4), window(6), window(8), [Hand(MOVER), Hand(OPPONENT)]],
        Route::Long => [window(4), window(7), window(9), window(12)],
    };
    [
        [Home(MOVER), Home(OPPONENT)],
        [Squares(MOVER, 0), Hand(MOVER)],
        [Squares(OPPONENT, 0), Hand(OPPONENT)],
        [Squares(MOVER, last), Home(MOVER)],
        [Squares(OPPONENT, last), Home(OPPONENT)],
        [Squares(MOVER, 0), Squares(OPPONENT, 4)],
        [Squares(OPPONENT, 0), Squares(MOVER, 4)],
        shared[0],
        shared[1],
        shared[2],
        shared[3],
    ]
}

impl Field {
    /// Where its four bits are in a position's [`summary`].
    fn shift(self) -> u8 {
        match self {
            Self::Squares(side, bit) => 16 * side as u8 + bit,
            Self::Facing(bit) => 32 + bit,
            Self::Hand(side) => 48 + 8 * side as u8,
            Self::Home(side) => 52 + 8 * side as u8,
        }
    }

    /// Adds the pieces that this value of the field shows.
    fn show(self, value: u32, route: Route, armies: &mut [Army; 2]) {
        match self {
            Self::Hand(side) => armies[side].0 += value * Army::ONE_IN_HAND,
            Self::Home(side) => armies[side].0 += value * Army::ONE_HOME,
            Self::Squares(side, bit) => armies[side].0 += value << bit,
            Self::Facing(bit) => armies[OPPONENT].0 += route.frame().mirror(value << bit),
        }
    }
}

/// Every field of a position in one word, at the places that [`Field::shift`] gives.
#[inline(always)]
fn summary(Position { mover, opponent, rules, .. }: Position) -> u64 {
    let squares = |bits: u32| u64::from(bits as u16);
    let counts = |army: Army| u64::from(army.hand() | army.home() << 4);
    let facing = rules.route().frame().mirror(opponent.0);
    squares(mover.0) | squares(opponent.0) << 16 | squares(facing) << 32 | counts(mover) << 48 | counts(opponent) << 56
}

/// The numbering of one rule set's input rows. Network files depend on it.
pub struct Encoding {
    rules: Rules,
    /// By table, where its two fields are.
    shifts: [[u8; 2]; ACTIVE_ROWS],
    /// By table, then by the values of its two fields.
    numbers: Box<[[u16; 256]; ACTIVE_ROWS]>,
    /// The pieces that each row shows.
    shown: Vec<[Army; 2]>,
}

impl Encoding {
    /// The encoding for these rules.
    pub fn new(rules: Rules) -> Self {
        let (route, pieces) = (rules.route(), rules.pieces());
        let (mut numbers, mut shown) = (Box::new([[0; 256]; ACTIVE_ROWS]), Vec::new());
        for ([low, high], numbers) in tables(route).into_iter().zip(numbers.iter_mut()) {
            for (key, number) in (0..).zip(numbers) {
                let mut armies = [Army(0); 2];
                low.show(key % 16, route, &mut armies);
                high.show(key / 16, route, &mut armies);
                let fits = armies.iter().all(|army| army.total() <= pieces && army.home() < pieces);
                if fits && armies[MOVER].0 & route.frame().mirror(armies[OPPONENT].0) == 0 {
                    *number = shown.len() as u16;
                    shown.push(armies);
                }
            }
        }
        Self { rules, shifts: tables(route).map(|fields| fields.map(Field::shift)), numbers, shown }
    }

    /// The rules that it encodes.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of input rows.
    pub fn rows(&self) -> usize {
        self.shown.len()
    }

    /// The number of copies of the dense layers.
    pub fn buckets(&self) -> usize {
        usize::from(self.stages().pow(2))
    }

    /// The length of each list of [`traits`](Self::traits).
    pub fn trait_count(&self) -> usize {
        2 * usize::from(self.rules.route().length() + 2 * self.rules.pieces())
    }

    /// For each row in turn, which simple facts it shows: a side has a piece on this square, or at least so many in
    /// its hand, or at home. Rows learn faster when they share weights for these.
    pub fn traits(&self) -> impl Iterator<Item = bool> {
        self.shown.iter().flatten().flat_map(|&army| {
            let squares = (0..self.rules.route().length()).map(move |bit| army.0 >> bit & 1 == 1);
            squares.chain((0..self.rules.pieces()).flat_map(move |count| [army.hand() > count, army.home() > count]))
        })
    }

    /// The inputs for a position of these rules that is not won and has no strays.
    pub fn features(&self, position: Position) -> Result<Features> {
        self.require_rules(position.rules)?;
        if position.require_no_strays()?.is_won() {
            return Err(Error::new(ErrorKind::BadPosition, format!("'{position}' is already won")));
        }
        Ok(self.features_unchecked(position))
    }

    #[inline]
    pub(super) fn require_rules(&self, wanted: Rules) -> Result<()> {
        if wanted == self.rules {
            return Ok(());
        }
        let message = format!("the network plays {}, not {wanted}", self.rules);
        Err(Error::new(ErrorKind::Unsupported, message).with_detail("rules", self.rules))
    }

    /// For a won position the result is in range, but means nothing.
    #[inline(always)]
    pub(super) fn features_unchecked(&self, position: Position) -> Features {
        let (summary, mut rows) = (summary(position), [0; ACTIVE_ROWS]);
        for ((row, numbers), [low, high]) in rows.iter_mut().zip(self.numbers.iter()).zip(self.shifts) {
            let (low, high) = ((summary >> low) % 16, (summary >> high) % 16);
            *row = numbers[(low + 16 * high) as usize];
        }
        Features { rows, bucket: self.bucket(position) }
    }

    #[inline(always)]
    pub(super) fn bucket(&self, position: Position) -> u8 {
        let stage = |army: Army| STAGES[usize::from(army.home() % 8)].min(self.stages() - 1);
        stage(position.mover) * self.stages() + stage(position.opponent)
    }

    #[inline(always)]
    fn stages(&self) -> u8 {
        STAGES[usize::from(self.rules.pieces() - 1)] + 1
    }
}
