//! Buffers and textures shrink after a peak in usage.

use onedraw::{Atlas, Batch, Color, Place};

use crate::art::{RED, add_image, add_solid, generate_noise};
use crate::support::{RenderFixture, spy};

/// More than the delay before storage shrinks.
const IDLE_FRAME_COUNT: usize = 130;
const MIB: usize = 1 << 20;

#[test]
fn the_batch_shrinks_after_a_peak() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let sprite = add_solid(&mut atlas, [1, 1], RED);
    let mut record = |sprite_count: usize, frame_count: usize| {
        let memory = allocation_counter::measure(|| {
            for _ in 0..frame_count {
                batch.begin(&mut atlas, onedraw::View::new([8, 8])).sorted(|order| {
                    let draw_params = Place::at([0.0, 0.0]).flash(RED);
                    (0..sprite_count).for_each(|_| order.layer(0).sprite(sprite, draw_params));
                });
            }
        });
        memory.bytes_current
    };
    let peak_bytes = record(200_000, 1);
    assert!(peak_bytes > 15 * MIB as i64, "{peak_bytes}");
    assert_eq!(record(10, 60), 0, "the batch shrank before the delay elapsed");
    assert!(peak_bytes + record(10, IDLE_FRAME_COUNT) < 10_000);
}

#[test]
fn the_renderer_shrinks_after_a_peak_and_draws_the_same() {
    let image = generate_noise([8, 8], 1);
    for mut fixture in RenderFixture::each(image.size) {
        let mut atlas = Atlas::default();
        let sprite = add_image(&mut atlas, &image);
        let pages = [(); 5].map(|()| add_solid(&mut atlas, [1024; 2], RED));
        fixture.paint(&mut atlas, |frame| {
            (0..100_000).for_each(|_| frame.fill([0.0, 0.0, 0.1, 0.1], Color::WHITE))
        });
        pages.into_iter().for_each(|page| atlas.remove(page).unwrap());

        spy::ALLOCATION_LOG.set(Some(Vec::new()));
        for _ in 0..IDLE_FRAME_COUNT {
            fixture
                .paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]))
                .assert_same(&image, "idle");
        }
        let mut sizes = spy::ALLOCATION_LOG.take().unwrap();
        sizes.sort_unstable();
        // The indices of one quad, the stream, and one page.
        let [indices, stream @ .., page_array] = &sizes[..] else { panic!("{sizes:?}") };
        assert_eq!((*indices, *page_array), (24, 4 * MIB));
        assert!(!stream.is_empty() && stream.iter().sum::<usize>() <= MIB, "{sizes:?}");
    }
}
