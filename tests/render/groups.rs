//! Static batches (`Group`).

use fastrand::Rng;
use onedraw::{
    Atlas, Batch, Camera, Color, Error, Filter, Flip, Frame, Group, Place, Sprite, View,
};

use crate::art::{BLUE, RED, add_image, add_solid, create_atlas, generate_noise, to_flip};
use crate::support::RenderFixture;

/// Uses integer positions, so that a group and individual draws round identically.
fn generate_items(images: &[Sprite], count: usize, rng: &mut Rng) -> Vec<(Sprite, Place)> {
    let mut generate_item = |_| {
        let draw_params = Place::at([(); 2].map(|()| f32::from(rng.i8(-20..80))))
            .flip(to_flip([(); 3].map(|()| rng.bool())))
            .tint(Color::rgba(255, rng.u8(..), 255, rng.u8(128..)))
            .flash(if rng.u8(..5) == 0 { RED } else { Color::TRANSPARENT });
        (images[rng.usize(..images.len())], draw_params)
    };
    (0..count).map(&mut generate_item).collect()
}

#[test]
fn groups_match_individual_sprites_when_sorted_and_clipped() {
    let (mut atlas, mut rng) = (create_atlas([16, 16], 32), Rng::with_seed(1));
    let images = [([5, 7], Filter::Nearest), ([6, 3], Filter::Linear), ([30, 9], Filter::Nearest)]
        .map(|(size, filter)| {
            atlas.add(generate_noise(size, 1).as_pixels().filter(filter)).unwrap()
        });
    for mut fixture in RenderFixture::each([64, 64]) {
        for round in 0..20 {
            let lists: Vec<_> = (0..4)
                .map(|_| generate_items(&images, rng.usize(..20 + round * 30), &mut rng))
                .collect();
            let groups: Vec<_> =
                lists.iter().map(|list| Group::new(&mut atlas, list.clone()).unwrap()).collect();
            let steps: Vec<_> =
                (0..rng.usize(1..9)).map(|_| (rng.usize(..4), rng.u8(..))).collect();
            let mut paint = |draw: &dyn Fn(&mut Frame<'_>, usize)| {
                fixture.paint(&mut atlas, |frame| {
                    frame.sorted(|order| {
                        for &(index, choice) in &steps {
                            let frame = order.layer((choice >> 4).into());
                            let camera = Camera::scrolled_to([f64::from(choice % 7), -3.0]);
                            frame.with_clip([0.0, f32::from(choice % 30), 50.0, 40.0], |frame| {
                                frame.with_camera(camera.zoom(2.0), |world| draw(world, index));
                            });
                            if choice % 2 == 0 {
                                frame.fill([f32::from(choice % 50), 5.0, 9.0, 50.0], BLUE);
                            }
                        }
                    });
                })
            };
            let grouped = paint(&|frame, index| frame.group(&groups[index]));
            let single = paint(&|frame, index| {
                lists[index]
                    .iter()
                    .for_each(|(sprite, draw_params)| frame.sprite(*sprite, draw_params));
            });
            grouped.assert_close(&single, 1, &format!("round {round}"));
        }
    }
}

#[test]
fn a_group_is_uploaded_once_and_then_allocates_nothing() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let dot = add_solid(&mut atlas, [1, 1], RED);
    let dots = (0..4096).map(|index| (dot, [(index % 64) as f32, (index / 64) as f32]));
    let group = Group::new(&mut atlas, dots).unwrap();
    for mut fixture in RenderFixture::each([64, 64]) {
        let mut draw = |fixture: &mut RenderFixture, atlas: &mut Atlas| {
            let mut frame = batch.begin(atlas, fixture.view());
            (0..3).for_each(|_| frame.group(&group));
            fixture.draw(&frame)
        };
        assert!(draw(&mut fixture, &mut atlas).bytes_uploaded > 4096 * 32);
        let steady = allocation_counter::measure(|| {
            let stats = draw(&mut fixture, &mut atlas);
            assert!(stats.sprites == 3 * 4096 && stats.bytes_uploaded < 512, "{stats:?}");
        });
        assert_eq!(steady.count_total, 0);

        // Adding sprites moves the static batch to a different offset in the data texture.
        for _ in 0..1100 {
            add_solid(&mut atlas, [1, 1], BLUE);
        }
        fixture.clear(Color::BLACK);
        draw(&mut fixture, &mut atlas);
        assert_eq!(fixture.read().count(RED), 4096);
    }
}

#[test]
fn a_group_far_from_the_origin_matches_one_at_the_origin() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([9, 9], 1));
    for mut fixture in RenderFixture::each([64, 64]) {
        let [near, far] = [0.0, 1_000_000.0].map(|offset: f32| {
            let instances =
                (0..20).map(|step| Place::at([offset + step as f32 * 2.25; 2]).flip(Flip::X));
            let group =
                Group::new(&mut atlas, instances.map(|draw_params| (sprite, draw_params))).unwrap();
            let camera = Camera::scrolled_to([f64::from(offset) + 0.3; 2]).zoom(1.7);
            fixture
                .paint(&mut atlas, |frame| frame.with_camera(camera, |world| world.group(&group)))
        });
        assert!(near.count(Color::BLACK) < 64 * 50);
        far.assert_same(&near, "far from the origin");
    }
}

#[test]
fn an_offscreen_group_is_culled_and_a_stale_one_is_rejected() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let [kept, removed] = [RED, BLUE].map(|color| add_solid(&mut atlas, [4, 4], color));
    let far = Group::new(&mut atlas, [(kept, [500.0, 0.0]), (kept, [f32::NAN, 0.0])]).unwrap();
    let stale = Group::new(&mut atlas, [(kept, [0.0; 2]), (removed, [0.0; 2])]).unwrap();
    atlas.remove(removed).unwrap();
    assert_eq!(Group::new(&mut atlas, [(removed, [0.0; 2])]).err(), Some(Error::UnknownSprite));

    let mut frame = batch.begin(&mut atlas, View::new([64, 64]));
    frame.group(&far);
    assert_eq!(frame.first_rejection(), None);
    frame.group(&stale);
    assert_eq!((frame.len(), frame.first_rejection()), (0, Some(&Error::UnknownSprite)));
}
