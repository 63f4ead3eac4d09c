//! Finds a font's page among the regions of the atlases beside it.

use std::path::Path;

use super::{libgdx, read_sheet, starling};
use crate::formats::{Asset, Cause, Image};

/// Returns the untrimmed region that has the stem of `reference` as its name, from the first libGDX
/// or Starling atlas in the directory of `font` that has one.
pub(in crate::formats) fn find_font_page(
    font: &Asset,
    reference: &str,
) -> Result<Option<Image>, Cause> {
    let file_name = reference.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy();
    for file in font.list_siblings() {
        let name = file.path().to_string_lossy().to_lowercase();
        if ![".atlas", ".atlas.txt", ".xml"].iter().any(|suffix| name.ends_with(suffix)) {
            continue;
        }
        let is_atlas =
            |text: &str| libgdx::has_signature(text) || text.contains(starling::ROOT_NAME);
        if !file.text().is_ok_and(|text| is_atlas(&text) && text.contains(&*stem)) {
            continue;
        }
        let sheet = read_sheet(&file)?;
        let is_page = |name: &str| {
            name.rsplit('/').next().is_some_and(|name| name == stem || name == file_name)
        };
        if let Some(frame) = sheet.frames().iter().find(|frame| is_page(&frame.name)) {
            return sheet.pages.extract_image(frame.region).map(Some);
        }
    }
    Ok(None)
}
