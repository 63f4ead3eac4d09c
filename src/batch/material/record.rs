//! Recording under a material.

use super::scope_cache::{Key, MaterialScope};
use super::{Material, Value};
use crate::batch::draw_state::DrawState;
use crate::batch::frame::check_finite;
use crate::batch::scope::Scope;
use crate::batch::suspend::SavedScope;
use crate::encoding::{ImageParameter, MaterialHeader, ShaderFeatures};
use crate::{Error, Frame, Result, Sprite};

/// Culling allows for a margin at up to this many units per texel.
const MAX_MARGIN_SCALE: f32 = 64.0;

impl Frame<'_> {
    /// Shades all that `draw` records with `material`, with its uniforms as they are now. An inner
    /// call replaces the material of an outer one.
    ///
    /// If the material has an invalid value, that is one rejection, and `draw` records nothing.
    #[inline]
    pub fn with_material<R>(
        &mut self,
        material: &Material,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        match self.enter_material(material) {
            Some(saved) => self.draw_and_restore(saved, draw),
            None => {
                let saved = self.enter_empty_clip();
                self.draw_and_restore(saved, draw)
            }
        }
    }

    /// Returns `None`, having opened no scope, if it rejects `material`.
    #[inline]
    pub(crate) fn enter_material(&mut self, material: &Material) -> Option<SavedMaterial> {
        let key = (material.revision.get(), self.scope.index);
        let cached = self.batch.material_scopes.get(key).filter(|_| !material.is_outdated());
        let saved = SavedMaterial {
            outer: self.get_material_scope(),
            instance_count: self.batch.instances.len(),
            aux_length: self.batch.aux_data.texels().len(),
            uncached_key: cached.is_none().then_some(key),
        };
        match cached {
            Some(inner) => self.set_material_scope(inner),
            None => self.scope = self.open_material_scope(material)?,
        }
        Some(saved)
    }

    #[inline]
    fn get_material_scope(&self) -> MaterialScope {
        let DrawState { shading, cull_margin, .. } = self.batch.state;
        MaterialScope { scope: self.scope, aux_index: shading.material, cull_margin }
    }

    #[inline]
    fn set_material_scope(
        &mut self,
        MaterialScope { scope, aux_index, cull_margin }: MaterialScope,
    ) {
        self.batch.state.shading.material = aux_index;
        self.batch.state.cull_margin = cull_margin;
        self.scope = scope;
    }

    /// Sets `material` in the state, and appends it and a scope. Returns `None` if it rejects it.
    #[inline(never)]
    fn open_material_scope(&mut self, material: &Material) -> Option<Scope> {
        let reloaded = material.get_reloaded();
        let material = reloaded.as_ref().unwrap_or(material);
        let aux_length = self.batch.aux_data.texels().len();
        let Ok(aux_index) = self.push_material(material).map_err(|reason| self.reject(reason))
        else {
            self.batch.aux_data.truncate(aux_length);
            return None;
        };
        self.batch.state.shading.material = aux_index;
        self.batch.state.cull_margin = material.margin.max(0.0) * MAX_MARGIN_SCALE;
        Some(self.scope.reshade(&self.batch.state, &mut self.batch.aux_data))
    }

    /// Appends the header and values of `material` to the aux data, and returns their index.
    fn push_material(&mut self, material: &Material) -> Result<u32> {
        let Material { code, values, margin, error, .. } = material;
        error.clone().map_or(Ok(()), Err)?;
        check_finite("margin", [*margin])?;
        let materials = &mut self.batch.materials;
        match materials.binary_search_by_key(&code.id, |known| known.id) {
            Ok(index) if materials[index] == *code => {}
            Ok(_) => {
                let log = "two materials have the same hash: change the source of either".into();
                return Err(Error::Shader { log });
            }
            Err(index) => materials.insert(index, code.clone()),
        }
        self.batch.features |= ShaderFeatures::MATERIALS | ShaderFeatures::IMAGES;

        let header = MaterialHeader { id: code.id, margin: margin.max(0.0), padding: [0; 2] };
        let aux_index = self.batch.aux_data.push(header);
        for value in values {
            match *value {
                Value::Floats(floats) => {
                    check_finite("material's uniform", floats)?;
                    self.batch.aux_data.push(floats);
                }
                Value::Image(sprite) => {
                    let image = self.encode_image_parameter(sprite)?;
                    self.batch.aux_data.push(image);
                }
            }
        }
        Ok(aux_index)
    }

    fn encode_image_parameter(&mut self, sprite: Sprite) -> Result<ImageParameter> {
        let sprite = if sprite == Sprite::NONE { self.atlas.white_sprite() } else { sprite };
        self.require_sprite(sprite)?;
        let (size, trimmed) = (sprite.pixel_size(), self.atlas.trimmed_rect(sprite));
        if size[0].max(size[1]) > u16::MAX.into() {
            return Err(Error::BadSize { size, limit: u16::MAX.into() });
        }
        let [size, trimmed_offset, trimmed_size] =
            [size, [trimmed.x, trimmed.y], trimmed.size()].map(|pair| pair.map(|side| side as u16));
        Ok(ImageParameter { slot: sprite.slot(), size, trimmed_offset, trimmed_size })
    }
}

/// The material outside a scope, and the lengths of the buffers when it was opened.
pub(crate) struct SavedMaterial {
    outer: MaterialScope,
    instance_count: usize,
    aux_length: usize,
    /// `None` if the scope came from the cache.
    uncached_key: Option<Key>,
}

impl SavedScope for SavedMaterial {
    #[inline(always)]
    fn restore(&self, frame: &mut Frame<'_>) {
        if frame.batch.instances.len() == self.instance_count {
            frame.batch.aux_data.truncate(self.aux_length);
        } else if let Some(key) = self.uncached_key {
            // An instance now refers to the aux data, so no outer scope will truncate it.
            let inner = frame.get_material_scope();
            frame.batch.material_scopes.insert(key, inner);
        }
        frame.set_material_scope(self.outer);
    }
}
