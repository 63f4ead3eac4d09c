//! The linked shader variants, and the choice of one for a draw.

use std::sync::{Arc, Weak};

use super::capabilities::Capabilities;
use super::program::Program;
use super::shader_source::ShaderKey;
use crate::Result;
use crate::encoding::{MaterialCode, ShaderFeatures};

/// Beyond this many variants with materials, the least recently used is deleted.
const MAX_MATERIAL_VARIANT_COUNT: usize = 64;

struct Variant {
    features: ShaderFeatures,
    materials: Vec<Arc<MaterialCode>>,
    /// The effect's source. Once the effect is dropped, the variant is deleted.
    effect: Option<Weak<str>>,
    /// An error is kept, so that invalid source is not compiled in every frame.
    program: Result<Program>,
    last_use: u64,
}

/// Which linked variants may stand in for the one that a draw needs.
#[derive(Clone, Copy)]
pub(super) enum Fallback {
    /// Those with the same features and more materials.
    MoreMaterials,
    /// Also those with more features, except these.
    MoreFeatures { except: ShaderFeatures },
}

#[derive(Default)]
pub(super) struct ProgramCache {
    variants: Vec<Variant>,
    use_count: u64,
}

impl ProgramCache {
    /// Makes a variant for `key` current, linking it if there is none, and sets the effect's uniforms.
    pub unsafe fn bind(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        key: ShaderKey<'_>,
        fallback: Fallback,
    ) -> Result<&mut Program> {
        let is_unreachable = |variant: &mut Variant| {
            variant.effect.as_ref().is_some_and(|source| source.strong_count() == 0)
        };
        // SAFETY: the context is current, and owns every program here.
        unsafe {
            self.variants.extract_if(.., is_unreachable).for_each(|variant| variant.delete(gl));
            let variant = match self.find_cheapest(key, fallback) {
                Some(index) => &mut self.variants[index],
                None => {
                    self.evict_least_recently_used(gl);
                    self.variants.push_mut(Variant {
                        features: key.features,
                        materials: key.materials.to_vec(),
                        effect: key.effect.map(|effect| Arc::downgrade(&effect.source)),
                        program: Program::new(gl, capabilities, key),
                        last_use: 0,
                    })
                }
            };
            self.use_count += 1;
            variant.last_use = self.use_count;
            let program = variant.program.as_mut().map_err(|error| error.clone())?;
            program.bind(gl, key.effect)?;
            Ok(program)
        }
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current, and owns every program here.
        self.variants.drain(..).for_each(|variant| unsafe { variant.delete(gl) });
    }

    fn find_cheapest(&self, key: ShaderKey<'_>, fallback: Fallback) -> Option<usize> {
        let usable =
            self.variants.iter().enumerate().filter(|(_, variant)| variant.serves(key, fallback));
        let to_cost = |variant: &Variant| {
            variant.features.bits().count_ones() as usize + variant.materials.len()
        };
        usable.min_by_key(|(_, variant)| to_cost(variant)).map(|(index, _)| index)
    }

    unsafe fn evict_least_recently_used(&mut self, gl: &glow::Context) {
        let evictable =
            self.variants.iter().enumerate().filter(|(_, variant)| !variant.materials.is_empty());
        if evictable.clone().count() >= MAX_MATERIAL_VARIANT_COUNT
            && let Some((index, _)) = evictable.min_by_key(|(_, variant)| variant.last_use)
        {
            // SAFETY: the context is current, and owns the program.
            unsafe { self.variants.swap_remove(index).delete(gl) };
        }
    }
}

impl Variant {
    fn serves(&self, key: ShaderKey<'_>, fallback: Fallback) -> bool {
        let has_same_features = self.features == key.features;
        let can_stand_in = self.program.is_ok()
            && match fallback {
                Fallback::MoreMaterials => has_same_features,
                Fallback::MoreFeatures { except } => {
                    self.features.can_replace(key.features) && !self.features.intersects(except)
                }
            };
        (can_stand_in || has_same_features && self.materials.len() == key.materials.len())
            && self.effect.as_ref().map(|source| source.as_ptr().addr())
                == key.effect.map(|effect| Arc::as_ptr(&effect.source).addr())
            && key.materials.iter().all(|code| self.materials.contains(code))
    }

    unsafe fn delete(self, gl: &glow::Context) {
        if let Ok(program) = self.program {
            // SAFETY: the context is current, and owns the program.
            unsafe { program.delete(gl) };
        }
    }
}
