//! Menus and games in windows that are wider than 4:3.

use onedraw::engine::Key;

use super::fixture::ArcadeFixture;

/// Asserts that the outermost columns of a 16:9 and a 32:9 window are not black bars.
#[track_caller]
fn assert_fills_wide_windows(fixture: &mut ArcadeFixture, screen: &str) {
    for width in [320, 640] {
        fixture.resize([width, 180]);
        let image = fixture.screenshot().unwrap();
        for x in [0, width as usize - 1] {
            let column = image.rgba().chunks(4).skip(x).step_by(width as usize);
            let drawn_count = column.filter(|pixel| pixel[..3] != [0; 3]).count();
            assert!(drawn_count > 150, "{screen}: {drawn_count} pixels in column {x} of {width}");
        }
    }
}

#[test]
fn the_menu_and_every_mode_fill_the_window() {
    let mut menu = ArcadeFixture::open_at_menu();
    assert_fills_wide_windows(&mut menu, "menu");
    for plugin in &menu.arcade().plugins {
        let mut fixture = ArcadeFixture::open(Some(plugin.name()), "");
        fixture.tick(120).unwrap();
        assert_fills_wide_windows(&mut fixture, plugin.name());
    }
}

#[test]
fn the_pointer_hits_the_rows_of_a_dialog_and_of_a_page() {
    let mut fixture = ArcadeFixture::open(Some("platformer"), "");
    fixture.resize([1800, 600]);
    fixture.tap_each([Key::Escape]);
    fixture.click([900.0, 360.0]);
    fixture.assert_shows("OPTIONS");
    fixture.click([900.0, 410.0]);
    fixture.assert_shows("PAUSED");
}
