//! Records, through the strict reader and the reader for files.
#![cfg_attr(feature = "libfuzzer", no_main)]

use ur_core::{Game, Record};
use ur_fuzz::{checks, seeds};

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    let tolerant = Game::from_bytes(bytes);
    if let Some(record) = str::from_utf8(bytes).ok().and_then(|text| text.parse::<Record>().ok()) {
        assert_eq!(record.to_string().as_bytes(), bytes);
        let strict = record.replay();
        assert_eq!(strict.as_ref().map_err(|error| error.kind()), tolerant.as_ref().map_err(|error| error.kind()));
    }
    if let Ok(game) = tolerant {
        checks::game_survives_saving(&game);
    }
}

fn samples() -> Vec<Vec<u8>> {
    let mut texts: Vec<_> = seeds::games().iter().map(|game| game.to_record().to_string()).collect();
    let untidy = format!("\u{feff}```\n# A game\n{}```", texts[0].to_uppercase().replace('\n', " \r\n"));
    let wide = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.extend([untidy, include_str!("../../../browser/game.ur").into()]);
    texts.into_iter().map(String::into_bytes).chain([wide]).collect()
}
