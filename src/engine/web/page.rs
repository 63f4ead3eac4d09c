//! The elements that the engine adds to the document: the canvas, the touch controls and a dialog.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlCanvasElement, HtmlElement, KeyboardEvent, console};
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::{Window, WindowAttributes};

use super::get_document;

const MARKUP: &str =
    concat!("<style>", include_str!("page.css"), "</style>", include_str!("page.html"));
const ROOT_ID: &str = "onedraw";
/// Function keys that keep their meaning in the browser: reload, and focus the address bar.
const BROWSER_KEYS: [&str; 2] = ["F5", "F6"];

/// The root element's `data-state`. In every state but `Running`, the dialog covers the canvas.
#[derive(Clone, Copy)]
pub(super) enum State<'a> {
    Running,
    ContextLost,
    Ended,
    Failed(&'a str),
}

/// Covers the whole viewport. A site embeds a game with an `<iframe>`.
pub(crate) struct Page {
    canvas: HtmlCanvasElement,
    _listeners: [EventListener; 2],
}

impl Page {
    /// Also makes a panic show its message on the page.
    pub(crate) fn open(title: &str) -> Self {
        std::panic::set_hook(Box::new(|panic| show_failure(&panic.to_string())));
        get_document().set_title(title);
        let canvas: HtmlCanvasElement = find_child(&get_or_insert_root(), "canvas");
        let options = EventListenerOptions::enable_prevent_default();
        let listeners = [
            EventListener::new_with_options(&canvas, "keydown", options, |event| {
                if event.dyn_ref().is_some_and(|event| !is_browser_shortcut(event)) {
                    event.prevent_default();
                }
            }),
            EventListener::new_with_options(&canvas, "contextmenu", options, |event| {
                event.prevent_default();
            }),
        ];
        Self { canvas, _listeners: listeners }
    }

    pub(crate) fn get_canvas(&self) -> &HtmlCanvasElement {
        &self.canvas
    }

    /// Attaches a winit window to the canvas, whose size CSS controls.
    pub(crate) fn build_attributes(&self) -> WindowAttributes {
        Window::default_attributes()
            .with_canvas(Some(self.canvas.clone()))
            // winit would suppress every browser shortcut.
            .with_prevent_default(false)
    }

    /// Removes the engine's elements, which uncovers the rest of the document.
    #[cfg(feature = "benchmark")]
    pub(crate) fn remove(&self) {
        get_or_insert_root().remove();
    }
}

fn is_browser_shortcut(event: &KeyboardEvent) -> bool {
    let key = event.key();
    event.ctrl_key()
        || event.meta_key()
        || event.alt_key() && key != "Enter"
        || event.shift_key() && key == "Insert"
        || BROWSER_KEYS.contains(&&*key)
}

pub(super) fn set_state(state: State<'_>) {
    let (name, message) = match state {
        State::Running => ("running", ""),
        State::ContextLost => ("lost", "The graphics context was lost. Waiting for it to return."),
        State::Ended => ("ended", "The program has ended."),
        State::Failed(message) => ("failed", message),
    };
    let root = get_or_insert_root();
    // A panic can cause others, and the first has the cause.
    if root.get_attribute("data-state").is_some_and(|state| state == "failed") {
        return;
    }
    root.set_attribute("data-state", name).expect("the attribute's name is valid");
    find_child::<Element>(&root, ".dialog p").set_text_content(Some(message));
    if let State::Ended | State::Failed(_) = state {
        // Enter then restarts. Focusing a link cannot throw.
        let _ = find_child::<HtmlElement>(&root, ".dialog a").focus();
    }
}

pub(super) fn show_failure(message: &str) {
    console::error_1(&message.into());
    set_state(State::Failed(message));
}

/// `None` unless a [`Page`] has been opened.
pub(super) fn find_root() -> Option<Element> {
    get_document().get_element_by_id(ROOT_ID)
}

/// # Panics
/// If `selector` matches nothing in `page.html`.
pub(super) fn find_child<T: JsCast>(root: &Element, selector: &str) -> T {
    let child = root.query_selector(selector).ok().flatten();
    child.unwrap_or_else(|| panic!("the page has no {selector}")).unchecked_into()
}

fn get_or_insert_root() -> Element {
    let insert = || {
        get_document().body()?.insert_adjacent_html("beforeend", MARKUP).ok()?;
        find_root()
    };
    find_root().or_else(insert).expect("the document needs a body that accepts markup")
}
