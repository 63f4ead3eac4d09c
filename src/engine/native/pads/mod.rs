//! Gamepad input, through gilrs.

mod listener;
mod mapping;
mod queue;

use std::mem;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use self::listener::Listener;
use self::queue::{Queue, coalesce_events, to_neutral};
use crate::engine::{Input, Notice};
use crate::sync::lock;

/// After this long without a poll, as in a hidden window, the queued events are coalesced.
const STALE_TIMEOUT: Duration = Duration::from_secs(1);
/// The gamepad back end, for a host with its own loop. The engine's loop creates one itself.
///
/// A background thread enumerates gamepads and queues their events, so opening does not block and
/// no press is lost between polls.
#[derive(Debug)]
#[doc(alias = "Gamepads")]
pub struct Pads {
    queue: Arc<Queue>,
    last_poll: Instant,
}

impl Pads {
    /// Starts the thread. If the back end is unavailable, `notify` is called once.
    pub fn open(notify: fn(&Notice)) -> Self {
        let queue = Arc::default();
        let shared = Arc::downgrade(&queue);
        let listen = move || {
            if let Err(cause) = Listener::run(shared) {
                notify(&Notice::NoPads(cause));
            }
        };
        if let Err(error) = thread::Builder::new().name("pads".into()).spawn(listen) {
            notify(&Notice::NoPads(error.to_string()));
        }
        Self { queue, last_poll: Instant::now() }
    }

    /// Applies the events queued since the last call to `input`. Call it once per frame.
    ///
    /// While `input` lacks focus, buttons read as released and sticks as centred. Connections are
    /// still tracked.
    pub fn poll(&mut self, input: &mut Input) {
        let mut queue = lock(&self.queue);
        if mem::replace(&mut self.last_poll, Instant::now()).elapsed() > STALE_TIMEOUT {
            coalesce_events(&mut queue);
        }
        for (id, event) in queue.drain(..) {
            input.handle_pad(id, if input.has_focus() { event } else { to_neutral(event) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::PadButton::{East, South};
    use crate::engine::{PadEvent, PadId};

    #[test]
    fn a_stale_queue_drops_taps_and_keeps_held_buttons() {
        let events = [(South, true), (East, true), (South, false)]
            .map(|(button, is_down)| (PadId(3), PadEvent::Button(button, is_down)));
        let last_poll = Instant::now().checked_sub(2 * STALE_TIMEOUT).unwrap();
        let (queue, mut input) = (Arc::new(Queue::new(events.to_vec())), Input::default());
        Pads { queue, last_poll }.poll(&mut input);
        assert_eq!([South, East].map(|button| input.held(button)), [false, true]);
    }
}
