//! Ctrl-C and other signals to stop, held back while there is something to tidy up.

use std::{
    ffi::c_int,
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{
    consts::{SIGABRT, SIGINT, SIGTERM},
    flag, low_level,
};

use crate::failure::{Failure, Result};

/// The status by which shells report Ctrl-C. On Windows no process dies of a signal, so it exits with this.
const STOPPED: u8 = 128 + SIGINT as u8;

struct Signals {
    /// Whether a signal ends the process at once.
    fatal: Arc<AtomicBool>,
    /// The signal that was held back, or 0.
    caught: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { fatal: Arc::new(true.into()), caught: Arc::default() };
    signals.catch(SIGINT);
    signals.catch(SIGTERM);
    signals
});

impl Signals {
    /// A signal that cannot be caught keeps its usual effect.
    fn catch(&self, signal: c_int) {
        if cfg!(windows) {
            flag::register_conditional_shutdown(signal, STOPPED.into(), self.fatal.clone()).ok();
        } else {
            flag::register_conditional_default(signal, self.fatal.clone()).ok();
        }
        flag::register_usize(signal, self.caught.clone(), signal as usize).ok();
    }
}

/// While one lives, a signal is only noted, for [`check`] to find.
pub struct Deferral {
    was_fatal: bool,
}

impl Deferral {
    pub fn begin() -> Self {
        Self { was_fatal: SIGNALS.fatal.swap(false, SeqCst) }
    }

    /// Also notes a closed terminal and the quit signal. Batch jobs leave those alone, so that `nohup` works.
    pub fn with_hangup(self) -> Self {
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
            SIGNALS.catch(signal);
        }
        #[cfg(windows)]
        SIGNALS.catch(signal_hook::consts::SIGBREAK);
        self
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        SIGNALS.fatal.store(self.was_fatal, SeqCst);
    }
}

/// Runs something that may wait for ever and has nothing to tidy up, such as a write to a pipe. A signal ends it.
pub fn undeferred<T>(work: impl FnOnce() -> T) -> T {
    let _restore = Deferral { was_fatal: SIGNALS.fatal.swap(true, SeqCst) };
    if check().is_err() {
        end_process();
    }
    work()
}

/// Gives Ctrl-C on Windows the status that it has elsewhere, even before there is anything to tidy up.
pub fn exit_as_on_unix() {
    if cfg!(windows) {
        LazyLock::force(&SIGNALS);
    }
}

/// Makes a write past `ulimit -f` fail as one to a full disk does, instead of killing the process unexplained.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
}

/// Makes a failed allocation end the process with status 2, as other shortages do.
///
/// Large jobs check their memory beforehand, but a tight limit can fail any allocation. Rust then names the size and
/// aborts, and has no stable hook for that. Any other abort keeps its own message too, and gets the same status.
pub fn exit_when_out_of_memory() {
    flag::register_conditional_shutdown(SIGABRT, 2, Arc::new(true.into())).ok();
}

/// Notes a Ctrl-C that came as a key, as it does in raw mode.
pub fn request() {
    SIGNALS.caught.store(SIGINT as usize, SeqCst);
}

/// Fails once the program has been asked to stop.
pub fn check() -> Result<()> {
    if SIGNALS.caught.load(SeqCst) == 0 { Ok(()) } else { Err(Failure::Interrupted) }
}

/// Dies of the signal that was held back, so that a shell loop around the program stops too.
pub fn end_process() -> ! {
    if cfg!(unix) {
        low_level::emulate_default_handler(SIGNALS.caught.load(SeqCst) as c_int).ok();
    }
    process::exit(STOPPED.into())
}
