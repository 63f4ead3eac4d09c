//! Invaders in a real window, with real key events.

use serde_json::Value;

use super::{COCKPIT, Process, Screen, wait_for};

/// The color of the player's shots, and of nothing else.
const SHOT: [u8; 3] = [0xff, 0xee, 0x70];
/// The color of a menu's selected row.
const GOLD: [u8; 3] = [0xff, 0xe4, 0x5c];

#[test]
fn keys_move_fire_and_quit() {
    let screen = Screen::start();
    let args = "invaders --seed 1 --stats --screenshot last.png --data-dir data --record run";
    let mut game = Process::spawn(&mut screen.command(env!("CARGO_BIN_EXE_onedraw"), args));
    let [start, _] = wait_for("the ship", || screen.find(COCKPIT));
    screen.xdotool("search --name ^onedraw windowfocus --sync");

    for (right, left) in [("Right", "Left"), ("d", "a")] {
        screen.hold_until(right, COCKPIT, |[x, _]| x > start + 20);
        screen.hold_until(left, COCKPIT, |[x, _]| x < start - 20);
    }
    assert_eq!(screen.find(SHOT), None);
    screen.hold_until("space", SHOT, |[_, y]| y < 500);

    // At twice the game's aspect ratio, the image is scaled by half, with scenery at the sides.
    screen.xdotool("search --name ^onedraw windowsize --sync 800 300");
    wait_for("the smaller ship", || screen.find(COCKPIT).filter(|&[_, y]| y < 300));

    screen.xdotool("key Escape");
    wait_for("the pause to dim the ship", || screen.find(COCKPIT).is_none().then_some(()));
    screen.xdotool("key Up Return");
    wait_for("the ship on the menu's card", || screen.find(COCKPIT));
    screen.xdotool("key Escape");
    wait_for("Quit to be selected", || screen.find(GOLD).filter(|&[_, y]| y > 260));
    screen.xdotool("key Return");
    assert!(wait_for("the game to quit", || game.0.try_wait().unwrap()).success());
    let stats: Value = serde_json::from_str(&game.read_line()).unwrap();
    assert_eq!(stats["draw_calls"].as_u64().unwrap(), stats["frames"]);
    // The result must not depend on frame timing, and this replay renders no frames.
    let replay = "replay run --headless --data-dir data";
    let replayed =
        Process::spawn(&mut screen.command(env!("CARGO_BIN_EXE_onedraw"), replay)).read_line();
    assert_eq!(serde_json::from_str::<Value>(&replayed).unwrap()["score"], stats["score"]);
    let last = image::open(screen.directory.path().join("last.png")).unwrap().into_rgba8();
    assert_eq!(last.dimensions(), (800, 300));
    assert!([0, 799].into_iter().all(|x| last[(x, 150)].0 != [0, 0, 0, 255]));
}
