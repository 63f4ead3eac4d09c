//! What the tab shows.

use std::collections::HashSet;
use std::io::Cursor;

pub struct Screenshot {
    /// In device pixels.
    pub size: [usize; 2],
    pixels: Vec<[u8; 3]>,
}

impl Screenshot {
    pub fn decode(png: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(info.color_type.samples());
        Self {
            size: [info.width, info.height].map(|side| side as usize),
            pixels: pixels.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect(),
        }
    }

    pub fn get_pixel(&self, [x, y]: [usize; 2]) -> [u8; 3] {
        self.pixels[y * self.size[0] + x]
    }

    pub fn count_colors(&self) -> usize {
        self.pixels.iter().collect::<HashSet<_>>().len()
    }

    /// Whether the top left `size` pixels show the probe, with its sprite's edges on the exact pixels.
    pub fn shows_probe(&self, [width, height]: [usize; 2]) -> bool {
        let [x, y] = [width / 2, height / 2];
        let are_all = |color, points: &[[usize; 2]]| {
            points.iter().all(|&point| self.get_pixel(point) == color)
        };
        self.size[0] == width
            && self.size[1] >= height
            && are_all([0, 255, 0], &[[0, 0], [x - 1, y - 1]])
            && are_all([255, 0, 0], &[[x, y - 1], [x - 1, y], [width - 1, height - 1]])
    }
}
