//! The arcade's storage and outbox: two tabs, full and blocked storage, and another origin's server.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::fixture::{DESKTOP, Device, Fixture};
use crate::resolve_path;
use crate::server::Server;

const TINY_DESKTOP: Device = Device { size: [240, 180], ..DESKTOP };
const SCORE_COUNT: &str =
    "(localStorage['onedraw/scores.toml'] ?? '').split('score = ').length - 1";

#[track_caller]
fn wait_for_message(tab: &mut Fixture, text: &str) {
    tab.wait_for(text, |tab| {
        tab.evaluate("0");
        tab.tools.messages.iter().any(|message| message.contains(text))
    });
}

/// Waits until `origin` has `row_count` Classic runs, and the outbox has files with `extensions`.
#[track_caller]
fn wait_for_outbox(tab: &mut Fixture, origin: &str, row_count: u32, extensions: &str) {
    let table =
        format!("fetch('{origin}/api/scores/invaders').then((response) => response.json())");
    tab.wait_until(&format!("{table}.then(({{ total }}) => total == {row_count})"));
    let keys = "Object.keys(localStorage).filter((key) => key.includes('/unsent/'))";
    tab.wait_until(&format!("{keys}.map((key) => key.split('.')[1]).sort() == '{extensions}'"));
}

fn open_classic(tab: &mut Fixture, seed: u32) {
    tab.add_script("clockRate = 8");
    tab.open(&format!("arcade/?invaders&--mode=classic&--seed={seed}"));
    tab.wait_for_frames(2);
}

/// Opens a run, and fires until it has points.
fn score_points(tab: &mut Fixture, seed: u32) {
    open_classic(tab, seed);
    tab.set_key("Space", true);
    (0..4).for_each(|_| tab.wait_for_frames(15));
}

#[test]
fn two_tabs_keep_both_scores() {
    let mut tab = Fixture::new(TINY_DESKTOP);
    let first_id = tab.tools.target_id.clone();
    score_points(&mut tab, 1);

    let second_id = tab.tools.open_tab();
    tab.tools.switch_tab(&second_id);
    tab.emulate(TINY_DESKTOP);
    tab.add_script(include_str!("instruments.js"));
    score_points(&mut tab, 2);

    // Both tabs have read an empty table. Each saves its run when its page closes.
    for (target_id, score_count) in [(second_id, 1), (first_id, 2)] {
        tab.tools.switch_tab(&target_id);
        tab.tools.call("Page.reload", json!({}));
        tab.wait_until(&format!("{SCORE_COUNT} == {score_count}"));
    }
}

#[test]
fn full_storage_is_a_notice_and_the_save_is_retried() {
    let mut tab = Fixture::new(TINY_DESKTOP);
    open_classic(&mut tab, 1);
    tab.evaluate(
        "for (let size = 1 << 24; size > 0; size >>= 1) try {
            localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
        } catch {}",
    );
    tab.tap_key("F11");
    wait_for_message(&mut tab, "settings.toml: cannot save: the browser's storage for this site");
    tab.evaluate("delete localStorage.filler");
    wait_for_message(&mut tab, "settings.toml: saved");
    tab.wait_until("localStorage['onedraw/settings.toml'].includes('fullscreen = true')");
    // The site's default server is not stored.
    assert_eq!(tab.evaluate("localStorage['onedraw/settings.toml'].includes('server')"), false);
}

#[test]
fn blocked_storage_is_a_notice_and_the_game_runs() {
    let mut tab = Fixture::new(TINY_DESKTOP);
    tab.add_script(
        "Object.defineProperty(window, 'localStorage', {
            get() { throw new DOMException('denied', 'SecurityError'); },
        })",
    );
    open_classic(&mut tab, 1);
    wait_for_message(&mut tab, "blocks storage for this site, so nothing will be saved");
    tab.tap_key("F11");
    tab.wait_for_frames(10);
}

#[test]
fn a_version_1_outbox_is_sent_to_a_server_on_another_origin() {
    let (mut tab, other_server) = (Fixture::new(TINY_DESKTOP), Server::start());
    tab.open("");
    let settings = format!("server = \"{}\"\n", other_server.origin);
    tab.evaluate(&format!("localStorage['onedraw/settings.toml'] = {settings:?}"));
    for entry in fs::read_dir(resolve_path("tests/stored-v1/data/onedraw/unsent")).unwrap() {
        let path = entry.unwrap().path();
        let (name, data) = (path.file_name().unwrap().display(), fs::read(&path).unwrap());
        let value = format!("data:;base64,{}", BASE64_STANDARD.encode(data));
        tab.evaluate(&format!("localStorage['onedraw/unsent/{name}'] = '{value}'"));
    }
    // Another tab is entering the name for the Invaders run.
    let lease = "localStorage['onedraw/unsent/1799215840031902-3306.lease']";
    tab.evaluate(&format!("{lease} = Date.now() + 600000"));
    tab.open("arcade/");
    wait_for_message(&mut tab, "platformer run of 150 points has rules version 1");
    wait_for_outbox(&mut tab, &other_server.origin, 0, "lease,name,replay,replay");

    // That tab has crashed, and its lease has expired.
    tab.evaluate(&format!("{lease} = Date.now() - 1"));
    tab.open("arcade/");
    wait_for_outbox(&mut tab, &other_server.origin, 1, "lease,replay");
}
