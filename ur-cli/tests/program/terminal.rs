//! The program on a terminal: keys, signals, and the screen that it leaves.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Child, Command, ExitStatus},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, Winsize},
};
use ur_core::Game;

use crate::support::{Home, assert_has};

const GAME: &str = "play --seed 1 --player level:1 --pace 0";
const LEAVE_SCREEN: &str = "\x1b[?1049l\x1b[?25h";

struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    /// What has been written since the last thing that was waited for.
    unread: String,
}

impl Terminal {
    fn start(command: Command) -> Self {
        Self::of_size(command, 80, 24)
    }

    fn of_size(mut command: Command, columns: u16, rows: u16) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        termios::tcsetwinsize(&keyboard, Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = File::from(rustix::fs::open(&name, flags, Mode::empty()).unwrap());
        let end = || device.try_clone().unwrap();
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let (mut screen, (sender, output)) = (keyboard.try_clone().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        Self { child, keyboard, output, unread: String::new() }
    }

    /// Waits for a text, and returns what came before it.
    #[track_caller]
    fn see(&mut self, text: &str) -> String {
        loop {
            if let Some((before, after)) = self.unread.clone().split_once(text) {
                self.unread = after.to_owned();
                return before.to_owned();
            }
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(60)) else {
                panic!("no {text:?} in {:?}", self.unread)
            };
            self.unread += &String::from_utf8_lossy(&bytes);
        }
    }

    #[track_caller]
    fn press(&mut self, keys: &str, expected: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.see(expected)
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Waits for the end, and checks that the terminal reads lines again.
    fn finish(mut self) -> ExitStatus {
        let status = self.child.wait().unwrap();
        let modes = termios::tcgetattr(&self.keyboard).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG));
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

fn kept_record(home: &Home) -> String {
    let mut games = home.files_in("state/royalur");
    games.retain(|path| path.extension().unwrap() == "ur");
    let [path] = games.try_into().unwrap();
    Game::load(path).unwrap().to_record().to_string()
}

#[test]
fn arrows_preview_a_move_and_typing_still_works() {
    let home = Home::new();
    let mut command = home.ur(GAME);
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::start(command);
    assert!(!terminal.see("light (1)> ").contains("38;5"));
    terminal.press("\r", "> 1 hand-b1");
    terminal.press("\x1b[B", "|*(O)*|     |     | [ ] |");
    terminal.press("\r", "played d1-a1");
    terminal.press("undx\x7fo\r", "Taken back.");
    terminal.press("?", "Race your pieces");
    terminal.press("\rhand-b1\r", "played hand-b1");
    terminal.press("q\r", LEAVE_SCREEN);
    terminal.see("ur play --resume");
    assert!(terminal.finish().success());
    assert_has(&kept_record(&home), &["hand-b1"]);
    let plies = kept_record(&home).lines().filter(|line| !line.starts_with('[')).count();
    assert_has(&home.run("play --resume").text(), &[&format!("The game resumes at ply {plies}.")]);
}

/// The program in a session of its own, where it takes the size from its output and not from the tests' terminal.
#[cfg(target_os = "linux")]
fn in_a_window(home: &Home, arguments: &str, columns: u16, rows: u16) -> Terminal {
    let mut command = home.command("setsid");
    command.arg(crate::support::program()).args(shlex::split(arguments).unwrap()).env("NO_COLOR", "1");
    Terminal::of_size(command, columns, rows)
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_without_room_for_the_board_says_so_and_plays_no_unseen_move() {
    for (columns, rows) in [(40, 15), (80, 10), (20, 4), (1, 1)] {
        let home = Home::new();
        let mut terminal = in_a_window(&home, &format!("{GAME} --first light"), columns, rows);
        terminal.see(&"Window too small"[..usize::from(columns).min(16)]);
        assert!(!terminal.press("\r\rquit\r", LEAVE_SCREEN).contains("+--"));
        assert!(terminal.finish().success() && home.files_in("state/royalur").is_empty());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_narrow_window_no_line_is_cut() {
    let home = Home::new();
    let mut terminal = in_a_window(&home, &format!("{GAME} --chances"), 52, 24);
    terminal.see("light (1)> ");
    let drawn = terminal.press(&format!("{}hint\r?\rreview\r\rquit\r", "1\r".repeat(12)), LEAVE_SCREEN);
    assert_has(&drawn, &["Hint:", "Race your pieces", "Win chance"]);
    assert!(!drawn.contains("too small"));
    for line in drawn.split("\x1b[K").map(|rest| rest.split('\x1b').next().unwrap()) {
        assert!(line.len() <= 52, "{line}");
    }
}

#[test]
fn the_full_screen_spells_out_control_characters() {
    let home = Home::new();
    let mut terminal =
        Terminal::start(home.ur("play --seed 1 --pace 0 --player 'random,seed=\x1b[9z' --save 'a\x1b[9z'"));
    terminal.see(r"random,seed=\u{1b}[9z");
    assert!(!terminal.press("save\r", r"Saved to a\u{1b}[9z").contains("\x1b[9z"));
    assert!(!terminal.press("new\r", r"stays in a\u{1b}[9z").contains("\x1b[9z"));
}

#[test]
fn a_kept_game_resumes_as_it_was_played_unless_told_otherwise() {
    let kept = |options: &str, typed: &str| {
        let home = Home::new();
        let mut terminal = Terminal::start(home.ur(&format!("play --typed {options}")));
        terminal.press(typed, "ur play --resume");
        assert!(terminal.finish().success());
        home
    };
    let home = kept("--seed 1 --player beginner --side dark", "1\n1\nquit\n");
    assert_has(&home.run("--resume").text(), &["you are dark @ against beginner"]);
    assert_has(&home.run("--resume --player hard").text(), &["you are dark @ against hard"]);
    let home = kept("--two-players --real-dice", "2\n1\nquit\n");
    assert_has(&home.run("--resume").text(), &["two players", "dark rolls> "]);
    assert_has(&home.run("--resume --side light --seed 1").text(), &["against expert", "light ("]);
}

#[test]
fn however_a_game_ends_the_screen_is_restored_and_the_game_kept() {
    let keys = [("\x03", Some(Signal::INT)), ("\x04", None)];
    let signals = [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT].map(|signal| ("", Some(signal)));
    for (key, signal) in keys.into_iter().chain(signals) {
        let home = Home::new();
        let mut terminal = Terminal::start(home.ur(GAME));
        assert_has(&terminal.see("light (1)> "), &["38;5"]);
        terminal.press("\r", "light (3)> ");
        signal.into_iter().filter(|_| key.is_empty()).for_each(|signal| terminal.signal(signal));
        terminal.press(key, LEAVE_SCREEN);
        terminal.see("The game is saved.");
        assert_eq!(terminal.finish().signal(), signal.map(Signal::as_raw));
        assert_has(&kept_record(&home), &["hand-d1"]);
    }
}

#[test]
fn a_killed_game_resumes_from_its_last_move() {
    let home = Home::new();
    let mut terminal = Terminal::start(home.ur(&format!("{GAME} --typed")));
    terminal.press("1\n", "light (3)> ");
    terminal.press("player easy\n", "light (3)> ");
    terminal.signal(Signal::KILL);
    terminal.finish();
    assert_has(&kept_record(&home), &["hand-d1"]);
    assert_has(&home.run("--resume").text(), &["against easy", "light (3)> "]);
}

#[test]
fn a_schnapsen_match_resumes_however_it_was_stopped() {
    for signal in [Signal::INT, Signal::HUP, Signal::KILL] {
        let home = Home::new();
        let mut terminal = Terminal::start(home.ur("schnapsen --seed 1 --player level:1 --colour never --typed"));
        terminal.see("> ");
        let screen = terminal.press("js\n", "> ").replace('\r', "");
        terminal.signal(signal);
        if signal != Signal::KILL {
            terminal.see("ur schnapsen play --resume ");
        }
        assert_eq!(terminal.finish().signal(), Some(signal.as_raw()));
        let table = screen.rsplit_once("\n\n").unwrap().1;
        assert_has(&home.run("schnapsen --resume").text(), &["played by level:1", table]);
        home.run("play --resume").assert_refused("no game");
    }
}

#[test]
fn ctrl_c_stops_an_opponent_that_would_think_for_ever() {
    let home = Home::new();
    let position = "1d2xx1d/1l1d1l2/2l1xx1l d 2 1 2 2";
    let arguments = format!("play --real-dice --pace 0 --player expectimax:32 --position '{position}'");
    let mut terminal = Terminal::start(home.ur(&arguments));
    terminal.see("dark rolls> ");
    terminal.press("1\r", "Dark to move, roll 1");
    terminal.press("\x03", LEAVE_SCREEN);
    assert_eq!(terminal.finish().signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn a_person_is_asked_before_a_file_is_replaced() {
    let home = Home::new();
    home.write("notes.txt", "precious");
    let mut terminal = Terminal::start(home.ur(&format!("{GAME} --typed")));
    assert!(!terminal.see("light (1)> ").contains("\x1b[?1049h"));
    terminal.press("save notes.txt\n", "again to replace it");
    assert_eq!(home.read("notes.txt"), "precious");
    terminal.press("save notes.txt\nquit\n", "--resume notes.txt");
    assert!(terminal.finish().success());
}

#[test]
fn a_game_that_was_saved_is_not_kept_as_well() {
    let home = Home::new();
    let mut terminal = Terminal::start(home.ur(&format!("{GAME} --typed")));
    terminal.press("1\n1\nsave game.ur\nquit\n", "--resume game.ur");
    assert!(terminal.finish().success() && home.files_in("state/royalur").is_empty());
}

#[test]
fn a_long_job_shows_its_progress_and_stops_at_an_interrupt() {
    let home = Home::new();
    let mut terminal = Terminal::start(home.ur("match random random --games 1000000000000 --threads 1"));
    terminal.see("Playing [");
    terminal.signal(Signal::INT);
    assert_eq!(terminal.finish().signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn an_interrupted_solve_leaves_no_file() {
    let home = Home::new();
    let mut terminal = Terminal::start(home.ur("solve --rules pieces=6 --out six.table --threads 1"));
    terminal.see("Solving [");
    terminal.signal(Signal::TERM);
    assert_eq!(terminal.finish().signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(home.files_in("."), Vec::<std::path::PathBuf>::new());
}

#[test]
fn a_newcomer_chooses_an_opponent_once_and_is_offered_the_rules() {
    let home = Home::new();
    std::fs::create_dir_all(home.path("state/royalur")).unwrap();
    home.write("state/royalur/profile.json", r#"{"version": 1}"#);
    let mut terminal = Terminal::start(home.ur("--rules pieces=2"));
    terminal.see("How strong");
    terminal.press("11\n", "not one of the choices");
    terminal.press("4\n", "the rules first?");
    terminal.press("\n", "Throws in 16");
    terminal.press("\n", "against skill:4");
    terminal.press("player perfect\r", "against perfect");
    terminal.press("quit\r", LEAVE_SCREEN);
    assert!(terminal.finish().success());
    assert!(!Terminal::start(home.ur("")).see("against skill:4").contains("How strong"));
}

#[test]
fn a_damaged_profile_costs_no_game_and_a_later_one_is_left_alone() {
    for (profile, is_later) in [("{\"version\": 1, \"wai", false), ("{\"version\": 2}", true)] {
        let home = Home::new();
        std::fs::create_dir_all(home.path("state/royalur")).unwrap();
        home.write("state/royalur/profile.json", profile);
        let mut terminal = Terminal::start(home.ur("play --typed --pace 0"));
        terminal.see("Your profile is not used");
        terminal.press("player skill:2\n", "You now play against skill:2");
        terminal.press("1\nquit\n", "ur play --resume");
        assert!(terminal.finish().success());
        assert_eq!(home.read(&format!("state/royalur/profile.{}", if is_later { "json" } else { "damaged" })), profile);
        assert_eq!(home.run("stats --json").object()["games"], 1);
    }
}

#[test]
fn a_move_that_the_tutor_stopped_comes_back_as_a_puzzle() {
    let home = Home::new();
    let position = crate::coach::POSITION;
    let mut terminal = Terminal::start(home.ur(&format!("play --tutor --real-dice --pace 0 --position '{position}'")));
    terminal.see("rolls> ");
    terminal.press("2\r", "> 1 hand-c1");
    terminal.press("d2-f2\r", "Tutor: d2-f2");
    terminal.press("w\r", "gives up");
    terminal.press("\rquit\r", LEAVE_SCREEN);
    assert!(terminal.finish().success());
    assert_eq!(home.run("puzzles --mine --json").object()["position"], position);
}

#[test]
fn a_game_that_ends_in_a_file_is_still_the_last_game_and_offers_its_page() {
    let home = Home::new();
    let mut terminal = Terminal::start(home.ur(&format!("{GAME} --typed --save g.ur")));
    terminal.press("1\n1\nresign\n", "page");
    terminal.press("page\nquit\n", "review.html");
    assert!(terminal.finish().success());
    assert_has(&home.read("state/royalur/review.html"), &["Light resigned"]);
    assert_eq!(home.run("review --json").object(), home.run("review g.ur --json").object());

    let mut terminal = Terminal::start(home.ur("play --typed --pace 0 --resume g.ur --turn 3"));
    terminal.press("1\nresign\nturn 2\nresign\nquit\n", "This is a new game");
    assert!(terminal.finish().success());
    assert_eq!(home.run("stats --json").object()["games"], 1);
}

#[test]
fn arrows_choose_a_card() {
    let home = Home::new();
    let mut terminal = Terminal::start(home.ur("schnapsen --seed 1 --player level:1 --colour never"));
    terminal.see("> ");
    terminal.press("\x1b[B", "lead JS");
    terminal.press("\x1b[B\r", "p1 leads AD");
    terminal.see("> ");
    terminal.press("\x03", "ur schnapsen play --resume ");
    assert_eq!(terminal.finish().signal(), Some(Signal::INT.as_raw()));
}
