//! Seeded scenes that mix figures with sprites, nested masks, clips, blend modes and the passes.

use fastrand::Rng;
use onedraw::{Atlas, Blend, Color, Frame, Group, Material, Rect, Shape};

use super::figure::{Figure, GENERATORS};
use super::region::Region;
use super::space::{Coverage, Space, to_grey};
use super::{SIZE, is_at_edge};
use crate::art::add_solid;
use crate::support::{RenderFixture, TestImage};

const BACKGROUND: Color = Color::rgb(90, 140, 60);
const BLENDS: [Blend; 5] =
    [Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Screen, Blend::Erase];

enum Clip {
    Rect(Rect),
    Mask { figure: Figure, is_inverted: bool },
}

/// A figure, or else a fill of the view, under nested clips.
struct Layer {
    space: Space,
    figure: Option<Figure>,
    clips: Vec<Clip>,
    color: Color,
    blend: Blend,
}

impl Layer {
    fn generate(rng: &mut Rng, view_space: Space) -> Self {
        let generate_figure = |rng: &mut Rng| GENERATORS[rng.usize(..GENERATORS.len())](rng);
        let figure = (rng.u8(..4) > 0).then(|| generate_figure(rng));
        let clips = (0..rng.usize(usize::from(figure.is_none())..3)).map(|_| match rng.u8(..3) {
            0 => Clip::Rect([-rng.f32() * 20.0, -rng.f32() * 20.0, 30.0, 26.0].into()),
            _ => Clip::Mask { figure: generate_figure(rng), is_inverted: rng.bool() },
        });
        Self {
            clips: clips.collect(),
            figure,
            space: view_space.with_random_transform(rng),
            color: Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), [255, 150][rng.usize(..2)]),
            blend: if rng.bool() { Blend::Normal } else { BLENDS[rng.usize(..BLENDS.len())] },
        }
    }

    fn draw(&self, frame: &mut Frame<'_>, clips: &[Clip]) {
        let Some((clip, inner_clips)) = clips.split_first() else {
            return match &self.figure {
                Some(figure) => figure.draw(frame, self.color.blend(self.blend)),
                None => frame.with_blend(self.blend, |frame| frame.fill_view(self.color)),
            };
        };
        let draw = |frame: &mut Frame<'_>| self.draw(frame, inner_clips);
        match clip {
            Clip::Rect(rect) => frame.with_clip(*rect, draw),
            Clip::Mask { figure, is_inverted: false } => frame.with_mask(figure.to_mask(), draw),
            Clip::Mask { figure, .. } => frame.with_mask(figure.to_mask().inverted(), draw),
        }
    }

    /// The coverage of the figure and of each clip, each with its tolerance per pixel.
    fn rasterize(&self) -> Vec<(TestImage, TestImage)> {
        let to_factor = |coverage: Coverage, edge_tolerance: u8, is_inverted: bool| {
            let tolerances = TestImage::from_fn(SIZE, |position| {
                let [min, max] = coverage.get_range(position);
                let is_at_edge = is_at_edge(&coverage.exact, position);
                to_grey((max - min).saturating_add(edge_tolerance * u8::from(is_at_edge)))
            });
            let levels = TestImage::from_fn(SIZE, |position| {
                to_grey(coverage.exact[position][0].abs_diff(255 * u8::from(is_inverted)))
            });
            (levels, tolerances)
        };
        let rasterize_figure = |figure: &Figure, is_inverted| {
            to_factor(self.space.rasterize(&figure.region), figure.tolerance.max, is_inverted)
        };
        let clips = self.clips.iter().map(|clip| match *clip {
            Clip::Rect(rect) => {
                let region =
                    Region::from_predicate(move |point| rect.contains(point.map(|x| x as f32)));
                let is_certain = |position| self.space.sample_center(&region, position).is_some();
                let tolerances = TestImage::from_fn(SIZE, |position| {
                    to_grey(255 * u8::from(!is_certain(position)))
                });
                (self.space.rasterize_centers(&region), tolerances)
            }
            Clip::Mask { ref figure, is_inverted } => rasterize_figure(figure, is_inverted),
        });
        clips.chain(self.figure.iter().map(|figure| rasterize_figure(figure, false))).collect()
    }

    /// Blends the layer at `coverage` over a premultiplied `target`, by the modes' definitions.
    fn blend_over(&self, target: [f64; 4], coverage: f64) -> [f64; 4] {
        let Color { r, g, b, a } = self.color;
        let alpha = f64::from(a) / 255.0 * coverage;
        let source = [r, g, b, 255].map(|channel| f64::from(channel) / 255.0 * alpha);
        std::array::from_fn(|channel| {
            let (source, target) = (source[channel], target[channel]);
            match self.blend {
                Blend::Normal => source + target * (1.0 - alpha),
                Blend::Additive if channel == 3 => target,
                Blend::Additive => (source + target).min(1.0),
                Blend::Multiply => target * (source + 1.0 - alpha),
                Blend::Screen => source + target * (1.0 - source),
                _ => target * (1.0 - alpha),
            }
        })
    }
}

/// Returns the expected image, and each pixel's tolerance in its red channel.
fn composite(layers: &[Layer]) -> (TestImage, TestImage) {
    let factors: Vec<_> = layers.iter().map(Layer::rasterize).collect();
    let expected = TestImage::from_fn(SIZE, |position| {
        let mut target = <[u8; 4]>::from(BACKGROUND).map(|channel| f64::from(channel) / 255.0);
        for (layer, factors) in layers.iter().zip(&factors) {
            let coverages = factors.iter().map(|(image, _)| f64::from(image[position][0]) / 255.0);
            target = layer.blend_over(target, coverages.product());
        }
        target.map(|channel| (channel * 255.0).round() as u8)
    });
    let tolerances = TestImage::from_fn(SIZE, |position| {
        let tolerances = factors.iter().flatten().map(|(_, tolerances)| tolerances[position][0]);
        to_grey(tolerances.fold(3, u8::saturating_add))
    });
    (expected, tolerances)
}

#[test]
fn mixed_scenes_match_the_reference() {
    let mut fixtures: Vec<_> = RenderFixture::each(SIZE).collect();
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let space = Space::generate(rng);
        let layers: Vec<_> = (0..4).map(|_| Layer::generate(rng, space)).collect();
        let (expected, tolerances) = composite(&layers);
        for fixture in &mut fixtures {
            let [actual, culled] = [false, true].map(|culls_occluded| {
                fixture.renderer.set_skips_hidden(culls_occluded);
                fixture.render(&mut Atlas::default(), space.create_view(), BACKGROUND, |frame| {
                    frame.fill_view(BACKGROUND);
                    for layer in &layers {
                        layer.space.apply(frame, |frame| layer.draw(frame, &layer.clips));
                    }
                })
            });
            let case = format!("seed {seed} on {:?}", fixture.api);
            actual.assert_within(&expected, |position| tolerances[position][0], &case);
            let errors = (actual.pixels.as_flattened().iter().zip(expected.pixels.as_flattened()))
                .map(|(actual, &expected)| f64::from(actual.abs_diff(expected)));
            let mean_error = errors.sum::<f64>() / (4 * actual.pixels.len()) as f64;
            assert!(mean_error < 1.0, "{case}: the mean error is {mean_error:.2}");
            culled.assert_same(&actual, &format!("{case} with occlusion culling"));
        }
    }
}

#[test]
fn occlusion_culling_keeps_every_figure_that_shows() {
    for mut fixture in RenderFixture::each(SIZE) {
        let mut culled_count = 0;
        for seed in 0..8 {
            let [(plain, plain_count), (culled, count)] = [false, true].map(|culls_occluded| {
                fixture.renderer.set_skips_hidden(culls_occluded);
                let image = fixture.paint(&mut Atlas::default(), |frame| {
                    let rng = &mut Rng::with_seed(seed);
                    for generate in GENERATORS {
                        let figure = generate(rng);
                        Space::CENTERED
                            .apply(frame, |frame| figure.draw(frame, Color::WHITE.faded(0.3)));
                        let [x, y] = [(); 2].map(|()| f32::from(rng.u8(..36)));
                        // Its edge shows beside the fill, though its own rectangle is hidden.
                        frame.line([x, y], [x + 16.0, y], 0.5, Color::WHITE);
                        frame.fill([x + 4.0, y + 4.0, 4.0, 4.0], Color::WHITE);
                        frame.fill([x - 3.0, y, 22.0, 12.0], BACKGROUND);
                    }
                });
                (image, fixture.stats.sprites)
            });
            culled.assert_same(&plain, &format!("seed {seed}"));
            culled_count += plain_count - count;
        }
        assert!(culled_count > 0);
    }
}

#[test]
fn larger_shader_variants_draw_the_same_figures() {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [2, 2], Color::TRANSPARENT);
    let identity =
        Material::new("vec4 material(Surface s) { return sample_sprite(s.texel_position); }");
    let identity = identity.unwrap();
    for mut fixture in RenderFixture::each(SIZE) {
        for (seed, generate) in (0..).zip(GENERATORS) {
            let rng = &mut Rng::with_seed(seed);
            let (figure, space) = (generate(rng), Space::generate(rng));
            let draw = |frame: &mut Frame<'_>| {
                space.apply(frame, |frame| figure.draw(frame, Color::WHITE))
            };
            let view = space.create_view();
            let untextured = fixture.render(&mut atlas, view, Color::BLACK, draw);
            let textured = fixture.render(&mut atlas, view, Color::BLACK, |frame| {
                draw(frame);
                frame.sprite(sprite, [28.0, 24.0]);
            });
            textured.assert_same(&untextured, "with a sprite");
            let shaded = fixture.render(&mut atlas, view, Color::BLACK, |frame| {
                frame.with_material(&identity, draw);
                frame.with_mask(Shape::ellipse([28.0, 24.0], [3.0, 2.0]), |frame| {
                    frame.polygon(&[[20.0, 20.0], [40.0, 20.0], [30.0, 40.0]], Color::TRANSPARENT);
                });
            });
            shaded.assert_same(&untextured, "with a material, a mask and a path");
        }
    }
}

#[test]
fn a_sprite_beside_shapes_is_still_sampled() {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [4, 4], BACKGROUND);
    let group = Group::new(&mut atlas, [(sprite, [0.0; 2])]).unwrap();
    let draws: [&dyn Fn(&mut Frame<'_>); 3] = [
        &|frame| frame.sprite(sprite, [0.0; 2]),
        &|frame| frame.sprite_part(sprite, [0, 0, 2, 2], [0.0; 2]),
        &|frame| frame.group(&group),
    ];
    for mut fixture in RenderFixture::each(SIZE) {
        for draw in draws {
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.circle([0.0; 2], 20.0, Color::WHITE);
                draw(frame);
            });
            assert_eq!(actual[[1, 1]], <[u8; 4]>::from(BACKGROUND));
        }
    }
}
