//! The start of sound, a hidden tab, and each way in which a run ends.

use serde_json::json;

use crate::fixture::{Fixture, PHONE, SMALL_DESKTOP};

#[test]
fn sound_starts_with_the_first_key_or_tap_and_is_gapless() {
    for device in [SMALL_DESKTOP, PHONE] {
        let mut tab = Fixture::open_probe(device);
        tab.wait_for_frames(20);
        assert_eq!(
            tab.evaluate("[probe().has_audio_device, audioBuffers.length]"),
            json!([false, 0])
        );
        if device.is_phone {
            let button = tab.locate_button("PadSouth");
            tab.tap(button);
        } else {
            tab.tap_key("Space");
        }
        // The probe plays a constant 0.25. A busy machine may cause an underrun, so this waits for an
        // interval that has none.
        tab.wait_until(
            "probe().has_audio_device && audioBuffers.length > 30 && audioBuffers.slice(-30).every(\
             ({ start, peak }, index, buffers) => Math.abs(peak - 0.25) < 0.001 \
             && (index == 0 || Math.abs(start - buffers[index - 1].end) < 1e-9))",
        );
    }
}

#[test]
fn a_hidden_tab_releases_its_keys_and_stops_its_updates_and_sound() {
    let mut tab = Fixture::open_probe(SMALL_DESKTOP);
    tab.set_key("ArrowLeft", true);
    tab.wait_until("probe().has_audio_device");

    tab.tools.open_tab();
    tab.wait_until("document.hidden");
    tab.take_messages(&["FocusLost", "Released(Key(ArrowLeft))"]);
    let read_counts = "new Promise((resolve) => setTimeout(() => resolve([countDrawCalls(), audioBuffers.length]), 1000))";
    let counts = tab.evaluate(read_counts);
    assert_eq!(tab.evaluate(read_counts), counts);

    tab.tools.call("Page.bringToFront", json!({}));
    tab.take_messages(&["FocusGained"]);
    tab.wait_until(&format!(
        "countDrawCalls() > {} && audioBuffers.length > {}",
        counts[0], counts[1]
    ));
}

#[test]
fn the_scenes_leave_when_the_game_quits_and_when_the_page_is_reloaded() {
    let mut tab = Fixture::open_probe(SMALL_DESKTOP);
    // DevTools drops the messages of a page that is unloading.
    tab.evaluate("void (console.log = (text) => (sessionStorage.lastMessage = text))");
    tab.tools.call("Page.reload", json!({}));
    tab.wait_until("sessionStorage.lastMessage == 'left'");

    tab.open("probe/");
    tab.wait_until("probe().ticks > 0");
    tab.tools.messages.clear();
    tab.tap_key("Digit0");
    tab.take_messages(&["left"]);
    tab.wait_until("document.activeElement.textContent == 'Restart'");
    assert_eq!(tab.evaluate("query('#onedraw').dataset.state"), "ended");
}

#[test]
fn an_error_or_a_panic_is_shown_as_text() {
    let mut tab = Fixture::new(SMALL_DESKTOP);
    for (code, expected) in [("Digit1", "told to <fail>"), ("Digit2", "told to panic")] {
        tab.open("probe/");
        tab.wait_until("probe().ticks > 0");
        tab.tap_key(code);
        tab.wait_for(expected, |tab| {
            let text = tab.evaluate("query('.dialog').innerText");
            tab.tools.errors.clear();
            text.as_str().unwrap().contains(expected)
        });
    }
}

#[test]
fn a_missing_file_or_a_bad_argument_is_reported_on_the_page() {
    let mut tab = Fixture::new(SMALL_DESKTOP);
    for (query, expected) in [
        ("replay&./missing.replay", "cannot download ./missing.replay: HTTP 404"),
        ("replay&./index.html", "./index.html: "),
        ("--seed=%3Cb%3E", "invalid value '<b>'"),
        // A link must not redirect the player's data.
        ("--server=127.0.0.1:1", "unexpected argument '--server'"),
        ("--data-dir=other", "unexpected argument '--data-dir'"),
        ("--record=onedraw/scores.toml", "unexpected argument '--record'"),
    ] {
        tab.open(&format!("arcade/?{query}"));
        let text = tab.evaluate("document.body.innerText");
        assert!(text.as_str().unwrap().contains(expected), "{query}: {text}");
    }
}
