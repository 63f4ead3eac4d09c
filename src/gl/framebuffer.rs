//! What a draw must know about the framebuffer and the host state around it.

use glow::HasContext;

use super::capabilities::Capabilities;

/// A yes-or-no property of the bound framebuffer, or of how the host draws to it.
#[derive(Clone, Copy)]
pub(crate) enum Property {
    /// It encodes to sRGB during a draw. On desktop GL the draw disables that.
    EncodesSrgb,
    IsMultisampled,
    /// A draw can blend with two sources, which needs it to have one draw buffer.
    HasDualSource,
    HasScissorTest,
    /// The host has set `glClipControl` to an upper-left origin.
    HasUpperLeftOrigin,
}

/// The value of every [`Property`].
#[derive(Clone, Copy)]
pub(super) struct Properties([bool; Property::ALL.len()]);

impl Property {
    const ALL: [Self; 5] = [
        Self::EncodesSrgb,
        Self::IsMultisampled,
        Self::HasDualSource,
        Self::HasScissorTest,
        Self::HasUpperLeftOrigin,
    ];

    pub(super) unsafe fn query(self, gl: &glow::Context, capabilities: &Capabilities) -> bool {
        // SAFETY: the context is current, and has each parameter that is queried, with one value.
        unsafe {
            let query = |parameter| gl.get_parameter_i32(parameter) as u32;
            match self {
                Self::EncodesSrgb => query_srgb_encoding(gl, capabilities),
                Self::IsMultisampled => query(glow::SAMPLE_BUFFERS) != 0,
                Self::HasDualSource => {
                    capabilities.has_dual_source
                        && (1..query(glow::MAX_DRAW_BUFFERS))
                            .all(|index| query(glow::DRAW_BUFFER0 + index) == glow::NONE)
                }
                Self::HasScissorTest => gl.is_enabled(glow::SCISSOR_TEST),
                Self::HasUpperLeftOrigin => {
                    capabilities.has_clip_control && query(glow::CLIP_ORIGIN) == glow::UPPER_LEFT
                }
            }
        }
    }
}

impl Properties {
    pub unsafe fn query(gl: &glow::Context, capabilities: &Capabilities) -> Self {
        // SAFETY: the context is current.
        Self(Property::ALL.map(|property| unsafe { property.query(gl, capabilities) }))
    }

    pub fn get(self, property: Property) -> bool {
        self.0[property as usize]
    }

    /// Those of a render target in the same context.
    pub fn to_offscreen(self, capabilities: &Capabilities) -> Self {
        Self(Property::ALL.map(|property| match property {
            Property::HasDualSource => capabilities.has_dual_source,
            Property::HasUpperLeftOrigin => self.get(property),
            _ => false,
        }))
    }
}

unsafe fn query_srgb_encoding(gl: &glow::Context, capabilities: &Capabilities) -> bool {
    // SAFETY: the context is current, and the attachment is one that it names itself.
    unsafe {
        if capabilities.is_desktop
            || capabilities.has_srgb_control && !gl.is_enabled(glow::FRAMEBUFFER_SRGB)
        {
            return false;
        }
        let attachment = gl.get_parameter_i32(glow::DRAW_BUFFER0) as u32;
        let query = |name| {
            gl.get_framebuffer_attachment_parameter_i32(glow::DRAW_FRAMEBUFFER, attachment, name)
                as u32
        };
        attachment != glow::NONE
            && query(glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != glow::NONE
            && query(glow::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == glow::SRGB
    }
}
