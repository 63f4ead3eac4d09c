//! Simulated GL out-of-memory errors.

use onedraw::glow::{self, HasContext};
use onedraw::{Atlas, AtlasLimits, Batch, Color, Error, Sprite};

use crate::scene::create_pattern;
use crate::snapshot::{Probe, list_objects};
use crate::support::spy::LARGEST_ALLOCATION;
use crate::support::{RenderFixture, TestImage};

const PAGE_SIZE: [u32; 2] = [128; 2];
const PAGE_BYTES: usize = 128 * 128 * 4;
/// Only one fits on a page.
const IMAGE_SIZE: [u32; 2] = [100; 2];

/// Returns an atlas of `page_count` pages, and the sprite on its last page.
fn create_filled_atlas(page_count: usize) -> (Atlas, Sprite) {
    let mut atlas = Atlas::new(AtlasLimits { page_size: PAGE_SIZE, max_pages: 64 }).unwrap();
    let sprites: Vec<_> = (0..page_count)
        .map(|_| atlas.add(create_pattern(IMAGE_SIZE).as_pixels()).unwrap())
        .collect();
    assert_eq!(atlas.pages().len(), page_count);
    (atlas, sprites[page_count - 1])
}

fn render_sprite(fixture: &mut RenderFixture, (atlas, sprite): &mut (Atlas, Sprite)) -> TestImage {
    fixture.paint(atlas, |frame| frame.sprite(*sprite, [0.0, 0.0]))
}

#[test]
fn pages_fall_back_to_exact_capacity_when_memory_is_low() {
    LARGEST_ALLOCATION.set(5 * PAGE_BYTES);
    for mut fixture in RenderFixture::each(IMAGE_SIZE) {
        render_sprite(&mut fixture, &mut create_filled_atlas(5))
            .assert_same(&create_pattern(IMAGE_SIZE), "five pages");
    }
}

#[test]
fn a_failed_page_allocation_keeps_existing_pages_and_leaks_nothing() {
    LARGEST_ALLOCATION.set(5 * PAGE_BYTES);
    for mut fixture in RenderFixture::each(IMAGE_SIZE) {
        let mut released = create_filled_atlas(2);
        render_sprite(&mut fixture, &mut released);
        // SAFETY: `render_sprite` left the context current.
        unsafe { fixture.renderer.release_pixels(&mut released.0) }.unwrap();

        let ((mut atlas, sprite), mut batch) = (create_filled_atlas(6), Batch::default());
        let mut frame = batch.begin(&mut atlas, fixture.view());
        frame.sprite(sprite, [0.0, 0.0]);
        let (probe, objects_before) = (Probe::new(&fixture), list_objects(&fixture));
        let error = probe.assert_state_preserved(&mut fixture, "a failed allocation", |fixture| {
            fixture.try_draw(&frame, None)
        });
        let bytes = 6 * PAGE_BYTES as u64;
        assert_eq!(error, Err(Error::GlOutOfMemory { what: "the atlas's pages", bytes }));
        assert_eq!(list_objects(&fixture), objects_before);
        render_sprite(&mut fixture, &mut released)
            .assert_same(&create_pattern(IMAGE_SIZE), "the earlier atlas");
    }
}

#[test]
fn a_frame_that_does_not_fit_is_an_error_and_a_smaller_one_still_draws() {
    let (mut atlas, mut batch) = (create_filled_atlas(1).0, Batch::default());
    for mut fixture in RenderFixture::each([100, 1]) {
        let mut draw = |fixture: &mut RenderFixture, max_bytes, count| {
            LARGEST_ALLOCATION.set(max_bytes);
            let mut frame = batch.begin(&mut atlas, fixture.view());
            for left in (0..count).rev() {
                frame.fill([left.min(99) as f32, 0.0, 1.0, 1.0], Color::WHITE);
            }
            fixture.clear(Color::BLACK);
            match fixture.try_draw(&frame, None) {
                Ok(_) => Ok(fixture.read().count(Color::WHITE)),
                Err(Error::GlOutOfMemory { what, .. }) => Err(what),
                Err(other) => panic!("{other}"),
            }
        };
        assert_eq!(draw(&mut fixture, 200_000, 10), Ok(10));
        assert_eq!(draw(&mut fixture, 200_000, 9_000), Err("the frame's records"));
        assert_eq!(draw(&mut fixture, 200_000, 20), Ok(20));
        // These instances fit in the existing capacity, so only the index buffer must grow.
        assert_eq!(draw(&mut fixture, 1_000, 50), Err("the frame's indices"));
        assert_eq!(draw(&mut fixture, 1_000, 40), Ok(40));
        assert_eq!(draw(&mut fixture, 200_000, 4_500), Ok(100));
    }
}

#[test]
fn a_pending_host_error_is_preserved_and_not_treated_as_out_of_memory() {
    let (atlas, _) = create_filled_atlas(3);
    for mut fixture in RenderFixture::each([1, 1]) {
        for (max_bytes, fits) in [(PAGE_BYTES, false), (usize::MAX, true)] {
            LARGEST_ALLOCATION.set(max_bytes);
            // SAFETY: `gl` makes the context current.
            unsafe {
                fixture.gl().enable(glow::NONE);
                assert_eq!(fixture.renderer.upload(&atlas).is_ok(), fits);
                assert_eq!(fixture.gl().get_error(), glow::INVALID_ENUM);
            }
        }
    }
}
