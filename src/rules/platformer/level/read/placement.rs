//! The role and geometry of a map's objects.

use super::Reason;
use crate::Tile;
use crate::formats::map::{Object, Properties, Shape};
use crate::math::Vec2;
use crate::rules::platformer::{BossKind, Kind};

/// The meaning of an object or tile class.
#[derive(Clone, Copy)]
pub enum Role {
    Start,
    Marker,
    Flood,
    Boss(BossKind),
    Entity(Kind),
}

impl Role {
    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let spawns = Kind::ALL.map(|kind| (kind.class(), Self::Entity(kind)));
        let bosses = BossKind::ALL.map(|kind| (kind.class(), Self::Boss(kind)));
        let others = [("start", Self::Start), ("turn", Self::Marker), ("flood", Self::Flood)];
        others.into_iter().chain(spawns).chain(bosses)
    }

    pub fn from_class(class: &str) -> Option<Self> {
        Self::all().find(|(name, _)| name.eq_ignore_ascii_case(class.trim())).map(|(_, role)| role)
    }
}

/// An object, or a tile with an entity class, in map coordinates.
pub(super) struct Placement<'a> {
    pub role: Role,
    /// The centre of the bottom edge, in pixels.
    pub feet: Vec2<f64>,
    /// The centre, or the vertices of a polyline or polygon, in pixels.
    pub points: Vec<Vec2<f64>>,
    /// The width and height, in pixels.
    pub size: Vec2<f64>,
    pub tile: Tile,
    pub properties: &'a Properties,
}

pub(super) fn place_object(object: &Object, offset: [f64; 2]) -> Result<Placement<'_>, Reason> {
    let role = Role::from_class(&object.class).ok_or_else(|| {
        let known: Vec<_> = Role::all().map(|(name, _)| name).collect();
        format!("unknown class; the classes are {}", known.join(", "))
    })?;
    let origin = Vec2::from(offset) + Vec2::from(object.position);
    let rotation = Vec2::<f64>::from_angle(object.rotation);
    let to_map = |point: &[f64; 2]| origin + Vec2::from(*point).rotate(rotation);
    let local_centre = (Vec2::splat(0.5) - Vec2::from(object.anchor)) * Vec2::from(object.size);
    let centre = to_map(&local_centre.to_array());
    let points = match &object.shape {
        Shape::Polyline(line) if !line.is_empty() => line.iter().map(to_map).collect(),
        Shape::Polygon(ring) if !ring.is_empty() => {
            ring.iter().chain(&ring[..1]).map(to_map).collect()
        }
        _ => vec![centre],
    };
    let feet = centre + Vec2::new(0.0, object.size[1] / 2.0);
    let tile = object.tile().unwrap_or(Tile::EMPTY);
    Ok(Placement {
        role,
        feet,
        points,
        size: object.size.into(),
        tile,
        properties: &object.properties,
    })
}
