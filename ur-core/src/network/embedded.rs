//! The networks inside the library.

use std::sync::OnceLock;

use super::Network;
use crate::{Error, ErrorKind, Result, Rules};

static FILES: [(Rules, &[u8]); 3] = [
    (Rules::FINKEL, include_bytes!("../../networks/finkel.urnet")),
    (Rules::MASTERS, include_bytes!("../../networks/masters.urnet")),
    (Rules::BLITZ, include_bytes!("../../networks/blitz.urnet")),
];

impl Network {
    /// The library's own network for finkel, masters or blitz. It gives win chances.
    pub fn embedded(rules: Rules) -> Result<&'static Self> {
        static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];
        let index = FILES.iter().position(|file| file.0 == rules).ok_or_else(|| {
            let short = rules.short_form();
            let message = format!(
                "there is no embedded network for {short}; train one with `python -m game_royalur.training \
                 --rules \"{short}\" --out my.urnet` and play it as network,file=my.urnet"
            );
            Error::new(ErrorKind::Unsupported, message).with_detail("rules", rules)
        })?;
        Ok(NETWORKS[index].get_or_init(|| Self::from_file(FILES[index].1.into()).expect("a sound embedded network")))
    }
}
