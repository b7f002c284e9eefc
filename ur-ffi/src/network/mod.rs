//! Networks. To play with one, make the player `network` or `network,file=PATH`.

pub mod training;

use std::ops::Deref;

use libc::c_char;
use ur_core::{Evaluator, Scale, network::Network};

use crate::{
    batch::fill_values,
    boundary::{borrow, free, guard, items, items_mut, out, path},
    error::UrStatus,
    position::UrPosition,
    rules::{UrRules, rules_of},
};

/// A small quantised network that values the positions of one rule set.
pub struct UrNetwork(Storage);

enum Storage {
    Embedded(&'static Network),
    Own(Box<Network>),
}

impl From<Network> for UrNetwork {
    fn from(network: Network) -> Self {
        Self(Storage::Own(Box::new(network)))
    }
}

impl Deref for Storage {
    type Target = Network;

    fn deref(&self) -> &Network {
        match self {
            Self::Embedded(network) => network,
            Self::Own(network) => network,
        }
    }
}

/// The facts of a network.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrNetworkInfo {
    /// The rules that it plays.
    pub rules: UrRules,
    /// 0 if its values are win chances. Otherwise they are utilities, from minus this for a loss to this for a win.
    pub win: f32,
}

fn win_of(scale: Scale) -> f32 {
    if scale == Scale::WinChance { 0.0 } else { scale.win() }
}

/// The library's own network for finkel, masters or blitz; UR_UNSUPPORTED under other rules.
///
/// # Safety
/// Unless NULL, `network` is writable.
/// The caller owns `*network` and frees it with `ur_network_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_embedded(rules: UrRules, network: *mut *mut UrNetwork) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `network` is writable.
        let network = unsafe { out(network, "network") }?;
        network.put_new(UrNetwork(Storage::Embedded(Network::embedded(rules_of(rules)?)?)))
    })
}

/// Reads a network file; UR_BAD_FILE if it is damaged or of another kind.
///
/// # Safety
/// Unless NULL, `file` ends in a NUL and `network` is writable.
/// The caller owns `*network` and frees it with `ur_network_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_open(file: *const c_char, network: *mut *mut UrNetwork) -> UrStatus {
    // SAFETY: unless NULL, `file` ends in a NUL and `network` is writable.
    guard(|| unsafe { out(network, "network")?.put_new(Network::open(path(file)?)?.into()) })
}

/// Frees a network.
///
/// # Safety
/// Unless NULL, `network` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_free(network: *mut UrNetwork) {
    // SAFETY: unless NULL, `network` is a live handle in its last use.
    unsafe { free(network) }
}

/// Writes the network's file. A failure leaves whatever was there.
///
/// # Safety
/// Unless NULL, `network` is a live handle and `file` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_save(network: *const UrNetwork, file: *const c_char) -> UrStatus {
    // SAFETY: unless NULL, `network` is a live handle and `file` ends in a NUL.
    guard(|| unsafe { Ok(borrow(network, "network")?.0.save(path(file)?)?) })
}

/// The network's rules and scale.
///
/// # Safety
/// Unless NULL, `network` is a live handle and `info` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_info(network: *const UrNetwork, info: *mut UrNetworkInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `network` is a live handle and `info` is writable.
        let (network, info) = unsafe { (&borrow(network, "network")?.0, out(info, "info")?) };
        info.put(UrNetworkInfo { rules: network.rules().code(), win: win_of(network.scale(network.rules())?) })
    })
}

/// Writes the value of each of `count` positions for its side to move, before that side rolls, on the calling thread.
/// A bad position has the detail `index`. After a failure `values` may be partly filled.
///
/// # Safety
/// Unless NULL, `network` is a live handle, `positions` holds `count` items, and `values` has its own room for `count`
/// items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_evaluate(
    network: *const UrNetwork,
    positions: *const UrPosition,
    count: usize,
    values: *mut f32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `network` is a live handle and `values` has its own room for `count` items.
        let (network, values) = unsafe { (&borrow(network, "network")?.0, items_mut(values, count, "values")?) };
        // SAFETY: unless NULL, `positions` holds `count` items.
        let positions = unsafe { items(positions, count, "positions") }?;
        fill_values(values, positions, |positions, found| network.evaluate(positions, found))
    })
}
