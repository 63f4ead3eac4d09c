//! Plays the mix through the Web Audio API, as a chain of short buffers that a timer schedules.
//!
//! cpal's back end keeps a fixed two buffers ahead, so it crackles whenever a frame is slow. An audio
//! worklet could share the mixer only through shared memory, which most static hosts cannot enable.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Interval;
use wasm_bindgen::JsValue;
use web_sys::js_sys::{Array, Promise};
use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

use super::Audio;
use super::mixer::SharedMixer;
use crate::engine::Notice;
use crate::engine::platform::{describe_exception, get_document, get_window};

const SAMPLE_RATE: f64 = Audio::SAMPLE_RATE as f64;
const BUFFER_FRAMES: usize = 768;
const TIMER_INTERVAL_MS: u32 = 8;
/// How far ahead of the audio clock the mix is scheduled: 48 ms. Each underrun adds a buffer, up to
/// 256 ms.
const MIN_LOOKAHEAD_FRAMES: u64 = 3 * BUFFER_FRAMES as u64;
const MAX_LOOKAHEAD_FRAMES: u64 = 16 * BUFFER_FRAMES as u64;
/// After this long without an underrun, the lookahead shrinks by a buffer.
const RECOVERY_FRAMES: u64 = 4 * Audio::SAMPLE_RATE as u64;
/// A browser lets sound start only in a user gesture, which one of these events ends or begins.
const GESTURE_EVENTS: [&str; 3] = ["keydown", "mousedown", "touchend"];

pub(super) struct Device {
    _stream: Option<Stream>,
}

struct Stream {
    context: AudioContext,
    mixer: SharedMixer,
    _timer: Interval,
    _listeners: Vec<EventListener>,
}

impl Device {
    pub(super) fn open(mixer: SharedMixer, notify: fn(&Notice)) -> Self {
        let report = move |exception| notify(&Notice::NoSound(describe_exception(&exception)));
        Self { _stream: Stream::open(mixer, report).map_err(report).ok() }
    }
}

impl Stream {
    fn open(mixer: SharedMixer, report: impl FnOnce(JsValue) + 'static) -> Result<Self, JsValue> {
        // At the mix's own rate, buffers join on exact samples and the browser resamples their sum.
        let options = AudioContextOptions::new();
        options.set_sample_rate(SAMPLE_RATE as f32);
        let context = AudioContext::new_with_context_options(&options)?;

        let (document, capture) = (get_document(), EventListenerOptions::run_in_capture_phase());
        let listeners = GESTURE_EVENTS.into_iter().chain(["visibilitychange"]).map(|name| {
            let context = context.clone();
            EventListener::new_with_options(&document, name, capture, move |_| {
                follow_visibility(&context);
            })
        });
        let listeners = listeners.collect();

        let mut scheduler = Scheduler::new(context.clone(), mixer.clone());
        let mut report = Some(report);
        let timer = Interval::new(TIMER_INTERVAL_MS, move || {
            if let Err(exception) = scheduler.poll()
                && let Some(report) = report.take()
            {
                report(exception);
            }
        });
        Ok(Self { context, mixer, _timer: timer, _listeners: listeners })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.mixer.lock().has_device = false;
        // It fails only if the context is closed already.
        let _ = self.context.close();
    }
}

/// Suspends `context` in a hidden tab, whose timers are throttled, and otherwise resumes it.
fn follow_visibility(context: &AudioContext) {
    let request = if get_document().hidden() { context.suspend() } else { context.resume() };
    // After a refusal the context stays suspended, and the next gesture tries again. Closing the
    // context rejects a pending request, which `allSettled` marks as handled.
    let _ = request.map(|promise| Promise::all_settled(&Array::of1(&promise)));
}

/// Times are in frames of the audio clock.
struct Scheduler {
    context: AudioContext,
    mixer: SharedMixer,
    next_start: u64,
    lookahead: u64,
    lookahead_changed_at: u64,
}

impl Scheduler {
    fn new(context: AudioContext, mixer: SharedMixer) -> Self {
        let lookahead = MIN_LOOKAHEAD_FRAMES;
        Self { context, mixer, next_start: 0, lookahead, lookahead_changed_at: 0 }
    }

    fn poll(&mut self) -> Result<(), JsValue> {
        let is_running = self.context.state() == AudioContextState::Running;
        let was_running = std::mem::replace(&mut self.mixer.lock().has_device, is_running);
        if !is_running {
            // A gamepad's button is a gesture too, but it sends no event.
            if get_window().navigator().user_activation().is_active() {
                follow_visibility(&self.context);
            }
            return Ok(());
        }
        let now = (self.context.current_time() * SAMPLE_RATE) as u64;
        self.adapt_lookahead(now, was_running && self.next_start < now);
        if self.next_start < now {
            self.next_start = now + BUFFER_FRAMES as u64;
        }
        while self.next_start < now + self.lookahead {
            self.schedule_buffer()?;
        }
        Ok(())
    }

    fn adapt_lookahead(&mut self, now: u64, has_underrun: bool) {
        let lookahead = match has_underrun {
            true => self.lookahead + BUFFER_FRAMES as u64,
            false if now > self.lookahead_changed_at + RECOVERY_FRAMES => {
                self.lookahead - BUFFER_FRAMES as u64
            }
            false => return,
        };
        self.lookahead = lookahead.clamp(MIN_LOOKAHEAD_FRAMES, MAX_LOOKAHEAD_FRAMES);
        self.lookahead_changed_at = now;
    }

    fn schedule_buffer(&mut self) -> Result<(), JsValue> {
        let mut frames = [[0.0; 2]; BUFFER_FRAMES];
        self.mixer.lock().mix(&mut frames);
        let buffer = self.context.create_buffer(2, BUFFER_FRAMES as u32, SAMPLE_RATE as f32)?;
        for channel in 0..2 {
            buffer.copy_to_channel(&frames.map(|frame| frame[channel]), channel as i32)?;
        }
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(self.next_start as f64 / SAMPLE_RATE)?;
        self.next_start += BUFFER_FRAMES as u64;
        Ok(())
    }
}
