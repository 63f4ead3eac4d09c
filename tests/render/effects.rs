//! Effects: user-supplied fragment shader code.

use onedraw::{Atlas, Batch, Color, Effect, Error, Flip, Frame, Place, Result};

use crate::art::{BLUE, GREEN, RED, add_image, add_solid, create_atlas, generate_noise};
use crate::support::{RenderFixture, TestImage};

fn paint_with(
    fixture: &mut RenderFixture,
    atlas: &mut Atlas,
    effect: &Effect,
    record: impl FnOnce(&mut Frame<'_>),
) -> Result<TestImage> {
    let mut batch = Batch::default();
    let mut frame = batch.begin(atlas, fixture.view());
    record(&mut frame);
    fixture.clear(Color::BLACK);
    fixture.try_draw(&frame, Some(effect)).map(|_| fixture.read())
}

fn render_pixel(fixture: &mut RenderFixture, effect: &Effect) -> Result<[u8; 4]> {
    let fill = |frame: &mut Frame<'_>| frame.fill([0.0, 0.0, 1.0, 1.0], RED);
    paint_with(fixture, &mut Atlas::default(), effect, fill).map(|actual| actual[[0, 0]])
}

fn create_effect(expression: &str) -> Effect {
    Effect::new(&format!("vec4 effect(Fragment f) {{ return {expression}; }}"))
}

#[test]
fn an_effect_that_returns_the_colour_changes_nothing() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([8, 8], 1));
    let record = |frame: &mut Frame<'_>| {
        frame.sprite(sprite, Place::at([0.0; 2]).scale(2.0).tint(Color::rgba(250, 99, 200, 140)));
        frame.sprite(sprite, Place::at([3.0; 2]).additive().flash(BLUE.faded(0.4)));
        frame.with_clip([8.0, 8.0, 5.0, 8.0], |frame| {
            frame.circle([11.0; 2], 4.0, GREEN.faded(0.5))
        });
    };
    for mut fixture in RenderFixture::each([16, 16]) {
        let with_effect =
            paint_with(&mut fixture, &mut atlas, &create_effect("f.color"), record).unwrap();
        with_effect.assert_close(&fixture.paint(&mut atlas, record), 1, "unchanged");
    }
}

#[test]
fn fragment_exposes_texel_tint_and_position() {
    let image = TestImage::filled([12, 6], [255, 0, 255, 102]);
    let draw_params = Place::at([2.0, 1.0]).flip(Flip::X).tint(Color::rgba(10, 20, 30, 51));
    type Expected = fn([u8; 2]) -> [u8; 3];
    let fields: [(&str, Expected); 5] = [
        ("f.texel.rga", |_| [255, 0, 102]),
        ("f.tint.rba", |_| [10, 30, 51]),
        ("f.color.rba", |_| [10, 30, 20]),
        ("floor(f.position) / 255.0, 0.0", |[x, y]| [x, y, 0]),
        ("floor(f.texel_position) / 255.0, 0.0", |[x, y]| [11 - x, y - 1, 0]),
    ];
    for mut fixture in RenderFixture::each([12, 6]) {
        for (field, expected) in fields {
            let effect = create_effect(&format!("vec4({field}, 1.0)"));
            let expected = TestImage::from_fn([12, 6], |position| {
                let is_drawn = position[0] >= 2 && position[1] >= 1;
                let [r, g, b] = if is_drawn { expected(position.map(|n| n as u8)) } else { [0; 3] };
                [r, g, b, 255]
            });
            for page_size in [4, 64] {
                let mut atlas = create_atlas([page_size; 2], 64);
                let sprite = add_image(&mut atlas, &image);
                let record =
                    |frame: &mut Frame<'_>| frame.sprite_part(sprite, [2, 1, 10, 5], draw_params);
                let actual = paint_with(&mut fixture, &mut atlas, &effect, record).unwrap();
                actual.assert_same(&expected, &format!("{field} on pages of {page_size}"));
            }
        }
    }
}

#[test]
fn params_apply_only_within_their_scope() {
    let dissolve = Effect::new(
        "vec4 effect(Fragment f) { if (f.texel_position.x < f.params.w) discard; return f.color; }",
    );
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [2, 1], RED);
    for mut fixture in RenderFixture::each([4, 1]) {
        let actual = paint_with(&mut fixture, &mut atlas, &dissolve, |frame| {
            frame.with_params([0.0, 0.0, 0.0, 1.0], |frame| frame.sprite(sprite, [0.0, 0.0]));
            frame.sprite(sprite, [2.0, 0.0]);
        });
        assert_eq!(actual.unwrap().pixels, [Color::BLACK, RED, RED, RED].map(<[u8; 4]>::from));
    }
}

#[test]
fn uniforms_of_every_type_can_be_set_and_updated() {
    let mut effect = Effect::new(
        "uniform vec4 palette[3]; uniform float index; uniform vec2 two; uniform vec3 three;
         uniform mat4 matrix; uniform float unused;
         vec4 effect(Fragment f) {
             return palette[int(index)] + vec4(two.y, three.z, matrix[3][1], 0.0) / 255.0;
         }",
    );
    let matrix: [f32; 16] = std::array::from_fn(|index| index as f32);
    effect.set("two", [1.0, 2.0]).set("three", [3.0, 4.0, 5.0]).set("matrix", matrix);
    effect.set_array("palette", &[RED, GREEN, BLUE, RED]).set("unused", 1.0);
    for mut fixture in RenderFixture::each([1, 1]) {
        assert_eq!(render_pixel(&mut fixture, effect.set("index", 1.0)), Ok([2, 255, 13, 255]));
        assert_eq!(render_pixel(&mut fixture, effect.set("index", 2.0)), Ok([2, 5, 255, 255]));
    }
}

#[test]
fn a_uniform_error_names_the_uniform() {
    let source = "uniform vec2 shift; vec4 effect(Fragment f) { return shift.xyxy; }";
    for mut fixture in RenderFixture::each([1, 1]) {
        for name in ["shift", "shfit"] {
            let error = render_pixel(&mut fixture, Effect::new(source).set(name, 1.0));
            assert_eq!(error, Err(Error::Uniform { name: name.into(), glsl_type: "float" }));
        }
    }
}

#[test]
fn a_sampler_is_rejected_by_name() {
    let source =
        "uniform sampler2D ramp; vec4 effect(Fragment f) { return texture(ramp, vec2(0)); }";
    for mut fixture in RenderFixture::each([1, 1]) {
        let error = render_pixel(&mut fixture, &Effect::new(source)).unwrap_err();
        assert!(error.to_string().ends_with("cannot have a sampler: ramp"), "{error}");
    }
}

#[test]
fn a_compile_error_reports_the_source_line_and_is_recoverable() {
    let invalid = Effect::new("// One\n\nvec4 effect(Fragment f) {\n    return colour;\n}");
    for mut fixture in RenderFixture::each([1, 1]) {
        let Err(Error::Shader { log }) = render_pixel(&mut fixture, &invalid) else {
            panic!("expected Error::Shader")
        };
        // Drivers write `0:4(12)`, `0:4:` or `0(4)`.
        assert!(
            log.contains("colour")
                && ["0:4(", "0:4:", "0(4)"].iter().any(|location| log.contains(location)),
            "{log}"
        );
        assert!(matches!(render_pixel(&mut fixture, &Effect::new("")), Err(Error::Shader { .. })));
        assert_eq!(render_pixel(&mut fixture, &create_effect("f.color")), Ok(RED.into()));
    }
}

#[test]
fn a_new_effect_does_not_reuse_a_dropped_effects_program() {
    for mut fixture in RenderFixture::each([1, 1]) {
        assert_eq!(render_pixel(&mut fixture, &create_effect("f.color.grba")), Ok(GREEN.into()));
        assert_eq!(render_pixel(&mut fixture, &create_effect("f.color.gbra")), Ok(BLUE.into()));
    }
}
