//! A renderer on a headless GL context, with assertions on every draw.

use onedraw::engine::{Api, Canvas};
use onedraw::glow::{self, HasContext};
use onedraw::{Atlas, Batch, Color, Effect, Frame, Renderer, Result, Stats, View};

use super::spy::{self, Traffic};
use super::{Format, Target, TestImage};

pub const APIS: [Api; 2] = [Api::Gl, Api::Gles];

/// A headless context, a target in it, and a renderer whose GL calls are counted.
pub struct RenderFixture {
    /// Call [`gl`](Self::gl) to make the context current before using this directly.
    pub renderer: Renderer,
    pub api: Api,
    pub target: Target,
    /// The statistics that the last draw returned.
    pub stats: Stats,
    /// The draw calls and uploads that the GL spy measured during the last draw.
    pub traffic: Traffic,
    /// The calls that the next draw must make, for a frame that needs more than one.
    pub expected_call_count: Option<usize>,
    canvas: Canvas,
}

impl RenderFixture {
    /// Creates a fixture with a transparent RGBA8 target. Panics if there is no GL driver.
    pub fn new(api: Api, size: [u32; 2]) -> Self {
        let canvas = Canvas::headless([1, 1], api).expect("the tests need EGL and a GL driver");
        let (renderer, target) =
            (create_instrumented_renderer(&canvas), Target::new(canvas.gl(), size, Format::Rgba8));
        let (stats, traffic, expected_call_count) = Default::default();
        let mut fixture =
            Self { renderer, api, target, stats, traffic, expected_call_count, canvas };
        fixture.clear(Color::TRANSPARENT);
        fixture
    }

    /// Yields a fixture on desktop GL, then one on ES. Prints each API, for a failing test's
    /// output.
    pub fn each(size: [u32; 2]) -> impl Iterator<Item = Self> {
        APIS.into_iter().inspect(|api| println!("on {api:?}")).map(move |api| Self::new(api, size))
    }

    /// Makes the context current and returns it. Calls through it bypass the GL spy.
    pub fn gl(&self) -> &glow::Context {
        self.canvas.gl()
    }

    /// Makes the context current and returns the address of the GL function `name`.
    pub fn proc_address(&self, name: &std::ffi::CStr) -> *const std::ffi::c_void {
        self.canvas.proc_address(name)
    }

    /// Creates another instrumented renderer on the same context.
    pub fn new_renderer(&self) -> Renderer {
        create_instrumented_renderer(&self.canvas)
    }

    /// Replaces the target with a transparent one.
    pub fn retarget(&mut self, size: [u32; 2], format: Format) {
        self.target.delete(self.gl());
        self.target = Target::new(self.gl(), size, format);
        self.clear(Color::TRANSPARENT);
    }

    /// A view of the whole target, at one unit per pixel.
    pub fn view(&self) -> View {
        View::new(self.target.size)
    }

    pub fn clear(&mut self, color: Color) {
        self.canvas.clear(color);
    }

    pub fn read(&self) -> TestImage {
        let image = self.target.read(self.gl());
        self.assert_no_gl_error();
        image
    }

    /// Calls [`try_draw`](Self::try_draw) without an effect, and panics on an error.
    #[track_caller]
    pub fn draw(&mut self, frame: &Frame<'_>) -> Stats {
        self.try_draw(frame, None).unwrap()
    }

    /// Draws `frame`. Asserts that there is no GL error, that there is exactly one draw call (none
    /// if the frame is empty or the draw fails, and more only where that is expected), and that the returned `Stats` match the traffic
    /// that the GL spy measured.
    #[track_caller]
    pub fn try_draw(&mut self, frame: &Frame<'_>, effect: Option<&Effect>) -> Result<Stats> {
        self.assert_no_gl_error();
        let result;
        // SAFETY: the check above made the context current.
        (result, self.traffic) = spy::measure_traffic(|| unsafe {
            match effect {
                Some(effect) => self.renderer.draw_with(frame, effect),
                None => self.renderer.draw(frame),
            }
        });
        self.assert_no_gl_error();
        let call_count = usize::from(result.is_ok() && !frame.is_empty());
        match self.expected_call_count.take() {
            Some(expected) => assert_eq!(self.traffic.draws, expected),
            None if self.target.format == Format::TwoBuffers => {
                assert!((call_count..=frame.len()).contains(&self.traffic.draws));
            }
            None => assert_eq!(self.traffic.draws, call_count),
        }
        self.stats = result?;
        let reported = Traffic {
            draws: self.stats.draw_calls as usize,
            bytes: self.stats.bytes_uploaded,
            page_bytes: self.stats.atlas_bytes_uploaded,
        };
        assert_eq!(reported, self.traffic);
        Ok(self.stats)
    }

    /// Clears the target, draws what `record` records, and reads the result.
    #[track_caller]
    pub fn render(
        &mut self,
        atlas: &mut Atlas,
        view: View,
        background: Color,
        record: impl FnOnce(&mut Frame<'_>),
    ) -> TestImage {
        let mut batch = Batch::default();
        let mut frame = batch.begin(atlas, view);
        record(&mut frame);
        self.clear(background);
        self.draw(&frame);
        self.read()
    }

    /// [`render`](Self::render) on black, with one unit per pixel.
    #[track_caller]
    pub fn paint(&mut self, atlas: &mut Atlas, record: impl FnOnce(&mut Frame<'_>)) -> TestImage {
        self.render(atlas, self.view(), Color::BLACK, record)
    }

    #[track_caller]
    pub fn assert_no_gl_error(&self) {
        // SAFETY: `gl` makes the context current.
        assert_eq!(unsafe { self.gl().get_error() }, glow::NO_ERROR, "GL reports an error");
    }
}

fn create_instrumented_renderer(canvas: &Canvas) -> Renderer {
    // SAFETY: `proc_address` makes the context current, and each spy forwards to its function.
    unsafe { Renderer::from_loader(|name| spy::intercept(name, canvas.proc_address(name))) }
        .unwrap()
}
