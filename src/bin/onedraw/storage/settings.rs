//! The player's settings.

use std::collections::BTreeMap;

use onedraw::engine::{Actions, Button, Key, PadButton};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Document, ServerUrl, Volume};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The most recently entered name, which is the default for new scores.
    pub name: String,
    pub music: Volume,
    pub effects: Volume,
    pub fullscreen: bool,
    /// Whether games omit screen shake, full-screen flashes and fast blinking.
    pub reduce_flashing: bool,
    /// The score server. With `None`, nothing is sent.
    #[serde(with = "super::server_url::optional")]
    #[serde(skip_serializing_if = "super::server_url::optional::is_site_default")]
    pub server: Option<ServerUrl>,
    #[serde(deserialize_with = "deserialize_controls")]
    pub controls: Actions<Action>,
}

impl Document for Settings {
    const FILE_NAME: &str = "settings.toml";
    const VERSION: i64 = 1;
    const IS_USER_EDITED: bool = true;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "PLAYER".to_owned(),
            music: Volume(60),
            effects: Volume(80),
            fullscreen: false,
            reduce_flashing: false,
            server: ServerUrl::find_default(),
            controls: create_default_controls(|_| true),
        }
    }
}

/// An action that buttons can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Run,
    Pause,
    // The keys of a second player who shares the keyboard.
    Left2,
    Right2,
    Up2,
    Down2,
    Fire2,
}

/// The default bindings whose buttons satisfy `is_available`.
fn create_default_controls(is_available: impl Fn(Button) -> bool) -> Actions<Action> {
    use PadButton as Pad;
    let bindings: [(Action, &[Key], &[PadButton]); _] = [
        (Action::Left, &[Key::ArrowLeft, Key::KeyA], &[Pad::Left, Pad::StickLeft]),
        (Action::Right, &[Key::ArrowRight, Key::KeyD], &[Pad::Right, Pad::StickRight]),
        (Action::Up, &[Key::ArrowUp, Key::KeyW], &[Pad::Up, Pad::StickUp]),
        (Action::Down, &[Key::ArrowDown, Key::KeyS], &[Pad::Down, Pad::StickDown]),
        (Action::Fire, &[Key::Space, Key::KeyZ], &Pad::FACE),
        (
            Action::Run,
            &[Key::ShiftLeft, Key::KeyX],
            &[Pad::RightShoulder, Pad::RightTrigger, Pad::LeftShoulder, Pad::LeftTrigger],
        ),
        (Action::Pause, &[Key::KeyP], &[Pad::Start]),
        (Action::Left2, &[Key::KeyJ], &[]),
        (Action::Right2, &[Key::KeyL], &[]),
        (Action::Up2, &[Key::KeyI], &[]),
        (Action::Down2, &[Key::KeyK], &[]),
        (Action::Fire2, &[Key::KeyH], &[]),
    ];
    let entries = bindings.map(|(action, keys, pad_buttons)| {
        let keys = keys.iter().copied().map(Button::Key);
        let buttons = keys.chain(pad_buttons.iter().copied().map(Button::Pad));
        (action, Vec::from_iter(buttons.filter(|&button| is_available(button))))
    });
    // Unlike `Actions::with`, deserialization keeps an empty entry, which a save must write out.
    let value = serde_json::to_value(BTreeMap::from(entries));
    value.and_then(serde_json::from_value).expect("an action map serializes as this map")
}

/// An action that the file omits gets those of its default buttons that the file does not bind.
fn deserialize_controls<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Actions<Action>, D::Error> {
    let stored = Actions::deserialize(deserializer)?;
    let defaults = create_default_controls(|button| stored.bound_to(button).next().is_none());
    Ok(stored.or(defaults))
}
