//! Saying that a test left something unchecked.

use std::{
    cell::Cell,
    io::{self, Write},
    thread,
};

use ur_core::machine::Simd;

thread_local! {
    static HAS_SKIPPED: Cell<bool> = const { Cell::new(false) };
}

/// Makes `tests/run` count the running test as skipped, unless it fails. The first reason is the one shown.
pub fn skip(reason: &str) {
    if HAS_SKIPPED.replace(true) {
        return;
    }
    // The harness gives each test a thread of its name, and hides what `eprintln!` prints.
    let notice = format!("SKIPPED {}: {reason}\n", thread::current().name().unwrap_or("unnamed"));
    io::stderr().write_all(notice.as_bytes()).expect("a standard error to write to");
}

/// For a test that compares the vector paths: counts it as skipped if this processor lacks one of its kind's.
pub fn skip_absent_vector_paths() {
    // The others have only the portable path.
    if !cfg!(target_arch = "x86_64") {
        return;
    }
    let is_absent = |path: &Simd| Simd::supported().all(|found| found != *path);
    let absent: Vec<_> = Simd::ALL.iter().copied().filter(is_absent).map(Simd::name).collect();
    if !absent.is_empty() {
        skip(&format!("this processor lacks {}", absent.join(" and ")));
    }
}
