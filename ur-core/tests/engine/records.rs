use ur_core::{ErrorKind, Game, GameFormat, PLY_CAP, Record, Rules, Side};
use ur_testkit::Sampler;

use crate::{any_game, with_rolls};

const SEEDED: &str = "[rules finkel]\n[first dark]\n[seed 726f79616c75722070696e6e6564206f6e65]\n[opening 2]\n\
                      1. d 1 0010: hand-d3\n2. l 2 1010: hand-c1\n[result light resign]\n";

#[test]
fn every_game_survives_its_record() {
    let mut sampler = Sampler::new(1);
    for _ in 0..600 {
        let game = any_game(&mut sampler);
        let text = game.to_record().to_string();
        let record: Record = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(record.to_string(), text);
        assert_eq!(record, game.to_record());
        for replayed in [record.replay().unwrap(), Game::from_bytes(text.as_bytes()).unwrap()] {
            assert_eq!(
                (replayed.turns(), replayed.position(), replayed.outcome()),
                (game.turns(), game.position(), game.outcome())
            );
        }
    }
}

#[test]
fn whatever_the_strict_reader_takes_it_writes_back() {
    let mut sampler = Sampler::new(2);
    for _ in 0..150 {
        let text = any_game(&mut sampler).to_record().to_string();
        for _ in 0..40 {
            let (mut damaged, at) = (text.clone(), sampler.below(text.len().min(220)));
            let insertion = ["", "0", "1", " ", "d", "A", "\n", "]", "é"][sampler.below(9)];
            damaged.replace_range(at..at + sampler.below(2), insertion);
            let tolerant = Game::from_bytes(damaged.as_bytes());
            if let Ok(record) = damaged.parse::<Record>() {
                assert_eq!(record.to_string(), damaged);
                assert_eq!(record.replay().ok(), tolerant.ok());
            }
        }
    }
}

#[test]
fn a_fault_is_named_with_its_line_or_ply() {
    for (old, new, why, place) in [
        ("finkel", "Finkel", "rules", ("line", "1")),
        ("[first dark]\n", "", "first", ("line", "2")),
        ("[seed", "[position 4xx2/8/4xx2 l 6 0 7 0]\n[seed", "position", ("line", "3")),
        ("opening 2", "opening 3", "opening", ("line", "4")),
        ("opening 2", "opening 20000000000000000000000", "opening", ("line", "4")),
        ("1. d", "1 d", "turn", ("line", "5")),
        ("2. l", "3. l", "number", ("line", "6")),
        ("2. l", "2. d", "side", ("line", "6")),
        ("1 0010", "1 0001", "faces", ("line", "5")),
        ("1 0010", "2", "roll", ("line", "5")),
        ("hand-c1", "hand-C1", "move", ("line", "6")),
        ("light resign", "draw home", "result", ("line", "7")),
        ("resign]\n", "resign]\n\n", "after_result", ("line", "8")),
        ("resign]\n", "resign]", "no_newline", ("line", "0")),
        ("hand-c1", "-", "forfeit", ("ply", "1")),
        ("light resign", "light home", "result", ("ply", "2")),
    ] {
        let error = SEEDED.replace(old, new).parse::<Record>().and_then(|record| record.replay()).unwrap_err();
        assert_eq!((error.detail("why"), error.detail(place.0)), (Some(why), Some(place.1)), "{new}");
    }
}

#[test]
fn in_blitz_only_a_capture_lets_a_side_repeat() {
    let mut game = with_rolls("4xx2/ld6/4xx2 l 4 0 4 0", Rules::BLITZ, &[1, 0]);
    game.play_text("a2-b2").unwrap();
    let text = game.to_record().to_string();
    assert_eq!(text, "[rules blitz]\n[first light]\n[position 4xx2/ld6/4xx2 l 4 0 4 0]\n1. l 1: a2-b2\n2. l 0: -\n");
    let without_capture: Record = text.replace("1: a2-b2", "2: a2-c2").parse().unwrap();
    assert_eq!(without_capture.replay().unwrap_err().detail("why"), Some("side"));
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let clean = SEEDED.parse::<Record>().unwrap().replay().unwrap();
    let utf16 = |text: String, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>();
    let texts = [
        SEEDED.replace('\n', "\r\n"),
        SEEDED.replace('\n', "\r"),
        SEEDED.replace('\n', " \n\n\t"),
        SEEDED.replace(' ', " \u{a0}"),
        SEEDED.to_uppercase(),
        SEEDED.trim_end().to_owned(),
        SEEDED.replace("hand-c1", "2: hand-c1"),
        format!("\u{feff}{SEEDED}"),
    ];
    let wide = [utf16(format!("\u{feff}{SEEDED}"), u16::to_le_bytes), utf16(SEEDED.into(), u16::to_be_bytes)];
    for bytes in texts.map(String::into_bytes).into_iter().chain(wide) {
        assert_eq!(Game::from_bytes(&bytes).unwrap(), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn the_tolerant_reader_names_the_files_own_line_and_keeps_the_limits() {
    let spaced = SEEDED.replace('\n', "\r\n\r\n").replace("hand-c1", "hand-b1");
    let error = Game::from_bytes(spaced.as_bytes()).unwrap_err();
    assert_eq!((error.detail("line"), error.detail("ply")), (Some("11"), Some("1")));
    for length in [(1 << 20) + 1, Record::LIMIT + 1] {
        assert_eq!(Game::from_bytes(&vec![b'a'; length]).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn the_tolerant_reader_stops_after_more_lines_than_any_game_has() {
    let lost_turn = |number: u64| format!("{number}. {} 0: -\n", ["d", "l"][number as usize % 2]);
    let longest = "[rules finkel]\n[first light]\n".to_owned() + &String::from_iter((1..=PLY_CAP).map(lost_turn));
    assert!(Game::from_bytes((longest.clone() + "[result draw ply_cap]").as_bytes()).unwrap().is_over());
    let endless = longest + &String::from_iter((PLY_CAP + 1..PLY_CAP + 10).map(lost_turn)) + &"a".repeat(2 << 20);
    let error = Game::from_bytes(endless.as_bytes()).unwrap_err();
    assert_eq!((error.detail("why"), error.detail("line")), (Some("over"), Some("15003")));
}

#[test]
fn the_stored_record_and_json_game_still_open() {
    let record = include_str!("../stored/two-pieces.ur");
    let game = Game::from_bytes(record.as_bytes()).unwrap();
    assert_eq!(game.to_record().to_string(), record);
    let from_json = Game::from_bytes(include_bytes!("../stored/two-pieces.v2.json")).unwrap();
    assert!(game.is_over());
    assert_eq!((from_json.position(), from_json.ply()), (game.position(), game.ply()));
}

#[test]
fn a_game_is_saved_in_the_format_that_its_name_implies_only_when_asked() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::from_bytes(SEEDED.as_bytes()).unwrap());
    let json = game.to_json().unwrap();
    for (name, text) in
        [("a.json", &*json), ("a.JSON", &json), (".json", &json), ("json", SEEDED), ("a.json.ur", SEEDED)]
    {
        let path = folder.path().join(name);
        game.save_as(&path, GameFormat::of_path(&path)).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text, "{name}");
        game.save(&path).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), SEEDED, "{name}");
    }
}

#[test]
fn the_first_side_overrides_that_of_the_position() {
    let text = "[rules finkel]\n[first dark]\n[position 4xx2/8/4xx2 l 7 0 7 0]\n1. d 1: hand-d3\n";
    let record: Record = text.parse().unwrap();
    assert_eq!((record.to_string().as_str(), record.replay().unwrap().start().side()), (text, Side::Dark));
}
