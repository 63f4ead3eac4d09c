//! Tests of Arcade mode's art.

use onedraw::formats::Image;

use super::art::to_path;
use super::scenery::SETTINGS;
use crate::assets::open_built_in;

/// The WCAG relative luminance of each opaque texel, in ascending order.
fn list_luminances(name: &str) -> Vec<f32> {
    let image = Image::open(open_built_in("").asset(&to_path(&format!("{name}.png")))).unwrap();
    let linearize = |channel: u8| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    let opaque_texels = image.rgba().chunks(4).filter(|texel| texel[3] == u8::MAX);
    let mut luminances = Vec::from_iter(opaque_texels.map(|texel| {
        0.2126 * linearize(texel[0]) + 0.7152 * linearize(texel[1]) + 0.0722 * linearize(texel[2])
    }));
    luminances.sort_by(f32::total_cmp);
    luminances
}

fn compute_contrast_ratio(lighter: f32, darker: f32) -> f32 {
    (lighter + 0.05) / (darker + 0.05)
}

#[test]
fn the_core_of_every_bomb_stands_out_from_every_backdrop() {
    for bomb_sheet in ["bombs", "pellets"] {
        let bomb = list_luminances(bomb_sheet);
        let core = bomb[bomb.len() * 9 / 10];
        for setting in &SETTINGS {
            // The 99.9th percentile ignores single stars.
            let backdrop = list_luminances(setting.backdrop_name);
            let ratio = compute_contrast_ratio(core, backdrop[backdrop.len() * 999 / 1000]);
            assert!(ratio >= 4.5, "{bomb_sheet} on {}: {ratio}", setting.backdrop_name);
        }
    }
}
