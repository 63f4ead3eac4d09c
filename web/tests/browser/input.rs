//! Keyboard, mouse, gamepads and touch controls, as a scene receives them.

use serde_json::json;

use crate::fixture::{DESKTOP, Device, Fixture, LANDSCAPE_PHONE, PHONE, SMALL_DESKTOP};

const CONTROL_MODIFIER: u8 = 2;

#[test]
fn keys_and_pasted_text_reach_the_scene_and_shortcuts_stay_with_the_browser() {
    let mut tab = Fixture::open_probe(SMALL_DESKTOP);
    tab.evaluate(
        "var prevented = []; \
         addEventListener('keydown', (event) => event.defaultPrevented && prevented.push(event.code))",
    );
    ["KeyH", "KeyI", "Tab", "Space", "F6"].into_iter().for_each(|code| tab.tap_key(code));
    tab.take_messages(&["Pressed(Key(KeyH))", "Released(Key(Tab))", "Released(Key(Space))"]);

    let permissions = json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] });
    tab.tools.call("Browser.grantPermissions", permissions);
    tab.evaluate("navigator.clipboard.writeText('雪\\n<b>')");
    let control = json!({
        "type": "keyDown", "code": "ControlLeft", "key": "Control", "modifiers": CONTROL_MODIFIER,
    });
    tab.tools.call("Input.dispatchKeyEvent", control);
    let paste = json!({
        "type": "keyDown", "code": "KeyV", "key": "v", "modifiers": CONTROL_MODIFIER,
        "commands": ["paste"],
    });
    tab.tools.call("Input.dispatchKeyEvent", paste);
    tab.wait_until("probe().text == 'hi 雪<b>'");
    assert_eq!(tab.evaluate("prevented"), json!(["KeyH", "KeyI", "Tab", "Space"]));
}

#[test]
fn the_mouse_is_in_device_pixels() {
    let mut tab = Fixture::open_probe(Device { pixel_ratio: 2.0, ..SMALL_DESKTOP });
    for (kind, button) in [("Moved", "none"), ("Pressed", "left"), ("Released", "left")] {
        let event = json!({ "type": format!("mouse{kind}"), "x": 100, "y": 30, "button": button });
        tab.tools.call("Input.dispatchMouseEvent", event);
    }
    tab.take_messages(&["Pressed(Mouse(Left))", "Released(Mouse(Left))"]);
    assert_eq!(tab.evaluate("probe().mouse"), json!([200, 60]));
}

#[test]
fn gamepads_connect_keep_their_ids_and_release_their_buttons_when_unplugged() {
    let mut tab = Fixture::open_probe(DESKTOP);
    assert_eq!(tab.evaluate("query('.controls').checkVisibility()"), false);
    tab.evaluate("gamepads[0] = null; setGamepad(1, [0, 14])");
    tab.take_messages(&["PadConnected(PadId(0))", "Pressed(Pad(South))", "Pressed(Pad(Left))"]);
    tab.evaluate("setGamepad(0, [9], [0, 1, -1, -1], '')");
    tab.take_messages(&[
        "PadConnected(PadId(1))",
        "Pressed(Pad(Start))",
        "Pressed(Pad(StickDown))",
    ]);
    assert_eq!(tab.evaluate("probe().stick"), json!([0, 1]));

    tab.evaluate("gamepads[1] = null");
    let messages = tab.take_messages(&["PadDisconnected(PadId(0))", "Released(Pad(South))"]);
    assert_eq!(messages.len(), 3, "only the unplugged pad changes: {messages:?}");
    tab.evaluate("gamepads = []");
    tab.take_messages(&["PadDisconnected(PadId(1))", "Released(Pad(Start))", "PadLost"]);
}

#[test]
fn the_touch_controls_act_as_a_pad() {
    let mut tab = Fixture::open_probe(PHONE);
    tab.take_messages(&["PadConnected(PadId(0))"]);
    let [left, right, south, east] =
        ["PadLeft", "PadRight", "PadSouth", "PadEast"].map(|button| tab.locate_button(button));

    tab.send_touches("touchStart", &[left, south]);
    tab.take_messages(&["Pressed(Pad(Left))", "Pressed(Pad(South))"]);
    assert_eq!(tab.evaluate("probe().stick"), json!([-1, 0]));
    tab.send_touches("touchMove", &[right, east]);
    tab.take_messages(&[
        "Released(Pad(Left))",
        "Pressed(Pad(Right))",
        "Released(Pad(South))",
        "Pressed(Pad(East))",
    ]);
    tab.send_touches("touchEnd", &[]);
    tab.take_messages(&["Released(Pad(Right))", "Released(Pad(East))"]);
    assert_eq!(tab.evaluate("probe().stick"), json!([0, 0]));

    for button in ["South", "East", "West", "North", "Start", "Select"] {
        let position = tab.locate_button(&format!("Pad{button}"));
        tab.tap(position);
        let expected = ["Pressed", "Released"].map(|change| format!("{change}(Pad({button}))"));
        assert_eq!(tab.take_messages(&[&expected[1]]), expected);
    }
    let latch = tab.locate(".latch");
    for expected in ["Pressed(Pad(RightShoulder))", "Released(Pad(RightShoulder))"] {
        tab.tap(latch);
        tab.wait_for_frames(5);
        assert_eq!(tab.take_messages(&[expected]), [expected]);
    }
}

#[test]
fn a_tap_is_a_click_and_a_key_hides_the_touch_controls_until_the_next_tap() {
    let mut tab = Fixture::open_probe(LANDSCAPE_PHONE);
    tab.tap_key("KeyA");
    tab.take_messages(&["PadDisconnected(PadId(0))"]);
    assert_eq!(tab.evaluate("query('.controls').checkVisibility()"), false);

    tab.tap([400.0, 100.0]);
    tab.take_messages(&["PadConnected(PadId(0))", "Pressed(Mouse(Left))", "Released(Mouse(Left))"]);
    assert_eq!(tab.evaluate("probe().mouse"), json!([800, 200]));
    assert_eq!(tab.evaluate("query('.controls').checkVisibility()"), true);
}
