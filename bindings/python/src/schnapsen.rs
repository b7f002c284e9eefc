//! Schnapsen: `game_royalur._native.schnapsen`. Structs cross as tuples or dictionaries of their numbers.

use pyo3::{prelude::*, types::PyDict};
use royalur::schnapsen::{
    UR_SCHNAPSEN_NO_FINAL_CLAIM, UR_SCHNAPSEN_SEED_BYTES,
    facts::*,
    moves::UrSchnapsenMove,
    state::{UrSchnapsenResult, UrSchnapsenState},
};

use crate::handles::{Job, schnapsen as api};

/// Seat, kind, card, suit and value.
type Move = (i8, u8, u8, i8, u8);
/// The fields of a `UrSchnapsenResult`, in order.
type Outcome = (i8, i8, u8, [u8; 2], [u8; 2], i8, i8);
/// An event's fields that a move also has, its number, its result and its text.
type Event = (Move, u64, Outcome, String);
/// The seat, its cards, its moves, the size of the other hand and the cards shown there.
type Hand = (i8, Vec<u8>, Vec<Move>, u8, Vec<u8>);

fn move_fields(mv: UrSchnapsenMove) -> Move {
    (mv.seat, mv.kind, mv.card, mv.suit, mv.value)
}

fn move_of((seat, kind, card, suit, value): Move) -> UrSchnapsenMove {
    UrSchnapsenMove { seat, kind, card, suit, value }
}

fn outcome(end: UrSchnapsenResult) -> Outcome {
    (end.how, end.winner, end.game_points, end.points, end.tricks, end.closed_by, end.last_trick)
}

fn flags(final_claim: bool) -> u32 {
    if final_claim { 0 } else { UR_SCHNAPSEN_NO_FINAL_CLAIM }
}

fn state_fields(py: Python<'_>, state: UrSchnapsenState) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    macro_rules! copy {
        ($($name:ident),+) => { $(fields.set_item(pyo3::intern!(py, stringify!($name)), state.$name)?;)+ };
    }
    copy!(number, ply, variant, scores, to_win, winner, turn, dealer, leader, trump, turn_up, lead);
    copy!(talon_left, phase, pending_draw, closed_by, points, tricks_won);
    let tricks = state.tricks[..state.trick_count.into()].iter().map(|t| (t.leader, t.lead, t.follow, t.winner));
    let melds = state.melds[..state.meld_count.into()].iter().map(|m| (m.seat, m.suit, m.value, m.counted));
    fields.set_item("tricks", tricks.collect::<Vec<_>>())?;
    fields.set_item("melds", melds.collect::<Vec<_>>())?;
    fields.set_item("final_claim", state.flags & UR_SCHNAPSEN_NO_FINAL_CLAIM == 0)?;
    Ok(fields)
}

#[pyclass(module = "game_royalur._native.schnapsen")]
struct Game(api::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(variant: i32, final_claim: bool, seed: &[u8], dealer: i32) -> PyResult<Self> {
        api::Game::start(variant, flags(final_claim), seed, dealer).map(Self)
    }

    #[staticmethod]
    fn from_record(record: &[u8]) -> PyResult<Self> {
        api::Game::from_record(record).map(Self)
    }

    fn record(&self) -> PyResult<String> {
        self.0.record()
    }

    fn seed(&self) -> PyResult<Vec<u8>> {
        self.0.seed()
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        state_fields(py, self.0.state()?)
    }

    fn view(&self, seat: i32) -> PyResult<View> {
        self.0.view(seat).map(View)
    }

    fn history(&self) -> PyResult<Vec<Move>> {
        Ok(self.0.history()?.into_iter().map(move_fields).collect())
    }

    fn apply(&mut self, fields: Move) -> PyResult<usize> {
        self.0.apply(move_of(fields))
    }

    fn events(&self, first: usize) -> PyResult<Vec<Event>> {
        let events = self.0.events(first)?.into_iter().zip(first..).map(|(event, index)| {
            let fields = (event.seat, event.kind, event.card, event.suit, event.value);
            Ok((fields, event.number, outcome(event.result), self.0.event_text(index)?))
        });
        events.collect()
    }
}

#[pyclass(frozen, module = "game_royalur._native.schnapsen")]
struct View(api::View);

#[pymethods]
impl View {
    #[staticmethod]
    fn from_bytes(saved: &[u8]) -> PyResult<Self> {
        api::View::from_bytes(saved).map(Self)
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        self.0.to_bytes()
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        state_fields(py, self.0.state()?)
    }

    fn hand(&self) -> PyResult<Hand> {
        let hand = self.0.hand()?;
        let moves = hand.moves.into_iter().take(hand.move_count.into()).map(move_fields).collect();
        let (cards, shown) = (&hand.cards[..hand.card_count.into()], &hand.shown[..hand.shown_count.into()]);
        Ok((hand.seat, cards.to_vec(), moves, hand.other_count, shown.to_vec()))
    }

    fn text(&self) -> PyResult<String> {
        self.0.text()
    }

    fn html(&self) -> PyResult<String> {
        self.0.html()
    }

    fn parse_move(&self, typed: &str) -> PyResult<Move> {
        self.0.parse_move(typed).map(move_fields)
    }
}

#[pyclass(frozen, module = "game_royalur._native.schnapsen")]
struct Player(api::Player);

#[pymethods]
impl Player {
    #[new]
    fn new(name: &str, seed: Option<&[u8]>) -> PyResult<Self> {
        api::Player::named(name, seed).map(Self)
    }

    fn name(&self) -> PyResult<String> {
        self.0.name()
    }

    fn seed(&self) -> PyResult<Vec<u8>> {
        self.0.seed()
    }

    fn choose(&self, py: Python<'_>, view: &View) -> PyResult<Move> {
        self.0.choose(py, &view.0).map(move_fields)
    }

    /// The wins, the losses, the win rate and its interval. `rules` is the variant and the final claim.
    fn duel(
        &self,
        py: Python<'_>,
        other: &Self,
        rules: (i32, bool),
        seed: &[u8],
        matches: u64,
        job: Job,
    ) -> PyResult<(u64, u64, f64, f64)> {
        let score = self.0.duel(py, &other.0, (rules.0, flags(rules.1)), seed, matches, &job)?;
        Ok((score.wins[0], score.wins[1], score.win_rate, score.ci95))
    }
}

#[pyfunction]
fn seed_hash(phrase: &[u8]) -> PyResult<[u8; UR_SCHNAPSEN_SEED_BYTES]> {
    api::seed_hash(phrase)
}

#[pyfunction]
fn card_named(name: &str) -> PyResult<u8> {
    api::card_named(name)
}

#[pyfunction]
fn card_points(card: i32) -> PyResult<u8> {
    Ok(api::card_info(card)?.points)
}

#[pyfunction]
fn move_text(fields: Move) -> PyResult<String> {
    api::move_text(move_of(fields))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    for (name, list) in [
        ("VARIANTS", UR_SCHNAPSEN_LIST_VARIANTS),
        ("SUITS", UR_SCHNAPSEN_LIST_SUITS),
        ("CARDS", UR_SCHNAPSEN_LIST_CARDS),
        ("LONG_CARDS", UR_SCHNAPSEN_LIST_LONG_CARDS),
        ("KINDS", UR_SCHNAPSEN_LIST_KINDS),
        ("ENDINGS", UR_SCHNAPSEN_LIST_ENDINGS),
        ("PLAYERS", UR_SCHNAPSEN_LIST_PLAYERS),
    ] {
        module.add(name, api::names(list))?;
    }
    module.add("SEED_BYTES", UR_SCHNAPSEN_SEED_BYTES)?;
    add_functions!(module: seed_hash, card_named, card_points, move_text);
    module.add_class::<Game>()?;
    module.add_class::<View>()?;
    module.add_class::<Player>()
}
