//! The textures that a peer loads: one for each image, or one atlas.

use onedraw::benchmark::{Image, Scene};

const ATLAS_WIDTH: u32 = 2048;

/// The location of one of the scene's images.
#[derive(Clone, Copy)]
pub struct Region {
    /// An index into [`Textures::images`].
    pub texture: usize,
    /// x, y, width and height, in texels.
    pub rect: [f32; 4],
}

pub struct Textures {
    /// The pixels of each texture.
    pub images: Vec<Image>,
    /// One for each of the scene's images.
    pub regions: Vec<Region>,
}

impl Region {
    fn new(texture: usize, [x, y]: [u32; 2], image: &Image) -> Self {
        Self { texture, rect: [x, y, image.size[0], image.size[1]].map(|value| value as f32) }
    }
}

impl Textures {
    pub fn separate(scene: &Scene) -> Self {
        let images = scene.images.iter().enumerate();
        let regions = images.map(|(index, image)| Region::new(index, [0, 0], image)).collect();
        Self { images: scene.images.clone(), regions }
    }

    /// Packs all images on one texture by shelf packing, with a gap of one texel.
    pub fn packed(scene: &Scene) -> Self {
        let (mut origins, mut next_origin, mut bottom) = (Vec::new(), [0, 0], 0);
        for image in &scene.images {
            if next_origin[0] + image.size[0] > ATLAS_WIDTH {
                next_origin = [0, bottom];
            }
            origins.push(next_origin);
            bottom = bottom.max(next_origin[1] + image.size[1] + 1);
            next_origin[0] += image.size[0] + 1;
        }
        let mut atlas = Image::from_fn([ATLAS_WIDTH, bottom.next_power_of_two()], |_, _| [0; 4]);
        let mut regions = Vec::new();
        for (image, [x, top]) in scene.images.iter().zip(origins) {
            for (row, y) in image.rgba.chunks(image.size[0] as usize * 4).zip(top..) {
                atlas.rgba[(y * ATLAS_WIDTH + x) as usize * 4..][..row.len()].copy_from_slice(row);
            }
            regions.push(Region::new(0, [x, top], image));
        }
        Self { images: vec![atlas], regions }
    }
}
