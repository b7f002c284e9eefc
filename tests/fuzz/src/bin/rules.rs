//! The text of rule sets.
#![cfg_attr(feature = "libfuzzer", no_main)]

use ur_core::{ErrorKind, Position, Rules};

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match text.parse::<Rules>() {
        Ok(rules) => {
            for spelling in [rules.to_string(), rules.describe(), text.to_ascii_uppercase()] {
                assert_eq!(spelling.parse::<Rules>().unwrap(), rules);
            }
            assert_eq!(Rules::from_code(rules.code()), Some(rules));
            assert_eq!(rules.chances().map(|(_, weight)| weight).sum::<u8>(), rules.throws());
            assert!(Position::start(rules).board().holds(rules.pieces()));
        }
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::BadRules);
            assert!(!error.to_string().contains(char::is_control), "a message must be safe to print: {error:?}");
        }
    }
    if let Some(Ok(rules)) = text.split_once('=').map(|(field, value)| Rules::FINKEL.with_field(field, value)) {
        assert_eq!(text.parse::<Rules>().unwrap(), rules);
    }
}

fn samples() -> [String; 3] {
    ["finkel".into(), "Masters, pieces = 3".into(), Rules::BLITZ.describe()]
}
