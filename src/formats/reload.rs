//! What hot reload needs from each kind of asset.

use std::collections::HashMap;

use crate::{Animation, Sprite};

/// Identifies a sprite across versions of a file: a name, and a number within it.
pub(crate) type SpriteKey = (String, usize);

/// The handle that replaces each of some sprites. Both have the same size.
#[derive(Default)]
pub(crate) struct SpriteRemap(pub HashMap<Sprite, Sprite>);

impl SpriteRemap {
    pub fn apply(&self, sprite: &mut Sprite) {
        *sprite = *self.0.get(sprite).unwrap_or(sprite);
    }

    pub fn apply_to_animation(&self, animation: &Animation) -> Animation {
        let frames = animation.frames().map(|(mut sprite, duration)| {
            self.apply(&mut sprite);
            (sprite, duration)
        });
        Animation::new(animation.playback(), frames)
    }
}

/// An asset whose handles can follow a new version of its file.
pub(crate) trait Reload: 'static {
    /// The sprites that a game can get from it.
    fn list_sprites(&self) -> Vec<(SpriteKey, Sprite)> {
        Vec::new()
    }

    /// Replaces sprites in a version that has no clones yet.
    fn remap_sprites(&mut self, _remap: &SpriteRemap) {}

    /// Makes `self` and its clones follow `next`, and makes `next` equal to them.
    fn forward_to(&self, _next: &mut Self) {}
}

impl Reload for Sprite {
    fn list_sprites(&self) -> Vec<(SpriteKey, Sprite)> {
        vec![(SpriteKey::default(), *self)]
    }

    fn remap_sprites(&mut self, remap: &SpriteRemap) {
        remap.apply(self);
    }
}
