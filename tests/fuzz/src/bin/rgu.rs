//! RoyalUr.net's `.rgu` tables. A header length of 0 is repaired, so that the header's text can grow and shrink.
#![cfg_attr(feature = "libfuzzer", no_main)]

use std::{fs, ops::Range};

use ur_core::solver::Table;
use ur_fuzz::{checks, files, seeds};

const HEADER_LENGTH: Range<usize> = 4..8;

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    if bytes.get(HEADER_LENGTH) == Some(&[0; 4]) {
        // The number of maps follows the header, and begins with a zero.
        let length = bytes[HEADER_LENGTH.end..].iter().take_while(|byte| **byte != 0).count();
        bytes[HEADER_LENGTH].copy_from_slice(&(length as u32).to_be_bytes());
    }
    let Ok(table) = Table::open(files::with_contents("table", &bytes)) else { return };
    checks::table_answers(&table);
    let verdict = table.verify(&checks::job());
    assert!(verdict.err().is_none_or(|error| !error.to_string().contains("checksum")));
}

fn samples() -> Vec<Vec<u8>> {
    let path = files::vacant("solved");
    let table = Table::solve("masters pieces=1".parse().unwrap(), &checks::job()).unwrap();
    table.save_rgu(&path, &checks::job()).unwrap();
    let single = with_values("f32", |percent| (percent as f32).to_be_bytes());
    let mut samples = vec![seeds::RGU.to_vec(), fs::read(path).unwrap(), single, with_values("f64", f64::to_be_bytes)];
    samples.iter_mut().for_each(|sample| sample[HEADER_LENGTH].fill(0));
    samples
}

/// The stored sample with another type of value, which only other programs write.
fn with_values<const SIZE: usize>(kind: &str, encode: fn(f64) -> [u8; SIZE]) -> Vec<u8> {
    let count = Table::open(files::with_contents("stored", seeds::RGU)).unwrap().positions() as usize;
    let (front, values) = seeds::RGU.split_at(seeds::RGU.len() - 2 * count);
    let name = b"percent16";
    let at = front.windows(name.len()).position(|window| window == name).unwrap();
    let mut file = [&front[..at], kind.as_bytes(), &front[at + name.len()..]].concat();
    file.extend(values.as_chunks().0.iter().flat_map(|value| encode(f64::from(u16::from_be_bytes(*value)) / 655.35)));
    file
}
