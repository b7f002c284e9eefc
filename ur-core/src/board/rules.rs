//! Rule sets.

use std::{fmt, str::FromStr};

use super::{Roll, Route, Throw};
use crate::{Detail, Error, ErrorKind, Result, error::quoted};

const PIECES: u8 = 0b111;
const LONG_ROUTE: u8 = 1 << 3;
const THREE_DICE: u8 = 1 << 4;
const ZERO_IS_FOUR: u8 = 1 << 5;
const SAFE_ROSETTES: u8 = 1 << 6;
const CAPTURES_GRANT_ROLLS: u8 = 1 << 7;

/// A field that has two values: its name, its bit, and its text with the bit clear and set.
const SWITCHES: [(&str, u8, [&str; 2]); 5] = [
    ("route", LONG_ROUTE, ["short", "long"]),
    ("dice", THREE_DICE, ["4", "3"]),
    ("zero_rolls", ZERO_IS_FOUR, ["0", "4"]),
    ("safe_rosettes", SAFE_ROSETTES, ["0", "1"]),
    ("captures_grant_rolls", CAPTURES_GRANT_ROLLS, ["0", "1"]),
];

/// A rule set. Its text is a name, fields that differ from finkel, or a name and fields that differ from it.
///
/// ```
/// let rules: ur_core::Rules = "masters pieces=3".parse()?;
/// assert_eq!(rules.to_string(), "route=long dice=3 zero_rolls=4 safe_rosettes=0 pieces=3");
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(u8);

impl Rules {
    /// The short route, four dice, safe rosettes, seven pieces. The default.
    pub const FINKEL: Self = Self(SAFE_ROSETTES | 7);
    /// The long route, three dice with no mark worth four, no safe rosettes, seven pieces.
    pub const MASTERS: Self = Self(LONG_ROUTE | THREE_DICE | ZERO_IS_FOUR | 7);
    /// The long route, four dice, no safe rosettes, five pieces, and a capture keeps the turn.
    pub const BLITZ: Self = Self(LONG_ROUTE | CAPTURES_GRANT_ROLLS | 5);

    const NAMED: [(&str, Self); 3] = [("finkel", Self::FINKEL), ("masters", Self::MASTERS), ("blitz", Self::BLITZ)];

    /// The rule sets that have names.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMED.into_iter().map(|named| named.0)
    }

    /// Every rule set.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).filter_map(|code| Self::from_code(code.into()))
    }

    /// The rule set with exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1)
    }

    /// Its name, if it has one.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|named| named.1 == self).map(|named| named.0)
    }

    /// A number that identifies the rule set in every release. It is never 0.
    #[inline]
    pub const fn code(self) -> u32 {
        self.0 as u32
    }

    /// The rule set with this [`code`](Self::code).
    #[inline]
    pub const fn from_code(code: u32) -> Option<Self> {
        if code <= u8::MAX as u32 && code as u8 & PIECES != 0 { Some(Self(code as u8)) } else { None }
    }

    /// The way from the hand to home.
    #[inline]
    pub const fn route(self) -> Route {
        if self.0 & LONG_ROUTE == 0 { Route::Short } else { Route::Long }
    }

    /// 3 or 4.
    #[inline]
    pub const fn dice(self) -> u8 {
        if self.0 & THREE_DICE == 0 { 4 } else { 3 }
    }

    /// What a throw with no mark is worth: 0 or 4.
    #[inline]
    pub const fn zero_rolls(self) -> u8 {
        if self.0 & ZERO_IS_FOUR == 0 { 0 } else { 4 }
    }

    /// Whether a piece on a rosette is safe from capture.
    #[inline]
    pub const fn safe_rosettes(self) -> bool {
        self.0 & SAFE_ROSETTES != 0
    }

    /// The pieces of each side: 1 to 7.
    #[inline]
    pub const fn pieces(self) -> u8 {
        self.0 & PIECES
    }

    /// Whether a capture keeps the turn.
    #[inline]
    pub const fn captures_grant_rolls(self) -> bool {
        self.0 & CAPTURES_GRANT_ROLLS != 0
    }

    /// These rules with one field changed, both given as in the text form.
    pub fn with_field(self, field: &str, value: &str) -> Result<Self> {
        let (mask, bits, allowed) = if field == "pieces" {
            let count = value.parse().ok().filter(|count| value.len() == 1 && (1..=7).contains(count));
            (PIECES, count, "1 to 7".to_owned())
        } else if let Some(&(_, bit, [clear, set])) = SWITCHES.iter().find(|switch| switch.0 == field) {
            let bits = [(clear, 0), (set, bit)].into_iter().find(|choice| choice.0 == value);
            (bit, bits.map(|choice| choice.1), format!("{clear} or {set}"))
        } else {
            let fields = SWITCHES.map(|switch| switch.0).join(", ");
            let message = format!("no rule is called {}; the rules are pieces, {fields}", quoted(field));
            return Err(Error::new(ErrorKind::BadRules, message).with_detail("field", field));
        };
        bits.map(|bits| Self(self.0 & !mask | bits)).ok_or_else(|| {
            Error::new(ErrorKind::BadRules, format!("{field} may not be {}; it is {allowed}", quoted(value)))
                .with_detail("field", field)
                .with_detail("value", value)
        })
    }

    /// The fields spelled out, whether or not the rule set has a name.
    pub fn describe(self) -> String {
        let [route, dice, zero, safe, captures] =
            SWITCHES.map(|(field, bit, values)| format!("{field}={}", values[usize::from(self.0 & bit != 0)]));
        let five = format!("{route} {dice} {zero} {safe} pieces={}", self.pieces());
        if self.captures_grant_rolls() { format!("{five} {captures}") } else { five }
    }

    /// The shortest text that reads back as these rules, such as `masters pieces=3`.
    pub fn short_form(self) -> String {
        let fields = |rules: Self| {
            let text = rules.describe() + if rules.captures_grant_rolls() { "" } else { " captures_grant_rolls=0" };
            text.split(' ').map(str::to_owned).collect::<Vec<_>>()
        };
        let against = |named: Self| {
            let changed = fields(self).into_iter().zip(fields(named)).filter(|(ours, theirs)| ours != theirs);
            changed.fold(named.to_string(), |text, (field, _)| text + " " + &field)
        };
        let texts = Self::all().filter(|named| named.name().is_some()).map(against);
        texts.min_by_key(String::len).unwrap_or_else(|| self.to_string())
    }

    /// The throw of these rules' dice in which die `i` is marked when bit `i` is set.
    #[inline]
    pub const fn throw(self, bits: u8) -> Throw {
        Throw::new(self.dice(), bits).expect("three or four dice")
    }

    /// What a throw is worth.
    #[inline]
    pub const fn roll_of(self, throw: Throw) -> Roll {
        Roll::ALL[if throw.marks() == 0 { self.zero_rolls() } else { throw.marks() } as usize]
    }

    /// The number of equally likely throws: 8 or 16.
    #[inline]
    pub const fn throws(self) -> u8 {
        1 << self.dice()
    }

    /// How many of the equally likely [`throws`](Self::throws) give this roll.
    #[inline]
    pub const fn weight(self, roll: Roll) -> u8 {
        // Four dice and three; then the same where no mark is worth four.
        const WEIGHTS: [[u8; 5]; 4] = [[1, 4, 6, 4, 1], [1, 3, 3, 1, 0], [0, 4, 6, 4, 2], [0, 3, 3, 1, 1]];
        WEIGHTS[((self.0 & (THREE_DICE | ZERO_IS_FOUR)) / THREE_DICE) as usize][roll.steps() as usize]
    }

    /// The rolls that can come up, rising, each with its [`weight`](Self::weight).
    #[inline]
    pub fn chances(self) -> impl Iterator<Item = (Roll, u8)> {
        Roll::ALL.into_iter().map(move |roll| (roll, self.weight(roll))).filter(|chance| chance.1 > 0)
    }

    /// The roll, if these dice can give it. Otherwise the error names the rolls that they can.
    #[inline]
    pub fn check_roll(self, roll: Roll) -> Result<Roll> {
        if self.weight(roll) > 0 { Ok(roll) } else { Err(self.impossible(roll)) }
    }

    #[cold]
    fn impossible(self, roll: Roll) -> Error {
        let (rolls, advice) = match self.zero_rolls() {
            0 => (format!("0 to {}", self.dice()), None),
            _ => ("1 to 4".to_owned(), Some("a throw without a mark is a 4")),
        };
        let error = Error::bad_argument(format!("the dice of {} roll {rolls}, never {roll}", self.short_form()));
        advice.into_iter().fold(error, Error::with_advice).with(Detail::Roll(roll.steps()))
    }

    /// The squares, in either side's frame, on which a piece cannot be captured for being on a rosette.
    #[inline(always)]
    pub(crate) const fn protected(self) -> u32 {
        if self.safe_rosettes() { self.route().frame().rosettes } else { 0 }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::FINKEL
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => f.pad(&self.describe()),
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unknown = |word: &str| {
            if Self::named(word).is_some() {
                return Error::new(
                    ErrorKind::BadRules,
                    format!("the name {word} must come first, and only fields after it"),
                );
            }
            let names = Self::NAMED.map(|named| named.0).join(", ");
            let message = format!(
                "no rule set is called {}; the names are {names}, and fields follow as in pieces=3",
                quoted(word)
            );
            Error::new(ErrorKind::BadRules, message)
        };
        let tidy = text.to_ascii_lowercase().split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let mut words = tidy.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).peekable();
        let named = Self::named(words.peek().ok_or_else(|| unknown(""))?);
        words.skip(usize::from(named.is_some())).try_fold(named.unwrap_or_default(), |rules, word| {
            let (field, value) = word.split_once('=').ok_or_else(|| unknown(word))?;
            rules.with_field(field, value)
        })
    }
}
