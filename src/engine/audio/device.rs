//! Opens the default audio device on a background thread, and reopens it after a failure.

use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink};

use super::Audio;
use super::mixer::SharedMixer;
use super::source::MixerSource;
use crate::engine::Notice;
use crate::sync::lock;

/// The period size at the mix's sample rate. A device buffers two periods, which is 21 ms.
const PERIOD_FRAMES: u32 = 512;
/// The delay between attempts to open the device.
const RETRY_DELAY: Duration = Duration::from_secs(2);
/// A failure after this much uptime counts as a new outage, and is reported.
const RECOVERY_TIME: Duration = Duration::from_secs(10);
/// A device with more underruns than this is treated as failed.
const MAX_UNDERRUNS_PER_SECOND: u32 = 200;

/// Dropping it signals the thread to exit but does not join it, because a failed device can block
/// indefinitely.
pub(super) struct Device(Arc<DeviceSignal>);

impl Device {
    pub(super) fn open(mixer: SharedMixer, notify: fn(&Notice)) -> Self {
        let signal = Arc::<DeviceSignal>::default();
        let supervisor = DeviceSupervisor { mixer, notify, signal: Arc::clone(&signal) };
        if let Err(error) = thread::Builder::new().name("sound".into()).spawn(|| supervisor.run()) {
            notify(&Notice::NoSound(error.to_string()));
        }
        Self(signal)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.0.update_status(|status| status.is_closed = true);
    }
}

/// Wakes the supervisor when the game closes the device or the stream fails.
#[derive(Default)]
struct DeviceSignal {
    status: Mutex<DeviceStatus>,
    changed: Condvar,
}

#[derive(Default)]
struct DeviceStatus {
    is_closed: bool,
    failure: Option<cpal::Error>,
}

impl DeviceSignal {
    fn update_status(&self, change: impl FnOnce(&mut DeviceStatus)) {
        change(&mut lock(&self.status));
        self.changed.notify_one();
    }

    /// `None` if the game closes the device first.
    fn wait_for_failure(&self) -> Option<cpal::Error> {
        let is_healthy = |status: &mut DeviceStatus| !status.is_closed && status.failure.is_none();
        let status = self.changed.wait_while(lock(&self.status), is_healthy).ok()?;
        status.failure.clone().filter(|_| !status.is_closed)
    }

    /// Waits for `delay` and clears the failure. Returns `None` if the game closes the device
    /// first.
    fn wait_to_retry(&self, delay: Duration) -> Option<()> {
        let is_open = |status: &mut DeviceStatus| !status.is_closed;
        let (mut status, _) =
            self.changed.wait_timeout_while(lock(&self.status), delay, is_open).ok()?;
        status.failure = None;
        is_open(&mut status).then_some(())
    }
}

struct DeviceSupervisor {
    mixer: SharedMixer,
    notify: fn(&Notice),
    signal: Arc<DeviceSignal>,
}

impl DeviceSupervisor {
    fn run(self) -> Option<()> {
        let mut has_notified = false;
        loop {
            let (cause, uptime) = match self.open_sink() {
                Ok(sink) => match self.play_until_failure(sink)? {
                    // Windows and macOS report this when the user selects another default device.
                    (error, uptime)
                        if error.kind() == ErrorKind::StreamInvalidated && uptime > RETRY_DELAY =>
                    {
                        self.signal.wait_to_retry(Duration::ZERO)?;
                        has_notified = false;
                        continue;
                    }
                    (error, uptime) => (error.to_string(), uptime),
                },
                Err(error) => (describe_root_cause(&error), Duration::ZERO),
            };
            // Notify once per outage, however often the device opens and fails.
            if !has_notified || uptime > RECOVERY_TIME {
                (self.notify)(&Notice::NoSound(cause));
                has_notified = true;
            }
            self.signal.wait_to_retry(RETRY_DELAY)?;
        }
    }

    /// Returns the stream's error and uptime, or `None` if the game closes the device first.
    fn play_until_failure(&self, mut sink: MixerDeviceSink) -> Option<(cpal::Error, Duration)> {
        let start = Instant::now();
        sink.log_on_drop(false);
        self.mixer.lock().has_device = true;
        let (mixer, is_mono) = (self.mixer.clone(), sink.config().channel_count().get() == 1);
        sink.mixer().add(MixerSource::new(mixer, is_mono));
        let failure = self.signal.wait_for_failure();
        self.mixer.lock().has_device = false;
        Some((failure?, start.elapsed()))
    }

    fn open_sink(&self) -> Result<MixerDeviceSink, DeviceSinkError> {
        suppress_alsa_messages();
        let signal = Arc::clone(&self.signal);
        let (mut interval_start, mut underrun_count) = (Instant::now(), 0);
        let on_error = move |error: cpal::Error| {
            suppress_alsa_messages();
            if interval_start.elapsed() > Duration::from_secs(1) {
                (interval_start, underrun_count) = (Instant::now(), 0);
            }
            match error.kind() {
                ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
                ErrorKind::Xrun if underrun_count < MAX_UNDERRUNS_PER_SECOND => underrun_count += 1,
                // Some errors repeat in a tight loop until the sink is dropped, so only the first
                // is kept.
                _ => signal.update_status(|status| _ = status.failure.get_or_insert(error)),
            }
        };
        let device =
            cpal::default_host().default_output_device().ok_or(DeviceSinkError::NoDevice)?;
        let config =
            device.default_output_config().map_err(DeviceSinkError::DefaultSinkConfigError)?;
        let builder = || {
            let builder = DeviceSinkBuilder::default().with_device(device.clone());
            builder.with_supported_config(&config).with_error_callback(on_error.clone())
        };
        let period = (config.sample_rate() * PERIOD_FRAMES).div_ceil(Audio::SAMPLE_RATE);
        // If the period size is rejected, rodio's own fallback would select the device's highest
        // sample rate.
        let low_latency_sink = builder().with_buffer_size(BufferSize::Fixed(period)).open_stream();
        low_latency_sink.or_else(|_| builder().open_sink_or_fallback())
    }
}

/// ALSA prints eight lines when it finds no card, and one for each failed write. This redirects the
/// calling thread's messages to a buffer, which the next call discards.
fn suppress_alsa_messages() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

fn describe_root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), describe_root_cause)
}
