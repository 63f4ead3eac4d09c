use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use onedraw::engine::{Actions, Button, Key, PadButton};
use tempfile::TempDir;

use super::*;
use crate::storage::{Action, ScoreEntry, Scores, Settings, Volume};

struct TestDirectory(TempDir);

/// Drains the events of the document's store, one per line.
fn take_events<D>(document: &Persistent<D>) -> String {
    Vec::from_iter(document.store.poll_events().map(|event| event.to_string())).join("\n")
}

impl TestDirectory {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_file(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let directory = Self::new();
        fs::write(directory.path(name), contents).unwrap();
        directory
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Opens the document as a new process would, and returns it with the resulting events.
    fn open<D: Document>(&self) -> (Persistent<D>, String) {
        let document = Persistent::open(&Store::new(Some(self.0.path())));
        let events = take_events(&document);
        (document, events)
    }

    fn read_scores(&self) -> Vec<u32> {
        self.open::<Scores>().0.table("game").iter().map(|entry| entry.score).collect()
    }
}

fn update<D: Document>(document: &mut Persistent<D>, change: impl Fn(&mut D) + 'static) -> String {
    document.update(change);
    take_events(document)
}

fn add_score(scores: &mut Persistent<Scores>, score: u32) -> String {
    let entry = ScoreEntry { name: "ÅSA \"1\"".into(), score, ticks: 1, player_count: 1 };
    update(scores, move |scores| scores.add("game", entry.clone()))
}

#[test]
fn opening_creates_no_file() {
    let directory = TestDirectory::new();
    let (scores, events) = directory.open::<Scores>();
    assert!(scores.store.flush().is_empty());
    assert_eq!((events.as_str(), fs::read_dir(directory.0.path()).unwrap().count()), ("", 0));
}

#[test]
fn concurrent_saves_lose_no_score() {
    let directory = TestDirectory::new();
    std::thread::scope(|threads| {
        for thread_index in 0..4 {
            let directory = &directory;
            threads.spawn(move || {
                let (mut scores, _) = directory.open();
                (0..5).for_each(|round| {
                    assert_eq!(add_score(&mut scores, thread_index * 5 + round), "")
                });
            });
        }
    });
    assert_eq!(directory.read_scores(), (0..20).rev().collect::<Vec<_>>());
}

#[test]
fn a_score_that_could_not_be_saved_is_saved_with_the_next() {
    let directory = TestDirectory::new();
    let (mut scores, _) = directory.open();
    fs::create_dir(directory.path("scores.lock")).unwrap();
    assert!(add_score(&mut scores, 1).contains("scores.toml: cannot save"));
    assert_eq!(scores.best_score("game"), 1);
    fs::remove_dir(directory.path("scores.lock")).unwrap();
    assert!(add_score(&mut scores, 2).ends_with("scores.toml: saved"));
    assert_eq!(directory.read_scores(), [2, 1]);
}

#[test]
fn a_retry_does_not_revert_a_later_unsaved_change() {
    let directory = TestDirectory::new();
    let (mut scores, _) = directory.open();
    let lock_path = directory.path("scores.lock");
    for score in [1, 2] {
        let _ = fs::remove_file(&lock_path);
        fs::create_dir(&lock_path).unwrap();
        add_score(&mut scores, score);
        assert_eq!((scores.best_score("game"), scores.store.flush().len()), (score, 1));
        fs::remove_dir(&lock_path).unwrap();
        assert!(scores.store.flush().is_empty());
    }
    assert_eq!(directory.read_scores(), [2, 1]);
}

#[test]
fn a_corrupt_file_is_backed_up_byte_for_byte() {
    let directory = TestDirectory::new();
    let oversized = "#".repeat(format::MAX_FILE_BYTES + 1);
    let corrupt =
        ["", "\0\0\0", "version = 1\n[[game]]\nname = 'A", "version = 1\nx = 1", &oversized];
    let flipped_bit = b"version = 1\n[[game]]\nname = '\xc1'\nscore = 1\nticks = 1";
    for (count, contents) in
        (1..).zip(corrupt.map(str::as_bytes).into_iter().chain([&flipped_bit[..]]))
    {
        fs::write(directory.path("scores.toml"), contents).unwrap();
        let (mut scores, events) = directory.open();
        let backup = format!("scores.toml.damaged-{count}");
        assert!(events.ends_with(&backup), "{events}");
        assert_eq!((add_score(&mut scores, 7), directory.read_scores()), (String::new(), vec![7]));
        assert_eq!(fs::read(directory.path(&backup)).unwrap(), contents);
    }
}

#[test]
fn a_file_with_a_newer_version_is_not_modified() {
    let contents = "version = 2\ngame = 'laid out some other way'\n";
    let directory = TestDirectory::with_file("scores.toml", contents);
    let (mut scores, events) = directory.open();
    assert!(events.contains("newer") && add_score(&mut scores, 7).contains("newer"), "{events}");
    assert_eq!(directory.read("scores.toml"), contents);
}

#[test]
fn a_corrupt_entry_loses_no_other_score() {
    let entry =
        |score: &[u8]| [b"[[game]]\nname = 'A'\nscore = ", score, b"\nticks = 1\n"].concat();
    for corrupt in
        [&b"'two'"[..], b"2x", b"-2", b"\xc1", b"[", b"2\nextra = 1\nscore = 5\n[[game]]"]
    {
        let contents =
            [b"version = 1\n".to_vec(), entry(b"3"), entry(corrupt), entry(b"1")].concat();
        let directory = TestDirectory::with_file("scores.toml", &contents);
        let (_, events) = directory.open::<Scores>();
        assert!(events.contains("the valid entries are kept"), "{events}");
        let mut scores = directory.read_scores();
        scores.retain(|&score| score != 2);
        assert_eq!(scores, [3, 1], "{events}");
        assert_eq!(fs::read(directory.path("scores.toml.damaged-1")).unwrap(), contents);
        assert!(!directory.path("scores.toml.damaged-2").exists());
    }
}

#[test]
fn an_invalid_setting_is_named_and_preserved_and_the_others_apply() {
    for (invalid, key, cause) in [
        ("music = 101", "music", "0 to 100, found 101"),
        ("music = loud", "music", "quoted"),
        ("music 10", "music 10", "`=`"),
        ("music = [", "music", "`]`"),
        ("musik = 10", "musik", "unknown field"),
        ("server = 'ftp://a'", "server", "expected an address"),
        ("name = 'BOB'", "name", "duplicate"),
        ("controls.fire = ['Spaec']", "controls.fire", "Spaec"),
        ("controls.fire = [\r\n 'KeyX' # x\r\n 'KeyY',\r\n]", "controls.fire", "`,`"),
        ("controls.jump = ['Space']", "controls.jump", "unknown variant"),
        ("controls.fire = ['PadBig']", "controls.fire", "Big"),
        ("version = 'one'", "version", "version = 1"),
    ] {
        let contents = format!(
            "# Mine\r\nname = 'ADA'\r\n{invalid}\r\neffects = 30\r\ncontrols.up = ['KeyI']\r\n"
        );
        let directory = TestDirectory::with_file("settings.toml", &contents);
        let (mut settings, events) = directory.open::<Settings>();
        assert!(events.contains(&format!("settings.toml: line 3: `{key}`: ")), "{events}");
        assert!(events.contains(cause) && events.lines().count() == 1, "{events}");
        let mut expected =
            Settings { name: "ADA".into(), effects: Volume(30), ..Settings::default() };
        // `KeyI` is also the default of `up2`, which yields it.
        let stored: Actions<Action> = toml::from_str("up = ['KeyI']\nup2 = []").unwrap();
        expected.controls = stored.or(expected.controls);
        assert_eq!(*settings, expected, "{invalid}");
        assert_eq!(directory.read("settings.toml"), contents);

        assert_eq!(update(&mut settings, |settings| settings.fullscreen = true), "");
        assert_eq!(directory.read("settings.toml"), contents + "fullscreen = true\r\n");
    }
}

#[test]
fn an_invalid_table_header_disables_only_its_table() {
    for header in ["[contrls]", "[controls"] {
        let contents = format!("music = 10\n{header}\nfire = ['KeyX']\neffects = 0\n");
        let directory = TestDirectory::with_file("settings.toml", &contents);
        let (mut settings, events) = directory.open::<Settings>();
        assert!(events.contains("line 2: ") && events.lines().count() == 1, "{events}");
        assert_eq!(*settings, Settings { music: Volume(10), ..Settings::default() });
        update(&mut settings, |settings| settings.music = Volume(20));
        assert_eq!(directory.read("settings.toml"), contents.replace("10", "20"));
    }
}

#[test]
fn changing_an_invalid_setting_in_the_game_keeps_its_line_as_a_comment() {
    let directory = TestDirectory::with_file(
        "settings.toml",
        "music = loud # party\n[controls]\nfire = [Spaec]\n",
    );
    let (mut settings, _) = directory.open::<Settings>();
    update(&mut settings, |settings| settings.music = Volume(70));
    update(&mut settings, |settings| settings.controls.rebind(Action::Fire, Key::KeyX));
    let saved = directory.read("settings.toml");
    assert!(saved.contains("# music = loud # party\n"), "{saved}");
    assert!(saved.contains("# fire = [Spaec]\n"), "{saved}");
    let (reopened, events) = directory.open::<Settings>();
    assert_eq!((&*reopened, events.as_str()), (&*settings, ""));
    assert_eq!(reopened.music, Volume(70));
}

#[test]
fn an_invalid_dotted_key_does_not_hide_a_saved_table() {
    let directory = TestDirectory::with_file("settings.toml", "controls.fire = ['Spaec']\n");
    let (mut settings, _) = directory.open::<Settings>();
    update(&mut settings, |settings| settings.controls.rebind(Action::Up, Key::KeyI));
    assert!(directory.read("settings.toml").contains("controls.fire = ['Spaec']\n"));
    assert_eq!(*directory.open::<Settings>().0, *settings);
}

#[test]
fn a_save_keeps_the_comments_inside_arrays() {
    let array = "fire = [ # mine\n  'KeyQ', # left hand\n  'KeyM', # right hand\n  'PadSouth', # pad\n  # 'KeyZ',\n]\n";
    let directory = TestDirectory::with_file("settings.toml", format!("[controls]\n{array}"));
    let (mut settings, _) = directory.open::<Settings>();
    update(&mut settings, |settings| settings.fullscreen = true);
    assert!(directory.read("settings.toml").contains(array));

    update(&mut settings, |settings| settings.controls.rebind(Action::Fire, Key::KeyX));
    let expected = array.replace("'KeyQ'", "\"KeyX\"").replace("'KeyM', ", "");
    let saved = directory.read("settings.toml");
    assert!(saved.replace("   #", "  #").contains(&expected), "{saved}");
    let fire = [Button::from(Key::KeyX), PadButton::South.into()];
    assert_eq!(directory.open::<Settings>().0.controls.buttons(Action::Fire), fire);
}

#[test]
fn randomly_corrupted_settings_survive_a_save_with_their_comments() {
    let original = "name = 'ADA' # @1\nmusic = 40\n# @2\n[controls]\nfire = [ # @3\n  'KeyQ', # @4\n  'KeyM' # @5\n]\nup = ['KeyI', 'PadUp']\n";
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut text = original.to_owned();
        for _ in 0..rng.usize(..4) {
            let index = rng.usize(..text.len());
            let pieces = ["", "[", "]", "{", "'", "'''", "=", ".", ",", "#", "\n", "\r", "\0", "x"];
            text.replace_range(index..index + rng.usize(..2), rng.choice(pieces).unwrap());
        }
        let action = rng.choice([Action::Fire, Action::Up, Action::Left]).unwrap();
        let key = rng.choice([Key::KeyQ, Key::KeyM, Key::KeyI, Key::KeyX]).unwrap();
        let mut file = format::parse::<Settings>(text.clone().into()).unwrap();
        let saved = file.update(|settings| {
            settings.music = Volume(70);
            settings.controls.rebind(action, key);
        });
        let reopened = format::parse::<Settings>(saved.clone().into()).unwrap();
        assert_eq!(reopened.value, file.value, "{text:?} became {saved:?}");
        assert_eq!(saved.matches('@').count(), text.matches('@').count(), "{text:?}, {saved:?}");
    }
}

#[test]
fn settings_in_windows_encodings_load_and_keep_their_comments() {
    let text =
        "\u{feff}# Zoë's\r\nfullscreen = true # for the sofa\r\n[controls]\r\nfire = ['KeyQ']\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi = encoding_rs::WINDOWS_1252.encode(text.trim_start_matches('\u{feff}')).0;
    for contents in [text.as_bytes(), &utf16, &ansi] {
        let directory = TestDirectory::with_file("settings.toml", contents);
        let (mut settings, events) = directory.open::<Settings>();
        assert_eq!((settings.fullscreen, events.as_str()), (true, ""));
        update(&mut settings, |settings| settings.fullscreen = false);
        let saved = directory.read("settings.toml");
        assert!(saved.contains("# Zoë's") && saved.contains("false # for the sofa"), "{saved}");
        assert!(saved.contains("KeyQ") && saved.contains("version = 1"), "{saved}");
        assert_eq!(*directory.open::<Settings>().0, *settings);
    }
}

/// Spawns a process that runs `prelude` in a shell, then [`saver`] on `directory`.
#[cfg(unix)]
fn spawn_saver(directory: &TestDirectory, prelude: &str) -> std::process::Child {
    let script = format!("{prelude} exec \"$0\" --ignored --nocapture persistent::tests::saver");
    Command::new("sh")
        .args(["-c", &script])
        .arg(std::env::current_exe().unwrap())
        .env("ONEDRAW_SAVER_DIRECTORY", directory.0.path())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Saves increasing scores and prints each, until a storage event, which it prints.
#[test]
#[ignore = "the child process of the tests below"]
fn saver() {
    let Some(directory) = std::env::var_os("ONEDRAW_SAVER_DIRECTORY") else { return };
    let mut scores = Persistent::<Scores>::open(&Store::new(Some(directory.as_ref())));
    for score in scores.best_score("game") + 1.. {
        match add_score(&mut scores, score).as_str() {
            "" => eprintln!("{score}"),
            event => return eprintln!("{event}"),
        }
    }
}

#[test]
#[cfg(unix)]
fn sigkill_loses_no_saved_score() {
    let (directory, mut rng) = (TestDirectory::new(), fastrand::Rng::with_seed(1));
    for _ in 0..25 {
        let mut saver = spawn_saver(&directory, "");
        let mut lines = BufReader::new(saver.stderr.take().unwrap()).lines();
        let first = lines.next().unwrap();
        // The delay only varies the point within a save at which the signal arrives.
        std::thread::sleep(Duration::from_micros(rng.u64(..4000)));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let last_saved: u32 = lines.last().unwrap_or(first).unwrap().parse().unwrap();
        let scores = directory.read_scores();
        assert!(scores[0] >= last_saved, "{last_saved} is missing from {scores:?}");
        assert_eq!(scores, (1..=scores[0]).rev().take(100).collect::<Vec<_>>());
    }
}

#[test]
#[cfg(unix)]
fn a_short_write_loses_no_saved_score() {
    let directory = TestDirectory::new();
    let output = spawn_saver(&directory, "trap '' XFSZ; ulimit -f 1;").wait_with_output().unwrap();
    let lines: Vec<_> = output.stderr.lines().map(Result::unwrap).collect();
    let [.., last_saved, event] = &lines[..] else { panic!("{lines:?}") };
    assert!(event.contains("scores.toml: cannot save"), "{event}");
    assert_eq!(
        directory.read_scores(),
        (1..=last_saved.parse().unwrap()).rev().collect::<Vec<_>>()
    );
}
