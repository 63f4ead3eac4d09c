//! An SDL program on the `gl` crate. onedraw adds a HUD, which shows one of the host's textures.

mod scene;

use onedraw::{Atlas, Batch, Filter, HostTexture, Place, Renderer, View, glow};
use onedraw_hosts::{Hud, Result, SIZE, is_bare};
use sdl2::event::Event;
use sdl2::video::GLProfile;

use scene::Scene;

fn main() -> Result {
    let sdl = sdl2::init()?;
    let video = sdl.video()?;
    video.gl_attr().set_context_profile(GLProfile::Core);
    video.gl_attr().set_context_version(3, 3);
    video.gl_attr().set_red_size(8);
    let window = video.window("onedraw in SDL", SIZE[0], SIZE[1]).opengl().build()?;
    let _context = window.gl_create_context()?;
    let loader = |name: &str| video.gl_get_proc_address(name).cast();
    gl::load_with(loader);
    // SAFETY: SDL made the context current, and it stays so.
    let scene = unsafe { Scene::new() };

    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let hud = Hud::new(&mut atlas)?;
    let swatch = atlas.add_host_texture([2, 2], Filter::Nearest)?;
    // SAFETY: the loader is that of the current context.
    let mut renderer = unsafe { Renderer::from_loader(|name| loader(&name.to_string_lossy())) }?;
    let texture = glow::NativeTexture(scene.texture.try_into()?);
    renderer.set_host_texture(Some(HostTexture::uploaded(texture)));

    let mut events = sdl.event_pump()?;
    while !matches!(events.wait_event(), Event::Quit { .. }) {
        let mut frame = batch.begin(&mut atlas, View::new(window.drawable_size().into()));
        if !is_bare() {
            hud.record(&mut frame, "SDL + gl");
            frame.sprite(swatch, Place::at([8.0, 72.0]).scale(16.0));
        }
        // SAFETY: the context is current.
        unsafe {
            scene.draw_backdrop();
            renderer.draw(&frame)?;
            scene.draw_badge();
        }
        window.gl_swap_window();
    }
    // SAFETY: the context is current.
    unsafe { renderer.destroy() };
    Ok(())
}
