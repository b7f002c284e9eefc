//! Table files. The checksums are repaired, unless the last byte of the rules in words is odd.
#![cfg_attr(feature = "libfuzzer", no_main)]

use std::fs;

use ur_core::solver::Table;
use ur_fuzz::{checks, files, seeds};

const VALUES_CHECKSUM_AT: usize = 32;
const HEADER_CHECKSUM_AT: usize = 124;
const HEADER_SIZE: usize = 128;

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    repair_checksums(&mut bytes);
    let path = files::with_contents("table", &bytes);
    let Ok(table) = Table::open(&path) else { return };
    assert!(Table::open_for(&path, table.rules()).is_ok());
    checks::table_answers(&table);
    // Verifying more pieces would take most of the time.
    if table.rules().pieces() == 1 {
        assert!(table.verify(&checks::job()).ok().is_none_or(|residual| residual <= 2e-5));
    }
}

fn repair_checksums(file: &mut [u8]) {
    let Some((header, values)) = file.split_at_mut_checked(HEADER_SIZE) else { return };
    if header[HEADER_CHECKSUM_AT - 1] % 2 == 0 {
        header[VALUES_CHECKSUM_AT..][..4].copy_from_slice(&crc32fast::hash(values).to_le_bytes());
        let (fields, checksum) = header.split_at_mut(HEADER_CHECKSUM_AT);
        checksum.copy_from_slice(&crc32fast::hash(fields).to_le_bytes());
    }
}

/// One piece a side keeps a file small enough for mutations to find its header.
fn samples() -> impl Iterator<Item = Vec<u8>> {
    let solved = ["pieces=1", "masters pieces=1", "blitz pieces=1"].map(|rules| {
        let path = files::vacant("solved");
        Table::solve(rules.parse().unwrap(), &checks::job()).unwrap().save(&path).unwrap();
        fs::read(path).unwrap()
    });
    solved.into_iter().chain([seeds::TABLE.to_vec()])
}
