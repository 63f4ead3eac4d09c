//! The queue of gamepad events from the listener thread to the game thread.

use std::sync::{Mutex, Weak};

use crate::engine::{PadEvent, PadId};
use crate::sync::lock;

/// A queue that is not being polled is coalesced when it reaches this length.
const MAX_LENGTH: usize = 4096;

pub(super) type Queue = Mutex<Vec<(PadId, PadEvent)>>;

pub(super) fn push_event(queue: &Weak<Queue>, id: PadId, event: PadEvent) {
    let Some(queue) = queue.upgrade() else { return };
    let mut queue = lock(&queue);
    if queue.len() >= MAX_LENGTH {
        coalesce_events(&mut queue);
    }
    queue.push((id, event));
}

/// The same event with its button released or its stick centred.
pub(super) fn to_neutral(event: PadEvent) -> PadEvent {
    match event {
        PadEvent::Button(button, _) => PadEvent::Button(button, false),
        PadEvent::Stick(stick, _) => PadEvent::Stick(stick, [0.0; 2]),
        PadEvent::Connected | PadEvent::Disconnected => event,
    }
}

/// Keeps only the latest event for each control and connection state of each gamepad.
pub(super) fn coalesce_events(queue: &mut Vec<(PadId, PadEvent)>) {
    let to_key = |&(id, event): &(PadId, PadEvent)| (id, to_neutral(event));
    let mut seen = Vec::new();
    queue.reverse();
    queue.retain(|entry| {
        let is_latest = !seen.contains(&to_key(entry));
        seen.extend(is_latest.then(|| to_key(entry)));
        is_latest
    });
    queue.reverse();
}
