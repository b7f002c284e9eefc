//! Suits, ranks and the 24 cards.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::cards::Cards;

/// A suit, in the order that numbers the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    /// `S`, `H`, `D`, `C`.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    /// The capital letter that stands for the suit.
    pub const fn letter(self) -> char {
        ['S', 'H', 'D', 'C'][self as usize]
    }

    /// The suit of a capital letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| suit.letter() == letter)
    }

    /// `spades`, `hearts`, `diamonds` or `clubs`.
    pub const fn name(self) -> &'static str {
        ["spades", "hearts", "diamonds", "clubs"][self as usize]
    }

    /// `♠`, `♥`, `♦` or `♣`.
    pub const fn symbol(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Reads a letter, name or symbol, in any case.
impl FromStr for Suit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let single = text.parse::<char>().ok().map(|c| c.to_ascii_uppercase());
        let is_named = |suit: &Self| {
            single.is_some_and(|c| c == suit.letter() || c == suit.symbol()) || text.eq_ignore_ascii_case(suit.name())
        };
        let found = Self::ALL.into_iter().find(is_named);
        found.ok_or_else(|| Error::unreadable("suit", text, "use S, H, D or C"))
    }
}

/// A rank, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Rank {
    Ace,
    Ten,
    King,
    Queen,
    Jack,
    Nine,
}

impl Rank {
    /// `A`, `T`, `K`, `Q`, `J`, `9`.
    pub const ALL: [Self; 6] = [Self::Ace, Self::Ten, Self::King, Self::Queen, Self::Jack, Self::Nine];

    /// The character that stands for the rank.
    pub const fn letter(self) -> char {
        ['A', 'T', 'K', 'Q', 'J', '9'][self as usize]
    }

    /// The rank of a capital letter, or of `9`.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|rank| rank.letter() == letter)
    }

    /// `ace`, `ten` and so on.
    pub const fn name(self) -> &'static str {
        ["ace", "ten", "king", "queen", "jack", "nine"][self as usize]
    }

    /// What a card of this rank adds to a trick.
    pub const fn points(self) -> u8 {
        [11, 10, 4, 3, 2, 0][self as usize]
    }

    /// Strength within a suit, from 5 for the ace to 0 for the nine.
    pub const fn power(self) -> u8 {
        5 - self as u8
    }
}

/// A card. Cards sort by id, and print as rank then suit: `AS`, `TH`, `9C`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u8);

impl Card {
    /// How many cards there are, nines included.
    pub const COUNT: usize = 24;

    /// The card of a rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(6 * suit as u8 + rank as u8)
    }

    /// The card with an id from 1 to 24.
    pub const fn from_id(id: i64) -> Option<Self> {
        if 1 <= id && id <= 24 { Some(Self(id as u8 - 1)) } else { None }
    }

    /// Every card, by id.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..24).map(Self)
    }

    /// The cards of the given ranks, by id.
    pub fn of_ranks(ranks: &[Rank]) -> impl Iterator<Item = Self> {
        Self::all().filter(|card| ranks.contains(&card.rank()))
    }

    /// 6 × suit + rank + 1, the same in both variants.
    pub const fn id(self) -> u8 {
        self.0 + 1
    }

    /// The card's suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 / 6 % 4) as usize]
    }

    /// The card's rank.
    pub const fn rank(self) -> Rank {
        Rank::ALL[(self.0 % 6) as usize]
    }

    /// What the card adds to a trick.
    pub const fn points(self) -> u8 {
        const POINTS: [u8; 32] = {
            let mut points = [0; 32];
            let mut index = 0;
            while index < 24 {
                points[index] = Rank::ALL[index % 6].points();
                index += 1;
            }
            points
        };
        POINTS[self.0 as usize % 32]
    }

    /// Strength within its suit.
    pub const fn power(self) -> u8 {
        self.rank().power()
    }

    /// A name such as `ace of spades`.
    pub fn long_name(self) -> String {
        format!("{} of {}", self.rank().name(), self.suit().name())
    }

    /// The card with exactly this two-character name, in any case. `parse` is more lenient.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[rank, suit] = name.as_bytes() else { return None };
        let capital = |byte: u8| char::from(byte.to_ascii_uppercase());
        Some(Self::new(Rank::from_letter(capital(rank))?, Suit::from_letter(capital(suit))?))
    }

    /// Whether this card, played second, takes the trick.
    pub fn beats(self, led: Self, trump: Suit) -> bool {
        if self.suit() == led.suit() { self.0 < led.0 } else { self.suit() == trump }
    }

    /// The cards of `hand`, in its order, that may answer this lead once suit must be followed.
    pub fn answers(self, hand: &[Self], trump: Suit) -> impl Iterator<Item = Self> {
        let allowed = hand.iter().copied().collect::<Cards>().answers(self, Cards::suit(trump));
        hand.iter().copied().filter(move |&card| allowed.has(card))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank().letter(), self.suit().letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `TH`, `th`, `10h` or `10♥`.
impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let (rank, suit) = match text.strip_prefix("10") {
                Some(suit) => ("T", suit),
                None => text.split_at_checked(1)?,
            };
            let rank = Rank::from_letter(rank.parse::<char>().ok()?.to_ascii_uppercase())?;
            Some(Self::new(rank, suit.parse().ok()?))
        };
        read().ok_or_else(|| Error::unreadable("card", text, "write rank then suit, as in AS or TH"))
    }
}
