//! The policy by which buffers and textures give memory back after a peak.

/// Storage shrinks after this many consecutive frames in which half of it would have sufficed. For GL
/// storage each draw call counts as a frame.
pub(crate) const SHRINK_DELAY_FRAMES: u32 = 120;
/// Storage of at most this many bytes is not worth reallocating.
const MIN_SHRINK_BYTES: usize = 1 << 20;

/// Tracks the high-water mark of one buffer while that buffer is oversized.
#[derive(Default)]
pub(crate) struct ShrinkPolicy {
    peak_length: usize,
    oversized_frame_count: u32,
}

impl ShrinkPolicy {
    /// Records that a frame used `length` of `capacity` elements, each of `element_size` bytes.
    /// Returns the capacity to shrink to, once that is due.
    #[inline]
    pub fn update(&mut self, length: usize, capacity: usize, element_size: usize) -> Option<usize> {
        if 2 * length > capacity || capacity.saturating_mul(element_size) <= MIN_SHRINK_BYTES {
            *self = Self::default();
            return None;
        }
        self.peak_length = self.peak_length.max(length);
        self.oversized_frame_count += 1;
        (self.oversized_frame_count >= SHRINK_DELAY_FRAMES)
            .then(|| std::mem::take(self).peak_length)
    }

    /// As [`update`](Self::update), but it also returns `length` if that exceeds `capacity`.
    #[inline]
    pub fn find_new_capacity(
        &mut self,
        length: usize,
        capacity: usize,
        element_size: usize,
    ) -> Option<usize> {
        self.update(length, capacity, element_size).or((length > capacity).then_some(length))
    }
}

/// A `Vec` that is refilled in each frame, and shrinks by a [`ShrinkPolicy`].
pub(crate) struct FrameVec<T> {
    items: Vec<T>,
    /// The greatest length at a [`clear`](Self::clear) since the frame began.
    peak_length: usize,
    policy: ShrinkPolicy,
}

impl<T> FrameVec<T> {
    /// Empties it for reuse within a frame.
    #[inline]
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    #[inline]
    pub fn truncate(&mut self, length: usize) {
        self.peak_length = self.peak_length.max(self.items.len());
        self.items.truncate(length);
    }

    /// Empties it, and shrinks it if that is due. Call it once per frame.
    #[inline]
    pub fn begin_frame(&mut self) {
        match self.items.capacity() * size_of::<T>() <= MIN_SHRINK_BYTES {
            true => self.items.clear(),
            false => self.clear_and_shrink(),
        }
    }

    #[inline(never)]
    fn clear_and_shrink(&mut self) {
        self.clear();
        let (length, capacity) = (std::mem::take(&mut self.peak_length), self.items.capacity());
        if let Some(capacity) = self.policy.update(length, capacity, size_of::<T>()) {
            self.items.shrink_to(capacity);
        }
    }
}

impl<T> Default for FrameVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), peak_length: 0, policy: ShrinkPolicy::default() }
    }
}

impl<T> std::ops::Deref for FrameVec<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> std::ops::DerefMut for FrameVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
