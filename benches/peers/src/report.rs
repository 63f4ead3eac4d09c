//! The results, as a Markdown table or as JSON.

use anyhow::{Context, Result};
use onedraw::benchmark::Percentiles;
use serde::Serialize;

use crate::libraries::Library;
use crate::measure::Measure;
use crate::process::WorkerProcess;
use crate::worker::Round;

/// The headings and widths of the left-aligned columns.
const NAME_COLUMNS: [(&str, usize); 2] = [("scene", 9), ("library", 18)];
const COUNT_COLUMNS: [(&str, usize); 3] = [("draws", 5), ("KiB sent", 8), ("peak MiB", 8)];

/// One measure of one library on one scene.
#[derive(Serialize)]
pub struct Row {
    pub scene: String,
    pub library: Library,
    #[serde(rename = "mode")]
    pub measure: Measure,
    /// The median frame or, for throughput, the median round.
    pub ms: f64,
    pub p99_ms: f64,
    /// `None` without apitrace.
    pub draw_calls: Option<usize>,
    pub bytes_uploaded: Option<u64>,
    pub peak_memory_kib: u64,
    pub renderer: String,
}

impl Row {
    pub fn from_rounds(worker: &WorkerProcess, measure: Measure, rounds: &[Round]) -> Result<Self> {
        let frame_times = rounds.iter().flat_map(|round| round.frame_times.iter().copied());
        let frames = Percentiles::from_samples(frame_times).context("no frame was timed")?;
        let throughput =
            Percentiles::from_samples(rounds.iter().filter_map(|round| round.throughput));
        Ok(Self {
            scene: worker.config.scene_name.clone(),
            library: worker.config.library,
            measure,
            ms: throughput.unwrap_or(frames).median_ms,
            p99_ms: frames.p99_ms,
            draw_calls: None,
            bytes_uploaded: None,
            peak_memory_kib: rounds.iter().map(|round| round.peak_memory_kib).fold(0, u64::max),
            renderer: worker.renderer.clone(),
        })
    }

    /// The speed-up over the fastest peer in `scene_rows` that has separate textures, and over the
    /// fastest that has an atlas.
    pub fn compute_ratios(&self, scene_rows: &[Self]) -> [Option<f64>; 2] {
        [false, true].map(|has_atlas| {
            scene_rows
                .iter()
                .filter(|row| row.library.is_peer() && row.library.has_atlas() == has_atlas)
                .filter(|peer| peer.measure == self.measure)
                .map(|peer| peer.ms / self.ms)
                .reduce(f64::min)
        })
    }

    fn format_ratios(&self, scene_rows: &[Self]) -> String {
        if self.library.is_peer() {
            return String::new();
        }
        let [separate, atlas] =
            self.compute_ratios(scene_rows).map(|ratio| ratio.map(format_ratio));
        let parts = separate.into_iter().chain(atlas.map(|ratio| format!("({ratio})")));
        Vec::from_iter(parts).join(" ")
    }
}

pub fn print_json(rows: &[Row]) -> Result<()> {
    for row in rows {
        println!("{}", serde_json::to_string(row)?);
    }
    Ok(())
}

pub fn print_heading(rows: &[Row], measures: &[Measure]) {
    for measure in measures {
        if let Some(row) = rows.iter().find(|row| row.measure == *measure) {
            println!("{measure}: {} on {}", measure.describe(), row.renderer);
        }
    }
    println!(
        "ratio: speed-up over the fastest peer (in brackets: over the fastest with an atlas)\n"
    );
    let columns = list_columns(measures);
    print_line(columns.iter().map(|(heading, _)| heading.clone()), measures);
    print_line(columns.iter().map(|&(_, width)| "-".repeat(width)), measures);
}

/// `rows` has one row for each library and each of `measures`, ordered by measure.
pub fn print_scene(rows: &[Row], measures: &[Measure]) {
    for last_row in rows.iter().filter(|row| Some(&row.measure) == measures.last()) {
        let mut cells = vec![last_row.scene.clone(), last_row.library.to_string()];
        for row in rows.iter().filter(|row| row.library == last_row.library) {
            cells.extend([format_ms(row.ms), format_ms(row.p99_ms), row.format_ratios(rows)]);
        }
        let counts = [
            last_row.draw_calls.map(|count| count as u64),
            last_row.bytes_uploaded.map(|bytes| bytes.div_ceil(1024)),
            Some(last_row.peak_memory_kib / 1024),
        ];
        cells.extend(counts.map(|count| count.map_or_default(|count| count.to_string())));
        print_line(cells, measures);
    }
}

/// Rounds `ratio` down, so that it is never overstated.
pub fn format_ratio(ratio: f64) -> String {
    let decimals = match ratio {
        10.0.. => 0,
        2.0.. => 1,
        _ => 2,
    };
    let scale = 10_f64.powi(decimals);
    format!("{:.*}x", decimals as usize, (ratio * scale).floor() / scale)
}

fn format_ms(ms: f64) -> String {
    let decimals = match ms {
        10.0.. => 1,
        0.01.. => 3,
        _ => 4,
    };
    format!("{ms:.decimals$}")
}

/// Returns each column's heading and width.
fn list_columns(measures: &[Measure]) -> Vec<(String, usize)> {
    let to_owned = |(heading, width): (&str, usize)| (heading.to_owned(), width);
    let measure_columns = measures.iter().flat_map(|measure| {
        let heading = format!("{measure} ms");
        [(&*heading, heading.len()), ("p99", 6), ("ratio", 13)].map(to_owned)
    });
    let columns = NAME_COLUMNS.map(to_owned).into_iter().chain(measure_columns);
    columns.chain(COUNT_COLUMNS.map(to_owned)).collect()
}

fn print_line(cells: impl IntoIterator<Item = String>, measures: &[Measure]) {
    for (index, (cell, (_, width))) in cells.into_iter().zip(list_columns(measures)).enumerate() {
        if index < NAME_COLUMNS.len() {
            print!("| {cell:width$} ");
        } else {
            print!("| {cell:>width$} ");
        }
    }
    println!("|");
}
