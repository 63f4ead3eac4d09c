//! Snapshots of all GL state. The parameters are discovered by querying every enum value.

use std::collections::BTreeMap;
use std::ffi::CStr;

use onedraw::glow::{self, HasContext};

use crate::scene::load_function;
use crate::support::RenderFixture;

/// An exclusive upper bound on the parameter enums of all versions and extensions.
const PARAMETER_END: u32 = 0x9800;
/// Timestamps and free-memory counters, which change without GL calls.
const VOLATILE_PARAMETERS: [u32; 7] =
    [glow::TIMESTAMP, 0x87fb, 0x87fc, 0x87fd, 0x9049, 0x904a, 0x904b];
/// Device and driver identifiers. Querying them crashes Mesa 22's software renderer.
const CRASHING_PARAMETERS: std::ops::RangeInclusive<u32> = 0x9596..=0x959a;
/// The number of indices queried for indexed state, such as texture units and draw buffers.
const INDEX_COUNT: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Query {
    Integer,
    Float,
    Enabled,
    OfUnit(u32),
    IntegerAt(u32),
    EnabledAt(u32),
}

/// The state queries that a context supports.
pub struct Probe {
    queries: Vec<(Query, u32)>,
    get_at: unsafe extern "system" fn(u32, u32, *mut i32),
    is_enabled_at: unsafe extern "system" fn(u32, u32) -> u8,
}

#[derive(PartialEq)]
pub struct Snapshot(BTreeMap<(Query, u32), [i32; 4]>);

impl Probe {
    pub fn new(fixture: &RenderFixture) -> Self {
        use Query::*;
        // SAFETY: these are the two functions' types.
        let (get_at, is_enabled_at) = unsafe {
            (load_function(fixture, c"glGetIntegeri_v"), load_function(fixture, c"glIsEnabledi"))
        };
        let mut probe = Self { queries: Vec::new(), get_at, is_enabled_at };
        let gl = fixture.gl();
        for name in (0..PARAMETER_END).filter(|name| {
            !VOLATILE_PARAMETERS.contains(name) && !CRASHING_PARAMETERS.contains(name)
        }) {
            let is_supported = |query| {
                probe.read_parameter(gl, query, name);
                // SAFETY: `gl` made the context current.
                unsafe { gl.get_error() == glow::NO_ERROR }
            };
            let mut queries = Vec::new();
            if is_supported(Integer) {
                queries.extend([Integer, Float].into_iter().chain((0..INDEX_COUNT).map(OfUnit)));
            }
            queries.extend(is_supported(Enabled).then_some(Enabled));
            for indexed in [IntegerAt, EnabledAt] {
                queries
                    .extend((0..INDEX_COUNT).map(indexed).take_while(|&query| is_supported(query)));
            }
            probe.queries.extend(queries.into_iter().map(|query| (query, name)));
        }
        probe
    }

    #[track_caller]
    pub fn snapshot(&self, fixture: &RenderFixture) -> Snapshot {
        let gl = fixture.gl();
        let values = self
            .queries
            .iter()
            .map(|&(query, name)| ((query, name), self.read_parameter(gl, query, name)));
        let snapshot = Snapshot(values.collect());
        fixture.assert_no_gl_error();
        snapshot
    }

    /// Fails if `operation` changes any state or raises a GL error.
    #[track_caller]
    pub fn assert_state_preserved<R>(
        &self,
        fixture: &mut RenderFixture,
        case: &str,
        operation: impl FnOnce(&mut RenderFixture) -> R,
    ) -> R {
        let before = self.snapshot(fixture);
        let result = operation(fixture);
        let changes = before.changes(&self.snapshot(fixture));
        assert!(changes.is_empty(), "{case} changed {changes:x?}");
        result
    }

    /// Returns the parameter's first four values. Only format lists have more.
    fn read_parameter(&self, gl: &glow::Context, query: Query, name: u32) -> [i32; 4] {
        let mut values = [0; 256];
        // SAFETY: the context is current, and no name has as many values as the buffer.
        unsafe {
            match query {
                Query::Integer => gl.get_parameter_i32_slice(name, &mut values),
                Query::Float => {
                    gl.get_parameter_f32_slice(name, bytemuck::cast_slice_mut(&mut values));
                }
                Query::Enabled => values[0] = gl.is_enabled(name).into(),
                Query::OfUnit(unit) => {
                    let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
                    gl.active_texture(glow::TEXTURE0 + unit);
                    gl.get_parameter_i32_slice(name, &mut values);
                    gl.active_texture(active);
                }
                Query::IntegerAt(index) => (self.get_at)(name, index, values.as_mut_ptr()),
                Query::EnabledAt(index) => values[0] = (self.is_enabled_at)(name, index).into(),
            }
        }
        std::array::from_fn(|index| values[index])
    }
}

impl Snapshot {
    /// Returns the sorted parameter enums whose values differ in `later`.
    pub fn changes(&self, later: &Self) -> Vec<u32> {
        let differing = self.0.iter().filter(|&(key, value)| later.0[key] != *value);
        let mut names: Vec<_> = differing.map(|(key, _)| key.1).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// Returns the `glIs*` function and the name of each live object in the context.
pub fn list_objects(fixture: &RenderFixture) -> Vec<(&'static CStr, u32)> {
    let kinds = [
        c"glIsBuffer",
        c"glIsFramebuffer",
        c"glIsProgram",
        c"glIsRenderbuffer",
        c"glIsSampler",
        c"glIsShader",
        c"glIsTexture",
        c"glIsVertexArray",
    ];
    let list_of_kind = |kind: &'static CStr| {
        // SAFETY: they all have this type, and `load_function` makes the context current.
        let exists: unsafe extern "system" fn(u32) -> u8 = unsafe { load_function(fixture, kind) };
        // SAFETY: `glIs*` accepts any object name.
        (1..200).filter(move |&name| unsafe { exists(name) } != 0).map(move |name| (kind, name))
    };
    kinds.into_iter().flat_map(list_of_kind).collect()
}
