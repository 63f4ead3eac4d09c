//! The solver's moves. Each is a feedback controller that steers to a target position.

use onedraw::rules::platformer::{CellKind, Event, Phase, Platformer, TILE};
use onedraw::rules::{Buttons, PIXEL};

use super::get_player_cell;

const FULL_JUMP_TICKS: u32 = 30;
const MIN_WAIT_TICKS: u32 = 12;
const MAX_GROUND_TICKS: u32 = 26;
const MAX_TICKS: u32 = 70;
/// The error in the predicted stopping position that steering ignores.
const DEAD_BAND: i32 = 6 * PIXEL;
/// The horizontal speed that an airborne player loses per tick without input.
const AIR_DRAG: i32 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// The x coordinate to steer to, and the direction in which it lay when the move began.
    target: Option<(i32, i32)>,
    /// The ticks before steering begins or, without a target, the duration on the ground.
    delay_ticks: u32,
    /// The number of ticks for which jump is held.
    jump_ticks: u32,
    /// Held throughout the move.
    modifier: Buttons,
}

impl Move {
    pub const WAIT: Self =
        Self { target: None, delay_ticks: 0, jump_ticks: 0, modifier: Buttons::NONE };

    /// The moves that are worth trying in the state of `game`.
    pub fn list_options(game: &Platformer) -> Vec<Self> {
        let player = game.level_state().player();
        let x = player.body().centre.x;
        // Targets are at cell centres, or for a walk at cell edges too.
        let aim = |direction: i32, count: i32, spacing: i32| {
            let nearest = (x - TILE / 2 + spacing / 2).div_euclid(spacing) * spacing + TILE / 2;
            let target = Some((nearest + direction * count * spacing, direction));
            Self { target, modifier: Buttons::RUN.when(count * spacing > TILE), ..Self::WAIT }
        };
        let jump = |base: Self| Self { jump_ticks: FULL_JUMP_TICKS, ..base };
        let delay = |base: Self| Self { delay_ticks: 15, ..base };
        let mut moves = vec![Self::WAIT];
        let sink = Self { modifier: Buttons::DOWN, ..Self::WAIT };
        if player.is_grounded() {
            let long_wait = Self { delay_ticks: MAX_TICKS, ..Self::WAIT };
            moves.extend([long_wait, jump(Self::WAIT), jump(sink)]);
        } else if is_in_updraft(game) {
            moves.push(sink);
        }
        for direction in [1, -1] {
            let aim_at = |tiles| aim(direction, tiles, TILE);
            if player.is_grounded() {
                moves.extend([1, 3, 7].map(|count| aim(direction, count, TILE / 2)));
                moves.extend([1, 2, 3, 4, 7].map(aim_at).map(jump));
                moves.extend([delay(jump(aim_at(2))), Self { jump_ticks: 8, ..aim_at(3) }]);
            } else if player.is_wall_sliding() && direction == player.facing() {
                moves.extend([aim_at(1), jump(aim_at(1))]);
            } else if player.is_wall_sliding() {
                moves.extend([aim_at(1), aim_at(3)]);
                moves.extend([2, 3, 4, 7].map(aim_at).map(jump));
            } else {
                moves.extend([1, 2, 3, 4, 5, 8].map(aim_at));
                moves.extend([2, 4].map(aim_at).map(delay));
            }
        }
        moves
    }

    /// The input for the zero-based `tick` of the move.
    pub fn choose_buttons(self, game: &Platformer, tick: u32) -> Buttons {
        let player = game.level_state().player();
        let steer = |(target_x, direction): (i32, i32)| {
            let speed = player.own_velocity().x;
            let error = target_x - player.body().centre.x - speed * speed.abs() / (2 * AIR_DRAG);
            match error.abs() {
                _ if player.is_grounded() => direction,
                ..DEAD_BAND => 0,
                _ => error.signum(),
            }
        };
        let direction = self.target.filter(|_| tick >= self.delay_ticks).map_or(0, steer);
        // Jump is released in the first tick, so that the second tick is a new press.
        let is_jump_held = (1..=self.jump_ticks).contains(&tick);
        Buttons::from_horizontal_axis(direction) | Buttons::FIRE.when(is_jump_held) | self.modifier
    }

    /// Whether the move ends with its zero-based `tick`, which `game` has just simulated.
    pub fn is_complete(self, game: &Platformer, tick: u32) -> bool {
        let player = game.level_state().player();
        let has_contact = game.events().iter().any(|event| match event {
            Event::Landed(_) => tick > 2,
            Event::SpringTriggered(..) | Event::Stomped { .. } | Event::BossHit(_) => true,
            _ => false,
        });
        let has_arrived = match self.target {
            _ if self.jump_ticks > 0 => tick > 6,
            Some((x, direction)) => (player.body().centre.x - x) * direction >= 0,
            None => tick >= self.delay_ticks.max(MIN_WAIT_TICKS),
        };
        let is_blocked = self.target.is_some() && tick >= MAX_GROUND_TICKS;
        has_contact
            || game.phase() != Phase::Playing
            || tick >= MAX_TICKS
            || (player.is_grounded() && (has_arrived || is_blocked))
            || (player.is_wall_sliding() && tick >= 8)
            || (is_in_updraft(game) && tick >= 20)
    }
}

pub fn is_in_updraft(game: &Platformer) -> bool {
    game.level_state().terrain().cell_kind(get_player_cell(game)) == CellKind::Updraft
}
