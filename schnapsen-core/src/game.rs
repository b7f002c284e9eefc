//! A match: deals until one seat has seven game points.

use std::fmt;

use crate::{Attempt, BySeat, Deal, DealResult, Error, Event, Events, Move, Moves, Refusal, Rules, Seat, Seed, View};

/// The outcome of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GameResult {
    /// Who won.
    pub winner: Seat,
    /// The final scores, which may pass the target.
    pub scores: BySeat<i32>,
    /// How many deals it took.
    pub deals: u64,
    /// Whether the loser gave up.
    pub by_resignation: bool,
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.by_resignation {
            return write!(f, "{} resigns, and {} wins the match", self.winner.other(), self.winner);
        }
        write!(f, "{} wins the match in {} deals", self.winner, self.deals)
    }
}

/// A match. Its rules, seed, first dealer, first scores and moves fix everything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    first_dealer: Seat,
    first_scores: BySeat<i32>,
    deal: Deal,
    scores: BySeat<i32>,
    deals: Vec<DealResult>,
    history: Vec<(Seat, Move)>,
    result: Option<GameResult>,
}

impl Game {
    /// Starts a match, with `dealer` dealing first.
    pub fn new(rules: impl Into<Rules>, seed: Seed, dealer: Seat) -> Self {
        Self::opening_with(Deal::shuffled(rules.into(), seed, 1, dealer))
    }

    /// The same from scores that an unfinished match can have: 1 to 7 in Schnapsen, and 0 to 6 in Sixty-Six.
    pub fn from_scores(rules: impl Into<Rules>, seed: Seed, dealer: Seat, scores: BySeat<i32>) -> Result<Self, Error> {
        let game = Self::new(rules, seed, dealer);
        let possible = 1..=game.to_win(dealer);
        if !scores.0.iter().all(|&score| possible.contains(&game.rules().variant.to_win(score))) {
            let (BySeat([first, second]), hint) = (scores, "each is 1 to 7 in schnapsen, and 0 to 6 in sixtysix");
            return Err(Error::unreadable("scores", &format!("{first} {second}"), hint));
        }
        Ok(Self { first_scores: scores, scores, ..game })
    }

    /// [`new`](Self::new) from unchecked input: `bad_variant`, then `no_seed`, then `bad_deal`
    /// for the dealer.
    pub fn build(variant: &str, seed: &[u8], dealer: &str, final_claim: bool) -> Result<Self, Refusal> {
        Deal::build(variant, seed, 1, dealer, final_claim).map(Self::opening_with)
    }

    fn opening_with(deal: Deal) -> Self {
        let scores = BySeat([deal.table().spec().match_start; 2]);
        Self {
            first_dealer: deal.table().dealer,
            first_scores: scores,
            scores,
            deal,
            deals: Vec::new(),
            history: Vec::with_capacity(256),
            result: None,
        }
    }

    /// This match before its first move.
    fn at_start(&self) -> Self {
        let scores = self.first_scores;
        Self { first_scores: scores, scores, ..Self::new(self.rules(), self.seed(), self.first_dealer) }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.deal.table().rules
    }

    /// The seed of every shuffle.
    pub fn seed(&self) -> Seed {
        self.deal.seed()
    }

    /// Who dealt the first deal. The present dealer is on the deal's table.
    pub fn first_dealer(&self) -> Seat {
        self.first_dealer
    }

    /// The scores before the first deal.
    pub fn first_scores(&self) -> BySeat<i32> {
        self.first_scores
    }

    /// The deal in play, or the final one.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The deal with this number as far as it has been played, or `None` if it has not been dealt.
    pub fn deal_numbered(&self, number: u64) -> Option<Deal> {
        if number == self.deal.number() {
            return Some(self.deal.clone());
        }
        let mut replay = self.at_start();
        let mut moves = self.history.iter();
        while replay.deal.number() != number {
            let &(seat, mv) = moves.next()?;
            replay.play(seat, mv).ok()?;
        }
        let mut deal = replay.deal;
        while let (Some(_), Some(&(seat, mv))) = (deal.table().turn(), moves.next()) {
            deal.play_unchecked(seat, mv);
        }
        Some(deal)
    }

    /// The events of every move so far, and of a resignation.
    pub fn events(&self) -> Vec<Event> {
        let mut replay = self.at_start();
        let played = self.history.iter().flat_map(|&(seat, mv)| replay.play(seat, mv).expect("it was legal before"));
        played.chain(self.result.filter(|result| result.by_resignation).map(Event::GameEnd)).collect()
    }

    /// The results of the finished deals; deal 1 is at index 0.
    pub fn deals(&self) -> &[DealResult] {
        &self.deals
    }

    /// Every move of every deal so far.
    pub fn history(&self) -> &[(Seat, Move)] {
        &self.history
    }

    /// The scores: down from 7 in Schnapsen, up from 0 in Sixty-Six.
    pub fn scores(&self) -> BySeat<i32> {
        self.scores
    }

    /// The game points that a seat still needs.
    pub fn to_win(&self, seat: Seat) -> u32 {
        self.rules().variant.to_win(self.scores[seat])
    }

    /// Who moves; `None` once the match is over.
    pub fn turn(&self) -> Option<Seat> {
        self.deal.table().turn()
    }

    /// The outcome, once the match is over.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// A seat's legal moves; none out of turn.
    pub fn legal(&self, seat: Seat) -> Moves {
        self.deal.legal(seat)
    }

    /// What a seat can see.
    pub fn view(&self, seat: Seat) -> View {
        View::new(&self.deal, seat, self.scores, self.history.len() as u64)
    }

    /// Makes a move, or leaves the match as it was. When a deal ends, the next is dealt.
    pub fn play(&mut self, seat: Seat, mv: Move) -> Result<Events, Refusal> {
        self.attempt(Attempt::new(seat, mv))
    }

    /// [`play`](Self::play) for a move that may be malformed.
    pub fn attempt(&mut self, attempt: Attempt) -> Result<Events, Refusal> {
        if self.result.is_some() {
            return Err(Refusal::GameOver);
        }
        let (seat, mv) = self.deal.check(attempt)?;
        self.history.push((seat, mv));
        let mut events = self.deal.play_unchecked(seat, mv);
        if let Some(result) = self.deal.table().result {
            events.push(self.settle(result));
        }
        Ok(events)
    }

    /// Takes back a resignation, or else the last move. False if there is neither. The same cards are drawn again.
    pub fn undo(&mut self) -> bool {
        let is_resigned = self.deal.table().resigned.is_some();
        let Some(kept) = self.history.len().checked_sub(usize::from(!is_resigned)) else { return false };
        let mut earlier = self.at_start();
        for &(seat, mv) in &self.history[..kept] {
            earlier.play(seat, mv).expect("it was legal before");
        }
        *self = earlier;
        true
    }

    /// Gives up the match, in or out of turn. The scores stay as they are, and the deal has no result.
    pub fn resign(&mut self, loser: Seat) -> Result<Event, Refusal> {
        if self.result.is_some() {
            return Err(Refusal::GameOver);
        }
        self.deal.layout.table.resigned = Some(loser);
        Ok(self.end(loser.other()))
    }

    fn end(&mut self, winner: Seat) -> Event {
        let by_resignation = self.deal.table().resigned.is_some();
        let result = GameResult { winner, scores: self.scores, deals: self.deal.number(), by_resignation };
        Event::GameEnd(*self.result.insert(result))
    }

    /// Books a finished deal, then ends the match or deals again.
    fn settle(&mut self, deal: DealResult) -> Event {
        let (rules, number) = (self.rules(), self.deal.number());
        self.deals.push(deal);
        if let Some(winner) = deal.winner {
            self.scores[winner] += rules.variant.match_direction() * i32::from(deal.game_points);
            if self.to_win(winner) == 0 {
                return self.end(winner);
            }
        }
        let previous = self.deal.table().dealer;
        let dealer = if rules.variant.spec().winner_deals { deal.winner.unwrap_or(previous) } else { previous.other() };
        self.deal = Deal::shuffled(rules, self.seed(), number + 1, dealer);
        let turn_up = self.deal.table().turn_up.expect("a new deal has its turn-up");
        Event::Deal { number: number + 1, dealer, trump: turn_up.suit(), turn_up }
    }
}
