//! Console output on Windows, where the program uses the GUI subsystem.

#![allow(unsafe_code)]

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};

/// Attaches to the parent process's console, if it has one.
pub fn attach_to_parent() {
    // SAFETY: these take no pointers and accept any handle. Nothing has used the streams yet.
    unsafe {
        let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|id| (id, GetStdHandle(id)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // `AttachConsole` may replace redirected handles, so restore them.
        for (id, handle) in streams {
            if matches!(GetFileType(handle), FILE_TYPE_DISK | FILE_TYPE_PIPE) {
                SetStdHandle(id, handle);
            }
        }
    }
}
