//! Long jobs: a progress bar on a terminal, and a clean stop at Ctrl-C.

use std::{
    fmt,
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle};
use ur_core::{Job, Progress};

use crate::{
    failure::Result,
    interrupt::{self, Deferral},
    options::Threads,
};

/// A job that ends sooner shows no bar.
const QUIET_FOR: Duration = Duration::from_millis(300);

/// Runs `work` with a job that shows `label` and a bar on the standard error, if that is a terminal.
///
/// Ctrl-C cancels the job instead of killing the process, so that `work` can remove its unfinished files.
pub fn watched<T>(label: &str, threads: Threads, work: impl FnOnce(&Job) -> ur_core::Result<T>) -> Result<T> {
    let _deferral = Deferral::begin();
    let bar = hidden_bar(label);
    let started = Instant::now();
    let on_terminal = io::stderr().is_terminal();
    let job = threads.job().with_progress(|Progress { done, total, .. }| {
        if on_terminal && total > 0 && started.elapsed() > QUIET_FOR {
            if bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.set_length(total);
            bar.set_position(done);
            // What comes before the first unit, such as a match's sweep, says nothing of the pace.
            if done == 0 {
                bar.reset_eta();
            }
        }
        keep_going()
    });
    let result = work(&job)?;
    interrupt::check()?;
    Ok(result)
}

/// A job without a bar, which stops at a signal that was held back.
pub fn without_bar(threads: Threads) -> Job<'static> {
    threads.job().with_progress(|_| keep_going())
}

fn keep_going() -> ControlFlow<()> {
    if interrupt::check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

fn hidden_bar(label: &str) -> ProgressBar {
    let time_left = |state: &ProgressState, text: &mut dyn fmt::Write| {
        if state.pos() > 0 {
            write!(text, ", {:#} left", HumanDuration(state.eta())).ok();
        }
    };
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}%{time_left}").expect("a valid template");
    ProgressBar::hidden()
        .with_style(style.with_key("time_left", time_left).progress_chars("=> "))
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
