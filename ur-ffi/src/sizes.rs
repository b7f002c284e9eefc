//! The sizes of buffers that always hold a text and its NUL. Each leaves room for later versions.

/// Holds a move or a lost turn, from any ur_move_format call.
pub const UR_MOVE_TEXT_SIZE: usize = 32;
/// Holds the text of ur_position_format or ur_board_format.
pub const UR_POSITION_TEXT_SIZE: usize = 96;
/// Holds the text of ur_rules_format, ur_rules_format_short or ur_rules_describe.
pub const UR_RULES_TEXT_SIZE: usize = 192;
/// Holds the seed of ur_seed_random.
pub const UR_SEED_TEXT_SIZE: usize = 32;
/// Holds the name of a place, route, grade, fortune, column, difficulty, tally or error's detail, the code of a
/// refusal, or the faces of a cast.
pub const UR_NAME_SIZE: usize = 32;
/// Holds the sentence of ur_refusal_message.
pub const UR_REFUSAL_TEXT_SIZE: usize = 128;
