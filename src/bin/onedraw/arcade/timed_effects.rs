//! Short-lived visual effects, such as floating score text.

/// A list of effects, each removed `LIFETIME_TICKS` after it is added.
pub struct TimedEffects<Effect, const LIFETIME_TICKS: u32>(Vec<(Effect, u32)>);

impl<Effect, const LIFETIME_TICKS: u32> TimedEffects<Effect, LIFETIME_TICKS> {
    pub fn add(&mut self, effect: Effect) {
        self.0.push((effect, 0));
    }

    pub fn tick(&mut self) {
        self.0.retain_mut(|(_, age)| {
            *age += 1;
            *age < LIFETIME_TICKS
        });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Oldest first, each with its age in ticks.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &(Effect, u32)> {
        self.0.iter()
    }
}

impl<Effect, const LIFETIME_TICKS: u32> Default for TimedEffects<Effect, LIFETIME_TICKS> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
