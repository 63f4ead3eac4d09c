//! The clock by which the passes measure frame intervals.

use std::time::Duration;

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
pub(super) struct Clock(std::time::Instant);

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
impl Clock {
    pub fn start() -> Self {
        Self(std::time::Instant::now())
    }

    pub fn read(&self) -> Duration {
        self.0.elapsed()
    }
}

/// `Instant` panics in a browser.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
pub(super) struct Clock;

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
impl Clock {
    pub fn start() -> Self {
        Self
    }

    pub fn read(&self) -> Duration {
        Duration::from_millis(web_sys::js_sys::Date::now() as u64)
    }
}
