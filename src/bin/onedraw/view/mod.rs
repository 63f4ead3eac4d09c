//! `onedraw view`: a file in a window, reloaded whenever it or a file it refers to is saved.

mod camera;
mod ui;
mod viewport;

use std::ops::ControlFlow;
use std::time::Duration;

use clap::Args;
use onedraw::engine::{self, App, FileWatcher, Input, Key, Moment};
use onedraw::terminal::log_error;
use onedraw::{Batch, Frame, View, formats};
use serde_json::json;

use self::ui::Ui;
use self::viewport::Viewport;
use crate::document::{Content, Document, DocumentArgs, SheetLayout};
use crate::error::{Error, Result};
use crate::output::print_json;
use crate::run_args::RunArgs;
use crate::units::ticks_to_duration;

const WINDOW_SIZE: [u32; 2] = [800, 600];

#[derive(Debug, Args)]
pub struct ViewArgs {
    #[command(flatten)]
    document: DocumentArgs,
    #[command(flatten)]
    run: RunArgs,
    /// Print the run's totals at exit, as a line of JSON
    #[arg(long)]
    stats: bool,
}

pub fn view(ViewArgs { document: args, run, stats }: &ViewArgs) -> Result<()> {
    let mut viewer = Viewer::open(args)?;
    let summary = engine::run(&mut viewer, &run.settings(&get_title(args), WINDOW_SIZE));
    let summary = summary.map_err(|cause| match cause {
        engine::Error::Renderer(_) => {
            Error::Drawing { path: args.file.clone(), cause: cause.into() }
        }
        _ => cause.into(),
    })?;
    if *stats {
        print_json(&json!({ "frames": summary.frames, "draw_calls": summary.draw_calls }))?;
    }
    Ok(())
}

fn get_title(args: &DocumentArgs) -> String {
    args.file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

struct Viewer<'a> {
    args: &'a DocumentArgs,
    watch: FileWatcher,
    file: Viewport,
    /// The atlas page that is shown instead of the file, and its index.
    page: Option<(Viewport, usize)>,
    /// The error of the latest reload, if it failed.
    reload_error: Option<String>,
    /// The animation time in ticks, which excludes pauses.
    animation_ticks: u32,
    is_paused: bool,
    window_size: [u32; 2],
    mouse: Option<[f64; 2]>,
    ui: Ui,
    batch: Batch,
}

impl<'a> Viewer<'a> {
    fn open(args: &'a DocumentArgs) -> Result<Self> {
        let mut watch = FileWatcher::new();
        Ok(Self {
            args,
            file: Viewport::new(load_and_watch(args, &mut watch)?),
            watch,
            page: None,
            reload_error: None,
            animation_ticks: 0,
            is_paused: args.time.is_some(),
            window_size: WINDOW_SIZE,
            mouse: None,
            ui: Ui::default(),
            batch: Batch::default(),
        })
    }

    fn reload(&mut self) {
        match load_and_watch(self.args, &mut self.watch) {
            Ok(document) => {
                (self.file.document, self.reload_error) = (document, None);
                self.show_page(self.page.as_ref().map(|&(_, index)| index));
            }
            Err(error) => {
                log_error(&error);
                self.reload_error = Some(error.to_string());
            }
        }
    }

    /// Shows atlas page `index`, or the file if that page does not exist.
    fn show_page(&mut self, index: Option<usize>) {
        let page =
            index.and_then(|index| Document::from_atlas_page(&self.file.document.atlas, index));
        self.page = page.map(Viewport::new).zip(index);
    }

    fn get_animation_time(&self) -> Duration {
        self.args.time.unwrap_or_default() + ticks_to_duration(self.animation_ticks)
    }

    fn format_status(&self) -> String {
        let (viewport, title) = match &self.page {
            Some((viewport, index)) => {
                let mut pages = self.file.document.atlas.pages();
                let (count, occupancy) = (pages.len(), pages.nth(*index).map_or(0.0, |p| p.fill()));
                (viewport, format!("Page {} of {count}, {:.0}% full", index + 1, occupancy * 100.0))
            }
            None => (&self.file, get_title(self.args)),
        };
        let (camera, content) = (
            viewport.get_camera(self.ui.get_viewport_size(self.window_size)),
            &viewport.document.content,
        );
        let [width, height] = content.size();
        let paused = if self.is_paused { "  Paused" } else { "" };
        let hover_text = self
            .mouse
            .map(|mouse| describe_position(content, camera.window_to_content(mouse.into()).into()));
        let (zoom, hover_text) = (camera.zoom() * 100.0, hover_text.unwrap_or_default());
        format!("{title}  {width}x{height}  {zoom:.0}%{paused}  {hover_text}")
    }
}

impl App for Viewer<'_> {
    fn update(&mut self, input: &Input) -> ControlFlow<()> {
        if self.watch.poll_saved() {
            self.reload();
        }
        if input.pressed(Key::Tab) {
            self.show_page(Some(self.page.as_ref().map_or(0, |(_, index)| index + 1)));
        }
        if input.pressed(Key::Escape) && self.page.take().is_none() {
            return ControlFlow::Break(());
        }
        if input.pressed(Key::Enter) {
            self.file.document.warnings.clear();
        }
        self.is_paused ^= input.pressed(Key::Space);
        for character in input.text() {
            match character {
                'b' | 'B' => self.ui.is_light ^= true,
                'r' | 'R' => self.animation_ticks = 0,
                _ => {}
            }
        }
        self.animation_ticks += u32::from(!self.is_paused);
        self.mouse = input.mouse();
        let size = self.ui.get_viewport_size(self.window_size);
        self.page
            .as_mut()
            .map_or(&mut self.file, |(viewport, _)| viewport)
            .handle_input(input, size);
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], _: Moment) -> Frame<'_> {
        self.window_size = size;
        let (status, now) = (self.format_status(), self.get_animation_time());
        let viewport = self.page.as_mut().map_or(&mut self.file, |(viewport, _)| viewport);
        let camera = viewport.get_camera(self.ui.get_viewport_size(size));
        let prepare_error =
            viewport.document.prepare(camera.visible_bounds()).err().map(|e| e.to_string());

        let Document { atlas, content, warnings } = &mut viewport.document;
        let mut frame = self.batch.begin(atlas, View::new(size).sharp());
        self.ui.draw_background(&mut frame, camera, content.size());
        frame.with_transform(camera.content_to_window(), |f| content.draw(f, now));
        self.ui.draw_labels(&mut frame, camera, content);
        self.ui.draw_status_bar(&mut frame, &status);
        if let Some(message) = self.reload_error.as_ref().or(prepare_error.as_ref()) {
            self.ui.draw_error(&mut frame, message);
        } else {
            self.ui.draw_warnings(&mut frame, warnings);
        }
        frame
    }
}

/// Opens a new source for each load, because a zip archive's entries may have changed.
fn load_and_watch(args: &DocumentArgs, watch: &mut FileWatcher) -> formats::Result<Document> {
    let file = args.resolve_file()?;
    let document = Document::load(&file, args, SheetLayout::Overview);
    watch.add_files(file.source().touched());
    document
}

/// The name of the sheet item at `point`, or for other content its pixel coordinates.
fn describe_position(content: &Content, point: [f64; 2]) -> String {
    let Content::Sheet(preview) = content else {
        return format!("{},{}", point[0].floor(), point[1].floor());
    };
    let mut items = preview.items().iter();
    let hovered = items.find(|item| item.rect().contains(point.map(|along| along as f32)));
    hovered.map(|item| item.name.clone()).unwrap_or_default()
}
