//! Hot reload of a sheet. Frames and slices are matched by name.

use super::slice::SliceDescriptor;
use super::{Sheet, SheetData};
use crate::Sprite;
use crate::formats::reload::{Reload, SpriteKey, SpriteRemap};

impl Reload for Sheet {
    fn list_sprites(&self) -> Vec<(SpriteKey, Sprite)> {
        // A frame whose name is not the first of its kind is matched by its index.
        let frames = self.frames().iter().enumerate().map(|(index, frame)| {
            let number = if self.0.frame_indices[&frame.name] == index { 0 } else { index };
            ((format!("frame {}", frame.name), number), frame.sprite)
        });
        let slices =
            self.slices().iter().map(|slice| ((format!("slice {}", slice.name), 0), slice.sprite));
        frames.chain(slices).collect()
    }

    fn remap_sprites(&mut self, remap: &SpriteRemap) {
        let SheetData { frames, tags, slices, sprites, .. } = &mut *self.0;
        let frame_sprites = frames.iter_mut().map(|frame| &mut frame.sprite);
        frame_sprites.chain(sprites).for_each(|sprite| remap.apply(sprite));
        tags.iter_mut().for_each(|tag| tag.animation = remap.apply_to_animation(&tag.animation));
        for slice in slices {
            remap.apply(&mut slice.sprite);
            *slice =
                SliceDescriptor::new(slice.name.clone(), slice.keys.clone()).build(slice.sprite);
        }
    }

    fn forward_to(&self, next: &mut Self) {
        self.0.replace(next.0.clone());
    }
}
