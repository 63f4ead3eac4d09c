//! `Filter::Mipmap`, against a reference that computes each level's texels directly from the image.

use fastrand::Rng;
use onedraw::{Atlas, Color, Error, Filter, Frame, Group, Material, Place, Region, Sprite};

use crate::art::{
    BLUE, GREEN, MAGENTA, add_solid, create_atlas, generate_noise, get_pixel_centre, random_between,
};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [64, 64];

/// A premultiplied colour, with channels from 0 to 255.
pub type Sample = [f64; 4];

fn mix(from: Sample, to: Sample, fraction: f64) -> Sample {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * fraction)
}

/// Interpolates between the four texels whose centres surround `position`.
pub fn sample_bilinear(position: [f64; 2], get_texel: impl Fn([i64; 2]) -> Sample) -> Sample {
    let [x, y] = position.map(|value| (value - 0.5).floor());
    let [top, bottom] = [0, 1].map(|row| {
        let [left, right] = [0, 1].map(|column| get_texel([x as i64 + column, y as i64 + row]));
        mix(left, right, position[0] - 0.5 - x)
    });
    mix(top, bottom, position[1] - 0.5 - y)
}

/// Samples levels by `sample_level`, for a pixel that is `texels_per_pixel` long.
pub fn sample_trilinear(texels_per_pixel: f64, sample_level: impl Fn(u32) -> Sample) -> Sample {
    let level = texels_per_pixel.log2().max(0.0);
    mix(sample_level(level as u32), sample_level(level as u32 + 1), level.fract())
}

pub fn premultiply(pixel: [u8; 4]) -> Sample {
    let [r, g, b, a] = pixel.map(f64::from);
    [r * a / 255.0, g * a / 255.0, b * a / 255.0, a]
}

/// The mean of the pixels of `image` in a square.
fn average_square(image: &TestImage, corner: [u32; 2], side: u32) -> Sample {
    let [columns, rows] =
        [0, 1].map(|axis| corner[axis]..image.size[axis].min(corner[axis] + side));
    let pixels = rows.flat_map(|y| columns.clone().map(move |x| premultiply(image[[x, y]])));
    pixels.zip(1..).fold([0.0; 4], |mean, (pixel, count)| mix(mean, pixel, 1.0 / f64::from(count)))
}

/// Samples `part` of `image` at `position` in the image, from the texels that lie within `part`.
fn sample_part(
    image: &TestImage,
    part: Region,
    position: [f64; 2],
    texels_per_pixel: f64,
) -> Sample {
    let spans = [(part.x, part.x + part.width), (part.y, part.y + part.height)];
    let find_texels = |axis: usize, level: u32| {
        let (side, (start, end)) = (1 << level, spans[axis]);
        let is_inside =
            |index: &u32| index * side >= start && image.size[axis].min((index + 1) * side) <= end;
        let mut inside = (0..image.size[axis].div_ceil(side)).filter(is_inside);
        inside
            .next()
            .map(|first| (i64::from(first), i64::from(inside.next_back().unwrap_or(first))))
    };
    sample_trilinear(texels_per_pixel, |level| {
        let mut levels = (0..=level)
            .rev()
            .map(|level| Some((level, [find_texels(0, level)?, find_texels(1, level)?])));
        let (level, limits) = levels.find_map(|found| found).unwrap();
        let side = 1_u32 << level;
        sample_bilinear(position.map(|value| value / f64::from(side)), |texel| {
            let corner =
                [0, 1].map(|axis| texel[axis].clamp(limits[axis].0, limits[axis].1) as u32 * side);
            average_square(image, corner, side)
        })
    })
}

/// Translucent blocks of several sizes, so that every level has contrast.
fn generate_blocks(size: [u32; 2], rng: &mut Rng) -> TestImage {
    let seed = rng.u64(..);
    TestImage::from_fn(size, |[x, y]| {
        [1, 5, 23, 3]
            .map(|side| Rng::with_seed(seed ^ u64::from(x / side * 1000 + y / side)).u8(..))
    })
}

fn add_mipmapped(atlas: &mut Atlas, image: &TestImage) -> Sprite {
    atlas.add(image.as_pixels().filter(Filter::Mipmap)).unwrap()
}

#[test]
fn whole_split_padded_and_partial_sprites_match_the_reference() {
    for mut fixture in RenderFixture::each(SIZE) {
        let (mut rng, mut compared_count) = (Rng::with_seed(1), 0);
        for round in 0..72 {
            let mut atlas = create_atlas([[32, 512][round % 2]; 2], 256);
            let size = [rng.u32(1..200), rng.u32(1..200)];
            let image = generate_blocks(size, &mut rng);
            add_solid(&mut atlas, [9; 2], MAGENTA);
            let sprite = add_mipmapped(&mut atlas, &generate_noise(size, 0));
            let margins = [(); 4].map(|()| if round % 3 == 0 { rng.u32(..9) } else { 0 });
            let sprite = atlas.pad(sprite, margins).unwrap();
            let padded = TestImage::from_fn(sprite.size().map(|side| side as u32), |[x, y]| {
                let position = [x.wrapping_sub(margins[0]), y.wrapping_sub(margins[1])];
                if position[0] < size[0] && position[1] < size[1] {
                    image[position]
                } else {
                    [255; 4]
                }
            });
            atlas.replace(sprite, padded.as_pixels()).unwrap();

            let is_part = round % 8 >= 4;
            let [(x, width), (y, height)] = size.map(|side| {
                let start = rng.u32(..=side / 2);
                if is_part {
                    (start, side.min(rng.u32(start + 1..side * 3 / 2 + 1)) - start)
                } else {
                    (0, side)
                }
            });
            let part = Region::new(x, y, width, height);
            // Snapping changes the scale of a quad that is thinner than a pixel.
            let scale =
                random_between(&mut rng, -5.0, 0.5).exp2().max(1.0 / width.min(height) as f32);
            let scale = [scale, scale * if round % 5 == 0 { 1.7 } else { 1.0 }];
            let rotation = if round % 7 < 3 { rng.f32() * 6.0 } else { 0.0 };
            let center = [(); 2].map(|()| 32.0 + rng.f32());
            let place = Place::centered(center).scale_xy(scale).rotation(rotation);
            let drawn = match is_part {
                true => Region::new(x + margins[0], y + margins[1], width, height),
                false => Region::whole(padded.size),
            };
            let group = Group::new(&mut atlas, [(sprite, place)]).unwrap();
            let view = if round % 11 == 0 { fixture.view().sharp() } else { fixture.view() };
            let actual =
                fixture.render(&mut atlas, view, Color::TRANSPARENT, |frame| match round % 8 {
                    0..2 => frame.sprite(sprite, place),
                    2..4 => frame.group(&group),
                    _ => frame.sprite_part(sprite, drawn, place),
                });

            let (scale, (sine, cosine)) = (scale.map(f64::from), f64::from(rotation).sin_cos());
            let to_image = |pixel: [u32; 2]| {
                let [x, y] =
                    [0, 1].map(|axis| get_pixel_centre(pixel)[axis] - f64::from(center[axis]));
                let offset =
                    [(x * cosine + y * sine) / scale[0], (y * cosine - x * sine) / scale[1]];
                let middle = [2 * drawn.x + drawn.width, 2 * drawn.y + drawn.height];
                [0, 1].map(|axis| {
                    offset[axis] + f64::from(middle[axis]) / 2.0 - f64::from(margins[axis])
                })
            };
            // In pixels, and positive inside.
            let find_edge_distance = |pixel: [u32; 2]| {
                let [u, v] = to_image(pixel);
                let [left, top, right, bottom] = [x, y, x + width, y + height].map(f64::from);
                ((u - left).min(right - u) * scale[0]).min((v - top).min(bottom - v) * scale[1])
            };
            let texels_per_pixel = f64::max(
                (cosine / scale[0]).hypot(sine / scale[1]),
                (sine / scale[0]).hypot(cosine / scale[1]),
            );
            let expected =
                TestImage::from_fn(SIZE, |pixel| match find_edge_distance(pixel) > 0.0 {
                    true => sample_part(&image, part, to_image(pixel), texels_per_pixel)
                        .map(|value| value.round() as u8),
                    false => [0; 4],
                });
            compared_count += expected.pixels.len() - expected.count([0; 4]);
            // Corners snap by up to 1/128 pixel, which moves a steep gradient by two steps.
            let tolerance = |pixel| if find_edge_distance(pixel).abs() < 0.03 { 255 } else { 5 };
            actual.assert_within(&expected, tolerance, &format!("round {round}"));
        }
        assert!(compared_count > 30_000, "{compared_count}");
    }
}

#[test]
fn no_level_shows_a_texel_outside_the_sprite_or_the_part() {
    let mut rng = Rng::with_seed(2);
    for (mut fixture, page_side) in RenderFixture::each(SIZE).zip([64, 1024]) {
        for _ in 0..20 {
            let part =
                Region::new(rng.u32(1..70), rng.u32(1..70), rng.u32(1..120), rng.u32(1..120));
            let sheet = TestImage::from_fn([190, 190], |[x, y]| {
                let is_inside =
                    x.wrapping_sub(part.x) < part.width && y.wrapping_sub(part.y) < part.height;
                if is_inside { GREEN } else { MAGENTA }.into()
            });
            let mut atlas = create_atlas([page_side; 2], 256);
            let whole = add_mipmapped(&mut atlas, &sheet);
            let cropped =
                atlas.add(sheet.as_pixels().crop(part).unwrap().filter(Filter::Mipmap)).unwrap();
            let actual = fixture.paint(&mut atlas, |frame| {
                for index in 0..60 {
                    let place = Place::centered([(); 2].map(|()| rng.f32() * 64.0))
                        .size([(); 2].map(|()| random_between(&mut rng, -1.0, 4.0).exp2()))
                        .rotation(rng.f32() * (index % 3) as f32);
                    match index % 2 {
                        0 => frame.sprite(cropped, place),
                        _ => frame.sprite_part(whole, part, place),
                    }
                }
            });
            assert!(actual.count(GREEN) > 100);
            assert_eq!(actual.count(GREEN) + actual.count(Color::BLACK), actual.pixels.len());
        }
    }
}

#[test]
fn other_filters_draw_the_same_beside_a_mipmap() {
    let mut atlas = create_atlas([32; 2], 64);
    let mipmapped = add_solid_mipmap(&mut atlas);
    let sprites =
        [(20, Filter::Nearest), (20, Filter::Linear), (70, Filter::Nearest), (70, Filter::Linear)]
            .map(|(side, filter)| {
                atlas.add(generate_noise([side; 2], 3).as_pixels().filter(filter)).unwrap()
            });
    let record = |frame: &mut Frame<'_>| {
        for (sprite, y) in sprites.into_iter().zip([0.3, 12.0, 22.5, 40.0]) {
            frame.sprite(sprite, Place::at([3.2, y]).scale(0.37));
        }
    };
    for mut fixture in RenderFixture::each(SIZE) {
        let expected = fixture.paint(&mut atlas, record);
        let actual = fixture.paint(&mut atlas, |frame| {
            record(frame);
            frame.sprite(mipmapped, Place::at([0.0; 2]).tint(Color::TRANSPARENT));
        });
        actual.assert_same(&expected, "beside a mipmap");
    }
}

#[test]
fn a_material_samples_its_sprite_at_the_same_level() {
    let source = "vec4 material(Surface surface) { return sample_sprite(surface.texel_position); }";
    let (material, mut atlas) = (Material::new(source).unwrap(), create_atlas([64; 2], 64));
    let sprite = add_mipmapped(&mut atlas, &generate_noise([150, 110], 4));
    let record = |frame: &mut Frame<'_>| frame.sprite(sprite, Place::at([3.2, 5.7]).scale(0.19));
    for mut fixture in RenderFixture::each(SIZE) {
        let expected = fixture.paint(&mut atlas, record);
        let actual = fixture.paint(&mut atlas, |frame| frame.with_material(&material, record));
        actual.assert_close(&expected, 1, "under a material");
    }
}

fn add_solid_mipmap(atlas: &mut Atlas) -> Sprite {
    add_mipmapped(atlas, &TestImage::filled([16; 2], BLUE))
}

#[test]
fn levels_are_added_and_freed_with_their_sprite() {
    let mut atlas = create_atlas([64; 2], 2);
    let sum_area = |atlas: &Atlas| atlas.pages().map(|page| page.fill() * 4096.0).sum::<f32>();
    let sprite = add_solid_mipmap(&mut atlas);
    assert_eq!(sum_area(&atlas), 1.0 + 256.0 + 64.0 + 16.0 + 4.0 + 1.0);
    atlas.remove(sprite).unwrap();
    assert_eq!(sum_area(&atlas), 1.0);

    // Level 0 fits, and level 1 does not.
    add_solid(&mut atlas, [63; 2], BLUE);
    let (area, page) = (sum_area(&atlas), TestImage::filled([64; 2], BLUE));
    let result = atlas.add(page.as_pixels().filter(Filter::Mipmap));
    assert_eq!(result, Err(Error::AtlasFull { size: [64; 2], max_pages: 2 }));
    assert_eq!(sum_area(&atlas), area);

    let strip = TestImage::filled([65_536, 1], BLUE);
    let result = Atlas::default().add(strip.as_pixels().filter(Filter::Mipmap));
    assert_eq!(result, Err(Error::BadSize { size: strip.size, limit: 65_535 }));
}
