//! What a player's name says.

use libc::c_char;
use ur_core::{Player, PlayerKind, PlayerSpec, Rules, ValueKind};

use crate::{
    boundary::{guard, out_sized, put_text, text},
    error::UrStatus,
    player::{UR_SCALE_NONE, UR_SCALE_SCORE, UR_SCALE_UTILITY, UR_SCALE_WIN_CHANCE},
    rules::{UrRules, rules_of},
    squares::UR_NONE,
};

/// `random`.
pub const UR_PLAYER_RANDOM: i32 = 0;
/// `beginner`.
pub const UR_PLAYER_BEGINNER: i32 = 1;
/// `level:N`, and so `easy`, `medium` and `hard`.
pub const UR_PLAYER_LEVEL: i32 = 2;
/// `expectimax:D`.
pub const UR_PLAYER_EXPECTIMAX: i32 = 3;
/// `network`.
pub const UR_PLAYER_NETWORK: i32 = 4;
/// `perfect`.
pub const UR_PLAYER_PERFECT: i32 = 5;
/// `default`, and so `expert`.
pub const UR_PLAYER_DEFAULT: i32 = 6;
/// `custom:D`, the name of a player that was made from an evaluator or a policy.
pub const UR_PLAYER_CUSTOM: i32 = 7;
/// `skill:N`.
pub const UR_PLAYER_SKILL: i32 = 8;

/// What a player's name says. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrPlayerInfo {
    /// Set this to `sizeof(UrPlayerInfo)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// The limit on its search; 0 if it has the usual one, or takes none.
    pub budget: u64,
    /// How it chooses: one of the UR_PLAYER_ constants, to which later releases may add.
    pub kind: i32,
    /// The classic level that it plays, or UR_NONE.
    pub level: i32,
    /// How deep its expectimax searches, or UR_NONE.
    pub depth: i32,
    /// What its values mean: one of the UR_SCALE_ constants, or UR_NONE if its file or evaluator decides.
    pub scale: i32,
    /// 1 if it plays from a solved table and names none, else 0.
    pub needs_table: i32,
    /// 1 if its name gives a seed, else 0.
    pub has_seed: i32,
}

impl UrPlayerInfo {
    fn of(spec: &PlayerSpec, rules: Rules) -> Self {
        Self {
            size: size_of::<Self>(),
            budget: spec.budget().unwrap_or(0),
            kind: match spec.kind() {
                PlayerKind::Random => UR_PLAYER_RANDOM,
                PlayerKind::Beginner => UR_PLAYER_BEGINNER,
                PlayerKind::Level => UR_PLAYER_LEVEL,
                PlayerKind::Expectimax => UR_PLAYER_EXPECTIMAX,
                PlayerKind::Network => UR_PLAYER_NETWORK,
                PlayerKind::Perfect => UR_PLAYER_PERFECT,
                PlayerKind::Default => UR_PLAYER_DEFAULT,
                PlayerKind::Custom => UR_PLAYER_CUSTOM,
                PlayerKind::Skill => UR_PLAYER_SKILL,
                other => unreachable!("{other:?} has no constant"),
            },
            level: spec.level().map_or(UR_NONE, i32::from),
            depth: spec.depth().map_or(UR_NONE, i32::from),
            scale: match spec.value_kind(rules) {
                ValueKind::None => UR_SCALE_NONE,
                ValueKind::Score => UR_SCALE_SCORE,
                ValueKind::Utility => UR_SCALE_UTILITY,
                ValueKind::WinChance => UR_SCALE_WIN_CHANCE,
                _ => UR_NONE,
            },
            needs_table: spec.needs_table().into(),
            has_seed: spec.seed().is_some().into(),
        }
    }
}

/// Describes the player of this name, without opening any file. An alias is the player that it stands for.
/// The rules matter only to the `scale` of the default player.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL, and `info` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_describe(name: *const c_char, rules: UrRules, info: *mut UrPlayerInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL, and `info` begins with the number of bytes that may be written.
        let (name, info) = unsafe { (text(name, "name")?, out_sized(info, "info")?) };
        info.put(UrPlayerInfo::of(&name.parse()?, rules_of(rules)?))
    })
}

/// UR_OK if a stranger, such as a visitor to a site, may have the player of this name under these rules. It is
/// UR_BAD_PLAYER if it would read a file, solve the game, or think for longer than `expectimax:8` does.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_check_for_visitor(name: *const c_char, rules: UrRules) -> UrStatus {
    // SAFETY: unless NULL, `name` ends in a NUL.
    guard(|| Ok(Player::for_visitor(unsafe { text(name, "name") }?, rules_of(rules)?).map(drop)?))
}

/// The table or network that the player of this name reads; empty if it names none.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_file(
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL.
        let spec: PlayerSpec = unsafe { text(name, "name") }?.parse()?;
        let file = spec.file().map(|file| file.to_string_lossy()).unwrap_or_default();
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&file, buffer, capacity, length) }
    })
}
