//! Where a target's inputs come from: libFuzzer's corpus, files, or seeded changes to valid inputs.

use std::{env, fs, panic, path::Path};

use ur_testkit::Sampler;

use crate::files;

/// How many changed inputs each target gets in an ordinary test run.
const MUTANTS: usize = 1000;

/// Writes the valid inputs into the folder that `UR_FUZZ_CORPUS` names, if it is set.
pub fn start_corpus(valid: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let Some(corpus) = env::var_os("UR_FUZZ_CORPUS") else { return };
    for (number, input) in valid.into_iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), input).unwrap();
    }
}

/// The contents of the files that the program's arguments name.
pub fn read_arguments() -> Vec<Vec<u8>> {
    let paths: Vec<_> = env::args().skip(1).collect();
    assert!(!paths.is_empty(), "name the files to try, or use tests/fuzz/run to fuzz");
    paths.iter().map(|path| fs::read(path).unwrap_or_else(|cause| panic!("{path}: {cause}"))).collect()
}

/// Feeds every valid input, and then the same changed ones in every run. One that fails is saved.
pub fn replay(valid: impl IntoIterator<Item = impl AsRef<[u8]>>, feed: fn(&[u8])) {
    let valid: Vec<Vec<u8>> = valid.into_iter().map(|input| input.as_ref().to_vec()).collect();
    assert!(!valid.is_empty(), "a target needs valid inputs to start from");
    let mut sampler = Sampler::new(0);
    let mutants: Vec<_> = (0..MUTANTS).map(|_| mutant(&valid, &mut sampler)).collect();
    for input in valid.iter().chain(&mutants) {
        if panic::catch_unwind(|| feed(input)).is_err() {
            panic!("the input that failed is in {}", files::with_contents("finding", input).display());
        }
    }
}

/// One of the valid inputs, with one to three changes.
fn mutant(valid: &[Vec<u8>], sampler: &mut Sampler) -> Vec<u8> {
    let mut bytes = valid[sampler.below(valid.len())].clone();
    for _ in 0..=sampler.below(3) {
        if bytes.is_empty() {
            break;
        }
        let (at, other) = (sampler.below(bytes.len()), sampler.below(bytes.len()));
        match sampler.below(6) {
            0 => bytes[at] ^= 1 << sampler.below(8),
            1 => bytes[at] = sampler.below(256) as u8,
            2 => bytes[at] = bytes[other],
            3 => bytes.insert(at, bytes[other]),
            4 => _ = bytes.remove(at),
            _ => bytes.truncate(at),
        }
    }
    bytes
}
