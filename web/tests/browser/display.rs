//! The canvas: its size, fullscreen, its context and screenshots.

use std::fs;

use serde_json::json;

use crate::fixture::{DESKTOP, Device, Fixture, PHONE, SMALL_DESKTOP};
use crate::screenshot::Screenshot;

#[test]
fn the_canvas_follows_the_window_and_its_pixel_ratio() {
    let mut tab = Fixture::open_probe(DESKTOP);
    for (size, pixel_ratio, expected) in [
        ([1280, 720], 1.0, [1280, 720]),
        ([500, 640], 1.0, [500, 640]),
        ([500, 640], 2.0, [1000, 1280]),
        ([640, 400], 1.25, [800, 500]),
    ] {
        tab.emulate(Device { size, pixel_ratio, ..DESKTOP });
        tab.wait_for_probe_image(expected);
        tab.wait_until(&format!("probe().size == '{},{}'", expected[0], expected[1]));
    }
}

#[test]
fn on_an_upright_phone_the_controls_are_below_the_canvas() {
    let mut tab = Fixture::open_probe(PHONE);
    let height = tab.evaluate("query('canvas').clientHeight").as_u64().unwrap() as usize;
    assert!(height > PHONE.size[1] / 2, "the canvas's height is {height}");
    tab.wait_for_probe_image([2 * PHONE.size[0], 2 * height]);
    let is_placed = format!(
        "[...document.querySelectorAll('.controls :is(b, i)')].map((button) => button.getBoundingClientRect())\
         .every((rect) => rect.top >= {height} && rect.bottom <= innerHeight \
         && rect.left >= 0 && rect.right <= innerWidth)"
    );
    assert_eq!(tab.evaluate(&is_placed), true);

    let button = tab.locate(".fullscreen");
    tab.tap(button);
    tab.wait_until(
        "probe().is_fullscreen && document.fullscreenElement.contains(query('.controls'))",
    );
}

#[test]
fn fullscreen_follows_both_the_hotkey_and_the_browser() {
    let mut tab = Fixture::open_probe(SMALL_DESKTOP);
    tab.evaluate("var changeCount = 0; addEventListener('fullscreenchange', () => changeCount++)");
    for (is_fullscreen, change_count) in [true, false, true].into_iter().zip(1..) {
        tab.tap_key("F11");
        tab.take_messages(&[&format!("Fullscreen({is_fullscreen})")]);
        tab.wait_until(&format!("changeCount == {change_count}"));
        assert_eq!(tab.evaluate("Boolean(document.fullscreenElement)"), is_fullscreen);
        tab.wait_for_frames(2);
    }
    tab.evaluate("document.exitFullscreen()");
    tab.take_messages(&["Fullscreen(false)"]);
}

#[test]
fn the_game_pauses_while_its_context_is_lost_and_then_draws_the_same() {
    let mut tab = Fixture::open_probe(SMALL_DESKTOP);
    tab.evaluate(
        "var loss = query('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')",
    );
    for _ in 0..2 {
        tab.evaluate("loss.loseContext()");
        tab.take_messages(&["FocusLost"]);
        assert_eq!(tab.evaluate("query('.dialog').checkVisibility()"), true);
        let ticks = tab.evaluate("probe().ticks");
        tab.evaluate("new Promise((resolve) => setTimeout(resolve, 300))");
        assert_eq!(tab.evaluate("probe().ticks"), ticks);

        tab.evaluate("loss.restoreContext()");
        tab.take_messages(&["FocusGained"]);
        tab.wait_for_probe_image(SMALL_DESKTOP.size);
    }
}

#[test]
fn without_webgl2_the_page_says_so() {
    let mut tab = Fixture::with_flags(SMALL_DESKTOP, &["--disable-webgl2"]);
    for path in ["arcade/", "arcade/?bench"] {
        let url = format!("{}/play/{path}", tab.server.origin);
        tab.tools.call("Page.navigate", json!({ "url": url }));
        tab.wait_for("the message", |tab| {
            let is_shown =
                tab.evaluate("document.body?.innerText.includes('needs WebGL 2')") == true;
            tab.tools.errors.retain(|error| !error.contains("needs WebGL 2"));
            is_shown
        });
        tab.take_screenshot("no-webgl2");
    }
}

#[test]
fn f12_downloads_a_screenshot() {
    let mut tab = Fixture::open_probe(SMALL_DESKTOP);
    let directory = tab.tools.profile_directory.path().join("downloads");
    let behavior = json!({ "behavior": "allow", "downloadPath": directory });
    tab.tools.call("Browser.setDownloadBehavior", behavior);
    tab.tap_key("F12");
    let path = directory.join("screenshot.png");
    tab.wait_for("the download", |_| path.metadata().is_ok_and(|file| file.len() > 0));
    assert!(Screenshot::decode(&fs::read(path).unwrap()).shows_probe(SMALL_DESKTOP.size));
}
