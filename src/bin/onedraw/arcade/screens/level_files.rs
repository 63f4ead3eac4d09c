//! The screen that lists the levels in the player's data directory.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use onedraw::engine::{Result, Scene};
use onedraw::rules::TICKS_PER_SECOND;
use onedraw::terminal::log_error;
use onedraw::{Color, Frame, TextStyle, View};

use super::Play;
use crate::arcade::ui::{
    self, CENTER_X, CYAN, FADE_DURATION, Hint, LABEL, Menu, MenuInput, PINK, SMALL_TEXT_SIZE,
    centered, draw_page, left_aligned,
};
use crate::arcade::{Arcade, Cx, DrawCx, GamePlugin};

const DIRECTORY_NAME: &str = "levels";
const EXTENSION: &str = "tmx";
const ROWS_PER_PAGE: usize = 8;
const RESCAN_INTERVAL_TICKS: u64 = TICKS_PER_SECOND as u64;
const WIDTH: f32 = 660.0;
const LEFT: f32 = CENTER_X - WIDTH / 2.0;

pub struct LevelFiles {
    /// The plugin that has the level loader.
    plugin: Rc<dyn GamePlugin>,
    directory: PathBuf,
    /// Sorted by name, ignoring case.
    paths: Vec<PathBuf>,
    page_index: usize,
    /// The rows of the current page.
    menu: Menu,
    scan_error: Option<String>,
    load_error: Option<String>,
}

impl LevelFiles {
    /// `None` if there is no data directory.
    pub fn get_directory(arcade: &Arcade) -> Option<PathBuf> {
        let directory = arcade.store.data_directory()?.join(DIRECTORY_NAME);
        Some(std::path::absolute(&directory).unwrap_or(directory))
    }

    pub fn new(plugin: Rc<dyn GamePlugin>, directory: PathBuf) -> Self {
        let (paths, menu) = Default::default();
        Self { plugin, directory, paths, page_index: 0, menu, scan_error: None, load_error: None }
    }

    fn get_page(&self) -> &[PathBuf] {
        self.paths.chunks(ROWS_PER_PAGE).nth(self.page_index).unwrap_or_default()
    }

    fn get_page_count(&self) -> usize {
        self.paths.len().div_ceil(ROWS_PER_PAGE)
    }

    /// Selects the path at `index`, or else the last one.
    fn select_path(&mut self, index: usize) {
        let index = index.min(self.paths.len().saturating_sub(1));
        self.page_index = index / ROWS_PER_PAGE;
        self.menu = Menu::new(Menu::layout_rows(116.0, WIDTH, self.get_page().len()));
        self.menu.selected_index = index % ROWS_PER_PAGE;
    }

    /// Lists the directory again, and keeps the selection on the same file.
    fn rescan_directory(&mut self) {
        let selected_path = self.get_page().get(self.menu.selected_index).cloned();
        let result = list_levels(&self.directory);
        self.scan_error =
            result.as_ref().err().map(|cause| format!("{}: {cause}", self.directory.display()));
        self.paths = result.unwrap_or_default();
        let index = self.paths.iter().position(|path| Some(path) == selected_path.as_ref());
        self.select_path(index.unwrap_or(0));
    }

    fn start_level(&mut self, cx: &mut Cx<'_>, path: &Path) {
        let Some(loader) = self.plugin.get_level_loader() else { return };
        match loader.load_level(path, cx.assets) {
            Ok(plugin) => cx.fade(FADE_DURATION).replace(Play::at_default_level(plugin)),
            Err(error) => {
                log_error(&error);
                let prefix = self.directory.join("").display().to_string();
                let message = error.to_string().replace(&prefix, "");
                // The error names the file at fault, which may be a tileset or an image.
                let name = path.file_name().unwrap_or_default().display().to_string();
                let is_named = message.starts_with(&name);
                self.load_error =
                    Some(if is_named { message } else { format!("{name}: {message}") });
            }
        }
    }
}

impl Scene<Arcade> for LevelFiles {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn enter(&mut self, _: &mut Cx<'_>) -> Result<()> {
        // The screen tells the player to save maps there. It also works without the directory.
        let _ = std::fs::create_dir_all(&self.directory);
        self.rescan_directory();
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if cx.ticks.is_multiple_of(RESCAN_INTERVAL_TICKS) {
            self.rescan_directory();
        }
        if Menu::poll_back(cx) {
            cx.fade(FADE_DURATION).pop();
            return Ok(());
        } else if self.paths.is_empty() {
            return Ok(());
        }
        let page_step = MenuInput::horizontal_axis(cx.input);
        if page_step != 0 && self.get_page_count() > 1 {
            let page_index = self.page_index as isize + isize::from(page_step);
            let page_index = page_index.rem_euclid(self.get_page_count() as isize) as usize;
            self.select_path(page_index * ROWS_PER_PAGE);
            cx.audio.play(&cx.state.sounds.navigate);
        } else if let Some(index) = self.menu.update(cx) {
            self.start_level(cx, &self.get_page()[index].clone());
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let hints = [(Hint::Horizontal, "page"), (Hint::Confirm, "play"), (Hint::Back, "back")];
        let hints = &hints[2 - self.get_page_count().min(2)..];
        draw_page(frame, cx, ("YOUR LEVELS", hints), |frame, theme| {
            theme.draw_panel(frame, [LEFT - 20.0, 92.0, WIDTH + 40.0, 464.0]);
            let directory = self.directory.to_string_lossy();
            if self.paths.is_empty() {
                theme.draw_text(frame, "No levels yet", centered([CENTER_X, 150.0], Color::WHITE));
                let instruction = "Make a map in Tiled, and save it as a .tmx file in:";
                theme.draw_str(frame, instruction, create_paragraph_style(214.0, LABEL));
                theme.draw_str(frame, &directory, create_paragraph_style(250.0, CYAN));
                let reference = "It appears here at once. docs/levels.md has a map to start from.";
                theme.draw_str(frame, reference, create_paragraph_style(340.0, LABEL));
            }
            for (index, path) in self.get_page().iter().enumerate() {
                let (top, color) = self.menu.draw_row(frame, cx, index);
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                frame.with_clip(self.menu.item_rect(index), |frame| {
                    theme.draw_str(frame, &name, left_aligned([LEFT + 40.0, top], color));
                });
            }
            if self.get_page_count() > 1 {
                let page = format_args!("{} / {}", self.page_index + 1, self.get_page_count());
                theme.draw_text(
                    frame,
                    page,
                    centered([CENTER_X, 412.0], LABEL).size(SMALL_TEXT_SIZE),
                );
            }
            if let Some(error) = self.scan_error.as_ref().or(self.load_error.as_ref()) {
                theme.draw_str(frame, error, create_paragraph_style(446.0, PINK));
            } else if !self.paths.is_empty() {
                theme.draw_str(frame, &directory, create_paragraph_style(482.0, ui::DIM));
            }
        });
    }
}

fn create_paragraph_style(top: f32, color: Color) -> TextStyle {
    let style = left_aligned([LEFT + 16.0, top], color).size(SMALL_TEXT_SIZE);
    style.wrap(WIDTH - 32.0).line_spacing(1.2)
}

/// The maps in `directory`, sorted by name. A missing directory has none.
fn list_levels(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match std::fs::read_dir(directory) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
            && path.is_file()
    });
    paths.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    Ok(paths)
}
