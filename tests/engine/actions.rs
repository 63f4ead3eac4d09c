use onedraw::engine::{Actions, Button, Input, Key, MouseButton, PadButton};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Action {
    Left,
    Right,
    Fire,
}

fn create_defaults() -> Actions<Action> {
    Actions::default()
        .with(Action::Left, [Key::ArrowLeft, Key::KeyA])
        .with(Action::Right, [Key::KeyD])
        .with(Action::Fire, [Key::Space])
        .with(Action::Fire, [PadButton::South])
}

fn to_json(actions: &Actions<Action>) -> String {
    serde_json::to_string(actions).unwrap().replace('"', "")
}

#[test]
fn an_action_is_released_with_its_last_button() {
    let (actions, mut input) = (create_defaults(), Input::default());
    input.press(Key::KeyA);
    input.press(Key::ArrowLeft);
    assert!(actions.pressed(&input, Action::Left) && !actions.held(&input, Action::Right));
    input.end_tick();
    input.release(Key::KeyA);
    assert!(!actions.released(&input, Action::Left));
    assert_eq!(actions.axis(&input, Action::Left, Action::Right), -1.0);
    input.release(Key::ArrowLeft);
    assert!(actions.released(&input, Action::Left));
}

#[test]
fn rebinding_keeps_the_other_device_and_leaves_no_action_without_a_button() {
    let mut actions = create_defaults();
    actions.rebind(Action::Fire, Key::KeyD);
    assert_eq!(to_json(&actions), "{Left:[ArrowLeft,KeyA],Right:[Space],Fire:[KeyD,PadSouth]}");
    actions.rebind(Action::Fire, Key::KeyA);
    actions.rebind(Action::Right, PadButton::StickRight);
    assert_eq!(
        to_json(&actions),
        "{Left:[ArrowLeft],Right:[Space,PadStickRight],Fire:[KeyA,PadSouth]}"
    );
    assert_eq!(actions.bound_to(Key::KeyA).collect::<Vec<_>>(), [Action::Fire]);
}

#[test]
fn a_file_that_names_some_actions_keeps_the_defaults_for_the_rest() {
    let saved: Actions<Action> =
        serde_json::from_str(r#"{"Fire":["MouseLeft"],"Right":[]}"#).unwrap();
    assert_eq!(
        to_json(&saved.or(create_defaults())),
        "{Left:[ArrowLeft,KeyA],Right:[],Fire:[MouseLeft]}"
    );
}

#[test]
fn the_error_for_an_unknown_button_has_its_name_and_line() {
    let error = serde_json::from_str::<Actions<Action>>("{\n\"Fire\": [\"Spcae\"]}").unwrap_err();
    assert!(error.line() == 2 && error.to_string().contains("\"Spcae\""), "{error}");
}

#[test]
fn names_round_trip_and_labels_are_split_into_words() {
    for (button, label) in [
        (Button::from(Key::Digit7), "7"),
        (Key::F10.into(), "F10"),
        (Key::Numpad0.into(), "Numpad 0"),
        (Key::PageUp.into(), "Page Up"),
        (MouseButton::Right.into(), "Mouse Right"),
        (PadButton::LeftShoulder.into(), "Pad Left Shoulder"),
    ] {
        assert_eq!((button.to_string().parse(), &*button.label()), (Ok(button), label));
    }
}
