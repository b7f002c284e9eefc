//! RoyalUr.net's JSON: reading, writing, and saying what is dropped.

use serde_json::{Value, json};
use ur_core::{Dice, Ending, ErrorKind, Game, PLY_CAP, Position, Refusal, Roll, Rules, Seed, Side};
use ur_testkit::{Sampler, reference};

/// On the long route g3 is step 12 for light and step 16 for dark.
fn sample() -> Value {
    json!({
        "notation_version": 2,
        "metadata": {},
        "settings": {
            "board_shape": "standard", "paths": "masters", "dice": "four_binary", "start_pieces": 2,
            "safe_rosettes": false, "rosettes_grant_rolls": true, "captures_grant_rolls": false,
        },
        "initial_state": {
            "type": "wait4roll", "turn": "D",
            "board": { "pieces": { "B6": 10, "C7": -16 } },
            "players": { "L": { "pieces": 1, "score": 0 }, "D": { "pieces": 1, "score": 0 } },
        },
        "states": [
            { "type": "roll", "turn": "D", "roll": { "value": 0 }, "moves": [] },
            { "type": "move", "turn": "L", "roll": { "value": 2 }, "move": { "src": 10, "dest": 12, "captured": -16 } },
            { "type": "move", "turn": "L", "roll": { "value": 3 }, "move": { "dest": 3 } },
            { "type": "wait4roll", "turn": "D" },
        ],
    })
}

fn with(pointer: &str, value: Value) -> Value {
    let mut document = sample();
    *document.pointer_mut(pointer).unwrap() = value;
    document
}

fn ending_in(closing: Value) -> Value {
    let mut states = sample()["states"].as_array().unwrap()[..3].to_vec();
    states.extend(closing.as_array().unwrap().clone());
    with("/states", states.into())
}

fn read(document: &Value) -> ur_core::Result<(Game, Vec<&'static str>)> {
    Game::from_bytes_with_dropped(document.to_string().as_bytes())
}

fn written(game: &Game) -> Value {
    serde_json::from_str(&game.to_json().unwrap()).unwrap()
}

#[test]
fn a_game_from_a_position_is_read_and_written_back() {
    let (game, dropped) = read(&sample()).unwrap();
    assert_eq!(game.position().to_string(), "4xxl1/8/1l2xx2 d 0 0 2 0");
    assert_eq!((game.ply(), dropped.len()), (3, 0));
    assert_eq!(written(&game), sample());
}

#[test]
fn version_one_reads_like_version_two() {
    let mut old = with("/notation_version", json!(1));
    let piece = |owner, index| json!({ "owner": owner, "index": index });
    old["settings"]["dice"] = json!("FourBinary");
    old["initial_state"]["board"]["pieces"]["C7"] = piece("D", 15);
    old["states"][1]["move"] = json!({ "src": piece("L", 9), "dest": piece("L", 11), "captured": piece("D", 15) });
    old["states"][2]["move"] = json!({ "src": null, "dest": piece("L", 2), "captured": null });
    assert_eq!(read(&old).unwrap(), read(&sample()).unwrap());
}

#[test]
fn files_as_people_save_them_read_alike() {
    let pretty = serde_json::to_string_pretty(&sample()).unwrap().replace('\n', "\r\n");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [
        format!("\u{feff}\r\n {pretty}\r\n\u{1a}").into_bytes(),
        utf16(&format!("\u{feff}{pretty}"), u16::to_le_bytes),
        utf16(&pretty, u16::to_be_bytes),
        format!("```json\n// Saturday's game\n{pretty}\n```\n").into_bytes(),
        with("/settings/start_pieces", json!(2.0)).to_string().into_bytes(),
        with("/states/1/type", json!(" Move ")).to_string().into_bytes(),
        with("/states/2/roll/value", json!(3.0)).to_string().into_bytes(),
        ending_in(json!([])).to_string().replace(",\"moves\":[]", "").replace("\"moves\":[],", "").into_bytes(),
    ] {
        assert_eq!(Game::from_bytes(&bytes).unwrap(), read(&sample()).unwrap().0);
    }
}

#[test]
fn a_record_may_be_fenced_and_commented_too_and_keeps_its_line_numbers() {
    let game = read(&sample()).unwrap().0;
    let pasted = format!("```\r\n # Saturday's game\r\n{}```", game.to_record());
    assert_eq!(Game::from_bytes(pasted.as_bytes()).unwrap(), game);
    assert_eq!(Game::from_bytes(pasted.replace("2. l", "7. l").as_bytes()).unwrap_err().detail("line"), Some("7"));
}

#[test]
fn random_games_come_back_from_json() {
    let mut sampler = Sampler::new(1);
    for round in 0..200 {
        let rules = sampler.rules();
        let start = if round % 2 == 0 { Position::start(rules) } else { sampler.position(rules) };
        let mut game = Game::from_position(start, Dice::Given(Vec::new())).unwrap();
        for _ in 0..sampler.below(500) {
            let mut moves = game.legal_moves();
            match moves.nth(sampler.below(moves.len().max(1))) {
                Some(chosen) => drop(game.play(chosen).unwrap()),
                None if game.is_over() => break,
                None => game.add_roll(sampler.roll(rules)).unwrap(),
            }
        }
        if round % 5 == 0 && !game.is_over() {
            game.resign(Side::ALL[round % 2]).unwrap();
        }
        if (rules.dice() == 4) != (rules.zero_rolls() == 0) {
            assert_eq!(game.to_json().unwrap_err().kind(), ErrorKind::Unsupported);
            continue;
        }
        let back = Game::from_bytes(game.to_json().unwrap().as_bytes()).unwrap();
        assert_eq!((back.to_record(), back.roll()), (game.to_record(), game.roll()));
    }
}

#[test]
fn a_draw_at_the_ply_cap_comes_back() {
    let zeros = vec![Roll::ALL[0].into(); PLY_CAP as usize];
    let game = Game::from_position(Position::start(Rules::FINKEL), Dice::Given(zeros)).unwrap();
    assert_eq!(game.dropped_by_json(), ["draw"]);
    assert_eq!(Game::from_bytes(game.to_json().unwrap().as_bytes()).unwrap(), game);
}

#[test]
fn a_roll_that_the_dice_cannot_give_is_not_written() {
    let game = Game::scripted(Position::start(Rules::MASTERS), vec![Roll::ALL[0].into()]).unwrap();
    assert_eq!(game.to_json().unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn each_conversion_says_what_it_drops() {
    let seeded = Game::new(Rules::FINKEL, Seed::new("seed").unwrap());
    assert_eq!(seeded.dropped_by_json(), ["seed", "dice faces", "opening throws"]);
    assert!(seeded.dropped_by_record().is_empty());
    let waiting = read(&written(&seeded)).unwrap().0;
    assert_eq!((waiting.dropped_by_record(), waiting.dropped_by_json()), (vec!["waiting roll"], vec![]));

    let mut annotated = with("/metadata", json!({ "StartTime": "2024-03-01Z" }));
    annotated["states"][1]["time"] = json!(12.5);
    assert_eq!(read(&annotated).unwrap().1, ["metadata", "times"]);
}

#[test]
fn leaving_is_resigning_and_an_interruption_leaves_the_game_unfinished() {
    let (game, dropped) = read(&ending_in(json!([
        { "type": "roll", "turn": "D", "roll": { "value": 1 } },
        { "type": "abandoned", "reason": "player_left", "player": "L" },
        { "type": "win", "winner": "D" },
    ])))
    .unwrap();
    assert_eq!(game.outcome().map(|outcome| (outcome.winner, outcome.how)), Some((Some(Side::Dark), Ending::Resign)));
    assert_eq!(dropped, ["abandonment", "waiting roll"]);

    let interrupted = ending_in(json!([{ "type": "abandoned", "reason": "external" }, { "type": "win" }]));
    assert_eq!(read(&interrupted).unwrap(), (read(&sample()).unwrap().0, vec!["abandonment"]));
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let win = json!({ "type": "win", "winner": "L" });
    let resigned = json!({ "type": "resigned", "player": "D" });
    for (document, message) in [
        (json!({ "a": 1 }), "this JSON is not a RoyalUr.net game: notation_version is missing"),
        (json!([sample()]), "this JSON is not a RoyalUr.net game: it is a list, not an object"),
        (with("/notation_version", json!(3)), "notation_version 3 is not supported; versions 1 and 2 are"),
        (with("/settings/paths", json!("skiriuk")), "rules with paths 'skiriuk' are not supported"),
        (with("/settings/dice", json!("three_binary_0eq4")), "states[0]: the game's dice cannot roll 0"),
        (with("/states", json!("x")), "states: invalid type: string \"x\", expected a sequence"),
        (with("/states/0/roll/value", json!(5)), "states[0]: roll.value is 5, not a whole number from 0 to 4"),
        (with("/states/0/roll/value", json!(1)), "states[0]: the turn is marked as lost, but there was a move"),
        (with("/states/1/turn", json!("D")), "states[1]: it was light's turn"),
        (with("/states/1/move/src", json!(-10)), "states[1]: move.src is -10, not a piece of light's"),
        (with("/states/1/move/captured", json!(-12)), "states[1]: move.captured is not what f2-g3 captures"),
        (with("/states/2/move/dest", json!(2)), "states[2]: hand-c1 with a roll of 3: a piece moves exactly as far"),
        (with("/initial_state/board/pieces/B6", json!(9)), "initial_state: board.pieces.'B6' is 9, not a piece on"),
        (with("/initial_state/players/L/score", json!(1)), "does not hold 2 pieces a side"),
        (ending_in(json!([win])), "states[3]: the result is not how the game ended"),
        (ending_in(json!([resigned, resigned])), "states[4]: the game was already over"),
        (ending_in(json!([resigned, win, win])), "states[5]: nothing may follow the end of the game"),
    ] {
        let error = read(&document).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let cut = Game::from_bytes(b"\n{\n\"states\": [").unwrap_err();
    assert_eq!((cut.kind(), cut.detail("line")), (ErrorKind::Refused(Refusal::BadRecord), Some("3")));
    assert!(Game::from_bytes(b"[Date \"2024\"]\n").unwrap_err().to_string().contains("RGN"));
}

#[test]
fn a_value_of_the_wrong_shape_is_named_by_its_keys_and_its_state() {
    for (pointer, value, message) in [
        ("/states/1/roll", json!(2), "states[1]: roll: invalid type: integer `2`, expected an object"),
        ("/states/1/roll", json!({}), "states[1]: roll: missing field `value`"),
        ("/states/1/roll/value", json!(0.5), "states[1]: roll.value: expected a whole number, not 0.5"),
        ("/states/1/turn", json!("white"), "states[1]: turn: expected L or D, not 'white'"),
        ("/states/1/move/src", json!("f2"), "states[1]: move.src: expected a step, negative for dark, or an owner"),
        ("/states/1/type", json!("\u{1b}".repeat(9999)), "states[1]: type: unknown variant `  "),
    ] {
        let error = read(&with(pointer, value)).unwrap_err();
        assert!(error.to_string().starts_with(message) && error.to_string().len() < 300, "{error}");
        assert_eq!(error.kind(), ErrorKind::Refused(Refusal::BadRecord));
        assert_eq!(Vec::from_iter(error.details()), [("why", "json"), ("state", "1"), ("ply", "1")]);
    }
}

#[test]
fn keys_that_a_state_does_not_use_are_ignored() {
    let mut document = sample();
    for key in ["winner", "player", "reason", "board", "moves"] {
        document["states"][1][key] = json!("anything");
    }
    assert_eq!(read(&document).unwrap(), read(&sample()).unwrap());
}

#[test]
fn the_stored_game_is_written_back_byte_for_byte() {
    let stored = include_str!("stored/two-pieces.v2.json");
    assert_eq!(Game::from_bytes(stored.as_bytes()).unwrap().to_json().unwrap(), stored);
}

#[test]
fn nesting_stops_at_64() {
    let nested = |depth| with("/metadata", (1..depth).fold(json!("\"[[{{"), |inner, _| json!([inner])));
    assert!(read(&nested(64)).is_ok());
    assert_eq!(read(&nested(65)).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Game::from_bytes(&[b'['; 100_000]).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn values_stop_before_they_fill_the_memory() {
    let padded = |count| with("/metadata", json!({ "text": ",".repeat(400_000), "list": vec![[0]; count] }));
    assert!(read(&padded(149_000)).is_ok());
    assert_eq!(read(&padded(150_000)).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn any_value_anywhere_is_refused_or_gives_a_game_that_can_be_saved() {
    fn pointers(value: &Value, at: String) -> Vec<String> {
        let keys: Vec<String> = match value {
            Value::Object(members) => members.keys().cloned().collect(),
            Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
            _ => Vec::new(),
        };
        let below =
            keys.iter().flat_map(|key| pointers(value.pointer(&format!("/{key}")).unwrap(), format!("{at}/{key}")));
        below.chain([at.clone()]).collect()
    }
    let odd = json!([null, true, 0, 1, -1, 17, 255, 1e300, -1e300, 0.5, "", "win", "L", "\n", [], {}]);
    for pointer in pointers(&sample(), String::new()) {
        for value in odd.as_array().unwrap() {
            match read(&with(&pointer, value.clone())) {
                Ok((game, _)) => assert_eq!(read(&written(&game)).unwrap().0, game),
                Err(error) => assert!(!error.to_string().contains('\n'), "{error}"),
            }
        }
    }
}

#[test]
fn royalur_java_samples_load_to_their_results_and_are_written_as_java_wrote_them() {
    for case in reference::cases("royalur-java/expected.jsonl") {
        let path = reference::path(&format!("royalur-java/{}", case["file"].as_str().unwrap())).unwrap();
        let game = Game::load(&path).unwrap();
        let position = game.position().with_side(game.position().winner().unwrap_or(game.position().side()));
        let moves = game.turns().iter().filter(|turn| turn.played.is_some()).count();
        let found = json!({
            "file": case["file"], "status": case["status"], "rules": game.rules().to_string(),
            "position": position.to_string(), "winner": game.outcome().and_then(|end| end.winner).map(Side::name),
            "pending_roll": game.roll().map(Roll::steps), "moves": moves, "lost_turns": game.turns().len() - moves,
        });
        assert_eq!(found, case);

        let mut theirs: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        if theirs["notation_version"] == 2 && case["status"] != "abandoned" {
            let untime = |state: &mut Value| drop(state.as_object_mut().unwrap().remove("time"));
            theirs["states"].as_array_mut().unwrap().iter_mut().for_each(untime);
            untime(&mut theirs["initial_state"]);
            theirs["metadata"] = json!({});
            assert_eq!(written(&game), theirs);
        }
    }
}
