//! The ways in which a command fails.

use std::{fmt, io};

use ur_core::ErrorKind;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Bad input, or a file that cannot be used: one line and status 2.
    Message(String),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
    /// Ctrl-C, or another signal to stop.
    Interrupted,
}

impl Failure {
    /// A failure that names its cause: in lower case, and without a full stop.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::Message(cause.to_string())
    }

    /// Says first where it happened, or what it prevented.
    pub fn at(self, place: &str) -> Self {
        match self {
            Self::Message(cause) => Self::Message(format!("{place}: {cause}")),
            other => other,
        }
    }

    /// Adds what to do about it.
    pub fn advising(self, advice: &str) -> Self {
        match self {
            Self::Message(cause) => Self::Message(format!("{cause}; {advice}")),
            other => other,
        }
    }
}

impl From<ur_core::Error> for Failure {
    fn from(error: ur_core::Error) -> Self {
        let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref::<io::Error>());
        match (error.kind(), cause.map(io::Error::kind)) {
            (ErrorKind::Cancelled, _) => Self::Interrupted,
            (_, Some(io::ErrorKind::BrokenPipe)) => Self::ClosedPipe,
            _ => Self::new(error),
        }
    }
}

impl From<schnapsen_core::Error> for Failure {
    fn from(error: schnapsen_core::Error) -> Self {
        match error {
            schnapsen_core::Error::Cancelled => Self::Interrupted,
            _ => Self::new(error),
        }
    }
}

/// For writing to the standard output alone. Trouble with a file goes through [`ur_core::Error::io`], which names it.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format_args!("cannot write the output: {error}")),
        }
    }
}
