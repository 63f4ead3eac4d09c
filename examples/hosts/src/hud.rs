//! A translucent panel with a title and three hearts.

use std::io::Cursor;

use onedraw::{Atlas, BitmapFont, Color, Frame, Grid, Pixels, Place, Sprite};

use crate::Result;

#[rustfmt::skip]
pub const HEART: [&str; 6] = [
    " ## ## ",
    "#o#####",
    "#######",
    " ##### ",
    "  ###  ",
    "   #   ",
];

pub struct Hud {
    heart: Sprite,
    font: BitmapFont,
}

impl Hud {
    pub fn new(atlas: &mut Atlas) -> Result<Self> {
        let heart = add_ascii_sprite(atlas, &HEART, [Color::hex(0xe8304a), Color::WHITE])?;

        let file = Cursor::new(include_bytes!("../../../assets/font.png"));
        let mut png = png::Decoder::new(file).read_info()?;
        let mut rgba = vec![0; png.output_buffer_size().ok_or("the font is too large")?];
        let image = png.next_frame(&mut rgba)?;
        let sheet = Pixels::new(image.width, image.height, &rgba)?;
        let font = BitmapFont::from_sheet(atlas, sheet, Grid::cells(16, 6), ' '..='~')?;
        Ok(Self { heart, font })
    }

    pub fn record(&self, frame: &mut Frame<'_>, title: &str) {
        frame.fill([8.0, 8.0, 152.0, 52.0], Color::rgba(0, 0, 0, 128));
        frame.text(&self.font, title, [16.0, 14.0]);
        for x in [16.0, 48.0, 80.0] {
            frame.sprite(self.heart, Place::at([x, 30.0]).scale(4.0));
        }
    }
}

/// Adds a sprite from ASCII art: `#` is `colors[0]`, `o` is `colors[1]`, and the rest is
/// transparent.
pub fn add_ascii_sprite(atlas: &mut Atlas, rows: &[&str], colors: [Color; 2]) -> Result<Sprite> {
    let to_color = |symbol| match symbol {
        '#' => colors[0],
        'o' => colors[1],
        _ => Color::TRANSPARENT,
    };
    let rgba: Vec<u8> = rows.concat().chars().map(to_color).flat_map(<[u8; 4]>::from).collect();
    Ok(atlas.add(Pixels::new(rows[0].len() as u32, rows.len() as u32, &rgba)?)?)
}
