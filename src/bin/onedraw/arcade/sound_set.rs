//! A macro that derives a struct of sounds and its file names from one list.

/// Declares a struct with one sound per name, and a `load` that reads `DIRECTORY/NAME.ogg` for
/// each.
macro_rules! sound_set {
    (struct $set:ident in $directory:literal { $($name:ident)* }) => {
        struct $set {
            $($name: onedraw::engine::Sound,)*
        }

        impl $set {
            fn load(assets: &mut onedraw::engine::Assets) -> onedraw::engine::Result<Self> {
                Ok(Self {
                    $($name: assets.sound(concat!($directory, "/", stringify!($name), ".ogg"))?,)*
                })
            }
        }
    };
}

pub(crate) use sound_set;
