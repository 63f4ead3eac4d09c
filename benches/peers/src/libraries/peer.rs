//! Converts a scene to the textured quads and shapes that every peer draws.

use onedraw::benchmark::{Figure, Hud, Map, SCENE_SIZE, Scene};
use onedraw::math::Vec2;

use super::textures::{Region, Textures};

const WHITE: [u8; 4] = [255; 4];

/// One call to a peer. Rectangles are x, y, width and height.
pub struct Quad {
    pub texture: usize,
    pub source: [f32; 4],
    pub destination: [f32; 4],
    /// About the centre, in radians.
    pub rotation: f32,
    pub tint: [u8; 4],
    pub is_additive: bool,
}

pub trait Peer {
    fn draw_quad(&mut self, quad: Quad);
    fn draw_figure(&mut self, figure: Figure, center: Vec2<f32>, color: [u8; 4]);
    fn set_clip(&mut self, rect: Option<[f32; 4]>);
}

impl Textures {
    #[inline]
    pub fn draw_scene(&self, scene: &Scene, peer: &mut impl Peer) {
        for layer in &scene.parallax_layers {
            let mut x = scene.parallax_origin(layer);
            while x < SCENE_SIZE[0] as f32 {
                peer.draw_quad(self.create_image_quad(layer.image, [x, layer.top]));
                x += scene.images[layer.image].size[0] as f32;
            }
        }
        if let Some(map) = &scene.map {
            self.draw_map(map, scene.scroll, peer);
        }
        let actor_offset = scene.actor_offset.unwrap_or_default();
        for (actor, &figure) in scene.actors.iter().zip(&scene.figures) {
            peer.draw_figure(figure, actor.center.into(), actor.tint);
        }
        for actor in &scene.actors[scene.figures.len()..] {
            let [_, _, width, height] = self.regions[usize::from(actor.image)].rect;
            let top_left = [
                actor.center[0] + actor_offset[0] - width / 2.0,
                actor.center[1] + actor_offset[1] - height / 2.0,
            ];
            let quad = self.create_image_quad(actor.image.into(), top_left);
            peer.draw_quad(Quad {
                rotation: actor.rotation,
                tint: actor.tint,
                is_additive: actor.is_additive,
                ..quad
            });
        }
        if let Some(hud) = &scene.hud {
            self.draw_hud(hud, peer);
        }
    }

    /// Draws only the tiles in view.
    fn draw_map(&self, map: &Map, scroll: [f32; 2], peer: &mut impl Peer) {
        let (side, pitch) = (Map::TILE_SIZE as f32, Map::TILE_SIZE as f32 * map.zoom);
        let sheet_columns = (self.regions[map.sheet].rect[2] / side) as u8;
        let sources: [_; 64] = std::array::from_fn(|index| {
            let [u, v] = [index as u8 % sheet_columns, index as u8 / sheet_columns].map(f32::from);
            [u * side, v * side, side, side]
        });
        let first_cell = (Vec2::from(scroll) / pitch).cast::<u32>();
        let end = ((Vec2::from(scroll) + Vec2::from(SCENE_SIZE).cast::<f32>()) / pitch).ceil();
        let end_cell = end.cast::<u32>().min(map.size.into());
        for cells in &map.layers {
            for row in first_cell.y..end_cell.y {
                for column in first_cell.x..end_cell.x {
                    if let Some(index) = cells[(row * map.size[0] + column) as usize] {
                        let [x, y] =
                            [column as f32 * pitch - scroll[0], row as f32 * pitch - scroll[1]];
                        peer.draw_quad(self.create_subimage_quad(
                            map.sheet,
                            sources[usize::from(index)],
                            [x, y, pitch, pitch],
                        ));
                    }
                }
            }
        }
    }

    /// Glyphs are drawn as quads from the sheet, which is faster than any peer's own text API.
    fn draw_hud(&self, hud: &Hud, peer: &mut impl Peer) {
        let split_into_slices = |length: f32| {
            let border = Hud::BORDER as f32;
            [(0.0, border), (border, length - 2.0 * border), (length - border, border)]
        };
        let [_, _, width, height] = self.regions[hud.panel].rect;
        let ([us, vs], [xs, ys]) =
            ([width, height].map(split_into_slices), Hud::PANEL_SIZE.map(split_into_slices));
        let [glyph_width, glyph_height] = Hud::GLYPH_SIZE.map(|side| side as f32);
        for pane in &hud.panes {
            peer.set_clip(Some(pane.clip));
            for widget in &pane.widgets {
                let [left, top] = widget.position;
                for ((v, source_height), (y, height)) in vs.into_iter().zip(ys) {
                    for ((u, source_width), (x, width)) in us.into_iter().zip(xs) {
                        let slice = self.create_subimage_quad(
                            hud.panel,
                            [u, v, source_width, source_height],
                            [left + x, top + y, width, height],
                        );
                        peer.draw_quad(Quad { tint: widget.tint, ..slice });
                    }
                }
                peer.draw_quad(self.create_image_quad(
                    widget.icon,
                    [left + Hud::ICON_OFFSET[0], top + Hud::ICON_OFFSET[1]],
                ));
                let [mut x, y] = [left + Hud::LABEL_OFFSET[0], top + Hud::LABEL_OFFSET[1]];
                for character in widget.label.chars() {
                    let u =
                        (character as u32 - *Hud::CHARACTERS.start() as u32) as f32 * glyph_width;
                    peer.draw_quad(self.create_subimage_quad(
                        hud.font,
                        [u, 0.0, glyph_width, glyph_height],
                        [x, y, glyph_width, glyph_height],
                    ));
                    x += glyph_width;
                }
            }
        }
        peer.set_clip(None);
    }

    #[inline]
    fn create_image_quad(&self, image: usize, [x, y]: [f32; 2]) -> Quad {
        let [_, _, width, height] = self.regions[image].rect;
        self.create_subimage_quad(image, [0.0, 0.0, width, height], [x, y, width, height])
    }

    #[inline]
    fn create_subimage_quad(
        &self,
        image: usize,
        [u, v, width, height]: [f32; 4],
        destination: [f32; 4],
    ) -> Quad {
        let Region { texture, rect: [left, top, ..] } = self.regions[image];
        let source = [left + u, top + v, width, height];
        Quad { texture, source, destination, rotation: 0.0, tint: WHITE, is_additive: false }
    }
}
