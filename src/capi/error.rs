//! Results and errors.

use std::any::{Any, type_name};
use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::formats::{self, Cause};

/// The outcome of a call. After any value but `OD_OK`, `od_get_last_error` has the details.
///
/// cbindgen:rename-all=None
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum od_result {
    /// The call succeeded.
    OD_OK = 0,
    /// A required pointer is `NULL`.
    OD_ERROR_NULL_POINTER = 1,
    /// A handle or a sprite is zero, destroyed, of another type or from another context.
    OD_ERROR_INVALID_HANDLE = 2,
    /// A string is not valid UTF-8.
    OD_ERROR_INVALID_UTF8 = 3,
    /// A value is out of range, not finite, or inconsistent with another.
    OD_ERROR_INVALID_ARGUMENT = 4,
    /// A scope was popped without a push, or is still open at the end of the frame.
    OD_ERROR_UNBALANCED_SCOPE = 5,
    /// The call is not allowed now, such as a draw outside a frame.
    OD_ERROR_INVALID_STATE = 6,
    /// A file, or a name in a file, does not exist.
    OD_ERROR_NOT_FOUND = 7,
    /// A file cannot be read or written, is malformed, or uses an unsupported feature.
    OD_ERROR_FILE = 8,
    /// The atlas has no space left. Its sprites still draw.
    OD_ERROR_ATLAS_FULL = 9,
    /// A limit of the library or of the GL context is exceeded.
    OD_ERROR_LIMIT = 10,
    /// A shader does not compile, or lacks a uniform.
    OD_ERROR_SHADER = 11,
    /// The GL context is missing, too old, lost or out of memory.
    OD_ERROR_GL = 12,
    /// A bug in the library. The context can now only be destroyed.
    OD_ERROR_PANIC = 13,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("`{0}` is NULL")]
    NullPointer(&'static str),
    #[error("{type_name} {id:#x} is zero, destroyed, of another type or from another context")]
    InvalidHandle { type_name: &'static str, id: u64 },
    #[error("`{parameter}` is not valid UTF-8 at byte {byte_index}")]
    InvalidUtf8 { parameter: &'static str, byte_index: usize },
    #[error("`{parameter}` is {value}, but must be {expected}")]
    InvalidValue { parameter: &'static str, value: f64, expected: &'static str },
    #[error("`{parameter}` is {index}, but must be below {count}")]
    IndexOutOfRange { parameter: &'static str, index: usize, count: usize },
    #[error("`capacity` is {capacity}, but must be at least {required}")]
    BufferTooSmall { capacity: usize, required: usize },
    #[error("{0}")]
    InvalidArgument(&'static str),
    #[error("there is no {kind} {name:?}")]
    NotFound { kind: &'static str, name: String },
    #[error("no scope is open")]
    NoScope,
    #[error("{0} scope(s) are still open")]
    OpenScopes(usize),
    #[error("the innermost scope is not from od_push_sort")]
    NotSorting,
    #[error("no frame is open: call od_begin_frame first")]
    NoFrame,
    #[error("it can remove sprites, so it must be called outside a frame")]
    FrameOpen,
    #[error("the context is in use by another call")]
    ContextInUse,
    #[error("there are already {limit} of {type_name}")]
    TooManyObjects { type_name: &'static str, limit: usize },
    #[error("internal error: {0}")]
    Panic(String),
    #[error("an earlier call had an internal error, so the context can only be destroyed")]
    Poisoned,
    #[error(transparent)]
    Core(#[from] crate::Error),
    #[error(transparent)]
    File(#[from] formats::Error),
    #[error(transparent)]
    Image(#[from] Cause),
}

impl Error {
    #[cold]
    fn from_panic(payload: Box<dyn Any + Send>) -> Self {
        let literal = payload.downcast_ref::<&str>().map(|&message| message.to_owned());
        Self::Panic(literal.or_else(|| payload.downcast_ref().cloned()).unwrap_or_default())
    }

    fn classify(&self) -> od_result {
        use od_result::*;
        match self {
            Self::NullPointer(_) => OD_ERROR_NULL_POINTER,
            Self::InvalidHandle { .. } => OD_ERROR_INVALID_HANDLE,
            Self::InvalidUtf8 { .. } => OD_ERROR_INVALID_UTF8,
            Self::InvalidValue { .. }
            | Self::IndexOutOfRange { .. }
            | Self::BufferTooSmall { .. }
            | Self::InvalidArgument(_) => OD_ERROR_INVALID_ARGUMENT,
            Self::NotFound { .. } => OD_ERROR_NOT_FOUND,
            Self::NoScope | Self::OpenScopes(_) => OD_ERROR_UNBALANCED_SCOPE,
            Self::NotSorting | Self::NoFrame | Self::FrameOpen | Self::ContextInUse => {
                OD_ERROR_INVALID_STATE
            }
            Self::TooManyObjects { .. } => OD_ERROR_LIMIT,
            Self::Panic(_) | Self::Poisoned => OD_ERROR_PANIC,
            Self::Core(error) => classify_core_error(error),
            Self::File(formats::Error { cause, .. }) | Self::Image(cause) => classify_cause(cause),
        }
    }
}

fn classify_core_error(error: &crate::Error) -> od_result {
    use od_result::*;

    use crate::Error::*;
    match error {
        UnknownSprite => OD_ERROR_INVALID_HANDLE,
        AtlasFull { .. } => OD_ERROR_ATLAS_FULL,
        PixelsNotHeld | StaleRecording | NoHostTexture | TargetInUse => OD_ERROR_INVALID_STATE,
        LayerTooLarge { .. }
        | TooManyRepeats { .. }
        | TooManyLights { .. }
        | PathTooComplex { .. }
        | TextTooLong { .. }
        | GlLimit { .. } => OD_ERROR_LIMIT,
        BadFont { .. } => OD_ERROR_FILE,
        Shader { .. } | Uniform { .. } => OD_ERROR_SHADER,
        NoContext | ContextLost | GlTooOld { .. } | GlOutOfMemory { .. } | GlObject(_) => {
            OD_ERROR_GL
        }
        _ => OD_ERROR_INVALID_ARGUMENT,
    }
}

fn classify_cause(cause: &Cause) -> od_result {
    match cause {
        Cause::NotFound | Cause::NoSuch { .. } => od_result::OD_ERROR_NOT_FOUND,
        Cause::Limit { .. } | Cause::ImageSize { .. } => od_result::OD_ERROR_LIMIT,
        Cause::Refused(error) => classify_core_error(error),
        Cause::Referenced(error) => classify_cause(&error.cause),
        _ => od_result::OD_ERROR_FILE,
    }
}

thread_local! {
    /// NUL-terminated, unless it is empty.
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs the body of an exported function, and converts its error or panic to a result code.
#[inline]
pub fn report<F: FnOnce() -> Result<()>>(body: F) -> od_result {
    match catch_panic(body) {
        Ok(()) => od_result::OD_OK,
        Err(error) => store_error(type_name::<F>(), error),
    }
}

#[inline]
pub fn catch_panic(body: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| Err(Error::from_panic(payload)))
}

/// The last `od_` segment of `closure_type_name` is the exported function that defines the closure.
#[cold]
fn store_error(closure_type_name: &str, error: Error) -> od_result {
    let function = closure_type_name.rsplit("::").find(|segment| segment.starts_with("od_"));
    // This fails only while the thread exits, when the message has been freed.
    let _ = LAST_ERROR.try_with(|message| {
        let mut message = message.borrow_mut();
        message.clear();
        write!(message, "{}: {error}\0", function.unwrap_or("onedraw"))
    });
    error.classify()
}

/// Returns the message of the last failed call on this thread, or "" if there was none. It is valid
/// until another call fails on this thread. A successful call does not clear it.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_last_error() -> *const c_char {
    let pointer = LAST_ERROR.try_with(|message| {
        let message = message.borrow();
        (!message.is_empty()).then(|| message.as_ptr().cast())
    });
    pointer.ok().flatten().unwrap_or(c"".as_ptr())
}

/// Returns the library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn od_get_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
