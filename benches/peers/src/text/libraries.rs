//! Each library's ordinary text call, in a window of its own.

use std::sync::Arc;

use anyhow::{Error, Result};
use onedraw::benchmark::SCENE_SIZE;

use super::TextCase;
use crate::libraries::sdl;
use crate::platform::Platform;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum TextLibrary {
    Onedraw,
    Macroquad,
    Notan,
}

impl TextLibrary {
    pub fn run(self, case: TextCase) -> Result<()> {
        let font = case.read_font()?;
        match self {
            Self::Onedraw => run_onedraw(case, font),
            Self::Macroquad => run_macroquad(case, font),
            Self::Notan => run_notan(case, font),
        }
    }
}

fn run_onedraw(case: TextCase, font: Vec<u8>) -> Result<()> {
    use onedraw::glow::{self, HasContext};
    use onedraw::{Atlas, Batch, Renderer, TextStyle, TrueTypeFont, View};

    let _window_context = sdl::open_gl_window()?;
    let get_proc_address = Platform::Window.load_get_proc_address()?;
    let (mut atlas, mut batch, font) =
        (Atlas::default(), Batch::default(), TrueTypeFont::new(font)?);
    // SAFETY: the context stays current to the end of this function.
    unsafe {
        let gl = Arc::new(glow::Context::from_loader_function_cstr(|name| {
            get_proc_address(name.as_ptr())
        }));
        let mut renderer = Renderer::new(gl.clone())?;
        case.time_frames(|scene| {
            gl.clear(glow::COLOR_BUFFER_BIT);
            let mut frame = batch.begin(&mut atlas, View::new(SCENE_SIZE));
            for (text, position) in &scene.lines {
                frame.text(&font, text, TextStyle::at(*position).size(scene.size));
            }
            renderer.draw(&frame)?;
            Ok(())
        })
    }
}

fn run_macroquad(case: TextCase, font: Vec<u8>) -> Result<()> {
    use macroquad::prelude::*;

    let [window_width, window_height] = SCENE_SIZE.map(u32::cast_signed);
    let config = Conf { window_width, window_height, sample_count: 0, ..Conf::default() };
    macroquad::Window::from_config(config, async move {
        let font = load_ttf_font_from_bytes(&font).expect("the font is invalid");
        let result = case.time_frames(|scene| {
            clear_background(BLACK);
            // It rasterises at integer sizes, and scales between them.
            let font_size = scene.size.ceil();
            let params = TextParams {
                font: Some(&font),
                font_size: font_size as u16,
                font_scale: scene.size / font_size,
                ..TextParams::default()
            };
            for (text, [x, y]) in &scene.lines {
                draw_text_ex(text, *x, y + scene.size, params.clone());
            }
            // SAFETY: no other borrow of macroquad's context is held.
            unsafe { get_internal_gl() }.flush();
            Ok(())
        });
        result.expect("the worker failed");
    });
    Ok(())
}

fn run_notan(case: TextCase, font: Vec<u8>) -> Result<()> {
    use notan::draw::{CreateDraw, CreateFont, DrawConfig, DrawTextSection};
    use notan::prelude::*;

    notan::init_with(move |app: &mut App, gfx: &mut Graphics| {
        let font = gfx.create_font(&font).expect("the font is invalid");
        let result = case.time_frames(|scene| {
            let mut list = gfx.create_draw();
            list.clear(Color::BLACK);
            for (text, [x, y]) in &scene.lines {
                list.text(&font, text).position(*x, *y).size(scene.size);
            }
            gfx.render(&list);
            Ok(())
        });
        result.expect("the worker failed");
        app.exit();
    })
    .add_config(WindowConfig::new().set_size(SCENE_SIZE[0], SCENE_SIZE[1]))
    .add_config(DrawConfig)
    .build()
    .map_err(Error::msg)
}
