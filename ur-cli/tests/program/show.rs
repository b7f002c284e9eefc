use serde_json::json;

use crate::support::{Home, START, assert_has};

const GAME: &str = "[rules finkel]\n[first light]\n1. l 4: hand-a1\n2. l 0: -\n3. d 2: hand-c3\n[result dark resign]\n";

#[test]
fn a_game_is_shown_at_its_end_or_at_any_ply() {
    let home = Home::new();
    home.write("a game.ur", GAME);
    let end = json!({
        "position": "2d1xx2/8/l3xx2 l 6 0 6 0", "plies": 3, "winner": "dark", "how": "resign",
        "rules": "finkel", "side": null, "roll": null,
    });
    assert_eq!(home.run("show 'a game.ur' --json").object(), end);
    assert_eq!(home.feed("show - --json", GAME.replace('\n', "\r\n")).object(), end);
    assert_has(&home.run("show 'a game.ur'").text(), &["Dark won: light resigned after 3 plies", "_@_"]);
    assert_has(&home.run("show 'a game.ur' --ply 2").text(), &["Dark to move, roll 2", "played hand-c3"]);
    assert_eq!(home.run("show 'a game.ur' --ply 0 --json").object()["winner"], json!(null));
    home.run("show 'a game.ur' --ply 4").assert_refused("the game has 3");
    home.run("show 'a game.ur' --rules masters").assert_refused("not masters");
}

#[test]
fn a_bad_record_is_refused_with_its_line() {
    let home = Home::new();
    home.write("bad.ur", GAME.replace("hand-c3", "hand-b3"));
    home.run("show bad.ur").assert_refused("bad.ur: line 5");
    home.feed("show -", vec![b'\n'; (16 << 20) + 1]).assert_refused("16 MB");
}

#[test]
fn a_position_needs_no_quotes_and_a_pipe_gets_plain_text() {
    let home = Home::new();
    let text = home.run(&format!("show {START}")).text();
    assert!(text.is_ascii() && !text.contains('\x1b') && text.contains("Light to move"), "{text}");
    assert_has(&home.run(&format!("show {START} --unicode --colour always")).text(), &["●", "\x1b[0m"]);
    assert!(home.run(&format!("show {START} --svg")).text().starts_with("<svg"));
}
