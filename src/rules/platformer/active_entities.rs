//! The set of simulated entities. Those far from the camera have no per-tick cost.

use super::entity::Surroundings;
use super::level::{REGION_SIZE, region_at};
use super::{Entity, Event, Kind, Level};
use crate::rules::{PIXEL, Vector};

/// The regions within this distance of the camera's region are active. The view extends to
/// distance 1, and further horizontally in a wide window.
const ACTIVATION_RADIUS: Vector = Vector { x: 3, y: 2 };
/// The horizontal distance in pixels from the view's centre within which all entities are active.
pub const ACTIVE_HALF_WIDTH: i32 = ACTIVATION_RADIUS.x * REGION_SIZE.x / PIXEL;

#[derive(Clone, Debug)]
pub(super) struct ActiveEntities {
    /// Sorted by id.
    pub entities: Vec<Entity>,
    /// A bit set of the ids that have been collected or killed, or lit if they are lanterns.
    consumed_bits: Vec<u64>,
    /// The clocks and shields collected in the current life.
    restorable_ids: Vec<u32>,
    region: Option<[i32; 2]>,
}

impl ActiveEntities {
    pub fn new(level: &Level) -> Self {
        let consumed_bits = vec![0; level.spawns().len().div_ceil(64)];
        Self { entities: Vec::new(), consumed_bits, restorable_ids: Vec::new(), region: None }
    }

    /// If `camera` has entered another region, activates the entities near it and deactivates the
    /// others.
    pub fn update_region(&mut self, camera: Vector, level: &Level, cx: &Surroundings<'_>) {
        let region @ [x, y] = region_at(camera);
        if self.region.replace(region) == Some(region) {
            return;
        }
        let columns = x - ACTIVATION_RADIUS.x..=x + ACTIVATION_RADIUS.x;
        let rows = y - ACTIVATION_RADIUS.y..=y + ACTIVATION_RADIUS.y;
        let regions = columns.clone().flat_map(|x| rows.clone().map(move |y| [x, y]));
        let mut nearby_ids: Vec<u32> =
            regions.flat_map(|region| level.spawn_ids_in(region)).copied().collect();
        nearby_ids.sort_unstable();
        nearby_ids.dedup();

        // An entity stays active while its spawn position is near. Otherwise it would reappear
        // there.
        self.entities.retain(|entity| {
            let [column, row] = region_at(entity.body().centre);
            (columns.contains(&column) && rows.contains(&row))
                || nearby_ids.binary_search(&entity.id()).is_ok()
        });
        nearby_ids.retain(|id| self.entities.binary_search_by_key(id, Entity::id).is_err());
        let activated = nearby_ids.into_iter().filter_map(|id| {
            let mut entity = Entity::new(id, &level.spawns()[id as usize], cx);
            let is_consumed = self.consumed_bits[id as usize / 64] >> (id % 64) & 1 == 1;
            if entity.kind() == Kind::Lantern {
                entity.set_active(is_consumed);
            }
            (!is_consumed || entity.kind() == Kind::Lantern).then_some(entity)
        });
        self.entities.extend(activated);
        self.entities.sort_unstable_by_key(Entity::id);
    }

    /// Keeps the entities for which `predicate` is true. The others are never activated again.
    /// A lantern that `predicate` leaves lit is also lit whenever it is activated again.
    pub fn retain(&mut self, mut predicate: impl FnMut(&mut Entity) -> bool) {
        self.entities.retain_mut(|entity| {
            let (is_kept, id) = (predicate(entity), entity.id());
            if !is_kept || entity.is_lit_lantern() {
                self.consumed_bits[id as usize / 64] |= 1 << (id % 64);
                if matches!(entity.kind(), Kind::Clock | Kind::Shield) {
                    self.restorable_ids.push(id);
                }
            }
            is_kept
        });
    }

    /// Removes the wisps that are in the light of a lantern.
    pub fn dispel_wisps(&mut self, events: &mut Vec<Event>) {
        // Ids are ordered by kind, so the lanterns are consecutive.
        let [start, end] = [Kind::Lantern as u8, Kind::Lantern as u8 + 1]
            .map(|kind| self.entities.partition_point(|entity| (entity.kind() as u8) < kind));
        for index in (end..self.entities.len()).rev() {
            let entity = self.entities[index];
            let is_in_light = |lantern: &Entity| lantern.illuminates(entity.body().centre);
            if entity.kind() == Kind::Wisp && self.entities[start..end].iter().any(is_in_light) {
                events.push(Event::WispDispelled(entity.body().centre));
                self.retain(|other| other.id() != entity.id());
            }
        }
    }

    /// Returns all entities to their spawn positions for a new life. Clocks and shields are
    /// restored, because finishing may require them, but nothing that awards points is.
    pub fn reset(&mut self) {
        for id in self.restorable_ids.drain(..) {
            self.consumed_bits[id as usize / 64] &= !(1 << (id % 64));
        }
        self.entities.clear();
        self.region = None;
    }
}
