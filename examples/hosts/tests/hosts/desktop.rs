//! The hosts with a window, each on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::Process;
use crate::screenshot::{BADGE, HEIGHT, Point, Rgb, Screenshot, WIDTH};

/// Runs the program on a screen of its window's size, and captures it once the image is stable.
fn capture_screen(program: &str, arguments: &[&str]) -> Screenshot {
    let directory = TempDir::new().unwrap();
    // With `-displayfd`, Xvfb finds a free display and prints its number once it is ready.
    let options = format!("-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -nocursor");
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(options.split(' ')).args(["-noreset", "-fbdir"]).arg(directory.path());
    let mut server = Process::spawn(xvfb.stdout(Stdio::piped()));
    let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();

    let mut host = Process::spawn(
        Command::new(program)
            .args(arguments)
            .env("DISPLAY", format!(":{}", number.expect("Xvfb did not start").unwrap()))
            .env("SDL_VIDEODRIVER", "x11")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET"),
    );
    let mut previous = None;
    for _ in 0..300 {
        std::thread::sleep(Duration::from_millis(200));
        host.assert_running();
        let xwd = std::fs::read(directory.path().join("Xvfb_screen0")).unwrap();
        let pixels = xwd[xwd.len() - WIDTH * HEIGHT * 4..].as_chunks().0;
        let screenshot =
            Screenshot(pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect());
        if screenshot.0.contains(&BADGE) && previous.as_ref() == Some(&screenshot) {
            return screenshot;
        }
        previous = Some(screenshot);
    }
    panic!("{program} {arguments:?} never drew its badge");
}

fn capture_with_and_without_hud(program: &str, name: &str) -> (Screenshot, Screenshot) {
    let bare = capture_screen(program, &["--bare"]).save_as(&format!("{name}-bare"));
    (capture_screen(program, &[]).save_as(name), bare)
}

#[test]
fn trees_stand_around_a_glutin_cube_under_a_hud() {
    const FAR_LEAVES: Rgb = [0x14, 0x60, 0x2e];
    const NEAR_LEAVES: Rgb = [0x7c, 0xd0, 0x4a];
    const BARK: Rgb = [0x6b, 0x42, 0x26];
    let (screenshot, bare) = capture_with_and_without_hud(env!("CARGO_BIN_EXE_cube"), "cube");

    let mut expected = bare.with_hud([0, 0], &screenshot);
    for color in [FAR_LEAVES, NEAR_LEAVES, BARK] {
        expected.set_pixels(screenshot.find_pixels(color), color);
    }
    screenshot.assert_matches(&expected, "cube");

    // Only the cube has this little green relative to blue.
    let is_cube = |[_, green, blue]: Rgb| green < blue / 4;
    let (far, near) = (screenshot.find_pixels(FAR_LEAVES), screenshot.find_pixels(NEAR_LEAVES));
    assert!(
        near.iter().any(|&at| is_cube(bare.get_pixel(at))),
        "the near tree should hide the cube"
    );
    assert!(
        !far.iter().any(|&at| is_cube(bare.get_pixel(at))),
        "the cube should hide the far trees"
    );
    for offset in [|x| x - 1, |x| x + 1] as [fn(usize) -> usize; 2] {
        assert!(
            far.iter().any(|&[x, y]| is_cube(bare.get_pixel([offset(x), y]))),
            "a far tree is missing"
        );
    }
    let lowest = |points: &[Point]| points.last().map(|point| point[1]);
    assert!(
        lowest(&screenshot.find_pixels(BARK)) > lowest(&near),
        "the trees should stand on their trunks"
    );
}

#[test]
fn sdl_and_the_gl_crate_get_a_hud_that_shows_their_texture() {
    let (screenshot, bare) = capture_with_and_without_hud(env!("CARGO_BIN_EXE_sdl"), "sdl");
    screenshot.assert_matches(&bare.with_hud([0, 0], &screenshot).with_swatch(), "sdl");
}

#[test]
fn an_eframe_paint_callback_gets_a_hud_in_its_own_rectangle() {
    let (screenshot, bare) = capture_with_and_without_hud(env!("CARGO_BIN_EXE_egui"), "egui");
    screenshot.assert_matches(&bare.with_hud([40, 60], &screenshot), "egui");
}
