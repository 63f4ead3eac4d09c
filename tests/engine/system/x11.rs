//! A real window on a private X server with a window manager.

use std::process::Command;

use onedraw::formats::Image;
use tempfile::TempDir;

use super::game::{self, BLUE};
use super::gl_fallback::OLD_GL;
use super::process::{Process, is_child, wait_until};

/// The fields are dropped in declaration order.
struct Desktop {
    _manager: Process,
    _server: Process,
    display: String,
    directory: TempDir,
}

impl Desktop {
    fn start() -> Self {
        let directory = TempDir::new().unwrap();
        // With `-displayfd`, Xvfb finds a free display and prints its number once it is ready.
        let options = "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset";
        let mut server = Process::spawn(Command::new("Xvfb").args(options.split(' ')));
        let display = format!(":{}", server.stdout.wait_for_line(""));
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "echo ready"]).env("DISPLAY", &display);
        let mut manager = Process::spawn(openbox.env("HOME", directory.path()));
        manager.stdout.wait_for_line("ready");
        Self { _manager: manager, _server: server, display, directory }
    }

    /// Starts the game and gives it keyboard focus. Also returns its window ID.
    fn spawn_game(&self, scale_factor: &str) -> (Process, String) {
        let environment = [("DISPLAY", &*self.display), ("WINIT_X11_SCALE_FACTOR", scale_factor)];
        let mut game = game::spawn(self.directory.path(), &environment);
        assert_eq!(game.stdout.wait_for_line("size "), "[500, 250]");
        (game, self.focus_window())
    }

    /// Waits until the game's window is mapped, focuses it, and returns its ID.
    fn focus_window(&self) -> String {
        let window = self.run_xdotool("search --sync --onlyvisible --name ^reporter$");
        // `windowactivate --sync` does not wait when no window is active.
        self.run_xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display).status();
        assert!(status.expect("cannot start setxkbmap").success());
    }

    /// Returns the process that owns the selection.
    fn copy_to_clipboard(&self, text: &str) -> Process {
        let path = self.directory.path().join("clipboard.txt");
        std::fs::write(&path, text).unwrap();
        let create_command = || {
            let mut command = Command::new("xclip");
            command.args(["-display", &self.display, "-selection", "clipboard"]);
            command
        };
        let owner = Process::spawn(create_command().arg("-quiet").arg(path));
        wait_until("xclip", || create_command().arg("-out").output().unwrap().status.success());
        owner
    }

    fn run_xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("cannot start xdotool");
        assert!(output.status.success(), "xdotool {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn take_screenshot(&self, game: &mut Process) -> Image {
        self.run_xdotool("key F12");
        Image::open(self.directory.path().join(game.stderr.wait_for_line("onedraw: saved ")))
            .unwrap()
    }
}

fn get_events(game: &Process) -> String {
    let lines = game.stdout.get_lines().into_iter();
    lines.filter(|line| line.starts_with(char::is_uppercase)).collect::<Vec<_>>().join(" ")
}

fn get_pixel(image: &Image, x: usize, y: usize) -> [u8; 4] {
    image.rgba().as_chunks().0[y * image.size()[0] as usize + x]
}

#[test]
fn keys_are_positional_and_text_follows_the_layout() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start();
    desktop.set_layout("fr");
    let (mut game, _) = desktop.spawn_game("1");
    // X11's code for the key that is W on a US keyboard.
    desktop.run_xdotool("key 25");
    game.stdout.wait_for_line("Released");
    assert_eq!(get_events(&game), "Pressed(Key(KeyW)) Text('z') Released(Key(KeyW))");
}

#[test]
fn the_window_has_its_icon() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start();
    let (_game, window) = desktop.spawn_game("1");
    let mut xprop = Command::new("xprop");
    xprop.args(["-display", &desktop.display, "-id", &window, "32x", "=$0+", "_NET_WM_ICON"]);
    let icon = String::from_utf8(xprop.output().expect("cannot start xprop").stdout).unwrap();
    assert_eq!(icon, "_NET_WM_ICON(CARDINAL)=0x1, 0x1, 0xff1428c8");
}

#[test]
fn a_minimised_window_releases_its_keys_idles_then_resumes() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start();
    let (mut game, window) = desktop.spawn_game("1");
    desktop.run_xdotool("keydown Shift_L");
    game.stdout.wait_for_line("Pressed");
    desktop.run_xdotool(&format!("windowminimize --sync {window}"));
    game.stdout.wait_for_line("Released");
    game::wait_until_idle(&game);

    // The key is still down when focus returns, which must not count as a press.
    desktop.run_xdotool(&format!("windowactivate {window}"));
    desktop.focus_window();
    game.stdout.wait_for_line("FocusGained");
    desktop.run_xdotool("keyup Shift_L key Escape");
    game.stdout.wait_for_line("leave");
    let expected = "Pressed(Key(ShiftLeft)) FocusLost Released(Key(ShiftLeft)) FocusGained Pressed(Key(Escape))";
    assert!(get_events(&game).starts_with(expected), "{}", get_events(&game));
    let notices = game.wait_for_success();
    assert!(notices.len() == 1 && notices[0].contains("without sound"), "{notices:?}");
}

#[test]
fn hotkeys_work_and_never_reach_the_game() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start();
    let (mut game, _) = desktop.spawn_game("1");
    desktop.run_xdotool("key F11");
    assert_eq!(game.stdout.wait_for_line("size "), "[640, 480]");
    let plain = desktop.take_screenshot(&mut game);
    assert_eq!([79, 80].map(|y| get_pixel(&plain, 639, y)), [[0, 0, 0, 255], BLUE]);

    desktop.run_xdotool("key F3");
    let with_stats = desktop.take_screenshot(&mut game);
    assert!(get_pixel(&with_stats, 639, 80)[2] < 50);
    assert!(with_stats.rgba().as_chunks().0.contains(&[255; 4]));
    desktop.run_xdotool("key F3");
    assert!(desktop.take_screenshot(&mut game) == plain);
    assert_eq!(desktop.directory.path().join("screenshots").read_dir().unwrap().count(), 3);

    desktop.run_xdotool("key alt+Return");
    assert_eq!(game.stdout.wait_for_line("size "), "[500, 250]");
    wait_until("the event", || get_events(&game).contains("Fullscreen(false)"));
    let events = get_events(&game);
    assert!(events.contains("Fullscreen(true)"), "{events}");
    assert!(!events.contains("Key(F") && !events.contains("Enter"), "{events}");

    // Openbox's shortcut for closing a window.
    desktop.run_xdotool("key alt+F4");
    game.stdout.wait_for_line("leave");
    game.wait_for_success();
}

#[test]
fn image_and_mouse_agree_at_every_scale_factor() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start();
    for scale_factor in ["1", "1.25", "1.5", "2"] {
        let (mut game, window) = desktop.spawn_game(scale_factor);
        desktop.run_xdotool(&format!("windowsize --sync {window} 400 300"));
        assert_eq!(game.stdout.wait_for_line("size "), "[400, 300]");
        desktop.run_xdotool(&format!("mousemove --window {window} 100 70 click 1"));
        assert_eq!(game.stdout.wait_for_line("click "), "[50.0, 10.0]");
        desktop.run_xdotool("click 4");
        assert_eq!(game.stdout.wait_for_line("wheel "), "1.0");
        let image = desktop.take_screenshot(&mut game);
        let first_blue = (0..300).find(|&y| get_pixel(&image, 100, y) == BLUE);
        assert_eq!(first_blue, Some(50));
        desktop.run_xdotool("key Escape");
        game.wait_for_success();
    }
}

#[test]
fn a_signal_lets_scenes_leave_in_a_visible_or_minimised_window() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start();
    for is_minimised in [false, true] {
        let (mut game, window) = desktop.spawn_game("1");
        if is_minimised {
            desktop.run_xdotool(&format!("windowminimize --sync {window}"));
            game::wait_until_idle(&game);
        }
        game.send_signal("TERM");
        game.stdout.wait_for_line("leave");
        game.wait_for_success();
    }
}

#[test]
fn paste_shortcuts_type_the_clipboard_other_shortcuts_nothing_and_alt_gr_its_character() {
    if is_child() {
        return game::run();
    }
    // X11 key codes: 37 is Ctrl, 133 Super, 64 Alt, 50 Shift, 108 AltGr and 118 Insert. In the US
    // layout, 24 is Q, 54 is C, 55 is V and 60 is the full stop.
    for (layout, keys, expected) in [
        ("de", "37+55 37+54 133+54 37+64+55 108+24 50+118 118 55 133+55", "hé@hévhé"),
        ("ru", "55 37+55", "мhé"),
        ("us(dvorak)", "37+55 55 37+60", "khé"),
    ] {
        let desktop = Desktop::start();
        desktop.set_layout(layout);
        let _clipboard_owner = desktop.copy_to_clipboard("hé\n");
        let (mut game, _) = desktop.spawn_game("1");
        desktop.run_xdotool(&format!("key {keys} Escape"));
        game.stdout.wait_for_line("leave");
        let lines = game.stdout.get_lines();
        let typed = lines.iter().filter_map(|line| line.strip_prefix("Text('")?.chars().next());
        assert_eq!(typed.collect::<String>(), expected, "{layout}");
    }
}

#[test]
fn a_window_falls_back_to_es() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start();
    let mut game = game::spawn(desktop.directory.path(), &[("DISPLAY", &desktop.display), OLD_GL]);
    desktop.focus_window();
    assert_eq!(get_pixel(&desktop.take_screenshot(&mut game), 0, 0), BLUE);
}
