//! Views and transforms, and the reference rasteriser under them.

use fastrand::Rng;
use onedraw::{Frame, Transform, View};

use super::SIZE;
use super::region::{Point, Region, rotate, subtract};
use crate::art::get_pixel_centre;
use crate::support::TestImage;

/// Samples form a Fibonacci lattice, which resolves an edge of any slope.
const SAMPLE_COUNT: u32 = 144;
const LATTICE_STEP: u32 = 89;

/// White on black.
pub struct Coverage {
    pub exact: TestImage,
    /// The fill rule applied to each pixel's mean winding number, as the manual describes. It differs
    /// from `exact` only where edges of overlapping parts share a pixel.
    pub accumulated: TestImage,
}

impl Coverage {
    /// The levels that the pixel at `position` may have.
    pub fn get_range(&self, position: [u32; 2]) -> [u8; 2] {
        let [a, b] = [&self.exact, &self.accumulated].map(|image| image[position][0]);
        [a.min(b), a.max(b)]
    }
}

/// Maps a figure's coordinates, whose origin is about in the middle of the window, to pixels.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    origin: Point,
    rotation: f32,
    scale: [f32; 2],
    /// How much a projected view's w grows with each unit of y, or `None` for a plain view.
    perspective: Option<f64>,
}

impl Space {
    pub const CENTERED: Self = Self {
        origin: [SIZE[0] as f64 / 2.0, SIZE[1] as f64 / 2.0],
        rotation: 0.0,
        scale: [1.0; 2],
        perspective: None,
    };

    /// A third each are plain, stretched and in perspective.
    pub fn generate(rng: &mut Rng) -> Self {
        let kind = rng.u8(..3);
        let space = Self::CENTERED.with_perspective((kind == 2).then_some(0.012));
        if kind == 0 {
            return space;
        }
        space.with_random_transform(rng)
    }

    pub fn with_perspective(self, perspective: Option<f64>) -> Self {
        Self { perspective, ..self }
    }

    pub fn with_random_transform(self, rng: &mut Rng) -> Self {
        Self {
            origin: Self::CENTERED.origin.map(|value| value + rng.f64() * 16.0 - 8.0),
            rotation: if rng.bool() { rng.f32() * 7.0 } else { 0.0 },
            scale: [(); 2].map(|()| (0.8 + rng.f32() * 0.7) * if rng.bool() { 1.0 } else { -1.0 }),
            ..self
        }
    }

    /// Under a perspective, the window's centre shows the same canvas point as in a plain view.
    pub fn create_view(&self) -> View {
        let Some(slope) = self.perspective else { return View::new(SIZE) };
        let [x, y] = Self::CENTERED.origin;
        let columns = [
            [1.0 / x, 0.0, 0.0, 0.0],
            [0.0, -1.0 / y, 0.0, slope],
            [0.0; 4],
            [-1.0, 1.0, 0.0, 1.0 - slope * y],
        ];
        View::projected(SIZE, std::array::from_fn(|index| columns[index / 4][index % 4] as f32))
    }

    pub fn apply(&self, frame: &mut Frame<'_>, draw: impl FnOnce(&mut Frame<'_>)) {
        let transform = Transform::from_columns([[1.0, 0.0], [0.0, 1.0], self.origin]);
        frame.with_transform(transform.rotate(self.rotation).scale(self.scale), draw);
    }

    /// The fraction of each pixel that `region` covers.
    pub fn rasterize(&self, region: &Region) -> Coverage {
        let sample = self.create_sampler(region);
        let pairs = TestImage::from_fn(SIZE, |position| {
            let [x, y] = position.map(f64::from);
            let to_fraction =
                |index| (f64::from(index % SAMPLE_COUNT) + 0.5) / f64::from(SAMPLE_COUNT);
            let sample_lattice =
                |index| sample([x + to_fraction(index), y + to_fraction(index * LATTICE_STEP)]);
            // A pixel is uniform if its corners and a seventh of the lattice are.
            let first = sample([x, y]);
            let corners = [[x + 1.0, y], [x, y + 1.0], [x + 1.0, y + 1.0]].map(&sample);
            let mut coarse =
                corners.into_iter().chain((0..SAMPLE_COUNT).step_by(7).map(sample_lattice));
            let windings: Vec<_> = match coarse.all(|winding| winding == first) {
                true => vec![first],
                false => (0..SAMPLE_COUNT).map(sample_lattice).collect(),
            };
            let count = windings.len() as f64;
            let exact =
                windings.iter().map(|&winding| region.to_opacity(winding)).sum::<f64>() / count;
            let accumulated = region.to_opacity(windings.iter().sum::<f64>() / count);
            [exact, accumulated, 0.0, 0.0].map(|coverage| (coverage * 255.0).round() as u8)
        });
        let [exact, accumulated] = [0, 1]
            .map(|channel| TestImage::from_fn(SIZE, |position| to_grey(pairs[position][channel])));
        Coverage { exact, accumulated }
    }

    /// The pixels whose centres are in `region`, which is what a hard edge covers.
    pub fn rasterize_centers(&self, region: &Region) -> TestImage {
        let sample = self.create_sampler(region);
        TestImage::from_fn(SIZE, |position| {
            to_grey((255.0 * region.to_opacity(sample(get_pixel_centre(position)))) as u8)
        })
    }

    /// Whether each pixel's centre is in `region`, or `None` if it is too close to an edge to tell.
    pub fn sample_center(&self, region: &Region, pixel: [u32; 2]) -> Option<bool> {
        let (sample, [x, y]) = (self.create_sampler(region), get_pixel_centre(pixel));
        let first = sample([x, y]);
        let offsets = [-0.07, 0.0, 0.07];
        (offsets.iter().all(|dx| offsets.iter().all(|dy| sample([x + dx, y + dy]) == first)))
            .then_some(region.to_opacity(first) > 0.5)
    }

    fn create_sampler(&self, region: &Region) -> impl Fn(Point) -> f64 {
        let inverse_rotation = (-f64::from(self.rotation)).sin_cos();
        move |pixel| {
            let center = Self::CENTERED.origin;
            let [x, y] = subtract(pixel, center);
            let inverse_w = 1.0 - self.perspective.unwrap_or(0.0) * y;
            let canvas = [center[0] + x / inverse_w, center[1] + y / inverse_w];
            let [x, y] = rotate(subtract(canvas, self.origin), inverse_rotation);
            let local = [x / f64::from(self.scale[0]), y / f64::from(self.scale[1])];
            if inverse_w > 0.0 { region.sample_winding(local) } else { 0.0 }
        }
    }
}

pub fn to_grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}
