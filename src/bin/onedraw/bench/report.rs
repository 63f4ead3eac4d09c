//! The results, as a table or as JSON.

use std::io::{self, Write};
use std::time::Duration;

use onedraw::Stats;
use onedraw::benchmark::{DrawMethod, DriverInfo, Percentiles, SceneKind, to_milliseconds};
use serde_json::json;

use super::args::MAX_SPRITE_COUNT;
use crate::error::Result;
use crate::output;

/// Each column's heading, unit and width, after the scene's name.
const COLUMNS: [(&str, &str, usize); 11] = [
    ("quads", "", 7),
    ("draw", "calls", 5),
    ("upload", "KiB", 6),
    ("fps", "", 7),
    ("record", "ms", 7),
    ("submit", "ms", 7),
    ("GPU", "ms", 7),
    ("frame", "ms", 7),
    ("p99", "ms", 7),
    ("throughput", "ms", 10),
    ("sprites at", "60 fps", 10),
];
const MISSING_VALUE: &str = "-";

pub struct Report {
    pub cpu_model: String,
    pub driver: DriverInfo,
    pub has_window: bool,
    /// It exceeds the length of `scenes` if the run stopped early.
    pub planned_scene_count: usize,
    pub scenes: Vec<SceneResult>,
}

pub struct SceneResult {
    pub kind: SceneKind,
    pub method: DrawMethod,
    /// The render target's size in pixels.
    pub size: [u32; 2],
    pub frame_count: usize,
    /// Whether the time limit or a stop request ended the warm-up early.
    pub is_warm_up_truncated: bool,
    pub stats: Stats,
    /// The rate of the whole loop, including motion and input.
    pub fps: f64,
    pub record: Percentiles,
    pub submit: Percentiles,
    /// Recording and submission.
    pub work: Percentiles,
    /// Recording, submission and presentation.
    pub frame: Percentiles,
    pub gpu: Option<Percentiles>,
    pub throughput: Option<Duration>,
    pub sprites_at_60_fps: Option<usize>,
}

impl SceneResult {
    pub fn format_name(&self) -> String {
        match self.method {
            DrawMethod::Single => self.kind.to_string(),
            method => format!("{}+{method}", self.kind),
        }
    }

    pub fn format_capacity(&self) -> Option<String> {
        let count = self.sprites_at_60_fps?;
        Some(format!("{count}{}", if count == MAX_SPRITE_COUNT { "+" } else { "" }))
    }

    fn format_cells(&self) -> [String; COLUMNS.len()] {
        let format_ms = |ms: f64| format!("{ms:.3}");
        [
            Some((self.stats.sprites + self.stats.hidden).to_string()),
            Some(self.stats.draw_calls.to_string()),
            Some(self.stats.bytes_uploaded.div_ceil(1024).to_string()),
            Some(format!("{:.1}", self.fps)),
            Some(format_ms(self.record.median_ms)),
            Some(format_ms(self.submit.median_ms)),
            self.gpu.map(|gpu| format_ms(gpu.median_ms)),
            Some(format_ms(self.frame.median_ms)),
            Some(format_ms(self.frame.p99_ms)),
            self.throughput.map(to_milliseconds).map(format_ms),
            self.format_capacity(),
        ]
        .map(|cell| cell.unwrap_or_else(|| MISSING_VALUE.to_owned()))
    }
}

impl Report {
    /// Returns the lines that identify the hardware, the driver and the render target.
    pub fn describe_system(&self) -> Vec<String> {
        let software = if self.driver.is_software() { ", a software renderer" } else { "" };
        let target = if self.has_window { "window" } else { "offscreen" };
        let mut lines = vec![
            format!("CPU: {}", self.cpu_model),
            format!("GL renderer: {}{software}", self.driver.renderer),
            format!("GL version: {}", self.driver.version),
        ];
        if let Some(&SceneResult { size: [width, height], .. }) = self.scenes.last() {
            lines.push(format!("Target: {width}x{height}, {target}"));
        }
        lines
    }

    pub fn write_table(&self, writer: &mut impl Write) -> io::Result<()> {
        writeln!(writer, "{}\n", self.describe_system().join("\n"))?;
        let mut rows = vec![
            ("scene".to_owned(), COLUMNS.map(|(heading, ..)| heading.to_owned())),
            (String::new(), COLUMNS.map(|(_, unit, _)| unit.to_owned())),
        ];
        rows.extend(self.scenes.iter().map(|scene| (scene.format_name(), scene.format_cells())));
        let name_width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
        for (name, cells) in rows {
            write!(writer, "{name:name_width$}")?;
            for (cell, (.., width)) in cells.iter().zip(COLUMNS) {
                write!(writer, " {cell:>width$}")?;
            }
            writeln!(writer)?;
        }
        writeln!(writer, "\n{}", self.collect_notes().join("\n"))
    }

    fn collect_notes(&self) -> Vec<String> {
        let mut notes = vec![
            "Times are medians. p99 is the 99th percentile of frame. Throughput is the mean time \
             per frame\nwith up to three frames in flight."
                .to_owned(),
        ];
        if self.driver.is_software() {
            notes.push("No GPU time: the renderer is software, so no GPU was measured.".to_owned());
        } else if self.scenes.iter().any(|scene| scene.gpu.is_none()) {
            notes.push("No GPU time: the context has no usable timer queries.".to_owned());
        }
        let truncated = self.scenes.iter().filter(|scene| scene.is_warm_up_truncated);
        let names = Vec::from_iter(truncated.map(SceneResult::format_name)).join(", ");
        if !names.is_empty() {
            notes.push(format!("Incomplete warm-up, so times may be too high: {names}."));
        }
        let (measured, planned) = (self.scenes.len(), self.planned_scene_count);
        if measured < planned {
            notes.push(format!("Stopped after {measured} of {planned} scenes."));
        }
        notes
    }

    pub fn print_json(&self) -> Result<()> {
        self.scenes.iter().try_for_each(|scene| {
            output::print_json(&json!({
                "scene": scene.kind.to_string(),
                "calls": scene.method.to_string(),
                "size": scene.size,
                "frames": scene.frame_count,
                "warm_up_truncated": scene.is_warm_up_truncated,
                "sprites": scene.stats.sprites,
                "hidden": scene.stats.hidden,
                "draw_calls": scene.stats.draw_calls,
                "bytes_uploaded": scene.stats.bytes_uploaded,
                "fps": scene.fps,
                "record_ms": scene.record.median_ms,
                "submit_ms": scene.submit.median_ms,
                "gpu_ms": scene.gpu.map(|gpu| gpu.median_ms),
                "work_ms": scene.work.median_ms,
                "frame_ms": scene.frame.median_ms,
                "p99_ms": scene.frame.p99_ms,
                "throughput_ms": scene.throughput.map(to_milliseconds),
                "sprites_at_60_fps": scene.sprites_at_60_fps,
                "cpu": self.cpu_model,
                "renderer": self.driver.renderer,
                "gl_version": self.driver.version,
                "software": self.driver.is_software(),
            }))
        })
    }
}
