//! The on-screen controls, which act as a pad. They appear with a touch, and a key or a gamepad's
//! button hides them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, Node, Touch, TouchEvent};

use super::state::PadState;
use crate::engine::platform::page::find_child;
use crate::engine::platform::{fullscreen, get_window};
use crate::engine::{Button, PadButton};
use crate::math::Vec2;

const TOUCH_EVENTS: [&str; 4] = ["touchstart", "touchmove", "touchend", "touchcancel"];
/// The root element's class while the controls are shown.
const VISIBLE_CLASS: &str = "touch";
const PRESSED_CLASS: &str = "pressed";
/// A button's touch radius as a multiple of its visible radius. The areas of neighbours overlap
/// slightly, so that one thumb can hold two.
const BUTTON_REACH: f32 = 1.2;
/// As a fraction of the d-pad's radius.
const D_PAD_DEAD_ZONE: f32 = 0.2;
/// sin 30°: each axis has a sector of 60°, and each diagonal one of 30°.
const DIRECTION_THRESHOLD: f32 = 0.5;
/// The queue of a page that is not being polled stops growing at this length.
const MAX_QUEUE_LENGTH: usize = 64;
const DIRECTIONS: [(PadButton, Vec2<f32>); 4] = [
    (PadButton::Left, Vec2::new(-1.0, 0.0)),
    (PadButton::Right, Vec2::new(1.0, 0.0)),
    (PadButton::Up, Vec2::new(0.0, -1.0)),
    (PadButton::Down, Vec2::new(0.0, 1.0)),
];

pub(super) struct TouchControls {
    controls: Rc<Controls>,
    _listeners: Vec<EventListener>,
}

struct Controls {
    root: Element,
    container: Element,
    d_pad: Element,
    buttons: Vec<(PadButton, Element)>,
    /// The right shoulder button, which stays down from one tap to the next: no finger is free to hold it.
    latch: Element,
    is_latched: Cell<bool>,
    /// Each state since the last poll, so that no tap is lost. The last is the current one.
    states: RefCell<Vec<PadState>>,
}

impl TouchControls {
    pub(super) fn open(root: Element) -> Self {
        let controls = Rc::new(Controls::find(root));
        let coarse_pointer = get_window().match_media("(pointer: coarse)").ok().flatten();
        controls.set_visible(coarse_pointer.is_some_and(|query| query.matches()));

        let listen = |target: &Element, name, handle: fn(&Controls, &Event)| {
            let (controls, options) =
                (Rc::clone(&controls), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(target, name, options, move |event| {
                handle(&controls, event);
            })
        };
        let mut listeners = vec![
            listen(&controls.root, "touchstart", |controls, _| controls.set_visible(true)),
            listen(&controls.root, "keydown", |controls, _| controls.set_visible(false)),
        ];
        listeners.extend(
            TOUCH_EVENTS.map(|name| listen(&controls.container, name, Controls::handle_touches)),
        );
        let fullscreen_button: Element = find_child(&controls.root, ".fullscreen");
        if fullscreen::is_available() {
            // `touchstart` does not count as a user gesture.
            let toggle = |_: &_, _: &_| fullscreen::request_change(!fullscreen::is_active());
            listeners.push(listen(&fullscreen_button, "touchend", toggle));
        } else {
            fullscreen_button.remove();
        }
        Self { controls, _listeners: listeners }
    }

    pub(super) fn hide(&self) {
        self.controls.set_visible(false);
    }

    /// Calls `apply` with each state since the last call, or not at all if the controls are hidden.
    pub(super) fn drain_states(&self, apply: impl FnMut(PadState)) {
        let mut states = self.controls.states.borrow_mut();
        states.iter().copied().for_each(apply);
        let stale_count = states.len().saturating_sub(1);
        states.drain(..stale_count);
    }
}

impl Controls {
    fn find(root: Element) -> Self {
        let container: Element = find_child(&root, ".controls");
        let descendants = container.get_elements_by_tag_name("*");
        let buttons = (0..descendants.length()).filter_map(|index| {
            let element = descendants.item(index)?;
            let Ok(Button::Pad(button)) = element.get_attribute("data-button")?.parse() else {
                return None;
            };
            Some((button, element))
        });
        let (buttons, d_pad) = (buttons.collect(), find_child(&root, ".d-pad"));
        let latch = find_child(&root, ".latch");
        Self {
            root,
            container,
            d_pad,
            buttons,
            latch,
            is_latched: false.into(),
            states: RefCell::default(),
        }
    }

    /// `states` is empty exactly while the controls are hidden.
    fn set_visible(&self, is_visible: bool) {
        let mut states = self.states.borrow_mut();
        if is_visible == states.is_empty() {
            *states = Vec::from_iter(is_visible.then(PadState::default));
            set_class(&self.root, VISIBLE_CLASS, is_visible);
        }
    }

    fn handle_touches(&self, event: &Event) {
        // Prevents zooming, the magnifier, and the loss of focus.
        event.prevent_default();
        self.set_visible(true);
        // Focusing a canvas cannot throw.
        let _ = find_child::<HtmlElement>(&self.root, "canvas").focus();

        let (touches, mut state) =
            (event.unchecked_ref::<TouchEvent>().touches(), PadState::default());
        for touch in (0..touches.length()).filter_map(|index| touches.get(index)) {
            self.apply_touch(&touch, &mut state);
        }
        if event.type_() == "touchstart"
            && event.target().is_some_and(|target| target == **self.latch)
        {
            self.is_latched.update(|is_latched| !is_latched);
        }
        if self.is_latched.get() {
            state.press(PadButton::RightShoulder);
        }
        set_class(&self.latch, PRESSED_CLASS, self.is_latched.get());
        for (button, element) in &self.buttons {
            set_class(element, PRESSED_CLASS, state.iter_down().any(|down| down == *button));
        }
        let mut states = self.states.borrow_mut();
        if states.last() != Some(&state) {
            states.truncate(MAX_QUEUE_LENGTH);
            states.push(state);
        }
    }

    /// A touch that began on the d-pad steers wherever it moves. One that began among the buttons can
    /// slide between them.
    fn apply_touch(&self, touch: &Touch, state: &mut PadState) {
        let first_target = touch.target().map(JsCast::unchecked_into::<Node>);
        if self.d_pad.contains(first_target.as_ref()) {
            steer(get_offset(touch, &self.d_pad), state);
        } else if self.container.contains(first_target.as_ref()) {
            for (button, element) in &self.buttons {
                let offset = get_offset(touch, element);
                if offset.x.hypot(offset.y) <= BUTTON_REACH && !self.d_pad.contains(Some(element)) {
                    state.press(*button);
                }
            }
        }
    }
}

/// Sets both the d-pad and the left stick, because a game may read either.
fn steer(offset: Vec2<f32>, state: &mut PadState) {
    let length = offset.x.hypot(offset.y);
    let mut stick = Vec2::splat(0.0);
    for (button, direction) in DIRECTIONS {
        let projection = offset.x * direction.x + offset.y * direction.y;
        if length > D_PAD_DEAD_ZONE && projection > DIRECTION_THRESHOLD * length {
            state.press(button);
            stick += direction;
        }
    }
    state.sticks[0] = stick.into();
}

/// The position of `touch` from the centre of `element`, whose edges are at -1 and 1.
fn get_offset(touch: &Touch, element: &Element) -> Vec2<f32> {
    let rect = element.get_bounding_client_rect();
    let position = Vec2::new(f64::from(touch.client_x()), f64::from(touch.client_y()));
    let fraction =
        (position - Vec2::new(rect.x(), rect.y())) / Vec2::new(rect.width(), rect.height());
    (fraction * 2.0 - Vec2::splat(1.0)).cast()
}

fn set_class(element: &Element, class: &str, is_present: bool) {
    element.class_list().toggle_with_force(class, is_present).expect("the class name is valid");
}
