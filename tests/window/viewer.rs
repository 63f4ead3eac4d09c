//! `onedraw view`, with a real mouse and real saves.

use std::fs;

use image::{Rgb, RgbImage};

use super::{Process, Screen, wait_for};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WARNING_BANNER: [u8; 3] = [0x80, 0x58, 0x0c];
const ERROR_BANNER: [u8; 3] = [0xa0, 0x18, 0x28];

#[test]
fn the_viewer_pans_zooms_shows_the_atlas_reloads_and_reports_defects() {
    let screen = Screen::start();
    let path = |name| screen.directory.path().join(name);
    let save_image = |name, color| RgbImage::from_pixel(8, 8, Rgb(color)).save(path(name)).unwrap();
    let save_sheet = |image: &str| {
        let frames = r#"[{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]"#;
        let json = format!(r#"{{"frames": {frames}, "meta": {{"image": "{image}"}}}}"#);
        fs::write(path("a.json"), json).unwrap();
    };
    save_image("one.png", RED);
    save_sheet("one.png");
    let command = &mut screen.command(env!("CARGO_BIN_EXE_onedraw"), "view a.json");
    let mut viewer = Process::spawn(command);
    // The square's bottom right corner, which is all that `find` sees of it.
    let fitted @ [x, y] = wait_for("the image", || screen.find(RED));
    let wait_for_corner = |description, color, corner| {
        wait_for(description, || screen.find(color).filter(|&found| found == corner));
    };
    screen.xdotool("search --name ^onedraw windowfocus --sync");

    screen.xdotool("key 1");
    wait_for_corner("its own size", RED, [403, 279]);
    screen.xdotool("mousemove 396 272 click 4 click 4");
    // The number of wheel steps per synthetic click depends on the X server.
    let grew_from_the_pointer = |&[x, y]: &[usize; 2]| x > 410 && x - 396 == y - 272;
    wait_for("a zoom", || screen.find(RED).filter(grew_from_the_pointer));
    screen.xdotool("key 0");
    wait_for_corner("a fit", RED, fitted);
    screen.xdotool("key Tab");
    wait_for("the atlas", || screen.find(RED).filter(|&[x, y]| x < 200 && y < 100));
    screen.xdotool("key Tab");
    wait_for_corner("the file again", RED, fitted);

    screen.xdotool("mousemove 400 300 mousedown 1");
    wait_for("a drag", || {
        screen.xdotool("mousemove_relative -- -3 -2");
        screen.find(RED).filter(|&corner| corner[0] < x && corner[1] < y)
    });
    screen.xdotool("mouseup 1 key 0");
    wait_for_corner("a fit", RED, fitted);

    save_image("draft.png", GREEN);
    fs::rename(path("draft.png"), path("one.png")).unwrap();
    wait_for_corner("an image saved by rename", GREEN, fitted);
    save_sheet("two.png");
    wait_for("the error", || screen.find(ERROR_BANNER));
    wait_for_corner("the last good image", GREEN, fitted);
    save_image("two.png", BLUE);
    wait_for_corner("the image that was missing", BLUE, fitted);
    wait_for("the error to go", || screen.find(ERROR_BANNER).is_none().then_some(()));

    assert_eq!(screen.find(WARNING_BANNER), None);
    RgbImage::from_pixel(7, 8, Rgb(GREEN)).save(path("two.png")).unwrap();
    wait_for("the warning about the clipped frame", || screen.find(WARNING_BANNER));
    screen.xdotool("key Return");
    wait_for("the warning to go", || screen.find(WARNING_BANNER).is_none().then_some(()));
    assert!(screen.find(GREEN).is_some());

    screen.xdotool("key Escape");
    assert!(wait_for("the viewer to quit", || viewer.0.try_wait().unwrap()).success());
}
