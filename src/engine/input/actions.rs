//! Named actions, and the buttons bound to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Button, Input};

/// An action map: binds buttons to actions. `A` is the action type, usually an enum.
///
/// It serialises as a map from each action to its buttons' names, which suits a settings file.
///
/// ```
/// # use onedraw::engine::{Actions, Input, Key, PadButton};
/// #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
/// enum Action { Jump }
///
/// let mut actions = Actions::default()
///     .with(Action::Jump, [Key::Space])
///     .with(Action::Jump, [PadButton::South]);
/// actions.rebind(Action::Jump, Key::KeyZ);
/// assert_eq!(serde_json::to_string(&actions)?, r#"{"Jump":["KeyZ","PadSouth"]}"#);
///
/// let mut input = Input::default();
/// input.press(Key::KeyZ);
/// assert!(actions.pressed(&input, Action::Jump));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[doc(alias = "ActionMap", alias = "InputMap")]
pub struct Actions<A: Ord> {
    bindings: BTreeMap<A, Vec<Button>>,
}

impl<A: Copy + Ord> Actions<A> {
    /// Adds buttons to an action.
    #[must_use]
    pub fn with(mut self, action: A, buttons: impl IntoIterator<Item: Into<Button>>) -> Self {
        buttons.into_iter().for_each(|button| self.bind(action, button));
        self
    }

    /// Fills in from `defaults` each action that has no entry, as in an older settings file.
    #[must_use]
    pub fn or(self, mut defaults: Self) -> Self {
        defaults.bindings.extend(self.bindings);
        defaults
    }

    /// Adds a button to an action. Other actions may have it too.
    pub fn bind(&mut self, action: A, button: impl Into<Button>) {
        let (buttons, button) = (self.bindings.entry(action).or_default(), button.into());
        if !buttons.contains(&button) {
            buttons.push(button);
        }
    }

    /// For a controls menu: makes `button` the action's only binding on its device. The keyboard
    /// and mouse count as one device, and gamepads as the other.
    ///
    /// `button` is unbound from other actions. An action left with no binding on that device
    /// receives this action's previous bindings.
    pub fn rebind(&mut self, action: A, button: impl Into<Button>) {
        let button = button.into();
        let is_on_same_device = |other: &Button| other.is_pad() == button.is_pad();
        let buttons = self.bindings.entry(action).or_default();
        let index = buttons.iter().position(is_on_same_device).unwrap_or(buttons.len());
        let mut freed: Vec<_> = buttons.extract_if(.., |other| is_on_same_device(other)).collect();
        freed.retain(|&other| other != button);
        buttons.insert(index, button);

        for (_, buttons) in self.bindings.iter_mut().filter(|(other, _)| **other != action) {
            if let Some(index) = buttons.iter().position(|&other| other == button) {
                buttons.remove(index);
                if !buttons.iter().any(is_on_same_device) {
                    buttons.splice(index..index, freed.iter().copied());
                }
            }
        }
    }

    /// The buttons bound to an action.
    pub fn buttons(&self, action: A) -> &[Button] {
        self.bindings.get(&action).map_or(&[], Vec::as_slice)
    }

    /// The actions that a button is bound to.
    pub fn bound_to(&self, button: impl Into<Button>) -> impl Iterator<Item = A> {
        let button = button.into();
        let bindings = self.bindings.iter().filter(move |(_, buttons)| buttons.contains(&button));
        bindings.map(|(&action, _)| action)
    }

    /// Whether any of the action's buttons is [held](Input::held).
    pub fn held(&self, input: &Input, action: A) -> bool {
        self.any_button(action, |button| input.held(button))
    }

    /// Whether any of the action's buttons was [pressed](Input::pressed).
    pub fn pressed(&self, input: &Input, action: A) -> bool {
        self.any_button(action, |button| input.pressed(button))
    }

    /// Whether the last of the action's buttons was [released](Input::released).
    pub fn released(&self, input: &Input, action: A) -> bool {
        self.any_button(action, |button| input.released(button))
            && !self.any_button(action, |button| input.buttons.is_down(button))
    }

    /// Whether any of the action's buttons [repeated](Input::repeated).
    pub fn repeated(&self, input: &Input, action: A) -> bool {
        self.any_button(action, |button| input.repeated(button))
    }

    /// -1 while `negative` is held, 1 while `positive` is, and 0 for both or neither.
    pub fn axis(&self, input: &Input, negative: A, positive: A) -> f32 {
        f32::from(self.held(input, positive)) - f32::from(self.held(input, negative))
    }

    fn any_button(&self, action: A, predicate: impl FnMut(Button) -> bool) -> bool {
        self.buttons(action).iter().copied().any(predicate)
    }
}

impl<A: Ord> Default for Actions<A> {
    fn default() -> Self {
        Self { bindings: BTreeMap::new() }
    }
}
