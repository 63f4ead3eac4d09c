//! The sounds of the menus.

use onedraw::engine::{Assets, Result, Sound};

pub struct MenuSounds {
    pub navigate: Sound,
    pub confirm: Sound,
    pub cancel: Sound,
    pub pause: Sound,
}

impl MenuSounds {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            navigate: assets.sound("arcade/move.ogg")?,
            confirm: assets.sound("arcade/choose.ogg")?,
            cancel: assets.sound("arcade/back.ogg")?,
            pause: assets.sound("arcade/pause.ogg")?,
        })
    }
}
