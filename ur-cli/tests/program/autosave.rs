//! Where autosaved games are found. Linux and macOS have one rule; Windows's is tested in `autosave.rs` of the source.

use std::{fs, path::Path};

use crate::support::{Home, Run, assert_has};

/// A game and its setup, as the first release wrote them.
fn put_game_in(folder: &Path) {
    let record = "[rules finkel]\n[first light]\n1. l 2: hand-c1\n";
    let setup = r#"{"player":"easy","real_dice":true,"side":"dark","table":null,"two_players":false}"#;
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("game-1700000000-42.ur"), record).unwrap();
    fs::write(folder.join("game-1700000000-42.setup"), setup).unwrap();
}

#[test]
fn a_game_is_found_in_an_absolute_xdg_state_home_or_else_under_the_home_folder() {
    let home = Home::new();
    let named = home.path("named");
    for (variable, folder) in [
        (Some(named.as_path()), "named/royalur"),
        (None, ".local/state/royalur"),
        (Some(Path::new("")), ".local/state/royalur"),
        (Some(Path::new("relative")), ".local/state/royalur"),
    ] {
        put_game_in(&home.path(folder));
        let mut command = home.ur("--resume");
        command.env("HOME", home.path("")).env_remove("XDG_STATE_HOME");
        command.envs(variable.map(|path| ("XDG_STATE_HOME", path)));
        let text = Run::from(command.output().unwrap()).text();
        assert_has(&text, &["you are dark @ against easy", "resumes at ply 1", "dark rolls> "]);
        fs::remove_dir_all(home.path(folder)).unwrap();
    }
}
