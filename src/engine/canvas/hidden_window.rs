//! A hidden Win32 window, for a headless WGL context. winit cannot provide it, because it allows
//! only one event loop per process.

use std::io;
use std::num::NonZeroIsize;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};
use windows_sys::w;
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle};

pub(super) struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    pub(super) fn new() -> io::Result<Self> {
        let class = w!("STATIC");
        // SAFETY: `STATIC` is a system class, and every null argument is optional.
        let (module, window) = unsafe {
            let module = GetModuleHandleW(null());
            let (parent, menu) = (null_mut(), null_mut());
            let window = CreateWindowExW(
                0,
                class,
                null(),
                WS_POPUP,
                0,
                0,
                1,
                1,
                parent,
                menu,
                module,
                null(),
            );
            (module, window)
        };
        let window = NonZeroIsize::new(window as isize).ok_or_else(io::Error::last_os_error)?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(module as isize);
        Ok(Self(handle))
    }

    pub(super) fn handle(&self) -> RawWindowHandle {
        self.0.into()
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: `self` owns the window, and a canvas is dropped on the thread that created it.
        unsafe { DestroyWindow(self.0.hwnd.get() as HWND) };
    }
}
