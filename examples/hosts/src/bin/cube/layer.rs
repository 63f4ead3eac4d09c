//! The host's use of onedraw: billboards and a HUD.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use onedraw::{Atlas, Batch, Color, Place, Renderer, Sprite, View, glow};
use onedraw_hosts::{Hud, Result, SIZE, add_ascii_sprite};

#[rustfmt::skip]
const TREE: [&str; 10] = [
    "   #   ",
    "  ###  ",
    " ##### ",
    "  ###  ",
    " ##### ",
    "#######",
    " ##### ",
    "#######",
    "   o   ",
    "   o   ",
];

pub struct Layer {
    renderer: Renderer,
    atlas: Atlas,
    batch: Batch,
    hud: Hud,
    /// Each sprite with its x and z, sorted back to front because sprites do not write depth.
    trees: [(Sprite, [f32; 2]); 3],
}

impl Layer {
    /// # Safety
    /// The context must be current, here and in [`draw`](Self::draw).
    pub unsafe fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let mut atlas = Atlas::default();
        let hud = Hud::new(&mut atlas)?;
        let bark = Color::hex(0x6b4226);
        let dark = add_ascii_sprite(&mut atlas, &TREE, [Color::hex(0x14602e), bark])?;
        let light = add_ascii_sprite(&mut atlas, &TREE, [Color::hex(0x7cd04a), bark])?;
        let trees = [(dark, [-2.4, -2.0]), (dark, [0.9, -1.8]), (light, [-0.3, 2.0])];
        // SAFETY: the caller guarantees that the context is current.
        let renderer = unsafe { Renderer::new(gl) }?;
        Ok(Self { renderer, atlas, batch: Batch::default(), hud, trees })
    }

    pub unsafe fn draw(&mut self, view_projection: Mat4) -> Result {
        // The world's y is up, and a sprite's is down.
        let matrix = view_projection * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let view = View::projected(SIZE, matrix.to_cols_array()).depth_tested();
        let mut frame = self.batch.begin(&mut self.atlas, view);
        for (tree, [x, z]) in self.trees {
            let draw_params = Place::at([x, 0.0]).anchor([0.5, 1.0]).scale(0.22);
            frame.with_z(z, |frame| frame.sprite(tree, draw_params));
        }
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.renderer.draw(&frame) }?;

        let mut frame = self.batch.begin(&mut self.atlas, View::new(SIZE));
        self.hud.record(&mut frame, "winit + glutin");
        // SAFETY: as above.
        unsafe { self.renderer.draw(&frame) }?;
        Ok(())
    }

    /// # Safety
    /// The context must be current.
    pub unsafe fn destroy(self) {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.renderer.destroy() }
    }
}
