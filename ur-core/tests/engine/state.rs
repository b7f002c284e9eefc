use serde_json::{Value, json};
use ur_core::{
    Dice, Game, Rules, Side,
    draw::{Picture, TextStyle},
};

use crate::{seed, with_rolls};

fn state(game: &Game) -> Value {
    serde_json::from_str(&game.state_json()).unwrap()
}

#[test]
fn the_state_has_the_board_the_legal_moves_and_what_just_happened() {
    let mut game = with_rolls("4xx2/2d5/l3xx2 l 6 0 6 0", Rules::FINKEL, &[1, 0, 2]);
    game.play_text("a1-a2").unwrap();
    let expected = json!({
        "rules": "finkel", "position": "4xx2/l1d5/4xx2 l 6 0 6 0", "ply": 2, "side": "light", "roll": 2, "faces": null,
        "squares": {"a2": "light", "c2": "dark"}, "hand": {"light": 6, "dark": 6}, "home": {"light": 0, "dark": 0},
        "legal": [
            {"move": "hand-c1", "from": "hand", "to": "c1", "captures": false, "rosette": false, "home": false,
             "effects": "enters the board"},
            {"move": "a2-c2", "from": "a2", "to": "c2", "captures": true, "rosette": false, "home": false,
             "effects": "captures"},
        ],
        "latest": [
            {"side": "light", "roll": 1, "move": "a1-a2", "text": "Light rolled 1 and played a1-a2."},
            {"side": "dark", "roll": 0, "move": null, "text": "Dark rolled 0 and lost the turn."},
        ],
        "result": null,
    });
    assert_eq!(state(&game), expected);
    assert!(Picture::of_game(&game).to_text(TextStyle::ASCII).contains("Light to move, roll 2"));

    game.resign(Side::Light).unwrap();
    let ended = state(&game);
    assert_eq!(ended["result"], json!({"winner": "dark", "how": "resign"}));
    assert_eq!([&ended["side"], &ended["roll"], &ended["legal"]], [&Value::Null, &Value::Null, &json!([])]);
    let picture = Picture::of_game(&game).to_text(TextStyle::ASCII);
    assert!(picture.contains("_O_") && picture.ends_with("Dark has won by resignation\n"), "{picture}");
}

#[test]
fn the_state_and_the_picture_owe_nothing_to_the_seed_but_the_rolls_so_far() {
    let mut game = Game::new(Rules::MASTERS, seed("a secret"));
    while let Some(last) = game.legal_moves().last() {
        let casts = game.turns().iter().map(|turn| turn.cast).chain(game.cast()).collect();
        let mut seedless = Game::from_position(game.start(), Dice::Given(casts)).unwrap();
        for played in game.turns().iter().filter_map(|turn| turn.played) {
            seedless.play(played).unwrap();
        }
        assert_eq!((game.state_json(), Picture::of_game(&game)), (seedless.state_json(), Picture::of_game(&seedless)));
        game.play(last).unwrap();
    }
    assert_eq!(state(&game)["result"]["how"], "home");
}
