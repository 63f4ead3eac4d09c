//! Materials: several in one call, their parameters, the shipped ones, and bad input.

use fastrand::Rng;
use onedraw::{
    Atlas, Batch, Color, Effect, Error, Frame, Group, Material, Place, Sprite, Transform,
};

use crate::art::{BLUE, GREEN, RED, add_image, add_solid, create_atlas, generate_noise, to_flip};
use crate::support::{RenderFixture, TestImage, spy};

/// Both declare the same global names.
const SHIFT: &str = "
    uniform vec2 amount;
    vec2 compute(vec2 position) { return position - amount; }
    vec4 material(Surface surface) { return sample_sprite(compute(surface.texel_position)); }";
const LOOKUP: &str = "
    uniform Image amount; // é
    vec4 compute(vec2 position) { return sample_image(amount, position); }
    vec4 material(Surface surface) { return compute(surface.texel_position); }";

/// Returns `image` at `offset` in a transparent image of `size`.
fn translate_image(image: &TestImage, size: [u32; 2], offset: [i32; 2]) -> TestImage {
    TestImage::from_fn(size, |[x, y]| {
        let position = [x as i32 - offset[0], y as i32 - offset[1]].map(i32::cast_unsigned);
        let is_inside = position[0] < image.size[0] && position[1] < image.size[1];
        if is_inside { image[position] } else { [0; 4] }
    })
}

/// Each material is compared with a plain sprite that has the expected pixels.
#[test]
fn materials_sample_any_sprite_at_any_offset_under_any_draw_parameters() {
    const MARGIN: u32 = 3;
    let [mut shift, mut lookup] = [SHIFT, LOOKUP].map(|source| Material::new(source).unwrap());
    shift.set_margin(MARGIN as f32);
    let mut fixtures: Vec<_> = RenderFixture::each([96, 96]).collect();
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        // Most sprites are split over pages this small.
        let mut atlas = create_atlas([8 << rng.u32(..3), 8 << rng.u32(..3)], 256);
        let size = [(); 2].map(|()| 2 * rng.u32(1..12));
        let [image, other] = [0, 1].map(|index| generate_noise(size, 2 * seed + index));
        let amount = [(); 2].map(|()| rng.i32(-3..=3));
        let offset = amount.map(|shift| shift + MARGIN as i32);
        let shifted = translate_image(&image, size.map(|side| side + 2 * MARGIN), offset);
        let [sprite, other, shifted] =
            [&image, &other, &shifted].map(|image| add_image(&mut atlas, image));
        shift.set("amount", amount.map(|shift| shift as f32));
        lookup.set_image("amount", other);
        let places = [(); 3].map(|()| {
            Place::centered([(); 2].map(|()| rng.i8(-4..100).into()))
                .scale_xy([(); 2].map(|()| rng.choice([-2.0, 1.0, 3.0]).unwrap()))
                .rotation(f32::from(rng.u8(..4)) * std::f32::consts::FRAC_PI_2)
                .flip(to_flip([(); 3].map(|()| rng.bool())))
                .tint(Color::rgba(255, rng.u8(..), 255, rng.u8(128..)))
        });
        let clip = [rng.u8(..20).into(), 5.0, 70.0, rng.u8(50..90).into()];
        for fixture in &mut fixtures {
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.with_clip(clip, |frame| {
                    frame.with_material(&shift, |frame| frame.sprite(sprite, places[0]))
                });
                frame.sprite(sprite, places[1]);
                frame.with_material(&lookup, |frame| frame.sprite(sprite, places[2]));
            });
            let expected = fixture.paint(&mut atlas, |frame| {
                frame.with_clip(clip, |frame| frame.sprite(shifted, places[0]));
                frame.sprite(sprite, places[1]);
                frame.sprite(other, places[2]);
            });
            actual.assert_same(&expected, &format!("seed {seed}"));
        }
    }
}

#[test]
fn each_draw_keeps_the_values_that_it_was_recorded_with() {
    let source = "uniform float red; uniform vec3 rest;
        vec4 material(Surface s) { return vec4(red, rest.y, rest.z + s.params.w, 1.0); }";
    let mut material = Material::new(source).unwrap();
    let mut atlas = Atlas::default();
    let dot = add_solid(&mut atlas, [1, 1], Color::WHITE);
    let group = Group::new(&mut atlas, [(dot, [2.0, 0.0])]).unwrap();
    for mut fixture in RenderFixture::each([4, 1]) {
        let actual = fixture.paint(&mut atlas, |frame| {
            frame.sorted(|order| {
                material.set("red", 1.0).set("rest", [0.0; 3]);
                order.layer(1).with_material(&material, |frame| frame.sprite(dot, [0.0, 0.0]));
                material.set("red", 0.0).set("rest", [0.0, 1.0, 0.0]);
                order.layer(0).with_material(&material, |frame| {
                    frame.fill([0.0, 0.0, 2.0, 1.0], RED.faded(0.0))
                });
                order.layer(0).with_material(&material, |frame| frame.sprite(dot, [1.0, 0.0]));
            });
            frame.with_material(material.set("rest", [0.0; 3]), |frame| {
                frame.with_params([0.0, 0.0, 0.0, 1.0], |frame| frame.group(&group));
            });
            frame.sprite(dot, [3.0, 0.0]);
        });
        assert_eq!(actual.pixels, [RED, GREEN, BLUE, Color::WHITE].map(<[u8; 4]>::from));
    }
}

#[test]
fn repeated_uses_share_a_scope_only_while_values_and_coordinates_are_equal() {
    let source = "uniform vec3 color; vec4 material(Surface s) { return vec4(color, 1.0); }";
    let mut red = Material::new(source).unwrap();
    let mut green = red.clone();
    red.set("color", [1.0, 0.0, 0.0]);
    green.set("color", [0.0, 1.0, 0.0]);
    let mut atlas = Atlas::default();
    let dot = add_solid(&mut atlas, [1, 1], Color::WHITE);
    let draw = |frame: &mut Frame<'_>, material: &Material, x: f32| {
        frame.with_material(material, |frame| frame.sprite(dot, [x, 0.0]));
    };
    for mut fixture in RenderFixture::each([6, 1]) {
        let actual = fixture.paint(&mut atlas, |frame| {
            // The scope of a culled use is discarded, and the next scope takes its index.
            draw(frame, &red, 1000.0);
            draw(frame, &green, 0.0);
            draw(frame, &red, 1.0);
            draw(frame, &green, 2.0);
            frame.with_transform(Transform::at([2.0, 0.0]), |frame| draw(frame, &red, 1.0));
            frame.with_material(&red, |frame| {
                draw(frame, &green, 4.0);
                frame.sprite(dot, [5.0, 0.0]);
            });
        });
        assert_eq!(actual.pixels, [GREEN, RED, GREEN, RED, GREEN, RED].map(<[u8; 4]>::from));
    }
}

#[test]
fn an_outline_surrounds_the_sprite_and_is_drawn_when_only_it_is_in_view() {
    let mut atlas = Atlas::default();
    let dot = add_solid(&mut atlas, [1, 1], GREEN);
    for mut fixture in RenderFixture::each([16, 9]) {
        for width in [0, 1, 3] {
            let centers = [[9, 4], [-3, 4]];
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.with_material(&Material::outline(RED, width as f32), |frame| {
                    frame.sprites(dot, centers.map(|center| center.map(|value| value as f32)));
                });
            });
            let to_distance = |[x, y]: [u32; 2]| {
                let distances = centers.map(|center| {
                    f64::from(x as i32 - center[0]).hypot(f64::from(y as i32 - center[1]))
                });
                distances[0].min(distances[1])
            };
            let expected = TestImage::from_fn(actual.size, |pixel| match to_distance(pixel) {
                0.0 => GREEN.into(),
                distance => {
                    [(255.0 * (4.0 * (f64::from(width) - distance) + 1.0)).round() as u8, 0, 0, 255]
                }
            });
            actual.assert_close(&expected, 1, &format!("width {width}"));
        }
    }
}

#[test]
fn a_dissolve_removes_texels_in_the_order_of_the_noise() {
    let mut atlas = Atlas::default();
    let ramp = TestImage::from_fn([256, 1], |[x, _]| [x as u8, 0, 0, 255]);
    let (noise, sprite) = (add_image(&mut atlas, &ramp), add_solid(&mut atlas, [512, 2], GREEN));
    let mut dissolve = Material::dissolve(noise, RED);
    dissolve.set("edge_width", 0.25);
    for mut fixture in RenderFixture::each([512, 2]) {
        for (progress, expected) in
            [(0.0, [0, 0, 1024]), (0.4, [256, 256, 512]), (1.0, [1024, 0, 0])]
        {
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.with_material(dissolve.set("progress", progress), |frame| {
                    frame.sprite(sprite, [0.0; 2])
                });
            });
            assert_eq!([Color::BLACK, RED, GREEN].map(|color| actual.count(color)), expected);
        }
    }
}

#[test]
fn a_palette_swap_replaces_only_the_palettes_colours() {
    let to_image = |size, colors: &[Color]| TestImage {
        size,
        pixels: colors.iter().map(|&color| color.into()).collect(),
    };
    let (brown, near_brown) = (Color::rgb(130, 71, 20), Color::rgb(130, 72, 20));
    let mut atlas = Atlas::default();
    let palette = to_image([2, 3], &[RED, brown, GREEN, BLUE, BLUE, Color::WHITE]);
    let image = to_image([4, 1], &[brown, RED, near_brown, Color { a: 100, ..brown }]);
    let [palette, sprite] = [palette, image].map(|image| add_image(&mut atlas, &image));
    for mut fixture in RenderFixture::each([4, 2]) {
        let actual = fixture.paint(&mut atlas, |frame| {
            for row in [1, 2] {
                let swap = Material::palette_swap(palette, row);
                frame.with_material(&swap, |frame| frame.sprite(sprite, [0.0, row as f32 - 1.0]));
            }
        });
        let expected = [
            BLUE,
            GREEN,
            near_brown,
            Color::rgb(0, 0, 100),
            Color::WHITE,
            BLUE,
            near_brown,
            Color::rgb(100, 100, 100),
        ];
        actual.assert_same(&to_image([4, 2], &expected), "both rows");
    }
}

#[test]
fn a_frames_effect_applies_after_its_materials() {
    let mut swap =
        Effect::new("uniform float gain; vec4 effect(Fragment f) { return gain * f.color.gbra; }");
    swap.set("gain", 1.0);
    let red = Material::new("vec4 material(Surface s) { return vec4(1, 0, 0, 1); }").unwrap();
    for mut fixture in RenderFixture::each([1, 1]) {
        let actual = fixture.paint(&mut Atlas::default(), |frame| {
            frame.set_effect(&swap);
            frame.with_material(&red, |frame| frame.fill_view(Color::WHITE));
        });
        assert_eq!(actual.count(BLUE), 1);
    }
}

#[test]
fn invalid_values_are_one_rejection_and_draw_nothing() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let stale = add_solid(&mut atlas, [1, 1], RED);
    atlas.remove(stale).unwrap();
    let create = || Material::dissolve(Sprite::NONE, RED);
    let to_uniform_error = |name: &str, glsl_type| Error::Uniform { name: name.into(), glsl_type };
    for (material, expected) in [
        (create().set("progres", 1.0), to_uniform_error("progres", "float")),
        (create().set("progress", [1.0; 2]), to_uniform_error("progress", "vec2")),
        (create().set_image("progress", stale), to_uniform_error("progress", "Image")),
        (create().set_image("noise", stale), Error::UnknownSprite),
        (create().set("progress", f32::NAN), Error::NotFinite { parameter: "material's uniform" }),
        (create().set_margin(f32::INFINITY), Error::NotFinite { parameter: "margin" }),
    ] {
        let mut frame = batch.begin(&mut atlas, onedraw::View::new([4, 4]));
        frame.with_material(material, |frame| frame.fill([0.0, 0.0, 4.0, 4.0], RED));
        assert_eq!((frame.first_rejection(), frame.len()), (Some(&expected), 0));
    }
}

#[test]
fn unsupported_source_is_an_error_that_names_the_cause() {
    let body = "vec4 material(Surface s) { return s.color; }";
    let many: String = (0..33).map(|index| format!("uniform float u{index};")).collect();
    for (source, cause) in [
        ("vec4 effect(Fragment f) { return f.color; }".to_owned(), "does not define"),
        (format!("uniform sampler2D mine; {body}"), "`mine`"),
        (format!("uniform float a, mine[4]; {body}"), "`mine`"),
        (format!("{many} {body}"), "33 uniforms"),
    ] {
        let message = Material::new(&source).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[expect(unsafe_code, reason = "check_material needs a current context")]
fn a_compile_error_names_the_users_line_and_spares_other_materials() {
    let source = "float wobble(float x) { return x; }\nvec4 material(Surface s) {\n  return vec4(wobble(s));\n}";
    let (broken, outline) = (Material::new(source).unwrap(), Material::outline(RED, 1.0));
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let fill = |frame: &mut Frame<'_>| frame.fill_view(GREEN);
    for mut fixture in RenderFixture::each([2, 2]) {
        fixture.gl();
        // SAFETY: `gl` made the context current.
        let error = unsafe { fixture.renderer.check_material(&broken) }.unwrap_err().to_string();
        assert!(error.contains(":3(") || error.contains("(3)") || error.contains(":3:"), "{error}");
        assert!(!error.contains("od_"), "{error}");

        let mut frame = batch.begin(&mut atlas, fixture.view());
        frame.with_material(&broken, fill);
        frame.with_material(&outline, fill);
        assert!(matches!(fixture.try_draw(&frame, None), Err(Error::Shader { .. })));
        let actual = fixture.paint(&mut atlas, |frame| frame.with_material(&outline, fill));
        assert_eq!(actual.count(GREEN), 4);
    }
}

#[test]
#[expect(unsafe_code, reason = "prepare_shaders needs a current context")]
fn prepared_materials_never_compile_again() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([4, 4], 1));
    let record = |frame: &mut Frame<'_>, mask: u32| {
        let materials =
            [Material::outline(RED, 1.0), Material::dissolve(sprite, RED), Material::crt()];
        for index in (0..3).filter(|index| mask >> index & 1 == 1) {
            let place = [1.0 + 6.0 * index as f32, 1.0];
            frame.with_material(&materials[index], |frame| frame.sprite(sprite, place));
        }
        if mask & 8 != 0 {
            frame.with_clip([0.0, 0.0, 9.0, 9.0], |frame| {
                frame.sprite(sprite, Place::at([7.0; 2]).flash(RED))
            });
        }
    };
    for (mut prepared, mut unprepared) in
        RenderFixture::each([20, 12]).zip(RenderFixture::each([20, 12]))
    {
        let mut batch = Batch::default();
        let mut frame = batch.begin(&mut atlas, prepared.view());
        record(&mut frame, 7);
        prepared.gl();
        // SAFETY: `gl` made the context current.
        unsafe { prepared.renderer.prepare_shaders(&frame) }.unwrap();
        for mask in [1, 6, 7, 10, 15] {
            let expected = unprepared.paint(&mut atlas, |frame| record(frame, mask));
            spy::LINK_COUNT.take();
            let actual = prepared.paint(&mut atlas, |frame| record(frame, mask));
            assert_eq!(spy::LINK_COUNT.take(), 0, "mask {mask:#b}");
            actual.assert_same(&expected, &format!("mask {mask:#b}"));
        }
    }
}
