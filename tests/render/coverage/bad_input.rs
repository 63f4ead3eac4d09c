//! Invalid, extreme and oversized shapes, paths and masks.

use onedraw::{
    Atlas, Batch, Color, Error, Frame, LineCap, LineJoin, Mask, Path, Place, Shape, Stroke, View,
};

use crate::art::{GREEN, RED, add_solid, create_rects_image};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [16, 16];

fn create_path(args: &[f32]) -> Path {
    let mut path = Path::new();
    path.move_to([args[0], 2.0])
        .line_to([14.0, args[1]])
        .quadratic_to([args[2], 9.0], [12.0, 14.0]);
    path.cubic_to([9.0, args[3]], [args[4], 9.0], [2.0, 12.0]).close();
    path.rounded_rect([args[5], 4.0, args[6], 5.0], args[7]).ellipse([8.0; 2], [args[8], 2.0]);
    path
}

/// Draws each call with each of its arguments replaced by each of `values`, and then one green pixel.
fn substitute_each_argument(values: &[f32], check: impl Fn(&str, TestImage, usize)) {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [4, 4], RED);
    let to_shape = |args: &[f32]| {
        let shape = Shape::rounded_rect([args[0], args[1], args[2], args[3]], args[4]);
        shape.rotation(args[5]).outline(args[6]).blur(args[7])
    };
    let fill_under = |frame: &mut Frame<'_>, mask: Mask<'_>| {
        frame.with_mask(mask, |frame| frame.fill_view(RED));
        frame.with_mask(mask.inverted(), |frame| frame.fill_view(RED));
    };
    let shape_args = [2.0, 2.0, 12.0, 12.0, 3.0, 0.2, 2.0, 0.0];
    let path_args = [2.0, 3.0, 15.0, 15.0, 4.0, 4.0, 6.0, 1.0, 3.0];
    type Case<'a> = (&'a str, &'a [f32], &'a dyn Fn(&mut Frame<'_>, &[f32]));
    let cases: &[Case<'_>] = &[
        ("rounded rect", &shape_args[..5], &|frame, args| {
            frame.rounded_rect([args[0], args[1], args[2], args[3]], args[4], RED)
        }),
        ("ellipse", &shape_args[..4], &|frame, args| {
            frame.ellipse([args[0], args[1]], [args[2], args[3]], RED)
        }),
        ("capsule", &shape_args[..5], &|frame, args| {
            frame.capsule([args[0], args[1]], [args[2], args[3]], args[4], RED)
        }),
        ("styled shape", &shape_args, &|frame, args| frame.shape(to_shape(args), RED)),
        ("shape mask", &shape_args, &|frame, args| fill_under(frame, to_shape(args).into())),
        ("sprite mask", &shape_args[..3], &|frame, args| {
            fill_under(
                frame,
                Mask::sprite(sprite, Place::at([args[0], 2.0]).scale(args[1]).rotation(args[2])),
            )
        }),
        ("fill", &path_args, &|frame, args| frame.fill_path(&create_path(args), RED)),
        ("path mask", &path_args, &|frame, args| fill_under(frame, (&create_path(args)).into())),
        ("stroke", &path_args, &|frame, args| {
            let stroke = Stroke::new(2.0).cap(LineCap::Round).dash(&[3.0, 1.0]);
            frame.stroke_path(&create_path(args), stroke, RED)
        }),
        ("stroke style", &[2.0, 4.0, 3.0, 1.0], &|frame, args| {
            let stroke = Stroke::new(args[0]).join(LineJoin::Round).miter_limit(args[1]);
            frame.stroke_path(
                &create_path(&path_args),
                stroke.dash(&args[2..3]).dash_offset(args[3]),
                RED,
            )
        }),
        ("arc", &[8.0, 5.0, 0.0, 3.0, 2.0], &|frame, args| {
            frame.arc([args[0], 8.0], args[1], args[2]..args[3], Stroke::new(args[4]), RED)
        }),
        ("sector", &[8.0, 5.0, 0.0, 3.0], &|frame, args| {
            frame.sector([args[0], 8.0], args[1], args[2]..args[3], RED)
        }),
    ];
    for mut fixture in RenderFixture::each(SIZE) {
        for &(name, valid_arguments, call) in cases {
            let actual = fixture.paint(&mut atlas, |frame| call(frame, valid_arguments));
            assert!(actual.count(Color::BLACK) < 256, "{name} draws nothing at all");
            for index in 0..valid_arguments.len() {
                for &value in values {
                    let mut arguments = valid_arguments.to_vec();
                    arguments[index] = value;
                    let actual = fixture.paint(&mut atlas, |frame| {
                        call(frame, &arguments);
                        frame.fill([0.0, 0.0, 1.0, 1.0], GREEN);
                    });
                    check(&format!("{name} with {arguments:?}"), actual, fixture.stats.rejected);
                }
            }
        }
    }
}

#[test]
fn a_non_finite_argument_is_rejected_and_draws_nothing() {
    let expected = create_rects_image(SIZE, GREEN, &[[0, 0, 1, 1]]);
    substitute_each_argument(
        &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY],
        |case, actual, count| {
            actual.assert_same(&expected, case);
            assert!(count > 0, "{case} is not counted as rejected");
        },
    );
}

#[test]
fn an_extreme_argument_does_not_affect_later_draws() {
    substitute_each_argument(&[0.0, -1.0, 1e-40, 1e9, f32::MAX, f32::MIN], |case, actual, _| {
        assert_eq!(actual[[0, 0]], [0, 255, 0, 255], "{case}");
    });
}

#[test]
fn each_refused_path_or_mask_has_a_typed_error() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let removed = add_solid(&mut atlas, [4, 4], RED);
    atlas.remove(removed).unwrap();
    let mut find_rejection = |draw: &dyn Fn(&mut Frame<'_>)| {
        let mut frame = batch.begin(&mut atlas, View::new(SIZE));
        draw(&mut frame);
        assert!(frame.is_empty());
        frame.first_rejection().cloned()
    };
    let mut dash = |pattern: &[f32]| {
        let stroke = Stroke::new(1.0).dash(pattern);
        find_rejection(&|frame| frame.stroke_polyline(&[[0.0; 2], [16.0; 2]], stroke, RED))
    };
    assert_eq!(dash(&[1.0, -1.0]), Some(Error::NegativeDash { index: 1 }));
    assert_eq!(dash(&[1e-9]), Some(Error::PathTooComplex { what: "points", limit: 1 << 20 }));
    let zigzag: Vec<_> =
        (0..40_000).map(|index| [index as f32 * 1e-4, [2.0, 9.0][index % 2]]).collect();
    let rejection = find_rejection(&|frame| frame.polygon(&zigzag, RED));
    assert!(matches!(rejection, Some(Error::PathTooComplex { limit: 32768, .. })));
    let rejection = find_rejection(&|frame| {
        frame.with_mask(Mask::sprite(removed, [0.0; 2]).inverted(), |frame| frame.fill_view(RED));
    });
    assert_eq!(rejection, Some(Error::UnknownSprite));
}

#[test]
fn steady_frames_of_paths_and_masks_allocate_nothing() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let path = create_path(&[2.0, 3.0, 15.0, 15.0, 4.0, 4.0, 6.0, 1.0, 3.0]);
    let [first, second] = [(); 2].map(|()| {
        let allocations = allocation_counter::measure(|| {
            let mut frame = batch.begin(&mut atlas, View::new(SIZE));
            frame.fill_path(&path, RED);
            frame.with_mask(&path, |frame| {
                frame.stroke_path(&path, Stroke::new(2.0).dash(&[2.0]), RED)
            });
        });
        allocations.count_total
    });
    assert!(first > 0 && second == 0, "{first}, then {second}");
}
