//! The keys of `.rgu` files: positions with light to move, as bit fields.

use std::ops::Add;

use crate::{Position, Route, Rules, Side, Square, board::army::Army};

/// Some pieces of both sides, light's first.
#[derive(Clone, Copy, Default)]
struct Pieces {
    armies: [u32; 2],
    counts: [u8; 2],
}

impl Pieces {
    fn one(side: Side, unit: u32) -> Self {
        let mut pieces = Self::default();
        (pieces.armies[side as usize], pieces.counts[side as usize]) = (unit, 1);
        pieces
    }

    #[inline]
    fn at_most(self, most: u8) -> bool {
        self.counts[0] <= most && self.counts[1] <= most
    }
}

impl Add for Pieces {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            armies: [self.armies[0] + other.armies[0], self.armies[1] + other.armies[1]],
            counts: [self.counts[0] + other.counts[0], self.counts[1] + other.counts[1]],
        }
    }
}

/// The pieces that each value of a field stands for.
struct Field(Vec<Pieces>);

impl Field {
    fn hand(side: Side) -> Self {
        let one_more = |pieces: &Pieces| Some(*pieces + Pieces::one(side, Army::ONE_IN_HAND));
        Self(std::iter::successors(Some(Pieces::default()), one_more).take(8).collect())
    }

    /// Counts through the squares, the first one most significant, each empty and then held by each of `owners`.
    /// Fillings with more than `most` pieces of a side get no value.
    fn squares(route: Route, names: &str, owners: &[Side], most: u8) -> Self {
        let mut fillings = vec![Pieces::default()];
        for square in names.split(' ').map(|name| Square::named(name).expect("a square's name")) {
            let held = owners.iter().map(|&side| Pieces::one(side, 1 << route.bit_of(side, square)));
            let digits = [Pieces::default()].into_iter().chain(held);
            fillings =
                fillings.into_iter().flat_map(|so_far| digits.clone().map(move |digit| so_far + digit)).collect();
        }
        fillings.retain(|pieces| pieces.at_most(most));
        Self(fillings)
    }

    #[inline]
    fn bits(&self) -> u32 {
        usize::BITS - (self.0.len() - 1).leading_zeros()
    }
}

/// The meaning of keys under one rule set.
pub(super) struct Keys {
    rules: Rules,
    /// The most significant first.
    fields: Vec<Field>,
}

impl Keys {
    /// The layout that has room for `room` pieces a side: the rules' own number, or 7 in older files.
    pub fn new(rules: Rules, room: u8) -> Self {
        let (light, shared, dark): (_, &[_], _) = match rules.route() {
            Route::Short => ("h1 g1 d1 c1 b1 a1", &["a2 b2 c2 d2 e2 f2 g2 h2"], "h3 g3 d3 c3 b3 a3"),
            Route::Long => ("d1 c1 b1 a1", &["a2 b2 c2 d2 e2 f2", "g1 g2 g3 h1 h2 h3"], "d3 c3 b3 a3"),
        };
        let private = |names, side| Field::squares(rules.route(), names, &[side], u8::MAX);
        let mut fields = vec![Field::hand(Side::Light), Field::hand(Side::Dark), private(light, Side::Light)];
        fields
            .extend(shared.iter().map(|names| Field::squares(rules.route(), names, &[Side::Dark, Side::Light], room)));
        fields.push(private(dark, Side::Dark));
        Self { rules, fields }
    }

    /// The key of the start, which is the largest.
    pub fn start(&self) -> u64 {
        let pieces = u64::from(self.rules.pieces());
        (pieces << 3 | pieces) << self.fields[2..].iter().map(Field::bits).sum::<u32>()
    }

    /// The position with this key, if files have one.
    #[inline]
    pub fn position(&self, mut key: u64) -> Option<Position> {
        let mut pieces = Pieces::default();
        for field in self.fields.iter().rev() {
            pieces = pieces + *field.0.get(key as usize & ((1 << field.bits()) - 1))?;
            key >>= field.bits();
        }
        self.complete(pieces).filter(|_| key == 0)
    }

    /// Calls `visit` with every key that a file has, rising, and its position.
    #[cfg(feature = "files")]
    pub fn for_each<E>(&self, mut visit: impl FnMut(u64, Position) -> Result<(), E>) -> Result<(), E> {
        self.extend(&self.fields, 0, Pieces::default(), &mut visit)
    }

    #[cfg(feature = "files")]
    fn extend<E>(
        &self,
        fields: &[Field],
        key: u64,
        so_far: Pieces,
        visit: &mut impl FnMut(u64, Position) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some((field, rest)) = fields.split_first() else { return Ok(()) };
        for (key, pieces) in (key << field.bits()..).zip(field.0.iter().map(|more| so_far + *more)) {
            if !rest.is_empty() && pieces.at_most(self.rules.pieces()) {
                self.extend(rest, key, pieces, visit)?;
            } else if let Some(position) = self.complete(pieces) {
                visit(key, position)?;
            }
        }
        Ok(())
    }

    /// Puts the remaining pieces at home. Files leave out the positions that dark has won.
    #[inline]
    fn complete(&self, pieces: Pieces) -> Option<Position> {
        let all = self.rules.pieces();
        (pieces.at_most(all) && pieces.counts[1] > 0).then(|| {
            let army = |side: usize| Army(pieces.armies[side] + u32::from(all - pieces.counts[side]) * Army::ONE_HOME);
            Position { mover: army(0), opponent: army(1), side: Side::Light, rules: self.rules }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_has_the_keys_of_published_files() {
        let two: Rules = "pieces=2".parse().unwrap();
        assert_eq!(Keys::new(Rules::FINKEL, 7).start(), 0x7E00_0000);
        assert_eq!((Keys::new(two, 2).start(), Keys::new(two, 7).start()), (0x480_0000, 0x2400_0000));
        assert_eq!(Keys::new(Rules::MASTERS, 7).position(63 << 28), Some(Position::start(Rules::MASTERS)));
    }

    #[test]
    fn keys_mean_what_they_mean_to_royalur_java() {
        for case in ur_testkit::reference::cases("royalur-java/keys.jsonl") {
            let rules: Rules =
                format!("{} pieces={}", case["rules"].as_str().unwrap(), case["pieces"]).parse().unwrap();
            let listed = Position::parse(case["position"].as_str().unwrap(), rules).unwrap();
            let found = Keys::new(rules, rules.pieces()).position(case["key"].as_u64().unwrap());
            assert_eq!(found, Some(if listed.side == Side::Light { listed } else { listed.mirrored() }), "{case}");
        }
    }
}
