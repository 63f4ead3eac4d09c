//! Hot reload of a material: new code, with the values of the uniforms that it still has.

use std::sync::Arc;

use super::Material;

impl Material {
    /// Whether its file has newer code.
    #[inline]
    pub(super) fn is_outdated(&self) -> bool {
        self.latest.as_deref().is_some_and(|latest| !Arc::ptr_eq(&latest.code, &self.code))
    }

    /// This material with the latest code of its file, or `None` if it has that already.
    #[inline]
    pub(super) fn get_reloaded(&self) -> Option<Self> {
        let latest = self.latest.as_deref().filter(|_| self.is_outdated())?;
        Some(self.transfer_values(latest.clone()))
    }

    #[cold]
    fn transfer_values(&self, mut target: Self) -> Self {
        for (parameter, &value) in self.parameters.iter().zip(&self.values) {
            target.set_value(&parameter.name, parameter.glsl_type, value);
        }
        // A uniform that the new code lacks is no error.
        Self { margin: self.margin, error: None, latest: self.latest.clone(), ..target }
    }

    /// Makes it and its clones able to follow a reload.
    #[allow(dead_code, reason = "only hot reload, an optional layer, uses it")]
    pub(crate) fn into_reloadable(self) -> Self {
        Self { latest: Some(crate::reloadable::Reloadable::new(self.clone())), ..self }
    }

    /// Makes it and its clones follow `next`. Both are from [`into_reloadable`](Self::into_reloadable).
    #[allow(dead_code, reason = "only hot reload, an optional layer, uses it")]
    pub(crate) fn replace_code(&self, next: &Self) {
        if let (Some(latest), Some(next)) = (&self.latest, &next.latest) {
            latest.replace(next.clone());
        }
    }
}
