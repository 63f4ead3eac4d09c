//! The world map, which is the platformer's level select screen.

mod islands;
mod layout;
mod panels;

use std::rc::Rc;
use std::sync::Arc;

use onedraw::engine::{MouseButton, Result, Scene};
use onedraw::math::Vec2;
use onedraw::rules::platformer::{LEVELS_PER_WORLD, Level};
use onedraw::{Flip, Frame, Place, Rect, Transform, View};

use self::islands::Islands;
use self::layout::{locate_node, locate_on_path};
use self::panels::{LEVEL_PANEL, WORLD_BUTTONS};
use super::art::Art;
use super::pose::Pose;
use super::progress::{LevelRecord, Progress, Totals};
use super::sprite_grid::stand_at;
use crate::arcade::ui::{self, BACKDROP, FADE_DURATION, GOLD, Hint, Menu, MenuInput};
use crate::arcade::{Arcade, Cx, DrawCx, GamePlugin, Play};
use crate::music::play_tune;

/// The distance from a level's marker within which the pointer selects it.
const HOVER_RADIUS: f32 = 44.0;
/// The fractions of the remaining distance that the view and the fox cover in a tick.
const SCROLL_RATE: f32 = 0.14;
const WALK_RATE: f32 = 0.08;
/// In levels per tick.
const MIN_WALK_SPEED: f32 = 0.05;

struct LevelEntry {
    level: Arc<Level>,
    record: LevelRecord,
    is_unlocked: bool,
}

pub struct WorldMap {
    plugin: Rc<dyn GamePlugin>,
    /// Maps a level index to the `RunConfig::level` that starts there.
    encode_level: Box<dyn Fn(u32) -> u32>,
    entries: Vec<LevelEntry>,
    totals: Totals,
    selected_index: usize,
    /// The level that was selected last while it was unlocked.
    fox_target_index: usize,
    /// The fox's fractional level index and the view's left edge, before and after the latest tick.
    fox_positions: [f32; 2],
    scroll_offsets: [f32; 2],
    /// `None` until `enter`.
    graphics: Option<(Art, Islands)>,
}

impl WorldMap {
    /// Selects the first level that is not cleared, or else the first one.
    pub fn new(
        plugin: Rc<dyn GamePlugin>,
        encode_level: impl Fn(u32) -> u32 + 'static,
        levels: Arc<[Arc<Level>]>,
        progress: &Progress,
    ) -> Self {
        let to_entry = |(index, level): (usize, &Arc<Level>)| LevelEntry {
            level: level.clone(),
            record: progress.get_record(index),
            is_unlocked: progress.is_unlocked(index),
        };
        let entries: Vec<_> = levels.iter().enumerate().map(to_entry).collect();
        let selected_index =
            entries.iter().position(|entry| entry.record.best_ticks.is_none()).unwrap_or(0);
        Self {
            plugin,
            encode_level: Box::new(encode_level),
            entries,
            totals: progress.compute_totals(&levels),
            selected_index,
            fox_target_index: selected_index,
            fox_positions: [selected_index as f32; 2],
            scroll_offsets: [compute_scroll_offset(selected_index); 2],
            graphics: None,
        }
    }

    /// Moves the selection by `level_count`, as far as there are levels.
    fn move_selection(&mut self, level_count: isize) {
        self.selected_index =
            self.selected_index.saturating_add_signed(level_count).min(self.entries.len() - 1);
    }

    /// Moves the selection to the same level of another world, if there is one.
    fn change_world(&mut self, direction: isize) {
        let index = self.selected_index.checked_add_signed(direction * LEVELS_PER_WORLD as isize);
        self.selected_index =
            index.filter(|&index| index < self.entries.len()).unwrap_or(self.selected_index);
    }

    /// Applies the mouse's input, and returns whether it confirmed the selection.
    fn poll_mouse(&mut self, cx: &Cx<'_>) -> bool {
        let Some(position) = ui::get_pointer_position(cx, ui::SIZE) else { return false };
        let is_clicked = cx.input.pressed(MouseButton::Left);
        let map_position = Vec2::from(position) + Vec2::new(self.scroll_offsets[1], 0.0);
        let is_hovered =
            |&index: &usize| (locate_node(index) - map_position).length() < HOVER_RADIUS;
        let world_index = self.selected_index / LEVELS_PER_WORLD;
        match (0..self.entries.len()).find(is_hovered) {
            Some(index) if index / LEVELS_PER_WORLD == world_index => {
                if is_clicked || cx.state.pointer.has_moved() {
                    self.selected_index = index;
                }
                return is_clicked;
            }
            // A wide window shows other worlds. Hovering there must not scroll the map.
            Some(index) if is_clicked => self.selected_index = index,
            _ if is_clicked && WORLD_BUTTONS[0].contains(position) => self.change_world(-1),
            _ if is_clicked && WORLD_BUTTONS[1].contains(position) => self.change_world(1),
            _ => {}
        }
        is_clicked && LEVEL_PANEL.contains(position)
    }

    fn animate(&mut self) {
        if self.entries[self.selected_index].is_unlocked {
            self.fox_target_index = self.selected_index;
        }
        let ([_, fox], [_, scroll]) = (self.fox_positions, self.scroll_offsets);
        let target = self.fox_target_index as f32;
        let speed = MIN_WALK_SPEED.max(WALK_RATE * (target - fox).abs());
        self.fox_positions = [fox, target.clamp(fox - speed, fox + speed)];
        let distance = compute_scroll_offset(self.selected_index) - scroll;
        let step = (SCROLL_RATE * distance.abs()).ceil().copysign(distance);
        self.scroll_offsets = [scroll, scroll + step];
    }

    fn draw_fox_and_cursor(&self, frame: &mut Frame<'_>, art: &Art, cx: &DrawCx<'_>) {
        let pulse = 0.06 * (5.0 * cx.now.as_secs_f64()).sin() as f32;
        let cursor = Place::centered(locate_node(self.selected_index)).flash(GOLD);
        art.bubble().scaled([0.85 + pulse, 0.58 + pulse]).draw(frame, cursor);

        let ([before, after], ticks) = (self.fox_positions, cx.moment.ticks as u32);
        let [position] = cx.moment.between([before], [after]);
        let pose = if before == after { Pose::idle_at(ticks) } else { Pose::walking_at(ticks) };
        let feet = locate_on_path(position.clamp(0.0, (self.entries.len() - 1) as f32));
        art.fox_sprite(pose).draw(frame, stand_at(feet.into()).flip(Flip::X.when(after < before)));
    }
}

impl Scene<Arcade> for WorldMap {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        let art = Art::load(cx.assets)?;
        let islands = Islands::load(&art, cx.assets)?;
        self.graphics = Some((art, islands));
        play_tune(cx, "platformer/map")
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        let previous_index = self.selected_index;
        let is_triggered = |input: MenuInput| input.is_triggered(cx.input);
        self.move_selection(MenuInput::horizontal_axis(cx.input).into());
        self.change_world(
            isize::from(is_triggered(MenuInput::Down)) - isize::from(is_triggered(MenuInput::Up)),
        );
        let is_confirmed = self.poll_mouse(cx) || is_triggered(MenuInput::Confirm);
        self.animate();

        if Menu::poll_back(cx) {
            cx.fade(FADE_DURATION).pop();
        } else if is_confirmed && self.entries[self.selected_index].is_unlocked {
            cx.audio.play(&cx.state.sounds.confirm);
            let level = (self.encode_level)(self.selected_index as u32);
            cx.fade(FADE_DURATION).replace(Play::new(self.plugin.clone(), level));
        } else if is_confirmed {
            cx.audio.play(&cx.assets.sound("platformer/locked.ogg")?);
        } else if self.selected_index != previous_index {
            cx.audio.play(&cx.state.sounds.navigate);
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let Some((art, mut islands)) = self.graphics.take() else { return };
        let (theme, index) = (&cx.state.theme, self.selected_index);
        let [scroll] = cx.moment.between([self.scroll_offsets[0]], [self.scroll_offsets[1]]);
        ui::with_field(frame, ui::SIZE, |frame, visible| {
            frame.with_transform(Transform::at([-scroll, 0.0]), |frame| {
                islands.draw(
                    frame,
                    &art,
                    &self.entries,
                    Rect { x: visible.x + scroll, ..visible },
                    cx.now,
                );
                self.draw_fox_and_cursor(frame, &art, cx);
            });
            frame.fill(Rect { height: 60.0, ..visible }, BACKDROP);
            frame.fill(Rect { y: ui::HEIGHT - 28.0, height: 28.0, ..visible }, BACKDROP);
            panels::draw_header(
                frame,
                (&art, theme),
                self.plugin.mode_title(),
                index / LEVELS_PER_WORLD,
                self.totals,
            );
            panels::draw_level_panel(frame, (&art, theme), index, &self.entries[index]);
            theme.draw_pad_light(frame, cx.state.has_pad);
            let hints = [
                (Hint::Horizontal, "level"),
                (Hint::Vertical, "world"),
                (Hint::Confirm, "play"),
                (Hint::Back, "back"),
            ];
            ui::draw_hints(frame, cx.state, &hints, 1.0);
            cx.state.notices.draw(frame, theme);
        });
        self.graphics = Some((art, islands));
    }
}

/// The view's left edge at which the island of the level `level_index` is centered.
fn compute_scroll_offset(level_index: usize) -> f32 {
    ui::WIDTH * (level_index / LEVELS_PER_WORLD) as f32
}
