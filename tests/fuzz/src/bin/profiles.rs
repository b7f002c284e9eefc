//! What is kept about a player.
#![cfg_attr(feature = "libfuzzer", no_main)]

use ur_core::coach::Profile;

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    if let Ok(profile) = Profile::from_bytes(bytes) {
        assert_eq!(Profile::from_bytes(profile.to_json().as_bytes()).unwrap(), profile);
        assert!(profile.waiting().iter().all(|decision| decision.moves().len() > 1));
    }
}

fn samples() -> [&'static str; 1] {
    [include_str!("../../../../ur-core/tests/stored/profile.v1.json")]
}
