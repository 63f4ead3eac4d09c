//! The state of a frame between calls: what Rust keeps in borrows and on the call stack.

use std::mem;

use super::error::{Error, Result};
use crate::batch::OffscreenPass;
use crate::batch::suspend::{
    FrameCursor, SavedAntialiasing, SavedBlend, SavedClip, SavedMaterial, SavedScope, SavedShading,
    SavedSort, SavedState, SavedTransform,
};
use crate::{Atlas, Batch, Color, Frame, Place, Sorter, Sprite, View};

macro_rules! define_open_scope {
    ($($variant:ident($saved:ty),)+) => {
        pub enum OpenScope {
            $($variant($saved),)+
            /// Its data is the last of [`Recorder::passes`].
            Pass,
        }

        impl OpenScope {
            fn restore(&self, frame: &mut Frame<'_>) {
                match self {
                    $(Self::$variant(saved) => saved.restore(frame),)+
                    Self::Pass => {}
                }
            }
        }

        $(impl From<$saved> for OpenScope {
            fn from(saved: $saved) -> Self {
                Self::$variant(saved)
            }
        })+
    };
}

define_open_scope! {
    State(SavedState),
    Transform(SavedTransform),
    Clip(SavedClip),
    Material(SavedMaterial),
    Shading(SavedShading),
    Blend(SavedBlend),
    Antialiasing(SavedAntialiasing),
    Sort(SavedSort),
}

pub struct Recorder {
    atlas: Atlas,
    /// The batch of the innermost open pass, or else of the frame.
    batch: Batch,
    /// `None` unless a frame is open.
    cursor: Option<FrameCursor>,
    scopes: Vec<OpenScope>,
    /// Each open pass, with the batch and the cursor that enclose it.
    passes: Vec<(OffscreenPass, FrameCursor)>,
}

impl Recorder {
    pub fn new(atlas: Atlas) -> Self {
        let batch = Batch::default();
        Self { atlas, batch, cursor: None, scopes: Vec::new(), passes: Vec::new() }
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Runs `edit`, which must not remove a sprite that the open frame may have drawn.
    pub fn edit_atlas<T, E: Into<Error>>(
        &mut self,
        edit: impl FnOnce(&mut Atlas) -> Result<T, E>,
    ) -> Result<T> {
        let result = edit(&mut self.atlas);
        if let Some(cursor) = self.cursor {
            cursor.resume(&mut self.batch, &mut self.atlas).sync_removal_count();
        }
        result.map_err(Into::into)
    }

    /// The atlas, for a call that may remove any sprite.
    pub fn borrow_idle_atlas(&mut self) -> Result<&mut Atlas> {
        self.cursor.is_none().then_some(&mut self.atlas).ok_or(Error::FrameOpen)
    }

    pub fn set_tile_baking(&mut self, is_enabled: bool) {
        self.batch.set_composes_tiles(is_enabled);
        for (outer, _) in &mut self.passes {
            outer.batch.set_composes_tiles(is_enabled);
        }
    }

    pub fn begin_frame(&mut self, view: View) {
        self.abort_frame();
        self.cursor = Some(self.batch.begin(&mut self.atlas, view).suspend());
    }

    pub fn end_frame(&mut self) -> Result<()> {
        if !self.scopes.is_empty() {
            return Err(Error::OpenScopes(self.scopes.len()));
        }
        self.cursor.take().map(drop).ok_or(Error::NoFrame)
    }

    /// Forgets the open frame and its scopes. [`Batch::begin`] resets what they have changed.
    pub fn abort_frame(&mut self) {
        if let Some((outermost, _)) = self.passes.drain(..).next() {
            self.batch = outermost.batch;
        }
        self.scopes.clear();
        self.cursor = None;
    }

    /// Ends the frame if it is open, and returns it for a renderer.
    pub fn finish_frame(&mut self) -> Result<Frame<'_>> {
        if self.cursor.is_some() {
            self.end_frame()?;
        }
        Ok(self.batch.resume(&mut self.atlas)?)
    }

    /// The open frame, for queries.
    pub fn borrow_frame(&mut self) -> Result<Frame<'_>> {
        Ok(self.cursor.ok_or(Error::NoFrame)?.resume(&mut self.batch, &mut self.atlas))
    }

    #[inline(always)]
    pub fn try_record_sprite(&mut self, sprite: Sprite, place: Place) -> bool {
        match &self.cursor {
            Some(cursor) => cursor.try_record_sprite((&mut self.batch, &self.atlas), sprite, place),
            None => false,
        }
    }

    /// Returns the error of `draw`, or the reason why the frame rejected what it drew.
    #[inline]
    pub fn record<T>(&mut self, draw: impl FnOnce(&mut Frame<'_>) -> Result<T>) -> Result<T> {
        self.record_with_scopes(|frame, _| draw(frame))
    }

    /// As [`record`](Self::record), where the innermost scope must be a sort.
    #[inline]
    pub fn record_sorted(
        &mut self,
        draw: impl FnOnce(&mut Sorter<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        self.record_with_scopes(|frame, scopes| match scopes.last() {
            Some(OpenScope::Sort(saved)) => draw(&mut saved.create_sorter(frame)),
            _ => Err(Error::NotSorting),
        })
    }

    /// If `enter` fails, this opens a scope that hides its contents, so that the caller's pop
    /// stays balanced.
    #[inline]
    pub fn push_scope(
        &mut self,
        enter: impl FnOnce(&mut Frame<'_>) -> Result<OpenScope>,
    ) -> Result<()> {
        self.record_with_scopes(|frame, scopes| {
            let result = enter(frame).map(|scope| scopes.push(scope));
            result.inspect_err(|_| scopes.push(frame.enter_empty_clip().into()))
        })
    }

    pub fn push_pass(&mut self, target: Sprite, clear_color: Option<Color>) -> Result<()> {
        let mut begun = None;
        self.push_scope(|frame| {
            begun = Some(frame.begin_offscreen_pass(target, clear_color)?);
            Ok(OpenScope::Pass)
        })?;
        if let (Some((mut pass, inner_cursor)), Some(cursor)) = (begun, &mut self.cursor) {
            mem::swap(&mut pass.batch, &mut self.batch);
            self.passes.push((pass, mem::replace(cursor, inner_cursor)));
        }
        Ok(())
    }

    pub fn pop_scope(&mut self) -> Result<()> {
        let cursor = self.cursor.as_mut().ok_or(Error::NoFrame)?;
        let scope = self.scopes.pop().ok_or(Error::NoScope)?;
        if let Some((mut pass, outer_cursor)) =
            self.passes.pop_if(|_| matches!(scope, OpenScope::Pass))
        {
            mem::swap(&mut pass.batch, &mut self.batch);
            *cursor = outer_cursor;
            cursor.resume(&mut self.batch, &mut self.atlas).end_offscreen_pass(pass);
        } else {
            let mut frame = cursor.resume(&mut self.batch, &mut self.atlas);
            scope.restore(&mut frame);
            *cursor = frame.suspend();
        }
        Ok(())
    }

    #[inline]
    fn record_with_scopes<T>(
        &mut self,
        draw: impl FnOnce(&mut Frame<'_>, &mut Vec<OpenScope>) -> Result<T>,
    ) -> Result<T> {
        let cursor = self.cursor.as_mut().ok_or(Error::NoFrame)?;
        let mut frame = cursor.resume(&mut self.batch, &mut self.atlas);
        let mut result = draw(&mut frame, &mut self.scopes);
        if result.is_err() {
            frame.count_rejection();
        }
        if let Some(reason) = frame.take_rejection() {
            result = result.and(Err(reason.into()));
        }
        *cursor = frame.suspend();
        result
    }
}
