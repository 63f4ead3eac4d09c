//! Slicing, replacing, removing and inspecting an atlas's sprites.

use fastrand::Rng;
use onedraw::{Atlas, Batch, Error, Grid, Region, Sprite, View};

use crate::art::{GREEN, RED, add_image, add_solid, create_atlas, generate_noise};
use crate::support::{RenderFixture, TestImage};

#[test]
fn grids_apply_margin_and_spacing_and_ignore_remainders() {
    let cells = |grid: Grid, sheet| grid.margin(1).spacing(2).regions(sheet).map(Vec::from_iter);
    let expected = [[1, 1], [7, 1], [1, 6], [7, 6]].map(|[x, y]| Region::new(x, y, 4, 3)).to_vec();
    assert_eq!(cells(Grid::cells(2, 2), [12, 10]).as_ref(), Ok(&expected));
    for sheet in [[11, 9], [12, 10], [16, 13]] {
        assert_eq!(cells(Grid::cell_size(4, 3), sheet).as_ref(), Ok(&expected));
    }
    assert_eq!(cells(Grid::cells(2, 2), [13, 10]), Err(Error::GridMismatch { sheet: [13, 10] }));
}

/// The second fixture draws every 57th step, so it must upload all changes since its last draw.
#[test]
fn sprites_stay_correct_through_adds_removals_and_replacements() {
    let mut fixtures: Vec<RenderFixture> = RenderFixture::each([24 * 12, 24]).collect();
    let (mut atlas, mut rng) = (create_atlas([16, 16], 256), Rng::with_seed(1));
    let mut live: [Option<(Sprite, TestImage)>; 12] = Default::default();
    let mut stale = Vec::new();
    for step in 0..400 {
        let entry = &mut live[rng.usize(..12)];
        *entry = match entry.take() {
            None => {
                let image = generate_noise([rng.u32(1..24), rng.u32(1..24)], step);
                Some((add_image(&mut atlas, &image), image))
            }
            Some((sprite, old)) if rng.bool() => {
                let image = generate_noise(old.size, step);
                atlas.replace(sprite, image.as_pixels()).unwrap();
                Some((sprite, image))
            }
            Some((sprite, _)) => {
                atlas.remove(sprite).unwrap();
                stale.push(sprite);
                None
            }
        };
        let expected = TestImage::from_fn([24 * 12, 24], |[x, y]| match &live[x as usize / 24] {
            Some((_, image)) if x % 24 < image.size[0] && y < image.size[1] => image[[x % 24, y]],
            _ => [0, 0, 0, 255],
        });
        for fixture in &mut fixtures[..if step % 57 == 0 { 2 } else { 1 }] {
            let actual = fixture.paint(&mut atlas, |frame| {
                for (entry, left) in live.iter().zip((0..).step_by(24)) {
                    entry.iter().for_each(|live| frame.sprite(live.0, [left as f32, 0.0]));
                }
                stale.iter().for_each(|&sprite| frame.sprite(sprite, [0.0, 0.0]));
            });
            actual.assert_same(&expected, &format!("step {step}"));
            assert_eq!(fixture.stats.rejected, stale.len());
        }
    }
}

#[test]
fn repeated_adds_and_removals_use_bounded_memory() {
    let (mut atlas, mut rng, image) =
        (create_atlas([64, 64], 32), Rng::with_seed(2), generate_noise([70, 20], 1));
    let mut live = [(); 30].map(|()| add_solid(&mut atlas, [1, 1], RED));
    let [_, growth] = [(); 2].map(|()| {
        let churn = allocation_counter::measure(|| {
            for _ in 0..20_000 {
                let pixels = image.as_pixels().crop([0, 0, rng.u32(1..=70), rng.u32(1..=20)]);
                let old = std::mem::replace(
                    &mut live[rng.usize(..30)],
                    atlas.add(pixels.unwrap()).unwrap(),
                );
                atlas.remove(old).unwrap();
            }
        });
        churn.bytes_current
    });
    assert!(growth < 50_000, "memory grew by {growth} bytes");
}

#[test]
fn a_recording_can_be_resumed_until_a_sprite_is_removed() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let sprite = add_solid(&mut atlas, [1, 1], RED);
    assert_eq!(batch.resume(&mut atlas).unwrap_err(), Error::StaleRecording);
    std::thread::scope(|threads| {
        threads.spawn(|| batch.begin(&mut atlas, View::new([2, 1])).sprite(sprite, [0.0, 0.0]));
    });
    batch.resume(&mut atlas).unwrap().fill([1.0, 0.0, 1.0, 1.0], GREEN);
    for mut fixture in RenderFixture::each([2, 1]) {
        fixture.draw(&batch.resume(&mut atlas).unwrap());
        assert_eq!(fixture.read().pixels, [RED, GREEN].map(<[u8; 4]>::from));
    }
    assert_eq!(batch.resume(&mut Atlas::default()).unwrap_err(), Error::StaleRecording);
    atlas.remove(sprite).unwrap();
    assert_eq!(batch.resume(&mut atlas).unwrap_err(), Error::StaleRecording);
}

fn dump_pages(atlas: &Atlas) -> Vec<TestImage> {
    let pixels = |rgba: Vec<u8>| rgba.as_chunks().0.to_vec();
    let pages = atlas.pages();
    pages
        .map(|page| TestImage { size: page.size(), pixels: pixels(page.to_rgba().unwrap()) })
        .collect()
}

#[test]
fn a_dumped_page_shows_its_sprites_with_straight_alpha() {
    let (mut atlas, image) = (create_atlas([16, 8], 4), generate_noise([16, 8], 1));
    add_image(&mut atlas, &image);
    let translucent = add_solid(&mut atlas, [3, 2], RED.faded(0.5));
    let pages = dump_pages(&atlas);
    assert_eq!((pages[0].count(RED.faded(0.5)), pages[0].count([0; 4])), (6, 128 - 7));
    pages[1].assert_same(&image, "second page");
    atlas.remove(translucent).unwrap();
    assert_eq!(dump_pages(&atlas)[0].count([0; 4]), 127);
}

#[test]
fn packing_is_deterministic() {
    let [first, second] = [(); 2].map(|()| {
        let (mut atlas, mut rng) = (create_atlas([32, 32], 256), Rng::with_seed(3));
        for seed in 0..100 {
            let sprite =
                add_image(&mut atlas, &generate_noise([rng.u32(1..40), rng.u32(1..40)], seed));
            if rng.u8(..3) == 0 {
                atlas.remove(sprite).unwrap();
            }
        }
        dump_pages(&atlas)
    });
    assert_eq!(first, second);
}

#[test]
fn stats_count_drawn_culled_and_rejected_sprites() {
    let mut atlas = create_atlas([8, 8], 4);
    let sprite = add_solid(&mut atlas, [8, 8], RED);
    let foreign = add_solid(&mut Atlas::default(), [8, 8], RED);
    for mut fixture in RenderFixture::each([32, 32]) {
        fixture.paint(&mut atlas, |frame| {
            frame
                .sprites(sprite, [[0.0, 0.0], [9.0, 9.0], [-7.0, 31.0], [99.0, 0.0], [0.0, -99.0]]);
            frame.sprite(foreign, [0.0, 0.0]);
        });
        let stats = fixture.stats;
        assert_eq!((stats.draw_calls, stats.sprites, stats.culled, stats.rejected), (1, 3, 2, 1));
        assert_eq!((stats.pages, stats.page_fill), (2, 65.0 / 128.0));
        fixture.paint(&mut atlas, |_| {});
        assert_eq!((fixture.stats.draw_calls, fixture.stats.bytes_uploaded), (0, 0));
    }
}
