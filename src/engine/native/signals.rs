//! Turns SIGINT, SIGTERM and SIGHUP into a request to quit.
//!
//! Signal handlers belong to the process and signal-hook cannot uninstall them, so this state is
//! static. Outside a run, the handlers perform the signal's default action.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::engine::{Error, Result};
use crate::sync::lock;

/// The number of live [`SignalGuard`]s, or `None` until the handlers are installed.
static GUARD_COUNT: Mutex<Option<usize>> = Mutex::new(None);
/// Whether `GUARD_COUNT` is zero, in a form that a signal handler may read.
static IS_UNGUARDED: AtomicBool = AtomicBool::new(false);
/// Never cleared, so that a signal also ends the process's later runs.
static IS_QUIT_REQUESTED: AtomicBool = AtomicBool::new(false);

/// While a guard exists, the first signal only sets a flag. A second terminates the process.
pub(in crate::engine) struct SignalGuard(());

impl SignalGuard {
    pub fn new() -> Result<Self> {
        let mut guard_count = lock(&GUARD_COUNT);
        if guard_count.is_none() {
            install_handlers().map_err(Error::Signals)?;
        }
        *guard_count.get_or_insert(0) += 1;
        IS_UNGUARDED.store(false, Ordering::SeqCst);
        Ok(Self(()))
    }

    pub fn is_quit_requested(&self) -> bool {
        IS_QUIT_REQUESTED.load(Ordering::SeqCst)
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        if let Some(guard_count) = &mut *lock(&GUARD_COUNT) {
            *guard_count -= 1;
            IS_UNGUARDED.store(*guard_count == 0, Ordering::SeqCst);
        }
    }
}

/// A signal's actions run in the order of registration.
fn install_handlers() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, &IS_QUIT_REQUESTED)?;
    }
    // Closing a terminal sends SIGHUP twice, from the shell and from the kernel. It therefore never
    // counts as the second signal.
    for signal in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        flag::register_conditional_default(signal, &IS_UNGUARDED)?;
        flag::register(signal, &IS_QUIT_REQUESTED)?;
    }
    Ok(())
}
