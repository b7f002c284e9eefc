//! The network's arithmetic, inputs and file.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    collections::{HashMap, HashSet},
    fs,
};

use sha2::{Digest, Sha256};
use ur_core::{
    ErrorKind, Evaluator, Position, Rules, Scale,
    machine::Simd,
    network::{Encoding, Network},
};
use ur_testkit::{Sampler, plain_network, plain_solver};

/// Trained for `pieces=1` and saved in format 1.
const STORED: &[u8] = include_bytes!("stored/one-piece.v1.urnet");
const EMBEDDED: [Rules; 3] = [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ];

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn random_network(rules: Rules, scale: Scale, size: f32, sampler: &mut Sampler) -> (Network, Vec<f32>) {
    let weights = plain_network::random_weights(&Encoding::new(rules), size, sampler);
    (Network::from_weights(rules, scale, &weights).unwrap(), weights)
}

fn assert_all_paths_agree(network: &Network, positions: &[Position]) {
    let bits = |simd| {
        let mut values = vec![f32::NAN; positions.len()];
        network.evaluate_with(simd, positions, &mut values).unwrap();
        assert!(values.iter().all(|value| (0.0..=1.0).contains(value)));
        values.into_iter().map(f32::to_bits).collect::<Vec<_>>()
    };
    ur_testkit::skip_absent_vector_paths();
    Simd::supported().for_each(|simd| assert_eq!(bits(simd), bits(Simd::Portable), "{network:?}, {simd}"));
}

#[test]
fn integers_follow_the_plain_forward_pass() {
    let mut sampler = Sampler::new(1);
    for _ in 0..8 {
        let rules = sampler.rules();
        let (encoding, (network, weights)) =
            (Encoding::new(rules), random_network(rules, Scale::WinChance, 0.3, &mut sampler));
        for position in (0..25).map(|_| sampler.position(rules)) {
            let (found, plain) =
                (network.value(position).unwrap(), plain_network::chance(&encoding, &weights, position));
            assert!((found - plain).abs() < 0.01, "{position:?}: {found}, not {plain}");
            assert_eq!(network.value(position.mirrored()).unwrap(), found);
        }
    }
}

#[test]
fn every_vector_path_gives_the_same_bits_even_when_sums_saturate() {
    let mut sampler = Sampler::new(2);
    for size in [0.0, 0.05, 0.3, 2.0, 20.0, 1e9] {
        let rules = sampler.rules();
        assert_all_paths_agree(&random_network(rules, Scale::WinChance, size, &mut sampler).0, &sampler.game(rules));
    }
    for rules in EMBEDDED {
        assert_all_paths_agree(Network::embedded(rules).unwrap(), &sampler.game(rules));
    }
}

/// The digest is that of release 0.1.0.
#[test]
fn every_vector_path_keeps_the_released_bits() {
    ur_testkit::skip_absent_vector_paths();
    for simd in Simd::supported() {
        let (mut sampler, mut digest) = (Sampler::new(5), Sha256::new());
        let random =
            [0.05, 0.3, 20.0].map(|size| random_network(Rules::MASTERS, Scale::WinChance, size, &mut sampler).0);
        for network in EMBEDDED.map(|rules| Network::embedded(rules).unwrap()).into_iter().chain(&random) {
            let positions = sampler.game(network.rules());
            let mut values = vec![f32::NAN; positions.len()];
            network.evaluate_with(simd, &positions, &mut values).unwrap();
            values.iter().for_each(|value| digest.update(value.to_le_bytes()));
        }
        assert_eq!(u64::from_le_bytes(digest.finalize().as_chunks().0[0]), 0xA9BF_11B6_EF45_6660, "{simd}");
    }
}

#[test]
fn a_value_does_not_depend_on_its_batch() {
    let (network, mut sampler) = (Network::embedded(Rules::FINKEL).unwrap(), Sampler::new(6));
    // A game has long runs of one bucket, and positions drawn at random mix them all.
    let mut positions = sampler.game(Rules::FINKEL);
    positions.extend((0..150).map(|_| sampler.position(Rules::FINKEL)));
    let alone: Vec<_> = positions.iter().map(|&position| network.value(position).unwrap()).collect();
    for simd in Simd::supported() {
        for size in [1, 3, 4, 31, 32, 129, positions.len()] {
            let mut values = vec![f32::NAN; positions.len()];
            for (positions, values) in positions.chunks(size).zip(values.chunks_mut(size)) {
                network.evaluate_with(simd, positions, values).unwrap();
            }
            assert_eq!(values, alone, "{simd}, in batches of {size}");
        }
    }
}

#[test]
fn the_rows_tell_all_positions_apart_and_each_is_used() {
    for rules in ["pieces=2", "masters pieces=2"].map(rules) {
        let (encoding, mut seen) = (Encoding::new(rules), HashMap::new());
        for (position, _) in plain_solver::solve(rules).into_iter().filter(|(position, _)| !position.is_won()) {
            let other = seen.insert(encoding.features(position).unwrap().rows, position);
            assert!(other.is_none_or(|other| other == position.mirrored()), "{position:?} looks like {other:?}");
        }
        assert_eq!(seen.keys().flatten().collect::<HashSet<_>>().len(), encoding.rows());
        assert_eq!(encoding.traits().count(), encoding.rows() * encoding.trait_count());
    }
}

#[test]
fn values_stay_on_their_scale_and_a_finished_game_is_exact() {
    let (rules, mut sampler) = (rules("pieces=2"), Sampler::new(3));
    let (chances, weights) = random_network(rules, Scale::WinChance, 0.3, &mut sampler);
    let saved = Network::from_weights(rules, Scale::ZeroSum { win: 32.0 }, &weights).unwrap();
    let utilities = Network::from_bytes(saved.as_bytes()).unwrap();
    assert_eq!(utilities.scale(rules).unwrap(), Scale::ZeroSum { win: 32.0 });
    let position = sampler.position(rules);
    assert!((utilities.value(position).unwrap() - 64.0 * (chances.value(position).unwrap() - 0.5)).abs() < 1e-4);
    let lost = Position::parse("4xx2/8/4xx2 d 0 2 2 0", rules).unwrap();
    assert_eq!([lost, lost.passed()].map(|at| chances.value(at).unwrap()), [0.0, 1.0]);
    assert_eq!([lost, lost.passed()].map(|at| utilities.value(at).unwrap()), [-32.0, 32.0]);
    assert_eq!(Encoding::new(rules).features(lost).unwrap_err().kind(), ErrorKind::BadPosition);
}

#[test]
fn bad_arguments_are_refused() {
    let network = Network::from_bytes(STORED).unwrap();
    let error = network.value(Position::start(Rules::BLITZ)).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.to_string().ends_with("pieces=1, not blitz"));
    assert!(network.evaluate(&[Position::start(network.rules())], &mut []).is_err());
    let mut weights = vec![0.0; Encoding::new(network.rules()).weight_count()];
    let make =
        |scale, weights: &[f32]| Network::from_weights(network.rules(), scale, weights).map_err(|e| e.kind()).err();
    assert_eq!(make(Scale::WinChance, &weights), None);
    assert_eq!(make(Scale::WinChance, &weights[1..]), Some(ErrorKind::BadArgument));
    assert_eq!(make(Scale::ZeroSum { win: -1.0 }, &weights), Some(ErrorKind::BadArgument));
    weights[7] = f32::NAN;
    assert_eq!(make(Scale::WinChance, &weights), Some(ErrorKind::BadArgument));
}

#[test]
fn the_stored_file_still_knows_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one é.urnet");
    Network::from_bytes(STORED).unwrap().save(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), STORED);
    let network = Network::open(&path).unwrap();
    assert_eq!(network.rules(), rules("pieces=1"));
    for (position, truth) in plain_solver::solve(network.rules()) {
        assert!((f64::from(network.value(position).unwrap()) - truth).abs() < 0.02, "{position:?}");
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let refusal = |bytes: &[u8]| {
        let error = Network::from_bytes(bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadFile);
        error.to_string()
    };
    for at in (0..32).chain((32..STORED.len()).step_by(997)).chain([STORED.len() - 1]) {
        assert!(refusal(&STORED[..at]).contains("truncated"));
        let mut flipped = STORED.to_vec();
        flipped[at] ^= 1 << (at % 8);
        refusal(&flipped);
    }
    assert!(refusal(&[STORED, &[0; 2 << 20]].concat()).contains("damaged"));
    assert_eq!(refusal(b"URTABLE\0 and so on, for a long while"), "this is not a network file");
    let resealed = |at: usize, field: [u8; 4]| {
        let body = [&STORED[..at], &field, &STORED[at + 4..STORED.len() - 4]].concat();
        refusal(&[&body[..], &crc32fast::hash(&body).to_le_bytes()].concat())
    };
    assert!(resealed(8, 2u32.to_le_bytes()).contains("version 2"));
    assert!(resealed(STORED.len() - 8, f32::NAN.to_le_bytes()).contains("NaN"));
    assert_eq!(Network::open("no such.urnet").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn only_the_named_rule_sets_have_a_network_and_it_is_small() {
    for rules in Rules::all() {
        match Network::embedded(rules) {
            Ok(network) => assert!(EMBEDDED.contains(&rules) && network.as_bytes().len() <= 512_000),
            Err(error) => {
                assert!(!EMBEDDED.contains(&rules) && error.kind() == ErrorKind::Unsupported);
                assert_eq!(error.detail("why"), Some("no_network"));
            }
        }
    }
}

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: `GlobalAlloc` requires a layout of nonzero size, which is all that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `alloc` with this layout, and so from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn evaluating_allocates_nothing() {
    let (network, positions) = (Network::embedded(Rules::FINKEL).unwrap(), Sampler::new(4).game(Rules::FINKEL));
    let mut values = vec![0.0; positions.len()];
    network.value(positions[0]).unwrap();
    let before = ALLOCATIONS.get();
    network.evaluate(&positions, &mut values).unwrap();
    assert!(before > 0 && ALLOCATIONS.get() == before);
}
