//! The context.

use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};

use bytemuck::Zeroable;

use super::arguments::{Out, copy_or_zero, filter_nonzero};
use super::error::{Error, Result, catch_panic, od_result, report};
use super::handle::Objects;
use super::recorder::{OpenScope, Recorder};
use super::table::{Handle, Table, create_id};
use super::value::od_size;
use crate::{Atlas, AtlasLimits, Frame};

const SLOT_COUNT: usize = 256;

/// An atlas, the frame that is being recorded, and every other object. It needs no GL context.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct od_context {
    pub id: u64,
}

/// The size of an atlas. The default is what every GL context supports.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_atlas_limits {
    /// Each side is a power of two from 4 to 32,768. The default is 1024 x 1024.
    pub page_size: od_size,
    /// From 1 to 65,536. The default is 256. Pages take memory only once they are needed.
    pub max_pages: u32,
}

impl From<AtlasLimits> for od_atlas_limits {
    fn from(AtlasLimits { page_size, max_pages }: AtlasLimits) -> Self {
        Self { page_size: page_size.into(), max_pages }
    }
}

pub struct Context {
    pub recorder: Recorder,
    pub objects: Objects,
    /// One line for each warning of the last load, then a NUL.
    pub load_warnings: String,
    is_poisoned: bool,
}

impl Context {
    /// Frees an object that owns sprites, which `remove_sprites` removes from the atlas.
    pub fn unload<H: Handle>(
        &mut self,
        get_table: impl FnOnce(&mut Objects) -> &mut Table<H>,
        handle: H,
        remove_sprites: impl FnOnce(H::Object, &mut Atlas),
    ) -> Result<()> {
        if !handle.is_null() {
            let atlas = self.recorder.borrow_idle_atlas()?;
            if let Some(object) = get_table(&mut self.objects).remove(handle)? {
                remove_sprites(object, atlas);
            }
        }
        Ok(())
    }
}

struct Slot {
    /// 0 while the slot is vacant.
    id: AtomicU64,
    /// Null while the slot is vacant, and while a call has borrowed the context.
    context: AtomicPtr<Context>,
}

/// The only state that contexts share. Detecting a stale `od_context` needs memory that outlives it.
/// Slot 0 stays vacant, because the zero handle selects it.
static SLOTS: [Slot; SLOT_COUNT] =
    [const { Slot { id: AtomicU64::new(0), context: AtomicPtr::new(ptr::null_mut()) } };
        SLOT_COUNT];

impl od_context {
    /// Runs `body` with the context, and reports its result.
    #[inline]
    pub fn run(self, body: impl FnOnce(&mut Context) -> Result<()>) -> od_result {
        report(|| {
            let pointer = self.take_pointer()?;
            // SAFETY: the pointer is from `Box::into_raw`, and no other call can get it now.
            let context = unsafe { &mut *pointer };
            let result = match context.is_poisoned {
                true => Err(Error::Poisoned),
                false => catch_panic(|| body(context)),
            };
            if let Err(Error::Panic(_)) = result {
                context.is_poisoned = true;
                context.recorder.abort_frame();
            }
            self.get_slot().context.store(pointer, Ordering::Release);
            result
        })
    }

    /// As [`run`](Self::run), for a function with an output parameter.
    #[inline]
    pub fn output<T>(self, out: Out<T>, body: impl FnOnce(&mut Context) -> Result<T>) -> od_result {
        self.run(|context| out.fill(|| body(context)))
    }

    /// As [`run`](Self::run), for a function that records into the open frame.
    #[inline]
    pub fn draw(self, body: impl FnOnce(&mut Frame<'_>, &mut Objects) -> Result<()>) -> od_result {
        self.run(|Context { recorder, objects, .. }| recorder.record(|frame| body(frame, objects)))
    }

    /// As [`draw`](Self::draw), for a function that opens a scope.
    #[inline]
    pub fn push<S: Into<OpenScope>>(
        self,
        enter: impl FnOnce(&mut Frame<'_>, &mut Objects) -> Result<S>,
    ) -> od_result {
        self.run(|Context { recorder, objects, .. }| {
            recorder.push_scope(|frame| enter(frame, objects).map(Into::into))
        })
    }

    /// Returns the result of `body`, or `false` if the context is unavailable. `body` must neither
    /// panic nor call C.
    #[inline(always)]
    pub fn try_fast_path(self, body: impl FnOnce(&mut Recorder) -> bool) -> bool {
        let slot = self.get_slot();
        let pointer = slot.context.load(Ordering::Acquire);
        if slot.id.load(Ordering::Relaxed) != self.id {
            return false;
        }
        // SAFETY: the context is live and not borrowed, and the contract excludes other threads.
        unsafe { pointer.as_mut() }.is_some_and(|context| body(&mut context.recorder))
    }

    #[inline(always)]
    fn get_slot(self) -> &'static Slot {
        &SLOTS[self.id as usize % SLOT_COUNT]
    }

    /// Takes the context out of its slot, so that a call from a callback fails. The contract
    /// excludes other threads, so this needs no atomic exchange.
    #[inline]
    fn take_pointer(self) -> Result<*mut Context> {
        let slot = self.get_slot();
        if self.id == 0 || slot.id.load(Ordering::Relaxed) != self.id {
            return Err(Error::InvalidHandle { type_name: "od_context", id: self.id });
        }
        let pointer = slot.context.load(Ordering::Acquire);
        if pointer.is_null() {
            return Err(Error::ContextInUse);
        }
        slot.context.store(ptr::null_mut(), Ordering::Relaxed);
        Ok(pointer)
    }

    fn create(limits: AtlasLimits) -> Result<Self> {
        let context = Box::new(Context {
            recorder: Recorder::new(Atlas::new(limits)?),
            objects: Objects::default(),
            load_warnings: "\0".to_owned(),
            is_poisoned: false,
        });
        for (index, slot) in SLOTS.iter().enumerate().skip(1) {
            let id = create_id(index, SLOT_COUNT);
            if slot.id.compare_exchange(0, id, Ordering::Acquire, Ordering::Relaxed).is_ok() {
                slot.context.store(Box::into_raw(context), Ordering::Release);
                return Ok(Self { id });
            }
        }
        Err(Error::TooManyObjects { type_name: "od_context", limit: SLOT_COUNT - 1 })
    }
}

/// Creates a context. `limits` may be `NULL`. Up to 255 contexts can exist at a time.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_context(
    limits: Option<&od_atlas_limits>,
    out: Out<od_context>,
) -> od_result {
    report(|| {
        let (limits, default) = (copy_or_zero(limits), AtlasLimits::default());
        let page_size = filter_nonzero(limits.page_size).map_or(default.page_size, Into::into);
        let max_pages = filter_nonzero(limits.max_pages).unwrap_or(default.max_pages);
        out.fill(|| od_context::create(AtlasLimits { page_size, max_pages }))
    })
}

/// Frees a context and all its objects. It makes no GL call, so first call `od_destroy_renderer` if
/// the GL context lives on.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_context(context: od_context) -> od_result {
    report(|| {
        if context.id != 0 {
            let pointer = context.take_pointer()?;
            context.get_slot().id.store(0, Ordering::Release);
            // SAFETY: the pointer is from `Box::into_raw`, and no slot holds it any more.
            drop(unsafe { Box::from_raw(pointer) });
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::capi::error::od_get_last_error;

    #[test]
    fn a_panic_is_reported_and_leaves_the_context_only_destroyable() {
        let context = od_context::create(AtlasLimits::default()).unwrap();

        assert_eq!(context.run(|_| panic!("index {}", 7)), od_result::OD_ERROR_PANIC);
        // SAFETY: the message is NUL-terminated, and is copied before another call fails.
        let message = unsafe { CStr::from_ptr(od_get_last_error()) }.to_str().unwrap().to_owned();
        assert!(message.ends_with("internal error: index 7"), "{message}");
        assert_eq!(context.run(|_| Ok(())), od_result::OD_ERROR_PANIC);
        assert_eq!(od_destroy_context(context), od_result::OD_OK);
        assert_eq!(context.run(|_| Ok(())), od_result::OD_ERROR_INVALID_HANDLE);
    }
}
