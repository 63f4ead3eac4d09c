use std::sync::Mutex;
use std::time::Duration;

use onedraw::engine::{App, Assets, Context, DrawContext, Driver, Error, Event, Key, Mode, Moment};
use onedraw::engine::{Notice, PadButton, PadEvent, PadId, Result, Scene, Settings, Sound, Stage};
use onedraw::{Atlas, Color, Frame, Pixels, Sprite};

const FADE_DURATION: Duration = Duration::from_millis(200);

/// The calls that the scenes have received.
type Log = Vec<String>;

/// Fills its left half, logs its calls, and requests scene changes on key presses.
#[derive(Clone, Copy)]
struct SpyScene {
    name: char,
    size: [u32; 2],
    is_overlay: bool,
    fails_at: &'static str,
}

const A: SpyScene = SpyScene { name: 'a', size: [8, 6], is_overlay: false, fails_at: "" };
const B: SpyScene = SpyScene { name: 'b', ..A };
const PAUSE: SpyScene = SpyScene { name: 'p', size: [2, 6], is_overlay: true, ..A };

impl SpyScene {
    fn log_call(&self, cx: &mut Context<Log>, call_name: &str) -> Result<()> {
        cx.state.push(format!("{} {call_name}", self.name));
        if call_name == self.fails_at {
            Err(Error::game(format!("no {call_name}")))
        } else {
            Ok(())
        }
    }
}

impl Scene<Log> for SpyScene {
    fn update(&mut self, cx: &mut Context<Log>) -> Result<()> {
        match cx.input.any_pressed().map(|button| button.label()).as_deref() {
            Some("P") => cx.push(B),
            Some("Backspace") => cx.pop(),
            Some("R") => cx.replace(B),
            Some("A") => cx.replace_all(Box::new(B) as Box<dyn Scene<Log>>),
            Some("F") => cx.fade(FADE_DURATION).replace(B),
            Some("Q") => cx.fade(FADE_DURATION).quit(),
            Some("X") => cx.push(SpyScene { fails_at: "enter", ..B }),
            Some("S") => cx.audio.play(&Sound::from_samples(48_000, [0.5; 800])),
            Some("W") => cx.set_fullscreen(true),
            Some("M") => self.log_call(cx, &format!("{:?}", cx.mouse()))?,
            _ => {}
        }
        if self.fails_at == "update" { self.log_call(cx, "update") } else { Ok(()) }
    }

    fn draw(&mut self, frame: &mut Frame, cx: &DrawContext<Log>) {
        let [width, height] = self.size.map(|side| side as f32);
        // The blue channel encodes the scene's time, in tenths of a tick.
        let clock = (cx.moment.elapsed().as_secs_f32() * 600.0).round() as u8;
        frame.fill([0.0, 0.0, width / 2.0, height], Color::rgb(240, self.name as u8, clock));
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn is_overlay(&self) -> bool {
        self.is_overlay
    }

    fn enter(&mut self, cx: &mut Context<Log>) -> Result<()> {
        self.log_call(cx, "enter")
    }

    fn resume(&mut self, cx: &mut Context<Log>) -> Result<()> {
        self.log_call(cx, "resume")
    }

    fn leave(&mut self, cx: &mut Context<Log>) -> Result<()> {
        self.log_call(cx, "leave")
    }

    fn event(&mut self, cx: &mut Context<Log>, event: Event) -> Result<()> {
        if matches!(event, Event::FocusLost | Event::PadLost) && !self.is_overlay {
            cx.push(PAUSE);
        }
        match event {
            Event::Pressed(_) | Event::Released(_) | Event::PadConnected(_) => Ok(()),
            event => self.log_call(cx, &format!("{event:?}")),
        }
    }
}

fn create_stage(first: SpyScene) -> Stage<Log> {
    Stage::new(Assets::default(), Log::new(), first)
}

fn start_driver() -> Driver<Log> {
    let mut game = Driver::new(create_stage(A)).unwrap();
    assert_eq!(take_log(&mut game), "a enter");
    game
}

fn take_log(game: &mut Driver<Log>) -> String {
    std::mem::take(&mut game.stage.state).join(", ")
}

/// The colours along the middle row.
fn render_middle_row(game: &mut Driver<Log>) -> Vec<[u8; 3]> {
    let image = game.screenshot().unwrap();
    let [width, height] = image.size().map(|side| side as usize);
    let row = &image.rgba().as_chunks::<4>().0[height / 2 * width..][..width];
    row.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

fn create_headless_settings(frames: u64) -> Settings {
    Settings {
        mode: Mode::Headless,
        size: A.size,
        frames: frames.try_into().ok(),
        ..Settings::default()
    }
}

#[test]
fn scenes_enter_resume_and_leave_in_order() {
    let mut game = start_driver();
    for (key, expected, depth) in [
        (Key::KeyP, "b enter", 2),
        (Key::KeyR, "b leave, b enter", 2),
        (Key::Backspace, "b leave, a resume", 1),
        (Key::KeyP, "b enter", 2),
        (Key::KeyA, "b leave, a leave, b enter", 1),
        (Key::Backspace, "b leave", 0),
    ] {
        assert!(game.is_running());
        game.tap(key).unwrap();
        assert_eq!((&*take_log(&mut game), game.stage.depth()), (expected, depth));
    }
    assert!(!game.is_running());
}

#[test]
fn a_fade_hides_the_change_and_freezes_only_the_old_scene() {
    let mut game = start_driver();
    game.input.press(Key::KeyF);
    let actual: Vec<_> =
        (0..13).map(|_| (game.tick(1).unwrap(), render_middle_row(&mut game)[0]).1).collect();
    let reds = [200, 160, 120, 80, 40, 0, 0, 40, 80, 120, 160, 200, 240];
    assert!(
        actual.iter().zip(reds).all(|(actual, red)| actual[0].abs_diff(red) <= 1),
        "{actual:?}"
    );
    assert_eq!((actual[0][2], actual[12]), (8, [240, b'b', 60]));
    assert_eq!((&*take_log(&mut game), game.stage.is_fading()), ("a leave, b enter", false));
}

#[test]
fn presses_during_a_fade_out_are_dropped_but_losing_focus_is_not() {
    let mut game = start_driver();
    game.hold(Key::KeyF, 1).unwrap();
    game.hold(Key::KeyP, 1).unwrap();
    game.input.type_text("x");
    game.input.set_focus(false);
    game.settle().unwrap();
    assert_eq!(take_log(&mut game), "a leave, b enter, b FocusLost, p enter");
}

#[test]
fn two_reasons_to_pause_in_one_tick_pause_once() {
    let mut game = start_driver();
    game.tap(PadButton::South).unwrap();
    game.input.set_focus(false);
    game.input.handle_pad(PadId(0), PadEvent::Disconnected);
    game.tick(2).unwrap();
    assert_eq!(take_log(&mut game), "a FocusLost, p enter, p PadDisconnected(PadId(0)), p PadLost");
}

#[test]
fn quitting_waits_for_its_fade() {
    let mut game = start_driver();
    game.hold(Key::KeyQ, 6).unwrap();
    assert!(game.is_running());
    game.tick(1).unwrap();
    assert_eq!((game.is_running(), &*take_log(&mut game)), (false, "a leave"));
}

#[test]
fn an_overlay_has_its_own_size_and_clock_over_a_suspended_scene() {
    let mut game = start_driver();
    game.resize([24, 12]);
    game.tick(3).unwrap();
    game.input.set_focus(false);
    game.tick(3).unwrap();
    let expected = [(4, [0; 3]), (6, [240, b'a', 30]), (2, [240, b'p', 20]), (12, [0; 3])];
    assert_eq!(
        render_middle_row(&mut game),
        expected.map(|(count, color)| vec![color; count]).concat()
    );

    // Between ticks only the scene that is being updated moves.
    let mut canvas = onedraw::engine::Canvas::headless([24, 12], Default::default()).unwrap();
    let stats =
        canvas.draw(&game.stage.draw([24, 12], Moment { ticks: 6, fraction: 0.5 })).unwrap();
    let pixels = canvas.read_pixels();
    assert_eq!((pixels[4 * 4 + 2], pixels[10 * 4 + 2], stats.draw_calls), (30, 15, 1));
}

#[test]
fn the_mouse_is_in_the_scenes_units_at_any_window_size() {
    let mut game = start_driver();
    for (window, mouse) in
        [([80, 60], [20.0, 30.0]), ([100, 75], [25.0, 37.5]), ([400, 120], [160.0, 60.0])]
    {
        game.resize(window);
        game.input.move_mouse(mouse);
        game.tap(Key::KeyM).unwrap();
        assert_eq!(take_log(&mut game), "a Some([2.0, 3.0])");
    }
    game.resize([0, 0]);
    game.tap(Key::KeyM).unwrap();
    assert_eq!((&*take_log(&mut game), game.record().len()), ("a None", 0));
}

#[test]
fn the_driver_captures_audio_and_simulates_fullscreen() {
    let mut game = start_driver();
    game.tap(Key::KeyS).unwrap();
    let output = game.listen(3).unwrap();
    assert_eq!((output.len(), output.iter().filter(|frame| frame[0] == 0.5).count()), (2400, 800));
    game.hold(Key::KeyW, 2).unwrap();
    assert_eq!(take_log(&mut game), "a Fullscreen(true)");
}

#[test]
fn a_headless_run_leaves_its_scenes_at_the_frame_limit_and_opens_no_audio_device() {
    let mut stage = create_stage(A);
    let notify = |notice: &_| panic!("{notice}");
    let summary = stage.run(&Settings { notify, ..create_headless_settings(5) }).unwrap();
    assert_eq!((summary.ticks, summary.draw_calls), (5, 5));
    assert_eq!(stage.state, ["a enter", "a leave"]);
}

#[test]
fn a_scenes_error_ends_the_run_and_only_scenes_that_entered_leave() {
    for (fails_at, log) in [
        ("enter", "a enter"),
        ("update", "a enter, a update, a leave"),
        ("leave", "a enter, a leave"),
    ] {
        let mut stage = create_stage(SpyScene { fails_at, ..A });
        let error = stage.run(&create_headless_settings(5)).unwrap_err();
        assert_eq!((error.to_string(), &*stage.state.join(", ")), (format!("no {fails_at}"), log));
    }
    let mut game = start_driver();
    assert!(game.tap(Key::KeyX).is_err());
    game.close().unwrap();
    assert_eq!(take_log(&mut game), "b enter, a leave");
}

#[test]
fn a_steady_tick_and_frame_allocate_nothing() {
    let mut game = start_driver();
    let mut play = || {
        game.input.set_focus(true);
        game.tick(100).unwrap();
        assert_eq!(game.record().len(), 1);
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn only_the_first_rejected_draw_of_a_run_is_reported() {
    static NOTICES: Mutex<Vec<Notice>> = Mutex::new(Vec::new());

    /// Draws a sprite of another atlas, from the second frame on.
    struct ForeignSprite(Sprite);

    impl Scene for ForeignSprite {
        fn update(&mut self, _: &mut Context) -> Result<()> {
            Ok(())
        }

        fn draw(&mut self, frame: &mut Frame, cx: &DrawContext) {
            if cx.moment.ticks > 1 {
                frame.sprite(self.0, [0.0, 0.0]);
            }
        }
    }

    let sprite = Atlas::default().add(Pixels::new(1, 1, &[255; 4]).unwrap()).unwrap();
    let notify = |notice: &Notice| NOTICES.lock().unwrap().push(notice.clone());
    onedraw::engine::play(
        ForeignSprite(sprite),
        &Settings { notify, ..create_headless_settings(5) },
    )
    .unwrap();
    assert_eq!(*NOTICES.lock().unwrap(), [Notice::DrawRejected(onedraw::Error::UnknownSprite)]);
}

#[test]
fn a_scene_warms_up_with_its_first_frame_and_on_request_and_shows_none_of_it() {
    struct Dots;

    impl Scene for Dots {
        fn update(&mut self, cx: &mut Context) -> Result<()> {
            cx.request_warm_up();
            Ok(())
        }

        fn draw(&mut self, frame: &mut Frame, _: &DrawContext) {
            frame.fill([0.0, 0.0, 1.0, 1.0], Color::WHITE);
        }

        fn warm_up(&mut self, frame: &mut Frame, _: &DrawContext) {
            frame.fill([1.0, 0.0, 1.0, 1.0], Color::WHITE);
        }
    }

    let mut driver = Driver::new(Stage::new(Assets::default(), (), Dots)).unwrap();
    let quad_counts = [(); 2].map(|()| driver.stage.warm_up([800, 600]).map(|frame| frame.len()));
    assert_eq!((quad_counts, driver.record().len()), ([Some(2), None], 1));
    driver.tick(1).unwrap();
    assert_eq!(driver.stage.warm_up([800, 600]).map(|frame| frame.len()), Some(2));
}

#[test]
fn a_moment_interpolates_map_positions() {
    assert_eq!(Moment { ticks: 1, fraction: 0.25 }.between_f64([8.0, 0.0], [0.0, 4.0]), [6.0, 1.0]);
}
