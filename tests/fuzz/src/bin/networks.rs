//! Network files. They are too long to mutate whole, so an input is also read as edits to a valid one.
#![cfg_attr(feature = "libfuzzer", no_main)]

use std::sync::Arc;

use ur_core::{Evaluator, Player, Roll, Rules, machine::Simd, network::Network};
use ur_fuzz::{checks, seeds};
use ur_testkit::Sampler;

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    assert!(Network::from_bytes(bytes).ok().is_none_or(|network| network.as_bytes() == bytes));
    let Some((&choice, edits)) = bytes.split_first() else { return };
    // The large network, which has many buckets, is ten times as slow to read.
    let mut file =
        if choice == 0xff { Network::embedded(Rules::BLITZ).unwrap().as_bytes() } else { seeds::NETWORK }.to_vec();
    edits.as_chunks().0.iter().for_each(|edit| apply(*edit, &mut file));
    if let Some((body, checksum)) = file.split_last_chunk_mut().filter(|_| choice != 1) {
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
    if let Ok(network) = Network::from_bytes(&file) {
        assert_eq!(network.as_bytes(), file);
        evaluates(network);
    }
}

fn samples() -> [&'static [u8]; 3] {
    [&seeds::NETWORK[..64], &[0; 10], &[0xff, 16, 0, 0, 0, 0, 0, 0, 0xc8, 0x42]]
}

/// An edit is a place, a number of repeats, and four bytes to write there; the most repeats cut the file instead.
fn apply([low, middle, high, few, many, word @ ..]: [u8; 9], file: &mut Vec<u8>) {
    let at = u32::from_le_bytes([low, middle, high, 0]) as usize % (file.len() + 1);
    match u16::from_le_bytes([few, many]) {
        u16::MAX => file.truncate(at),
        repeats => {
            let run = word.repeat(usize::from(repeats % 1024) + 1);
            file.splice(at..file.len().min(at + run.len()), run);
        }
    }
}

/// Whatever the weights, values lie between a loss and a win, and every vector path gives the same bits.
fn evaluates(network: Network) {
    let scale = network.scale(network.rules()).unwrap();
    let game = Sampler::new(0).game(network.rules());
    let positions: Vec<_> = game.iter().copied().step_by(game.len().div_ceil(4)).collect();
    let values = |simd| {
        let mut values = vec![0.0; positions.len()];
        network.evaluate_with(simd, &positions, &mut values).unwrap();
        values
    };
    let found: Vec<_> = Simd::supported().map(values).collect();
    assert!(found.iter().all(|values| *values == found[0]));
    assert!(found[0].iter().all(|value| (scale.for_opponent(scale.win())..=scale.win()).contains(value)));
    checks::ranks_legal_moves(&Player::with_evaluator(Arc::new(network), 1).unwrap(), positions[0], Roll::ALL[2]);
}
