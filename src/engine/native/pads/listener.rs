//! The thread that reads gilrs events.

use std::sync::Weak;
use std::time::{Duration, Instant};

use gilrs::{Event, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};

use super::mapping::PadMapper;
use super::queue::{Queue, push_event};
use crate::engine::{PadEvent, PadId};

/// How often the thread checks whether its queue has been dropped.
const SHUTDOWN_POLL_INTERVAL: Duration = Duration::from_secs(1);
/// The delay from a hot-plug event to enumerating the devices again.
const RESCAN_DELAY: Duration = Duration::from_millis(500);

pub(super) struct Listener {
    gilrs: Gilrs,
    connected: Vec<ConnectedPad>,
    queue: Weak<Queue>,
    rescan_time: Option<Instant>,
}

struct ConnectedPad {
    id: PadId,
    gilrs_id: GamepadId,
    device_key: String,
    mapper: PadMapper,
}

impl Listener {
    /// Runs until `queue` is dropped.
    pub(super) fn run(queue: Weak<Queue>) -> Result<(), String> {
        let mut listener =
            Self { gilrs: open_gilrs()?, connected: Vec::new(), queue, rescan_time: None };
        // Gamepads that are connected at startup send no event.
        listener.sync_connections();
        while listener.queue.strong_count() > 0 {
            let timeout =
                if listener.rescan_time.is_some() { RESCAN_DELAY } else { SHUTDOWN_POLL_INTERVAL };
            if let Some(event) = listener.gilrs.next_event_blocking(Some(timeout)) {
                listener.handle_event(event);
            }
            if listener.rescan_time.take_if(|due| *due <= Instant::now()).is_some() {
                listener.rescan();
            }
        }
        Ok(())
    }

    fn handle_event(&mut self, Event { id, event, .. }: Event) {
        if matches!(event, EventType::Connected | EventType::Disconnected) {
            self.sync_connections();
        } else if let Some(pad) = self.connected.iter_mut().find(|pad| pad.gilrs_id == id) {
            pad.mapper.map_event(event, |event| push_event(&self.queue, pad.id, event));
        }
    }

    /// Updates `connected` to match gilrs. Gamepads that remain keep their IDs.
    fn sync_connections(&mut self) {
        let present: Vec<_> =
            self.gilrs.gamepads().map(|(id, pad)| (id, get_device_key(pad))).collect();
        self.connected.retain(|pad| {
            let is_present = present.iter().any(|(_, device_key)| *device_key == pad.device_key);
            if !is_present {
                push_event(&self.queue, pad.id, PadEvent::Disconnected);
            }
            is_present
        });
        for (gilrs_id, device_key) in present {
            if let Some(pad) = self.connected.iter_mut().find(|pad| pad.device_key == device_key) {
                pad.gilrs_id = gilrs_id;
            } else if let Some(mapper) = PadMapper::new(&mut self.gilrs, gilrs_id) {
                let is_taken = |&id: &usize| self.connected.iter().any(|pad| pad.id == PadId(id));
                let id = PadId((0..).take_while(is_taken).count());
                self.connected.push(ConnectedPad { id, gilrs_id, device_key, mapper });
                push_event(&self.queue, id, PadEvent::Connected);
            }
        }
        self.rescan_time = cfg!(target_os = "linux").then(|| Instant::now() + RESCAN_DELAY);
    }

    /// On Linux, gilrs reads one hot-plug event per wakeup, so it misses some of a simultaneous
    /// group, as from a USB hub. A new instance enumerates the actual devices.
    fn rescan(&mut self) {
        let list_device_keys = |gilrs: &Gilrs| {
            let mut keys: Vec<_> = gilrs.gamepads().map(|(_, pad)| get_device_key(pad)).collect();
            keys.sort_unstable();
            keys
        };
        if let Some(new_gilrs) = open_gilrs()
            .ok()
            .filter(|new_gilrs| list_device_keys(new_gilrs) != list_device_keys(&self.gilrs))
        {
            self.gilrs = new_gilrs;
            self.sync_connections();
        }
    }
}

fn open_gilrs() -> Result<Gilrs, String> {
    // The default filters leave a centred stick slightly off zero, and miss some d-pads.
    let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
    builder.build().map_err(|error| error.to_string())
}

/// Identifies a connected gamepad across instances of gilrs.
#[cfg(target_os = "linux")]
fn get_device_key(pad: Gamepad<'_>) -> String {
    format!("{:?} {:?}", gilrs::LinuxGamepadExt::devpath(&pad), pad.uuid())
}

#[cfg(not(target_os = "linux"))]
fn get_device_key(pad: Gamepad<'_>) -> String {
    pad.id().to_string()
}
