//! Expectimax against the published dataset and the program that made it.

use serde_json::Value;
use ur_core::{Job, Position, Roll, expectimax, machine::Simd};
use ur_testkit::reference;

/// Each legal move of a case in wire form, with its utility.
fn utilities(case: &Value, simd: Simd) -> Vec<(String, f32)> {
    let position: Position = case["position"].as_str().unwrap().parse().unwrap();
    let roll = Roll::ALL[case["roll"].as_u64().unwrap() as usize];
    let depth = case["depth"].as_u64().unwrap() as u8;
    let values = expectimax::utilities_with(simd, position, roll, depth, &Job::new()).unwrap();
    position.moves(roll).map(|legal| legal.to_string()).zip(values).collect()
}

fn bits(number: &Value) -> u32 {
    number.to_string().parse::<f32>().unwrap().to_bits()
}

#[test]
fn every_published_row_is_reproduced_bit_for_bit() {
    for case in reference::cases("expectimax/published.jsonl") {
        let found = utilities(&case, Simd::current());
        let (_, utility) = found.into_iter().find(|(name, _)| case["move"] == **name).unwrap();
        assert_eq!(utility.to_bits(), bits(&case["utility_f32"]), "{case}");
        let printed: f64 = utility.to_string().parse().unwrap();
        assert!((printed - case["utility"].as_f64().unwrap()).abs() <= 1e-6, "{case}");
    }
}

#[test]
fn every_generated_line_is_reproduced_bit_for_bit() {
    ur_testkit::skip_absent_vector_paths();
    for case in reference::cases("expectimax/generated.jsonl") {
        for simd in Simd::supported() {
            let found = utilities(&case, simd);
            assert_eq!(found.len(), case["moves"].as_object().unwrap().len(), "{case}");
            for (name, utility) in found {
                assert_eq!(utility.to_bits(), bits(&case["moves"][&name]), "{simd}, {name}: {case}");
            }
        }
    }
}
