//! The kinds of argument that `calls` names. Sizes, depths and paths stay within what is quick and safe to run.

use std::{
    ffi::{c_char, c_int, c_void},
    ptr, slice,
};

use royalur::{
    batch::{UR_ACTIONS, environment::UR_ENVIRONMENT_STATE_WORDS},
    board::UrBoard,
    classic::UrSearch,
    dataset::columns::UrRowFields,
    evaluator::UrEvaluate,
    game::{UrGame, UrGameState, ur_game_state},
    job::UrProgress,
    moves::UrMove,
    player::UrPlayer,
    policy::UrPolicy,
    record::UrRecordInfo,
    schnapsen::ladder::UrSchnapsenSituation,
};
use ur_core::{Position, Roll, Rules, network::Encoding};

use crate::call::{Call, Plain};

pub const RECORD: &str = "[rules route=short dice=4 zero_rolls=0 safe_rosettes=1 pieces=1]\n[first light]\n\
                          1. l 1: hand-d1\n2. d 0: -\n";
pub const SCHNAPSEN_RECORD: &str = include_str!("../../../../../schnapsen-core/tests/data/record-1.txt");
pub const SCHNAPSEN_VIEW: &[u8] = include_bytes!("../../../../../schnapsen-core/tests/data/view-1.bin");

/// The code of `pieces=1`, the rules of the stored network and `.rgu` table.
const ONE_PIECE: u32 = 65;

impl Call<'_> {
    pub fn int(&mut self) -> i32 {
        match self.byte() {
            small @ 0..0xf0 => i32::from(small % 40) ^ 1,
            _ => self.one_of(&[-1, -2, 255, 256, 65537, i32::MAX, i32::MIN]),
        }
    }

    pub fn flags(&mut self) -> u32 {
        self.one_of(&[0, 1, 2, 3, 4, u32::MAX])
    }

    pub fn wide(&mut self) -> u64 {
        self.one_of(&[1, 0, 2, 3, 14_999, 15_000, 1 << 32, 1 << 62, 1 << 63, u64::MAX - 1, u64::MAX])
    }

    pub fn index(&mut self) -> usize {
        self.int() as usize
    }

    pub fn games(&mut self) -> u64 {
        self.one_of(&[2, 0, 1, 3])
    }

    pub fn depth(&mut self) -> i32 {
        self.one_of(&[1, 2, 3, 0, -1, 33, 257, i32::MAX, i32::MIN])
    }

    pub fn real(&mut self) -> f32 {
        self.one_of(&[0.0, 0.5, 1.0, -1.0, 112.0, 1e-40, 1e9, f32::MAX, f32::INFINITY, f32::NAN])
    }

    pub fn rules(&mut self) -> u32 {
        u32::from(self.byte()) ^ ONE_PIECE
    }

    /// Rules that solve at once, or none.
    pub fn tiny_rules(&mut self) -> u32 {
        self.rules() & !0b110
    }

    pub fn value<T: Plain>(&mut self) -> T {
        self.value_or(T::default())
    }

    pub fn pointer<T: Plain>(&mut self) -> *mut T {
        let value = self.value();
        self.lend_or_null([value])
    }

    pub fn position(&mut self) -> u64 {
        self.value_or(start().code())
    }

    /// A position with a choice of moves, or none. Any other might start a solve.
    pub fn choice(&mut self) -> u64 {
        self.one_of(&["4xx2/3l4/2l1xx2 l 5 0 7 0".parse::<Position>().unwrap().code(), 0])
    }

    pub fn chosen(&mut self) -> UrMove {
        let entry = start().moves(Roll::ALL[1]).next().unwrap();
        self.value_or(entry.into())
    }

    pub fn board(&mut self) -> *mut UrBoard {
        let board = self.value_or(start().board().into());
        self.lend_or_null([board])
    }

    pub fn record_info(&mut self) -> *mut UrRecordInfo {
        let mut usual = UrRecordInfo { rules: ONE_PIECE, ..UrRecordInfo::default() };
        usual.result.winner = -1;
        let info = self.value_or(usual);
        self.lend_or_null([info])
    }

    /// A struct that begins with its size.
    pub fn sized<T: Plain>(&mut self) -> *mut T {
        let (mut item, size) = (T::default(), self.one_of(&[size_of::<T>(), 0, 8]));
        // SAFETY: the C API's sized structs are plain, and begin with a `usize`.
        unsafe { (&raw mut item).cast::<usize>().write(size) };
        self.lend_or_null([item])
    }

    pub fn players(&mut self) -> *mut *const UrPlayer {
        let count = self.one_of(&[2, 0, 1, 3]);
        let players: Vec<_> = (0..count).map(|_| self.handle::<UrPlayer>().cast_const()).collect();
        self.length = count;
        self.lend_or_null(players)
    }

    /// A game whose rules solve at once, or NULL.
    pub fn tiny_game(&mut self) -> *mut UrGame {
        let (game, mut state) = (self.handle(), UrGameState::default());
        // SAFETY: the game is NULL or live, and `state` is ours to write.
        unsafe { ur_game_state(game, &mut state) };
        let is_tiny = Position::from_code(state.position).is_ok_and(|position| position.rules().pieces() == 1);
        if is_tiny { game } else { ptr::null_mut() }
    }

    pub fn situation(&mut self) -> *mut UrSchnapsenSituation {
        let [level, trump, phase, led, my_points, target] = std::array::from_fn(|_| self.int());
        self.lend_or_null([UrSchnapsenSituation { level, trump, phase, led, my_points, target }])
    }

    pub fn search(&mut self) -> UrSearch {
        UrSearch { budget: self.wide(), depth: self.depth(), weights: self.value() }
    }

    fn lend_or_null<T: 'static>(&mut self, items: impl Into<Vec<T>>) -> *mut T {
        let start = self.lend(items);
        self.or_null(start)
    }

    /// The usual bytes, or those with one changed, or cut short, or the rest of the input.
    pub fn bytes(&mut self, usual: impl AsRef<[u8]>) -> *mut u8 {
        let bytes = self.variation(usual.as_ref());
        self.length = bytes.len();
        self.lend_or_null(bytes)
    }

    pub fn text(&mut self, usual: &str) -> *mut c_char {
        let text = self.variation(usual.as_bytes());
        self.terminated(&text)
    }

    fn variation(&mut self, usual: &[u8]) -> Vec<u8> {
        let mut bytes = usual.to_vec();
        match self.byte() % 4 {
            0 => {}
            1 => bytes[usize::from(self.byte()) % usual.len()] = self.byte(),
            2 => bytes.truncate(self.byte().into()),
            _ => bytes = std::mem::take(&mut self.input).to_vec(),
        }
        bytes
    }

    /// One of these texts, never anything else.
    pub fn word(&mut self, words: &str) -> *mut c_char {
        let word = self.one_of(&words.split(' ').collect::<Vec<_>>());
        self.terminated(word.as_bytes())
    }

    fn terminated(&mut self, text: &[u8]) -> *mut c_char {
        self.lend_or_null([text, &[0]].concat()).cast()
    }

    pub fn seed(&mut self) -> *mut u8 {
        self.bytes([7; 32])
    }

    pub fn buffer<T: Plain>(&mut self) -> *mut T {
        self.length = self.one_of(&[200, 0, 1, 2, 7, 33]);
        self.room(self.length)
    }

    /// The length of the buffer or bytes just before.
    pub fn length(&mut self) -> usize {
        self.length
    }

    /// Room for a length, which a short buffer is told too.
    pub fn size(&mut self) -> *mut usize {
        self.lend_or_null([0])
    }

    pub fn count(&mut self) -> usize {
        self.count
    }

    /// Room for a batch's outputs, so many to a row.
    pub fn rows<T: Plain>(&mut self, width: usize) -> *mut T {
        self.room(self.count * width)
    }

    /// A batch's inputs.
    pub fn each<T: 'static>(&mut self, item: fn(&mut Self) -> T) -> *mut T {
        let items: Vec<_> = (0..self.count).map(|_| item(self)).collect();
        self.lend_or_null(items)
    }

    pub fn positions(&mut self) -> *mut u64 {
        self.each(Self::position)
    }

    pub fn small_bytes(&mut self) -> *mut u8 {
        self.each(|call| call.int() as u8)
    }

    /// Rows of an environment's state: the game's number, position, ply, learner and stage.
    pub fn states(&mut self) -> *mut u64 {
        let row = |call: &mut Self| -> [u64; UR_ENVIRONMENT_STATE_WORDS] {
            [call.wide(), call.position(), call.wide(), call.flags().into(), call.flags().into()]
        };
        self.each(row).cast()
    }

    /// As many weights as one piece a side needs, all alike.
    pub fn weights(&mut self) -> *mut f32 {
        self.length = Encoding::new(start().rules()).weight_count();
        let weights = vec![self.real(); self.length];
        self.lend_or_null(weights)
    }

    pub fn row_fields(&mut self) -> *mut UrRowFields {
        let (game, game_length) = (self.bytes("--- --- --- --- .-. .-. --- ---"), self.length);
        let offsets: Vec<_> =
            (0..=self.count).map(|row| (row * game_length) as i64 + i64::from(self.int() - 1)).collect();
        let game_offsets = self.lend(offsets);
        let [roll, x, y, light_score, dark_score, light_left, dark_left] = [1, 0, 4, 0, 0, 1, 1].map(|usual| {
            let column = vec![self.int() ^ 1 ^ usual; self.count];
            self.lend(column).cast_const()
        });
        let fields =
            UrRowFields { game, game_length, game_offsets, roll, x, y, light_score, dark_score, light_left, dark_left };
        self.lend_or_null([fields])
    }

    pub fn progress(&mut self) -> UrProgress {
        extern "C" fn cancel_unless_zero(context: *mut c_void, _: u64, _: u64) -> c_int {
            c_int::from(!context.is_null())
        }
        self.one_of(&[Some(cancel_unless_zero as _), None])
    }

    /// An evaluator that gives every position the number in its context.
    pub fn evaluator(&mut self) -> UrEvaluate {
        unsafe extern "C" fn constant(context: *mut c_void, _: *const u64, count: usize, values: *mut f32) -> c_int {
            let value = f32::from_bits(context.addr() as u32);
            // SAFETY: the library promises room for `count` values.
            unsafe { slice::from_raw_parts_mut(values, count) }.fill(value);
            c_int::from(value == -1.0)
        }
        self.one_of(&[Some(constant as _), None])
    }

    /// A policy that gives every action the number in its context, or takes that action if it is 1.
    pub fn policy(&mut self) -> UrPolicy {
        unsafe extern "C" fn constant(
            context: *mut c_void,
            _: *const u64,
            _: *const u8,
            _: *const u64,
            count: usize,
            actions: *mut i32,
            scores: *mut f64,
        ) -> c_int {
            let value = f32::from_bits(context.addr() as u32);
            // SAFETY: the library promises room for `count` actions, and for as many rows of scores.
            unsafe {
                slice::from_raw_parts_mut(actions, count).fill(if value == 1.0 { 1 } else { -1 });
                slice::from_raw_parts_mut(scores, count * UR_ACTIONS).fill(value.into());
            }
            c_int::from(value == -1.0)
        }
        self.one_of(&[Some(constant as _), None])
    }

    pub fn context(&mut self) -> *mut c_void {
        ptr::without_provenance_mut(self.real().to_bits() as usize)
    }
}

fn start() -> Position {
    Position::start(Rules::from_code(ONE_PIECE).unwrap())
}
