//! A view as bytes, so that a player in another process can be given one.
//!
//! Single bytes come first, then the deal's number and the ply as little-endian `u64`, then lists of card ids, each
//! ended by 0, and last a seat if it has resigned. What follows from the rest, such as the points and the result, is
//! worked out again on reading.

use std::io::Read;

use arrayvec::ArrayVec;

use crate::cards::Cards;
use crate::{BySeat, Card, CloseState, Error, Marriage, Meld, Rules, Seat, Suit, Table, Variant, View};

const VERSION: u8 = 1;
/// Added to the seat that resigned, so that a stray 0 or line end is not taken for one.
const RESIGNED: u8 = 0x80;

impl View {
    /// Saves the view in under 200 bytes, which hold nothing that its seat has not seen.
    pub fn to_bytes(&self) -> Vec<u8> {
        let table = self.table();
        let mut bytes = vec![VERSION, table.rules.variant as u8, table.rules.final_claim.into(), table.dealer as u8];
        bytes.extend([table.trump as u8, table.talon_left, table.pending_draw.into(), table.melds.len() as u8]);
        bytes.extend(table.melds.iter().flat_map(|meld| [meld.seat as u8, meld.suit as u8]));
        bytes.extend([table.must_lead.is_some(), table.result.is_some(), table.close.is_some()].map(u8::from));
        if let Some(close) = table.close {
            bytes.push(close.by as u8);
            bytes.extend([close.tricks.0, close.points.0].concat());
        }
        bytes.push(self.seat() as u8);
        bytes.extend(self.scores().0.map(|score| score as u8));
        bytes.extend([self.number(), self.ply()].map(u64::to_le_bytes).concat());
        put_cards(&mut bytes, self.hand().cards().iter().copied());
        put_cards(&mut bytes, table.turn_up);
        put_cards(&mut bytes, table.cards_out());
        for cards in [table.shown.0, table.lacks.0].concat() {
            put_cards(&mut bytes, cards);
        }
        bytes.extend(table.resigned.map(|seat| RESIGNED + seat as u8));
        bytes
    }

    /// Restores a view that [`to_bytes`](Self::to_bytes) saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bad = |hint| Error::unreadable("view", &format!("{} bytes", bytes.len()), hint);
        let Some((&VERSION, rest)) = bytes.split_first() else { return Err(bad("only version 1 is known")) };
        let view = Reader(rest).view().filter(|view| view.to_bytes() == bytes && view.is_playable());
        view.ok_or_else(|| bad("it is cut short or damaged"))
    }

    /// Whether some deal fits the view, as the players take for granted.
    fn is_playable(&self) -> bool {
        let (table, seat) = (self.table(), self.seat());
        let (draws, tricks) = (usize::from(table.cards_drawn() / 2), table.tricks.len());
        let has_led = table.lead.is_some() && table.leader == seat;
        let seen = table.cards_out().chain(table.turn_up).chain(self.opponent_shown()).chain(self.hand().sorted());
        let hidden = usize::from((self.unseen().collect::<Cards>() - table.lacks[seat.other()]).len());
        let shown = self.opponent_shown().count();

        let hand_adds_up = self.hand().len() + usize::from(has_led) + tricks == table.spec().hand_size + draws;
        let draws_add_up =
            if table.phase() == 1 { draws + usize::from(table.pending_draw) == tricks } else { draws <= tricks };
        let deck_adds_up = seen.count() + self.unseen().count() == Card::of_ranks(table.spec().ranks).count();
        let can_follow = table.lead.is_none() || has_led || !self.hand().is_empty();
        let holds_shown_cards = !(table.shown[seat] - self.hand().set()).is_some();
        let match_is_open = table.result.is_some() || Seat::ALL.into_iter().all(|seat| self.to_win(seat) > 0);
        // `opponent_hand_size` needs `can_follow`.
        hand_adds_up
            && draws_add_up
            && deck_adds_up
            && can_follow
            && (shown..=shown + hidden).contains(&self.opponent_hand_size())
            && holds_shown_cards
            && match_is_open
            && (table.resigned.is_none() || table.result.is_none())
            && is_consistent(table)
    }
}

fn put_cards(bytes: &mut Vec<u8>, cards: impl IntoIterator<Item = Card>) {
    bytes.extend(cards.into_iter().map(Card::id).chain([0]));
}

/// Whether the turn-up, a pending draw and the marriages agree with the rest of the table.
fn is_consistent(table: &Table) -> bool {
    let out: Cards = table.cards_out().collect();
    let is_accounted_for = |(index, meld): (usize, &Meld)| {
        let cards = Marriage::new(meld.suit, table.trump).cards();
        let is_played_or_shown = !(cards - out - table.shown[meld.seat]).is_some();
        let has_been_led = (cards & out).is_some();
        let awaits_lead = table.must_lead.is_some() && index + 1 == table.melds.len();
        let lead_fits =
            if awaits_lead { !has_been_led && meld.seat == table.leader && table.lead.is_none() } else { has_been_led };
        let is_first_of_suit = table.melds[..index].iter().all(|earlier| earlier.suit != meld.suit);
        is_played_or_shown && lead_fits && is_first_of_suit
    };
    let may_pend = table.spec().close_before_draw && table.phase() == 1 && table.lead.is_none();
    table.turn_up.map(Card::suit) == (table.talon_left > 0).then_some(table.trump)
        && (!table.pending_draw || (may_pend && table.must_lead.is_none()))
        && table.melds.iter().enumerate().all(is_accounted_for)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn view(&mut self) -> Option<View> {
        let mut table = self.table()?;
        let (must_lead, is_over) = (self.flag()?, self.flag()?);
        if must_lead {
            table.must_lead = Some(Marriage::new(table.melds.last()?.suit, table.trump));
        }
        if self.flag()? {
            let by = self.one_of(&Seat::ALL)?;
            table.close = Some(CloseState { by, tricks: BySeat(self.array()?), points: BySeat(self.array()?) });
        }
        let seat = self.one_of(&Seat::ALL)?;
        let scores = BySeat(self.array()?.map(|score| i32::from(score as i8)));
        let (number, ply) = (u64::from_le_bytes(self.array()?), u64::from_le_bytes(self.array()?));
        let hand = self.cards()?.into_iter().collect();
        table.turn_up = self.cards()?.first().copied();
        let mut table = replay(table, &self.cards()?, is_over)?;
        table.shown = BySeat([self.set()?, self.set()?]);
        table.lacks = BySeat([self.set()?, self.set()?]);
        table.resigned =
            self.array().and_then(|[byte]| Seat::ALL.into_iter().find(|&seat| byte == RESIGNED + seat as u8));
        Some(View::of_parts(table, seat, hand, scores, number, ply))
    }

    /// The table before any trick, with its marriages not yet counted.
    fn table(&mut self) -> Option<Table> {
        let rules = Rules::new(self.one_of(&Variant::ALL)?).with_final_claim(self.flag()?);
        let (dealer, trump, [talon_left]) = (self.one_of(&Seat::ALL)?, self.one_of(&Suit::ALL)?, self.array()?);
        if talon_left % 2 == 1 || usize::from(talon_left) > 2 * rules.variant.spec().hand_size {
            return None;
        }
        let mut table = Table::new(rules, dealer, Cards::suit(trump).next()?, talon_left);
        table.pending_draw = self.flag()?;
        for _ in 0..self.one_of(&[0, 1, 2, 3, 4])? {
            let (seat, suit) = (self.one_of(&Seat::ALL)?, self.one_of(&Suit::ALL)?);
            table.melds.push(Meld { seat, suit, value: Marriage::new(suit, trump).value, counted: false });
        }
        let value: u8 = table.melds.iter().map(|meld| meld.value).sum();
        (value <= 100).then_some(table)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).ok().map(|()| bytes)
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(usize::from(self.array::<1>()?[0])).copied()
    }

    fn flag(&mut self) -> Option<bool> {
        self.one_of(&[false, true])
    }

    /// A list with no card twice.
    fn cards(&mut self) -> Option<ArrayVec<Card, { Card::COUNT }>> {
        let mut cards = ArrayVec::new();
        while let [id @ 1..=u8::MAX] = self.array()? {
            let card = Card::from_id(id.into()).filter(|card| !cards.contains(card))?;
            cards.push(card);
        }
        Some(cards)
    }

    fn set(&mut self) -> Option<Cards> {
        Some(self.cards()?.into_iter().collect())
    }
}

/// Plays out the tricks, and scores the deal if it is over.
fn replay(mut table: Table, played: &[Card], is_over: bool) -> Option<Table> {
    for cards in played.chunks(2) {
        if let [lead, follow] = *cards {
            table.finish_trick(lead, follow);
        } else {
            table.lead = Some(cards[0]);
        }
    }
    let last = table.leader;
    let are_hands_empty = table.tricks.len() == table.spec().hand_size + usize::from(table.cards_drawn() / 2);
    table.result = match (is_over, are_hands_empty) {
        (false, true) => return None,
        (false, false) => None,
        (true, true) if !table.claims_finally(last) => table.standing().score_empty_hands(),
        (true, _) => Some(table.standing().score_claim(last)),
    };
    Some(table)
}
