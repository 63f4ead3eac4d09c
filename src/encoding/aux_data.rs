//! Variable-size data that only some quads need, which keeps an instance at 32 bytes.

use bytemuck::Pod;

use super::{ScopeData, ScopeIndex, Texel, texel_count};
use crate::shrink::FrameVec;

/// In texels. It spares a small frame the reallocations of growing from nothing.
const MIN_CAPACITY: usize = 256;

/// An append-only arena of texels. An *aux index* counts texels from its start.
#[derive(Default)]
pub(crate) struct AuxData(FrameVec<Texel>);

impl AuxData {
    /// Appends `value`, whose size is a whole number of texels, and returns its aux index.
    #[inline]
    pub fn push<T: Pod>(&mut self, value: T) -> u32 {
        self.push_all(std::slice::from_ref(&value))
    }

    /// As [`push`](Self::push), and returns the aux index of the first of `values`.
    #[inline]
    pub fn push_all<T: Pod>(&mut self, values: &[T]) -> u32 {
        let aux_index = self.0.len() as u32;
        self.0.extend_from_slice(bytemuck::cast_slice(values));
        aux_index
    }

    /// Appends `texel_count` texels for the caller to fill.
    pub fn push_zeroed(&mut self, texel_count: usize) -> &mut [Texel] {
        let start = self.0.len();
        self.0.resize(start + texel_count, Texel::default());
        &mut self.0[start..]
    }

    #[inline]
    pub fn push_scope(&mut self, scope: ScopeData) -> ScopeIndex {
        let aligned_length = self.0.len().next_multiple_of(ScopeIndex::ALIGNMENT);
        // Appending a constant length compiles to a few stores, where `resize` calls `memset`.
        self.0.extend_from_slice(&[Texel::default(); ScopeIndex::ALIGNMENT - 1]);
        Vec::truncate(&mut self.0, aligned_length);
        ScopeIndex::from_aux_index(self.push(scope))
    }

    #[inline]
    pub fn texels(&self) -> &[Texel] {
        &self.0
    }

    #[inline]
    pub fn texels_mut(&mut self) -> &mut [Texel] {
        &mut self.0
    }

    #[inline]
    pub fn truncate(&mut self, texel_count: usize) {
        self.0.truncate(texel_count);
    }

    pub fn begin_frame(&mut self) {
        self.0.begin_frame();
        self.0.reserve(MIN_CAPACITY);
    }
}

/// The `T` that was pushed at `aux_index`.
#[inline]
pub(crate) fn read_aux<T: Pod>(aux_data: &[Texel], aux_index: u32) -> &T {
    let texels = &aux_data[aux_index as usize..][..texel_count::<T>()];
    bytemuck::from_bytes(bytemuck::cast_slice(texels))
}
