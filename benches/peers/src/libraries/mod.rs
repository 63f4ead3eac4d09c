//! The libraries, and the configurations in which each is measured.

mod fan;
mod macroquad;
mod notan;
mod onedraw;
mod onedraw_c;
mod peer;
mod raylib;
pub mod sdl;
mod textures;

use std::fmt;

use ::onedraw::benchmark::{DrawMethod, Scene, SceneKind, format_value_name};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use self::onedraw::Variant;
use self::textures::Textures;
use crate::worker::Harness;

/// A name with no suffix means the library's ordinary calls and default settings.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Library {
    Onedraw,
    #[value(name = "onedraw+bulk")]
    OnedrawBulk,
    #[value(name = "onedraw+retained")]
    OnedrawRetained,
    #[value(name = "onedraw+no-culling")]
    OnedrawNoCulling,
    #[value(name = "onedraw+engine")]
    OnedrawEngine,
    #[value(name = "onedraw+c")]
    OnedrawC,
    #[value(name = "onedraw+c-bulk")]
    OnedrawCBulk,
    Raylib,
    Sdl3,
    Macroquad,
    Notan,
    #[value(name = "raylib+atlas")]
    RaylibAtlas,
    #[value(name = "sdl3+atlas")]
    Sdl3Atlas,
    #[value(name = "macroquad+atlas")]
    MacroquadAtlas,
    #[value(name = "notan+atlas")]
    NotanAtlas,
}

impl Library {
    pub fn is_peer(self) -> bool {
        !self.to_string().starts_with("onedraw")
    }

    /// Whether it is a peer whose images are packed on one texture in advance.
    pub fn has_atlas(self) -> bool {
        self.to_string().ends_with("+atlas")
    }

    /// macroquad's drawing functions use a private context that only its own window creates.
    pub fn needs_window(self) -> bool {
        matches!(self, Self::Macroquad | Self::MacroquadAtlas)
    }

    /// Whether this configuration is measured on `scene`.
    pub fn applies_to(self, kind: SceneKind, scene: &Scene) -> bool {
        match self {
            Self::OnedrawBulk => DrawMethod::Bulk.applies_to(scene) && !scene.actors.is_empty(),
            Self::OnedrawRetained => DrawMethod::Retained.applies_to(scene),
            Self::OnedrawNoCulling => kind == SceneKind::Bunnies,
            Self::OnedrawEngine => scene.map.is_some() || kind == SceneKind::Bunnies,
            Self::OnedrawC => onedraw_c::can_draw(scene),
            Self::OnedrawCBulk => onedraw_c::can_draw(scene) && DrawMethod::Bulk.applies_to(scene),
            _ if self.is_peer() && !kind.has_peers() => false,
            _ => !self.has_atlas() || scene.actor_image_count > 1 || scene.hud.is_some(),
        }
    }

    pub fn run(self, harness: Harness) -> Result<()> {
        let create_textures = if self.has_atlas() { Textures::packed } else { Textures::separate };
        let textures = || create_textures(&harness.scene);
        match self {
            Self::Onedraw => onedraw::run(DrawMethod::Single, Variant::Default, harness),
            Self::OnedrawBulk => onedraw::run(DrawMethod::Bulk, Variant::Default, harness),
            Self::OnedrawRetained => onedraw::run(DrawMethod::Retained, Variant::Default, harness),
            Self::OnedrawNoCulling => onedraw::run(DrawMethod::Single, Variant::NoCulling, harness),
            Self::OnedrawEngine => onedraw::run(DrawMethod::Single, Variant::Engine, harness),
            Self::OnedrawC => onedraw_c::run(DrawMethod::Single, harness),
            Self::OnedrawCBulk => onedraw_c::run(DrawMethod::Bulk, harness),
            Self::Raylib | Self::RaylibAtlas => raylib::run(textures(), harness),
            Self::Sdl3 | Self::Sdl3Atlas => sdl::run(textures(), harness),
            Self::Macroquad | Self::MacroquadAtlas => macroquad::run(textures(), harness),
            Self::Notan | Self::NotanAtlas => notan::run(textures(), harness),
        }
    }
}

impl fmt::Display for Library {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_value_name(self, formatter)
    }
}

impl From<Library> for String {
    fn from(library: Library) -> Self {
        library.to_string()
    }
}

impl TryFrom<String> for Library {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        clap::ValueEnum::from_str(&name, false)
    }
}
