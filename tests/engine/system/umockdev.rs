//! Input devices that exist only in this process, which must have umockdev preloaded.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int, c_void};
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::BorrowedFd;
use std::ptr::null_mut;

use libloading::Library;
use tempfile::TempDir;

pub const PRELOAD: &str = "libumockdev-preload.so.0";
pub const KEY: u16 = 1;
pub const AXIS: u16 = 3;
pub const HAT_X: u16 = 16;
pub const HAT_Y: u16 = 17;

type Pointer = *mut c_void;
type CStrPointer = *const c_char;

/// A device's identity and capabilities. Hats range from -1 to 1, and other axes from 0 to 255.
#[derive(Clone, Copy)]
pub struct Model {
    /// Bus, vendor, product and version.
    pub id: [u16; 4],
    pub keys: &'static [u16],
    pub axes: &'static [u16],
}

impl Model {
    fn format_ioctl_replies(&self, node: &str) -> String {
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02X}")).collect::<String>();
        let bits = |codes: &[u16], length: usize| {
            let mut bytes = vec![0; length];
            codes.iter().for_each(|&code| bytes[usize::from(code / 8)] |= 1 << (code % 8));
            format!("{length} {}", hex(&bytes))
        };
        let mut replies = vec![
            format!("@DEV {node}"),
            format!("EVIOCGID 0 {}", hex(self.id.map(u16::to_ne_bytes).as_flattened())),
            format!("EVIOCGNAME 4 {:0<256}", hex(b"pad")),
            format!("EVIOCGBIT(1) {}", bits(self.keys, 96)),
            format!("EVIOCGBIT(3) {}", bits(self.axes, 8)),
            format!("EVIOCGBIT(21) {}", bits(&[], 16)),
        ];
        for &axis in self.axes {
            let info = if axis >= HAT_X { [0, -1, 1, 0, 0, 0] } else { [127, 0, 255, 0, 0, 0] };
            let index = if axis == 0 { String::new() } else { format!("({axis})") };
            replies.push(format!(
                "EVIOCGABS{index} 0 {}",
                hex(info.map(i32::to_ne_bytes).as_flattened())
            ));
        }
        replies.join("\n") + "\n"
    }
}

pub struct Testbed {
    library: &'static Library,
    testbed: Pointer,
    directory: TempDir,
}

/// Calls `umockdev_testbed_NAME` on the testbed, with arguments of the types given.
macro_rules! call {
    ($self:ident.$name:ident($($argument:expr => $type:ty),*) -> $output:ty) => {{
        let name = concat!("umockdev_testbed_", stringify!($name)).as_bytes();
        // SAFETY: each use spells out the signature in umockdev.h, and its strings outlive the call.
        unsafe {
            let function = $self.library.get::<unsafe extern "C" fn(Pointer, $($type),*) -> $output>(name);
            function.unwrap()($self.testbed, $($argument),*)
        }
    }};
}

impl Testbed {
    pub fn new() -> Self {
        // SAFETY: the library's constructors are sound, and the signature is that in umockdev.h.
        let (library, testbed) = unsafe {
            let library = &*Box::leak(Box::new(Library::new("libumockdev.so.0").unwrap()));
            let new = library.get::<unsafe extern "C" fn() -> Pointer>(b"umockdev_testbed_new");
            (library, new.unwrap()())
        };
        Self { library, testbed, directory: TempDir::new().unwrap() }
    }

    pub fn plug(&self, slot: u8, model: Model) {
        let (node, replies) = (get_node_path(slot), self.directory.path().join(slot.to_string()));
        fs::write(&replies, model.format_ioctl_replies(&node)).unwrap();
        let record = format!(
            "P: {}\nN: input/event{slot}\nE: DEVNAME={node}\nE: SUBSYSTEM=input\nE: ID_INPUT_JOYSTICK=1\nA: dev=13:{}\n",
            get_sysfs_path(slot),
            64 + slot,
        );
        let [node, replies, record] = [&node, replies.to_str().unwrap(), &record].map(to_c_string);
        let loaded = call!(self.load_ioctl(node.as_ptr() => CStrPointer, replies.as_ptr() => CStrPointer, null_mut() => Pointer) -> c_int);
        let added = call!(self.add_from_string(record.as_ptr() => CStrPointer, null_mut() => Pointer) -> c_int);
        assert!(loaded != 0 && added != 0);
    }

    /// Sends the `remove` uevent. The sysfs files stay, because listeners read them asynchronously.
    pub fn unplug(&self, slot: u8) {
        let [path, action] = [&format!("/sys{}", get_sysfs_path(slot)), "remove"].map(to_c_string);
        call!(self.uevent(path.as_ptr() => CStrPointer, action.as_ptr() => CStrPointer) -> ());
    }

    /// Deletes the device's sysfs files without sending a uevent.
    pub fn remove(&self, slot: u8) {
        let path = to_c_string(&format!("/sys{}", get_sysfs_path(slot)));
        call!(self.remove_device(path.as_ptr() => CStrPointer) -> ());
    }

    /// Sends an evdev event, followed by `SYN_REPORT`.
    pub fn send(&self, slot: u8, kind: u16, code: u16, value: i32) {
        let node = to_c_string(&get_node_path(slot));
        let device = call!(self.get_dev_fd(node.as_ptr() => CStrPointer) -> c_int);
        // SAFETY: the testbed keeps the descriptor open.
        let device = unsafe { BorrowedFd::borrow_raw(device) }.try_clone_to_owned().unwrap();
        let event = [
            &[0; 16][..],
            &kind.to_ne_bytes(),
            &code.to_ne_bytes(),
            &value.to_ne_bytes(),
            &[0; 24],
        ];
        File::from(device).write_all(&event.concat()).unwrap();
    }
}

fn get_node_path(slot: u8) -> String {
    format!("/dev/input/event{slot}")
}

fn get_sysfs_path(slot: u8) -> String {
    format!("/devices/virtual/input/input{slot}/event{slot}")
}

fn to_c_string(text: &str) -> CString {
    CString::new(text).unwrap()
}
