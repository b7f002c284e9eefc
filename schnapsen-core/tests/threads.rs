//! Alone in its program, since it counts the process's threads.
#![cfg(target_os = "linux")]

use std::{fs, ops::ControlFlow};

use schnapsen_core::{Duel, Player, Seed, Variant};

/// The kernel may still list a joined thread, but has flagged it as exiting.
fn running_threads() -> usize {
    const EXITING: u64 = 4;
    let flags = |stat: String| stat.rsplit_once(") ")?.1.split(' ').nth(6)?.parse::<u64>().ok();
    let stats = fs::read_dir("/proc/self/task").unwrap().flatten().map(|task| task.path().join("stat"));
    stats.filter_map(|stat| flags(fs::read_to_string(stat).ok()?)).filter(|flags| flags & EXITING == 0).count()
}

#[test]
fn a_duels_threads_have_ended_when_it_returns() {
    let (player, before) = (Player::level(1), running_threads());
    let duel = Duel::new(Variant::Schnapsen, 8, Seed([1; 32])).with_threads(4);
    for answer in [ControlFlow::Continue(()), ControlFlow::Break(())].repeat(100) {
        assert_eq!(duel.run(&player, &player, |_| answer).is_ok(), answer.is_continue());
        assert_eq!(running_threads(), before);
    }
}
