//! Records a benchmark scene with onedraw.

use std::fmt;
use std::time::Duration;

use super::format_value_name;
use super::scene::{Actor, Figure, Hud, Image, Map, SCENE_SIZE, Scene, SceneKind};
use super::showcase::Showcase;
use super::swarm::create_swarm;
use crate::{
    AnimatedGroup, Atlas, Batch, BitmapFont, Blend, Camera, Color, Fit, Frame, Grid, Group,
    NineSlice, Place, Rect, Result, Sprite, Tile, TileLayer, TileMap, Transform, View,
};

/// The API through which actors are recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum DrawMethod {
    /// One call for each sprite
    #[default]
    Single,
    /// One call for all sprites, in scenes that have one image
    Bulk,
    /// One group that is recorded once, in scenes whose sprites are static
    Retained,
}

impl DrawMethod {
    /// Whether the actors of `scene` can be drawn with this method.
    pub fn applies_to(self, scene: &Scene) -> bool {
        match self {
            Self::Single => true,
            Self::Bulk => scene.actor_image_count == 1,
            Self::Retained => scene.actor_offset.is_some(),
        }
    }
}

impl fmt::Display for DrawMethod {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_value_name(self, formatter)
    }
}

/// The onedraw resources of one scene.
pub struct Painter {
    /// Holds the scene's images.
    pub atlas: Atlas,
    batch: Batch,
    /// One for each of the scene's images.
    sprites: Vec<Sprite>,
    map: Option<TileMap>,
    hud_assets: Option<(NineSlice, BitmapFont)>,
    method: DrawMethod,
    group: Option<Group>,
    swarm: Option<AnimatedGroup>,
    showcase: Option<Showcase>,
}

impl Painter {
    /// Loads the images, map and font of `scene`. If `method` does not apply to `scene`, the
    /// painter uses [`DrawMethod::Single`].
    pub fn new(scene: &Scene, method: DrawMethod) -> Result<Self> {
        let mut atlas = Atlas::default();
        let sprites = atlas.add_all(scene.images.iter().map(Image::to_pixels))?;
        let map = scene
            .map
            .as_ref()
            .map(|map| create_tile_map(&mut atlas, map, &scene.images[map.sheet]));
        let hud_assets = scene.hud.as_ref().map(|hud| {
            let (sheet, grid) = (
                scene.images[hud.font].to_pixels()?,
                Grid::cell_size(Hud::GLYPH_SIZE[0], Hud::GLYPH_SIZE[1]),
            );
            let font = BitmapFont::from_sheet(&mut atlas, sheet, grid, Hud::CHARACTERS)?;
            Ok((NineSlice::new(sprites[hud.panel], [Hud::BORDER; 4])?, font))
        });
        let (map, hud_assets) = (map.transpose()?, hud_assets.transpose()?);
        let showcase = (map.as_ref().filter(|_| scene.kind == SceneKind::Showcase))
            .map(|map| Showcase::new(&mut atlas, scene, map));
        let mut painter = Self {
            atlas,
            batch: Batch::default(),
            sprites,
            map,
            hud_assets,
            method: if method.applies_to(scene) { method } else { DrawMethod::Single },
            group: None,
            swarm: None,
            showcase: showcase.transpose()?,
        };
        painter.rebuild_group(scene)?;
        Ok(painter)
    }

    /// The method in use.
    pub fn method(&self) -> DrawMethod {
        self.method
    }

    /// Records the retained sprites again. Call it after changing the actor count of `scene`.
    pub fn rebuild_group(&mut self, scene: &Scene) -> Result<()> {
        if self.method == DrawMethod::Retained {
            let to_entry =
                |actor: &Actor| (self.sprites[usize::from(actor.image)], to_draw_params(actor));
            self.group = Some(Group::new(&mut self.atlas, scene.actors.iter().map(to_entry))?);
        }
        if scene.kind == SceneKind::Swarm {
            self.swarm = Some(create_swarm(&mut self.atlas, scene, &self.sprites)?);
        }
        Ok(())
    }

    /// The view that shows a whole scene on a target of `target_size` pixels.
    pub fn create_view(target_size: [u32; 2]) -> View {
        View::fitted(target_size, SCENE_SIZE, Fit::Contain)
    }

    /// Records the current state of `scene`.
    pub fn record(&mut self, scene: &Scene, view: View) -> Frame<'_> {
        let mut frame = self.batch.begin(&mut self.atlas, view);
        if let Some(swarm) = &self.swarm {
            frame.animated_group(swarm, scene.elapsed());
            return frame;
        }
        if let (Some(showcase), Some(map), Some((_, font))) =
            (&mut self.showcase, &self.map, &self.hud_assets)
        {
            showcase.record(&mut frame, scene, (&self.sprites, map, font));
            return frame;
        }
        for layer in &scene.parallax_layers {
            let sprite = self.sprites[layer.image];
            let band = [0.0, layer.top, SCENE_SIZE[0] as f32, sprite.size()[1]];
            frame.repeat(sprite, band, [scene.parallax_origin(layer), 0.0], Color::WHITE);
        }
        if let (Some(tiles), Some(map)) = (&self.map, &scene.map) {
            let camera =
                Camera::scrolled_to(scene.scroll.map(|pixels| f64::from(pixels / map.zoom)));
            frame.with_camera(camera.zoom(map.zoom), |world| world.tiles(tiles, Duration::ZERO));
        }
        let transform = Transform::at(scene.actor_offset.unwrap_or_default());
        frame.with_transform(transform, |frame| match (&self.group, self.method) {
            (Some(group), _) => frame.group(group),
            (_, DrawMethod::Bulk) => {
                frame.sprites(self.sprites[0], scene.actors.iter().map(to_draw_params))
            }
            _ if !scene.figures.is_empty() => draw_figures(frame, &scene.actors, &scene.figures),
            _ => draw_actors(frame, &scene.actors, &self.sprites),
        });
        if let (Some(hud_assets), Some(hud)) = (&self.hud_assets, &scene.hud) {
            draw_hud(&mut frame, hud, hud_assets, &self.sprites);
        }
        frame
    }
}

fn draw_actors(frame: &mut Frame<'_>, actors: &[Actor], sprites: &[Sprite]) {
    for actor in actors {
        frame.sprite(sprites[usize::from(actor.image)], to_draw_params(actor));
    }
}

fn draw_figures(frame: &mut Frame<'_>, actors: &[Actor], figures: &[Figure]) {
    for (actor, &figure) in actors.iter().zip(figures) {
        let ([x, y], color) = (actor.center, Color::from(actor.tint));
        match figure {
            Figure::Circle { radius } => frame.circle([x, y], radius, color),
            Figure::RoundedRect { size: [width, height], radius } => {
                frame.rounded_rect(
                    [x - width / 2.0, y - height / 2.0, width, height],
                    radius,
                    color,
                );
            }
            Figure::Line { to_end: [dx, dy], thickness } => {
                frame.line([x - dx, y - dy], [x + dx, y + dy], thickness, color);
            }
        }
    }
}

fn draw_hud(
    frame: &mut Frame<'_>,
    hud: &Hud,
    (panel, font): &(NineSlice, BitmapFont),
    sprites: &[Sprite],
) {
    for pane in &hud.panes {
        frame.with_clip(pane.clip, |frame| {
            for widget in &pane.widgets {
                let ([x, y], [width, height]) = (widget.position, Hud::PANEL_SIZE);
                frame.nine_slice(panel, Rect::new(x, y, width, height), widget.tint.into());
                frame.sprite(
                    sprites[widget.icon],
                    [x + Hud::ICON_OFFSET[0], y + Hud::ICON_OFFSET[1]],
                );
                frame.text(
                    font,
                    &widget.label,
                    [x + Hud::LABEL_OFFSET[0], y + Hud::LABEL_OFFSET[1]],
                );
            }
        });
    }
}

#[inline]
fn to_draw_params(actor: &Actor) -> Place {
    let blend = if actor.is_additive { Blend::Additive } else { Blend::Normal };
    Place::centered(actor.center).rotation(actor.rotation).tint(actor.tint.into()).blend(blend)
}

fn create_tile_map(atlas: &mut Atlas, map: &Map, sheet: &Image) -> Result<TileMap> {
    let tiles =
        atlas.add_grid(sheet.to_pixels()?, Grid::cell_size(Map::TILE_SIZE, Map::TILE_SIZE))?;
    let mut tile_map = TileMap::new([Map::TILE_SIZE; 2], tiles)?;
    for cells in &map.layers {
        tile_map.layers.push(TileLayer::from_fn(map.size, |[column, row]| {
            let cell = cells[(row * map.size[0] + column) as usize];
            cell.map_or(Tile::EMPTY, |index| Tile::new(index.into()))
        })?);
    }
    Ok(tile_map)
}
