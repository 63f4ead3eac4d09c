//! The `swarm` scene: sprites that move and animate on the GPU.

use std::time::Duration;

use super::{SCENE_SIZE, Scene};
use crate::{AnimatedGroup, Animation, Atlas, Motion, Place, Result, Spawn, Sprite};

/// Each animation plays this many consecutive images.
const ANIMATION_LENGTH: usize = 4;

/// One animated sprite for each actor of `scene`. `sprites` has one for each of its images.
pub(super) fn create_swarm(
    atlas: &mut Atlas,
    scene: &Scene,
    sprites: &[Sprite],
) -> Result<AnimatedGroup> {
    let to_animation = |frames: &[Sprite]| Animation::looping(frames.iter().copied());
    let animations: Vec<_> = sprites.chunks(ANIMATION_LENGTH).map(to_animation).collect();
    let motion = Motion::endless().bounce([0.0, 0.0, SCENE_SIZE[0] as f32, SCENE_SIZE[1] as f32]);
    let mut builder = AnimatedGroup::builder(atlas);
    for (actor, velocity) in scene.actors.iter().zip(scene.iter_velocities()) {
        let image = usize::from(actor.image);
        let spawn = Spawn::new(Place::centered(actor.center).tint(actor.tint.into()))
            .velocity(velocity)
            .initial_age(Duration::from_millis(250) * (image % ANIMATION_LENGTH) as u32);
        builder.add(&animations[image / ANIMATION_LENGTH], motion, [spawn])?;
    }
    Ok(builder.build())
}
