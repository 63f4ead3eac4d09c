//! `onedraw platformer --level`, with real keys and real saves.

use std::fs;

use super::{Process, Screen, wait_for};

const NEW_LEVEL: &str = include_str!("../../assets/platformer/new-level.tmx");
// Colors that nothing else on the level's first screen uses.
const FUR: [u8; 3] = [0xff, 0x8a, 0x34];
const BURR: [u8; 3] = [0x9a, 0x5a, 0xd6];
const NOTICE_BORDER: [u8; 3] = [0xff, 0x4f, 0x8b];

#[test]
fn hot_reload_shows_a_save_and_keeps_the_players_position() {
    let screen = Screen::start();
    let save_with = |objects: &str| {
        let tmx = NEW_LEVEL.replace("</objectgroup>", &format!("{objects}</objectgroup>"));
        fs::write(screen.directory.path().join("mine.tmx"), tmx).unwrap();
    };
    save_with("");
    let args = "platformer --level mine.tmx --data-dir data";
    let _game = Process::spawn(&mut screen.command(env!("CARGO_BIN_EXE_onedraw"), args));
    let [start, _] = wait_for("the player", || screen.find(FUR));
    screen.xdotool("search --name ^onedraw windowfocus --sync");
    screen.hold_until("Left", FUR, |[x, _]| x < start - 80);

    // Removes focus, as switching to Tiled does. The pause menu would dim every color, so it must
    // not open.
    screen.xdotool("search --maxdepth 0 --name .* windowfocus");
    save_with(r#"<object id="9" type="bur" x="500" y="400"/>"#);
    wait_for("the error notice", || screen.find(NOTICE_BORDER).filter(|&[x, _]| x > 780));
    assert_eq!(screen.find(BURR), None);
    save_with(r#"<object id="9" type="burr" x="500" y="400"/>"#);
    wait_for("the new burr", || screen.find(BURR));
    assert!(screen.find(NOTICE_BORDER).is_none_or(|[x, _]| x <= 780));
    assert!(wait_for("the blinking player", || screen.find(FUR))[0] < start - 60);
}
