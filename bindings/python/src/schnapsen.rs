//! Schnapsen: `game_royalur._native.schnapsen`. Structs cross as dictionaries of their numbers.

use pyo3::{prelude::*, types::PyDict};
use royalur::schnapsen::{facts::*, game::*, moves::*, player::*, view::*, *};

use crate::boundary::{Job, Owned, c_text, check, fetch, fetch_list, fetch_sized, fetch_text, interruptible, try_text};

/// A `UrSchnapsenMove`, which crosses in both directions.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Move {
    seat: i8,
    kind: u8,
    card: u8,
    suit: i8,
    value: u8,
}

impl From<UrSchnapsenMove> for Move {
    fn from(UrSchnapsenMove { seat, kind, card, suit, value }: UrSchnapsenMove) -> Self {
        Self { seat, kind, card, suit, value }
    }
}

impl From<Move> for UrSchnapsenMove {
    fn from(Move { seat, kind, card, suit, value }: Move) -> Self {
        Self { seat, kind, card, suit, value }
    }
}

fn flags(final_claim: bool) -> u32 {
    if final_claim { 0 } else { UR_SCHNAPSEN_NO_FINAL_CLAIM }
}

#[pyclass(module = "game_royalur._native.schnapsen")]
struct Game(Owned<UrSchnapsenGame>);

#[pymethods]
impl Game {
    #[new]
    fn new(variant: i32, final_claim: bool, seed: &[u8], dealer: i32, scores: Option<[i32; 2]>) -> PyResult<Self> {
        let (flags, bytes, length) = (flags(final_claim), seed.as_ptr(), seed.len());
        // SAFETY: the seed goes with its length, and either call makes a new game.
        let made = unsafe {
            Owned::new(ur_schnapsen_game_free, |game| match scores {
                None => ur_schnapsen_game_new(variant, flags, bytes, length, dealer, game),
                Some([p1, p2]) => ur_schnapsen_game_from_scores(variant, flags, bytes, length, dealer, p1, p2, game),
            })
        };
        made.map(Self)
    }

    #[staticmethod]
    fn from_record(record: &[u8]) -> PyResult<Self> {
        let (bytes, length) = (record.as_ptr(), record.len());
        // SAFETY: the bytes go with their length, and the call makes a new game.
        unsafe { Owned::new(ur_schnapsen_game_free, |game| ur_schnapsen_game_from_record(bytes, length, game)) }
            .map(Self)
    }

    fn record(&self) -> PyResult<String> {
        // SAFETY: the game is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_schnapsen_game_to_record(self.0.as_ptr(), text, size, length) })
    }

    fn seed(&self) -> PyResult<Vec<u8>> {
        // SAFETY: the game is live, and the buffer has `size` bytes.
        fetch_list(|bytes, size, count| unsafe { ur_schnapsen_game_seed(self.0.as_ptr(), bytes, size, count) })
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // SAFETY: the game is live, and there is room for the state.
        let state = fetch(|state| unsafe { ur_schnapsen_game_state(self.0.as_ptr(), state) })?;
        let final_claim = state.flags & UR_SCHNAPSEN_NO_FINAL_CLAIM == 0;
        dict!(py, state { number, variant, scores, to_win, winner, turn }, final_claim: final_claim)
    }

    fn view(&self, seat: i32) -> PyResult<View> {
        // SAFETY: the game is live, and the call makes a new view.
        unsafe { Owned::new(ur_schnapsen_view_free, |view| ur_schnapsen_game_view(self.0.as_ptr(), seat, view)) }
            .map(View)
    }

    fn history(&self) -> PyResult<Vec<Move>> {
        let game = self.0.as_ptr();
        // SAFETY: the game is live, and the buffer has room for `size` moves.
        let moves = fetch_list(|moves, size, count| unsafe { ur_schnapsen_game_history(game, moves, size, count) })?;
        Ok(moves.into_iter().map(Move::from).collect())
    }

    /// Gives the index of the move's first event.
    fn play(&mut self, chosen: Move) -> PyResult<usize> {
        // SAFETY: the game is live and borrowed to change, and there is room for the index.
        fetch(|first| unsafe { ur_schnapsen_game_play(self.0.as_mut_ptr(), chosen.into(), first) })
    }

    fn resign(&mut self, loser: i32) -> PyResult<()> {
        // SAFETY: the game is live and borrowed to change.
        check(unsafe { ur_schnapsen_game_resign(self.0.as_mut_ptr(), loser) })
    }

    fn undo(&mut self) -> PyResult<bool> {
        // SAFETY: the game is live and borrowed to change, and there is room for the flag.
        Ok(fetch(|changed| unsafe { ur_schnapsen_game_undo(self.0.as_mut_ptr(), changed) })? != 0)
    }

    fn events<'py>(&self, py: Python<'py>, first: usize) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let game = self.0.as_ptr();
        // SAFETY: the game is live, and the buffer has room for `size` events.
        let events = fetch_list(|to, size, count| unsafe { ur_schnapsen_game_events(game, first, to, size, count) })?;
        let describe = |(event, index): (UrSchnapsenEvent, usize)| {
            // SAFETY: the game is live, and the buffer has `size` bytes.
            let text =
                fetch_text(|to, size, length| unsafe { ur_schnapsen_game_event_text(game, index, to, size, length) })?;
            let end = event.result;
            let result = || dict!(py, end { how, winner, game_points, points, tricks, closed_by, last_trick });
            let result = (end.how >= 0).then(result).transpose()?;
            dict!(py, event { kind, seat, card, suit, value, number }, result: result, text: text)
        };
        events.into_iter().zip(first..).map(describe).collect()
    }
}

#[pyclass(frozen, module = "game_royalur._native.schnapsen")]
struct View(Owned<UrSchnapsenView>);

#[pymethods]
impl View {
    #[staticmethod]
    fn from_bytes(saved: &[u8]) -> PyResult<Self> {
        let (bytes, length) = (saved.as_ptr(), saved.len());
        // SAFETY: the bytes go with their length, and the call makes a new view.
        unsafe { Owned::new(ur_schnapsen_view_free, |view| ur_schnapsen_view_from_bytes(bytes, length, view)) }
            .map(Self)
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        // SAFETY: the view is live, and the buffer has `size` bytes.
        fetch_list(|bytes, size, count| unsafe { ur_schnapsen_view_to_bytes(self.0.as_ptr(), bytes, size, count) })
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // SAFETY: the view is live, and there is room for the state.
        let state = fetch(|state| unsafe { ur_schnapsen_view_state(self.0.as_ptr(), state) })?;
        let tricks = state.tricks[..state.trick_count.into()].iter();
        let tricks = tricks.map(|trick| dict!(py, trick { leader, lead, follow, winner }));
        let melds = state.melds[..state.meld_count.into()].iter();
        let melds = melds.map(|meld| dict!(py, meld { seat, suit, value, counted }));
        dict!(
            py,
            state {
                number, ply, variant, scores, to_win, turn, dealer, leader, trump, turn_up, lead,
                talon_left, phase, pending_draw, closed_by, points, tricks_won
            },
            tricks: tricks.collect::<PyResult<Vec<_>>>()?,
            melds: melds.collect::<PyResult<Vec<_>>>()?,
        )
    }

    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // SAFETY: the view is live, and there is room for the hand.
        let hand = fetch(|hand| unsafe { ur_schnapsen_view_hand(self.0.as_ptr(), hand) })?;
        dict!(
            py,
            hand { seat, other_count },
            cards: &hand.cards[..hand.card_count.into()],
            shown: &hand.shown[..hand.shown_count.into()],
            moves: hand.moves.into_iter().take(hand.move_count.into()).map(Move::from).collect::<Vec<_>>(),
        )
    }

    fn hint(&self, py: Python<'_>) -> PyResult<Vec<(Move, f64)>> {
        // SAFETY: the view is live, and the hint begins with its size.
        let hint = interruptible(py, || unsafe { fetch_sized(|hint| ur_schnapsen_view_hint(self.0.as_ptr(), hint)) })?;
        Ok(hint.moves.map(Move::from).into_iter().zip(hint.game_points).take(hint.move_count as usize).collect())
    }

    fn text(&self) -> PyResult<String> {
        // SAFETY: the view is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_schnapsen_view_text(self.0.as_ptr(), text, size, length) })
    }

    fn html(&self) -> PyResult<String> {
        // SAFETY: the view is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_schnapsen_view_html(self.0.as_ptr(), text, size, length) })
    }

    fn parse_move(&self, typed: &str) -> PyResult<Move> {
        // SAFETY: the view is live, the text ends in a NUL, and there is room for the move.
        fetch(|parsed| unsafe { ur_schnapsen_view_parse_move(self.0.as_ptr(), c_text(typed).as_ptr(), parsed) })
            .map(Move::from)
    }
}

#[pyclass(frozen, module = "game_royalur._native.schnapsen")]
struct Player(Owned<UrSchnapsenPlayer>);

#[pymethods]
impl Player {
    #[new]
    fn new(name: &str, seed: Option<&[u8]>) -> PyResult<Self> {
        let name = c_text(name);
        // SAFETY: the name ends in a NUL, and the call makes a new player.
        let mut player =
            unsafe { Owned::new(ur_schnapsen_player_free, |player| ur_schnapsen_player_new(name.as_ptr(), player)) }?;
        if let Some(seed) = seed {
            // SAFETY: the player is live, nothing else has it yet, and the seed goes with its length.
            check(unsafe { ur_schnapsen_player_set_seed(player.as_mut_ptr(), seed.as_ptr(), seed.len()) })?;
        }
        Ok(Self(player))
    }

    fn name(&self) -> PyResult<String> {
        // SAFETY: the player is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_schnapsen_player_name(self.0.as_ptr(), text, size, length) })
    }

    fn seed(&self) -> PyResult<Vec<u8>> {
        // SAFETY: the player is live, and the buffer has `size` bytes.
        fetch_list(|bytes, size, count| unsafe { ur_schnapsen_player_seed(self.0.as_ptr(), bytes, size, count) })
    }

    fn choose(&self, py: Python<'_>, view: &View) -> PyResult<Move> {
        // SAFETY: both handles are live, and there is room for the move.
        let choose = || fetch(|chosen| unsafe { ur_schnapsen_player_choose(self.0.as_ptr(), view.0.as_ptr(), chosen) });
        interruptible(py, choose).map(Move::from)
    }
}

#[pyfunction]
fn check_for_visitor(name: &str) -> PyResult<()> {
    // SAFETY: the name ends in a NUL.
    check(unsafe { ur_schnapsen_player_check_for_visitor(c_text(name).as_ptr()) })
}

/// The score of `a` against `b`.
#[pyfunction]
fn duel<'py>(
    a: &Bound<'py, Player>,
    b: &Player,
    variant: i32,
    final_claim: bool,
    seed: &[u8],
    matches: u64,
    job: Job,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, a) = (a.py(), a.get());
    let score = job.run(py, |job| {
        let (a, b, flags) = (a.0.as_ptr(), b.0.as_ptr(), flags(final_claim));
        // SAFETY: all three handles are live, the seed goes with its length, and there is room for the score.
        fetch(|score| unsafe {
            ur_schnapsen_duel(a, b, variant, flags, seed.as_ptr(), seed.len(), matches, job, score)
        })
    })?;
    dict!(py, score { win_rate, ci95 }, games: score.matches, wins: score.wins[0], losses: score.wins[1])
}

/// The ends of the 95 % interval of a duel's win rate.
#[pyfunction]
fn interval(matches: u64, win_rate: f64, ci95: f64) -> PyResult<(f64, f64)> {
    let (score, mut low, mut high) = (UrSchnapsenScore { matches, win_rate, ci95, ..Default::default() }, 0.0, 0.0);
    // SAFETY: the score is borrowed, and there is room for both ends.
    check(unsafe { ur_schnapsen_score_ci95(&score, &mut low, &mut high) })?;
    Ok((low, high))
}

#[pyfunction]
fn seed_hash(phrase: &[u8]) -> PyResult<[u8; UR_SCHNAPSEN_SEED_BYTES]> {
    let mut seed = [0; UR_SCHNAPSEN_SEED_BYTES];
    // SAFETY: the phrase goes with its length, and there is room for a whole seed.
    check(unsafe { ur_schnapsen_seed_hash(phrase.as_ptr(), phrase.len(), seed.as_mut_ptr()) })?;
    Ok(seed)
}

#[pyfunction]
fn card_named(name: &str) -> PyResult<u8> {
    // SAFETY: the name ends in a NUL, and there is room for the card.
    fetch(|card| unsafe { ur_schnapsen_card_parse(c_text(name).as_ptr(), card) })
}

#[pyfunction]
fn card_points(card: i32) -> PyResult<u8> {
    // SAFETY: there is room for the info.
    Ok(fetch(|info| unsafe { ur_schnapsen_card_info(card, info) })?.points)
}

#[pyfunction]
fn move_text(named: Move) -> PyResult<String> {
    let named = named.into();
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_schnapsen_move_format(named, text, size, length) })
}

fn names(list: i32) -> Vec<String> {
    // SAFETY: the buffer has `size` bytes.
    let name = |index| try_text(|text, size, length| unsafe { ur_schnapsen_name(list, index, text, size, length) });
    (0..).map_while(|index| name(index).ok()).collect()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VARIANTS", names(UR_SCHNAPSEN_LIST_VARIANTS))?;
    module.add("SEATS", names(UR_SCHNAPSEN_LIST_SEATS))?;
    module.add("SUITS", names(UR_SCHNAPSEN_LIST_SUITS))?;
    module.add("CARDS", names(UR_SCHNAPSEN_LIST_CARDS))?;
    module.add("LONG_CARDS", names(UR_SCHNAPSEN_LIST_LONG_CARDS))?;
    module.add("KINDS", names(UR_SCHNAPSEN_LIST_KINDS))?;
    module.add("ENDINGS", names(UR_SCHNAPSEN_LIST_ENDINGS))?;
    module.add("PLAYERS", names(UR_SCHNAPSEN_LIST_PLAYERS))?;
    add_constants!(module: UR_SCHNAPSEN_SEED_BYTES);
    add_functions!(module: check_for_visitor, duel, interval, seed_hash, card_named, card_points, move_text);
    module.add_class::<Game>()?;
    module.add_class::<View>()?;
    module.add_class::<Player>()
}
