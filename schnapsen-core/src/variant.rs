//! The two games, and every way in which they differ.

use std::fmt;
use std::str::FromStr;

use crate::{Rank, Refusal};

/// The card points that a claim needs.
pub const TARGET: u8 = 66;

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// 20 cards, five in hand.
    Schnapsen,
    /// 24 cards, six in hand.
    SixtySix,
}

/// One entry of a variant's table of rules, for languages that look rules up by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum FieldValue {
    Number(i32),
    Flag(bool),
    Word(&'static str),
    Rank(Rank),
    Ranks(&'static [Rank]),
}

/// The rules that differ between the variants.
#[derive(Debug)]
pub(crate) struct Spec {
    pub hand_size: usize,
    pub ranks: &'static [Rank],
    pub exchange_rank: Rank,
    pub exchange_needs_trick: bool,
    pub marriage_after_close: bool,
    pub close_before_draw: bool,
    pub exchange_on_close: bool,
    pub false_claim_schwarz: bool,
    pub beaten_closer_flat: bool,
    pub measured_at_close: bool,
    pub last_trick_adds_ten: bool,
    pub winner_deals: bool,
    pub match_start: i32,
    pub match_target: i32,
}

const SCHNAPSEN: Spec = Spec {
    hand_size: 5,
    ranks: &[Rank::Ace, Rank::Ten, Rank::King, Rank::Queen, Rank::Jack],
    exchange_rank: Rank::Jack,
    exchange_needs_trick: false,
    marriage_after_close: true,
    close_before_draw: false,
    exchange_on_close: false,
    false_claim_schwarz: true,
    beaten_closer_flat: false,
    measured_at_close: true,
    last_trick_adds_ten: false,
    winner_deals: false,
    match_start: 7,
    match_target: 0,
};

const SIXTY_SIX: Spec = Spec {
    hand_size: 6,
    ranks: &Rank::ALL,
    exchange_rank: Rank::Nine,
    exchange_needs_trick: true,
    marriage_after_close: false,
    close_before_draw: true,
    exchange_on_close: true,
    false_claim_schwarz: false,
    beaten_closer_flat: true,
    measured_at_close: false,
    last_trick_adds_ten: true,
    winner_deals: true,
    match_start: 0,
    match_target: 7,
};

impl Variant {
    /// Both variants.
    pub const ALL: [Self; 2] = [Self::Schnapsen, Self::SixtySix];

    /// `schnapsen` or `sixtysix`.
    pub const fn name(self) -> &'static str {
        ["schnapsen", "sixtysix"][self as usize]
    }

    /// The table of differences, sorted by name. Both variants have the same names.
    pub fn fields(self) -> [(&'static str, FieldValue); 15] {
        use FieldValue::{Flag, Number, Word};
        let spec = self.spec();
        let either = |flag, yes, no| Word(if flag { yes } else { no });
        [
            ("beaten_closer_flat", Flag(spec.beaten_closer_flat)),
            ("close_before_draw", Flag(spec.close_before_draw)),
            ("close_counts_tricks_at", either(spec.measured_at_close, "close", "end")),
            ("deck_size", Number(4 * spec.ranks.len() as i32)),
            ("exchange_needs_trick", Flag(spec.exchange_needs_trick)),
            ("exchange_on_close", Flag(spec.exchange_on_close)),
            ("exchange_rank", FieldValue::Rank(spec.exchange_rank)),
            ("false_claim_schwarz", Flag(spec.false_claim_schwarz)),
            ("hand_size", Number(spec.hand_size as i32)),
            ("last_trick_rule", either(spec.last_trick_adds_ten, "ten_points", "one_point")),
            ("marriage_after_close", Flag(spec.marriage_after_close)),
            ("match_start", Number(spec.match_start)),
            ("match_target", Number(spec.match_target)),
            ("next_dealer", either(spec.winner_deals, "winner", "alternate")),
            ("ranks", FieldValue::Ranks(spec.ranks)),
        ]
    }

    /// One entry of [`fields`](Self::fields).
    pub fn field(self, name: &str) -> Option<FieldValue> {
        self.fields().into_iter().find(|field| field.0 == name).map(|field| field.1)
    }

    /// 1 if match scores count up, -1 if they count down.
    pub const fn match_direction(self) -> i32 {
        (self.spec().match_target - self.spec().match_start).signum()
    }

    /// The game points that a seat with this score still needs, at least 0.
    pub fn to_win(self, score: i32) -> u32 {
        let gap = self.spec().match_target.saturating_sub(score);
        gap.saturating_mul(self.match_direction()).max(0).unsigned_abs()
    }

    /// Whether this score wins the match.
    pub fn match_over(self, score: i32) -> bool {
        self.to_win(score) == 0
    }

    pub(crate) const fn spec(self) -> &'static Spec {
        match self {
            Self::Schnapsen => &SCHNAPSEN,
            Self::SixtySix => &SIXTY_SIX,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Self::ALL.into_iter().find(|variant| variant.name() == text).ok_or(Refusal::BadVariant)
    }
}

/// A variant and its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub variant: Variant,
    /// Whether 66 reached with the final trick counts as a claim. No choice is left by then,
    /// so the engine makes the claim. Game::Schnapsen 0.01 plays without this.
    pub final_claim: bool,
}

impl Rules {
    /// The usual rules: the final claim is on.
    pub const fn new(variant: Variant) -> Self {
        Self { variant, final_claim: true }
    }

    /// The same rules with the final claim on or off.
    pub const fn with_final_claim(self, final_claim: bool) -> Self {
        Self { final_claim, ..self }
    }
}

impl From<Variant> for Rules {
    fn from(variant: Variant) -> Self {
        Self::new(variant)
    }
}
