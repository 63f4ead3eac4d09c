//! Saving the host's GL state before a call, and restoring it afterwards.

use glow::HasContext;

use super::TextureUnit;
use super::capabilities::Capabilities;
use super::platform::{self, Bindings, Context};
use super::state::FixedState;

/// Returned by [`enter`](Self::enter), to be given back to [`leave`](Self::leave).
pub(super) struct HostState {
    /// `None` if the host's state is not restored.
    saved: Option<(FixedState, Bindings)>,
    own_state: FixedState,
    units: &'static [TextureUnit],
}

impl HostState {
    /// Sets `own_state`. If `restores`, it first saves the host's state and the bindings of `units`.
    pub unsafe fn enter(
        gl: &Context,
        capabilities: &Capabilities,
        own_state: FixedState,
        units: &'static [TextureUnit],
        restores: bool,
    ) -> Self {
        // SAFETY: the context is current.
        unsafe {
            let saved =
                restores.then(|| (FixedState::query(gl, capabilities), Bindings::query(gl, units)));
            own_state.apply(gl, capabilities, saved.as_ref().map(|(state, _)| state));
            platform::set_platform_state(gl);
            Self { saved, own_state, units }
        }
    }

    /// Changes the renderer's own state, between `enter` and `leave`.
    pub unsafe fn update(
        &mut self,
        gl: &Context,
        capabilities: &Capabilities,
        own_state: FixedState,
    ) {
        if own_state != self.own_state {
            // SAFETY: the context is current, and has the previous state.
            unsafe { own_state.apply(gl, capabilities, Some(&self.own_state)) };
            self.own_state = own_state;
        }
    }

    pub unsafe fn leave(self, gl: &Context, capabilities: &Capabilities) {
        // SAFETY: the context is current, and `saved` was read from it.
        unsafe {
            if let Some((host_state, bindings)) = self.saved {
                host_state.apply(gl, capabilities, Some(&self.own_state));
                return bindings.restore(gl, self.units);
            }
            // If a texture stayed bound, a later call could save it as the host's, and restore it
            // after deleting it.
            for unit in self.units {
                unit.activate(gl);
                gl.bind_texture(unit.target, None);
                gl.bind_sampler(unit.index, None);
            }
        }
    }
}
