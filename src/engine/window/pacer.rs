//! Frame pacing: the frame rate cap, and no frames while the window is hidden.

use std::time::Duration;

use web_time::Instant;
use winit::event::WindowEvent;

const FALLBACK_MILLIHERTZ: u32 = 60_000;
/// How often a known refresh rate is queried again. Wayland sends no event when the window moves
/// to another monitor, and no platform sends one when the monitor's mode changes.
const REFRESH_RATE_POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Decides when the next frame is due.
pub(super) struct Pacer {
    frame_start: Instant,
    min_frame_time: Duration,
    next_refresh_rate_poll: Instant,
    is_occluded: bool,
    is_minimised: bool,
}

impl Pacer {
    /// The frame rate is uncapped until [`poll_refresh_rate`](Self::poll_refresh_rate) is called.
    pub(super) fn new(now: Instant) -> Self {
        Self {
            frame_start: now,
            min_frame_time: Duration::ZERO,
            next_refresh_rate_poll: now,
            is_occluded: false,
            is_minimised: false,
        }
    }

    /// Caps the frame rate 5% above the monitor's, so that a working vsync sets the pace.
    ///
    /// An unknown rate is queried on every frame: a Wayland window has no monitor until its first
    /// frame has been presented.
    pub(super) fn poll_refresh_rate(&mut self, query_millihertz: impl FnOnce() -> Option<u32>) {
        if self.frame_start < self.next_refresh_rate_poll {
            return;
        }
        let millihertz = query_millihertz().filter(|&rate| rate > 0);
        if millihertz.is_some() {
            self.next_refresh_rate_poll = self.frame_start + REFRESH_RATE_POLL_INTERVAL;
        }
        self.min_frame_time = Duration::from_secs(950) / millihertz.unwrap_or(FALLBACK_MILLIHERTZ);
    }

    pub(super) fn handle_event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(size) => self.is_minimised = size.width == 0 || size.height == 0,
            _ => {}
        }
    }

    /// Returns the time since the previous frame began.
    pub(super) fn begin_frame(&mut self, now: Instant) -> Duration {
        now - std::mem::replace(&mut self.frame_start, now)
    }

    /// `None` while the window is hidden.
    pub(super) fn next_frame_time(&self) -> Option<Instant> {
        (!self.is_occluded && !self.is_minimised).then(|| self.frame_start + self.min_frame_time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Begins a frame at `now` on a monitor that reports `millihertz`.
    #[track_caller]
    fn assert_cap(pacer: &mut Pacer, now: Instant, millihertz: Option<u32>, expected_hertz: f64) {
        pacer.begin_frame(now);
        pacer.poll_refresh_rate(|| millihertz);
        let periods = (pacer.next_frame_time().unwrap() - now).as_secs_f64() * expected_hertz;
        assert!((0.9..1.0).contains(&periods), "{millihertz:?} gives {periods} periods");
    }

    #[test]
    fn the_cap_follows_the_monitor_as_soon_as_it_is_known() {
        let now = Instant::now();
        let mut pacer = Pacer::new(now);
        assert_eq!(pacer.next_frame_time(), Some(now));
        for (millihertz, expected) in [(None, 60.0), (Some(0), 60.0), (Some(144_000), 144.0)] {
            assert_cap(&mut pacer, now, millihertz, expected);
        }
    }

    #[test]
    fn the_cap_follows_a_change_of_monitor_after_one_poll_interval() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        assert_cap(&mut pacer, start, Some(75_000), 75.0);
        assert_cap(&mut pacer, start + REFRESH_RATE_POLL_INTERVAL / 2, Some(240_000), 75.0);
        assert_cap(&mut pacer, start + REFRESH_RATE_POLL_INTERVAL, Some(240_000), 240.0);
        assert_cap(&mut pacer, start + REFRESH_RATE_POLL_INTERVAL * 2, Some(30_000), 30.0);
    }

    #[test]
    fn no_frame_is_due_while_the_window_is_hidden() {
        let resized = |height| WindowEvent::Resized([800, height].into());
        let occluded = WindowEvent::Occluded;
        for (hide, show) in [(resized(0), resized(600)), (occluded(true), occluded(false))] {
            let mut pacer = Pacer::new(Instant::now());
            pacer.handle_event(&hide);
            assert_eq!(pacer.next_frame_time(), None);
            pacer.handle_event(&show);
            assert!(pacer.next_frame_time().is_some());
        }
    }
}
