//! Intercepts GL entry points to count draws and uploads independently of the renderer's `Stats`.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use onedraw::glow;

/// The draw calls and uploads that reached GL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// A multi-draw counts once for each of its draws.
    pub draws: usize,
    /// Bytes uploaded to any buffer or texture.
    pub bytes: usize,
    /// The part of `bytes` that was uploaded to a texture array.
    pub page_bytes: usize,
}

thread_local! {
    static TRAFFIC: Cell<Traffic> = Cell::default();
    /// Texture and buffer allocations above this many bytes are skipped, to simulate out-of-memory.
    pub static LARGEST_ALLOCATION: Cell<usize> = const { Cell::new(usize::MAX) };
    /// While `Some`, records the size in bytes of each texture and buffer allocation.
    pub static ALLOCATION_LOG: RefCell<Option<Vec<usize>>> = const { RefCell::new(None) };
    /// The calls to `glGetIntegerv`.
    pub static QUERY_COUNT: Cell<usize> = const { Cell::new(0) };
    /// The programs that were linked.
    pub static LINK_COUNT: Cell<usize> = const { Cell::new(0) };
    /// The point primitives that were drawn.
    pub static POINT_COUNT: Cell<usize> = const { Cell::new(0) };
    /// Replaces the driver's `GL_SUBPIXEL_BITS`.
    pub static SUBPIXEL_BITS: Cell<Option<i32>> = const { Cell::new(None) };
}

/// Runs `operation`, and returns its result and its traffic through functions from [`intercept`].
pub fn measure_traffic<R>(operation: impl FnOnce() -> R) -> (R, Traffic) {
    TRAFFIC.take();
    (operation(), TRAFFIC.take())
}

/// Returns the address that a loader should use for the GL function `name`, located at `real`.
///
/// Returns null for draw and upload functions that have no spy, so that calling one fails the test.
pub fn intercept(name: &CStr, real: *const c_void) -> *const c_void {
    const BLOCKED_PREFIXES: [&str; 9] = [
        "glDrawArrays",
        "glDrawElements",
        "glDrawRange",
        "glDrawTransform",
        "glMultiDraw",
        "glNamedBuffer",
        "glTextureSubImage",
        "glCompressedTex",
        "glBlitFramebuffer",
    ];
    let name = name.to_str().unwrap();
    match find_spy(name, real) {
        Some(spy) if !real.is_null() => spy,
        _ if BLOCKED_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) => std::ptr::null(),
        _ => real,
    }
}

type Data = *const c_void;

macro_rules! spies {
    ($(
        $name:literal($($argument:ident: $type:ty),*)
            $(allocates $bytes:expr)? $(=> $count:expr)?;
    )*) => {
        fn find_spy(name: &str, real: Data) -> Option<Data> {
            match name {
                $($name => {
                    // EGL gives one address for all contexts.
                    static REAL: AtomicPtr<c_void> = AtomicPtr::new(std::ptr::null_mut());
                    type Function = unsafe extern "system" fn($($type),*);
                    unsafe extern "system" fn spy($($argument: $type),*) {
                        $(if $bytes > LARGEST_ALLOCATION.get() {
                            return;
                        }
                        ALLOCATION_LOG.with_borrow_mut(|log| log.as_mut().map(|log| log.push($bytes)));)?
                        $($count;)?
                        // SAFETY: this is the named function, which has this signature.
                        unsafe {
                            std::mem::transmute::<*mut c_void, Function>(REAL.load(Relaxed))(
                                $($argument),*
                            );
                        }
                    }
                    REAL.store(real.cast_mut(), Relaxed);
                    Some(spy as Function as Data)
                })*
                _ => None,
            }
        }
    };
}

spies! {
    "glGetIntegerv"(name: u32, values: *mut i32) => {
        QUERY_COUNT.set(QUERY_COUNT.get() + 1);
        if let (glow::SUBPIXEL_BITS, Some(bits)) = (name, SUBPIXEL_BITS.get()) {
            // SAFETY: the caller passes space for the parameter's one value.
            return unsafe { values.write(bits) };
        }
    };
    "glLinkProgram"(program: u32) => LINK_COUNT.set(LINK_COUNT.get() + 1);
    "glDrawArrays"(mode: u32, first: i32, count: i32) => {
        POINT_COUNT.set(POINT_COUNT.get() + if mode == glow::POINTS { count as usize } else { 0 });
        count_draws(1)
    };
    "glDrawArraysInstanced"(mode: u32, first: i32, count: i32, instances: i32) => count_draws(1);
    "glDrawElements"(mode: u32, count: i32, kind: u32, indices: Data) => count_draws(1);
    "glDrawElementsInstanced"(mode: u32, count: i32, kind: u32, indices: Data, instances: i32)
        => count_draws(1);
    "glMultiDrawArrays"(mode: u32, firsts: Data, counts: Data, draws: i32) => count_draws(draws);
    "glMultiDrawElements"(mode: u32, counts: Data, kind: u32, indices: Data, draws: i32) => count_draws(draws);
    "glBufferData"(target: u32, size: isize, data: Data, usage: u32) allocates size as usize
        => if !data.is_null() { count_upload(target, size as usize) };
    "glFlushMappedBufferRange"(target: u32, offset: isize, size: isize)
        => count_upload(target, size as usize);
    "glBufferStorage"(target: u32, size: isize, data: Data, flags: u32) allocates size as usize
        => if !data.is_null() { count_upload(target, size as usize) };
    "glBufferSubData"(target: u32, offset: isize, size: isize, data: Data)
        => count_upload(target, size as usize);
    "glTexImage2D"(
        target: u32, level: i32, internal_format: i32, width: i32, height: i32, border: i32,
        format: u32, kind: u32, data: Data
    ) allocates get_storage_bytes(internal_format as u32, [width, height, 1])
        => if !data.is_null() { count_texel_upload(target, [width, height, 1], kind) };
    "glTexImage3D"(
        target: u32, level: i32, internal_format: i32, width: i32, height: i32, depth: i32, border: i32,
        format: u32, kind: u32, data: Data
    ) allocates get_storage_bytes(internal_format as u32, [width, height, depth])
        => if !data.is_null() { count_texel_upload(target, [width, height, depth], kind) };
    "glTexStorage2D"(target: u32, levels: i32, internal_format: u32, width: i32, height: i32)
        allocates get_storage_bytes(internal_format, [width, height, 1]);
    "glTexStorage3D"(target: u32, levels: i32, internal_format: u32, width: i32, height: i32, depth: i32)
        allocates get_storage_bytes(internal_format, [width, height, depth]);
    "glTexSubImage2D"(
        target: u32, level: i32, x: i32, y: i32, width: i32, height: i32,
        format: u32, kind: u32, data: Data
    ) => count_texel_upload(target, [width, height, 1], kind);
    "glTexSubImage3D"(
        target: u32, level: i32, x: i32, y: i32, z: i32, width: i32, height: i32, depth: i32,
        format: u32, kind: u32, data: Data
    ) => count_texel_upload(target, [width, height, depth], kind);
}

fn get_storage_bytes(internal_format: u32, size: [i32; 3]) -> usize {
    count_texels(size) * if internal_format == glow::RGBA8 { 4 } else { 16 }
}

fn count_texels(size: [i32; 3]) -> usize {
    size.iter().map(|&side| side as usize).product()
}

fn count_draws(draws: i32) {
    TRAFFIC.set(Traffic { draws: TRAFFIC.get().draws + draws as usize, ..TRAFFIC.get() });
}

fn count_upload(target: u32, bytes: usize) {
    let mut traffic = TRAFFIC.get();
    traffic.bytes += bytes;
    if target == glow::TEXTURE_2D_ARRAY {
        traffic.page_bytes += bytes;
    }
    TRAFFIC.set(traffic);
}

/// Assumes four channels per texel, which is an upper bound.
fn count_texel_upload(target: u32, size: [i32; 3], kind: u32) {
    let channel_bytes = if kind == glow::UNSIGNED_BYTE { 1 } else { 4 };
    count_upload(target, count_texels(size) * 4 * channel_bytes);
}
