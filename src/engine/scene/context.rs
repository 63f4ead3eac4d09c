//! The contexts passed to a scene's methods.

use std::collections::VecDeque;
use std::time::Duration;

use super::Scene;
use crate::View;
use crate::engine::{Assets, Audio, Input, Moment, PixelFont, WindowRequest};

/// The engine state that a [`Scene`] can access while it updates.
///
/// Scene changes take effect after the tick, in the order of their requests.
pub struct Context<'a, S = ()> {
    /// The state that all scenes share.
    pub state: &'a mut S,
    /// Keyboard, mouse and pads.
    pub input: &'a Input,
    /// Images, fonts and sounds, by name.
    pub assets: &'a mut Assets,
    /// Effects and music.
    pub audio: &'a mut Audio,
    /// The number of updates that this scene has completed.
    pub ticks: u64,
    pub(super) view: View,
    pub(super) requests: &'a mut Requests<S>,
}

impl<S> Context<'_, S> {
    /// Pushes `scene`. This scene is suspended until `scene` is popped.
    pub fn push(&mut self, scene: impl Scene<S> + 'static) {
        self.requests.changes.push_back(Change::Push(Box::new(scene)));
    }

    /// Pops the top scene. The run ends when the stack is empty.
    pub fn pop(&mut self) {
        self.requests.changes.push_back(Change::Pop);
    }

    /// Replaces the top scene with `scene`.
    pub fn replace(&mut self, scene: impl Scene<S> + 'static) {
        self.pop();
        self.push(scene);
    }

    /// Replaces the whole stack with `scene`.
    pub fn replace_all(&mut self, scene: impl Scene<S> + 'static) {
        self.quit();
        self.push(scene);
    }

    /// Pops every scene, which ends the run.
    pub fn quit(&mut self) {
        self.requests.changes.push_back(Change::PopAll);
    }

    /// Hides this tick's scene changes behind a fade to black and back, which lasts `time` in
    /// total: `cx.fade(time).replace(next)`.
    ///
    /// The old scene is not updated while it fades out. The new one is updated while it fades in.
    pub fn fade(&mut self, time: Duration) -> &mut Self {
        self.requests.fade = time;
        self
    }

    /// The cursor position in this scene's logical units, which may be outside the scene's bounds.
    /// `None` if the cursor is outside the window.
    pub fn mouse(&self) -> Option<[f32; 2]> {
        Some(self.view.window_to_logical(self.input.mouse()?)?.map(|value| value as f32))
    }

    /// The mapping from this scene's logical units to the window.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Enters or leaves fullscreen. [`Input::is_fullscreen`] reflects the change by the next frame,
    /// as it does for F11.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.request(WindowRequest::Fullscreen(is_fullscreen));
    }

    /// Enables input methods for a text field, whose rectangle in logical pixels positions their
    /// candidate list, or disables them. See [`Input::composition`].
    #[doc(alias = "IME")]
    pub fn set_input_method(&mut self, field: Option<crate::Rect>) {
        let field = field.map(|crate::Rect { x, y, width, height }| {
            let [[left, top], [right, bottom]] = [[x, y], [x + width, y + height]].map(|corner| {
                self.view.logical_to_window(corner.map(f64::from)).unwrap_or_default()
            });
            [left, top, right - left, bottom - top].map(|length| length as i32)
        });
        self.request(WindowRequest::InputMethod(field));
    }

    /// Makes the engine call [`Scene::warm_up`] again before the next frame, as for a new level
    /// that needs other shaders. That frame may stall, so request it while the screen is black.
    pub fn request_warm_up(&mut self) {
        self.requests.needs_warm_up = true;
    }

    /// Queues a change to the window.
    pub fn request(&mut self, request: WindowRequest) {
        self.requests.window.push_back(request);
    }
}

/// The engine state that a [`Scene`] can read while it draws.
#[non_exhaustive]
pub struct DrawContext<'a, S = ()> {
    /// The state that all scenes share.
    pub state: &'a S,
    /// The scene's own time, for interpolation and animation. It starts when the scene enters, and
    /// stops while the scene is not updated.
    pub moment: Moment,
    /// Simulation time since the run began, which scene changes do not affect. Use it for a
    /// background shared by several scenes.
    pub now: Duration,
    /// The built-in font.
    pub font: &'a PixelFont,
}

pub(super) enum Change<S> {
    Push(Box<dyn Scene<S>>),
    Pop,
    PopAll,
}

/// The pending requests of scenes.
pub(super) struct Requests<S> {
    pub(super) changes: VecDeque<Change<S>>,
    pub(super) fade: Duration,
    pub(super) window: VecDeque<WindowRequest>,
    /// Also set when a scene enters.
    pub(super) needs_warm_up: bool,
}

impl<S> Default for Requests<S> {
    fn default() -> Self {
        Self {
            changes: VecDeque::new(),
            fade: Duration::ZERO,
            window: VecDeque::new(),
            needs_warm_up: false,
        }
    }
}
