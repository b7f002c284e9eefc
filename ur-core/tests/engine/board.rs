use ur_core::{Board, ErrorKind, MoveFault, MoveName, Position, PositionFault, Roll, Rules, Side, Square};
use ur_testkit::{Sampler, plain_classic};

/// Pieces anywhere, also off their routes, and no more than seven a side that can move.
pub fn any_board(sampler: &mut Sampler) -> Board {
    let mut board = Board::new(sampler.below(3) as u8);
    for side in Side::ALL {
        (0..sampler.below(7)).for_each(|_| board.squares[sampler.below(Square::ALL.len())] = Some(side));
        board.home[side] = sampler.below(2) as u8;
    }
    Board { side: Side::ALL[sampler.below(2)], ..board }
}

#[test]
fn moves_are_those_found_by_trying_each_piece() {
    let mut sampler = Sampler::new(1);
    for _ in 0..20_000 {
        let (board, rules, roll) = (any_board(&mut sampler), sampler.rules(), Roll::ALL[sampler.below(5)]);
        let fast: Vec<_> = board.moves(roll, rules).map(|found| found.name()).collect();
        assert_eq!(fast, plain_classic::moves(&board, roll, rules), "{board}, roll {roll}, {rules}");
    }
}

#[test]
fn a_move_conserves_pieces_and_does_what_it_says() {
    let mut sampler = Sampler::new(2);
    for _ in 0..1_000 {
        let rules = sampler.rules();
        let (position, roll) = sampler.decision(rules);
        let (side, enemy) = (position.side(), position.side().other());
        for chosen in position.moves(roll) {
            let after = position.play(chosen).unwrap();
            assert_eq!(Position::from_board(&after.board(), rules).unwrap(), after);
            assert_eq!(after.hand(enemy) - position.hand(enemy), u8::from(chosen.captures()));
            assert_eq!(after.home(side) - position.home(side), u8::from(chosen.goes_home()));
            assert_eq!(chosen.to().square().is_some_and(Square::is_rosette), chosen.lands_on_rosette());
            assert_eq!(
                after.side() == side,
                chosen.lands_on_rosette() || chosen.captures() && rules.captures_grant_rolls()
            );
            assert!(chosen.to().square().is_none_or(|square| after.at(square) == Some(side)));
            assert!(chosen.from().square().is_none_or(|square| after.at(square).is_none()));
        }
    }
}

#[test]
fn text_forms_and_codes_round_trip() {
    let mut sampler = Sampler::new(3);
    for rules in Rules::all() {
        assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
        assert_eq!(rules.describe().to_uppercase().parse::<Rules>().unwrap(), rules);
        for position in sampler.game(rules) {
            assert_eq!(Position::parse(&position.to_string(), rules).unwrap(), position);
            assert_eq!(Position::from_code(position.code()).unwrap(), position);
            for chosen in position.moves(sampler.roll(rules)) {
                assert_eq!(chosen.to_string().to_uppercase().parse(), Ok(chosen.name()));
                assert_eq!(MoveName::from_loose_text(&chosen.display_form()), Ok(chosen.name()));
            }
        }
    }
}

#[test]
fn stored_position_codes_keep_their_meaning() {
    let position = Position::parse("2d1xx2/8/l3xx2 d 3 1 4 0", Rules::BLITZ).unwrap();
    let (light, dark) = (1 << 3 | 3 << 20 | 1 << 23, 1 << 1 | 4 << 20);
    assert_eq!(position.code(), light | dark << 26 | 1 << 52 | 141 << 53);
}

#[test]
fn a_changed_code_is_refused_or_is_that_positions_own() {
    let mut sampler = Sampler::new(4);
    for _ in 0..300 {
        let rules = sampler.rules();
        let code = sampler.position(rules).code();
        for changed in (0..200).map(|_| code ^ 1 << sampler.below(64) ^ 1 << sampler.below(64)) {
            if let Ok(position) = Position::from_code(changed) {
                assert_eq!(
                    Position::from_board_with_strays(&position.board(), position.rules()).unwrap().code(),
                    changed
                );
            }
        }
    }
}

#[test]
fn the_known_counts_hold() {
    let walks = |rules| [1, 2, 3, 4, 5].map(|depth| Board::new(7).walk(depth, rules));
    assert_eq!(walks(Rules::FINKEL), [5, 28, 192, 1492, 12469]);
    assert_eq!(walks(Rules::MASTERS), [4, 19, 116, 846, 6556]);
    assert_eq!(Rules::FINKEL.count_positions(), 275_827_872);
}

#[test]
fn chances_count_the_throws() {
    for (rules, roll) in Rules::all().flat_map(|rules| Roll::ALL.map(|roll| (rules, roll))) {
        let throws = (0..rules.throws()).filter(|bits| rules.roll_of(rules.throw(*bits)) == roll);
        assert_eq!(usize::from(rules.weight(roll)), throws.count());
    }
}

#[test]
fn malformed_text_reports_its_first_fault() {
    use PositionFault::*;
    let long = "4xx2/8/4xx2 l 7 0 7 0".repeat(3);
    for (text, fault) in [
        ("", Empty),
        ("4xx2/8 l 7 0 7 0", Rows),
        ("4xx2/8/4xx2/8 l 7 0 7 0", Rows),
        ("4xx2/7/4xx2 l 7 0 7 0", Width),
        ("4xx2/8/4xx3 l 7 0 7 0", Width),
        ("4xx2/4é3/4xx2 l 7 0 7 0", Letter),
        ("5x2/8/4xx2 l 7 0 7 0", Gap),
        ("3xxx2/8/4xx2 l 7 0 7 0", X),
        ("4xx2/8/4xx2 w 7 0 7 0", Side),
        ("4xx2/8/4xx2 l 8 0 7 0", Count),
        ("4xx2/8/4xx2 l 7 0 7", Field),
        (&long, Long),
    ] {
        assert_eq!(text.parse::<Board>(), Err(fault), "{text}");
    }
    let faults =
        ["", "a1", "a1-e1", "home-a1", "a1-hand"].map(|text| text.parse::<MoveName>().map_err(MoveFault::code));
    assert_eq!(faults, ["empty", "shape", "place", "from_home", "to_hand"].map(Err));
    for text in ["", "ur", "pieces=0", "dice=04", "finkel masters", "colour=red"] {
        assert_eq!(text.parse::<Rules>().unwrap_err().kind(), ErrorKind::BadRules, "{text}");
    }
}

#[test]
fn a_position_has_all_its_pieces_on_their_routes() {
    for (text, why) in [("4xx2/8/4xx2 l 6 0 7 0", "totals"), ("4xxl1/8/4xx2 l 6 0 7 0", "stray")] {
        assert_eq!(text.parse::<Position>().unwrap_err().detail("why"), Some(why));
    }
    assert!(Position::parse("4xxl1/8/4xx2 l 6 0 7 0", Rules::MASTERS).is_ok());
}

#[test]
fn an_overfull_board_lists_seven_moves() {
    let board: Board = "4xx2/1l1l1l1l/l1l1xxl1 l 7 0 7 0".parse().unwrap();
    assert_eq!(plain_classic::moves(&board, Roll::ALL[1], Rules::FINKEL).len(), 8);
    assert_eq!(board.moves(Roll::ALL[1], Rules::FINKEL).len(), 7);
}

#[test]
fn the_short_form_of_any_rules_reads_back() {
    Rules::all().for_each(|rules| assert_eq!(rules.short_form().parse::<Rules>().unwrap(), rules));
    assert_eq!("masters pieces=3".parse::<Rules>().unwrap().short_form(), "masters pieces=3");
}
