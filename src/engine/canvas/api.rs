//! The choice between desktop OpenGL and OpenGL ES.

/// The graphics API to request. The driver may provide a later, compatible version. A browser always
/// provides WebGL 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Api {
    /// OpenGL 3.3, core profile. Falls back to OpenGL ES 3.0 if the driver lacks it.
    #[default]
    Gl,
    /// OpenGL ES 3.0.
    Gles,
}
