//! The networks inside the library.

use std::sync::OnceLock;

use super::Network;
use crate::{Detail, Error, ErrorKind, Result, Rules};

#[cfg(feature = "networks")]
static FILES: [(Rules, &[u8]); 3] = [
    (Rules::FINKEL, include_bytes!("../../networks/finkel.urnet")),
    (Rules::MASTERS, include_bytes!("../../networks/masters.urnet")),
    (Rules::BLITZ, include_bytes!("../../networks/blitz.urnet")),
];
#[cfg(not(feature = "networks"))]
static FILES: [(Rules, &[u8]); 0] = [];

impl Network {
    /// Whether there is an [embedded](Self::embedded) network for these rules.
    pub fn is_embedded(rules: Rules) -> bool {
        FILES.iter().any(|file| file.0 == rules)
    }

    /// The library's own network for finkel, masters or blitz. It gives win chances.
    ///
    /// For other rules the error has the details `rules`, and `why` as `no_network`.
    pub fn embedded(rules: Rules) -> Result<&'static Self> {
        static NETWORKS: [OnceLock<Network>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let index = FILES.iter().position(|file| file.0 == rules).ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, format!("there is no embedded network for {}", rules.short_form()))
                .with_detail("rules", rules)
                .with(Detail::Why("no_network"))
                .with_advice("play one of your own as network,file=PATH")
        })?;
        Ok(NETWORKS[index].get_or_init(|| Self::from_file(FILES[index].1.into()).expect("a sound embedded network")))
    }
}
