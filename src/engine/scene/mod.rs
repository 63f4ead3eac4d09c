//! Scenes: the screens of a game, on a stack.

mod context;
mod driver;
mod fade;
mod stack;
mod stage;

pub use context::{Context, DrawContext};
pub use driver::Driver;
pub use stage::Stage;

use super::{Event, Result};
use crate::{Fit, Frame, View};

/// One screen of a game. `S` is the state that all its scenes share.
///
/// Scenes form a stack, and only the top one receives events and updates. An error from any method
/// ends the run, and [`Stage::run`] returns it.
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Scene<S = ()> {
    /// Advances by one tick, a sixtieth of a second.
    fn update(&mut self, cx: &mut Context<'_, S>) -> Result<()>;

    /// Records the scene's draws, over black or, for an [overlay](Self::is_overlay), over the scene
    /// below.
    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawContext<'_, S>);

    /// Called after [`enter`](Self::enter) and after [`Context::request_warm_up`], to compile shaders
    /// before play starts. Nothing that it records is shown.
    ///
    /// The engine compiles what the scene's first frame needs. If later frames add a material, lights
    /// or another [such feature](crate::Renderer::prepare_shaders), draw one of each here.
    fn warm_up(&mut self, frame: &mut Frame<'_>, cx: &DrawContext<'_, S>) {}

    /// The scene's logical size, which is independent of the window's size.
    fn size(&self) -> [u32; 2] {
        [800, 600]
    }

    /// Maps logical units to a window of `window` physical pixels. The default is [`Fit::Contain`]
    /// with the sharp filter.
    fn view(&self, window: [u32; 2]) -> View {
        View::fitted(window, self.size(), Fit::Contain).sharp()
    }

    /// Whether the scene below is still drawn, without updates, as under a pause menu.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Called when the scene is pushed, before its first update or draw.
    fn enter(&mut self, cx: &mut Context<'_, S>) -> Result<()> {
        Ok(())
    }

    /// Called when the scene becomes the top one again, after the scene above it is popped.
    fn resume(&mut self, cx: &mut Context<'_, S>) -> Result<()> {
        Ok(())
    }

    /// Called when the scene is popped, and when the run ends for any reason, including a closed
    /// window or a termination signal. Save state here.
    fn leave(&mut self, cx: &mut Context<'_, S>) -> Result<()> {
        Ok(())
    }

    /// Called for each event, before the tick's update.
    ///
    /// After the scene requests a scene change, it receives no more events or updates. Presses,
    /// releases and text are dropped until the change; other events go to the next scene.
    fn event(&mut self, cx: &mut Context<'_, S>, event: Event) -> Result<()> {
        Ok(())
    }
}

/// Allows a scene to be chosen at run time.
impl<S, T: Scene<S> + ?Sized> Scene<S> for Box<T> {
    fn update(&mut self, cx: &mut Context<'_, S>) -> Result<()> {
        (**self).update(cx)
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawContext<'_, S>) {
        (**self).draw(frame, cx);
    }

    fn warm_up(&mut self, frame: &mut Frame<'_>, cx: &DrawContext<'_, S>) {
        (**self).warm_up(frame, cx);
    }

    fn size(&self) -> [u32; 2] {
        (**self).size()
    }

    fn view(&self, window: [u32; 2]) -> View {
        (**self).view(window)
    }

    fn is_overlay(&self) -> bool {
        (**self).is_overlay()
    }

    fn enter(&mut self, cx: &mut Context<'_, S>) -> Result<()> {
        (**self).enter(cx)
    }

    fn resume(&mut self, cx: &mut Context<'_, S>) -> Result<()> {
        (**self).resume(cx)
    }

    fn leave(&mut self, cx: &mut Context<'_, S>) -> Result<()> {
        (**self).leave(cx)
    }

    fn event(&mut self, cx: &mut Context<'_, S>, event: Event) -> Result<()> {
        (**self).event(cx, event)
    }
}
