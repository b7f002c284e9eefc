//! What people really save and enter is taken, or refused by its real cause.

use ur_core::{Dice, ErrorKind, Game, Position, Record, Refusal, Roll, Rules, Seed};

use crate::with_rolls;

const HEADER: &str = "[rules finkel]\n[first light]\n";
const ONE_TURN: &str = "[rules finkel]\n[first light]\n1. l 2: hand-c1\n";
const START: &str = "4xx2/8/4xx2 l 7 0 7 0";

fn refusal(text: &str) -> String {
    Game::from_bytes(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_comment_may_end_any_line_of_a_record() {
    let text =
        "[rules finkel] # ours\n[first light]#she won\n1. l 2: hand-c1  # the only move\n2. d 1: hand-d3 // x: y";
    assert_eq!(Game::from_bytes(text.as_bytes()).unwrap().position().to_string(), "3dxx2/8/2l1xx2 l 6 0 6 0");
}

#[test]
fn a_second_game_is_named_with_its_line_in_either_format() {
    let json = Game::from_bytes(ONE_TURN.as_bytes()).unwrap().to_json().unwrap();
    let (finished, spread) = (format!("{ONE_TURN}[result dark resign]\n"), json.replace(',', ",\n"));
    for first in [ONE_TURN, &finished, &json, &spread] {
        for second in [ONE_TURN, &json, &spread, &format!("\u{feff}{json}")] {
            let line = first.lines().count() + 2;
            let error = Game::from_bytes(format!("{first}\n{second}").as_bytes()).unwrap_err();
            assert_eq!(error.reason(), format!("a second game begins on line {line}"));
            assert_eq!(error.kind(), ErrorKind::Refused(Refusal::BadRecord));
            assert_eq!(error.detail("line"), Some(&*line.to_string()));
        }
    }
    assert!(refusal(&format!("[{json},{json}]")).contains("a list of games"));
    assert!(refusal("{\"a\": 1}\n{\"a\": 2}\n").contains("not a RoyalUr.net game"));
    assert!(refusal(&format!("{json}}}")).contains("malformed"));
}

#[test]
fn another_programs_game_is_refused_by_name() {
    for (text, name) in [
        ("X: 4 e\nX: 2 d\nO: 0 \nX: 1 e\n", "Joseph Heled's royalur"),
        ("# Saturday\r\nX is Ann, O is Bo\r\nO: 0\r\n", "Joseph Heled's royalur"),
        ("chess-record 1\nvariant standard\n", "a record of chess"),
    ] {
        let error = Game::from_bytes(text.as_bytes()).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.reason().contains(name), "{error}");
    }
}

#[test]
fn a_seed_that_is_too_long_is_told_the_limit() {
    let with_seed = |bytes| format!("{HEADER}[seed {}]\n", "61".repeat(bytes));
    assert!(Game::from_bytes(with_seed(Seed::LIMIT).as_bytes()).is_ok());
    let long = with_seed(Seed::LIMIT + 1);
    assert_eq!(refusal(&long), "line 3: a seed may be at most 64 KB");
    assert_eq!(long.parse::<Record>().unwrap_err().detail("why"), Some("long_seed"));
}

#[test]
fn a_line_of_a_record_is_refused_for_what_is_wrong_with_it() {
    for (line, reason) in [
        ("[seed hello]", "hexadecimal"),
        ("[event club night]", "no tag 'event'"),
        ("[result light]", "a result is light or dark with"),
        ("[opening two]", "an even number"),
        ("[first dark]", "the first tag is out of place"),
        ("[position 4xx2//4xx2 l 7 0 7 0]", "not eight squares wide"),
        ("1. l 5: hand-a2", "from 0 to 4, not '5'"),
        ("1. l 2: B4-B6", "the move is d2-f2"),
    ] {
        let message = refusal(&format!("{HEADER}{line}\n"));
        assert!(message.starts_with("line 3: ") && message.contains(reason), "{message}");
    }
    assert!(refusal("[rules pieces=9]\n").starts_with("line 1: pieces may not be '9'"));
}

#[test]
fn a_game_that_begins_won_is_not_written_as_json() {
    let game = with_rolls("4xx2/8/4xx2 d 0 7 7 0", Rules::FINKEL, &[]);
    assert_eq!(game.to_json().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Game::from_bytes(game.to_record().to_string().as_bytes()).unwrap(), game);
}

#[test]
fn a_move_in_the_datasets_names_keeps_its_code_and_gains_a_hint() {
    for (position, typed, code, meant) in [
        ("4xx2/l7/4xx2 l 6 0 7 0", "B1-B3", Refusal::NoPiece, Some("a2-c2")),
        (START, "B1-B3", Refusal::NoPiece, Some("a2-c2")),
        (START, "hand-A3", Refusal::WrongDistance, Some("hand-c1")),
        (START, "B4-B6", Refusal::BadMove, Some("d2-f2")),
        (START, "a2-c2", Refusal::NoPiece, None),
        (START, "hand-b1", Refusal::WrongDistance, None),
        (START, "d2-b5", Refusal::BadMove, None),
    ] {
        let error = with_rolls(position, Rules::FINKEL, &[2]).play_text(typed).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Refused(code), "{typed}");
        assert_eq!(error.advice().and_then(|advice| advice.rsplit(' ').next()), meant, "{typed}");
    }
}

#[test]
fn a_roll_that_the_dice_cannot_give_is_refused_where_it_is_entered() {
    for (rules, roll) in Rules::all().flat_map(|rules| Roll::ALL.map(|roll| (rules, roll))) {
        let (start, is_possible) = (Position::start(rules), rules.weight(roll) > 0);
        assert_eq!(Game::from_position(start, Dice::Given(vec![roll.into()])).is_ok(), is_possible);
        let mut game = Game::from_position(start, Dice::Given(Vec::new())).unwrap();
        assert_eq!(game.add_roll(roll).is_ok(), is_possible);
        assert_eq!(game.throws(), u64::from(is_possible));
    }
}

#[test]
fn a_stored_record_with_such_a_roll_still_opens() {
    assert_eq!(Game::from_bytes(b"[rules masters]\n[first light]\n1. l 0: -\n").unwrap().ply(), 1);
    assert_eq!(Game::from_bytes(b"[rules dice=3]\n[first light]\n1. l 4: hand-a1\n").unwrap().ply(), 1);
}

#[test]
fn a_compressed_game_is_refused_as_such() {
    for start in [&b"\x1f\x8b\x08\0"[..], b"PK\x03\x04"] {
        assert_eq!(Game::from_bytes(start).unwrap_err().reason(), "the file is compressed");
    }
}

#[test]
fn untidy_rules_and_positions_are_not_blamed_for_something_else() {
    assert!("pieces=3 masters".parse::<Rules>().unwrap_err().reason().contains("masters must come first"));
    for text in [format!("{START}\r\n"), format!(" {START}"), START.replace(' ', "\t"), START.to_uppercase()] {
        assert!(text.parse::<Position>().unwrap_err().reason().ends_with(&format!("should be '{START}'")));
    }
}
