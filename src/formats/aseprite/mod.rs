//! Decoder for `.aseprite` files. It flattens visible layers as Aseprite's export does.

mod blend;
mod compositor;
mod document;
mod plan;

pub(super) use self::compositor::Compositor;
pub(super) use self::document::Document;
pub(super) use self::plan::plan_frames;
use super::{Cause, Image};

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// The first frame, at the size of the canvas.
pub(super) fn decode_first_frame(bytes: &[u8]) -> Result<Image, Cause> {
    let document = Document::parse(bytes)
        .map_err(|(offset, cause)| Cause::malformed(format!("byte {offset}: {cause}")))?;
    let frames = document.frames.get(..1).ok_or_else(|| Cause::malformed("no frames"))?;
    let plan = &plan_frames(&document, frames).map_err(|(_, cause)| cause)?[0];
    let mut image = Image::blank(document.size)?;
    if plan.bounds.area() > 0 {
        let content = Compositor::new(&document).composite(&frames[0], plan)?;
        image.paste(&content, [plan.bounds.x, plan.bounds.y]);
    }
    Ok(image)
}
