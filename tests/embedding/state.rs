//! GL state isolation between the host and the renderer, in both directions.

use onedraw::engine::Api;
use onedraw::glow::{self, HasContext};
use onedraw::{Atlas, AtlasLimits, Batch, Color, Effect, Error, Frame};

use crate::host_state::{
    HostStateCase, create_program, is_compatibility_profile, list_supported_cases,
};
use crate::scene::{SIZE, Scene, attach_depth_and_stencil, create_pattern};
use crate::snapshot::{Probe, list_objects};
use crate::support::{APIS, Format, RenderFixture, TestImage, child, spy};

const IDENTITY_EFFECT: &str = "vec4 effect(Fragment f) { return f.color; }";

/// Creates a black multisampled target with depth and stencil, so that every case has an effect,
/// and applies `cases`.
fn create_fixture_with_state(api: Api, cases: &[HostStateCase]) -> RenderFixture {
    let mut fixture = RenderFixture::new(api, SIZE);
    fixture.retarget(SIZE, Format::Multisampled);
    attach_depth_and_stencil(&fixture);
    fixture.clear(Color::BLACK);
    Scene::set_host_texture(&mut fixture);
    for (_, set) in cases {
        set(&fixture, fixture.gl());
    }
    fixture
}

fn reset_state_and_read(fixture: &RenderFixture) -> TestImage {
    for capability in [glow::SCISSOR_TEST, glow::RASTERIZER_DISCARD] {
        // SAFETY: `gl` makes the context current.
        unsafe { fixture.gl().disable(capability) };
    }
    fixture.read()
}

fn check_cases_individually_and_combined(api: Api) {
    let mut baseline = create_fixture_with_state(api, &[]);
    let (probe, all) = (Probe::new(&baseline), list_supported_cases(&baseline));
    let default_state = probe.snapshot(&baseline);
    let mut scene = Scene::new();
    scene.draw_with_pass(&mut baseline);
    let expected = baseline.read();

    for set in all.chunks(1).chain([all.as_slice()]) {
        let case = format!("{api:?}, {}", if let [(name, _)] = set { name } else { "everything" });
        let mut fixture = create_fixture_with_state(api, set);
        assert!(
            probe.snapshot(&fixture) != default_state,
            "{case} is not detected by the snapshot"
        );
        probe.assert_state_preserved(&mut fixture, &case, |fixture| scene.draw_with_pass(fixture));
        reset_state_and_read(&fixture).assert_same(&expected, &case);
    }
}

#[test]
fn a_scissored_view_keeps_the_hosts_scissor_test_only_if_it_is_enabled() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    for mut fixture in RenderFixture::each([8, 8]) {
        for (is_scissored, is_enabled, expected_count) in
            [(true, true, 6), (false, true, 64), (true, false, 64)]
        {
            fixture.clear(Color::BLACK);
            // SAFETY: `gl` makes the context current.
            unsafe {
                fixture.gl().scissor(1, 4, 2, 3);
                if is_enabled {
                    fixture.gl().enable(glow::SCISSOR_TEST);
                }
            }
            let view = if is_scissored { fixture.view().scissored() } else { fixture.view() };
            let mut frame = batch.begin(&mut atlas, view);
            frame.fill_view(Color::WHITE);
            fixture.draw(&frame);
            assert_eq!(reset_state_and_read(&fixture).count(Color::WHITE), expected_count);
        }
    }
}

#[test]
fn host_state_is_preserved_and_does_not_affect_the_image() {
    APIS.into_iter().for_each(check_cases_individually_and_combined);
}

#[test]
fn own_versions_host_state_is_isolated_in_a_compatibility_profile() {
    if !child::is_child() {
        return child::run_on_versions(["3.3COMPAT", "330", "3.0"], &["a_compatibility_profile"]);
    }
    assert!(is_compatibility_profile(&RenderFixture::new(Api::Gl, SIZE)), "this needs Mesa");
    check_cases_individually_and_combined(Api::Gl);
}

#[test]
fn the_renderers_life_cycle_leaks_no_state_or_objects() {
    for api in APIS {
        let all = list_supported_cases(&RenderFixture::new(api, SIZE));
        for set in [&[], all.as_slice()] {
            let fixture = &mut create_fixture_with_state(api, set);
            let (probe, objects_before) = (Probe::new(fixture), list_objects(fixture));
            let mut renderer =
                probe.assert_state_preserved(fixture, "creating", |fixture| fixture.new_renderer());
            let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
            let effect = Effect::new(IDENTITY_EFFECT);
            // SAFETY: `assert_state_preserved` makes the context current.
            unsafe {
                probe
                    .assert_state_preserved(fixture, "uploading", |_| renderer.upload(&atlas))
                    .unwrap();
                probe
                    .assert_state_preserved(fixture, "checking", |_| renderer.check(&effect))
                    .unwrap();
                // Each round outgrows the pages, the data texture and the index buffer.
                for count in [1, 3_000] {
                    let sprite = atlas.add(create_pattern([600, 1100]).as_pixels()).unwrap();
                    let mut frame = batch.begin(&mut atlas, fixture.view().depth_tested());
                    frame.sprites(sprite, std::iter::repeat_n([60.0, 44.0], count));
                    probe
                        .assert_state_preserved(fixture, "drawing", |_| renderer.draw(&frame))
                        .unwrap();
                    probe
                        .assert_state_preserved(fixture, "an effect", |_| {
                            renderer.draw_with(&frame, &effect)
                        })
                        .unwrap();
                }
                probe
                    .assert_state_preserved(fixture, "releasing", |_| {
                        renderer.release_pixels(&mut atlas)
                    })
                    .unwrap();
                assert_ne!(list_objects(fixture), objects_before);
                probe.assert_state_preserved(fixture, "destroying", |_| renderer.destroy());
            }
            assert_eq!(list_objects(fixture), objects_before);
        }
    }
}

#[test]
fn failed_draws_leak_no_state_or_objects() {
    for api in APIS {
        let fixture = &mut create_fixture_with_state(
            api,
            &list_supported_cases(&RenderFixture::new(api, SIZE)),
        );
        let (probe, objects_before) = (Probe::new(fixture), list_objects(fixture));
        let renderer = fixture.new_renderer();
        let first_renderer = std::mem::replace(&mut fixture.renderer, renderer);
        let expect_draw_error =
            |fixture: &mut RenderFixture, frame: &Frame<'_>, effect: Option<&Effect>| {
                probe
                    .assert_state_preserved(fixture, "a failure", |fixture| {
                        fixture.try_draw(frame, effect)
                    })
                    .unwrap_err()
            };

        let mut scene = Scene::new();
        let frame = scene.record(fixture.view());
        assert_eq!(expect_draw_error(fixture, &frame, None), Error::NoHostTexture);
        // The first does not compile, and the second does not link.
        for source in ["nonsense", ""] {
            assert!(matches!(
                expect_draw_error(fixture, &frame, Some(&Effect::new(source))),
                Error::Shader { .. }
            ));
        }
        let mut effect = Effect::new(IDENTITY_EFFECT);
        let error = expect_draw_error(fixture, &frame, Some(effect.set("undeclared", 1.0)));
        assert!(matches!(error, Error::Uniform { .. }));

        let page_size = [2 * fixture.renderer.limits().page_size[0], 4];
        let mut too_wide = Atlas::new(AtlasLimits { page_size, max_pages: 1 }).unwrap();
        let mut frame = scene.batch.begin(&mut too_wide, fixture.view());
        frame.fill([0.0, 0.0, 9.0, 9.0], Color::WHITE);
        assert!(matches!(expect_draw_error(fixture, &frame, None), Error::GlLimit { .. }));

        // SAFETY: `assert_state_preserved` left the context current.
        unsafe { std::mem::replace(&mut fixture.renderer, first_renderer).destroy() };
        assert_eq!(list_objects(fixture), objects_before);
        reset_state_and_read(fixture)
            .assert_same(&TestImage::filled(SIZE, Color::BLACK), "nothing drawn");
    }
}

#[test]
fn a_program_that_the_host_deleted_while_using_it_raises_no_error() {
    for api in APIS {
        let (mut fixture, mut scene) = (create_fixture_with_state(api, &[]), Scene::new());
        let expected = scene.render(&mut fixture);
        let deleted_program = create_program(&fixture);
        // SAFETY: `gl` makes the context current.
        unsafe {
            fixture.gl().use_program(Some(deleted_program));
            fixture.gl().delete_program(deleted_program);
        }
        scene.render(&mut fixture).assert_same(&expected, "after the deletion");
    }
}

#[test]
fn disabling_state_restoration_changes_the_state_but_not_the_image() {
    for api in APIS {
        let (mut baseline, mut scene) = (create_fixture_with_state(api, &[]), Scene::new());
        let expected = scene.render(&mut baseline);
        let mut fixture = create_fixture_with_state(api, &list_supported_cases(&baseline));
        let probe = Probe::new(&fixture);
        let before = probe.snapshot(&fixture);

        fixture.renderer.set_restores_state(false);
        fixture.draw(&scene.record(fixture.view()));
        let changes = before.changes(&probe.snapshot(&fixture));
        for name in [glow::CURRENT_PROGRAM, glow::VIEWPORT, glow::CULL_FACE] {
            assert!(changes.contains(&name), "{name:x} was restored");
        }
        reset_state_and_read(&fixture).assert_same(&expected, "not restoring");

        // This reallocates the renderer's textures, whose deleted names must not be restored.
        fixture.renderer.set_restores_state(true);
        let sprite = scene.atlas.add(create_pattern([90, 90]).as_pixels()).unwrap();
        let mut frame = scene.batch.begin(&mut scene.atlas, fixture.view());
        frame.sprites(sprite, std::iter::repeat_n([60.0, 44.0], 5_000));
        probe.assert_state_preserved(&mut fixture, "restoring again", |fixture| {
            fixture.draw(&frame)
        });
    }
}

#[test]
fn an_owned_context_is_not_queried_and_is_restored_when_it_is_given_back() {
    for api in APIS {
        let (mut clean, mut scene) = (create_fixture_with_state(api, &[]), Scene::new());
        let expected = scene.render(&mut clean);
        let mut fixture = create_fixture_with_state(api, &list_supported_cases(&clean));
        Probe::new(&fixture).assert_state_preserved(&mut fixture, "owning", |fixture| {
            // SAFETY: the context is current, and only the renderer changes its state here.
            unsafe { fixture.renderer.set_owns_context(true) };
            let frame = scene.record(fixture.view());
            fixture.draw(&frame);
            let mut batch = Batch::default();
            let mut frame = batch.begin(&mut scene.atlas, fixture.view());
            frame.fill([0.0, 0.0, 9.0, 9.0], Color::TRANSPARENT);
            fixture.draw(&frame);
            spy::QUERY_COUNT.take();
            fixture.draw(&frame);
            assert_eq!(spy::QUERY_COUNT.take(), 0);
            // SAFETY: the context is current.
            unsafe { fixture.renderer.set_owns_context(false) };
        });
        reset_state_and_read(&fixture).assert_same(&expected, "owned");
    }
}
