//! The debug-build warning about a renderer that is dropped without `destroy`.

use std::io::{self, Write};
use std::sync::Once;

/// Warns when it is dropped, unless it was disarmed.
#[derive(Default)]
pub(super) struct LeakCheck {
    is_disarmed: bool,
}

impl LeakCheck {
    pub fn disarm(&mut self) {
        self.is_disarmed = true;
    }
}

impl Drop for LeakCheck {
    fn drop(&mut self) {
        // Once per process, because a host that loses its context drops a renderer each time.
        static WARNING: Once = Once::new();
        if cfg!(debug_assertions) && !self.is_disarmed && !std::thread::panicking() {
            WARNING.call_once(|| {
                let _ = writeln!(
                    io::stderr(),
                    "onedraw: a Renderer was dropped without `destroy`, so its GL objects leak \
                     until their context is destroyed"
                );
            });
        }
    }
}
