//! Atlases and recordings are independent of contexts and threads.

use onedraw::engine::Api;
use onedraw::{Atlas, AtlasLimits, Color, Error, Renderer, View};

use crate::scene::{SIZE, Scene, create_pattern};
use crate::snapshot::list_objects;
use crate::support::{APIS, Format, RenderFixture, TestImage};

fn create_fixture(api: Api) -> RenderFixture {
    let mut fixture = RenderFixture::new(api, SIZE);
    Scene::set_host_texture(&mut fixture);
    fixture
}

#[test]
fn sprites_and_text_survive_two_lost_contexts() {
    for api in APIS {
        let mut scene = Scene::new();
        let expected = scene.render(&mut create_fixture(api));
        assert!(expected.count(Color::WHITE) > 10, "the text is missing");
        for loss in ["first", "second"] {
            scene.render(&mut create_fixture(api)).assert_same(&expected, loss);
        }
    }
}

#[test]
fn a_renderer_dropped_after_its_context_deletes_nothing_in_the_next() {
    for api in APIS {
        let mut scene = Scene::new();
        let mut create_stale_renderer = || {
            let mut fixture = create_fixture(api);
            scene.render(&mut fixture);
            fixture.renderer
        };
        drop(create_stale_renderer());
        let stale_renderer = create_stale_renderer();

        // The same call sequence gives this context the GL object names that `stale_renderer`
        // holds.
        let mut fixture = create_fixture(api);
        let (expected, objects_before) = (scene.render(&mut fixture), list_objects(&fixture));
        drop(stale_renderer);
        assert_eq!(list_objects(&fixture), objects_before);
        scene.render(&mut fixture).assert_same(&expected, "after the drop");
    }
}

#[test]
fn own_versions_a_debug_build_warns_once_about_renderers_that_were_not_destroyed() {
    if let Ok(mode) = std::env::var("ONEDRAW_TEST_RENDERER_END") {
        let fixture = RenderFixture::new(Api::Gl, SIZE);
        for renderer in [fixture.new_renderer(), fixture.new_renderer(), fixture.renderer] {
            if mode == "destroy" {
                // SAFETY: `new_renderer` made the context current, and the canvas still owns it.
                unsafe { renderer.destroy() };
            }
        }
        return;
    }
    for (mode, expected_count) in [("destroy", 0), ("drop", usize::from(cfg!(debug_assertions)))] {
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .arg("a_debug_build_warns_once")
            .env("ONEDRAW_TEST_RENDERER_END", mode)
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{stderr}");
        assert_eq!(stderr.matches("dropped without `destroy`").count(), expected_count, "{mode}");
    }
}

#[test]
fn no_current_context_is_an_error() {
    let address = RenderFixture::new(Api::Gl, SIZE).proc_address(c"glGetString");
    for address in [address, std::ptr::null()] {
        // SAFETY: with no context, nothing but `glGetString` is looked up or called.
        let result = unsafe { Renderer::from_loader(|_| address) };
        assert_eq!(result.unwrap_err(), Error::NoContext);
    }
}

#[test]
fn two_contexts_sync_one_atlas_independently_and_one_can_be_lost() {
    let [mut busy, mut idle] = APIS.map(|api| RenderFixture::new(api, [8, 8]));
    let mut atlas = Atlas::new(AtlasLimits { page_size: [16; 2], max_pages: 64 }).unwrap();
    let mut sprite = atlas.add(create_pattern([8, 8]).as_pixels()).unwrap();
    for round in 1..=12 {
        let image = TestImage::filled([8, 8], [20 * round, 9, 9, 255]);
        match round % 3 {
            0 => atlas.replace(sprite, image.as_pixels()).unwrap(),
            1 => sprite = atlas.add(image.as_pixels()).unwrap(),
            _ => {
                atlas.remove(sprite).unwrap();
                sprite = atlas.add(image.as_pixels()).unwrap();
            }
        }
        for fixture in [&mut busy, &mut idle].into_iter().take(if round % 4 == 0 { 2 } else { 1 }) {
            let actual = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]));
            actual.assert_same(&image, &format!("round {round} on {:?}", fixture.api));
        }
    }

    drop(busy);
    let image = create_pattern([8, 8]);
    atlas.replace(sprite, image.as_pixels()).unwrap();
    for fixture in [&mut idle, &mut RenderFixture::new(Api::Gl, [8, 8])] {
        let actual = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]));
        actual.assert_same(&image, "after the loss of one");
    }
}

#[test]
fn a_frame_recorded_on_another_thread_draws_the_same() {
    for mut fixture in APIS.map(create_fixture) {
        let expected = Scene::new().render(&mut fixture);
        let worker = std::thread::spawn(|| {
            let mut scene = Scene::new();
            scene.record(View::new(SIZE));
            (scene.atlas, scene.batch)
        });
        let (mut atlas, mut batch) = worker.join().unwrap();
        fixture.clear(Color::BLACK);
        fixture.draw(&batch.resume(&mut atlas).unwrap());
        fixture.read().assert_same(&expected, "from the worker");
    }
}

#[test]
fn released_pixels_draw_only_in_the_context_that_uploaded_them() {
    for api in APIS {
        let (mut fixture, mut scene) = (create_fixture(api), Scene::new());
        let expected = scene.render(&mut fixture);
        // SAFETY: `render` left the context current.
        unsafe { fixture.renderer.release_pixels(&mut scene.atlas) }.unwrap();
        assert_eq!(scene.atlas.pages().next().unwrap().to_rgba(), Err(Error::PixelsNotHeld));
        scene.render(&mut fixture).assert_same(&expected, "after the release");

        let mut other = create_fixture(api);
        let result = other.try_draw(&scene.record(other.view()), None);
        assert_eq!(result, Err(Error::PixelsNotHeld));

        // The atlas accepts sprites until the uploaded pages are full, and each of them draws.
        fixture.retarget([9, 9], Format::Rgba8);
        let image = create_pattern([9, 9]);
        let added: Vec<_> =
            std::iter::from_fn(|| scene.atlas.add(image.as_pixels()).ok()).collect();
        assert!(matches!(scene.atlas.add(image.as_pixels()), Err(Error::AtlasFull { .. })));
        assert!(!added.is_empty());
        for sprite in added {
            let actual = fixture.paint(&mut scene.atlas, |frame| frame.sprite(sprite, [0.0, 0.0]));
            actual.assert_same(&image, "a later sprite");
        }
    }
}
