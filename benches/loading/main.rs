//! Load time and peak memory of each loader: `cargo bench --bench loading`.
//!
//! Each file is generated, and loaded from memory into a new atlas. The first size is typical, and
//! the second is ten times that. Peak memory is the row `max alloc`.

#[path = "../../tests/formats/aseprite/writer.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod aseprite;
mod generate;

use divan::{AllocProfiler, Bencher};
use onedraw::formats::map::{LoadedMap, LoadedWorld, World};
use onedraw::formats::{Asset, Image, Result, Sheet, Source};
use onedraw::{Atlas, BitmapFont};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// Benchmarks `load` on `file`, which has `count` items and references an image of `side` x `side`
/// pixels.
fn bench_load<T>(
    bencher: Bencher,
    (file, count): (impl Into<Vec<u8>>, u32),
    side: u32,
    load: impl Fn(&mut Atlas, Asset) -> Result<T>,
) {
    let files = [("file", file.into()), (generate::IMAGE, generate::png(side))];
    let source = Source::embedded(files.map(|(name, bytes)| (name, &*bytes.leak())));
    let bencher = bencher.counter(count).with_inputs(Atlas::default);
    bencher.bench_local_refs(|atlas| load(atlas, source.asset("file")).unwrap());
}

#[divan::bench_group(max_time = 1)]
mod images {
    use super::*;

    const SIDES: [u32; 2] = [1024, 3238];

    fn bench_image(bencher: Bencher, bytes: Vec<u8>, side: u32) {
        bench_load(bencher, (bytes, side * side), 1, |atlas, file| {
            atlas.add(Image::open(&file)?.pixels()).map_err(|cause| file.error(cause))
        });
    }

    #[divan::bench(args = SIDES)]
    fn png(bencher: Bencher, side: u32) {
        bench_image(bencher, generate::png(side), side);
    }

    /// Without the copy to the atlas.
    #[divan::bench(args = SIDES)]
    fn png_decode_only(bencher: Bencher, side: u32) {
        bench_load(bencher, (generate::png(side), side * side), 1, |_, file| Image::open(file));
    }

    #[divan::bench(args = SIDES)]
    fn bmp(bencher: Bencher, side: u32) {
        bench_image(bencher, generate::encode_image(side, image::ImageFormat::Bmp), side);
    }

    #[divan::bench(args = SIDES)]
    fn qoi(bencher: Bencher, side: u32) {
        bench_image(bencher, generate::encode_image(side, image::ImageFormat::Qoi), side);
    }

    #[divan::bench(args = SIDES)]
    fn webp(bencher: Bencher, side: u32) {
        bench_image(bencher, generate::encode_image(side, image::ImageFormat::WebP), side);
    }
}

#[divan::bench_group(max_time = 1)]
mod maps {
    use super::*;

    const SIDES: [u32; 3] = [256, 810, 4096];

    fn map(bencher: Bencher, text: String, side: u32) {
        bench_load(bencher, (text, side * side), 128, LoadedMap::load);
    }

    #[divan::bench(args = SIDES)]
    fn xml_csv(bencher: Bencher, side: u32) {
        map(bencher, generate::tmx(side, "", &generate::csv_layer(side)), side);
    }

    #[divan::bench(args = SIDES)]
    fn xml_zlib(bencher: Bencher, side: u32) {
        map(bencher, generate::tmx(side, "", &generate::zlib_layer(side)), side);
    }

    #[divan::bench(args = SIDES)]
    fn json(bencher: Bencher, side: u32) {
        map(bencher, generate::tmj(side), side);
    }

    #[divan::bench(args = SIDES)]
    fn infinite(bencher: Bencher, side: u32) {
        map(bencher, generate::tmx(side, r#"infinite="1""#, &generate::chunked_layer(side)), side);
    }

    #[divan::bench(args = [100, 316])]
    fn tile_objects(bencher: Bencher, side: u32) {
        map(bencher, generate::tmx(side, "", &generate::objects(side)), side);
    }

    #[divan::bench(args = [100, 316])]
    fn ldtk(bencher: Bencher, side: u32) {
        map(bencher, generate::ldtk(side), side);
    }

    /// `side` is the number of maps per row. None of them is loaded.
    #[divan::bench(args = [32, 101])]
    fn world(bencher: Bencher, side: u32) {
        bench_load(bencher, (generate::world(side), side * side), 1, |_, file| {
            World::open(file).map(LoadedWorld::new)
        });
    }

    /// `side` is the number of tiles per row.
    #[divan::bench(args = [64, 202])]
    fn a_large_tileset(bencher: Bencher, side: u32) {
        let map = (generate::tmx(1, "", ""), side * side);
        bench_load(bencher, map, side * generate::CELL, LoadedMap::load);
    }
}

#[divan::bench_group(max_time = 1)]
mod sheets {
    use super::*;

    /// `side` is the number of frames per row.
    #[divan::bench(args = [32, 101])]
    fn trimmed_and_rotated(bencher: Bencher, side: u32) {
        bench_load(
            bencher,
            (generate::sheet(side), side * side),
            side * generate::CELL,
            Sheet::load,
        );
    }

    #[divan::bench(args = [32, 101])]
    fn libgdx_atlas(bencher: Bencher, side: u32) {
        bench_load(
            bencher,
            (generate::libgdx_atlas(side), side * side),
            side * generate::CELL,
            Sheet::load,
        );
    }

    #[divan::bench(args = [32, 101])]
    fn starling_atlas(bencher: Bencher, side: u32) {
        bench_load(
            bencher,
            (generate::starling_atlas(side), side * side),
            side * generate::CELL,
            Sheet::load,
        );
    }

    #[divan::bench(args = [50, 500])]
    fn gif_frames(bencher: Bencher, count: u32) {
        bench_load(bencher, (generate::gif(count), count), 1, Sheet::load);
    }

    #[divan::bench(args = [50, 500])]
    fn aseprite_frames(bencher: Bencher, count: u32) {
        bench_load(bencher, (generate::aseprite(count), count), 1, Sheet::load);
    }
}

#[divan::bench_group(max_time = 1)]
mod fonts {
    use super::*;

    /// `side` is the number of glyphs per row.
    #[divan::bench(args = [32, 101])]
    fn bmfont_text(bencher: Bencher, side: u32) {
        bench_load(
            bencher,
            (generate::font(side), side * side),
            side * generate::CELL,
            BitmapFont::load,
        );
    }
}
