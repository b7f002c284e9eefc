//! The order of moves with equal utilities.

use crate::{Move, Side};

/// Among moves of equal utility, the one with the larger key ranks first, as in the published dataset.
pub(crate) fn tie_order(chosen: Move) -> impl Ord + Copy {
    let hand = (4, if chosen.side() == Side::Light { 0 } else { 2 });
    let (file, row) = chosen.from().square().map_or(hand, |square| (square.file(), square.row()));
    (row + 4 * (file % 4), chosen.from_step())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use ur_testkit::reference;

    use super::*;
    use crate::{Job, Position, Roll, expectimax::utilities};

    /// The moves in wire form, best first.
    fn ranked(position: &str, roll: u64, depth: u64) -> Vec<String> {
        let (position, roll) = (position.parse::<Position>().unwrap(), Roll::ALL[roll as usize]);
        let values = utilities(position, roll, depth as u8, &Job::new()).unwrap();
        let mut moves: Vec<_> = position.moves(roll).zip(values).collect();
        moves.sort_by(|a, b| (b.1, tie_order(b.0)).partial_cmp(&(a.1, tie_order(a.0))).unwrap());
        moves.iter().map(|(legal, _)| legal.to_string()).collect()
    }

    fn ranked_case(case: &Value) -> Vec<String> {
        ranked(case["position"].as_str().unwrap(), case["roll"].as_u64().unwrap(), case["depth"].as_u64().unwrap())
    }

    #[test]
    fn ties_go_by_file_and_row_and_then_by_the_later_step() {
        assert_eq!(
            ranked("4xx2/l1l1l1l1/2l1xx2 l 2 0 7 0", 1, 1),
            ["g2-h2", "c2-d2", "c1-b1", "e2-f2", "a2-b2", "hand-d1"]
        );
        assert_eq!(
            ranked("2d1xx2/d1d1d1d1/4xx2 d 7 0 2 0", 1, 1),
            ["c3-b3", "g2-h2", "c2-d2", "hand-d3", "e2-f2", "a2-b2"]
        );
    }

    #[test]
    fn published_ranks_are_reproduced() {
        for case in reference::cases("expectimax/published.jsonl") {
            if let Some(rank) = case["raw"]["rank"].as_u64() {
                assert_eq!(case["move"], ranked_case(&case)[rank as usize - 1], "{case}");
            }
        }
    }

    #[test]
    fn generated_lines_are_in_rank_order() {
        let Some(path) = reference::path("expectimax/generated.jsonl") else { return };
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let moves = ranked_case(&serde_json::from_str(line).unwrap());
            assert!(moves.iter().map(|name| line.find(name).unwrap()).is_sorted(), "{moves:?}: {line}");
        }
    }
}
