//! The benchmark's `showcase` scene, which mixes every feature in one frame.

mod support;

use onedraw::Color;
use onedraw::benchmark::{DrawMethod, Painter, Scene, SceneKind};
use onedraw::formats::Image;

use support::{Format, RenderFixture, TestImage, spy};

/// The manual's picture. The WebGL 2 host's test compares with it too.
const SNAPSHOT: &[u8] = include_bytes!("../docs/images/showcase.png");

fn create_showcase(actor_count: Option<usize>) -> (Scene, Painter) {
    let scene = Scene::new(SceneKind::Showcase, 1, actor_count);
    let painter = Painter::new(&scene, DrawMethod::Single).unwrap();
    (scene, painter)
}

fn render(fixture: &mut RenderFixture, scene: &Scene, painter: &mut Painter) -> TestImage {
    fixture.clear(Color::BLACK);
    let frame = painter.record(scene, Painter::create_view(fixture.target.size));
    assert_eq!(frame.first_rejection(), None);
    fixture.draw(&frame);
    fixture.read()
}

#[test]
fn one_call_draws_the_manuals_picture() {
    let (scene, mut painter) = create_showcase(None);
    // The coarsest subpixel grid, which the browser's software rasteriser has.
    spy::SUBPIXEL_BITS.set(Some(4));
    let snapshot = Image::decode("showcase.png", SNAPSHOT).unwrap();
    for mut fixture in RenderFixture::each([640, 360]) {
        let actual = render(&mut fixture, &scene, &mut painter);
        let path = actual.save("actual");
        // Drivers may differ on edges. The snapshot has no alpha.
        let pixel_pairs = actual.pixels.iter().zip(snapshot.rgba().as_chunks::<4>().0);
        let differing =
            pixel_pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 8));
        let differing_count = differing.count();
        assert!(
            differing_count < actual.pixels.len() / 200,
            "{differing_count} pixels differ in {path:?}"
        );
    }
}

#[test]
fn the_split_draw_gives_the_same_picture() {
    let (scene, mut painter) = create_showcase(Some(200));
    for mut fixture in RenderFixture::each([640, 360]) {
        let expected = render(&mut fixture, &scene, &mut painter);
        fixture.retarget([640, 360], Format::TwoBuffers);
        render(&mut fixture, &scene, &mut painter).assert_close(&expected, 2, "split");
        assert!(fixture.stats.draw_calls > 20);
    }
}

#[test]
#[expect(unsafe_code, reason = "prepare_shaders needs a current context")]
fn no_shader_compiles_after_it_is_prepared() {
    let (mut scene, mut painter) = create_showcase(Some(50));
    for (mut fixture, mut unprepared) in
        RenderFixture::each([320, 180]).zip(RenderFixture::each([320, 180]))
    {
        scene.set_actor_count(50);
        let frame = painter.record(&scene, Painter::create_view([320, 180]));
        fixture.gl();
        // SAFETY: `gl` made the context current.
        unsafe { fixture.renderer.prepare_shaders(&frame) }.unwrap();
        for actor_count in [50, 3, 0] {
            scene.set_actor_count(actor_count);
            scene.advance();
            let expected = render(&mut unprepared, &scene, &mut painter);
            spy::LINK_COUNT.take();
            render(&mut fixture, &scene, &mut painter).assert_same(&expected, "prepared");
            assert_eq!(spy::LINK_COUNT.take(), 0);
        }
    }
}
