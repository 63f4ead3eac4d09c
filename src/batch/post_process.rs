//! Post-processing that takes several passes.

use super::{Color, Frame, Material, Rect};
use crate::{Atlas, Filter, Result, Sprite};

/// A larger blur is cheaper in a smaller [`Blur`].
const MAX_RADIUS: f32 = 64.0;

/// A separable Gaussian blur, in two passes.
///
/// ```
/// # use onedraw::{Atlas, Batch, Blur, Color, Filter, Rect, View};
/// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// let scene = atlas.add_target([640, 480], Filter::Linear)?;
/// let mut blur = Blur::new(&mut atlas, [320, 240])?;
///
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.draw_to(scene, Color::BLACK, |frame| frame.circle([320.0, 240.0], 90.0, Color::WHITE));
/// let blurred = blur.apply(&mut frame, scene, 8.0);
/// frame.sprite(blurred, Rect::new(0.0, 0.0, 640.0, 480.0));
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Debug)]
pub struct Blur {
    /// The results of the horizontal and the vertical pass.
    targets: [Sprite; 2],
    material: Material,
}

impl Blur {
    /// Adds two render targets of `size`. Half the source's size is four times as fast.
    ///
    /// # Errors
    /// Those of [`Atlas::add_target`], with nothing added.
    pub fn new(atlas: &mut Atlas, size: [u32; 2]) -> Result<Self> {
        let first = atlas.add_target(size, Filter::Linear)?;
        let second = atlas.add_target(size, Filter::Linear).or_else(|error| {
            atlas.remove(first)?;
            Err(error)
        })?;
        let material = Material::from_library(include_str!("../../shaders/materials/blur.glsl"));
        Ok(Self { targets: [first, second], material })
    }

    /// Stretches `source` to this blur's size, blurs it by `radius` of those pixels, up to 64, and
    /// returns the result. The radius is three standard deviations.
    pub fn apply(&mut self, frame: &mut Frame<'_>, source: Sprite, radius: f32) -> Sprite {
        let [first, second] = self.targets;
        self.material.set("radius", radius.clamp(0.0, MAX_RADIUS));
        frame.post_process(source, first, self.material.set("direction", [1.0, 0.0]));
        frame.post_process(first, second, self.material.set("direction", [0.0, 1.0]));
        second
    }

    /// Removes the render targets.
    ///
    /// # Errors
    /// Those of [`Atlas::remove`].
    pub fn remove(self, atlas: &mut Atlas) -> Result<()> {
        self.targets.into_iter().try_for_each(|target| atlas.remove(target))
    }
}

/// A glow around the bright parts of an image, in three passes.
#[derive(Debug)]
#[doc(alias = "glow")]
pub struct Bloom {
    blur: Blur,
    bright_pass: Material,
}

impl Bloom {
    /// Adds two render targets of `size`, for which half the source's size is enough.
    ///
    /// # Errors
    /// Those of [`Blur::new`].
    pub fn new(atlas: &mut Atlas, size: [u32; 2]) -> Result<Self> {
        let source = include_str!("../../shaders/materials/bright_pass.glsl");
        Ok(Self { blur: Blur::new(atlas, size)?, bright_pass: Material::from_library(source) })
    }

    /// Returns the glow of the parts of `source` that are brighter than `threshold`, from 0 to 1,
    /// [blurred](Blur::apply) by `radius`. Draw it over `source`: it only adds light, and its tint
    /// sets the strength.
    pub fn apply(
        &mut self,
        frame: &mut Frame<'_>,
        source: Sprite,
        threshold: f32,
        radius: f32,
    ) -> Sprite {
        let bright = self.blur.targets[1];
        frame.post_process(source, bright, self.bright_pass.set("threshold", threshold));
        self.blur.apply(frame, bright, radius)
    }

    /// Removes the render targets.
    ///
    /// # Errors
    /// Those of [`Atlas::remove`].
    pub fn remove(self, atlas: &mut Atlas) -> Result<()> {
        self.blur.remove(atlas)
    }
}

impl Frame<'_> {
    /// Records a [pass](Self::draw_to) that replaces the pixels of `target` with `source`, stretched
    /// to fit and shaded by `material`.
    pub fn post_process(&mut self, source: Sprite, target: Sprite, material: &Material) {
        let [width, height] = target.size();
        let whole = Rect::new(0.0, 0.0, width, height);
        self.draw_to(target, Color::TRANSPARENT, |frame| {
            frame.with_material(material, |frame| frame.sprite(source, whole));
        });
    }
}
