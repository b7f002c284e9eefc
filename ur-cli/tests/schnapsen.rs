//! `ur schnapsen`, driven as its users drive it.

#[allow(dead_code)] // The other commands' tests use the rest.
#[path = "program/support.rs"]
mod support;

use schnapsen_core::{Card, Game, Player, Seat, Seed, Variant};
use support::{Home, assert_has};

/// Level 2 against itself: the lines of p1, each with the cards that p1 could see since the one before.
fn rehearse(variant: Variant) -> (Game, Vec<(String, Vec<Card>)>) {
    let mut game = Game::new(variant, Seed::hash_of("1"), Seat::P2);
    let (mut turns, mut seen) = (Vec::new(), Vec::new());
    while let Some(seat) = game.turn() {
        let (view, mv) = (game.view(Seat::P1), Player::level(2).choose(&game.view(seat)).unwrap());
        let table = view.table();
        seen.extend(table.cards_out().chain(table.turn_up()).chain(view.opponent_shown()).chain(view.hand().sorted()));
        if seat == Seat::P1 {
            turns.push((format!("{mv}\n"), std::mem::take(&mut seen)));
        }
        seen.extend(mv.card());
        game.play(seat, mv).unwrap();
    }
    (game, turns)
}

#[test]
fn a_whole_match_shows_no_hidden_card() {
    for variant in Variant::ALL {
        let (home, (game, turns)) = (Home::new(), rehearse(variant));
        let input: String = turns.iter().map(|turn| turn.0.as_str()).collect();
        let text =
            home.feed(&format!("schnapsen play --variant {variant} --player level:2 --seed 1 --save m"), input).text();
        assert_eq!(home.read("m"), game.to_record());
        assert_has(&text, &[&game.result().unwrap().to_string(), "The seed was 1.", "type claim"]);
        for (screen, (_, seen)) in text.split("\n> ").zip(turns) {
            let words = screen.split([' ', ',', '\n']).filter(|word| *word == word.to_uppercase());
            let cards: Vec<Card> = words.filter_map(Card::from_name).collect();
            assert!(!cards.is_empty() && cards.iter().all(|card| seen.contains(card)), "{screen}");
        }
    }
}

#[test]
fn a_saved_match_goes_on_where_it_stopped() {
    let (home, (game, turns)) = (Home::new(), rehearse(Variant::SixtySix));
    let lines: Vec<&str> = turns.iter().map(|turn| turn.0.as_str()).collect();
    let begun =
        home.feed("schnapsen --variant sixtysix --player level:2 --seed 1", lines[..9].concat() + "save my match");
    assert_has(&begun.text(), &["Saved.", "--resume"]);
    let as_notepad_saves_it = "\u{feff}".to_owned() + &home.read("my match").replace('\n', "\r\n");
    home.write("my match", as_notepad_saves_it.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    home.feed("schnapsen play --resume 'my match' --player level:2", lines[9..].concat()).text();
    assert_eq!(home.read("my match"), game.to_record());
}

#[test]
fn a_saved_match_is_not_taken_for_a_game_of_ur() {
    let (home, (game, _)) = (Home::new(), rehearse(Variant::SixtySix));
    home.write("match", game.to_record());
    home.run("review match").assert_refused("this is a record of schnapsen, not a game of Ur");
}

#[test]
fn a_typed_name_may_have_quotes_or_start_at_home() {
    let home = Home::new();
    home.write("typed", "save \"my match\"\nsave '~/other'\n");
    let typed = std::fs::File::open(home.path("typed")).unwrap();
    let variable = if cfg!(windows) { "USERPROFILE" } else { "HOME" };
    assert!(home.ur("schnapsen --seed 1").env(variable, home.path("")).stdin(typed).output().unwrap().status.success());
    assert_eq!(home.read("my match"), home.read("other"));
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let home = Home::new();
    home.write("notes", "precious");
    let input = "pass\n9s\nclaim\n\x1b[2J\nsave notes\nsave no/such\nhint\nHELP\nquit\nclose\n";
    let text = home.feed("schnapsen --seed 1 --save m", input).text();
    assert_has(&text, &["bad move", "not in the hand", "a claim needs", "already exists", "no/such", "Try ", "ace 11"]);
    assert!(!text.contains('\x1b'));
    assert!(Game::from_record(&home.read("m")).unwrap().history().is_empty());
    assert_eq!(home.read("notes"), "precious");
}

#[test]
fn cards_take_the_chosen_look() {
    let home = Home::new();
    assert!(home.run("schnapsen --seed 1").text().is_ascii());
    assert_has(&home.run("schnapsen --seed 1 --unicode --colour always").text(), &["♠\x1b[0m", "\x1b[1;31m"]);
}

#[test]
fn a_duel_depends_on_its_seed_and_not_on_threads() {
    let home = Home::new();
    let duel = |more| home.run(&format!("schnapsen match level:2 level:1 --games 399 --json {more}")).object();
    let score = duel("--seed 1 --threads 1");
    assert_eq!(score, duel("--seed 1 --threads 3"));
    assert_ne!(score["ci95"], duel("--seed 2")["ci95"]);
    assert_eq!((score["games"].as_u64(), score["false_claims"].as_u64()), (Some(400), Some(0)));
    assert!(score["win_rate"].as_f64().unwrap() > 0.6);
}

#[test]
fn bad_input_is_one_line_that_names_the_cause() {
    let home = Home::new();
    home.write("broken", "schnapsen-record 1\nvariant skat\n");
    for (arguments, cause) in [
        ("play --variant skat", "schnapsen or sixtysix"),
        ("play --player level:3", "level:3"),
        ("play --seat north", "p1 or p2"),
        ("play --resume broken", "broken: line 2"),
        ("play --resume missing", "missing"),
        ("play --resume broken --seed 1", "--seed"),
        ("play --save broken", "already exists"),
        ("play --save no/such", "no/such"),
        ("match random", "<B>"),
        ("match random random --games 0", "--games"),
        ("match random sampler:1,depth=9", "0 to 6"),
    ] {
        let run = home.run(&format!("schnapsen {arguments}"));
        run.assert_refused(cause);
        assert_eq!(run.stdout, "", "{arguments}");
    }
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let block =
        include_str!("../../docs/schnapsen.md").split_once("```console").unwrap().1.split_once("```").unwrap().0;
    assert_eq!(block.matches("\n$ ur ").count(), 2);
    for example in block.split("\n$ ur ").skip(1) {
        let (arguments, shown) = example.split_once('\n').unwrap();
        let typed: String =
            shown.lines().filter_map(|line| line.strip_prefix("> ")).map(|line| format!("{line}\n")).collect();
        assert_eq!(Home::new().feed(arguments, typed).text().trim_end(), shown.trim_end());
    }
}

#[test]
fn moves_go_by_number_and_can_be_taken_back() {
    let home = Home::new();
    let text = home.feed("schnapsen --seed 1 --player easy --save m", "undo\n9\n3\nundo\nhint\n1\n").text();
    assert_has(&text, &["nothing to take back", "there is no move 9: choose 1 to 6", "p1 leads TD", "Taken back."]);
    assert_has(&text, &["game points that you can expect", "   6  close      -3.00"]);
    assert_eq!(Game::from_record(&home.read("m")).unwrap().history()[0].1.to_string(), "lead JS");
}

#[test]
fn a_false_claim_is_questioned() {
    let (game, turns) = rehearse(Variant::Schnapsen);
    let mut replay = Game::new(Variant::Schnapsen, Seed::hash_of("1"), Seat::P2);
    let mut lines = turns.iter().map(|turn| turn.0.as_str());
    let mut opening = String::new();
    for &(seat, mv) in game.history() {
        if seat == Seat::P1 && replay.view(seat).legal().contains(&schnapsen_core::Move::Claim) {
            break;
        }
        opening += if seat == Seat::P1 { lines.next().unwrap() } else { "" };
        replay.play(seat, mv).unwrap();
    }
    for (answer, has_claimed) in [("n", false), ("", false), ("y", true)] {
        let input = format!("{opening}claim\n{answer}\n");
        let text = Home::new().feed("schnapsen --seed 1 --player level:2", input).text();
        let (_, after) = text.split_once("Claim anyway? [y/N]").expect("a question");
        assert_eq!(after.contains("p1 claims"), has_claimed, "{after}");
    }
}
